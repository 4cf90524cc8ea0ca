"""Tables as spreadsheets and corpus tools save them, and as Excel opens them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from graphwsd.base.errors import InputError
from graphwsd.base.files import MAX_LINE_BYTES, Source

Rows = Iterator[tuple[int, list[str]]]
"""The first line's number and the cells of each row that is not empty."""

Roles = Mapping[str, Collection[str]]
"""The names that each column may have, in lower case and without spaces or punctuation."""

_SEPARATORS = "\t,;|"
_HEAD_LINES = 50
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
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
    """Finds the separator and the header among a file's first lines. What stands above them is a title."""

    def __init__(self, source: Source) -> None:
        self._name = source.name
        self._rest = source.lines()
        self._head = list(islice(self._rest, _HEAD_LINES))
        # The module's own limit is 128 KB, and a cell may hold a whole text.
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))

    def with_header(self, roles: Roles, *layouts: set[str]) -> Table | None:
        """The table under the first row that names all the roles of one of `layouts`."""
        role_of = {name: role for role, names in roles.items() for name in names}
        for at, (number, line) in enumerate(self._head):
            for separator in _SEPARATORS:
                header = _cells(line, separator)
                found = [role_of.get(_plain(cell)) for cell in header]
                if any(layout <= set(found) for layout in layouts):
                    self._check_unique(number, header, roles)
                    while not header[-1].strip():
                        header.pop()
                    columns = {role: found.index(role) for role in roles if role in found}
                    return Table(separator, header, columns, self._under(header, at + 1, separator))
        return None

    def without_header(self, widths: Collection[int], expected: str) -> Rows:
        """Rows of trimmed cells, all of one of `widths`. A line that starts with `#` and a space is a comment."""
        votes = Counter(
            (separator, width)
            for _, line in self._head
            for separator in _SEPARATORS + " "
            if (width := len(_trimmed(_cells(line, separator)))) in widths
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

    def refusal(self, expected: str) -> InputError:
        """The error for a file in which `with_header` found none."""
        number, line = next((row for row in self._head if row[1].strip()), (None, ""))
        found = f"it starts with {line[:80]!r}" if line else "it is empty"
        return InputError(self._name, number, f"expected a header row with {expected}, but {found}")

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
        lines = chain(self._head[start:], self._rest)
        for number, line in lines:
            cells = line.split(separator) if separator != " " else line.split()
            if '"' in line and not (separator == "\t" and _has_bare_quotes(cells, width)):
                cells = self._quoted(number, chain([line], (text for _, text in lines)), separator)
            if cells and (cells[0].strip() or "".join(cells).strip()):
                yield number, cells

    def _quoted(self, number: int, lines: Iterator[str], separator: str) -> list[str]:
        """One row, which takes further lines while a quotation is open."""
        ended = (line + "\n" for line in lines)
        try:
            return next(csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error as error:
            cause = f"a quotation mark in this row is not closed, or not doubled inside its cell ({error})"
            raise InputError(self._name, number, cause) from error


def _has_bare_quotes(cells: list[str], width: int) -> bool:
    """Corpus tools write tabs between cells and quote nothing, while spreadsheets quote whole cells."""
    return len(cells) >= width and any(
        cell.startswith('"') and not re.fullmatch(r'"(?:[^"]|"")*+"', cell) for cell in cells
    )


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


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
