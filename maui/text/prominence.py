"""A document's prominent phrases, weighed against how common they are in the corpus."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from maui.support.arrays import Array, pick, rank_within
from maui.support.key_index import KeyIndex
from maui.text.language import PRINTED
from maui.text.phrases import Phrases
from maui.text.words import Words

if TYPE_CHECKING:
    from scipy import sparse

OPENING_WORDS = 200  # about a title and an abstract
MOST_TOP_PHRASES = 100
_MOST_PROMINENT = 2000


@dataclass(frozen=True)
class Frequencies:
    """How many training documents hold each phrase. Phrases of a single document are not kept."""

    documents: int
    keys: Array  # sorted
    holders: Array

    def of(self, keys: Array) -> Array:
        return pick(self.holders, self.rows_of(keys))

    def rows_of(self, keys: Array) -> Array:
        return self._index.rows_of(keys)

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    def idf(self, keys: Array) -> Array:
        return np.log((self.documents + 2) / (np.maximum(self.of(keys), 1) + 0.5))


@dataclass(frozen=True)
class WeightedPhrases:
    """A row per phrase of each document."""

    documents: int
    document: Array
    key: Array
    weight: Array

    def take(self, rows: Array) -> WeightedPhrases:
        return WeightedPhrases(
            self.documents, self.document[rows], self.key[rows], self.weight[rows]
        )

    def strongest(self, frequencies: Frequencies) -> WeightedPhrases:
        """Each document's top phrases by TF-IDF, which becomes their weight."""
        tfidf = self.weight * frequencies.idf(self.key)
        kept = rank_within(self.document, tfidf) < MOST_TOP_PHRASES
        return WeightedPhrases(self.documents, self.document[kept], self.key[kept], tfidf[kept])

    def vectors(self, columns: Array, width: int, weights: Array) -> sparse.csr_array:
        """A row per document, with each phrase's weight in its column, unless that is -1."""
        from maui.support.matrices import sparse_rows

        kept = columns >= 0
        return sparse_rows(
            self.document[kept], columns[kept], weights[kept], (self.documents, width)
        )

    def unit(self, weights: Array, doubt: float = 0) -> Array:
        """The weights, scaled to length 1 in each document.

        `doubt` is the weight of one more, unknown phrase: it keeps a few words from saying much.
        """
        lengths = np.sqrt(np.bincount(self.document, weights**2, self.documents) + doubt**2)
        return weights / np.maximum(lengths, 1e-9)[self.document]


def earliness(place: Array) -> Array:
    """From 2 for the first word, down to 1."""
    return 1 + 1 / (1 + place / 50)


def prominent_phrases(words: Words, phrases: Phrases) -> tuple[Array, WeightedPhrases]:
    """The phrases that are repeated or come early: their rows, and their weights."""
    first = phrases.positions[phrases.first_slot] - words.offsets[phrases.document]
    is_printed = words.traits[phrases.positions[phrases.first_slot]] & PRINTED != 0
    stands_out = (phrases.count > 1) | (first < OPENING_WORDS) | is_printed
    rows = (phrases.whole & stands_out).nonzero()[0]
    weight = np.sqrt(phrases.count[rows]) * earliness(first[rows])
    if len(rows) > _MOST_PROMINENT:  # so that a book costs the later steps no more than a paper
        kept = rank_within(phrases.document[rows], weight) < _MOST_PROMINENT
        rows, weight = rows[kept], weight[kept]
    return rows, WeightedPhrases(
        len(words.sizes), phrases.document[rows], phrases.key[rows], weight
    )
