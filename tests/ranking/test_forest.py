import lightgbm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maui.ranking.trees import Trees

ODD_VALUES = np.array([np.nan, 0, -0.0, 1, -1, 1e-30, 3e38, -3e38], np.float32)


def drawn(random, rows, missing_in):
    """Counts and fractions of either sign, of which the first columns lack some."""
    values = random.normal(size=(rows, 6)).astype(np.float32)
    values[:, ::2] = values[:, ::2].round()
    values[:, :missing_in][random.random((rows, missing_in)) < 0.2] = np.nan
    return values


def own_sums(trees, values):
    return lightgbm.Booster(model_str=trees.text).predict(values, raw_score=True, num_threads=1)


@given(
    seed=st.integers(0, 1000),
    leaves=st.sampled_from([2, 7, 32, 70]),
    rows=st.sampled_from([1, 31, 33, 500]),
    missing_in=st.integers(0, 4),
)
def test_sums_equal_lightgbms_own(seed, leaves, rows, missing_in):
    random = np.random.default_rng(seed)
    taught = drawn(random, 400, missing_in)
    targets = (np.nan_to_num(taught, nan=seed % 3 - 1).sum(axis=1) > random.normal(size=400)) * 1.0
    settings = {"rounds": 5, "num_leaves": leaves, "min_data_in_leaf": 2, "seed": seed}
    trees = Trees.grow(list("abcdef"), taught, targets, settings)

    values = drawn(random, rows, 6)
    limits = np.array(trees.text.partition("\nthreshold=")[2].partition("\n")[0].split(), float)
    near = limits.clip(-3e38, 3e38).astype(np.float32)
    odd = np.concatenate([ODD_VALUES, *(np.nextafter(near, to) for to in (near, -4, 4))])
    odd = odd[~((odd != 0) & (abs(odd) < 1e-34))]  # which LightGBM takes for 0
    values = np.where(random.random(values.shape) < 0.3, random.choice(odd, values.shape), values)
    assert trees.predict(values) == pytest.approx(own_sums(trees, values), abs=1e-12)


def test_so_do_those_of_many_rows_and_large_trees(bundled):
    trees = bundled.model.rankers.main.judge
    values = np.random.default_rng(0).exponential(size=(17_000, len(trees.columns)))
    values = values.astype(np.float32)
    assert np.abs(trees.predict(values) - own_sums(trees, values)).max() < 1e-12


def test_trees_that_found_no_split_give_their_one_value():
    values = np.zeros((50, 1), np.float32)
    trees = Trees.grow(["a"], values, np.arange(50) < 10, {"rounds": 3})
    assert trees.predict(values) == pytest.approx(np.full(50, np.log(10 / 40)))
