"""The tags of the training documents that are most like this one, of those that several tagged."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from maui.candidates.analysis import Analysis
from maui.candidates.tag_scores import TagScores
from maui.features.examples import Examples
from maui.features.family import Family, more
from maui.support.arrays import Array, find
from maui.support.matrices import best_per_row, sparse_rows

MOST_ROWS = 10_000
_NEIGHBOURS = 15
_PROPOSALS = 20


@dataclass(frozen=True)
class Neighbours(Family):
    OF_CORPUS = True
    COLUMNS: ClassVar = {"neighbour_votes": more("similar training documents have this tag")}

    keys: Array  # sorted: top phrases that several documents hold
    profiles: sparse.csr_array  # those phrases by anonymous documents
    shares: sparse.csr_array  # those documents by tags: the share of their taggers who gave it

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        top, votes = examples.top_phrases, examples.votes
        kept = np.sort(np.argsort(-votes.voters, kind="stable")[:MOST_ROWS])
        kept = kept[votes.voters[kept] > 1]  # so that no row shows what one person made of a text
        keys = np.unique(top.key[np.isin(top.document, kept)])
        profiles = top.vectors(find(keys, top.key), len(keys), top.unit(top.weight))
        shares = (votes.by_tag / (votes.voters[:, None] + 1)).tocsr()
        return cls(keys, profiles[kept].T.tocsr(), shares[kept].astype(np.float32))

    def tag_scores(self, analysis: Analysis) -> dict[str, TagScores]:
        top, tags = analysis.top_phrases, analysis.tags
        columns = find(self.keys, top.key)
        vectors = top.vectors(columns, len(self.keys), top.unit(top.weight))
        similarity = (vectors @ self.profiles).tocsc().tocsr()
        documents, neighbours, weights = best_per_row(similarity, _NEIGHBOURS)
        weights = weights.astype(float) ** 2
        weights /= np.bincount(documents, weights)[documents] + 0.02
        nearest = sparse_rows(documents, neighbours, weights, similarity.shape)
        return {"neighbour_votes": TagScores(tags, nearest, self.shares, _PROPOSALS)}
