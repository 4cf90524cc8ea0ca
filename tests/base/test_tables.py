import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.tables import TableReader, as_text, table_bytes

ROLES = {"sense": ["sense", "senseid"], "lemma": ["lemma"]}


def reader(folder, text):
    (folder / "table").write_bytes(text.encode())
    return TableReader(Source(folder / "table"))


def rows(folder, text):
    return [list(row.values()) for _, row in reader(folder, text).with_header(ROLES, {*ROLES}).fields(ROLES)]


@pytest.mark.parametrize(
    "text",
    [
        'sense,lemma\na.1,"x, y"\nb.1,z',
        "Lemma ;SENSE_ID;\r\nx, y;a.1;\r\n;;\r\n\r\nz;b.1;\r\n",
        "sep=;\nMy words, 2024\n\nsense;lemma;note\na.1;x, y;fine\nb.1;z\n",
        'sense\tlemma\na.1\t"x,\ny"\nb.1\tz\n',
        'sense\tlemma\na.1\t"x,\ty"\nb.1\tz\n',
        'sense\tlemma\ra.1\t"x, y"\rb.1\tz\r',
        '"sense", "lemma"\n"a.1", "x,\ny"\n b.1 , z \n',
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    assert rows(tmp_path, text) == [["a.1", "x, y"], ["b.1", "z"]]


def test_tabs_need_no_quoting(tmp_path):
    assert rows(tmp_path, 'sense\tlemma\n" He said\tso "\n"a" b\tc\n') == [['" He said', 'so "'], ['"a" b', "c"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sense,lemma\na,b\nc,d,e\n", "line 3: this row has more cells"),
        ('sense,lemma\na,"b\nc,d\n', "line 2: a quotation mark"),
        ("sense,lemma,Lemma\na,b,c\n", "line 1: two columns are called lemma"),
    ],
)
def test_broken_tables_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        rows(tmp_path, text)


@pytest.mark.parametrize(
    "text", ["# a note\nTitle\n\na\tb\nc\td\t\n", "Title;\r\n;\r\na;b\r\nc; d", "a b\nc  d\n", '"a","b"\n"c","d"']
)
def test_tables_without_a_header(tmp_path, text):
    assert [cells for _, cells in reader(tmp_path, text).without_header([2], "two")] == [["a", "b"], ["c", "d"]]


@given(
    table=st.lists(st.lists(st.text('aå银 ,;|"\n', max_size=6).map("x{}".format), min_size=2, max_size=2)),
    separator=st.sampled_from(",;|"),
)
def test_written_tables_read_back(tmp_path_factory, table, separator):
    text = table_bytes([["sense", "lemma"], *table], separator).decode()
    found = reader(tmp_path_factory.mktemp("table"), text).with_header(ROLES, {*ROLES})
    assert [cells for _, cells in found.rows] == table == list(csv.reader(io.StringIO(text), delimiter=separator))[1:]


def test_formulas_become_text_and_numbers_stay():
    assert list(map(as_text, ["=1+1", " @a", "-b", "+c", "\tx"])) == ["'=1+1", "' @a", "'-b", "'+c", "'\tx"]
    assert list(map(as_text, ["-1", "-0,5", "a=b", ""])) == ["-1", "-0,5", "a=b", ""]
