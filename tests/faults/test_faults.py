"""The seeded fault run. FAULT_ROUNDS=N tries every fault N times on every command; FAULT_SEED picks the moments."""

import os
import random
import resource
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from graphwsd import Client, GraphwsdError, demo

ROUNDS = int(os.environ.get("FAULT_ROUNDS", 0))
SEED = os.environ.get("FAULT_SEED", "0")
FAULTS = ["kill", "ctrl-c", "full disk", "kill server", "full server disk"]
SHORT_RUN = {
    "load": ["kill", "full server disk"],
    "train": ["kill", "full disk", "kill server"],
    "induce": ["kill"],
    "corpus": ["kill"],
    "store": ["kill"],
    "move": ["kill"],
    "first store": ["ctrl-c"],
    "drop": ["kill"],
    "restore": ["kill"],
}
WRITES_FILES = ("train", "store", "first store", "move", "restore")
COMMANDS = {
    "load": "load saldo changed.txt --name toy",
    "train": "train toy --method walks --walker memory --workers 1 --seed 2 --dimensions 16",
    "induce": "induce words --senses 3",
    "store": "disambiguate toy text.txt --store text",
    "first store": "disambiguate toy new.txt --store text",
    "move": "disambiguate toy first.txt second.txt --store split",
    "corpus": "load corpus fewer.txt --name words --language zh "
    + " ".join(f"--target {w}" for w in demo.CHINESE_WORDS),
    "drop": "drop spare",
    "restore": "db restore other.backup",
}
QUESTIONS = [
    ("senses", {"lexicon": "toy", "word": "fil"}),
    ("path_to_root", {"lexicon": "toy", "sense": "jazz..1"}),
    ("nearest_senses", {"lexicon": "toy", "sense": "rock..2", "limit": 100}),
    ("senses", {"lexicon": "spare", "word": "fil"}),
    ("uses_below", {"corpus": "text", "sense": "PRIM..1"}),
    ("uses_below", {"corpus": "split", "sense": "PRIM..1"}),
    *(("clusters", {"corpus": "words", "word": word}) for word in demo.CHINESE_WORDS),
]
LOCKS = "SHOW TRANSACTIONS YIELD metaData WHERE metaData.lock IS NOT NULL RETURN metaData"
USERS_WORK = """
MATCH (s:Sense {lexicon: 'toy', note: 'mine'})<-[:ABOUT]-(:Note), (c:Cluster {name: 'mine'}), ()-[m:MEANS]->()
WHERE m.confirmed RETURN s.id, c.lemma"""
# Less what differs from run to run: a model's revision and date, and the blocks that are named after it.
WHOLE_GRAPH = """
MATCH (n) WHERE NOT n:ModelPart
RETURN n {.*, revision: null, trained: null} AS node,
  COLLECT { MATCH (n)-[r]->(m) RETURN [type(r), properties(r), m.key] ORDER BY type(r), m.key } AS links
ORDER BY n.key"""


class Scene:
    """A home with two lexicons, tagged text, clusters, and a user's work on them."""

    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self.set_up()
        client.load_saldo(demo.LEXICON, name="extra")
        client.train("toy", method="walks", walker="memory", workers=1, seed=3, dimensions=16)
        client.backup(folder / "other.backup")
        self.clean_runs = {}

    def set_up(self):
        client, text = self.client, self.folder / "text.txt"
        # This server is the test's own. One node stays, or the emptied graph would get a new identity.
        client.query("MERGE (:Graphwsd {key: 'keep'})", write=True)
        client.query("MATCH (n) WHERE NOT n:Schema AND coalesce(n.key, '') <> 'keep' DETACH DELETE n", write=True)
        for name in ("toy", "spare"):
            client.load_saldo(demo.LEXICON, morphology=demo.MORPHOLOGY, name=name)
            client.train(name, method="walks", walker="memory", workers=1, dimensions=16)
        text.write_text("\n\n".join([*demo.SWEDISH, "Bilen kör i samma fil."]), "utf-8")
        client.disambiguate_files("toy", text, store="text")
        client.load_corpus(demo.CHINESE, name="words", language="zh", targets=demo.CHINESE_WORDS)
        client.induce("words", method="bow", senses=2)
        lines = [*demo.SWEDISH, "Bilen kör i samma fil.", "Katten äter fil till frukost."]
        for file, part in {"whole.txt": lines, "first.txt": lines[::2], "second.txt": lines[1::2]}.items():
            (self.folder / file).write_text("\n\n".join(part), "utf-8")
        client.disambiguate_files("toy", self.folder / "whole.txt", store="split")
        (self.folder / "whole.txt").unlink()
        for corpus in ("text", "split"):
            context = client.query("concordance", corpus=corpus, sense="rock..2").context[0]
            client.query("confirm", context=context, sense="rock..1", write=True)
        client.query("MATCH (c:Cluster) WITH c ORDER BY c.key LIMIT 1 SET c.name = 'mine'", write=True)
        client.query(
            "MATCH (s:Sense {key: 'toy/sense/jazz..1'}) SET s.note = 'mine' CREATE (:Note)-[:ABOUT]->(s)", write=True
        )
        text.write_text("\n\n".join([*demo.SWEDISH * 6, "Katten äter fil till frukost."]), "utf-8")
        (self.folder / "new.txt").write_text("\n\n".join(demo.SWEDISH * 6), "utf-8")
        (self.folder / "fewer.txt").write_text("\n".join(demo.CHINESE.read_text("utf-8").splitlines()[3:]), "utf-8")
        changed = demo.LEXICON.read_text("utf-8").replace("jazz..1\tmusik..1", "jazz..1\trock..2")
        changed = changed.replace(
            "tiger..1\tkatt..1\tPRIM..1\ttiger..nn.1\ttiger", "fil..4\tsak..1\tPRIM..1\tfil..nn.2\tfil"
        )
        (self.folder / "changed.txt").write_text(changed, "utf-8")

    def run(self, verb, fault="none", moment=0):
        victim = [sys.executable, Path(__file__).with_name("victim.py"), fault, str(moment)]
        environment = os.environ | {"GRAPHWSD_HOME": str(self.client.settings.home)}
        command = [*victim, *shlex.split(COMMANDS[verb])]
        done = subprocess.run(
            command, cwd=self.folder, env=environment, input="", capture_output=True, encoding="utf-8"
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def clean_run(self, verb):
        """The observations before and after the command, the graph after it, and its number of moments."""
        if verb not in self.clean_runs:
            self.set_up()
            before = self.tags(), self.answers()
            done = self.run(verb)
            assert done.returncode == 0, done.stderr
            after = self.tags(), self.answers()
            assert after != before
            self.clean_runs[verb] = before, after, self.graph(), int(done.stderr.split()[-1])
        return self.clean_runs[verb]

    def tags(self):
        """What the model folder says, without asking the server."""
        folder = self.client.settings.home / "models" / "local" / "toy"
        return self.client.disambiguate(folder, demo.SWEDISH[0]) if (folder / "model.json").exists() else None

    def answers(self):
        found = []
        for query, parameters in QUESTIONS:
            try:
                found.append(list(self.client.stream(query, parameters)))
            except GraphwsdError as error:
                found.append(str(error))
        return found

    def graph(self):
        return list(self.client.stream(WHOLE_GRAPH))


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    with Client(home=folder / "home", uri="") as client:
        try:
            yield Scene(client, folder)
        finally:
            client.stop_server()


CASES = [
    (verb, fault, attempt)
    for verb in COMMANDS
    for fault in (FAULTS if ROUNDS else SHORT_RUN[verb])
    if fault != "full disk" or verb in WRITES_FILES
    for attempt in range(ROUNDS or 1)
]


def took_effect(fault, done):
    if fault == "kill":
        return done.returncode == -signal.SIGKILL
    if fault == "kill server":
        return "the server is dead" in done.stderr
    return done.returncode != 0 and (fault != "full disk" or "file too large" in done.stderr.lower())


@pytest.mark.parametrize(("verb", "fault", "attempt"), CASES)
def test_a_fault_loses_nothing(scene, verb, fault, attempt):
    client = scene.client
    (old_tags, old_answers), (new_tags, new_answers), finished, moments = scene.clean_run(verb)
    # One moment from each of equal stretches, so that the attempts cover the whole command.
    share = (attempt + random.Random(f"{SEED} {verb} {fault} {attempt}").random()) / (ROUNDS or 1)
    moment = 1 + int(share * moments)
    while True:
        scene.set_up()
        work = list(client.stream(USERS_WORK))
        assert work
        done = scene.run(verb, fault, moment)
        if took_effect(fault, done):
            break
        assert moment > 1, f"{fault} had no effect on {verb}"
        client.stop_server()  # which also ends its limit
        moment //= 2  # nothing was left for the fault to hit
    assert scene.tags() in (old_tags, new_tags)

    if fault == "full server disk" and (server := client.local_server().current.process()):
        server.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert verb == "restore" or "graphwsd db stop" in done.stderr
        client.stop_server()
    while len(client.query(LOCKS)):  # the server takes a moment to notice that their holder is dead
        time.sleep(0.1)
    is_waiting = client.list().state.str.contains("`graphwsd ").any()
    for answer, old, new in zip(scene.answers(), old_answers, new_answers, strict=True):
        assert answer in (old, new) or (is_waiting and (answer == [] or "`graphwsd " in answer))
    assert is_waiting <= (
        verb in ("load", "corpus", "store", "first store", "move")
    )  # the others need no input, and are finished unasked
    assert is_waiting or list(client.stream(USERS_WORK)) == work

    if verb != "drop" or "spare" in set(client.list().name):
        assert scene.run(verb).returncode == 0
    assert scene.graph() == finished
    assert scene.tags() == new_tags
