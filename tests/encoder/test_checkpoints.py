import shutil
import sys

import pytest
from tiny_encoders import SIZE, write_encoder

from graphwsd.base.errors import EncoderError
from graphwsd.encoder.checkpoints import Checkpoint, checkpoint, encoder_name
from graphwsd.encoder.vectors import Encoder


@pytest.mark.parametrize(
    ("language", "expected"),
    [("en", "bert-base-uncased"), ("en-GB", "bert-base-uncased"), ("zh", "chinese"), ("sv", "xlm-roberta-base")],
)
def test_auto_goes_by_the_language(language, expected):
    assert encoder_name("Auto", language).endswith(expected)
    assert encoder_name("my/own", language) == "my/own"


def test_a_folder_is_named_by_its_whole_path_and_known_by_its_content(bert, tmp_path, monkeypatch):
    shutil.copytree(bert, tmp_path / "copy")
    monkeypatch.chdir(tmp_path)
    assert checkpoint("copy", "en") == (str(tmp_path.resolve() / "copy"), checkpoint(bert, "en").revision)


@pytest.mark.parametrize("file", ["model.safetensors", "tokenizer.json", "config.json", "vocab.txt", "merges.txt"])
def test_a_changed_folder_is_refused(bert, tmp_path, file):
    known = checkpoint(folder := shutil.copytree(bert, tmp_path / "copy"), "en")
    (folder / "README.md").write_text("This changes no vector.")
    known.check()
    if file == "model.safetensors":
        write_encoder(folder, seed=1)
    else:
        with (folder / file).open("a") as opened:
            opened.write("\n")
    with pytest.raises(EncoderError, match="copy has changed"):
        Encoder(known)


def test_a_moved_folder_is_missed(bert, tmp_path):
    known = checkpoint(folder := shutil.copytree(bert, tmp_path / "copy"), "en")
    folder.rename(tmp_path / "elsewhere")
    with pytest.raises(EncoderError, match=r"no longer in .*copy; put it back"):
        Encoder(known)


def test_a_path_that_holds_no_encoder_is_refused(bert, tmp_path):
    for path in (tmp_path, tmp_path / "absent", "./absent", bert / "config.json"):
        with pytest.raises(EncoderError, match="not the folder of a Hugging Face encoder"):
            checkpoint(path, "en")


@pytest.fixture
def hub(bert, tmp_path, monkeypatch):
    """The hub's cache on a machine that is offline. It has one commit of `tiny/bert`."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    shutil.copytree(bert, (model := tmp_path / "hub" / "models--tiny--bert") / "snapshots" / (commit := "a" * 40))
    (model / "refs").mkdir()
    (model / "refs" / "main").write_text(commit)
    return commit


def test_a_name_on_the_hub_is_pinned_to_its_commit(hub):
    assert checkpoint("tiny/bert", "en") == ("tiny/bert", hub)
    assert Encoder(Checkpoint("tiny/bert", hub), "cpu").size == SIZE
    with pytest.raises(EncoderError, match="cannot be fetched"):
        Encoder(Checkpoint("tiny/bert", "b" * 40), "cpu")


@pytest.mark.parametrize("given", ["tiny/absent", "no such name!", "a/b/c"])
def test_a_bad_name_is_refused_in_one_line(hub, given):
    with pytest.raises(EncoderError, match=f"^'{given}' is no folder, and cannot be fetched from Hugging Face: .+$"):
        checkpoint(given, "en")


def test_what_needs_pytorch_names_its_extra(bert, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(EncoderError, match=r"the device 'cuda' needs .*\[torch\]"):
        Encoder(checkpoint(bert, "en"), "cuda")
    for file in ("tokenizer.json", "model.safetensors"):
        (shutil.copytree(bert, tmp_path / file) / file).unlink()
        with pytest.raises(EncoderError, match=rf"{file}, needs .*\[torch\]"):
            Encoder(checkpoint(tmp_path / file, "en"))
