import logging
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.text.analyser import Analyser, read_stop_words
from graphwsd.text.chinese import Entry, read_dictionary, simplified
from graphwsd.text.targets import MARGIN, TargetFinder, sentences

CHINESE = Analyser("zh")


def found(language, targets, text, lemmas=()):
    occurrences = TargetFinder(Analyser(language), targets).find(text, lemmas)
    return [(target, sentence[start:stop]) for target, sentence, start, stop in occurrences]


def test_inflected_forms_are_found_but_not_parts_of_words():
    text = "Banks line the embankment. She swam to the bank's edge with a bank-note, and gave up."
    assert found("en", ["bank", "swim", "give up"], text) == [
        ("bank", "Banks"),
        ("swim", "swam"),
        ("bank", "bank"),
        ("give up", "gave up"),
    ]


def test_a_files_own_lemmas_overrule_ours():
    assert found("en", ["leave"], "She left early", [(4, 8, "leave")]) == [("leave", "left")]


def test_a_chinese_target_is_a_whole_word():
    assert found("zh", ["打"], "他打算打电话。他打了人。") == [("打", "打")]


def test_a_target_that_jieba_lacks_is_kept_whole():
    assert found("zh", ["摸鱼党"], "办公室里的摸鱼党员工不少") == [("摸鱼党", "摸鱼党")]


def test_traditional_characters_are_cut_like_simplified_ones():
    assert [token.lemma for token in CHINESE.tokens("我們討論經濟發展")] == ["我们", "讨论", "经济", "发展"]
    assert found("zh-TW", ["电脑", "經濟"], "他們的電腦改變了經濟") == [("电脑", "電腦"), ("經濟", "經濟")]


def test_a_dictionary_affects_one_analyser_alone(tmp_path):
    (path := tmp_path / "words.txt").write_text("雲端詞典 99 n\r\n\r\n打电话 0\r\n", "utf-8-sig")
    entries = read_dictionary(path)
    assert entries == [Entry("雲端詞典", 99), Entry("打电话", 0)]
    own = pickle.loads(pickle.dumps(Analyser("zh", dictionary=tuple(entries))))
    assert [token.lemma for token in own.tokens("云端词典，打电话")] == ["云端词典", "，", "打", "电话"]
    assert [token.lemma for token in CHINESE.tokens("云端词典，打电话")] == ["云端", "词典", "，", "打电话"]


def test_dictionary_lines_are_read_as_jieba_reads_them(tmp_path):
    lines = ["Blue Sky计划 300", "Blue Sky", "Web 2.0 40 nz", "词典 n", "词语\t5\tN", "词汇,7,", "词根;;n"]
    (path := tmp_path / "words.txt").write_text("\n".join(lines), "utf-8")
    assert read_dictionary(path) == [
        *[("Blue Sky计划", 300), ("Blue Sky", None), ("Web 2.0", 40)],
        *[("词典", None), ("词语", 5), ("词汇", 7), ("词根", None)],
    ]


@pytest.mark.parametrize(
    ("entry", "target", "text", "words"),
    [
        (Entry("太贵", 0), "贵", "这本书太贵了", ["贵"]),
        (Entry("杭研", 0), "研", "他来到了网易杭研大厦", ["研"]),
        (Entry("art", 1000), "art", "新的party和art", ["art"]),
        (Entry("词典"), "art", "新的start", []),
        (Entry("Blue Sky计划", 300), "Blue Sky计划", "他参加Blue Sky计划了", ["Blue Sky计划"]),
    ],
)
def test_targets_with_a_dictionary(entry, target, text, words):
    finder = TargetFinder(Analyser("zh", dictionary=(entry,)), [target])
    assert [sentence[start:stop] for _, sentence, start, stop in finder.find(text)] == words


def test_a_bad_dictionary_line_is_named(tmp_path):
    (path := tmp_path / "words.txt").write_text("词典 3\n词语 -4 n\n", "utf-8")
    with pytest.raises(InputError, match="line 2"):
        read_dictionary(path)


def test_own_stop_words_replace_the_usual_ones(tmp_path):
    (path := tmp_path / "stop.txt").write_text("River\nfish, lake\n")
    analyser = Analyser("en", tuple(read_stop_words(path)))
    assert [t.form for t in analyser.tokens("The rivers, 12 lakes and mud") if analyser.is_content(t)] == [
        "the",
        "and",
        "mud",
    ]


def test_an_unknown_language_uses_lower_case_and_says_so(caplog):
    analyser = Analyser("qaa")
    with caplog.at_level(logging.WARNING):
        analyser.log_gaps()
    assert "lower-cased forms" in caplog.text
    assert [token.lemma for token in analyser.tokens("Tok Pisins")] == ["tok", "pisins"]
    with pytest.raises(GraphwsdError, match="not a language code"):
        Analyser("Swedish")


def test_sentences_end_at_stops_but_not_at_abbreviations():
    text = "Dr. Berg came, e.g. on foot. “Why?” Nobody knew\n好。“是的！”完"
    assert [sentence for _, sentence in sentences(text)] == [
        "Dr. Berg came, e.g. on foot.",
        "“Why?”",
        "Nobody knew",
        "好。",
        "“是的！”",
        "完",
    ]


def test_text_without_sentence_ends_is_cut_around_the_target():
    (occurrence,) = TargetFinder(Analyser("en"), ["bank"]).find("mud " * 1000 + "bank" + " mud" * 1000)
    assert (len(occurrence.sentence), occurrence.start) == (2 * MARGIN + 4, MARGIN)


@given(st.text(st.sampled_from("臺灣乾發後著麼打中心𠮷 a1。.\n\0İ😀")))
def test_offsets_hold_in_the_text_as_given(text):
    assert len(simplified(text)) == len(text)
    assert all(text[offset:].startswith(sentence) for offset, sentence in sentences(text))
    for analyser in (CHINESE, Analyser("qaa")):
        assert "".join(text[token.start : token.stop] for token in analyser.tokens(text)) == "".join(text.split())
