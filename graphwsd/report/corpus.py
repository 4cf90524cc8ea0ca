"""A corpus's page: for each word its clusters and senses, and its sampled lines with their places on a map."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, count
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from graphwsd.base.arrays import Floats
from graphwsd.base.instances import Instance
from graphwsd.base.progress import Progress, tracked
from graphwsd.induction.clusters import FITS, Clusterer, find_clusters
from graphwsd.induction.features import CountMethod
from graphwsd.induction.words import REACH, SAMPLE, Partition, Word, count_words, group, sides
from graphwsd.report.maps import flatten
from graphwsd.report.sampling import WIDTH, Cell, Line, thinned
from graphwsd.text.analyser import Analyser

FEWEST_TO_MAP = 8


def corpus_data(cells: list[Cell], lexicon: str | None, analyser: Analyser, progress: Progress) -> dict[str, Any]:
    """The commonest word first, but stop words last. Words share their sentences and files, so lines number them."""
    by_word = defaultdict(list)
    for cell in sorted(thinned(cells), key=lambda cell: (_label(cell.cluster), _label(cell.sense))):
        by_word[cell.lemma, cell.pos or ""].append(cell)
    entries = sorted(
        map(_ShownWord, by_word.values()),
        key=lambda entry: (entry.is_stop_word(analyser), -entry.size, entry.word.name),
    )
    if mapped := [entry for entry in entries if len(entry.word.copies) >= FEWEST_TO_MAP]:
        method = CountMethod(analyser, [entry.word for entry in entries], (), 0, progress)
        with threadpool_limits(1, "blas"):  # the matrices are small, so threads would mostly wait
            for entry in tracked(mapped, "Drawing maps", len(mapped), progress):
                vectors = method.embed(entry.word.contexts)
                entry.place(flatten(vectors))
                entry.find_keywords(analyser, vectors)
    texts: dict[str, int] = defaultdict(count().__next__)
    words = [entry.data(analyser, texts) for entry in tracked(entries, "Marking keywords", len(entries), progress)]
    return {"words": words, "texts": list(texts), "lexicon": lexicon}


class _ShownWord:
    """One word. Each of its lines has a number, which is its instance's id."""

    def __init__(self, cells: list[Cell]) -> None:
        self.cells, self.size = cells, sum(cell.size for cell in cells)
        self.lines = [(number, _shown(line)) for number, cell in enumerate(cells) for line in cell.lines]
        self.word: Word = group(self._instances())[0]
        self._points: dict[int, list[int]] = {}
        self._keywords: dict[str, list[str]] = {}

    def is_stop_word(self, analyser: Analyser) -> bool:
        return not analyser.is_content(analyser.normalise(self.word.lemma))

    def place(self, points: Floats) -> None:
        for copies, point in zip(self.word.copies, (1000 * points).round().astype(int).tolist(), strict=True):
            self._points |= {int(instance.id): point for instance in copies}

    def find_keywords(self, analyser: Analyser, vectors: Floats) -> None:
        """A sense's keywords are found as a cluster's are. In a sample, a word of just one line is mere chance."""
        senses, labels = np.unique(list(map(self._sense, self.word.contexts)), return_inverse=True)
        if not any(senses):
            return
        bags = count_words(analyser, self.word)
        job = Clusterer(lambda *_: Partition(labels, vectors[:SAMPLE] @ vectors[:SAMPLE].T), analyser, None, 0)
        for found in find_clusters(job, replace(self.word, bags=bags)):
            sense = self._sense(found.members[0])
            recurring = set(compress(bags.forms, (bags.counts[senses[labels] == sense] > 0).sum(0) > 1))
            self._keywords[sense] = [word for word in found.keywords if analyser.normalise(word) in recurring]

    def data(self, analyser: Analyser, texts: dict[str, int]) -> dict[str, Any]:
        views = {
            "clusters": [cell.cluster and _judged(cell.cluster) for cell in self.cells],
            "senses": [
                cell.sense and cell.sense | {"keywords": self._keywords.get(_label(cell.sense))} for cell in self.cells
            ],
        }
        keywords = {word for view in views.values() for found in view if found for word in found["keywords"] or ()}
        return {
            "lemma": self.word.lemma,
            "pos": self.word.pos,
            "size": self.size,
            "cells": [cell.size for cell in self.cells],
            "views": {view: self._groups(groups) for view, groups in views.items() if any(groups)}
            or {"contexts": self._groups(views["clusters"])},
            "lines": [
                [cell, texts[line.text], *_span(line), texts[line.document], *line[-3:], self._points.get(number)]
                for number, (cell, line) in enumerate(self.lines)
            ],
            "keywords": self._places(sorted(keywords), analyser) if keywords else [],
        }

    def _places(self, keywords: list[str], analyser: Analyser) -> list[tuple[str, list[tuple[int, int, int]]]]:
        """A keyword is a lemma. For each, the line, start and stop of every word that has that lemma."""
        places: dict[str, list[tuple[int, int, int]]] = {analyser.normalise(word): [] for word in keywords}
        instances = list(self._instances())
        for number, (instance, around) in enumerate(zip(instances, sides(analyser, instances), strict=True)):
            offsets = max(0, instance.start - REACH), instance.stop
            for offset, tokens in zip(offsets, around, strict=True):
                for token in tokens:
                    if token.lemma in places:
                        places[token.lemma].append((number, offset + token.start, offset + token.stop))
        return [(word, places[analyser.normalise(word)]) for word in keywords]

    def _groups(self, of_cells: list[Any]) -> list[dict[str, Any]]:
        """The distinct clusters or senses, each with its cells. The largest comes first, and those with none last."""
        groups: dict[str, dict[str, Any]] = {}
        sizes: Counter[str] = Counter()
        for number, (found, cell) in enumerate(zip(of_cells, self.cells, strict=True)):
            known = {field: value for field, value in (found or {}).items() if value not in (None, [])}
            groups.setdefault(_label(found), known | {"cells": []})["cells"].append(number)
            sizes[_label(found)] += cell.size
        return [groups[label] for label in sorted(groups, key=lambda label: (not label, -sizes[label]))]

    def _instances(self) -> Iterator[Instance]:
        lemma, pos, *_ = self.cells[0]
        for number, (_, line) in enumerate(self.lines):
            yield Instance(str(number), line.text, *_span(line), lemma, pos)

    def _sense(self, instance: Instance) -> str:
        return _label(self.cells[self.lines[int(instance.id)][0]].sense)


def _label(cluster_or_sense: dict[str, Any] | None) -> str:
    return (cluster_or_sense or {}).get("label") or ""


def _judged(cluster: dict[str, Any]) -> dict[str, Any]:
    """Novelty is about the lexicon that it was last compared with. A user may since have linked it to a sense."""
    is_linked = any(match["lexicon"] == cluster["compared"] for match in cluster["matches"])
    if (cluster["novelty"] or 0) > 1 - FITS and not is_linked:
        return cluster | {"missing": True}
    return cluster | {"nearest": None}


def _span(line: Line) -> tuple[int, int]:
    return len(line.left), len(line.left) + len(line.word)


def _shown(line: Line) -> Line:
    return line._replace(
        left="…" + line.left[-WIDTH:] if len(line.left) > WIDTH else line.left,
        right=line.right[:WIDTH] + "…" if len(line.right) > WIDTH else line.right,
        document=line.document.replace("\\", "/").rpartition("/")[2],  # a page is shared, and folders are private
        typicality=line.typicality and round(line.typicality, 3),
        probability=line.probability and round(line.probability, 2),
    )
