"""Learn vectors that put each input near its targets."""

import numpy as np
from scipy import sparse

from maui.support.arrays import Array

DIMENSIONS = 128
_EPOCHS, _BATCH = 5, 512
_SHARPNESS = 10.0  # from a cosine to log-odds
_DROPOUT = 0.1


def unit_rows(vectors: Array) -> tuple[Array, Array]:
    """The vectors at length 1, and their lengths."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + np.float32(1e-6)
    return vectors / lengths, lengths


class _Table:
    """Vectors that learn by Adagrad, with one rate for each."""

    def __init__(self, vectors: Array, rate: float) -> None:
        self.vectors, self._rate = vectors, rate
        self._squares = np.full(len(vectors), 1e-3, np.float32)

    def step(self, rows: Array, gradients: Array) -> None:
        self._squares[rows] += np.einsum("ij,ij->i", gradients, gradients)
        self.vectors[rows] -= gradients * (self._rate / np.sqrt(self._squares[rows]))[:, None]


def embed(
    inputs: sparse.csr_array, targets: sparse.csr_array, descriptions: sparse.csr_array
) -> tuple[Array, Array]:
    """A vector for each feature, and one of length 1 for each target.

    `inputs` is examples by features, `targets` examples by targets, and `descriptions` targets by
    features. An example is the sum of its features. A target is the sum of those that describe it
    and, if it has several examples, a vector of its own. The loss is a softmax over the targets of
    each batch, so the work grows with the examples, and not with examples times targets.
    """
    random = np.random.default_rng(0)
    start = random.standard_normal((inputs.shape[1], DIMENSIONS), np.float32) / DIMENSIONS**0.5
    features = _Table(start.astype(np.float32), 0.5)
    own = _Table(np.zeros((targets.shape[1], DIMENSIONS), np.float32), 0.3)
    has_own = targets.sum(axis=0)[:, None] > 1
    examples = inputs.shape[0]
    for _ in range(_EPOCHS):
        for batch in np.array_split(random.permutation(examples), examples // _BATCH + 1):
            given, right = inputs[batch], targets[batch]
            given.data *= random.random(given.nnz) >= _DROPOUT
            rivals = np.unique(right.indices)
            right, described = right[:, rivals].toarray(), descriptions[rivals]
            example = unit_rows(given @ features.vectors)
            target = unit_rows(own.vectors[rivals] + described @ features.vectors)

            error = np.exp(_SHARPNESS * (example[0] @ target[0].T))
            error *= (right.sum(axis=1) / error.sum(axis=1))[:, None]
            error -= right
            to_example = _through_unit(error @ target[0], *example)
            to_target = _through_unit(error.T @ example[0], *target)
            both = sparse.vstack([given, described], "csr")
            used = np.unique(both.indices)
            features.step(used, both[:, used].T @ np.vstack([to_example, to_target]))
            own.step(rivals, to_target * has_own[rivals])
    return features.vectors, unit_rows(own.vectors + descriptions @ features.vectors)[0]


def _through_unit(gradients: Array, units: Array, lengths: Array) -> Array:
    """The gradients of vectors, from those of the same vectors at length 1."""
    along = np.einsum("ij,ij->i", gradients, units)[:, None]
    return (gradients - units * along) / np.maximum(lengths, 0.1)
