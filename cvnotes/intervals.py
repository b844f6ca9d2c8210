"""An interval for a cross-validated error, from the losses that are already there."""

import numpy as np

from . import losses
from ._checks.folds import Folds
from ._checks.inputs import Array, share
from .validation import CrossValidation


def corrected_interval(
    result: CrossValidation,
    *,
    minus: CrossValidation | None = None,
    level: float = 0.95,
) -> tuple[float, float]:
    """An interval for the average true error, or for a difference of two such errors.

    It starts from the variance of the rows' losses, or of the groups' if there are
    groups, and inflates it: by 1.5 for ten folds or more, and by 2 for five. Repeats do
    not count as more rows. The upper end allows for one more row as bad as the worst,
    and the lower end for one as good as the best. If amounts have very skewed losses,
    it leans towards their long tail. The chapter "How far to trust the number" writes
    it out and measures it.

    It is a rule of thumb, not a guarantee. It stays in the range of the loss, which
    for a loss of your own is the range seen. If every loss is the same, and is not a
    built-in loss for classes, nothing sets a scale and the upper end is infinite.
    A single split is refused, and so are folds that go forward in time.

    Args:
        result: From `cross_validate` or `nested`, or one of `compare(...).results`.
        minus: A result for the same `y`, folds and groups, subtracted row by row.
        level: The coverage aimed at.

    Returns:
        The lower and the upper end. The estimate is not their midpoint.

    >>> from cvnotes import Polynomial, corrected_interval, cross_validate, datasets
    >>> cars = datasets.auto()
    >>> result = cross_validate(Polynomial(2), cars["horsepower"], cars["mpg"])
    >>> [round(end) for end in corrected_interval(result, level=0.9)]
    [16, 26]
    """
    from scipy.special import stdtrit

    _check_results(result, result if minus is None else minus)
    values = result.losses if minus is None else result.losses - minus.losses
    seen = np.append(result.losses, [] if minus is None else minus.losses)
    floor, ceiling, mistake = _limits(result, seen)
    distances, by_unit, worth = _spread(values, result.folds)
    count, best, worst = len(by_unit), by_unit.min(), by_unit.max()
    t = stdtrit(worth - 1, (1 + share(level, "level")) / 2)
    # The rule of thumb: the losses share their fits, and larger folds change them more.
    inflation = 1 + 5 * max(0.1, result.folds.sizes.mean() / result.folds.n_rows)
    variance = inflation * distances.var() / count * worth / (worth - 1)

    rounding, lean = 1e-9 * np.abs(seen).max(), np.zeros(2)
    one_row = count / result.folds.n_rows  # A row's share of a unit.
    if worst - best <= rounding:  # All alike, so the next may differ by a whole loss.
        worst = max(np.ptp(seen), mistake)
        best, worst = (-worst, worst) if worst > rounding else (-np.inf, np.inf)
    elif not mistake:  # Amounts can be missed by more than any row has shown.
        lean = t * _long_tail(distances) / np.sqrt(count)
    elif minus is None:  # Some row may be a mistake, even if none was.
        worst = max(worst, (mistake - result.error) * one_row)
    else:  # On some row, either classifier may come nearer to a mistake.
        slip = mistake * one_row / 4
        best, worst = min(best, -slip), max(worst, slip)
    if minus is not None:
        floor, ceiling = floor - ceiling, ceiling - floor

    step = np.array([best, worst]) / (count + 1)  # How far one more moves the mean.
    centre, reach = values.mean() + step, t * np.sqrt(variance + step**2)
    low, high = centre + [-1, 1] * reach + lean
    if floor >= 0 and high < np.inf:  # A larger error would also vary more.
        high += reach[1] ** 2 / (4 * centre[1])
    return float(max(low, floor)), float(min(high, ceiling))


def _long_tail(distances: Array) -> Array:
    """Return how far each end leans. Nothing does until the skewness passes 2."""
    skewness = np.mean((distances / distances.std()) ** 3)
    far = 2 / 3 * np.clip(abs(skewness) - 2, 0, 3) * np.abs(distances).mean()
    return far * np.array([1 / 4, 1] if skewness > 0 else [-1, -1 / 4])


def _check_results(result: CrossValidation, other: CrossValidation) -> None:
    """Refuse folds that give no interval, and two results that cannot be paired."""
    if not all(isinstance(each, CrossValidation) for each in (result, other)):
        raise TypeError("result and minus must come from cross_validate or nested.")
    folds = result.folds
    if len(folds) < 2 or np.ptp(_units(folds)) == 0 or folds.follows_time:
        raise ValueError(
            f"result needs two or more interchangeable folds, and {folds.scheme} "
            "does not give them. Report its fold_errors or, if time plays no part, "
            "use KFold or GroupKFold."
        )
    if other.loss is not result.loss or not all(
        np.array_equal(getattr(folds, name), getattr(other.folds, name))
        for name in ("held_out", "sizes", "groups", "follows_time")
    ):
        raise ValueError("minus must use the same folds, groups and loss. Use compare.")


def _units(folds: Folds) -> Array:
    """Return the unit behind each loss: its group if there are any, or else its row."""
    return folds.held_out if folds.groups is None else folds.groups[folds.held_out]


def _spread(values: Array, folds: Folds) -> tuple[Array, Array, float]:
    """Measure how the values vary from unit to unit.

    Returns a unit's distance from the mean for each time that it is held out, each
    unit's mean distance, and how many equal units they are worth.
    """
    unit = np.unique(_units(folds), return_inverse=True)[1]
    # Averaging a unit's repeats first would shrink the variance, so keep them apart.
    fold = np.repeat(np.arange(len(folds)), folds.sizes)
    visits, visit = np.unique(unit * len(folds) + fold, return_inverse=True)
    distance = np.bincount(visit, values - values.mean()) * len(visits) / len(values)
    each = np.bincount(owner := visits // len(folds), distance) / np.bincount(owner)
    return distance, each, max(2, 1 / np.sum((np.bincount(unit) / len(unit)) ** 2))


def _limits(result: CrossValidation, seen: Array) -> tuple[float, float, float]:
    """Return the least and greatest loss, and the cost of a classifier's mistake."""
    if result.loss is losses.misclassification:
        return 0.0, 1.0, 1.0
    if result.loss is losses.brier:
        ceiling = 1.0 if result.held_out_predictions.shape[1] == 2 else 2.0
        return 0.0, ceiling, 0.75 * ceiling
    if result.loss in (losses.squared_error, losses.absolute_error, losses.log_loss):
        return 0.0, np.inf, float(result.loss is losses.log_loss)
    if np.allclose(seen, seen[0], rtol=1e-9, atol=0):
        return (0.0 if seen[0] >= 0 else -np.inf), np.inf, 0.0
    return float(seen.min()), float(seen.max()), 0.0
