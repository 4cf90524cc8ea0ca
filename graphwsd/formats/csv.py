"""Concordances: left context, keyword and right context, or a text and a lemma. Answers become further columns."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import orjson

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.instances import Instance
from graphwsd.base.tables import Table, TableReader, starts_with_header, table_bytes
from graphwsd.formats.answers import Clustered, Labelled, word_name
from graphwsd.formats.locating import Locator
from graphwsd.formats.parts import PART_CHARACTERS, Answer, Instances, Part

_COLUMNS = {
    "left": ["left", "leftcontext", "contextleft", "leftcontexttokens", "before", "pre"],
    "keyword": ["keyword", "kwic", "match", "hit", "node", "matchtokens", "target", "word"],
    "right": ["right", "rightcontext", "contextright", "rightcontexttokens", "after", "post"],
    "text": ["text", "sentence", "context"],
    "lemma": ["lemma", "baseform"],
    "pos": ["pos", "upos", "partofspeech"],
    "start": ["start"],
    "stop": ["stop"],
    "id": ["id"],
}
_KWIC = {"left", "keyword", "right"}
_LAYOUTS = _KWIC, {"text", "lemma"}, {"text", "keyword"}
_STRUCTURE_TAG = re.compile(r"</?(?:s|p|g|doc)/?>")  # Sketch Engine leaves these in the context
_UNSPACED = re.compile(r"[\u3000-\u9fff]")
_PUNCTUATION = '.,;:!?"()“”，。'  # a hit can take in what stands next to the word


class Row(NamedTuple):
    document: str
    instance: Instance
    saved: str
    """All that `write_clusters` needs to give the row back."""


def has_header(source: Source) -> bool:
    """Whether the file starts like a concordance, whatever its name. It is still to be read afterwards."""
    return starts_with_header(source, _COLUMNS, *_LAYOUTS)


def read(source: Source, *, as_csv: bool = False) -> Iterator[Part]:
    """With `as_csv`, the result is for a file named .csv."""
    table = _table(source)
    table = table._replace(separator=_csv_separator(table.separator)) if as_csv else table
    header = _extended(table.header, "sense", "probability")
    yield Part(Instances([]), source.name, lambda _: codecs.BOM_UTF8 + table_bytes([header], table.separator))
    rows: list[tuple[list[str], Instance | None]] = []
    size = 0
    for cells, instance in _instances(source, table):
        rows.append((cells, instance))
        size += len(instance.text) if instance else len(cells)
        if size >= PART_CHARACTERS:
            yield _part(source, table, rows)
            rows, size = [], 0
    yield _part(source, table, rows)


def passages(source: Source) -> Iterator[Row]:
    table = _table(source)
    for number, (cells, instance) in enumerate(_instances(source, table)):
        if instance:
            yield Row(source.name, instance, orjson.dumps([number, table.separator, table.header, cells]).decode())


def _csv_separator(separator: str) -> str:
    """Excel splits a .csv file only at commas or semicolons."""
    return ";" if separator == ";" else ","


def _table(source: Source) -> Table:
    reader = TableReader(source)
    if table := reader.with_header(_COLUMNS, *_LAYOUTS):
        return table
    raise reader.refusal("the columns left, keyword and right, or text and lemma")


def _instances(source: Source, table: Table) -> Iterator[tuple[list[str], Instance | None]]:
    """Each row, and its instance unless it names no word. Without an id column, rows are numbered from 1."""
    locator, is_kwic = Locator(source), table.columns.keys() >= _KWIC
    for number, (line, cells) in enumerate(table.rows, 1):
        row = {role: cells[at].strip() for role, at in table.columns.items()}
        keyword, lemma = row.get("keyword", ""), row.get("lemma", "")
        if not (keyword or (lemma and not is_kwic)):  # such as the notes on the search that end Korp's files
            yield cells, None
            continue
        if is_kwic:
            place = _joined(row["left"], keyword, row["right"])
        elif row.get("start") and row.get("stop"):
            place = _given(source, line, cells[table.columns["text"]], row["start"], row["stop"])
        else:
            place = locator.place(row["text"], keyword or lemma, line)
        yield cells, Instance(row.get("id") or str(number), *place, lemma, row.get("pos") or None)
    locator.report()


def _joined(left: str, keyword: str, right: str) -> tuple[str, int, int]:
    if "<" in left or "<" in right:
        left, right = (_STRUCTURE_TAG.sub(" ", side).strip() for side in (left, right))
    space = "" if _UNSPACED.match(keyword) else " "
    left, right = left and left + space, right and space + right
    word = keyword.strip(_PUNCTUATION) or keyword
    start = len(left) + keyword.index(word)
    return left + keyword + right, start, start + len(word)


def _given(source: Source, line: int, text: str, start: str, stop: str) -> tuple[str, int, int]:
    numbers = [int(match[1]) for cell in (start, stop) if (match := re.fullmatch(r"(\d{1,9})(?:[.,]0+)?", cell))]
    if len(numbers) < 2 or not numbers[0] < numbers[1] <= len(text):
        cause = f"start {start} and stop {stop} mark no word in a text of {len(text)} characters"
        raise InputError(source.name, line, cause)
    return text, numbers[0], numbers[1]


def _part(source: Source, table: Table, rows: list[tuple[list[str], Instance | None]]) -> Part:
    instances = [instance for _, instance in rows if instance]
    return Part(Instances(instances), source.name, partial(_with_answers, rows, table.separator))


def _with_answers(rows: list[tuple[list[str], Instance | None]], separator: str, answers: Sequence[Answer]) -> bytes:
    added = ([answer.sense or "", _number(answer.probability, separator)] for answer in answers)
    return table_bytes((cells + (next(added) if instance else ["", ""]) for cells, instance in rows), separator)


def _number(value: float | None, separator: str = ",") -> str:
    """Where spreadsheets put semicolons between cells, the decimal sign is a comma."""
    text = "" if value is None else str(value)
    return text.replace(".", ",") if separator == ";" else text


def _extended(header: Sequence[str], *names: str) -> list[str]:
    """The header with further columns. A name that the user has taken gets a number: `sense 2`."""
    taken = {name.strip().lower() for name in header}
    suffixes = ("", *(f" {number}" for number in range(2, len(taken) + 3)))
    suffix = next(suffix for suffix in suffixes if taken.isdisjoint(name + suffix for name in names))
    return [*header, *(name + suffix for name in names)]


def write_answers(answers: Iterable[Answer], *, header: bool = True) -> bytes:
    """Answers to any format as a table. Only the first part of a file has a `header`."""
    columns = ["id", "start", "stop", "word", "lemma", "pos", "sense", "probability"]
    rows = (["" if (value := getattr(answer, name)) is None else str(value) for name in columns] for answer in answers)
    return (codecs.BOM_UTF8 + table_bytes([columns]) if header else b"") + table_bytes(rows)


def write_clusters(contexts: Sequence[Clustered], *, tabs: bool = False) -> bytes:
    """The table that the contexts came from, or a concordance if they came from no one table."""
    saved = sorted((*orjson.loads(context.saved), context.cluster) for context in contexts if context.saved)
    if len(saved) == len(contexts) and len({tuple(header) for _, _, header, *_ in saved}) == 1:
        _, separator, header, *_ = saved[0]
        rows = [[*cells, cluster] for *_, cells, cluster in saved]
    else:
        separator, header = ",", ["id", "lemma", "pos", "left", "keyword", "right"]
        rows = [
            [name, lemma, pos or "", text[:start], text[start:stop], text[stop:], cluster]
            for (name, text, start, stop, lemma, pos), cluster, _ in contexts
        ]
    separator = "\t" if tabs else _csv_separator(separator)
    return codecs.BOM_UTF8 + table_bytes([_extended(header, "cluster"), *rows], separator)


def read_labels(source: Source, fields: Sequence[str]) -> Iterator[tuple[int | None, Labelled]]:
    """From the first of `fields` that is a column. Bars separate several labels."""
    reader = TableReader(source)
    roles = {**_COLUMNS, **{field: [field] for field in fields}}
    if not (table := reader.with_header(roles, *({field} for field in fields))):
        raise reader.refusal(f"the column {' or '.join(fields)}")
    column = next(field for field in fields if field in table.columns)
    if fields[0] != "gold":  # the user's own `sense` is gold, and our `sense 2` the prediction
        for at, name in enumerate(table.header):
            if re.fullmatch(rf"{column} \d+", name):
                table.columns[column] = at
    for number, (line, row) in enumerate(table.fields(["id", "lemma", "pos", column]), 1):
        labels = [label.strip() for label in row[column].split("|") if label.strip()]
        yield line, Labelled(row["id"] or str(number), word_name(row["lemma"], row["pos"]), labels)
