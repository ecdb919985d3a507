"""Tell which concept a text means, where several share a label."""

from functools import cached_property

import numpy as np

from maui.support.arrays import Array, find, max_within, owners, ranges, rank_within
from maui.support.matrices import cell_rows
from maui.text.language import STOP, get_language
from maui.text.phrases import pair_ids
from maui.text.words import Words, split_words
from maui.vocabulary import Vocabulary


class Homonyms:
    def __init__(self, vocabulary: Vocabulary, known_terms: Array) -> None:
        self._vocabulary = vocabulary
        self._is_known = np.isin(vocabulary.concepts.keys, known_terms["key"])

    def meant(self, words: Words, starts: Array, occurrence: Array, concept: Array) -> Array:
        """Which of each occurrence's meanings to keep.

        The text speaks first, by a meaning's qualifier and its linked concepts. Of those that it
        leaves level, all that training has seen go on to the ranker, or else the likeliest.
        """
        is_meant = np.bincount(occurrence)[occurrence] == 1
        if is_meant.all():
            return is_meant
        document, rows = words.document[starts], (~is_meant).nonzero()[0]
        stated = pair_ids(document[is_meant], self._vocabulary.concepts.keys[concept[is_meant]])
        context = np.sort(np.append(stated, pair_ids(words.document, words.stem)))

        bounds, signs = self._signs
        sizes = np.diff(bounds)[concept[rows]]
        sought = pair_ids(document[rows].repeat(sizes), signs[ranges(bounds[concept[rows]], sizes)])
        evidence = np.bincount(owners(sizes), find(context, sought) >= 0, len(rows))
        is_known = self._is_known[concept[rows]]
        merit = 2.0 * evidence + is_known
        is_best = merit == max_within(occurrence[rows], merit)
        is_meant[rows] = is_best & (is_known | (rank_within(occurrence[rows], merit) == 0))
        return is_meant

    @cached_property
    def _signs(self) -> tuple[Array, Array]:
        """Where each concept's signs start, and those: its qualifier's stems, its links' keys."""
        vocabulary, links = self._vocabulary, self._vocabulary.links
        qualifiers = list(map(vocabulary.qualifier, range(len(vocabulary))))
        words = split_words(qualifiers, get_language(vocabulary.language))
        words = words.without(words.has(STOP))
        owner = np.append(words.document, cell_rows(links))
        signs = np.append(words.stem, vocabulary.concepts.keys[links.indices])
        order = owner.argsort(kind="stable")
        return owner[order].searchsorted(np.arange(len(vocabulary) + 1)), signs[order]
