"""Posts as sparse matrices."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from maui.corpus.corpus import Corpus
from maui.corpus.non_content import drop_non_content
from maui.support.arrays import Array, find, runs
from maui.text.language import get_language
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
    def of(cls, corpus: Corpus, numbers: Mapping[str, int] | None = None) -> "Votes":
        """The content tags of the numbered documents, or of all. Copies may share a number."""
        if numbers is None:
            numbers = {document: number for number, document in enumerate(corpus.documents)}
        content = corpus if corpus.vocabulary else drop_non_content(corpus)
        posts = [post for post in content.posts if post.document in numbers]
        users = {user: number for number, user in enumerate(sorted({post.user for post in posts}))}
        # A tagger's tags for one document are one basket, however many posts they came in.
        pairs = np.array([int(numbers[p.document]) << 32 | users[p.user] for p in posts], np.int64)
        pairs, basket = np.unique(pairs, return_inverse=True)
        basket = basket.repeat([len(post.tags) for post in posts] or 0)
        weights = np.array([n for post in posts for n in post.votes or [1] * len(post.tags)])
        if corpus.vocabulary:
            names = [name for post in posts for name in post.uris or post.tags]
            tags, tag = corpus.vocabulary.concepts, corpus.vocabulary.rows_of(names)
        else:
            spellings = [tag for post in posts for tag in post.tags]
            tags, tag = TagList.collect(spellings, get_language(corpus.language))
        kept = tag >= 0
        return cls(
            tags,
            _greatest(basket[kept], tag[kept], weights[kept], (len(pairs), len(tags))),
            pairs >> 32,
            pairs & 0xFFFFFFFF,
            int(max(numbers.values(), default=-1)) + 1,
            corpus.votes_needed,
        )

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
