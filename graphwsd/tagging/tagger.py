"""The tagger: a model folder, applied to strings, instances and files."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import IO, Any, TypedDict, Unpack, cast, overload

import numpy as np

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import Source, StrPath, expand
from graphwsd.base.garbage import collector_paused
from graphwsd.base.instances import Instance
from graphwsd.base.progress import Progress, silent
from graphwsd.base.workers import map_in_order
from graphwsd.formats import format_module, jsonl, sources
from graphwsd.formats.parts import SHARD_TOKENS, Content, Instances, Part, Request, Shard, Texts
from graphwsd.tagging.answers import Answer, Answers, ChainedAnswers
from graphwsd.tagging.coverage import Coverage, Tally
from graphwsd.tagging.forms import form_test
from graphwsd.tagging.model_folder import read_model
from graphwsd.tagging.output import Output
from graphwsd.tagging.pipeline import Done, Pipeline, Scorer, Task
from graphwsd.tagging.readable import describe
from graphwsd.tagging.results import check_probability
from graphwsd.tagging.sentences import Sentence, SentenceBuilder
from graphwsd.text.spans import is_tiny

log = logging.getLogger(__name__)

_SLACK = 48  # tokens of margin beyond the window, in which entries, sentences and tags settle
_QUIET_WORDS, _ENCODER_QUIET_WORDS = 200_000, 5000  # a shorter job shows no progress
_ENCODER_MARGIN = 256  # tokens, so that a sentence at the edge of a shard is read whole
_ENCODER_SHARD_TOKENS = 1 << 14
_FEW_INSTANCES = 5  # with fewer, a caller sees the nulls


class TagOptions(TypedDict, total=False):
    explain: bool
    min_probability: float
    workers: int | None
    scheduler: str | None


class Tagger:
    """Gives words their senses from a model folder. It needs no server, and threads can share it.

    A model that was trained with an encoder uses it, on `device` or else on any GPU, unless it is to be `fast`.
    `scorers` add their evidence to the model's own.
    """

    def __init__(
        self, folder: StrPath, *, fast: bool = False, device: str | None = None, scorers: Sequence[Scorer] = ()
    ) -> None:
        self._model = read_model(folder)
        self._pipeline = Pipeline(self._model, scorers, fast, device)
        if device and not self.uses_encoder:
            cause = "--fast uses none" if fast else "this model was trained without one"
            raise GraphwsdError(f"--device says where an encoder runs, but {cause}")
        self._has_warned = False

    @property
    def header(self) -> dict[str, Any]:
        """The model's `language`, `scoring`, `recipe` and `origin`."""
        return self._model.header

    @property
    def uses_encoder(self) -> bool:
        return self._pipeline.encoder is not None

    @overload
    def tag(self, text: str, **options: Unpack[TagOptions]) -> list[Answer]: ...  # type: ignore[overload-overlap]

    @overload
    def tag(self, text: Iterable[str], **options: Unpack[TagOptions]) -> list[list[Answer]]: ...

    def tag(
        self,
        text: str | Iterable[str],
        *,
        explain: bool = False,
        min_probability: float = 0.0,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> list[Answer] | list[list[Answer]]:
        """An answer for each word of running text that the lexicon knows.

        Several strings get a list each, and none is context for another. A word whose likeliest sense is less
        probable than `min_probability` gets no sense, but keeps its candidates.
        """
        if isinstance(text, str):
            data = text.encode(errors="replace")
            shard = Shard(data, 0, len(data))
            return self.tag_content(shard, explain=explain, min_probability=min_probability, workers=workers)
        lists: list[list[Answer]] = []
        parts = list(Texts.in_parts(map(_string, text)))
        with collector_paused():  # looking for cycles among the answers would double the time
            for answers in self._tag_parts(parts, "the list of strings", explain, min_probability, workers, scheduler):
                texts, found = cast(Texts, answers.content), list(answers)
                numbers, _ = texts.locate(answers.data, answers.annotations.targets)
                lists += (found[a:b] for a, b in pairwise(numbers.searchsorted(range(len(texts.texts) + 1)).tolist()))
        return lists

    def tag_content(
        self, content: Content, *, explain: bool = False, min_probability: float = 0.0, workers: int | None = None
    ) -> list[Answer]:
        """Like `tag`, for words in any shape, such as another library's tokens."""
        least = check_probability(min_probability)
        done = self._pipeline.run(Task(content, explain=explain, min_probability=least, threads=workers))
        self._warn_once("the text", done.tally, marked=False)
        return list(self._pipeline.answers(done.tagged))

    def tag_instances(
        self,
        instances: Iterable[Instance | Mapping[str, Any]],
        *,
        explain: bool = False,
        min_probability: float = 0.0,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> ChainedAnswers:
        """An answer for each instance, in order. A mapping has the fields of the JSON Lines format."""
        given = list(instances)
        checked: Any = given if set(map(type, given)) == {Instance} else map(_instance, given)
        name = "the list of instances" if len(given) >= _FEW_INSTANCES else None
        parts = Instances.in_parts(checked)
        return ChainedAnswers(list(self._tag_parts(parts, name, explain, min_probability, workers, scheduler)))

    def tag_files(
        self,
        paths: Iterable[StrPath],
        output: IO[bytes] | None,
        *,
        format: str | None = None,
        to: str | None = None,
        encoding: str | None = None,
        columns: str | Sequence[str] = (),
        explain: bool = False,
        min_probability: float = 0.0,
        synsets: bool = False,
        suffix: str = "",
        each_sentence: Callable[[Sentence], object] | None = None,
        words: Iterable[str] = (),
        workers: int | None = None,
        scheduler: str | None = None,
        shard_tokens: int = SHARD_TOKENS,
        progress: Progress = silent,
        coverage: Coverage | None = None,
    ) -> None:
        """Stream files, folders or, with no path, standard input through the tagger.

        The result goes to `output` in the format `to`: by default the input's own if that has a place for
        senses, and otherwise JSON Lines; `text` is for people. A table gets the separator that the output's
        `suffix` stands for. `synsets` adds a wordnet's synset, ILI and supersense to each answer.
        `each_sentence` is called with every tagged sentence, in order. If `words` names any lemmas, an encoder
        reads only their sentences, and the other sentences get the answers of look-up.

        A file in which nearly nothing is found gets a warning, and if nothing is found in any, that is an error.
        Several calls can share one `coverage`, whose `report` is then the caller's to call.
        """
        check_probability(min_probability)
        if synsets and not self._pipeline.strings.has_synsets:
            cure = "if an earlier release trained it from one, train it again"
            raise GraphwsdError(f"--synsets needs a wordnet, but this model has no synsets; {cure}")
        files = expand(paths)
        margin, lemmas = self._model.window.reach + _SLACK, frozenset(words)
        if self.uses_encoder:
            margin, shard_tokens = max(margin, _ENCODER_MARGIN), min(shard_tokens, _ENCODER_SHARD_TOKENS)
        request = Request(margin, shard_tokens, suffix, synsets, workers == 1)
        is_form = form_test(Pipeline(self._model, fast=True))
        # Once glibc has freed a block this large, it keeps freed memory, and the shards stop faulting in new pages.
        np.empty(31 << 20, np.uint8)
        listeners = [each_sentence] if each_sentence else []
        out = None
        if output is not None and to == "text":
            listeners.append(lambda one: output.write(describe(one.text, one.answers, synsets=synsets).encode()))
        elif output is not None:
            out = Output(output, to, request, explain=explain, several_files=len(files) > 1)
        waiting: deque[tuple[Source, str, str, Part, bool]] = deque()

        def tasks() -> Iterator[Task]:
            for source, name in sources(files, format=format, encoding=encoding, columns=columns):
                source.language, source.is_form = self.header["language"], is_form
                parts = format_module(name).read(source, request)
                written_as = out.format_for(source, name) if out else ""
                tiny = len(files) == 1 and is_tiny(len(source.peek()))
                for number, part in enumerate(parts):
                    waiting.append((source, name, written_as, part, number == 0))
                    write = out.writer(part, name, written_as) if out else None
                    yield Task(part.content, write, bool(listeners), explain, min_probability, tiny, lemmas=lemmas)

        sentences, found, judge = SentenceBuilder(listeners), 0, coverage or self.coverage()
        for done in self._run(tasks(), workers, scheduler):
            source, name, written_as, part, is_first = waiting.popleft()
            if out and is_first:
                out.begin_file(source, name, written_as)
            if out:
                out.write(done.output)
            if listeners:
                sentences.add(part.document, self._pipeline.answers(done.tagged))
            judge.add(source, name, done.tally, marked=isinstance(part.content, Instances))
            found += done.tally.found
            if found >= (_ENCODER_QUIET_WORDS if self.uses_encoder else _QUIET_WORDS):
                progress("Words tagged", found, None)
        sentences.finish()
        if coverage is None:
            judge.report()

    def coverage(self) -> Coverage:
        """A new record of how much is found in the files of one run."""
        return Coverage(self.header["language"], len(self._model.tables.names.lemmas) - 1)

    def _run(self, tasks: Iterable[Task], workers: int | None, scheduler: str | None) -> Iterator[Done]:
        """The local cores share an encoder's work on one part, so that small inputs gain too, and Ctrl-C is prompt."""
        if self.uses_encoder:
            threads = 1 if scheduler else workers
            tasks, workers = (task._replace(threads=threads) for task in tasks), 1
        return map_in_order(Pipeline.run, self._pipeline, tasks, workers=workers, scheduler=scheduler)

    def _tag_parts(
        self,
        parts: Iterable[Content],
        name: str | None,
        explain: bool,
        least: float,
        workers: int | None,
        scheduler: str | None,
    ) -> Iterator[Answers]:
        """If they have a `name`, there is a warning when nearly nothing is found."""
        check_probability(least)
        tasks, found, answers = (Task(part, explain=explain, min_probability=least) for part in parts), Tally(), None
        for done in self._run(tasks, workers, scheduler):
            found = found.plus(done.tally)
            yield (answers := self._pipeline.answers(done.tagged))
        if name and answers is not None:
            self._warn_once(name, found, marked=isinstance(answers.content, Instances))

    def _warn_once(self, name: str, found: Tally, *, marked: bool) -> None:
        """A program may tag millions of strings, and must neither be stopped nor flooded."""
        if not self._has_warned and (complaint := self.coverage().complaint("text", found, marked=marked)):
            self._has_warned = True
            log.warning("%s: %s", name, complaint)


def _string(given: object) -> str:
    if not isinstance(given, str):
        raise GraphwsdError(f"{given!r:.80} is not a string: give strings, or else instances or mappings")
    return given


def _instance(given: Instance | Mapping[str, Any]) -> Instance:
    try:
        return given if isinstance(given, Instance) else jsonl.as_instance(given)
    except (ValueError, TypeError) as error:
        cause = error if isinstance(given, Mapping) else "give one string, or instances or mappings"
        raise GraphwsdError(f"{given!r:.80} is not an instance: {cause}") from None
