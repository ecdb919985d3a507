"""With a vocabulary, only its concepts may become tags."""

from collections.abc import Sequence
from copy import copy
from typing import Self

import numpy as np

from maui.candidates.analysis import Analysis
from maui.candidates.homonyms import Homonyms
from maui.candidates.source import CandidateSource, Name
from maui.support.arrays import Array, preceding
from maui.text.language import INFLECTED
from maui.text.ngrams import Occurrences, Watchlist, find_occurrences
from maui.text.phrases import Phrases, count_phrases
from maui.text.words import Words
from maui.vocabulary import Vocabulary


class Concepts(CandidateSource):
    """Every label of a concept is an occurrence of that concept."""

    def __init__(self, vocabulary: Vocabulary, max_words: int, known_terms: Array) -> None:
        self._vocabulary, self._max_words = vocabulary, max_words
        self._terms, self._labels = vocabulary.concepts.terms, vocabulary.concepts.labels
        self._homonyms = Homonyms(vocabulary, known_terms)
        self._watchlist = Watchlist(vocabulary.label_terms, max_words)

    def phrases(self, words: Words) -> Phrases:
        starts, lengths, keys = find_occurrences(words, self._max_words, self._watchlist)
        inflected = words.traits[starts + lengths - 1] & INFLECTED != 0
        row, concept = self._vocabulary.meanings(keys, inflected)
        is_meant = self._homonyms.meant(words, starts[row], row, concept)
        others = (np.bincount(row, minlength=len(keys)) == 0).nonzero()[0]
        keys = np.append(keys[others], self._terms["key"][concept[is_meant]])
        row = np.append(others, row[is_meant])
        starts, lengths = starts[row], lengths[row]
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
        return [Name(self._labels[row], uris[row] or None) for row in rows]

    def labelled_in(self, language: str) -> Self:
        translated = copy(self)
        translated._labels = self._vocabulary.labels_in(language)
        return translated

    def _admitted(self, terms: Array) -> tuple[Array, Array]:
        concept = self._vocabulary.concepts.rows_of(terms["key"])
        by_label = self._vocabulary.match(terms["key"], np.zeros(len(terms), bool))
        return self._known(np.where(concept >= 0, concept, by_label))

    def _present(self, analysis: Analysis, proposed: Array) -> tuple[Array, Array]:
        return self._known(self._vocabulary.concepts.rows_of(analysis.phrases.key))

    def _known(self, concept: Array) -> tuple[Array, Array]:
        rows = (concept >= 0).nonzero()[0]
        return rows, self._terms[concept[rows]]
