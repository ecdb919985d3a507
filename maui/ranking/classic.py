"""The learned rankers of the Maui paper: Kea's naive Bayes, and bagged decision trees."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from maui.features.family import Columns
from maui.features.knowledge import Features
from maui.ranking.baselines import Baseline
from maui.ranking.calibration import sigmoid
from maui.ranking.ranker import LabelledBatch, matrix
from maui.ranking.trees import Trees
from maui.support.arrays import Array

_BINS = 8
_BAGGING = {
    "boosting": "rf",
    "objective": "regression",
    "rounds": 30,
    "bagging_fraction": 0.63,  # the share of distinct rows in a bootstrap sample
    "bagging_freq": 1,
    "num_leaves": 64,
    "max_bin": 255,
}


def _in_text(data: list[LabelledBatch], columns: list[str]) -> tuple[Array, Array]:
    """The columns and outcomes of the candidates that occur. These methods know no others."""
    values = [matrix(x.features, columns)[x.features.candidates.present] for x in data]
    agreed = [x.agreed[x.features.candidates.present] for x in data]
    return np.concatenate(values), np.concatenate(agreed)


@dataclass(frozen=True)
class Kea(Baseline):
    COLUMNS: ClassVar[tuple[str, ...]] = ("tfidf", "first_occurrence")

    cuts: Array  # a row per column
    log_ratios: Array  # a row per column: how much likelier each bin is for a tag

    @classmethod
    def learn(cls, data: list[LabelledBatch], seed: int) -> dict[str, Any]:
        values, agreed = _in_text(data, list(cls.COLUMNS))
        # Tags are rare and crowd at one end of each scale, so it is they that the bins share out.
        typical = values[agreed] if agreed.any() else values
        cuts = np.quantile(typical, np.arange(1, _BINS) / _BINS, axis=0, method="lower").T
        bins = _binned(values, cuts)

        def log_shares(rows: Array) -> Array:
            counts = [np.bincount(column[rows], minlength=_BINS) + 1 for column in bins]
            return np.log(np.array(counts) / (rows.sum() + _BINS))

        return {"cuts": cuts, "log_ratios": log_shares(agreed) - log_shares(~agreed)}

    def merit(self, features: Features) -> Array:
        bins = _binned(matrix(features, self.COLUMNS), self.cuts)
        log_odds = np.take_along_axis(self.log_ratios, bins, axis=1).sum(axis=0)
        return sigmoid(log_odds / 4) * features.candidates.present  # any rising map keeps the order


class KeaKeyphraseness(Kea):
    COLUMNS = ("tfidf", "first_occurrence", "keyphraseness")


def _binned(values: Array, cuts: Array) -> Array:
    return np.array(
        [edges.searchsorted(column) for edges, column in zip(cuts, values.T, strict=True)]
    )


@dataclass(frozen=True)
class Maui2009(Baseline):
    COLUMNS = ("tfidf", "first_occurrence", "keyphraseness", "length", "spread")
    WIKIPEDIA_COLUMNS = ("link_probability", "inverse_linkage", "relatedness", "node_degree")

    trees: Trees

    @classmethod
    def learn(cls, data: list[LabelledBatch], seed: int) -> dict[str, Any]:
        available = data[0].features.families
        columns = [name for name in (*cls.COLUMNS, *cls.WIKIPEDIA_COLUMNS) if name in available]
        values, agreed = _in_text(data, columns)
        leaf = int(np.clip(len(agreed) / 200, 2, 30))
        return {
            "trees": Trees.grow(
                columns, values, agreed, _BAGGING | {"seed": seed, "min_data_in_leaf": leaf}
            )
        }

    def merit(self, features: Features) -> Array:
        return (np.maximum(self.trees.margins(features), 0) + 1e-6) * features.candidates.present

    def columns(self) -> list[str]:
        return self.trees.columns

    def contributions(self, features: Features) -> Columns:
        return self.trees.contributions(features)
