"""Find columns and rows that would be misread, or would falsify an error estimate."""

import re
from typing import Any

import numpy as np
import pandas as pd

from .cells import Sheet, each, without

DATE = r"\d+[-/.]\w+[-/.]\d+(?<!\.\d{3})(?:[ T].*)?"  # 1.2.24, not 1.250.000
MARKED_NUMBER = r"[-+]?[\d.,' ]*\d"  # 1,5 or 1 250
# A whole column of cells like 980 and 1.250, each after a space.
THOUSANDS = r"(?=( -?(\d{1,3}|[1-9]\d{0,2}[.,]\d{3})| [^\d ]*)*$)(?=.*\d[.,])"
TOTAL = r"(?i)(grand |sub-?)?(total|sum)s?:?|.+ total|total \(.*"  # Sum, or UK total
ID_NAME = r"^Unnamed: |[a-z]I[dD]$|(?i:^index$|^id[\W_]|(?:^|[\W_])(?:id|nr\.?)$)"
# Too little to tell labels apart: accents, unseen marks, quotes, a last stop, a-b, a b.
SLIGHT = r"[\u0300-\u036f\0\xad\u200b\ufeff'\"]|[.,;:!?]+$|(?<=[a-z])[ _-](?=[a-z])"
NONE = "If NA or None is a label, set keep_default_na=False, or else set na_values"
SUMMARY = "A row of totals or means? Delete it, set skipfooter, or use TRUST"

# Why a cell among numbers is not a number. The first to fit is given.
CAUSES = {
    DATE: "A date? Name it as TIME, or put it in DROP",
    MARKED_NUMBER: "A decimal comma or a thousands mark? Set decimal or thousands",
    r"\D*|#.*": "Set na_values for a missing value, or skiprows=[1] for a row of units",
    r".*": "A unit, a sign or a remark? Set converters",
}


def gaps(sheet: Sheet, roles: list[str], drop: Any, classes: bool) -> Any:
    """Leave out rows with no target and empty columns. Return the rest as numbers."""
    target, words = roles[0], sheet.words.any()
    lost = sheet.typed.loc[sheet.cells.index].isin(["NA", "None"]) & sheet.cells.isna()
    if classes and "na_values" not in sheet.options:
        sheet.flag(lost[target] & (sheet.typed[target] == "None"), NONE)
    if (words | ~lost.any()).all():  # No column of numbers has these marks.
        sheet.notes += [f"{name!r}: {NONE}" for name in lost.columns[lost.any()]]
    sheet.leave_out(sheet.cells[target].isna(), f"with no {target!r}")
    if len(sheet.cells) < 20:
        sheet.stop(f"20 rows with a {target!r} are needed, not {len(sheet.cells)}.")
    sheet.flag(sheet.cells[roles].isna(), f"Fill in every GROUP or TIME. {NONE}")
    empty = sheet.cells.columns[sheet.cells.isna().all()].difference([*roles, *drop])
    sheet.notes += [f"Column left out, as empty: {name!r}" for name in empty]
    return without(sheet.numbers.loc[sheet.cells.index], [*empty, *drop])


def not_numbers(sheet: Sheet, names: Any) -> None:
    """Name the cells that keep these columns from being read as numbers."""
    odd = sheet.words.loc[sheet.cells.index, names].loc[:, lambda w: w.any()]
    for pattern, cause in CAUSES.items():
        fits = odd & each(re.compile(pattern).fullmatch, sheet.typed[odd.columns])
        sheet.flag(fits, f"{cause}. For labels, see CATEGORIES or TASK")
        odd &= ~fits


def labels(sheet: Sheet, column: Any, declared: bool, trusted: bool) -> None:
    """Find text that does not look like a few labels, each spelt in one way."""
    distinct = column.dropna().drop_duplicates()
    numeric = distinct.str.fullmatch(f"{MARKED_NUMBER}|{DATE}").any()
    if len(distinct) > 12:  # Too many for bands such as 18-24, so 12 kg counts too.
        numeric = distinct.str.match(r"\W*\d").mean() > 0.5
    if numeric and not declared:
        not_numbers(sheet, [column.name])
    elif len(distinct) > min(50, max(10, column.count() / 2)) and not declared:
        sheet.flag(column.notna(), "Free text or an ID? Use DROP, GROUP or CATEGORIES")
    elif not trusted:
        plain = distinct.str.normalize("NFKD").str.lower()
        plain = plain.replace(SLIGHT, "", regex=True)
        sheet.flag(plain.duplicated(keep=False), "Spell these alike, or use TRUST")
        sheet.flag(distinct.str.fullmatch(TOTAL), SUMMARY)


def thousands(sheet: Sheet, numbers: Any) -> None:
    """Find columns in which every mark could as well set off thousands."""
    remedy = "Is that mark for decimals? Set decimal, and if not, thousands too"
    # Doubt needs a 980 beside the 1.250, or a file with no clear decimal mark.
    doubt = re.compile(THOUSANDS + (r"(?=.* \d{3}( |$))" if sheet.marks else ""))
    for name, cells in zip(numbers, sheet.typed[[*numbers]].to_numpy().T, strict=True):
        if "decimal" not in sheet.options and doubt.match(" " + " ".join(cells)):
            sheet.flag(sheet.typed[name].str.contains(r"\d[.,]"), remedy)


def codes(sheet: Sheet, numbers: Any) -> None:
    """Find values such as -999 that lie far from the rest of their column."""
    nines = np.log10(abs(numbers).clip(lower=10)) % 1 > 0.9956  # 99, 997, 9999.9...
    coded = nines | numbers.isin([-9, -77, -88, -777, -888, -7777, -8888, -32768])
    low, high = numbers.mask(coded).min(), numbers.mask(coded).max()
    far = (abs(numbers - (low + high) / 2) > high - low) | ((numbers < 0) & (low >= 0))
    far |= (numbers == -999) & ((numbers == -999).sum() > 2 + len(numbers) / 100)
    sheet.flag(far & coded, "A code for a missing value? Set na_values, or use TRUST")


def summaries(sheet: Sheet, numbers: Any) -> None:
    """Find a row that sums the others, or one at either end that averages them."""
    positive = (numbers.min() >= 0) & ((numbers > 0).sum() > 10)
    sums = (abs(numbers.sum() - 2 * numbers) < 1e-3 * numbers) & positive
    sheet.flag(sums[sums.mean(axis=1) > 0.05], SUMMARY)
    # A value that many rows hold is no sign of a row of medians.
    medians = (numbers == numbers.median()).loc[:, lambda same: same.mean() < 0.1]
    for at in (0, -4, -3, -2, -1):
        rest, row = numbers[: at or None], numbers.iloc[at]
        gaps = (abs(row - rest.mean()) / rest.std())[row > rest.min()].dropna()
        # The fewer the columns, the closer a real row may come to the means by chance.
        means = len(gaps) and (gaps < min(0.05, 1e-3 ** (1 / len(gaps)))).mean() >= 0.75
        if means or medians.iloc[at].sum() >= max(3, 0.75 * medians.shape[1]):
            sheet.flag(row.dropna()[:1].to_frame().T.notna(), SUMMARY)


def ids(sheet: Sheet, numbers: Any, timed: bool) -> None:
    """Find predictors that are named like an ID, or that number the rows."""
    distinct = (np.diff(np.sort(numbers, axis=0), axis=0) > 0).mean(axis=0) > 0.9
    # Sorted, or packed as closely as 1 to n. Forward folds make that a harmless trend.
    counts = ~(numbers.diff() < 0).any() | (numbers.std() < len(numbers) / 3)
    suspect = (numbers % 1 == 0).all() & distinct & counts & (not timed)
    suspect |= numbers.columns.str.contains(ID_NAME)
    sheet.flag(numbers.notna() & suspect, "An ID? Put it in DROP, GROUP, TIME or TRUST")


def copies(sheet: Sheet, X: Any, y: Any, timed: bool) -> None:
    """Find predictors that are the target in other units or under other labels."""
    sheet.flag(X.filter([f"{y.name}.1"]).notna(), "A second TARGET? Put it in DROP")
    classes, labels = y.dtype == object, X.columns[X.dtypes == "O"]
    series = labels if timed else []  # Series differ in level, and that is no leak.
    truth = pd.Series(y.factorize()[0], y.index, float) if classes else y
    # A label that has several rows stands for the mean of the target in them.
    few = [name for name in labels if X[name].nunique() < len(X) / 3]
    means = [truth.groupby(X[name]).transform("mean").rename(name) for name in few]
    X = pd.concat([without(X, labels), *means], axis=1)
    X = X.loc[:, (X.count() >= 10) & (X.max() > X.min())]
    made = X.groupby(y).transform("mean") if classes else 0 * X + np.c_[y]
    a, b = X - X.mean(), made - made.mean()
    explained = (a * b).sum() ** 2 / ((a * a).sum() * (b * b).sum())  # By the target.
    for name, x in X.loc[:, explained > 0.5].items():
        if timed and not classes and x.isin(y).mean() > 0.5 > x.eq(y).mean():
            continue  # Earlier values of the target are fair in a forecast.
        same_order = not timed and abs(x.corr(truth, "spearman")) > 1 - 1e-9
        if same_order or explained[name] > 0.9999:
            sheet.flag(x.notna(), "A copy of TARGET? Put it in DROP, GROUP or TRUST")
        elif explained[name] > (0.8 if classes else 0.98) and name not in series:
            sheet.notes += [f"{name!r} nearly gives {y.name!r}. Was it made from it?"]


def target(sheet: Sheet, y: Any) -> None:
    sheet.flag(y.notna() & (y.nunique() < 2), "A TARGET must vary")
    if y.dtype == object:
        remedy = "A class needs 5 rows. Merge it or set na_values. Amounts? Change TASK"
        sheet.flag(y.map(y.value_counts()) < 5, remedy)
    elif y.nunique() <= 10:
        sheet.notes += [f"{y.name!r} has {y.nunique()} values. Are they classes?"]


def duplicates(sheet: Sheet, used: Any, choice: str) -> Any:
    """Return the rows to keep. Rows that differ in a dropped column get only a note."""
    rows = (pd.Series(map(tuple, t.to_numpy()), t.index) for t in (sheet.cells, used))
    exact, alike = (tuples.duplicated().rename(used.columns[0]) for tuples in rows)
    if choice == "stop" and exact.any():
        # Where shuffling each column makes duplicates too, they may be mere chance.
        shuffled = np.random.default_rng(0).permuted(sheet.cells, axis=0)
        beyond_chance = exact.sum() > 5 * pd.DataFrame(shuffled).duplicated().sum()
        remedy = "A duplicate row? Set DUPLICATES to 'drop', or to 'keep' if it is not"
        sheet.flag(exact & beyond_chance, remedy)
    if choice == "drop":
        sheet.leave_out(exact if exact.any() else alike, "as duplicates")
    elif alike.any():
        sheet.notes += [f"Rows kept, though equal in the columns used: {alike.sum()}"]
    return used.loc[sheet.cells.index]
