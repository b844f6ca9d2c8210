"""Simulated worlds in which the average true error is known, for coverage.py."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.tree import DecisionTreeRegressor

import cvnotes
from cvnotes import (
    GroupKFold,
    Holdout,
    KFold,
    LeastSquares,
    LeaveOneOut,
    Polynomial,
    Ridge,
    StratifiedKFold,
    absolute_error,
    brier,
    log_loss,
    misclassification,
    squared_error,
)

Array = NDArray[Any]
# Draws X, y and the groups (or None) for a number of rows, or of groups.
Draw = Callable[[Generator, int], tuple[Array, Array, Array | None]]
NEW_UNITS = 1000  # Fresh rows, or groups, that score each fit.

NOISE: dict[str, Callable[[Generator, int], Array]] = {
    "normal": lambda rng, n: rng.normal(size=n),
    "exponential": lambda rng, n: rng.exponential(size=n) - 1,
    "laplace": lambda rng, n: rng.laplace(size=n),
    "t3": lambda rng, n: rng.standard_t(3, n),
    "t5": lambda rng, n: rng.standard_t(5, n),
    "t8": lambda rng, n: rng.standard_t(8, n),
    "lognormal 0.5": lambda rng, n: rng.lognormal(0, 0.5, n),
    "lognormal 0.75": lambda rng, n: rng.lognormal(0, 0.75, n),
    "lognormal 1": lambda rng, n: rng.lognormal(0, 1, n),
    "lognormal 1.5": lambda rng, n: rng.lognormal(0, 1.5, n),
    "pareto 6": lambda rng, n: 5 * rng.pareto(6, n),
    "gamma 0.5": lambda rng, n: rng.gamma(0.5, size=n),
    "uniform": lambda rng, n: rng.uniform(-2, 2, n),
    "outliers": lambda rng, n: rng.normal(0, np.where(rng.random(n) < 0.05, 4, 1)),
    "disasters": lambda rng, n: rng.normal(0, np.where(rng.random(n) < 0.01, 20, 1)),
}


def linear(predictors: int, noise: str = "normal", slope: float = 1) -> Draw:
    """Normal predictors, of which the first half matter."""

    def draw(rng: Generator, n: int) -> tuple[Array, Array, None]:
        X = rng.normal(size=(n, predictors))
        signal = slope * X[:, : predictors // 2].sum(axis=1)
        return X, signal + NOISE[noise](rng, n), None

    return draw


def curve(noise: str = "normal") -> Draw:
    def draw(rng: Generator, n: int) -> tuple[Array, Array, None]:
        x = rng.uniform(-1, 1, (n, 1))
        return x, np.sin(3 * x[:, 0]) + NOISE[noise](rng, n) / 2, None

    return draw


def counts(rng: Generator, n: int) -> tuple[Array, Array, None]:
    """Poisson counts, whose noise grows with their mean."""
    X = rng.normal(size=(n, 3))
    return X, rng.poisson(np.exp(0.5 + 0.6 * X[:, 0])).astype(float), None


def classes(predictors: int, gap: float, shares: Any = (0.5, 0.5)) -> Draw:
    """Normal clouds, one a class, `gap` apart along the first predictor."""

    def draw(rng: Generator, n: int) -> tuple[Array, Array, None]:
        y = rng.choice(len(shares), n, p=shares)
        X = rng.normal(size=(n, predictors))
        X[:, 0] += gap * y
        return X, y, None

    return draw


def grouped(sizes: Any, effect: float = 1, labels: bool = False) -> Draw:
    """Groups with sizes drawn from `sizes`, whose rows share part of X and of y."""

    def draw(rng: Generator, n: int) -> tuple[Array, Array, Array]:
        groups = np.repeat(np.arange(n), rng.choice(sizes, n))
        X = rng.normal(size=(len(groups), 3)) + rng.normal(size=(n, 3))[groups]
        noise = rng.normal(size=len(groups)) + effect * rng.normal(size=n)[groups]
        y = 2 * X[:, 0] + noise
        return X, (y > 0).astype(int) if labels else y, groups

    return draw


class Discriminant:
    """Linear discriminant analysis: a classifier that is quick to fit."""

    def __init__(self, columns: int | None = None) -> None:
        self.columns = columns

    def fit(self, X: Array, y: Array) -> Self:
        X = X[:, : self.columns]
        self.classes_, y, counts = np.unique(y, return_inverse=True, return_counts=True)
        means = np.eye(len(counts))[y].T @ X / counts[:, None]
        within = X - means[y]
        self.slopes = np.linalg.solve(within.T @ within / len(y), means.T)
        self.offsets = np.log(counts) - (means.T * self.slopes).sum(axis=0) / 2
        return self

    def predict_proba(self, X: Array) -> Array:
        return softmax(X[:, : self.columns] @ self.slopes + self.offsets, axis=1)

    def predict(self, X: Array) -> Array:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class Nearest:
    """One nearest neighbour: an unstable learner, for amounts or for classes."""

    def fit(self, X: Array, y: Array) -> Self:
        self.X, self.y = X, y
        return self

    def predict(self, X: Array) -> Array:
        return self.y[cdist(X, self.X).argmin(axis=1)]


class Stump:
    """One step in the first predictor, at the best place: another unstable learner."""

    def fit(self, X: Array, y: Array) -> Self:
        order = X[:, 0].argsort()
        count, total = np.arange(1, len(y)), (y[order] - y.mean()).cumsum()[:-1]
        at = (total**2 / (count * count[::-1])).argmax() + 1
        self.cut = X[order[at - 1 : at + 1], 0].mean()
        self.levels = y[order[:at]].mean(), y[order[at:]].mean()
        return self

    def predict(self, X: Array) -> Array:
        return np.where(X[:, 0] < self.cut, *self.levels)


def costly_misses(y: Array, prediction: Array) -> Array:
    """A loss of one's own: missing class 1 costs five times a false alarm."""
    return (y != prediction) * np.where(y == 1, 5.0, 1.0)


def negative_payoff(y: Array, prediction: Array) -> Array:
    """A loss of one's own that is mostly below zero."""
    return -y * np.sign(prediction)


@dataclass
class World:
    """A population, a sample size, and a way to cross-validate.

    Several `models` are chosen among by `nested`. A `rival` is subtracted.
    """

    name: str
    draw: Draw
    n: int
    models: list[Any]
    loss: Any = squared_error
    cv: Any = field(default_factory=KFold)
    rival: Any = None

    def true_error(self, model: Any, X: Array, y: Array, new: Any) -> float:
        fit = deepcopy(model).fit(X, y)
        predict = fit.predict_proba if self.loss in (brier, log_loss) else fit.predict
        return float(self.loss(new[1], predict(new[0])).mean())

    def trials(self, repetitions: int) -> Iterator[tuple[Any, Any, float]]:
        """Yield each data set's result, its rival's, and the true value for its fit."""
        rng = np.random.default_rng(list(self.name.encode()))
        for _ in range(repetitions):
            X, y, groups = self.draw(rng, self.n)
            new, model, minus = self.draw(rng, NEW_UNITS), self.models[0], None
            shared: dict[str, Any] = {"groups": groups, "loss": self.loss}
            result: Any
            if len(self.models) > 1:
                result = cvnotes.nested(
                    self.models, X, y, outer=self.cv, inner=5, **shared
                )
                best = cvnotes.compare(self.models, X, y, cv=5, **shared).best
                model = self.models[best]
            else:
                result = cvnotes.cross_validate(model, X, y, cv=self.cv, **shared)
            truth = self.true_error(model, X, y, new)
            if self.rival is not None:
                minus = cvnotes.cross_validate(self.rival, X, y, cv=self.cv, **shared)
                truth -= self.true_error(self.rival, X, y, new)
            yield result, minus, truth


OLS, LDA, NEAREST = [LeastSquares()], [Discriminant()], [Nearest()]
WRONG, REPEATS, BY_GROUP = misclassification, KFold(10, repeats=5), GroupKFold(10)
DEGREES = [Polynomial(degree) for degree in range(1, 6)]

# fmt: off
DESIGN = [
    World("2 predictors, 100 rows", linear(2), 100, OLS),
    World("20 predictors, 100 rows", linear(20), 100, OLS),
    World("20 predictors, 50 rows", linear(20), 50, OLS),
    World("2 predictors, 20 rows", linear(2), 20, OLS),
    World("Exponential noise", linear(4, "exponential"), 100, OLS),
    World("t(5) noise", linear(4, "t5"), 100, OLS),
    World("t(3) noise, absolute error", linear(4, "t3"), 100, OLS, absolute_error),
    World("5 repeats", linear(20), 100, OLS, cv=REPEATS),
    World("5 repeats, t(5) noise", linear(4, "t5"), 100, OLS, cv=REPEATS),
    World("20 predictors, 50 rows, 5 repeats", linear(20), 50, OLS, cv=REPEATS),
    World("Nearest neighbour, 5 repeats", curve(), 100, NEAREST, cv=REPEATS),
    World("LOOCV", linear(10), 60, OLS, cv=LeaveOneOut()),
    World("15 holdouts of a fifth", linear(4), 100, OLS, cv=Holdout(0.2, repeats=15)),
    World("Common mistakes", classes(10, 1), 100, LDA, WRONG),
    World("Rare mistakes", classes(2, 4.6), 100, LDA, WRONG),
    World("Few mistakes, 5 repeats", classes(2, 3.6), 100, LDA, WRONG, REPEATS),
    World("Brier", classes(5, 1.5), 100, LDA, brier),
    World("Brier, rare mistakes", classes(2, 4.6), 100, LDA, brier),
    World("Log loss", classes(5, 1.5), 100, LDA, log_loss),
    World("Log loss, rare mistakes", classes(2, 4.6), 100, LDA, log_loss),
    World("Nearest neighbour, classes", classes(2, 1.5), 100, NEAREST, WRONG),
    World("Nearest neighbour, amounts", curve(), 100, NEAREST),
    World("10 groups", grouped([10]), 10, OLS, cv=BY_GROUP),
    World("30 unequal groups", grouped([2, 5, 20]), 30, OLS, cv=BY_GROUP),
    World("10 groups, classes", grouped([10], labels=True), 10, LDA, WRONG, BY_GROUP),
    World("Nested, 5 degrees", curve(), 60, DEGREES, cv=KFold(5)),
    World("Paired: line, cubic", curve(), 100, DEGREES[:1], rival=DEGREES[2]),
    World("Paired: degrees 5, 3", curve(), 100, DEGREES[4:], rival=DEGREES[2]),
    World("Paired: ridge, 5 repeats", linear(20, slope=0.3), 100, OLS, cv=REPEATS,
          rival=Ridge(20)),
    World("Paired: classifiers", classes(6, 2), 100, LDA, WRONG, rival=Discriminant(1)),
    World("Paired: rare mistakes", classes(6, 4), 100, LDA, WRONG,
          rival=Discriminant(1)),
    World("Paired: 10 groups", grouped([10]), 10, OLS, cv=BY_GROUP, rival=Ridge(50)),
    World("5 predictors, 1,000 rows", linear(5), 1000, OLS),
    World("30 predictors, 80 rows, 5-fold", linear(30), 80, OLS, cv=KFold(5)),
    World("Ridge, 100 predictors, 60 rows", linear(100, slope=0.2), 60, [Ridge(50)]),
    World("Cubic, 30 rows", curve(), 30, DEGREES[2:3]),
    World("Laplace noise, 40 rows", linear(3, "laplace"), 40, OLS),
    World("Lognormal(0.5) noise", linear(6, "lognormal 0.5"), 150, OLS),
    World("Lognormal(1) noise, absolute error", linear(2, "lognormal 1"), 60, OLS,
          absolute_error),
    World("Lognormal(1) noise", linear(2, "lognormal 1"), 100, OLS),
    World("t(8) noise, 3 repeats of 5-fold", linear(8, "t8"), 70, OLS,
          cv=KFold(5, repeats=3)),
    World("10 repeats", linear(6), 200, OLS, cv=KFold(10, repeats=10)),
    World("3 holdouts of a quarter", linear(6), 120, OLS, cv=Holdout(0.25, repeats=3)),
    World("Stump", curve(), 80, [Stump()]),
    World("Nearest neighbour, 5 predictors", linear(5), 150, NEAREST),
    World("No signal, stratified", classes(8, 0), 60, LDA, WRONG, StratifiedKFold(5)),
    World("Rare class, stratified", classes(3, 2, (0.92, 0.08)), 250, LDA, WRONG,
          StratifiedKFold(5)),
    World("Very rare mistakes", classes(3, 5.5), 300, LDA, WRONG),
    World("Brier, 3 classes", classes(4, 2, [1 / 3] * 3), 90, LDA, brier),
    World("Brier, 3 classes, rare mistakes", classes(2, 5, [1 / 3] * 3), 90, LDA,
          brier),
    World("Log loss, 15 predictors", classes(15, 2.5), 80, LDA, log_loss),
    World("Own loss: costs", classes(3, 2), 120, LDA, costly_misses),
    World("Own loss: negative", linear(4), 80, OLS, negative_payoff),
    World("10 unequal groups", grouped([3, 8, 30]), 10, OLS, cv=GroupKFold(5)),
    World("30 groups, strong effect", grouped([6], 3), 30, OLS, cv=BY_GROUP),
    World("30 groups, Brier", grouped([4, 12], 2, True), 30, LDA, brier, BY_GROUP),
    World("Nested, 4 penalties", linear(25, slope=0.3), 60,
          [Ridge(alpha) for alpha in (1000, 100, 10, 1)], cv=KFold(5)),
    World("Paired: neighbour, cubic", curve(), 80, NEAREST, rival=DEGREES[2]),
    World("Paired: stump, line", curve("laplace"), 80, [Stump()], rival=DEGREES[0]),
    World("Paired: log loss", classes(8, 2), 120, LDA, log_loss, rival=Discriminant(2)),
    World("Paired: Brier, rare mistakes", classes(8, 4.5), 100, LDA, brier,
          rival=Discriminant(1)),
    World("Paired: 30 groups", grouped([2, 10]), 30, NEAREST, cv=BY_GROUP,
          rival=OLS[0]),
    World("3 predictors, 400 rows, 20-fold", linear(3), 400, OLS, cv=KFold(20)),
    World("40 predictors, 120 rows", linear(40), 120, OLS),
    World("15 predictors, 45 rows, 3-fold", linear(15), 45, OLS, cv=KFold(3)),
    World("12 predictors, 200 rows, 2-fold", linear(12), 200, OLS, cv=KFold(2)),
    World("Line, 12 rows, LOOCV", curve(), 12, DEGREES[:1], cv=LeaveOneOut()),
    World("Degree 5, exponential noise", curve("exponential"), 70, DEGREES[4:]),
    World("t(5) noise, 35 rows, 5-fold", linear(2, "t5"), 35, OLS, cv=KFold(5)),
    World("Lognormal(0.5) noise, 50 rows", linear(2, "lognormal 0.5"), 50, OLS),
    World("Lognormal(1) noise, 500 rows", linear(4, "lognormal 1"), 500, OLS),
    World("Laplace noise, 4 repeats", linear(12, "laplace"), 90, [Ridge(5)],
          absolute_error, KFold(10, repeats=4)),
    World("25 holdouts of a tenth", linear(10), 150, OLS, cv=Holdout(0.1, repeats=25)),
    World("Stump, weak signal", linear(2, slope=0.3), 60, [Stump()]),
    World("Nearest neighbour, t(8) noise", curve("t8"), 200, NEAREST),
    World("Nearest neighbour, 3 classes", classes(3, 2, [1 / 3] * 3), 75, NEAREST,
          WRONG),
    World("Common mistakes, 20 predictors", classes(20, 1.5), 70, LDA, WRONG),
    World("Rare mistakes, 50 rows", classes(2, 4), 50, LDA, WRONG, KFold(5)),
    World("Brier, rare class", classes(4, 2.5, (0.9, 0.1)), 200, LDA, brier),
    World("Log loss, 4 classes", classes(3, 3.5, [0.25] * 4), 160, LDA, log_loss),
    World("Log loss, very rare mistakes", classes(4, 5.5), 150, LDA, log_loss),
    World("Own loss: costs, few mistakes", classes(2, 3), 150, LDA, costly_misses),
    World("6 groups", grouped([15], 0.7), 6, OLS, cv=GroupKFold(6)),
    World("10 groups of 5 to 25", grouped(range(5, 26), 1.5), 10, OLS, cv=BY_GROUP),
    World("30 groups of 1 to 40", grouped([1, 2, 4, 8, 40]), 30, OLS, absolute_error,
          BY_GROUP),
    World("12 groups, log loss", grouped([8, 16], 1, True), 12, LDA, log_loss,
          GroupKFold(4)),
    World("Nested, line or neighbour or stump", curve(), 50,
          [DEGREES[0], Stump(), Nearest()], cv=KFold(5)),
    World("Paired: two penalties", linear(30, slope=0.4), 70, [Ridge(1)],
          rival=Ridge(30)),
    World("Paired: mean, line, skewed noise", curve("exponential"), 40, [Polynomial(0)],
          rival=DEGREES[0]),
    World("Paired: neighbour, discriminant", classes(3, 2.5), 120, NEAREST, WRONG,
          rival=LDA[0]),
    World("Paired: Brier, 3 repeats", classes(10, 1.5), 80, LDA, brier,
          KFold(5, repeats=3), Discriminant(3)),
    World("Paired: 15 groups", grouped([4, 12]), 15, [Stump()], cv=GroupKFold(5),
          rival=OLS[0]),
]
# No choice in the formula was made in the light of these. If it changes, write others.
CHECK = [
    World("1 predictor, 60 rows, uniform noise", curve("uniform"), 60, DEGREES[2:3]),
    World("8 predictors, 300 rows, 5-fold", linear(8), 300, OLS, cv=KFold(5)),
    World("25 predictors, 90 rows", linear(25), 90, OLS),
    World("Ridge, 200 predictors, 80 rows", linear(200, slope=0.15), 80, [Ridge(80)]),
    World("Counts, 150 rows", counts, 150, OLS),
    World("Gamma(0.5) noise, 80 rows", linear(4, "gamma 0.5"), 80, OLS),
    World("Lognormal(0.75) noise, 60 rows", linear(3, "lognormal 0.75"), 60, OLS),
    World("Lognormal(1) noise, 120 rows", linear(3, "lognormal 1"), 120, OLS),
    World("Lognormal(1) noise, 250 rows, 5-fold", linear(6, "lognormal 1"), 250, OLS,
          cv=KFold(5)),
    World("Pareto(6) noise, 100 rows", linear(2, "pareto 6"), 100, OLS),
    World("Pareto(6) noise, absolute error", linear(5, "pareto 6"), 70, OLS,
          absolute_error),
    World("One outlier in 20, 100 rows", linear(4, "outliers"), 100, OLS),
    World("t(5) noise, 200 rows, LOOCV", linear(6, "t5"), 200, OLS, cv=LeaveOneOut()),
    World("Gamma(0.5) noise, 3 repeats", curve("gamma 0.5"), 120, DEGREES[2:3],
          cv=KFold(10, repeats=3)),
    World("A full tree", linear(4), 100, [DecisionTreeRegressor(random_state=0)]),
    World("Nearest neighbour, Laplace noise", curve("laplace"), 90, NEAREST),
    World("Common mistakes, 4 classes", classes(5, 1, [0.25] * 4), 140, LDA, WRONG),
    World("Rare mistakes, 200 rows", classes(4, 5), 200, LDA, WRONG),
    World("Brier, few mistakes", classes(6, 3.3), 130, LDA, brier),
    World("Log loss, rare class", classes(3, 3, (0.9, 0.1)), 180, LDA, log_loss),
    World("Own loss: costs, 300 rows", classes(4, 2.5), 300, LDA, costly_misses),
    World("10 groups of 6 or 12", grouped([6, 12], 1.2), 10, OLS, cv=BY_GROUP),
    World("30 groups of 3 to 15", grouped(range(3, 16), 2), 30, OLS, cv=GroupKFold(5)),
    World("20 groups, mistakes", grouped([5, 9], 1.5, True), 20, LDA, WRONG, BY_GROUP),
    World("Nested, 3 degrees, outliers", curve("outliers"), 100, DEGREES[::2],
          cv=KFold(5)),
    World("Paired: mean, line, counts", counts, 100, [Ridge(1e9)], rival=OLS[0]),
    World("Paired: lognormal(1) noise", linear(10, "lognormal 1"), 100, OLS,
          rival=Ridge(30)),
    World("Paired: neighbour, line, outliers", curve("outliers"), 120, NEAREST,
          rival=DEGREES[0]),
    World("Paired: log loss, rare mistakes", classes(6, 4.5), 120, LDA, log_loss,
          rival=Discriminant(2)),
    World("Paired: Brier, few mistakes", classes(12, 3.8), 150, LDA, brier,
          rival=Discriminant(1)),
]
# Most of the error here comes from losses that many samples hold none of.
BEYOND = [
    World("Lognormal(1.5) noise, 100 rows", linear(2, "lognormal 1.5"), 100, OLS),
    World("One disaster in 100, 100 rows", linear(2, "disasters"), 100, OLS),
    World("One disaster in 100, 1,000 rows", linear(2, "disasters"), 1000, OLS),
]
# fmt: on
SETS = {"check": CHECK, "design": DESIGN, "beyond": BEYOND}
