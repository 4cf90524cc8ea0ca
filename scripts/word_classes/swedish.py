"""Swedish examples, from a small treebank and from text that spaCy's pipeline tags.

The treebank has too few particle verbs to learn from, so the text's phrases are labelled by the rules below.
The lists that they use are model-labelled.
"""

import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from examples import Label, Labelled, Sample
from numpy.typing import NDArray
from treebanks import read_treebank

from graphwsd.text import grammar
from graphwsd.text.dictionary import SMALL, TITLE
from graphwsd.text.grammar import ADJ, ADP, ADV, CONJ, DET, END, NAME, NOUN, NOUNS, NUM, PRON, VERB, VERBS

_TREEBANK_LINES = 2643  # the text begins with treebanks' sentences, among them those that we are measured on
_CLASSES = {"NOUN": (NOUN,), "PROPN": (NAME,), "VERB": (VERB,), "AUX": (VERB,), "ADV": (ADV,), "ADP": (ADP,)}
_CLASSES |= {"ADJ": (ADJ,), "DET": (DET, PRON, ADJ), "PRON": (PRON, DET, CONJ), "NUM": (NUM,)}  # type: ignore[dict-item]
_CLASSES |= {"CCONJ": (CONJ,), "SCONJ": (CONJ,), "PART": (CONJ, ADV)}  # type: ignore[dict-item]

_PREPOSITIONS = set("på till om med av för i åt över efter vid under mot från ur".split())  # noqa: SIM905
_SUBJECTS = set("jag du han hon den det vi ni de man detta".split())  # noqa: SIM905
# With these verbs, or in these entries, a preposition before a noun phrase is seldom the verb's particle.
_PLAIN_VERBS = set("vara bli finnas gå komma stå ligga sitta åka resa leva växa få vilja stiga falla".split())  # noqa: SIM905
_PLAIN_ENTRIES = {
    *("bygga på", "ta till", "tala om", "ta i", "titta på", "göra av", "lägga på", "ställa till", "räcka till"),
    *("rikta till", "knyta till", "veta om", "väga till", "trycka på", "säga till", "öka till", "se om", "se till"),
    *("köra på", "slå i", "läsa på", "dra på", "ta ur", "ta vid", "lägga för", "kanta av", "lämna av", "hålla på"),
    *("hålla till", "välja om", "dra till", "ta om", "se på", "se efter", "ta på", "ta för", "hålla i", "ge till"),
}
_PARTICLE_ENTRIES = {"komma åt", "gå igenom", "komma över", "stå över"}
_BEFORE_ATT = {"se till", "hålla på", "komma på", "tala om", "hjälpa till", "passa på"}


def treebank(path: Path) -> Iterator[Labelled]:
    for text, words in read_treebank(path):
        yield Labelled(text, [Label(*word[:2], _CLASSES.get(word.tag, ()), word.lemma.lower()) for word in words])


def tagged(path: Path, lines: int, pipeline: str, random: Any) -> Iterator[Labelled]:
    """Most of the file is from parliament, so its first lines, which are not, are all taken."""
    found, first = lzma.decompress(path.read_bytes()).decode().splitlines()[_TREEBANK_LINES:], lines * 2 // 3
    texts = [*found[:first], *random.permutation(np.array(found[first:], object))[: lines - first]]
    for doc in spacy.load(pipeline, exclude=["ner", "lemmatizer", "parser"]).pipe(texts):
        tags = ("ADV" if token.tag_ == "PL" else token.pos_ for token in doc)  # SALDO's particles are adverbs
        labels = [Label(t.idx, t.idx + len(t), _CLASSES.get(tag, ())) for t, tag in zip(doc, tags, strict=True)]
        yield Labelled(doc.text, labels)


def likely_tags(sample: Sample) -> NDArray[np.bool_]:
    """The labelled tags, but a lone capitalised noun with an ending, such as "Försäkringskassan", is no name.

    One with no ending that follows a name is part of it.
    """
    tags, known, case = sample.labelled_tags(), sample.by_tag("weight") > 0, sample.words["case"]
    options, is_listed = sample.options, np.zeros(len(tags), bool)
    is_listed[options["word"][(options["tag"] == NAME) & (options["lemma"] >= 0)]] = True
    is_alone = (np.roll(case, 1) == SMALL) & (np.roll(case, -1) == SMALL)
    tags[tags[:, NAME] & ~is_listed & is_alone & known[:, NOUNS]] = np.arange(tags.shape[1]) == NOUNS
    is_name = ((known.sum(1) == 1) | tags[:, NAME]) & is_listed & ~known[:, NOUNS] & (case != SMALL)
    tags[(case == TITLE) & known[:, NAME] & np.roll(is_name, 1) & ~known[:, NOUNS]] = np.arange(tags.shape[1]) == NAME
    return tags


class Phrases:
    """Gives verdicts on a sample whose words have been read one by one."""

    def __init__(self, sample: Sample) -> None:
        self._tags = sample.likeliest_tags()
        self._classes = grammar.WORD_CLASS[self._tags]

    def is_meant(self, sample: Sample, match: Any) -> bool | None:
        entry, classes = sample.entry(match), self._classes
        if entry is None or not entry.pos.startswith("vb"):
            return entry and match.second == match.first + 1
        if classes[match.first] != VERB:
            return False
        has_preposition = sample.form(match.second).lower() in _PREPOSITIONS and match.second == match.last
        if match.second > match.first + 1 and not self._can_be_parted(sample, match, has_preposition):
            return False
        is_plain = entry.form in _PLAIN_ENTRIES or entry.form.split()[0] in _PLAIN_VERBS
        if not has_preposition or not is_plain or entry.form in _PARTICLE_ENTRIES:
            return True
        following = sample.form(min(match.last + 1, len(sample.tokens) - 1)).lower()
        if following == "att":
            return entry.form in _BEFORE_ATT
        return classes[match.last + 1] == ADP or following in (".", ",", "?", "!", "och", "när", "eller", "men")

    def _can_be_parted(self, sample: Sample, match: Any, has_preposition: bool) -> bool:
        """Only adverbs and the subject can follow a finite verb before its particle. An object cannot."""
        between = range(match.first + 1, match.second)
        if self._tags[match.first] != VERBS or VERB in self._classes[between]:
            return False
        if all(self._classes[at] == ADV or sample.form(at).lower() in _SUBJECTS for at in between):
            return True
        before = match.first - 1
        is_inverted = self._classes[before] in (ADV, END)
        ends_phrase = self._classes[match.second - 1] in (NOUN, NAME, ADV, PRON, grammar.ANY)
        return ends_phrase and (is_inverted or (not has_preposition and self._classes[match.second] == ADV))
