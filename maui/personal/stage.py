"""The learned stage: from a history's evidence to each tag's chance with this user."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from maui.features.family import Columns
from maui.personal.columns import COLUMNS
from maui.ranking.calibration import sigmoid
from maui.ranking.trees import Trees
from maui.resources.table import Table
from maui.support.arrays import Array

if TYPE_CHECKING:
    from maui.personal.evidence import Evidence

_SETTINGS = {
    "rounds": 70,
    "learning_rate": 0.1,
    "bin_construct_sample_cnt": 20_000,
    "num_leaves": 10,
    "feature_fraction": 0.5,
    "min_data_in_leaf": 50,
    "lambda_l2": 20,
    "monotone_constraints": [column.direction for column in COLUMNS.values()],
}
_COVERAGE = 0.75  # of a post's tags, the share that is among the candidates at all


@dataclass(frozen=True)
class Stage(Table):
    """Trees over the evidence's columns. They know no tag and no user, so they suit any history."""

    KIND: ClassVar[str] = "stage"
    BUNDLED: ClassVar[str] = "citeulike-stage-1.table"

    trees: Trees

    @classmethod
    def fit(cls, examples: Iterable[tuple[Evidence, Array]], language: str, seed: int) -> Stage:
        """Each example is the evidence before a post, and the keys of the post's tags."""
        parts = []
        for evidence, given in examples:
            keys, columns = evidence.candidates()
            parts.append((_values(columns), np.isin(keys, given), _start(columns)))
        values, targets, start = map(np.concatenate, zip(*parts, strict=True))
        settings = _SETTINGS | {"seed": seed}
        return cls(language, Trees.grow(list(COLUMNS), values, targets, settings, start))

    def chances(self, columns: Columns) -> Array:
        return sigmoid(_start(columns) + self.trees.predict(_values(columns)))

    def reasons(self, columns: Columns, rows: Array) -> list[list[str]]:
        shares = self.trees.contributions_of(_values(columns)[rows])
        shares["user_chance"] = shares["user_chance"] + 2 * columns["user_chance"][rows]
        reasons = []
        for place, row in enumerate(rows):
            weights: dict[str, float] = {}
            for name, column in COLUMNS.items():
                if column.reason and columns[name][row] > 0:
                    weights[column.reason] = weights.get(column.reason, 0) + shares[name][place]
            ranked = sorted(weights, key=weights.__getitem__, reverse=True)
            reasons.append([reason for reason in ranked[:2] if weights[reason] > 0.1])
        return reasons


def _values(columns: Columns) -> Array:
    return np.array([columns[name] for name in COLUMNS], np.float32).T


def _start(columns: Columns) -> Array:
    """Log-odds from plain reckoning, which carries over to histories unlike those of training."""
    trust = columns["user_posts"] / (columns["user_posts"] + 5) * np.sqrt(columns["user_reuse"])
    mine = trust * columns["user_chance"]
    others = (1 - 0.7 * trust) * (0.4 * columns["content_score"] + 0.3 * columns["document_share"])
    chance = np.clip(1 - (1 - mine) * (1 - others), 0, 0.95) + 0.004
    return np.log(chance / (1 - chance))


def worth_giving(chances: Array, most: int) -> int:
    """How many of the best tags to give, for the greatest expected F against the user's own."""
    hits = chances[:most].cumsum()
    given, own = np.arange(1, len(hits) + 1), max(chances.sum() / _COVERAGE, 1)
    return int((hits / (given + own)).argmax()) + 1 if len(hits) else 0
