"""Concordances: left context, keyword and right context, or a text and a lemma. Answers become further columns."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import repeat
from typing import NamedTuple

import orjson

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.instances import Instance
from graphwsd.base.tables import Table, TableReader, starts_with_header, table_bytes
from graphwsd.formats.annotations import SYNSET_FIELDS, Annotated
from graphwsd.formats.answers import Clustered, Labelled, MarkedInstance, word_name
from graphwsd.formats.locating import Locator, Span
from graphwsd.formats.parts import PART_CHARACTERS, Instances, Part, Request

_COLUMNS = {
    "left": ["left", "leftcontext", "contextleft", "leftcontexttokens", "before", "contextbefore", "pre"],
    "keyword": ["keyword", "kwic", "match", "hit", "node", "matchtokens", "queryitem", "target", "word"],
    "right": ["right", "rightcontext", "contextright", "rightcontexttokens", "after", "contextafter", "post"],
    "text": ["text", "sentence", "context"],
    "lemma": ["lemma", "baseform"],
    "pos": ["pos", "upos", "partofspeech"],
    "start": ["start"],
    "stop": ["stop"],
    "id": ["id"],
    "cqpweb line": ["concordanceline"],
    "cqpweb id": ["numberofhit"],
    "dwug span": ["indexestargettoken"],
    "dwug id": ["identifier"],
    "russe span": ["positions"],
    "russe id": ["contextid"],
}
_LABEL_COLUMNS = {"gold": ["gold"], "sense": ["sense"], "cluster": ["cluster"]}
_LABEL_COLUMNS |= {"russe gold": ["goldsenseid"], "russe answer": ["predictsenseid"]}
_KWIC = {"left", "keyword", "right"}
_LAYOUTS = _KWIC, {"text", "lemma"}, {"text", "keyword"}, {"cqpweb line"}
# By the columns that tell whose table it is: the role that its own columns have there.
_DIALECTS: list[tuple[set[str], dict[str, str]]] = [
    ({"cqpweb id"}, {"id": "cqpweb id"}),
    ({"dwug span"}, {"id": "dwug id", "span": "dwug span"}),
    ({"dwug id", "cluster"}, {"id": "dwug id"}),
    ({"russe id", "russe span"}, {"id": "russe id", "span": "russe span", "lemma": "keyword"}),
    ({"russe id", "russe gold"}, {"id": "russe id", "lemma": "keyword"}),
    ({"russe id", "russe answer"}, {"id": "russe id", "lemma": "keyword"}),
]
_DWUG_TAGS = {"nn": "n", "vb": "v"}
_DWUG_NOISE = "-1"
_SPAN = re.compile(r"(\d{1,9})\s*[-:]\s*(\d{1,9})\s*(?:,|$)")
_CQPWEB_MARKS = re.compile(r"<<<(.+?)>>>")
_STRUCTURE_TAG = re.compile(r"</?(?:s|p|g|doc)/?>")  # Sketch Engine leaves these in the context
_UNSPACED = re.compile(r"[\u3000-\u9fff]")
_PUNCTUATION = '.,;:!?"()“”，。'  # a hit can take in what stands next to the word

_Rows = list[tuple[list[str], Instance | None]]


class Row(NamedTuple):
    document: str
    instance: Instance
    saved: str
    """All that `write_clusters` needs to give the row back."""


def has_header(source: Source) -> bool:
    """Whether the file starts like a concordance, whatever its name. It is still to be read afterwards."""
    return starts_with_header(source, _COLUMNS, *_LAYOUTS)


def read(source: Source, request: Request) -> Iterator[Part]:
    table = _table(source)
    table = table._replace(separator=_separator(request.suffix, table.separator))
    added = ["sense", "probability", *SYNSET_FIELDS * request.synsets]
    header = codecs.BOM_UTF8 + table_bytes([_extended(table.header, *added)], table.separator)
    rows: _Rows = []
    size = 0
    for _, cells, instance in _instances(source, table):
        rows.append((cells, instance))
        size += len(instance.text) if instance else len(cells)
        if size >= PART_CHARACTERS:
            yield _part(source, table, header, rows, request.synsets)
            header, rows, size = b"", [], 0
    yield _part(source, table, header, rows, request.synsets)


def passages(source: Source) -> Iterator[Row]:
    table = _table(source)
    for number, (_, cells, instance) in enumerate(_instances(source, table)):
        if instance:
            yield Row(source.name, instance, orjson.dumps([number, table.separator, table.header, cells]).decode())


def labelled(source: Source) -> Iterator[MarkedInstance]:
    """The labels are in the column `gold`, or else in `sense`, which a person may have corrected."""
    table = _table(source, _COLUMNS | _LABEL_COLUMNS)
    column = next((table.columns[role] for role in ("gold", "russe gold", "sense") if role in table.columns), None)
    if column is None:
        raise InputError(source.name, None, "this table has no column gold or sense to take the labels from")
    for line, cells, instance in _instances(source, table):
        if instance:
            yield MarkedInstance(instance, line, _labels_in(cells[column]))


def _labels_in(cell: str) -> list[str]:
    return [label for label in map(str.strip, cell.split("|")) if label]


def _separator(suffix: str, own: str = ",") -> str:
    """The one to write a table with. Excel splits a .csv file only at commas or semicolons."""
    return {".tsv": "\t", ".csv": ";" if own == ";" else ","}.get(suffix, own)


def _table(source: Source, roles: Mapping[str, list[str]] = _COLUMNS) -> Table:
    reader = TableReader(source)
    if table := reader.with_header(roles, *_LAYOUTS):
        return _with_dialect(table)
    raise reader.refusal("the columns left, keyword and right, or text and lemma")


def _with_dialect(table: Table) -> Table:
    columns = table.columns
    for signs, roles in _DIALECTS:
        if columns.keys() >= signs:
            columns = {role: columns[own] for role, own in roles.items() if own in columns} | columns
    return table._replace(columns=columns)


def _lemma_and_pos(row: Mapping[str, str]) -> tuple[str, str | None]:
    """DWUG's lemma is `plane_nn`. Its `pos` is each form's tag in the source corpus, which would split the word."""
    lemma = row.get("lemma", "")
    if "dwug span" not in row:
        return lemma, row.get("pos") or None
    word, _, tag = lemma.rpartition("_")
    return (word, _DWUG_TAGS[tag]) if word and tag in _DWUG_TAGS else (lemma, None)


def _instances(source: Source, table: Table) -> Iterator[tuple[int, list[str], Instance | None]]:
    """Each row's line, its cells, and its instance if its word is named and found. Ids are by default 1, 2, …"""
    locator, is_kwic = Locator(source), table.columns.keys() >= _KWIC

    def text_of(cells: list[str]) -> str:
        """A span counts the spaces at the start too."""
        text = cells[table.columns["text"]]
        return text if "span" in table.columns and cells[table.columns["span"]].strip() else text.strip()

    is_marked = is_kwic or "cqpweb line" in table.columns
    rows = zip(table.rows, repeat(None)) if is_marked else locator.with_words(table.rows, lambda row: text_of(row[1]))
    for number, ((line, cells), read) in enumerate(rows, 1):
        row = {role: cells[at].strip() for role, at in table.columns.items()}
        keyword, (lemma, pos) = row.get("keyword", ""), _lemma_and_pos(row)
        place: tuple[str, int, int] | None = None
        if is_kwic:
            if keyword:  # the notes on the search that end Korp's files have none
                place = _joined(row["left"], keyword, row["right"])
        elif "cqpweb line" in row:
            place = _marked(source, line, row["cqpweb line"])
        elif (keyword or lemma) and row.get("start") and row.get("stop"):
            place = _given(source, line, cells[table.columns["text"]], row["start"], row["stop"])
        elif read and (word := keyword or lemma) and (span := locator.find(read, word, line, _first_span(row))):
            place = read.text, *span
            lemma = lemma or ("" if read.text[slice(*span)].lower() == keyword.lower() else keyword)
        yield line, cells, place and Instance(row.get("id") or str(number), *place, lemma, pos)
    locator.report()


def _first_span(row: Mapping[str, str]) -> Span | None:
    """DWUG writes `23:28`, and RUSSE `0-5, 339-344`."""
    return (int(match[1]), int(match[2])) if (match := _SPAN.match(row.get("span", ""))) else None


def _marked(source: Source, line: int, text: str) -> tuple[str, int, int]:
    if not (match := _CQPWEB_MARKS.search(text)):
        cause = "no hit is marked as <<< word >>>; download the concordance with these marks, or as KWIC"
        raise InputError(source.name, line, cause)
    return _joined(text[: match.start()].strip(), match[0], text[match.end() :].strip())


def _joined(left: str, keyword: str, right: str) -> tuple[str, int, int]:
    if "<" in left or "<" in right:
        left, right = (_STRUCTURE_TAG.sub(" ", side).strip() for side in (left, right))
    if "<" in keyword and (marked := _CQPWEB_MARKS.fullmatch(keyword)):
        keyword = marked[1].strip() or keyword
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


def _part(source: Source, table: Table, header: bytes, rows: _Rows, synsets: bool) -> Part:
    instances = [instance for _, instance in rows if instance]
    return Part(Instances(instances), source.name, partial(_with_answers, header, rows, table.separator, synsets))


def _with_answers(header: bytes, rows: _Rows, separator: str, synsets: bool, tagged: Annotated) -> bytes:
    probabilities = [_number(probability, separator) for probability in tagged.probabilities]
    columns = [tagged.senses, probabilities, *(tagged.synset_columns if synsets else ())]
    added, empty = ([cell or "" for cell in cells] for cells in zip(*columns, strict=True)), [""] * len(columns)
    return header + table_bytes((cells + (next(added) if instance else empty) for cells, instance in rows), separator)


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


def write_table(header: list[str] | None, rows: Iterable[Iterable[object]], suffix: str) -> bytes:
    """Some rows of a new table, for a file with that suffix. Only the first part has a `header`."""
    cells, separator = (["" if value is None else str(value) for value in row] for row in rows), _separator(suffix)
    return (codecs.BOM_UTF8 + table_bytes([header], separator) if header else b"") + table_bytes(cells, separator)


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
    separator = _separator(".tsv" if tabs else ".csv", separator)
    return codecs.BOM_UTF8 + table_bytes([_extended(header, "cluster"), *rows], separator)


def has_labels(source: Source) -> bool:
    """Like `has_header`, for a table of labels."""
    others = "id", "lemma", "keyword", "dwug id", "russe id"
    layouts = ({label, other} for label in _LABEL_COLUMNS for other in others)
    return starts_with_header(source, _COLUMNS | _LABEL_COLUMNS, *layouts)


def read_labels(source: Source, fields: Sequence[str]) -> Iterator[tuple[int | None, Labelled]]:
    """From the first of `fields` that is a column. Bars separate several labels."""
    reader, is_gold = TableReader(source), fields[0] == "gold"
    # RUSSE keeps both in one file, so its gold is never taken for an answer.
    own = [field for field in fields if field != "gold"]
    wanted = ["russe gold", *fields] if is_gold else [*own, "russe answer", *fields]
    if not (table := reader.with_header(_COLUMNS | _LABEL_COLUMNS, *({role} for role in wanted))):
        raise reader.refusal(f"the column {' or '.join(fields)}")
    table = _with_dialect(table)
    column = next(role for role in wanted if role in table.columns)
    if not is_gold:  # the user's own `sense` is gold, and our `sense 2` the prediction
        for at, name in enumerate(table.header):
            if re.fullmatch(rf"{column} \d+", name):
                table.columns[column] = at
    noise = _DWUG_NOISE if is_gold and "dwug id" in table.columns else None
    for number, (line, row) in enumerate(table.fields(table.columns), 1):
        labels = [label for label in _labels_in(row[column]) if label != noise]
        yield line, Labelled(row.get("id") or str(number), word_name(*_lemma_and_pos(row)), labels)
