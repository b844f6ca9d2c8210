"""Turn the argument `cv` into folds that keep the promises of `groups` and `times`."""

from collections.abc import Iterable
from numbers import Number
from typing import Any

import numpy as np

from ..splitters import ForwardChaining, GroupKFold, KFold, Splitter, StratifiedKFold
from . import inputs
from .folds import Folds
from .problem import Problem

DEFAULT_FOLDS = 10


def make_folds(cv: Any, data: Problem, gap: int = 0) -> Folds:
    n_rows = len(data.y)
    coded = None if data.groups is None else inputs.group_codes(data.groups, n_rows)
    if cv is None or isinstance(cv, Number):
        cv = _default_splitter(cv, data, gap)
    if isinstance(cv, ForwardChaining):
        if coded and data.times is None:
            raise ValueError(
                "ForwardChaining takes its order from times, not groups. Pass times= "
                "in place of groups=, or beside it if the groups must stay whole too."
            )
        folds = cv.folds(n_rows, data.y, data.times)
    elif isinstance(cv, Splitter):
        folds = cv.folds(n_rows, data.y, coded and coded[1])
    elif hasattr(cv, "split") and not isinstance(cv, str | type):
        pairs = cv.split(data.X, data.y, data.groups)
        folds = Folds.from_pairs(pairs, n_rows, type(cv).__name__)
    elif isinstance(cv, Iterable) and not isinstance(cv, str):
        folds = Folds.from_pairs(cv, n_rows, "the given splits")
    else:
        kinds = "a splitter such as KFold(5), a number of folds, or (train, test) pairs"
        raise TypeError(f"cv must be {kinds}, not {cv!r}.")
    if data.times is not None:
        folds.refuse_future_training(data.times)
        folds.follows_time = True
    if coded:
        folds.refuse_shared_groups(*coded)
        folds.groups = coded[1]
    return folds


def _default_splitter(count: Any, data: Problem, gap: int) -> Splitter:
    def n_splits(available: int, fewest: int = 2) -> int:
        if count is not None:
            return inputs.whole_number(count, "cv (the number of folds)", 2)
        return max(fewest, min(DEFAULT_FOLDS, available))

    if data.times is not None:
        later_half = len(np.unique(data.times)) // 2
        return ForwardChaining(n_splits(later_half - gap, fewest=1), gap=gap)
    stratify = data.kinds == {"classifier"}
    if data.groups is not None:
        return GroupKFold(n_splits(len(np.unique(data.groups))), stratify=stratify)
    if stratify:
        rarest = int(np.unique(data.y, return_counts=True)[1].min())
        # One very rare class should not halve everyone's training set.
        return StratifiedKFold(n_splits(min(len(data.y), max(rarest, 5))))
    return KFold(n_splits(len(data.y)))
