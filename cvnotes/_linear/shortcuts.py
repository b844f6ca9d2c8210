"""Held-out residuals of linear models, equal to refitting but without the refits.

Each shortcut also gives, as [fold, data set], how much it magnified rounding error.
"""

from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from .._checks.folds import Folds, other_rows
from .._checks.inputs import Array, Pair
from .._display import progress
from .families import Family, chunks
from .fit import REFIT_ABOVE, Fit, WideFit, fit_wide, predictor, stacks
from .roots import inverse_root

NUMBERS_AT_ONCE = 500_000


def held_out_residuals(family: Family, X: Array, y: Array, folds: Folds) -> Array:
    """Return y minus its held-out prediction, as (data sets, test rows, models)."""
    size, width = folds.sizes.max(), family.width(X)
    wide = None if folds.trains else fit_wide(family, X, y)
    if folds.trains:
        residuals = np.empty((len(X), len(folds.held_out), len(family)))
        inflation = np.full((len(folds), len(X)), np.inf)
    elif size == 1:
        residuals, inflation = _without_rows(wide or Fit(family, X, y), folds)
    elif wide or len(family) * size**2 < width**2:
        residuals, inflation = _without_small_folds(wide or Fit(family, X, y), folds)
    else:
        residuals, inflation = _without_large_folds(family, X, y, folds)
    _refit(family, X, y, folds, ~(inflation < REFIT_ABOVE), residuals)
    return residuals


def _without_rows(fit: Fit | WideFit, folds: Folds) -> Pair:
    """Divide each row's residual by one minus its leverage."""
    solution, n_models = fit.solution, fit.solution.filters.shape[-1]
    # The most flexible model has the most leverage in every row.
    loosest = solution.filters.reshape(-1, n_models).sum(axis=0).argmax()
    inflation = np.empty((len(solution.inflation), folds.n_rows))
    # Models come before rows, as the results will want them, which saves a copy.
    residuals = np.empty((len(inflation), n_models, folds.n_rows))
    for at in chunks(folds.n_rows):
        slack = np.square(rotated := fit.rotated(at), out=rotated) @ solution.filters
        np.maximum(np.subtract(fit.identity, slack, out=slack), 1e-30, out=slack)
        residuals[..., at] = (fit.residuals(at) / slack).mT
        inflation[:, at] = solution.inflation[:, None] / slack[..., loosest]
    return residuals.take(folds.held_out, 2).mT, inflation.take(folds.held_out, 1).T


def _without_small_folds(fit: Fit | WideFit, folds: Folds) -> Pair:
    """The same for several rows at once, with their block of the hat matrix."""
    solution, fitted = fit.solution, fit.residuals()
    residuals = fitted.take(folds.held_out, axis=1)
    inflation = np.empty((len(folds), len(fitted)))
    filters = solution.filters.mT[..., None, :, None, :]
    costs = folds.sizes * fitted[:, 0].size * filters.shape[-1]
    for stack in _alike(folds.sizes, costs):
        places = folds.places(stack)
        # The axes are data set, fold, model, and then the fold's rows.
        rotated = fit.rotated(folds.held_out[places.ravel()])
        rotated = rotated.reshape(len(fitted), len(stack), 1, places.shape[1], -1)
        hat = (rotated * filters) @ rotated.mT
        root, failure = inverse_root(fit.identity * np.eye(places.shape[1]) - hat)
        misses = root @ (root.mT @ residuals[:, places].mT[..., None])
        residuals[:, places] = misses[..., 0].mT
        worst = np.square(root).sum(axis=-1).max(axis=-1) + failure
        inflation[stack] = worst.max(axis=-1).T * solution.inflation
    return residuals, inflation


def _without_large_folds(family: Family, X: Array, y: Array, folds: Folds) -> Pair:
    """Subtract each fold's share of the Gram matrix."""
    residuals, inflation = np.empty((len(X), len(folds.held_out), len(family))), []
    room = max(NUMBERS_AT_ONCE, X.size) // (len(X) * family.width(X) ** 2)
    for places, order, sizes in _disjoint_runs(folds, max(room, 1)):
        fit, into = Fit(family, X, y, order, sizes), residuals[:, places]
        coefficients = fit.solution.coefficients(fit.moment)
        for which, (columns, predictions) in stacks(sizes, fit.columns, into):
            np.matmul(columns, coefficients[which], out=predictions)
        np.subtract(fit.centred_y[:, : into.shape[1]], into, out=into)
        inflation.append(fit.solution.inflation)
    return residuals, np.concatenate(inflation)


def _disjoint_runs(folds: Folds, most: int) -> Iterator[tuple[slice, Array, list[int]]]:
    """Find runs of folds that share no test row.

    Yields a run's place in `held_out`, all the rows with its own first, and its sizes.
    """
    sizes, n_rows = folds.sizes.tolist(), folds.n_rows
    edges, first, stop = [0, *accumulate(sizes)], 0, len(sizes)
    while first < len(sizes):
        # Try all that the rows have room for, and halve that until they are disjoint.
        stop = min(stop, bisect(edges, edges[first] + n_rows) - 1, first + most)
        tested = folds.held_out[places := slice(edges[first], edges[stop])]
        if len(tested) + len(rest := other_rows(tested, n_rows)) > n_rows:
            stop = (first + stop + 1) // 2
        else:
            yield places, np.concatenate([tested, rest]), sizes[first:stop]
            first, stop = stop, len(sizes)


def _alike(shapes: Array, costs: Array) -> list[Array]:
    """Gather the positions of equal shapes into stacks of a bounded cost."""
    order = shapes.argsort(kind="stable")
    breaks = np.diff(shapes[order]) | np.diff(costs[order].cumsum() // NUMBERS_AT_ONCE)
    return np.split(order, np.flatnonzero(breaks) + 1)


def _refit(
    family: Family, X: Array, y: Array, folds: Folds, doubtful: Array, into: Array
) -> None:
    """Fit directly each (fold, data set) that is `doubtful`, many at a time."""
    fold_of, set_of = doubtful.nonzero()
    if not len(fold_of):
        return
    n_train = np.array([len(folds.trains.get(fold, ())) for fold in fold_of.tolist()])
    shapes = n_train * folds.n_rows + folds.sizes[fold_of]
    costs = np.full(len(shapes), folds.n_rows * family.width(X))
    for stack in progress(_alike(shapes, costs), "refits"):
        distinct, which = np.unique(fold_of[stack], return_inverse=True)
        sides = zip(*(folds[fold] for fold in distinct.tolist()), strict=True)
        train, test = (np.array(side)[which] for side in sides)
        sets = set_of[stack, None]
        fitted = predictor(family, X[sets, train], y[sets, train])
        misses = fitted.residuals(X[sets, test], y[sets, test])
        into[sets, folds.places(fold_of[stack])] = misses
