import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd import GraphwsdError, Instance, Tagger
from graphwsd.base.kernels import interpreted
from graphwsd.tagging.weights import Scoring
from graphwsd.text.reader import Reader
from graphwsd.text.tokens import TRAITS


def senses(tagger, text):
    return [(answer.word, answer.sense) for answer in tagger.tag(text)]


def rock(tagger, text):
    """The probability that the first "rock" is music."""
    return next(answer.candidates["rock..2"] for answer in tagger.tag(text) if answer.lemma == "rock")


def test_context_decides_and_no_context_leaves_the_prior(swedish):
    assert senses(swedish, "Han spelade rock.")[-1] == ("rock", "rock..2")
    assert senses(swedish, "Kappan, rocken")[-1] == ("rocken", "rock..1")
    assert swedish.tag("rock")[0].candidates == {"rock..1": 0.5498, "rock..2": 0.4502}  # softmax of 0.2 and 0


@pytest.mark.parametrize("text", ["", " ", "\n\n", "...", "xyzzy", "\0", "😀", "\ud800", "1984"])
def test_text_without_known_words(swedish, text):
    assert swedish.tag(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("äter upp", [("äter upp", "äta_upp..1")]),
        ("ÄTER \u00a0UPP", [("ÄTER \u00a0UPP", "äta_upp..1")]),
        ("äter. Upp", [("äter", "äta..1"), ("Upp", "upp..1")]),
        ("till New York!", [("New York", "New_York..1")]),
        ("t.ex. e‑post", [("t.ex.", "till_exempel..1"), ("e‑post", "e-post..1")]),
        ("god jul.", [("jul", "jul..1")]),
        ("gi\u00adtarr", [("gi\u00adtarr", "gitarr..1")]),
        ("såg Björn och björn", [("Björn", "Björn..1"), ("björn", "björn..1")]),
        ("Björnen", [("Björnen", "björn..1")]),
        ("en tiger", [("en", "en..2"), ("tiger", "tiger..1")]),
        ("han tiger", [("han", "han..1"), ("tiger", "tiga..1")]),
        ("EU:s", [("EU", "EU..1")]),
        ("Eu:s", [("Eu:s", "europium..1")]),
        ("t o m, t. o. m. T.O.M", [(word, "till_och_med..1") for word in ("t o m", "t. o. m.", "T.O.M")]),
        ("hälso-, sjuk- och tandvård", [("hälso", "hälsa..2")]),
        ("hälso-\noch sjukvård", [("hälso", "hälsa..2")]),
        ("rege-\nringen", [("rege-\nringen", "regering..1")]),
        ("rege\u00ad\r\n  ringen", [("rege\u00ad\r\n  ringen", "regering..1")]),
        ("integre-\nringen", []),
        ("e-\npost", [("e-\npost", "e-post..1")]),
        ("rock@band.se (https://x.example/rock/band.html?plan=1), www.rock.nu rock.com", []),
        ("rock.band", [("rock", "rock..1"), ("band", "band..1")]),
        ("var för", [("var", "vara..1"), ("för", "för..1")]),
    ],
)
def test_swedish_words(swedish, text, expected):
    assert senses(swedish, text) == expected


def test_a_shared_form_keeps_both_lemmas_as_candidates(swedish):
    assert swedish.tag("tiger")[0].candidates.keys() == {"tiger..1", "tiga..1"}


@pytest.mark.parametrize("compound", ["gitarrlådan", "lådgitarren", "lådkonsertlåda"])
def test_an_unknown_compound_is_context_through_its_parts(swedish, compound):
    assert senses(swedish, f"rock {compound}") == [("rock", "rock..2")]


def test_context_weakens_with_sentences_and_ends_at_an_empty_line(swedish):
    alone, near = rock(swedish, "rock"), rock(swedish, "rock gitarr")
    assert alone < rock(swedish, "rock. Gitarr") < near
    assert alone < rock(swedish, "rock\ngitarr") < near
    assert rock(swedish, "rock\r\n\r\ngitarr") == alone
    assert rock(swedish, "x" * 60 + " rock\r\ngitarr") == near  # a line that was wrapped


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He is in a", []),
        ("A dog's don't", [("dog", "dog%1")]),
        ("tell us in the US", [("US", "united_states%1")]),
        ("we can book a book", [("book", "book%2"), ("book", "book%1")]),
        ("a can of it", [("can", "can%1")]),
        ("She gave the dog up.", [("gave", "give_up%2"), ("dog", "dog%1")]),
        ("She gave, up there", [("gave", "give%2")]),
        ("We met Sam Cook and a cook.", [("cook", "cook%1")]),
        ("We met Mr. Cook, J. Cook and Cook.", [("Cook", "captain_cook%1")]),
        ("She works at Apple now.", []),
        ("Apple\nDOG\n\nMail.", [("Apple", "apple%1"), ("DOG", "dog%1"), ("Mail", "mail%1")]),
        ("AN APPLE FOR THE DOG", [("APPLE", "apple%1"), ("DOG", "dog%1")]),
        ("a café, a cafe\u0301", [("café", "cafe%1"), ("cafe\u0301", "cafe%1")]),
        ("y'all know y", [("y", "y%1")]),
        ("we co-operate on birth-control", [("co-operate", "cooperate%2"), ("birth-control", "birth_control%1")]),
        ("She gave up", [("gave up", "give_up%2")]),
    ],
)
def test_english_words(english, text, expected):
    assert senses(english, text) == expected


@pytest.mark.parametrize("text", ["The White House said no.", "The State Department and the World Bank agreed."])
def test_a_name_with_its_capitals_is_always_meant(folder_of, build, text):
    table = (
        "White House | n | name:\nWorld Bank | n | name:\nwhite | a | a:\nhouse | n | b:\nworld | n | c:\nbank | n | d:"
    )
    assert [sense for _, sense in senses(Tagger(folder_of(*build("en", table, Scoring()))), text)] == ["name"]


@pytest.mark.parametrize("texts", [["ja", "ROCK spelade", "ja"], ["EU", "ROCK spelade"], ["hälso-", "(ja)"]])
def test_a_word_is_read_the_same_whatever_the_passages_around_it(swedish, texts):
    assert swedish.tag(texts) == [swedish.tag(text) for text in texts]


def test_an_elided_article_hides_no_word(french):
    found = senses(french, "L'avocat boit de l’eau aujourd'hui")
    assert found == [("avocat", "avocat.1"), ("eau", "eau.1"), ("aujourd'hui", "aujourdhui.1")]


def test_a_lexicon_with_no_capitals_may_have_a_name_among_its_senses(folder_of, build):
    tagger = Tagger(folder_of(*build("en", "apple | n | fruit: company:", Scoring())))
    assert [word for word, _ in senses(tagger, "She works at Apple now, with Fiona Apple.")] == ["Apple"]


@pytest.mark.parametrize(
    "token", ["3.50", "1,000,000", "12:30", "2003/04", "2026-01-05", "a.b-c@d.org", "http://a/b_c", "a.se/b_(c),d;e!f"]
)
def test_a_number_or_an_address_is_one_token(token):
    text = f"Se ({token}), eller {token}.".encode()
    words = Reader.without_lexicon("sv").text(text).words
    assert [text[word.start : word.stop].decode() for word in words] == [
        "Se",
        "(",
        token,
        ")",
        ",",
        "eller",
        token,
        ".",
    ]


def test_chinese_is_segmented_in_either_script(chinese):
    assert senses(chinese, "我吃了一个苹果。") == [("吃", "吃-1"), ("苹果", "苹果-1")]
    assert senses(chinese, "蘋果的手機") == [("蘋果", "苹果-2"), ("手機", "手机-1")]
    assert senses(chinese, "苹果树和手表") == [("苹果", "苹果-1")]  # both are one word to the segmenter
    assert chinese.tag_instances([Instance("1", "新的苹果手机", 2, 4, "苹果")]).senses == ["苹果-2"]


def test_a_chinese_word_without_its_particle_is_likelier_a_namesake(build, folder_of):
    tagger = Tagger(folder_of(*build("zh", "历史 | a | 历史-a: | 历史的\n历史 | n | 历史-n:", Scoring())))
    assert senses(tagger, "他喜欢历史。历史的选择。") == [("历史", "历史-n"), ("历史的", "历史-a")]


def test_a_users_lexicon_needs_no_parts_of_speech(odd):
    assert senses(odd, "Geldsbank Banken") == [("Banken", 'say"so\\')]


PIECES = st.sampled_from(["rock", "Låda", "äter", "upp", "gitarr", " ", "\u00a0", "\u3000", "\r\n", ".", "😀", "é"])


@given(st.lists(PIECES | st.text(max_size=3)).map("".join))
def test_offsets_point_into_the_text_whatever_its_normal_form(swedish, text):
    found = []
    for form in ("NFC", "NFD"):
        answers = swedish.tag(spelt := unicodedata.normalize(form, text))
        assert [spelt[answer.start : answer.stop] for answer in answers] == [answer.word for answer in answers]
        assert all(abs(sum(answer.candidates.values()) - 1) < 0.001 for answer in answers)
        found.append([answer.sense for answer in answers])
    assert found[0] == found[1]


SIGNS = st.sampled_from(
    [*"-\n@./:'1 ,“。", "www.", "://", ".se", "\u00ad", "é", "Björn", "EU", "inte", "e", "post", "ringen"]
)


@given(st.lists(PIECES | SIGNS, max_size=12).map("".join))
def test_plain_python_reads_as_the_kernels_do(swedish, text):
    """It also checks every index, which the kernels do not."""
    compiled = swedish.tag(text)
    with interpreted():
        assert swedish.tag(text) == compiled


@given(st.text("åäöéÅÉatn", min_size=1, max_size=6))
def test_the_networks_see_a_word_alike_in_either_normal_form(word):
    reader = Reader.without_lexicon("sv")
    composed, decomposed = (reader.text(unicodedata.normalize(form, word).encode()).tokens for form in ("NFC", "NFD"))
    assert composed[list(TRAITS)].tolist() == decomposed[list(TRAITS)].tolist()


def marked(text, lemma, pos=None):
    start = text.index("[")
    return Instance("x", text.replace("[", "").replace("]", ""), start, text.index("]") - 1, lemma, pos)


@pytest.mark.parametrize(
    ("instance", "sense"),
    [
        (marked("Åh, 😀 spelade [rock]", "rock"), "rock..2"),
        (marked("gitarr[rock]en", "rock", "NOUN"), "rock..2"),
        (marked("han [tiger]", "tiger", "nn"), "tiger..1"),
        (marked("han [tiger]", ""), "tiga..1"),
        (marked("[var]", "var"), "var..2"),
        (marked("[äter] upp", "äta", "VERB"), "äta..1"),
        (marked("[åt den upp]", "äta_upp", "VERB"), "äta_upp..1"),
        (marked("[planet]", "plan"), "plan..2"),
        (marked("[planen]", "plan"), "plan..1"),
        (marked("[rock]", "xyzzy"), None),
        (marked("[rock]", "rock", "VERB"), None),
        (marked("[rock]", "rock", "ADJ"), "rock..1"),
        (marked("[Rock]", "Rock", "PROPN"), None),
        (marked("[ ]", "rock", "?"), "rock..1"),
    ],
)
def test_an_instance_gets_a_sense_of_its_own_lemma(swedish, instance, sense):
    [answer] = swedish.tag_instances([instance])
    assert (answer.id, answer.sense, answer.start, answer.stop) == ("x", sense, instance.start, instance.stop)


def test_an_english_lemma_takes_every_case_and_function_words_too(english):
    earth, be, he = english.tag_instances(
        [marked("[earth]", "earth", "NOUN"), marked("[is]", "be", "v"), marked("[He]", "he", "PRON")]
    )
    assert (len(earth.candidates), be.sense, he.sense) == (2, "be%2", None)


@pytest.mark.parametrize("lemma", ["apple", ""])
def test_a_marked_word_is_not_taken_for_an_unknown_name(english, lemma):
    assert english.tag_instances([marked("She works at [Apple] now.", lemma)]).senses == ["apple%1"]


def test_instances_are_no_context_for_each_other(swedish):
    instances = [marked("[rock]", "rock"), marked("gitarr [rock]", "rock"), marked("[rock] kappa", "rock")] * 400
    alone = [swedish.tag_instances([instance])[0] for instance in instances[:3]]
    assert swedish.tag_instances([x._asdict() for x in instances], workers=2) == alone * 400
    assert swedish.tag_instances([]) == []


@pytest.mark.parametrize(
    ("given", "message"),
    [(Instance("7", "rock", 2, 9, "rock"), "'7': 2 to 9"), ({"id": 1}, "'text' is missing"), ("rock", "one string")],
)
def test_a_bad_instance_is_named(swedish, given, message):
    with pytest.raises(GraphwsdError, match=message):
        swedish.tag_instances([given])
