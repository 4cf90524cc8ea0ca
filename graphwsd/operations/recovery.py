"""Finishing what an interrupted command left, and keeping model folders level with the graph."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from graphwsd.base.errors import GraphwsdError, ModelError
from graphwsd.base.progress import Progress
from graphwsd.operations.folders import ModelFolders
from graphwsd.store import catalogue, dropping, lexicons, locks, migrations, models, schema
from graphwsd.store.graph import Graph

log = logging.getLogger(__name__)

_SELF_HEALING = (models.WRITING_VECTORS, dropping.DROPPING)


def settle(graph: Graph, folders: ModelFolders, progress: Progress) -> None:
    """What cannot be put right now is reported, and does not stop the command that the user asked for."""
    if graph.is_outdated:
        migrations.migrate(graph, progress)
    datasets = catalogue.datasets(graph)
    for name in sorted({*datasets, *folders.names()} - graph.before_write.keys()):
        dataset = datasets.get(name)
        try:
            if dataset and dataset.state in _SELF_HEALING and not locks.is_locked(graph, name):
                with sole_writer(graph, name, folders, progress):
                    dataset = catalogue.datasets(graph).get(name)
            if not (dataset and dataset.state):
                _level_folder(graph, name, dataset, folders)
        except (GraphwsdError, OSError) as error:
            log.warning("could not bring %s up to date: %s", name, error)
    is_empty = all(dataset.state == dropping.DROPPING for dataset in datasets.values())
    if not graph.before_write and (is_empty or graph.id is None):
        try:
            schema.remove_schema(graph)  # the last `drop` may have been stopped before it came to this
        except GraphwsdError as error:
            log.warning("could not remove graphwsd's indexes from the empty graph: %s", error)


@contextmanager
def sole_writer(graph: Graph, name: str, folders: ModelFolders, progress: Progress) -> Iterator[Graph]:
    with locks.writer(graph, name):
        _finish(graph, name, folders, progress)  # the writer that we waited for may have died
        yield graph


def _finish(graph: Graph, name: str, folders: ModelFolders, progress: Progress) -> None:
    """Complete an interrupted `train` or `drop`, which need no input. The caller holds the lock."""
    dataset = catalogue.datasets(graph).get(name)
    if dataset is None or dataset.state not in _SELF_HEALING:
        return
    log.warning("finishing an interrupted command, which was %s %s", dataset.state, name)
    if dataset.state == dropping.DROPPING:
        dropping.drop(graph, dataset, progress)
        folders.remove(name)
        return
    lexicon = lexicons.read_lexicon(graph, dataset, progress)
    try:
        models.write_vectors(graph, name, lexicon, models.read_model(graph, dataset, lexicon, progress), progress)
    except ModelError as error:  # a user has edited it since
        log.warning("%s", error)
        models.delete_model(graph, name)
        catalogue.update(graph, name, "lexicon", state=None, remedy=None)


def _level_folder(graph: Graph, name: str, dataset: catalogue.Dataset | None, folders: ModelFolders) -> None:
    if not folders.exists(name) or not (origin := folders.origin(name)):
        return
    if dataset and dataset.revision:
        if not folders.is_current(name, dataset.revision):
            log.info("refreshing the model folder of %s from the graph", name)
            folders.refresh(graph, name)
    elif dataset or origin.get("database") == graph.id:
        folders.remove(name)  # its model was dropped or voided from another machine
