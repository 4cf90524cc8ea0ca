"""BERT's layers as an ONNX graph that multiplies in 8-bit integers.

It is built here, since exporters need PyTorch. The usual quantisation also scales a whole batch by one number, which is
less exact and makes a word's vector depend on the other sentences of its batch. Here each piece has a scale of its own.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from graphwsd.base.arrays import Floats

_MICROSOFT = "com.microsoft"
_LEAST_GELU = -0.17
_ZERO, _GELU_ZERO = 128, 24  # the byte that stands for 0: GELU's values are never far below it


def encoder_graph(config: dict[str, Any], read: Callable[[str], Floats], layers: range, *, signed: bool) -> bytes:
    """From the pieces' embeddings to the mean of their unit-length states in `layers`. `read` gives a named weight."""
    op, heads, flat = _Graph(), config["num_attention_heads"], np.array([-1, config["hidden_size"]])
    by_text, linear = op("Concat", op("Shape", "x", end=2), np.array([-1]), axis=0), partial(_linear, op, signed)

    def pair(name: str) -> tuple[Floats, Floats]:
        return read(f"{name}.weight"), read(f"{name}.bias")

    def normalised(x: str, name: str) -> str:
        return op("LayerNormalization", x, *pair(f"{name}.LayerNorm"), epsilon=config.get("layer_norm_eps", 1e-12))

    states = [normalised(op("Reshape", "x", flat), "embeddings")]
    for layer in (f"encoder.layer.{number}" for number in range(layers[-1])):
        x = states[-1]
        pieces = _in_bytes(op, x)
        roles = (pair(f"{layer}.attention.self.{role}") for role in ("query", "key", "value"))
        inputs = [op("Reshape", linear(pieces, *role), by_text) for role in roles]
        seen = op("Reshape", op("MultiHeadAttention", *inputs, num_heads=heads, domain=_MICROSOFT), flat)
        seen = linear(_in_bytes(op, seen), *pair(f"{layer}.attention.output.dense"))
        x = normalised(op("Add", seen, x), f"{layer}.attention.output")
        inner = op("Gelu", linear(_in_bytes(op, x), *pair(f"{layer}.intermediate.dense")))
        outer = linear(_in_bytes(op, inner, _GELU_ZERO), *pair(f"{layer}.output.dense"))
        states.append(normalised(op("Add", outer, x), f"{layer}.output"))
    op("Reshape", op("Mean", *(op("LpNormalization", states[layer]) for layer in layers)), by_text)
    return op.serialised(["texts", "pieces", config["hidden_size"]])


def product_graph(weight: Floats) -> bytes:
    """One product with signed weights, as the encoder makes it."""
    op = _Graph()
    _linear(op, True, _in_bytes(op, "x"), weight, np.zeros(len(weight), np.float32))
    return op.serialised(weight.shape)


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

    def serialised(self, shape: Sequence[str | int]) -> bytes:
        """The graph's output is the last result. It has the same `shape` as the input."""
        first, last = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in ("x", self._nodes[-1].output[0])
        )
        graph = helper.make_graph(self._nodes, "encoder", [first], [last], self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString()


def _in_bytes(op: _Graph, x: str, zero: int = _ZERO) -> tuple[str, str, int]:
    """Rows as `scale * (byte - zero)`: the bytes, each row's scale, and `zero`."""
    highest = op("ReduceMax", op("Abs", x) if zero == _ZERO else x, np.array([-1]))
    scale = op("Max", op("Mul", highest, 1 / (255 - zero)), 1e-12 if zero == _ZERO else -_LEAST_GELU / zero)
    zeros = op("Expand", np.uint8(zero), op("Shape", x, end=1))
    return op("QuantizeLinear", x, op("Reshape", scale, np.array([-1])), zeros, axis=0), scale, zero


def _linear(op: _Graph, signed: bool, rows: tuple[str, str, int], weight: Floats, bias: Floats) -> str:
    """rows · weightᵀ + bias, with a scale for each row of `weight`."""
    x, scale, zero = rows
    steps = np.abs(weight).max(1).clip(1e-12) / 127
    offset = np.array(0, np.int8) if signed else np.array(_ZERO, np.uint8)
    whole = (np.rint(weight / steps[:, None]) + offset).astype(offset.dtype).T
    product = op("MatMulIntegerToFloat", x, whole, 1.0, steps, np.uint8(zero), offset, domain=_MICROSOFT)
    return op("Add", op("Mul", product, scale), bias)
