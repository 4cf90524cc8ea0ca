"""Learning a network of `graphwsd.text.network` with torch, and rounding it to whole numbers."""

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from graphwsd.text.network import PARTS

_BATCH = 512
_FORGOTTEN = torch.tensor([0.2, 0.05, 0.1, 0.0])  # how often each trait is hidden, so that none is relied on


class Examples(NamedTuple):
    traits: NDArray[np.int16]
    """For each example, place and trait, its row."""
    offsets: NDArray[np.float32]
    """What is added to each output. Minus infinity rules one out."""
    right: NDArray[np.bool_]
    """The outputs that agree with the label, which may leave several open."""

    def at(self, rows: Any) -> "Examples":
        return Examples._make(array[rows] for array in self)


def joined(*parts: Examples) -> Examples:
    return Examples._make(map(np.concatenate, zip(*parts, strict=True)))


def learn(examples: Examples, rows: int, *, width: int, units: int, epochs: int, seed: int) -> dict[str, Any]:
    """The network's `PARTS`. `width` is that of an embedding, and `units` that of the hidden layer."""
    torch.manual_seed(seed)
    traits, offsets, right = map(torch.from_numpy, examples)
    embeddings = torch.nn.EmbeddingBag(rows, width, mode="sum", padding_idx=0)
    torch.nn.init.normal_(embeddings.weight[1:], std=0.05)
    places = torch.nn.Linear(traits.shape[1] * width, units, bias=False)
    outputs = torch.nn.Linear(units, offsets.shape[1], bias=False)
    layers = torch.nn.Sequential(torch.nn.Dropout(0.1), places, torch.nn.ReLU(), outputs)
    optimiser = torch.optim.AdamW([*embeddings.parameters(), *layers.parameters()], weight_decay=0.05, fused=True)
    steps = epochs * (len(traits) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, total_steps=steps, pct_start=0.1)
    for _ in range(epochs):
        for batch in torch.randperm(len(traits))[: len(traits) // _BATCH * _BATCH].view(-1, _BATCH):
            seen = traits[batch].long() * (torch.rand(_BATCH, *traits.shape[1:]) >= _FORGOTTEN)
            scores = layers(embeddings(seen.flatten(0, 1)).view(_BATCH, -1)) + offsets[batch]
            loss = scores.logsumexp(1) - scores.masked_fill(~right[batch], -torch.inf).logsumexp(1)
            optimiser.zero_grad()
            loss.mean().backward()
            optimiser.step()
            schedule.step()
    by_place = places.weight.detach().numpy().reshape(units, -1, width).transpose(1, 2, 0)
    return _rounded(embeddings.weight.detach().numpy(), by_place, outputs.weight.detach().numpy())


def _rounded(embeddings: NDArray[Any], places: NDArray[Any], outputs: NDArray[Any]) -> dict[str, Any]:
    embedding_step, place_step = np.abs(embeddings).max() / 127, np.abs(places).max() / 127
    row_step, output_step = np.quantile(np.abs(embeddings @ places), 0.99999) / 127, np.abs(outputs).max() / 1000
    arrays = (
        np.rint(embeddings / embedding_step).astype(np.int8),
        np.rint(places / place_step).astype(np.int8),
        row_step / embedding_step / place_step,
        np.rint(outputs / output_step).astype(np.int16),
        row_step * output_step,
    )
    return dict(zip(PARTS, arrays, strict=True))
