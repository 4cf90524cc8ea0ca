"""Tagging speed, beside saldowsd in the same run.

    python benchmarks/tagging.py DATA MODEL WORK [--only peer|client] [--runs N]

DATA holds sv/saldo.xml.gz, sv/saldom.tsv.xz, sv/text.txt.xz and sv/wsd.jsonl. MODEL is a trained SALDO's name or
folder. The inputs, about 1 GB, are made once in WORK. saldowsd must be installed, and Linux's `taskset`.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import timeit
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from graphwsd import Client
from graphwsd.base.files import Source, read_lines
from graphwsd.formats import jsonl
from graphwsd.lexicons.lexicon import Lemma
from graphwsd.lexicons.saldo import read_saldo

SENTENCE = "Bandet spelade rock hela natten."
BLOCK = 1000
# What saldowsd reads and on how many cores, and the other files that graphwsd is timed on beside that.
RUNS = {
    ("blocks.saldowsd", 1): ["all.text", "all.conllu"],
    ("blocks.saldowsd", 2): ["all.text"],
    ("sentences.saldowsd", 1): [],
}
UNIVERSAL = {"nn": "NOUN", "vb": "VERB", "av": "ADJ", "ab": "ADV", "pm": "PROPN", "pp": "ADP", "pn": "PRON"}

Word = tuple[str, list[Lemma]]


def make_inputs(data: Path, work: Path) -> None:
    """The same text in each format, and random vectors for saldowsd, which time the same as trained ones."""
    saldo = read_saldo(data / "sv/saldo.xml.gz", morphology=data / "sv/saldom.tsv.xz")
    lemmas = defaultdict(list)
    for lemma in saldo.lemmas:
        for form in (lemma.form, *lemma.inflections):
            lemmas[form].append(lemma)
    lines = [line for _, line in read_lines(data / "sv/text.txt.xz")]
    texts = [
        [(form, lemmas.get(form) or lemmas.get(form.lower(), [])) for form in re.findall(r"\w+|\S", line)]
        for line in lines
    ]
    words = list(chain.from_iterable(texts))
    sentences = list(split_sentences(texts))

    def save(name: str, pieces: Iterable[str]) -> None:
        with (work / name).open("w", encoding="utf-8") as file:
            file.writelines(pieces)

    save("all.text", (line + "\n" for line in lines))
    save("sentence.text", [SENTENCE])
    save("blocks.saldowsd", (as_saldowsd(words[at : at + BLOCK]) for at in range(0, len(words), BLOCK)))
    save("sentences.saldowsd", map(as_saldowsd, sentences))
    save("all.conllu", map(as_conllu, sentences))
    write_vectors(work / "senses.bin", [sense.id for sense in saldo.senses])
    write_vectors(work / "contexts.bin", sorted({context_key(lemma) for lemma in saldo.lemmas}))
    (work / "tokens.txt").write_text(str(len(words)))


def split_sentences(texts: list[list[Word]]) -> Iterator[list[Word]]:
    for words in texts:
        ends = [at for at, (form, _) in enumerate(words, 1) if form in ".!?" or at == len(words)]
        yield from (words[start:stop] for start, stop in zip([0, *ends], ends, strict=False))


def context_key(lemma: Lemma) -> str:
    return f"{lemma.form}..{lemma.pos}".replace(" ", "_")


def senses_of(lemmas: list[Lemma]) -> list[str]:
    return list(dict.fromkeys(sense for lemma in lemmas for sense in lemma.senses))


def as_saldowsd(words: list[Word]) -> str:
    lines = []
    for number, (form, lemmas) in enumerate(words, 1):
        lists = [lemma.lemgram for lemma in lemmas], dict.fromkeys(map(context_key, lemmas)), senses_of(lemmas)
        lines.append("\t".join([str(number), form, "_", *("|".join(items) or "_" for items in lists)]) + "\n")
    return "".join(lines) + "\n"


def as_conllu(words: list[Word]) -> str:
    lines = []
    for number, (form, lemmas) in enumerate(words, 1):
        lemma, tag = (lemmas[-1].form, UNIVERSAL.get(lemmas[-1].pos, "X")) if lemmas else (form, "X")
        lines.append("\t".join([str(number), form, lemma, tag, *"__0___"]) + "\n")
    return "".join(lines) + "\n"


def write_vectors(path: Path, keys: list[str]) -> None:
    vectors = np.random.default_rng(0).standard_normal((len(keys), 200), np.float32) / 20
    with path.open("wb") as file:
        file.write(f"{len(keys)} 200\n".encode())
        file.writelines(key.encode() + b" " + row.tobytes() + b"\n" for key, row in zip(keys, vectors, strict=True))


def best_of(runs: int, action: Callable[[], object]) -> float:
    return min(timeit.repeat(action, "gc.enable()", number=1, repeat=runs))


class Benchmark:
    def __init__(self, data: Path, model: str, work: Path, runs: int) -> None:
        self.data, self.model, self.work, self.runs = data, model, work, runs
        self.tokens = int((work / "tokens.txt").read_text())

    def process(self, command: list[str], file: str, cores: int) -> float:
        """Time a whole process that is held to some cores, and reads a file from its standard input."""
        allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
        program = shutil.which(command[0], path=Path(sys.executable).parent) or command[0]

        def run() -> None:
            with (self.work / file).open("rb") as source:
                arguments = ["taskset", "-c", allowed, program, *command[1:]]
                subprocess.run(arguments, stdin=source, stdout=subprocess.DEVNULL, check=True)

        return best_of(self.runs, run)

    def peer(self) -> None:
        vectors = ["--sv-file", str(self.work / "senses.bin"), "--cv-file", str(self.work / "contexts.bin")]
        options = ["--s1-prior", "1", "--decay", "--context-width", "10"]
        print(f"{self.tokens:,} tokens")
        for (file, cores), ours in RUNS.items():
            theirs = self.process(["saldowsd", "--format", "tab", "vector-wsd", *vectors, *options], file, cores)
            self.show("saldowsd", file, cores, theirs, theirs)
            for name in [file, *ours]:
                command = ["graphwsd", "disambiguate", self.model, "--from", name.partition(".")[2]]
                self.show("graphwsd", name, cores, self.process(command, name, cores), theirs)

    def show(self, program: str, file: str, cores: int, seconds: float, theirs: float) -> None:
        rates = f"{self.tokens / seconds:10,.0f} tokens/s {theirs / seconds:5.1f}x"
        print(f"{program} {file:20} {cores} core(s) {seconds:6.2f} s {rates}", flush=True)

    def client(self) -> None:
        seconds = self.process(["graphwsd", "disambiguate", self.model], "sentence.text", 2)
        print(f"one sentence, whole process: {seconds:.2f} s")
        records = jsonl.records(Source(self.data / "sv/wsd.jsonl"))
        instances = [jsonl.as_instance(record) for _, record in records] * 100
        with Client() as client:
            client.disambiguate(self.model, instances)
            seconds = best_of(self.runs, lambda: [len(client.disambiguate(self.model, SENTENCE)) for _ in range(1000)])
            print(f"one sentence, a warm call: {seconds:.3f} ms")
            for workers in (1, 2):
                tag = partial(client.tagger(self.model).tag_instances, instances, workers=workers)
                for what, action in [("senses", lambda t=tag: t().senses), ("every Answer", lambda t=tag: list(t()))]:
                    print(
                        f"instances, {workers} worker(s), {what}: {len(instances) / best_of(self.runs, action):,.0f}/s"
                    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", choices=["peer", "client"], action="append")
    parser.add_argument("--runs", type=int, default=3, help="each figure is the best of this many")
    arguments = parser.parse_args()
    if not (arguments.work / "tokens.txt").exists():
        arguments.work.mkdir(parents=True, exist_ok=True)
        make_inputs(arguments.data, arguments.work)
    benchmark = Benchmark(arguments.data, arguments.model, arguments.work, arguments.runs)
    for part in arguments.only or ["peer", "client"]:
        getattr(benchmark, part)()


if __name__ == "__main__":
    main()
