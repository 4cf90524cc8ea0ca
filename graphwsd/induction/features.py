"""The default method's view of a context: several weighted sums of word vectors, side by side."""

import hashlib
import logging
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from scipy import sparse

from graphwsd.base.arrays import Floats, unit
from graphwsd.base.instances import Instance
from graphwsd.base.progress import Progress, silent
from graphwsd.induction.merging import split_and_merge
from graphwsd.induction.vectors import ItemVectors, Sequences
from graphwsd.induction.words import Partition, Word, count_matrix, sides
from graphwsd.text.analyser import Analyser, TextWord
from graphwsd.text.chinese import dictionary_tags, is_chinese

log = logging.getLogger(__name__)

GAP = 0.24
MAX_TOKENS = 20_000_000
"""More untagged text than this is not read."""

# Which words, in which vectors, and with what weight. Only Chinese has characters, a dictionary and tags.
BLOCKS = [
    ("all", "topic", 10),
    ("after", "role", 3),
    ("before", "role", 1),
    ("before", "spelling", 2),
    ("all", "character", 4),
    ("all", "dictionary", 4),
    ("clause after", "character", 2),
    ("clause after", "dictionary", 4),
    ("before", "dictionary", 2),
    ("before", "tag", 1),
    ("after", "tag", 2),
]
_CLAUSE_ENDS = frozenset("，。；：！？,.;:!?")
_EDGE = TextWord(".", ".", False, 0, 0, 0)
_NEAR = 5
_FREQUENT = 1e-3  # a word with this share of the text counts half
_SMALL_TEXT = 100_000


class CountMethod:
    """Needs no download: it learns its vectors from the contexts themselves, and from any further `texts`."""

    def __init__(
        self, analyser: Analyser, words: Iterable[Word], texts: Iterable[str], seed: int, progress: Progress = silent
    ) -> None:
        self._analyser = analyser
        chinese = is_chinese(analyser.language)
        lemmas, characters = Sequences(), Sequences()
        for sentence in _sentences(analyser, words, texts):
            lemmas.add(sentence)
            if chinese:
                characters.add("".join(sentence))
            progress("Reading text to learn from", len(lemmas), None)
            if len(lemmas) > MAX_TOKENS:
                log.warning("learning from the first %s words of text only", f"{MAX_TOKENS:,}")
                break
        progress("Learning word vectors", 0, None)
        counts = lemmas.counts()
        self._shares = dict(zip(lemmas.numbers, (counts / max(counts.sum(), _SMALL_TEXT)).tolist(), strict=True))
        self._words = {"topic": lemmas.vectors(5, seed), "role": lemmas.vectors(2, seed, by_position=True)}
        self._characters = {"character": characters.vectors(3, seed), "dictionary": _dictionary()} if chinese else {}

    def __call__(self, word: Word, senses: int | None, seed: int) -> Partition:
        return split_and_merge(word.contexts, self.embed, GAP, senses)

    def embed(self, contexts: Sequence[Instance]) -> Floats:
        """A vector for each context. Its length is 1, or less if a window is empty."""
        lemmas, windows = self._windows(contexts)
        tables = self._tables(lemmas)
        blocks = [block for block in BLOCKS if block[1] in tables]
        total = sum(weight for *_, weight in blocks)
        return np.hstack([(weight / total) ** 0.5 * unit(windows[at] @ tables[kind]) for at, kind, weight in blocks])

    def _windows(self, contexts: Sequence[Instance]) -> tuple[list[str], dict[str, sparse.csr_array]]:
        """The contexts' lemmas, and for each window the weight of each lemma in each context."""
        columns: dict[str, int] = {}
        target = self._analyser.normalise(contexts[0].lemma)
        cells = []
        for row, (before, after) in enumerate(sides(self._analyser, contexts)):
            for side, tokens in enumerate((before[::-1], after)):
                in_clause = True
                for place, token in enumerate(tokens or [_EDGE], 1):
                    in_clause = in_clause and token.lemma not in _CLAUSE_ENDS
                    if token.lemma != target:
                        column = columns.setdefault(token.lemma, len(columns))
                        cells.append((row, column, side, place, in_clause, token.is_content))
        rows, lemmas, right, distance, clause, content = np.array(cells, np.int32).reshape(-1, 6).T
        shape = len(contexts), len(columns)
        rarity = _FREQUENT / (_FREQUENT + np.array([self._shares.get(lemma, 0) for lemma in columns]))
        # A word that comes back beside the target says more about it than one that is there by chance.
        recurrence = (sparse.csr_array((distance, (rows, lemmas)), shape) > 0).sum(0) ** 0.25
        weight = (rarity * recurrence)[lemmas] * content / distance**0.5
        near = (distance <= _NEAR) / distance**1.5
        windows = {
            "all": weight * (1 + clause),
            "clause after": weight * clause * right,
            "before": near * (1 - right),
            "after": near * right,
        }
        return list(columns), {
            name: sparse.csr_array((values, (rows, lemmas)), shape, np.float32) for name, values in windows.items()
        }

    def _tables(self, lemmas: list[str]) -> dict[str, Floats]:
        """Each kind of vector, with a row for each lemma."""
        tables = {kind: vectors.of(lemmas) for kind, vectors in self._words.items()}
        if not self._characters:
            return tables | {"spelling": _unrelated(lemmas)}
        characters = sorted(set("".join(lemmas)))
        spelled = count_matrix(lemmas, {character: column for column, character in enumerate(characters)})
        spelled = spelled.multiply(spelled.sum(1)[:, None] ** -0.5)
        return tables | {
            **{kind: spelled @ vectors.of(characters) for kind, vectors in self._characters.items()},
            "spelling": spelled @ _unrelated(characters),
            "tag": _unrelated(list(map(_word_class, lemmas))),
        }


def _sentences(analyser: Analyser, words: Iterable[Word], texts: Iterable[str]) -> Iterable[list[str]]:
    seen: set[str] = set()

    def is_new(text: str) -> bool:
        """The corpus's own file may be given again, and the corpus keeps its text without line breaks."""
        known = len(seen)
        seen.add(" ".join(text.split()))
        return len(seen) > known

    contexts = [context for word in words for context in word.contexts if is_new(context.text)]
    for context, (before, after) in zip(contexts, sides(analyser, contexts), strict=True):
        yield [*(t.lemma for t in before), analyser.normalise(context.lemma), *(t.lemma for t in after)]
    yield from ([token.lemma for token in tokens] for tokens in analyser.words(filter(is_new, texts)))


@cache
def _dictionary() -> ItemVectors:
    """Characters are alike if they form words with the same others in jieba's dictionary."""
    return Sequences(dictionary_tags()).vectors(2, 0)


def _word_class(word: str) -> str:
    """The first letter of jieba's tag. It has m for a number and x for punctuation."""
    return dictionary_tags().get(word, "?" if word.isalpha() else "m" if word[0].isdigit() else "x")[0]


def _unrelated(items: Sequence[str]) -> Floats:
    """Vectors that say only whether two items are the same: a row of signs from a hash of each."""
    bits = np.frombuffer(b"".join(hashlib.sha256(item.encode()).digest() for item in items), np.uint8)
    return np.unpackbits(bits).reshape(len(items), 256).astype(np.float32) - 0.5
