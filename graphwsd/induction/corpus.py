"""Reading users' files into the contexts of target words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.files import StrPath
from graphwsd.base.instances import Instance
from graphwsd.base.progress import Progress, silent
from graphwsd.formats import read_corpus, sources
from graphwsd.formats.parts import Passage
from graphwsd.induction.words import digest
from graphwsd.text.analyser import Analyser
from graphwsd.text.chinese import is_chinese
from graphwsd.text.targets import TargetFinder, keeping_whole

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
    reader = _Reader(analyser, targets)
    for source, name in sources(files, format=format, encoding=encoding, columns=columns):
        source.language = analyser.language
        for item in read_corpus(source, name):
            if isinstance(item, Passage):
                reader.add_passage(item)
            else:
                reader.add_marked(name, item[1], Origin(item[0], *item[2:]))
            progress("Finding contexts", len(reader.contexts), None)
    seen = set(map(analyser.normalise, {instance.lemma for instance in reader.contexts}))
    if missing := [repr(target) for target in targets if analyser.normalise(target) not in seen]:
        raise GraphwsdError(f"the target {', '.join(missing)} never occurs as a word in the text; nothing was loaded")
    if not reader.contexts:
        raise GraphwsdError("the input is empty; nothing was loaded")
    return Corpus(keeping_whole(analyser, targets), reader.finished(), reader.text)


class _Reader:
    def __init__(self, analyser: Analyser, targets: Sequence[str]) -> None:
        self.contexts: dict[Instance, Origin] = {}
        self._analyser, self._finder = analyser, TargetFinder(analyser, targets)
        self._wanted = set(map(analyser.normalise, targets))
        self._documents: dict[tuple[str, str], str] = {}
        self.text: list[str] = []
        self._room = KEPT_CHARACTERS
        self._guesses: dict[str, str] = {}
        self._repeats: Counter[str] = Counter()

    def add_passage(self, passage: Passage) -> None:
        """An id follows from the sentence, so that it names the same one after the file is edited or moved."""
        if not self._wanted:
            raise InputError(passage.document, None, "no word is marked in it; name some with --target")
        if self._room > 0:
            self.text.append(passage.text[: self._room])
            self._room -= len(passage.text)
        for target, sentence, start, stop in self._finder.find(passage.text, passage.lemmas):
            name = f"{'_'.join(target.split())}.{digest(sentence, start)[:10]}"
            self._repeats[name] += 1
            name += f".{self._repeats[name]}" if self._repeats[name] > 1 else ""
            self.contexts[Instance(name, sentence, start, stop, target)] = Origin(passage.document)

    def add_marked(self, format: str, instance: Instance, origin: Origin) -> None:
        instance = instance if instance.lemma else instance._replace(lemma=self._lemma(instance))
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

    def _lemma(self, instance: Instance) -> str:
        """A concordance often gives the keyword alone."""
        keyword = _keyword(instance)
        for found in self._finder.find(keyword):
            if found.stop - found.start == len(keyword):
                return found.target
        tokens = self._analyser.tokens(keyword)
        lemma = tokens[0].lemma if len(tokens) == 1 and not is_chinese(self._analyser.language) else keyword.lower()
        self._guesses[keyword.lower()] = lemma
        return lemma

    def finished(self) -> dict[Instance, Origin]:
        """The keyword "fil" may be a form of "fila", but not where "filen" has been read as a form of "fil"."""
        lemmas = set(self._guesses.values())
        return {
            instance._replace(lemma=keyword)
            if (keyword := _keyword(instance).lower()) in lemmas and self._guesses.get(keyword) == instance.lemma
            else instance: origin
            for instance, origin in self.contexts.items()
        }


def _keyword(instance: Instance) -> str:
    return instance.text[instance.start : instance.stop].strip()
