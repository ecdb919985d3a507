"""The bundled model's rankers, as the start of a model that has few documents of its own.

They read only the text and the bundled tables, so they can score any model's candidates.
"""

from dataclasses import dataclass

import numpy as np

from maui.features.family import Columns
from maui.features.knowledge import Features
from maui.ranking.boosted import Boosted
from maui.ranking.by_length import ByLength
from maui.ranking.start import BASE_ODDS, GENERAL_ODDS


@dataclass(frozen=True)
class General:
    rankers: ByLength[Boosted]

    def score(self, features: Features) -> None:
        """Add the column of their log-odds. They know nothing of absent tags."""
        candidates, odds = features.candidates, np.full(len(features.candidates), BASE_ODDS)
        for ranker, fits in self.rankers.split(candidates.document_size):
            rows = (fits & candidates.present).nonzero()[0]
            own = features.take(rows)
            # The model's own start adds this again.
            odds[rows] = ranker.odds(own) - ranker.screen.start.printed * own.candidates.printed
        features.computed[GENERAL_ODDS] = odds

    def contributions(self, features: Features) -> Columns:
        candidates = features.candidates
        shares: Columns = {}
        for ranker, fits in self.rankers.split(candidates.document_size):
            rows = (fits & candidates.present).nonzero()[0]
            for name, share in (
                ranker.contributions(features.take(rows)).items() if len(rows) else ()
            ):
                shares.setdefault(name, np.zeros(len(candidates)))[rows] = share
        return shares
