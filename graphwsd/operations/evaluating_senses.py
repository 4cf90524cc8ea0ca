"""The verb `evaluate wsd`."""

import logging

import pandas as pd

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath
from graphwsd.evaluation.wsd import Gold, score_answers, score_baselines
from graphwsd.formats.answers import Labelled
from graphwsd.formats.labels import read_labels
from graphwsd.operations.session import Session

log = logging.getLogger(__name__)


def evaluate_wsd(
    session: Session, gold: StrPath, predicted: StrPath, *, lexicon: str | None = None, encoding: str | None = None
) -> pd.DataFrame:
    """Score answers by instance id. With a lexicon, the first-sense and random baselines follow."""

    truth = {
        name: Gold(row.labels, row.word) for name, row in _by_id(gold, encoding, "gold", "sense").items() if row.labels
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
        from graphwsd.store import catalogue, lexicons  # the scores alone need no driver

        graph = session.connect()
        catalogue.require(graph, lexicon, "lexicon")
        scores += score_baselines(truth, lexicons.read_lemmas(graph, lexicon, session.progress))
    return pd.DataFrame(scores)


def _by_id(file: StrPath, encoding: str | None, *fields: str) -> dict[str, Labelled]:
    rows: dict[str, Labelled] = {}
    for row in read_labels(file, encoding, fields=fields):
        if rows.setdefault(row.id, row) is not row:
            raise InputError(file, None, f"the id {row.id!r} is used twice")
    return rows
