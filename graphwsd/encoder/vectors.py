"""An encoder, loaded once, that gives marked words their vectors."""

import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from threading import Lock
from typing import Any, Protocol

import numpy as np

from graphwsd.base.arrays import Floats
from graphwsd.base.errors import EncoderError
from graphwsd.base.workers import map_in_order
from graphwsd.encoder.checkpoints import CONFIG, TOKENIZER, WEIGHTS, Checkpoint
from graphwsd.encoder.extras import has_extra, require_extra, require_runtime
from graphwsd.encoder.pieces import Cutter, Excerpt, Marked

_LONGEST = 256  # pieces: attention's cost grows with the square of the length
_RESERVED = 4  # for the special pieces, and for the positions that some models keep back
_GPU_TOOLS = ("nvidia-smi", "rocm-smi", "xpu-smi")
_loading = Lock()


class EncoderNetwork(Protocol):
    batch_pieces: int
    pads: bool
    """Whether the inputs of a batch may differ in length."""
    is_parallel: bool
    """Whether one batch keeps all cores busy."""

    def __call__(self, batch: Sequence[list[int]]) -> Floats:
        """For each piece of each input, the mean of its unit-length states in the chosen layers."""


class Encoder:
    def __init__(self, checkpoint: Checkpoint, device: str | None = None) -> None:
        """A vector comes from the top third of the layers."""
        require_runtime()
        checkpoint.check()
        self.checkpoint = checkpoint
        try:
            config = _config(checkpoint)
            depth = _layer_count(config)
            layers = range(depth - max(1, (depth + 1) // 3) + 1, depth + 1)
            self.network = _network(checkpoint, config, layers, device and device.lower())
            room = min(config.get("max_position_embeddings", _LONGEST), _LONGEST) - _RESERVED
            self.cutter = Cutter(_tokenizer(checkpoint), room)
            _check_vocabulary(self.cutter.tokenizer, config)
            self.size = self.network([self.cutter.tokenizer.encode("a").ids]).shape[-1]
        except EncoderError:
            raise
        except Exception as error:  # each model type and file format has errors of its own
            cause = str(error).strip().partition("\n")[0]
            raise EncoderError(f"cannot load {checkpoint.name!r} as an encoder: {cause}") from error

    def vectors(self, texts: Sequence[Marked], reach: int, workers: int | None = None) -> Floats:
        """For each span of each text, the mean of its pieces, seen with at least `reach` others on either side."""
        found = np.zeros((sum(len(text.spans) for text in texts), self.size), np.float32)
        for excerpt, states in self.states(self.cutter.excerpts(texts, reach), workers):
            for row, (first, last) in enumerate(excerpt.spans, excerpt.first):
                found[row] = states[first] if last == first + 1 else states[first:last].mean(0)
        return found

    def states(self, excerpts: Sequence[Excerpt], workers: int | None = None) -> Iterator[tuple[Excerpt, Floats]]:
        """Each excerpt with a vector for each of its pieces, the longest first."""
        batches = list(self._batches([excerpt for excerpt in excerpts if excerpt.ids]))
        inputs = ([excerpt.ids for excerpt in batch] for batch in batches)
        threads = 1 if self.network.is_parallel else workers
        results = map_in_order(type(self.network).__call__, self.network, inputs, workers=threads)
        for batch, states in zip(batches, results, strict=True):
            yield from ((excerpt, own[: len(excerpt.ids)]) for excerpt, own in zip(batch, states, strict=True))

    def _batches(self, excerpts: list[Excerpt]) -> Iterator[list[Excerpt]]:
        batch: list[Excerpt] = []
        for excerpt in sorted(excerpts, key=lambda excerpt: -len(excerpt.ids)):
            width = len((batch or [excerpt])[0].ids)
            fits = self.network.pads or len(excerpt.ids) == width
            if batch and not (fits and (len(batch) + 1) * width <= self.network.batch_pieces):
                yield batch
                batch = []
            batch.append(excerpt)
        if batch:
            yield batch


def load(checkpoint: Checkpoint, device: str | None = None) -> Encoder:
    """Once for each process, unless it uses many encoders."""
    with _loading:
        return _loaded(checkpoint, device)


_loaded = lru_cache(4)(Encoder)


def _config(checkpoint: Checkpoint) -> dict[str, Any]:
    if (file := checkpoint.file(CONFIG)) is None:
        raise EncoderError(f"{checkpoint.name!r} has no {CONFIG} at the revision {checkpoint.revision}")
    return json.loads(file.read_bytes())


def _layer_count(config: dict[str, Any]) -> int:
    for name in ("num_hidden_layers", "n_layers", "n_layer", "num_layers"):
        if name in config:
            return config[name]
    raise ValueError(f"its {CONFIG} gives no number of layers")


def _check_vocabulary(tokenizer: Any, config: dict[str, Any]) -> None:
    """For a folder without a vocabulary, transformers makes a tokenizer to which every word is unknown."""
    own, with_added = tokenizer.get_vocab_size(with_added_tokens=False), tokenizer.get_vocab_size()
    if (expected := config.get("vocab_size")) and not own <= expected < 2 * with_added:
        raise ValueError(f"its tokenizer is missing or another model's: it has {with_added} pieces, not {expected}")


def _network(checkpoint: Checkpoint, config: dict[str, Any], layers: range, device: str | None) -> EncoderNetwork:
    """PyTorch takes seconds to import, so it is asked only if it may have a GPU, or nothing else will do."""
    may_have_gpu = sys.platform == "darwin" or any(map(shutil.which, _GPU_TOOLS))
    if device is None and may_have_gpu and has_extra("torch"):
        from graphwsd.encoder.pytorch import device_named

        device = device_named(None).type
    if device in (None, "cpu") and has_extra("encoder"):
        from graphwsd.encoder import bert

        if bert.is_supported(config) and (weights := checkpoint.file(WEIGHTS)):
            return bert.BertNetwork(config, weights, layers, checkpoint.revision)
    unusual = f"{checkpoint.name!r}, which is no BERT, RoBERTa or XLM-R with a {WEIGHTS},"
    require_extra("torch", unusual if device in (None, "cpu") else f"the device {device!r}")
    from graphwsd.encoder.pytorch import TorchNetwork, device_named

    return TorchNetwork(checkpoint, layers, device_named(device))


def _tokenizer(checkpoint: Checkpoint) -> Any:
    if file := checkpoint.file(TOKENIZER):
        from tokenizers import Tokenizer

        return Tokenizer.from_file(str(file))
    require_extra("torch", f"{checkpoint.name!r}, which has no {TOKENIZER},")
    from graphwsd.encoder.pytorch import converted_tokenizer

    return converted_tokenizer(checkpoint)
