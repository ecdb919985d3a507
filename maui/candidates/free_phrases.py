"""With no vocabulary, any phrase may become a tag."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from maui.candidates.analysis import Analysis
from maui.candidates.source import CandidateSource, Name
from maui.errors import MauiError
from maui.support.arrays import Array
from maui.text.language import Language, short_code
from maui.text.ngrams import Watchlist
from maui.text.phrases import Phrases, find_phrases
from maui.text.terms import terms_at, terms_of
from maui.text.words import Words


class FreePhrases(CandidateSource):
    """The prominent phrases, and any that is a known tag, however long."""

    def __init__(self, language: Language, max_words: int, known_terms: Array) -> None:
        self._language, self._max_words = language, max_words
        self._watchlist = Watchlist(known_terms, max_words)

    def phrases(self, words: Words) -> Phrases:
        return find_phrases(words, self._max_words, self._watchlist)

    def keys_of(self, labels: Sequence[str]) -> Array:
        return terms_of(labels, self._language, even_stop_words=True)["key"]

    def names(self, keys: Array) -> list[Name | None]:
        return [None] * len(keys)

    def labelled_in(self, language: str) -> Self:
        if short_code(language) != self._language.code:
            raise MauiError(
                f"The model's tags come from texts in '{self._language.code}'. Labels in "
                f"'{language}' need a vocabulary that has them."
            )
        return self

    def _admitted(self, terms: Array) -> tuple[Array, Array]:
        return np.arange(len(terms)), terms

    def _present(self, analysis: Analysis, proposed: Array) -> tuple[Array, Array]:
        phrases = analysis.phrases
        chosen = analysis.tags.rows_of(phrases.key) >= 0
        chosen[analysis.prominent] = chosen[proposed] = True
        rows = chosen.nonzero()[0]
        starts = phrases.positions[phrases.first_slot[rows]]
        return rows, terms_at(analysis.words, starts, phrases.length[rows])
