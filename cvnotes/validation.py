"""Estimate one model's prediction error. The fold loop comes first."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ._checks.folds import Folds
from ._checks.inputs import Array
from ._checks.problem import Problem
from ._checks.schemes import make_folds
from ._checks.scoring import loss_name
from ._display import Report, progress
from ._linear.shortcuts import held_out_residuals
from .losses import Loss, absolute_error, squared_error
from .models import linear_families


def fold_loop(model: Any, data: Problem, folds: Folds) -> "CrossValidation":
    """Cross-validation itself. This loop defines every answer in the package."""
    parts = []
    for train, test in progress(folds, "folds"):  # Split.
        fitted = data.fit(model, train)  # Fit a fresh copy to the training rows.
        parts.append(data.predict(fitted, test))  # Predict the rows that it never saw.
    predictions = np.concatenate(parts)
    losses = data.score(folds.held_out, predictions)  # Score each prediction.
    return CrossValidation(folds, data.loss, predictions, losses)


def validate_all(data: Problem, folds: Folds) -> list["CrossValidation"]:
    """Run the loop for each model, or for a linear one a shortcut to its answer."""
    found, rows = {}, folds.held_out
    for family, positions in linear_families(data.models):
        X, y = data.numbers
        residuals = np.ascontiguousarray(held_out_residuals(family, X, y, folds)[0].T)
        predictions = y[0, rows] - residuals
        # These two need only the residual, which keeps its digits if y is huge.
        if data.loss in (squared_error, absolute_error):
            size = np.square if data.loss is squared_error else np.abs
            losses = size(residuals, out=residuals)
        else:
            losses = [data.score(rows, each) for each in predictions]
        for at, *scored in zip(positions, predictions, losses, strict=True):
            found[at] = CrossValidation(folds, data.loss, *scored)
    models = enumerate(data.models)
    return [found.get(at) or fold_loop(model, data, folds) for at, model in models]


@dataclass(eq=False, repr=False)
class CrossValidation(Report):
    """What `cross_validate` found. It prints its scheme, loss and error.

    Taught in "k-fold cross-validation".

    Attributes:
        folds: The (train, test) row positions of each fold, as `Folds`.
        loss: The loss that was used.
        held_out_predictions: Every held-out prediction, fold after fold. Under a
            probability loss, each is a row with a column for every class.
        losses: The loss of each of those predictions.
    """

    folds: Folds
    loss: Loss
    held_out_predictions: Array
    losses: Array

    @property
    def error(self) -> float:
        """The mean loss over all held-out rows."""
        return float(self.losses.sum()) / len(self.losses)

    @property
    def fold_errors(self) -> Array:
        """The mean loss within each fold."""
        return np.add.reduceat(self.losses, self.folds.edges[:-1]) / self.folds.sizes

    @property
    def rows(self) -> Array:
        """The position of the row behind each of `held_out_predictions` and `losses`.

        >>> from cvnotes import Polynomial, cross_validate
        >>> day, sales = [1, 2, 3, 4, 5, 6], [3, 5, 7, 9, 11, 20]
        >>> result = cross_validate(Polynomial(1), day, sales, times=day)
        >>> result.rows, result.held_out_predictions
        (array([3, 4, 5]), array([ 9., 11., 13.]))
        """
        return self.folds.held_out.copy()

    @property
    def predictions(self) -> Array:
        """Each row's held-out prediction, in row order, if it has exactly one."""
        if (np.bincount(self.rows, minlength=self.folds.n_rows) != 1).any():
            raise ValueError(
                "predictions needs each row held out exactly once, which "
                f"{self.folds.scheme} does not do. Use held_out_predictions, and "
                "rows for the row that each one belongs to."
            )
        return self.held_out_predictions[self.rows.argsort()]

    def summary(self) -> dict[str, str]:
        return self.setting() | {"error": f"{self.error:.5g}"}

    def setting(self) -> dict[str, str]:
        size, loss = f"{len(self.folds):,} on {self.folds.n_rows:,} rows", self.loss
        return {"scheme": self.folds.scheme, "folds": size, "loss": loss_name(loss)}


def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    *,
    cv: Any = None,
    groups: Any = None,
    times: Any = None,
    loss: Loss | None = None,
) -> CrossValidation:
    """Estimate a model's error on new rows, by scoring it on rows it was not fitted to.

    Taught in "Leave-one-out cross-validation" and "k-fold cross-validation".

    Args:
        model: Any object with `fit` and `predict`. Each fold fits a fresh copy.
        X: The predictors, one row an observation: an array, a list, a sparse matrix,
            or a pandas or polars frame. Rows are matched by position.
        y: The targets.
        cv: A splitter, a number of folds, or (train, test) pairs of row positions.
            With a number or nothing, the folds go forward if there are `times`.
            Otherwise they are shuffled, keep `groups` whole, and are stratified for
            a classifier. The default count is 10, or as many as the data allows.
        groups: A label for each row. A split with a group on both sides is refused.
        times: A number or date for each row. A split that trains on a time not
            before all its test times is refused.
        loss: A function of targets and predictions that gives one value a row.
            The default is `misclassification` for a classifier, else `squared_error`.

    Returns:
        A `CrossValidation`, whose `error` is the estimate.

    >>> from cvnotes import LeaveOneOut, Polynomial, cross_validate, datasets
    >>> cross_validate(Polynomial(1), *datasets.five_points(), cv=LeaveOneOut())
    scheme  LeaveOneOut()
    folds   5 on 5 rows
    loss    squared_error
    error   1.4564
    """
    data = Problem([model], X, y, groups, times, loss)
    return validate_all(data, make_folds(cv, data))[0]
