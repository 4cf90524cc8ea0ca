"""Keys: `id sense…` for disambiguation, and `lemma.pos id label[/weight]…` for induction."""

import re
from collections.abc import Iterable, Iterator, Sequence

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.formats.annotations import Annotated
from graphwsd.formats.answers import Clustered, Labelled, word_name

_SPACE = re.compile(r"\s")
_WEIGHTED = re.compile(r"(.+)/(\d*\.?\d+(?:[eE][+-]?\d+)?)")


def write(tagged: Annotated) -> bytes:
    """An unknown word gets no line. In running text, `start-stop` stands for the id."""
    ids, offsets = tagged.places
    if ids is None:
        assert offsets is not None
        ids = [f"{start}-{stop}" for start, stop in offsets.tolist()]
    return _lines((name, sense) for name, sense in zip(ids, tagged.senses, strict=True) if sense is not None)


def write_clusters(contexts: Sequence[Clustered]) -> bytes:
    return _lines((word_name(instance.lemma, instance.pos), instance.id, cluster) for instance, cluster, _ in contexts)


def _lines(rows: Iterable[tuple[str, ...]]) -> bytes:
    return "".join(" ".join([_SPACE.sub("%20", field) for field in row]) + "\n" for row in rows).encode()


def read_labels(source: Source, fields: Sequence[str]) -> Iterator[tuple[int | None, Labelled]]:
    rows = [
        (line, [field.replace("%20", " ") for field in text.partition("!!")[0].split()])  # Senseval's comment sign
        for line, text in source.lines()
    ]
    rows = [(line, cells) for line, cells in rows if cells and cells[0] != "#"]
    by_word = _names_words([cells for _, cells in rows])
    for line, cells in rows:
        if len(cells) < 2 + by_word:
            expected = "a word, an id and a label" if by_word else "an id and a sense"
            raise InputError(source.name, line, f"expected {expected}, but found only {' '.join(cells)[:80]!r}")
        if by_word:
            yield line, Labelled(cells[1], cells[0], _best_first(cells[2:]))
        else:
            yield line, Labelled(cells[0], "", cells[1:])


def _names_words(rows: list[list[str]]) -> bool:
    """Whether lines start with a word, which recurs or starts the id, and not with an id that has several senses."""
    full = [cells for cells in rows if len(cells) > 2]
    recurs = len({cells[0] for cells in full}) < len(full)
    return len(full) > len(rows) / 2 and (recurs or all(cells[1].startswith(cells[0] + ".") for cells in full))


def _best_first(labels: list[str]) -> list[str]:
    weighted = [(match[1], float(match[2])) if (match := _WEIGHTED.fullmatch(text)) else (text, 1.0) for text in labels]
    return [label for label, _ in sorted(weighted, key=lambda pair: -pair[1])]
