"""Tagged sentences for a person: each ambiguous word with its sense in words."""

import re
from collections.abc import Sequence

from graphwsd.tagging.answers import Answer

_GLOSS_CHARACTERS = 60
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")  # a user's text must not steer the terminal


def describe(text: str, answers: Sequence[Answer], *, synsets: bool = False) -> str:
    """The sentence, and below it a line for each word that had a choice or has parts. `synsets` adds all the others."""
    chosen = [answer for answer in answers if len(answer.candidates) > 1 or answer.parts or synsets]
    rows = [[_plain(cell or "") for cell in (_whole(text, answer), answer.sense, answer.gloss)] for answer in chosen]
    word_width, sense_width = (max((len(row[at]) for row in rows), default=0) for at in range(2))
    lines = [_plain(text)]
    for answer, (word, sense, gloss) in zip(chosen, rows, strict=True):
        gloss = gloss if len(gloss) <= _GLOSS_CHARACTERS else gloss[: _GLOSS_CHARACTERS - 1] + "…"
        lines.append(f"  {word:{word_width}}  {sense:{sense_width}}  {answer.probability:4.0%}  {gloss}".rstrip())
        if synsets:
            known = filter(None, [answer.synset, answer.ili, answer.supersense])
            lines.append(f"  {'':{word_width}}  {_plain(', '.join(known))}")
        if answer.clues:
            clues = ", ".join(f"{_plain(word)} (+{weight:.2f})" for word, weight in answer.clues)
            lines.append(f"  {'':{word_width}}  because of {clues}")
    return "\n".join(lines) + "\n"


def _whole(text: str, answer: Answer) -> str:
    """All its parts, with an ellipsis for any words between them."""
    whole, stop = answer.word, answer.stop
    for part in answer.parts:
        between, stop = text[stop : part.start], part.stop
        whole += (" … " if between.strip() else between) + part.word
    return whole


def _plain(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()
