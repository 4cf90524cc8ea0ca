"""A target's neighbours: the words right beside it, function words and punctuation too, and the target itself.

A model that was taught by labels has a vector for each kind of word in each of these places. A word's kind is its form
if the model lists that, and else its profile: the two likeliest tags that the lexicon has for it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined, kernel
from graphwsd.tagging.batch import Batch
from graphwsd.text.dictionary import FORM, SLOT, Hashes, find, slots_of, spread
from graphwsd.text.traits import ENDINGS, PROFILES

REACH = 2
PLACES = 2 * REACH + 1

OUTSIDE, FIRST_PROFILE = 0, 1
FIRST_FORM = FIRST_PROFILE + ENDINGS - PROFILES
"""The kinds: a place outside the sentence, then the profiles, then the listed forms."""

NO_FORMS = np.empty(0, SLOT)


def form_table(forms: Hashes) -> Records:
    """From the hash of each form to its kind."""
    return spread([slots_of(forms, FORM, first=FIRST_FORM + np.arange(len(forms)))])


@inlined
def profile_kinds(profiles: Any) -> Any:
    """Of one profile, or of an array."""
    return FIRST_PROFILE + profiles - PROFILES


@inlined
def neighbour_row(forms: Records, batch: Batch, word: int, place: int) -> int:
    """The number of the vector for the word that stands `place - REACH` words after this one."""
    other, kind = word + place - REACH, OUTSIDE
    if 0 <= other < len(batch.words) and batch.words[other].sentence == batch.words[word].sentence:
        token = batch.tokens[batch.words[other].first]
        kind = int(forms[find(forms, token.hash, FORM)].first) or profile_kinds(int(token.profile))
    return kind * PLACES + place


def neighbour_rows(forms: Records, batch: Batch, targets: Records) -> NDArray[np.int32]:
    """`neighbour_row` for each target and place."""
    rows = np.empty((len(targets), PLACES), np.int32)
    _fill(forms, batch, targets, rows)
    return rows


@kernel
def _fill(forms: Records, batch: Batch, targets: Records, rows: NDArray[np.int32]) -> None:
    for number, target in enumerate(targets):
        for place in range(PLACES):
            rows[number, place] = neighbour_row(forms, batch, int(target.word), place)
