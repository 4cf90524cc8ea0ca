"""BERT, RoBERTa and XLM-R on the processor, with ONNX Runtime and without PyTorch."""

import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports its use to Microsoft

import numpy as np
import onnxruntime
from safetensors import safe_open

from graphwsd.base.arrays import Floats
from graphwsd.base.settings import Settings

_FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert")
_USUAL = {"hidden_act": "gelu", "position_embedding_type": "absolute", "is_decoder": False}
_WORDS = "embeddings.word_embeddings.weight"


def is_supported(config: dict[str, Any]) -> bool:
    return config.get("model_type") in _FAMILIES and all(config.get(key, _USUAL[key]) == _USUAL[key] for key in _USUAL)


class BertNetwork:
    # With no padding, a sentence gets the very same vectors in any batch.
    batch_pieces, pads, is_parallel = 384, False, False

    def __init__(self, config: dict[str, Any], weights: Path, layers: range, revision: str) -> None:
        self._file = safe_open(weights, "numpy")
        stored = list(self._file.keys())
        prefix = min(name.removesuffix(_WORDS) for name in stored if name.endswith(_WORDS))
        self._names = {
            name.removeprefix(prefix).replace(".gamma", ".weight").replace(".beta", ".bias"): name for name in stored
        }
        self._words = self._file.get_slice(self._names[_WORDS])  # a multilingual table is too large to read whole
        if self._words.get_dtype() == "BF16":
            import ml_dtypes  # noqa: F401 (it teaches NumPy that type)
        reserved = 0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1
        places = self._read("embeddings.position_embeddings.weight")[reserved:]
        self._places = places + self._read("embeddings.token_type_embeddings.weight")[0]
        signed = _signed_weights_are_exact()

        def build() -> bytes:
            from graphwsd.encoder.bert_graph import encoder_graph

            return encoder_graph(config, self._read, layers, signed=signed)

        self._session = _session(f"{revision}-{layers[0]}-{'signed' if signed else 'unsigned'}", build)

    def __call__(self, batch: Sequence[list[int]]) -> Floats:
        distinct, rows = np.unique(ids := np.array(batch), return_inverse=True)
        words = np.concatenate([self._words[word : word + 1] for word in distinct.tolist()]).astype(np.float32)
        return self._session.run(None, {"x": words[rows.reshape(ids.shape)] + self._places[: ids.shape[1]]})[0]

    def _read(self, name: str) -> Floats:
        return self._file.get_tensor(self._names[name]).astype(np.float32, copy=False)


@cache
def _signed_weights_are_exact() -> bool:
    """They are quicker, but on x86 processors without VNNI their sums overflow 16 bits."""
    ones = np.ones((64, 64), np.float32)

    def build() -> bytes:
        from graphwsd.encoder.bert_graph import product_graph

        return product_graph(ones)

    return np.allclose(_session("product", build).run(None, {"x": ones})[0], ones @ ones, rtol=0.01)


def _session(name: str, build: Callable[[], bytes]) -> onnxruntime.InferenceSession:
    """Building a graph takes a second, so it is kept among the downloads if they can be written to."""
    version = zlib.crc32(Path(__file__).with_name("bert_graph.py").read_bytes())
    file = Settings.from_environment().cache / "encoders" / f"{name}-{version:08x}.onnx"
    with suppress(Exception):  # it is missing or damaged
        return _opened(file)
    session = _opened(graph := build())
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        for old in file.parent.glob(f"{name}-*"):
            old.unlink()
        (part := file.with_suffix(f".{uuid4().hex}")).write_bytes(graph)
        part.replace(file)
    return session


def _opened(graph: Path | bytes) -> onnxruntime.InferenceSession:
    """It runs on the thread that calls it."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    # The fused operator is several times as slow as its parts.
    options.add_session_config_entry("optimization.disable_specified_optimizers", "SkipLayerNormFusion")
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
