import json
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from graphwsd import GraphwsdError, demo
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Relation, Sense, Synset
from graphwsd.report import sampling

MARKUP = '</script><!--<img src=x onerror="document.title=1"><b>&amp;{{7*7}}%{x}$$y$$'
MUSIC = [
    f"{who} spelade rock {where}."
    for who in ("Bandet", "Hon", "De")
    for where in ("på scenen", "och jazz", "på gitarr")
]
CLOTHES = [f"{who} knäppte en rock av {cloth}." for who in ("Han", "Vi") for cloth in ("ull", "siden", "tyg")]


@pytest.fixture
def store(client, trained, tmp_path):
    """Tags sentences as a document of one corpus, and gives its name."""

    def store(sentences, document="text.txt"):
        (tmp_path / document).write_text("\n\n".join(sentences), "utf-8")
        client.disambiguate_files(trained, tmp_path / document, output=tmp_path / "tags.jsonl", store=f"{trained}-text")
        return f"{trained}-text"

    return store


def point_at(page, number):
    """The text of the label that appears."""
    box = page.locator(".point").nth(number).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#tip")).to_be_visible()
    return page.locator("#tip p").first.text_content()


def test_chinese_clusters(client, name, open_report):
    client.load_corpus(demo.CHINESE, name=name, language="zh", targets=["苹果", "手机"])
    clusters = [cluster for cluster in client.induce(name, senses=2).clusters if cluster.lemma == "苹果"]
    client.query("name_cluster", corpus=name, cluster="苹果#2", name="水果", write=True)
    page = open_report(name)
    expect(page.locator("#words a")).to_have_count(2)
    page.click("#search")
    page.keyboard.type("果")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("苹果")
    expect(page.locator(".card h2")).to_contain_text(["苹果#1", "苹果#2 水果"])
    expect(page.locator(".card .size")).to_contain_text([f"% · {cluster.size} contexts" for cluster in clusters])
    expect(page.locator(".card .keyword")).to_have_text([word for cluster in clusters for word in cluster.keywords])
    expect(page.locator(".point")).to_have_count(sum(cluster.size for cluster in clusters))
    expect(page.locator(".line").first).to_contain_text(clusters[0].members[0].text)
    assert point_at(page, 0) in [member.text for member in clusters[0].members]
    expect(page.locator(".sample")).to_have_count(0)
    page.click(".keyword:text-is('水果')")
    expect(page.locator(".line .found")).to_contain_text(["水果"])


def test_swedish_tags_beside_clusters(client, store, open_report, tmp_path):
    corpus = store(MUSIC + CLOTHES)
    client.induce(corpus, words="rock", senses=2)
    page = open_report(corpus)
    page.press("#which", "ArrowDown")
    expect(page.locator("#words a")).to_have_text(["rock nn15"])
    expect(page.locator(".card")).to_contain_text(["Tagged as rock..2 musik (100%)", "Tagged as rock..1 kappa (100%)"])
    page.click("text=Lexicon senses")
    expect(page.locator(".card h2")).to_have_text(["rock..2 musik60% · 9 contexts", "rock..1 kappa40% · 6 contexts"])
    expect(page.locator(".line")).to_have_count(12)
    page.click("text=Show all 9 lines")
    expect(page.locator(".line")).to_have_count(15)
    page.click(".keyword:text-is('gitarr')")
    page.locator("#order").press_sequentially("By the words b")
    expect(page.locator("td.left")).to_have_text(["Bandet spelade", "De spelade", "Hon spelade"])
    assert str(tmp_path) not in (tmp_path / "report.html").read_text("utf-8")


def test_a_cluster_that_fits_no_sense_is_easy_to_find(client, trained, store, open_report):
    corpus = store(MUSIC + CLOTHES)
    client.induce(corpus, words=["rock", "spela"], senses=2)
    compared = """MATCH (k:Cluster {corpus: $corpus, lemma: 'rock'}) SET k.novelty = 0.9, k.nearest = ['hatt..1'],
                      k.lexicons = [$lexicon]
                  WITH k MATCH (s:Sense {lexicon: $lexicon, id: 'rock..2'}) WHERE k.size = 9
                  CREATE (k)-[:MATCHES {graphwsd: true, score: 0.8}]->(s)"""
    client.query(compared, corpus=corpus, lexicon=trained, write=True)
    page = open_report(corpus)
    page.press("#which", "End")
    expect(page.locator("#words a")).to_have_text(["rock nn15"])
    expect(page.locator(".card")).to_contain_text([f"Fits in {trained}: rock..2 musik", "other words: hatt..1 plagg"])
    expect(page.locator(".missing")).to_have_text([f"Fits no sense in {trained} (novelty 0.90 of 1)."])


def test_corrections_count_and_unfinished_documents_do_not(client, store, open_report):
    store(CLOTHES, "unfinished.txt")
    corpus = store(MUSIC)
    mark = "MATCH (d:Document {corpus: $name}) WHERE d.name ENDS WITH 'unfinished.txt' SET d.state = 'storing'"
    client.query(mark, name=corpus, write=True)
    context = client.query("concordance", corpus=corpus, sense="rock..2").context[0]
    client.query("confirm", context=context, sense="rock..1", write=True)
    page = open_report(corpus)
    expect(page.locator(".card h2")).to_have_text(["rock..2 musik89% · 8 contexts", "rock..1 kappa11% · 1 context"])
    expect(page.locator("td.score").last).to_have_text("confirmed")
    expect(page.locator("#words")).not_to_contain_text("siden")


def test_a_page_shows_one_lexicons_tags_and_counts_each_context_once(
    client, trained, store, open_report, tmp_path, caplog
):
    corpus, other = store(MUSIC + CLOTHES), f"{trained}-other"
    context = client.query("concordance", corpus=corpus, sense="rock..2").context[0]
    client.query("confirm", context=context, sense="rock..1", write=True)
    lemmas = [Lemma("rock", "nn", "", ("rock.all",), (1,))]
    client.load_lexicon(Lexicon("sv", [Sense("rock.all", "allt")], lemmas, []), name=other)
    client.train(other)
    client.disambiguate_files(other, tmp_path / "text.txt", output=tmp_path / "tags.jsonl", store=corpus)

    with caplog.at_level("INFO", "graphwsd"):
        page = open_report(corpus)
    assert f"tags from {trained}, which has the most; --lexicon can choose {other}" in caplog.text
    expect(page.locator("nav header .note")).to_have_text(f"Senses from the lexicon {trained}")
    expect(page.locator(".card h2")).to_have_text(["rock..2 musik53% · 8 contexts", "rock..1 kappa47% · 7 contexts"])
    expect(page.locator("td.score", has_text="confirmed")).to_have_count(1)

    page = open_report(corpus, lexicon=other)
    expect(page.locator("nav header .note")).to_have_text(f"Senses from the lexicon {other}")
    page.click("#words a:has-text('rock nn')")
    expect(page.locator(".card h2")).to_have_text(["rock.all allt100% · 15 contexts"])
    page.click(".more")
    expect(page.locator("td.score")).to_have_text(["1.00"] * 15)


def test_a_frequent_word_is_counted_whole_and_sampled_with_its_rare_sense(store, open_report, monkeypatch):
    monkeypatch.setattr(sampling, "LINES_A_WORD", 30)
    corpus = store(
        [f"Bandet spelade rock {number} gånger." for number in range(200)] + ["Knäpp knappen i din rock av ull."]
    )
    page = open_report(corpus, words="rock")
    expect(page.locator("#words a")).to_have_count(1)
    expect(page.locator(".card .size")).to_have_text([">99% · 200 contexts", "<1% · 1 context"])
    expect(page.locator(".sample")).to_contain_text("sample of 30.")
    expect(page.locator(".point")).to_have_count(30)


def test_corpus_text_stays_text(client, name, open_report, tmp_path):
    texts = [f"😀 bank {MARKUP} {number}" for number in range(8)]
    rows = [{"id": text, "text": text, "start": 2, "stop": 6, "lemma": MARKUP} for text in texts]
    (tmp_path / "<i>.jsonl").write_text("\n".join(map(json.dumps, rows)))
    client.load_corpus(tmp_path / "<i>.jsonl", name=name, language="en")
    client.induce(name, senses=1)
    client.query("name_cluster", corpus=name, cluster=f"{MARKUP}#1", name=MARKUP, write=True)
    page = open_report(name)
    page.click("#words a")
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("td mark").first).to_have_text("bank")
    assert point_at(page, 0) in texts
    expect(page.locator("#tip h3")).to_have_text(f"{MARKUP}#1 {MARKUP}")
    page.hover(".line")
    expect(page.locator("#tip .note")).to_have_text("<i>.jsonl")
    page.click("#filter")
    page.keyboard.type("</script><!--<img")
    page.click(".line")
    page.reload()
    expect(page.locator(".whole .found")).to_have_text("</script><!--<img")
    expect(page).to_have_title(f"{MARKUP} · Induced clusters · {name} · graphwsd")
    expect(page.locator("img")).to_have_count(0)


def test_a_word_of_saldo(loaded, open_report):
    page = open_report(loaded, words=["Rock", "fil"])
    expect(page.locator("#words a")).to_have_text(["rock nn2", "fil nn3"])
    music = page.locator(".sense").nth(1)
    expect(music.locator(".path li")).to_have_text(["rock..2", "musik..1", "ljud..1", "PRIM..1"])
    x = {
        text: music.locator(".annotation", has_text=text).first.bounding_box()["x"]
        for text in ("musik..1", "rock..2", "hårdrock..1")
    }
    assert x["musik..1"] < x["rock..2"] < x["hårdrock..1"]
    assert point_at(page, 0) == "rock kappa"
    expect(page).to_have_title(f"rock (nn) · {loaded} · graphwsd")
    music.locator("summary").press("Enter")
    page.reload()
    expect(music.locator(".neighbours li").first).to_be_visible()
    expect(music.locator(".neighbours li").first).to_contain_text("primary: musik..1")


def test_every_label_fits_its_picture_at_any_width(client, name, open_report):
    ids = ["mål", *(f"{side}{'målsättning' * 2}{depth}" for side in ("över", "under") for depth in range(3))]
    chain = [*ids[:3:-1], *ids[:4]]
    lemmas = [Lemma(id, "nn", "", (id,), (1,)) for id in ids]
    relations = [Relation(lower, "SECONDARY", upper) for lower, upper in pairwise(chain)]
    client.load_lexicon(Lexicon("sv", list(map(Sense, ids)), lemmas, relations), name=name)
    page = open_report(name, words="mål")
    fit = """count => {
        const frame = document.querySelector(".picture").getBoundingClientRect();
        const labels = [...document.querySelectorAll(".annotation text")].map(label => label.getBoundingClientRect());
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        return labels.length === count && frame.right <= innerWidth && labels.every(a =>
            frame.left <= a.left && a.right <= frame.right && labels.every(b => a === b || !meet(a, b)));
    }"""
    for width in (1280, 800, 400):
        page.set_viewport_size({"width": width, "height": 1000})
        page.wait_for_function(fit, arg=len(ids), timeout=10_000)


def test_a_wordnets_text_stays_text_and_a_lone_sense_is_shown(client, name, open_report):
    senses = [Sense("dog%1", synset="1-n"), Sense("dog%2", "a pawl"), Sense("animal%1", synset="2-n")]
    lemmas = [Lemma("dog", "n", "", ("dog%1", "dog%2"), (1, 2)), Lemma(MARKUP, "n", "", ("animal%1",), (1,))]
    synsets, relations = [Synset("1-n", MARKUP), Synset("2-n")], [Relation("1-n", "HYPERNYM", "2-n")]
    client.load_lexicon(Lexicon("en", senses, lemmas, [], synsets, relations), name=name)
    page = open_report(name, words="dog")
    expect(page.locator("h2")).to_have_text([f"dog%1 {MARKUP}", "dog%2 a pawl"])
    expect(page.locator(".path li")).to_have_text(["dog", MARKUP])
    expect(page.locator(".annotation")).to_have_text(["dog", MARKUP])
    assert point_at(page, 0) == f"dog {MARKUP}"
    expect(page.locator(".sense").last).to_contain_text("relates it to no other sense")


def test_the_command_explains_mistakes_and_keeps_the_old_page(client, run, trained, store, tmp_path):
    page, corpus = tmp_path / "page.html", store(MUSIC)
    run("report", corpus, "--word", "rock", "--output", page)
    written = page.read_bytes()
    for name, words, message in ((trained, (), "--word"), (trained, "rocken", "try rock"), (corpus, "katt", "'katt'")):
        with pytest.raises(GraphwsdError, match=message):
            client.report(name, page, words=words)
    for name, message in ((corpus, f"no tags from 'saldo' in {corpus}; try {trained}"), (trained, "itself a lexicon")):
        with pytest.raises(GraphwsdError, match=message):
            client.report(name, page, lexicon="saldo")
    assert page.read_bytes() == written
    client.report(corpus, page, words="rock", lexicon=trained)
    assert page.read_bytes() == written
