"""Send many rows down LightGBM's trees at once, with a bit for each row.

LightGBM walks one row down one tree at a time, and the processor mispredicts most turns. Here a
node holds the set of rows that reach it, and one AND parts that set between its children. The
sums are LightGBM's own, several times sooner, and tagging need not import it.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from maui.support.arrays import Array, distinct, owners, ranges, runs

_PACK = 32  # rows, whose bits make one number of a set
_GROUP = 8  # tests that share one copy of their column
_MOST_ROWS, _CACHE_BYTES = 16_384, 1_600_000  # so that arrays stay in the processor's cache
_MISSING_GOES_LEFT, _KNOWS_MISSING = 2, 8  # flags in LightGBM's decision_type
# The rows of the table of sets: none, all, and then for each split those that pass and that fail.
_NONE, _ALL, _SPLITS = range(3)


class _Splits(NamedTuple):
    """A row per split. A child is another split's row, or `~n` for leaf `n` of all the trees."""

    column: Array
    threshold: Array  # a value goes left if it is at most this
    missing_goes_left: Array
    left: Array
    right: Array


@dataclass(frozen=True)
class Forest:
    """For trees of up to 256 leaves, on numerical columns."""

    # A row per group of tests on one column. A value passes a test if it exceeds the limit.
    columns: Array
    limits: Array
    tests: Array  # that of each split, from the roots down
    levels: list[tuple[slice, Array]]  # the splits of one depth, and the set that reaches each
    # For each bit of a leaf's number in its tree: the sets of the leaves that have it, by tree.
    leaves_with_bit: Array
    first_leaves: Array  # a row per tree
    leaf_values: Array

    @classmethod
    @np.errstate(over="ignore")  # a split between missing values and all others has a huge limit
    def parse(cls, text: str) -> Self:
        """From LightGBM's own model format."""
        sizes = _field(text, "num_leaves", np.int64)
        first_leaves, first_splits = sizes.cumsum() - sizes, (sizes - 1).cumsum() - (sizes - 1)
        splits = _splits(text, first_leaves, first_splits, owners(sizes - 1))
        order, levels, leaf_sets = _descend(splits, first_splits[sizes > 1], int(sizes.sum()))

        width = 1 + int(_field(text, "max_feature_idx", np.int64)[0])
        # A missing value passes no test. Where it must go right, passing has to mean left, so the
        # test is made on the column's negative. Those follow the columns.
        negated = np.nextafter(-splits.threshold, -np.inf)
        limits = np.where(splits.missing_goes_left, splits.threshold, negated)
        columns = splits.column + width * ~splits.missing_goes_left
        columns, limits, tests = _grouped(columns[order], limits[order])

        return cls(
            columns,
            limits,
            tests,
            levels,
            _by_bit(leaf_sets, sizes),
            first_leaves.astype(np.min_scalar_type(sizes.sum()))[:, None],
            _field(text, "leaf_value", np.float64),
        )

    def sums(self, values: Array) -> Array:
        """Each row's leaf values, added up."""
        sums = np.empty(len(values) + _PACK)
        for at in range(0, len(values), _MOST_ROWS):
            outcomes = self._outcomes(values[at : at + _MOST_ROWS])
            step = max(1, _CACHE_BYTES // 4 // (2 * len(self.tests) + 1))
            for pack in range(0, outcomes.shape[1], step):
                leaves = self._leaves(outcomes[:, pack : pack + step])
                own = sums[at + pack * _PACK :][: leaves.shape[1]]
                self.leaf_values.take(leaves).sum(axis=0, out=own)
        return sums[: len(values)]

    def _outcomes(self, values: Array) -> Array:
        """For each test, the set of rows that pass it."""
        rows, width = values.shape
        packs = -(-rows // _PACK)
        signed = np.zeros((2 * width, 1, packs * _PACK), np.float32)
        signed[:width, 0, :rows] = values.T
        np.negative(signed[:width], out=signed[width:])
        step = _CACHE_BYTES // (_GROUP * packs * _PACK)
        passing = [
            np.packbits(signed.take(self.columns[at : at + step], 0) > self.limits[at : at + step])
            for at in range(0, len(self.columns) or 1, step)
        ]
        return np.concatenate(passing).view(np.uint32).reshape(-1, packs)

    def _leaves(self, outcomes: Array) -> Array:
        """For each tree, the leaf that each row ends in."""
        packs, count = outcomes.shape[1], len(self.tests)
        passing = outcomes.take(self.tests, axis=0)
        sets = np.empty((_SPLITS + 2 * count, packs), np.uint32)
        sets[_NONE], sets[_ALL] = 0, 2**_PACK - 1
        passed, failed = sets[_SPLITS : _SPLITS + count], sets[_SPLITS + count :]
        for level, sources in self.levels:
            here = sets.take(sources, axis=0)
            np.bitwise_xor(here, np.bitwise_and(here, passing[level], passed[level]), failed[level])

        with_bit = np.bitwise_or.reduce(sets.take(self.leaves_with_bit, axis=0))
        # Eight rows' bytes are shifted as one number.
        shape = (len(with_bit), len(self.first_leaves) * packs * _PACK // 8)
        bits = np.unpackbits(with_bit.view(np.uint8)).view(np.uint64).reshape(shape)
        bits <<= np.arange(len(bits), dtype=np.uint64)[:, None]
        numbers = np.bitwise_or.reduce(bits).view(np.uint8)
        return numbers.reshape(-1, packs * _PACK) + self.first_leaves


def _field(text: str, name: str, dtype: type) -> Array:
    """That of every tree, end to end."""
    return np.fromstring(" ".join(re.findall(f"\n{name}=(.*)", text)), dtype, sep=" ")


def _splits(text: str, first_leaves: Array, first_splits: Array, tree: Array) -> _Splits:
    exact, kinds = _field(text, "threshold", np.float64), _field(text, "decision_type", np.int64)
    near = exact.astype(np.float32)
    left, right = (
        np.where(child < 0, child - first_leaves[tree], child + first_splits[tree])
        for child in (_field(text, f"{side}_child", np.int64) for side in ("left", "right"))
    )
    return _Splits(
        _field(text, "split_feature", np.int64),
        np.where(near > exact, np.nextafter(near, -np.inf), near),
        # A split that met no missing value in training takes one for 0.
        np.where(kinds & _KNOWS_MISSING, kinds & _MISSING_GOES_LEFT != 0, exact >= 0),
        left,
        right,
    )


def _grouped(columns: Array, limits: Array) -> tuple[Array, Array, Array]:
    """The distinct tests in groups: each group's column and limits, and each split's test."""
    ids, tests = distinct(columns << 32 | limits.view(np.uint32))
    starts, sizes = runs(ids >> 32)
    groups = -(-sizes // _GROUP)
    places = ranges((groups.cumsum() - groups) * _GROUP, sizes)
    padded = np.zeros(groups.sum() * _GROUP, np.float32)
    padded[places] = ids.astype(np.uint32).view(np.float32)
    return (ids[starts] >> 32).repeat(groups), padded.reshape(-1, _GROUP, 1), places[tests]


def _descend(
    splits: _Splits, roots: Array, leaves: int
) -> tuple[Array, list[tuple[slice, Array]], Array]:
    """The splits by depth, their levels, and the set that reaches each leaf."""
    count, leaf_sets = len(splits.column), np.full(leaves, _ALL)
    on_pass = np.where(splits.missing_goes_left, splits.right, splits.left)
    on_fail = np.where(splits.missing_goes_left, splits.left, splits.right)
    order, levels = np.empty(count, np.int64), []
    here, sources, done = roots, np.full(len(roots), _ALL), 0
    while len(here):
        level = slice(done, done + len(here))
        done = level.stop
        order[level] = here
        levels.append((level, sources))
        passed = _SPLITS + np.arange(level.start, done)
        children, sets = np.append(on_pass[here], on_fail[here]), np.append(passed, passed + count)
        leaf_sets[~children[children < 0]] = sets[children < 0]
        here, sources = children[children >= 0], sets[children >= 0]
    return order, levels, leaf_sets


def _by_bit(leaf_sets: Array, sizes: Array) -> Array:
    """Half of the leaves, by bits, by trees. A tree with fewer leaves is filled with empty sets."""
    bits = np.arange(int(sizes.max() - 1).bit_length())
    numbered = np.full((1 << len(bits), len(sizes)), _NONE)
    numbered[ranges(np.zeros_like(sizes), sizes), owners(sizes)] = leaf_sets
    _, having = (np.arange(len(numbered)) >> bits[:, None] & 1).nonzero()
    return numbered[having].reshape(len(bits), len(numbered) // 2, len(sizes)).swapaxes(0, 1).copy()
