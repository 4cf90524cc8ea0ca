"""Any encoder that transformers knows, on any device that PyTorch has."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from threading import Lock
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence

from graphwsd.base.errors import EncoderError
from graphwsd.encoder.checkpoints import Checkpoint

_THREAD_SAFE = ("cpu", "cuda")
"""On other devices, such as Apple's, two threads at once can crash the process."""
_device_in_use = Lock()


class TorchNetwork:
    pads, is_parallel = True, True

    def __init__(self, checkpoint: Checkpoint, layers: range, device: torch.device) -> None:
        self.batch_pieces = 1024 if device.type == "cpu" else 16384
        self._layers, self._turn = layers, nullcontext() if device.type in _THREAD_SAFE else _device_in_use
        with _quiet():
            self.model = transformers.AutoModel.from_pretrained(checkpoint.name, **_options(checkpoint)).eval()
        if self.model.config.is_encoder_decoder:
            self.model = self.model.get_encoder()
        with self._turn:
            self.model.to(device, _quickest_type(device))

    def __call__(self, batch: Sequence[list[int]]) -> NDArray[np.float32]:
        ids = [torch.tensor(row) for row in batch]
        padded = pad_sequence(ids, batch_first=True, padding_value=self.model.config.pad_token_id or 0)
        mask = pad_sequence([torch.ones_like(row) for row in ids], batch_first=True)
        with self._turn, torch.inference_mode():
            return self._forward(padded, mask)

    def _forward(self, ids: torch.Tensor, mask: torch.Tensor) -> NDArray[np.float32]:
        """All work on the device. No tensor there outlives the call."""
        device = self.model.device
        states = self.model(ids.to(device), attention_mask=mask.to(device), output_hidden_states=True).hidden_states
        return normalize(torch.stack([states[layer] for layer in self._layers]).float(), dim=-1).mean(0).cpu().numpy()


def device_named(name: str | None) -> torch.device:
    """The device that is named, or else the GPU if there is one."""
    gpu = torch.accelerator.current_accelerator(check_available=True)
    if name is None:
        return gpu or torch.device("cpu")
    present = ["cpu"]
    if gpu:
        present += [gpu.type, *(f"{gpu.type}:{number}" for number in range(torch.accelerator.device_count()))]
    if name not in present:
        raise EncoderError(f"PyTorch finds no device {name!r} on this machine; it has {', '.join(present)}")
    return torch.device(name)


def converted_tokenizer(checkpoint: Checkpoint) -> Any:
    """For an encoder that keeps its vocabulary in an older format."""
    with _quiet():
        return transformers.AutoTokenizer.from_pretrained(checkpoint.name, **_options(checkpoint)).backend_tokenizer


def _options(checkpoint: Checkpoint) -> dict[str, Any]:
    return {"trust_remote_code": False} | ({} if checkpoint.is_folder else {"revision": checkpoint.revision})


def _quickest_type(device: torch.device) -> torch.dtype:
    """bfloat16 is twice as fast where the hardware has it, and several times slower elsewhere."""
    if device.type != "cpu":
        has_it = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if has_it else torch.float32

    def seconds(kind: torch.dtype) -> float:
        square, times = torch.ones(512, 512, dtype=kind), []
        for _ in range(8):
            start = time.perf_counter()
            square @ square
            times.append(time.perf_counter() - start)
        return min(times)

    return min(torch.float32, torch.bfloat16, key=seconds)


@contextmanager
def _quiet() -> Iterator[None]:
    """transformers would list the weights of heads that we do not use, and draw a bar as it reads the others."""
    verbosity, has_bar = transformers.logging.get_verbosity(), transformers.logging.is_progress_bar_enabled()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    finally:
        transformers.logging.set_verbosity(verbosity)
        if has_bar:
            transformers.logging.enable_progress_bar()
