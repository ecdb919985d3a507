import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from maui.support.arrays import find, rank_within
from maui.support.key_index import KeyIndex
from maui.support.matrices import best_per_row
from maui.support.tally import Tally


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(-5, 5)), max_size=30))
def test_ranks_equal_those_of_a_plain_sort(pairs):
    groups, values = np.array(pairs, int).reshape(-1, 2).T
    expected = [
        sum(g == group and (-v, j) < (-value, i) for j, (g, v) in enumerate(pairs))
        for i, (group, value) in enumerate(pairs)
    ]
    assert rank_within(groups, values / 4).tolist() == expected


def test_best_per_row_keeps_only_positive_scores_and_cuts_ties():
    scores = sparse.csr_array(np.array([[0, 2, 2, 2, 3], [-1, 0, 0, 1, 0]], float))
    rows, columns, values = best_per_row(scores, 2)
    assert list(zip(rows, columns, values, strict=True)) == [(0, 1, 2), (0, 4, 3), (1, 3, 1)]


def test_a_full_tally_forgets_its_rarest_keys():
    tally = Tally(capacity=4)
    for rare in range(100, 200):
        tally.add(np.array([1, 2, 2, rare], np.uint64))
    keys, counts, _ = tally.totals()
    assert len(keys) == 4
    assert (keys[:2].tolist(), counts[:2, 0].tolist()) == ([1, 2], [100, 200])


@pytest.mark.parametrize("most_groups", [5, 2**20])
def test_many_ranks_equal_those_of_each_group_alone(most_groups):
    random = np.random.default_rng(0)
    groups = random.choice(random.integers(most_groups, size=20), 2000)
    values = random.choice([-2.5, -0.0, 0.0, 1e-9, 3.0], 2000)
    ranks = rank_within(groups, values)
    for own in (groups == group for group in set(groups)):
        assert ranks[own].tolist() == np.argsort(-values[own], kind="stable").argsort().tolist()


@given(st.integers(0, 1000), st.sampled_from([0, 1, 50, 3000]), st.sampled_from([2**64, 2**13]))
def test_both_searches_agree_with_a_dictionary(seed, size, spread):
    """Keys that are not spread over all their bits crowd into one slot of the index."""
    random = np.random.default_rng(seed)
    known = np.unique(random.integers(spread, size=size, dtype=np.uint64))
    others = random.integers(spread, size=1500, dtype=np.uint64)
    asked = random.choice(
        np.concatenate([known, others, np.array([0, 2**64 - 1], np.uint64)]), (3, 500)
    )
    row_of = {key: row for row, key in enumerate(known.tolist())}
    expected = [[row_of.get(key, -1) for key in keys] for keys in asked.tolist()]
    assert find(known, asked).tolist() == KeyIndex(known).rows_of(asked).tolist() == expected
