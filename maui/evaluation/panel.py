"""The human taggers of a corpus, and their agreement with each other and with systems."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import permutations
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from maui.corpus import Corpus
from maui.errors import CorpusError
from maui.evaluation.alpha import krippendorff_alpha
from maui.evaluation.bootstrap import with_intervals
from maui.evaluation.predictions import Predictions, fair_documents
from maui.support.arrays import Array
from maui.support.messages import log

BEST_TAGGER_DOCUMENTS = 5

TagSet = frozenset[str]


def require_cotaggers(corpus: Corpus, documents: Iterable[str]) -> None:
    if all(len(corpus.taggers[document]) < 2 for document in documents):
        raise CorpusError(
            f"{corpus.name}: no document to score has two taggers, so there is no consistency to "
            "measure. Name the taggers in a user column, or use `maui evaluate`."
        )


def rolling(a: TagSet, b: TagSet) -> float:
    return 2 * len(a & b) / (len(a) + len(b))


class Panel:
    """The human taggers of a corpus, and the systems to set beside them."""

    def __init__(self, corpus: Corpus, systems: Sequence[Predictions], k: int) -> None:
        if not systems:
            log.info(f"{corpus.name} has no texts, so only the humans are measured.")
        self.corpus, self.systems, self.k = corpus, systems, k
        self._contenders: list[Predictions | None] = [*systems] or [None]
        self.documents = fair_documents(corpus, systems)
        require_cotaggers(corpus, self.documents)
        by_document = corpus.tag_sets(corpus.match_key)
        # For each document, each tagger's set.
        self.sets = [
            {user: frozenset(tags) for user, tags in by_document[document].items()}
            for document in self.documents
        ]
        self.taggers = sorted({user for sets in self.sets if len(sets) > 1 for user in sets})
        self._row = {user: row for row, user in enumerate(self.taggers)}
        self._humans = self._among(self._row)
        self._tagged = self._with([frozenset()] * len(self.sets), self._row).sizes()
        own = self._humans.each()
        is_best = (own > fmean(own)) & (self._tagged >= BEST_TAGGER_DOCUMENTS)
        self.best = {user for user, row in self._row.items() if is_best[row]}

    def summary(self) -> pd.DataFrame:
        return pd.DataFrame(self._summaries)

    @cached_property
    def _summaries(self) -> list[dict[str, Any]]:
        return [self._summary(system) for system in self._contenders]

    def by_tagger(self) -> pd.DataFrame:
        frames = [self._by_tagger(system) for system in self._contenders]
        return pd.concat(frames, ignore_index=True)

    def tops(self, system: Predictions) -> list[TagSet]:
        return [frozenset(system.top(doc, self.k, self.corpus)) for doc in self.documents]

    def _summary(self, system: Predictions | None) -> dict[str, Any]:
        tops = self.tops(system) if system else []
        means = {
            "humans": self._humans,
            "best_humans": self._among(self.best),
            "system": self._with(tops, self._row),
            "system_with_best": self._with(tops, self.best),
        }
        posts = [tags for sets in self.sets for tags in sets.values()]
        row = {
            "method": system and system.name,
            "k": self.k,
            **with_intervals(lambda w: {n: m.overall(w) for n, m in means.items()}, len(self.sets)),
            "documents": len(self.documents),
            "left_out": len(self.corpus.agreed_tags) - len(self.documents),
            "taggers": len(self.taggers),
            "best_taggers": len(self.best),
            **_habits("human", posts),
            "alpha": krippendorff_alpha([list(sets.values()) for sets in self.sets]),
        }
        if system is None:
            return row
        joined = [[*sets.values(), top] for sets, top in zip(self.sets, tops, strict=True)]
        return row | {
            "alpha_with_system": krippendorff_alpha(joined),
            **_habits("system", tops),
            "taggers_beaten": 100 * self._by_tagger(system)["beaten"].mean(),
            "unanswered": sum(document not in system.tags for document in self.documents),
        }

    def _by_tagger(self, system: Predictions | None) -> pd.DataFrame:
        frame = pd.DataFrame(
            {
                "tagger": self.taggers,
                "documents": self._tagged.astype(int),
                "best": [user in self.best for user in self.taggers],
                "consistency": 100 * self._humans.each(),
            }
        )
        if system:
            tops = self.tops(system)
            in_their_place = (
                (a, doc, rolling(tops[doc], self.sets[doc][b]))
                for doc, a, b in self._pairs(self._row)
            )
            frame.insert(0, "method", system.name)
            frame["system_with_tagger"] = 100 * self._with(tops, self._row).each()
            frame["system_in_their_place"] = 100 * self._means(in_their_place).each()
            frame["beaten"] = frame["system_in_their_place"] > frame["consistency"] + 1e-9
        return frame.sort_values("consistency", ascending=False, kind="stable")

    def _pairs(self, group: Collection[str]) -> Iterator[tuple[int, str, str]]:
        for document, sets in enumerate(self.sets):
            for a, b in permutations([user for user in sets if user in group], 2):
                yield document, a, b

    def _among(self, group: Collection[str]) -> "_Means":
        sets = self.sets
        return self._means(
            (a, d, rolling(sets[d][a], sets[d][b])) for d, a, b in self._pairs(group)
        )

    def _with(self, tops: list[TagSet], group: Collection[str]) -> "_Means":
        return self._means(
            (user, document, rolling(top, tags))
            for document, top in enumerate(tops)
            for user, tags in self.sets[document].items()
            if user in group
        )

    def _means(self, observations: Iterable[tuple[str, int, float]]) -> "_Means":
        rows = [(self._row[user], document, value) for user, document, value in observations]
        return _Means(np.array(rows).reshape(-1, 3), (len(self.taggers), len(self.sets)))


class _Means:
    """Values by tagger and document, to be averaged for each tagger and then over taggers."""

    def __init__(self, observations: Array, shape: tuple[int, int]) -> None:
        cells = tuple(observations[:, :2].T.astype(int))
        self._sums = sparse.csr_array((observations[:, 2], cells), shape)
        self._counts = sparse.csr_array((np.ones(len(observations)), cells), shape)

    def sizes(self) -> Array:
        return self._counts.sum(axis=1)

    def each(self) -> Array:
        return self._sums.sum(axis=1) / self.sizes()

    def overall(self, weights: Array) -> float:
        sums, counts = self._sums @ weights, self._counts @ weights
        seen = counts > 0
        return float(np.mean(sums[seen] / counts[seen])) if seen.any() else np.nan


def _habits(who: str, sets: list[TagSet]) -> dict[str, float]:
    lengths = [len(key.split()) for tags in sets for key in tags]
    return {
        f"{who}_tags_per_document": len(lengths) / len(sets),
        f"{who}_words_per_tag": fmean(lengths) if lengths else np.nan,
    }
