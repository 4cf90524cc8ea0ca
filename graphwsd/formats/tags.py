"""The kernel that finds tokens and their attributes in well-formed XML.

lxml cannot do this job. It does not tell where an attribute lies in the file, which is needed to change no other
byte. It is also slower: for 500,000 of Sparv's tokens with 14 attributes, checking them with lxml and reading them
here takes 0.9 seconds, and reading them as lxml's elements takes 2.1.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, as_array, inlined, interpreted, kernel
from graphwsd.base.xml import MAX_DEPTH
from graphwsd.formats.buffers import position_of, put, put_all
from graphwsd.text.grid import BLANK, PASSAGE, SENTENCE, starts_with

TOKEN = BLANK  # an element is a token, a SENTENCE or a PASSAGE
_ENTITY, _OTHER = -2, -1  # or else one of these
_START, _STOP, _PRECEDENCE = range(3)  # of an attribute

_OPEN, _CLOSE, _SLASH, _EQUALS, _SPACE, _DOUBLE, _SINGLE, _BANG, _QUESTION, _BRACKET, _DOT, _COLON = b"<>/= \"'!?[.:"
_COMMENT, _COMMENT_END, _CDATA, _CDATA_END, _INSTRUCTION_END = map(
    as_array, (b"<!--", b"-->", b"<![CDATA[", b"]]>", b"?>")
)
_NAME_CLASS, _NAME_TAG = as_array(b"ENAMEX"), as_array(b"PROPN")  # Sparv's other entities are times and numbers


class Wanted(NamedTuple):
    """Rows of a name's hash and its group."""

    elements: NDArray[np.int64]
    attributes: NDArray[np.int64]
    tag_column: int
    """The attribute in whose place a token inside a name gets PROPN."""


class Found(NamedTuple):
    cells: Bytes
    """For each token, its attributes' values and then its text, each after a zero byte."""
    gaps: NDArray[np.uint8]
    spans: NDArray[np.int32]

    @classmethod
    def empty(cls, attributes: int, size: int, tokens: int) -> "Found":
        """A stretch ends with the first sentence after that many `tokens`, or else at twice as many."""
        cells = np.empty(size + (attributes + 1 + len(_NAME_TAG)) * 2 * tokens, np.uint8)
        return cls(cells, np.empty(2 * tokens, np.uint8), np.empty((2 * tokens, attributes, 3), np.int32))


def wanted(token_tags: Sequence[str], attributes: Sequence[Sequence[str]], tag_column: int) -> Wanted:
    elements = {TOKEN: token_tags, SENTENCE: ["sentence", "s"], PASSAGE: ["text"], _ENTITY: ["ne"]}
    return Wanted(_name_table(elements), _name_table(dict(enumerate(attributes))), tag_column)


def _name_table(groups: dict[int, Sequence[str]]) -> NDArray[np.int64]:
    with interpreted():
        rows = [(_name(as_array(name.encode()), 0)[1], group) for group in groups for name in groups[group]]
    return np.array(rows, np.int64)


@kernel
def scan(
    data: Bytes, start: int, depths: tuple[int, int], names: Wanted, found: Found
) -> tuple[int, int, int, tuple[int, int]]:
    """Read one stretch. Return where it stops, its numbers of tokens and of bytes in `cells`, and the `depths` there.

    Those are the number of open elements, and that number outside the name that is open, or -1.
    """
    (depth, name_depth), at, count, written, gap = depths, start, 0, 0, TOKEN
    token_depth = -1  # the depth outside the token that is open
    while at < len(data) and depth <= MAX_DEPTH:
        if data[at] != _OPEN or at + 1 == len(data):
            stop = position_of(data, at + 1, _OPEN)
            if token_depth >= 0:
                while at < stop and data[at] <= _SPACE and found.cells[written - 1] == 0:
                    at += 1
                written = _copy(data, at, stop, found.cells, written)
            at = stop
        elif _is_at(data, at, _CDATA):
            stop = _search(data, at, _CDATA_END)
            written = _copy(data, at + len(_CDATA), stop if token_depth >= 0 else at, found.cells, written)
            at = stop + len(_CDATA_END)
        elif data[at + 1] == _BANG or data[at + 1] == _QUESTION:
            at = _after_declaration(data, at)
        elif data[at + 1] == _SLASH:
            at, depth = position_of(data, at, _CLOSE) + 1, depth - 1
            name_depth = -1 if depth == name_depth else name_depth
            if depth == token_depth:
                token_depth = -1
                while 0 < found.cells[written - 1] <= _SPACE:
                    written -= 1
        else:
            name_end, name = _name(data, at + 1)
            row = _row(names.elements, name)
            kind = names.elements[row, 1] if row >= 0 and token_depth < 0 else _OTHER
            if (kind >= SENTENCE and 2 * count >= len(found.gaps)) or (kind == TOKEN and count == len(found.gaps) - 1):
                break
            at = _read_attributes(data, name_end, start, names.attributes, found.spans[count])
            has_content = at < len(data) and data[at - 2] != _SLASH
            if kind == _ENTITY and has_content and name_depth < 0 and _search(data[:at], name_end, _NAME_CLASS) < at:
                name_depth = depth
            elif kind == TOKEN:
                for column, span in enumerate(found.spans[count]):
                    found.cells[written], written = 0, written + 1
                    if column == names.tag_column and name_depth >= 0:
                        written = put_all(found.cells, written, _NAME_TAG)
                    elif span[_START] >= 0:
                        written = _copy(data, start + span[_START], start + span[_STOP], found.cells, written)
                found.cells[written], found.gaps[count] = 0, gap
                written, count, gap, token_depth = written + 1, count + 1, TOKEN, depth if has_content else -1
            gap, depth = max(gap, kind), depth + has_content
    return min(at, len(data)), count, written, (depth, name_depth)


@inlined
def _read_attributes(data: Bytes, at: int, origin: int, wanted: NDArray[np.int64], spans: NDArray[np.int32]) -> int:
    """Fill in `spans`, counting from `origin`, and return the position after the tag.

    Of the attributes in one group, the first that is wanted counts, unless it is empty.
    """
    end = at
    for column in range(len(spans)):
        spans[column, _START], spans[column, _PRECEDENCE] = -1, 2 * len(wanted)
    while at < len(data) and data[at] != _CLOSE:
        if data[at] <= _SPACE or data[at] == _SLASH:
            at += 1
            continue
        quote, name = _name(data, at)
        while quote < len(data) and data[quote] != _DOUBLE and data[quote] != _SINGLE:
            quote += 1
        if quote == len(data):
            return quote
        at = end = position_of(data, quote + 1, data[quote]) + 1
        row = _row(wanted, name)
        precedence = row if end > quote + 2 else row + len(wanted)
        if row >= 0 and precedence <= spans[wanted[row, 1], _PRECEDENCE]:
            span = spans[wanted[row, 1]]
            span[_START], span[_STOP], span[_PRECEDENCE] = quote + 1 - origin, end - 1 - origin, precedence
    for column in range(len(spans)):
        if spans[column, _START] < 0:
            spans[column, _STOP] = end - origin
    return at + 1


@inlined
def _name(data: Bytes, at: int) -> tuple[int, int]:
    """Where a name ends, and its hash. A prefix, as in `wsd.sense` or `x:token`, does not count."""
    code = 0
    while at < len(data):
        byte = np.int64(data[np.uint64(at)])
        if byte <= _SPACE or byte in (_CLOSE, _SLASH, _EQUALS):
            break
        code = 0 if byte in (_DOT, _COLON) else int(code * 257 + byte) & (2**54 - 1)
        at += 1
    return at, code


@inlined
def _row(table: NDArray[np.int64], code: int) -> int:
    for row in range(len(table)):
        if table[row, 0] == code:
            return row
    return -1


@inlined
def _after_declaration(data: Bytes, at: int) -> int:
    if data[at + 1] == _QUESTION:
        return _search(data, at + 2, _INSTRUCTION_END) + len(_INSTRUCTION_END)
    if _is_at(data, at, _COMMENT):
        return _search(data, at + len(_COMMENT), _COMMENT_END) + len(_COMMENT_END)
    while at < len(data) and data[at] != _CLOSE and data[at] != _BRACKET:
        at = (position_of(data, at + 1, data[at]) if data[at] == _DOUBLE or data[at] == _SINGLE else at) + 1
    return at + 1


@inlined
def _search(data: Bytes, at: int, text: Bytes) -> int:
    while at < len(data) and not _is_at(data, at, text):
        at += 1
    return at


@inlined
def _is_at(data: Bytes, at: int, text: Bytes) -> bool:
    return starts_with(data, at, len(data), text)


@inlined
def _copy(data: Bytes, start: int, stop: int, out: Bytes, at: int) -> int:
    return put(out, at, data, start, max(start, stop))
