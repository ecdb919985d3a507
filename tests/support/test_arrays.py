import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from maui.support.arrays import rank_within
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
