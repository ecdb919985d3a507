"""The history steps of Wang, Hong and Davison, over a ranking of tags."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from maui.personal.evidence import Evidence
from maui.support.arrays import Array

METHODS = ("resource-match", "user-match", "wang-2009")
LIST_LENGTH = 80  # of the ranking that they refine


@dataclass(frozen=True)
class Matching:
    """A method, with the paper's settings."""

    method: str = "wang-2009"
    common_no: int = 53  # how far down the list to look for the user's own tags
    combine_no: int = 1  # how many more to take from its top
    resource_first: bool = True

    def keys(self, evidence: Evidence) -> list[int]:
        ranking = evidence.query.keys.tolist()
        if self.method == "wang-2009" and len(evidence.own_earlier):
            return evidence.own_earlier.tolist()
        steps = {"resource-match": self._resource_match, "user-match": self._user_match}
        chosen = [step for name, step in steps.items() if self.method in (name, "wang-2009")]
        for step in chosen if self.resource_first else reversed(chosen):
            ranking = list(dict.fromkeys(step(evidence, ranking)))
        return ranking

    def tuned(self, examples: Iterable[tuple[Evidence, Array]]) -> "Matching":
        """The settings with the best F on these examples."""
        options = list(self._options())
        shares = np.zeros((len(options), 2))
        for evidence, given in examples:
            truth = set(given.tolist())
            for row, option in zip(shares, options, strict=True):
                top = option.keys(evidence)[:5]
                row += len(truth.intersection(top)) / np.maximum([len(top), len(truth)], 1)
        return options[(shares.prod(axis=1) / (shares.sum(axis=1) + 1e-9)).argmax()]

    def _options(self) -> Iterator["Matching"]:
        yield self
        orders = [True, False] if self.method == "wang-2009" else [True]
        if self.method != "resource-match":
            for common, combine, first in product([5, 10, 20, 53, 80], [1, 2, 3, 5], orders):
                yield replace(self, common_no=common, combine_no=combine, resource_first=first)

    def _resource_match(self, evidence: Evidence, ranking: list[int]) -> list[int]:
        return [*evidence.earlier_by_votes, *ranking]

    def _user_match(self, evidence: Evidence, ranking: list[int]) -> list[int]:
        if not evidence.vocabulary:  # nothing to match
            return ranking
        common = [key for key in ranking[: self.common_no] if key in evidence.vocabulary]
        return [*common, *ranking[: self.combine_no]]
