"""Reading users' files into the contexts of target words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import tee
from pathlib import PurePath
from typing import NamedTuple

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.files import StrPath
from graphwsd.base.instances import Instance
from graphwsd.base.progress import Progress, silent
from graphwsd.formats import read_corpus, sources
from graphwsd.formats.parts import Passage
from graphwsd.induction.keywords import guess_lemmas, keyword_of
from graphwsd.induction.words import digest
from graphwsd.text.analyser import Analyser
from graphwsd.text.targets import GivenLemmas, Occurrence, TargetFinder, keeping_whole

KEPT_CHARACTERS = 10_000_000


class Origin(NamedTuple):
    document: str
    saved: str | None = None
    """The row of a table, so that the table can be given back."""


class Corpus(NamedTuple):
    analyser: Analyser
    contexts: dict[Instance, Origin]
    text: list[str]
    """The start of any unmarked text, with or without a target, for the default method to learn from."""


def read_contexts(
    files: Iterable[StrPath],
    analyser: Analyser,
    *,
    targets: Sequence[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    columns: str | Sequence[str] = (),
    progress: Progress = silent,
) -> Corpus:
    """Marked instances, and the occurrences of `targets` in unmarked text. Targets also select among instances."""
    targets = list({analyser.normalise(target.strip()): target.strip() for target in targets}.values())
    collector, finder = _Collector(analyser, targets), TargetFinder(analyser, targets)
    for source, name in sources(files, format=format, encoding=encoding, columns=columns):
        source.language = analyser.language
        items, ahead = tee(read_corpus(source, name))
        for item, found in zip(items, finder.find(map(_searched, ahead)), strict=True):
            if isinstance(item, Passage):
                collector.add_passage(item, found)
            else:
                collector.add_marked(name, item[1], Origin(item[0], *item[2:]), found)
            progress("Finding contexts", len(collector.contexts), None)
    seen = set(map(analyser.normalise, {instance.lemma for instance in collector.contexts}))
    if missing := [repr(target) for target in targets if analyser.normalise(target) not in seen]:
        raise GraphwsdError(f"the target {', '.join(missing)} never occurs as a word in the text; nothing was loaded")
    if not collector.contexts:
        raise GraphwsdError("the input is empty; nothing was loaded")
    return Corpus(keeping_whole(analyser, targets), collector.finished(), collector.text)


def _searched(item: Passage | tuple[str, Instance, *tuple[str, ...]]) -> tuple[str, GivenLemmas]:
    """Where targets are sought: in unmarked text, and in a keyword that comes with no lemma."""
    if isinstance(item, Passage):
        return item.text, item.lemmas
    return "" if item[1].lemma else keyword_of(item[1]), ()


class _Collector:
    def __init__(self, analyser: Analyser, targets: Sequence[str]) -> None:
        self.contexts: dict[Instance, Origin] = {}
        self._analyser = analyser
        self._wanted = set(map(analyser.normalise, targets))
        self._documents: dict[tuple[str, str], str] = {}
        self.text: list[str] = []
        self._room = KEPT_CHARACTERS
        self._repeats: Counter[str] = Counter()

    def add_passage(self, passage: Passage, found: list[Occurrence]) -> None:
        """An id follows from the sentence, so that it names the same one after the file is edited or moved."""
        if not self._wanted:
            raise InputError(passage.document, None, "no word is marked in it; name some with --target")
        if self._room > 0:
            self.text.append(" ".join(passage.text[: self._room].splitlines()))
            self._room -= len(passage.text)
        for target, sentence, start, stop in found:
            name = f"{'_'.join(target.split())}.{digest(sentence, start)[:10]}"
            self._repeats[name] += 1
            name += f".{self._repeats[name]}" if self._repeats[name] > 1 else ""
            self.contexts[Instance(name, sentence, start, stop, target)] = Origin(passage.document)

    def add_marked(self, format: str, instance: Instance, origin: Origin, found: list[Occurrence]) -> None:
        if whole := [target for target, _, start, stop in found if stop - start == len(keyword_of(instance))]:
            instance = instance._replace(lemma=whole[0])
        if self._wanted and self._analyser.normalise(instance.lemma) not in self._wanted:
            return
        # CLP2010 numbers each word's instances from 1, and a table its rows.
        scope = instance.lemma if format == "clp2010" else ""
        if format == "csv" and self._documents.get((scope, instance.id), origin.document) != origin.document:
            instance = instance._replace(id=f"{PurePath(origin.document).name}:{instance.id}")
        if first := self._documents.get((scope, instance.id)):
            where = "" if first == origin.document else f", first in {first}"
            raise InputError(origin.document, None, f"the id {instance.id!r} is used twice{where}")
        self._documents[scope, instance.id] = origin.document
        self.contexts[instance] = origin

    def finished(self) -> dict[Instance, Origin]:
        bare = [instance for instance in self.contexts if not instance.lemma]
        lemmas = dict(zip(bare, guess_lemmas(self._analyser, bare), strict=True))
        return {old if old.lemma else old._replace(lemma=lemmas[old]): origin for old, origin in self.contexts.items()}
