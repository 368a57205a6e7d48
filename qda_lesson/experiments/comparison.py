"""Cross-validate the whole family on one data set."""

import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ..estimators.classifiers import LDA, QDA
from ..estimators.folds import threads_for
from ..estimators.inputs import as_features, as_groups, as_labels
from ..estimators.tuned import QDACV
from ..maths import Array
from ..maths.checks import not_finite
from ..maths.held_out import Split
from ..text import as_html, some
from .progress import progress

BASELINE = "majority class"
MODELS = {
    BASELINE: DummyClassifier(),
    "diagonal LDA": LDA(diagonal=True),
    "diagonal QDA": QDA(diagonal=True),
    "LDA": LDA(),
    "QDA": QDA(),
    "QDACV": QDACV(),  # It scales and tunes itself on the rows it is given. The four above ignore units.
    "logistic regression": make_pipeline(StandardScaler(), LogisticRegression(tol=1e-6, max_iter=1000)),
}
LEAST = np.finfo(float).eps  # As in scikit-learn's log loss, no posterior counts as less, so no one row decides it.


@dataclass
class HeldOut:
    """What each model said of each row, when that row's fold was held out."""

    classes: Array
    y: Array  # (n,) each row's class, as a number from 0
    groups: Array  # (n,) each row's group, as a number from 0. With no groups, each row is its own.
    features: int
    folds: list[Split]
    log_posteriors: dict[str, Array] = field(default_factory=dict)  # (n, K), for each model that could be fitted
    choices: list[tuple[float, float]] = field(default_factory=list)  # QDACV's λ and α in each fold
    example: tuple[QDACV, Array] | None = None  # One fold's QDACV, and the rows that it never saw


class Comparison(pd.DataFrame):
    """A DataFrame that shows its notes in full, and the class names in them as plain text."""

    _metadata: ClassVar = ["held_out"]
    held_out: HeldOut

    def _repr_html_(self) -> str:
        shown = self.map(lambda cell: as_html(cell) if isinstance(cell, str) else cell)
        return str(shown.to_html(escape=False, float_format="{:.3f}".format, na_rep="–", border=0))

    def __repr__(self) -> str:
        return str(self.to_string(float_format="{:.3f}".format, na_rep="–"))


def compare(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None, *, folds: int = 5, seed: int = 0
) -> Comparison:
    """Each model's `error`, `standard_error`, `balanced_error`, `log_loss`, `auc` (for two classes) and `note`.

    All models share the folds of `StratifiedKFold(folds, shuffle=True, random_state=seed)`. Rows of one group, such as
    one person's, stay in one fold. A model that cannot be fitted to all the rows gets NaN, and the reason as its note.
    """
    values = as_features(X)
    if not np.isfinite(values).all():
        raise not_finite(values)
    classes, codes = as_labels(y, len(values))
    if not isinstance(folds, Integral) or folds < 2:
        raise ValueError(f"folds must be a whole number, 2 or more; got {folds!r}.")
    if len(classes) == len(codes):
        raise ValueError("Every class has one row, so none can be held out. Is y the column that names the classes?")
    groups = np.arange(len(codes)) if groups is None else as_groups(groups, len(codes))
    held = HeldOut(classes, codes, groups, values.shape[1], _deal(codes, groups, folds, seed))
    frame = pd.DataFrame(values, columns=getattr(X, "columns", None), copy=False)
    if frame.columns.dtype.kind != "i":  # scikit-learn refuses a mixture of names and numbers.
        frame.columns = frame.columns.map(str)
    with threads_for(values):
        notes = [_cross_validate(name, frame, held, folds, seed) for name in progress(MODELS, "models")]
    if unseen := sorted({k for train, _ in held.folds for k in np.setdiff1d(codes, codes[train])}):
        names = some(map(repr, classes[unseen].tolist()))
        notes[0] = f"One fold holds all of class {names}, so no model can get those rows right."

    table = Comparison([_scores(held, name) for name in MODELS], index=list(MODELS))
    table["note"], table.held_out = notes, held
    return table


def _deal(y: Array, groups: Array, folds: int, seed: int) -> list[Split]:
    """Shuffle the groups and deal them into folds, so that each fold gets its share of each class."""
    groups = np.unique(groups, return_inverse=True)[1]
    kind = np.empty(groups.max() + 1, dtype=int)
    commonest_first = np.argsort(-np.bincount(y)[y], kind="stable")
    kind[groups[commonest_first]] = y[commonest_first]  # A group with several classes counts as its rarest.
    if np.bincount(kind).max() < 2:
        kind[:] = 0
    if len(kind) < 2:  # One group is left to tune on, so its rows must serve.
        return _deal(y, np.arange(len(y)), folds, seed)
    dealer = StratifiedKFold(min(folds, np.bincount(kind).max()), shuffle=True, random_state=seed)
    with warnings.catch_warnings(action="ignore"):  # A class smaller than `folds` is absent from some. That is fine.
        tested = [np.isin(groups, test) for _, test in dealer.split(kind, kind)]
    return [(np.flatnonzero(~rows), np.flatnonzero(rows)) for rows in tested]


def _cross_validate(name: str, X: pd.DataFrame, held: HeldOut, folds: int, seed: int) -> str:
    """Add one model's posteriors to `held`, and return its note."""
    y, rescued = held.classes[held.y], ""  # Named classes make for readable notes.
    log_posterior = np.full((len(y), len(held.classes)), -np.inf)
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        for train, test in held.folds:
            seen, columns = np.unique(held.y[train]), slice(None)
            model = clone(MODELS[name if len(seen) > 1 else BASELINE])
            if isinstance(model, QDACV):  # It chooses on folds of the same kind as those that will judge it.
                model.set_params(cv=_deal(held.y[train], held.groups[train], folds, seed))
            try:
                try:
                    model.fit(X.iloc[train], y[train])
                except np.linalg.LinAlgError:
                    if not rescued:
                        clone(MODELS[name]).fit(X, y)  # Only a model that fits all the rows is worth rescuing.
                    model, columns, rescued = _rescue(model, X.iloc[train], y[train])
            except ValueError as error:
                return f"Not fitted. {_first_line(error)}"
            with np.errstate(divide="ignore"):  # Logistic regression takes the logarithm of a posterior of 0.
                log_posterior[np.ix_(test, seen)] = model.predict_log_proba(X.iloc[test, columns])
            if isinstance(model, QDACV):
                held.choices.append((model.pooling_, model.shrinkage_))
                held.example = held.example or (model, test)
    held.log_posteriors[name] = log_posterior
    return rescued or (f"In at least one fold: {_first_line(caught[0].message)}" if caught else "")


def _rescue(model: Any, X: pd.DataFrame, y: Array) -> tuple[Any, Any, str]:
    """The nearest fit to a model that is singular for want of the held-out rows; its columns; and what was done."""
    model, by_class = LDA() if isinstance(model, QDACV) else model, X.groupby(y)
    flat_in_class = by_class.max() == by_class.min()
    flat = (flat_in_class.all() if isinstance(model, LDA) else flat_in_class.any()).to_numpy()
    if flat.any() and not flat.all():
        with suppress(np.linalg.LinAlgError):
            names = some(map(repr, X.columns[flat]))
            return model.fit(X.iloc[:, ~flat], y), ~flat, f"Fitted without {names} in a fold where it is flat."
    ridged = make_pipeline(StandardScaler(), model.set_params(ridge=1e-6))
    return ridged.fit(X, y), slice(None), "Fitted with a tiny ridge in a fold where it is singular."


def _scores(held: HeldOut, name: str) -> dict[str, float]:
    if name not in held.log_posteriors:
        return {}
    y, log_posterior = held.y, held.log_posteriors[name]
    wrong = log_posterior.argmax(axis=1) != y
    scores = {
        "error": wrong.mean(),
        "standard_error": pd.Series([wrong[test].mean() for _, test in held.folds]).sem(),
        "balanced_error": np.mean(np.bincount(y, wrong) / np.bincount(y)),
        "log_loss": np.abs(np.maximum(log_posterior[range(len(y)), y], np.log(LEAST))).mean(),
    }
    if len(held.classes) == 2:
        odds = np.nan_to_num(log_posterior[:, 1] - log_posterior[:, 0], posinf=1e300, neginf=-1e300)
        # The baseline ranks no row above another. Its posterior differs between folds only as their shares do.
        scores["auc"] = 0.5 if name == BASELINE else roc_auc_score(y, odds)
    return scores


def _first_line(message: object) -> str:
    """The remedies on a message's later lines are models which the table has already."""
    return str(message).partition("\n")[0]
