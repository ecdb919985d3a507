"""Tagged documents as sparse matrices: what the feature families learn from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from maui.candidates import candidate_source
from maui.corpus.training_set import TrainingSet
from maui.corpus.votes import Votes
from maui.support.arrays import Array, find
from maui.support.tally import Tally
from maui.text.prominence import Frequencies, WeightedPhrases, prominent_phrases
from maui.text.terms import TERM
from maui.text.words import Words
from maui.vocabulary import Vocabulary

_MOST_COUNTED_PHRASES = 10_000_000
_MOST_KEPT_PHRASES = 1_000_000


@dataclass(frozen=True)
class Examples:
    language: str
    votes: Votes
    max_words: int
    vocabulary: Vocabulary | None
    median_size: float  # of the documents, in words
    phrase_keys: Array  # sorted: the phrases that several documents hold, and tags
    holds: sparse.csr_array  # documents by phrases: 1 where it occurs
    prominence: sparse.csr_array  # documents by phrases: the weight of the prominent ones

    @classmethod
    def gather(cls, training_set: TrainingSet, max_words: int) -> "Examples":
        words, votes = training_set.words, training_set.votes
        language, vocabulary = training_set.language, training_set.vocabulary
        source = candidate_source(language, max_words, np.zeros(0, TERM), vocabulary)

        def in_batches() -> Iterator[Words]:
            return map(words.take, words.batches())

        tally = Tally(_MOST_COUNTED_PHRASES)
        for batch in in_batches():
            tally.add(source.phrases(batch).key)
        keys, counts, _ = tally.totals()
        commonest = np.argsort(counts[:, 0], kind="stable")[-_MOST_KEPT_PHRASES:]
        keys = np.union1d(keys[commonest[counts[commonest, 0] > 1]], votes.tags.terms["key"])

        holds, prominence = [], []
        for batch in in_batches():
            phrases = source.phrases(batch)
            columns = find(keys, phrases.key)
            ones = np.ones(len(columns), np.float32)
            everything = WeightedPhrases(len(batch.sizes), phrases.document, phrases.key, ones)
            holds.append(everything.vectors(columns, len(keys), ones))
            rows, prominent = prominent_phrases(batch, phrases)
            prominence.append(prominent.vectors(columns[rows], len(keys), prominent.weight))
        return cls(
            language,
            votes,
            max_words,
            vocabulary,
            float(np.median(words.sizes)),
            keys,
            sparse.vstack(holds, "csr"),
            sparse.vstack(prominence, "csr"),
        )

    def take(self, documents: Array) -> "Examples":
        """The examples with these (sorted) numbers."""
        votes, holds = self.votes.take(documents), self.holds[documents]
        return replace(self, votes=votes, holds=holds, prominence=self.prominence[documents])

    @cached_property
    def frequencies(self) -> Frequencies:
        shared = self._holders > 1
        holders = self._holders[shared].astype(np.uint32)
        return Frequencies(self.votes.documents, self.phrase_keys[shared], holders)

    @cached_property
    def top_phrases(self) -> WeightedPhrases:
        """Each document's strongest phrases, among those that other documents hold too."""
        cells = self.prominence.tocoo()
        shared = self._holders[cells.col] > 1
        keys = self.phrase_keys[cells.col[shared]]
        prominent = WeightedPhrases(
            self.votes.documents, cells.row[shared], keys, cells.data[shared]
        )
        return prominent.strongest(self.frequencies)

    def of_tags(self, by_phrase: sparse.csr_array) -> sparse.csr_array:
        """The tags' columns of `holds` or `prominence`."""
        return by_phrase[:, find(self.phrase_keys, self.votes.tags.terms["key"])]

    @cached_property
    def _holders(self) -> Array:
        return np.bincount(self.holds.indices, minlength=len(self.phrase_keys))
