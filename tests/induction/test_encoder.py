import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.instances import Instance
from graphwsd.induction.methods import Options, induce
from graphwsd.induction.words import group
from graphwsd.text.analyser import Analyser

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
encoder = pytest.importorskip("graphwsd.induction.encoder")

TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "bank", "##s", "river", "mud", "loan", "cash", "打"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A folder with a tiny BERT of random weights."""
    folder = tmp_path_factory.mktemp("bert")
    (folder / "vocab.txt").write_text("\n".join(TOKENS), "utf-8")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(TOKENS), max_position_embeddings=64, **sizes)
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    transformers.BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    return str(folder)


def marked(before, word, after):
    return Instance(before + word + after, before + word + after, len(before), len(before + word), "bank")


def shown(model, instance):
    ids, first, stop = encoder.load(model).window(instance)
    return [TOKENS[number] for number in ids], [TOKENS[number] for number in ids[first:stop]]


def test_a_long_context_is_cut_around_the_target(model):
    tokens, target = shown(model, marked("mud " * 5000, "Banks", " cash" * 5000))
    assert target == ["bank", "##s"]
    assert tokens == ["[CLS]", *["mud"] * encoder.REACH, *target, *["cash"] * encoder.REACH, "[SEP]"]


def test_special_tokens_in_the_text_stay_text(model):
    tokens, target = shown(model, marked("[MASK] [SEP] 他", "打", ""))
    assert ("[MASK]" not in tokens, tokens.count("[SEP]"), target) == (True, 1, ["打"])


def test_batches_give_what_one_context_at_a_time_gives(model):
    contexts = [marked("river " * size, "banks", " mud" * (size % 3)) for size in range(9)]
    loaded = encoder.load(model)
    for size, (context, vector) in enumerate(zip(contexts, loaded.targets(contexts), strict=True)):
        with torch.no_grad():
            states = loaded.model(**loaded.tokenizer(context.text, return_tensors="pt").to(loaded.model.device))[0]
        expected = torch.nn.functional.normalize(states[0, size + 1 : size + 3], dim=1).mean(0).cpu().numpy()
        assert vector == pytest.approx(expected / np.linalg.norm(expected), abs=1e-4)


@pytest.mark.parametrize("contexts", [[("", "bank", "")], [("", "\0", "")], [("mud ", "bank", ""), ("", "\0", " mud")]])
def test_hardly_any_context_gives_one_cluster(model, contexts):
    (cluster,) = induce([marked(*parts) for parts in contexts], Analyser("qaa"), Options(encoder=model))
    assert cluster.size == len(contexts)


def test_what_the_model_tells_apart_is_clustered_apart(model):
    contexts = [marked("mud ", word, " loan" * size) for word in ("bank", "river") for size in range(6)]
    clusters = induce(contexts, Analyser("qaa"), Options(encoder=model))
    assert sorted([member.text[4] for member in cluster.members] for cluster in clusters) == [["b"] * 6, ["r"] * 6]


def test_inflected_forms_are_drawn_together(model):
    contexts = [marked("mud " * size, word, "") for word in ("bank", "banks") for size in range(6)]
    method = encoder.EncoderMethod(model, group(contexts))
    apart = np.vstack([method.embed(contexts[:6]), method.embed(contexts[6:])])
    together = method.embed(contexts)
    assert (together[:6] @ together[6:].T).mean() > (apart[:6] @ apart[6:].T).mean() + 0.01


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(GraphwsdError, match="as a masked language model"):
        encoder.load(str(tmp_path))


@pytest.mark.parametrize("device", ["cuda:99", "gpu", "meta"])
def test_a_device_that_is_not_there_is_refused(model, client, name, tmp_path, device):
    (tmp_path / "text.txt").write_text("river bank mud", "utf-8")
    client.load_corpus(tmp_path / "text.txt", name=name, language="qaa", targets="bank")
    with pytest.raises(GraphwsdError, match=f"no device '{device}' on this machine; it has cpu"):
        client.induce(name, encoder=model, device=device)
    with pytest.raises(GraphwsdError, match="needs --encoder"):
        client.induce(name, device="cpu")
    assert len(client.induce(name, encoder=model, device="CPU").encode("jsonl").splitlines()) == 1


@pytest.mark.parametrize("thread_safe", [("cpu",), ()])
def test_threads_take_turns_on_a_device_that_they_cannot_share(model, monkeypatch, thread_safe):
    monkeypatch.setattr(encoder, "_THREAD_SAFE", thread_safe)  # the processor stands in for Apple's GPU
    loaded, both_inside = encoder.Encoder(model, "cpu"), threading.Barrier(2, timeout=60 if thread_safe else 1)

    def meet(*_):
        with contextlib.suppress(threading.BrokenBarrierError):
            both_inside.wait()

    loaded.model.register_forward_pre_hook(meet)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(loaded.targets, [[marked("river ", "bank", "")]] * 2))
    assert both_inside.broken != bool(thread_safe)
