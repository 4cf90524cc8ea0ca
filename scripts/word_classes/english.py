"""English examples: SemCor's text and WordNet's examples, tagged by spaCy's pipeline.

SemCor says which phrases are meant and which lemma a word has. Its own tags are automatic for most words, and rougher.
"""

import lzma
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from examples import Label, Labelled, Sample
from lxml import etree

from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.text.grammar import ADJ, ADP, ADV, CONJ, DET, MODAL, NAME, NOUN, NUM, PRON, VERB

_CLASSES: dict[str, tuple[int, ...]] = {
    **{"NOUN": (NOUN,), "PROPN": (NAME,), "VERB": (VERB,), "AUX": (MODAL,), "ADJ": (ADJ,), "ADV": (ADV,)},
    **{"DET": (DET, PRON), "PRON": (DET, PRON), "ADP": (ADP,), "NUM": (NUM,)},
    **{"CCONJ": (CONJ,), "SCONJ": (CONJ, ADP), "PART": (CONJ, ADV)},
}
_JOINS_LEFT, _JOINS_RIGHT = re.compile(r"[.,;:!?)%]|n't|'.*"), re.compile(r"[($]|``")
_BE = {"be", "being", "been", "am", "is", "are", "was", "were", "'s", "'re", "'m"}
_PARTICLE = (ADP, ADV)
_SENTENCES_A_PASSAGE, _LONGEST_NAME = 3, 7
# How often text is written otherwise than in print: with spaces around its signs, in another case, with a capital
# on a noun that is no name, without its first pronoun or article, as in "Hope to see you", or with a common noun as
# a name, such as Apple.
_SPACED, _CAPITALISED, _CLIPPED, _RENAMED = 0.15, 0.05, 0.1, 0.3
_CASES = {str.lower: 0.08, str.upper: 0.015, str.title: 0.03, str: 0.875}


class _Annotation(NamedTuple):
    """What SemCor says of a word or phrase."""

    start: int
    stop: int
    tag: str
    lemma: str
    """Empty if it has no sense."""
    is_common: bool
    is_checked: bool
    """In half of the texts, only the verbs were."""


Sentence = tuple[str, list[_Annotation]]
Tagged = list[tuple[str, bool, Label]]
"""A sentence's tokens, whether a space follows each, and their labels."""


def semcor(folder: Path, wordnet: Lexicon) -> Iterator[Sentence]:
    lines = lzma.decompress((folder / "semcor.gold.key.txt.xz").read_bytes()).decode().splitlines()
    keys = {name: key for name, key, *_ in map(str.split, lines)}
    common = {sense for lemma in wordnet.lemmas if lemma.form.islower() for sense in lemma.senses}
    for text in etree.fromstring(lzma.decompress((folder / "semcor.data.xml.xz").read_bytes())):
        for sentence in text:
            written, space, found = "", "", []
            for token in sentence:
                form, key, tag = token.text or "", keys.get(token.get("id", "")), token.get("pos", "")
                written += "" if _JOINS_LEFT.fullmatch(form) else space
                start, written = len(written), written + ('"' if form in ("``", "''") else form)
                lemma = token.get("lemma", "").replace("_", " ") if key else ""
                is_checked = tag == "VERB" or not text.get("source", "").startswith("brownv")
                found.append(_Annotation(start, len(written), tag, lemma, key in common, is_checked))
                space = "" if _JOINS_RIGHT.fullmatch(form) else " "
            yield written, found


def wordnet_examples(wordnet: Lexicon) -> Iterator[Sentence]:
    """They are short and plain, which SemCor's sentences seldom are."""
    for number, example in enumerate(example for synset in wordnet.synsets for example in synset.examples):
        yield example if number % 2 else example[:1].upper() + example[1:] + "." * example[-1:].isalpha(), []


def tagged(sentences: Iterable[Sentence], pipeline: str) -> Iterator[Tagged]:
    nlp = spacy.load(pipeline, exclude=["ner", "lemmatizer"])
    for doc, annotations in nlp.pipe(sentences, as_tuples=True):
        covering = {at: annotation for annotation in annotations for at in range(annotation.start, annotation.stop)}
        yield [(token.text, bool(token.whitespace_), _label(token, covering.get(token.idx))) for token in doc]


def _label(token: Any, annotation: _Annotation | None) -> Label:
    classes = (MODAL,) if token.lower_ in _BE and token.pos_ == "VERB" else _CLASSES.get(token.pos_, ())
    classes = _PARTICLE if token.dep_ == "prt" else classes
    head = token.head.i - token.i if token.dep_ in ("prt", "advmod") else 0
    if annotation is None:
        return Label(0, 0, classes, head=head)
    is_whole = (annotation.start, annotation.stop) == (token.idx, token.idx + len(token))
    if token.pos_ == "PROPN" and annotation.lemma and annotation.is_common:
        classes = _CLASSES[annotation.tag] if is_whole else ()
    elif token.pos_ == "PROPN" and is_whole and not annotation.is_checked:
        classes = (NAME, NOUN, ADJ)  # spaCy takes "the Commission" for a name, but it has the common sense
    elif is_whole and annotation.lemma and annotation.is_common and {annotation.tag, token.pos_} == {"NOUN", "VERB"}:
        classes = _CLASSES[annotation.tag]
    unit = annotation.start - token.idx, annotation.stop - token.idx - len(token)
    return Label(0, 0, classes, annotation.lemma, head, (unit[0] == 0, unit[1] <= 0) if annotation.is_checked else None)


def passages(sentences: list[Tagged], random: Any) -> Iterator[Labelled]:
    """A few sentences each, some written as they would be outside print."""
    nouns = Counter(form for tokens in sentences for form, _, label in tokens if label.classes == (NOUN,))
    # A noun that is counted can hardly stand bare unless it is a name, but "Inflation rose" is no sign of one.
    counted = (form for form, count in nouns.items() if form.islower() and nouns[form + "s"] > count / 8)
    names = [form.title() for form in counted if len(form) <= _LONGEST_NAME]
    for first in range(0, len(sentences), _SENTENCES_A_PASSAGE):
        text, labels, is_spaced = "", [], random.random() < _SPACED
        for tokens in sentences[first : first + _SENTENCES_A_PASSAGE]:
            for form, has_space, label in _varied(tokens, names, random):
                labels.append(label._replace(start=len(text), stop=len(text + form)))
                text += form + " " * (has_space or is_spaced)
            text = text.rstrip() + (random.choice([" ", "\n"]) if text.endswith((".", "?", "!")) else "\n\n")
        yield Labelled(text, labels)


def _varied(tokens: Tagged, names: list[str], random: Any) -> Iterator[tuple[str, bool, Label]]:
    case = list(_CASES)[random.choice(len(_CASES), p=list(_CASES.values()))]
    can_be_clipped = len(tokens) > 3 and tokens[0][0] in ("I", "We", "It", "The", "A") and tokens[2][0] != "'s"
    is_clipped = can_be_clipped and random.random() < _CLIPPED
    has_article, previous = False, ""
    for at, (form, has_space, label) in enumerate(tokens[is_clipped:]):
        has_article = (label.classes == (NAME,) and has_article) or previous.lower() in ("the", "a", "an")
        previous = form
        if (is_clipped and not at) or (label.classes == (NOUN,) and random.random() < _CAPITALISED):
            form = form[0].upper() + form[1:]
        elif label.classes == (NAME,) and case is str and not has_article and random.random() < _RENAMED:
            form, label = names[random.integers(len(names))], label._replace(lemma="", edges=None)
        yield form if "'" in form and case is str.title else case(form), has_space, label


def is_meant(sample: Sample, match: Any) -> bool | None:
    entry, first, last = sample.entry(match), sample.label(match.first), sample.label(match.last)
    if entry is None or first is None or last is None:
        return None
    belongs = last.head == sample.label_of[match.first] - sample.label_of[match.last] != 0
    # After an object, the parser takes many particles for adverbs.
    has_particle = belongs and (last.classes == _PARTICLE or match.second > match.first + 1)
    if entry.pos == "v" and (has_particle or first.lemma == entry.form.lower()):
        return True
    if first.edges is None or last.edges is None:
        return False if match.second > match.first + 1 and match.second == match.last else None
    is_one = not any(
        label.edges and label.edges[1]
        for label in sample.labels[sample.label_of[match.first] : sample.label_of[match.last]]
    )
    if entry.pos == "v" or not is_one:
        return False
    return True if first.edges[0] and last.edges[1] else None
