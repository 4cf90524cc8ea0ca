"""The Python client. Its modules import heavy libraries inside each verb, so that tagging starts quickly."""

from graphwsd.client.datasets import DatasetVerbs
from graphwsd.client.lexicons import LexiconVerbs
from graphwsd.client.queries import QueryVerbs
from graphwsd.client.server import ServerVerbs
from graphwsd.client.training import TrainingVerbs


class Client(
    DatasetVerbs,
    LexiconVerbs,
    QueryVerbs,
    ServerVerbs,
    TrainingVerbs,
):
    """Every verb of the command line. It connects on first use; close it, or use it in a `with` block."""
