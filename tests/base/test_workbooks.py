import codecs
import zipfile
from datetime import date, datetime, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import load_workbook
from xlsxwriter import Workbook

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.files import Source, read_lines
from graphwsd.base.output import open_output
from graphwsd.base.tables import TableReader, table_bytes
from graphwsd.lexicons.table import read_table

ROLES = {"sense": ["sense"], "lemma": ["lemma"]}
HEADER = ["sense", "lemma"]


def workbook(folder, **sheets):
    """A sheet whose name starts with an underscore is hidden."""
    with Workbook(folder / "book.xlsx", {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            if title.startswith("_"):
                sheet.hide()
    return folder / "book.xlsx"


def rows(path, roles=ROLES):
    return list(TableReader(Source(path)).with_header(roles, {*roles}).rows)


def written(path, *tables):
    with open_output(path) as file:
        for table, separator in tables:
            file.write(codecs.BOM_UTF8 + table_bytes(table[:1], separator))
            file.write(table_bytes(table[1:], separator))
    return path


def test_cells_are_read_as_they_were_typed(tmp_path):
    cells = [1, 0.1 + 0.2, 12345678901234, "007", True, date(2024, 3, 1), datetime(2024, 3, 1, 9, 30), time(23, 28)]
    found = [cells[0] for _, cells in rows(workbook(tmp_path, a=[HEADER, *([cell, "x"] for cell in cells)]))]
    assert found == ["1", "0.3", "12345678901234", "007", "TRUE", "2024-03-01", "2024-03-01 09:30:00", "23:28"]


def test_the_table_is_found_below_a_title_on_any_visible_sheet(tmp_path):
    table = [
        [],
        ["", "My words"],
        [],
        ["", *HEADER],
        ["", "a.1", 'two\nlines,\t"quoted"'],
        [],
        ["", "b.1", "b", "note"],
    ]
    path = workbook(tmp_path, empty=[], notes=[["Read me"]], words=table, _old=[HEADER, ["c.1", "c"]])
    assert rows(path) == [(5, ["a.1", 'two\nlines,\t"quoted"', ""]), (7, ["b.1", "b", "note"])]


def test_a_choice_of_sheets_is_left_to_the_user(tmp_path):
    path = workbook(tmp_path, nouns=[HEADER, ["a.1", "a"]], verbs=[HEADER, ["b.1", "b"]])
    with pytest.raises(InputError, match="the sheets 'nouns', 'verbs' each hold a table; hide"):
        rows(path)
    assert "none of the sheets 'nouns', 'verbs' has one" in str(TableReader(Source(path)).refusal("x"))


def test_a_lexicon_is_the_same_as_from_csv_and_errors_name_the_row(tmp_path):
    with Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["sense", 11, 12])
        sheet.write("B1", "lemma")
        sheet.merge_range("B2:B3", "ma\u030al")
    (tmp_path / "same.csv").write_text("sense,lemma\n11,mål\n12,mål\n", "utf-8")
    assert read_table(tmp_path / "book.xlsx", language="qaa") == read_table(tmp_path / "same.csv", language="qaa")
    with pytest.raises(InputError, match=r"book\.xlsx, row 4: the lemma is empty"):
        read_table(workbook(tmp_path, a=[HEADER, ["a.1", "a\nb"], [], ["b.1"]]), language="qaa")


def test_lists_and_tables_without_a_header(tmp_path):
    path = workbook(tmp_path, a=[["gick", "gå"], ["åt upp", "äta upp"]])
    assert list(TableReader(Source(path)).without_header([2], "two")) == [
        (1, ["gick", "gå"]),
        (2, ["åt upp", "äta upp"]),
    ]
    assert list(read_lines(path, "cp1251")) == [(1, "gick\tgå"), (2, "åt upp\täta upp")]


def test_an_opendocument_sheet_is_read(tmp_path):
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{x}</text:p></table:table-cell>' for x in "ab"
    )
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<table:table table:name="s"><table:table-row>{cells}</table:table-row></table:table>'
        archive.writestr("content.xml", f"<office:spreadsheet>{table}</office:spreadsheet>")
    assert list(read_lines(tmp_path / "book.ods")) == [(1, "a\tb")]


def test_written_cells_are_text_and_probabilities_numbers(tmp_path):
    table = [["a, b", "probability"], ["=1+1", "0,75"], ["007", ""], ["<r>x</r>", "1,0"], ["http://a.se", ""]]
    book = load_workbook(written(tmp_path / "out.xlsx", (table, ";"), ([["x", "cluster"]], "\t")))
    assert [book.get_sheet_by_index(at, load_merged_cells=False).to_python() for at in (0, 1)] == [
        [["a, b", "probability"], ["=1+1", 0.75], ["007", ""], ["<r>x</r>", 1.0], ["http://a.se", ""]],
        [["x", "cluster"]],
    ]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    table=st.lists(st.lists(st.text('aå银1 ,;="\n\t<&', max_size=6).map("{}x".format), min_size=2, max_size=2)),
    separator=st.sampled_from(",;\t"),
)
def test_written_workbooks_read_back(tmp_path_factory, table, separator):
    path = written(tmp_path_factory.mktemp("book") / "out.xlsx", ([HEADER, *table], separator))
    assert [cells for _, cells in rows(path)] == table


def test_what_a_workbook_cannot_hold_is_refused(tmp_path):
    with pytest.raises(GraphwsdError, match="can only hold a table"), open_output(tmp_path / "out.xlsx") as file:
        file.write(b'{"id":"1"}\n')
    with pytest.raises(InputError, match=r"row 2: .* 32,767 characters"):
        written(tmp_path / "out.xlsx", ([HEADER, ["a", "x" * 40_000]], ","))
    with pytest.raises(GraphwsdError, match=r"workbooks are written as \.xlsx"):
        written(tmp_path / "out.xls")
    assert not list(tmp_path.iterdir())
