import io
import json

import pytest

from graphwsd.encoder.vectors import Encoder
from graphwsd.tagging.model_folder import write_model
from graphwsd.wsd.encoding import encoder_for, train_encoder_tier
from graphwsd.wsd.ppr import PprOptions, train_ppr


@pytest.fixture(scope="session")
def models(toy, bert_folder, tmp_path_factory):
    """A folder with two models of the demo's lexicon: `plain`, and `tiered`, which has the tiny BERT too."""
    folder, weights = tmp_path_factory.mktemp("models"), train_ppr(toy, PprOptions(workers=1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAPHWSD_CACHE", str(folder))
        tier = train_encoder_tier(toy, weights, encoder_for(toy, bert_folder, "cpu"))
    write_model(toy, weights, folder / "plain", origin={})
    write_model(toy, tier.added_to(weights), folder / "tiered", origin={})
    return folder


@pytest.fixture
def encoded(monkeypatch):
    """The texts that encoders are given during the test."""
    seen, vectors = [], Encoder.vectors

    def watched(self, texts, *others):
        seen.extend(text for text, _ in texts)
        return vectors(self, texts, *others)

    monkeypatch.setattr(Encoder, "vectors", watched)
    return seen


@pytest.fixture
def tag_file(tmp_path):
    def tag_file(tagger, content, suffix=".txt", **options):
        (path := tmp_path / f"input{suffix}").write_text(content, "utf-8")
        tagger.tag_files([path], output := io.BytesIO(), to="jsonl", **options)
        return list(map(json.loads, output.getvalue().splitlines()))

    return tag_file
