"""Users' tables through the client, from the file to the result."""

from python_calamine import load_workbook
from xlsxwriter import Workbook

from graphwsd.base.files import Source
from graphwsd.formats import semeval2010
from graphwsd.formats.parts import Request
from graphwsd.induction.results import output_format


def workbook(path, rows):
    with Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return path


def test_from_workbooks_to_a_workbook_and_its_score(client, name, tmp_path, caplog):
    senses = [["sense", "lemma", "gloss"], [1, "gå", "röra sig"], [1, "vandra", ""], [2, "äta", "få mat"]]
    forms = workbook(tmp_path / "forms.xlsx", [["gick", "gå"], ["åt", "äta"]])
    client.load_table(workbook(tmp_path / "words.xlsx", senses), name=name, language="qaa", morphology=forms)
    client.train(name)
    rows = [["My uses"], ["id", "text", "lemma", "gold"], [7, "- Hon åt.", "äta", 2], [8, "Att vandra", "gå", 1]]
    uses = workbook(tmp_path / "uses.xlsx", rows)
    client.disambiguate_files(name, uses, output=tmp_path / "out.xlsx")
    assert load_workbook(tmp_path / "out.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python() == [
        ["id", "text", "lemma", "gold", "sense", "probability"],
        ["7", "- Hon åt.", "äta", "2", "2", 1.0],  # only the lexicon knows this form
        ["8", "Att vandra", "gå", "1", "", ""],  # a synonym is no form
    ]
    assert "row 4 (gå)" in caplog.text
    assert client.evaluate_wsd(uses, tmp_path / "out.xlsx").accuracy.tolist() == [50]
    client.disambiguate_files(name, uses, output=tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1] == "7,'- Hon åt.,äta,2,2,1.0"
    client.disambiguate_files(name, uses.rename(tmp_path / "uses.xlsm"), output=f"{tmp_path}/results/")
    assert (tmp_path / "results/uses.xlsx").read_bytes() == (tmp_path / "out.xlsx").read_bytes()
    assert output_format(None, "clusters.xlsx") == "csv"


def test_a_corpus_and_its_stop_words_in_different_encodings(client, name, tmp_path, caplog):
    rows = "text,lemma\nПо реке шли два парохода,идти\nВ городе шёл дождь,идти\nЗдесь тихо,идти\n"
    (tmp_path / "uses.csv").write_text(rows, "cp1251")
    for encoding in ("cp1251", "utf-8"):
        (tmp_path / "stop.txt").write_text("Я\nдождь", encoding)  # too short to be guessed
        options = {"stop_words": tmp_path / "stop.txt", "encoding": "cp1251", "workers": 1}
        client.load_corpus(tmp_path / "uses.csv", name=name, language="ru", **options)
        found = client.induce(name, method="one-cluster", workers=1)
        assert sorted(row.text[row.start : row.stop] for row in found.contexts.itertuples()) == ["шли", "шёл"]
        assert "дождь" not in found.clusters[0].keywords and "река" in found.clusters[0].keywords
    assert "line 4 (идти)" in caplog.text


def test_a_semeval_instance_without_its_lemma_is_passed_over(tmp_path, caplog):
    uses = "<swim.v.1>She swam home.</swim.v.1>\n<swim.v.2>She walked home.</swim.v.2>"
    (tmp_path / "swim.xml").write_text(f"<swim.v.test>\n{uses}</swim.v.test>")
    (part,) = semeval2010.read(Source(tmp_path / "swim.xml"), Request())
    assert part.content.instances == [("swim.v.1", "She swam home.", 4, 8, "swim", "v")]
    assert "line 3 (swim)" in caplog.text
