"""JSON Lines: instances in, and answers out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.instances import Instance
from graphwsd.base.kernels import Bytes, as_array, inlined, kernel, prefetch
from graphwsd.formats.parts import Answer, Part, instance_parts
from graphwsd.formats.results import Names, Results, escapes, put, put_all, put_escaped, put_number, put_probability

_ESCAPES = escapes({character: orjson.dumps(character).decode()[1:-1] for character in [*map(chr, range(32)), *'"\\']})
_STOP, _WORD, _LEMMA, _POS = map(as_array, [b',"stop":', b',"word":"', b'","lemma":"', b'","pos":"'])
_SENSE, _PROBABILITY, _CANDIDATES = map(as_array, [b'","sense":"', b'","probability":', b',"candidates":{'])
_QUOTE, _COLON, _CLOSING = map(as_array, [b'"', b'":', b"}}\n"])
_UNKNOWN = as_array(b'","lemma":null,"pos":null,"sense":null,"probability":null,"candidates":{}}\n')


def records(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and its object. Empty lines are skipped."""
    for number, line in source.lines():
        if not line or line.isspace():
            continue
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            cause = f"expected one JSON object a line ({error.msg}, at character {error.pos + 1})"
            raise InputError(source.name, number, cause) from error
        if not isinstance(record, dict):
            raise InputError(source.name, number, "expected one JSON object a line, as {…}")
        yield number, record


def read(source: Source) -> Iterator[Part]:
    return instance_parts(source.name, _instances(source))


def _instances(source: Source) -> Iterator[Instance]:
    for number, record in records(source):
        try:
            yield as_instance(record)
        except ValueError as error:
            raise InputError(source.name, number, str(error)) from None


def as_instance(record: Mapping[str, Any]) -> Instance:
    """The instance that an object describes. A `ValueError` says what is wrong with it."""
    try:
        name, text, lemma = _name(record, "id"), record["text"], _name(record, "lemma")
        start, stop, pos = _offset(record, "start"), _offset(record, "stop"), record.get("pos") or None
    except KeyError as error:
        raise ValueError(f"{error} is missing; an instance needs id, text, start, stop and lemma") from None
    if not isinstance(text, str) or not isinstance(pos, str | None):
        raise ValueError("text and pos must be strings")
    if not 0 <= start < stop <= len(text):
        raise ValueError(f"start {start} and stop {stop} mark no word in a text of {len(text)} characters")
    return Instance(name, text, start, stop, lemma, pos)


def write_results(
    data: Bytes, results: Results, places: NDArray[np.int64] | Sequence[str], names: Names, file: str | None = None
) -> Bytes:
    """A line for each of the ranked results, without a Python value for any word.

    `places` are the targets' ids, or in running text their offsets.
    """
    if isinstance(places, np.ndarray):
        field, ids, offsets = "start", as_array(b""), places
    else:
        field, ids = "id", as_array(b"\n".join([*map(orjson.dumps, places), b""]))
        ends = np.flatnonzero(ids == ord("\n"))
        offsets = np.column_stack([np.append(0, ends + 1)[:-1], ends])
    opening = as_array(orjson.dumps({"file": file, field: 0} if file else {field: 0})[:-2])
    out = np.empty(24 * len(data) + 1024, np.uint8)
    while (size := _write_results(data, results, ids, offsets, names, opening, out)) < 0:
        out = np.empty(4 * len(out), np.uint8)
    return out[:size]


@kernel
def _write_results(
    data: Bytes, results: Results, ids: Bytes, offsets: NDArray[np.int64], names: Names, opening: Bytes, out: Bytes
) -> int:
    """The number of bytes written, or -1 if they may not fit. If there are `ids`, the offsets are into them."""
    at, plain = 0, True
    for byte in names.alphabet:
        plain &= _ESCAPES[byte, 0] == 0
    for number, target in enumerate(results.targets):
        _prefetch_names(results, names, number)
        if target.best < 0 and len(ids) == 0:
            continue
        first, last = offsets[number, 0], offsets[number, 1]
        strings = target.stop - target.start + last - first
        for candidate in results.candidates[target.first : target.last]:
            strings += 2 * _length(names.senses, candidate.sense) + 2
        if target.best >= 0:
            lemma = results.candidates[target.best].lemma
            strings += _length(names.lemmas, lemma) + _length(names.tags, lemma)
        if at + len(opening) + 6 * strings + 200 > len(out):  # an escape takes up to six bytes
            return -1
        at = put_all(out, at, opening)
        if len(ids):
            at = put(out, at, ids, first, last)
        else:
            at = put_number(out, put_all(out, put_number(out, at, first), _STOP), last)
        at = put_escaped(out, put_all(out, at, _WORD), data, target.start, target.stop, _ESCAPES)
        if target.best < 0:
            at = put_all(out, at, _UNKNOWN)
            continue
        best = results.candidates[target.best]
        at = _put_name(out, put_all(out, at, _LEMMA), names.text, names.lemmas, best.lemma, plain)
        at = _put_name(out, put_all(out, at, _POS), names.text, names.tags, best.lemma, plain)
        at = _put_name(out, put_all(out, at, _SENSE), names.text, names.senses, best.sense, plain)
        at = put_probability(out, put_all(out, at, _PROBABILITY), best.probability)
        at = put_all(out, at, _CANDIDATES)
        for candidate in results.candidates[target.first : target.last]:
            at = _put_name(out, put_all(out, at, _QUOTE), names.text, names.senses, candidate.sense, plain)
            at = put_probability(out, put_all(out, at, _COLON), candidate.probability)
            out[at], at = ord(","), at + 1
        at = put_all(out, at - 1, _CLOSING)
    return at


@inlined
def _prefetch_names(results: Results, names: Names, number: int) -> None:
    """Ask for the offsets of a later target's strings, and for the strings of a nearer one."""
    if number + 16 < len(results.targets) and results.targets[number + 16].first < len(results.candidates):
        later, nearer = results.targets[number + 16].first, results.targets[number + 8].first
        prefetch(names.senses, results.candidates[later].sense)
        prefetch(names.lemmas, results.candidates[later].lemma)
        prefetch(names.tags, results.candidates[later].lemma)
        prefetch(names.text, names.senses[results.candidates[nearer].sense])
        prefetch(names.text, names.lemmas[results.candidates[nearer].lemma])
        prefetch(names.text, names.tags[results.candidates[nearer].lemma])


@inlined
def _length(offsets: NDArray[np.int64], number: int) -> int:
    return offsets[number + 1] - offsets[number]


@inlined
def _put_name(out: Bytes, at: int, text: Bytes, offsets: NDArray[np.int64], number: int, plain: bool) -> int:
    start, stop = offsets[number], offsets[number + 1]
    return put(out, at, text, start, stop) if plain else put_escaped(out, at, text, start, stop, _ESCAPES)


def write_explained(answers: Iterable[Answer], *, file: str | None = None) -> bytes:
    """The lines of `write_results`, with `clues` too."""
    lines = []
    for answer in answers:
        record: dict[str, Any] = {"file": file} if file else {}
        record |= {"start": answer.start, "stop": answer.stop} if answer.id is None else {"id": answer.id}
        record |= {
            "word": answer.word,
            "lemma": answer.lemma,
            "pos": answer.pos,
            "sense": answer.sense,
            "probability": answer.probability,
            "candidates": answer.candidates,
            "clues": [clue._asdict() for clue in answer.clues],
        }
        lines.append(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
    return b"".join(lines)


def _name(record: Mapping[str, Any], field: str) -> str:
    """A string, which a spreadsheet or a data frame may have made a number."""
    value = record[field]
    if type(value) not in (str, int, float) or value == "":
        raise ValueError(f"{field} must be a string or a number, not {value!r:.40}")
    return str(value)


def _offset(record: Mapping[str, Any], field: str) -> int:
    value = record[field]
    if type(value) is int:
        return value
    if str(value).removesuffix(".0").isdecimal():
        return int(float(value))
    raise ValueError(f"{field} must be a whole number, not {value!r:.40}")
