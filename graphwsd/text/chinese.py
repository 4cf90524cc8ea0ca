"""Chinese words, by jieba. Its dictionary is in Simplified characters, so text is looked up in those."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath, read_lines
from graphwsd.text.languages import base_language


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
        if not (fields := line.replace(",", " ").replace(";", " ").split()):
            continue
        word, *rest = fields
        frequency = int(rest.pop(0)) if rest and rest[0].isdecimal() else None
        if len(rest) > 1 or not all(tag.isascii() and tag.isalpha() for tag in rest):
            raise InputError(path, number, f"expected a word, a frequency and a tag, not {line.strip()!r}")
        entries.append(Entry(word, frequency))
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
        self._tokenizer = _jieba().Tokenizer()
        # Filled by hand, since jieba would keep a cache in the shared temporary folder, and log about it.
        frequencies, self._tokenizer.total = _frequencies()
        self._tokenizer.FREQ = dict(frequencies)
        self._tokenizer.initialized = True
        for word, frequency in entries:
            if frequency == 0:  # jieba's own way to remove a word would affect every segmenter.
                self._tokenizer.FREQ[simplified(word)] = 0
            else:
                self._tokenizer.add_word(simplified(word), frequency)

    def words(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each word or punctuation mark in Simplified characters, with its start and stop in `text`."""
        return (token for token in self._tokenizer.tokenize(simplified(text)) if not token[0].isspace())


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
