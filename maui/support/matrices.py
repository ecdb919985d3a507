"""Operations on sparse matrices. SciPy is slow to import, so only what needs them comes here."""

import numpy as np
from scipy.sparse import csr_array

from maui.support.arrays import Array, find, owners, pick, rank_within


def sparse_rows(rows: Array, columns: Array, values: Array, shape: tuple[int, int]) -> csr_array:
    """A matrix with 32-bit indices: with wider ones, SciPy copies its partner in every product."""
    order = (rows.astype(np.int64) * shape[1] + columns).argsort(kind="stable")
    starts = rows[order].searchsorted(np.arange(shape[0] + 1)).astype(np.int32)
    matrix = csr_array(
        (values[order].astype(np.float32), columns[order].astype(np.int32), starts), shape
    )
    matrix.sum_duplicates()
    return matrix


def best_per_row(scores: csr_array, most: int) -> tuple[Array, Array, Array]:
    """The rows, columns and values of the `most` greatest positive scores in each row."""
    cells = (scores.data > 0).nonzero()[0]
    rows = cell_rows(scores)[cells]
    kept = rank_within(rows, scores.data[cells]) < most
    return rows[kept], scores.indices[cells[kept]], scores.data[cells[kept]]


def cells_at(matrix: csr_array, rows: Array, columns: Array) -> Array:
    """`matrix[rows, columns]`, for a matrix whose indices are sorted."""
    width = np.int64(matrix.shape[1])
    places = cell_rows(matrix) * width + matrix.indices
    return pick(matrix.data, find(places, rows * width + columns))


def with_values(matrix: csr_array, values: Array) -> csr_array:
    """The same cells, with other values."""
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)


def cell_rows(matrix: csr_array) -> Array:
    """The row of each stored cell."""
    return owners(np.diff(matrix.indptr))
