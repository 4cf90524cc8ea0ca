import pytest

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.xml import checked_blocks, read_elements


def texts(source):
    return [element.text for element in read_elements(source, "w")]


def checked(source):
    return list(checked_blocks(source))


@pytest.fixture
def saved(tmp_path):
    """Saves a document, in which OUTSIDE stands for a file that no parser could open without failing."""
    (tmp_path / "outside").write_text("<<< neither a DTD nor an entity")

    def save(text):
        (tmp_path / "file.xml").write_text(text.replace("OUTSIDE", (tmp_path / "outside").as_uri()))
        return Source(tmp_path / "file.xml")

    return save


@pytest.mark.parametrize("name", ['SYSTEM "OUTSIDE"', 'PUBLIC "-//a//b" "OUTSIDE"', 'SYSTEM "http://a.invalid/a.dtd"'])
def test_a_dtd_is_not_opened(saved, name):
    text = f'<!DOCTYPE a {name} [<!ENTITY own "otter">]><a><w>&own;</w></a>'
    assert texts(saved(text)) == ["otter"]
    assert checked(saved(text))


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (texts, '<!DOCTYPE a [<!ENTITY far SYSTEM "OUTSIDE">]><a><w>&far;</w></a>'),
        (checked, '<!DOCTYPE a [<!ENTITY far SYSTEM "OUTSIDE">]><a><w>&far;</w></a>'),
        (texts, '<!DOCTYPE a [<!ENTITY % far SYSTEM "OUTSIDE"> %far;]><a><w>&far;</w></a>'),
        (texts, '<!DOCTYPE a SYSTEM "OUTSIDE"><a><w>&far;</w></a>'),
    ],
)
def test_an_entity_from_another_file_is_refused(saved, read, text):
    with pytest.raises(InputError, match=r"line 1: .*'far'.* no DTD or other file is opened"):
        read(saved(text))


def test_ids_need_not_be_unique(saved):
    assert texts(saved('<a><w xml:id="1">a</w><w xml:id="1">b</w></a>')) == ["a", "b"]
