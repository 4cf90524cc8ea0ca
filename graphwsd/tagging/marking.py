"""The sentences that an encoder reads, rebuilt from tokens so that every format gives it the same."""

import re
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from graphwsd.encoder.pieces import Marked
from graphwsd.text.grid import NOTHING
from graphwsd.text.reader import Analysis

REACH = 64
"""The pieces that the encoder sees at the least on either side of a word, if its sentence has as many."""

_LINE_END = re.compile(r"[-\u2010\u00ad]\s*[\r\n]\s*")  # inside a word that was broken to fit a page


def marked_sentences(analysis: Analysis, numbers: NDArray[np.integer]) -> list[Marked]:
    """Each sentence that has any of the words with these rising `numbers`, and a span for each of those."""
    data, words = analysis.data.tobytes(), analysis.words

    def spelt(start: int, stop: int) -> str:
        return _LINE_END.sub("", data[start:stop].decode())

    sentences, firsts = np.unique(words["sentence"][numbers], return_index=True)
    starts, stops = np.searchsorted(words["sentence"], [sentences, sentences + 1]).tolist()
    chosen, marked = words[numbers][["start", "stop", "first", "last"]].tolist(), []
    for first, last, start, stop in zip(firsts, [*firsts[1:], len(chosen)], starts, stops, strict=False):
        opening = int(words["first"][start])
        tokens = analysis.tokens[opening : words["last"][start:stop].max() + 1][["start", "stop", "gap"]].tolist()
        texts = [" " * (gap != NOTHING) + spelt(a, b) for a, b, gap in tokens]
        texts[0] = texts[0].removeprefix(" ")
        ends, spans = list(accumulate(map(len, texts))), []
        for a, b, own, final in chosen[first:last]:
            # A word can be a piece of a token, or a phrase whose later tokens lie beyond its `stop`.
            begins = ends[own - opening] - len(spelt(a, tokens[own - opening][1]))
            spans.append((begins, ends[final - opening] if final > own else begins + len(spelt(a, b))))
        marked.append(Marked("".join(texts).replace("_", " "), spans))
    return marked
