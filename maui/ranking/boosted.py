"""The default ranker: a few small trees screen the candidates, and many judge the shortlist."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from maui.arrays import Array, rank_within, share_of_max
from maui.features.knowledge import FeatureTable
from maui.ranking import context
from maui.ranking.ranker import Lesson, Ranker, Ranking, matrix
from maui.ranking.trees import Trees, sigmoid

SHORTLIST = 80
SCREEN_COLUMNS = (
    "count",
    "tfidf",
    "words_before",
    "length",
    "keyphraseness",
    "vote_share",
    "rule_confidence",
    "neighbour_votes",
    "background_score",
    "background_title_score",
    "background_count",
    "background_rate",
)
_SCREEN = {
    "rounds": 20,
    "num_leaves": 8,
    "learning_rate": 0.3,
    "feature_fraction": 0.7,
    "max_delta_step": 1.5,
}
_JUDGE = {"rounds": 200, "num_leaves": 10, "learning_rate": 0.05, "feature_fraction": 0.25}
_SCREEN_ROWS = 300_000  # plenty for so few trees, and the rest need never be held in memory


@dataclass(frozen=True)
class Boosted(Ranker):
    screen: Trees
    judge: Trees

    @classmethod
    def fit(cls, lessons: Iterable[Lesson], seed: int) -> Self:
        lessons = iter(lessons)
        first = list(_up_to(lessons, _SCREEN_ROWS))
        available = first[0].table.families
        columns = [name for name in SCREEN_COLUMNS if name in available]
        screen = _grow(first, columns, _SCREEN | {"seed": seed})
        shortlists = (_shortlisted(lesson, screen) for lesson in itertools.chain(first, lessons))
        return cls(
            screen, _grow(shortlists, [*available, *context.COLUMNS], _JUDGE | {"seed": seed})
        )

    def rank(self, table: FeatureTable, k: int) -> Ranking:
        _, shortlist = _shortlist(table, self.screen, max(SHORTLIST, 2 * k))
        return Ranking(shortlist, sigmoid(_prior(shortlist) + self.judge.margins(shortlist)))


def _prior(table: FeatureTable) -> Array:
    """Log-odds from TF-IDF alone. Trees build on it, so a tiny corpus still gives sensible tags."""
    salience = table["tfidf"] * (1.5 - table["first_occurrence"])
    return np.log(0.003 + 0.2 * share_of_max(table.candidates.document, salience) ** 2)


def _shortlist(table: FeatureTable, screen: Trees, size: int) -> tuple[Array, FeatureTable]:
    margins = _prior(table) + screen.margins(table)
    rows = (rank_within(table.candidates.document, margins) < size).nonzero()[0]
    shortlist = table.take(rows)
    shortlist.computed.update(context.context_columns(shortlist, sigmoid(margins[rows])))
    return rows, shortlist


def _shortlisted(lesson: Lesson, screen: Trees) -> Lesson:
    rows, shortlist = _shortlist(lesson.table, screen, SHORTLIST)
    return Lesson(shortlist, *(column[rows] for column in lesson[1:]))


def _grow(lessons: Iterable[Lesson], columns: list[str], settings: dict[str, Any]) -> Trees:
    parts = [(matrix(x.table, columns), _target(x), _prior(x.table)) for x in lessons]
    values, targets, start = map(np.concatenate, zip(*parts, strict=True))
    caution = {
        "min_data_in_leaf": int(np.clip(len(targets) / 200, 2, 30)),
        "lambda_l2": float(np.clip(len(targets) / 1000, 1, 15)),
        "min_data_in_bin": 1,
    }
    return Trees.grow(columns, values, targets, caution | settings, start)


def _target(lesson: Lesson) -> Array:
    """A tag that one tagger gave beats one that nobody did, and the taggers' form beats others."""
    return (lesson.agreed + lesson.support) / 2 * (0.5 + 0.5 * np.sqrt(lesson.spelled))


def _up_to(lessons: Iterator[Lesson], rows: int) -> Iterator[Lesson]:
    for lesson in lessons:
        yield lesson
        rows -= len(lesson.agreed)
        if rows <= 0:
            return
