import shutil
import subprocess
import sys

import pytest

from graphwsd import GraphwsdError
from graphwsd.tagging.model_folder import write_model
from graphwsd.wsd.walks import WalkOptions, train_walks

spacy = pytest.importorskip("spacy")

TEXT = "🎸 Bandet  spelade rock.\n\nKatten åt upp brödet."
SENSES = [
    None,
    "band..2",
    None,
    "spela..1",
    "rock..2",
    None,
    None,
    "katt..1",
    "äta_upp..1",
    "äta_upp..1",
    "bröd..1",
    None,
]


def senses(doc):
    return [token._.sense for token in doc]


@pytest.fixture
def nlp(toy, tmp_path):
    write_model(toy, train_walks(toy, WalkOptions(workers=1)), tmp_path / "model", origin={})
    nlp = spacy.blank("sv")
    nlp.add_pipe("graphwsd", config={"lexicon": str(tmp_path / "model")})
    return nlp


def test_tokens_get_their_senses(nlp):
    empty, doc = nlp.pipe(["", TEXT])
    assert (senses(empty), senses(doc)) == ([], SENSES)
    assert doc[4]._.sense_gloss == "musik"
    assert 0.5 < doc[4]._.sense_probability <= 1


def test_docs_keep_their_senses_when_saved(nlp):
    tokens = spacy.tokens
    assert senses(tokens.Doc(nlp.vocab).from_bytes(nlp(TEXT).to_bytes())) == SENSES
    saved = tokens.DocBin(store_user_data=True, docs=[nlp(TEXT)]).to_bytes()
    assert senses(next(tokens.DocBin(store_user_data=True).from_bytes(saved).get_docs(nlp.vocab))) == SENSES


def test_a_pipeline_is_rebuilt_from_its_config_and_bytes(nlp):
    assert senses(type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())(TEXT)) == SENSES


def test_a_saved_pipeline_brings_its_model_and_needs_no_import(nlp, tmp_path):
    nlp.to_disk(tmp_path / "pipeline")
    shutil.rmtree(tmp_path / "model")
    script = "import spacy, sys; print(ascii([t._.sense for t in spacy.load(sys.argv[1])(sys.argv[2])]))"
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "pipeline", TEXT], text=True)
    assert printed.strip() == ascii(SENSES)


def annotated(nlp, text, **annotations):
    return senses(nlp.get_pipe("graphwsd")(spacy.tokens.Doc(nlp.vocab, text.split(" "), **annotations)))


def test_lemmas_and_tags_of_earlier_components_come_first(nlp):
    assert annotated(nlp, "en tiger", pos=["DET", "VERB"])[1] == "tiga..1"
    assert annotated(nlp, "han tiger", tags=["PN", "NN"])[1] == "tiger..1"
    assert annotated(nlp, "\n\n kattskrället", lemmas=["\n\n", "katt"]) == [None, "katt..1"]


def test_a_document_with_only_entities_is_read_as_well_as_its_text(nlp):
    doc = nlp.make_doc(TEXT)
    doc.set_ents([], default="outside")
    assert doc.has_annotation("ENT_IOB")
    assert senses(nlp(doc)) == SENSES


def test_a_minimum_probability(nlp):
    lexicon = nlp.get_pipe_config("graphwsd")["lexicon"]
    nlp.replace_pipe("graphwsd", "graphwsd", config={"lexicon": lexicon, "min_probability": 1.0})
    assert senses(nlp("katten och rock")) == ["katt..1", None, None]
    with pytest.raises(GraphwsdError, match="from 0 to 1"):
        nlp.add_pipe("graphwsd", "other", config={"min_probability": 2.0})


def test_each_part_of_a_particle_verb_gets_its_sense(nlp):
    tags = {
        "pos": ["PRON", "VERB", "ADV", "ADV"],
        "heads": [1] * 4,
        "deps": ["nsubj", "ROOT", "advmod", "compound:prt"],
    }
    expected = ["äta_upp..1", None, "äta_upp..1"]
    assert annotated(nlp, "Hon åt inte upp", **tags)[1:] == senses(nlp("Hon åt inte upp"))[1:] == expected


def test_a_name_gets_no_common_words_sense(nlp):
    assert annotated(nlp, "Tiger spelar", pos=["NOUN", "VERB"], ents=["O", "O"])[0] == "tiger..1"
    assert (
        annotated(nlp, "Tiger spelar", pos=["NOUN", "VERB"], lemmas=["tiger", "spela"], ents=["B-PRS", "O"])[0] is None
    )
