"""`disambiguate --store`: tagged sentences wait in a temporary file until the whole input has been read."""

import hashlib
import logging
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

import orjson

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath
from graphwsd.base.settings import check_name
from graphwsd.base.wording import counted
from graphwsd.client.session import Session
from graphwsd.store import catalogue
from graphwsd.store.documents import Document, Occurrence, write_documents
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
    catalogue.claim(graph, corpus, "corpus")
    lexicon = catalogue.require_model(graph, origin.get("lexicon", ""))
    if lexicon.revision != origin.get("revision"):
        raise GraphwsdError(f"this model is not the graph's; to store tags, name the lexicon: {lexicon.name}")
    with tempfile.TemporaryFile() as file:
        spool = _Spool(file)
        yield spool.add
        if missing := wanted - spool.lemmas:
            raise GraphwsdError(f"no word in the text has the lemma {min(missing)!r}, so nothing was stored")
        with session.writing(corpus) as graph, session.writing(lexicon.name):
            catalogue.require_unchanged(graph, lexicon)
            documents = spool.documents()
            write_documents(graph, corpus, lexicon, documents, words=wanted, force=force, progress=session.progress)
    log.info("stored %s in %s", counted(len(documents), "document"), corpus)


class _Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._stretches: dict[str, list[list[int]]] = defaultdict(list)
        self.lemmas: set[str | None] = set()

    def add(self, sentence: Sentence) -> None:
        answers = sentence.answers
        uses = [(a.start, a.stop, a.id, a.lemma, a.pos, a.sense, a.probability) for a in answers]
        self.lemmas.update(answer.lemma for answer in answers)
        stretches, start = self._stretches[sentence.document], self._file.tell()
        if not stretches or stretches[-1][1] != start:
            stretches.append([start, start])
        stretches[-1][1] += self._file.write(orjson.dumps([sentence.text, uses]) + b"\n")

    def documents(self) -> list[Document]:
        """A file is known by its full path. Piped text has none, and is known by what it says."""
        documents = {}
        for name, stretches in self._stretches.items():
            sentences = partial(self._read, stretches)
            if Path(name).is_file() and not name.startswith("/dev/"):
                identity = str(Path(name).resolve())
            else:
                digest = hashlib.sha256()
                for text, _ in sentences():
                    digest.update(text.encode() + b"\n")
                identity = digest.hexdigest()
            documents[identity] = Document(name, identity, sentences)
        return list(documents.values())

    def _read(self, stretches: list[list[int]]) -> Iterator[tuple[str, list[Occurrence]]]:
        for position, stop in stretches:
            self._file.seek(position)
            while position < stop:
                line = self._file.readline()
                position += len(line)
                text, uses = orjson.loads(line)
                yield text, list(map(Occurrence._make, uses))
