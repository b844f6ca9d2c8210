"""Each recipe of "Choosing a scheme" runs as copied, and keeps its promise."""

import re
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from book import source
from myst_parser.mdit_to_docutils.base import default_slugify
from sklearn.model_selection import GroupKFold, KFold, cross_val_score

import cvnotes

pytestmark = pytest.mark.filterwarnings("error")

PAGE = source("choosing-a-scheme").read_text(encoding="utf-8")
RECIPES = {
    default_slugify(title): (code, output)
    for title, code, output in re.findall(
        r"^### (.*?)\n.*?```python\n(.*?)```\s+```text\n(.*?)```", PAGE, re.M | re.S
    )
}
FORECAST = "a-forecast-of-many-series"


@cache
def run(name, *edits):
    """Run a recipe, with each (old, new) edit made; return its variables."""
    code, variables = RECIPES[name][0], {}
    for old, new in edits:
        assert old in code
        code = code.replace(old, new)
    with redirect_stdout(StringIO()) as printed:
        exec(code, variables)
    return variables | {"printed": printed.getvalue()}


def error(recipe, folds):
    return -cross_val_score(
        recipe["model"],
        recipe["X"],
        recipe["y"],
        cv=folds,
        scoring="neg_mean_squared_error",
    ).mean()


def test_every_block_of_code_is_a_recipe_in_plain_scikit_learn():
    assert PAGE.count("```") == 4 * len(RECIPES) >= 4 * 6
    assert not any("cvnotes" in code for code, _ in RECIPES.values())


def test_each_row_of_the_table_links_to_a_recipe_and_each_recipe_is_listed():
    guide = PAGE.split("\n## ")[1]
    _, _, *rows = re.findall(r"^\|.*", guide, re.M)
    assert {re.search(r"\]\(#(.*?)\)", row)[1] for row in rows} <= RECIPES.keys()
    assert RECIPES.keys() <= set(re.findall(r"\]\(#(.*?)\)", guide))


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_prints_what_the_page_shows(name):
    assert run(name)["printed"] == RECIPES[name][1]


@pytest.mark.parametrize("name", [n for n in RECIPES if n != "comparing-two-models"])
def test_the_model_beats_a_baseline(name):
    model, baseline = re.findall(
        r"^(?:Model|Baseline): \D+([\d.]+)", run(name)["printed"], re.M
    )
    assert float(model) < float(baseline)


def test_independent_rows_are_shuffled_and_each_held_out_once():
    recipe = run("independent-rows")
    held_out = np.concatenate([test for _, test in recipe["folds"]]).tolist()
    assert held_out != sorted(held_out) == list(range(len(recipe["y"])))


@pytest.mark.parametrize("name", ["a-rare-class", "new-groups-and-a-rare-class"])
def test_a_rare_class_is_spread_over_the_folds(name):
    y, folds = run(name)["y"], run(name)["folds"]
    events = [y[test].sum() for _, test in folds]
    assert y.mean() < 0.1
    assert events == pytest.approx([np.mean(events)] * len(folds), rel=0.15)


def test_too_few_groups_with_an_event_stop_the_recipe():
    few = ("# Folds", "y[:] = groups < 3\n# Folds")
    with pytest.raises(AssertionError, match="fewer folds"):
        run("new-groups-and-a-rare-class", few)


@pytest.mark.parametrize("name", [n for n in RECIPES if "groups =" in RECIPES[n][0]])
def test_no_group_is_on_both_sides(name):
    groups = run(name)["groups"]
    for train, test in run(name)["folds"]:
        assert set(groups[train]).isdisjoint(groups[test])


@pytest.mark.parametrize("name", ["new-groups", "holes-in-a-record"])
def test_shuffled_folds_would_flatter(name):
    recipe = run(name)
    shuffled = KFold(len(recipe["folds"]), shuffle=True, random_state=0)
    assert error(recipe, shuffled) < 0.8 * error(recipe, recipe["folds"])


def test_the_groups_reach_both_loops_of_the_search():
    with mock.patch.object(
        GroupKFold, "split", autospec=True, side_effect=GroupKFold.split
    ) as split:
        recipe = run.__wrapped__("tuning-with-a-nested-estimate")
    X, groups = recipe["X"], recipe["groups"]
    _, *inner, final = split.call_args_list
    trains = [train for train, _ in recipe["folds"]]
    for call, rows in zip([*inner, final], [*trains, slice(None)], strict=True):
        np.testing.assert_array_equal(call.args[1], X[rows])
        np.testing.assert_array_equal(call.kwargs["groups"], groups[rows])


@pytest.mark.parametrize(
    ("edits", "ahead"),
    [
        ((), 4),
        ((("horizon = 4", "horizon = 1"),), 1),
        ((("delay = 0", "delay = 2"),), 6),
        # Rows missing, and in no order.
        ((("# Settings", "table = table.sample(frac=0.9, random_state=0)\n#"),), 4),
        ((("# Settings", "table = table.query('shop == 3').copy()\n#"),), 4),
    ],
)
def test_a_forecast_uses_only_what_was_known_when_it_was_made(edits, ahead):
    recipe = run(FORECAST, *edits)
    rows, ahead = recipe["rows"], pd.Timedelta(weeks=ahead)
    date = rows["date"]
    for train, test in recipe["folds"]:
        assert date[test].min() - date[train].max() == ahead
        assert date[test].nunique() == recipe["block"]
        assert (test == date.isin(date[test])).all()
        assert date[train].nunique() >= 0.45 * date.nunique()
    sales = recipe["table"].set_index(["shop", "date"])["sales"].to_dict()
    for age, lag in enumerate(recipe["X"]):
        then = date - ahead - pd.Timedelta(weeks=age)
        known = [sales[key] for key in zip(rows["shop"], then, strict=True)]
        assert recipe["X"][lag].tolist() == known


def test_each_held_out_stretch_is_as_long_as_a_hole():
    recipe = run("holes-in-a-record")
    for _, test in recipe["folds"]:
        stretches = np.split(test, np.flatnonzero(np.diff(test) > 1) + 1)
        assert {len(stretch) for stretch in stretches} == {recipe["length"]}


def test_the_comparison_is_paired_and_its_interval_is_the_corrected_one():
    recipe = run("comparing-two-models")
    a, b = (
        cvnotes.cross_validate(recipe[m], recipe["X"], recipe["y"], cv=recipe["folds"])
        for m in "ab"
    )
    assert recipe["gain"].mean() == pytest.approx(b.error - a.error)
    interval = cvnotes.corrected_interval(b, minus=a, level=0.9)
    assert (recipe["low"], recipe["high"]) == pytest.approx(interval)
    assert recipe["low"] < 0 < recipe["high"]


@pytest.mark.parametrize("pair", ["ab", "ba"])
def test_the_comparison_leans_towards_a_long_tail_on_either_side(pair):
    skewed = "# Folds", "y = X[:, 2] ** 5\n# Folds"
    order = "loss_b - loss_a", "loss_{} - loss_{}".format(*pair)
    recipe = run("comparing-two-models", skewed, order)
    one, other = (
        cvnotes.cross_validate(recipe[m], recipe["X"], recipe["y"], cv=recipe["folds"])
        for m in pair
    )
    assert recipe["tail"] > 0
    interval = cvnotes.corrected_interval(one, minus=other, level=0.9)
    assert (recipe["low"], recipe["high"]) == pytest.approx(interval, rel=1e-6, abs=0)
