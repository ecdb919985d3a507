"""The human taggers of a corpus, and their agreement with each other and with systems."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from maui.corpus import Corpus
from maui.errors import CorpusError
from maui.evaluation.alpha import krippendorff_alpha
from maui.evaluation.bootstrap import Figures, with_intervals
from maui.evaluation.fairness import fair_documents
from maui.evaluation.predictions import Predictions
from maui.support.arrays import Array, distinct, owners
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
        if not systems and not corpus.has_texts:
            log.info(f"{corpus.name} has no texts, so only the humans are measured.")
        self.corpus, self.systems, self.k = corpus, systems, k
        self.documents, self.remarks = fair_documents(corpus, systems)
        require_cotaggers(corpus, self.documents)
        by_document = corpus.tag_sets(corpus.match_key)
        # For each document, each tagger's set.
        self.sets = [
            {user: frozenset(tags) for user, tags in by_document[document].items()}
            for document in self.documents
        ]
        self.taggers = sorted({user for sets in self.sets if len(sets) > 1 for user in sets})

        # A row per post of those taggers.
        row = {user: row for row, user in enumerate(self.taggers)}
        posts = [
            (row[u], d, t) for d, own in enumerate(self.sets) for u, t in own.items() if u in row
        ]
        self._tagger, self._document = np.array([post[:2] for post in posts]).T
        self._tags = [post[2] for post in posts]
        self._everyone = np.ones(len(posts), bool)

        self._humans, self._tagged = self._among(self._everyone), np.bincount(self._tagger)
        own = self._humans.each()
        self._is_best = (own > fmean(own) + 1e-12) & (self._tagged >= BEST_TAGGER_DOCUMENTS)
        self._best_humans = self._among(self._is_best[self._tagger])

    def summary(self) -> pd.DataFrame:
        return pd.DataFrame(self._summaries)

    def by_tagger(self) -> pd.DataFrame:
        frames = [self._by_tagger(system) for system in self.systems] or [self._by_tagger(None)]
        return pd.concat(frames, ignore_index=True)

    def tops(self, system: Predictions) -> list[TagSet]:
        return [frozenset(system.top(doc, self.k, self.corpus)) for doc in self.documents]

    @cached_property
    def _summaries(self) -> list[dict[str, Any]]:
        humans = {
            "documents": len(self.documents),
            "left_out": len(self.corpus.agreed_tags) - len(self.documents),
            "taggers": len(self.taggers),
            "best_taggers": int(self._is_best.sum()),
            **_habits("human", [tags for sets in self.sets for tags in sets.values()]),
            "alpha": krippendorff_alpha([list(sets.values()) for sets in self.sets]),
        }
        if not self.systems:
            figures = with_intervals(self._figures(None), len(self.sets))
            return [{"method": None, "k": self.k, **figures, **humans}]
        first = self._figures(self.systems[0]) if self.systems[1:] else None
        return [
            {
                "method": system.name,
                "k": self.k,
                **with_intervals(self._figures(system), len(self.sets), first, ("system",)),
                **humans,
                **self._facts(system),
            }
            for system in self.systems
        ]

    def _figures(self, system: Predictions | None) -> Figures:
        agreement = self._agreement(system) if system else np.zeros(len(self._tags))
        counted = self._everyone * (system is not None)
        means = {
            "humans": self._humans,
            "best_humans": self._best_humans,
            "system": self._means(agreement, counted),
            "system_with_best": self._means(agreement, counted * self._is_best[self._tagger]),
        }
        return lambda weights: {name: mean.overall(weights) for name, mean in means.items()}

    def _facts(self, system: Predictions) -> dict[str, Any]:
        tops = self.tops(system)
        joined = [[*sets.values(), top] for sets, top in zip(self.sets, tops, strict=True)]
        return {
            "alpha_with_system": krippendorff_alpha(joined),
            **_habits("system", tops),
            "taggers_beaten": 100 * self._by_tagger(system)["beaten"].mean(),
            "unanswered": sum(document not in system.tags for document in self.documents),
            "name": system.title,
        }

    def _by_tagger(self, system: Predictions | None) -> pd.DataFrame:
        frame = pd.DataFrame(
            {
                "tagger": self.taggers,
                "documents": self._tagged,
                "best": self._is_best,
                "consistency": 100 * self._humans.each(),
            }
        )
        if system:
            agreement, document = self._agreement(system), self._document
            with_others = np.bincount(document, agreement)[document] - agreement
            in_their_place = self._means(with_others, np.bincount(document)[document] - 1)
            frame.insert(0, "method", system.name)
            frame["system_with_tagger"] = 100 * self._means(agreement, self._everyone).each()
            frame["system_in_their_place"] = 100 * in_their_place.each()
            frame["beaten"] = frame["system_in_their_place"] > frame["consistency"] + 1e-9
        return frame.sort_values("consistency", ascending=False, kind="stable")

    def _agreement(self, system: Predictions) -> Array:
        """The system's consistency with each post."""
        tops = self.tops(system)
        return np.array(
            [rolling(tops[d], t) for d, t in zip(self._document, self._tags, strict=True)]
        )

    def _among(self, in_group: Array) -> "_Means":
        """Each post's consistency with the group's other posts on its document.

        Posts of one size share Rolling's divisor. So it is enough to know how many of each size
        have each tag, and no two posts are ever compared.
        """
        numbers: dict[tuple[int, str], int] = {}
        pairs = zip(self._document.tolist(), self._tags, strict=True)
        column = [numbers.setdefault((d, tag), len(numbers)) for d, tags in pairs for tag in tags]
        size = np.array(list(map(len, self._tags)))
        post, (sizes, kind) = owners(size), distinct(size)
        holds = sparse.csr_array((1.0 * in_group[post], (post, column)))
        by_size = sparse.csr_array((1.0 * in_group[post], (column, kind[post])))
        shared = (holds @ by_size).tocoo()
        shares = 2 * shared.data / (size[shared.row] + sizes[shared.col])
        sums = np.bincount(shared.row, shares, len(size)) - 1  # without itself
        others = np.bincount(self._document, in_group)[self._document] - 1
        return self._means(np.maximum(sums, 0), others * in_group)

    def _means(self, sums: Array, counts: Array) -> "_Means":
        cells, shape = (self._tagger, self._document), (len(self.taggers), len(self.sets))
        parts = (sums * (counts > 0), counts.astype(float))
        return _Means(*(sparse.csr_array((values, cells), shape) for values in parts))


class _Means:
    """Values by tagger and document, to be averaged for each tagger and then over taggers."""

    def __init__(self, sums: sparse.csr_array, counts: sparse.csr_array) -> None:
        self._sums, self._counts = sums, counts

    def each(self) -> Array:
        return self._sums.sum(axis=1) / self._counts.sum(axis=1)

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
