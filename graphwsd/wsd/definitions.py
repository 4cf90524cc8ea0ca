"""What a lexicon says of its ambiguous concepts, as texts for an encoder: "word, word: definition"."""

from collections import Counter, defaultdict
from itertools import accumulate, islice

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.languages import base_language
from graphwsd.encoder.pieces import Marked
from graphwsd.wsd.concepts import Concepts

_MOST_WORDS, _MOST_RELATIVES = 6, 5
_GLOSS_CHARACTERS = 400


def senses_with_rivals(concepts: Concepts) -> NDArray[np.int64]:
    """Those of the words that are spelt like a word with another sense, in any word class or letter case."""
    forms = [lemma.form.lower() for lemma in concepts.lexicon.lemmas]
    pairs = {
        *zip(map(forms.__getitem__, concepts.choice_lemmas.tolist()), concepts.choice_senses.tolist(), strict=True)
    }
    counts = Counter(form for form, _ in pairs)
    return np.unique(np.array([sense for form, sense in pairs if counts[form] > 1], np.int64))


def definitions(concepts: Concepts, wanted: NDArray[np.integer]) -> list[Marked]:
    """A text for each wanted concept. Its last span is the definition, and the others are the concept's words.

    Only an English wordnet's glosses stand alone. Others may be a word or two, or borrowed from English, so they are
    followed by the words of the concept's best connected relatives.
    """
    lexicon, words = concepts.lexicon, defaultdict[int, list[str]](list)
    order = np.argsort(-concepts.choice_uses, kind="stable")
    for concept, lemma in zip(
        concepts.choice_concepts[order].tolist(), concepts.choice_lemmas[order].tolist(), strict=True
    ):
        words[concept].append(lexicon.lemmas[lemma].form)
    glosses = {
        row: sense.gloss for row, sense in zip(concepts.of_sense.tolist(), lexicon.senses, strict=True) if sense.gloss
    }
    glosses |= {row: synset.gloss for row, synset in enumerate(lexicon.synsets) if synset.gloss}
    complete = len(lexicon.synsets) if base_language(lexicon.language) == "en" else 0
    relations, degrees, texts = concepts.relations, np.diff(concepts.relations.indptr), []
    for concept in wanted.tolist():
        own = list(dict.fromkeys(words[concept]))[:_MOST_WORDS]
        parts = [part for part in glosses.get(concept, "")[:_GLOSS_CHARACTERS].split(", ") if part]
        if concept >= complete or not parts:
            near = relations.indices[relations.indptr[concept] : relations.indptr[concept + 1]]
            names = (words[row][0] for row in near[np.lexsort((near, -degrees[near]))].tolist() if words[row])
            parts += list(islice((name for name in names if name not in own and name not in parts), _MOST_RELATIVES))
        text = f"{', '.join(own)}: {', '.join(parts or own)}"
        starts = [0, *accumulate(len(word) + 2 for word in own)]
        spans = [(start, start + len(word)) for start, word in zip(starts, own, strict=False)]
        texts.append(Marked(text, [*spans, (starts[-1], len(text))]))
    return texts
