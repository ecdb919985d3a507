"""What a ranker believes before its own trees speak. This carries a corpus too small to teach."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from maui.features.family import Columns
from maui.features.knowledge import Features
from maui.ranking.ranker import TrainingData
from maui.support.arrays import Array, share_of_max

GENERAL_ODDS = "general_odds"  # the column that holds the bundled model's log-odds
BASE_ODDS = -4.0
_ENOUGH_TAGS = 100  # agreed tags from which trees do better without TF-IDF's help


@dataclass(frozen=True)
class Start:
    """The weight of each source of log-odds."""

    general: float = 0.0
    tfidf: float = 0.0  # where the bundled model cannot help, as in other languages
    # For a keyword that the authors print. Training masks those, so this cannot be learned.
    printed: float = 1.7

    @classmethod
    def plain(cls, data: TrainingData) -> Self:
        """The start that does without the bundled model."""
        has_tfidf = "tfidf" in data.first[0].features.families
        return cls(tfidf=max(0.0, 1 - data.agreed_tags / _ENOUGH_TAGS) if has_tfidf else 0.0)

    def __call__(self, features: Features) -> Array:
        odds = BASE_ODDS + self.printed * features.candidates.printed
        if self.general:
            odds = odds + self.general * (features[GENERAL_ODDS] - BASE_ODDS)
        return odds + sum(self.contributions(features).values())

    def contributions(self, features: Features) -> Columns:
        if not self.tfidf:
            return {}
        salience = features["tfidf"] * (1.5 - features["first_occurrence"])
        share = share_of_max(features.candidates.document, salience)
        return {"tfidf": self.tfidf * np.log(0.2 + 10 * share**2)}

    def caution(self, data: TrainingData) -> dict[str, Any]:
        """Settings for trees that should change a good start only where the evidence is strong."""
        return {"lambda_l2": float(np.clip(750 / data.agreed_tags, 10, 30))} if self.general else {}
