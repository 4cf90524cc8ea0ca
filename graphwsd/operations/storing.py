"""`disambiguate --store`: tagged sentences wait in a temporary file until the whole input has been read."""

import logging
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

import orjson

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath, display_name
from graphwsd.base.settings import check_name
from graphwsd.base.wording import counted
from graphwsd.operations.session import Session
from graphwsd.store import catalogue, models
from graphwsd.store.contents import Document, Sentences, Use, by_sentence, full_path
from graphwsd.store.documents import check_storable, store_documents
from graphwsd.tagging import Sentence, Tagger

log = logging.getLogger(__name__)


@contextmanager
def storing(
    session: Session, corpus: str, files: list[StrPath], tagger: Tagger, *, words: Iterable[str], force: bool
) -> Iterator[Callable[[Sentence], None]]:
    """Gives a function to call with each sentence. They are stored when the block has succeeded."""
    check_name(corpus)
    origin, wanted = tagger.header["origin"], set(words)
    for path, times in Counter(Path(file).resolve() for file in files).most_common(1):
        if times > 1:
            raise GraphwsdError(f"{path} is given {times} times, but can be stored only once")
    graph = session.connect()
    lexicon = catalogue.require_model(graph, origin.get("lexicon", ""))
    if lexicon.revision != origin.get("revision"):
        raise GraphwsdError(f"this model is not the graph's; to store tags, name the lexicon: {lexicon.name}")
    check_storable(graph, corpus, lexicon)
    if stale := models.staleness(graph, lexicon):
        log.warning("%s %s", lexicon.name, stale)
    with tempfile.TemporaryFile() as file:
        spool = _Spool(file, files)
        yield spool.add
        if not spool.is_empty and (missing := wanted - spool.lemmas):
            raise GraphwsdError(f"no word in the text has the lemma {min(missing)!r}, so nothing was stored")
        with session.writing(corpus) as graph, session.writing(lexicon.name):
            catalogue.require_unchanged(graph, lexicon)
            documents = spool.documents()
            store_documents(graph, corpus, lexicon, documents, words=wanted, force=force, progress=session.progress)
    log.info("stored %s in %s", counted(len(documents), "document"), corpus)


class _Spool:
    def __init__(self, file: IO[bytes], inputs: list[StrPath]) -> None:
        self._file = file
        # A file without sentences is a document too, since it may have had some.
        self._stretches: dict[str, list[list[int]]] = {display_name(path): [] for path in inputs}
        self._running: set[str] = set()
        self.lemmas: set[str | None] = set()

    def add(self, sentence: Sentence) -> None:
        answers = sentence.answers
        uses = [(a.start, a.stop, a.id, a.lemma, a.pos, a.sense, a.probability) for a in answers]
        self.lemmas.update(answer.lemma for answer in answers)
        if len(answers) > 1 or (answers and answers[0].id is None):
            self._running.add(sentence.document)
        stretches, start = self._stretches.setdefault(sentence.document, []), self._file.tell()
        if not stretches or stretches[-1][1] != start:
            stretches.append([start, start])
        stretches[-1][1] += self._file.write(orjson.dumps([sentence.text, uses]) + b"\n")

    @property
    def is_empty(self) -> bool:
        return not any(self._stretches.values())

    def documents(self) -> list[Document]:
        return [Document(name, full_path(name), partial(self._sentences, name)) for name in self._stretches]

    def _sentences(self, name: str) -> Sentences:
        sentences = self._read(self._stretches[name])
        return sentences if name in self._running else by_sentence(sentences)

    def _read(self, stretches: list[list[int]]) -> Iterator[tuple[str, list[Use]]]:
        for position, stop in stretches:
            self._file.seek(position)
            while position < stop:
                line = self._file.readline()
                position += len(line)
                text, uses = orjson.loads(line)
                yield text, [Use(*use) for use in uses]
