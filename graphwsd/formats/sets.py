"""Sets as CWB and Sparv write them, between bars and perhaps with scores: `|fil..4:0.661|fil..1:0.339|`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, inlined, kernel, record, wide
from graphwsd.formats.annotations import Annotated, Annotations, Names, id_bytes, own_rows
from graphwsd.formats.buffers import item_end, position_of, put, put_all, put_digits, put_escaped, put_number
from graphwsd.text.grid import SENTENCE

SPARV_DECIMALS = 3
BAR, _COLON, _DOT, _MINUS, _ZERO, _NINE, _SPACE = b"|:.-09 "

_SET = record(first="i4", last="i4", best="i4", reference="i8")
"""A token's candidates. If it is a later part of a multiword entry, they refer to the number of its first token."""
_NOT_SCORED = -1.0
_MEMBER_BYTES = 32  # the most that a member takes beside its id


class SetStyle(NamedTuple):
    opening: Bytes
    closing: Bytes
    """These two go around a set where the token had none."""
    escapes: Bytes
    decimals: int
    keeps_members: bool
    """Whether a set that is there lists the candidates. Otherwise it is an earlier answer, to be replaced."""


def with_sets(
    data: Bytes, rows: NDArray[np.intp], spans: NDArray[np.int32], tagged: Annotated, style: SetStyle, before: int
) -> Bytes:
    """`data` with a ranked set for each of `rows`, in its span. A missing set starts at -1, and stops where it goes.

    Its first sentence has begun with `before` tokens in earlier parts of the file.
    """
    annotations, parts, grid = tagged.annotations, tagged.annotations.parts, tagged.grid
    sets = np.zeros(len(grid.rows), _SET)
    for field in ("first", "last", "best"):
        sets[field][annotations.rows], sets[field][parts["row"]] = annotations.targets[field], parts[field]
    starts = np.append(own_rows(grid, tagged.own).start - before, np.flatnonzero(grid.rows["gap"] >= SENTENCE))
    sets["reference"][parts["row"]] = 1 + parts["head"] - starts[starts[1:].searchsorted(parts["head"], "right")]
    members = _MEMBER_BYTES * len(annotations.candidates) + 6 * id_bytes(annotations, tagged.names)
    members *= 1 + np.bincount(parts["first"]).max(initial=0)  # each later part repeats its entry's
    out = np.empty(len(data) + len(rows) * (len(style.opening) + len(style.closing) + 1) + members, np.uint8)
    return out[: _write(data, spans, sets[rows], annotations, tagged.names, style, out)]


def in_last_sentence(rows: Records) -> int | None:
    """How many of the rows are in the last sentence that begins among them, if any does."""
    starts = np.flatnonzero(rows["gap"] >= SENTENCE)
    return len(rows) - int(starts[-1]) if len(starts) else None


@kernel
def _write(
    data: Bytes,
    spans: NDArray[np.int32],
    sets: Records,
    annotations: Annotations,
    names: Names,
    style: SetStyle,
    out: Bytes,
) -> int:
    at = copied = 0
    for number, members in enumerate(sets):
        start, stop = wide(spans[number, 0]), wide(spans[number, 1])
        at, copied = put(out, at, data, copied, stop if start < 0 else start), stop
        at = put_all(out, at, style.opening) if start < 0 else at
        out[at], at = BAR, at + 1
        for ranked in annotations.ranking[members.first : members.last]:
            sense, probability = annotations.candidates[ranked].sense, annotations.candidates[ranked].probability
            if style.keeps_members and start >= 0:
                at = _put_member(out, at, data, start, stop, ranked - members.first)
            else:
                at = put_escaped(out, at, names.text, names.senses[sense], names.senses[sense + 1], style.escapes)
            if members.reference:
                out[at] = _COLON
                at = put_number(out, at + 1, members.reference)
            at = _put_score(out, at, probability if sense >= 0 and members.best >= 0 else _NOT_SCORED, style.decimals)
            out[at], at = BAR, at + 1
        at = put_all(out, at, style.closing) if start < 0 else at
    return put(out, at, data, copied, len(data))


@inlined
def _put_member(out: Bytes, at: int, data: Bytes, start: int, stop: int, number: int) -> int:
    """Copy one member of a set, without its score."""
    end = start
    for _ in range(number + 1):
        start, end = next_member(data, end, stop)
    return put(out, at, data, start, member_ends(data, start, end)[0])


@inlined
def _put_score(out: Bytes, at: int, score: float, decimals: int) -> int:
    out[at], out[at + 1] = _COLON, _MINUS
    at, whole = at + 1 + int(score < 0), 10**decimals
    scaled = int(np.rint(abs(score) * whole))
    out[at], out[at + 1] = _ZERO + int(scaled >= whole), _DOT
    return put_digits(out, at + 2, scaled, decimals)


@inlined
def next_member(data: Bytes, start: int, stop: int) -> tuple[int, int]:
    """Where the first member in these bytes starts and stops. It is empty if there is none."""
    while start < stop and data[np.uint64(start)] in (BAR, _SPACE):
        start += 1
    return start, item_end(data, start, stop)


@inlined
def member_ends(data: Bytes, start: int, stop: int) -> tuple[int, int]:
    """Where a member ends without its score, and without its reference to another token too, as in `äga_rum..1:5`."""
    unscored = _without_number(data, start, stop, True)
    return unscored, _without_number(data, start, unscored, False)


@inlined
def _without_number(data: Bytes, start: int, stop: int, decimal: bool) -> int:
    """Where the member stops without a last `:-0.5` or, unless `decimal`, a last `:5`."""
    at, dots = stop - 1, 0
    while at > start and (_ZERO <= data[at] <= _NINE or data[at] == _DOT or data[at] == _MINUS):
        at, dots = at - 1, dots + int(data[at] == _DOT)
    if not (start < at < stop - 1 and data[at] == _COLON and dots == int(decimal)):
        return stop
    in_sense_key = not decimal and position_of(data[:at], start, ord("%")) < at  # WordNet's can end in `:01`
    return stop if in_sense_key else at
