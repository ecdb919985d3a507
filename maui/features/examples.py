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
from maui.support.matrices import cell_rows
from maui.support.tally import Tally
from maui.text.clues import find_clues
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
    clue_keys: Array  # sorted: the clues that several documents hold
    clues: sparse.csr_array  # documents by clues: their weights

    @classmethod
    def gather(cls, training_set: TrainingSet, max_words: int) -> "Examples":
        words, votes = training_set.words, training_set.votes
        language, vocabulary = training_set.language, training_set.vocabulary
        known = vocabulary.concepts.terms if vocabulary else np.zeros(0, TERM)
        source = candidate_source(language, max_words, known, vocabulary)

        def in_batches() -> Iterator[Words]:
            return map(words.take, words.batches())

        phrase_tally, clue_tally = Tally(_MOST_COUNTED_PHRASES), Tally(_MOST_COUNTED_PHRASES)
        for batch in in_batches():
            phrase_tally.add(source.phrases(batch).key)
            clue_tally.add(find_clues(batch).weighted.key)
        keys, clue_keys = np.union1d(_shared(phrase_tally), votes.tags.keys), _shared(clue_tally)

        holds, prominence, clues = [], [], []
        for batch in in_batches():
            phrases = source.phrases(batch)
            columns = find(keys, phrases.key)
            ones = np.ones(len(columns), np.float32)
            everything = WeightedPhrases(len(batch.sizes), phrases.document, phrases.key, ones)
            holds.append(everything.vectors(columns, len(keys), ones))
            rows, prominent = prominent_phrases(batch, phrases)
            prominence.append(prominent.vectors(columns[rows], len(keys), prominent.weight))
            found = find_clues(batch).weighted
            clues.append(found.vectors(find(clue_keys, found.key), len(clue_keys), found.weight))
        return cls(
            language,
            votes,
            max_words,
            vocabulary,
            float(np.median(words.sizes)),
            keys,
            sparse.vstack(holds, "csr"),
            sparse.vstack(prominence, "csr"),
            clue_keys,
            sparse.vstack(clues, "csr"),
        )

    def take(self, documents: Array) -> "Examples":
        """The examples with these (sorted) numbers."""
        matrices = {n: getattr(self, n)[documents] for n in ("holds", "prominence", "clues")}
        return replace(self, votes=self.votes.take(documents), **matrices)

    @cached_property
    def frequencies(self) -> Frequencies:
        shared = self._holders > 1
        holders = self._holders[shared].astype(np.uint32)
        return Frequencies(self.votes.documents, self.phrase_keys[shared], holders)

    def weighted_clues(self) -> WeightedPhrases:
        clues = self.clues
        keys = self.clue_keys[clues.indices]
        return WeightedPhrases(self.votes.documents, cell_rows(clues), keys, clues.data)

    @cached_property
    def clue_frequencies(self) -> Frequencies:
        holders = np.bincount(self.clues.indices, minlength=len(self.clue_keys)).astype(np.uint32)
        return Frequencies(self.votes.documents, self.clue_keys[holders > 1], holders[holders > 1])

    @cached_property
    def absent_per_document(self) -> float:
        """How many of a document's agreed tags its text does not state, but others have too."""
        agreed = self.votes.by_tag >= self.votes.needed
        agreed = agreed * (agreed.sum(axis=0) > 2)
        stated = (agreed * self.of_tags(self.holds)).sum()
        return float(agreed.sum() - stated) / max(self.votes.documents, 1)

    def proposals(self, per_absent_tag: int) -> int:
        """How many absent candidates a family should offer, for people like this corpus's."""
        return int(np.clip(per_absent_tag * self.absent_per_document, 3, 6 * per_absent_tag))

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


def _shared(tally: Tally) -> Array:
    """The commonest of the keys that several documents hold, sorted."""
    keys, counts, _ = tally.totals()
    commonest = np.argsort(counts[:, 0], kind="stable")[-_MOST_KEPT_PHRASES:]
    return np.sort(keys[commonest[counts[commonest, 0] > 1]])
