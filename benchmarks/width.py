"""Every verb at a usual size and at ten times that: python benchmarks/width.py [--scale S] [--only TEXT]

The inputs are generated. Everything runs on a private server in a temporary home, and a Markdown table is printed.
"""

import argparse
import contextlib
import io
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from measure import command

USUAL = {"senses": 130_000, "small senses": 5_000, "tokens": 300_000, "stored tokens": 15_000, "contexts": 1_000}
METHODS = ["default", "relevance", "second-order", "bow", "chinese-whispers", "one-cluster"]


class Case(NamedTuple):
    verb: str
    unit: str
    arguments: list[Any]
    repeat: bool = True
    """Whether the client is timed in a second, warm call. If not, it is timed inside the command's own run."""


def cases(folder: Path, size: dict[str, int]) -> Iterator[Case]:
    from generated import HAN, Language, in_every_format, instances, save

    sv, small, zh = Language(size["senses"]), Language(size["small senses"]), Language(size["small senses"], HAN)
    out = ["--output", folder / "out"]
    saldo = [save(folder / "saldo.txt", sv.saldo()), "--morphology", save(folder / "saldom.tsv", sv.morphology())]
    yield Case("load saldo", "senses", ["load", "saldo", *saldo, "--name", "sv"], False)
    yield Case("train, ppr", "senses", ["train", "sv"], False)
    yield Case(
        "load wordnet",
        "small senses",
        ["load", "wordnet", save(folder / "wn.xml", small.wordnet()), "--name", "en"],
        False,
    )
    table = [save(folder / "table.tsv", zh.table()), "--name", "zh", "--language", "zh"]
    yield Case("load table", "small senses", ["load", "table", *table], False)
    yield Case(
        "train, walks",
        "small senses",
        ["train", "zh", "--method", "walks", "--walker", "memory", "--walks-per-sense", 20],
        False,
    )
    yield Case("train, ppr on a wordnet", "small senses", ["train", "en"], False)

    for name, pieces in in_every_format(sv.sentences(size["tokens"])).items():
        file = save(folder / name, pieces)
        yield Case(f"disambiguate, {file.stem}", "tokens", ["disambiguate", "sv", file, "--from", file.stem, *out])
    for name, language, space in (("en", small, " "), ("zh", zh, "")):
        text = save(folder / "text.txt", in_every_format(language.sentences(size["tokens"]), space)["text.txt"])
        yield Case(f"disambiguate, text in {name}", "tokens", ["disambiguate", name, text, *out])
    text = save(folder / "text.txt", in_every_format(sv.sentences(size["stored tokens"]))["text.txt"])
    yield Case("--store", "stored tokens", ["disambiguate", "sv", text, "--store", "tagged", *out], False)

    marked = save(folder / "marked.jsonl", instances(small, 10, size["contexts"] // 10))
    yield Case("load corpus", "contexts", ["load", "corpus", marked, "--name", "marked", "--language", "sv"], False)
    for method in reversed(METHODS):
        yield Case(
            f"induce, {method}", "contexts", ["induce", "marked", "--method", method, "--to", "jsonl", *out], False
        )

    word, sense, target = f"word={sv.forms[3]}", f"sense={sv.ids[30]}", f"word={list(small.senses_of)[-1]}"
    for unit, dataset, queries in (
        (
            "senses",
            "lexicon=sv",
            {
                "senses": word,
                "path_to_root": sense,
                "nearest_senses": sense,
                "random_walks": sense,
                "neighbourhood": sense,
            },
        ),
        (
            "stored tokens",
            "corpus=tagged",
            {"concordance": sense, "sense_frequencies": word, "uses_below": sense, "least_certain": "limit=20"},
        ),
        ("contexts", "corpus=marked", {"clusters": target, "relevant_words": target}),
    ):
        for query, parameter in queries.items():
            yield Case(f"query {query}", unit, ["query", query, "-p", dataset, "-p", parameter])
    yield Case("report, tagged text", "stored tokens", ["report", "tagged", *out], False)
    yield Case("report, clusters", "contexts", ["report", "marked", *out], False)
    yield Case("report, lexicon", "senses", ["report", "sv", "--word", sv.forms[3], *out], False)
    yield Case("drop", "small senses", ["drop", "en", "--yes"], False)


def time_inside(runs: int, arguments: list[str]) -> None:
    """In a child process: print the seconds spent after the first run, and those of the last run."""
    from graphwsd.cli import app

    ends = [time.time()]
    for _ in range(runs):
        with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())):
            app(arguments, standalone_mode=False)
        ends.append(time.time())
    print(ends[-1] - ends[1], ends[-1] - ends[-2])


def measure(size: dict[str, int], only: str) -> Iterator[tuple[Case, float, float, float]]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"GRAPHWSD_HOME": folder, "NEO4J_URI": ""}
        command("db", "start")
        try:
            for case in cases(Path(folder), size):
                if only in case.verb or case.verb.startswith(("load", "train", "--store")):
                    done = command(*case.arguments, program=[__file__, "inside", 1 + case.repeat])
                    extra, client = map(float, done.output.split())
                    print(
                        f"{case.verb}: {done.seconds - extra:.1f} s, {client:.2f} s, {done.gigabytes:.1f} GB",
                        file=sys.stderr,
                    )
                    yield case, done.seconds - extra, client, done.gigabytes
        finally:
            command("db", "stop")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="Multiplies the usual sizes.")
    parser.add_argument("--only", default="", help="Just the verbs that hold this text, and what they need.")
    arguments = parser.parse_args()
    usual = {unit: int(amount * arguments.scale) for unit, amount in USUAL.items()}
    first, second = (list(measure({unit: times * n for unit, n in usual.items()}, arguments.only)) for times in (1, 10))
    print("| Verb | Usual size | Command, s | Client, s | GB | 10x: command | Client | GB | Growth |")
    print("|---|---|" + "--:|" * 7)
    for (case, *small), (_, *large) in zip(first, second, strict=True):
        cells = " | ".join(f"{value:.{2 if value < 1 else 1 if value < 100 else 0}f}" for value in (*small, *large))
        print(f"| {case.verb} | {usual[case.unit]:,} {case.unit.split()[-1]} | {cells} | {large[0] / small[0]:.1f}x |")


if __name__ == "__main__":
    time_inside(int(sys.argv[2]), sys.argv[3:]) if sys.argv[1:2] == ["inside"] else main()
