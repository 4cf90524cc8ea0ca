import csv
import io
import json
import re
from itertools import pairwise

import numpy as np
import pytest

from graphwsd import GraphwsdError, ServerError
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Relation, Sense, Synset
from graphwsd.store import catalogue
from graphwsd.store.cypher import FOLDER, named_queries

MUSICAL = {"hårdrock..1", "gitarr..1", "trumma..1", "band..2", "musik..1", "scen..1", "jazz..1", "spela..1"}


def test_senses_are_in_the_lexicons_order(client, loaded):
    table = client.query("senses", word="fil", lexicon=loaded)
    assert table[["sense", "gloss"]].to_numpy().tolist() == [
        ["fil..1", "verktyg"],
        ["fil..2", "väg"],
        ["fil..3", "mjölk, frukost"],
    ]


def test_the_path_to_the_root_follows_primary_descriptors(client, loaded):
    path = client.query("path_to_root", sense="band..2", lexicon=loaded)
    assert list(path.id) == ["band..2", "spela..1", "musik..1", "ljud..1", "PRIM..1"]


def test_the_path_to_the_root_follows_hypernyms(client, name):
    synsets = [Synset(synset, f"a {synset}") for synset in ("cat", "animal", "thing")]
    above = [
        Relation("cat", "HYPERNYM", "animal"),
        Relation("animal", "HYPERNYM", "thing"),
        Relation("thing", "HYPONYM", "animal"),
    ]
    lexicon = Lexicon(
        "en", [Sense("cat%1", synset="cat")], [Lemma("cat", "n", "", ("cat%1",), (1,))], [], synsets, above
    )
    client.load_lexicon(lexicon, name=name)
    assert list(client.query("path_to_root", sense="cat%1", lexicon=name).id) == ["cat%1", "cat", "animal", "thing"]
    assert list(client.query("senses", word="cat", lexicon=name).gloss) == ["a cat"]


def test_nearest_senses_are_the_same_with_the_index(client, trained):
    exact = client.query("nearest_senses", sense="rock..2", lexicon=trained, limit=3)
    assert set(exact.sense) <= MUSICAL
    client.index(trained)
    try:
        assert client.query("SHOW VECTOR INDEXES YIELD name, state").to_numpy().tolist() == [
            ["graphwsd_sense_vector", "ONLINE"]
        ]
        assert client.query("nearest_senses", sense="rock..2", lexicon=trained, limit=3).equals(exact)
    finally:
        client.index(trained, drop=True)
    assert client.query("nearest_senses", sense="rock..2", lexicon=trained, limit=3).equals(exact)


def test_random_walks_follow_relations(client, loaded, toy):
    edges = {frozenset((source, target)) for source, _, target in toy.sense_relations}
    walks = client.query("random_walks", sense="rock..1", lexicon=loaded, walks=2000).walk
    assert {walk[0] for walk in walks} == {"rock..1"}
    assert all(frozenset(step) in edges for walk in walks for step in pairwise(walk))
    assert walks.map(len).mean() == pytest.approx(5, abs=0.5)


def test_the_neighbourhood_estimates_exact_pagerank(client, loaded, toy):
    steps = np.zeros((len(toy.senses),) * 2)
    for source, _, target in toy.sense_relations:
        steps[toy.sense_rows[source], toy.sense_rows[target]] += 1
    steps += steps.T
    exact = (
        0.15 * np.linalg.inv(np.eye(len(steps)) - 0.85 * steps / steps.sum(1, keepdims=True))[toy.sense_rows["rock..2"]]
    )
    found = client.query("neighbourhood", sense="rock..2", lexicon=loaded, walks=20_000)
    assert len(found) == 10
    np.testing.assert_allclose(found.pagerank, exact[found.id.map(toy.sense_rows)], atol=0.012)


def test_a_query_writes_only_if_allowed(run, client, loaded):
    change = [
        f"MATCH (s:Sense {{lexicon: '{loaded}', id: $id}}) SET s.note = $n RETURN s.note",
        "-p",
        "id=jazz..1",
        "-p",
        "n=2",
    ]
    assert "--write" in run("query", *change, fails=True).stderr
    assert run("query", *change, "--write", "--to", "jsonl").stdout == '{"s.note": 2}\n'


def test_text_stays_text_in_every_output(run, name):
    query = ["query", "RETURN $text AS text, -1 AS n", "-p", "text==1+1\x1b[2J\n'}) //"]
    assert json.loads(run(*query, "--to", "jsonl").stdout)["text"] == "=1+1\x1b[2J\n'}) //"
    assert list(csv.reader(io.StringIO(run(*query, "--to", "csv").stdout)))[1] == ["'=1+1\x1b[2J\n'}) //", "-1"]
    assert run(*query).stdout.splitlines()[2] == "=1+1\\x1b[2J '}) //  -1"


def test_mistakes_are_named(client, loaded):
    with pytest.raises(GraphwsdError, match="no named query 'sense'"):
        client.query("sense")
    with pytest.raises(GraphwsdError, match="needs the parameter word"):
        client.query("senses", lexicon=loaded)
    with pytest.raises(GraphwsdError, match="no parameter 'lemma'"):
        client.query("senses", lemma="rock")
    with pytest.raises(GraphwsdError, match=r"no sense 'rock\.\.9'"):
        client.query("path_to_root", lexicon=loaded, sense="rock..9")
    with pytest.raises(GraphwsdError, match="changed nothing"):
        client.query("confirm", context="mistyped", sense="rock..1", write=True)
    with pytest.raises(GraphwsdError, match="cannot be sent"):
        client.query("RETURN $n", n=10**20)
    with pytest.raises(ServerError, match="Invalid input"):
        client.query("MATCH (n")


def test_a_half_written_lexicon_is_not_used_even_when_a_query_is_pasted(client, loaded):
    catalogue.update(client.connect(), loaded, "lexicon", state="loading", remedy="load it again")
    with pytest.raises(GraphwsdError, match="load it again"):
        client.query("senses", word="rock", lexicon=loaded)
    assert client.query(named_queries()["senses"].text, word="rock", lexicon=loaded).empty


@pytest.mark.parametrize("query", named_queries().values(), ids=list(named_queries()))
def test_a_named_query_declares_its_parameters(query):
    body = re.sub(r"//.*", "", query.text)
    assert set(re.findall(r"\$(\w+)", body)) == set(query.parameters)


def test_listing_the_named_queries_starts_no_server(run, tmp_path):
    listing = run("query").stdout
    assert all(f"\n{file.stem} " in listing for file in FOLDER.glob("*.cypher"))
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("query", named_queries().values(), ids=list(named_queries()))
def test_a_named_query_finds_its_dataset_and_its_start_by_index(client, loaded, query):
    def operators(plan):
        return [plan["operatorType"], *(name for child in plan.get("children", ()) for name in operators(child))]

    parameters = dict.fromkeys(query.parameters, "x") | query.defaults
    plan = client.connect().driver.execute_query(f"EXPLAIN\n{query.text}", parameters).summary.plan
    assert sum("IndexSeek" in name for name in operators(plan)) >= 2
    assert not any("AllNodesScan" in name for name in operators(plan))
