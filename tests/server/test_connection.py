"""Servers named by the settings."""

import socket

import neo4j
import pytest
from conftest import DEMO

from graphwsd import Client, GraphwsdError, ServerError


def test_a_wrong_password_gives_one_message_and_changes_nothing(run, client, name, monkeypatch, tmp_path):
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    message = run("load", "saldo", DEMO / "lexicon.txt", "--name", name, fails=True).stderr
    assert message.count("\n") == 1
    assert "NEO4J_PASSWORD" in message
    assert "not-the-password" not in message
    assert name not in set(client.list().name)
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_an_unreachable_server_gives_one_message_and_starts_nothing(run, monkeypatch, tmp_path, scheme):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        uri = f"{scheme}://127.0.0.1:{unused.getsockname()[1]}"
        monkeypatch.setenv("NEO4J_URI", uri)
        message = run("list", fails=True).stderr
    assert message.startswith(f"error: cannot reach Neo4j at {uri}")
    assert message.count("\n") == 1
    assert not (tmp_path / "home").exists()


def test_a_password_in_the_address_is_not_repeated():
    with pytest.raises(GraphwsdError, match="NEO4J_PASSWORD") as raised:
        Client(uri="bolt://neo4j:secret@127.0.0.1")
    assert "secret" not in str(raised.value)


def test_an_address_of_another_kind_is_refused():
    with pytest.raises(ServerError, match="not a Neo4j address"):
        Client(uri="http://127.0.0.1").list()


def test_an_unknown_database_is_named(name):
    with pytest.raises(ServerError, match="nosuch"):
        Client(database="nosuch").list()


def test_routing_works(server, name, toy):
    with Client(uri=server.uri.replace("bolt:", "neo4j:")) as client:
        client.load_lexicon(toy, name=name)
        assert client.read_lexicon(name) == toy


@pytest.mark.parametrize("scheme", ["bolt:", "neo4j:"])
def test_a_callers_driver_is_used_and_left_open(server, loaded, monkeypatch, scheme):
    monkeypatch.delenv("NEO4J_URI")
    with neo4j.GraphDatabase.driver(server.uri.replace("bolt:", scheme), auth=("neo4j", server.password)) as driver:
        with Client(driver) as client:
            assert loaded in set(client.list().name)
        assert driver.execute_query("RETURN 1 AS one").records[0]["one"] == 1


@pytest.mark.parametrize("command", [["stop"], ["backup", "file"], ["restore", "file"]])
def test_another_server_is_never_stopped(run, name, command):
    assert "a server that it does not run" in run("db", *command, fails=True).stderr
