"""What a file is, whatever it is called, and the text of web pages."""

import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base.errors import InputError
from graphwsd.formats import read_texts, sources

TEN = "1\tHon\thon\tPRON\t_\t_\t2\tnsubj\t_\t_\n"
KNOWN = [
    ("vrt", '<text id="a">\n<sentence>\nHon\tPN\t|hon|\n</sentence>\n</text>\n'),
    ("vrt", '<?xml version="1.0"?>\n<doc n=1>\n<p>\nHon\nlog\n<g/>\n.\n</p>\n</doc>\n'),
    ("vrt", "<!-- #vrt positional-attributes: word -->\nHon\n"),
    ("vrt", "Hon\tPN\thon\nspelar\tVB\tspela\n"),
    ("vrt", "Hon\tO\n" * 12),
    ("conllu", TEN),
    ("conllu", f"# sent_id = 1\n# text = Hon, ja\n{TEN}"),
    ("conllu", TEN.replace("\t", " ")),
    ("conllu", "# global.columns = FORM\nHon\n"),
    ("saldowsd", "1\tBandet\t_\tband..nn.1\tband..nn\tband..2|band..1\n"),
    ("jsonl", '{"id": 1}\n'),
    ("jsonl", '[\n  {\n    "id": 1}]\n'),
    ("csv", "Left\tKWIC\tRight\nHon tog\trocken\toch gick\n"),
    ("csv", "A title\n\ntext;lemma\nHon tog rocken;rock\n"),
    ("csv", 'text,lemma\n"Hon\ntog\nsin\nrock",rock\n'),
    ("csv", 'text\tlemma\tnote\n"Hon tog rocken\trock\n'),
    ("csv", 'text\tlemma\n"Hon\ntog\nsin\nrock"\trock\n' * 2),
    ("csv", "text,lemma\n" + "Hon tog rocken. " * 2000 + ",rock\n"),
    ("vrt", "我们\tr\n打\tv\n电话\tn\n。\tw\n" * 3),
    ("sparv", "<text>\n<w>\nHon\n</w>\n<w>\nlog\n</w>\n</text>"),
    ("raganato", '<corpus><text><sentence><wf>a</wf><instance id="a">b</instance></sentence></text></corpus>'),
    ("clp2010", '<corpus>\n<lexelt item="a">\n<instance id="1">\n<head>a</head>\n</instance></lexelt></corpus>'),
    ("senseval", '<!DOCTYPE corpus SYSTEM "a.dtd"><corpus><lexelt item="a.n"><instance id="1"><context>'),
    ("html", "<!doctype html>\n<title>Hej</title>"),
    ("html", '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"></html>'),
    ("html", "<p>\nHon log mot oss.\n</p>\n"),
]
PROSE = [
    "",
    "<3 Du är bäst, sa hon. 2 > 1.",
    "<Anna> Hej på dig!\n<Bo> Hej.\n",
    "<<Kom hit>>, sa hon.",
    "# Rubrik\n\nHon log, och gick.\n",
    "#rock är bäst",
    "[1] Hon log.\n",
    '["Hej", sa hon] stod det.',
    "{skratt} Hon log.",
    "(S) Hon log.",
    "Till: Anna\nÄmne: rock\n",
    "Bandet\tspelade\trock\n",
    "Bandet\tspelade\trock hela natten.\nHon\tknäppte\trocken.\n",
    "\tHon log mot oss.\n" * 20,
    "\t\tHon log mot oss.\t\n" * 20,
    "".join(f"{number}\tHon log mot oss.\n" for number in range(20)),
    "Anna:\tHej på dig!\n" * 20,
    "0:01\tAnna\tHej på dig!\n" * 20,
    "甲\t你好，请坐。\n" * 20,
    "床前明月光\t疑是地上霜\n" * 20,
    "".join(f"{number}.\trock\n" for number in range(20)),
    "Notes\nword, sentence\nHere is my essay.\nIt goes on.\n",
    "Context\tWord\nHere is my essay.\nIt goes on.\n",
    "Some prose.\n\n| word | sentence |\n|:--|---|\n| rock | Hon tog rocken |\n",
    "rock\nband\ngitarr\n" * 9,
    "Ja, sa hon.\nNej, sa han.\nJo, sa hon.\n",
    "Hon log\x0c mot \x1b[1moss\x1b[0m.",
]
UNREAD = [
    ("RTF", r"{\rtf1\ansi Hon kn\'e4ppte rocken.}"),
    ("subtitles", "1\n00:00:01,000 --> 00:00:02,000\nHon log.\n"),
    ("subtitles", "WEBVTT\n\n00:01.000 --> 00:02.000\nHon log.\n"),
    ("LaTeX", "% A note\n\\documentclass{article}\n"),
    ("e-mail", "From: a\nReceived: b\n c\nMIME-Version: 1.0\n\nHon kn=C3=A4ppte"),
    ("treebank", "( (S (NP (DT The) (NN dog))))"),
    ("root <TEI>", '<?xml version="1.0"?>\n<TEI xmlns="x"><text><p>Hon log.</p></text></TEI>'),
    ("root <doc>", '<doc id="1">\nHon log mot oss.\n</doc>\n'),
    ("root <w:document>", '<w:document xmlns:w="x"><w:t>Hon log.</w:t></w:document>'),
    ("a table", "1\tHon tog\trocken\toch gick\n2\tDe spelar\trock\thela natten\n"),
    ("a table", 'id,year,body\n1,1999,"Hon log, och gick."\n2,2001,Han log.\n'),
    ("spaces between its columns", "EU NNP B-ORG\nrejects VBZ O\n\ncalls NNS O\n"),
    ("binary|not text", "å" + "".join(map(chr, range(32))) * 9),
]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recognition")

    def saved(text, name="file.txt"):
        (folder / name).write_bytes(text.encode())
        return [folder / name]

    return saved


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(("format", "text"), KNOWN + [("text", text) for text in PROSE], ids=lambda text: text[:20])
def test_a_format_is_known_by_its_content(saved, format, text, end):
    assert next(sources(saved(text.replace("\n", end))))[1] == format


@pytest.mark.parametrize(("kind", "text"), UNREAD, ids=lambda text: ascii(text[:20]))
def test_other_files_are_refused_as_what_they_are_unless_the_user_insists(saved, kind, text):
    with pytest.raises(InputError, match=kind):
        list(read_texts(saved(text)))
    assert text.splitlines()[0] in next(read_texts(saved(text), format="text"))


def test_markdown_is_prose_even_if_it_starts_with_html(saved):
    assert next(sources(saved('<p><img src="a.png"></p>\n\n# Rubrik\n', "a.md")))[1] == "text"


@pytest.mark.parametrize("language", ["sv", "en", "zh"])
def test_text_to_learn_from_is_checked_against_the_language(saved, caplog, language):
    texts = {"sv": "Barnen läser gärna böcker om hästar.", "en": "These children often read books.", "zh": "孩子看书。"}
    for own, text in texts.items():
        caplog.clear()
        assert list(read_texts(saved(f"{text}\n" * 300) * 2, language=language)) == [text] * 600
        assert [f"to be in {language!r}" in message for message in caplog.messages] == [True] * (own != language)


def test_text_to_learn_from_is_searched_in_its_language(saved):
    assert list(read_texts(saved("text,lemma\nHon gick.,gå\n"), language="sv")) == ["Hon gick."]


@given(st.lists(st.sampled_from([*'<>/!?-="{}[]#\t\n ,;|_1aå', "<s>", "<!--", "xml", "\r"]), max_size=30).map("".join))
def test_any_start_gives_a_format_or_a_refusal(saved, text):
    try:
        assert next(sources(saved(text)))[1]
    except InputError as error:
        assert "--from" in str(error)


def test_real_prose_is_prose_wherever_it_starts(saved, shared_data):
    for language in ("sv", "zh"):
        with lzma.open(shared_data / language / "text.txt.xz", "rt", encoding="utf-8") as file:
            lines = file.readlines(3_000_000)
        starts = range(0, len(lines), len(lines) // 50)
        assert {next(sources(saved("".join(lines[at : at + 60]))))[1] for at in starts} == {"text"}


@pytest.mark.parametrize(
    ("page", "lines"),
    [
        ("<style>.band{}</style><script>a<b; rock</script><p class=fil>Hon kn&auml;ppte", ["Hon knäppte"]),
        ("<title>A</title><h1>B</h1><ul><li>c<li>d</ul>e<br>f<!-- g -->", list("ABcdef")),
        ("<p>Ett <b>gitarr</b>solo,\n\n <i> två</i><sup>1</sup> tre</p>", ["Ett gitarrsolo, två 1 tre"]),
        ('<meta charset="latin1"><p>å<svg><title>x</title></svg> ä</p><noscript><p>y</p></noscript>', ["å ä"]),
        ("", []),
    ],
)
def test_a_page_gives_the_text_that_it_shows(saved, page, lines):
    assert list(read_texts(saved(page, "page.html"))) == lines


def test_a_long_page_streams(saved):
    page = "<p>Hon kn&auml;ppte <b>r</b>ocken på.</p>\n" * 60_000
    assert list(read_texts(saved(page))) == ["Hon knäppte rocken på."] * 60_000
