"""Precision, recall and F against the agreed tags."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from maui.arrays import Array
from maui.corpus import Corpus
from maui.evaluation.bootstrap import with_intervals
from maui.evaluation.cross_validation import Folds
from maui.evaluation.predictions import Predictions, fair_documents
from maui.evaluation.sources import Given, predict
from maui.files import PathLike
from maui.ranking.methods import DEFAULT_METHOD
from maui.tagger import Tagger
from maui.training import Settings


def evaluate(
    corpus: Corpus,
    *,
    k: int | Sequence[int] = 5,
    predictions: Given | None = None,
    model: Tagger | PathLike | None = None,
    method: str | Sequence[str] = DEFAULT_METHOD,
    folds: Folds = 10,
    seed: int = 0,
    settings: Settings | None = None,
) -> pd.DataFrame:
    """A row for each system and k, in percent, with 95% intervals.

    Without `predictions` or a `model`, it cross-validates `method`.
    """
    cuts = [k] if isinstance(k, int) else list(k)
    systems = predict(
        corpus,
        max(cuts) if min(cuts) > 0 else min(cuts),
        predictions=predictions,
        model=model,
        method=method,
        folds=folds,
        seed=seed,
        settings=settings,
    )
    documents = fair_documents(corpus, systems)
    return pd.DataFrame(
        {
            "method": system.name,
            "k": cut,
            **with_intervals(
                partial(_figures, _shares(corpus, documents, system, cut)), len(documents)
            ),
            "documents": len(documents),
            "unanswered": sum(document not in system.tags for document in documents),
            "left_out": len(corpus.agreed_tags) - len(documents),
        }
        for system in systems
        for cut in cuts
    )


def _shares(corpus: Corpus, documents: list[str], system: Predictions, k: int) -> Array:
    """Two rows: each document's precision and its recall."""
    truths = [corpus.agreed_tags[document] for document in documents]
    tops = [system.top(document, k, corpus.language) for document in documents]
    hits = np.array([len(truth & top.keys()) for truth, top in zip(truths, tops, strict=True)])
    return np.array([hits / k, hits / list(map(len, truths))])


def _figures(shares: Array, weights: Array) -> dict[str, float]:
    precision, recall = shares @ weights / weights.sum()
    f = 2 * precision * recall / (precision + recall) if precision else 0.0
    return {"precision": precision, "recall": recall, "f": f}
