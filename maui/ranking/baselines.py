"""The two papers' methods that learn no ranker: a formula on the shared candidates and columns."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from maui.errors import MauiError
from maui.features.family import Columns
from maui.features.knowledge import Features
from maui.ranking.calibration import TOP, Calibration
from maui.ranking.ranker import LabelledBatch, Ranker, TrainingData
from maui.ranking.selection import Ranking, Selection
from maui.support.arrays import Array, rank_within, share_of_max
from maui.support.messages import listed

BM25_K1, BM25_B = 1.2, 0.75
LINEAR_WEIGHT = 0.6  # of TF-IDF against association
COMMON_NO = 10  # top words that the common step looks at


@dataclass(frozen=True)
class Baseline(Ranker):
    """Orders candidates by a merit. The score is how often a tag of that rank was right."""

    COLUMNS: ClassVar[tuple[str, ...]]

    calibration: Calibration

    @classmethod
    def fit(cls, data: TrainingData, seed: int) -> Self:
        if missing := {"tfidf", *cls.COLUMNS} - set(data.first[0].features.families):
            raise MauiError(f"This method needs {listed(missing)}. Do not leave out its family.")
        ranker = cls(Selection(), Calibration(), **cls.learn(data.first, seed))
        ranks, agreed = [], []
        for batch in data.first:
            rows, places = ranker._places(batch.features)
            ranks.append(places[places < TOP])
            agreed.append(batch.agreed[rows[places < TOP]])
        calibration = Calibration.fit(-np.log1p(np.concatenate(ranks)), np.concatenate(agreed))
        return replace(ranker, calibration=calibration)

    @classmethod
    def learn(cls, data: list[LabelledBatch], seed: int) -> dict[str, Any]:
        """The fields that a subclass adds."""
        return {}

    def merit(self, features: Features) -> Array:
        """Greater is better. A candidate with 0 or less is out."""
        raise NotImplementedError

    def rank(self, features: Features, k: int) -> Ranking:
        rows, places = self._places(features)
        return Ranking(features.take(rows), self.calibration(-np.log1p(places)))

    def columns(self) -> list[str]:
        return list(self.COLUMNS)

    def contributions(self, features: Features) -> Columns:
        return {name: 1.0 * (features[name] > 0) for name in self.columns()}

    def _places(self, features: Features) -> tuple[Array, Array]:
        merit = self.merit(features)
        rows = (merit > 0).nonzero()[0]
        rows = rows[np.argsort(-features["tfidf"][rows], kind="stable")]  # breaks ties
        return rows, rank_within(features.candidates.document[rows], merit[rows])


def word_tfidf(features: Features) -> Array:
    return features["tfidf"] * (features["length"] == 1)


class TfidfWords(Baseline):
    COLUMNS = ("tfidf",)

    def merit(self, features: Features) -> Array:
        return word_tfidf(features)


class TfidfPhrases(Baseline):
    COLUMNS = ("tfidf",)

    def merit(self, features: Features) -> Array:
        return features["tfidf"]


@dataclass(frozen=True)
class Bm25(Baseline):
    COLUMNS = ("count", "idf")

    mean_size: float

    @classmethod
    def learn(cls, data: list[LabelledBatch], seed: int) -> dict[str, Any]:
        sizes = [batch.features.candidates.analysis.words.sizes for batch in data]
        return {"mean_size": float(np.concatenate(sizes).mean())}

    def merit(self, features: Features) -> Array:
        damping = BM25_K1 * (1 - BM25_B + BM25_B * features["document_size"] / self.mean_size)
        saturated = features["count"] * (BM25_K1 + 1) / (features["count"] + damping)
        return features["idf"] * saturated * (features["length"] == 1)


class RulesAlone(Baseline):
    COLUMNS = ("rule_confidence",)

    def merit(self, features: Features) -> Array:
        return features["rule_confidence"]


class Linear(Baseline):
    COLUMNS = ("tfidf", "rule_confidence")

    def merit(self, features: Features) -> Array:
        return linear_merit(features)


class CommonCombine(Baseline):
    COLUMNS = ("tfidf", "rule_confidence")

    def merit(self, features: Features) -> Array:
        """Top words that a rule also gives come first, and the linear ranking fills up."""
        tfidf = word_tfidf(features)
        is_top = (rank_within(features.candidates.document, tfidf) < COMMON_NO) & (tfidf > 0)
        return linear_merit(features) + (is_top & (features["rule_confidence"] > 0))


def linear_merit(features: Features) -> Array:
    """From 0 to 1."""
    document = features.candidates.document
    salience = share_of_max(document, word_tfidf(features))
    association = share_of_max(document, features["rule_confidence"])
    return LINEAR_WEIGHT * salience + (1 - LINEAR_WEIGHT) * association
