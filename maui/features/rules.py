"""Association rules: taggers who gave X also gave Y, and X is a keyword of this document."""

from dataclasses import dataclass
from typing import ClassVar, Self

from scipy import sparse

from maui.arrays import rank_within
from maui.features.candidates import Opinion, Reading
from maui.features.examples import Examples
from maui.features.family import Family
from maui.features.keywords import MOST_KEYWORDS

MIN_SUPPORT = 2  # so that no rule is a single person's post
_SMOOTHING = 3  # baskets with X but not Y, imagined so that rare tags make weak rules
_MOST_RULES_PER_TAG = 50
_PROPOSALS = 10


@dataclass(frozen=True)
class Rules(Family):
    NAME = "rules"
    COLUMNS: ClassVar = {"rule_confidence": "tags that go with the text's keywords"}

    confidence: sparse.csr_array  # tags by tags: P(column | row), smoothed

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        baskets = examples.votes.baskets.sign()
        support = (baskets.T @ baskets).tocsr()
        support.sort_indices()
        pairs = support.tocoo()
        frequent = (pairs.data >= MIN_SUPPORT) & (pairs.row != pairs.col)
        x, y, both = pairs.row[frequent], pairs.col[frequent], pairs.data[frequent]
        kept = rank_within(x, both) < _MOST_RULES_PER_TAG
        confidence = both / (support.diagonal()[x] + _SMOOTHING)
        return cls(sparse.csr_array((confidence[kept], (x[kept], y[kept])), support.shape))

    def opinions(self, reading: Reading) -> dict[str, Opinion]:
        keywords, tags = reading.keywords, reading.tags
        standing = 1 - (rank_within(keywords.document, keywords.weight) + 1) / MOST_KEYWORDS
        premises = keywords.vectors(tags.rows_of(keywords.key), len(tags), standing)
        return {
            "rule_confidence": Opinion(tags, (premises @ self.confidence).toarray(), _PROPOSALS)
        }
