"""Choosing a method of induction, and running it on instances with no server."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.instances import Instance
from graphwsd.base.progress import Progress, silent
from graphwsd.base.workers import map_in_order
from graphwsd.encoder.checkpoints import checkpoint
from graphwsd.induction import paper
from graphwsd.induction.clusters import Cluster, Clusterer, find_clusters
from graphwsd.induction.relevance import with_graph
from graphwsd.induction.words import SAMPLE, Method, Word, group
from graphwsd.text.analyser import Analyser

METHODS = ["default", "encoder", *paper.METHODS]


@dataclass(frozen=True, kw_only=True)
class Options:
    method: str = "default"
    encoder: str | None = None
    """A Hugging Face encoder, by name or folder, or `auto`. It makes the method `encoder`."""
    device: str | None = None
    """Where the encoder runs, such as `cpu`, `cuda:1` or `mps`. By default, on the GPU if there is one."""
    senses: int | None = None
    seed: int = 0
    workers: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.encoder and self.method == "default":
            object.__setattr__(self, "method", "encoder")
        if self.method not in METHODS:
            raise GraphwsdError(f"there is no method {self.method!r}; there are {', '.join(METHODS)}")
        if self.method == "encoder" and not self.encoder:
            raise GraphwsdError("name an encoder with --encoder, or say --encoder auto")
        if self.method != "encoder" and self.encoder:
            raise GraphwsdError(f"the method {self.method} uses no encoder; leave out --method or --encoder")
        if self.device and not self.encoder:
            raise GraphwsdError("--device says where an encoder runs, so it needs --encoder")
        if self.senses is not None and not 1 <= self.senses <= SAMPLE:
            raise GraphwsdError(f"the number of senses must be from 1 to {SAMPLE}, not {self.senses}")
        if self.senses and self.method in ("chinese-whispers", "one-cluster"):
            raise GraphwsdError(f"the method {self.method} takes no number of senses")
        if not 0 <= self.seed < 2**32:
            raise GraphwsdError(f"the seed must be from 0 to {2**32 - 1}, not {self.seed}")

    @property
    def needs_bags(self) -> bool:
        return self.method in paper.METHODS


def induce(
    instances: Iterable[Instance],
    analyser: Analyser,
    options: Options | None = None,
    *,
    texts: Iterable[str] = (),
    progress: Progress = silent,
) -> list[Cluster]:
    """The clusters of every word among `instances`. The default method also learns from `texts`."""
    options, words = options or Options(), group(instances)
    job = prepare(options, analyser, words, texts, progress)
    ready = (with_graph(analyser, word) for word in words) if options.needs_bags else words
    return [cluster for clusters in run(job, ready, options) for cluster in clusters]


def prepare(
    options: Options, analyser: Analyser, words: Sequence[Word], texts: Iterable[str], progress: Progress
) -> Clusterer:
    """Load or learn what the method needs."""
    method: Method
    if options.encoder:
        from graphwsd.induction.encoder import EncoderMethod

        progress("Loading the encoder", 0, None)
        threads = 1 if options.workers or options.scheduler else None
        method = EncoderMethod(checkpoint(options.encoder, analyser.language), words, options.device, threads)
    elif options.needs_bags:
        method = paper.METHODS[options.method]
    else:
        from graphwsd.induction.features import CountMethod

        method = CountMethod(analyser, words, texts, options.seed, progress)
    return Clusterer(method, analyser, options.senses, options.seed)


def run(job: Clusterer, words: Iterable[Word], options: Options) -> Iterator[list[Cluster]]:
    """Each word's clusters, in order. An encoder uses every core for one word, unless told otherwise."""
    workers = 1 if options.encoder and options.workers is None else options.workers
    # Beside the workers, BLAS's own threads would only fight for the cores.
    with threadpool_limits(None if options.encoder else 1, "blas"):
        yield from map_in_order(find_clusters, job, words, workers=workers, scheduler=options.scheduler)
