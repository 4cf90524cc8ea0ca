"""Reading a spreadsheet's sheets as lines of text."""

import io
from datetime import time, timedelta
from typing import Any

from graphwsd.base.errors import InputError

# A row is one line with tabs between its cells, so other white space stands in for these inside a cell.
_STAND_INS = str.maketrans("\t\n\r", "\x1f\v\f")
_ORIGINALS = {stand_in: original for original, stand_in in _STAND_INS.items()}
_DOCUMENTS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "content.xml": "an OpenDocument file",
    "META-INF/container.xml": "an EPUB book",
}


def read_sheets(name: str, data: bytes) -> dict[str, list[str]]:
    """The lines of each visible sheet that is not empty, from its row 1 on."""
    import python_calamine as calamine

    try:
        book = calamine.load_workbook(io.BytesIO(data))
        sheets = {
            sheet.name: _lines(book, sheet.name)
            for sheet in book.sheets_metadata
            if (sheet.typ, sheet.visible) == (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
        }
    except (calamine.CalamineError, OSError) as error:
        raise InputError(name, None, _what_it_is(data, error)) from error
    return {title: lines for title, lines in sheets.items() if any(lines)}


def cells_of(line: str) -> list[str]:
    """The cells of one of the lines that `read_sheets` gives."""
    return [cell if cell.isprintable() else cell.translate(_ORIGINALS) for cell in line.split("\t")]


def _lines(book: Any, title: str) -> list[str]:
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(title, load_merged_cells=False), []
    if sheet.start is None:
        return []
    rows, (top, left) = sheet.to_python(preserve_errors=True), sheet.start
    for (first, column), (last, _) in merged:  # a cell that is merged over several rows belongs to each
        if first >= top and 0 <= column - left < sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]
    return [""] * top + ["\t".join(map(_text, row)).rstrip("\t") for row in rows]


def _text(value: Any) -> str:
    """The cell as it was typed, as far as the file tells. Excel keeps 1 as 1.0, and takes 23:28 for a time."""
    match value:
        case str():
            return value if value.isprintable() else value.translate(_STAND_INS)
        case bool():
            return str(value).upper()
        case float():
            return str(int(value)) if value.is_integer() else f"{value:.15g}"
        case time():
            return _text(timedelta(hours=value.hour, minutes=value.minute, seconds=value.second))
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    return str(getattr(value, "value", value))  # an error such as #NAME? has a `value`


def _what_it_is(data: bytes, error: Exception) -> str:
    import zipfile

    if not data.startswith(b"PK"):
        return "this is an old Word or PowerPoint file, or a workbook with a password; save it as text or as .xlsx"
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return "this workbook or zip archive is cut off or damaged"
    if kind := next((kind for member, kind in _DOCUMENTS.items() if member in names), None):
        return f"this is {kind}; save it as plain text"
    if "xl/workbook.xml" in names:
        return f"this workbook cannot be read: {error}"
    return "this is a zip archive; unpack it first"
