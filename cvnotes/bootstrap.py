"""Bootstrap estimates of prediction error."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ._checks import inputs
from ._checks.folds import other_rows
from ._checks.inputs import Array
from ._checks.problem import Problem
from ._checks.scoring import loss_name, row_losses
from ._display import Report, progress
from .losses import Loss, squared_error

MAX_DRAWS = 100_000
MAX_TARGETS = 2_000


@dataclass(eq=False, repr=False)
class BootstrapError(Report):
    """What `bootstrap_error` found.

    Taught in "The bootstrap and the permutation test".

    Attributes:
        training: The error of the fit to all rows, on those rows.
        naive: The mean error of the draws' fits on all rows. It leaks.
        out_of_bag: Each row's mean loss over the draws that lack it, averaged over
            the rows: Efron's leave-one-out bootstrap.
        no_information: The error if targets and predictions were paired at random.
        draws: How many draws were used.
        loss: The loss that was used.
    """

    training: float
    naive: float
    out_of_bag: float
    no_information: float
    draws: int
    loss: Loss

    @property
    def point632(self) -> float:
        """The .632 estimate, a fixed blend of training and out-of-bag error."""
        return 0.368 * self.training + 0.632 * self.out_of_bag

    @property
    def point632plus(self) -> float:
        """The .632+ estimate, which trusts training error less as the fit overfits."""
        excess = min(self.out_of_bag, self.no_information) - self.training
        if excess <= 0:
            return self.point632
        rate = excess / (self.no_information - self.training)
        return self.point632 + excess * 0.368 * 0.632 * rate / (1 - 0.368 * rate)

    def summary(self) -> dict[str, str]:
        names = "training", "naive", "out of bag", ".632", ".632+"
        errors = self.training, self.naive, self.out_of_bag, self.point632
        shown = (f"{error:.5g}" for error in (*errors, self.point632plus))
        scheme, loss = f"bootstrap, {self.draws:,} draws", loss_name(self.loss)
        return {"scheme": scheme, "loss": loss} | dict(zip(names, shown, strict=True))


def bootstrap_error(
    model: Any,
    X: Any,
    y: Any,
    *,
    draws: int = 200,
    seed: int = 0,
    loss: Loss | None = None,
) -> BootstrapError:
    """Estimate prediction error by refitting on rows drawn with replacement.

    The rows must be independent. A draw that leaves no row out is skipped.
    Taught in "The bootstrap and the permutation test".

    Args:
        model: Any object with `fit` and `predict`. Each draw fits a fresh copy.
        X: The predictors, as in `cross_validate`.
        y: The targets.
        draws: How many bootstrap samples to draw, up to 100,000.
        seed: Another seed gives other draws.
        loss: Scores each prediction, as in `cross_validate`.

    Returns:
        A `BootstrapError`, which holds the out-of-bag, .632 and .632+ estimates.

    >>> from cvnotes import LeastSquares, bootstrap_error, datasets
    >>> found = bootstrap_error(LeastSquares(), *datasets.five_points())
    >>> round(found.training, 2), found.training < found.point632 < found.out_of_bag
    (0.48, True)
    """
    inputs.whole_number(draws, "draws", 1, MAX_DRAWS)
    rng = np.random.default_rng(inputs.whole_number(seed, "seed", 0))
    data = Problem([model], X, y, None, None, loss)
    rows, n_rows = data.rows, len(data.y)
    fitted = data.predict(data.fit(model, rows), rows)
    training = data.score(rows, fitted).mean()
    totals, counts, naive = np.zeros(n_rows), np.zeros(n_rows), []
    for _ in progress(range(draws), "draws"):
        drawn = rng.integers(n_rows, size=n_rows)
        if (left_out := other_rows(drawn, n_rows)).size:
            losses = data.score(rows, data.predict(data.fit(model, drawn), rows))
            totals[left_out] += losses[left_out]
            counts[left_out] += 1
            naive.append(losses.mean())
    if not naive:
        raise ValueError("No draw left a row out. Use more rows or more draws.")
    out_of_bag = np.mean(totals[counts > 0] / counts[counts > 0])
    errors = float(training), float(np.mean(naive)), float(out_of_bag)
    return BootstrapError(*errors, _no_information(data, fitted), len(naive), data.loss)


def _no_information(data: Problem, fitted: Array) -> float:
    """Average the loss over every pairing of a target with a prediction."""
    if data.loss is squared_error:
        y, fitted = data.y.astype(float), fitted.astype(float)
        return float(y.var() + fitted.var() + (y.mean() - fitted.mean()) ** 2)
    y, rows = data.targets, data.rows
    values, weights = np.unique(y, return_counts=True)
    if len(values) > MAX_TARGETS:
        # All n² pairs would cost more than the draws, so quantiles stand in.
        middles = (np.arange(MAX_TARGETS) + 0.5) * len(y) / MAX_TARGETS
        values, weights = np.sort(y)[middles.astype(int)], np.ones(MAX_TARGETS, int)
    each = (row_losses(data.loss, np.full_like(y, v), rows, fitted) for v in values)
    return float(np.average(list(map(np.mean, each)), weights=weights))
