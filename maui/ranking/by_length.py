"""A title, an abstract and a paper each need a ranker of their own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from maui.ranking.ranker import Ranker
from maui.storage import archive
from maui.support.arrays import Array

TITLE_WORDS, BRIEF_WORDS = 40, 400

SomeRanker = TypeVar("SomeRanker", bound=Ranker, covariant=True)


@dataclass(frozen=True)
class ByLength(Generic[SomeRanker]):
    """Where one is missing, the next longer one stands in."""

    main: SomeRanker
    brief: SomeRanker | None = None  # for texts of up to BRIEF_WORDS
    title: SomeRanker | None = None  # for those of up to TITLE_WORDS

    def split(self, sizes: Array) -> Iterator[tuple[SomeRanker, Array]]:
        """Each ranker that texts of these sizes need, and whether it is the one for each."""
        shorter = -1
        for ranker, most in (
            (self.title, TITLE_WORDS),
            (self.brief, BRIEF_WORDS),
            (self.main, None),
        ):
            if ranker:
                fits = (sizes > shorter) if most is None else (sizes > shorter) & (sizes <= most)
                if np.count_nonzero(fits):
                    yield ranker, fits
                shorter = most or shorter

    def __iter__(self) -> Iterator[SomeRanker]:
        return filter(None, (self.main, self.brief, self.title))


def restore_rankers(method: type[SomeRanker], stored: dict[str, Any]) -> ByLength[SomeRanker]:
    return ByLength(**{name: archive.restore(method, own) for name, own in stored.items() if own})
