"""The candidates of a batch of documents: phrases in the text, and absent tags proposed for it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from maui.arrays import Array, best_per_row, find, owners, ranges
from maui.features.keywords import Frequencies, Keywords
from maui.text.language import PRINTED
from maui.text.phrases import Phrases, pair_ids
from maui.text.terms import TERM, TagList, terms_at
from maui.text.titles import Titles
from maui.text.words import PAUSE, Words
from maui.vocabulary import Vocabulary

_MIN_KEYWORDS_FOR_ABSENT = 3  # a word or two say too little about what else a text is about


@dataclass(frozen=True)
class Opinion:
    """How well each of some tags suits each document, whether or not it is in the text."""

    tags: TagList
    clues: sparse.csr_array  # documents by clues: words, tags or similar documents
    weights: sparse.csr_array  # clues by tags
    proposals: int  # how many of each document's best tags become candidates

    @cached_property
    def scores(self) -> Array:
        """Documents by tags."""
        return (self.clues @ self.weights).toarray()

    def on(self, candidates: "Candidates") -> Array:
        """Each candidate's score, summed over the tags of its stem."""
        rows, tags = candidates.families_in(self.tags)
        return np.bincount(rows, self.scores[candidates.document[rows], tags], len(candidates))

    def best_clues(self, candidates: "Candidates", row: int) -> tuple[Array, Array]:
        """The clues that speak for one candidate, strongest first, and their weights for it."""
        clues = self.clues[[candidates.document[row]]]
        _, tags = self.tags.families_of(candidates.stem[row : row + 1])
        weights = self.weights[clues.indices][:, tags].toarray().max(axis=1, initial=0)
        order = np.argsort(-weights * clues.data, kind="stable")
        order = order[(weights * clues.data)[order] > 0]
        return clues.indices[order], weights[order]


@dataclass(frozen=True)
class Reading:
    """All that is known about a batch of documents before candidates are chosen."""

    words: Words
    phrases: Phrases
    titles: Titles
    prominent: Array  # rows of `phrases`
    keywords: Keywords
    frequencies: Frequencies
    tags: TagList  # those of the training corpus


@dataclass(frozen=True)
class Candidates:
    """A row per candidate of each document."""

    reading: Reading
    opinions: dict[str, Opinion]
    document: Array
    terms: Array
    phrase: Array  # its row in reading.phrases, or -1 if it is absent

    def __len__(self) -> int:
        return len(self.document)

    def take(self, rows: Array) -> "Candidates":
        return replace(
            self, document=self.document[rows], terms=self.terms[rows], phrase=self.phrase[rows]
        )

    @cached_property
    def key(self) -> Array:
        return self.terms["key"].copy()

    @cached_property
    def stem(self) -> Array:
        return self.terms["stem"].copy()

    @cached_property
    def present(self) -> Array:
        return self.phrase >= 0

    @cached_property
    def count(self) -> Array:
        return self._of_phrase(self.reading.phrases.count)

    @cached_property
    def document_size(self) -> Array:
        return np.maximum(self.reading.words.sizes[self.document], 1)

    @cached_property
    def first_slot(self) -> Array:
        return self._of_phrase(self.reading.phrases.first_slot)

    @cached_property
    def first_word(self) -> Array:
        """The row in reading.words where it first occurs. Meaningless if it is absent."""
        return self.reading.phrases.positions[self.first_slot]

    @cached_property
    def occurrences(self) -> tuple[Array, Array]:
        """For each occurrence, its candidate and its first word's row, in text order."""
        positions = self.reading.phrases.positions
        return owners(self.count), positions[ranges(self.first_slot, self.count)]

    @cached_property
    def occurrence_lengths(self) -> Array:
        return self.reading.phrases.lengths[ranges(self.first_slot, self.count)]

    @cached_property
    def first_length(self) -> Array:
        """The words in its first occurrence, or 1 if it is absent."""
        return np.where(self.present, self.reading.phrases.length[self.phrase], 1)

    @cached_property
    def printed(self) -> Array:
        """Whether it is one of the keywords that its text prints. Never so in training."""
        words = self.reading.words
        if not words.has(PRINTED).any():
            return np.zeros(len(self), bool)
        first = self.occurrences[1]
        is_item = (words.gap[first] >= PAUSE) & (
            words.gap_after[first + self.occurrence_lengths - 1] >= PAUSE
        )
        return self.total(is_item & (words.traits[first] & PRINTED != 0)) > 0

    def total(self, values: Array) -> Array:
        """For each candidate, the sum of a value over its occurrences."""
        return np.bincount(self.occurrences[0], values, len(self))

    def least(self, values: Array, default: float) -> Array:
        least = np.full(len(self), default, float)
        np.minimum.at(least, self.occurrences[0], values.astype(float))
        return least

    def families_in(self, tags: TagList) -> tuple[Array, Array]:
        """Pairs of a candidate and the row of a tag with its stem."""
        if id(tags) not in self._families:
            self._families[id(tags)] = tags.families_of(self.stem)
        return self._families[id(tags)]

    @cached_property
    def _families(self) -> dict[int, tuple[Array, Array]]:
        return {}

    def labels(self) -> list[str | None]:
        """How people write each candidate as a tag, where anyone has."""
        labels: list[str | None] = [None] * len(self)
        others = {id(opinion.tags): opinion.tags for opinion in self.opinions.values()}
        others.pop(id(self.reading.tags), None)
        for tags in (*others.values(), self.reading.tags):  # the training corpus has the last word
            for row, found in enumerate(tags.rows_of(self.key).tolist()):
                if found >= 0:
                    labels[row] = tags.labels[found]
        return labels

    def _of_phrase(self, values: Array) -> Array:
        return values[self.phrase] * self.present


def choose_candidates(
    reading: Reading, opinions: dict[str, Opinion], vocabulary: Vocabulary | None
) -> Candidates:
    """Take the prominent phrases, the known tags in the text, and what the opinions propose.

    With a vocabulary, take its concepts instead: those in the text, and those proposed.
    """
    phrases = reading.phrases
    documents, terms = _proposals(opinions.values(), vocabulary)
    rows = phrases.rows_of(documents, terms["key"])
    if vocabulary:
        concept = vocabulary.concepts.rows_of(phrases.key)
        present = (concept >= 0).nonzero()[0]
        present_terms = vocabulary.concepts.terms[concept[present]]
    else:
        chosen = reading.tags.rows_of(phrases.key) >= 0
        chosen[reading.prominent] = True
        chosen[rows[rows >= 0]] = True
        present = chosen.nonzero()[0]
        starts = phrases.positions[phrases.first_slot[present]]
        present_terms = terms_at(reading.words, starts, phrases.length[present])

    # A text about organisms must not be offered "organization": its own word stands for the stem.
    stems_in_text = np.sort(pair_ids(phrases.document[present], present_terms["stem"]))
    keywords = np.bincount(reading.keywords.document, minlength=reading.keywords.documents)
    absent = (find(stems_in_text, pair_ids(documents, terms["stem"])) < 0) & (rows < 0)
    absent &= keywords[documents] >= _MIN_KEYWORDS_FOR_ABSENT
    return Candidates(
        reading,
        opinions,
        np.concatenate([phrases.document[present], documents[absent]]),
        np.concatenate([present_terms, terms[absent]]),
        np.concatenate([present, rows[absent]]),
    )


def _proposals(opinions: Iterable[Opinion], vocabulary: Vocabulary | None) -> tuple[Array, Array]:
    found = [(np.zeros(0, np.int64), np.zeros(0, TERM))]
    for opinion in filter(lambda opinion: opinion.proposals, opinions):
        documents, tags = best_per_row(opinion.scores, opinion.proposals)
        found.append((documents, opinion.tags.terms[tags]))
    documents, terms = map(np.concatenate, zip(*found, strict=True))
    if vocabulary:
        concept = vocabulary.concepts.rows_of(terms["key"])
        by_label = vocabulary.match(terms["key"], np.zeros(len(terms), bool))
        concept = np.where(concept >= 0, concept, by_label)
        documents, terms = documents[concept >= 0], vocabulary.concepts.terms[concept[concept >= 0]]
    distinct = np.unique(pair_ids(documents, terms["key"]), return_index=True)[1]
    return documents[distinct], terms[distinct]
