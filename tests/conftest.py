import os
import subprocess
import sys
import uuid
from dataclasses import replace
from pathlib import Path

import hypothesis
import pytest
from tiny_encoders import write_encoder

from graphwsd import Client
from graphwsd.base.progress import silent
from graphwsd.base.settings import Settings
from graphwsd.lexicons.saldo import read_saldo
from graphwsd.server.local import LocalServer

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
hypothesis.settings.load_profile("seeded")

# The tests' servers live too briefly to repay Java's optimising compiler.
os.environ.setdefault("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
# No test fetches an encoder, or lets ONNX Runtime report its use.
os.environ.update(HF_HUB_OFFLINE="1", ORT_DISABLE_TELEMETRY="1")

DEMO = Path(__file__).resolve().parents[1] / "graphwsd" / "demo"
SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the real data sets are not beside the repository")
    return SHARED_DATA


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The settings of a real Neo4j: a private one for this run, or the one that TEST_NEO4J_URI names."""
    home = tmp_path_factory.mktemp("server")
    settings = Settings(home=home, cache=Settings.from_environment().cache)
    if uri := os.environ.get("TEST_NEO4J_URI"):
        yield replace(settings, uri=uri, password=os.environ["TEST_NEO4J_PASSWORD"])
        return
    local = LocalServer(settings, silent)
    settings = local.start()
    # The last `drop` removes our indexes. Making them for each test would have every query planned anew.
    with Client(uri=settings.uri, password=settings.password, home=home) as client, client.writing("keep"):
        client.query("CREATE (:Graphwsd {key: 'keep'})", write=True)
    yield settings
    local.stop()


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path):
    """No test reaches the developer's own home or server."""
    for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path / "home"))


@pytest.fixture
def name(server, isolated_environment, monkeypatch):
    """Points commands at the test server, and gives a name. Afterwards all that starts with it is dropped."""
    monkeypatch.setenv("NEO4J_URI", server.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)
    name = f"t{uuid.uuid4().hex[:8]}"
    yield name
    with Client(uri=server.uri, password=server.password) as client:
        for made in client.list().name:
            if made.startswith(name):
                client.drop(made, force=True)


@pytest.fixture
def client(name):
    with Client() as client:
        yield client


@pytest.fixture
def run():
    """Runs the real command in a process of its own. Unless `fails`, it must succeed."""

    def run(*arguments, stdin="", fails=False):
        command = [sys.executable, "-m", "graphwsd", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode != 0) == fails, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def toy():
    """The demo's lexicon."""
    return read_saldo(DEMO / "lexicon.txt", morphology=DEMO / "morphology.tsv")


@pytest.fixture
def loaded(client, name, toy):
    """The name of the demo's lexicon, freshly loaded."""
    client.load_lexicon(toy, name=name)
    return name


@pytest.fixture
def trained(client, loaded):
    client.train(loaded)
    return loaded


@pytest.fixture(scope="session")
def bert_folder(tmp_path_factory):
    return write_encoder(tmp_path_factory.mktemp("bert"))


@pytest.fixture
def bert(bert_folder, monkeypatch, tmp_path):
    """The folder of a tiny BERT. During the test, no encoder gets a GPU or leaves its graph in the user's cache."""
    monkeypatch.setenv("GRAPHWSD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    return bert_folder
