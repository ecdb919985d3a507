"""The Wikipedia table: counts for phrases and words, and the graph of links."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy import sparse

from maui.arrays import Array, find, pick
from maui.tables import Table
from maui.text.language import get_language
from maui.text.terms import terms_of

# How a word is used, as shares of its occurrences.
USAGES = ("capitalised", "ends_phrase", "starts_phrase", "after_determiner", "after_verb_cue")

# A phrase seen in few articles is drawn towards the rate of a typical one.
_PRIOR_RATE, _PRIOR_ARTICLES = 0.05, 4


@dataclass(frozen=True)
class PhraseCounts:
    phrase: str
    containing: int  # articles that contain the phrase
    linking: int  # articles that use it as link text
    link_probability: float
    target: str | None  # the article that it most often links to
    target_inlinks: int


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

    # A row per word.
    word_keys: Array
    word_articles: Array
    word_usage: Array  # a column for each of USAGES, from 0 to 255

    # A row per topic: an article that several others link to.
    titles: str  # one a line
    inlinks: Array
    own_article: Array  # the topic's column in the graph, or -1
    graph_starts: Array  # articles that link to topic t are graph[graph_starts[t] : ...[t + 1]]
    graph: Array

    def link_probability(self, rows: Array) -> Array:
        linking, containing = pick(self.linking, rows), pick(self.containing, rows)
        return (linking + _PRIOR_RATE * _PRIOR_ARTICLES) / (containing + _PRIOR_ARTICLES)

    def topics(self, rows: Array) -> Array:
        return np.append(self.topic, -1)[rows]

    @cached_property
    def links(self) -> sparse.csr_array:
        """Topics by the articles that link to them."""
        matrix = sparse.csr_array(
            (np.ones(len(self.graph), np.float32), self.graph.astype(np.int32), self.graph_starts),
            shape=(len(self.inlinks), self.articles),
        )
        matrix.check_format()
        return matrix

    def is_name(self, word: str) -> bool | None:
        """Whether the word usually has a capital in mid-sentence. None if it is not known."""
        row = find(self.word_keys, get_language(self.language).describe([word])["key"])[0]
        return bool(self.word_usage[row, USAGES.index("capitalised")] > 170) if row >= 0 else None

    def lookup(self, phrase: str) -> PhraseCounts:
        key = terms_of([phrase], get_language(self.language))["key"]
        row = find(self.keys, key)
        as_word = pick(self.word_articles, find(self.word_keys, key))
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
