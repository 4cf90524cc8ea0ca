import json
from dataclasses import replace
from itertools import combinations

import pytest

from graphwsd.base.errors import GraphwsdError
from graphwsd.induction.corpus import read_contexts
from graphwsd.induction.methods import Options, induce
from graphwsd.store import catalogue
from graphwsd.store.corpora import read_text
from graphwsd.text.analyser import Analyser

WORDS = {
    "river": ["river", "mud", "fish", "reed", "boat", "swan"],
    "money": ["money", "loan", "cash", "debt", "coin", "cheque"],
}


def records(**sizes):
    for sense, size in sizes.items():
        for number in range(size):
            words = [WORDS[sense][(number * step + number // 6 * step**2 + step) % 6] for step in range(1, 6)]
            text = " ".join(["bank", *words, str(number)])
            yield {"id": f"{sense}{number}", "text": text, "start": 0, "stop": 4, "lemma": "bank", "gold": ["SECRET"]}


@pytest.fixture
def load(client, name, tmp_path):
    def load(rows, **options):
        (path := tmp_path / "corpus.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        client.load_corpus(path, name=name, language="en", **options)
        return path

    return load


@pytest.fixture
def ask(client, name):
    def ask(query, write=False, **parameters):
        with client.answer(query, {"corpus": name, **parameters}, write=write) as answer:
            return list(answer.rows)

    return ask


@pytest.fixture
def induced(client, name, load):
    load(records(river=12, money=8))
    return client.induce(name, method="bow", senses=2)


def snapshot(ask):
    return ask(
        "MATCH (n:Graphwsd) WHERE n.key STARTS WITH $corpus + '/' "
        "RETURN elementId(n), n, COUNT { (n)--() } ORDER BY n.key"
    )


def test_the_commands_work_end_to_end(run, name, tmp_path, ask):
    gold, output = tmp_path / "gold.jsonl", tmp_path / "clusters.jsonl"
    gold.write_text("".join(json.dumps(r | {"gold": [r["id"][:5]]}) + "\n" for r in records(river=12, money=8)))
    run("load", "corpus", gold, "--name", name, "--language", "en")
    run("induce", name, "--method", "relevance", "--senses", 2, "--output", output)
    written = {row["id"]: row["cluster"] for row in map(json.loads, output.read_text().splitlines())}
    assert written == dict(ask("MATCH (c:Context {corpus: $corpus}) RETURN c.id, c.cluster"))
    assert json.loads(run("evaluate", "wsi", gold, output, "--to", "jsonl").stdout.splitlines()[0])["ari"] == 100
    assert "bank#1, 20 contexts" in run("induce", name, "--method", "one-cluster").stdout


def test_the_stored_graph_gives_the_same_clusters_as_memory(client, name, load, ask):
    rows = list(records(river=12, money=8))
    path = load([*rows, rows[0] | {"id": "repeat"}])
    corpus = read_contexts([path], Analyser("en"))
    expected = induce(corpus.contexts, corpus.analyser, Options(method="relevance", senses=4))
    found = client.induce(name, method="relevance", senses=4).clusters
    assert [(set(c.members), c.typicality, c.keywords) for c in found] == [
        (set(c.members), c.typicality, c.keywords) for c in expected
    ]
    assert "SECRET" not in str(snapshot(ask))


def test_named_queries(induced, ask):
    assert [row[:3] for row in ask("clusters", word="bank")] == [["bank#1", None, 12], ["bank#2", None, 8]]
    assert ask("cluster_examples", cluster="bank#2", limit=1)[0][3] == induced.clusters[1].typicality[0]
    for query in ("relevant_words", "word_neighbourhood"):
        assert {form for form, _ in ask(query, word="bank", form="loan", limit=3)} < set(WORDS["money"]) - {"loan"}
        assert len(ask(query, word="bank", limit=7)) == 7


def test_inducing_again_replaces_the_clusters(induced, client, name, ask):
    client.induce(name, method="one-cluster")
    assert ask("MATCH (k:Cluster {corpus: $corpus}) RETURN k.label, k.size, COUNT { (k)--() }") == [["bank#1", 20, 20]]


def test_a_name_and_users_additions_follow_their_contexts(induced, client, name, load, ask):
    ask("name_cluster", write=True, cluster="bank#2", name="finance")
    ask("MATCH (k:Cluster {corpus: $corpus, name: 'finance'}) SET k.note = 'mine' CREATE (k)-[:SEE]->(k)", write=True)
    assert client.induce(name, method="one-cluster").clusters[0].name == "finance"
    load(records(river=12, money=30))
    client.induce(name, method="bow", senses=2)
    named = "MATCH (k:Cluster {corpus: $corpus, name: 'finance'})-[:SEE]->() RETURN k.label, k.size, k.note"
    assert ask(named) == [["bank#1", 30, "mine"]]


def test_a_name_outlives_a_run_that_merges_its_cluster_away(induced, client, name, ask, caplog):
    ask("name_cluster", write=True, cluster="bank#1", name="shore")
    ask("name_cluster", write=True, cluster="bank#2", name="finance")
    client.induce(name, method="one-cluster")
    assert "'finance'" in caplog.text
    assert [row[:3] for row in ask("clusters", word="bank")] == [["bank#1", "shore", 20], [None, "finance", 0]]
    client.induce(name, method="bow", senses=2)
    assert [row[:3] for row in ask("clusters", word="bank")] == [["bank#1", "shore", 12], ["bank#2", "finance", 8]]


def test_users_properties_on_a_membership_are_kept(induced, client, name, ask):
    member = "MATCH (:Context {corpus: $corpus, id: 'money0'})-[r:IN_CLUSTER]->() "
    ask(member + "SET r.checked = true", write=True)
    client.induce(name, method="bow", senses=5)
    assert ask(member + "RETURN r.checked") == [[True]]


def test_loading_again_changes_nothing_and_spares_users_work(induced, load, ask):
    ask("MATCH (c:Context {corpus: $corpus, id: 'money7'}) SET c.note = 'mine'", write=True)
    before = snapshot(ask)
    load(records(river=12, money=8))
    with pytest.raises(GraphwsdError, match="the property note"):
        load(records(river=12, money=5))
    assert snapshot(ask) == before
    load(records(river=12, money=5), force=True)
    assert [row[2] for row in ask("clusters", word="bank")] == [12, 5]


def test_work_on_a_sentence_that_is_now_cut_otherwise_is_never_lost_in_silence(client, name, ask, tmp_path):
    lines = ["The ferry left the harbour at dawn and followed the", "bank of the river to the mill."]
    (path := tmp_path / "ferry.txt").write_text("\n\n".join(lines))  # cut at the line, as earlier releases did
    client.load_corpus(path, name=name, language="en", targets="bank")
    ask("MATCH (c:Context {corpus: $corpus}) SET c.note = 'mine'", write=True)
    before = snapshot(ask)
    path.write_text("\n".join(lines))
    with pytest.raises(GraphwsdError, match="the property note"):
        client.load_corpus(path, name=name, language="en", targets="bank")
    assert snapshot(ask) == before


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"id": "river0", "lemma": "shore"}, {}, "'river0' is used twice"),
        ({"id": "new", "stop": 400}, {}, "line 3: start 0 and stop 400"),
        ({"id": "new"}, {"targets": ["bank", "shore"]}, "'shore' never occurs"),
    ],
)
def test_bad_input_changes_nothing(induced, load, ask, change, options, message):
    before, rows = snapshot(ask), list(records(river=2))
    with pytest.raises(GraphwsdError, match=message):
        load([*rows, rows[1] | change], **options)
    assert snapshot(ask) == before


def test_raw_text_keeps_its_ids_when_the_file_is_edited(client, name, tmp_path, ask):
    contexts = "MATCH (s:Sentence)-[:HAS]->(c:Context {corpus: $corpus}) RETURN s.text, c.start, c.id"
    (path := tmp_path / "text.txt").write_text("😀 他們的電腦很貴。今天下雨。\n", "utf-8")
    with pytest.raises(GraphwsdError, match="--target"):
        client.load_corpus(path, name=name, language="zh")
    client.load_corpus(path, name=name, language="zh", targets="電腦")
    (before,) = ask(contexts)
    assert before[:2] == ["😀 他們的電腦很貴。", 5]
    path.write_text("電腦壞了。\n" + path.read_text("utf-8"), "utf-8")
    client.load_corpus(path, name=name, language="zh", targets="電腦")
    assert before in ask(contexts)
    assert list(read_text(client.connect(), name)) == ["電腦壞了。", "😀 他們的電腦很貴。今天下雨。"]
    assert "壞" in client.induce(name).clusters[0].keywords


def test_a_concordance_comes_back_with_a_cluster_column(client, name, tmp_path):
    (path := tmp_path / "hits.csv").write_text("source;left;keyword;right\nb;muddy;banks;of it\na;the;Bank;lent\n")
    client.load_corpus(path, name=name, language="en")
    found = client.induce(name)
    assert b"b\tmuddy\tbanks" in found.encode("tsv")
    lines = found.encode("csv").decode("utf-8-sig").splitlines()
    assert lines == ["source;left;keyword;right;cluster", "b;muddy;banks;of it;bank#1", "a;the;Bank;lent;bank#1"]


def test_clusters_are_matched_with_a_lexicon_and_again_on_each_run(client, name, toy, tmp_path):
    """The lexicon has lost the garment, so it knows "rock" as music alone."""
    lemmas = [lemma for lemma in toy.lemmas if lemma.senses != ("rock..1",)]
    lexicon, corpus = f"{name}-lexicon", f"{name}-corpus"
    client.load_lexicon(replace(toy, lemmas=lemmas), name=lexicon)
    topics = ["jazz gitarr trumma konsert sång musik", "kappa knapp plagg morgonrock"]
    lines = [f"rock {' '.join(words)}" for topic in topics for words in combinations(topic.split(), 3)]
    (path := tmp_path / "text.txt").write_text("\n".join(lines), "utf-8")
    client.load_corpus(path, name=corpus, language="sv", targets=["rock"])
    with pytest.raises(GraphwsdError, match="graphwsd train"):
        client.induce(corpus, lexicon=lexicon)
    client.train(lexicon)
    for given in (lexicon, None):
        found = client.induce(corpus, method="bow", senses=2, lexicon=given)
        music, garment = found.clusters
        assert ([match.sense for match in music.matches], found.missing) == (["rock..2"], [garment])
        matches = "MATCH (k:Cluster {corpus: $corpus})-[m:MATCHES]->(s) RETURN k.label, s.id, m.score"
        with client.answer(matches, {"corpus": corpus}) as answer:
            assert list(answer.rows) == [["rock#1", "rock..2", music.matches[0].score]]
    assert "rock..1" in garment.nearest or "kappa..1" in garment.nearest
    with client.answer("missing_senses", {"corpus": corpus}) as answer:
        assert [row[0] for row in answer.rows] == ["rock#2"]
    assert b"fit no sense in the lexicon: 1" in found.encode("text")

    catalogue.update(client.connect(), lexicon, "lexicon", state="loading", remedy="load it again")
    with pytest.raises(GraphwsdError, match="load it again"):
        client.induce(corpus, method="bow", senses=2)
    client.load_lexicon(toy, name=lexicon)  # which voids its model
    assert client.induce(corpus, method="bow", senses=2).clusters[0].matches == ()
    client.train(lexicon)
    assert client.induce(corpus, method="bow", senses=2).clusters[0].matches[0].sense == "rock..2"
