"""Submitting tasks to a Dask cluster, with one large value that each worker gets once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from uuid import uuid4

import distributed
from distributed.client import ClosedClientError

from graphwsd.base.errors import GraphwsdError

CONNECT_SECONDS = 10
WORKER_SECONDS = 60


class _Shared(distributed.WorkerPlugin):
    """The scheduler keeps a plugin, and so also gives it to a worker that joins or restarts later."""

    def __init__(self, value: Any) -> None:
        self.name = f"graphwsd-{uuid4().hex}"
        self.value = value


def _call(plugin: str, function: Callable[..., Any], item: Any) -> Any:
    return function(distributed.get_worker().plugins[plugin].value, item)  # type: ignore[attr-defined]


@contextmanager
def connected(scheduler: str, shared: Any) -> Iterator[tuple[Callable[..., distributed.Future], int]]:
    """A function that submits `function(shared, item)`, and the number of threads in the cluster."""
    try:
        client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GraphwsdError(f"no Dask scheduler answers at {scheduler} ({error})") from error
    plugin = _Shared(shared)

    def submit(function: Callable[..., Any], item: Any) -> distributed.Future:
        # The item travels inside the task, so the scheduler can repeat it. `partial` keeps Dask from
        # searching the item for keys and futures.
        task = partial(_call, plugin.name, function, item)
        return client.submit(task, key=f"graphwsd-{uuid4().hex}")

    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise GraphwsdError(f"the Dask cluster at {scheduler} has no workers") from error
        try:
            client.register_plugin(plugin)
            yield submit, max(1, sum(client.nthreads().values()))
        except ImportError as error:
            raise GraphwsdError(f"the Dask cluster at {scheduler} needs graphwsd installed: {error}") from error
        except (distributed.KilledWorker, distributed.CancelledError, ClosedClientError) as error:
            raise GraphwsdError(f"the Dask cluster at {scheduler} gave up: {error}") from error
        finally:
            if client.status == "running":
                client.unregister_worker_plugin(plugin.name)
