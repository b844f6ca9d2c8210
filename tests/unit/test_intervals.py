import runpy
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.tree import DecisionTreeClassifier

import cvnotes
from cvnotes import (
    GroupKFold,
    Holdout,
    KFold,
    LeastSquares,
    Polynomial,
    corrected_interval,
    cross_validate,
)

X, Y = cvnotes.CUBIC.sample(50)
SETS = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "worlds.py")["SETS"]
WORLDS = {world.name: world for worlds in SETS.values() for world in worlds}
ZERO = DummyRegressor(strategy="constant", constant=0)


def scoring(losses, loss=cvnotes.absolute_error, **options):
    """A result whose rows have just these losses."""
    y = np.asarray(losses, dtype=float)
    return cross_validate(ZERO, np.zeros((len(y), 1)), y, loss=loss, **options)


def own(y, prediction):
    return y - prediction


def faultless(n_classes=2, **options):
    y = np.arange(120) % n_classes
    return cross_validate(DecisionTreeClassifier(), y[:, None], y, **options)


@pytest.mark.parametrize(("k", "inflation"), [(20, 1.5), (10, 1.5), (5, 2)])
def test_the_ends_are_those_of_the_documented_formula(k, inflation):
    losses = np.arange(20.0)  # Mean 9.5, variance 35.
    step = 9.5 / 21
    reach = stats.t.ppf(0.95, 19) * np.sqrt(inflation * 35 / 20 + step**2)
    root = np.sqrt(9.5 + step)
    expected = 9.5 - step - reach, (root + reach / (2 * root)) ** 2
    assert corrected_interval(scoring(losses, cv=k), level=0.9) == approx(expected)
    signed = corrected_interval(scoring(losses - 9.5, own, cv=k), level=0.9)
    assert signed == approx((-step - reach, step + reach))


@pytest.mark.parametrize(("n", "excess"), [(6, 0), (18, 16 / 17**0.5 - 2), (99, 3)])
def test_it_leans_towards_a_long_tail(n, excess):
    losses = np.append(np.full(n - 1, 100.0), 100 + n)  # Skewness (n - 2) / √(n - 1).
    t, step = stats.t.ppf(0.95, n - 1), np.array([-1, n - 1]) / (n + 1)
    reach = t * np.sqrt((1 + 5 * max(0.1, 1 / n)) + step**2)
    lean = t * 2 / 3 * excess * 2 * (n - 1) / n**1.5
    expected = 1 + step + [-1, 1] * reach + [lean / 4, lean]
    skewed, flat = scoring(losses, cv=n), scoring([100] * n, cv=n)
    assert corrected_interval(skewed, minus=flat, level=0.9) == approx(expected)
    assert corrected_interval(flat, minus=skewed, level=0.9) == approx(-expected[::-1])


@pytest.mark.parametrize(
    "name",
    [
        "20 predictors, 100 rows",
        "t(5) noise",
        "Rare mistakes",
        "Log loss, rare mistakes",
        "30 unequal groups",
        "Paired: rare mistakes",
        "Paired: Brier, rare mistakes",
        "Lognormal(1) noise, 250 rows, 5-fold",
    ],
)
def test_a_90_percent_interval_covers_the_average_true_error(name):
    trials = list(WORLDS[name].trials(300))
    truth = np.mean([truth for *_, truth in trials])
    low, high = np.transpose(
        [corrected_interval(one, minus=other, level=0.9) for one, other, _ in trials]
    )
    assert np.mean((low <= truth) & (truth <= high)) >= 0.85


@pytest.mark.parametrize("level", [0.8, 0.9, 0.95, 0.99])
def test_no_mistakes_gives_about_the_exact_binomial_upper_end(level):
    low, high = corrected_interval(faultless(), level=level)
    exact = stats.binomtest(0, 120).proportion_ci(level).high
    assert low == 0
    assert high == approx(exact, rel=0.2)


def test_no_mistakes_in_ten_groups_says_no_more_than_in_ten_rows():
    high = corrected_interval(faultless(groups=np.arange(120) // 12), level=0.9)[1]
    assert 0.25 < high < 0.4


@pytest.mark.parametrize("loss", [cvnotes.brier, cvnotes.log_loss])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_perfect_probabilities_still_allow_for_a_mistake(loss, n_classes):
    low, high = corrected_interval(faultless(n_classes, loss=loss))
    assert low == 0
    assert 0.02 < high < 0.06


@pytest.mark.parametrize(
    ("loss", "n_classes", "ceiling"),
    [(cvnotes.misclassification, 2, 1), (cvnotes.brier, 2, 1), (cvnotes.brier, 3, 2)],
)
def test_the_upper_end_stops_at_the_greatest_loss(loss, n_classes, ceiling):
    y = np.arange(12) % n_classes
    result = cross_validate(
        DummyClassifier(strategy="most_frequent"),
        y[:, None],
        y,
        cv=KFold(12),
        loss=loss,
    )
    low, high = corrected_interval(result)
    assert result.error == high == ceiling
    assert 0 < low < high


def test_one_huge_loss_does_not_give_a_negative_end():
    assert corrected_interval(scoring([0.1] * 19 + [1000]))[0] == 0


@pytest.mark.parametrize("losses", [[1] * 9 + [0], [-1] * 9 + [0], [5] * 9 + [6]])
def test_a_loss_of_ones_own_stays_in_the_range_seen(losses):
    low, high = corrected_interval(scoring(losses, own))
    assert min(losses) <= low < np.mean(losses) < high <= max(losses)


@pytest.mark.parametrize(
    ("value", "loss", "low"),
    [(0, cvnotes.squared_error, 0), (0, own, 0), (0.1, own, 0), (-3, own, -np.inf)],
)
def test_a_constant_loss_sets_no_scale(value, loss, low):
    assert corrected_interval(scoring([value] * 30, loss)) == (low, np.inf)


def test_models_that_agree_get_an_interval_around_zero():
    line = cross_validate(Polynomial(1), X, Y)
    for one, other in [
        (line, line),
        (line, cross_validate(LeastSquares(), X, Y)),  # Equal but for rounding.
        (faultless(), faultless()),
    ]:
        low, high = corrected_interval(one, minus=other)
        assert -low == approx(high)
        assert 0.01 < high < 1


def test_swapping_the_models_mirrors_the_interval():
    line, cubic = cvnotes.compare([Polynomial(1), Polynomial(3)], X, Y).results
    low, high = corrected_interval(line, minus=cubic)
    assert low < line.error - cubic.error < high
    assert corrected_interval(cubic, minus=line) == approx((-high, -low))


def test_repeats_do_not_narrow_it():
    once = corrected_interval(scoring(Y**2, cv=KFold(5)))
    assert corrected_interval(scoring(Y**2, cv=KFold(5, repeats=20))) == approx(once)
    holdouts = corrected_interval(scoring(Y**2, cv=Holdout(0.2, repeats=200)))
    assert holdouts == approx(once, rel=0.1)


def test_copies_within_groups_do_not_narrow_it():
    groups = np.repeat(np.arange(50), 7)
    copies = scoring(Y[groups] ** 2, groups=groups, cv=GroupKFold(10, repeats=3))
    assert corrected_interval(copies) == approx(corrected_interval(scoring(Y**2)))


def test_it_follows_the_units_of_the_loss():
    tiny = np.array(corrected_interval(scoring(1e-20 * Y)))
    assert tiny * 1e20 == approx(corrected_interval(scoring(Y)))


@pytest.mark.parametrize(
    ("cv", "options", "message"),
    [
        (Holdout(), {}, "interchangeable"),
        ([([0, 1], [2]), ([3, 4], [2])], {}, "interchangeable"),
        (cvnotes.ForwardChaining(3), {}, "interchangeable"),
        (5, {"level": 95}, "level must be a share"),
        (5, {"minus": cross_validate(Polynomial(1), X, Y, cv=4)}, "same folds"),
        (5, {"minus": scoring(Y, cv=5)}, "and loss"),
        (
            5,
            {"minus": cross_validate(ZERO, X, Y, cv=KFold(5), groups=np.arange(50))},
            "groups",
        ),
    ],
)
def test_an_interval_that_would_mislead_is_refused(cv, options, message):
    with pytest.raises(ValueError, match=message):
        corrected_interval(cross_validate(Polynomial(1), X, Y, cv=cv), **options)


def test_a_comparison_is_not_a_result():
    with pytest.raises(TypeError, match="cross_validate or nested"):
        corrected_interval(cvnotes.compare([Polynomial(1)], X, Y))
