import neo4j
import pytest

from graphwsd import Client


@pytest.fixture
def elsewhere(loaded, monkeypatch):
    """A loaded lexicon's name, with nothing in the environment that leads to its server."""
    monkeypatch.delenv("NEO4J_URI")
    monkeypatch.delenv("NEO4J_PASSWORD")
    return loaded


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_driver_is_used_and_left_open(server, elsewhere, scheme):
    uri = server.uri.replace("bolt:", f"{scheme}:")
    with neo4j.GraphDatabase.driver(uri, auth=(server.username, server.password)) as driver:
        with Client(driver) as client:
            assert list(client.query("senses", word="rock", lexicon=elsewhere).sense) == ["rock..1", "rock..2"]
            assert client.connect().driver is driver
        assert driver.execute_query("RETURN 1 AS one").records[0]["one"] == 1


def test_a_py2neo_graph_gives_the_connection_and_gets_a_subgraph(server, elsewhere):
    py2neo = pytest.importorskip("py2neo")
    graph = py2neo.Graph(server.uri, auth=(server.username, server.password))
    with Client(graph) as client:
        subgraph = client.subgraph(elsewhere, "rock..2", limit=5)
        [(_, nearest)] = client.neighbourhoods(elsewhere, "rock..2", limit=5)
    assert isinstance(subgraph, py2neo.Subgraph)
    assert {node["id"]: node["pagerank"] for node in subgraph.nodes if node["id"] != "rock..2"} == nearest
    among = "MATCH (a:Sense {lexicon: $name})-[r]->(b) WHERE a.id IN $ids AND b.id IN $ids RETURN a.id, type(r), b.id"
    stored = graph.run(among, name=elsewhere, ids=["rock..2", *nearest])
    links = {(link.start_node["id"], type(link).__name__, link.end_node["id"]) for link in subgraph.relationships}
    assert links == set(map(tuple, stored)) != set()
    graph.service.connector.close()


def test_an_address_is_not_a_connection():
    with pytest.raises(TypeError, match="uri="):
        Client("bolt://example.invalid")
