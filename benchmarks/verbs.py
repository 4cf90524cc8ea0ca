"""The calls that width.py times, each with its generated input."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from generated import HAN, Language, in_every_format, instances, save

from graphwsd import Client

USUAL = {
    "senses": 130_000,
    "other senses": 13_000,
    "tokens": 300_000,
    "stored tokens": 15_000,
    "contexts": 1_000,
    "encoded contexts": 100,
}
METHODS = ["one-cluster", "chinese-whispers", "bow", "second-order", "relevance", "default"]
_FLAGS = {"format": "from", "words": "word"}


class Call(NamedTuple):
    label: str
    unit: str
    """What its size is counted in."""
    verb: str
    arguments: list[Any]
    options: dict[str, Any]

    @property
    def repeatable(self) -> bool:
        """Whether a second run does the same work, and is quick enough to wait for."""
        return not (self.verb.startswith(("load", "train", "drop")) or self.options.keys() & {"store", "encoder"})

    def command_line(self) -> list[Any]:
        line = [*self.verb.removesuffix("_files").split("_"), *self.arguments]
        for name, value in self.options.items():
            if value is True:
                line += [f"--{name}"]
            elif self.verb == "query":
                line += ["--param", f"{name}={value}"]
            else:
                line += [f"--{_FLAGS.get(name, name).replace('_', '-')}", value]
        return line


def call(label: str, unit: str, verb: str, /, *arguments: Any, **options: Any) -> Call:
    return Call(label, unit, verb, list(arguments), options)


class Calls:
    """Iterating gives the calls in an order that works. Each must be made before the next is asked for."""

    def __init__(self, client: Client, folder: Path, scale: float, encoder: str | None) -> None:
        self.client, self.folder, self.encoder = client, folder, encoder
        self.size = size = {unit: int(amount * scale) for unit, amount in USUAL.items()}
        self.sv, self.en, self.zh, self.tagged, self.marked = (
            f"{name}-{scale}" for name in ("sv", "en", "zh", "tagged", "marked")
        )
        self.swedish, self.english = Language(size["senses"]), Language(size["other senses"])
        self.chinese = Language(size["other senses"], HAN)
        self.output = folder / "output"

    def __iter__(self) -> Iterator[Call]:
        for group in (self._lexicons, self._tagging, self._induction, self._queries, self._reports):
            yield from group()
        yield call("`drop`, a wordnet", "other senses", "drop", self.en)

    def _lexicons(self) -> Iterator[Call]:
        saldo = save(self.folder / "saldo.txt", self.swedish.saldo())
        forms = save(self.folder / "saldom.tsv", self.swedish.morphology())
        wordnet = save(self.folder / "wordnet.xml", self.english.wordnet())
        table = save(self.folder / "table.tsv", self.chinese.table())
        yield call("`load saldo`", "senses", "load_saldo", saldo, morphology=forms, name=self.sv)
        yield call("`load wordnet`", "other senses", "load_wordnet", wordnet, name=self.en)
        yield call("`load table`", "other senses", "load_table", table, name=self.zh, language="zh")
        yield call("`train`, SALDO's shape", "senses", "train", self.sv)
        yield call("`train`, a wordnet", "other senses", "train", self.en)
        for walker in ("cypher", "memory"):
            options = {"method": "walks", "walker": walker, "walks_per_sense": 10}
            yield call(f"`train`, `walks` by `{walker}`", "other senses", "train", self.zh, **options)

    def _tagging(self) -> Iterator[Call]:
        def tag(label: str, unit: str, lexicon: str, file: Path, **options: str) -> Call:
            return call(label, unit, "disambiguate_files", lexicon, file, output=os.devnull, **options)

        def text(language: Language, unit: str, space: str = " ") -> Path:
            return save(self.folder / "text", in_every_format(language.sentences(self.size[unit]), space)["text.txt"])

        for name, pieces in in_every_format(self.swedish.sentences(self.size["tokens"])).items():
            file = save(self.folder / name, pieces)
            yield tag(f"`disambiguate`, {file.stem}", "tokens", self.sv, file, format=file.stem)
        yield tag("`disambiguate`, English text", "tokens", self.en, text(self.english, "tokens"))
        yield tag("`disambiguate`, Chinese text", "tokens", self.zh, text(self.chinese, "tokens", ""))
        stored = text(self.swedish, "stored tokens")
        yield tag("`disambiguate --store`", "stored tokens", self.sv, stored, store=self.tagged)

    def _induction(self) -> Iterator[Call]:
        def contexts(unit: str, words: int) -> Path:
            return save(self.folder / "marked.jsonl", instances(self.english, words, self.size[unit] // words))

        if self.encoder:
            unit, name = "encoded contexts", f"few-{self.marked}"
            self.client.load_corpus(contexts(unit, 1), name=name, language="en")
            yield call("`induce --encoder`", unit, "induce", name, encoder=self.encoder)
        file = contexts("contexts", 10)
        yield call("`load corpus`", "contexts", "load_corpus", file, name=self.marked, language="en")
        for method in METHODS:
            yield call(f"`induce`, {method}", "contexts", "induce", self.marked, method=method)
        yield call("`induce --lexicon`", "contexts", "induce", self.marked, lexicon=self.en)

    def _queries(self) -> Iterator[Call]:
        def ask(name: str, unit: str, /, **parameters: Any) -> Call:
            return call(f"`query {name}`", unit, "query", name, **parameters)

        word, sense, target = self.swedish.forms[3], self.swedish.ids[30], list(self.english.senses_of)[-1]
        yield ask("senses", "senses", lexicon=self.sv, word=word)
        for name in ("path_to_root", "nearest_senses", "random_walks", "neighbourhood"):
            yield ask(name, "senses", lexicon=self.sv, sense=sense)
        for name in ("concordance", "uses_below"):
            yield ask(name, "stored tokens", corpus=self.tagged, sense=sense)
        yield ask("sense_frequencies", "stored tokens", corpus=self.tagged, word=word)
        yield ask("least_certain", "stored tokens", corpus=self.tagged)
        doubtful = self.client.query("least_certain", corpus=self.tagged).iloc[0]
        yield ask("confirm", "stored tokens", context=doubtful.context, sense=doubtful.sense, write=True)
        for name in ("clusters", "relevant_words", "word_neighbourhood"):
            yield ask(name, "contexts", corpus=self.marked, word=target)
        yield ask("cluster_examples", "contexts", corpus=self.marked, cluster=f"{target}#1")
        yield ask("name_cluster", "contexts", corpus=self.marked, cluster=f"{target}#1", name="", write=True)
        yield ask("missing_senses", "contexts", corpus=self.marked)

    def _reports(self) -> Iterator[Call]:
        yield call("`report`, tagged text", "stored tokens", "report", self.tagged, output=self.output)
        yield call("`report`, clusters", "contexts", "report", self.marked, output=self.output)
        word = self.swedish.forms[len(self.swedish.forms) // 100]
        yield call("`report`, a lexicon's word", "senses", "report", self.sv, output=self.output, words=word)
        self.client.drop(self.marked, force=True)  # its clusters match the wordnet's senses
