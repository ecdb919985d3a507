"""Scores for tags, whether or not the text states them. The best become candidates."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from maui.support.arrays import Array
from maui.support.matrices import best_per_row, cells_at
from maui.text.terms import TagList


@dataclass(frozen=True)
class TagScores:
    """How well each of some tags suits each document: its clues times their weights."""

    tags: TagList
    clues: sparse.csr_array  # documents by clues: words, tags or similar documents
    weights: sparse.csr_array  # clues by tags
    proposals: int  # how many of each document's best tags become candidates

    @cached_property
    def values(self) -> sparse.csr_array:
        """Documents by tags. The way through columns sorts its indices in linear time."""
        return (self.clues @ self.weights).tocsc().tocsr()

    def at(self, documents: Array, tags: Array) -> Array:
        return cells_at(self.values, documents, tags)

    def proposed(self) -> tuple[Array, Array]:
        """The documents and the terms of the best tags."""
        documents, tags, _ = best_per_row(self.values, self.proposals)
        return documents, self.tags.terms[tags]

    def best_clues(self, document: int, stem: Array) -> tuple[Array, Array]:
        """The clues that speak for one stem's tags, strongest first, and their weights for it."""
        clues = self.clues[[document]]
        _, tags = self.tags.with_stems(stem)
        weights = self.weights[clues.indices][:, tags].toarray().max(axis=1, initial=0)
        order = np.argsort(-weights * clues.data, kind="stable")
        order = order[(weights * clues.data)[order] > 0]
        return clues.indices[order], weights[order]
