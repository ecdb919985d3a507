"""From scored candidates to each document's best few."""

import numpy as np

from maui.ranking.ranker import Ranking
from maui.support.arrays import Array, order_within, rank_within
from maui.text.phrases import pair_ids

# A tag that repeats the stem of a better one (model, modeling) adds little, but may still be
# another subject (community, communism). So it is marked down, not dropped.
_REPEAT_DISCOUNT = 0.1


def best(ranking: Ranking, k: int, floor: Array | float = 0.0) -> Ranking:
    """By document and best first, the top `k` of the candidates that reach their floor."""
    candidates, scores = ranking.features.candidates, ranking.scores
    stem_group = np.unique(pair_ids(candidates.document, candidates.stem), return_inverse=True)[1]
    repeats = rank_within(stem_group, np.where(scores >= floor, scores, -1)) > 0
    scores = np.where(repeats, _REPEAT_DISCOUNT * scores, scores)
    rows = (scores.round(4) >= floor).nonzero()[0]
    rows = rows[rank_within(candidates.document[rows], scores[rows]) < k]
    rows = rows[order_within(candidates.document[rows], scores[rows])]
    return Ranking(ranking.features.take(rows), scores[rows].round(4))
