"""Posts as sparse matrices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from maui.arrays import Array, find, runs
from maui.text.language import Language
from maui.text.terms import TagList


@dataclass(frozen=True)
class Votes:
    """Who gave which tag to which document."""

    tags: TagList
    baskets: sparse.csr_array  # posts by tags: the votes in each post
    document: Array  # of each post
    tagger: Array  # of each post
    documents: int
    needed: int  # votes that make a tag agreed

    @classmethod
    def collect(
        cls,
        *,
        spellings: Sequence[str],
        weights: Array,
        document: Array,
        tagger: Array,
        documents: int,
        needed: int,
        language: Language,
    ) -> "Votes":
        """Gather assignments: a tagger's tags for one document become one basket."""
        tags, tag = TagList.collect(spellings, language)
        kept = tag >= 0
        pairs, post = np.unique(document[kept] << 32 | tagger[kept], return_inverse=True)
        baskets = _greatest(post, tag[kept], weights[kept], (len(pairs), len(tags)))
        return cls(tags, baskets, pairs >> 32, pairs & 0xFFFFFFFF, int(documents), needed)

    def take(self, documents: Array) -> "Votes":
        """The votes on these documents, with no trace of the others or of their tags."""
        renumbered = find(documents, self.document)
        posts = (renumbered >= 0).nonzero()[0]
        baskets = self.baskets[posts]
        used = np.unique(baskets.indices)
        return Votes(
            self.tags.take(used),
            baskets[:, used],
            renumbered[posts],
            self.tagger[posts],
            len(documents),
            self.needed,
        )

    @cached_property
    def by_tag(self) -> sparse.csr_array:
        """Documents by tags: votes."""
        return self._pooled(self.baskets)

    @cached_property
    def stems(self) -> tuple[Array, Array]:
        """The tags' distinct stems, and the place of each tag's stem among them."""
        return np.unique(self.tags.terms["stem"], return_inverse=True)

    @cached_property
    def by_stem(self) -> sparse.csr_array:
        """Documents by stems: votes. A post with `model` and `modeling` votes once."""
        stems, stem_of_tag = self.stems
        cells = self.baskets.tocoo()
        return self._pooled(
            _greatest(cells.row, stem_of_tag[cells.col], cells.data, (cells.shape[0], len(stems)))
        )

    @cached_property
    def agreed(self) -> sparse.csr_array:
        """Documents by stems: 1 where agreed."""
        return (self.by_stem >= self.needed).astype(np.float32)

    @cached_property
    def voters(self) -> Array:
        """How many taggers each document has, as far as its posts and their votes show."""
        cells = self.by_tag.tocoo()
        voters = np.bincount(self.document, minlength=self.documents).astype(np.float32)
        np.maximum.at(voters, cells.row, cells.data)
        return voters

    def _pooled(self, by_post: sparse.csr_array) -> sparse.csr_array:
        posts = len(self.document)
        cells = (self.document, np.arange(posts))
        return (
            sparse.csr_array((np.ones(posts, np.float32), cells), (self.documents, posts)) @ by_post
        )


def _greatest(
    rows: Array, columns: Array, values: Array, shape: tuple[int, int]
) -> sparse.csr_array:
    """A sparse matrix that keeps the greatest value of a repeated cell, not their sum."""
    order = np.lexsort((-values, columns, rows))
    kept = order[runs(rows[order].astype(np.int64) * shape[1] + columns[order])[0]]
    return sparse.csr_array((values[kept], (rows[kept], columns[kept])), shape, dtype=np.float32)
