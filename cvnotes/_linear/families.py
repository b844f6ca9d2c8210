"""Linear models that can share one factorisation, and the columns they are fitted on.

Every array here has data sets as its first axis, so that one call serves many.
A family supplies three things: columns that are safe to compute with (and the noise
that rounding left in each), a change of columns for when they are nearly dependent
after all, and a `filters` step that turns one factorisation into each model's fit.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .._checks.inputs import Array

Expand = Callable[[Array], Array]
CHUNK_ROWS = 1000
EPSILON = np.finfo(float).eps
# Penalties within this factor of each other share a factorisation at full accuracy.
PENALTY_RANGE = 1e8


def chunks(n_rows: int) -> list[slice]:
    """Cut the rows into pieces whose temporary arrays stay in the cache."""
    return [slice(start, start + CHUNK_ROWS) for start in range(0, n_rows, CHUNK_ROWS)]


class Degrees(tuple[int, ...]):
    """The degrees of polynomials in one x. Each uses the first columns of the next."""

    def width(self, X: Array) -> int:
        return max(self) + 1

    def columns(self, X: Array, order: Array | None) -> tuple[Array, Expand, float]:
        """Return the columns for X's rows in `order`, and a maker of them for new rows.

        A spare last column is left for y, so that one product gives every sum needed.
        Column j + 1 is column j times (x - knot), where the knot is the x at which
        column j is largest (a Newton basis on Leja points). Products of differences
        keep their digits under any offset or clustering, where powers of x do not.
        """
        if X.shape[-1] != 1:
            raise ValueError("Polynomial takes one column. For more, use LeastSquares.")
        x = X[..., 0] if order is None else X[..., 0].take(order, axis=1)
        starts, width = np.arange(0, x.size, x.shape[1])[:, None], self.width(X)
        table = np.empty((width + 1, *x.shape))
        table[0] = 1
        knot, steps = x.min(axis=1, keepdims=True), []
        for j in range(1, width):
            column = np.subtract(x, knot, out=table[j])
            column *= table[j - 1]
            peak = starts + np.abs(column).argmax(axis=1, keepdims=True)
            height = column.take(peak)
            if np.count_nonzero(height) < len(x):
                raise ValueError(
                    f"degree={width - 1} needs {width} distinct x values, but a "
                    f"training set has only {j}. Lower the degree, or train on more."
                )
            column /= height
            steps.append((knot, height))
            knot = x.take(peak)
        expand = partial(_newton_columns, len(X), steps)
        return table.transpose(1, 2, 0), expand, 0.0

    def penalty(self, width: int) -> Array:
        return np.zeros((1, 0, width))

    def orthogonalise(self, columns: Array, noise: Any) -> tuple[Array, Array]:
        # A triangular change keeps the columns in order of degree.
        change = np.linalg.inv(np.linalg.qr(columns, mode="r"))
        return change, self.penalty(columns.shape[-1])

    def filters(self, directions: Array, penalty: Array) -> tuple[Array, Array]:
        used = np.arange(directions.shape[-1])[:, None] <= np.array(self)
        return directions, used.astype(float)


class Penalties(tuple[float, ...]):
    """The similar penalties of some ridge fits. Least squares has a penalty of 0.

    A penalty is held as extra rows R, so that it adds RᵀR to the Gram matrix.
    """

    @property
    def middle(self) -> float:
        return min(self) ** 0.5 * max(self) ** 0.5

    def width(self, X: Array) -> int:
        return X.shape[-1] + 1

    def columns(self, X: Array, order: Array | None) -> tuple[Array, Expand, Array]:
        centre = np.ones((1, X.shape[1])) @ X / X.shape[1]
        # Centring removes an offset, but not the rounding error that came with it.
        noise = np.concatenate([np.zeros((len(X), 1)), abs(centre[:, 0])], 1) * EPSILON
        return _centred(centre, X, order, spare=1), partial(_centred, centre), noise

    def penalty(self, width: int) -> Array:
        return self.middle**0.5 * np.eye(width)[None, 1:]  # The intercept goes free.

    def orthogonalise(self, columns: Array, noise: Any) -> tuple[Array, Array]:
        n_sets, n_rows, width = columns.shape
        size = min(n_rows, width)
        change = np.zeros((n_sets, width, size))
        penalty = np.zeros((n_sets, size, size))
        for index, table in enumerate(columns[..., 1:]):
            centre = table.mean(axis=0)
            basis, root = _row_space(table - centre, noise[index, 1:])
            rank = basis.shape[1]
            shrink = self.middle**0.5 * np.eye(rank)
            inverse = np.linalg.inv(np.linalg.qr(np.vstack([root, shrink]), mode="r"))
            slopes, kept = basis @ inverse, slice(1, rank + 1)
            change[index, 0, 0] = 1
            change[index, 0, kept], change[index, 1:, kept] = -centre @ slopes, slopes
            # Spare columns are zero; a unit penalty keeps their coefficients so.
            penalty[index, 1:, 1:] = np.eye(size - 1)
            penalty[index, kept, kept] = shrink @ inverse
        return change, penalty

    def filters(self, directions: Array, penalty: Array) -> tuple[Array, Array]:
        if min(self) == max(self):
            return directions, np.ones((directions.shape[-1], len(self)))
        # Rotate so that a change of penalty only rescales each direction.
        root = penalty @ directions
        penalised, rotation = np.linalg.eigh(root.mT @ root)
        change = np.array(self) / self.middle - 1
        return directions @ rotation, 1 / (1 + penalised[..., None] * change)


def _newton_columns(n_sets: int, steps: list[tuple[Array, Array]], X: Array) -> Array:
    table = np.ones((len(steps) + 1, n_sets, X.shape[1]))
    for j, (knot, height) in enumerate(steps):
        table[j + 1] = (X[..., 0] - knot) * table[j] / height
    return table.transpose(1, 2, 0)


def _centred(centre: Array, X: Array, order: Any = None, spare: int = 0) -> Array:
    table = np.empty((len(centre), X.shape[1], 1 + X.shape[2] + spare))
    for at in chunks(X.shape[1]):
        rows = at if order is None else order[at]
        np.subtract(X[:, rows], centre, out=table[:, at, 1 : 1 + X.shape[2]])
        table[:, at, 0] = 1
    return table


def _row_space(centred: Array, noise: Array) -> tuple[Array, Array]:
    """Find the slopes that the data can determine, by one SVD of scaled columns.

    Returns an orthonormal basis B for them, in the original units so that the fit
    is the one of least norm, and a small matrix with the Gram matrix of centred @ B.
    """
    from scipy.linalg import qr

    n_rows, n_columns = centred.shape
    scale = np.abs(centred).max(axis=0)
    scale[scale <= 4 * noise] = 0  # Such a column is a constant.
    divisor = np.where(scale > 0, scale, np.inf)
    triangle = np.linalg.qr(centred / divisor, "r")
    _, strength, rows = np.linalg.svd(triangle, full_matrices=False)
    inherited = np.linalg.norm(rows * noise / divisor, axis=1) * 2 * n_rows**0.5
    is_real = strength > inherited + strength[0] * EPSILON * max(*centred.shape, 50)
    kept = np.flatnonzero(is_real[: n_rows - 1])
    rows, strength, rank = rows[kept] * scale, strength[kept], len(kept)
    basis = np.eye(n_columns, rank)
    if 0 < rank < n_columns:
        # Sorting and pivoting stop large columns from swamping small ones.
        order = np.argsort(-scale)
        basis[order] = qr(rows.T[order], mode="economic", pivoting=True)[0]
    return basis, strength[:, None] * (rows @ basis)


Family = Degrees | Penalties


def gather(singles: dict[int, Family]) -> list[tuple[Family, list[int]]]:
    """Merge families of one model each, and say which keys went into each merger."""
    degrees = {at: f[0] for at, f in singles.items() if isinstance(f, Degrees)}
    alphas = {at: f[0] for at, f in singles.items() if isinstance(f, Penalties)}
    families: list[tuple[Family, list[int]]] = []
    while alphas:
        ceiling = min(alphas.values()) * PENALTY_RANGE
        band = [at for at, alpha in alphas.items() if alpha <= ceiling]
        families.append((Penalties(map(alphas.pop, band)), band))
    if degrees:
        families.append((Degrees(degrees.values()), list(degrees)))
    return families
