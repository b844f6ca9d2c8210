"""Losses: each takes targets and predictions, and gives one value a row."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._checks.inputs import Array, holds_labels

Loss = Callable[[Any, Any], Any]


def uses_probabilities(loss: Loss) -> Loss:
    """Mark a loss as one that scores `predict_proba` and not `predict`.

    It is then called with each row's class as a position among the sorted classes,
    and with a table of probabilities that has one column for each of them.
    Taught in "Cross-validating a classifier".

    Args:
        loss: The function to mark, which is returned.

    >>> from cvnotes import uses_probabilities
    >>> @uses_probabilities
    ... def doubt(y, probabilities):
    ...     return 1 - probabilities[range(len(y)), y]
    """
    loss.__dict__["uses_probabilities"] = True
    return loss


def _paired(y: Any, prediction: Any) -> tuple[Array, Array]:
    y, prediction = np.asarray(y), np.asarray(prediction)
    if y.shape != prediction.shape:
        shapes = f"y has shape {y.shape} but prediction has {prediction.shape}"
        raise ValueError(f"{shapes}. Give one prediction a row.")
    return y, prediction


def squared_error(y: Any, prediction: Any) -> Array:
    """The squared miss. Its mean is the mean squared error (MSE).

    Taught in "Training error is too optimistic".

    Args:
        y: The targets.
        prediction: One prediction for each.

    >>> from cvnotes import squared_error
    >>> squared_error([2, 4], [4, 3])
    array([4., 1.])
    """
    return np.subtract(*_paired(y, prediction), dtype=float) ** 2


def absolute_error(y: Any, prediction: Any) -> Array:
    """The size of the miss, in the units of `y`.

    Taught in "k-fold cross-validation".

    Args:
        y: The targets.
        prediction: One prediction for each.

    >>> from cvnotes import absolute_error
    >>> absolute_error([2, 4], [4, 3])
    array([2., 1.])
    """
    return np.abs(np.subtract(*_paired(y, prediction), dtype=float))


def misclassification(y: Any, prediction: Any) -> Array:
    """1 for a wrong label and 0 for a right one. Its mean is 1 minus accuracy.

    Taught in "Cross-validating a classifier".

    Args:
        y: The true labels: text, truth values or whole numbers.
        prediction: One predicted label for each.

    >>> from cvnotes import misclassification
    >>> misclassification(["cat", "dog"], ["cat", "cat"])
    array([0., 1.])
    """
    y, prediction = _paired(y, prediction)
    for name, labels in (("y", y), ("prediction", prediction)):
        if not holds_labels(labels):
            raise ValueError(
                f"misclassification compares labels, but {name} holds fractions. "
                "Use squared_error for amounts, or write the classes as text."
            )
    return (y != prediction).astype(float)


def _indicators(y: Any, probabilities: Any) -> tuple[Array, Array]:
    y, table = np.asarray(y), np.asarray(probabilities, dtype=float)
    if table.ndim == 2 and y.shape == (len(table),):
        truth = y[:, None] == np.arange(table.shape[1])
        if truth.any(axis=1).all():
            return truth, table
    raise ValueError(
        "probabilities must have one row for each y and one column for each class, "
        "and y must give each row's class as a column position: 0, 1, ..."
    )


@uses_probabilities
def brier(y: Any, probabilities: Any) -> Array:
    """The squared miss of the class probabilities, summed over the classes.

    With two classes the sum is halved, as in scikit-learn, to give (p - y)².

    Taught in "Cross-validating a classifier".

    Args:
        y: Each row's class, as a column position in `probabilities`.
        probabilities: A row for each `y`, and a column for each class.

    >>> from cvnotes import brier
    >>> brier([1, 0], [[0.2, 0.8], [0.5, 0.5]])
    array([0.04, 0.25])
    """
    truth, table = _indicators(y, probabilities)
    return ((table - truth) ** 2).sum(axis=1) / (2 if table.shape[1] == 2 else 1)


@uses_probabilities
def log_loss(y: Any, probabilities: Any) -> Array:
    """Minus the natural log of the probability given to the true class.

    A probability of zero counts as 2⁻⁵², as in scikit-learn, and so costs about 36.

    Taught in "Cross-validating a classifier".

    Args:
        y: Each row's class, as a column position in `probabilities`.
        probabilities: A row for each `y`, and a column for each class.

    >>> from cvnotes import log_loss
    >>> log_loss([1], [[0.5, 0.5]]).round(3)
    array([0.693])
    """
    truth, table = _indicators(y, probabilities)
    return -np.log(np.maximum(table[truth], np.finfo(float).eps))
