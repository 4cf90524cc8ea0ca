"""An input in which nearly nothing is found says why."""

import json

import pytest

from graphwsd import Client, InputError, Instance
from graphwsd.tagging import coverage

FOREIGN = "The quick brown foxes jumped over several lazy dogs yesterday evening. "
LACKING = "Det är inte så att vi och de har sett den på torget med dem. "
RIGHT = "Bandet spelade rock och han äter upp en tiger. "


def instances(lemma, count):
    line = {"text": LACKING + "rock", "start": len(LACKING), "stop": len(LACKING) + 4, "lemma": lemma, "pos": "nn"}
    return "".join(json.dumps(line | {"id": number}) + "\n" for number in range(count))


@pytest.mark.parametrize(
    ("content", "suffix", "message"),
    [
        (FOREIGN * 3, ".txt", r"no sense was found for its 33 words.*another language than the lexicon \(sv,.*'quick'"),
        ("他打电话。" * 9, ".txt", "its 36 words. It may be in another language"),
        (LACKING.replace("är", "") * 3, ".txt", "Its language seems right, but the lexicon .* lacks its words"),
        (instances("rock.n", 10), ".jsonl", "10 marked words. .* 'rock' with the lemma 'rock.n' and the tag 'nn'"),
        ("<text>" + '<w sense="|rock%1|">rock</w>' * 10 + "</text>", ".xml", "lacks its .* the senses 'rock%1'"),
        ("<text>" + '<w sense="|">rock</w>' * 30 + "</text>", ".xml", "none of its 30 words is marked for tagging"),
        ("text,lemma\n" + "rock,Hon tog rocken\n" * 10, ".csv", "10 marked words. Most lemmas are not in their texts"),
        ("<s>\n" + "nsubj\trock\n" * 30, ".vrt", "'nsubj'.* name them with --columns"),
    ],
    ids=range(8),
)
def test_nothing_at_all_is_an_error_that_names_the_cause(tag_file, content, suffix, message):
    with pytest.raises(InputError, match=message):
        tag_file(content, suffix)


@pytest.mark.parametrize(
    ("content", "suffix", "message"),
    [
        (FOREIGN, ".txt", "no sense was found for its 11 words"),
        (FOREIGN * 9 + "rock", ".txt", "only 1 of its 100 words got a sense. It may be in another language"),
        (instances("nej", 1), ".jsonl", "no sense was found for its 1 marked word."),
        (instances("nej", 9) + instances("rock", 1), ".jsonl", "only 1 of its 10 marked words"),
        ("Xyzzy Plugh", ".txt", ""),
        (LACKING.replace("är", ""), ".txt", ""),
        ("1 2 3 . " * 50, ".txt", ""),
        (RIGHT * 9, ".txt", ""),
        (LACKING.replace("är", "") * 99 + "rock", ".txt", ""),  # a lexicon of a few words is meant to miss the rest
        ("1\tå\t_\t_\t_\t_\n" * 99 + "1\trock\t_\t_\t_\trock..1\n", ".saldowsd", ""),
    ],
    ids=range(10),
)
def test_little_gets_a_warning_and_ordinary_input_none(tag_file, caplog, content, suffix, message):
    tag_file(content, suffix)
    assert message in caplog.text
    assert len(caplog.records) == bool(message)


def test_a_broad_lexicon_is_not_fooled_by_short_words(tag_file, caplog, monkeypatch):
    tag_file(content := (FOREIGN + "En han, en var. ") * 5)
    assert not caplog.records
    monkeypatch.setattr(coverage, "BROAD_LEXICON", 10)
    tag_file(content, shard_tokens=9)
    assert "of its 75 words got a sense. It may be in another language" in caplog.text


@pytest.mark.parametrize("output", ["all.jsonl", "out/"])
def test_one_foreign_file_does_not_stop_the_others(folder, tmp_path, caplog, output):
    (texts := tmp_path / "texts").mkdir()
    for number in range(12):
        (texts / f"{number:02}.txt").write_text(FOREIGN * 3)
    with pytest.raises(InputError, match=r"00\.txt: no sense .* in the other 11 files either"):
        Client().disambiguate_files(folder, texts, output=f"{tmp_path}/{output}")
    assert not (tmp_path / "all.jsonl").exists()
    (texts / "z.txt").write_text(RIGHT, encoding="utf-8")
    Client().disambiguate_files(folder, texts, output=f"{tmp_path}/{output}")
    assert len(caplog.records) == 11
    assert caplog.messages[-1] == "nearly nothing was found in 2 more files"


@pytest.mark.parametrize(("short", "long"), [("Xyzzy", FOREIGN * 9), ([Instance("1", "a", 0, 1, "x")],) * 2])
def test_a_program_is_warned_once_and_never_stopped(folder, caplog, short, long):
    client = Client()
    client.disambiguate(folder, short)
    assert not caplog.records
    for _ in range(2):
        assert not any(answer.sense for answer in client.disambiguate(folder, long * 5))
    assert [message.count("no sense was found") for message in caplog.messages] == [1]


def test_the_command_fails(folder, run):
    assert "another language" in run("disambiguate", folder, stdin=FOREIGN * 3, fails=True).stderr
