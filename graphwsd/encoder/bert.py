"""BERT, RoBERTa and XLM-R on the processor, in 8-bit integers, with ONNX Runtime and without PyTorch.

The graph is built here, since exporters need PyTorch. They also scale a whole batch by one number, which is less exact
and makes a word's vector depend on the other sentences of its batch. Here each piece has a scale of its own.
"""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports its use to Microsoft

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from graphwsd.base.arrays import Floats

_FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert")
_MICROSOFT = "com.microsoft"
_WORDS = "embeddings.word_embeddings.weight"
_LEAST_GELU = -0.17
_ZERO, _GELU_ZERO = 128, 24  # the byte that stands for 0: GELU's values are hardly ever far below it


def is_supported(config: dict[str, Any]) -> bool:
    usual = {"hidden_act": "gelu", "position_embedding_type": "absolute", "is_decoder": False}
    return config.get("model_type") in _FAMILIES and all(config.get(key, usual[key]) == usual[key] for key in usual)


class BertNetwork:
    batch_pieces, pads, is_parallel = 384, False, False

    def __init__(self, config: dict[str, Any], weights: Path, layers: range) -> None:
        self._file = safe_open(weights, "numpy")
        stored = list(self._file.keys())
        prefix = {name.removesuffix(_WORDS) for name in stored if name.endswith(_WORDS)}.pop()
        self._names = {
            name.removeprefix(prefix).replace(".gamma", ".weight").replace(".beta", ".bias"): name for name in stored
        }
        self._words = self._file.get_slice(self._names[_WORDS])  # a multilingual table is too large to read whole
        reserved = 0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1
        self._places = self._read("embeddings.position_embeddings.weight")[reserved:]
        self._places += self._read("embeddings.token_type_embeddings.weight")[0]
        self._heads, self._epsilon = config["num_attention_heads"], config.get("layer_norm_eps", 1e-12)
        self._session = self._built(layers)

    def __call__(self, batch: Sequence[list[int]]) -> Floats:
        distinct, rows = np.unique(ids := np.array(batch), return_inverse=True)
        words = np.concatenate([self._words[word : word + 1] for word in distinct.tolist()]).astype(np.float32)
        return self._session.run(None, {"x": words[rows.reshape(ids.shape)] + self._places[: ids.shape[1]]})[0]

    def _read(self, name: str) -> Floats:
        return self._file.get_tensor(self._names[name]).astype(np.float32, copy=False)

    def _pair(self, name: str) -> tuple[Floats, Floats]:
        return self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _built(self, layers: range) -> onnxruntime.InferenceSession:
        op, flat = _Graph(), np.array([-1, self._places.shape[1]])
        by_text = op("Concat", op("Shape", "x", end=2), np.array([-1]), axis=0)

        def normalised(x: str, name: str) -> str:
            return op("LayerNormalization", x, *self._pair(f"{name}.LayerNorm"), epsilon=self._epsilon)

        states = [normalised(op("Reshape", "x", flat), "embeddings")]
        for layer in (f"encoder.layer.{number}" for number in range(layers[-1])):
            x = states[-1]
            pieces = _in_bytes(op, x)
            roles = (self._pair(f"{layer}.attention.self.{role}") for role in ("query", "key", "value"))
            inputs = [op("Reshape", _linear(op, pieces, *pair), by_text) for pair in roles]
            seen = op("Reshape", op("MultiHeadAttention", *inputs, num_heads=self._heads, domain=_MICROSOFT), flat)
            seen = _linear(op, _in_bytes(op, seen), *self._pair(f"{layer}.attention.output.dense"))
            x = normalised(op("Add", seen, x), f"{layer}.attention.output")
            inner = op("Gelu", _linear(op, _in_bytes(op, x), *self._pair(f"{layer}.intermediate.dense")))
            outer = _linear(op, _in_bytes(op, inner, _GELU_ZERO), *self._pair(f"{layer}.output.dense"))
            states.append(normalised(op("Add", outer, x), f"{layer}.output"))
        op("Reshape", op("Mean", *(op("LpNormalization", states[layer]) for layer in layers)), by_text)
        return op.session(["texts", "pieces", int(flat[1])])


class _Graph:
    """Calling it adds an operator, whose inputs are earlier results or constants. The graph's input is `x`."""

    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(operator, names, [result := f"v{len(self._nodes)}"], **attributes))
        return result

    def _constant(self, value: Any) -> str:
        array = np.asarray(value, np.float32 if isinstance(value, float) else None)
        self._constants.append(numpy_helper.from_array(array, name := f"c{len(self._constants)}"))
        return name

    def session(self, shape: Sequence[str | int]) -> onnxruntime.InferenceSession:
        """It gives the last result, and runs on the thread that calls it."""
        first, last = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in ("x", self._nodes[-1].output[0])
        )
        graph = helper.make_graph(self._nodes, "encoder", [first], [last], self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_MICROSOFT, 1)]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        return onnxruntime.InferenceSession(
            helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString(),
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # the fused operator is five times as slow as its parts
        )


def _in_bytes(op: _Graph, x: str, zero: int = _ZERO) -> tuple[str, str, int]:
    """Rows as `scale * (byte - zero)`: the bytes, each row's scale, and `zero`."""
    highest = op("ReduceMax", op("Abs", x) if zero == _ZERO else x, np.array([-1]))
    scale = op("Max", op("Mul", highest, 1 / (255 - zero)), 1e-12 if zero == _ZERO else -_LEAST_GELU / zero)
    zeros = op("Expand", np.uint8(zero), op("Shape", x, end=1))
    return op("QuantizeLinear", x, op("Reshape", scale, np.array([-1])), zeros, axis=0), scale, zero


def _linear(op: _Graph, rows: tuple[str, str, int], weight: Floats, bias: Floats, signed: bool = False) -> str:
    """rows · weightᵀ + bias, with a scale for each row of `weight`."""
    x, scale, zero = rows
    steps = np.abs(weight).max(1).clip(1e-12) / 127
    offset = np.array(0, np.int8) if signed or _signed_weights_are_exact() else np.array(_ZERO, np.uint8)
    whole = (np.rint(weight / steps[:, None]) + offset).astype(offset.dtype).T
    product = op("MatMulIntegerToFloat", x, whole, 1.0, steps, np.uint8(zero), offset, domain=_MICROSOFT)
    return op("Add", op("Mul", product, scale), bias)


@cache
def _signed_weights_are_exact() -> bool:
    """They are quicker, but on x86 processors without VNNI their sums overflow 16 bits."""
    op, ones = _Graph(), np.ones((64, 64), np.float32)
    _linear(op, _in_bytes(op, "x"), ones, np.zeros(64, np.float32), signed=True)
    return np.allclose(op.session(ones.shape).run(None, {"x": ones})[0], ones @ ones, rtol=0.01)
