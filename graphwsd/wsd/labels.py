"""Labelled uses: text in which a person has given words their senses, checked against the lexicon."""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath, display_name, expand
from graphwsd.base.garbage import collector_paused
from graphwsd.base.instances import Instance
from graphwsd.base.progress import Progress, silent
from graphwsd.base.wording import counted, line_word
from graphwsd.formats import gold, sources
from graphwsd.formats.answers import Mark
from graphwsd.formats.parts import Content, Instances, Request, TextFile
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.tagging.batch import Batch, gather, owners_of
from graphwsd.tagging.forms import form_test
from graphwsd.tagging.pipeline import Pipeline
from graphwsd.tagging.weights import Scoring, Weights
from graphwsd.text.reader import Analysis, Reader
from graphwsd.wsd.in_memory import model_in_memory
from graphwsd.wsd.priors import lemma_priors
from graphwsd.wsd.sense_names import SenseNames

Numbers = TypeVar("Numbers", int, NDArray[np.int64])

_REQUEST = Request(margin=200, one_core=True)  # the margin is wider than any window
_EXAMPLES = 2
_FORMATS = "instances with gold (JSON Lines, a table or Senseval), CoNLL-U with Sense=, or NAME.data.xml"

log = logging.getLogger(__name__)


class GoldSenses(NamedTuple):
    """An entry for each gold sense of each labelled word, in the order of the batch's candidates."""

    targets: NDArray[np.intp]
    """Places in `Batch.targets`."""
    candidates: NDArray[np.intp]
    """Places in `Batch.candidates`."""
    senses: NDArray[np.int32]
    """Rows of `Lexicon.senses`."""
    shares: NDArray[np.float64]
    """Those of one target add up to 1."""


class LabelledPart(NamedTuple):
    """The word in row `rows[n]` of the content's grid has the gold sense `senses[n]`."""

    content: Content
    rows: NDArray[np.int64]
    senses: NDArray[np.int64]

    def read(self, reader: Reader) -> tuple[Analysis, Batch]:
        """As the tagger reads it. The candidates' scores are still the priors."""
        analysis, own = self.content.analyse(reader), self.content.own
        return analysis, gather(reader.dictionary, analysis, own.start, own.stop)

    def gold(self, batch: Batch) -> GoldSenses:
        owners, senses = owners_of(batch), batch.candidates["sense"]
        found = np.flatnonzero(np.isin(_pairs_of(batch), _pairs(self.rows, self.senses)))
        targets = owners[found]
        return GoldSenses(targets, found, senses[found], 1 / np.bincount(targets)[targets])


class Labels(NamedTuple):
    parts: list[LabelledPart]
    """Their order does not depend on that of the files, and what was given twice is there once."""
    uses: int
    """The words that have a usable label."""
    unknown: int
    """The labels that name no sense of the lexicon."""
    misplaced: int
    """The labels that name a sense which is not among their word's candidates."""


@collector_paused()
def read_labelled(
    files: Iterable[StrPath], lexicon: Lexicon, *, encoding: str | None = None, progress: Progress = silent
) -> Labels:
    """Read and check files and folders. Labels that cannot be used get a warning; a path with no others is an error."""
    progress("Reading labels", 0, None)
    collector, read = _UsableLabels(lexicon, encoding), dict[Path, _Findings]()
    for path in files:
        inside = [gold.data_file(file) for file in expand([path])]
        new = [file for file in dict.fromkeys(inside) if Path(file).resolve() not in read]
        for source, format in sources(new, encoding=encoding) if new else ():
            found = read[Path(source.path).resolve()] = collector.add(source, format)
            if not found.usable and not Path(path).is_dir():
                raise InputError(source.name, None, "; ".join(found.complaints()))
            for complaint in found.complaints():
                log.warning("%s: %s", source.name, complaint)
        if not any(read[Path(file).resolve()].usable for file in inside):
            raise InputError(display_name(path), None, "no file in this folder has a label that can be used")
    parts = collector.parts()
    return Labels(
        parts,
        uses=sum(len(np.unique(part.rows)) for part in parts),
        unknown=sum(len(found.unknown) for found in read.values()),
        misplaced=sum(len(found.misplaced) for found in read.values()),
    )


@dataclass
class _Findings:
    """What one file held. A label is listed with its place."""

    format: str
    usable: int = 0
    unknown: list[str] = field(default_factory=list)
    misplaced: list[str] = field(default_factory=list)

    def complaints(self) -> Iterator[str]:
        for labels, fault in (
            (self.unknown, "a sense that the lexicon lacks"),
            (self.misplaced, "a sense that is not among the word's candidates"),
        ):
            if labels:
                yield f"cannot use {counted(len(labels), 'label')} for {fault}: {_some(labels)}"
        if not (self.usable or self.unknown or self.misplaced):
            yield f"read as {self.format}, it has no labels; --labels takes {_FORMATS}"


class _UsableLabels:
    """Keeps the usable labels of several files."""

    def __init__(self, lexicon: Lexicon, encoding: str | None) -> None:
        self._language, self._encoding, self._names = lexicon.language, encoding, SenseNames(lexicon)
        self._tagger = Pipeline(model_in_memory(lexicon, _untrained(lexicon)))
        self._is_form = form_test(self._tagger)
        self._instances: dict[tuple[object, ...], tuple[Instance, list[int]]] = {}
        self._tokens: dict[bytes, LabelledPart] = {}

    def add(self, source: TextFile, format: str) -> _Findings:
        source.language, source.is_form, found = self._language, self._is_form, _Findings(format)
        if format in gold.INSTANCE_FORMATS:
            self._add_instances(source, found)
        elif format in gold.TOKEN_FORMATS:
            self._add_tokens(source, found)
        return found

    def parts(self) -> list[LabelledPart]:
        pooled = [self._instances[key] for key in sorted(self._instances)]
        senses, parts = (senses for _, senses in pooled), [self._tokens[key] for key in sorted(self._tokens)]
        for content in Instances.in_parts(instance for instance, _ in pooled):
            parts.append(_part(content, {row: next(senses) for row in range(len(content.instances))}))
        return parts

    def _add_instances(self, source: TextFile, found: _Findings) -> None:
        labelled = list(gold.labelled_instances(source, found.format))
        rest = iter(labelled)
        for content in Instances.in_parts(marked.instance for marked in labelled):
            marks = [Mark(row, *next(rest)[1:]) for row in range(len(content.instances))]
            for row, senses in self._usable(source, content, marks, found)[0].items():
                _, text, start, stop, lemma, pos = instance = content.instances[row]
                self._instances[text, start, stop, lemma, pos or "", *senses] = instance, senses

    def _add_tokens(self, source: TextFile, found: _Findings) -> None:
        for content, marks in gold.labelled_tokens(source, found.format, _REQUEST, self._encoding):
            senses, analysis = self._usable(source, content, marks, found)
            if senses:
                part = _part(content, senses)
                wording = [analysis.tokens["hash"], part.rows, part.senses]  # which ids and line ends do not change
                self._tokens[hashlib.sha256(b"".join(array.tobytes() for array in wording)).digest()] = part

    def _usable(
        self, source: TextFile, content: Content, marks: list[Mark], found: _Findings
    ) -> tuple[dict[int, list[int]], Analysis]:
        """The gold senses of each row that has any among its candidates. The other labels are noted in `found`."""
        analysis, batch = _part(content, {}).read(self._tagger.model.reader)
        offered, senses = set(_pairs_of(batch).tolist()), dict[int, list[int]]()
        for row, place, labels in marks:
            for label in labels:
                for named in self._names.rows(label):
                    if fitting := [sense for sense in named if _pairs(row, sense) in offered]:
                        senses[row] = sorted({*senses.get(row, ()), *fitting})
                    else:
                        where = f"{line_word(source.name)} {place}" if isinstance(place, int) else place
                        (found.misplaced if named else found.unknown).append(f"{label[:80]!r} ({where})")
        found.usable += len(senses)
        return senses, analysis


def _untrained(lexicon: Lexicon) -> Weights:
    """These give each word the candidates that any model gives it."""
    senses, contexts = (np.zeros((len(rows), 1), np.float32) for rows in (lexicon.senses, lexicon.lemmas))
    priors = np.zeros(sum(len(lemma.senses) for lemma in lexicon.lemmas), np.float32)
    return Weights(senses, contexts, priors, lemma_priors(lexicon), Scoring(), {})


def _part(content: Content, senses: dict[int, list[int]]) -> LabelledPart:
    pairs = np.array([(row, sense) for row, own in senses.items() for sense in own], np.int64).reshape(-1, 2)
    return LabelledPart(content, *pairs.T)


def _pairs(rows: Numbers, senses: Numbers) -> Numbers:
    """One number for a row of the grid and a sense."""
    return (rows << 32) + senses


def _pairs_of(batch: Batch) -> NDArray[np.int64]:
    rows = batch.words["row"][batch.targets["word"]][owners_of(batch)]
    return _pairs(rows.astype(np.int64), batch.candidates["sense"].astype(np.int64))


def _some(labels: list[str]) -> str:
    return ", ".join(labels[:_EXAMPLES]) + ", …" * (len(labels) > _EXAMPLES)
