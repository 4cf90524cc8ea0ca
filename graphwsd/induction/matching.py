"""Which of a word's senses in a lexicon fit its clusters, and so which clusters the lexicon lacks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import ndtr

from graphwsd.base.arrays import Floats, unit
from graphwsd.induction.clusters import FITS, Cluster, Match
from graphwsd.lexicons.lexicon import Lemma, Lexicon
from graphwsd.tagging.batch import gather
from graphwsd.tagging.building import build_tables
from graphwsd.tagging.terms import context_weights
from graphwsd.tagging.weights import Scoring, Weights
from graphwsd.tagging.window import Window
from graphwsd.text.analyser import Analyser
from graphwsd.text.grammar import CLASS_OF
from graphwsd.text.reader import Reader

_CONTEXTS = 200
_WINDOW = Window.of(Scoring(window=200, decay=0.5))
_NEAREST = 3
_REFERENCES = 2000
_CONTRAST = 0.5
_EVEN_ODDS = 0.5  # in standard deviations


class Matcher:
    """Compares the words around a cluster's contexts with the sense vectors of a trained lexicon."""

    def __init__(self, name: str, lexicon: Lexicon, weights: Weights) -> None:
        self._name, self._lexicon = name, lexicon
        self._senses, self._contexts = unit(weights.sense_vectors), weights.context_vectors
        self._dictionary = build_tables(lexicon, weights).dictionary
        self._reader = Reader(self._dictionary, lexicon.language)
        self._spell = Analyser(lexicon.language).normalise
        self._lemmas: dict[str, list[Lemma]] = defaultdict(list)
        for lemma in lexicon.lemmas:
            self._lemmas[self._spell(lemma.form)].append(lemma)

    def match(self, words: Sequence[Sequence[Cluster]]) -> Iterator[list[Cluster]]:
        """Each word's clusters, with `matches` added to, and `novelty` and `nearest` from this lexicon."""
        profiles = [np.array([self._profile(cluster) for cluster in clusters]) for clusters in words]
        total = sum(profile.mean(0) for profile in profiles)
        for clusters, profile in zip(words, profiles, strict=True):
            # What the other words' contexts have too is the corpus's style. A few words say little of it.
            style = (total - profile.mean(0)) / (len(words) + 3)
            yield list(self._matched(clusters, unit(profile - style)))

    def _matched(self, clusters: Sequence[Cluster], profiles: Floats) -> Iterator[Cluster]:
        own = self._candidates(clusters[0])
        cosines = profiles @ self._senses.T
        reference = cosines[:, :: len(self._senses) // _REFERENCES + 1]
        fits = (cosines[:, own] - reference.mean(1, keepdims=True)) / (reference.std(1, keepdims=True) + 1e-9)
        fits -= _CONTRAST * fits.mean(0)  # a sense that suits every cluster alike is less sure of each
        cosines[:, own] = -np.inf
        for cluster, fit, near in zip(clusters, fits, cosines, strict=True):
            scores = ndtr((fit - _EVEN_ODDS) * cluster.size / (cluster.size + 2)).astype(float).round(3).tolist()
            found = [Match(self._name, self._id(row), score) for row, score in zip(own, scores, strict=True)]
            matches = [*cluster.matches, *(match for match in found if match.score >= FITS)]
            nearest = np.argsort(-near.round(4), kind="stable")[:_NEAREST]  # ties must not depend on the processor
            yield replace(
                cluster,
                matches=tuple(sorted(matches, key=lambda match: -match.score)),
                novelty=round(1 - max(scores, default=0.0), 3),
                nearest=tuple(self._id(row) for row in nearest if near[row] > 0),
            )

    def _id(self, row: int) -> str:
        return self._lexicon.senses[row].id

    def _candidates(self, cluster: Cluster) -> list[int]:
        """The rows of the word's senses. A part of speech that the lexicon knows narrows them."""
        lemmas = self._lemmas.get(self._spell(cluster.lemma)) or self._lemmas[cluster.lemma.lower().replace("_", " ")]
        if (kind := CLASS_OF.get((cluster.pos or "").lower())) is not None:
            lemmas = [lemma for lemma in lemmas if CLASS_OF.get(lemma.pos.lower(), kind) == kind] or lemmas
        return sorted({self._lexicon.sense_rows[sense] for lemma in lemmas for sense in lemma.senses})

    def _profile(self, cluster: Cluster) -> Floats:
        """The mean direction of the contexts, whose words are found and weighed as in tagging."""
        analysis = self._reader.marked(cluster.members[:: cluster.size // _CONTEXTS + 1])
        analysis.words["sentence"] = 0  # a cluster's topic shows in the sentences around too
        batch = gather(self._dictionary, analysis, 0, len(analysis.data))
        items, weights, _ = context_weights(_WINDOW, self._dictionary.lemmas, batch, batch.targets)
        return unit(np.einsum("tw,twd->td", weights, self._contexts[batch.items["lemma"][items]])).mean(
            0, dtype=np.float32
        )
