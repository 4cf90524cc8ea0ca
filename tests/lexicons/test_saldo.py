import gzip
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base.errors import InputError
from graphwsd.lexicons.lexicon import Lemma, Relation
from graphwsd.lexicons.saldo import read_saldo
from graphwsd.lexicons.table import read_table
from graphwsd.lexicons.wordnet import read_wordnet

ROWS = [
    ["mat..1", "PRIM..1", "PRIM..1", "mat..nn.1", "mat", "nn", "p"],
    ["ägg..2", "mat..1", "PRIM..1", "ägg..nn.1", "ägg", "nn", "p"],
    ["ägg..1", "mat..1", "ägg..2", "ägg..nn.1", "ägg", "nn", "p"],
    ["äta_upp..1", "mat..1", "PRIM..1", "äta_upp..vbm.1", "äta upp", "vbm", "p"],
]
FORMS = [
    ["äggen", "ägg..nn.1", "nn", "pl def nom"],
    ["ägg-", "ägg..nn.1", "nn", "sms"],
    ["upp", "äta_upp..vbm.1", "vbm", "pres ind aktiv 1:2-2"],
    ["äter", "äta_upp..vbm.1", "vbm", "pres ind aktiv 1:1-2"],
]


def table(rows, separator="\t"):
    return "".join(separator.join(row) + "\n" for row in rows)


def feats(**values):
    return "".join(f'<feat att="{name}" val="{value}"/>' for name, value in values.items())


def lmf_lemma(form, pos, lemgram):
    inner = feats(writtenForm=form, partOfSpeech=pos, lemgram=lemgram)
    return f"<Lemma><FormRepresentation>{inner}</FormRepresentation></Lemma>"


def lmf_file(entries):
    return "<Lexicon>\n" + "".join(f"<LexicalEntry>{entry}</LexicalEntry>\n" for entry in entries) + "</Lexicon>"


def lmf(rows):
    def entry(sense, primary, secondary, lemgram, form, pos, _):
        targets = {"primary": primary} | ({} if secondary == "PRIM..1" else {"secondary": secondary})
        links = "".join(
            f'<SenseRelation targets="{to}">{feats(label=by)}</SenseRelation>' for by, to in targets.items()
        )
        return f'{lmf_lemma(form, pos, lemgram)}<Sense id="{sense}">{links}</Sense>'

    return lmf_file(entry(*row) for row in rows)


def lmf_forms(rows):
    return lmf_file(
        lmf_lemma("a", pos, lemgram) + f"<WordForm>{feats(writtenForm=form, msd=msd)}</WordForm>"
        for form, lemgram, pos, msd in rows
    )


def sparv_forms(rows):
    def entry(lemgram, pos):
        words = "".join(f"<form><param>{row[3]}</param><wf>{row[0]}</wf></form>" for row in rows if row[1] == lemgram)
        return f"<lem>{lemgram}</lem><saldo>a..1</saldo><gf>a</gf><pos>{pos}</pos><table>{words}</table>"

    return lmf_file(entry(*lemma) for lemma in dict.fromkeys(tuple(row[1:3]) for row in rows))


def read(folder, text, forms=None, encoding="utf-8"):
    (folder / "saldo").write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    (folder / "forms").write_bytes((forms or "").encode(encoding))
    return read_saldo(folder / "saldo", morphology=forms and folder / "forms")


def test_senses_ranks_and_forms(tmp_path):
    lexicon = read(tmp_path, table(ROWS), table(FORMS))
    assert lexicon.lemmas[1:] == [
        Lemma("ägg", "nn", "ägg..nn.1", ("ägg..1", "ägg..2"), (1, 2), ("äggen",), ("ägg",)),
        Lemma("äta upp", "vbm", "äta_upp..vbm.1", ("äta_upp..1",), (1,), ("äter upp",)),
    ]
    assert [link for link in lexicon.sense_relations if link.type == "SECONDARY"] == [
        Relation("ägg..1", "SECONDARY", "ägg..2")
    ]
    assert lexicon.senses[lexicon.sense_rows["ägg..1"]].gloss == "mat, ägg"


@given(
    rows=st.permutations(ROWS),
    layout=st.sampled_from([lmf, table, lambda rows: "SALDO\n\n" + table(rows, ";")]),
    forms=st.permutations(FORMS),
    form_layout=st.sampled_from([lmf_forms, sparv_forms, table]),
    spelling=st.sampled_from([("NFC", "cp1252"), ("NFD", "utf-8"), ("NFD", "utf-16")]),
)
def test_order_layout_and_encoding_change_nothing(tmp_path_factory, rows, layout, forms, form_layout, spelling):
    folder, (form, encoding) = tmp_path_factory.mktemp("saldo"), spelling
    texts = (unicodedata.normalize(form, text) for text in (layout(rows), form_layout(forms)))
    assert read(folder, *texts, encoding) == read(folder, table(ROWS), table(FORMS))


def test_morphology_in_lmf_or_under_a_header(tmp_path):
    words = "".join(f"<WordForm>{feats(writtenForm=form, msd=msd)}</WordForm>" for form, *_, msd in FORMS[:2])
    expected = read(tmp_path, table(ROWS), table(FORMS[:2]))
    assert read(tmp_path, table(ROWS), lmf_file([lmf_lemma("ägg", "nn", "ägg..nn.1") + words])) == expected
    assert (
        read(tmp_path, table(ROWS), "MSD,POS,Lemgram,Form\n" + table([row[::-1] for row in FORMS[:2]], ",")) == expected
    )


@pytest.mark.parametrize(
    ("text", "forms", "message"),
    [
        (table(ROWS[1:]), None, "line 1: ägg..2 has the descriptor mat..1, which is not in the file"),
        (table(ROWS).replace("mat..1\tPRIM", "mat..1\tägg", 1), None, "cycle: mat..1 → ägg..1 → mat..1"),
        (table(ROWS).replace("mat..1\tPRIM..1", "mat..1\t", 1), None, "line 1: mat..1 needs one primary"),
        (table([*ROWS, ["ägg..1", "ägg..2", *ROWS[2][2:]]]), None, "line 5: ägg..1 has another primary"),
        (table(ROWS).replace("mat..1", "mat", 1), None, "line 1: 'mat' is not a SALDO sense id"),
        (table(ROWS).replace("\tvbm\t", "\tvbm.\t"), None, "line 4: 'vbm.' is not a part of speech"),
        (table(ROWS)[:-20], None, "line 4: expected SALDO's 7 columns, but found 4"),
        (lmf(ROWS)[:-40], None, "line 5: the XML is cut off"),
        (gzip.compress(lmf(ROWS).encode())[:-20], None, "cut off or damaged"),
        (lmf(ROWS).replace('att="lemgram"', 'att="x"'), None, "line 2: <FormRepresentation> has no lemgram"),
        (lmf_file([lmf_lemma("a", "b", "c")]), None, "--morphology"),
        (lmf(ROWS).replace('"secondary"', '"third"'), None, "line 4: a descriptor is primary or secondary"),
        (table(ROWS), sparv_forms(FORMS).replace("<wf>upp</wf>", ""), "line 3: <form> has no <wf>"),
        (table(ROWS), lmf_forms(FORMS).replace("FormRepresentation", "x"), "line 2: this entry has forms, but no"),
        ("", None, "no SALDO senses"),
        (table(ROWS), "hundar\thund..nn.1\n", "inflects no lemma"),
        (table(ROWS), table(FORMS) + "alone\n", "line 5: expected 2 to 4 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_each_fault_is_named(tmp_path, text, forms, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, forms)


def test_an_entry_may_have_several_senses(tmp_path):
    joined = f'</LexicalEntry>\n<LexicalEntry>{lmf_lemma("ägg", "nn", "ägg..nn.1")}<Sense id="ägg..1"'
    assert joined in lmf(ROWS)
    assert read(tmp_path, lmf(ROWS).replace(joined, '<Sense id="ägg..1"')) == read(tmp_path, table(ROWS))


@pytest.mark.parametrize(
    ("text", "right", "message"),
    [
        *((layout(ROWS), "senses", r"senses \(saldo.xml\), and its morphology") for layout in (lmf, table)),
        *((layout(FORMS), "forms", r"another file \(saldo.xml\)") for layout in (lmf_forms, sparv_forms, table)),
        (lmf_file(['<Lemma writtenForm="a" partOfSpeech="n"/><Sense id="b" synset="c"/>']), "wordnet", "load wordnet"),
    ],
    ids=range(6),
)
def test_a_file_in_the_wrong_place_is_told_where_it_belongs(tmp_path, text, right, message):
    (tmp_path / "saldo").write_text(table(ROWS), "utf-8")
    (file := tmp_path / "file").write_text(text, "utf-8")
    readers = {
        "senses": lambda: read_saldo(file),
        "forms": lambda: read_saldo(tmp_path / "saldo", morphology=file),
        "wordnet": lambda: read_wordnet(file),
        "table": lambda: read_table(file, language="sv"),
    }
    for place in sorted(readers.keys() - {right}):
        with pytest.raises(InputError, match=message):
            readers[place]()


def test_the_real_saldo(shared_data):
    lexicon = read_saldo(shared_data / "sv/saldo.xml.gz")
    assert len(lexicon.senses) == 131_020
    assert sum(relation.type == "PRIMARY" for relation in lexicon.sense_relations) == 131_019
