"""Tables as spreadsheets and corpus tools save them, and as Excel opens them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from graphwsd.base.errors import InputError
from graphwsd.base.files import MAX_LINE_BYTES, Source
from graphwsd.base.workbooks import cells_of

Rows = Iterator[tuple[int, list[str]]]
"""The first line's number and the cells of each row that is not empty."""

Roles = Mapping[str, Collection[str]]
"""The names that each column may have, in lower case and without spaces or punctuation."""

_HEAD_LINES = 50
_HEAD_BYTES = 1 << 14
_LONGEST_NAME = 40
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_MARKDOWN_RULE = re.compile(r"[ |:]*-[- :]*\|[- |:]*")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?")


class Table(NamedTuple):
    separator: str
    header: list[str]
    columns: dict[str, int]
    """The position of each role that the header has."""
    rows: Rows
    """Each as wide as the header."""

    def fields(self, roles: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's cells by role, with single spaces. A role that has no column is empty."""
        for line, cells in self.rows:
            found = {role: " ".join(cells[at].split()) for role, at in self.columns.items()}
            yield line, {role: found.get(role, "") for role in roles}


class TableReader:
    """Finds the separator and the header among a file's first lines. What stands above them is a title.

    Of a workbook, it reads the one sheet that has the header.
    """

    def __init__(self, source: Source) -> None:
        self._name = source.name
        source.peek()
        lines = source.lines()
        self._sheets: dict[str, _Lines] = {
            title: _Sheet(self._name, enumerate([line for _, line in islice(lines, size)], 1))
            for title, size in source.sheets.items()
        } or {"": _Lines(self._name, lines)}

    def with_header(self, roles: Roles, *layouts: set[str]) -> Table | None:
        """The table under the first row that names all the roles of one of `layouts`."""
        tables = {title: table for title, sheet in self._sheets.items() if (table := sheet.with_header(roles, layouts))}
        self._check_single(tables)
        return next(iter(tables.values()), None)

    def without_header(self, widths: Collection[int], expected: str) -> Rows:
        """Rows of trimmed cells, all of one of `widths`. A line that starts with `#` and a space is a comment."""
        self._check_single(self._sheets)
        return next(iter(self._sheets.values())).without_header(widths, expected)

    def refusal(self, expected: str) -> InputError:
        """The error for a file in which `with_header` found none."""
        number, line = next((row for row in next(iter(self._sheets.values())).head if row[1].strip()), (None, ""))
        found = f"it starts with {line[:80]!r}" if line else "it is empty"
        if len(self._sheets) > 1:
            number, found = None, f"none of the sheets {', '.join(map(repr, self._sheets))} has one"
        return InputError(self._name, number, f"expected a header row with {expected}, but {found}")

    def _check_single(self, titles: Collection[str]) -> None:
        if len(titles) > 1:
            cause = f"the sheets {', '.join(map(repr, titles))} each hold a table; hide all but the one to read"
            raise InputError(self._name, None, cause)


def starts_with_header(source: Source, roles: Roles, *layouts: set[str]) -> bool:
    """Whether such a header stands near the start, above rows of its width. Nothing is taken from the source."""
    lines = source.peek()[:_HEAD_BYTES].decode(errors="ignore").replace("\r", "\n").split("\n")
    start = (_Sheet if source.sheets else _Lines)(source.name, enumerate(filter(str.strip, lines), 1))
    return start.looks_like_table(roles, layouts)


class _Lines:
    """A table in a text file."""

    separators = "\t,;|"

    def __init__(self, name: str, lines: Iterator[tuple[int, str]]) -> None:
        self._name, self._rest = name, lines
        self.head = list(islice(lines, _HEAD_LINES))
        # The module's own limit is 128 KB, and a cell may hold a whole text.
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))

    def with_header(self, roles: Roles, layouts: Iterable[set[str]]) -> Table | None:
        for at, separator, header, columns in self._headers(roles, layouts):
            self._check_unique(self.head[at][0], header, roles)
            header = self._columns(header, at + 1)
            return Table(separator, header, columns, self._under(header, at + 1, separator))
        return None

    def looks_like_table(self, roles: Roles, layouts: Iterable[set[str]]) -> bool:
        """Prose can list "a letter, word, sentence, or page", but not above rows of as many cells."""
        for at, separator, header, columns in self._headers(roles, layouts):
            below = [line for _, line in self.head[at + 1 :]]
            if below and _MARKDOWN_RULE.fullmatch(below[0]):
                continue  # a table inside a text
            tabbed = "\t" in self.head[at][1]  # such rows may lack their last cells
            rows = csv.reader(below, delimiter="\t" if tabbed else separator, skipinitialspace=True)
            widths = list(map(len, rows))
            fitting = sum(width == len(header) or (tabbed and width > 1) for width in widths)
            # A long first row is cut off, and then the header must do.
            if 2 * fitting > len(widths) or (len(widths) < 2 and (tabbed or len(columns) == len(header))):
                return True
        return False

    def _headers(
        self, roles: Roles, layouts: Iterable[set[str]]
    ) -> Iterator[tuple[int, str, list[str], dict[str, int]]]:
        """The place, separator, cells and roles of each row that could be the header."""
        role_of = {name: role for role, names in roles.items() for name in names}
        for at, (_, line) in enumerate(self.head):
            for separator in self.separators:
                header = self._cells(line, separator)
                found = [role_of.get(_plain(cell)) if len(cell.strip()) < _LONGEST_NAME else None for cell in header]
                if any(layout <= set(found) for layout in layouts):
                    yield at, separator, header, {role: found.index(role) for role in roles if role in found}

    def without_header(self, widths: Collection[int], expected: str) -> Rows:
        votes = Counter(
            (separator, width)
            for _, line in self.head
            for separator in self.separators + " "
            if (width := len(_trimmed(self._cells(line, separator)))) in widths
        )
        tabbed = [vote for vote in votes if vote[0] == "\t"]
        separator, width = max(tabbed or votes, key=votes.__getitem__, default=("\t", max(widths)))
        started = False
        for number, cells in self._records(0, separator, width):
            cells = list(map(str.strip, cells)) if started and len(cells) == width else _trimmed(cells)
            if len(cells) in widths and cells[0][:2] not in ("#", "# "):
                started = True
                yield number, cells
            elif not cells[0].startswith("#") and (started or len(cells) > 1 or not votes):
                raise InputError(self._name, number, f"expected {expected}, but found {len(cells)}")

    def _cells(self, line: str, separator: str) -> list[str]:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))

    def _columns(self, header: list[str], start: int) -> list[str]:
        return header[: len(_trimmed(header))]

    def _check_unique(self, number: int, header: list[str], roles: Roles) -> None:
        for name, count in Counter(map(_plain, header)).items():
            if count > 1 and any(name in names for names in roles.values()):
                raise InputError(self._name, number, f"two columns are called {name}")

    def _under(self, header: list[str], start: int, separator: str) -> Rows:
        width = len(header)
        for number, cells in self._records(start, separator, width):
            if len(cells) != width:
                if "".join(cells[width:]).strip():
                    cause = f"this row has more cells than the header's {width}; is a {separator!r} unquoted?"
                    raise InputError(self._name, number, cause)
                cells = cells[:width] + [""] * (width - len(cells))
            yield number, cells

    def _records(self, start: int, separator: str, width: int) -> Rows:
        lines = pairwise(chain(self.head[start:], self._rest, [(0, "")]))
        further = (line + "\n" for (_, line), _ in lines)
        dialect = csv.reader([], delimiter=separator, skipinitialspace=True, strict=True).dialect
        for (number, line), (_, following) in lines:
            cells = line.split(separator) if separator != " " else line.split()
            if '"' in line and not (separator == "\t" and _has_bare_quotes(cells, width, following)):
                cells = self._quoted(number, chain([line + "\n"], further), dialect)
            if cells and (cells[0].strip() or "".join(cells).strip()):
                yield number, cells

    def _quoted(self, number: int, lines: Iterator[str], dialect: Any) -> list[str]:
        """One row, which takes further lines while a quotation is open."""
        try:
            return next(csv.reader(lines, dialect))
        except csv.Error as error:
            cause = f"a quotation mark in this row is not closed, or not doubled inside its cell ({error})"
            raise InputError(self._name, number, cause) from error


class _Sheet(_Lines):
    """A table in a workbook, where cells need no separator or quoting. It is written back with commas."""

    separators = ","

    def __init__(self, name: str, lines: Iterator[tuple[int, str]]) -> None:
        self._rows = [(number, line) for number, line in lines if line.strip()]
        super().__init__(name, iter(self._rows))

    def _cells(self, line: str, separator: str) -> list[str]:
        return cells_of(line)

    def _columns(self, header: list[str], start: int) -> list[str]:
        """A column of notes needs no heading."""
        width = max((line.count("\t") + 1 for _, line in self._rows[start:]), default=0)
        return header + [""] * (width - len(header))

    def _records(self, start: int, separator: str, width: int) -> Rows:
        return ((number, self._cells(line, separator)) for number, line in self._rows[start:])


def _has_bare_quotes(cells: list[str], width: int, following: str) -> bool:
    """Corpus tools write tabs between cells and quote nothing, while spreadsheets quote whole cells."""
    if following.strip() and "\t" not in following and re.fullmatch(r'"(?:[^"]|"")*+', cells[-1]):
        return False  # the last cell goes on in a line that is no row
    if len(cells) < width or "".join(cells[width:]).strip():
        return False  # a quoted cell holds a line end or a tab
    return any(cell.startswith('"') and not re.fullmatch(r'"(?:[^"]|"")*+"', cell) for cell in cells)


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).lower())


def as_text(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would take it for a formula."""
    risky = cell.lstrip().startswith(_FORMULA_SIGNS) or cell.startswith(("\t", "\r"))
    return "'" + cell if risky and not _NUMBER.fullmatch(cell) else cell


def table_bytes(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    """Rows in UTF-8, with no formulas. Excel also needs a byte order mark at the start of the file."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode()
