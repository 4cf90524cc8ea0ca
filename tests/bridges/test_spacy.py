import shutil
import subprocess
import sys

import pytest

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
