"""Turn what a caller hands to a picture into arrays and names. It may be anything that the estimators take."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from matplotlib.font_manager import findfont, get_font

from ..estimators.inputs import as_finite_features, as_labels
from ..maths import Array
from ..maths.checks import check_columns
from ..maths.gaussians import GaussianClasses
from ..text import counted, shortened
from .style import RC


class Labelled(NamedTuple):
    """Rows, each of a class."""

    X: Array  # (n, d)
    y: Array  # (n,) each row's class, as a number from 0
    names: list[str]  # of the classes


def labelled(X: Any, y: Any, classes: Any = ()) -> Labelled:
    """The rows and their labels. `classes` may add a model's classes that these rows lack."""
    rows = as_finite_features(X)
    if np.size(y) != len(rows):
        raise ValueError(f"y must have one label for each of X's {len(rows)} rows, but has shape {np.shape(y)}.")
    found, codes = as_labels([*np.ravel(y).tolist(), *np.ravel(classes).tolist()], len(rows) + len(classes))
    return Labelled(rows, codes[: len(rows)], class_names(found))


def in_plane(X: Any) -> Array:
    """X as finite numbers, for a picture of ellipses or conics, which has no meaning unless d = 2."""
    rows = as_finite_features(X)
    if rows.shape[1] != 2:
        raise ValueError(
            f"This picture shows two features, but X has {rows.shape[1]}. Choose two, as X[:, :2] does for an array "
            "and X.iloc[:, :2] for a table. plots.data and plots.models take any number."
        )
    return rows


def point(x: Any, X: Any) -> Array:
    """One point with X's features, (d,), from a list of numbers or a row of a table."""
    check_columns(x, getattr(X, "columns", None))
    row, d = np.asarray(x, dtype=float).ravel(), np.shape(X)[1]
    if len(row) != d or not np.isfinite(row).all():
        raise ValueError(f"A point must be {counted(d, 'finite number')}, not {row.tolist()}.")
    return row


def fitted(models: Mapping[str, Any]) -> list[Any]:
    """The classifiers in a mapping from titles, each of which must have been fitted."""
    if not isinstance(models, Mapping) or not models:
        raise ValueError('Give each model under its title, as in {"QDA": QDA().fit(X, y)}.')
    for title, model in models.items():
        if not hasattr(model, "classes_"):
            raise ValueError(f"The model {title!r} has not been fitted. Call its fit(X, y) first.")
    return list(models.values())


def bells(model: Any, d: int = 2) -> GaussianClasses:
    """A GaussianClasses, or a fitted model's, which must have d features."""
    g = getattr(model, "gaussians_", model)
    if not isinstance(g, GaussianClasses):
        raise ValueError(f"{model!r:.40} has no ellipses. Give a GaussianClasses, or a fitted QDA, LDA or QDACV.")
    if g.means.shape[1] != d:
        raise ValueError(f"This picture shows {counted(d, 'feature')}, but these classes have {g.means.shape[1]}.")
    return g


def pairs(models: Mapping[str, Any]) -> dict[str, GaussianClasses]:
    """Under each title, two classes in the plane."""
    found = {title: bells(model) for title, model in models.items()}
    for title, g in found.items():
        if len(g.means) != 2:
            raise ValueError(f"A conic lies between two classes, but {title!r} has {len(g.means)}.")
    return found


def axis_names(X: Any, otherwise: tuple[str, ...] = ("x₁", "x₂")) -> list[str]:
    """A table's column names. An array has none."""
    columns = getattr(X, "columns", otherwise)
    return [
        legible(name, plain) if isinstance(name, str) else plain for name, plain in zip(columns, otherwise, strict=True)
    ]


def class_names(classes: Any) -> list[str]:
    """What to call each class. A bare number would look like a measurement, so 1 becomes "class 1"."""
    names = [legible(name, f"class {k}") for k, name in enumerate(classes)]
    return [f"class {name}" if name.lstrip("-").replace(".", "", 1).isdigit() else name for name in names]


def legible(name: object, otherwise: str) -> str:
    """The name, cut short. If the font lacks one of its letters, `otherwise` is better than a row of boxes."""
    text, font = " ".join(str(name).split()), get_font(findfont(RC["font.family"]))
    if not all(font.get_char_index(ord(letter)) for letter in text):
        return otherwise
    return shortened(text, 32)


def written(x: Array) -> str:
    """A point as text, such as "(2, 5)". A long one is cut short."""
    numbers = [f"{value:zg}".replace("-", "−") for value in x]
    return f"({', '.join(numbers if len(x) <= 2 else [*numbers[:2], '…'])})"
