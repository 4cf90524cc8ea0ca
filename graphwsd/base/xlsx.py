"""Writing our tables as an Excel workbook."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.tables import as_text

_BOM = "\ufeff"


@contextmanager
def as_workbook(file: IO[bytes], name: str) -> Iterator[Any]:
    """A stream that takes whole rows from `table_bytes`. Each table, which starts with its mark, becomes a sheet."""
    with TemporaryDirectory() as scratch:
        packed = io.BytesIO()  # a zip archive needs a file that can seek
        book = Workbook(packed, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that equal results are equal files
        try:
            yield _Sheets(book, name)
        finally:
            try:
                book.close()
            except FileCreateError as error:
                raise error.args[0] from None
        file.write(packed.getbuffer())


class _Sheets(io.RawIOBase):
    def __init__(self, book: Any, name: str) -> None:
        self._book, self._name = book, name
        self._sheet: Any = None
        self._separator, self._row = ",", 0
        self._numeric: list[int] = []

    def write(self, data: Any) -> int:
        text = bytes(data).decode(errors="replace")
        if text.startswith(_BOM):
            text = text.removeprefix(_BOM)
            self._begin(text)
        elif text and self._sheet is None:
            raise GraphwsdError(f"{self._name} can only hold a table; write this result to a file of another name")
        for cells in csv.reader(io.StringIO(text, newline=""), delimiter=self._separator):
            for column, cell in enumerate(cells):
                if cell and self._put(column, cell) != 0:
                    cause = "a sheet holds at most 1,048,576 rows, and a cell 32,767 characters; write .csv instead"
                    raise InputError(self._name, self._row + 1, cause)
            self._row += 1
        return len(data)

    def _begin(self, text: str) -> None:
        """The last column is one that we added, so the separator is what stands before its name."""
        found = re.search(r"([,;|\t])[a-z]+(?: \d+)?\r\n", text)
        self._separator, self._row = found[1] if found else ",", 0
        header = next(csv.reader(io.StringIO(text, newline=""), delimiter=self._separator), [])
        self._numeric = [at for at, title in enumerate(header) if re.fullmatch(r"probability( \d+)?", title)]
        self._sheet = self._book.add_worksheet()
        self._sheet.freeze_panes(1, 0)

    def _put(self, column: int, cell: str) -> int:
        if column in self._numeric and re.fullmatch(r"\d[.,]\d+(e-\d+)?", cell):
            return self._sheet.write_number(self._row, column, float(cell.replace(",", ".")))
        if cell.startswith("'") and as_text(cell[1:]) == cell:  # a string cell is never a formula
            cell = cell[1:]
        if cell.startswith("<r>"):  # XlsxWriter would take it for its own markup
            return self._sheet.write_rich_string(self._row, column, *cell[:2], cell[2:])
        return self._sheet.write_string(self._row, column, cell)
