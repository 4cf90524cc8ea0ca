"""The verbs, as functions of a `Session`. Verbs share a module only if they need the same libraries."""

# ruff: noqa: F401, I001
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # type checkers follow `Client`'s verbs through these names
    from . import corpora, datasets, evaluating_clusters, evaluating_senses, exploring, exporting, fetching
    from . import inducing, lexicons, maintenance, queries, reporting, rows, server, tagging, tagging_files, training
