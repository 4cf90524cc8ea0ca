"""The private server itself, so these tests start servers of their own."""

import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from graphwsd import Client, GraphwsdError, InputError, ServerError
from graphwsd.base.progress import silent
from graphwsd.base.settings import Settings
from graphwsd.server import instance
from graphwsd.server.local import LocalServer

EVERYTHING = """
MATCH (n) RETURN labels(n) AS labels, properties(n) AS properties,
  COLLECT { MATCH (n)-[r]->(m) RETURN [type(r), properties(r), m.key] ORDER BY type(r), m.key } AS links
ORDER BY n.key"""


def servers_of(home):
    return [
        p for p in psutil.process_iter(["cmdline"]) if any(f"--home-dir={home}" in a for a in p.info["cmdline"] or ())
    ]


@pytest.fixture(scope="module")
def private(tmp_path_factory, toy):
    """A home with spaces and letters beyond ASCII, whose server two commands asked for at once."""
    home = tmp_path_factory.mktemp("private") / "Åsas hem"
    with Client(home=home, uri="") as client, Client(home=home, uri="") as other:
        try:
            with ThreadPoolExecutor() as pool:
                list(pool.map(Client.start_server, [client, other]))
            client.load_lexicon(toy, name="toy")
            client.train("toy")
            client.query("CREATE (:Note {key: 'mine', on: date('2020-02-02')})", write=True)
            yield client
        finally:
            client.stop_server()


def test_one_server_starts_and_listens_on_loopback_alone(private):
    (process,) = servers_of(private.settings.home)
    listening = [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert [f"bolt://{ip.removeprefix('::ffff:')}:{port}" for ip, port in listening] == [private.server_status().uri]


def test_the_password_is_in_one_private_file_alone(private, run, monkeypatch):
    file = private.server_status().password_file
    password = file.read_text()
    assert len(password) == 32
    assert (stat.S_IMODE(file.stat().st_mode), stat.S_IMODE(file.parent.stat().st_mode)) == (0o600, 0o700)
    (process,) = servers_of(private.settings.home)
    assert password not in str(process.cmdline()) + str(process.environ())
    holders = [
        path for path in private.settings.home.rglob("*") if path.is_file() and password.encode() in path.read_bytes()
    ]
    assert holders == [file]
    monkeypatch.setenv("GRAPHWSD_HOME", str(private.settings.home))
    status = run("db", "status").stdout
    assert private.server_status().uri in status
    assert str(file) in status
    assert password not in status


def test_a_newer_schema_is_refused(private):
    driver = private.connect().driver
    driver.execute_query("MATCH (s:Graphwsd:Schema) SET s.version = s.version + 1")
    try:
        for verb in (private.list, lambda: private.drop("toy")):
            with pytest.raises(ServerError, match=r"schema 3.*upgrade graphwsd"):
                verb()
    finally:
        driver.execute_query("MATCH (s:Graphwsd:Schema) SET s.version = s.version - 1")


def test_a_backup_restores_an_equal_graph_and_model_in_another_home(private, tmp_path, run):
    before = list(private.stream(EVERYTHING))
    private.backup(tmp_path / "graph.backup.gz")
    assert list(private.stream(EVERYTHING)) == before
    with Client() as other:
        try:
            with pytest.raises(GraphwsdError, match="empty"):
                other.backup(tmp_path / "graph.backup.gz")  # the wrong verb, on the new machine
            other.restore(tmp_path / "graph.backup.gz")
            assert list(other.stream(EVERYTHING)) == before
        finally:
            assert other.stop_server()
    text = "Rocken har knappar."
    assert (
        run("disambiguate", "toy", stdin=text).stdout
        == run("disambiguate", private.model_folder("toy"), stdin=text).stdout
    )
    assert "stopped" in run("db", "status").stdout


@pytest.mark.parametrize("fault", ["cut off", "flipped", "another zip", "not a dump"])
def test_a_bad_backup_is_refused_before_anything_is_replaced(private, tmp_path, fault):
    file = tmp_path / "bad.backup"
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("notes.txt" if fault == "another zip" else "neo4j.dump", b"x" * 5000)
    data = file.read_bytes()
    file.write_bytes({"cut off": data[:3000], "flipped": data.replace(b"xxx", b"xyx", 1)}.get(fault, data))
    (before,) = servers_of(private.settings.home)
    with pytest.raises(InputError, match="nothing changed"):
        private.restore(file)
    assert servers_of(private.settings.home) == [before]
    assert list(private.list().name) == ["toy"]


def test_a_repeated_restore_keeps_every_database_that_it_replaced(tmp_path):
    server = LocalServer(Settings(home=tmp_path, cache=tmp_path), silent)
    for number, database in enumerate([server.current, server.restored, server.restored]):
        (database.folder / str(number)).mkdir(parents=True)
        server.switch_to_restored()
    assert {path.name for path in server.folder.glob("replaced*/*")} == {"0", "1"}


def test_a_lost_password_can_be_replaced_as_the_message_says(private):
    private.stop_server()
    private.server_status().password_file.unlink()
    with pytest.raises(ServerError, match="delete the two folders called system"):
        private.list()
    for folder in (private.settings.home / "server/neo4j/data").glob("*/system"):
        shutil.rmtree(folder)
    assert list(private.list().name) == ["toy"]


def test_stopping_sends_no_signal_and_leaves_nothing_to_recover(private, monkeypatch, tmp_path):
    """On Windows both of these kill, and Neo4j dumps no database that was killed."""
    private.query("MATCH (n:Note) SET n.touched = true", write=True)
    monkeypatch.delattr(psutil.Process, "terminate")
    monkeypatch.delattr(psutil.Process, "kill")
    private.backup(tmp_path / "graph.backup")
    assert zipfile.is_zipfile(tmp_path / "graph.backup")


def notes(client):
    return sorted(client.query("MATCH (n:Note) RETURN n.key AS key").key)


def test_a_copied_home_has_its_own_server_which_ends_when_it_is_moved_or_deleted(private, tmp_path):
    address = private.start_server().uri
    shutil.copytree(private.settings.home, tmp_path / "copy")
    with Client(home=tmp_path / "copy") as copy, Client(home=tmp_path / "moved") as moved:
        try:
            assert (copy.server_status().running, copy.stop_server()) == (False, False)
            assert private.stop_server()
            copy.query("CREATE (:Note {key: 'copied'})", write=True)
            assert copy.server_status().uri != address  # though it was free
            assert (notes(private), notes(copy)) == (["mine"], ["copied", "mine"])
            assert private.server_status().uri == address

            (process,) = servers_of(tmp_path / "copy")
            (tmp_path / "copy").rename(tmp_path / "moved")
            assert notes(moved) == ["copied", "mine"]
            assert not instance._is_alive(process)
            assert not (tmp_path / "copy").exists()

            (process,) = servers_of(tmp_path / "moved")
            shutil.rmtree(tmp_path / "moved")
            process.wait(60)  # nobody has asked it to stop
            assert not (tmp_path / "moved").exists()
            assert notes(private) == ["mine"]
        finally:
            copy.stop_server()
            moved.stop_server()


def test_a_port_that_is_taken_during_the_start_is_not_mistaken_for_the_server(private):
    port = int(private.start_server().uri.rpartition(":")[2])
    private.stop_server()
    taken = []

    def take_it(step, done, total):
        if step.startswith("Starting") and not taken:
            taken.append(socket.create_server(("127.0.0.1", port)))

    started = LocalServer(private.settings, take_it).start()
    taken[0].close()
    assert not started.uri.endswith(f":{port}")
    assert notes(private) == ["mine"]


def test_a_server_from_before_the_launcher_is_stopped(tmp_path):
    current = LocalServer(Settings(home=tmp_path, cache=tmp_path), silent).current
    waiting = "import time; print(flush=True); time.sleep(600)"
    command = [sys.executable, "-c", waiting, instance._SERVER, f"--home-dir={current.folder}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as old:
        old.stdout.readline()
        assert Client(home=tmp_path).stop_server()  # though its home is gone
    assert old.returncode == -signal.SIGTERM


def test_a_server_that_cannot_start_gives_the_cause(run, monkeypatch):
    monkeypatch.setenv("GRAPHWSD_HEAP", "plenty")
    assert "plenty" in run("list", fails=True).stderr
    assert not servers_of(os.environ["GRAPHWSD_HOME"])
