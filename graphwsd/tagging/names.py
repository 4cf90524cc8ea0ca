"""The strings of a model: the lemmas, and what is known of each sense."""

from itertools import chain, pairwise

import numpy as np

from graphwsd.base.kernels import as_array
from graphwsd.formats.annotations import Names
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.lexicons.wordnet.supersenses import supersenses_of


def names_of(lexicon: Lexicon) -> Names:
    glosses, supersenses = {synset.id: synset.gloss for synset in lexicon.synsets}, supersenses_of(lexicon)
    ilis, synsets = {synset.id: synset.ili for synset in lexicon.synsets}, [x.synset or "" for x in lexicon.senses]
    columns = [
        [sense.id for sense in lexicon.senses],
        [sense.gloss or glosses.get(sense.synset or "", "") for sense in lexicon.senses],
        [lemma.form for lemma in lexicon.lemmas],
        [lemma.pos for lemma in lexicon.lemmas],
        synsets,
        [ilis.get(synset) or "" for synset in synsets],
        [supersenses.get(synset, "") for synset in synsets],
    ]
    strings = [string.encode(errors="replace") for string in chain(*columns)]
    offsets = np.cumsum([0, *map(len, strings)], dtype=np.int64)
    firsts = np.cumsum([0, *map(len, columns)])
    text = as_array(b"".join(strings))
    ids_and_forms = np.concatenate([text[: offsets[firsts[1]]], text[offsets[firsts[2]] : offsets[firsts[4]]]])
    return Names(text, np.unique(ids_and_forms), *(offsets[a : b + 1] for a, b in pairwise(firsts)))
