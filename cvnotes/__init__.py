"""The helper package of a course on cross-validation."""

# ruff: noqa: I001 (it would give each name a line of its own)
from importlib import import_module
from types import ModuleType

from . import datasets
from ._display import progress
from ._tables.table import Table, read_table
from .bootstrap import bootstrap_error
from .exercises import check_answer
from .explorer import Control, Explorer
from .intervals import corrected_interval
from .losses import absolute_error, brier, log_loss, misclassification, squared_error
from .losses import uses_probabilities
from .models import LeastSquares, Polynomial, Ridge
from .selection import compare, nested
from .simulation import CUBIC, SQUARE_ROOT, Population, simulate
from .splitters import ForwardChaining, GroupKFold, Holdout, KFold, LeaveOneOut
from .splitters import StratifiedKFold
from .validation import cross_validate

__all__ = [  # noqa: RUF022 (by subject)
    "cross_validate", "compare", "nested", "corrected_interval", "bootstrap_error",
    "Holdout", "KFold", "LeaveOneOut", "StratifiedKFold", "GroupKFold",
    "ForwardChaining", "Polynomial", "LeastSquares", "Ridge",
    "squared_error", "absolute_error", "misclassification", "brier", "log_loss",
    "uses_probabilities", "Population", "SQUARE_ROOT", "CUBIC", "simulate",
    "datasets", "read_table", "Table",
    "Explorer", "Control", "check_answer", "progress",
]  # fmt: skip


def __getattr__(name: str) -> ModuleType:
    # matplotlib takes longer to import than everything else, so it waits for a plot.
    if name == "plots":
        return import_module(".plots", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
