"""From scored candidates to each document's best few, which say different things."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from maui.candidates.repeats import repeating_pairs
from maui.features.knowledge import Features
from maui.support.arrays import Array, order_within, rank_within

USUAL_TAGS = 5  # the most that are given when no number is asked for
UNMARKED = "unmarked_score"  # the column that keeps the ranker's own score
_WORTH_GIVING = 0.15  # half of a usual F: a less likely tag is expected to lower it
_REPEAT_FACTORS = np.arange(2, 21) / 20
# A few lists say little, so this many more are imagined, with authors' usual share of repeats.
_PRIOR_LISTS, _USUAL_REPEATS = 10, 0.05


class Ranking(NamedTuple):
    features: Features  # the candidates that are still in the running
    scores: Array  # from 0 to 1


@dataclass(frozen=True)
class Selection:
    """The numbers of every rule that acts after the ranker."""

    # What a score is multiplied by, if a better tag holds it, is held by it, or abbreviates it.
    repeat: float = 1.0
    # The same for model beside modeling. It stays, for it may be community beside communism.
    same_stem: float = 0.1
    worth_giving: float = 0.0  # the least score, unless a number of tags is asked for
    # A single word that scores less gives way to phrases, which say more and are right as often.
    weak_word: float = 0.0

    @classmethod
    def learn(cls, text: Array, pairs: tuple[Array, Array], chances: Array, agreed: Array) -> Self:
        """Let as many lists hold a repeat as people's do. A row is a candidate."""
        theirs = agreed & (rank_within(text, chances + agreed) < USUAL_TAGS)
        repeats = len(np.unique(text[pairs[0][theirs[pairs[0]] & theirs[pairs[1]]]]))
        lists = len(np.unique(text))
        allowed = lists * (repeats + _PRIOR_LISTS * _USUAL_REPEATS) / (lists + _PRIOR_LISTS)
        allowed += 1  # chance alone might add one
        is_repeat, repeat = _repeats(pairs, rank_within(text, chances)), _REPEAT_FACTORS[0]
        for factor in _REPEAT_FACTORS:
            ours = rank_within(text, np.where(is_repeat, factor, 1) * chances) < USUAL_TAGS
            if len(np.unique(text[ours & is_repeat])) <= allowed:
                repeat = factor
        return cls(float(repeat), worth_giving=_WORTH_GIVING)

    def best(
        self, ranking: Ranking, k: int | None, min_score: float = 0.0, blocked: Array | None = None
    ) -> Ranking:
        """By document and best first. `blocked` holds the keys that may not be given."""
        features, scores = ranking
        if blocked is not None and len(blocked):
            rows = np.isin(features.candidates.key, blocked, invert=True).nonzero()[0]
            features, scores = features.take(rows), scores[rows]
        document, features.computed[UNMARKED] = features.candidates.document, scores
        if self.weak_word:
            is_word = features.candidates.terms["length"] == 1
            scores = np.where(is_word, scores * np.minimum(scores / self.weak_word, 1), scores)
        factor = np.where(rank_within(features.candidates.stem_group, scores), self.same_stem, 1)
        if self.repeat < 1:
            place = rank_within(document, scores * factor)
            is_repeat = _repeats(repeating_pairs(features.candidates), place)
            factor = np.minimum(factor, np.where(is_repeat, self.repeat, 1))
        scores = scores * factor
        place, shown = rank_within(document, scores), scores.round(4)
        kept = (place < (k or USUAL_TAGS)) & (shown >= min_score)
        if k is None:
            kept &= (shown >= self.worth_giving) | (place == 0)
        rows = kept.nonzero()[0]
        rows = rows[order_within(document[rows], scores[rows])]
        return Ranking(features.take(rows), shown[rows])


def _repeats(pairs: tuple[Array, Array], place: Array) -> Array:
    """Going down each list, which candidates repeat a better one that is no repeat itself."""
    in_order = place[pairs[0]] < place[pairs[1]]
    better, worse = pairs[0][in_order], pairs[1][in_order]
    is_repeat = np.zeros(len(place), bool)
    while True:  # each round settles one more link of every chain
        marked = np.zeros(len(place), bool)
        marked[worse[~is_repeat[better]]] = True
        if not np.count_nonzero(marked != is_repeat):
            return is_repeat
        is_repeat = marked
