"""The `evaluate` verbs."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath
from graphwsd.client.session import Session

if TYPE_CHECKING:
    import pandas as pd

    from graphwsd.formats.answers import Labelled

log = logging.getLogger(__name__)


class EvaluationVerbs(Session):
    def evaluate_wsd(
        self, gold: StrPath, predicted: StrPath, *, lexicon: str | None = None, encoding: str | None = None
    ) -> pd.DataFrame:
        """Score answers by instance id. With a lexicon, the first-sense and random baselines follow."""
        import pandas as pd

        from graphwsd.evaluation.wsd import Gold, score_answers, score_baselines

        truth = {
            name: Gold(row.labels, row.word)
            for name, row in _by_id(gold, encoding, "gold", "sense").items()
            if row.labels
        }
        answers = {name: row.labels for name, row in _by_id(predicted, encoding, "sense").items()}
        if not truth:
            raise InputError(gold, None, "it has no gold senses")
        strays = answers.keys() - truth.keys()
        if len(strays) == len(answers):
            raise InputError(predicted, None, f"it answers none of the ids in {gold}")
        if strays:
            log.warning("%d answers have no gold sense and are not scored, such as %s", len(strays), min(strays))
        scores = [score_answers(truth, answers)]
        if lexicon is not None:
            from graphwsd.store import catalogue, lexicons

            graph = self.connect()
            catalogue.require(graph, lexicon, "lexicon")
            scores += score_baselines(truth, lexicons.read_lemmas(graph, lexicon, self.progress))
        return pd.DataFrame(scores)

    def evaluate_wsi(self, gold: StrPath, predicted: StrPath, *, encoding: str | None = None) -> pd.DataFrame:
        """Score clusters against gold senses by instance id, beside one cluster a word. The first label counts."""
        import pandas as pd

        from graphwsd.evaluation.wsi import score_clusters
        from graphwsd.formats.labels import read_labels

        senses = read_labels(gold, encoding, fields=("gold", "sense", "cluster"))
        return pd.DataFrame(score_clusters(senses, read_labels(predicted, encoding)))


def _by_id(file: StrPath, encoding: str | None, *fields: str) -> dict[str, Labelled]:
    from graphwsd.formats.labels import read_labels

    rows: dict[str, Labelled] = {}
    for row in read_labels(file, encoding, fields=fields):
        if rows.setdefault(row.id, row) is not row:
            raise InputError(file, None, f"the id {row.id!r} is used twice")
    return rows
