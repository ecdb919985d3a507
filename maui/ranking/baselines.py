"""The two papers' methods that learn no ranker: a formula on the shared candidates and columns."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from maui.arrays import Array, rank_within, share_of_max
from maui.errors import MauiError
from maui.features.family import Columns
from maui.features.knowledge import FeatureTable
from maui.messages import listed
from maui.ranking.calibration import TOP, Calibration
from maui.ranking.ranker import Lesson, Lessons, Ranker, Ranking

BM25_K1, BM25_B = 1.2, 0.75
LINEAR_WEIGHT = 0.6  # of TF-IDF against association
COMMON_NO = 10  # top keywords that the common step looks at


@dataclass(frozen=True)
class Baseline(Ranker):
    """Orders candidates by a merit. The score is how often a tag of that rank was right."""

    COLUMNS: ClassVar[tuple[str, ...]]

    calibration: Calibration

    @classmethod
    def fit(cls, lessons: Lessons, seed: int) -> Self:
        if missing := set(cls.COLUMNS) - set(lessons.first[0].table.families):
            raise MauiError(f"This method needs {listed(missing)}. Do not leave out its family.")
        ranker = cls(Calibration(), **cls.learn(lessons.first, seed))
        ranks, agreed = [], []
        for lesson in lessons.first:
            rows, places = ranker._places(lesson.table)
            ranks.append(places[places < TOP])
            agreed.append(lesson.agreed[rows[places < TOP]])
        calibration = Calibration.fit(-np.log1p(np.concatenate(ranks)), np.concatenate(agreed))
        return replace(ranker, calibration=calibration)

    @classmethod
    def learn(cls, lessons: list[Lesson], seed: int) -> dict[str, Any]:
        """The fields that a subclass adds."""
        return {}

    def merit(self, table: FeatureTable) -> Array:
        """Greater is better. A candidate with 0 or less is out."""
        raise NotImplementedError

    def rank(self, table: FeatureTable, k: int) -> Ranking:
        rows, places = self._places(table)
        return Ranking(table.take(rows), self.calibration(-np.log1p(places)))

    def columns(self) -> list[str]:
        return list(self.COLUMNS)

    def contributions(self, table: FeatureTable) -> Columns:
        return {name: 1.0 * (table[name] > 0) for name in self.columns()}

    def _places(self, table: FeatureTable) -> tuple[Array, Array]:
        merit = self.merit(table)
        rows = (merit > 0).nonzero()[0]
        rows = rows[np.argsort(-table["tfidf"][rows], kind="stable")]  # breaks ties
        return rows, rank_within(table.candidates.document[rows], merit[rows])


def keyword_tfidf(table: FeatureTable) -> Array:
    return table["tfidf"] * (table["length"] == 1)


class TfidfWords(Baseline):
    COLUMNS = ("tfidf",)

    def merit(self, table: FeatureTable) -> Array:
        return keyword_tfidf(table)


class TfidfPhrases(Baseline):
    COLUMNS = ("tfidf",)

    def merit(self, table: FeatureTable) -> Array:
        return table["tfidf"]


@dataclass(frozen=True)
class Bm25(Baseline):
    COLUMNS = ("count", "idf")

    mean_size: float

    @classmethod
    def learn(cls, lessons: list[Lesson], seed: int) -> dict[str, Any]:
        sizes = [lesson.table.candidates.reading.words.sizes for lesson in lessons]
        return {"mean_size": float(np.concatenate(sizes).mean())}

    def merit(self, table: FeatureTable) -> Array:
        damping = BM25_K1 * (1 - BM25_B + BM25_B * table["document_size"] / self.mean_size)
        saturated = table["count"] * (BM25_K1 + 1) / (table["count"] + damping)
        return table["idf"] * saturated * (table["length"] == 1)


class RulesAlone(Baseline):
    COLUMNS = ("rule_confidence",)

    def merit(self, table: FeatureTable) -> Array:
        return table["rule_confidence"]


class Linear(Baseline):
    COLUMNS = ("tfidf", "rule_confidence")

    def merit(self, table: FeatureTable) -> Array:
        return linear_merit(table)


class CommonCombine(Baseline):
    COLUMNS = ("tfidf", "rule_confidence")

    def merit(self, table: FeatureTable) -> Array:
        """Top keywords that a rule also gives come first, and the linear ranking fills up."""
        tfidf = keyword_tfidf(table)
        is_top = (rank_within(table.candidates.document, tfidf) < COMMON_NO) & (tfidf > 0)
        return linear_merit(table) + (is_top & (table["rule_confidence"] > 0))


def linear_merit(table: FeatureTable) -> Array:
    """From 0 to 1."""
    document = table.candidates.document
    keyword = share_of_max(document, keyword_tfidf(table))
    association = share_of_max(document, table["rule_confidence"])
    return LINEAR_WEIGHT * keyword + (1 - LINEAR_WEIGHT) * association
