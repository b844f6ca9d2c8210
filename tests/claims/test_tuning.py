import numpy as np
from exercise_cells import *  # noqa: F403
from pytest import approx
from sklearn import config_context
from sklearn.base import clone
from sklearn.dummy import DummyRegressor
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.model_selection import HalvingRandomSearchCV
from sklearn.preprocessing import TargetEncoder


def test_the_grid_is_bad_at_two_edges_and_flat_at_small_penalties(chapter):
    errors = chapter.errors
    assert min(errors[0].min(), errors[:, -1].min()) > 1.15 * errors.min()
    assert errors[1, 0] == approx(errors[1, 1], rel=0.06)


def test_the_helpers_do_what_scikit_learn_does(chapter):
    c = chapter
    scores, truths = c.error_maps(c.X, c.y)
    assert scores[np.ix_([1, 5, 14, 29], [10, 20, 30, 40])] == approx(c.errors)
    six = clone(c.pipeline).set_params(pca__n_components=6).fit(c.X, c.y)
    assert truths[5, 10] == approx(c.true_mse(six, *c.batches(200_000)), rel=0.015)
    leaky = c.cv_mse(six[-1], six[:-1].transform(c.X), c.y)
    assert c.prepared_first(c.X, c.y) == approx(leaky)


def test_a_grid_of_corners_loses_and_larger_grids_are_level(chapter):
    grid, random = (found["truth"] for found in chapter.winners.values())
    assert grid[4] > 1.4 * random[4]
    assert grid.loc[9:].to_numpy() == approx(random.loc[9:].to_numpy(), rel=0.07)


def test_a_larger_budget_improves_the_score_more_than_the_model(chapter):
    random = chapter.winners["random"]
    gain = random.loc[16] - random.loc[100]
    assert abs(gain["truth"]) < 0.02 * random["truth"][16]
    assert gain["score"] > 2 * gain["truth"]
    assert (np.diff(random["score"]) < 0).all()
    assert random["truth"][4] > random["truth"][16]


def test_the_outer_loop_mends_the_report_and_the_inner_loop_the_model(chapter):
    neither, outer, both = chapter.loops.values()
    assert neither[0] < 0.4 * neither[1]
    assert outer[0] == approx(outer[1], rel=0.2)
    assert both[0] == approx(both[1], rel=0.2)
    assert both[1] < 0.7 * outer[1]
    assert chapter.shuffled.best_params_ == {"n_neighbors": 2}


def test_early_stopping_flatters_small_folds(chapter):
    too_low = 1 - chapter.own / chapter.stopped_truth
    assert (np.diff(too_low) < 0).all()
    assert 0.05 < too_low[1] < 0.25 and 0 < too_low[-1] < 0.02
    assert chapter.other == approx(chapter.stopped_truth, rel=0.02)


def test_the_pipeline_mends_the_report_and_cross_fitting_the_model(chapter):
    first, inside, cross_fitted = chapter.encodings.values()
    assert 0.4 < first[0] / first[1] < 0.6
    assert inside[0] == approx(inside[1], rel=0.12)
    assert cross_fitted[0] == approx(cross_fitted[1], rel=0.1)
    assert cross_fitted[1] < 0.9 * inside[1]


def test_out_of_bag_error_leaks_on_grouped_rows(chapter):
    assert chapter.out_of_bag < 0.55 * chapter.forest_truth
    assert chapter.forest_folds == approx(chapter.forest_truth, rel=0.2)


def test_scaling_and_pca_first_barely_show(chapter):
    # Each seed wires another factory, and a weak sixth component leaks a little more.
    *others, pca = abs(chapter.leaky - chapter.mended)
    assert pca < min(5, min(others) / 2)
    assert chapter.pca_inside == approx(chapter.pca_truth, rel=0.09)
    assert max(chapter.leaky[:2]) < chapter.leaky[2] < chapter.leaky[3]


def test_a_cars_name_only_seems_to_help(chapter):
    assert (chapter.cars["name"].value_counts() == 1).mean() > 0.5
    assert chapter.name_first < chapter.no_name / 4
    assert chapter.name_inside == approx(chapter.no_name, rel=0.04)


def test_with_routing_params_alone_reaches_both_loops(chapter):
    c = chapter
    with config_context(enable_metadata_routing=True):
        routed = c.cross_validate(
            c.tuned, c.X_firms, c.y_firms, params={"groups": c.groups}, **c.options
        )
    assert routed["test_score"] == approx(c.outer["test_score"])


def test_cross_fitting_by_hand_is_the_target_encoder(chapter, solved):
    c = chapter
    theirs = TargetEncoder(smooth=0, cv=c.folds).fit_transform(c.postcodes, c.prices)
    ours = solved[2]["cross_fit"](c.postcodes[:, 0], c.prices, c.folds)
    assert ours == approx(theirs[:, 0])


def test_halving_keeps_a_third_and_triples_the_rows(chapter):
    search = HalvingRandomSearchCV(
        DummyRegressor(), {"constant": range(27)}, n_candidates=27, random_state=0
    ).fit(chapter.X_visits, chapter.y_visits)
    assert search.n_candidates_ == [27, 9, 3, 1]
    assert search.n_resources_ == [10, 30, 90, 270]
