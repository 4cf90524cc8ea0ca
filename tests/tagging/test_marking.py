import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base.instances import Instance
from graphwsd.formats.parts import Instances, Texts, Tokens
from graphwsd.tagging.marking import marked_sentences
from graphwsd.tagging.model_folder import read_model
from graphwsd.text.grid import Layout, grid_of_cells

WORDS = ["rock", "Bandet", "äter", "upp", "äter upp", "New York", "gitarrlåda", "rock-band", "t.ex.", "EU:s", "a_b"]
ODD = [
    "苹果",
    "手机",
    "吃的",
    "🎸",
    "\0",
    "\ud800",
    "gi-\ntarr",
    "gi\u00adtarr",
    "rock/kappa",
    "don't",
    "dog's",
    "give",
    "up",
]
GAPS = [" ", " ", " ", "", ". ", "\n", "\n\n", "\r\n", "\u00a0", ", ", "。", "-"]
TEXTS = st.lists(st.tuples(st.sampled_from(WORDS + ODD), st.sampled_from(GAPS)).map("".join), max_size=30).map("".join)


@pytest.fixture(scope="module", params=["swedish", "english", "chinese"])
def reader(request):
    return request.getfixturevalue(request.param)._model.reader


def bare(text):
    return "".join(text.replace("_", " ").replace("-", "").replace("\u00ad", "").split())


def spans_of(analysis, numbers):
    marked = marked_sentences(analysis, np.array(numbers, int))
    assert all(spans and spans == sorted(spans, key=lambda span: span[0]) for _, spans in marked)
    return [text[start:stop] for text, spans in marked for start, stop in spans]


def check_spans(analysis, random):
    numbers = [number for number in range(len(analysis.words)) if random.random() < 0.7]
    data = analysis.data.tobytes()
    for span, word in zip(spans_of(analysis, numbers), analysis.words[numbers], strict=True):
        later = analysis.tokens[word["first"] + 1 : word["last"] + 1]
        parts = [word, *later[later["start"] >= word["stop"]]]
        assert bare(span) == "".join(bare(data[part["start"] : part["stop"]].decode()) for part in parts)


@given(st.lists(TEXTS, max_size=3), st.randoms(use_true_random=True))
def test_a_span_is_its_word_in_running_text(reader, texts, random):
    check_spans(Texts(texts).analyse(reader), random)


@given(st.lists(st.sampled_from(WORDS + ODD[:4] + [".", " ", ""]), max_size=30), st.randoms(use_true_random=True))
def test_a_span_is_its_word_among_given_tokens(reader, tokens, random):
    check_spans(Tokens(grid_of_cells(tokens, Layout(1, form=0)), ()).analyse(reader), random)


@given(st.lists(st.tuples(TEXTS, st.sampled_from([*WORDS, "苹果", "ö"]), TEXTS), min_size=1, max_size=3))
def test_an_instances_span_is_what_it_marks(reader, parts):
    instances = [Instance("", a + word + b, len(a), len(a + word), "rock") for a, word, b in parts]
    analysis = Instances(instances).analyse(reader)
    spans = spans_of(analysis, np.flatnonzero(analysis.words["row"] >= 0))
    assert list(map(bare, spans)) == [bare(word) for _, word, _ in parts]


def marked(reader, text, word):
    analysis = Texts([text]).analyse(reader)
    return marked_sentences(analysis, np.flatnonzero(analysis.words["start"] == text.encode().index(word.encode())))


def test_only_the_words_own_sentence_is_given_with_plain_spaces(folder):
    text = "En rock. Han\u00a0 äter upp lådan,\r\nt.ex. i dag! En kappa."
    assert marked(read_model(folder).reader, text, "äter") == [("Han äter upp lådan, t.ex. i dag!", [(4, 12)])]


def test_chinese_gets_no_spaces(chinese):
    assert marked(chinese._model.reader, "手机。他吃的苹果，很好。", "苹果") == [("他吃的苹果，很好。", [(3, 5)])]


@pytest.mark.parametrize("broken", ["gi-\ntarr", "gi-\r\n  tarr", "gi\u00ad\ntarr"])
def test_a_word_that_was_broken_for_the_page_is_whole(folder, broken):
    assert marked(read_model(folder).reader, f"En {broken} och rock.", broken) == [("En gitarr och rock.", [(3, 9)])]
