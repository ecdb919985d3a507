"""The Wikipedia table: counts for phrases and words, and the graph of links."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from maui.resources.table import Table
from maui.support.arrays import Array, find, pick
from maui.support.key_index import KeyIndex
from maui.support.messages import counted
from maui.text.language import get_language
from maui.text.terms import TagList, terms_of

if TYPE_CHECKING:
    from scipy import sparse

# How a word is used, as shares of its occurrences.
USAGES = ("capitalised", "ends_phrase", "starts_phrase", "after_determiner", "after_verb_cue")

# A phrase seen in few articles is drawn towards the rate of a typical one.
_PRIOR_RATE, _PRIOR_ARTICLES = 0.05, 4


def _zeros(dtype: type, *shape: int) -> Callable[[], Array]:
    return lambda: np.zeros(shape or 0, dtype)


def smoothed_link_probability(linking: Any, containing: Any) -> Any:
    return (linking + _PRIOR_RATE * _PRIOR_ARTICLES) / (containing + _PRIOR_ARTICLES)


@dataclass(frozen=True)
class PhraseCounts:
    phrase: str
    containing: int  # articles that contain the phrase
    linking: int  # articles that use it as link text
    link_probability: float
    target: str | None  # the article that it most often links to
    target_inlinks: int | None


@dataclass(frozen=True)
class WikipediaTable(Table):
    KIND: ClassVar[str] = "wikipedia"
    BUNDLED: ClassVar[str] = "wikipedia-en-1.table"

    articles: int

    # A row per phrase that is link text somewhere.
    keys: Array
    containing: Array
    linking: Array
    topic: Array  # its commonest target, or -1
    # Sorted: the keys that were looked up only for being a corpus's tags.
    asked_as_tags: Array = field(default_factory=_zeros(np.uint64))

    # A row per word.
    word_keys: Array = field(default_factory=_zeros(np.uint64))
    word_articles: Array = field(default_factory=_zeros(np.uint32))
    word_usage: Array = field(default_factory=_zeros(np.uint8, 0, len(USAGES)))  # 255ths

    # A row per topic: an article that several others link to.
    titles: str = ""  # one a line
    inlinks: Array = field(default_factory=_zeros(np.uint32))
    own_article: Array = field(default_factory=_zeros(np.int32))  # its article's number, or -1
    graph_starts: Array = field(default_factory=_zeros(np.int32, 1))  # of its part of `graph`
    graph: Array = field(default_factory=_zeros(np.int32))  # the articles that link to it

    def summary(self) -> str:
        return counted(len(self.keys), "phrase")

    def rows_of(self, keys: Array, known: TagList) -> Array:
        """Each phrase's row, or -1, for a model that knows these tags."""
        rows = self._phrase_index.rows_of(keys)
        if len(self.asked_as_tags):
            # Merely having a row would tell a training document its own tags.
            rows[(find(self.asked_as_tags, keys) >= 0) & (known.rows_of(keys) < 0)] = -1
        return rows

    def word_rows_of(self, keys: Array) -> Array:
        return self._word_index.rows_of(keys)

    @cached_property
    def _phrase_index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    @cached_property
    def _word_index(self) -> KeyIndex:
        return KeyIndex(self.word_keys)

    def link_probability(self, rows: Array) -> Array:
        return smoothed_link_probability(pick(self.linking, rows), pick(self.containing, rows))

    def topics(self, rows: Array) -> Array:
        return np.where(rows >= 0, pick(self.topic, rows), -1).astype(np.int64)

    @cached_property
    def links(self) -> sparse.csr_array:
        """Topics by the articles that link to them."""
        from scipy import sparse

        matrix = sparse.csr_array(
            (np.ones(len(self.graph), np.float32), self.graph.astype(np.int32), self.graph_starts),
            shape=(len(self.inlinks), self.articles),
        )
        matrix.check_format()
        return matrix

    def usual_form(self, word: str) -> str | None:
        """How articles write a word in mid-sentence. None if unknown, or perhaps an acronym."""
        row = self.word_rows_of(get_language(self.language).key_of(word))[0]
        if row < 0:
            return None
        if self.word_usage[row, USAGES.index("capitalised")] <= 170:
            return word.lower()
        return None if word.isupper() and len(word) <= 4 else word.capitalize()

    def lookup(self, phrase: str) -> PhraseCounts:
        key = terms_of([phrase], get_language(self.language))["key"]
        row = find(self.keys, key)
        as_word = pick(self.word_articles, self.word_rows_of(key))
        containing = int(max(pick(self.containing, row)[0], as_word[0]))
        topic = self.topics(row)
        return PhraseCounts(
            phrase,
            containing,
            int(pick(self.linking, row)[0]),
            float(self.link_probability(row)[0]) if row[0] >= 0 else 0.0,
            self.titles.split("\n")[topic[0]] if topic[0] >= 0 else None,
            int(pick(self.inlinks, topic)[0]),
        )
