"""Labelled batches, stripped to the arrays that trees are grown on."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self

import numpy as np

from maui.candidates.repeats import repeating_pairs
from maui.features.family import Column
from maui.features.knowledge import Features
from maui.ranking.ranker import LabelledBatch, matrix
from maui.ranking.trees import Trees
from maui.support.arrays import Array, rank_within

_MOST_ROWS = 360_000  # documents come in random order, so these are a fair sample


class Sample(NamedTuple):
    """A row per candidate."""

    values: Array
    start: Array  # the log-odds that the trees build on
    target: Array
    agreed: Array
    stem: Array
    document: Array
    text: Array  # a number for each text: a document may have given its title and its opening

    @classmethod
    def of(
        cls,
        batches: Iterable[LabelledBatch],
        columns: list[str],
        start: Callable[[Features], Array],
    ) -> Self:
        parts, texts, rows = [], 0, 0
        for batch in batches:
            features, candidates = batch.features, batch.features.candidates
            # A tag that one tagger gave beats one that nobody did, and their form beats others.
            target = (batch.agreed + batch.support) / 2 * (0.5 + 0.5 * np.sqrt(batch.spelled))
            inputs = (matrix(features, columns), start(features), target, batch.agreed)
            parts.append((*inputs, candidates.stem, batch.document, texts + candidates.document))
            texts += len(candidates.analysis.words.sizes)
            if (rows := rows + len(target)) >= _MOST_ROWS:
                break
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, rows: Array) -> Self:
        return type(self)(*(array[rows] for array in self))

    def prefers(self, odds: Array, others: Array) -> bool:
        """Whether `odds` put the agreed tags higher than `others` do, by more than chance might."""
        ours, theirs = (1 / (3 + rank_within(self.text, values)) for values in (odds, others))
        gains = np.bincount(self.document, (ours - theirs) * self.agreed)
        return bool(gains.sum() > np.sqrt((gains**2).sum()))

    def held_out_margins(
        self, columns: dict[str, Column], settings: dict[str, Any], parts: int
    ) -> Array:
        """Each row's, from trees that grew on the other parts of the documents."""
        part, margins = self.document % parts, np.zeros(len(self.start))
        for rows in (part == number for number in np.unique(part)):
            if self.agreed[~rows].any():
                margins[rows] = self.take(~rows).grow(columns, settings).predict(self.values[rows])
        return margins

    def grow(self, columns: dict[str, Column], settings: dict[str, Any]) -> Trees:
        rows = len(self.target)
        caution = {
            "min_data_in_leaf": int(np.clip(rows / 200, 2, 30)),
            "lambda_l2": float(np.clip(rows / 1000, 1, 15)),
            "min_data_in_bin": 1,
            "monotone_constraints": [column.direction for column in columns.values()],
        }
        return Trees.grow(list(columns), self.values, self.target, caution | settings, self.start)


def repeats_in(batches: Iterable[LabelledBatch]) -> tuple[Array, Array]:
    """The repeating pairs, as rows of a sample that starts with these batches."""
    pairs, rows = [], 0
    for batch in batches:
        pairs.append(rows + np.array(repeating_pairs(batch.features.candidates)))
        rows += len(batch.agreed)
    one, other = np.concatenate(pairs, axis=1)
    return one, other
