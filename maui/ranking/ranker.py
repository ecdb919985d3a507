"""What a ranker is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from maui.features.family import Columns
from maui.features.knowledge import Features
from maui.ranking.selection import Ranking, Selection
from maui.support.arrays import Array


class LabelledBatch(NamedTuple):
    """The candidates of a batch of training documents, and what taggers made of each."""

    features: Features
    document: Array  # its number in the training set
    agreed: Array
    support: Array  # the share of the document's taggers who gave it
    spelled: Array  # the share of those who gave it in this very form: tagging, not tag


class TrainingData(NamedTuple):
    first: list[LabelledBatch]  # all of a small corpus, or a fair sample of a large one
    rest: Callable[[], Iterator[LabelledBatch]]  # made on demand, and never held in memory together
    are_openings: bool = False  # of longer documents, to which the tags were given
    is_trial: bool = False  # the ranker will only stand in for the real one, so it may be rough

    @property
    def agreed_tags(self) -> int:
        """Those that are candidates in the first batches."""
        return sum(int(batch.agreed.sum()) for batch in self.first)


@dataclass(frozen=True)
class Ranker:
    """A subclass's fields are what it learns, and go into the model."""

    selection: Selection

    @classmethod
    def fit(cls, data: TrainingData, seed: int) -> Self:
        raise NotImplementedError

    def rank(self, features: Features, k: int) -> Ranking:
        """Score the candidates, of which the caller wants about `k` for each document."""
        raise NotImplementedError

    def reliance(self) -> float:
        """The weight that it gives to the bundled model's log-odds."""
        return 0.0

    def columns(self) -> list[str]:
        """The names of the columns that it reads."""
        raise NotImplementedError

    def contributions(self, features: Features) -> Columns:
        """How much each column speaks for each of the ranked candidates."""
        raise NotImplementedError


def matrix(features: Features, columns: Sequence[str]) -> Array:
    values = np.concatenate([features[name] for name in columns], dtype=np.float32)
    return values.reshape(len(columns), -1).T
