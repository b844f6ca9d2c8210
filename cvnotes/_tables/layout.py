"""Have pandas split a file into cells, once its header and separator are found."""

import io
import re
from itertools import product
from typing import Any

import pandas as pd
from pandas.io.common import get_handle

# pandas pads a short row and clips a long one in silence. So every line gets this as
# one more cell, which lands in the last column only if the row fits the header.
END = "\x03"
DEFAULTS = {"index_col": False, "usecols": lambda _: True, "skipinitialspace": True}
AS_TEXT = {"dtype": str, "na_filter": False, "parse_dates": False, "converters": {}}


def read_text(file: Any, encoding: str | None) -> str:
    if hasattr(file, "seekable") and file.seekable():
        file.seek(0)  # A notebook cell may run twice on one upload.
    file = io.BytesIO(file) if isinstance(file, bytes | memoryview) else file
    try:
        with get_handle(file, "r", encoding=encoding, compression="infer") as opened:
            return opened.handle.read().removeprefix("\ufeff")
    except UnicodeError as error:
        raise ValueError(f"{error}. Set encoding, such as 'cp1252'.") from None


def key(text: str) -> str:
    """Return what is left of a name without its capitals, spaces and quotes."""
    return re.sub('[ \xa0\r\n"]', "", text.lower())


def split(text: str, options: dict[str, Any], wanted: set[str]) -> tuple[Any, str]:
    """Return the cells under the header, with END among them, and their separator."""
    lines, keys = re.split("\r\n?|\n", text), {key(n.split("\n")[0]) for n in wanted}

    def like_a_header(candidate: tuple[int, str]) -> tuple[int, ...]:
        cells = tops[candidate[0]].split(candidate[1])
        hits = len(keys.intersection(cells))  # A title may have one, but fewer cells.
        return hits, hits and sum(map(bool, cells)), -candidate[0], len(cells)

    given = options.get("sep") or options.get("delimiter") or ""
    # pandas takes a long separator for a pattern, so find what it stands for here.
    seps = re.findall(given, "".join(lines[:50]))[:1] if given[1:] else given
    tops = [*map(key, lines[: 1 if {"names", "header"} & {*options} else 50])]
    top, sep = max(product(range(len(tops)), seps or ",;\t|"), key=like_a_header)
    while top and "".join(lines[:top]).count('"') % 2:  # A name has several lines.
        top -= 1
    # Titles become blank lines, which pandas skips, so that skiprows keeps its meaning.
    ended = [""] * top + [line.strip() and line + sep + END for line in lines[top:]]
    chosen = DEFAULTS | ({} if given else {"sep": sep}) | options | AS_TEXT
    chosen |= {"names": [*options["names"], END]} if "names" in options else {}
    chosen |= {"engine": "python"} if "skipfooter" in options else {}
    try:
        return pd.read_csv(io.StringIO("\n".join(ended)), **chosen), sep
    except pd.errors.ParserError as error:
        raise ValueError(f"{error}. A lone quote? Mend it, or set quoting=3.") from None
