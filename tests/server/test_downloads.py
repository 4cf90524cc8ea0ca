"""Downloads, from a file server on this machine."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from graphwsd import Client, GraphwsdError
from graphwsd.cli.console import _amount
from graphwsd.server.downloads import download


def feats(**values):
    return "".join(f'<feat att="{name}" val="{value}"/>' for name, value in values.items())


WORD = feats(writtenForm="ljud", partOfSpeech="nn", lemgram="ljud..nn.1")
LEMMA = f"<Lemma><FormRepresentation>{WORD}</FormRepresentation></Lemma>"
SENSE = f'<Sense id="ljud..1"><SenseRelation targets="PRIM..1">{feats(label="primary")}</SenseRelation></Sense>'
FORM = f"<WordForm>{feats(writtenForm='ljudet', msd='sg def nom')}</WordForm>"
ENTRY = f"<LexicalResource><Lexicon><LexicalEntry>{LEMMA}%s</LexicalEntry></Lexicon></LexicalResource>"


@pytest.fixture
def site():
    """Serves `files`. With `cut`, it hangs up half-way through each."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path not in site.files:
                return self.send_error(404)
            body = site.files[self.path]
            self.send_response(200)
            self.send_header("Content-Length", len(body))
            self.end_headers()
            return self.wfile.write(body[: len(body) // 2] if site.cut else body)

    with HTTPServer(("127.0.0.1", 0), Handler) as site:
        site.files = {"/saldo/saldo.xml": (ENTRY % SENSE).encode(), "/saldom/saldom.xml": (ENTRY % FORM).encode()}
        site.cut, site.url = False, f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        yield site
        site.shutdown()


@pytest.fixture
def cache(name, monkeypatch, tmp_path):
    monkeypatch.setenv("GRAPHWSD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_fetch_saldo_downloads_once_and_loads(site, cache, run, client, name):
    run("fetch", "saldo", "--url", site.url, "--name", name)
    assert client.read_lexicon(name).lemmas[0].inflections == ("ljudet",)
    site.files.clear()
    run("fetch", "saldo", "--url", site.url, "--name", name)


@pytest.mark.parametrize("fault", ["cut off", "corrupt", "missing"])
def test_a_bad_download_changes_nothing_and_is_not_kept(site, cache, name, fault):
    good = dict(site.files)
    site.cut = fault == "cut off"
    if fault == "corrupt":
        site.files["/saldom/saldom.xml"] = good["/saldom/saldom.xml"][:-30]
    if fault == "missing":
        del site.files["/saldom/saldom.xml"]
    with Client() as client:
        with pytest.raises(GraphwsdError, match="try again"):
            client.fetch_saldo(name=name, url=site.url)
        assert name not in set(client.list().name)
        site.files, site.cut = good, False
        client.fetch_saldo(name=name, url=site.url)
        assert client.read_lexicon(name).lemmas[0].inflections == ("ljudet",)


def test_a_download_shows_its_bytes(site, tmp_path):
    site.files["/large"], shown = bytes(2_500_000), []
    download(f"{site.url}/large", tmp_path / "large", None, lambda step, *amount: shown.append(_amount(*amount)))
    assert (shown[0], shown[-1]) == ("0.1 of 2.5 MB", "2.5 of 2.5 MB")


def test_a_checksum_is_enforced_and_a_mirrors_password_is_not_shown(site, tmp_path):
    url, file = site.url.replace("//", "//me:secret@") + "/saldo/saldo.xml", tmp_path / "jars" / "one.jar"
    with pytest.raises(GraphwsdError, match="corrupt") as raised:
        download(url, file, "0" * 64)
    assert "secret" not in str(raised.value)
    assert not list(file.parent.iterdir())
    file.write_bytes(b"damaged in the cache")
    content = site.files["/saldo/saldo.xml"]
    assert download(url, file, hashlib.sha256(content).hexdigest()).read_bytes() == content
