"""Find hashes in a large table in about one step, where a binary search takes seventeen."""

import numpy as np

from maui.support.arrays import Array

_CROWDED = -1


class KeyIndex:
    """Hashes are evenly spread, so their top bits mostly tell the row."""

    def __init__(self, sorted_keys: Array) -> None:
        self._keys = sorted_keys
        bits = len(sorted_keys).bit_length() + 2
        self._shift = 64 - bits
        slots = sorted_keys.view(np.int64) >> self._shift
        self._rows = np.zeros(2**bits, np.int32)
        self._rows[slots] = np.arange(len(slots))
        self._rows[slots[1:][slots[1:] == slots[:-1]]] = _CROWDED

    def rows_of(self, keys: Array) -> Array:
        """The row of each key, or -1."""
        if not len(self._keys):
            return np.full(keys.shape, -1)
        flat = keys.ravel()
        rows = self._rows[flat.view(np.int64) >> self._shift].astype(np.int64)
        crowded = (rows == _CROWDED).nonzero()[0]
        rows[crowded] = self._keys.searchsorted(flat[crowded])
        rows[self._keys.take(rows, mode="clip") != flat] = -1
        return rows.reshape(keys.shape)
