"""Find hashes in a large table in about one step, where a binary search takes seventeen."""

import numpy as np

from maui.support.arrays import Array


class KeyIndex:
    """Hashes are evenly spread, so their top bits mostly tell the row."""

    def __init__(self, sorted_keys: Array) -> None:
        self._keys = sorted_keys
        bits = len(sorted_keys).bit_length() + 1
        self._shift = 64 - bits
        slots = sorted_keys.view(np.int64) >> self._shift
        self._first_rows = np.full(2**bits, len(slots) - 1, np.int32)
        np.minimum.at(self._first_rows, slots, np.arange(len(slots), dtype=np.int32))

    def __len__(self) -> int:
        return len(self._keys)

    def rows_of(self, keys: Array) -> Array:
        """The row of each key, or -1."""
        if not len(self._keys):
            return np.full(keys.shape, -1)
        flat = keys.ravel()
        rows = self._first_rows[flat.view(np.int64) >> self._shift].astype(np.int64)
        rows += self._keys[rows] < flat
        # Few slots have more than two keys.
        further = (self._keys.take(rows, mode="clip") < flat).nonzero()[0]
        rows[further] = self._keys.searchsorted(flat[further])
        rows[self._keys.take(rows, mode="clip") != flat] = -1
        return rows.reshape(keys.shape)
