"""`read_table` reads a sound file however it was saved, and stops at a misread one."""

import gzip
import io
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx

from cvnotes import datasets, read_table

N = 120
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def shops():
    """Sales are 40 times the price, 500 more in town, and noise of SD 100."""
    rng = np.random.default_rng(0)
    price, place = rng.uniform(10, 60, N).round(2), rng.choice(["town", "village"], N)
    sales = 40 * price + 500 * (place == "town") + rng.normal(0, 100, N)
    return pd.DataFrame({"price": price, "place": place, "sales": sales.round(1)})


def csv(frame, above="", below="", **options):
    text = frame.to_csv(**{"index": False, "lineterminator": "\n"} | options)
    return above + text + below


def edit(text, row, change):
    lines = text.split("\n")
    lines[row] = change(lines[row])
    return "\n".join(lines)


def read(text, options=None, **settings):
    file = io.StringIO(text) if isinstance(text, str) else text
    settings = {"target": "sales", "task": "regression"} | settings
    return read_table(file, options, **settings)


def stops(pattern):
    return pytest.raises(ValueError, match=pattern)


def assert_holds(table, frame):
    assert table.X.to_dict("list") == frame.drop(columns="sales").to_dict("list")
    assert table.y.tolist() == frame["sales"].tolist()


def days(form, start="2024-01-01", step="D"):
    return pd.date_range(start, periods=N, freq=step).strftime(form)


# The layout


@pytest.mark.parametrize(
    ("written", "options"),
    [
        ({"sep": ";"}, {}),
        ({"sep": "\t"}, {}),
        ({"sep": "|"}, {}),
        ({"sep": ";", "decimal": ","}, {}),
        ({"above": "Sales report\n"}, {}),
        ({"above": "sales,,\n,,\n\nMade by,Ann\n"}, {}),
        ({"above": "sep=;\n", "sep": ";"}, {}),
        ({"above": "\ufeff", "lineterminator": "\r\n", "quoting": 1}, {}),
        ({"header": ["price", " place", "SALES "]}, {}),
        ({"lineterminator": ",\n"}, {}),
        (
            {"above": "price,place,sales\n", "header": False, "lineterminator": ",\n"},
            {},
        ),
        ({"above": "Report\n", "sep": ";"}, {"skiprows": 1, "sep": ";"}),
        ({"above": "Report\n"}, {"header": 1}),
        ({"above": "# By hand\n", "below": "# The end\n"}, {"comment": "#"}),
        ({"sep": " "}, {"sep": r"\s+"}),
        ({"sep": ":"}, {"delimiter": ":"}),
        ({"index": True}, {"usecols": ["price", "place", "sales"]}),
    ],
)
def test_a_layout_gives_the_same_as_the_clean_file(written, options, shops):
    table = read(csv(shops, **written), options)
    assert_holds(table, shops)
    assert table.X.index.tolist() == list(range(1, N + 1))


@pytest.mark.parametrize(
    ("written", "cause", "options"),
    [
        ({"decimal": ","}, "decimal comma", {"decimal": ","}),
        ({"header": False}, "no header", {"names": ["price", "place", "sales"]}),
        ({"index": True}, "'Unnamed: 0'.*An ID", {"index_col": 0}),
        ({"below": ",Total,9\n"}, "row 121.*totals", {"skipfooter": 1}),
        ({"below": "Source: tills\n"}, "row 121.*skipfooter", {"skipfooter": 1}),
        ({"below": "1,5,town,9\n"}, "row 121.*too many", {"nrows": N}),
    ],
)
def test_a_layout_stops_until_its_options_are_set(written, cause, options, shops):
    with stops(cause):
        read(csv(shops, **written))
    assert_holds(read(csv(shops, **written), options), shops)


def test_every_kind_of_source_gives_the_same(shops, tmp_path):
    data = csv(shops).encode()
    (tmp_path / "a.csv").write_bytes(data)
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(data))
    with open(tmp_path / "a.csv") as opened:
        uploads = [opened, opened, io.BytesIO(data), data, memoryview(data)]
        for file in [*tmp_path.iterdir(), *uploads, shops.set_index(shops.index * 3)]:
            assert_holds(read(file), shops)


def test_a_file_that_is_not_in_utf_8_stops_until_its_encoding_is_set(shops):
    shops = shops.replace("town", "cité")
    with stops("Set encoding"):
        read(csv(shops).encode("cp1252"))
    assert_holds(read(csv(shops).encode("cp1252"), {"encoding": "cp1252"}), shops)


@pytest.mark.parametrize("rows", [[49, 99], [49, 50], [49]])
def test_lone_quotes_lose_no_rows(rows, shops):
    text = csv(shops.assign(note=np.where(shops.index.isin(rows), "@big", "fine")))
    text = text.replace("@", '"')
    with stops(r"row 50.*quoting=3"):
        read(text, drop=["note"])
    assert_holds(read(text, {"quoting": 3}, drop=["note"]), shops)


def test_a_cell_may_have_two_lines(shops):
    shops["note"] = "Open late,\nbut not on Sundays"
    assert read(csv(shops)).X["note"].tolist() == ["Open late, but not on Sundays"] * N


@pytest.mark.parametrize("end", ["\n", ",\n"])
def test_every_row_that_lacks_a_cell_is_named(end, shops):
    text = csv(shops, above="price,place,sales\n", header=False, lineterminator=end)
    for row in (1, 7, 90):
        text = edit(text, row, lambda line: line.partition(",")[2])
    with stops(r"row 1, .*row 7, .*row 90 .*Too few cells"):
        read(text)


@pytest.mark.parametrize(("lost", "cause"), [(4, "cut off"), (9, "Too few cells")])
def test_a_last_line_that_is_cut_off_stops(lost, cause, shops):
    with stops(f"row 120.*{cause}"):
        read(csv(shops)[: -lost - 1])
    assert_holds(read(csv(shops)[:-1]), shops)


@pytest.mark.parametrize("wrapped", ["price", "place", "sales"])
def test_a_name_may_have_two_lines(wrapped, shops):
    names = {wrapped: f"{wrapped}\nin 2024"}
    text = csv(shops.rename(columns=names), above="Report\n")
    table = read(text, target=names.get("sales", "sales"))
    assert table.X.to_numpy().tolist() == shops[["price", "place"]].to_numpy().tolist()
    assert table.y.tolist() == shops["sales"].tolist()


def test_names_that_differ_only_by_a_space_stay_apart(shops):
    table = read(csv(shops, header=["price", "price ", "sales"]))
    assert list(table.X) == ["price", "price.1"]


def test_a_header_that_lacks_a_name_shifts_no_column(shops):
    with stops(r"\(120 in all\).*too many.*header"):
        read(csv(shops, index=True, index_label=False), trust=["price"])


@pytest.mark.parametrize(("sep", "pattern"), [(";", "[;,]"), (", ", r",\s*")])
def test_a_separator_may_be_a_pattern(sep, pattern, shops):
    text = csv(shops).replace(",", sep)
    assert_holds(read(text, {"sep": pattern, "engine": "python"}), shops)


def test_a_polars_frame_is_read_like_any_other(shops):
    frame = pl.DataFrame(shops.to_dict("list"))
    assert_holds(table := read(frame), shops)
    assert table.prepare(frame).equals(table.X)


def test_a_repeated_header_in_another_order_stops(shops):
    shops = shops.assign(staff=3, tills=2)
    later = shops[60:][["price", "place", "sales", "tills", "staff"]]
    with stops("'staff' has 'tills' in row 61.*another order"):
        read(csv(shops[:60]) + csv(later))


def test_a_repeated_header_is_left_out_with_a_note(shops):
    table = read(csv(shops[:60]) + csv(shops[60:]))
    assert_holds(table, shops)
    assert table.notes == ["Rows left out, as they repeat the header: 1"]
    assert 61 not in table.y.index


@pytest.mark.parametrize(("title", "line"), [("", 1), ("Sales report\n", 2)])
def test_a_row_of_units_stops_until_it_is_skipped(title, line, shops):
    text = csv(shops, above=f"{title}price,place,sales\nEUR,,kg\n", header=False)
    with stops(r"'EUR' in row 1.*skiprows"):
        read(text)
    assert_holds(read(text, {"skiprows": [line]}), shops)


def test_stray_spaces_and_empty_rows_and_columns_change_nothing(shops):
    untidy = shops.assign(blank=np.nan)
    untidy.loc[::2, "place"] = " " + untidy["place"] + "\xa0"
    table = read(csv(untidy, below=",,,\n1,town,n/a ,\n"))
    assert_holds(table, shops)
    assert table.notes == [
        "Rows left out, with no 'sales': 2",
        "Column left out, as empty: 'blank'",
    ]


# Numbers and labels


@pytest.mark.parametrize("column", ["price", "sales"])
@pytest.mark.parametrize("form", ["{:,}", "{} kg", "{}%", "€{}"])
def test_numbers_as_text_stop_until_converted(column, form, shops):
    shops[column] = (shops[column] * 100).round()
    text = csv(shops.assign(**{column: shops[column].map(form.format)}))
    convert = {"converters": {column: lambda cell: float(cell.strip("€% kg"))}}
    options = {"thousands": ","} if "," in form else convert
    with stops(f"'{column}' has .* in row 1,.*{next(iter(options))}"):
        read(text)
    assert_holds(read(text, options), shops)


@pytest.mark.parametrize("column", ["price", "sales"])
@pytest.mark.parametrize("count", [1, 6])
@pytest.mark.parametrize("mark", ["?", "#DIV/0!", "inf", "-999", "-99.9", "99999"])
def test_a_mark_for_a_missing_value_stops_until_it_is_named(mark, count, column, shops):
    shops[column] = shops[column].astype(object).mask(shops.index < count, mark)
    with stops(rf"'{column}' has .* in row 1\b.*na_values"):
        read(csv(shops))
    table = read(csv(shops), {"na_values": [mark]})
    assert table.X["price"].count() == N - count


def test_a_converter_may_be_given_by_position(shops):
    table = read(csv(shops), {"converters": {1: str.upper}})
    assert set(table.X["place"]) == {"TOWN", "VILLAGE"}


@pytest.mark.parametrize("marks", [-999, [-999], {"price": -999}, {"price": [-999]}])
def test_a_code_is_matched_by_its_value(marks, shops):
    shops.loc[0, "price"] = -999
    table = read(csv(shops, float_format="%.2f"), {"na_values": marks})
    assert table.X["price"].count() == N - 1


@pytest.mark.parametrize("code", [-999.25, -9999.9, 997, 9.97e36, -888])
def test_other_codes_stop_too(code, shops):
    shops.loc[3, "price"] = code
    with stops("'price' has .* in row 4.*A code"):
        read(csv(shops))


def test_a_code_is_not_taken_for_a_class(shops):
    with stops("'sales' has '-999' in row 3.*A code"):
        read(shops.assign(sales=[0, 1, -999] * (N // 3)), task="classification")


def test_nines_among_their_like_are_no_code(shops):
    shops["price"] = [99, 999, *np.random.default_rng(0).integers(50, 900, N - 2)]
    assert_holds(read(csv(shops)), shops)


@pytest.mark.parametrize("sep", [",", ";"])
def test_a_point_that_may_mark_thousands_is_not_guessed(sep, shops):
    shops["sales"] = shops["sales"].round()
    typed = shops["sales"].map("{:,.0f}".format).str.replace(",", ".")
    text = csv(shops.assign(sales=typed), sep=sep, decimal=",")
    with stops(r"'1\.777' in row 1.*thousands"):
        read(text)
    assert_holds(read(text, {"thousands": ".", "decimal": ","}), shops)


def test_three_decimals_alone_are_no_thousands(shops):
    shops["price"] += 0.001
    for marks in ({}, {"sep": ";", "decimal": ","}):
        text = csv(shops.round(3), **marks)
        assert read(text).X["price"].tolist() == approx(shops["price"].tolist())


@pytest.mark.parametrize("summary", ["sum", "mean"])
@pytest.mark.parametrize("columns", [["sales"], ["price", "sales"]])
def test_a_last_row_of_totals_or_means_stops(summary, columns, shops):
    last = shops[columns].agg([summary]).round(1)
    text = csv(pd.concat([shops, last]))
    with stops("row 121.*totals or means"):
        read(text)
    assert_holds(read(text, {"skipfooter": 1}), shops)


@pytest.mark.parametrize("summary", ["mean", "median"])
@pytest.mark.parametrize("row", [1, N + 1])
def test_a_row_of_means_or_medians_stops_at_either_end(summary, row, shops):
    shops["area"] = np.random.default_rng(1).lognormal(5, 1, N).round(1)
    middle = shops.drop(columns="place").agg([summary]).round(3)
    assert_holds(read(shops), shops)
    with stops(f"row {row} .*totals or means"):
        read(pd.concat([shops[: row - 1], middle, shops[row - 1 :]]))


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [
        ("number", np.arange(N) * 7, "An ID"),
        ("number", np.random.default_rng(0).permutation(N), "An ID"),
        ("shop_id", np.arange(N) % 9, "An ID"),
        ("shopID", np.arange(N) % 9, "An ID"),
        ("code", [f"S{row}" for row in range(N)], "Free text or an ID"),
        ("day", days("%d/%m/%Y"), "A date"),
        ("sex", ["male", "Male", "female"] * (N // 3), "Spell these alike"),
        ("size", ["high", "high.", "low"] * (N // 3), "Spell these alike"),
        ("size", ["very high", "Very-high!", "low"] * (N // 3), "Spell these alike"),
        ("bird", ["Adelie", "Adélie", "Gentoo"] * (N // 3), "Spell these alike"),
        ("size", ["high", "high\u200b", "low"] * (N // 3), "Spell these alike"),
        ("size", ["medium", "me\xaddium", "low"] * (N // 3), "Spell these alike"),
        ("count", [1] * (N - 1) + [N - 1], "totals"),
    ],
)
def test_a_suspect_column_stops_until_dropped(name, values, cause, shops):
    text = csv(shops.assign(**{name: values}))
    with stops(f"'{name}' has .* in row .*{cause}"):
        read(text)
    assert_holds(read(text, drop=[name]), shops)


def test_the_reader_can_overrule_a_suspicion(shops):
    text = csv(shops.assign(dose=np.arange(N), code=["01", "1", "2b"] * (N // 3)))
    table = read(text, trust=["dose"], categories=["code"])
    assert table.X["dose"].tolist() == list(range(N))
    assert set(table.X["code"]) == {"01", "1", "2b"}
    assert table.prepare(io.StringIO(text)).equals(table.X)


@pytest.mark.parametrize("word", ["NA", "None"])
def test_a_label_that_pandas_takes_for_missing_gets_a_note(word, shops):
    shops.loc[3, "price"] = np.nan
    text = csv(shops.replace("village", word))
    (note,) = read(text).notes
    assert "'place'" in note and "keep_default_na" in note
    table = read(text, {"keep_default_na": False, "na_values": ["?"]})
    assert set(table.X["place"]) == {"town", word} and not table.notes
    assert table.X["price"].isna().sum() == 1
    with stops("keep_default_na"):
        read(text, group="place")


def test_a_mark_that_the_numbers_use_too_gets_no_note(shops):
    shops.loc[3, ["price", "place"]] = np.nan
    assert not read(csv(shops, na_rep="NA")).notes


# The target


@pytest.mark.parametrize("units", [lambda y: y, lambda y: y / 1000, np.log])
def test_the_target_in_other_units_stops(units, shops):
    text = csv(shops.assign(takings=units(shops["sales"]).mask(shops.index < 9)))
    with stops("'takings'.*copy of TARGET"):
        read(text)
    assert "takings" in read(text, trust=["takings"]).X


def test_two_columns_with_the_name_of_the_target_stop(shops):
    with stops("'sales.1'.*second TARGET"):
        read(csv(shops, header=["sales", "place", "sales"]))


@pytest.mark.parametrize("codes", [[7, 3, 5], ["x", "y", "z"]])
def test_a_recoded_class_stops_and_a_near_copy_gets_a_note(codes, shops):
    band = np.arange(N) % 3
    shops["sales"], shops["code"] = np.take(list("abc"), band), np.take(codes, band)
    with stops("'code'.*copy of TARGET"):
        read(csv(shops), task="classification")
    shops.loc[:2, "code"] = codes[0]
    (note,) = read(csv(shops), task="classification").notes
    assert note.startswith("'code' nearly gives 'sales'")


def test_a_forecast_may_have_lags_and_years_but_no_copy():
    level = 1.01 ** np.arange(N + 1)
    frame = pd.DataFrame({"sales": level[1:], "before": level[:-1]})
    frame = frame.assign(day=days("%Y-%m-%d", step="YS"), year=2024 + frame.index)
    assert list(read(frame, time="day").X) == ["before", "year"]
    with stops("'cents'.*copy of TARGET"):
        read(frame.assign(cents=100 * frame["sales"]), time="day")


@pytest.mark.parametrize(
    ("written", "kind", "classes"),
    [
        (["0", "1", "1.0"], "i", {0, 1}),
        (["TRUE", "false", "True"], "b", {True, False}),
        (["01", "02", "10"], "O", {"01", "02", "10"}),
    ],
)
def test_classes_have_the_type_that_models_expect(written, kind, classes, shops):
    y = read(csv(shops.assign(sales=written * (N // 3))), task="classification").y
    assert y.dtype.kind == kind and set(y) == classes


def test_a_rare_class_stops_until_left_out_or_merged(shops):
    shops.loc[:1, "place"] = "city"
    text, settings = csv(shops), {"target": "place", "task": "classification"}
    with stops(r"'city'.*needs 5 rows"):
        read(text, **settings)
    assert len(read(text, {"na_values": {"place": ["city"]}}, **settings).y) == N - 2
    merge = {"converters": {"place": lambda cell: cell.replace("city", "town")}}
    assert set(read(text, merge, **settings).y) == {"town", "village"}


def test_a_class_called_none_is_not_taken_for_a_missing_value(shops):
    text = csv(shops.replace("village", "None"))
    settings = {"target": "place", "task": "classification"}
    with stops("keep_default_na"):
        read(text, **settings)
    assert len(read(text, {"keep_default_na": False}, **settings).y) == N


def test_numbered_classes_under_regression_get_a_note(shops):
    table = read(csv(shops.assign(sales=np.arange(N) % 3)))
    assert table.notes == ["'sales' has 3 values. Are they classes?"]


def test_duplicates_stop_unless_they_differ_in_a_dropped_column(shops):
    twice = pd.concat([shops, shops[:5]])
    with stops(r"row 121.*\(5 in all\).*DUPLICATES"):
        read(twice)
    assert len(read(twice, duplicates="keep").y) == N + 5
    named = twice.assign(id=range(N + 5))
    assert read(named, drop=["id"]).notes[0].endswith(": 5")
    assert_holds(read(named, drop=["id"], duplicates="drop"), shops)
    one_copy = pd.concat([named, named[:1]])
    assert len(read(one_copy, drop=["id"], duplicates="drop").y) == N + 5


def test_rows_that_agree_by_chance_get_only_a_note(shops):
    coarse = shops.assign(price=shops["price"] // 20, sales=shops["sales"] > 1500)
    (note,) = read(coarse, task="classification").notes
    assert note.startswith("Rows kept")


def test_one_message_lists_every_fault(shops):
    shops = shops.assign(id=range(N), kg=shops["sales"] / 1000, age=30.5, day="x")
    shops.loc[4, "place"], shops.loc[5, "age"] = "Town", -999
    text = edit(csv(shops), 9, lambda line: "?" + line[line.index(",") :])
    with pytest.raises(ValueError) as stop:
        read(edit(text, 20, lambda line: "12,5"), time="day")
    for part in ["'id'", "'kg'", "'Town' in row 5", "'-999.0' in row 6", "'day'"]:
        assert part in str(stop.value)
    assert "'?' in row 9" in str(stop.value) and "row 20" in str(stop.value)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"group": "island", "time": "year"}, "not both"),
        ({"group": "sex"}, "Fill in every GROUP"),
        ({"group": "island", "drop": ["island"]}, "only one of"),
        ({"drop": ["yaer"]}, "'yaer'.*spelling"),
        ({"target": "species"}, "'Adelie' in row 1.*TASK"),
        ({"task": "classification"}, "Change TASK"),
        ({"task": "regress"}, "TASK is"),
    ],
)
def test_settings_that_cannot_be_right_stop(settings, cause):
    with stops(cause):
        read(datasets.path("penguins"), **{"target": "body_mass_g"} | settings)


# Times


@pytest.mark.parametrize(
    "form",
    [
        *["%Y-%m-%d", "%Y%m%d", "%Y/%m/%d", "%Y-%m-%dT00:00+00:00", "%d.%m.%Y"],
        *["%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%m/%d/%Y 12:00 AM"],
        *["%d %B %Y", "%b %d, %Y", "%d-%b-%y", "%A, %B %d, %Y"],
    ],
)
def test_dates_that_fit_one_format_need_no_setting(form, shops):
    table = read(csv(shops.assign(day=days(form))), time="day")
    assert table.dated and table.times.tolist() == list(range(19723, 19723 + N))


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%y", "%d%m%Y", "%d%m%y"])
def test_dates_in_doubt_stop_until_their_format_is_set(form, shops):
    text = csv(shops.assign(day=days(form, step="MS").str.lstrip("0")))
    with stops("'day' has .* in row 1.*TIME_FORMAT"):
        read(text, time="day")
    times = read(text, time="day", time_format=form).times
    assert times[1] == 19723 and np.diff(times) == approx(30, abs=2)


def test_days_without_a_year_are_not_taken_for_decimals(shops):
    with stops("'01.01' in row 1.*TIME_FORMAT"):
        read(csv(shops.assign(day=days("%d.%m"))), time="day")


def test_one_date_in_another_format_is_named(shops):
    shops["day"] = days("%d/%m/%Y")
    shops.loc[40, "day"] = "02/20/2024"
    with stops(r"'02/20/2024' in row 41 \(1 in all"):
        read(csv(shops), time="day")


@pytest.mark.parametrize("time_format", [None, "%m/%d/%y"])
def test_two_digit_years_are_in_order_or_stop(time_format, shops):
    settings = {"time": "day", "time_format": time_format}
    table = read(shops.assign(day=days("%m/%d/%y", "1958", "130D")), **settings)
    assert (np.diff(table.times) == 130).all()
    with stops("Which century"):
        read(shops.assign(day=days("%m/%d/%y", "1938", "130D")), **settings)


@pytest.mark.parametrize("form", ["{}.{}", "{} Q{}"])
def test_months_and_quarters_are_in_order(form, shops):
    n = 4 if "Q" in form else 12  # As numbers, 2010.10 would be 2010.1.
    shops["when"] = [form.format(2010 + row // n, 1 + row % n) for row in range(N)]
    assert np.diff(read(csv(shops), time="when").times) == approx(365 / n, abs=3)


@pytest.mark.parametrize("first", [1, 1900, 10_001, 41_001, 100_001, 1_700_000_000])
def test_a_counter_needs_a_format_only_if_it_may_be_a_date(first, shops):
    shops["tick"] = range(first, first + N)
    if first == 100_001:
        with stops("TIME_FORMAT.*'number'"):
            read(shops, time="tick")
    table = read(shops, time="tick", time_format="number" if first == 100_001 else None)
    assert table.times.tolist() == shops["tick"].tolist() and not table.dated


def test_time_is_a_predictor_only_on_request():
    file, settings = datasets.path("co2"), {"target": "co2", "time": "date"}
    assert read(file, **settings).X.shape == (2225, 0)
    assert read(file, **settings, trust=["date"]).X["date"].diff().iloc[1] == 7
    with stops("No predictor is left"):
        read(file, target="co2", drop=["date"])


# New rows


@pytest.fixture
def mixed(shops):
    """A table with a gap in each kind of column."""
    return shops.assign(
        zone=["1", "2", None] * (N // 3),
        code=["01", "07", "12", "12"] * (N // 4),
        member=["TRUE", "FALSE", "TRUE", None] * (N // 4),
        grams=["1000", "2500", "-999", "750", "800"] * (N // 5),
        day=days("%d/%m/%Y"),
    )


def read_mixed(text, **settings):
    options = {"na_values": [-999], "converters": {"price": in_cents}}
    return read(text, options, time="day", categories=["zone", "code"], **settings)


def in_cents(cell):
    return round(100 * float(cell))


@pytest.mark.parametrize("trust", [[], ["day"]])
@pytest.mark.parametrize("rows", [slice(None), slice(1, 2), slice(11, 12), slice(0)])
def test_new_rows_are_read_as_the_first_were(rows, trust, mixed):
    table = pickle.loads(pickle.dumps(read_mixed(csv(mixed), trust=trust)))
    expected = table.X.assign(day=table.times).iloc[rows]
    for new in (mixed.drop(columns="sales"), mixed.assign(sales=None)):
        text = csv(new.iloc[rows, ::-1])
        for given in (io.StringIO(text), pd.read_csv(io.StringIO(text))):
            prepared = table.prepare(given).set_axis(expected.index)
            pd.testing.assert_frame_equal(prepared, expected)
    for converted in (table.X.iloc[rows], expected):
        pd.testing.assert_frame_equal(table.prepare(converted), converted)


def test_new_rows_keep_the_decimal_mark_and_their_index(shops):
    table = read(csv(shops, sep=";", decimal=","))
    assert table.prepare(b"PRICE;place\n1,250;city\n;\n").shape == (2, 2)
    assert table.prepare(b"price;place\n1,250;city\n")["price"][1] == 1.25
    assert table.prepare(shops[5:9])["price"].equals(shops["price"][5:9])


def test_new_rows_that_do_not_fit_are_refused(shops):
    table = read(shops)
    for rows in (shops, table.X):
        with stops(r"No column \['place'\]"):
            table.prepare(rows.drop(columns="place"))
        with stops("'price' has 'free' in row 1"):
            table.prepare(rows.assign(price="free"))
    with stops("row 1.*Too few cells"):
        table.prepare(b"price,place\n12.5\n")


def test_importing_cvnotes_loads_neither_pandas_nor_scikit_learn():
    code = "import sys, cvnotes; assert not {'pandas', 'sklearn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_name_of_a_series_is_not_said_to_give_the_target():
    shop, month = np.divmod(np.arange(120), 24)
    sales = 100 * shop + np.random.default_rng(0).normal(0, 5, 120)
    panel = pd.DataFrame({"shop": shop, "month": month, "sales": sales})
    options = {"target": "sales", "task": "regression", "categories": ["shop"]}
    assert "nearly gives" in read_table(panel, drop=["month"], **options).notes[0]
    assert read_table(panel, time="month", **options).notes == []
