import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import psutil
import pytest

from graphwsd import Client, ModelError
from graphwsd.lexicons.lexicon import Lemma
from graphwsd.tagging import Tagger
from graphwsd.tagging.model_folder import FORMAT, copy_model, read_header, write_model
from graphwsd.tagging.weights import pack_words


@pytest.fixture
def copy(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "copy")


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_folder_is_reproducible_and_says_where_it_came_from(folder, folder_of, swedish_model, tmp_path):
    copy_model(folder, tmp_path / "exported")
    assert contents(folder) == contents(folder_of(*swedish_model)) == contents(tmp_path / "exported")
    header = read_header(folder)
    assert (header["recipe"], header["origin"]) == ({"method": "by hand"}, {"revision": "first"})


def flip(folder, array):
    header = read_header(folder)
    data = bytearray((file := folder / header["file"]).read_bytes())
    data[header["arrays"][array][0] + 9] ^= 0x40
    file.write_bytes(data)


def edit(folder, **changes):
    (folder / "model.json").write_text(json.dumps(read_header(folder) | changes))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: flip(folder, "index.slots"), "damaged"),
        (lambda folder: flip(folder, "names.senses"), "damaged"),
        (lambda folder: (folder / read_header(folder)["file"]).write_bytes(b"cut off!" * 8), "damaged"),
        (lambda folder: (folder / read_header(folder)["file"]).write_bytes(b""), "damaged"),
        (lambda folder: (folder / read_header(folder)["file"]).unlink(), "damaged"),
        (lambda folder: (folder / "model.json").write_text('{"format": '), "damaged"),
        (lambda folder: (folder / "model.json").write_text("[]"), "damaged"),
        (lambda folder: edit(folder, arrays=read_header(folder)["arrays"] | {"index.slots": [0, [9]]}), "damaged"),
        (lambda folder: edit(folder, scoring={"window": -1}), "damaged"),
        (lambda folder: edit(folder, format=FORMAT + 1), "upgrade graphwsd"),
        (lambda folder: (folder / "model.json").unlink(), "not a model folder"),
    ],
)
def test_damage_is_refused(copy, damage, message):
    damage(copy)
    with pytest.raises(ModelError, match=message):
        Tagger(copy)


def test_a_copy_checks_every_vector(copy, tmp_path):
    flip(copy, "vectors.contexts")
    with pytest.raises(ModelError, match="damaged"):
        copy_model(copy, tmp_path / "other")


@pytest.mark.parametrize("file", ["thesis.txt", "model.json", "arrays-train.bin"])
def test_a_folder_of_other_files_is_not_replaced(folder, tmp_path, file):
    (tmp_path / file).write_bytes(mine := b'{"format": "layers-model"}')
    with pytest.raises(ModelError, match="not a model folder"):
        copy_model(folder, tmp_path)
    assert contents(tmp_path) == {file: mine}


def test_weights_of_another_lexicon_are_refused(swedish_model, tmp_path):
    lexicon, weights = swedish_model
    with pytest.raises(ModelError, match="priors"):
        write_model(lexicon, replace(weights, priors=weights.priors[1:]), tmp_path / "model", origin={})


DIE_AT_A_STEP = """
import os, sys
from graphwsd.tagging.model_folder import copy_model
left = int(sys.argv[3])
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove") and (left := left - 1) < 0:
        os._exit(9)
sys.addaudithook(count)
copy_model(sys.argv[1], sys.argv[2])
"""


def test_dying_at_any_step_leaves_a_whole_model(copy, folder_of, swedish_model):
    lexicon, weights = swedish_model
    reversed_model, senses = folder_of(lexicon, replace(weights, priors=-weights.priors)), []
    client = Client()
    for step in range(9):
        died = subprocess.run([sys.executable, "-c", DIE_AT_A_STEP, reversed_model, copy, str(step)]).returncode
        senses.append(client.disambiguate(copy, "rock")[0].sense)
        if not died:
            break
    assert senses == ["rock..1"] * 3 + ["rock..2"] * 2
    assert contents(copy) == contents(reversed_model)


def mapped():
    return {entry.path for entry in psutil.Process().memory_maps()}


@pytest.fixture
def windows_rules(monkeypatch):
    """A mapped file can be neither replaced nor deleted."""

    def guarded(function):
        def call(*paths, **options):
            if mapped() & set(map(str, paths)):
                raise PermissionError(paths)
            return function(*paths, **options)

        return call

    for function in ("replace", "unlink"):
        monkeypatch.setattr(os, function, guarded(getattr(os, function)))


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS does not list a process's maps")
def test_a_model_in_use_can_be_replaced_and_is_let_go_on_closing(copy, folder, folder_of, swedish_model, windows_rules):
    lexicon, weights = swedish_model
    reversed_model = folder_of(lexicon, replace(weights, priors=-weights.priors))
    with Client() as client:
        for source, sense in ((folder, "rock..1"), (folder, "rock..1"), (reversed_model, "rock..2")):
            copy_model(source, copy)
            assert client.disambiguate(copy, "rock")[0].sense == sense
        assert str(copy / read_header(copy)["file"]) in mapped()
    assert not any(path.startswith(str(copy)) for path in mapped())
    copy_model(reversed_model, copy)
    assert contents(copy) == contents(reversed_model)


def test_damaged_arrays_are_replaced_by_the_same_model(copy, folder):
    flip(copy, "index.slots")
    copy_model(folder, copy)
    assert contents(copy) == contents(folder)


def test_other_words_are_only_context(folder_of, swedish_model):
    lexicon, weights = swedish_model
    guitar = weights.context_vectors[[lemma.form for lemma in lexicon.lemmas].index("gitarr")]
    weights = replace(
        weights,
        other_words=pack_words([Lemma("trumma", "", "", (), (), ("trummor", "kappan"))]),
        context_vectors=np.vstack([weights.context_vectors, guitar]),
    )
    tagger = Tagger(folder_of(lexicon, weights))
    assert [answer.sense for answer in tagger.tag("trummor rock\n\nkappan rock")] == ["rock..2", "kappa..1", "rock..1"]
