"""Contexts as a masked language model sees them."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import cache
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.instances import Instance
from graphwsd.induction.merging import split_and_merge
from graphwsd.induction.words import Floats, Partition, Word, digest, membership, unit

try:
    import torch
    import transformers
    from torch.nn.functional import normalize
    from torch.nn.utils.rnn import pad_sequence
except ImportError as error:
    raise GraphwsdError(
        "--encoder needs torch and transformers: pip install '.[encoder]' in graphwsd's folder"
    ) from error

GAP = 0.1
REACH = 20
"""Tokens kept on each side of the target."""

_BACKGROUND = 128  # contexts
_RARE_FORM = 3  # contexts
_DIRECTIONS = 5
_TOKENS_PER_DIRECTION = 400
_CHARACTERS_PER_TOKEN = 16
_TARGET_TOKENS = 16
_BATCH_TOKENS = {"cpu": 1024, "gpu": 16384}
_THREAD_SAFE = ("cpu", "cuda")
"""On other devices, such as Apple's, two threads at once can crash the process."""
_loading, _device_in_use = Lock(), Lock()


class Excerpt(NamedTuple):
    """The model's input, in which `ids[first:stop]` is the target."""

    ids: list[int]
    first: int
    stop: int


class EncoderMethod:
    """It holds the model's name and not the model, so each worker of a cluster loads that for itself, once."""

    def __init__(self, model: str, words: Sequence[Word], device: str | None = None) -> None:
        self._name, self._device = model, device
        contexts = (context for word in words for context in word.contexts)
        sample = heapq.nsmallest(_BACKGROUND, contexts, key=lambda context: digest(context.text, context.start))
        # What all tokens share, and the few ways in which they differ most, say nothing of a word's sense.
        tokens = load(model, device).surroundings(sample)
        self._mean = tokens.sum(0) / max(len(tokens), 1)
        tokens -= self._mean
        dropped = min(_DIRECTIONS, len(tokens) // _TOKENS_PER_DIRECTION, tokens.shape[1] // 16)
        self._directions = np.linalg.eigh(tokens.T @ tokens)[1][:, ::-1][:, :dropped]

    def __call__(self, word: Word, senses: int | None, seed: int) -> Partition:
        return split_and_merge(word.contexts, self.embed, GAP, senses)

    def embed(self, contexts: Sequence[Instance]) -> Floats:
        """A unit vector for each context."""
        vectors = load(self._name, self._device).targets(contexts) - self._mean
        forms = [context.text[context.start : context.stop].lower() for context in contexts]
        return _less_inflection(unit(vectors - vectors @ self._directions @ self._directions.T), forms)


def _less_inflection(vectors: Floats, forms: Sequence[str]) -> Floats:
    """A model sets "swam" apart from "swimming". Half of that is removed, since a form also hints at a sense."""
    members = membership(np.unique(forms, return_inverse=True)[1])
    offsets = members.T @ (vectors - vectors.mean(0)) / (members.sum(0)[:, None] + _RARE_FORM)
    return unit(vectors - members @ offsets / 2)


class Encoder:
    def __init__(self, name: str, device: str | None) -> None:
        chosen = _device(device)
        self.tokenizer, self.model = _pretrained(name)
        self._turn = nullcontext() if chosen.type in _THREAD_SAFE else _device_in_use
        with self._turn:
            self.model.to(chosen)
        self._batch_tokens = _BATCH_TOKENS["cpu" if chosen.type == "cpu" else "gpu"]
        # Room for the special tokens, and for the positions that some models reserve.
        room = min(self.tokenizer.model_max_length, getattr(self.model.config, "max_position_embeddings", 512)) - 4
        self._target_tokens = min(_TARGET_TOKENS, room // 3)
        self._reach = min(REACH, (room - self._target_tokens) // 2)

    def window(self, instance: Instance) -> Excerpt:
        _, text, start, stop, *_ = instance
        cut = max(0, start - self._reach * _CHARACTERS_PER_TOKEN)
        encoded = self.tokenizer(
            text[cut : stop + self._reach * _CHARACTERS_PER_TOKEN],
            return_offsets_mapping=True,
            return_special_tokens_mask=True,
            verbose=False,
        )
        ids, spans = encoded["input_ids"], encoded["offset_mapping"]
        plain = [place for place, special in enumerate(encoded["special_tokens_mask"]) if not special]
        if not plain:
            return Excerpt(ids, 0, len(ids))
        # The tokenizer may drop the target, as it does a control character. A neighbour then stands for it.
        first = next((place for place in plain if spans[place][1] > start - cut), plain[-1])
        last = max((place for place in plain if spans[place][0] < stop - cut), default=first)
        size = min(max(last - first, 0) + 1, self._target_tokens)
        low, high = max(plain[0], first - self._reach), min(plain[-1] + 1, first + size + self._reach)
        first += plain[0] - low
        return Excerpt(ids[: plain[0]] + ids[low:high] + ids[plain[-1] + 1 :], first, first + size)

    def targets(self, contexts: Sequence[Instance]) -> Floats:
        """The mean of each target's tokens."""
        windows = [self.window(context) for context in contexts]
        found = {row: states[windows[row].first : windows[row].stop].mean(0) for row, states in self._states(windows)}
        return unit(np.array([found[row] for row in range(len(windows))]))

    def surroundings(self, contexts: Sequence[Instance]) -> Floats:
        """Every token around the targets."""
        windows = [self.window(context) for context in contexts]
        parts = []
        for row, states in self._states(windows):
            ids, first, stop = windows[row]
            plain = ~np.isin(ids, self.tokenizer.all_special_ids)
            plain[first:stop] = False
            parts.append(states[plain])
        return unit(np.concatenate(parts))

    def _states(self, windows: Sequence[Excerpt]) -> Iterator[tuple[int, Floats]]:
        """Each window's number, and its tokens' states summed over the top third of the layers."""
        for rows in self._batches(windows):
            ids = [torch.tensor(windows[row].ids) for row in rows]
            padded = pad_sequence(ids, batch_first=True, padding_value=self.tokenizer.pad_token_id or 0)
            mask = pad_sequence([torch.ones_like(row) for row in ids], batch_first=True)
            with self._turn, torch.inference_mode():
                states = self._forward(padded, mask)
            yield from ((row, state[: len(windows[row].ids)]) for row, state in zip(rows, states, strict=True))

    def _forward(self, ids: torch.Tensor, mask: torch.Tensor) -> Floats:
        """All work on the device. No tensor there outlives the call."""
        device = self.model.device
        output = self.model(ids.to(device), attention_mask=mask.to(device), output_hidden_states=True)
        layers = torch.stack(output.hidden_states[-max(1, len(output.hidden_states) // 3) :])
        return normalize(layers, dim=-1).sum(0).cpu().numpy()

    def _batches(self, windows: Sequence[Excerpt]) -> Iterator[list[int]]:
        """Windows of like length go together, so that little is spent on padding."""
        rows = sorted(range(len(windows)), key=lambda row: -len(windows[row].ids))
        while rows:
            size = max(1, self._batch_tokens // len(windows[rows[0]].ids))
            yield rows[:size]
            rows = rows[size:]


def load(name: str, device: str | None = None) -> Encoder:
    """Once for each process."""
    with _loading:
        return _loaded(name, device)


_loaded = cache(Encoder)


def _device(name: str | None) -> torch.device:
    """The device that is named, or else the GPU if there is one."""
    gpu = torch.accelerator.current_accelerator(check_available=True)
    if name is None:
        return gpu or torch.device("cpu")
    present = ["cpu"]
    if gpu:
        present += [gpu.type, *(f"{gpu.type}:{number}" for number in range(torch.accelerator.device_count()))]
    if name.lower() not in present:
        raise GraphwsdError(f"PyTorch finds no device {name!r} on this machine; it has {', '.join(present)}")
    return torch.device(name.lower())


def _pretrained(name: str) -> tuple[Any, Any]:
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()  # it would list the weights of heads that we do not use
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, split_special_tokens=True, trust_remote_code=False)
        model = transformers.AutoModelForMaskedLM.from_pretrained(name, trust_remote_code=False)
    except Exception as error:  # each model type and file format has errors of its own
        cause = str(error).strip().partition("\n")[0]
        raise GraphwsdError(f"cannot load {name!r} as a masked language model, by name or folder: {cause}") from error
    finally:
        transformers.logging.set_verbosity(verbosity)
    if not tokenizer.is_fast:
        raise GraphwsdError(f"the tokenizer of {name!r} cannot say where its tokens lie in the text; use another model")
    return tokenizer, model.base_model.float().eval()
