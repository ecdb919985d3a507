"""Which `k` and `min_score` give a system its best figures."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from maui.corpus import Corpus
from maui.evaluation.fairness import fair_documents
from maui.evaluation.predictions import Predictions
from maui.tagger import Tag

MOST_TAGS = 15
_MIN_SCORES = np.arange(20) / 20


def best_limits(corpus: Corpus, systems: Sequence[Predictions]) -> pd.DataFrame:
    """A row for each system: the limits with the greatest mean F1, and the figures there.

    Precision divides by the tags given. The figures flatter the limits that they chose.
    """
    corpus = corpus.independent
    documents = fair_documents(corpus, systems).documents
    return pd.DataFrame(_best(corpus, documents, system) for system in systems)


def _best(corpus: Corpus, documents: list[str], system: Predictions) -> dict[str, object]:
    # A row per document, and a column per place in its list.
    scores, is_right = (
        np.full((len(documents), MOST_TAGS), -1.0),
        np.zeros((len(documents), MOST_TAGS)),
    )
    for row, document in enumerate(documents):
        for place, (key, tag) in enumerate(system.top(document, MOST_TAGS, corpus).items()):
            scores[row, place] = max(tag.score, 0) if isinstance(tag, Tag) else 0
            is_right[row, place] = key in corpus.agreed_tags[document]
    agreed = np.array([[len(corpus.agreed_tags[document])] for document in documents])

    rows = []
    for min_score in _MIN_SCORES:
        given, hits = ((x * (scores >= min_score)).cumsum(axis=1) for x in (1, is_right))
        figures = {
            "precision": hits / np.maximum(given, 1),
            "recall": hits / agreed,
            "f1": 2 * hits / (given + agreed),
        }
        limits = {"method": system.name, "k": np.arange(MOST_TAGS) + 1, "min_score": min_score}
        rows.append(pd.DataFrame(limits | {n: 100 * x.mean(axis=0) for n, x in figures.items()}))
    grid = pd.concat(rows, ignore_index=True)
    return dict(grid.iloc[int(grid["f1"].argmax())])
