"""Intervals and p-values from resampling the documents."""

import warnings
from collections.abc import Callable, Mapping

import numpy as np

from maui.support.arrays import Array

RESAMPLES = 1000

Figures = Callable[[Array], Mapping[str, float]]  # from how many times each document counts


def with_intervals(
    figures: Figures, documents: int, rival: Figures | None = None, compared: tuple[str, ...] = ()
) -> dict[str, float]:
    """Each figure x in percent, with the ends of its 95% interval as x_low and x_high.

    With a rival, each of `compared` has x_difference, on the same resamples, and x_p_value. The
    first of those is also plain p_value.
    """

    def measured(weights: Array) -> dict[str, float]:
        own, other = dict(figures(weights)), rival(weights) if rival else {}
        return own | {f"{name}_difference": own[name] - other[name] for name in compared if other}

    random, whole = np.random.default_rng(0), measured(np.ones(documents))
    draws = (random.integers(documents, size=documents) for _ in range(RESAMPLES))
    samples = np.array(
        [list(measured(np.bincount(d, minlength=documents)).values()) for d in draws]
    )
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # undefined figures
        lows, highs = np.nanpercentile(samples, [2.5, 97.5], axis=0)
    result: dict[str, float] = {}
    for (name, value), low, high, drawn in zip(whole.items(), lows, highs, samples.T, strict=True):
        result |= {name: 100 * value, f"{name}_low": 100 * low, f"{name}_high": 100 * high}
        if name.endswith("_difference"):
            rarer_side = min(np.sum(drawn <= 1e-12), np.sum(drawn >= -1e-12))
            # However alike the resamples, n documents can show no more than n coins would.
            p_value = min(max((1 + 2 * rarer_side) / (1 + RESAMPLES), 0.5 ** (documents - 1)), 1.0)
            result[name.replace("difference", "p_value")] = p_value
            result.setdefault("p_value", p_value)
    return result


def f_figures(shares: Mapping[str, Array], weights: Array) -> dict[str, float]:
    """The mean of each document's figures, and F: the harmonic mean of precision's and recall's."""
    means = {name: values @ weights / weights.sum() for name, values in shares.items()}
    precision, recall = means.pop("precision"), means.pop("recall")
    f = 2 * precision * recall / (precision + recall) if precision else 0.0
    return {"precision": precision, "recall": recall, "f": f, **means}
