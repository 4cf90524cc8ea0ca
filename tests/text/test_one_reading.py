"""Training, tagging and induction find the same words in the same text."""

from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd import Tagger
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Sense
from graphwsd.tagging.model_folder import write_model
from graphwsd.text.analyser import Analyser
from graphwsd.text.reader import Reader
from graphwsd.text.spans import read_each, word_spans
from graphwsd.wsd.ppr import PprOptions, train_ppr
from graphwsd.wsd.vocabulary import TrainingWords


def lexicon_of(language, *entries):
    """Each entry is a lemma and its other forms."""
    lemmas = [Lemma(form, "", "", (form,), (1,), tuple(forms)) for form, *forms in entries]
    return Lexicon(language, [Sense(lemma.form) for lemma in lemmas], lemmas)


def learned(lexicon, text, read=TrainingWords.read):
    words = TrainingWords(lexicon, np.zeros(len(lexicon.lemmas), np.float32))
    stream, _ = read(words, [text])
    return [list(words.words)[word] for word in stream if word >= 0]


SWEDISH = lexicon_of("sv", ("mål", "målen"), ("stöd",), ("EU",), ("hamn", "hamnen"), ("äta upp", "äter upp"))


@pytest.mark.parametrize(
    ("lexicon", "text", "lemmas"),
    [
        (SWEDISH, normalize("NFD", "Målen: stöd till hamnen."), ["mål", "stöd", "hamn"]),
        (SWEDISH, "EU:s stöd/mål (”hamnen”)", ["eu", "stöd", "mål", "hamn"]),
        (
            lexicon_of("en", ("otter", "otters"), ("willow",)),
            "The otter's willow_bed…OTTERS",
            ["otter", "willow", "otter"],
        ),
        (lexicon_of("zh", ("电脑",), ("经济",), ("改变",)), "他們的電腦改變了經濟。", ["电脑", "改变", "经济"]),
    ],
)
def test_all_three_find_the_same_words(tmp_path, lexicon, text, lemmas):
    write_model(lexicon, train_ppr(lexicon, PprOptions(dimensions=8)), tmp_path / "model", origin={})
    analyser, answers = Analyser(lexicon.language), Tagger(tmp_path / "model").tag(text)
    induced = {(word.start, word.stop): word.lemma for word in next(analyser.words([text]))}
    assert [analyser.normalise(answer.lemma) for answer in answers] == lemmas
    assert [word for word in learned(lexicon, text) if word in lemmas] == lemmas
    assert [induced[answer.start, answer.stop] for answer in answers] == lemmas


def test_training_finds_phrases_and_the_words_that_the_lexicon_lacks():
    assert learned(SWEDISH, "Måsarna äter upp 12 räkor") == ["mås", "äta upp", "räka"]


def test_a_gloss_that_lists_lemmas_means_those_lemmas():
    lexicon = lexicon_of("sv", ("lyckas",), ("lycka", "lyckas"), ("glad",))
    lexicon.lemmas.reverse()
    assert learned(lexicon, "lyckas, glad", TrainingWords.read_glosses) == ["lyckas", "glad"]


def test_the_words_of_a_listed_phrase_count_too():
    lexicon = lexicon_of("sv", ("hänga på en tråd",), ("hänga",), ("tråd",))
    assert learned(lexicon, "hänga på en tråd", TrainingWords.read_glosses) == ["hänga på en tråd", "hänga", "tråd"]


def test_glosses_may_be_in_another_language_than_the_lemmas():
    assert learned(lexicon_of("zh", ("银行",)), "sloping land; 银行", TrainingWords.read_glosses) == [
        "sloping",
        "land",
        "银行",
    ]


@given(st.lists(st.text("aB1.-'\n\r é\u0301打𠮷😀\ud800", max_size=12), max_size=6))
def test_texts_are_read_together_as_they_are_alone(texts):
    reader = Reader.without_lexicon("en")
    together = [[span[:2] for span in spans] for _, spans in read_each(reader, texts)]
    assert together == [word_spans(reader, text)[["start", "stop"]].tolist() for text in texts]
