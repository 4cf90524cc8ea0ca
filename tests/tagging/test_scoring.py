"""The scorer against its formula in floating point, and against its definition in NumPy."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base.kernels import interpreted
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Sense
from graphwsd.tagging import Tagger
from graphwsd.tagging.batch import gather
from graphwsd.tagging.model_folder import read_model
from graphwsd.tagging.neighbours import FIRST_FORM, OUTSIDE, PLACES, profile_kinds
from graphwsd.tagging.scoring import score
from graphwsd.tagging.terms import context_weights, neighbour_terms, terms
from graphwsd.tagging.weights import Scoring, Weights
from graphwsd.tagging.window import Window
from graphwsd.text.dictionary import hashes_of
from graphwsd.text.letters import letter_table
from graphwsd.text.traits import UNLISTED

WORDS = "abcdefgh"
SCORING = Scoring(window=3, decay=0.5, far_window=9, far_weight=0.2, temperature=1.5)
RANDOM = np.random.default_rng(0)
SENSES, CONTEXTS = RANDOM.normal(size=(8, 3, 40)) / 3, RANDOM.normal(size=(8, 40)) / 2
PRIORS, COLLOCATIONS = RANDOM.normal(size=(8, 3)), RANDOM.integers(1, 64, size=(8, 3, 2)) / 32
LISTED = 5  # the first words have neighbours' vectors of their own, and the others share their profile's
NEIGHBOURS = RANDOM.normal(size=(FIRST_FORM + LISTED, PLACES, 40)) / 2

SENTENCES = st.lists(st.lists(st.integers(0, 7), min_size=1, max_size=8), min_size=1, max_size=5)


@pytest.fixture(scope="module", params=[False, True], ids=["untaught", "taught"])
def is_taught(request):
    return request.param


@pytest.fixture(scope="module")
def random_model(folder_of, is_taught):
    lemmas = [Lemma(word, "n", "", tuple(f"{word}{n}" for n in range(3)), (1, 2, 3)) for word in WORDS]
    lexicon = Lexicon("xx", [Sense(sense) for lemma in lemmas for sense in lemma.senses], lemmas)
    weights = Weights(
        SENSES.reshape(24, 40).astype(np.float32),
        CONTEXTS.astype(np.float32),
        PRIORS.ravel().astype(np.float32),
        np.zeros(8, np.float32),
        SCORING,
        {},
        collocation_offsets=np.arange(0, 49, 2),
        collocation_lemmas=np.tile([0, 1], 24).astype(np.int32),  # every sense has a score with "a" and "b"
        collocation_scores=COLLOCATIONS.ravel().astype(np.float32),
    )
    if is_taught:
        forms, vectors = hashes_of(letter_table("xx"), WORDS[:LISTED]), NEIGHBOURS.reshape(-1, 40).astype(np.float32)
        weights = replace(weights, neighbour_forms=forms, neighbour_vectors=vectors)
    return folder_of(lexicon, weights)


@pytest.fixture(scope="module")
def tagger(random_model):
    return Tagger(random_model)


def text_of(sentences):
    return "\n".join(" ".join(WORDS[word] for word in sentence) for sentence in sentences)


def contributions(sentences, is_taught):
    """For each word, what every other word adds to the score of each of its senses, and what else is added."""
    words = [(number, word) for number, sentence in enumerate(sentences) for word in sentence]
    for at, (sentence, word) in enumerate(words):
        added = np.zeros((len(words), 3))
        for place, (other_sentence, other) in enumerate(words):
            if other != word:
                distance = abs(place - at)
                near = distance**-SCORING.decay * (distance <= SCORING.window and other_sentence == sentence)
                far = SCORING.far_weight * (distance <= SCORING.far_window)
                added[place] = (near + far) * SENSES[word] @ CONTEXTS[other]
                added[place] += near * COLLOCATIONS[word, :, other] if other < 2 else 0
        rest = np.zeros(3)
        for place, other in enumerate(range(at - 2, at + 3)) if is_taught else ():
            if not (0 <= other < len(words) and words[other][0] == sentence):
                rest += SENSES[word] @ NEIGHBOURS[OUTSIDE, place]
                continue
            kind = FIRST_FORM + words[other][1] if words[other][1] < LISTED else profile_kinds(UNLISTED)
            (rest if other == at else added[other])[:] += SENSES[word] @ NEIGHBOURS[kind, place]
        yield word, added / SCORING.temperature, rest / SCORING.temperature


@given(SENTENCES)
def test_probabilities_follow_the_formula(tagger, is_taught, sentences):
    answers = tagger.tag(text_of(sentences))
    for answer, (word, added, rest) in zip(answers, contributions(sentences, is_taught), strict=True):
        odds = np.exp(PRIORS[word] / SCORING.temperature + added.sum(0) + rest)
        expected = {f"{WORDS[word]}{n}": value for n, value in enumerate(odds / odds.sum())}
        assert answer.candidates == pytest.approx(expected, abs=0.002)
        assert list(answer.candidates.values()) == sorted(answer.candidates.values(), reverse=True)
        assert (answer.sense, answer.probability) == next(iter(answer.candidates.items()))


@given(SENTENCES)
def test_clues_are_the_largest_terms_against_the_runner_up(tagger, is_taught, sentences):
    answers = tagger.tag(text_of(sentences), explain=True)
    for answer, (_, added, _) in zip(answers, contributions(sentences, is_taught), strict=True):
        best, second = (int(sense[1]) for sense in list(answer.candidates)[:2])
        expected = np.sort([*(added[:, best] - added[:, second]), 0, 0, 0])[::-1][:3]
        assert [*(clue.weight for clue in answer.clues), 0, 0, 0][:3] == pytest.approx(expected, abs=0.005)


SCORINGS = st.builds(Scoring, st.integers(0, 6), st.floats(0, 2), st.integers(0, 12), st.floats(0, 0.3))
# Forms of several lemmas, compounds that are only context, a phrase, and the ends of sentences and passages.
SWEDISH = [
    "rock",
    "band",
    "rockar",
    "plan",
    "gitarrlåda",
    "rockkonsert",
    "kappan",
    "var",
    "äter upp",
    "x",
    ".\n",
    "\n\n",
]


def assert_twins(folder, scoring, text):
    model, window = read_model(folder), Window.of(scoring)
    dictionary, vectors = model.tables.dictionary, model.tables.vectors
    batch = gather(dictionary, model.reader.text(data := text.encode()), 0, len(data))
    expected = batch.candidates["score"].copy()
    for number, target in enumerate(batch.targets):
        alone = batch.targets[number : number + 1]
        weights = context_weights(window, dictionary.lemmas, batch, alone)
        for at in range(target.first, target.last) if target.last - target.first > 1 else ():
            sense = batch.candidates["sense"][at : at + 1]
            expected[at] += terms(vectors, batch, weights, sense).sum()
            expected[at] += neighbour_terms(vectors, dictionary.lemmas, window, batch, alone, sense).sum()
    score(vectors, dictionary.lemmas, window, batch)
    assert batch.candidates["score"] == pytest.approx(expected, abs=0.01)


@given(SCORINGS, SENTENCES)
def test_the_kernel_adds_up_the_terms(random_model, scoring, sentences):
    assert_twins(random_model, scoring, text_of(sentences))


@given(SCORINGS, st.lists(st.sampled_from(SWEDISH), max_size=30))
def test_the_kernel_adds_up_the_terms_of_readings_and_parts(folder, scoring, words):
    assert_twins(folder, scoring, " ".join(words))


def test_a_clue_names_its_word(swedish):
    answer = swedish.tag("Han spelade rock på en gitarrlåda i kappan", explain=True)[2]
    assert [clue.word for clue in answer.clues] == ["spelade", "gitarrlåda"]


@given(SENTENCES)
def test_plain_python_gives_the_compiled_answers(tagger, sentences):
    compiled = tagger.tag(text := text_of(sentences[:2]), explain=True)
    with interpreted():
        assert tagger.tag(text, explain=True) == compiled
