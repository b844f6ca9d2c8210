from itertools import product

import numpy as np
from exercise_cells import *  # noqa: F403
from pytest import approx


def falls(values):
    return (np.diff(list(values)) < 0).all()


def hit_rates(chapter, name, scheme):
    return np.array([chapter.hit_rate(name, n, scheme) for n in chapter.sizes])


def test_the_six_runs_disagree(chapter):
    assert len({run.best for run in chapter.runs}) > 1


def test_the_bars_add_up_to_the_headline_in_every_frame(chapter):
    for key in product(chapter.populations, chapter.sizes, chapter.schemes):
        bars, hits = chapter.whole_percentages(*key)
        assert f"{bars[hits].sum()}%" == f"{chapter.hit_rate(*key):.0%}"
        assert bars.sum() == 100
        winners = chapter.winners_of(*key)
        shares = 100 * np.bincount(winners, minlength=11)[1:] / len(winners)
        assert bars == approx(shares, abs=1)


def test_degree_2_sometimes_beats_degree_6(chapter):
    assert 0.05 < chapter.two_wins.mean() < 0.1


def test_the_best_degree_climbs_only_in_the_running_population(chapter):
    assert [chapter.best["running", n] for n in chapter.sizes] == [3, 4, 5, 6, 7]
    assert {chapter.best["cubic", n] for n in chapter.sizes} == {3}


def test_one_split_hits_less_than_half_the_time_at_320_rows(chapter):
    key = "running", 320, "half split"
    assert 0.38 < chapter.hit_rate(*key) < 0.5
    shares = np.bincount(chapter.winners_of(*key), minlength=11) / 2000
    assert shares[3:].min() > 0.04
    assert shares[:3].sum() < 0.04
    typical = np.median(chapter.reported[key], axis=0)
    assert typical == approx(np.median(chapter.true, axis=0), rel=0.06)


def test_pairing_helps_but_the_true_gap_is_smaller_still(chapter):
    band = chapter.width(chapter.paired)
    assert 0 < 10 * chapter.true_gap < band < chapter.width(chapter.half[:, 5]) / 3
    assert np.mean(chapter.paired < 0) == approx(0.5, abs=0.06)


def test_folds_narrow_the_paired_bands_which_still_straddle_zero(chapter):
    widths = {}
    for scheme in chapter.schemes:
        errors = chapter.reported["running", 320, scheme]
        rivals = errors[:, [2, 3, 4, 6, 7, 8, 9]] - errors[:, [5]]
        low, high = np.percentile(rivals, [5, 95], axis=0)
        assert (low < 0).all() and (high > 0).all()
        widths[scheme] = high - low
    assert (widths["10-fold"] < widths["half split"]).all()


def test_more_rows_narrow_the_bands_and_lower_the_hit_rate(chapter):
    for scheme in chapter.schemes:
        rates = hit_rates(chapter, "running", scheme)
        assert rates[-1] < rates[0] - 0.15
        assert falls(
            chapter.width(chapter.reported["running", n, scheme][:, 2])
            for n in chapter.sizes
        )


def test_the_signal_shrinks_faster_than_the_noise(chapter):
    assert falls(chapter.noise)
    assert falls(np.divide(chapter.signal, chapter.noise)[[0, 1, 2, 4]])


def test_the_half_split_is_biased_and_the_bias_fades(chapter):
    few, many = (
        chapter.reported["running", n, "half split"][:, 2].mean()
        / chapter.truth["running", n][:, 2].mean()
        for n in (40, 640)
    )
    assert few > 1.12
    assert many == approx(1, abs=0.015)


def test_the_half_splits_two_lines_part_towards_the_right(chapter):
    gaps = np.median(chapter.reported["running", 40, "half split"], axis=0)
    gaps -= np.median(chapter.truth["running", 40], axis=0)
    assert gaps[2] > 0
    assert falls(-gaps[2:])


def test_what_folds_mend(chapter):
    for name in chapter.populations:
        half = hit_rates(chapter, name, "half split")
        assert (hit_rates(chapter, name, "10-fold") > half).all()
    band, agree = chapter.band, chapter.agree
    assert band["10-fold"] < 0.8 * band["half split"]
    assert band["LOOCV"] == approx(band["10-fold"], rel=0.05)
    assert 2 * agree["half split"] < agree["10-fold"] < agree["LOOCV"] == 1
    loocv, folds = (chapter.hit_rate("running", 320, s) for s in ("LOOCV", "10-fold"))
    assert loocv == approx(folds, abs=0.04)


def test_the_hit_rate_is_level_from_80_rows_in_the_cubic_population(chapter):
    assert hit_rates(chapter, "cubic", "half split")[1:] == approx(0.67, abs=0.07)
    assert hit_rates(chapter, "cubic", "10-fold")[1:] == approx(0.80, abs=0.07)


def test_to_identify_validate_on_most_and_to_predict_train_on_most(chapter):
    exact, price = chapter.exact, chapter.price
    for predicts in ("10-fold", "LOOCV", "AIC"):
        assert 60 < exact[predicts] < 78
        for identifies in ("BIC", "train on 1/5"):
            assert exact[identifies] > 93
            assert price[identifies] > 1.2 * price[predicts]
            picks = chapter.picks["running"]
            assert picks[identifies].mean() < picks[predicts].mean() - 1


def test_aic_chooses_as_loocv_does(chapter):
    assert chapter.alike > 0.85


def test_degree_5_is_only_just_behind_and_would_change_the_headline(chapter):
    assert chapter.true[:, 4].mean() == approx(chapter.true[:, 5].mean(), rel=0.001)
    assert chapter.around_five > chapter.hit_rate("running", 320, "half split") + 0.04


def test_the_cost_of_a_wrong_choice_shrinks(chapter):
    for costs in chapter.bad_day.values():
        assert falls(costs)
        assert costs[-1] < 2 < 15 < costs[0]


def test_on_auto_folds_settle_on_degree_7_and_the_line_loses(chapter):
    half, folds = chapter.wins.T
    assert np.count_nonzero(half) >= 6
    assert folds[6] >= 0.8 * folds.sum()
    assert half[0] <= 1  # The line wins about one half split in 2,000.
    assert folds[0] == 0


def test_the_winners_score_flatters(chapter):
    scores = chapter.reported["running", 40, "10-fold"]
    actual = chapter.truth["running", 40][np.arange(2000), scores.argmin(axis=1)]
    assert np.median(scores.min(axis=1)) < 0.95 * np.median(actual)


def test_the_grid_search_scores_as_cvnotes_does(chapter):
    found = chapter.cvnotes.compare(
        chapter.models, chapter.x, chapter.y, cv=chapter.search.cv
    )
    assert -chapter.search.cv_results_["mean_test_score"] == approx(found.errors)


def test_the_answers_to_the_exercises(solved):
    assert solved[2]["good_enough"](40) < 0.7 < 0.95 < solved[2]["good_enough"](640)
    assert solved[3]["colleagues_rate"] < solved[3]["shared_rate"] - 0.1
