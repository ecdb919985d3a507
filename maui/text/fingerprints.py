"""Recognise a document that was seen before, even re-saved or lightly edited.

A fingerprint is a MinHash sketch of the document's runs of four words, folded into bands. It
cannot be turned back into words.
"""

import numpy as np

from maui.support.arrays import Array, find, preceding
from maui.text.terms import extend
from maui.text.words import Words

_BANDS, _BAND_SIZE = 16, 4
SHARED_BANDS = 7  # met by texts that have about four fifths of their runs in common
_RUN = 4
_EMPTY = np.uint64(2**64 - 1)


def fingerprints(words: Words) -> Array:
    """A row of band hashes for each document."""
    runs, earlier, firsts = words.key, words.key, words.offsets[words.sizes > 0]
    for _ in range(_RUN - 1):
        earlier = preceding(earlier, 0)
        earlier[firsts] = 0
        runs = extend(runs, earlier)

    buckets = _BANDS * _BAND_SIZE
    least = np.full(len(words.sizes) * buckets, _EMPTY)
    np.minimum.at(least, words.document * buckets + (runs.view(np.int64) & (buckets - 1)), runs)
    sketch = least.reshape(-1, _BANDS, _BAND_SIZE)

    # A text too short to fill its sketch says little, so it must match word for word.
    exact = np.zeros(len(words.sizes), np.uint64)
    exact[words.sizes > 0] = np.add.reduceat(runs, firsts)
    is_short = (sketch == _EMPTY).any(axis=(1, 2))
    bands = np.where(is_short[:, None], exact[:, None], sketch.sum(axis=2))
    return extend(bands, np.arange(_BANDS, dtype=np.uint64))


def is_exact(bands: Array) -> bool:
    """Whether this is a short text's fingerprint, all of which follows from its first band."""
    first, second = bands[:2].tolist()
    return second - first == 1


def recognise(known_bands: Array, prints: Array) -> Array:
    """Whether each fingerprint is that of a known document. `known_bands` is sorted."""
    return (find(known_bands, prints) >= 0).sum(axis=1) >= SHARED_BANDS


def copy_groups(prints: Array) -> Array:
    """A number for each document, shared by its copies, in order of first appearance."""
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    _, first, band = np.unique(prints.ravel(), return_index=True, return_inverse=True)
    # Tying each band to its first holder, not to all of them, keeps this linear.
    holders = (np.arange(prints.size) // _BANDS, first[band] // _BANDS)
    shared = sparse.csr_array((np.ones(prints.size), holders), shape=(len(prints), len(prints)))
    return connected_components(shared >= SHARED_BANDS, directed=False)[1]
