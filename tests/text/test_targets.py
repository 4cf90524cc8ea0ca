import logging
import pickle
from collections import Counter
from importlib.resources import files
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.formats import read_texts
from graphwsd.induction.corpus import read_contexts
from graphwsd.text.analyser import Analyser, read_stop_words
from graphwsd.text.chinese import Entry, Segmenter, read_dictionary, simplified
from graphwsd.text.targets import MARGIN, TargetFinder

CHINESE = Analyser("zh")


def occurrences(analyser, targets, text, lemmas=()):
    return next(TargetFinder(analyser, targets).find([(text, lemmas)]))


def found(language, targets, text, lemmas=()):
    uses = occurrences(Analyser(language), targets, text, lemmas)
    return [(target, sentence[start:stop]) for target, sentence, start, stop in uses]


def words_of(analyser, text):
    return next(analyser.words([text]))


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


def test_a_treebanks_chinese_words_are_targets_where_jieba_cuts_otherwise(tmp_path):
    rows = (
        f"{at}\t{word}\t{word}\tX\t_\t_\t0\tdep\t_\tSpaceAfter=No\n"
        for at, word in enumerate(["她", "洗", "衣服", "。"], 1)
    )
    (path := tmp_path / "a.conllu").write_text("".join(rows), "utf-8")
    assert found("zh", ["洗", "衣服"], "她洗衣服。") == []
    contexts = read_contexts([path], CHINESE, targets=["洗", "衣服"]).contexts
    assert [(one.text, one.start, one.stop) for one in contexts] == [("她洗衣服。", 1, 2), ("她洗衣服。", 2, 4)]


def test_a_target_that_jieba_lacks_is_kept_whole():
    assert found("zh", ["摸鱼党"], "办公室里的摸鱼党员工不少") == [("摸鱼党", "摸鱼党")]


def test_traditional_characters_are_cut_like_simplified_ones():
    assert [token.lemma for token in words_of(CHINESE, "我們討論經濟發展")] == ["我们", "讨论", "经济", "发展"]
    assert found("zh-TW", ["电脑", "經濟"], "他們的電腦改變了經濟") == [("电脑", "電腦"), ("經濟", "經濟")]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("entries", [(), (Entry("苹果公司"), Entry("新鲜水果", 5000), Entry("的手", 3))])
def test_chinese_words_are_those_of_jieba_itself(entries, tmp_path):
    import jieba

    (peer := jieba.Tokenizer()).tmp_dir = tmp_path
    for entry in entries:
        peer.add_word(*entry)
    text = (files("graphwsd.demo") / "chinese.txt").read_text("utf-8")
    assert [text[start:stop] for start, stop in Segmenter(entries).spans(text)] == peer.lcut(text)


def test_a_dictionary_affects_one_analyser_alone(tmp_path):
    (path := tmp_path / "words.txt").write_text("雲端詞典 99 n\r\n\r\n打电话 0\r\n", "utf-8-sig")
    entries = read_dictionary(path)
    assert entries == [Entry("雲端詞典", 99), Entry("打电话", 0)]
    own = pickle.loads(pickle.dumps(Analyser("zh", dictionary=tuple(entries))))
    assert [token.lemma for token in words_of(own, "云端词典，打电话")] == ["云端词典", "，", "打", "电话"]
    assert [token.lemma for token in words_of(CHINESE, "云端词典，打电话")] == ["云端", "词典", "，", "打电话"]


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
    uses = occurrences(Analyser("zh", dictionary=(entry,)), [target], text)
    assert [sentence[start:stop] for _, sentence, start, stop in uses] == words


def test_a_bad_dictionary_line_is_named(tmp_path):
    (path := tmp_path / "words.txt").write_text("词典 3\n词语 -4 n\n", "utf-8")
    with pytest.raises(InputError, match="line 2"):
        read_dictionary(path)


def test_own_stop_words_replace_the_usual_ones(tmp_path):
    (path := tmp_path / "stop.txt").write_text("River\nfish, lake\n")
    analyser = Analyser("en", tuple(read_stop_words(path)))
    assert [t.form for t in words_of(analyser, "The rivers, 12 lakes and mud") if t.is_content] == [
        "the",
        "and",
        "mud",
    ]


def test_an_unknown_language_uses_lower_case_and_says_so(caplog):
    analyser = Analyser("qaa")
    with caplog.at_level(logging.WARNING):
        analyser.log_gaps()
    assert "lower-cased forms" in caplog.text
    assert [token.lemma for token in words_of(analyser, "Tok Pisins")] == ["tok", "pisins"]
    with pytest.raises(GraphwsdError, match="not a language code"):
        Analyser("Swedish")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Berg came, e.g. on foot. “Why?” Nobody knew", ["Dr. Berg came, e.g. on foot.", "“Why?”", "Nobody knew"]),
        ("Nobody knew\n“是的！”完。好", ["Nobody knew", "“是的！”", "完。", "好"]),
        ("好。“是的！”完", ["好。", "“是的！”", "完"]),
        ("We flew to\nParis, and then,\nAnna said\nThe end", ["We flew to\nParis, and then,\nAnna said", "The end"]),
    ],
)
def test_sentences_end_at_stops_but_not_at_abbreviations(text, expected):
    sentences = [list(words) for _, words in groupby(words_of(Analyser("en"), text), lambda word: word.sentence)]
    assert [text[words[0].start : words[-1].stop] for words in sentences] == expected


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_context_is_the_whole_of_a_wrapped_sentence(tmp_path, end):
    sentence = f"The ferry left the harbour at dawn and followed the{end}bank of the river as far as the old mill."
    (path := tmp_path / "wrapped.txt").write_bytes(f"A bank{end}{sentence} It sank.{end}".encode())
    corpus = read_contexts([path], Analyser("en"), targets=["bank"])
    assert [context.text for context in corpus.contexts] == ["A bank", sentence]


def test_a_wrapped_sentence_is_whole_wherever_the_file_is_cut(tmp_path):
    sentence = "Den långa färjan lade ut i gryningen och följde\nstranden ända fram till den gamla kvarnen."
    (path := tmp_path / "long.txt").write_text(f"{sentence}\n" * 25_000, "utf-8")
    assert Counter(read_texts([path])) == {sentence: 25_000}


def test_the_paragraphs_of_a_web_page_stay_apart(tmp_path):
    (path := tmp_path / "page.html").write_text("<li>a list of things that were found along the river<li>bank notes")
    assert [context.text for context in read_contexts([path], Analyser("en"), targets=["bank"]).contexts] == [
        "bank notes"
    ]


def test_text_without_sentence_ends_is_cut_around_the_target():
    (occurrence,) = occurrences(Analyser("en"), ["bank"], "mud " * 1000 + "bank" + " mud" * 1000)
    assert (len(occurrence.sentence), occurrence.start) == (2 * MARGIN + 4, MARGIN)


@given(st.text(st.sampled_from("臺灣乾發後著麼打中心𠮷 a1。.\nİ😀")))
def test_offsets_hold_in_the_text_as_given(text):
    assert len(simplified(text)) == len(text)
    for analyser in (CHINESE, Analyser("qaa")):
        assert "".join(text[token.start : token.stop] for token in words_of(analyser, text)) == "".join(text.split())
