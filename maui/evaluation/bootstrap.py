"""Intervals from resampling the documents."""

import warnings
from collections.abc import Callable, Mapping

import numpy as np

from maui.support.arrays import Array

RESAMPLES = 1000


def with_intervals(
    figures: Callable[[Array], Mapping[str, float]], documents: int
) -> dict[str, float]:
    """Each figure in percent, with the ends of its 95% interval as name_low and name_high.

    `figures` is given how many times each document counts.
    """
    random = np.random.default_rng(0)
    draws = (random.integers(documents, size=documents) for _ in range(RESAMPLES))
    samples = [list(figures(np.bincount(draw, minlength=documents)).values()) for draw in draws]
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # undefined figures
        lows, highs = np.nanpercentile(samples, [2.5, 97.5], axis=0)
    result: dict[str, float] = {}
    for (name, value), low, high in zip(
        figures(np.ones(documents)).items(), lows, highs, strict=True
    ):
        result |= {name: 100 * value, f"{name}_low": 100 * low, f"{name}_high": 100 * high}
    return result


def f_figures(shares: Array, rival: Array | None, weights: Array) -> dict[str, float]:
    """`shares` has a row of precisions and one of recalls. A rival's difference is paired."""
    precision, recall = shares @ weights / weights.sum()
    f = 2 * precision * recall / (precision + recall) if precision else 0.0
    figures = {"precision": precision, "recall": recall, "f": f}
    if rival is not None:
        figures["f_difference"] = f - f_figures(rival, None, weights)["f"]
    return figures
