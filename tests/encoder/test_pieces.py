import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiny_encoders import FAMILIES, WORD_PIECES, WORDS, tokenizer

from graphwsd.encoder.pieces import Cutter, Marked

ODD = [
    *WORDS,
    " ",
    " ",
    "\n",
    "\0",
    "\x1b",
    "\ud800",
    "\u200b",
    "e\u0301",
    "ﬃ",
    "İ",
    "🎸",
    "打",
    "[SEP]",
    "</s>",
    "x" * 150,
]


@pytest.fixture(scope="module", params=FAMILIES)
def pieces(request):
    return tokenizer(request.param)


@st.composite
def odd_texts(draw):
    text = "".join(draw(st.lists(st.sampled_from(ODD) | st.characters(), max_size=40))) * draw(st.integers(0, 9))
    place = st.integers(0, len(text))
    return Marked(text, sorted(draw(st.lists(st.tuples(place, place).map(sorted).map(tuple), max_size=8))))


def shown(before, word, after, reach):
    text = Marked(before + word + after, [(len(before), len(before + word))])
    (excerpt,) = Cutter(tokenizer("bert"), 60).excerpts([text], reach)
    tokens = [WORD_PIECES[number] for number in excerpt.ids]
    return tokens, tokens[slice(*excerpt.spans[0])]


def test_a_long_text_is_cut_around_the_span():
    tokens, target = shown("mud " * 1_000_000, "Banks", " cash" * 1_000_000, 20)
    assert target == ["bank", "##s"]
    assert tokens == ["[CLS]", *["mud"] * 20, *target, *["cash"] * 20, "[SEP]"]


def test_special_tokens_in_the_text_stay_text():
    tokens, target = shown("[MASK] [SEP] 他", "打", "", 20)
    assert ("[MASK]" not in tokens, tokens.count("[SEP]"), target) == (True, 1, ["打"])


@given(st.lists(odd_texts(), max_size=3), st.integers(4, 100), st.integers(0, 80))
def test_each_span_of_any_text_lies_in_one_excerpt_that_fits(pieces, texts, room, reach):
    count = 0
    for ids, first, spans in Cutter(pieces, room).excerpts(texts, reach):
        assert (first, len(ids) <= room + 2) == (count, True)
        assert all(1 <= start < stop < len(ids) or (start, stop) == (0, len(ids)) == (0, 2) for start, stop in spans)
        count += len(spans)
    assert count == sum(len(text.spans) for text in texts)


@given(st.randoms(use_true_random=True), st.integers(1, 12), st.integers(40, 100))
def test_a_span_has_its_own_pieces_and_its_reach(pieces, random, reach, room):
    words = random.choices(WORDS, k=random.randint(1, 300))  # after a space, each is one piece
    places = sorted(random.choices(range(len(words)), k=random.randint(1, 30)))
    phrases = [(place, min(place + random.randint(1, 3), len(words))) for place in places]
    before = [sum(len(word) + 1 for word in words[:place]) for place in range(len(words) + 1)]
    text = Marked(" " + " ".join(words), [(before[first] + 1, before[last]) for first, last in phrases])
    whole = pieces.encode(text.text).ids[1:-1]
    found = [(ids, span) for ids, _, spans in Cutter(pieces, room).excerpts([text], reach) for span in spans]
    for (first, last), (ids, (start, stop)) in zip(phrases, found, strict=True):
        left, right = min(reach, first), min(reach, len(words) - last)
        assert (stop - start, ids[start - left : stop + right]) == (last - first, whole[first - left : last + right])


def test_near_spans_share_an_excerpt(pieces):
    text = Marked(" mud" * 200, [(1, 4), (9, 12), (797, 800)])
    assert [len(excerpt.spans) for excerpt in Cutter(pieces, 60).excerpts([text], 10)] == [2, 1]
