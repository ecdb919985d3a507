"""Trees, which LightGBM grows and explains. It is set up to be repeatable and quiet."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any

import numpy as np

from maui.errors import MauiError
from maui.features.family import Columns
from maui.features.knowledge import Features
from maui.ranking.forest import Forest
from maui.ranking.ranker import matrix
from maui.support.arrays import Array

# One thread: the jobs are small, and a process that has run OpenMP threads cannot safely fork.
_ALWAYS = {
    "objective": "cross_entropy",
    "deterministic": True,
    "force_col_wise": True,  # as repeatable as by rows, and quicker when a tree sees few columns
    "num_threads": 1,
    "max_bin": 63,
    "verbosity": -1,
}


@dataclass(frozen=True)
class Trees:
    columns: list[str]
    text: str  # LightGBM's own model format
    checksum: int  # of the text, since LightGBM aborts the process on some malformed ones

    def __post_init__(self) -> None:
        if zlib.crc32(self.text.encode()) != self.checksum:
            raise ValueError("the trees do not match their checksum")
        if f"\nfeature_names={' '.join(self.columns)}\n" not in self.text:
            raise ValueError("the trees read other columns")

    @classmethod
    def grow(
        cls,
        columns: Sequence[str],
        values: Array,
        targets: Array,
        settings: Mapping[str, Any],
        start: Array | None = None,
    ) -> "Trees":
        """`start` holds log-odds to build on, which the caller must add to the margins later."""
        lightgbm = _lightgbm()
        settings = {**_ALWAYS, **settings}
        rounds = settings.pop("rounds")
        data = lightgbm.Dataset(values, targets, init_score=start, feature_name=list(columns))
        text = lightgbm.train(settings, data, rounds, keep_training_booster=True).model_to_string()
        return cls(list(columns), text, zlib.crc32(text.encode()))

    def margins(self, features: Features) -> Array:
        """Each candidate's log-odds."""
        return self.predict(matrix(features, self.columns))

    def predict(self, values: Array) -> Array:
        return self._forest.sums(values) if len(values) else np.zeros(0)

    def contributions(self, features: Features) -> Columns:
        """What each column adds to each candidate's log-odds."""
        return self.contributions_of(matrix(features, self.columns))

    def contributions_of(self, values: Array) -> Columns:
        shares = self._booster.predict(values, pred_contrib=True, num_threads=1)
        return dict(zip(self.columns, shares.T[:-1], strict=True))

    @cached_property
    def _forest(self) -> Forest:
        return Forest.parse(self.text)

    @cached_property
    def _booster(self) -> Any:
        return _lightgbm().Booster(model_str=self.text)


def _lightgbm() -> ModuleType:
    try:
        import lightgbm
    except OSError as error:
        raise MauiError(
            "LightGBM needs the OpenMP library, which is missing. Install it: "
            f"`apt install libgomp1`, `dnf install libgomp` or `brew install libomp`. ({error})"
        ) from None
    return lightgbm
