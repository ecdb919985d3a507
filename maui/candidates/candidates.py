"""The candidates of a batch of documents: phrases in the text, and absent tags proposed for it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from maui.candidates.analysis import Analysis
from maui.support.arrays import Array, distinct, find, owners, ranges
from maui.text.language import PRINTED
from maui.text.phrases import pair_ids
from maui.text.terms import TagList
from maui.text.words import PAUSE

if TYPE_CHECKING:
    from maui.candidates.tag_scores import TagScores


@dataclass(frozen=True)
class Candidates:
    """A row per candidate of each document."""

    analysis: Analysis
    tag_scores: dict[str, TagScores]
    document: Array
    terms: Array
    phrase: Array  # its row in analysis.phrases, or -1 if it is absent

    def __len__(self) -> int:
        return len(self.document)

    def take(self, rows: Array) -> Candidates:
        own = self.document[rows], self.terms.take(rows), self.phrase[rows]
        return Candidates(self.analysis, self.tag_scores, *own)

    @cached_property
    def key(self) -> Array:
        return self.terms["key"].copy()

    @cached_property
    def stem(self) -> Array:
        return self.terms["stem"].copy()

    @cached_property
    def keys_with_words(self) -> Array:
        """A row each for the key of its first, middle and last word, and one for its own."""
        return np.ascontiguousarray(np.concatenate([self.terms["words"].T, self.key[None]]))

    @cached_property
    def present(self) -> Array:
        return self.phrase >= 0

    @cached_property
    def count(self) -> Array:
        return self._of_phrase(self.analysis.phrases.count)

    @cached_property
    def document_size(self) -> Array:
        return np.maximum(self.analysis.words.sizes[self.document], 1)

    @cached_property
    def first_slot(self) -> Array:
        return self._of_phrase(self.analysis.phrases.first_slot)

    @cached_property
    def first_word(self) -> Array:
        """The row in analysis.words where it first occurs. Meaningless if it is absent."""
        return self.analysis.phrases.positions[self.first_slot]

    @cached_property
    def occurrences(self) -> tuple[Array, Array]:
        """For each occurrence, its candidate and its first word's row, in text order."""
        return owners(self.count), self.analysis.phrases.positions[self._slots]

    @cached_property
    def occurrence_lengths(self) -> Array:
        return self.analysis.phrases.lengths[self._slots]

    @cached_property
    def last_words(self) -> Array:
        """The row of each occurrence's last word."""
        return self.occurrences[1] + self.occurrence_lengths - 1

    @cached_property
    def _slots(self) -> Array:
        return ranges(self.first_slot, self.count)

    @cached_property
    def first_length(self) -> Array:
        """The words in its first occurrence, or 1 if it is absent."""
        return np.where(self.present, self.analysis.phrases.length[self.phrase], 1)

    @cached_property
    def printed(self) -> Array:
        """Whether it is one of the keywords that its text prints. Never so in training."""
        words = self.analysis.words
        if not np.count_nonzero(words.traits & PRINTED):
            return np.zeros(len(self), bool)
        first = self.occurrences[1]
        is_item = (words.gap[first] >= PAUSE) & (words.gap_after[self.last_words] >= PAUSE)
        return self.total(is_item & (words.traits[first] & PRINTED != 0)) > 0

    def rows_of(self, documents: Array, keys: Array) -> Array:
        """The row of the candidate with each key in each document, or -1."""
        order, ids = self._by_id
        return order[find(ids, pair_ids(documents, keys))]

    @cached_property
    def _by_id(self) -> tuple[Array, Array]:
        ids = pair_ids(self.document, self.key)
        order = ids.argsort()
        return np.concatenate([order, [-1]]), ids[order]

    @cached_property
    def stem_group(self) -> Array:
        """A number that it shares with its document's other forms of the same stem."""
        return distinct(pair_ids(self.document, self.stem))[1]

    def total(self, values: Array) -> Array:
        """For each candidate, the sum of a value over its occurrences."""
        return np.bincount(self.occurrences[0], values, len(self))

    def mean(self, values: Array) -> Array:
        return self.total(values) / self.divisor

    @cached_property
    def divisor(self) -> Array:
        """Its count, or 1 if it is absent."""
        return np.maximum(self.count, 1.0)

    def least(self, values: Array, default: float) -> Array:
        least = np.full(len(self), default, float)
        np.minimum.at(least, self.occurrences[0], values.astype(float))
        return least

    def stem_mates_in(self, tags: TagList) -> tuple[Array, Array]:
        """Pairs of a candidate and the row of a tag with its stem."""
        if id(tags) not in self._stem_mates:
            self._stem_mates[id(tags)] = tags.with_stems(self.stem)
        return self._stem_mates[id(tags)]

    @cached_property
    def _stem_mates(self) -> dict[int, tuple[Array, Array]]:
        return {}

    def scored_by(self, scores: TagScores) -> Array:
        """Each candidate's score, summed over the tags of its stem."""
        rows, tags = self.stem_mates_in(scores.tags)
        return np.bincount(rows, scores.at(self.document[rows], tags), len(self))

    def best_clues(self, column: str, row: int) -> tuple[Array, Array]:
        return self.tag_scores[column].best_clues(self.document[row], self.stem[row : row + 1])

    def labels(self) -> list[str | None]:
        """How people write each candidate as a tag, where anyone has."""
        labels: list[str | None] = [None] * len(self)
        others = {id(scores.tags): scores.tags for scores in self.tag_scores.values()}
        others.pop(id(self.analysis.tags), None)
        for tags in (*others.values(), self.analysis.tags):  # the training corpus has the last word
            for row, found in enumerate(tags.rows_of(self.key).tolist()):
                if found >= 0:
                    labels[row] = tags.labels[found]
        return labels

    def _of_phrase(self, values: Array) -> Array:
        return values[self.phrase] * self.present
