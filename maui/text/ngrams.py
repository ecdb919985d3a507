"""Which runs of words may be candidates."""

from typing import NamedTuple

import numpy as np

from maui.support.arrays import Array, find, sizes_from
from maui.text.language import NUMBER, STOP
from maui.text.terms import MAX_TAG_WORDS, TERM, extend, terms_at
from maui.text.words import HYPHEN, PARAGRAPH, Words

MOST_OCCURRENCES = 4_000_000  # in one document. Prose has fewer at any length that is allowed
_COMPOUND_PARTS = 2  # "real-time" counts as one word, and a phrase may have this many extra parts
MOST_PARTS = MAX_TAG_WORDS + _COMPOUND_PARTS
_BROKEN = 255 // MOST_PARTS  # spaces that a pause counts as: too many, but their sum fits a byte
_SPACES_IN_GAP = np.array([0, 1, *[_BROKEN] * (PARAGRAPH - 1)], np.uint8)


class Watchlist:
    """Tags to look for although the usual rules would pass them over: long and ragged ones."""

    def __init__(self, terms: Array, max_words: int) -> None:
        terms = terms[(terms["length"] > max_words) | terms["ragged"]]
        terms = terms[terms["length"] <= MAX_TAG_WORDS]
        self.keys = np.sort(terms["key"])
        self.longest = int(terms["length"].max(initial=0))
        # By 16 bits of a word's key: a bit for the length of each tag that it starts, or ends.
        self._lengths = np.zeros((2, 2**16), np.uint16)
        for lengths, words in zip(self._lengths, terms["words"].T[::2], strict=True):
            np.bitwise_or.at(lengths, words.astype(np.uint16), _bit(terms["length"]))

    def possible(self, words: Words, longest: int) -> Array:
        """For each length and first word, whether a tag that is watched may stand there."""
        starts, ends = self._lengths.take(words.key.view(np.int64) & 0xFFFF, axis=1)
        return starts & _ahead(ends, longest) & _bit(np.arange(1, longest + 1))[:, None] != 0


class Occurrences(NamedTuple):
    """A row per n-gram that may be a candidate."""

    starts: Array  # rows of Words
    lengths: Array
    keys: Array


def find_occurrences(words: Words, max_words: int, watchlist: Watchlist) -> Occurrences:
    """In the tables here, row `n` and column `i` describe the `n + 1` words from word `i` on."""
    size, usual = len(words.key), max_words + _COMPOUND_PARTS
    longest = max(usual, watchlist.longest)
    keys = np.empty((longest, size), np.uint64)
    keys[0] = words.key
    for n in range(1, min(longest, size)):
        keys[n, :-n] = extend(keys[n - 1, :-n], words.key[n:])

    content = words.traits & (STOP | NUMBER) == 0
    spaces = _totals(_SPACES_IN_GAP.take(words.gap), longest, _BROKEN)
    is_phrase = (spaces < _BROKEN) & (content | (_totals(content, longest, 0) > 0))
    # A hyphen lets a stop word or a number stand at the edge: in-memory, IL-2.
    opens, closes = content | (words.gap_after == HYPHEN), content | (words.gap == HYPHEN)
    valid = is_phrase & (spaces < max_words) & opens & _ahead(closes, longest)
    valid[usual:] = False
    cells = (is_phrase & ~valid & watchlist.possible(words, longest)).ravel().nonzero()[0]
    valid.put(cells[find(watchlist.keys, keys.take(cells)) >= 0], True)
    if valid.size > MOST_OCCURRENCES:
        _drop_the_longest(valid, words)

    cells = valid.ravel().nonzero()[0]
    extra = cells // max(size, 1)
    found = Occurrences(cells - extra * size, extra + 1, keys.take(cells))
    return _with_long_compounds(found, words, content, usual, watchlist)


def _drop_the_longest(valid: Array, words: Words) -> None:
    """Without stop words or punctuation, a text has several times as many phrases as prose has."""
    so_far = np.cumsum([words.count(row) for row in valid], axis=0)
    for row, fits in zip(valid[1:], so_far[1:] <= MOST_OCCURRENCES, strict=True):
        row &= fits.repeat(words.sizes)


def _with_long_compounds(
    found: Occurrences, words: Words, content: Array, usual: int, watchlist: Watchlist
) -> Occurrences:
    """A compound of many parts is one word all the same: 2,3,7,8-tetrachlorodibenzo-p-dioxin."""
    starts = (words.gap != HYPHEN).nonzero()[0]
    parts = sizes_from(starts, len(content))
    if not len(long := ((parts > usual) & (parts <= MAX_TAG_WORDS)).nonzero()[0]):
        return found
    starts, parts = starts[long], parts[long]
    keys = terms_at(words, starts, parts)["key"]
    new = content[starts + parts - 1] & (find(watchlist.keys, keys) < 0)
    return Occurrences(*map(np.append, found, (starts[new], parts[new], keys[new])))


def _ahead(values: Array, longest: int) -> Array:
    """A view in which row `n` holds the value `n` words on, or 0 past the end."""
    padded = np.concatenate([values, np.zeros(longest, values.dtype)])
    return np.ndarray((longest, len(values)), values.dtype, padded, strides=padded.strides * 2)


def _totals(values: Array, longest: int, beyond: int) -> Array:
    """Row `n` holds the sum over the next `n` words. It fits a byte, so the sums may wrap."""
    sums = np.empty(len(values) + longest, np.uint8)
    sums[: len(values)], sums[len(values) :] = values, beyond
    sums.cumsum(dtype=np.uint8, out=sums)
    ahead = np.ndarray((longest, len(values)), np.uint8, sums, strides=(1, 1))
    return ahead - ahead[0]


def _bit(lengths: Array) -> Array:
    return (1 << lengths).astype(np.uint16)


NO_WATCHLIST = Watchlist(np.zeros(0, TERM), 0)
