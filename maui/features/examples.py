"""Tagged documents as sparse matrices: what the feature families learn from."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

import numpy as np
from scipy import sparse

from maui.candidates import candidate_source
from maui.corpus.training_set import TrainingSet
from maui.corpus.votes import Votes
from maui.support.arrays import Array, find
from maui.support.key_index import KeyIndex
from maui.support.matrices import cell_rows
from maui.support.tally import Tally
from maui.text.clues import find_clues
from maui.text.prominence import Frequencies, WeightedPhrases, prominent_phrases
from maui.text.terms import TERM
from maui.vocabulary import Vocabulary

_MOST_COUNTED_PHRASES = 10_000_000
_MOST_KEPT_PHRASES = 1_000_000
_KEPT_BATCHES = 50  # a larger corpus is read twice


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

        batches = list(words.batches())

        @lru_cache(_KEPT_BATCHES)
        def found_in(batch: int) -> tuple[WeightedPhrases, WeightedPhrases, WeightedPhrases]:
            """All its phrases, the prominent ones, and its clues."""
            own = words.take(batches[batch])
            phrases = source.phrases(own)
            ones = np.ones(len(phrases.key), np.float32)
            everything = WeightedPhrases(len(own.sizes), phrases.document, phrases.key, ones)
            return everything, prominent_phrases(own, phrases)[1], find_clues(own).weighted

        phrase_tally, clue_tally = Tally(_MOST_COUNTED_PHRASES), Tally(_MOST_COUNTED_PHRASES)
        for everything, _, clues in map(found_in, range(len(batches))):
            phrase_tally.add(everything.key)
            clue_tally.add(clues.key)
        keys, clue_keys = np.union1d(_shared(phrase_tally), votes.tags.keys), _shared(clue_tally)

        by_phrase, by_clue = partial(_matrix, KeyIndex(keys)), partial(_matrix, KeyIndex(clue_keys))
        parts = [
            (by_phrase(everything), by_phrase(prominent), by_clue(clues))
            for everything, prominent, clues in map(found_in, range(len(batches)))
        ]
        holds, prominence, weights = (sparse.vstack(own, "csr") for own in zip(*parts, strict=True))
        return cls(
            language,
            votes,
            max_words,
            vocabulary,
            float(np.median(words.sizes)),
            keys,
            holds,
            prominence,
            clue_keys,
            weights,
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


def _matrix(columns: KeyIndex, phrases: WeightedPhrases) -> sparse.csr_array:
    return phrases.vectors(columns.rows_of(phrases.key), len(columns), phrases.weight)


def _shared(tally: Tally) -> Array:
    """The commonest of the keys that several documents hold, sorted."""
    keys, counts, _ = tally.totals()
    shared = (counts[:, 0] > 1).nonzero()[0]
    return np.sort(keys[shared[np.argsort(counts[shared, 0], kind="stable")[-_MOST_KEPT_PHRASES:]]])
