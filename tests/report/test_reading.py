"""A corpus's page as a reader uses it, with real keys and a real pointer: `fill` would send no key at all."""

import re

import pytest
from playwright.sync_api import expect

from graphwsd.base.progress import silent
from graphwsd.report.corpus import corpus_data
from graphwsd.report.page import render
from graphwsd.report.sampling import Cell, Line
from graphwsd.text.analyser import Analyser

LONG = (
    "Efter "
    + "många långa år, " * 20
    + "togs ett [mål] om bolagens skatt upp, "
    + "och sedan ett till, " * 20
    + "sist."
)
COURT = [
    "😀 Två judar vann ett [mål] i domstol.",
    "Enligt lagen är [målet] (3+1) avgjort.",
    LONG,
    *(f"Domstolen tog upp [mål] nummer {number}." for number in range(5)),
]
SPORT = ["Zlatan gjorde [mål] igen.", "Anna sköt ett [mål] på cafe\u0301et."]


def cluster(label, keywords, **more):
    return {"label": label, "keywords": keywords, "novelty": 0.1, "compared": "saldo", "matches": []} | more


def cell(lemma, cluster, sense, texts, size=None):
    lines = [
        Line(*re.split(r"[][]", text), "/private/dom.txt", 0.9 - number / 10, 0.5 + number / 20, False)
        for number, text in enumerate(texts)
    ]
    return Cell(lemma, "nn", cluster, dict(zip(("label", "name"), sense, strict=True)), size or len(lines), lines)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    fit = {"lexicon": "saldo", "label": "mål..3", "name": "rättegång"}
    near = {"label": "boll..1", "name": "leksak"}
    cells = [
        cell("mål", cluster("mål#1", ["jude", "lag", "älg"], matches=[fit]), ("mål..3", "rättegång"), COURT, 196),
        cell("mål", cluster("mål#2", [], novelty=0.9, nearest=[near]), ("mål..4", "sport"), SPORT),
        cell("fil", cluster("fil#1", []), ("fil..1", "verktyg"), ["En grov [fil]."] * 2),
        cell("fil", cluster("fil#1", []), ("fil..2", "väg"), ["Byt [fil]."] * 2),
        cell("band", cluster("band#1", []), ("band..1", "tyg"), ["Ett rött [band]."] * 2),
        cell("band", cluster("band#2", []), ("band..1", "tyg"), ["Ett bra [band]."]),
        cell("delmål", None, ("delmål..1", "mål"), ["Ett [delmål]."] * 2),
        cell("苹果", None, ("苹果..1", "水果"), ["吃[苹果]"]),
    ]
    path = tmp_path_factory.mktemp("report") / "page.html"
    path.write_bytes(render("news", "corpus", "sv", corpus_data(cells, "saldo", Analyser("sv"), silent)))
    return path.as_uri()


@pytest.fixture
def page(page, address):
    page.goto(address)
    return page


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.locator(selector).and_(page.locator(":focus")).count():
            return
    pytest.fail(f"Tab never reaches {selector}")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def expect_words(page, *lemmas):
    expect(page.locator("#words a > span:first-child")).to_have_text([f"{lemma} nn" for lemma in lemmas])


def test_typing_narrows_the_list_and_tab_leaves_the_field(page):
    page.keyboard.press("Tab")
    page.keyboard.type(" L")
    expect_words(page, "mål", "fil", "delmål")
    press(page, "m", "Enter")
    expect(page.locator("h1")).to_have_text("delmål")
    press(page, "Backspace", "ArrowDown", "ArrowDown", "Enter")
    expect(page.locator("h1")).to_have_text("fil")
    press(page, "Shift+Tab", "Shift+Tab")
    expect(page.locator("#search")).to_be_focused()
    press(page, "Tab", "Tab", "Tab")  # the menu, the whole list, and on
    expect(page.locator("main :focus")).to_have_text("Induced clusters")


def test_an_input_method_finishes_its_word_before_the_search_begins(page):
    keys = page.context.new_cdp_session(page)
    page.click("#words a:has-text('band')")
    page.click("#search")
    for spelt in ("p", "ping", "ping guo"):
        keys.send("Input.imeSetComposition", {"text": spelt, "selectionStart": len(spelt), "selectionEnd": len(spelt)})
    keys.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    expect(page.locator("#search")).to_have_value("ping guo")
    expect(page.locator("#words a")).to_have_count(5)
    keys.send("Input.insertText", {"text": "苹果"})
    expect_words(page, "苹果")
    expect(page.locator("h1")).to_have_text("band")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("苹果")


def test_every_choice_survives_reloading_and_going_back_and_forward(page):
    def seen():
        fields = "fields => fields.map(field => [field.value, field.checked])"
        return page.title(), page.inner_text("body"), page.locator("input, select").evaluate_all(fields)

    for selector, keys in [
        ("#search", "l"),
        ("#which", "ArrowDown"),
        ("#view-senses", "Enter"),
        (".card .keyword", "Enter"),
        ("#filter", "n u m"),
        ("#order", "ArrowDown"),
        ("#wrap", "Space"),
        (".line button", "Enter"),
    ]:
        before = seen()
        tab_to(page, selector)
        press(page, *keys.split())
        assert seen() != before, selector
    page.mouse.move(0, 0)
    chosen = seen()
    page.reload()
    assert seen() == chosen
    page.click("#words a:has-text('fil')")
    expect(page).to_have_title("fil (nn) · Lexicon senses · news · graphwsd")
    other = seen()
    page.go_back()
    assert seen() == chosen
    page.go_forward()
    assert seen() == other
    for _ in range(3):  # the word, the keyword and the view
        page.go_back()
    expect(page).to_have_title("mål (nn) · Induced clusters · news · graphwsd")


def test_an_unknown_address_says_so_and_an_unknown_setting_is_the_default(page, address):
    for fragment, name in (("katt/nn", "katt (nn)"), ("mål/vb", "mål (vb)"), ("m%C3", "m%C3"), ("<b>", "<b>")):
        page.goto(f"{address}#{fragment}")
        expect(page.locator("main strong")).to_have_text(name)
        expect(page.locator("h1")).to_have_text("Word not found")
        expect(page.locator("[aria-current=true]")).to_have_count(0)
    page.goto(f"{address}#band?view=constructor&order=x&which=x&open=x.99&all=-1")
    expect(page).to_have_title("band (nn) · Induced clusters · news · graphwsd")
    expect(page.locator(".line")).to_have_count(3)


def test_a_keyword_finds_and_marks_the_words_with_its_lemma(page):
    for keyword, form in (("jude", "judar"), ("lag", "lagen")):
        page.click(f".card .keyword:text-is('{keyword}')")
        expect(page.locator(".line")).to_have_count(1)
        expect(page.locator(".line .found")).to_have_text([form])
        expect(page.locator(".line .word")).to_have_text(re.compile("^mål(et)?$"))
    page.keyboard.press("Enter")
    expect(page.locator(".line")).to_have_count(8)
    expect(page.locator(".keyword:text-is('älg')")).to_be_disabled()


def test_keys_alone_show_a_whole_sentence_and_its_file(page):
    tab_to(page, ".line button")
    press(page, "ArrowDown", "ArrowDown", "Enter")
    expect(page.locator(".whole p")).to_have_text([re.sub(r"[][]", "", LONG), "dom.txt"])
    assert page.locator(".whole td").last.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    press(page, "Enter", "Tab", "Enter")
    expect(page.locator(".whole")).to_have_count(0)
    expect(page.locator(".line:focus-within")).to_contain_text("nummer 3")
    page.reload()
    expect(page.locator(".line")).to_have_count(10)


@pytest.mark.parametrize("view", ["clusters", "senses"])
def test_the_menu_holds_in_either_view(page, view):
    page.click(f"#view-{view}")
    tab_to(page, "#which")
    page.keyboard.press("ArrowDown")
    expect_words(page, "mål", "fil", "band")
    page.keyboard.press("ArrowDown")
    expect_words(page, "mål")
    expect(page.locator("main .missing")).to_contain_text("its no sense in saldo")


def test_the_filter_takes_text_as_it_is_meant_and_hides_the_tooltip(page):
    page.click("#filter")
    page.locator(".line").first.hover()
    expect(page.locator("#tip")).to_be_visible()
    page.keyboard.type("q")
    expect(page.locator("#tip")).to_be_hidden()
    for typed, found in ((" I  domstol ", "i domstol"), ("(3+1", "(3+1"), ("café", "cafe\u0301"), ("sist.", "sist.")):
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(typed)
        expect(page.locator(".line .found")).to_have_text([found])
    mark, cell = page.locator(".found").bounding_box(), page.locator("td.right").bounding_box()
    assert mark["x"] + mark["width"] <= cell["x"] + cell["width"]


def test_every_id_and_number_says_what_it_is(page):
    expect(page.locator("nav header")).to_contain_text("Senses from the lexicon saldo")
    expect(page.locator("main header .note").first).to_have_text("nn · 198 contexts in 2 clusters and 2 senses")
    expect(page.locator(".card .note")).to_have_text(
        [
            "Fits in saldo: mål..3 rättegång",
            "Tagged as mål..3 rättegång (100%)",
            "Fits no sense in saldo (novelty 0.90 of 1).",
            "Nearest senses of other words: boll..1 leksak",
            "Tagged as mål..4 sport (100%)",
        ]
    )
    expect(page.locator(".card .size")).to_have_text(["99% · 196 contexts", "1% · 2 contexts"])
    expect(page.locator("h3 .note")).to_have_text(["8 lines, sampled from 196 contexts", "2 lines"])
    expect(page.locator("th.score").first).to_have_text("typicality")
    page.click("#view-senses")
    expect(page.locator("th.score").first).to_have_text("probability")
    expect(page.locator("td.score").first).to_have_text("0.85")
