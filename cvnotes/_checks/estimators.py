"""Handle a model from anywhere: check it, copy it, and fit the copy."""

import copy
import sys
from collections.abc import Iterable
from inspect import signature
from typing import Any

from ..splitters import ForwardChaining
from .inputs import Array


def as_models(models: Any) -> list[Any]:
    """Return a list of objects that can each `fit` and `predict`."""
    if hasattr(models, "fit") or hasattr(models, "keys"):
        raise TypeError("models must be a list of models, simplest first.")
    if not isinstance(models, Iterable) or not (models := list(models)):
        raise ValueError("models is empty or not a list. List at least one model.")
    for model in models:
        can_learn = hasattr(model, "fit") and hasattr(model, "predict")
        if isinstance(model, type) or not can_learn:
            wanted = "an object with fit and predict methods, such as Polynomial(1)"
            raise TypeError(f"{model!r} is not a model. Pass {wanted}.")
    return models


def fresh(model: Any) -> Any:
    can_clone = hasattr(model, "__sklearn_clone__")
    return model.__sklearn_clone__() if can_clone else copy.deepcopy(model)


def stays_fitted(model: Any, X: Any, y: Array) -> bool:
    """Would a fresh copy of `model`, or a part of one, remember an earlier fit?"""
    copies: dict[int, Any] = {}
    whole = copy.deepcopy(fresh(model), copies)
    parts = [p for p in copies.values() if hasattr(p, "fit") and hasattr(p, "__dict__")]
    if not (fitted := list(filter(_has_learnt, parts))):
        return False
    is_frozen = any(fresh(part) is part for part in parts)
    if is_frozen or any(getattr(part, "warm_start", False) for part in fitted):
        return True

    def state() -> list[tuple[int, str]]:
        return [(id(value), repr(value)) for p in parts for value in vars(p).values()]

    before = state()
    whole.fit(copy.deepcopy(X), y.copy())
    return state() == before


def _has_learnt(part: Any) -> bool:
    if hasattr(part, "predict") and getattr(part, "__sklearn_is_fitted__", bool)():
        return True
    # By scikit-learn's convention, the name of what a fit learns ends in "_".
    learnt = (v for k, v in vars(part).items() if k.endswith("_") and k != "classes_")
    return not all(isinstance(value, int | str | None) for value in learnt)


def split_arguments(model: Any, groups: Any, times: Any) -> dict[str, Any]:
    """Return what `fit` needs in order to make folds of its own, as a search does."""
    if hasattr(model, "steps"):
        sklearn = sys.modules.get("sklearn")
        routes = sklearn and sklearn.get_config()["enable_metadata_routing"]
        return {
            key if routes else f"{name}__{key}": value
            for name, step in model.steps
            for key, value in split_arguments(step, groups, times).items()
        }
    cv: Any = getattr(model, "cv", None)
    if hasattr(cv, "get_metadata_routing"):
        takes = cv.get_metadata_routing().consumes("split", ["groups"])
    else:
        takes = hasattr(model, "fit") and "groups" in signature(model.fit).parameters
    labels = times if isinstance(cv, ForwardChaining) else groups
    return {"groups": labels} if takes and labels is not None else {}
