"""Check what callers hand to an estimator: data as they come, and parameters."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from ..maths import Array
from ..maths.checks import check_columns, not_finite


def as_features(X: Any, model: Any = None, *, fitting: bool = True) -> Array:
    """X as a numeric (n, d) array. A model records its columns when fitting, and checks them later.

    NaN is left for the arithmetic to find, and float32 for it to widen block by block.
    """
    columns = list(X.columns) if hasattr(X, "columns") else None
    if type(X) is np.ndarray and X.ndim == 2 and X.size and X.dtype.kind in "fiub":
        array = X
    elif isinstance(X, pd.DataFrame):
        array = _from_frame(X)
    else:
        array = check_array(X, dtype=float, ensure_all_finite=False)
    if model is None:
        return array
    # scikit-learn's own check costs more than a small fit, so it runs only when it has something to do.
    known = getattr(model, "_columns", None)
    if fitting:
        if columns or known:
            validate_data(model, X if columns else array, skip_check_array=True)
        model.n_features_in_, model._columns = array.shape[1], columns
    elif columns != known or array.shape[1] != model.n_features_in_:
        validate_data(model, X if columns else array, reset=False, skip_check_array=True)
        check_columns(X, known)  # scikit-learn checks only the names that are strings.
    return array


def as_finite_features(X: Any) -> Array:
    """X as finite numbers, (n, d)."""
    rows = np.asarray(as_features(X), dtype=float)
    if not np.isfinite(rows).all():
        raise not_finite(rows)
    return rows


def _from_frame(X: pd.DataFrame) -> Array:
    types = set(X.dtypes)
    if X.size and all(isinstance(dtype, np.dtype) and dtype.kind in "fiub" for dtype in types):
        return np.asarray(X.to_numpy(dtype=float if len(types) > 1 else None))
    for name, column in X.items():
        try:
            column.astype(float)
        except (TypeError, ValueError):
            raise ValueError(f"Column {name!r} of X is not numeric. Drop it, or code it as numbers.") from None
    return np.asarray(check_array(X, dtype=float, ensure_all_finite=False))


def as_labels(y: Any, n: int) -> tuple[Array, Array]:
    """The sorted classes, and each row's number among them."""
    if y is None:
        raise ValueError("This classifier requires y to be passed, but the target y is None.")
    labels = np.asarray(y)
    if labels.ndim != 1:
        labels = column_or_1d(labels, warn=True)
    if len(labels) != n:
        raise ValueError(f"X has {n} rows but y has {len(labels)} labels: inconsistent numbers of samples.")
    if labels.dtype.kind in "iu" and labels.min() >= 0 and labels.max() < 2**16:  # Counting beats sorting.
        present = np.bincount(labels.astype(np.intp, copy=False)) > 0
        classes = np.flatnonzero(present).astype(labels.dtype)
        codes = labels.astype(np.intp, copy=False) if present.all() else (present.cumsum() - 1)[labels]
    else:
        # In a list of strings NumPy would turn a NaN into the class "nan".
        codes, classes = pd.factorize(np.array(y, dtype=object).ravel() if isinstance(y, list) else labels)
        if codes.min() < 0:
            raise ValueError(f"y contains NaN or None at row {codes.argmin()}. Drop the rows with no label.")
        if any(isinstance(c, float | np.floating) and not float(c).is_integer() for c in classes):
            raise ValueError("Unknown label type: y is continuous or infinite, but must name classes.")
        try:
            order = classes.argsort()
        except TypeError:
            raise ValueError("y mixes text and numbers. Use one kind of label, as y.astype(str) does.") from None
        classes, codes = classes[order].astype(labels.dtype), order.argsort()[codes]
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes.tolist()[0]!r}. A classifier needs at least two.")
    return classes, codes


def as_groups(groups: Any, n: int) -> Array:
    """Each row's number among the groups, in the groups' sorted order."""
    if np.shape(groups) != (n,):
        raise ValueError(f"groups must name a group for each of the {n} rows, but has shape {np.shape(groups)}.")
    codes, names = pd.factorize(pd.Series(groups), sort=True)
    if codes.min() < 0:
        raise ValueError(f"groups contains NaN or None at row {codes.argmin()}. Give every row a group.")
    if len(names) < 2:
        raise ValueError("groups names only one group, so none can be held out.")
    return np.asarray(codes)


def as_share(name: str, value: Any, also: str = "") -> float:
    if not (isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) <= 1):
        raise ValueError(f"{name} must be a number from 0 to 1{also}; got {value!r}.")
    return float(value)


def as_shares(name: str, values: Any) -> Array:
    if np.ndim(values) != 1 or not len(values):
        raise ValueError(f"{name} must be a list of numbers from 0 to 1; got {values!r}.")
    return np.array([as_share(f"Each of {name}", value) for value in values])


def as_switch(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False; got {value!r}.")
    return bool(value)
