"""Which rows each fold trains and tests on, and the checks that it does not leak."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from .inputs import Array


@dataclass(eq=False, repr=False)
class Folds(Sequence[tuple[Array, Array]]):
    """The (train, test) row positions of every fold: loop over it, or index it.

    Taught in "k-fold cross-validation".

    Attributes:
        n_rows: How many rows the data has.
        held_out: The test rows, fold after fold.
        sizes: How many rows each fold tests on.
        follows_time: Whether the folds go forward in time.
        groups: Each row's group, numbered from 0, or None.
    """

    n_rows: int
    held_out: Array
    sizes: Array
    source: object  # The splitter, or a name for it.
    # Stored only for the folds that do not simply train on all the other rows, which
    # leaves room for a million folds.
    trains: dict[int, Array] = field(default_factory=dict)
    follows_time: bool = False
    groups: Array | None = None

    @property
    def scheme(self) -> str:
        """The name of the splitter."""
        return str(self.source)

    @cached_property
    def edges(self) -> Array:
        """Where each fold starts in `held_out`, and where the last one ends."""
        return np.concatenate([[0], self.sizes.cumsum()])

    def places(self, alike: Array) -> Array:
        """Where some folds of one size are in `held_out`, as [fold, row]."""
        return self.edges[alike, None] + np.arange(self.sizes[alike[0]])

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, at: Any) -> Any:
        fold = range(len(self))[at]
        if isinstance(fold, range):
            return [self[each] for each in fold]
        test = self.held_out[self.edges[fold] : self.edges[fold + 1]].copy()
        if fold in self.trains:
            return self.trains[fold].copy(), test
        return other_rows(test, self.n_rows), test

    def __repr__(self) -> str:
        return f"{len(self):,} folds of {self.scheme}"

    @classmethod
    def from_pairs(cls, pairs: Iterable[Any], n_rows: int, scheme: str) -> Self:
        """Check and store (train, test) row positions that came from elsewhere."""
        tests, trains = [], {}
        for fold, pair in enumerate(pairs):
            if not hasattr(pair, "__len__") or len(pair) != 2:
                raise TypeError(f"Fold {fold} of cv is not a (train, test) pair.")
            train = _positions(pair[0], f"training side of fold {fold}", n_rows)
            test = _positions(pair[1], f"test side of fold {fold}", n_rows)
            others = other_rows(test, n_rows)
            if len(others) + len(test) != n_rows:
                raise ValueError(f"Fold {fold} of cv tests a row twice. List it once.")
            if not np.array_equal(train, others):
                if (shared := train[np.isin(train, test)]).size:
                    leak = f"Fold {fold} of cv trains and tests on row {shared[0]}"
                    raise ValueError(f"{leak}, which would leak. Put it on one side.")
                trains[fold] = train
            tests.append(test)
        if not tests:
            raise ValueError("cv gave no folds. A generator can be used only once.")
        held_out, sizes = np.concatenate(tests), np.array([len(t) for t in tests])
        # Whoever made them, forward folds begin with a past that no fold tests on.
        tested = np.bincount(held_out, minlength=n_rows)
        forward = len(tests) > 1 and any(not tested[t].any() for t in trains.values())
        return cls(n_rows, held_out, sizes, scheme, trains, forward)

    def refuse_shared_groups(self, names: Array, codes: Array) -> None:
        # A fold can leak only if it tests on part of a group.
        pairs = np.arange(len(self)).repeat(self.sizes), codes[self.held_out]
        found, counts = np.unique(pairs[0] * len(names) + pairs[1], return_counts=True)
        in_part = found[counts < np.bincount(codes)[found % len(names)]]
        for fold in np.unique(in_part // len(names)).tolist():
            train, test = self[fold]
            if (shared := np.intersect1d(codes[train], codes[test])).size:
                raise ValueError(
                    f"Fold {fold} of {self.scheme} has group {str(names[shared[0]])!r} "
                    "on both sides, which would leak. Use GroupKFold, or leave out "
                    "groups if the model is meant for groups that it has already seen."
                )

    def refuse_future_training(self, ranks: Array) -> None:
        for fold, (train, test) in enumerate(self):
            latest, earliest = train[ranks[train].argmax()], test[ranks[test].argmin()]
            if ranks[latest] >= ranks[earliest]:
                raise ValueError(
                    f"Fold {fold} of {self.scheme} trains on row {latest}, which by "
                    f"times is not before test row {earliest}: that would leak. "
                    "Use ForwardChaining."
                )


def other_rows(rows: Array, n_rows: int) -> Array:
    """Return, in order, the positions that are not in `rows`."""
    kept = np.ones(n_rows, dtype=bool)
    kept[rows] = False
    return kept.nonzero()[0]


def _positions(rows: Any, side: str, n_rows: int) -> Array:
    positions = np.asarray(rows)
    if positions.size == 0:
        raise ValueError(f"In cv, the {side} is empty. Give it at least one row.")
    if positions.ndim != 1 or positions.dtype.kind not in "iu":
        raise TypeError(f"In cv, the {side} needs row positions. Try flatnonzero.")
    if (outside := positions[(positions < 0) | (positions >= n_rows)]).size:
        fault = f"In cv, the {side} has row {outside[0]}, which is out of range"
        raise ValueError(f"{fault}. Use positions from 0 to {n_rows - 1}.")
    return positions.astype(np.intp)
