"""Find and count the phrases of a batch of documents."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from maui.support.arrays import Array, find, runs
from maui.text.language import NUMBER, STOP
from maui.text.terms import MAX_TAG_WORDS, TERM, extend, terms_at
from maui.text.words import HYPHEN, SPACE, Words

# A key's low bits make room for an index, so that one plain sort does the work of an argsort.
_INDEX = np.uint64(2**25 - 1)
_FILTER_SHIFT = np.uint64(48)
_COMPOUND_PARTS = 2  # "real-time" counts as one word, and a phrase may have this many extra parts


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
    return keys & ~_INDEX | documents.astype(np.uint64)


class Watchlist:
    """Tags to look for although the usual rules would pass them over: long and ragged ones."""

    def __init__(self, terms: Array, max_words: int) -> None:
        terms = terms[(terms["length"] > max_words) | terms["ragged"]]
        terms = terms[terms["length"] <= MAX_TAG_WORDS]
        self.keys = np.sort(terms["key"])
        self.lengths = set(terms["length"].tolist())
        self._first_words = np.zeros(2**16, bool)
        self._first_words[terms["words"][:, 0] >> _FILTER_SHIFT] = True

    def possible_starts(self, words: Words) -> Array:
        return self._first_words[(words.key >> _FILTER_SHIFT).view(np.int64)]


NO_WATCHLIST = Watchlist(np.zeros(0, TERM), 0)


class Occurrences(NamedTuple):
    """A row per n-gram that may be a candidate."""

    starts: Array  # rows of Words
    lengths: Array
    keys: Array


def find_phrases(words: Words, max_words: int, watchlist: Watchlist = NO_WATCHLIST) -> Phrases:
    return count_phrases(words, find_occurrences(words, max_words, watchlist))


def count_phrases(words: Words, occurrences: Occurrences) -> Phrases:
    """The occurrences of one key must come in the order of the text."""
    starts, lengths, keys = occurrences
    order = np.sort(pair_ids(np.arange(len(keys)), keys))
    order = (order & _INDEX).view(np.int64)
    starts, lengths, keys = starts[order], lengths[order], keys[order]
    documents = words.document[starts]
    ids = pair_ids(documents, keys)
    slots, counts = runs(ids)
    free = (words.gap[starts] != HYPHEN) & (words.gap_after[starts + lengths - 1] != HYPHEN)
    free_so_far = np.append(0, free.cumsum())
    whole = free_so_far[slots + counts] > free_so_far[slots]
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


def find_occurrences(words: Words, max_words: int, watchlist: Watchlist) -> Occurrences:
    content = ~words.has(STOP | NUMBER)
    # A hyphen lets a stop word or a number stand at the edge: in-memory, IL-2.
    opens = content | (words.gap_after == HYPHEN)
    closes = content | (words.gap == HYPHEN)
    continues = words.gap <= SPACE
    watched = watchlist.possible_starts(words)

    keys, unbroken, has_content = words.key, np.ones(len(content), bool), content
    spaced, spaces = (words.gap == SPACE).view(np.uint8), np.zeros(len(content), np.uint8)
    longest = max_words + _COMPOUND_PARTS
    found = []
    for n in range(1, max([longest, *watchlist.lengths]) + 1):
        # Row i of these arrays describes the n words from word i on.
        if n > 1:
            keys = extend(keys[:-1], words.key[n - 1 :])
            unbroken = unbroken[:-1] & continues[n - 1 :]
            has_content = has_content[:-1] | content[n - 1 :]
            spaces = spaces[:-1] + spaced[n - 1 :]
        valid = unbroken & has_content & opens[: len(keys)] & closes[n - 1 :]
        valid &= spaces < max_words * (n <= longest)
        if n in watchlist.lengths:
            rows = (unbroken & has_content & watched[: len(keys)]).nonzero()[0]
            valid[rows[find(watchlist.keys, keys[rows]) >= 0]] = True
        starts = valid.nonzero()[0]
        found.append((starts, np.full(len(starts), n), keys[starts]))
    # A compound of many parts is one word all the same: 2,3,7,8-tetrachlorodibenzo-p-dioxin.
    starts = (words.gap != HYPHEN).nonzero()[0]
    parts = np.diff(starts, append=len(content))
    if (is_long := (parts > longest) & (parts <= MAX_TAG_WORDS)).any():
        terms = terms_at(words, starts[is_long], parts[is_long])
        new = content[(starts + parts - 1)[is_long]] & (find(watchlist.keys, terms["key"]) < 0)
        found.append((starts[is_long][new], parts[is_long][new], terms["key"][new]))
    return Occurrences(*map(np.concatenate, zip(*found, strict=True)))
