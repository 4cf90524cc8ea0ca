"""The migration of a graph that schema 1's release stored, whole and cut short."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from graphwsd import Client
from graphwsd.store import migrations
from graphwsd.store.graph import Graph
from graphwsd.store.migrations import to_2

SAMPLE = Path(__file__).with_name("1-table")
GRAPH = """MATCH (n) WITH n, coalesce(n.key, 'note') AS name ORDER BY name
RETURN name, labels(n) AS labels, properties(n) AS properties, COLLECT {
  MATCH (n)-[r]->(m) RETURN [type(r), properties(r), coalesce(m.key, 'note')] ORDER BY type(r), m.key } AS links"""
REBUILD = """UNWIND $nodes AS row CREATE (n:$(row.labels)) SET n = row.properties
WITH collect(n) AS made UNWIND $links AS link
WITH made[link[0]] AS a, made[link[3]] AS b, link CREATE (a)-[r:$(link[1])]->(b) SET r = link[2]"""
NOTED = "MATCH (s:Sentence)-[:HAS]->(c:Context) WHERE c.note IS NOT NULL RETURN s.text"


class Released:
    """A private server whose graph can be put back as the release left it."""

    def __init__(self, client):
        self.client = client
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(migrations, "migrate", lambda graph, progress: None)
            client.restore(SAMPLE / "graph.backup")
        self.old = self.graph()

    def run(self, cypher, **parameters):
        return self.client.open_graph().driver.execute_query(cypher, parameters).records

    def graph(self):
        return [dict(record) | {"labels": sorted(record["labels"])} for record in self.run(GRAPH)]

    def put_back(self):
        places = {node["name"]: place for place, node in enumerate(self.old)}
        links = [
            [places[node["name"]], kind, held, places[to]] for node in self.old for kind, held, to in node["links"]
        ]
        self.run("MATCH (n) DETACH DELETE n")
        self.run(REBUILD, nodes=[node | {"links": None} for node in self.old], links=links)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    with Client(home=tmp_path_factory.mktemp("migration"), uri="") as client:
        try:
            yield Released(client)
        finally:
            client.stop_server()


def test_a_migration_that_is_stopped_before_any_commit_is_finished_by_the_next_command(released, monkeypatch):
    monkeypatch.setattr(to_2, "BATCH", 7)
    commit, commits, stop = Graph.transaction, [], 0

    def transaction(graph, work):
        commits.append(work)
        if len(commits) == stop:
            raise KeyboardInterrupt
        return commit(graph, work)

    monkeypatch.setattr(Graph, "transaction", transaction)
    released.put_back()
    released.client.connect()
    finished, total = released.graph(), len(commits)
    assert total > 8 and len(finished) == len(released.old) and finished != released.old
    for stop in range(1, total + 1):
        released.put_back()
        commits.clear()
        with pytest.raises(KeyboardInterrupt):
            released.client.connect()
        # From its first change on, the earlier release must refuse the graph.
        assert released.graph() == released.old or released.run("MATCH (s:Schema) RETURN s.version")[0][0] == 2
        released.client.connect()
        assert released.graph() == finished, stop

    released.put_back()
    victim = [sys.executable, Path(__file__).parents[1] / "faults" / "victim.py", "kill", str(total), "list"]
    monkeypatch.setenv("GRAPHWSD_HOME", str(released.client.settings.home))
    assert subprocess.run(victim, capture_output=True).returncode == -9
    assert released.graph() not in (released.old, finished)
    released.client.connect()
    assert released.graph() == finished


def test_work_from_the_release_follows_sorted_rows_and_a_renamed_file(released, tmp_path):
    client = released.client
    released.put_back()
    saved = client.query("MATCH (c:Context {corpus: 'words'}) RETURN c.row AS row ORDER BY toInteger(c.id) DESC").row
    (table := tmp_path / "sorted.csv").write_text(
        "\n".join(["left,keyword,right", *(",".join(json.loads(row)[-1]) for row in saved)]), "utf-8"
    )

    def named():
        return {
            row["left"] + row["right"]
            for row in client.stream("cluster_examples", corpus="words", cluster="named", limit=99)
        }

    before = named(), released.run(NOTED)
    client.load_corpus(table, name="words", language="zh")
    client.induce("words", senses=2)
    assert (named(), released.run(NOTED)) == before

    uses = client.query("uses_below", corpus="text", sense="PRIM..1")
    (text := tmp_path / "renamed.txt").write_text(json.loads((SAMPLE / "expected.json").read_bytes())["text"], "utf-8")
    client.disambiguate_files("toy", text, store="text")
    assert list(client.query("documents", corpus="text").document) == [str(text)]
    assert list(client.query("uses_below", corpus="text", sense="PRIM..1").context) == list(uses.context)


def test_the_last_drop_removes_our_indexes_and_the_next_load_makes_them(released, toy):
    client = released.client
    released.put_back()

    def indexes():
        return len(released.run("SHOW INDEXES WHERE name STARTS WITH 'graphwsd_'"))

    client.index("toy")
    for name in ("text", "words"):
        client.drop(name, force=True)
    assert indexes() == 7
    with Client(home=client.settings.home, uri="") as other, other.writing("coming"):
        client.drop("toy", force=True)
        assert indexes() == 7
    client.list()
    assert (indexes(), [node["labels"] for node in released.graph()]) == (0, [["Note"]])
    client.load_lexicon(toy, name="toy")
    assert indexes() == 6
    client.drop("toy")
    assert indexes() == 0
