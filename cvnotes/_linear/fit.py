"""Fit a family of linear models to a stack of data sets, with one factorisation each.

X is (data sets, rows, columns), y is (data sets, rows), and results are
(data sets, rows, models).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np

from .._checks.inputs import Array
from .families import Expand, Family, Penalties
from .roots import inverse_root

# Inflation is the factor by which dependent columns magnify rounding error.
ORTHOGONALISE_ABOVE = 1e3
REFIT_ABOVE = 1e6  # Beyond this a shortcut could keep fewer than 8 digits.


@dataclass
class Solution:
    """Model m's inverse Gram matrix is directions @ diag(filters[m]) @ directionsᵀ."""

    directions: Array
    filters: Array
    inflation: Array

    def coefficients(self, moments: Array) -> Array:
        return self.directions @ (self.filters * (self.directions.mT @ moments))


def solve(family: Family, gram: Array, penalty: Array, scale: Array) -> Solution:
    """Factorise penalised Gram matrices, whose rounding error goes with `scale`."""
    directions, failure = inverse_root(gram)
    directions, filters = family.filters(directions, penalty)
    variances = np.square(directions) @ filters.max(axis=-1, keepdims=True)
    return Solution(directions, filters, (variances[..., 0] * scale).max(-1) + failure)


def stacks(sizes: list[int], *tables: Array) -> Iterator[tuple[slice, list[Array]]]:
    """Cut tables into blocks of rows, and stack each run of blocks that have one size.

    Yields which blocks they are, and views of them as [block, data set, row, column].
    """
    block = row = 0
    for size, run in groupby(sizes):
        count = len(list(run))
        rows, shape = slice(row, row + count * size), (len(tables[0]), count, size)
        views = [t[:, rows].reshape(*shape, t.shape[2]).swapaxes(0, 1) for t in tables]
        yield slice(block, block + count), views
        block, row = block + count, rows.stop


class Fit:
    """A family fitted to all the rows, with what the shortcuts need to remove some.

    Given an `order` of the rows that starts with folds of some `sizes`, it is fitted
    instead without each fold, and `solution` has folds as a first axis.
    """

    identity = 1  # Held-out residuals are (identity - hat matrix)⁻¹ residuals.

    def __init__(
        self, family: Family, X: Array, y: Array, order: Any = None, sizes: Any = ()
    ) -> None:
        self._sizes = [*sizes, y.shape[1] - sum(sizes)]
        y = y if order is None else y.take(order, axis=1)
        self.level = y.sum(axis=1)[:, None, None] / y.shape[1]
        table, self._expand, noise = family.columns(X, order)
        np.subtract(y[..., None], self.level, out=table[..., -1:])
        self._change: Array | None = None
        n_rows, width = y.shape[1], table.shape[2] - 1
        # A column that is little but noise then counts as ill-conditioned too.
        floor = noise**2 * (n_rows * REFIT_ABOVE)
        penalty = family.penalty(width)
        if width > n_rows or not self._solve(family, table, penalty, floor):
            self._change, penalty = family.orthogonalise(table[..., :-1], noise)
            table = np.concatenate([table[..., :-1] @ self._change, table[..., -1:]], 2)
            self._solve(family, table, penalty, 0)

    def _solve(self, family: Family, table: Array, penalty: Array, floor: Any) -> bool:
        """Fit the last column to the others, and say whether they served well."""
        self.columns, self.centred_y = table[..., :-1], table[..., -1:]
        parts = np.concatenate([t.mT @ t for _, (t,) in stacks(self._sizes, table)])
        sums = parts.sum(axis=0)
        sums[:, :-1, :-1] += penalty.mT @ penalty
        scale = sums.diagonal(0, 1, 2)[:, :-1] + floor
        if len(parts) > 1:
            sums = sums - parts[:-1]
        self.moment = sums[..., :-1, -1:]
        self.solution = solve(family, sums[..., :-1, :-1], penalty, scale)
        # Removing rows only adds inflation, so one sound part vouches for the whole.
        least = self.solution.inflation.reshape(-1, len(scale)).min(axis=0)
        return bool(least.max() < ORTHOGONALISE_ABOVE)

    def rotated(self, rows: slice | Array) -> Array:
        """Return a copy of some rows, in terms of the solution's directions."""
        return self.columns[:, rows] @ self.solution.directions

    def residuals(self, rows: slice = slice(None)) -> Array:
        coefficients = self.solution.coefficients(self.moment)
        return self.centred_y[:, rows] - self.columns[:, rows] @ coefficients

    def predictor(self) -> "Predictor":
        coefficients = self.solution.coefficients(self.moment)
        if self._change is not None:
            coefficients = self._change @ coefficients
        return Predictor(self._expand, coefficients, self.level)


@dataclass
class Predictor:
    """All that a fit needs in order to predict: the training rows are not kept."""

    expand: Expand
    coefficients: Array
    level: Array

    def predict(self, X: Array) -> Array:
        return self.level + self.expand(X) @ self.coefficients

    def residuals(self, X: Array, y: Array) -> Array:
        # Removing the level first keeps the digits under a huge offset in y.
        return (y[..., None] - self.level) - self.expand(X) @ self.coefficients


class WideFit:
    """Like `Fit`, for one data set with more columns than rows, by way of row pairs.

    With K the Gram matrix of the centred rows and A = (K + alpha)⁻¹, the residuals are
    alpha A y and one minus the hat matrix is alpha A. The alphas cancel in a held-out
    residual, so minus A serves as the hat matrix, and nothing is subtracted from a
    leverage that is all but 1.
    """

    identity = 0

    def __init__(self, family: Penalties, X: Array, y: Array) -> None:
        self._centre, self._level = X[0].mean(axis=0), y.mean()
        self._centred, n_rows = X[0] - self._centre, y.size
        kernel = self._centred @ self._centred.T
        # Centring leaves K blind to the intercept. Give that direction a middling size.
        kernel += (filler := np.trace(kernel) / n_rows**2)
        kernel.flat[:: n_rows + 1] += family.middle
        penalty = family.middle**0.5 * np.eye(n_rows)
        found = solve(family, kernel, penalty, kernel.diagonal())
        self.can_predict = found.inflation < REFIT_ABOVE
        if not self.can_predict:  # K squares the condition number. An SVD does not.
            rows = np.vstack([self._centred.T, np.full(n_rows, filler**0.5)])
            _, roots, turned = np.linalg.svd(np.linalg.qr(rows, "r"))
            filters = 1 / (roots[:, None] ** 2 + family)
            spread = np.ptp(np.log(turned.T**2 @ filters), axis=0).max()
            bound = roots[0] * (roots[:, None] * filters).max() * np.exp(spread)
            found = Solution(turned.T, filters, bound / 30)  # The bound is loose.
        self._weights = found.coefficients(y.T - self._level)
        self._weights -= self._weights.mean(axis=0)
        # With a diagonal of 1 or more, no row counts as inflating the error further.
        self._unit = (found.directions**2 @ found.filters).min(axis=0) / 2
        filters = -found.filters / self._unit
        centred = found.directions - found.directions.mean(axis=0)
        self.solution = Solution(centred, filters, np.array([found.inflation]))

    def rotated(self, rows: slice | Array) -> Array:
        return self.solution.directions[None, rows].copy()

    def residuals(self, rows: slice = slice(None)) -> Array:
        return self._weights[None, rows] / self._unit

    def predictor(self) -> Predictor:
        expand = partial(np.add, -self._centre)
        return Predictor(expand, self._centred.T @ self._weights, self._level)


def fit_wide(family: Family, X: Array, y: Array) -> WideFit | None:
    """Return a `WideFit` if the data call for one and it keeps its digits."""
    if isinstance(family, Penalties) and len(X) == 1 < X.shape[1] <= family.width(X):
        with np.errstate(all="ignore"):
            fit = WideFit(family, X, y)
        if fit.solution.inflation < REFIT_ABOVE:
            return fit
    return None


def predictor(family: Family, X: Array, y: Array) -> Predictor:
    """Fit a family to all the rows, in the faster of the two ways."""
    wide = fit_wide(family, X, y)
    return (wide if wide and wide.can_predict else Fit(family, X, y)).predictor()
