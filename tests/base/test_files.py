import bz2
import gzip
import io
import lzma
import os
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base import files
from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.files import Source, expand, read_lines
from graphwsd.base.output import open_output
from graphwsd.base.xml import MAX_DEPTH, read_elements

SWEDISH = ["på", "Han är här", "”Är du där?”\n", "Räksmörgås – 5 €\r\n", "Det är dags"]
CHINESE = ["银行", "我去银行。\n", "id,text\n1,他打了我\n"]


def saved(folder, data, name="file"):
    (folder / name).write_bytes(data)
    return folder / name


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(text, encoding) for text in SWEDISH for encoding in ("utf-8", "cp1252", "utf-16", "utf-8-sig")]
    + [(text, encoding) for text in CHINESE for encoding in ("utf-8", "gb18030", "utf-16")],
)
def test_short_texts_are_read_and_written_back(tmp_path, text, encoding):
    source = Source(saved(tmp_path, text.encode(encoding)))
    data = b"".join(source.blocks())
    assert data.decode() == text
    assert source.mark() + data.decode().encode(source.encoding) == text.encode(encoding)


RUSSIAN = "Старый замок стоит на горе, а ключ от двери лежит под камнем.\n"
ELSEWHERE = [
    (RUSSIAN, "cp1251"),
    (RUSSIAN, "koi8-r"),
    ("left,keyword,right\n我們明天要去,銀行,領錢，然後回家。\n", "big5"),
    ("Hon knäppte rocken, för det var kallt på gården.\n", "mac-roman"),
    ("Hon knäppte rocken, för det var kallt på gården.\n", "cp850"),
    ("Stary zamek stoi na wzgórzu, a książę już śpi.\n", "iso8859-2"),
    ("今日は銀行へ行って、お金を下ろします。\n", "shift_jis"),
]


@pytest.mark.parametrize(("text", "encoding"), ELSEWHERE)
@pytest.mark.parametrize("above", ["", "1,a row of plain ASCII\n" * 20_000], ids=["at once", "late"])
def test_other_encodings_read_as_utf8_does(tmp_path, above, text, encoding):
    assert b"".join(Source(saved(tmp_path, (above + text).encode(encoding))).blocks()).decode() == above + text


@pytest.mark.parametrize("named", ["cp1251", "utf-16"])
@pytest.mark.parametrize("encoding", ["named", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("word", ["и", "and"])
def test_a_named_encoding_leaves_unicode_files_alone(tmp_path, word, encoding, named):
    path = saved(tmp_path, word.encode(named if encoding == "named" else encoding))
    assert list(read_lines(path, named)) == [(1, word)]


def test_a_named_encoding_may_use_ascii_bytes_alone(tmp_path):
    assert list(read_lines(saved(tmp_path, "銀行".encode("iso2022_jp")), "iso-2022-jp")) == [(1, "銀行")]


@given(text=st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")).map("é{}".format))
def test_valid_utf8_is_never_guessed_at(tmp_path_factory, text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "chardet", None)  # loading it would slow every start
        assert b"".join(Source(saved(tmp_path_factory.mktemp("utf8"), text.encode())).blocks()).decode() == text


def zipped(*names):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "<a/>")
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (zipped("[Content_Types].xml", "word/document.xml"), "a Word document"),
        (zipped("mimetype", "content.xml"), "an OpenDocument file"),
        (zipped("a.txt"), "a zip archive"),
        (zipped("xl/workbook.xml")[:-30], "cut off"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "an old Word"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text but image/png"),
    ],
    ids=range(7),
)
def test_what_is_not_text_is_refused_as_what_it_is(tmp_path, data, what):
    with pytest.raises(InputError, match=what):
        list(read_lines(saved(tmp_path, data)))


@given(
    lines=st.lists(st.text("aå 银😀\t", max_size=9), min_size=1, max_size=30),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-16", "gb18030"]),
    size=st.integers(1, 40),
)
def test_chunks_are_whole_numbered_lines(tmp_path_factory, lines, end, encoding, size):
    text = "".join(line + end for line in lines)
    path = saved(tmp_path_factory.mktemp("chunks"), text.encode(encoding))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "CHUNK_BYTES", 7)
        chunks = list(Source(path, encoding).chunks(size))
        assert list(read_lines(path, encoding)) == list(enumerate(lines, 1))
    assert b"".join(chunk.data for chunk in chunks).decode() == text
    for first, data in chunks:
        own = data.decode().split(end)
        assert own == [*lines[first - 1 : first + len(own) - 2], ""]


def test_the_first_other_byte_settles_the_encoding_however_late(tmp_path):
    path = saved(tmp_path, b"plain ascii\n" * 200_000 + "Han är här\n".encode("cp1252"))
    assert list(read_lines(path))[-1] == (200_001, "Han är här")


def test_utf16_keeps_its_byte_order_and_needs_no_mark(tmp_path):
    source = Source(saved(tmp_path, "\ufeffhär".encode("utf-16-be")))
    assert b"".join(source.blocks()).decode().encode(source.encoding) == "här".encode("utf-16-be")
    for text in ("Han är här.\n", "only ascii\n"):
        assert list(read_lines(saved(tmp_path, text.encode("utf-16-le")))) == [(1, text.strip())]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_a_novel_on_one_line(tmp_path, encoding):
    text = "我们今天去银行取钱。" * 150_000
    assert list(read_lines(saved(tmp_path, text.encode(encoding)))) == [(1, text)]


def test_damaged_utf8_is_not_read_as_something_else(tmp_path):
    with pytest.raises(InputError, match="damaged"):
        list(read_lines(saved(tmp_path, "Han är här på".encode()[:-1])))


def test_a_stray_zero_byte_is_not_utf16(tmp_path):
    assert list(read_lines(saved(tmp_path, "är\0 här".encode()))) == [(1, "är\0 här")]
    late = saved(tmp_path, b"one\0 stray byte\n" + b"plain ascii\n" * 200_000 + "här".encode())
    assert list(read_lines(late))[-1][1] == "här"


@pytest.mark.parametrize("good_lines", [500, 150_000])
def test_a_broken_byte_is_reported_on_its_line(tmp_path, good_lines):
    path = saved(tmp_path, "Han är här\n".encode() * good_lines + b"bad \xff\nmore\n")
    with pytest.raises(InputError, match=f"line {good_lines + 1}: this is not utf-8"):
        list(read_lines(path))


@pytest.mark.parametrize("module", [gzip, lzma, bz2])
def test_compression_is_known_by_content_and_checked(tmp_path, module):
    data = module.compress("är\n".encode())
    assert list(read_lines(saved(tmp_path, data))) == [(1, "är")]
    with pytest.raises(InputError, match="cut off or damaged"):
        list(read_lines(saved(tmp_path, data[:-5])))


def test_a_pipe_can_be_peeked_at_and_then_read():
    reading, writing = os.pipe()
    os.write(writing, gzip.compress("är\nhär".encode("utf-16")))
    os.close(writing)
    source = Source(f"/dev/fd/{reading}")
    assert source.peek().startswith("är".encode())
    assert list(source.lines()) == [(1, "är"), (2, "här")]
    os.close(reading)


def test_an_overlong_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_BYTES", 2 << 20)
    with pytest.raises(InputError, match="line 2: this line is longer than the limit of 2 MB"):
        list(read_lines(saved(tmp_path, b"short\n" + b"x" * (4 << 20))))


def test_bad_names_are_explained(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        expand([tmp_path / "missing"])
    with pytest.raises(GraphwsdError, match="is not an encoding"):
        Source("any", "klingon")


def test_folders_give_their_visible_files_in_order(tmp_path):
    (tmp_path / "a").mkdir()
    for name in ["b.txt", "a/z.txt", ".DS_Store"]:
        saved(tmp_path, b"", name)
    assert expand([tmp_path]) == [tmp_path / "a/z.txt", tmp_path / "b.txt"]
    assert expand([]) == ["-"]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = saved(tmp_path, b"old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [(found, found.read_bytes()) for found in tmp_path.iterdir()] == [(path, b"old")]


def test_output_never_replaces_an_input_under_any_name(tmp_path):
    path = saved(tmp_path, b"mine")
    (tmp_path / "link").symlink_to(path)
    with (
        pytest.raises(GraphwsdError, match="overwrite the input"),
        open_output(tmp_path / "link", inputs=[path]),
    ):
        pass
    assert path.read_bytes() == b"mine"


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".xz", lzma), (".bz2", bz2)])
def test_output_is_compressed_by_suffix(tmp_path, suffix, module):
    with open_output(tmp_path / f"out{suffix}") as file:
        file.write(b"result")
    assert module.decompress((tmp_path / f"out{suffix}").read_bytes()) == b"result"


def test_dev_stdout_appends_to_a_redirected_file(tmp_path):
    path = saved(tmp_path, b"first ")
    code = "from graphwsd.base.output import *\nwith open_output('/dev/stdout') as f: f.write(b'second')"
    with path.open("ab") as file:
        subprocess.run([sys.executable, "-c", code], stdout=file, check=True)
    assert path.read_bytes() == b"first second"


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("UTF-8", "cp1252"), ("UTF-8", "utf-16"), ("ISO-8859-1", "utf-8"), ("ISO-8859-1", "latin-1")],
)
def test_xml_is_read_in_the_encoding_that_it_really_has(tmp_path, declared, encoding):
    path = saved(tmp_path, f'<?xml version="1.0" encoding="{declared}"?><a>här</a>'.encode(encoding))
    assert [element.text for element in read_elements(Source(path), "a")] == ["här"]


def test_xml_expands_no_external_entity(tmp_path):
    other = saved(tmp_path, b"private", "other")
    path = saved(tmp_path, f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]>\n<a>&e;</a>'.encode())
    with pytest.raises(InputError, match=r"line 2: .*Entity 'e' not defined"):
        list(read_elements(Source(path), "a"))


def test_xml_depth_is_limited(tmp_path):
    def nested(depth):
        return list(read_elements(Source(saved(tmp_path, b"<a>" * depth + b"</a>" * depth)), "a"))

    assert len(nested(MAX_DEPTH)) == MAX_DEPTH
    with pytest.raises(InputError, match="deeper than the limit of 256"):
        nested(MAX_DEPTH + 2)
