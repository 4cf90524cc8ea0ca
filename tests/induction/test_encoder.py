import numpy as np
import pytest

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.instances import Instance
from graphwsd.encoder.checkpoints import checkpoint
from graphwsd.induction.encoder import REACH, EncoderMethod
from graphwsd.induction.methods import Options, induce
from graphwsd.induction.words import group
from graphwsd.text.analyser import Analyser


def marked(before, word, after):
    return Instance(before + word + after, before + word + after, len(before), len(before + word), "bank")


@pytest.mark.parametrize("contexts", [[("", "bank", "")], [("", "\0", "")], [("mud ", "bank", ""), ("", "\0", " mud")]])
def test_hardly_any_context_gives_one_cluster(bert, contexts):
    (cluster,) = induce([marked(*parts) for parts in contexts], Analyser("qaa"), Options(encoder=str(bert)))
    assert cluster.size == len(contexts)


def test_what_the_model_tells_apart_is_clustered_apart(bert):
    contexts = [marked("mud ", word, " loan" * size) for word in ("bank", "river") for size in range(8, 14)]
    clusters = induce(contexts, Analyser("qaa"), Options(encoder=str(bert)))
    assert sorted([member.text[4] for member in cluster.members] for cluster in clusters) == [["b"] * 6, ["r"] * 6]


def test_inflected_forms_are_drawn_together(bert):
    contexts = [marked("mud " * size, word, "") for word in ("bank", "banks") for size in range(6)]
    method = EncoderMethod(checkpoint(bert, "qaa"), group(contexts))
    apart = np.vstack([method.embed(contexts[:6]), method.embed(contexts[6:])])
    together = method.embed(contexts)
    assert (together[:6] @ together[6:].T).mean() > (apart[:6] @ apart[6:].T).mean() + 0.01


def test_only_the_words_within_reach_count(bert):
    contexts = [marked("river " + "mud " * size, "bank", "") for size in (REACH - 1, REACH, 5000)]
    method = EncoderMethod(checkpoint(bert, "qaa"), group(contexts))
    near, beyond, far = (method.embed([context]) for context in contexts)
    assert np.array_equal(beyond, far)
    assert not np.allclose(near, far, atol=1e-3)


@pytest.mark.parametrize("device", ["cuda:99", "gpu", "meta"])
def test_a_device_that_is_not_there_is_refused(bert, client, name, tmp_path, device):
    pytest.importorskip("transformers")
    (tmp_path / "text.txt").write_text("river bank mud", "utf-8")
    client.load_corpus(tmp_path / "text.txt", name=name, language="qaa", targets="bank")
    with pytest.raises(GraphwsdError, match=f"no device '{device}' on this machine; it has cpu"):
        client.induce(name, encoder=str(bert), device=device)
    with pytest.raises(GraphwsdError, match="needs --encoder"):
        client.induce(name, device="cpu")
    assert len(client.induce(name, encoder=str(bert), device="CPU").encode("jsonl").splitlines()) == 1
