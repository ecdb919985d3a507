"""Find and count the phrases of a batch of documents."""

from dataclasses import dataclass

import numpy as np

from maui.support.arrays import Array, find, owners, runs
from maui.text.ngrams import NO_WATCHLIST, Occurrences, Watchlist, find_occurrences
from maui.text.words import HYPHEN, Words

# A key's low bits make room for an index, so that one plain sort does the work of an argsort.
_INDEX = np.uint64(2**25 - 1)
_HASH = ~_INDEX


@dataclass(frozen=True)
class Phrases:
    """A row per distinct phrase of each document, sorted by `ids`."""

    ids: Array
    document: Array
    key: Array
    length: Array  # in words
    count: Array
    whole: Array  # whether it ever stands free, and not just as part of a hyphenated compound
    first_slot: Array  # its occurrences are positions[first_slot : first_slot + count]
    positions: Array  # rows of Words, rising within each phrase
    lengths: Array  # of each occurrence: a concept's labels need not be equally long
    word_counts: Array  # a row per word: how often its document has it. 1 for a stop word

    def rows_of(self, documents: Array, keys: Array) -> Array:
        return find(self.ids, pair_ids(documents, keys))


def pair_ids(documents: Array, keys: Array) -> Array:
    """One sortable number for a phrase in a document."""
    return keys & _HASH | documents.astype(np.uint64)


def order_by_key(keys: Array) -> Array:
    """The order of `pair_ids`, if each key's rows come by document. Ties keep their order."""
    order = pair_ids(np.arange(len(keys)), keys)
    order.sort()
    order &= _INDEX
    return order.view(np.int64)


def find_phrases(words: Words, max_words: int, watchlist: Watchlist = NO_WATCHLIST) -> Phrases:
    return count_phrases(words, find_occurrences(words, max_words, watchlist))


def count_phrases(words: Words, occurrences: Occurrences) -> Phrases:
    """The occurrences of one key must come in the order of the text."""
    starts, lengths, keys = occurrences
    order = order_by_key(keys)
    starts, lengths, keys = starts[order], lengths[order], keys[order]
    documents = words.document[starts]
    ids = pair_ids(documents, keys)
    slots, counts = runs(ids)
    bound = (words.gap[starts] == HYPHEN) | (words.gap_after[starts + lengths - 1] == HYPHEN)
    whole = np.bincount(owners(counts)[bound], minlength=len(slots)) < counts
    word_counts = np.ones(len(words.key), np.int32)
    single = (lengths == 1).nonzero()[0]
    word_counts[starts[single]] = counts.repeat(counts)[single]
    return Phrases(
        ids[slots],
        documents[slots],
        keys[slots],
        lengths[slots],
        counts,
        whole,
        slots,
        starts,
        lengths,
        word_counts,
    )
