"""Association rules: taggers who gave X also gave Y, and X is a keyword of this document."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from maui.arrays import rank_within, sparse_rows
from maui.corpus.rules import tag_pairs
from maui.features.candidates import Candidates, Opinion, Reading
from maui.features.examples import Examples
from maui.features.family import Family, more
from maui.features.keywords import MOST_KEYWORDS

MIN_SUPPORT = 2  # so that no rule is a single person's post
_SMOOTHING = 3  # baskets with X but not Y, imagined so that rare tags make weak rules
_MOST_RULES_PER_TAG = 50
_PROPOSALS = 10


@dataclass(frozen=True)
class Rules(Family):
    NAME = "rules"
    COLUMNS: ClassVar = {"rule_confidence": more("a rule leads to it")}

    confidence: sparse.csr_array  # tags by tags: P(column | row), smoothed

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        pairs = tag_pairs(examples.votes, MIN_SUPPORT)
        kept = rank_within(pairs.x, pairs.support) < _MOST_RULES_PER_TAG
        confidence = pairs.support / (pairs.with_x + _SMOOTHING)
        tags = len(examples.votes.tags)
        return cls(sparse_rows(pairs.x[kept], pairs.y[kept], confidence[kept], (tags, tags)))

    def opinions(self, reading: Reading) -> dict[str, Opinion]:
        keywords, tags = reading.keywords, reading.tags
        standing = 1 - (rank_within(keywords.document, keywords.weight) + 1) / MOST_KEYWORDS
        premises = keywords.vectors(tags.rows_of(keywords.key), len(tags), standing)
        return {"rule_confidence": Opinion(tags, premises, self.confidence, _PROPOSALS)}

    def because(self, column: str, candidates: Candidates, row: int, text: str) -> str:
        opinion = candidates.opinions[column]
        premises, confidences = opinion.best_clues(candidates, row)
        if not len(premises):
            return ""
        premise, (conclusion,) = (
            opinion.tags.labels[premises[0]],
            candidates.take(np.array([row])).labels(),
        )
        return f"the rule {premise} → {conclusion or 'this tag'} (confidence {confidences[0]:.0%})"
