"""How a phrase's Wikipedia article is linked with those of the document's other candidates."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from maui.candidates.candidates import Candidates
from maui.features.family import Columns, LookupFamily, more
from maui.resources.wikipedia.table import WikipediaTable
from maui.support.arrays import Array, find


@dataclass(frozen=True)
class LinkGraph(LookupFamily):
    IN_DEFAULT = False  # its products of link sets are too slow for every paper
    COLUMNS: ClassVar = {
        "relatedness": more("its Wikipedia article is related to the text's other subjects"),
        "node_degree": more("Wikipedia links it with the text's other subjects"),
    }

    table: WikipediaTable

    def columns(self, candidates: Candidates) -> Columns:
        analysis, table = candidates.analysis, self.table
        topics = table.topics(find(table.keys, candidates.key))
        context = table.topics(find(table.keys, analysis.phrases.key[analysis.prominent]))
        context_document = analysis.phrases.document[analysis.prominent]
        relatedness, degree = np.zeros((2, len(candidates)))
        for document in np.unique(candidates.document):
            rows = ((candidates.document == document) & (topics >= 0)).nonzero()[0]
            others = np.unique(context[(context_document == document) & (context >= 0)])
            if len(rows) and len(others):
                distinct = topics[rows, None] != others
                total = (self._relatedness(topics[rows], others) * distinct).sum(axis=1)
                relatedness[rows] = total / np.maximum(distinct.sum(axis=1), 1)
                linked = self._linked(topics[rows], others) | self._linked(others, topics[rows]).T
                degree[rows] = (linked & distinct).sum(axis=1)
        return {"relatedness": relatedness, "node_degree": degree}

    def _relatedness(self, topics: Array, others: Array) -> Array:
        """Milne and Witten's measure, from the articles that link to both of two topics."""
        a, b = self.table.links[topics], self.table.links[others]
        shared = (a @ b.T).toarray()
        size_a, size_b = (np.log(np.maximum(np.diff(links.indptr), 1)) for links in (a, b))
        larger, smaller = np.maximum.outer(size_a, size_b), np.minimum.outer(size_a, size_b)
        scale = np.maximum(np.log(self.table.articles) - smaller, 1e-9)
        distance = (larger - np.log(np.maximum(shared, 1))) / scale
        return np.clip(1 - distance, 0, 1) * (shared > 0)

    def _linked(self, targets: Array, sources: Array) -> Array:
        """Targets by sources: whether the source's own article links to the target."""
        articles = self.table.own_article[sources]
        return (self.table.links[targets][:, np.maximum(articles, 0)].toarray() > 0) & (
            articles >= 0
        )
