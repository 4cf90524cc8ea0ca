"""Every verb that reads text takes `--from` and `--columns`, and refuses what is not prose."""

import pytest

from graphwsd import InputError
from graphwsd.cli import app

SENTENCES = ["Hon knäppte rocken", "Bandet spelade rock"]
CONTEXTS = "MATCH (c:Context {corpus: $name}) RETURN count(c) AS count"


def test_vrt_is_stored_loaded_and_trained_on_by_its_columns(client, loaded, tmp_path, caplog):
    caplog.set_level("INFO", "graphwsd")  # the commands set this level, and so it is put back
    file, corpus, stored = tmp_path / "text.txt", f"{loaded}-corpus", f"{loaded}-stored"
    lines = (f"rock\t{word}" if word != "<s>" else word for text in SENTENCES for word in ["<s>", *text.split()])
    file.write_text("\n".join(lines), encoding="utf-8")
    for command in (
        f"train {loaded} --text {file}",
        f"disambiguate {loaded} {file} --store {stored} --word rock --output {tmp_path}/out.vrt",
        f"load corpus {file} --name {corpus} --language sv --target rock",
        f"induce {corpus} --text {file} --output {tmp_path}/out.key",
    ):
        with pytest.raises(InputError, match="names 3 columns, but the tokens have 2"):
            app([*command.split(), "--columns", "a,word,b"], standalone_mode=False)
        app([*command.split(), "--columns", "_,word"], standalone_mode=False)
    assert [client.query(CONTEXTS, name=name)["count"][0] for name in (stored, corpus)] == [2, 2]


def test_training_refuses_what_is_not_prose_unless_the_user_insists(client, loaded, tmp_path):
    (file := tmp_path / "text.txt").write_text(r"{\rtf1 Bandet spelade rock.}")
    with pytest.raises(InputError, match="RTF"):
        client.train(loaded, text=file)
    client.train(loaded, text=file, format="text")
    assert client.tagger(loaded).header["recipe"]["text_words"] > 0
