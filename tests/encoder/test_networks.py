import contextlib
import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from tiny_encoders import DEPTH, FAMILIES, SIZE, WORD_PIECES, tokenizer, write_encoder

from graphwsd.base.errors import EncoderError
from graphwsd.encoder.checkpoints import checkpoint
from graphwsd.encoder.pieces import Marked
from graphwsd.encoder.vectors import Encoder

pytestmark = pytest.mark.usefixtures("bert")

TEXTS = [
    Marked(f"{'river ' * size}banks{ending}", [(6 * size, 6 * size + 5)])
    for size in range(7)
    for ending in ("", " mud", " loan", " cash, rock")
]
INTEGERS = 0.02  # how far 8 bits may move a vector whose length is at most 1


@pytest.fixture
def transformers():
    pytest.importorskip("torch").manual_seed(0)
    return pytest.importorskip("transformers")


def opened(folder):
    return Encoder(checkpoint(folder, "en"), "cpu")


def vectors(folder):
    return opened(folder).vectors(TEXTS, 64)


def error(folder, model, layers=(DEPTH,)):
    """The furthest that our vectors lie from those of transformers' `model`, given one text at a time."""
    torch, expected = sys.modules["torch"], []
    pieces = sys.modules["tokenizers"].Tokenizer.from_file(str(folder / "tokenizer.json"))
    for text, ((start, stop),) in TEXTS:
        encoded = pieces.encode(text)
        own = [at for at, (a, b) in enumerate(encoded.offsets) if a < stop and b > start]
        with torch.no_grad():
            states = model.float().eval()(torch.tensor([encoded.ids]), output_hidden_states=True).hidden_states
        expected.append(np.mean([torch.nn.functional.normalize(states[n][0, own]).numpy() for n in layers], (0, 1)))
    return np.linalg.norm(vectors(folder) - expected, axis=1).max()


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("signed", [True, False])
def test_the_graph_gives_what_transformers_gives(transformers, tmp_path, monkeypatch, family, signed):
    from graphwsd.encoder import bert

    if signed and not bert._signed_weights_are_exact():
        pytest.skip("this processor gets unsigned weights")
    monkeypatch.setattr(bert, "_signed_weights_are_exact", lambda: signed)
    folder = write_encoder(tmp_path / "encoder", family)
    assert isinstance(opened(folder).network, bert.BertNetwork)
    assert error(folder, transformers.AutoModel.from_pretrained(folder)) < INTEGERS


@pytest.mark.parametrize("family", FAMILIES)
def test_a_model_with_a_head_gives_its_top_third(transformers, tmp_path, family):
    config = transformers.AutoConfig.from_pretrained(
        write_encoder(tmp_path, family), num_hidden_layers=6, initializer_range=0.1
    )
    (model := transformers.AutoModelForMaskedLM.from_config(config)).save_pretrained(tmp_path)
    assert error(tmp_path, model, (5, 6)) < INTEGERS < error(tmp_path, model, (6,))


def test_old_names_of_weights_are_read(bert, tmp_path):
    def old(name):
        return "bert." + name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")

    assert np.array_equal(vectors(write_encoder(tmp_path, rename=old)), vectors(bert))


@pytest.mark.parametrize("kind", ["float16", "bfloat16"])
def test_weights_in_half_precision_are_read(bert, tmp_path, kind):
    pytest.importorskip("ml_dtypes")
    assert 0 < np.linalg.norm(vectors(write_encoder(tmp_path, kind=kind)) - vectors(bert), axis=1).max() < 2 * INTEGERS


@pytest.mark.parametrize("family", FAMILIES)
def test_a_text_longer_than_the_models_positions_is_read(tmp_path, family):
    text = Marked(" mud" * 300, [(start + 1, start + 4) for start in range(0, 1200, 4)])
    found = opened(write_encoder(tmp_path, family, positions=32)).vectors([text], 64)
    assert np.linalg.norm(found, axis=1) == pytest.approx(np.ones(300), abs=1e-4)


def test_a_sentence_gets_the_same_vectors_in_any_batch(bert):
    encoder = opened(bert)
    alone = np.vstack([encoder.vectors([text], 64, 1) for text in TEXTS])
    assert len(np.unique(alone, axis=0)) == len(TEXTS)
    assert np.array_equal(encoder.vectors([Marked("", []), *TEXTS[::-1]] * 30, 64, 3), np.tile(alone[::-1], (30, 1)))
    assert encoder.vectors([], 64).shape == (0, SIZE)


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("distilbert", {"hidden_dim": SIZE}),
        ("modernbert", {"intermediate_size": SIZE, "cls_token_id": 2, "sep_token_id": 3}),
        ("t5", {"d_ff": SIZE, "d_kv": 16}),
        ("bert", {"intermediate_size": SIZE, "hidden_act": "relu"}),
    ],
)
def test_other_architectures_run_in_pytorch(transformers, tmp_path, monkeypatch, family, options):
    from graphwsd.encoder import pytorch

    monkeypatch.setattr(pytorch, "_quickest_type", lambda _: sys.modules["torch"].float32)
    sizes = {"hidden_size": SIZE, "num_hidden_layers": DEPTH, "num_attention_heads": 4, "vocab_size": len(WORD_PIECES)}
    ids = {"pad_token_id": 0, "bos_token_id": 2, "eos_token_id": 3}
    model = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(family, **sizes, **ids, **options))
    model.save_pretrained(tmp_path)
    tokenizer("bert").save(str(tmp_path / "tokenizer.json"))
    assert error(tmp_path, model.get_encoder() if family == "t5" else model) < 1e-4


@pytest.fixture
def copy(bert, tmp_path):
    return shutil.copytree(bert, tmp_path / "copy")


def test_a_folder_with_only_the_older_files_is_read(transformers, bert, copy):
    (copy / "tokenizer.json").unlink()
    (copy / "vocab.txt").write_text("\n".join(WORD_PIECES), "utf-8")
    assert np.array_equal(vectors(copy), vectors(bert))
    sys.modules["torch"].save(transformers.AutoModel.from_pretrained(bert).state_dict(), copy / "pytorch_model.bin")
    (copy / "model.safetensors").unlink()
    assert np.linalg.norm(vectors(copy) - vectors(bert), axis=1).max() < 3 * INTEGERS


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
@pytest.mark.parametrize("content", [None, b"", b"{}"])
def test_a_missing_or_damaged_file_is_refused(copy, file, content):
    (copy / file).unlink() if content is None else (copy / file).write_bytes(content)
    with pytest.raises(EncoderError, match=r"copy.* \S+$"):
        opened(copy)


def test_a_tokenizer_of_a_larger_model_is_refused(copy):
    tokenizer("roberta").save(str(copy / "tokenizer.json"))
    with pytest.raises(EncoderError, match="tokenizer"):
        opened(copy).vectors(TEXTS, 64)


def test_a_config_that_gives_no_layers_is_refused_with_the_cause(copy):
    (copy / "config.json").write_text(json.dumps({"model_type": "clip"}))
    with pytest.raises(EncoderError, match="number of layers"):
        opened(copy)


def test_a_built_graph_is_kept_and_a_damaged_one_replaced(bert, tmp_path, monkeypatch):
    expected = vectors(bert)
    (file,) = (tmp_path / "cache" / "encoders").glob("*signed*")
    whole = file.read_bytes()
    for damaged in (b"", whole[: len(whole) // 2]):
        file.write_bytes(damaged)
        assert np.array_equal(vectors(bert), expected)
        assert file.read_bytes() == whole
    monkeypatch.delattr("graphwsd.encoder.bert_graph.encoder_graph")
    assert np.array_equal(vectors(bert), expected)


def test_a_cache_that_cannot_be_written_is_done_without(bert, monkeypatch):
    expected = vectors(bert)
    monkeypatch.setenv("GRAPHWSD_CACHE", str(bert / "config.json" / "cache"))
    assert np.array_equal(vectors(bert), expected)


def test_a_new_process_turns_telemetry_off_in_time_and_needs_no_pytorch(tmp_path):
    script = """
import os, sys
sys.modules.update(torch=None, transformers=None)
sys.addaudithook(lambda event, about: event == "import" and about[0] == "onnxruntime"
                 and print(os.environ.get("ORT_DISABLE_TELEMETRY"), os.environ.update(ORT_DISABLE_TELEMETRY="1")))
from graphwsd.encoder.checkpoints import checkpoint
from graphwsd.encoder.vectors import load
print(load(checkpoint(sys.argv[1], "en")).size)
"""
    pytest.importorskip("ml_dtypes")
    command = [sys.executable, "-c", script, write_encoder(tmp_path, kind="bfloat16")]
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output(command, env=environment, text=True).split() == ["1", "None", str(SIZE)]


@pytest.mark.parametrize("thread_safe", [("cpu",), ()])
def test_threads_take_turns_on_a_device_that_they_cannot_share(transformers, bert, monkeypatch, thread_safe):
    from graphwsd.encoder import pytorch

    monkeypatch.setattr(pytorch, "_THREAD_SAFE", thread_safe)  # the processor stands in for Apple's GPU
    network = pytorch.TorchNetwork(checkpoint(bert, "en"), range(1, 2), pytorch.device_named("cpu"))
    both_inside = threading.Barrier(2, timeout=60 if thread_safe else 1)

    def meet(*_):
        with contextlib.suppress(threading.BrokenBarrierError):
            both_inside.wait()

    network.model.register_forward_pre_hook(meet)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(network, [[[2, 5, 3]]] * 2))
    assert both_inside.broken != bool(thread_safe)
