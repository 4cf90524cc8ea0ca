import math

import numpy as np
import pytest

from graphwsd import Tagger


def favour_last(analysis, batch):
    """Doubles the odds of a word's last candidate, if its sentence ends in an exclamation mark."""
    words = analysis.words
    exclaimed = words["sentence"][analysis.data[words["start"]] == ord("!")]
    chosen = np.isin(words["sentence"][batch.targets["word"]], exclaimed)
    batch.candidates["score"][batch.targets["last"][chosen] - 1] += math.log(2)


def odds(answer):
    return answer.candidates["rock..2"] / answer.candidates["rock..1"]


def test_scorers_add_up_in_log_space(folder, swedish):
    text = "En rock.\n\nEn rock!"
    alone, once, twice = (
        [answer for answer in tagger.tag(text) if answer.word == "rock"]
        for tagger in (swedish, Tagger(folder, scorers=[favour_last]), Tagger(folder, scorers=[favour_last] * 2))
    )
    assert alone[0] == once[0] == twice[0]
    assert [odds(once[1]), odds(twice[1])] == pytest.approx([2 * odds(alone[1]), 4 * odds(alone[1])], rel=1e-3)
    assert sum(twice[1].candidates.values()) == pytest.approx(1, abs=1e-3)
    assert (alone[1].sense, twice[1].sense) == ("rock..1", "rock..2")
