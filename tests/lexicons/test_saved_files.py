"""Each file of a lexicon may be a workbook, or in an old encoding."""

import pytest
from xlsxwriter import Workbook

from graphwsd.lexicons.lexicon import Relation
from graphwsd.lexicons.saldo import read_saldo
from graphwsd.lexicons.table import read_table
from graphwsd.lexicons.wordnet import read_wordnet

SENSES = [
    ["sense", "lemma", "gloss", "related"],
    ["ключ.1", "ключ", "металлический предмет, которым открывают дверь", ""],
    ["ключ.2", "ключ", "место, где вода выходит из земли", "родник.1"],
    ["родник.1", "родник", "маленький источник чистой воды", ""],
]
FORMS = [["ключами", "ключ"], ["ключом", "ключ"], ["родниками", "родник"], ["родником", "родник"]]
LINKS = [["ключ-от-двери", "замок-на-двери"], ["замок-на-двери", "ключ-от-двери"]]
WORDNET = """<LexicalResource><Lexicon language="xx">
<LexicalEntry><Lemma writtenForm="ключ" partOfSpeech="n"/><Sense id="a" synset="ключ-от-двери"/></LexicalEntry>
<Synset id="ключ-от-двери"/><Synset id="замок-на-двери"/></Lexicon></LexicalResource>"""


def saved(path, rows, way):
    if way == "xlsx":
        with Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    else:
        path.write_text("".join("\t".join(row) + "\n" for row in rows), way)
    return path


@pytest.mark.parametrize(("way", "named"), [("xlsx", None), ("cp1251", None), ("koi8-r", "koi8-r")])
def test_a_table_its_morphology_and_links(tmp_path, way, named):
    def read(way, encoding):
        senses, forms = saved(tmp_path / "senses", SENSES, way), saved(tmp_path / "forms", FORMS, way)
        return read_table(senses, language="ru", morphology=forms, encoding=encoding)

    assert read(way, named) == read("utf-8", None)
    links = [saved(tmp_path / "links", LINKS, way)]
    wordnet = read_wordnet(saved(tmp_path / "wordnet", [[WORDNET]], "utf-8"), links=links, encoding=named)
    assert Relation("ключ-от-двери", "LINK", "замок-на-двери") in wordnet.synset_relations


def test_a_named_encoding_reaches_every_file(tmp_path):
    """One letter is too little to guess from."""
    senses = saved(tmp_path / "senses", [["я..1", "PRIM..1", "PRIM..1", "я..pn.1", "я", "pn", "p"]], "cp866")
    forms = saved(tmp_path / "forms", [["ю", "я..pn.1"]], "cp866")
    (lemma,) = read_saldo(senses, morphology=forms, encoding="cp866").lemmas
    assert (lemma.form, lemma.inflections) == ("я", ("ю",))
    wordnet = saved(tmp_path / "wordnet", [[WORDNET.replace(LINKS[0][0], "я").replace(LINKS[0][1], "ю")]], "cp866")
    links = [saved(tmp_path / "links", [["я", "ю"]], "cp866")]
    assert read_wordnet(wordnet, links=links, encoding="cp866").synset_relations == [Relation("я", "LINK", "ю")]
