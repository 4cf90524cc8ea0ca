import io
import os
import signal
import socket

import pytest

from graphwsd import GraphwsdError, InputError, demo
from graphwsd.base.workers import map_in_order


def test_results_keep_their_order_and_little_is_read_ahead():
    numbers = iter(range(1000))
    results = map_in_order(pow, 2, numbers, workers=3)
    assert [next(results) for _ in range(4)] == [1, 2, 4, 8]
    assert next(numbers) < 20


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **options) as cluster:
        yield cluster


def test_a_killed_worker_loses_nothing(cluster, swedish, tmp_path):
    (text := tmp_path / "text.txt").write_text("".join(f"Bandet {n} spelade rock i kappan. " for n in range(8000)))
    swedish.tag_files([text], expected := io.BytesIO(), workers=1)
    victim = cluster.workers[0].pid

    class Output(io.BytesIO):
        writes = 0

        def write(self, data):
            self.writes += 1
            if self.writes == 5:
                os.kill(victim, signal.SIGKILL)
            return super().write(data)

    swedish.tag_files([text], output := Output(), scheduler=cluster.scheduler_address, shard_tokens=1000)
    assert output.writes > 20
    assert output.getvalue() == expected.getvalue()
    assert not cluster.scheduler.worker_plugins.keys() - {"shuffle"}  # the model does not stay behind


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".xml", "<text><w>äter</w><w>upp</w><w>rock</w></text>"),
        (".xml", '<corpus><wf>gitarr</wf><instance id="a">rock</instance></corpus>'),
        (".vrt", "gitarr\nrock\n"),
        (".conllu", "1\trock" + "\t_" * 8),
        (".csv", "text,lemma\nen rock,rock\n"),
    ],
)
@pytest.mark.parametrize("to", [None, "csv", "text"])
def test_a_cluster_writes_each_format(cluster, tag_file, suffix, content, to):
    assert tag_file(content, suffix, to=to, scheduler=cluster.scheduler_address) == tag_file(content, suffix, to=to)


def test_a_workers_error_keeps_its_file_and_line(cluster, tag_file):
    with pytest.raises(InputError, match=r"input\.saldowsd, line 2"):
        tag_file("\nbroken", ".saldowsd", scheduler=cluster.scheduler_address)


def test_no_scheduler_is_a_message(tag_file, monkeypatch):
    monkeypatch.setattr(pytest.importorskip("graphwsd.base.cluster"), "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(GraphwsdError, match="no Dask scheduler answers"):
            tag_file("rock", scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


@pytest.mark.parametrize("method", ["default", "relevance"])
def test_induction_loses_nothing_with_a_killed_worker(cluster, client, name, method):
    client.load_corpus(demo.CHINESE, name=name, language="zh", targets=[*demo.CHINESE_WORDS, "手机", "电脑", "水果"])
    expected = client.induce(name, method=method, workers=1)
    victims = [cluster.workers[1].pid]

    def kill(step, done, total):
        if (step, done) == ("Inducing senses", 1):
            os.kill(victims.pop(), signal.SIGKILL)

    client.progress = kill
    assert client.induce(name, method=method, scheduler=cluster.scheduler_address) == expected
    assert not victims
