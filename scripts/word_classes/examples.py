"""A text as the reader sees it, and examples for the networks made from that."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from networks import Examples, joined
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, kernel
from graphwsd.lexicons.function_words import listed_words
from graphwsd.lexicons.lexicon import Lemma, Lexicon
from graphwsd.text import grammar, traits
from graphwsd.text.dictionary import FORM as FORM_KEY
from graphwsd.text.dictionary import hashes_of, keys_of
from graphwsd.text.letters import LOWER
from graphwsd.text.network import CLASS_PLACES, PHRASE_PLACES, window
from graphwsd.text.reader import Reader
from graphwsd.text.tokens import TRAITS
from graphwsd.text.words import OWN

TAGS = len(grammar.TAGS)
FORM, PROFILE, ENDING, STYLE = range(4)
_RARE = 0.009  # a share of a word's weight


class Label(NamedTuple):
    """Of a stretch of text."""

    start: int
    stop: int
    classes: tuple[int, ...]
    """The word classes that it may have. Empty if they are not known."""
    lemma: str = ""
    head: int = 0
    """For a particle or an adverb, how many labels on its verb is."""
    edges: tuple[bool, bool] | None = None
    """Whether it begins and whether it ends a word or phrase, if that is known."""


class Labelled(NamedTuple):
    text: str
    labels: Sequence[Label] = ()


class Sample:
    """Passages, read as one text."""

    def __init__(self, reader: Reader, lexicon: Lexicon, passages: Iterable[Labelled]) -> None:
        self.reader, self.lexicon = reader, lexicon
        self.labels: list[Label] = []
        data = bytearray()
        for text, labels in passages:
            places = len(data) + np.cumsum([0, *(len(letter.encode()) for letter in text)]) if labels else []
            self.labels += [Label(places[start], places[stop], *rest) for start, stop, *rest in labels]  # type: ignore[arg-type]
            data += text.encode() + b"\n\n"
        self.data = bytes(data)
        self.read()
        starts, stops = np.array([(-1, -1), *(label[:2] for label in self.labels)]).T
        covering = np.searchsorted(starts, self.tokens["start"], side="right") - 1
        self.label_of = np.where(self.tokens["start"] < stops[covering], covering - 1, -1)
        """For each token, the label that covers its start, or -1."""

    def read(self) -> None:
        """Again, after the reader has learned more."""
        analysis = self.reader.text(self.data)
        self.tokens, self.words, self.options = analysis.tokens, analysis.words, analysis.options
        self.matches = analysis.matches

    def form(self, token: int) -> str:
        return self.data[self.tokens[token].start : self.tokens[token].stop].decode()

    def label(self, token: int) -> Label | None:
        return self.labels[self.label_of[token]] if self.label_of[token] >= 0 else None

    def entry(self, match: Any) -> Lemma | None:
        """The match's commonest lemma, unless it is only a function word."""
        dictionary = self.reader.dictionary
        lemma = dictionary.readings[dictionary.slots[match.slot].first].lemma
        return self.lexicon.lemmas[lemma] if lemma >= 0 else None

    def by_tag(self, field: str) -> NDArray[np.float32]:
        """For each word and tag, the sum of its options' `weight` or `share`."""
        sums = np.zeros((len(self.words), TAGS), np.float32)
        np.add.at(sums, (self.options["word"], self.options["tag"]), self.options[field])
        return sums

    def labelled_tags(self) -> NDArray[np.bool_]:
        """For each word, the tags that its label allows. Where it names a lemma that the word has, only that one's."""
        allowed = np.zeros((len(self.labels) + 1, TAGS), bool)
        for row, label in zip(allowed, self.labels, strict=False):
            row[list(label.classes)] = True
        labels = self.label_of[self.words["first"]]
        tags = allowed[:, grammar.WORD_CLASS][labels]
        lemmas = np.array([*(label.lemma for label in self.labels), ""], object)[labels[self.options["word"]]]
        forms = np.array([*(lemma.form.lower() for lemma in self.lexicon.lemmas), None], object)
        own = self.options[forms[self.options["lemma"]] == lemmas]
        of_lemma = np.zeros_like(tags)
        of_lemma[own["word"], own["tag"]] = True
        return np.where((tags & of_lemma).any(1, keepdims=True), tags & of_lemma, tags)

    def class_examples(self, right: NDArray[np.bool_]) -> Examples:
        """One for each word that is a single token of letters, and can have a tag that is `right`."""
        weights = self.by_tag("weight")
        is_unknown = weights[:, grammar.ANY] > 0
        weights[is_unknown] = np.arange(TAGS) <= grammar.ADV
        right = right & (weights > 0)
        kept = right.any(1) & (self.words["basis"] == OWN) & (self.tokens["kind"][self.words["first"]] >= LOWER)
        with np.errstate(divide="ignore"):
            offsets = np.log(weights[kept] / weights[kept].sum(1, keepdims=True)) / 2
        return Examples(self._windows(self.words[kept])[:, :CLASS_PLACES], offsets, right[kept])

    def phrase_examples(self, is_meant: Callable[["Sample", Any], bool | None], random: Any) -> Examples:
        """One for each match that gets a verdict, in which output 0 is "meant" and 1 is "not meant".

        One that begins with a verb is also seen with another verb in its place, which could be some other word.
        """
        verdicts = [is_meant(self, match) for match in self.matches]
        matches = self.matches[[verdict is not None for verdict in verdicts]]
        meant = np.array([verdict for verdict in verdicts if verdict is not None])
        windows = np.concatenate([self._windows(matches), _traits(matches)[:, None]], 1)
        examples = Examples(windows, np.zeros((len(meant), 2), np.float32), np.column_stack([meant, ~meant]))
        tags, verbs = self.likeliest_tags(), []
        profiles = self.tokens["profile"] - traits.PROFILES
        for tag in range(grammar.VERB, grammar.VERBING + 1):
            rivals = np.flatnonzero((tags[:-1] == tag) & (profiles % TAGS == tag))
            if len(rivals):
                verbs.append(examples.at(tags[matches["first"]] == tag))
                drawn = _traits(self.tokens)[random.choice(rivals, len(verbs[-1].right))]
                verbs[-1].traits[:, 0, :STYLE] = drawn[:, :STYLE]
                verbs[-1].traits[:, 0, FORM] *= random.random(len(drawn)) < 0.5
        return joined(examples, *verbs)

    def likeliest_tags(self) -> NDArray[np.int64]:
        """For each token as the reader now sees it, and then one for what lies outside the text."""
        tags = np.full(len(self.tokens) + 1, grammar.END)
        tags[self.words["first"]] = self.by_tag("share").argmax(1)
        return tags

    def entries(self) -> Counter[str]:
        return Counter(entry.form.lower() for entry in map(self.entry, self.matches) if entry)

    def _windows(self, spans: Records) -> NDArray[np.int16]:
        places = np.empty((len(spans), PHRASE_PLACES - 1), np.int64)
        _list_windows(self.tokens, spans["first"].astype(np.int64), spans["last"].astype(np.int64), places)
        return np.vstack([_traits(self.tokens), np.zeros((2, len(TRAITS)), np.int16)])[places]


def _traits(records: Records) -> NDArray[np.int16]:
    return np.column_stack([records[name] for name in TRAITS])


@kernel
def _list_windows(tokens: Records, firsts: NDArray[Any], lasts: NDArray[Any], places: NDArray[Any]) -> None:
    for number in range(len(places)):
        for place, at in enumerate(window(tokens, firsts[number], lasts[number])):
            places[number, place] = at


def in_doubt(examples: Examples) -> Examples:
    return examples.at((np.isfinite(examples.offsets) & ~examples.right).any(1))


def with_narrow_lexicon(examples: Examples, reader: Reader, language: str, share: float, random: Any) -> Examples:
    """With a `share` of the examples as they look when the lexicon lacks all their neighbours but function words."""
    listed = hashes_of(reader.dictionary.letters, list(listed_words(language)))
    rows = reader.knowledge.slots["first"][np.isin(reader.knowledge.slots["key"], keys_of(listed, FORM_KEY))]
    seen = examples.traits.copy()
    neighbours = seen[:, 1 : PHRASE_PLACES - 1]
    hidden = (random.random((len(seen), 1)) < share) & ~np.isin(neighbours[..., FORM], rows)
    neighbours[..., PROFILE][hidden & (neighbours[..., PROFILE] > 0)] = traits.UNLISTED
    neighbours[..., STYLE][hidden] = _without_name(neighbours[..., STYLE][hidden])
    return examples._replace(traits=seen)


def as_unlisted(examples: Examples) -> Examples:
    """The content words among the examples, as they look when the lexicon lacks them."""
    examples = examples.at(~examples.right[:, grammar.ADV + 1 :].any(1))
    examples.traits[:, 0, PROFILE] = traits.UNLISTED
    examples.traits[:, 0, STYLE] = _without_name(examples.traits[:, 0, STYLE])
    examples.offsets[:] = np.where(np.arange(TAGS) <= grammar.ADV, 0, -np.inf)
    return examples


def swapped(contexts: Examples, words: Examples, random: Any) -> Examples:
    """Each context, with its word swapped for one of the `words` that has the same tag and case but is in doubt.

    A word that the lexicon leaves no doubt about shows the surroundings of its tag, with no label needed.
    """

    def kinds(examples: Examples) -> NDArray[np.int64]:
        case = (examples.traits[:, 0, STYLE] - traits.STYLES) // traits.STYLES_OF_A_CASE
        return np.where(examples.right.sum(1) == 1, examples.right.argmax(1) + TAGS * case, -1)

    offered, wanted = kinds(words), kinds(contexts)
    order = np.argsort(offered, kind="stable")
    first, last = (np.searchsorted(offered[order], wanted, side) for side in ("left", "right"))
    found = (first < last) & (wanted >= 0)
    examples = words.at(order[random.integers(first[found], last[found])])
    examples.traits[:, 1:] = contexts.traits[found, 1:]
    return examples


def function_words_as_content(words: Examples) -> Examples:
    """Each function word once for each open class that it can have, such as "åt" as a verb, which a text may lack."""
    is_possible = words.offsets >= np.log(_RARE) / 2
    is_listed = is_possible[:, grammar.DET :].any(1) & (words.traits[:, 0, FORM] > 0)
    rows, tags = np.nonzero(is_possible[:, : grammar.ADV] & is_listed[:, None])
    firsts = np.unique(np.column_stack([words.traits[rows, 0], tags]), axis=0, return_index=True)[1]
    return words.at(rows[firsts])._replace(right=tags[firsts, None] == np.arange(TAGS))


def _without_name(styles: NDArray[np.int16]) -> NDArray[np.int16]:
    is_word = (styles > 0) & ((styles - traits.STYLES) % traits.KINDS >= LOWER)
    return np.where(is_word, ((styles - traits.STYLES) & ~traits.KINDS) + traits.STYLES, styles)
