"""Learn the networks with which the reader tells word classes, names and phrases.

    PYTHONPATH=benchmarks python scripts/word_classes/learn.py DATA en /usr/share/wordnet
    PYTHONPATH=benchmarks python scripts/word_classes/learn.py DATA sv

It takes a few minutes, and needs torch and spaCy with its pipeline en_core_web_lg or sv_core_news_lg, version 3.8.0.
DATA holds en/semcor, sv/ud, sv/text.txt.xz, sv/saldo.xml.gz and sv/saldom.tsv.xz. The result replaces the language's
file in graphwsd/text/learned. The treebanks' development files, by which it is measured, are not read.
"""

import argparse
from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any

import english
import numpy as np
import swedish
from examples import TAGS, Sample, as_unlisted, function_words_as_content, in_doubt, swapped, with_narrow_lexicon
from networks import Examples, joined, learn

from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.lexicons.saldo import read_saldo
from graphwsd.lexicons.wordnet import read_wordnet
from graphwsd.text.dictionary import hashes_of
from graphwsd.text.indexing import build_dictionary
from graphwsd.text.knowledge import LEARNED, knowledge_of
from graphwsd.text.network import CLASS_PLACES, PARTS, PHRASE_PLACES
from graphwsd.text.reader import Reader
from graphwsd.text.traits import FORMS
from graphwsd.wsd.priors import lemma_priors

_FORMS, _FORMS_BESIDE_PHRASES, _PHRASES = 8000, 1500, 3000
_NARROW = 0.15  # of the examples are seen as with a small lexicon
_IN_DISGUISE = 0.25  # of the words are also seen as another word, and as one that the lexicon lacks
_FEW = {"en": 30, "sv": 8}  # one in so many of those is also seen as a function word
_SWEDISH_LINES, _TREEBANK_WEIGHT = 45_000, 12
_PIPELINES = {"en": "en_core_web_lg", "sv": "sv_core_news_lg"}


class Learner:
    """Holds a reader, which knows what has been learned so far."""

    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        self.lexicon, self.seed, self.random = lexicon, seed, np.random.default_rng(seed)
        choices = np.zeros(sum(len(lemma.senses) for lemma in lexicon.lemmas))
        self.reader = Reader(build_dictionary(lexicon, lemma_priors(lexicon), choices), lexicon.language)
        self.arrays: dict[str, Any] = {}
        for name, places in (("classes", CLASS_PLACES), ("phrases", PHRASE_PLACES)):
            blank = (
                np.zeros((FORMS, 1), np.int8),
                np.zeros((places, 1, 1), np.int8),
                1,
                np.zeros((TAGS, 1), np.int16),
                0,
            )
            self._know(
                name, hashes=np.zeros(0, np.uint64), rows=np.zeros(0, np.int16), **dict(zip(PARTS, blank, strict=True))
            )

    def choose_vocabulary(self, *samples: Sample) -> None:
        """Give a row to each common phrase, in all its forms, and then to each common word."""
        entries = sum((sample.entries() for sample in samples), Counter[str]())
        rows = {entry: FORMS + at for at, (entry, count) in enumerate(entries.most_common(_PHRASES)) if count > 2}
        lemmas = [lemma for lemma in self.lexicon.lemmas if lemma.form.lower() in rows]
        forms = {form: rows[lemma.form.lower()] for lemma in lemmas for form in (*lemma.inflections, lemma.form)}
        hashes = hashes_of(self.reader.dictionary.letters, list(forms))
        self._know("phrases", hashes=hashes, rows=np.array(list(forms.values()), np.int16))
        words, counts = np.unique(np.concatenate([sample.tokens["hash"] for sample in samples]), return_counts=True)
        self._first_word = FORMS + len(rows)
        common = words[np.argsort(-counts, kind="stable")[:_FORMS]]
        self._know("classes", hashes=common, rows=np.arange(len(common), dtype=np.int16) + self._first_word)
        for sample in samples:
            sample.read()

    def learn_classes(self, words: Examples) -> None:
        doubtful, others = in_doubt(words), words.at(self.random.random(len(words.right)) < _IN_DISGUISE)
        rare = swapped(
            others.at(slice(None, None, _FEW[self.lexicon.language])), function_words_as_content(doubtful), self.random
        )
        examples = joined(doubtful, swapped(others, doubtful, self.random), rare, as_unlisted(others))
        examples = with_narrow_lexicon(examples, self.reader, self.lexicon.language, _NARROW, self.random)
        self._know(
            "classes", **learn(examples, self._first_word + _FORMS, width=32, units=64, epochs=3, seed=self.seed)
        )

    def learn_phrases(self, examples: Examples, epochs: int) -> None:
        rows = self._first_word + _FORMS_BESIDE_PHRASES
        examples = with_narrow_lexicon(examples, self.reader, self.lexicon.language, _NARROW, self.random)
        examples.traits[examples.traits >= rows] = 0
        learned = learn(examples, rows, width=16, units=32, epochs=epochs, seed=self.seed)
        self._know("phrases", **learned | {"outputs": learned["outputs"][:1] - learned["outputs"][1:]})

    def _know(self, name: str, **arrays: Any) -> None:
        self.arrays |= {f"{name}.{part}": array for part, array in arrays.items()}
        if "phrases.step" in self.arrays:
            self.reader.knowledge = knowledge_of(self.lexicon.language, self.reader.dictionary, self.arrays)


def learn_english(learner: Learner, data: Path, pipeline: str) -> None:
    sentences = chain(english.semcor(data / "en/semcor", learner.lexicon), english.wordnet_examples(learner.lexicon))
    twice = 2 * list(english.tagged(sentences, pipeline))  # each time written in another way
    text = Sample(learner.reader, learner.lexicon, english.passages(twice, learner.random))
    learner.choose_vocabulary(text)
    learner.learn_classes(text.class_examples(text.labelled_tags()))
    text.read()
    learner.learn_phrases(text.phrase_examples(english.is_meant, learner.random), epochs=6)


def learn_swedish(learner: Learner, data: Path, pipeline: str) -> None:
    reader, lexicon = learner.reader, learner.lexicon
    treebank = Sample(reader, lexicon, swedish.treebank(data / "sv/ud/sv_talbanken-ud-test.conllu.xz"))
    text = Sample(reader, lexicon, swedish.tagged(data / "sv/text.txt.xz", _SWEDISH_LINES, pipeline, learner.random))
    learner.choose_vocabulary(treebank, text)
    checked = _TREEBANK_WEIGHT * [treebank.class_examples(treebank.labelled_tags())]
    learner.learn_classes(joined(text.class_examples(swedish.likely_tags(text)), *checked))
    text.read()
    learner.learn_phrases(text.phrase_examples(swedish.Phrases(text).is_meant, learner.random), epochs=10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("language", choices=["en", "sv"])
    parser.add_argument("wordnet", type=Path, nargs="?")
    parser.add_argument("--pipeline", help="the name or folder of spaCy's pipeline")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.language == "en":
        lexicon, learn_language = read_wordnet(options.wordnet), learn_english
    else:
        lexicon = read_saldo(options.data / "sv/saldo.xml.gz", morphology=options.data / "sv/saldom.tsv.xz")
        learn_language = learn_swedish
    learner = Learner(lexicon, options.seed)
    learn_language(learner, options.data, options.pipeline or _PIPELINES[options.language])
    np.savez_compressed(LEARNED / f"{options.language}.npz", **learner.arrays)


if __name__ == "__main__":
    main()
