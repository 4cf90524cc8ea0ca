"""One way to run work in parallel: on local threads or processes, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from graphwsd.base.errors import GraphwsdError

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

_shared: Any = None  # in a worker process: what every task is given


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
    processes: bool = False,
) -> Iterator[R]:
    """Yield `function(shared, item)` for each item, in order, reading only a few items ahead.

    `shared` is sent once to each worker. Local workers are threads, which suit kernels that release the
    interpreter's lock, or else `processes`. The default is one for each core; a single item needs none.
    With `scheduler`, the work runs on that Dask cluster, which repeats the tasks of a worker that it loses.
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
        return
    from concurrent import futures
    from multiprocessing import get_context

    executor: futures.Executor
    if processes:
        executor = futures.ProcessPoolExecutor(workers, get_context("spawn"), _keep, (shared,))
        tasks = (executor.submit(_call_with_kept, function, item) for item in chain(first, items))
    else:
        executor = futures.ThreadPoolExecutor(workers)
        tasks = (executor.submit(function, shared, item) for item in chain(first, items))
    try:
        yield from _results(tasks, 2 * workers)
    except futures.BrokenExecutor as error:
        raise GraphwsdError("a worker process died, perhaps for lack of memory; try --workers 1") from error
    finally:
        executor.shutdown(cancel_futures=True)


def _results(tasks: Iterator[Any], ahead: int) -> Iterator[Any]:
    running = deque(islice(tasks, ahead))
    while running:
        running.extend(islice(tasks, 1))
        yield running.popleft().result()


def _keep(shared: Any) -> None:
    global _shared
    _shared = shared


def _call_with_kept(function: Callable[[Any, T], R], item: T) -> R:
    return function(_shared, item)


def _cluster(scheduler: str, shared: Any) -> Any:
    try:
        from graphwsd.base.cluster import connected
    except ImportError as error:
        raise GraphwsdError("--scheduler needs Dask: in graphwsd's checkout, pip install '.[dask]'") from error
    return connected(scheduler, shared)
