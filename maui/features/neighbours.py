"""The tags of the training documents that are most like this one."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from maui.arrays import Array, best_per_row, find, sparse_rows
from maui.features.candidates import Opinion, Reading
from maui.features.examples import Examples
from maui.features.family import Family, more

MOST_ROWS = 10_000
_NEIGHBOURS = 15
_PROPOSALS = 20


@dataclass(frozen=True)
class Neighbours(Family):
    NAME = "neighbours"
    COLUMNS: ClassVar = {"neighbour_votes": more("similar training documents have this tag")}

    keys: Array  # sorted: keywords that several documents hold
    profiles: sparse.csr_array  # keywords by anonymous documents
    shares: sparse.csr_array  # those documents by tags: the share of their taggers who gave it

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        keywords, votes = examples.keywords, examples.votes
        kept = np.sort(np.argsort(-votes.voters, kind="stable")[:MOST_ROWS])
        keys, columns = np.unique(keywords.key, return_inverse=True)
        profiles = keywords.vectors(columns, len(keys), keywords.unit(keywords.weight))
        shares = (votes.by_tag / (votes.voters[:, None] + 1)).tocsr()
        return cls(keys, profiles[kept].T.tocsr(), shares[kept].astype(np.float32))

    def opinions(self, reading: Reading) -> dict[str, Opinion]:
        keywords, tags = reading.keywords, reading.tags
        columns = find(self.keys, keywords.key)
        vectors = keywords.vectors(columns, len(self.keys), keywords.unit(keywords.weight))
        similarity = (vectors @ self.profiles).toarray()
        documents, neighbours = best_per_row(similarity, _NEIGHBOURS)
        weights = similarity[documents, neighbours] ** 2
        weights /= np.bincount(documents, weights)[documents] + 0.02
        nearest = sparse_rows(documents, neighbours, weights, similarity.shape)
        return {"neighbour_votes": Opinion(tags, nearest, self.shares, _PROPOSALS)}
