"""Chinese words, by jieba. Its dictionary is in Simplified characters, so text is looked up in those."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath, read_lines
from graphwsd.base.languages import base_language

# The word may hold spaces, so a tag after Latin letters must be in lower case: "Sky Net" is one word.
_ENTRY = re.compile(r"([^\t,;]+?)(?:[\s,;]++(\d{1,18}))?(?:(?<![A-Za-z])[\s,;]++[A-Za-z]+|[\s,;]++[a-z]+)?")
_INSIDE_LATIN = re.compile(r"[A-Za-z][A-Za-z0-9]|[0-9]{2}")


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
    with _jieba().Tokenizer().get_dict_file() as file:
        fields = file.read().decode().split()
    return dict(zip(fields[::3], fields[2::3], strict=True))


class Segmenter:
    """Cuts text into words. `entries` add to jieba's dictionary for this segmenter alone."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._entries = tuple(entries)

    def spans(self, text: str) -> list[tuple[int, int]]:
        import rjieba

        return [(start, stop) for _, start, stop in rjieba.tokenize(simplified(text))]

    def _set_up(self, entries: Iterable[Entry]) -> None:
        self._tokenizer = _jieba().Tokenizer()
        # Filled by hand, since jieba would keep a cache in the shared temporary folder, and log about it.
        frequencies, self._tokenizer.total = _frequencies()
        self._tokenizer.FREQ = dict(frequencies)
        self._tokenizer.initialized = True
        self._removed: set[str] = set()
        for word, frequency in entries:
            if frequency == 0:  # jieba's own way to remove a word would affect every segmenter.
                self._tokenizer.FREQ[simplified(word)] = 0
                self._removed.add(simplified(word))
            else:
                self._tokenizer.add_word(simplified(word), frequency)
                self._removed.discard(simplified(word))

    def words(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each word or punctuation mark in Simplified characters, with its start and stop in `text`."""
        if not hasattr(self, "_tokenizer"):
            self._set_up(self._entries)
        text, start = simplified(text), 0
        for stop in self._cuts(text):
            # jieba finds an entry such as "ens" inside "license" too.
            if not _INSIDE_LATIN.match(text, stop - 1):
                if not (word := text[start:stop]).isspace():
                    yield word, start, stop
                start = stop

    def _cuts(self, text: str) -> Iterator[int]:
        for word, start, stop in self._tokenizer.tokenize(text):
            if word in self._removed:  # its model of unknown words has put the word together again
                yield from range(start + 1, stop)
            yield stop


@cache
def _jieba() -> Any:
    with warnings.catch_warnings(action="ignore"):  # It warns of its own regular expressions.
        import jieba
    return jieba


@cache
def _frequencies() -> tuple[dict[str, int], int]:
    tokenizer = _jieba().Tokenizer()
    return tokenizer.gen_pfdict(tokenizer.get_dict_file())


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert
