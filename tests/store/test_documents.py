"""Tagged text in the graph, and the named queries over it."""

import json
import threading

import pytest

from graphwsd import Client, GraphwsdError
from graphwsd.store import catalogue, sync

MUSIC = "Bandet spelade rock på scenen."
COAT = "Rocken har knappar och fickor."
HAT = "Hatten ligger i garderoben."


@pytest.fixture
def corpus(name):
    return f"{name}-text"


@pytest.fixture
def store(client, trained, corpus, tmp_path):
    def store(*lines, file="a.txt", name=corpus, **options):
        path = tmp_path / file
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n\n".join(lines) + "\n", "utf-8")
        client.disambiguate_files(trained, path, store=name, **options)

    return store


@pytest.fixture
def counts(client, corpus):
    def counts(word="rock"):
        table = client.query("sense_frequencies", corpus=corpus, word=word)
        return dict(zip(table["sense"], table["count"], strict=True))

    return counts


def test_a_concordance_shows_the_uses_of_one_sense(store, client, corpus):
    store(MUSIC, COAT, HAT)
    (line,) = client.stream("concordance", corpus=corpus, sense="rock..2", width=8)
    assert (line["left"], line["word"], line["right"]) == ("spelade ", "rock", " på scen")
    assert line["document"].endswith("a.txt")


def test_offsets_hold_after_characters_beyond_sixteen_bits(store, client, corpus):
    store(f"😀 𠀀 {MUSIC}")
    assert list(client.query("concordance", corpus=corpus, sense="rock..2").word) == ["rock"]


def test_frequencies_stand_side_by_side(store, client, corpus):
    store(MUSIC, MUSIC, MUSIC, COAT)
    store(COAT, name=f"{corpus}2")
    table = client.query("sense_frequencies", corpus=corpus, other=f"{corpus}2", word="rock")
    assert table.to_numpy().tolist() == [["rock..2", "musik", 3, 75, 0, 0], ["rock..1", "kappa", 1, 25, 1, 100]]


def test_everything_below_a_concept_is_found(store, client, corpus):
    store(MUSIC, COAT, HAT)
    found = client.query("uses_below", corpus=corpus, sense="plagg..1")
    assert sorted(found.word) == ["Hatten", "Rocken", "fickor", "garderoben", "knappar"]


def test_documents_are_added_and_replaced_by_their_full_path(store, counts):
    store(MUSIC)
    store(COAT, COAT, file="other/a.txt")
    assert counts() == {"rock..1": 2, "rock..2": 1}
    store(MUSIC, COAT, file="other/../other/a.txt")
    assert counts() == {"rock..1": 1, "rock..2": 2}


def test_piped_text_is_added_unless_it_is_the_same(run, trained, corpus, counts):
    for text in (MUSIC, COAT, MUSIC):
        written = run("disambiguate", trained, "--store", corpus, stdin=text).stdout
    assert "rock..2" in written
    assert counts() == {"rock..1": 1, "rock..2": 1}


def test_instances_of_one_text_are_all_kept_with_their_ids(store, client, corpus):
    marked = [("a", 0, 6, "band"), ("b", 15, 19, "rock")]
    fields = ("id", "start", "stop", "lemma")
    store(*(json.dumps(dict(zip(fields, row, strict=True), text=MUSIC)) for row in marked), file="a.jsonl")
    tags = "MATCH (c:Context {corpus: $corpus})-[:MEANS]->(s) RETURN c.id, s.id ORDER BY c.id"
    assert client.query(tags, corpus=corpus).to_numpy().tolist() == [["a", "band..2"], ["b", "rock..2"]]


def test_words_limit_what_is_kept(store, counts):
    with pytest.raises(GraphwsdError, match="'rocken'"):
        store(MUSIC, COAT, words=["rocken"])
    store(MUSIC, COAT, words=["band"])
    assert (counts(), counts("band")) == ({}, {"band..2": 1})


def test_storing_one_more_word_keeps_the_others_whole(store, counts):
    store(MUSIC, COAT, words=["rock"])
    store(MUSIC, COAT, words=["band"])
    assert (counts(), counts("band")) == ({"rock..1": 1, "rock..2": 1}, {"band..2": 1})
    store(MUSIC, MUSIC, words=["band"])
    assert (counts(), counts("knapp")) == ({"rock..2": 2}, {})


@pytest.fixture
def interrupt(store, monkeypatch):
    """Stores a new document, but is stopped after some contexts and before any sentence."""

    def write_contexts_only(graph, batch, write=sync._write_batch):
        if batch[0][1] != "Context":
            raise KeyboardInterrupt
        return write(graph, batch)

    def interrupt(*lines, **options):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(sync, "PAGE", 3)
            patch.setattr(sync, "_write_batch", write_contexts_only)
            store(*lines, **options)

    return interrupt


def test_an_interrupted_first_store_is_finished_by_repeating_it(store, interrupt, client, corpus, counts):
    interrupt(MUSIC, COAT)
    assert "--store" in client.list().set_index("name").state[corpus]
    store(MUSIC, COAT)
    assert counts() == {"rock..1": 1, "rock..2": 1}


def test_contexts_without_a_document_do_not_stop_a_store(store, client, corpus, counts):
    store(MUSIC)
    client.query("MATCH (n:Document|Sentence {corpus: $corpus}) DETACH DELETE n", corpus=corpus, write=True)
    store(MUSIC)
    assert counts() == {"rock..2": 1}


def test_an_unfinished_document_stops_induction_until_it_is_dropped(store, interrupt, client, corpus):
    nodes = "MATCH (n:Graphwsd {corpus: $corpus}) RETURN n.key ORDER BY n.key"
    store(MUSIC)
    before = client.query(nodes, corpus=corpus)
    interrupt(COAT, file="b.txt")
    with pytest.raises(GraphwsdError, match="--unfinished"):
        client.induce(corpus)
    client.drop(corpus, unfinished=True)
    assert client.query(nodes, corpus=corpus).equals(before)


def test_another_lexicon_that_is_not_whole_does_not_stop_a_query(store, client, trained, corpus, toy):
    store(COAT)
    client.load_lexicon(toy, name=f"{trained}-copy")
    catalogue.update(client.connect(), f"{trained}-copy", "lexicon", state="loading", remedy="load it again")
    assert list(client.query("uses_below", corpus=corpus, sense="rock..1").word) == ["Rocken"]
    catalogue.update(client.connect(), trained, "lexicon", state="loading", remedy="load it again")
    with pytest.raises(GraphwsdError, match="load it again"):
        client.query("uses_below", corpus=corpus, sense="rock..1")


def test_a_confirmation_waits_for_a_store_and_a_store_for_its_lexicon(store, client, trained, corpus, counts):
    store(COAT)
    context = client.query("concordance", corpus=corpus, sense="rock..1").context[0]
    tasks = {
        corpus: lambda: client.query("confirm", context=context, sense="rock..2", write=True),
        trained: lambda: store(COAT, MUSIC),
    }
    with Client() as other:
        for name, task in tasks.items():
            with other.writing(name):
                (waiting := threading.Thread(target=task)).start()
                waiting.join(1)
                assert waiting.is_alive()
            waiting.join()
    assert counts() == {"rock..2": 2}


def test_a_correction_survives_every_rerun(store, client, trained, corpus, counts):
    store(COAT)
    (doubtful,) = client.stream("least_certain", corpus=corpus, word="rock", below=1.1)
    client.query("confirm", context=doubtful["context"], sense="rock..2", write=True)
    assert client.query("least_certain", corpus=corpus, below=1.1, word="rock").empty
    client.train(trained, method="walks", walks_per_sense=20)
    store(COAT)
    store(HAT, COAT)
    store(HAT, COAT, words=["hatt"])
    assert counts() == {"rock..2": 1}
    with pytest.raises(GraphwsdError, match="--force"):
        store(HAT)
    assert counts() == {"rock..2": 1}
    store(HAT, force=True)
    assert counts() == {}


def test_a_tag_replaced_by_hand_survives(store, client, trained, corpus, counts):
    store(COAT)
    by_hand = """MATCH (c:Context {corpus: $corpus, lemma: 'rock'})-[old:MEANS]->()
                 MATCH (s:Sense {lexicon: $lexicon, id: 'rock..2'})
                 DELETE old CREATE (c)-[:MEANS]->(s)"""
    client.query(by_hand, corpus=corpus, lexicon=trained, write=True)
    store(COAT)
    assert counts() == {"rock..2": 1}


def test_a_lexicon_with_stored_tags_is_not_dropped_unasked(store, client, trained, corpus):
    store(COAT)
    with pytest.raises(GraphwsdError, match=f"from the corpus {corpus}"):
        client.drop(trained)
    client.drop(corpus)
    client.drop(trained)
    assert not {corpus, trained} & set(client.list().name)


def test_bad_input_stores_nothing(store, client, corpus):
    good = json.dumps({"id": 1, "text": COAT, "start": 0, "stop": 6, "lemma": "rock"})
    with pytest.raises(GraphwsdError, match="line 3"):
        store(good, "{", file="a.jsonl")
    assert corpus not in set(client.list().name)
