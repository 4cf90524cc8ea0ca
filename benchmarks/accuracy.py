"""Accuracy and calibration of disambiguation, and the time and memory that training takes.

    python benchmarks/accuracy.py DATA WORDNET [--rows ROW ...] [--skip-training]

DATA holds sv/saldo.xml.gz, sv/saldom.tsv.xz, sv/text.txt.xz, sv/wsd.jsonl, en/raganato/, en/semcor/,
en/semeval2010.jsonl.xz (as untagged text) and en/lexicon/SYNTAGNET_1.0.txt.xz. WORDNET is a folder with WordNet 3.0.
Each row is loaded and trained with the command, as a lexicon named accuracy-ROW, which `graphwsd drop` removes.
A model with an encoder is scored with it and with --fast, which answers as a model without one does.
"""

import argparse
import io
import lzma
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from lxml import etree
from measure import command

from graphwsd import Client, Instance, Tagger
from graphwsd.formats.labels import read_labels

BINS = [0, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]


class Outcome(NamedTuple):
    right: bool
    probability: float
    development: bool
    first_is_right: bool


def rows(data: Path, wordnet: Path) -> dict[str, tuple[list[Any], list[Any]]]:
    """The arguments of `load` and of `train`."""
    saldo = ["saldo", data / "sv/saldo.xml.gz", "--morphology", data / "sv/saldom.tsv.xz"]
    walks = ["--method", "walks", "--walker", "memory"]
    english, links = ["wordnet", wordnet], ["--links", data / "en/lexicon/SYNTAGNET_1.0.txt.xz"]
    text, encoder = ["--text", data / "sv/text.txt.xz"], ["--encoder", "auto"]
    semcor = ["--labels", data / "en/semcor/semcor.data.xml.xz"]
    return {
        "saldo": (saldo, encoder),
        "saldo-text": (saldo, text + encoder),
        "wordnet": (english, encoder),
        "wordnet-text": (english, ["--text", data / "en/semeval2010.jsonl.xz", *encoder]),
        "wordnet-semcor": (english, semcor + encoder),
        "syntagnet": (english + links, encoder),
        "syntagnet-semcor": (english + links, semcor + encoder),
        "saldo-weighted": (saldo, [*walks, "--weighted"]),
        "saldo-unweighted": (saldo, [*walks, "--unweighted"]),
    }


def answers_to(tagger: Tagger, path: Path, format: str) -> dict[str, dict[str, Any]]:
    output = io.BytesIO()
    tagger.tag_files([path], output, format=format, to="jsonl")
    return {answer["id"]: answer for answer in map(orjson.loads, output.getvalue().splitlines())}


def swedish(tagger: Tagger, data: Path) -> Iterator[Outcome]:
    answers = answers_to(tagger, data / "sv/wsd.jsonl", "jsonl")
    for instance in map(orjson.loads, (data / "sv/wsd.jsonl").read_bytes().splitlines()):
        answer, lemma, gold = answers[instance["id"]], instance["lemma"], instance["gold"]
        # Without its written form, which may rule some out, a word has all its candidates.
        alone = Instance("", "?", 0, 1, lemma, instance["pos"])
        candidates = tagger.tag_instances([alone])[0].candidates
        first = min(candidates, key=lambda sense: (int(sense.rpartition("..")[2]), not sense.startswith(lemma + ".")))
        development = zlib.crc32(lemma.encode()) % 3 == 0
        yield Outcome(answer["sense"] in gold, answer["probability"] or 0, development, first in gold)


def english(answers: dict[str, dict[str, Any]], data: Path, wordnet: Path) -> Iterator[Outcome]:
    lines = map(str.split, (wordnet / "index.sense").read_text().splitlines())
    firsts = {key for key, _, rank, _ in lines if rank == "1"}
    for name, _, gold in read_labels(data / "en/raganato/ALL.gold.key.txt"):
        answer = answers.get(name, {})
        right, development = answer.get("sense") in gold, name.startswith("semeval2007")
        yield Outcome(right, answer.get("probability") or 0, development, not firsts.isdisjoint(gold))


def answers_to_plain_text(tagger: Tagger, path: Path) -> dict[str, dict[str, Any]]:
    """Tag each document as a sentence a line. An instance gets the answer of the word that covers its start."""
    answers = {}
    with lzma.open(path) as file:
        documents = list(etree.parse(file).iter("text"))
    for document in documents:
        text, starts = "", {}
        for sentence in document:
            for token in sentence:
                starts[len(text)] = token.get("id")
                text += f"{token.text} "
            text = text[:-1] + "\n"
        for answer in tagger.tag(text):
            for place in range(answer.start or 0, answer.stop or 0):
                if name := starts.get(place):
                    answers[name] = answer._asdict()
    return answers


def report(title: str, outcomes: Iterator[Outcome]) -> None:
    right, probability, development, first = (np.array(column) for column in zip(*outcomes, strict=True))
    parts = {"all": first | ~first, "development": development, "the rest": ~development, "not first": ~first}
    print(title)
    for name, part in parts.items():
        print(f"  {name:12}{right[part].mean():7.1%} of {part.sum():5}   first sense {first[part].mean():.1%}")
    # Words with one sense would make any model look well calibrated.
    bins = np.where((probability > 0) & (probability < 1), np.digitize(probability, BINS), 0)
    gap = 0.0
    for number in np.unique(bins[bins > 0]):
        given, found, size = probability[bins == number].mean(), right[bins == number].mean(), (bins == number).sum()
        print(f"  given {given:.2f}: {found:.2f} of {size:4} are right")
        gap += abs(given - found) * size
    print(f"  mean gap {gap / (bins > 0).sum():.3f}", flush=True)


def evaluate(title: str, tagger: Tagger, data: Path, wordnet: Path) -> None:
    if tagger.header["language"] == "sv":
        report(title, swedish(tagger, data))
        return
    corpus = data / "en/raganato/ALL.data.xml.xz"
    report(title, english(answers_to(tagger, corpus, "raganato"), data, wordnet))
    report(f"{title}, as plain text", english(answers_to_plain_text(tagger, corpus), data, wordnet))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("--rows", nargs="+", choices=list(rows(Path(), Path())), help="by default all")
    parser.add_argument("--skip-training", action="store_true", help="score the models of an earlier run")
    options = parser.parse_args()
    for row, (loading, training) in rows(options.data, options.wordnet).items():
        if options.rows and row not in options.rows:
            continue
        name = f"accuracy-{row}"
        if not options.skip_training:
            command("load", *loading, "--name", name)
            print(f"{row}: trained in {command('train', name, *training)}")
        with Client() as client:
            evaluate(f"{row} --fast", client.tagger(name, fast=True), options.data, options.wordnet)
            if (tagger := client.tagger(name)).uses_encoder:
                evaluate(row, tagger, options.data, options.wordnet)


if __name__ == "__main__":
    main()
