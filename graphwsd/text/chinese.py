"""Chinese words, by jieba's method and dictionary, which rjieba runs at several times jieba's speed.

The dictionary is in Simplified characters, so text is looked up in those.
"""

import re
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, filterfalse, pairwise
from typing import NamedTuple

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath, read_lines
from graphwsd.base.languages import base_language

# The word may hold spaces, so a tag after Latin letters must be in lower case: "Sky Net" is one word.
_ENTRY = re.compile(r"([^\t,;]+?)(?:[\s,;]++(\d{1,18}))?(?:(?<![A-Za-z])[\s,;]++[A-Za-z]+|[\s,;]++[a-z]+)?")
_INSIDE_LATIN = re.compile(r"[A-Za-z](?=[A-Za-z0-9])|[0-9](?=[0-9])")


class Entry(NamedTuple):
    """A line of a jieba dictionary. With no frequency, the word gets just enough to stay whole."""

    word: str
    frequency: int | None = None


def is_chinese(language: str) -> bool:
    return base_language(language) == "zh"


def simplified(text: str) -> str:
    """`text` in Simplified characters, each in its place, so that offsets hold in both."""
    return _converter()(text)


def read_dictionary(path: StrPath, encoding: str | None = None) -> list[Entry]:
    """A user's dictionary in jieba's layout: a word a line, then perhaps a frequency and a tag."""
    entries = []
    for number, line in read_lines(path, encoding):
        if not (line := line.strip().strip(",;")):
            continue
        match = _ENTRY.fullmatch(line)
        if match is None or re.search(r" -\d", match[1]):
            raise InputError(path, number, f"expected a word, a frequency and a tag, not {line!r}")
        entries.append(Entry(match[1], int(match[2]) if match[2] else None))
    return entries


@cache
def dictionary_tags() -> dict[str, str]:
    """Every word of jieba's own dictionary, with its part of speech."""
    with warnings.catch_warnings(action="ignore"):  # It warns of its own regular expressions.
        import jieba
    with jieba.get_dict_file() as file:
        fields = file.read().decode().split()
    return dict(zip(fields[::3], fields[2::3], strict=True))


class Segmenter:
    """Cuts text into words. `entries` add to jieba's dictionary for this segmenter alone."""

    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        import rjieba

        self._jieba = rjieba.Jieba() if entries else rjieba
        frequencies = {simplified(word): frequency for word, frequency in entries}
        for word, frequency in frequencies.items():
            self._jieba.add_word(word, frequency, None)
        self._removed = {word for word, frequency in frequencies.items() if frequency == 0}

    def spans(self, text: str) -> list[tuple[int, int]]:
        """The start and stop of each word, punctuation mark and space."""
        words = self._jieba.cut(text := simplified(text))
        if self._removed:  # the model of unknown words can put one together again
            words = [part for word in words for part in (word if word in self._removed else [word])]
        # jieba finds an entry such as "ens" inside "license" too.
        inside = {match.end() for match in _INSIDE_LATIN.finditer(text)}
        return list(pairwise(filterfalse(inside.__contains__, accumulate(map(len, words), initial=0))))


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert
