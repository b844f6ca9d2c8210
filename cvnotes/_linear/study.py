"""The errors of a family of linear models on many simulated data sets at once."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice, starmap

import numpy as np
from numpy.polynomial import legendre

from .._checks.folds import Folds
from .._checks.inputs import Array, Pair
from .families import Family
from .fit import Fit
from .shortcuts import held_out_residuals

Measure = Callable[[Array, Array], Array]


def measurer(
    family: Family, strategies: list[Folds], x: Array, weights: Array, curve: Array
) -> Measure:
    """Return a function from data sets to their estimates, distances and training MSEs.

    A fit's distance from the true `curve`, which is given at the points `x` of a
    quadrature, has two parts. One is that of the closest polynomial, found here once.
    The other is between two polynomials, which Gauss's rule gets from a few points.
    """
    width = family.width(x[:, None])
    basis = legendre.legvander(x, width - 1)
    closest = (weights * curve) @ basis * (2 * np.arange(width) + 1)
    floor = weights @ (curve - basis @ closest) ** 2
    nodes, node_weights = legendre.leggauss(width)
    heights = legendre.legval(nodes, closest)

    def measure(x: Array, y: Array) -> Array:
        X = x[..., None]
        estimates = [_mse(held_out_residuals(family, X, y, f)) for f in strategies]
        fit = Fit(family, X, y)
        misses = fit.predictor().residuals(nodes[None, :, None], heights[None])
        distances = floor + node_weights / 2 @ misses**2
        return np.array([*estimates, distances, _mse(fit.residuals())])

    return measure


def _mse(residuals: Array) -> Array:
    return np.ones(n_rows := residuals.shape[1]) @ np.square(residuals) / n_rows


def two_at_a_time(work: Measure, batches: Iterator[Pair]) -> Iterator[Array]:
    """Like `starmap`, with every other batch in a second thread if one can start."""
    with ThreadPoolExecutor(1) as pool:
        for batch in batches:
            try:
                theirs = pool.submit(work, *batch)
            except RuntimeError:
                yield from starmap(work, chain([batch], batches))
            else:
                ours = list(starmap(work, islice(batches, 1)))
                yield from (theirs.result(), *ours)
