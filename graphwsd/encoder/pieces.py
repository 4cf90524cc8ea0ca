"""From texts with marked words to the encoder's input."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

Span = tuple[int, int]

_WORD_PIECES = 48
_CHARACTERS_PER_PIECE = 16  # few pieces are longer, so no more of a long text need be cut into pieces


class Marked(NamedTuple):
    text: str
    spans: Sequence[Span]
    """The characters of each word or phrase that is to get a vector, in rising order of their starts."""


class Excerpt(NamedTuple):
    """One input to the encoder."""

    ids: list[int]
    first: int
    """The number of its first span, among those of all the texts."""
    spans: list[Span]
    """In `ids`."""


class Cutter:
    def __init__(self, tokenizer: Any, room: int) -> None:
        """`room` is the most pieces that an excerpt may have, besides the special ones around it."""
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # so that "[SEP]" in a text stays text
        self.tokenizer, self._room = tokenizer, room
        self.special_ids = [number for number, token in tokenizer.get_added_tokens_decoder().items() if token.special]

    def excerpts(self, texts: Sequence[Marked], reach: int) -> list[Excerpt]:
        """Each span lies in one, with `reach` pieces on either side if its text has them. Near spans share one."""
        longest = min(_WORD_PIECES, self._room // 3)
        reach = min(reach, (self._room - longest) // 2)
        trimmed = [_trimmed(text, reach * _CHARACTERS_PER_PIECE) for text in texts if text.spans]
        excerpts, first = [], 0
        for text, encoded in zip(trimmed, self.tokenizer.encode_batch([one.text for one in trimmed]), strict=True):
            for ids, spans in _cut(encoded, text.spans, self._room, reach, longest):
                excerpts.append(Excerpt(ids, first, spans))
                first += len(spans)
        return excerpts


def _trimmed(marked: Marked, margin: int) -> Marked:
    text, spans = marked
    cut = max(0, spans[0][0] - margin)
    text = text[cut : max(stop for _, stop in spans) + margin].encode(errors="replace").decode()
    return Marked(text, [(start - cut, stop - cut) for start, stop in spans] if cut else spans)


def _cut(
    encoded: Any, spans: Sequence[Span], room: int, reach: int, longest: int
) -> Iterator[tuple[list[int], list[Span]]]:
    ids, special = encoded.ids, encoded.special_tokens_mask
    if all(special):
        yield ids, [(0, len(ids))] * len(spans)
        return
    opening, closing = special.index(0), len(ids) - special[::-1].index(0)
    starts, stops = zip(*encoded.offsets[opening:closing], strict=True)
    groups: list[list[Span]] = []
    for start, stop in spans:
        # The tokenizer may drop a word, as it does a control character. A neighbour then stands for it.
        first = min(bisect_right(stops, start), len(stops) - 1)
        last = min(max(bisect_left(starts, stop), first + 1), first + longest)
        if not groups or min(last + reach, len(stops)) - max(groups[-1][0][0] - reach, 0) > room:
            groups.append([])
        groups[-1].append((first, last))
    plain = ids[opening:closing]
    for group in groups:
        low, high = max(group[0][0] - reach, 0), max(last for _, last in group) + reach
        moved = [(first + opening - low, last + opening - low) for first, last in group]
        yield ids[:opening] + plain[low:high] + ids[closing:], moved
