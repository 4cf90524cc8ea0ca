"""Tables on standard output."""

from __future__ import annotations

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from graphwsd.base.tables import as_text
from graphwsd.base.wording import harmless, printable
from graphwsd.cli.console import clear_progress

if TYPE_CHECKING:
    import pandas as pd

TableFormat = Literal["table", "jsonl", "csv"]
To = Annotated[TableFormat, typer.Option(help="The output's format.")]


def print_frame(frame: pd.DataFrame, to: TableFormat = "table") -> None:
    print_rows(list(frame.columns), frame.astype(object).where(frame.notna(), None).to_numpy().tolist(), to)


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], to: TableFormat = "table") -> None:
    clear_progress()
    shown = harmless if sys.stdout.isatty() else str
    if to == "jsonl":
        for row in rows:
            print(shown(_json(dict(zip(columns, row, strict=True)))))
    elif to == "csv":
        writer = csv.writer(sys.stdout)
        writer.writerows([shown(_csv_cell(value)) for value in row] for row in chain([columns], rows))
    elif columns:
        _print_table(list(map(printable, columns)), [[_cell(value) for value in row] for row in rows])


def _print_table(columns: Sequence[str], rows: list[list[str]]) -> None:
    """Columns are lined up by hand, as rich takes a millisecond a row and wraps what scripts would read."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, cells)) for cells in zip(columns, *rows, strict=True)]
    for row in (columns, ["-" * width for width in widths], *rows):
        print(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        )


def _cell(value: Any) -> str:
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(map(_cell, value))
    if isinstance(value, float):
        return str(round(value, 3) or float(f"{value:.3g}"))
    return printable("" if value is None else _json(value) if isinstance(value, list | dict | bytes) else str(value))


def _csv_cell(value: Any) -> str:
    if isinstance(value, list | dict | bytes):
        return _json(value)
    return as_text(value) if isinstance(value, str) else "" if value is None else str(value)


def _json(value: Any) -> str:
    return json.dumps(
        value, ensure_ascii=False, default=lambda item: item.hex() if isinstance(item, bytes) else str(item)
    )
