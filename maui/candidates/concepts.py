"""With a vocabulary, only its concepts may become tags."""

from collections.abc import Sequence

import numpy as np

from maui.candidates.analysis import Analysis
from maui.candidates.source import CandidateSource, Name
from maui.support.arrays import Array
from maui.text.language import INFLECTED
from maui.text.phrases import Occurrences, Phrases, Watchlist, count_phrases, find_occurrences
from maui.text.words import Words, preceding
from maui.vocabulary import Vocabulary


class Concepts(CandidateSource):
    """Every label of a concept is an occurrence of that concept."""

    def __init__(self, vocabulary: Vocabulary, max_words: int) -> None:
        self._vocabulary, self._max_words = vocabulary, max_words
        self._terms = vocabulary.concepts.terms
        self._watchlist = Watchlist(vocabulary.label_terms, max_words)

    def phrases(self, words: Words) -> Phrases:
        starts, lengths, keys = find_occurrences(words, self._max_words, self._watchlist)
        concept = self._vocabulary.match(keys, words.traits[starts + lengths - 1] & INFLECTED != 0)
        keys = np.where(concept >= 0, self._terms["key"][concept], keys)
        # A label inside another of the same concept, as "maize" in "maize crop", counts once.
        order = np.lexsort((-lengths, starts, keys))
        starts, lengths, keys = starts[order], lengths[order], keys[order]
        ends = starts + lengths
        new = (keys != preceding(keys, 0)) | (ends > preceding(ends, 0))
        return count_phrases(words, Occurrences(starts[new], lengths[new], keys[new]))

    def keys_of(self, labels: Sequence[str]) -> Array:
        rows = self._vocabulary.rows_of(labels)
        return self._terms["key"][rows] * (rows >= 0)

    def names(self, keys: Array) -> list[Name | None]:
        concepts, uris = self._vocabulary.concepts, self._vocabulary.uris
        rows = concepts.rows_of(keys).tolist()
        return [Name(concepts.labels[row], uris[row] or None) for row in rows]

    def _admitted(self, terms: Array) -> tuple[Array, Array]:
        concept = self._vocabulary.concepts.rows_of(terms["key"])
        by_label = self._vocabulary.match(terms["key"], np.zeros(len(terms), bool))
        return self._known(np.where(concept >= 0, concept, by_label))

    def _present(self, analysis: Analysis, proposed: Array) -> tuple[Array, Array]:
        return self._known(self._vocabulary.concepts.rows_of(analysis.phrases.key))

    def _known(self, concept: Array) -> tuple[Array, Array]:
        rows = (concept >= 0).nonzero()[0]
        return rows, self._terms[concept[rows]]
