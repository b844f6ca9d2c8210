import numpy as np
from exercise_cells import *  # noqa: F403
from pytest import approx


def coverages(chapter, case):
    """Return those of the usual, Nadeau-Bengio and corrected intervals."""
    intervals, truth = case
    return [chapter.coverage(interval, truth) for interval in intervals]


def test_the_fast_loop_and_the_formula_are_right(chapter):
    assert chapter.losses[0].ravel() == approx(chapter.first.losses)
    assert chapter.this_fit.mean() == approx(chapter.average, abs=0.01)
    assert chapter.estimates.mean() == approx(chapter.average_error(90, 20), abs=0.02)
    assert chapter.wrong.mean() == approx(chapter.rate, rel=0.1)


def test_the_estimate_is_of_the_average_and_not_of_this_fit(chapter):
    assert abs(chapter.correlation) < 0.1
    assert 0 < chapter.estimates.mean() - chapter.average < 0.06


def test_the_usual_interval_falls_short_by_more_than_the_margin(chapter):
    usual = chapter.usual(chapter.fold_errors)
    assert chapter.coverage(usual, chapter.this_fit) < 0.85
    assert 0.8 < chapter.coverage(usual, chapter.average) < 0.88


def test_the_correlation_of_the_folds_explains_the_missing_variance(chapter):
    rho, spread = chapter.pairs.mean(), chapter.fold_errors.var(axis=1, ddof=1).mean()
    assert 0.02 < rho < 0.07
    explained = (1 / 10 + rho / (1 - rho)) * spread
    assert explained == approx(chapter.estimates.var(), rel=0.02)
    assert 0.2 < 1 - spread / 10 / explained < 0.4


def test_rare_mistakes_defeat_nadeau_and_bengios_interval(chapter):
    assert coverages(chapter, chapter.worlds["linear world"])[1] > 0.9
    assert 0.6 < chapter.coverage(chapter.rare, chapter.rate) < 0.73
    low, high = chapter.rare
    assert np.mean(high == 0) > 0.25
    assert np.mean(low < 0) > 0.5


def test_the_corrected_interval_is_that_of_cvnotes(chapter):
    by_cvnotes = chapter.corrected_interval(chapter.first, level=0.9)
    assert chapter.corrected(chapter.first.losses) == approx(by_cvnotes)
    X, y = chapter.X[0], chapter.y[0] + 20 * (np.arange(100) == 0)
    skewed = chapter.cross_validate(chapter.model, X, y)
    assert chapter.lean(skewed.losses) > 0
    by_cvnotes = chapter.corrected_interval(skewed, level=0.9)
    assert chapter.corrected(skewed.losses) == approx(by_cvnotes)


def test_each_step_raises_the_upper_end_and_the_second_opens_a_point(chapter):
    lows, highs = np.transpose(chapter.stages(1.0 * (np.arange(100) < 2)))
    assert (np.diff(highs) > 0).all()
    assert lows[2] < 0 == lows[3]
    widths = np.ptp(chapter.stages(np.zeros(100)), axis=1)
    assert (widths > 0).tolist() == [False, False, True, True]


def test_the_scikit_learn_lines_give_the_interval_of_cvnotes(chapter):
    X, y = chapter.X[0], chapter.y[0]
    result = chapter.cross_validate(chapter.least_squares, X, y, cv=chapter.cv)
    by_cvnotes = chapter.corrected_interval(result, level=0.9)
    assert chapter.corrected(chapter.row_losses) == approx(by_cvnotes)


def test_only_the_corrected_interval_holds_up_in_all_four_worlds(chapter):
    usual, _, corrected = np.transpose(
        [coverages(chapter, case) for case in chapter.worlds.values()]
    )
    assert usual.max() < 0.88
    assert corrected.min() > 0.88
    assert coverages(chapter, chapter.worlds["rare mistakes"])[2] > 0.97


def test_the_corrections_are_too_much_in_one_corner_and_too_little_in_another(chapter):
    of_average, _ = chapter.studies[200, "2"].values()
    usual, *corrections = coverages(chapter, of_average)
    assert usual == approx(0.9, abs=0.035)
    assert min(corrections) > 0.94
    of_average, of_this_fit = chapter.studies[40, "20"].values()
    assert coverages(chapter, of_average)[0] < 0.8
    assert min(coverages(chapter, of_this_fit)) > 0.58  # Within the explorer's axes.
    assert max(coverages(chapter, of_this_fit)) < 0.9


def test_repeats_shrink_the_usual_interval_and_not_the_corrected(chapter):
    assert 0.4 < chapter.coverage(chapter.from_fifty, chapter.average) < 0.6
    once = np.array(chapter.usual(chapter.fold_errors[:500]))
    fifty = np.array(chapter.from_fifty)
    assert np.ptp(fifty, axis=0).mean() < np.ptp(once, axis=0).mean() / 2
    assert fifty.mean(axis=0).std() > 0.9 * once.mean(axis=0).std()
    usual, _, corrected = chapter.widths[-1] / chapter.widths[0]
    assert usual < 0.5
    assert corrected == approx(1, abs=0.2)


def test_on_the_cars_only_the_paired_interval_separates_line_from_curve(chapter):
    intervals = chapter.on_cars
    assert intervals["degree 1"][0] < intervals["degree 2"][1]
    assert intervals["1 minus 2"][0] > 2
    low, high = intervals["2 minus 7"]
    assert low < 0 < high < 3


def test_very_heavy_tails_make_even_the_corrected_interval_flatter(chapter):
    low, high = chapter.wild
    assert chapter.coverage(chapter.wild, chapter.average) < 0.75
    assert np.mean(high < chapter.average) > 10 * np.mean(low > chapter.average)


def test_test_rows_estimate_this_fit_and_not_the_average(solved):
    of_this_fit, of_average = solved[2]["covered"]
    assert of_this_fit == approx(0.9, abs=0.035)
    assert of_average < 0.8


def test_the_spread_over_shuffles_is_no_interval(solved):
    assert solved[3]["share_covered"] < 0.5


def test_pairing_detects_more_than_overlap_and_still_usually_fails(solved):
    assert solved[4]["apart"] < 0.03
    assert 0.25 < solved[4]["detected"]() < 0.5
