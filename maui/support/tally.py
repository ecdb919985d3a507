"""Count keys from a stream in bounded memory."""

import numpy as np

from maui.support.arrays import Array, runs


class Tally:
    """Sums of counts by key. Past its capacity it forgets the keys with the lowest first count."""

    def __init__(self, capacity: int, columns: int = 1, labels: int = 0) -> None:
        self._capacity = capacity
        self._parts = [
            (
                np.zeros(0, np.uint64),
                np.zeros((0, columns), np.uint32),
                np.zeros((0, labels), np.uint64),
            )
        ]
        self._waiting = 0

    def add(self, keys: Array, counts: Array | None = None, labels: Array | None = None) -> None:
        """`counts` and `labels` have a row per key. A key always comes with the same labels."""
        counts = np.ones((len(keys), 1), np.uint32) if counts is None else counts.astype(np.uint32)
        labels = np.zeros((len(keys), 0), np.uint64) if labels is None else labels
        self._parts.append((keys, counts, labels))
        self._waiting += len(keys)
        if self._waiting > max(len(self._parts[0][0]), self._capacity // 4):
            self.totals()

    def totals(self) -> tuple[Array, Array, Array]:
        """The sorted keys, their counts and their labels."""
        keys, counts, labels = map(np.concatenate, zip(*self._parts, strict=True))
        order = keys.argsort()
        starts, _ = runs(keys[order])
        if len(keys):
            counts = np.add.reduceat(counts[order], starts, dtype=np.uint32)
        keys, labels = keys[order[starts]], labels[order[starts]]
        if len(keys) > self._capacity:
            kept = np.sort(np.argsort(counts[:, 0], kind="stable")[-self._capacity :])
            keys, counts, labels = keys[kept], counts[kept], labels[kept]
        self._parts, self._waiting = [(keys, counts, labels)], 0
        return keys, counts, labels
