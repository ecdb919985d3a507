"""Turn a ranker's raw scores into the chance that taggers would agree on the tag."""

from dataclasses import dataclass

import numpy as np

from maui.support.arrays import Array

TOP = 12  # the tags of each document that calibration is about


def sigmoid(margins: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(margins / 2)


@dataclass(frozen=True)
class Calibration:
    """Platt scaling: a straight line on the log-odds."""

    slope: float = 1.0
    intercept: float = 0.0

    @classmethod
    def fit(cls, margins: Array, agreed: Array) -> "Calibration":
        """Logistic regression by Newton's method, drawn towards no change when data is scarce."""
        inputs = np.column_stack([margins, np.ones(len(margins))])
        unchanged, pull = np.array([1.0, 0.0]), np.array([10.0, 3.0])
        line = unchanged
        for _ in range(50):
            chance = sigmoid(inputs @ line)
            gradient = inputs.T @ (chance - agreed) + pull * (line - unchanged)
            curvature = (inputs.T * chance * (1 - chance)) @ inputs + np.diag(pull)
            step = np.linalg.solve(curvature, gradient)
            line = line - step / max(1, 2 * np.abs(step).max())
        return cls(max(float(line[0]), 0.1), float(line[1]))

    def __call__(self, margins: Array) -> Array:
        return sigmoid(self.slope * margins + self.intercept)
