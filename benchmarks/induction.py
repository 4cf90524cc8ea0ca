"""Induction: accuracy, the cost of pruning the relevance graph, and speed.

    python benchmarks/induction.py DATA default|encoder|paper|edges|speed|encoder-speed

DATA holds zh/semeval2007.jsonl, zh/suda.jsonl, zh/text.txt.xz and en/semeval2010.jsonl.xz. Only `speed` uses Neo4j.
"""

import argparse
import random
import tempfile
import time
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import orjson
from measure import command

from graphwsd.base.progress import silent
from graphwsd.encoder.checkpoints import checkpoint
from graphwsd.evaluation.wsi import ClusterScore, score_clusters
from graphwsd.formats import read_texts
from graphwsd.formats.answers import Labelled, word_name
from graphwsd.formats.labels import read_labels
from graphwsd.induction import methods, paper
from graphwsd.induction.clusters import Cluster, Clusterer
from graphwsd.induction.corpus import read_contexts
from graphwsd.induction.encoder import EncoderMethod
from graphwsd.induction.relevance import EDGES, with_graph
from graphwsd.induction.words import Word, group
from graphwsd.text.analyser import Analyser

SETS = ["zh/semeval2007.jsonl", "zh/suda.jsonl", "en/semeval2010.jsonl.xz"]
ENCODERS = {"zh": "google-bert/bert-base-chinese", "en": "google-bert/bert-base-uncased"}
ONE_SENSE_CONTEXTS = 10


class Data(NamedTuple):
    name: str
    analyser: Analyser
    words: list[Word]
    gold: dict[str, Labelled]


def read_sets(folder: Path, names: Sequence[str] = SETS) -> Iterator[Data]:
    for name in names:
        analyser, contexts, _ = read_contexts([folder / name], Analyser(name[:2]))
        yield Data(name, analyser, group(contexts), {item.id: item for item in read_labels(folder / name)})


def cluster(job: Clusterer, words: Iterable[Word], options: methods.Options) -> list[Cluster]:
    return [cluster for found in methods.run(job, words, options) for cluster in found]


def score(data: Data, clusters: Iterable[Cluster]) -> list[ClusterScore]:
    answers = [Labelled(member.id, word_name(c.lemma, c.pos), [c.label]) for c in clusters for member in c.members]
    return score_clusters([data.gold[answer.id] for answer in answers], answers)


def shown(score: ClusterScore) -> str:
    return f"{score.paired_f:.1f} / {score.v_measure:.1f} / {score.ari:.1f}, k {score.clusters:.1f}"


def single_senses(data: Data) -> Iterator[Word]:
    """Each gold sense that has enough contexts, as a word of its own."""
    for word in data.words:
        senses = defaultdict(list)
        for copies in word.copies:
            senses[data.gold[copies[0].id].labels[0]].append(copies)
        yield from (replace(word, copies=copies) for copies in senses.values() if len(copies) >= ONE_SENSE_CONTEXTS)


def accuracy(folder: Path, data: Data, options: methods.Options) -> None:
    """F / V / ARI on all words, on the half that parameters were chosen on, and on the other half."""
    texts = read_texts([folder / "zh/text.txt.xz"] if data.name.startswith("zh") else [])
    job = methods.prepare(options, data.analyser, data.words, texts, silent)
    clusters = cluster(job, data.words, options)
    whole = score(data, clusters)[0]
    halves = [score(data, [c for c in clusters if zlib.crc32(c.lemma.encode()) % 2 == half])[0] for half in (0, 1)]
    ones = [len(found) == 1 for found in methods.run(job, single_senses(data), options)]
    print(f"{data.name}: all {shown(whole)} | tuned {shown(halves[0])} | other {shown(halves[1])}")
    print(f"  official F {whole.official_f:.1f}, V {whole.official_v:.1f} | one sense: {sum(ones)} of {len(ones)}")


def default(folder: Path) -> None:
    for data in read_sets(folder):
        accuracy(folder, data, methods.Options())


def encoder(folder: Path) -> None:
    for data in read_sets(folder):
        accuracy(folder, data, methods.Options(encoder=ENCODERS[data.analyser.language]))


def papers_table(folder: Path) -> None:
    for data in read_sets(folder, SETS[:2]):
        words = [with_graph(data.analyser, word) for word in data.words]
        for name, method in paper.METHODS.items():
            scores = score(data, cluster(Clusterer(method, data.analyser, None, 0), words, methods.Options()))
            parts = [f"{part.subset} F {part.paired_f:.1f}" for part in scores[1:] if part.system == "predicted"]
            print(f"{data.name} {name}: {shown(scores[0])}", *parts, sep=" | ", flush=True)


def edges(folder: Path) -> None:
    for data in read_sets(folder, SETS[:2]):
        for kept in (10, EDGES, 50, 10**9):
            words = [with_graph(data.analyser, word, kept) for word in data.words]
            scores = score(data, cluster(Clusterer(paper.relevance, data.analyser, None, 0), words, methods.Options()))
            size = sum(word.graph.nnz for word in words if word.graph is not None)
            print(f"{data.name}, up to {kept:,} edges a word, {size:,} in all: {shown(scores[0])}", flush=True)


def speed(folder: Path) -> None:
    """The large word has the halves of random contexts on each side of it, so that all of them differ."""
    contexts = [context for data in read_sets(folder, SETS[:2]) for word in data.words for context in word.contexts]
    draw = random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        with (large := Path(scratch, "50000.jsonl")).open("wb") as file:
            for number in range(50_000):
                left, right = draw.sample(contexts, 2)
                text = f"{left.text[: left.start]}打{right.text[right.stop :]}"
                record = {"id": number, "text": text, "start": left.start, "stop": left.start + 1, "lemma": "打"}
                file.write(orjson.dumps(record) + b"\n")
        command("list")  # so that the server is running
        for path in (folder / SETS[0], large):
            name = f"benchmark-{path.stem}"
            print(path.name, "load:", command("load", "corpus", path, "--name", name, "--language", "zh"), flush=True)
            for method in ("relevance", "default"):
                print(path.name, f"{method}:", command("induce", name, "--method", method), flush=True)
            command("drop", name, "--yes")


def encoder_speed(folder: Path) -> None:
    """Word by word, as `induce` goes, against a loop that gives the model one whole context at a time."""
    import torch
    import transformers

    for data in read_sets(folder):
        name = ENCODERS[data.analyser.language]
        method = EncoderMethod(checkpoint(name, data.analyser.language), data.words[:1], "cpu")
        tokenizer, model = (kind.from_pretrained(name) for kind in (transformers.AutoTokenizer, transformers.AutoModel))
        words = [word.contexts[:60] for word in random.Random(0).sample(data.words, 4)]
        began = time.perf_counter()
        for contexts in words:
            method.embed(contexts)
        ours = time.perf_counter() - began
        with torch.inference_mode():
            for context in (context for contexts in words for context in contexts):
                model(**tokenizer(context.text, truncation=True, return_tensors="pt"), output_hidden_states=True)
        plain, count = time.perf_counter() - began - ours, sum(map(len, words))
        print(f"{data.name}: {count / ours:.1f} contexts a second against {count / plain:.1f}, {plain / ours:.1f}x")


PARTS = {
    "default": default,
    "encoder": encoder,
    "paper": papers_table,
    "edges": edges,
    "speed": speed,
    "encoder-speed": encoder_speed,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=PARTS)
    arguments = parser.parse_args()
    PARTS[arguments.part](arguments.data)
