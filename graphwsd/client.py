"""The Python client: one name for each verb in `operations`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphwsd.operations.session import Session


class _Deferred:
    """A dotted name that is not imported yet. In a class, the function that it names replaces it on first use."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __getattr__(self, name: str) -> "_Deferred":
        if name.startswith("_"):
            raise AttributeError(name)
        return _Deferred(f"{self._path}.{name}")

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        module, _, name = self._path.rpartition(".")
        function = getattr(import_module(module), name)
        if vars(self._owner).get(self._name) is self:  # unless a caller has patched the verb
            setattr(self._owner, self._name, function)
        return function.__get__(instance, owner)


if TYPE_CHECKING:
    from graphwsd import operations
else:  # importing every verb's libraries would take several times as long as tagging a sentence
    operations = _Deferred("graphwsd.operations")


class Client(Session):
    """Every verb of the command line. It connects on first use; close it, or use it in a `with` block."""

    fetch_saldo = operations.fetching.fetch_saldo
    fetch_wordnet = operations.fetching.fetch_wordnet
    load_saldo = operations.lexicons.load_saldo
    load_wordnet = operations.lexicons.load_wordnet
    load_table = operations.lexicons.load_table
    load_lexicon = operations.lexicons.load_lexicon
    read_lexicon = operations.lexicons.read_lexicon
    train = operations.training.train
    disambiguate = operations.tagging.disambiguate
    tagger = operations.tagging.tagger
    model_folder = operations.tagging.model_folder
    disambiguate_files = operations.tagging_files.disambiguate_files
    load_corpus = operations.corpora.load_corpus
    induce = operations.inducing.induce
    evaluate_wsd = operations.evaluating_senses.evaluate_wsd
    evaluate_wsi = operations.evaluating_clusters.evaluate_wsi
    query = operations.queries.query
    named_queries = operations.queries.named_queries
    stream = operations.rows.stream
    answer = operations.rows.answer
    walks = operations.exploring.walks
    neighbourhoods = operations.exploring.neighbourhoods
    subgraph = operations.exploring.subgraph
    vectors = operations.exporting.vectors
    export = operations.exporting.export
    report = operations.reporting.report
    list = operations.datasets.list_datasets
    drop = operations.datasets.drop
    start_server = operations.server.start_server
    stop_server = operations.server.stop_server
    server_status = operations.server.server_status
    backup = operations.maintenance.backup
    restore = operations.maintenance.restore
    index = operations.maintenance.index
