"""The Python client. Its modules import heavy libraries inside each verb, so that tagging starts quickly."""

from graphwsd.client.corpora import CorpusVerbs
from graphwsd.client.datasets import DatasetVerbs
from graphwsd.client.evaluation import EvaluationVerbs
from graphwsd.client.exporting import ExportVerbs
from graphwsd.client.fetching import FetchVerbs
from graphwsd.client.lexicons import LexiconVerbs
from graphwsd.client.queries import QueryVerbs
from graphwsd.client.reporting import ReportVerbs
from graphwsd.client.server import ServerVerbs
from graphwsd.client.tagging import TaggingVerbs
from graphwsd.client.training import TrainingVerbs


class Client(
    CorpusVerbs,
    DatasetVerbs,
    EvaluationVerbs,
    ExportVerbs,
    FetchVerbs,
    LexiconVerbs,
    QueryVerbs,
    ReportVerbs,
    ServerVerbs,
    TaggingVerbs,
    TrainingVerbs,
):
    """Every verb of the command line. It connects on first use; close it, or use it in a `with` block."""
