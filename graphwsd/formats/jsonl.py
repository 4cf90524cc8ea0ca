"""JSON Lines: instances in, and answers out."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.instances import Instance
from graphwsd.base.kernels import Bytes, as_array, inlined, kernel, prefetch
from graphwsd.formats.annotations import Annotated, Annotations, Names
from graphwsd.formats.answers import MarkedInstance
from graphwsd.formats.buffers import escapes, put, put_all, put_escaped, put_number, put_probability
from graphwsd.formats.parts import Part, Request, instance_parts

_ESCAPES = escapes({character: orjson.dumps(character).decode()[1:-1] for character in [*map(chr, range(32)), *'"\\']})
_STOP, _WORD, _LEMMA, _POS = map(as_array, [b',"stop":', b',"word":"', b'","lemma":"', b'","pos":"'])
_SENSE, _PROBABILITY, _CANDIDATES = map(as_array, [b'","sense":"', b'","probability":', b',"candidates":{'])
_QUOTE, _COLON, _CLOSING = map(as_array, [b'"', b'":', b"}\n"])
_UNSURE = as_array(b'","sense":null,"probability":null')
_UNKNOWN = as_array(b'","lemma":null,"pos":null,"sense":null,"probability":null,"candidates":{,')
_LINE_BYTES = 200  # the most that a line takes beside its strings
_ESCAPE_BYTES = 6


class _Pieces(NamedTuple):
    """JSON that Python has made: target `n` has `text[spans[n, 0]:spans[n, 1]]`."""

    text: Bytes
    spans: NDArray[np.int64]

    @classmethod
    def of(cls, pieces: list[bytes], targets: list[int] | slice, count: int) -> "_Pieces":
        sizes = np.zeros(count, np.int64)
        sizes[targets] = list(map(len, pieces))
        return cls(as_array(b"".join(pieces)), np.column_stack([(stops := sizes.cumsum()) - sizes, stops]))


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


def read(source: Source, request: Request) -> Iterator[Part]:
    return instance_parts(source.name, _instances(source))


def passages(source: Source) -> Iterator[tuple[str, Instance]]:
    return ((source.name, instance) for instance in _instances(source))


def labelled(source: Source) -> Iterator[MarkedInstance]:
    for number, record in records(source):
        yield MarkedInstance(
            _instance(source, number, record), number, labels_in(record.get("gold", record.get("sense")))
        )


def labels_in(value: Any) -> list[str]:
    """A field holds one label, a list of them, or nothing."""
    labels = (str(label) for label in (value if isinstance(value, list) else [value]) if label is not None)
    return [label for label in labels if label.strip()]


def _instances(source: Source) -> Iterator[Instance]:
    return (_instance(source, number, record) for number, record in records(source))


def _instance(source: Source, line: int, record: Mapping[str, Any]) -> Instance:
    try:
        return as_instance(record)
    except ValueError as error:
        raise InputError(source.name, line, str(error)) from None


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


def write(tagged: Annotated, more: Mapping[int, dict[str, Any]], file: str | None = None) -> Bytes:
    """A line for each target. Those whose numbers are in `more` get further fields.

    A kernel writes a line in 0.1 µs, where tagging the word takes 0.5, and making an `Answer` for orjson takes 5.
    """
    count, (ids, offsets), numbers = len(tagged.annotations.targets), tagged.places, sorted(more)
    if ids is None:
        field, places = "start", _Pieces(as_array(b""), np.ascontiguousarray(offsets))
    else:
        field, places = "id", _Pieces.of(list(map(orjson.dumps, ids)), slice(None), count)
    endings = _Pieces.of([b",%b" % orjson.dumps(more[number])[1:-1] for number in numbers], numbers, count)
    opening = as_array(orjson.dumps({"file": file, field: 0} if file else {field: 0})[:-2])
    out = np.empty(24 * len(tagged.data) + len(endings.text) + 1024, np.uint8)
    while (size := _write(tagged.data, tagged.annotations, tagged.names, opening, places, endings, out)) < 0:
        out = np.empty(4 * len(out), np.uint8)
    return out[:size]


@kernel
def _write(
    data: Bytes, annotations: Annotations, names: Names, opening: Bytes, places: _Pieces, endings: _Pieces, out: Bytes
) -> int:
    """The number of bytes written, or -1 if they may not fit. Places with no text are offsets, and not ids."""
    at, plain, candidates = 0, True, annotations.candidates
    for byte in names.alphabet:
        plain &= _ESCAPES[byte, 0] == 0
    for number, target in enumerate(annotations.targets):
        _prefetch_names(annotations, names, number)
        lemma = candidates[annotations.ranking[target.first]].lemma if target.first < target.last else -1
        if lemma < 0 and len(places.text) == 0:
            continue
        first, last, ending = places.spans[number, 0], places.spans[number, 1], endings.spans[number]
        strings = target.stop - target.start + last - first + ending[1] - ending[0]
        for candidate in candidates[target.first : target.last]:
            if candidate.sense >= 0:
                strings += 2 * _length(names.senses, candidate.sense) + 2
        if lemma >= 0:
            strings += _length(names.lemmas, lemma) + _length(names.tags, lemma)
        if at + len(opening) + _ESCAPE_BYTES * strings + _LINE_BYTES > len(out):
            return -1
        at = put_all(out, at, opening)
        if len(places.text):
            at = put(out, at, places.text, first, last)
        else:
            at = put_number(out, put_all(out, put_number(out, at, first), _STOP), last)
        at = put_escaped(out, put_all(out, at, _WORD), data, target.start, target.stop, _ESCAPES)
        at = put_all(out, at, _UNKNOWN) if lemma < 0 else _put_senses(out, at, annotations, names, number, plain)
        out[at - 1] = ord("}")  # in place of the last comma
        at = put_all(out, put(out, at, endings.text, ending[0], ending[1]), _CLOSING)
    return at


@inlined
def _put_senses(out: Bytes, at: int, annotations: Annotations, names: Names, number: int, plain: bool) -> int:
    target = annotations.targets[number]
    best = annotations.candidates[annotations.ranking[target.first]]
    at = _put_name(out, put_all(out, at, _LEMMA), names.text, names.lemmas, best.lemma, plain)
    at = _put_name(out, put_all(out, at, _POS), names.text, names.tags, best.lemma, plain)
    if target.best < 0:
        at = put_all(out, at, _UNSURE)
    else:
        at = _put_name(out, put_all(out, at, _SENSE), names.text, names.senses, best.sense, plain)
        at = put_probability(out, put_all(out, at, _PROBABILITY), best.probability)
    at = put_all(out, at, _CANDIDATES)
    for ranked in annotations.ranking[target.first : target.last]:
        candidate = annotations.candidates[ranked]
        if candidate.sense >= 0:
            at = _put_name(out, put_all(out, at, _QUOTE), names.text, names.senses, candidate.sense, plain)
            at = put_probability(out, put_all(out, at, _COLON), candidate.probability)
            out[at], at = ord(","), at + 1
    return at


@inlined
def _prefetch_names(annotations: Annotations, names: Names, number: int) -> None:
    """Ask for the offsets of a later target's strings, and for the strings of a nearer one."""
    targets, candidates = annotations.targets, annotations.candidates
    if number + 16 < len(targets) and targets[number + 16].first < len(candidates):
        later, nearer = candidates[targets[number + 16].first], candidates[targets[number + 8].first]
        prefetch(names.senses, later.sense)
        prefetch(names.lemmas, later.lemma)
        prefetch(names.tags, later.lemma)
        prefetch(names.text, names.senses[nearer.sense])
        prefetch(names.text, names.lemmas[nearer.lemma])
        prefetch(names.text, names.tags[nearer.lemma])


@inlined
def _length(offsets: NDArray[np.int64], number: int) -> int:
    return offsets[number + 1] - offsets[number]


@inlined
def _put_name(out: Bytes, at: int, text: Bytes, offsets: NDArray[np.int64], number: int, plain: bool) -> int:
    start, stop = offsets[number], offsets[number + 1]
    return put(out, at, text, start, stop) if plain else put_escaped(out, at, text, start, stop, _ESCAPES)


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
