import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd import InputError
from graphwsd.wsd.word_vectors import read_vectors

numbers = st.lists(st.floats(-9, 9, width=32), min_size=3, max_size=3)


@pytest.mark.parametrize(("file", "header"), [("v.txt", True), ("v.vec.gz", False), ("v.bin", True)])
@given(words=st.dictionaries(st.text("aå水_1\xa0", min_size=1, max_size=4), numbers, min_size=1, max_size=5))
def test_what_gensim_writes_is_read_back(tmp_path_factory, file, header, words):
    written, path = pytest.importorskip("gensim.models").KeyedVectors(3), tmp_path_factory.mktemp("vectors") / file
    written.add_vectors(list(words), np.array(list(words.values()), np.float32))
    written.save_word2vec_format(str(path), binary=file.endswith(".bin"), write_header=header)
    read = read_vectors(path)
    assert read.index_to_key == list(words)
    assert np.array_equal(read.vectors, written.vectors)


def test_tabs_blank_lines_and_spaces_in_words_are_accepted(tmp_path):
    (tmp_path / "v.txt").write_text("2 2\r\n\r\nå\t1\t2 \r\nNew York 3 4\r\n", "utf-16")
    read = read_vectors(tmp_path / "v.txt")
    assert (read.index_to_key, read.vectors.tolist()) == (["å", "New York"], [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("v.txt", "", "no word vectors"),
        ("v.txt", "a 1 2\nb 1\n", "line 2: expected a word and 2 numbers"),
        ("v.txt", "a 1 2\nb 1 2 3\n", "line 2: expected a word and 2 numbers"),
        ("v.txt", "Just some text.\n", "line 1: expected a word"),
        ("v.txt", "3 2\na 1 2\n", "1 of its 3 vectors"),
        ("v.txt", "a 1 2\nb nan 2\n", "'b' is not all finite"),
        ("v.bin", "2 4\na ", "cut off"),
        ("v.bin", "a 1 2\n", "binary format"),
        ("v.kv", "", "save_word2vec_format"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, file, content, message):
    (tmp_path / file).write_text(content)
    with pytest.raises(InputError, match=message):
        read_vectors(tmp_path / file)
