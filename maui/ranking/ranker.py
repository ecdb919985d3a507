"""What a ranker is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from maui.arrays import Array
from maui.features.knowledge import FeatureTable


class Lesson(NamedTuple):
    """The candidates of a batch of training documents, and what taggers made of each."""

    table: FeatureTable
    agreed: Array
    support: Array  # the share of the document's taggers who gave it
    spelled: Array  # the share of those who gave it in this very form: tagging, not tag


class Ranking(NamedTuple):
    table: FeatureTable  # the candidates that are still in the running
    scores: Array  # from 0 to 1


@dataclass(frozen=True)
class Ranker:
    """A subclass's fields are what it learns, and go into the model."""

    @classmethod
    def fit(cls, lessons: Iterable[Lesson], seed: int) -> Self:
        raise NotImplementedError

    def rank(self, table: FeatureTable, k: int) -> Ranking:
        """Score the candidates, of which the caller wants about `k` for each document."""
        raise NotImplementedError


def matrix(table: FeatureTable, columns: Sequence[str]) -> Array:
    values = np.empty((len(columns), len(table.candidates)), np.float32)
    for row, name in zip(values, columns, strict=True):
        row[:] = table[name]
    return values.T
