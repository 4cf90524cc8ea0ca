"""The verb `evaluate wsi`."""

import pandas as pd

from graphwsd.base.files import StrPath
from graphwsd.evaluation.wsi import score_clusters
from graphwsd.formats.labels import read_labels
from graphwsd.operations.session import Session


def evaluate_wsi(session: Session, gold: StrPath, predicted: StrPath, *, encoding: str | None = None) -> pd.DataFrame:
    """Score clusters against gold senses by instance id, beside one cluster a word. The first label counts."""

    senses = read_labels(gold, encoding, fields=("gold", "sense", "cluster"))
    return pd.DataFrame(score_clusters(senses, read_labels(predicted, encoding)))
