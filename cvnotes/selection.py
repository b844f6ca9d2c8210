"""Choose among models, and estimate the error of choosing."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Number
from typing import Any

import numpy as np

from ._checks.inputs import Array
from ._checks.problem import Problem
from ._checks.schemes import make_folds
from ._display import Report, progress
from .losses import Loss, squared_error
from .validation import CrossValidation, validate_all


@dataclass(eq=False, repr=False)
class Comparison(Report):
    """What `compare` found.

    Taught in "Nested cross-validation".

    Attributes:
        models: The candidates, in the caller's order.
        results: Each candidate's `CrossValidation`, all on the same folds.
    """

    models: list[Any]
    results: list[CrossValidation]
    _y: Array

    @cached_property
    def errors(self) -> Array:
        """Each model's mean loss over the held-out rows."""
        return np.array([result.error for result in self.results])

    @cached_property
    def standard_errors(self) -> Array:
        """The SD of each model's fold errors, over the root of the number of folds.

        Repeats do not count as more folds. With one split, rows stand in for folds.
        It is the customary yardstick for `one_se`, and makes a poor interval.
        """
        folds = self.results[0].folds
        if len(folds) == 1:
            parts = np.array([result.losses for result in self.results])
            count = float(parts.shape[1])
        else:
            parts = np.array([result.fold_errors for result in self.results])
            count = np.count_nonzero(np.bincount(folds.held_out)) / folds.sizes.mean()
        return parts.std(axis=1, ddof=min(1, parts.shape[1] - 1)) / np.sqrt(count)

    @property
    def best(self) -> int:
        """The position of the least error. Ties go to the earliest."""
        return self._first_within(0)

    @property
    def one_se(self) -> int:
        """The position of the first model within one standard error of the best."""
        return self._first_within(self.standard_errors[self.best])

    def _first_within(self, margin: float) -> int:
        # Errors that differ only by rounding are tied, as when several fits are exact.
        least = self.errors.min()
        rounding = 1e-10 * abs(least)
        if self.results[0].loss is squared_error:
            rounding += 1e-24 * self._y.astype(float).var()
        return int(np.argmax(self.errors <= least + margin + rounding))

    def summary(self) -> dict[str, str]:
        rows, best, one_se = self.results[0].setting(), self.best, self.one_se
        for at, model in enumerate(self.models):
            has_repr = type(model).__repr__ is not object.__repr__
            name = " ".join(repr(model).split()) if has_repr else type(model).__name__
            marks = " (best)" * (at == best) + " (one SE)" * (at == one_se)
            rows[f"{at}: {name}"] = f"{self.errors[at]:.5g}{marks}"
        return rows


def compare(
    models: Any,
    X: Any,
    y: Any,
    *,
    cv: Any = None,
    groups: Any = None,
    times: Any = None,
    loss: Loss | None = None,
) -> Comparison:
    """Cross-validate several models on the same folds.

    The winner's error flatters it. Use `nested` for a number to report.
    Taught in "One split is not enough".

    Args:
        models: The candidates, simplest first.
        X: The predictors, as in `cross_validate`.
        y: The targets.
        cv: The folds, as in `cross_validate`. Every model gets the same ones.
        groups: A label for each row, to be kept on one side of every split.
        times: A number or date for each row, to train only on the past.
        loss: Scores each prediction, as in `cross_validate`.

    Returns:
        A `Comparison`, whose `best` is the winner's position in `models`.

    >>> from cvnotes import Polynomial, compare, datasets
    >>> found = compare([Polynomial(0), Polynomial(1)], *datasets.five_points())
    >>> found.errors.round(4), found.best, found.one_se
    (array([1.875 , 1.4564]), 1, 0)
    """
    data = Problem(models, X, y, groups, times, loss)
    return Comparison(data.models, validate_all(data, make_folds(cv, data)), data.y)


@dataclass(eq=False, repr=False)
class Nested(CrossValidation):
    """What `nested` found: a `CrossValidation` of the outer folds, and the choices.

    Taught in "Nested cross-validation".

    Attributes:
        chosen: For each outer fold, the position of the model that won inside it.
        inner_scheme: The scheme used inside the last outer fold.
    """

    chosen: Array
    inner_scheme: str

    def summary(self) -> dict[str, str]:
        counts = zip(*np.unique(self.chosen, return_counts=True), strict=True)
        chosen = ", ".join(f"model {at} in {count}" for at, count in counts)
        schemes = {"scheme": self.folds.scheme, "inner scheme": self.inner_scheme}
        return schemes | super().summary() | {"chosen": chosen}


def nested(
    models: Any,
    X: Any,
    y: Any,
    *,
    outer: Any = None,
    inner: Any = None,
    groups: Any = None,
    times: Any = None,
    loss: Loss | None = None,
) -> Nested:
    """Estimate the error of choosing a model by cross-validation and then fitting it.

    Each outer fold runs `compare` on its training rows, refits the winner on them,
    and scores it on rows that had no part in the choice.
    Taught in "Nested cross-validation".

    Args:
        models: The candidates, simplest first.
        X: The predictors, as in `cross_validate`.
        y: The targets.
        outer: The folds that score, given like `cv` in `cross_validate`.
        inner: The folds that choose: a splitter or a number. Inside outer folds that
            go forward in time, they go forward too, with the same gap.
        groups: A label for each row, to be kept on one side at both levels.
        times: A number or date for each row, to train only on the past at both levels.
        loss: Both chooses and scores, as in `cross_validate`.

    Returns:
        A `Nested`, whose `error` is that of the whole procedure.

    >>> from cvnotes import Polynomial, datasets, nested
    >>> nested([Polynomial(0), Polynomial(1)], *datasets.five_points()).chosen.shape
    (5,)
    """
    if not (inner is None or isinstance(inner, Number) or hasattr(inner, "split")):
        raise TypeError(
            "inner must be a splitter or a number of folds: row positions would "
            "mean different rows in each outer fold."
        )
    data = Problem(models, X, y, groups, times, loss)
    folds = make_folds(outer, data)
    chosen, parts = np.empty(len(folds), dtype=int), []
    for fold, (train, test) in enumerate(progress(folds, "outer folds")):
        part = data.subset(train)
        if folds.follows_time and times is None and groups is None:
            part.times = np.arange(len(train))
        try:
            inside = make_folds(inner, part, gap=getattr(outer, "gap", 0))
        except ValueError as error:
            raise ValueError(f"inner, within outer fold {fold}: {error}") from None
        chosen[fold] = Comparison(part.models, validate_all(part, inside), part.y).best
        parts.append(data.predict(data.fit(data.models[chosen[fold]], train), test))
    predictions = np.concatenate(parts)
    losses = data.score(folds.held_out, predictions)
    return Nested(folds, data.loss, predictions, losses, chosen, inside.scheme)
