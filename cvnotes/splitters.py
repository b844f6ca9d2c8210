"""Ways to divide rows into training and test sets, by scikit-learn's protocol."""

import heapq
import math
import warnings
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from ._checks import inputs
from ._checks.folds import Folds
from ._checks.inputs import Array, Pair

MAX_REPEATS = 10_000
# The folds get a random stream of their own. Rows that the caller shuffled with
# default_rng(seed) would otherwise be dealt straight back into their original blocks.
STREAM: Any = np.array(list(b"folds"), np.uint32)


@dataclass(frozen=True, repr=False)
class Splitter:
    """What every splitter can do. Taught in "k-fold cross-validation"."""

    takes_groups: ClassVar[bool] = False

    def folds(self, n_rows: int, y: Any = None, groups: Any = None) -> Folds:
        raise NotImplementedError

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Pair]:
        """Yield the (train, test) row positions of each fold, the same every call.

        Args:
            X: The rows. Only their number matters.
            y: The class labels, which only stratified folds use.
            groups: The groups, or for `ForwardChaining` the times. A splitter that does
                not take groups refuses a split that has one on both sides.
        """
        n_rows = inputs.as_table(X).shape[0]
        folds = self.folds(n_rows, y, groups)
        if groups is not None and not self.takes_groups:
            folds.refuse_shared_groups(*inputs.group_codes(groups, n_rows))
        return iter(folds)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Count the folds, repeats included, for the arguments of `split`."""
        return getattr(self, "n_splits", 1) * getattr(self, "repeats", 1)

    def get_metadata_routing(self) -> Any:
        """Tell scikit-learn, if it asks, whether `split` takes groups."""
        return inputs.metadata_request(self, "split", "groups", self.takes_groups)

    def __repr__(self) -> str:
        shown = [
            f"{option.name}={getattr(self, option.name)}"
            for option in sorted(fields(self), key=lambda option: bool(option.kw_only))
            if not option.kw_only or getattr(self, option.name) != option.default
        ]
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass(frozen=True, repr=False, kw_only=True)
class RandomSplitter(Splitter):
    """A splitter that deals rows at random, `repeats` times over."""

    seed: int = 0
    repeats: int = 1

    def __post_init__(self) -> None:
        inputs.whole_number(self.seed, "seed", 0)
        inputs.whole_number(self.repeats, "repeats", 1, MAX_REPEATS)
        if hasattr(self, "n_splits"):
            inputs.whole_number(self.n_splits, "n_splits (the number of folds)", 2)

    def deal(self, rng: Generator, n_rows: int, y: Any, groups: Any) -> Array:
        """Return each row's test fold, or -1 for a row that is never tested."""
        raise NotImplementedError

    def folds(self, n_rows: int, y: Any = None, groups: Any = None) -> Folds:
        rng = np.random.default_rng([self.seed, STREAM])
        tests, sizes = [], []
        for _ in range(self.repeats):
            labels = self.deal(rng, n_rows, y, groups) + 1
            counts = np.bincount(labels)
            tests.append(labels.argsort(kind="stable")[counts[0] :])
            sizes.append(counts[1:])
        return Folds(n_rows, np.concatenate(tests), np.concatenate(sizes), self)


def _require(n_splits: int, available: int, things: str) -> None:
    if n_splits > available:
        raise ValueError(
            f"n_splits={n_splits} needs at least {n_splits} {things}, but the data "
            f"has {available}. Use fewer folds, or more {things}."
        )


def _classes(y: Any, n_rows: int) -> Pair:
    """Return the classes, and each row's position among them."""
    if y is None or not inputs.holds_labels(y := inputs.as_column(y, "y", n_rows)):
        raise ValueError("Stratified folds need class labels as y. Use plain folds.")
    return np.unique(y, return_inverse=True)


@dataclass(frozen=True, repr=False)
class Holdout(RandomSplitter):
    """One random split into training rows and test rows.

    Taught in "The validation split".

    Args:
        test_size: The share of rows held out, rounded up to a whole row.
        seed: Another seed gives another split.
        repeats: How many independent splits to make, up to 10,000.

    >>> from cvnotes import Holdout
    >>> [len(side) for side in next(Holdout(0.25).split(range(10)))]
    [7, 3]
    """

    test_size: float = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        inputs.share(self.test_size, "test_size")

    def deal(self, rng: Generator, n_rows: int, y: Any, groups: Any) -> Array:
        # Rounding first keeps 0.07 * 100 = 7.000000000000001 at seven rows.
        n_test = max(1, math.ceil(round(self.test_size * n_rows, 8)))
        if n_test == n_rows:
            raise ValueError(f"{self} of {n_rows} rows leaves none to train on.")
        return np.where(rng.permutation(n_rows) < n_test, 0, -1)


@dataclass(frozen=True, repr=False)
class KFold(RandomSplitter):
    """Divide the rows into folds, and test on each in turn.

    Taught in "k-fold cross-validation".

    Args:
        n_splits: The number of folds. If the rows do not divide evenly, the
            first folds get one more.
        shuffle: If false, each fold is a block of neighbouring rows.
        seed: Another seed gives other folds.
        repeats: How many times to reshuffle and go round, up to 10,000.

    >>> from cvnotes import KFold
    >>> [test.tolist() for _, test in KFold(2, shuffle=False).split(range(5))]
    [[0, 1, 2], [3, 4]]
    """

    n_splits: int = 10
    shuffle: bool = field(default=True, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shuffle not in (True, False):
            raise TypeError(f"shuffle must be True or False, not {self.shuffle!r}.")
        if self.repeats > 1 and not self.shuffle:
            raise ValueError("repeats needs shuffle=True, or every repeat is the same.")

    def deal(self, rng: Generator, n_rows: int, y: Any, groups: Any) -> Array:
        _require(self.n_splits, n_rows, "rows")
        size, extra = divmod(n_rows, self.n_splits)
        fold = np.arange(self.n_splits)
        labels = fold.repeat(size + (fold < extra))
        return rng.permutation(labels) if self.shuffle else labels


@dataclass(frozen=True, repr=False)
class StratifiedKFold(RandomSplitter):
    """Shuffled folds that each keep the class shares of `y`.

    A class with fewer rows than folds is spread as far as it goes, with a warning.
    Taught in "Cross-validating a classifier".

    Args:
        n_splits: The number of folds.
        seed: Another seed gives other folds.
        repeats: How many times to reshuffle and go round, up to 10,000.

    >>> from cvnotes import StratifiedKFold
    >>> y = [0, 0, 0, 0, 1, 1]
    >>> [[y[row] for row in test] for _, test in StratifiedKFold(2).split(y, y)]
    [[0, 0, 1], [0, 0, 1]]
    """

    n_splits: int = 10

    def deal(self, rng: Generator, n_rows: int, y: Any, groups: Any) -> Array:
        _require(self.n_splits, n_rows, "rows")
        classes, y = _classes(y, n_rows)
        if (counts := np.bincount(y)).min() < self.n_splits:
            warnings.warn(
                f"Class {str(classes[counts.argmin()])!r} has only {counts.min()} "
                f"rows, so some of the {self.n_splits} folds test on none of it.",
                stacklevel=4,
            )
        shuffled = rng.permutation(n_rows)
        by_class = shuffled[y[shuffled].argsort(kind="stable")]
        return by_class.argsort() % self.n_splits  # Deal them round in that order.


@dataclass(frozen=True, repr=False)
class GroupKFold(RandomSplitter):
    """Folds that keep each group whole, so that every test group is a new one.

    Each group in turn joins the fold with the fewest rows. The order is random but
    favours large groups, which leaves the small ones to even the folds out.
    Taught in "Dependent data".

    Args:
        n_splits: The number of folds, at most the number of groups.
        stratify: If true, spread each class of `y` over the folds, rarest first.
            A class that only one group has is refused.
        seed: Another seed gives other folds.
        repeats: How many times to deal the groups anew, up to 10,000.

    >>> from cvnotes import GroupKFold
    >>> groups = ["a", "a", "a", "b", "c", "c"]
    >>> sorted(test.tolist() for _, test in GroupKFold(2).split(groups, None, groups))
    [[0, 1, 2], [3, 4, 5]]
    """

    takes_groups = True
    n_splits: int = 10
    stratify: bool = field(default=False, kw_only=True)

    def deal(self, rng: Generator, n_rows: int, y: Any, groups: Any) -> Array:
        if groups is None:
            raise ValueError("GroupKFold needs groups. Pass one label for each row.")
        group = inputs.group_codes(groups, n_rows)[1]
        sizes, k = np.bincount(group), self.n_splits
        _require(k, len(sizes), "groups")
        classes, y = _classes(y if self.stratify else np.zeros(n_rows, int), n_rows)
        spread = np.bincount(np.unique(y * len(sizes) + group) // len(sizes))
        fold_of = np.full(len(sizes), k)  # Fold k holds the groups still to be placed.
        for label in spread.argsort(kind="stable"):
            shares = np.bincount(group[y == label], minlength=len(sizes))
            loads = (np.bincount(fold_of, w, k)[:k].tolist() for w in (shares, sizes))
            emptiest = sorted(zip(*loads, range(k), strict=True))
            waiting = rng.permutation(np.flatnonzero((shares > 0) & (fold_of == k)))
            priority = shares[waiting] * np.linspace(1, 0.4, len(waiting))
            for each in waiting[(-priority).argsort(kind="stable")].tolist():
                share, size, fold = emptiest[0]
                fold_of[each] = fold
                share, size = share + shares.item(each), size + sizes.item(each)
                heapq.heapreplace(emptiest, (share, size, fold))
            if np.ptp(fold_of[shares > 0]) == 0:
                raise ValueError(
                    f"Class {str(classes[label])!r} is in only {spread[label]} of the "
                    "groups, all in one fold, which could not train on it. Merge or "
                    "drop that class, or find more groups that have it."
                )
        return fold_of[group]


@dataclass(frozen=True, repr=False)
class LeaveOneOut(Splitter):
    """Test on each row alone, after training on all the others.

    Taught in "Leave-one-out cross-validation".

    >>> from cvnotes import LeaveOneOut
    >>> [train.tolist() for train, _ in LeaveOneOut().split(range(3))]
    [[1, 2], [0, 2], [0, 1]]
    """

    def folds(self, n_rows: int, y: Any = None, groups: Any = None) -> Folds:
        if n_rows < 2:
            raise ValueError("X has one row. Leaving one out needs at least two.")
        return Folds(n_rows, np.arange(n_rows), np.ones(n_rows, dtype=int), self)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return inputs.as_table(X).shape[0]


@dataclass(frozen=True, repr=False)
class ForwardChaining(Splitter):
    """Train on the past, test on the next block of time, and move forward.

    The test blocks are equal and end at the last time. Rows with equal times stay
    together. `split` takes the times as its third argument, and without them uses
    row order. `gap`, `test_size` and `min_train` all count distinct times.
    Taught in "Dependent data".

    Args:
        n_splits: The number of test blocks.
        gap: How many times to skip between training and test.
        test_size: The length of a block. By default the blocks are as long as the
            first fit leaves room for.
        min_train: The least that the first fit may have. By default it gets half of
            the times, unless `n_splits` and `test_size` leave fewer.

    >>> from cvnotes import ForwardChaining
    >>> for train, test in ForwardChaining(2).split(range(5), None, [4, 1, 3, 1, 2]):
    ...     print(train, test)
    [1 3 4] [2]
    [1 3 4 2] [0]
    """

    takes_groups = True
    n_splits: int = 10
    _: KW_ONLY
    gap: int = 0
    test_size: int | None = None
    min_train: int | None = None

    def __post_init__(self) -> None:
        inputs.whole_number(self.n_splits, "n_splits (the number of folds)", 1)
        inputs.whole_number(self.gap, "gap", 0)
        for name in ("test_size", "min_train"):
            if (value := getattr(self, name)) is not None:
                inputs.whole_number(value, name, 1)

    def folds(self, n_rows: int, y: Any = None, groups: Any = None) -> Folds:
        ranks = inputs.time_ranks(range(n_rows) if groups is None else groups, n_rows)
        n_times = int(ranks.max()) + 1
        room = n_times - (self.min_train or math.ceil(n_times / 2)) - self.gap
        block = self.test_size or max(1, room // self.n_splits)
        first = n_times - block * self.n_splits
        if first - self.gap < (self.min_train or 1):
            raise ValueError(
                f"{n_times} distinct times are too few for {self}. Use fewer folds, or "
                "a smaller gap, test_size or min_train."
            )
        order = ranks.argsort(kind="stable")
        starts = np.arange(first, n_times + 1, block)
        edges, stops = np.searchsorted(ranks[order], [starts, starts - self.gap])
        trains = {fold: order[:stop] for fold, stop in enumerate(stops[:-1])}
        held_out = order[edges[0] :]
        return Folds(n_rows, held_out, np.diff(edges), self, trains, True)
