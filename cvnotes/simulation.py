"""Worlds in which the true error is known, and whole procedures repeated in them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._checks import inputs
from ._checks.estimators import as_models
from ._checks.inputs import Array, Pair
from ._checks.problem import Problem
from ._checks.schemes import make_folds
from ._display import Report, progress
from ._linear.study import measurer, two_at_a_time
from .losses import squared_error
from .models import is_linear, linear_families
from .validation import fold_loop

MAX_ROWS = 1_000_000
MAX_REPETITIONS = 100_000
MAX_SAMPLED = 50_000_000
ROWS_AT_ONCE = 20_000  # Small enough to stay in the processor's cache.


def _quadrature() -> Pair:
    """Return 4,000 points in [-1, 1], and weights that average a function over them.

    Many short pieces cope with steps. They are shortest at the ends, where a
    square root or a polynomial of high degree changes fastest.
    """
    nodes, weights = np.polynomial.legendre.leggauss(8)
    edges = -np.cos(np.linspace(0, np.pi, 501))[:, None]
    half = np.diff(edges, axis=0) / 2
    return (edges[:-1] + half * (nodes + 1)).ravel(), (half * weights / 2).ravel()


@dataclass(frozen=True)
class Population:
    """A known truth: x is uniform on [-1, 1], and y is f(x) plus Gaussian noise.

    Taught in "Training error is too optimistic".

    Args:
        f: The true curve. It takes an array of x values and gives one y for each.
        noise_sd: The standard deviation of the noise.

    >>> from cvnotes import Polynomial, Population
    >>> line = Population(lambda x: 2 * x, noise_sd=0.5)
    >>> round(line.true_error(Polynomial(1).fit([0, 1], [0, 2])), 6)
    0.25
    """

    f: Callable[[Array], Array]
    noise_sd: float = field(kw_only=True)

    def __post_init__(self) -> None:
        inputs.non_negative(self.noise_sd, "noise_sd")
        if not callable(self.f):
            raise TypeError(f"f must be a function of x, not {self.f!r}.")

    def curve(self, x: Array) -> Array:
        y = np.asarray(self.f(x.flatten()), dtype=float)
        if y.shape not in ((), (x.size,)) or not np.isfinite(y).all():
            raise ValueError("f must give one finite number for each x in [-1, 1].")
        return np.broadcast_to(y, x.size).reshape(x.shape)

    def sample(self, n: int, *, seed: int = 0, repetitions: int | None = None) -> Pair:
        """Draw x and y for `n` rows, or a stack of `repetitions` such data sets.

        They are the data sets that `simulate` uses with the same `n` and `seed`.
        At most 50 million rows are drawn at once.

        Args:
            n: The rows in a data set, up to 1,000,000.
            seed: Another seed gives other rows.
            repetitions: If given, x and y are indexed [repetition, row].
        """
        count = 1 if repetitions is None else repetitions
        batches = self.batches(n, count, seed, MAX_SAMPLED)
        inputs.whole_number(n * count, "n times repetitions", 1, MAX_SAMPLED)
        x, y = next(batches)
        return (x[0], y[0]) if repetitions is None else (x, y)

    def batches(
        self, n: int, repetitions: int, seed: int, rows_at_once: int
    ) -> Iterator[Pair]:
        inputs.whole_number(n, "n", 1, MAX_ROWS)
        inputs.whole_number(repetitions, "repetitions", 1, MAX_REPETITIONS)
        inputs.whole_number(seed, "seed", 0)
        # Two streams, so that the data do not depend on the size of a batch.
        x_rng, noise_rng = np.random.default_rng(seed).spawn(2)

        def draw(count: int) -> Pair:
            x = x_rng.uniform(-1, 1, (count, n))
            return x, self.curve(x) + noise_rng.normal(0, self.noise_sd, x.shape)

        step = max(1, rows_at_once // n)
        return (draw(min(step, left)) for left in range(repetitions, 0, -step))

    def true_error(self, fitted: Any) -> float:
        """The mean squared error of the model `fitted` on new rows, by quadrature."""
        x, weights = _quadrature()
        X = x[:, None].copy()  # A model may write to what it is given.
        predictions = inputs.as_column(fitted.predict(X), "predict", len(x))
        return float(self.noise_sd**2 + weights @ (self.curve(x) - predictions) ** 2)


def _square_root(x: Array) -> Array:
    return np.sqrt(x + 1)


def _cubic(x: Array) -> Array:
    return (4 * x * x - 3) * x


SQUARE_ROOT = Population(_square_root, noise_sd=0.08)
CUBIC = Population(_cubic, noise_sd=0.5)


@dataclass(eq=False, repr=False)
class Simulation(Report):
    """What `simulate` found. All errors are mean squared errors.

    Taught in "One split is not enough".

    Attributes:
        estimates: What each strategy reported, as [strategy, repetition, model].
        true_errors: The error on new rows of the fit to all n rows, as
            [repetition, model].
        training_errors: The error of that fit on its own rows, likewise.
        schemes: The name of each strategy.
    """

    estimates: Array
    true_errors: Array
    training_errors: Array
    schemes: list[str]

    def summary(self) -> dict[str, str]:
        repetitions, n_models = (f"{count:,}" for count in self.true_errors.shape)
        rows = {"strategies": ", ".join(self.schemes) or "none"}
        rows |= {"repetitions": repetitions, "models": n_models}
        return rows | {"loss": "squared_error"}


def simulate(
    models: Any,
    population: Population,
    *,
    n: int,
    cv: Any = (None,),
    repetitions: int = 300,
    seed: int = 0,
) -> Simulation:
    """Draw many data sets, and set each strategy's estimates beside the truth.

    A strategy uses the same row positions in every data set. The rows are drawn
    independently, so that is as random as a new shuffle each time.
    Taught in "The validation split" and "One split is not enough".

    Args:
        models: The candidates. The three linear models are by far the fastest.
        population: Where the data come from.
        n: The rows in each data set, up to 1,000,000.
        cv: A list of strategies, each given like `cv` in `cross_validate`. It may be
            empty. The default is one strategy, the default of `cross_validate`.
        repetitions: How many data sets to draw, up to 100,000.
        seed: Another seed gives other data sets.

    Returns:
        A `Simulation`, which holds every estimate and every true error.

    >>> from cvnotes import SQUARE_ROOT, Holdout, Polynomial, simulate
    >>> study = simulate([Polynomial(3)], SQUARE_ROOT, n=40, cv=[Holdout(), 10])
    >>> study.estimates.shape, study.true_errors.shape
    ((2, 300, 1), (300, 1))
    """
    models = as_models(models)
    if not isinstance(population, Population):
        raise TypeError("population must be a Population(f, noise_sd=...).")
    if not isinstance(cv, list | tuple):
        raise TypeError(f"cv must be a list of strategies, such as [{cv!r}].")
    inputs.whole_number(repetitions, "repetitions", 1, MAX_REPETITIONS)
    first = Problem(models, *population.sample(n, seed=seed), None, None, squared_error)
    first.kinds = {"regressor"}
    strategies = [make_folds(strategy, first) for strategy in cv]
    # The strategies' estimates, then the true error, then the training error.
    errors = np.empty((len(strategies) + 2, repetitions, len(models)))

    x, weights = _quadrature()
    longest = max([n, *(len(folds.held_out) for folds in strategies)])
    for family, positions in linear_families(models):
        measure = measurer(family, strategies, x, weights, population.curve(x))
        batches = population.batches(n, repetitions, seed, ROWS_AT_ONCE * n // longest)
        parts = progress(two_at_a_time(measure, batches), "batches of data sets")
        errors[..., positions] = np.concatenate(list(parts), axis=1)
        errors[-2][:, positions] += population.noise_sd**2

    if others := [at for at, model in enumerate(models) if not is_linear(model)]:
        data_sets = population.batches(n, repetitions, seed, n)
        for repetition in progress(range(repetitions), "data sets"):
            (x,), (y,) = next(data_sets)
            data = Problem(models, x, y, None, None, squared_error)
            for at in others:
                found = [fold_loop(models[at], data, each).error for each in strategies]
                fitted = data.fit(models[at], data.rows)
                own = data.score(data.rows, data.predict(fitted, data.rows)).mean()
                errors[:, repetition, at] = *found, population.true_error(fitted), own

    schemes = [folds.scheme for folds in strategies]
    return Simulation(errors[:-2], errors[-2], errors[-1], schemes)
