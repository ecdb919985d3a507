"""The few array operations that stand in for loops over words and candidates."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_WORTH_SORTING, _WORTH_PACKING = 1000, 300  # elements


def find(sorted_keys: Array, keys: Array) -> Array:
    """The row of each key in `sorted_keys`, or -1."""
    if not len(sorted_keys):
        return np.full(keys.shape, -1)
    if min(keys.size, len(sorted_keys)) < _WORTH_SORTING:
        rows = sorted_keys.searchsorted(keys)
    else:  # each search then takes nearly the path of the last, which the processor foresees
        rising, places = distinct(keys.ravel())
        rows = sorted_keys.searchsorted(rising)[places].reshape(keys.shape)
    rows[sorted_keys.take(rows, mode="clip") != keys] = -1
    return rows


def pick(values: Array, rows: Array) -> Array:
    """`values[rows]` as floats, with 0 where the row is -1."""
    if not len(values):
        return np.zeros(rows.shape + values.shape[1:], np.float32)
    picked = values.take(rows, axis=0).astype(np.float32, copy=False)
    picked[rows < 0] = 0
    return picked


def pick_columns(table: Array, rows: Array) -> Array:
    """The same for a table, with an array in the shape of `rows` for each of its columns."""
    if not len(table):
        return np.zeros(table.shape[1:] + rows.shape, np.float32)
    picked = table.take(rows.ravel(), axis=0).T.astype(np.float32, order="C")
    picked *= (rows.ravel() >= 0).astype(np.float32)
    return picked.reshape(table.shape[1:] + rows.shape)


def ranges(starts: Array, counts: Array) -> Array:
    """`counts[i]` consecutive integers from each `starts[i]`, joined."""
    offsets = (starts + counts - counts.cumsum()).repeat(counts)
    return offsets + np.arange(len(offsets))


def owners(counts: Array) -> Array:
    """Which run each element of `ranges(starts, counts)` came from."""
    return np.arange(len(counts)).repeat(counts)


def following(values: Array, last: int) -> Array:
    shifted = np.empty_like(values)
    shifted[:-1], shifted[-1:] = values[1:], last
    return shifted


def preceding(values: Array, first: int) -> Array:
    shifted = np.empty_like(values)
    shifted[1:], shifted[:1] = values[:-1], first
    return shifted


def sizes_from(starts: Array, end: int) -> Array:
    """Of stretches that each reach to the next."""
    return following(starts, end) - starts


def runs(values: Array) -> tuple[Array, Array]:
    """The start and the length of each run of equal values."""
    edges = np.empty(len(values) + 1, bool)
    edges[0] = edges[-1] = True
    np.not_equal(values[1:], values[:-1], out=edges[1:-1])
    bounds = edges.nonzero()[0]
    return bounds[:-1], bounds[1:] - bounds[:-1]


def distinct(values: Array) -> tuple[Array, Array]:
    """The sorted distinct values, and each value's place among them: a leaner np.unique."""
    order = values.argsort()
    starts, counts = runs(rising := values[order])
    places = np.empty(len(values), np.int64)
    places[order] = owners(counts)
    return rising[starts], places


def order_within(groups: Array, values: Array) -> Array:
    """The rows by group, and from the greatest value down. Ties keep their order."""
    falling, row_bits = 0 - values.astype(np.float32), len(values).bit_length()
    if len(values) < _WORTH_PACKING or groups.max() >> (30 - row_bits):
        return np.lexsort((falling, groups))
    # Where group, value and row fit in one number, a plain sort does it several times faster.
    bits = falling.view(np.int32)
    keys = (groups.astype(np.int64) << 32) + (bits ^ ((bits >> 31) & 0x7FFFFFFF))
    return np.sort(keys << row_bits | np.arange(len(keys))) & (1 << row_bits) - 1


def rank_within(groups: Array, values: Array) -> Array:
    """Each value's place in its group: 0 for the greatest. Groups are numbered from 0."""
    ranks, sizes = np.empty(len(groups), np.int64), np.bincount(groups)
    ranks[order_within(groups, values)] = np.arange(len(groups))
    return ranks - (sizes.cumsum() - sizes)[groups]


def max_within(groups: Array, values: Array) -> Array:
    """The greatest value of each row's group, or 0 if that is greater."""
    greatest = np.zeros(groups.max(initial=0) + 1, values.dtype)
    np.maximum.at(greatest, groups, values)
    return greatest[groups]


def share_of_max(groups: Array, values: Array) -> Array:
    return values / np.maximum(max_within(groups, values), 1e-9)


def keep_freed_memory() -> None:
    """glibc returns freed memory to the system, and each batch would pay to have it back.

    It keeps up to twice the largest block that it has seen freed: see mallopt(3).
    """
    np.empty(30 * 2**20, np.uint8)
