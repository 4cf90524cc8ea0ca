"""English examples, from SemCor."""

import lzma
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from examples import Label, Labelled, Sample
from lxml import etree

from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.text.grammar import ADJ, ADP, ADV, CONJ, DET, MODAL, NAME, NOUN, NUM, PRON, VERB

_CLASSES = {"NOUN": (NOUN,), "VERB": (VERB,), "ADJ": (ADJ,), "ADV": (ADV,), "NUM": (NUM,), "CONJ": (CONJ,)}
_CLASSES |= {"DET": (DET, PRON), "PRON": (DET, PRON), "ADP": (ADP, CONJ), "PRT": (ADP, CONJ)}  # type: ignore[dict-item]
_AUXILIARY = re.compile(r"ha(ve|s|d|ving)|do|does|did|be|being|been|am|is|are|was|were|can|will|may|might|must")
_JOINS_LEFT, _JOINS_RIGHT = re.compile(r"[.,;:!?)%]|n't|'.*"), re.compile(r"[($]|``")
_ONLY_VERBS = "only verbs"
_SENTENCES_A_PASSAGE = 4
# How often a passage is written otherwise than in print: with spaces around signs, or in another case.
_SPACED, _LOWER, _UPPER, _TITLE = 0.15, 0.08, 0.015, 0.02


def passages(folder: Path, wordnet: Lexicon, random: Any) -> Iterator[Labelled]:
    keys = dict(
        line.split()[:2]
        for line in lzma.decompress((folder / "semcor.gold.key.txt.xz").read_bytes()).decode().splitlines()
    )
    common = {sense for lemma in wordnet.lemmas if lemma.form.islower() for sense in lemma.senses}
    for text in etree.fromstring(lzma.decompress((folder / "semcor.data.xml.xz").read_bytes())):
        only_verbs = text.get("source", "").startswith("brownv")
        for first in range(0, len(text), _SENTENCES_A_PASSAGE):
            written, labels, is_spaced = "", [], random.random() < _SPACED
            for sentence in list(text)[first : first + _SENTENCES_A_PASSAGE]:
                space, opening = random.choice([" ", "\n"]), True
                case = random.choice(
                    [str.lower, str.upper, str.title, str], p=[_LOWER, _UPPER, _TITLE, 1 - _LOWER - _UPPER - _TITLE]
                )
                for token in sentence:
                    form, key = token.text or "", keys.get(token.get("id", ""))
                    written += space if written and (is_spaced or not _JOINS_LEFT.fullmatch(form)) else ""
                    shown = '"' if form in ("``", "''") else form if form[0] == "'" or form == "n't" else case(form)
                    classes = _classes(form, token.get("pos", ""), key, key in common, opening and only_verbs)
                    lemma = token.get("lemma", "").replace("_", " ") if key else ""
                    labels.append(Label(len(written), len(written + shown), classes, lemma, _ONLY_VERBS * only_verbs))
                    written, opening = written + shown, opening and not form[0].isalnum()
                    space = "" if _JOINS_RIGHT.fullmatch(form) and not is_spaced else " "
            yield Labelled(written, labels)


def _classes(form: str, tag: str, key: str | None, is_common: bool, may_be_either: bool) -> tuple[int, ...]:
    """SemCor has no tag for names or auxiliaries, but it gives them no sense."""
    if tag == "NOUN" and form[0].isupper() and not is_common:
        return (NAME, NOUN) if may_be_either else (NAME,)
    if " " in form:
        return ()
    if tag == "VERB" and _AUXILIARY.fullmatch(form.lower()):
        return (MODAL,) if not key or key.startswith("be%") else (VERB,)
    return _CLASSES.get(tag, ())


def is_meant(sample: Sample, match: Any) -> bool | None:
    entry, label = sample.entry(match), sample.label(match.first)
    if entry is None or label is None:
        return None
    start, stop = sample.tokens[match.first].start, sample.tokens[match.last].stop
    if label.lemma == entry.form.lower() and (label.stop == stop or match.second > match.first + 1):
        return label.stop in (stop, sample.tokens[match.first].stop)
    if entry.pos == "v":
        return False
    if label.relation == _ONLY_VERBS or ((label.start, label.stop) != (start, stop) and label.stop >= stop):
        return None
    return (label.start, label.stop) == (start, stop)
