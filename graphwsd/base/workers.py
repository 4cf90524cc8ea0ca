"""One way to run work in parallel: on local threads, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from graphwsd.base.errors import GraphwsdError

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")


def local_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_order(
    function: Callable[[S, T], R],
    shared: S,
    items: Iterable[T],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[R]:
    """Yield `function(shared, item)` for each item, in order, reading only a few items ahead.

    Local workers are threads, by default one for each core; a single item needs none. With `scheduler`, the work
    runs on that Dask cluster, which gets `shared` once a worker, and repeats the tasks of a worker that it loses.
    """
    if workers is not None and workers < 1:
        raise GraphwsdError(f"the number of workers must be 1 or more, not {workers}")
    if scheduler is not None:
        with _cluster(scheduler, shared) as (submit, threads):
            yield from _results((submit(function, item) for item in items), 4 * threads)
        return
    workers, items = workers or local_cores(), iter(items)
    first = list(islice(items, 2)) if workers > 1 else []
    if len(first) < 2:
        yield from (function(shared, item) for item in chain(first, items))
    else:
        yield from map_on_threads(function, shared, chain(first, items), workers)


def map_on_threads(
    function: Callable[[S, T], R], shared: S, items: Iterable[T], threads: int, *, ahead: int = 0
) -> Generator[R, None, None]:
    """Even one thread lets the caller prepare the next item meanwhile."""
    from concurrent.futures import ThreadPoolExecutor

    executor = ThreadPoolExecutor(threads)
    try:
        yield from _results((executor.submit(function, shared, item) for item in items), ahead or 2 * threads)
    finally:
        executor.shutdown(cancel_futures=True)


def _results(tasks: Iterator[Any], ahead: int) -> Iterator[Any]:
    running = deque(islice(tasks, ahead))
    while running:
        running.extend(islice(tasks, 1))
        yield running.popleft().result()


def _cluster(scheduler: str, shared: Any) -> Any:
    try:
        from graphwsd.base.cluster import connected
    except ImportError as error:
        raise GraphwsdError("--scheduler needs Dask: in graphwsd's checkout, pip install '.[dask]'") from error
    return connected(scheduler, shared)
