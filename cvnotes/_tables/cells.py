"""The cells of a file, as text and as numbers, with the faults found among them."""

import re
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
from pandas._libs.parsers import STR_NA_VALUES
from pandas.io.common import dedup_names

from .layout import END, key, read_text, split

# A number whose mark cannot be for thousands: 0,125 or 1,25 but not 1,250.
CLEAR_DECIMAL = r"(?m)^-?(?=0\D|\d+\D(?!\d{3}$))\d+([.,])\d+$"
WHOLE = r"^(-?\d+)[.,]0$"
MISFIT = "Too few cells, or too many? Mend it or the header. For notes, set skipfooter"
QUOTE = "A lone quote? Mend it, or set quoting=3. If it is one cell, set quoting=0"


def each(function: Any, cells: Any, dtype: type = bool) -> Any:
    """Do as `cells.map(function)` does, but quickly on thousands of columns."""
    values = np.frompyfunc(function, 1, 1)(cells.to_numpy(object))
    return pd.DataFrame(values.astype(dtype), cells.index, cells.columns, dtype)


def without(frame: Any, names: Any) -> Any:
    """Drop any of these columns. `frame.drop` would leave a wide table slow to use."""
    return frame.loc[:, ~frame.columns.isin(names)]


class Sheet:
    """A file's rows, counted from 1, as tables with the same columns.

    `typed` has the text of each cell, and `cells` has NaN for a missing value.
    `numbers` has the cells that are numbers, and `words` marks the rest.
    """

    def __init__(self, file: Any, options: Any, needed: Any, more: Any = ()) -> None:
        self.faults: list[str] = []
        self.notes: list[str] = []
        wanted, self.options = {*needed, *more}, options
        if hasattr(file, "write_csv"):  # From polars.
            file = pd.DataFrame(file.to_dict(as_series=False))
        if isinstance(file, pd.DataFrame):
            index = bool(wanted & {*file.index.names})
            text = file.to_csv(index=index, decimal=options.get("decimal", "."))
            sep = self._split(text, {"quoting": 0, "header": 0}, wanted)
        else:
            sep = self._split(read_text(file, options.get("encoding")), options, wanted)
        if absent := [name for name in needed if name not in self.cells]:
            advice = "Check the spelling and sep. If there is no header, set names"
            self.stop(f"No column {absent} in {[*self.cells][:50]}. {advice}.")
        sample = "\n".join(self.cells.to_numpy().flat[:100_000])
        self.marks = re.findall(CLEAR_DECIMAL, sample) if sep != "," else ["."]
        self.decimal = options.get("decimal") or max(".,", key=self.marks.count)
        self.thousands = options.get("thousands") or "\n"
        self._read_values(options)

    def flag(self, wrong: Any, remedy: str) -> None:
        """Record a fault in each column in which `wrong` marks a cell."""
        for name, marked in pd.DataFrame(wrong).loc[:, lambda w: w.any()].items():
            cells = self.typed[name][marked.index[marked]].str[:60]
            firsts = cells if len(cells) < 9 else cells.drop_duplicates()[:4]
            shown = ", ".join(f"{cell!r} in row {row}" for row, cell in firsts.items())
            self.faults += [f"{name!r} has {shown} ({len(cells)} in all). {remedy}."]

    def leave_out(self, rows: Any, why: str) -> None:
        self.notes += [f"Rows left out, {why}: {rows.sum()}"] if rows.any() else []
        self.cells: Any = self.cells[~rows]

    def stop(self, *last_faults: str) -> None:
        """Raise ValueError with all the faults, if there are any."""
        if faults := [*self.faults, *last_faults]:
            raise ValueError("\n- ".join(["The table has faults:", *faults]))

    def labels(self, name: str) -> Any:
        """Return a column as text, with 1.0 as 1 and TRUE as True."""
        text = self.cells[name].astype("string").str.replace(WHOLE, r"\1", regex=True)
        text = text.mask(text.str.lower().isin(["true", "false"]), text.str.title())
        return text.astype(object).where(text.notna())

    def _split(self, text: str, options: dict[str, Any], wanted: set[str]) -> str:
        """Keep the rows that fit the header, and return the separator."""
        grid, sep = split(normalize("NFC", text), options, wanted)

        def tidy(cell: str) -> str:  # A cell of several lines has END inside it.
            return " ".join(cell.replace(sep + END, "").strip(END).split())

        spelling = {key(name): name for name in wanted - {*grid}}
        names = [spelling.get(key(name), name) for name in map(tidy, map(str, grid))]
        names, rows = dedup_names(names, False), range(1, len(grid) + 1)
        grid = pd.DataFrame(grid.to_numpy(object, na_value=""), rows, names, object)
        self.typed, width = each(tidy, grid, object), len(names) - 1
        ends = (grid.to_numpy() == END).argmax(axis=1)
        # Where most rows run past the header, they may merely end in a separator.
        misfit = ends != (width if 2 * np.count_nonzero(ends) >= len(ends) else 0)
        misfit |= self.typed.get("", "") != ""
        if text[-1] not in "\r\n" and len(grid) > 20:
            lengths = self.typed.iloc[:, -2].str.len()
            cut_off = lengths[-1:] < lengths[:-1].min()
            self.flag(cut_off, "Is it cut off? If not, end the file with a line break")
        self.flag((misfit & self.typed.any(axis=1)).rename(names[0]), MISFIT)
        if '"' in text and "quoting" not in options:  # Are a cell's lines whole rows?
            seps = each(lambda c: END in c and c.count(sep) / c.count(END), grid, float)
            self.flag(seps.round().isin([width, width + 1]), QUOTE)
        self.cells = self.typed = without(self.typed[~misfit], [""])
        is_name = self.cells.isin(self.cells.columns)
        headers = is_name.to_numpy().mean(axis=1) > 0.5
        moved = is_name[headers] & (self.cells[headers].to_numpy() != [*self.cells])
        self.flag(moved, "A second header in another order? Make the orders agree")
        self.leave_out(headers, "as they repeat the header")
        return sep

    def _read_values(self, options: dict[str, Any]) -> None:
        converters = options.get("converters") or {}
        for position, name in enumerate(self.cells):
            if convert := converters.get(name, converters.get(position)):
                self.cells = self.cells.assign(**{name: self.cells[name].map(convert)})
        numbers = each(self._number, self.cells, float)
        usual = STR_NA_VALUES if options.get("keep_default_na", True) else [""]
        marks = options.get("na_values", [])
        missing = self.cells.isin(usual) | self.cells.replace(marks, np.nan).isna()
        missing |= numbers.notna() & numbers.replace(marks, np.nan).isna()
        self.cells = self.cells.mask(missing)
        self.numbers = numbers.mask(missing | (numbers.abs() > 1e100))
        self.words = self.cells.notna() & self.numbers.isna()

    def _number(self, cell: Any) -> float:
        if isinstance(cell, str):  # Python would take 1_2, and 1.250 beside 1,5.
            cell = cell.replace(self.thousands, "").replace("_", "?").replace("−", "-")
            if self.decimal != ".":
                cell = cell.replace(".", "?").replace(self.decimal, ".")
        try:
            return float(cell)
        except (TypeError, ValueError):
            return np.nan


def as_classes(y: Any) -> Any:
    """Give classes such as 0 and 1, or True and False, the type that models expect."""
    if y.dtype == object and y.str.fullmatch(r"0|-?[1-9]\d{0,17}").all():
        return y.astype(int)
    return y == "True" if y.isin(["True", "False"]).all() else y
