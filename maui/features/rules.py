"""Association rules: taggers who gave X also gave Y, and X is among this text's top phrases."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from maui.candidates.analysis import Analysis
from maui.candidates.candidates import Candidates
from maui.candidates.tag_scores import TagScores
from maui.corpus.rules import tag_pairs
from maui.features.examples import Examples
from maui.features.family import Family, more
from maui.support.arrays import rank_within
from maui.support.matrices import sparse_rows
from maui.text.prominence import MOST_TOP_PHRASES

MIN_SUPPORT = 2  # so that no rule is a single person's post
_SMOOTHING = 3  # baskets with X but not Y, imagined so that rare tags make weak rules
_MOST_RULES_PER_TAG = 50
_PROPOSALS = 10


@dataclass(frozen=True)
class Rules(Family):
    OF_CORPUS = True
    NAMES_ITS_CAUSE = True
    COLUMNS: ClassVar = {"rule_confidence": more("a rule leads to it")}

    confidence: sparse.csr_array  # tags by tags: P(column | row), smoothed

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        pairs = tag_pairs(examples.votes, MIN_SUPPORT)
        kept = rank_within(pairs.x, pairs.support) < _MOST_RULES_PER_TAG
        confidence = pairs.support / (pairs.with_x + _SMOOTHING)
        tags = len(examples.votes.tags)
        return cls(sparse_rows(pairs.x[kept], pairs.y[kept], confidence[kept], (tags, tags)))

    def tag_scores(self, analysis: Analysis) -> dict[str, TagScores]:
        top, tags = analysis.top_phrases, analysis.tags
        standing = 1 - (rank_within(top.document, top.weight) + 1) / MOST_TOP_PHRASES
        premises = top.vectors(tags.rows_of(top.key), len(tags), standing)
        return {"rule_confidence": TagScores(tags, premises, self.confidence, _PROPOSALS)}

    def because(self, column: str, candidates: Candidates, row: int, text: str) -> str:
        premises, confidences = candidates.best_clues(column, row)
        if not len(premises):
            return ""
        premise = candidates.analysis.tags.labels[premises[0]]
        (conclusion,) = candidates.take(np.array([row])).labels()
        return f"the rule {premise} → {conclusion or 'this tag'} (confidence {confidences[0]:.0%})"
