import json

import pytest

from graphwsd import InputError
from graphwsd.evaluation.wsd import Gold, SenseScore, score_answers, score_baselines
from graphwsd.lexicons.lexicon import Lemma
from graphwsd.lexicons.saldo import read_saldo


def write(file, *records):
    file.write_text("".join(json.dumps(record) + "\n" for record in records))
    return file


def test_a_missing_answer_is_wrong_and_hedging_shares_the_credit():
    gold = {name: Gold(["a", "b"]) for name in "1234"}
    answers = {"1": ["b"], "2": ["a", "c"], "3": [], "5": ["a"]}
    assert score_answers(gold, answers) == SenseScore("predicted", 37.5, 75, 2, 4)


def test_spellings_share_a_ranking_only_where_the_lexicon_says_so():
    wordnet = [Lemma("Earth", "n", "", ("planet",), (1,)), Lemma("earth", "n", "", ("soil",), (2,))]
    saldo = [Lemma("A", "nn", "", ("initial",), (1,)), Lemma("a", "nn", "", ("letter", "tone"), (1, 2))]
    assert [score.accuracy for score in score_baselines({"1": Gold(["soil"])}, wordnet)] == [0, 50]
    assert [score.accuracy for score in score_baselines({"1": Gold(["letter"], "a.nn")}, saldo)] == [100, 50]


def test_the_command_scores_beside_the_baselines(run, loaded, tmp_path):
    gold = write(tmp_path / "gold.jsonl", {"id": 1, "gold": ["fil..1"]}, {"id": 2, "gold": ["rock..2"]})
    answers = write(tmp_path / "answers.jsonl", {"id": "2", "sense": "rock..2"}, {"id": "1", "sense": "fil..1"})
    rows = map(
        json.loads, run("evaluate", "wsd", gold, answers, "--lexicon", loaded, "--to", "jsonl").stdout.splitlines()
    )
    assert {row["system"]: row["accuracy"] for row in rows} == {"predicted": 100, "first sense": 50, "random": 41.67}


def test_answers_to_other_instances_are_refused(client, tmp_path):
    gold = write(tmp_path / "gold.jsonl", {"id": 1, "gold": ["fil..1"]})
    with pytest.raises(InputError, match="none of the ids"):
        client.evaluate_wsd(gold, write(tmp_path / "answers.jsonl", {"id": 2, "sense": "fil..1"}))
    with pytest.raises(InputError, match="line 1"):
        client.evaluate_wsd(gold, gold)


def test_the_baselines_of_the_swedish_set(shared_data):
    rows = map(json.loads, (shared_data / "sv" / "wsd.jsonl").read_text("utf-8").splitlines())
    gold = {row["id"]: Gold(row["gold"], f"{row['lemma']}.{row['pos']}") for row in rows}
    scores = score_baselines(gold, read_saldo(shared_data / "sv" / "saldo.xml.gz").lemmas)
    assert [round(score.accuracy, 1) for score in scores] == [62.3, 40.1]
