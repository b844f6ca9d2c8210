"""Check what callers pass in, and say how to mend it."""

from itertools import combinations
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pair = tuple[Array, Array]


def whole_number(value: Any, name: str, low: int, high: float = np.inf) -> int:
    """Return `value` if it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, (int, np.integer)):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if not low <= int(value) <= high:
        allowed = f"at least {low}" if high == np.inf else f"from {low} to {high:,}"
        raise ValueError(f"{name} must be {allowed}, not {value}.")
    return int(value)


def non_negative(value: Any, name: str) -> float:
    """Return `value` if it is a finite number, zero or more."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} must be finite and 0 or more, not {value}.")
    return float(value)


def share(value: Any, name: str) -> float:
    """Return `value` if it lies strictly between 0 and 1."""
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise ValueError(f"{name} must be a share between 0 and 1, not {value!r}.")
    return float(value)


def as_array(values: Any, name: str) -> Array:
    """Convert to an array without hiding gaps or turning numbers into text."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values. Drop or fill those rows.")
    try:
        # As objects, texts are not all padded to the longest, and may come in lists.
        array = np.asarray(values, dtype=object if _holds_text(values) else None)
    except ValueError:
        raise ValueError(f"The rows of {name} must all have one length.") from None
    if array.ndim == 0:
        kind = type(values).__name__
        raise TypeError(f"{name} must be a list, array or table of rows, not {kind}.")
    return array


def _holds_text(values: Any) -> bool:
    if not isinstance(values, (list, tuple)):
        return False
    kinds = set(map(type, values))
    is_text = any(issubclass(kind, str | bytes) for kind in kinds)
    return is_text or (bool(kinds & {list, tuple}) and any(map(_holds_text, values)))


def as_table(X: Any) -> Any:
    """Return X with one row an observation. Data frames and sparse matrices stay so."""
    if hasattr(X, "tocsr"):
        X = X.tocsr()
    elif not (hasattr(X, "iloc") or hasattr(X, "get_column")):  # pandas or polars.
        X = as_array(X, "X")
    if X.shape[0] == 0:
        raise ValueError("X has no rows. Pass at least one.")
    # One column of numbers is one predictor; one of text is a list of documents.
    if len(X.shape) == 1 and X.dtype.kind in "biuf":
        return X.to_frame() if hasattr(X, "iloc") else X[:, None]
    return X


def take(X: Any, rows: Array) -> Any:
    """Copy out rows by position."""
    return X.iloc[rows] if hasattr(X, "iloc") else X[rows]


def refuse_reordered(**columns: Any) -> None:
    """Rows are matched by position, so pandas labels must not say otherwise."""
    labelled = [(name, c.index) for name, c in columns.items() if hasattr(c, "iloc")]
    for (one, ours), (other, theirs) in combinations(labelled, 2):
        if not ours.equals(theirs) and set(ours) == set(theirs):
            raise ValueError(
                f"{one} and {other} have the same pandas index in different orders. "
                f"To match rows by label, pass {other}.loc[{one}.index]; to match them "
                f"by position, pass {other}.to_numpy()."
            )


def _is_missing(value: Any) -> bool:
    try:
        return bool(value is None or value != value or value in ("", np.inf, -np.inf))
    except TypeError:  # pandas.NA has no truth value.
        return True


def one_a_row(values: Any, name: str, n_rows: int) -> Array:
    """Return a flat array that has one value for each of `n_rows` rows."""
    column = as_array(values, name)
    if column.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must be one column, but has shape {column.shape}.")
    if len(column) != n_rows:
        counts = f"X has {n_rows} rows but {name} has {len(column)}"
        raise ValueError(f"{counts}. Give one value a row.")
    return column.reshape(n_rows)


def as_column(values: Any, name: str, n_rows: int) -> Array:
    """Return one value a row, with none missing and all of one kind."""
    column = one_a_row(values, name, n_rows)
    if column.dtype.kind in "OUST":
        missing = np.array([_is_missing(value) for value in column.tolist()])
    else:
        missing = ~np.isfinite(column)
    if missing.any():
        at = missing.argmax()
        raise ValueError(f"{name} is missing or infinite in row {at}. Drop or fill it.")
    if column.dtype.kind == "O":
        is_text = np.array([isinstance(value, str) for value in column])
        if is_text.any() and not is_text.all():
            raise TypeError(
                f"{name} mixes text (row {is_text.argmax()}) with other values "
                f"(row {is_text.argmin()}). Convert it to one kind."
            )
        return column if is_text.any() else np.array(column.tolist())
    # Without a sign, a loss that subtracts would wrap round: 0 - 1 would be 255.
    return column.astype(int) if column.dtype.kind == "u" else column


def as_numbers(values: Any, name: str) -> Array:
    """Return finite floats, or name the first cell that is not one."""
    array = as_array(values, name)
    if array.dtype.kind in "biuf":
        numbers = array.astype(float, copy=False)
    else:
        cells = array.flat if array.dtype.kind in "Mm" else array.ravel().tolist()
        numbers = np.reshape([_number_or_nan(cell) for cell in cells], array.shape)
    flat = numbers.ravel(order="K")
    # One pass finds NaN, infinity, and values whose squares would overflow.
    if np.vdot(flat, flat) < 1e200:
        return numbers
    cell = np.unravel_index(np.argmax(np.abs(numbers)), array.shape)
    where = f"row {cell[0]}"
    if array.ndim == 2:
        labels = getattr(values, "columns", range(array.shape[1]))
        where += f", column {labels[cell[1]]!r}"
    raise ValueError(
        f"{name} has {str(array[cell])!r} in {where}, where a finite number (below "
        "1e100) is needed. Convert, rescale or drop it; for text or gaps in X, use a "
        "pipeline that encodes and imputes them."
    )


def _number_or_nan(cell: Any) -> float:
    is_number = hasattr(cell, "as_integer_ratio") or isinstance(cell, Integral)
    return float(cell) if is_number and not isinstance(cell, np.timedelta64) else np.nan


def as_matrix(X: Any) -> Array:
    """Return X as rows by columns of finite floats."""
    if hasattr(X, "tocsr"):
        raise TypeError("X is sparse. Pass X.toarray(), or use a scikit-learn model.")
    matrix = as_numbers(X, "X")
    if matrix.ndim > 2 or matrix.size == 0:
        raise ValueError(f"X must have rows and columns, but has shape {matrix.shape}.")
    return matrix.reshape(len(matrix), -1)


def group_codes(groups: Any, n_rows: int) -> tuple[Array, Array]:
    """Return the distinct groups, and each row's position among them."""
    column = as_column(groups, "groups", n_rows)
    is_date = hasattr(column[0], "timetuple") or hasattr(column[0], "to_timestamp")
    if column.dtype.kind in "Mm" or is_date:
        raise TypeError("groups holds dates. Pass them as times= instead.")
    return np.unique(column, return_inverse=True)


def time_ranks(times: Any, n_rows: int) -> Array:
    """Return 0 for the rows at the earliest time, 1 for the next, and so on."""
    column = as_column(times, "times", n_rows)
    if isinstance(column[0], str | bytes):
        raise TypeError(
            f"times holds text ({str(column[0])!r} in row 0), which does not sort by "
            "time. Convert it to numbers, or to dates with pandas.to_datetime."
        )
    return np.unique(column, return_inverse=True)[1]


def holds_labels(y: Array) -> bool:
    """Could these targets be classes: text, truth values or whole numbers?"""
    return y.dtype.kind != "f" or bool((y == np.round(y)).all())


def metadata_request(owner: Any, method: str, name: str, wanted: bool | None) -> Any:
    """Ask scikit-learn to pass `name` (True), keep it back (False) or refuse it."""
    from sklearn.utils.metadata_routing import MetadataRequest

    request = MetadataRequest(owner=type(owner).__name__)
    getattr(request, method).add_request(param=name, alias=wanted)
    return request
