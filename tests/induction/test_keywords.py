import pytest

from graphwsd.induction.corpus import read_contexts
from graphwsd.text.analyser import Analyser


def lemmas(tmp_path, language, *rows, **options):
    (path := tmp_path / "hits.csv").write_text("\n".join(["left|keyword|right", *rows]).replace("|", "\t"), "utf-8")
    return [instance.lemma for instance in read_contexts([path], Analyser(language), **options).contexts]


@pytest.mark.parametrize(
    ("language", "rows", "expected"),
    [
        ("sv", ["Hon köpte en ny|rock|i går", "Bilen bytte till en annan|fil|."], ["rock", "fil"]),
        ("sv", ["Han ska|fila|på texten", "Hon har en|fil|i lådan", "Han|filar|på låset"], ["fila", "fil", "fila"]),
        ("sv", ["Två svarta|rockar|hängde där", "Ta på|rocken|nu", "De|rockar|loss"], ["rock", "rock", "rocka"]),
        ("en", ["He cut it with a|saw|today", "She|saw|him", "Two|mice|ran off"], ["saw", "see", "mouse"]),
        ("en", ["The|Banks|of the river", "They|gave up|at once", "a|better|plan"], ["bank", "gave up", "good"]),
        ("qaa", ["a|Toks|b"], ["toks"]),
    ],
)
def test_a_keyword_is_filed_under_the_lemma_of_its_word_class(tmp_path, language, rows, expected):
    assert lemmas(tmp_path, language, *rows) == expected


def test_targets_name_the_lemmas_and_choose_the_rows(tmp_path):
    assert lemmas(tmp_path, "en", "They|gave up|at once", "Two|mice|ran off", targets=["give up"]) == ["give up"]
