"""Notebook 08's pictures. They must cope with any table that a student brings."""

from contextlib import suppress

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..estimators.inputs import as_finite_features, as_labels
from ..experiments.comparison import BASELINE
from ..maths import Array
from ..maths.fisher import fisher_coordinates
from ..maths.fit import Recipe, fit_gaussians
from ..text import counted, shortened
from . import marks
from .inputs import class_names, legible
from .picture import Picture
from .quantiles import quantile_panel
from .style import BLUE, GREY, WIDTH, styled

MOST_CLASSES, MOST_POINTS = 12, 1500
ROWS_A_FEATURE = 4  # With fewer, a fit says more about the rows that it has seen than about their classes.


@styled
def first_look(X: ArrayLike, y: ArrayLike) -> Picture:
    """Fisher's projection beside the two columns that each part the classes best, and a Q–Q plot for each class."""
    values = as_finite_features(X)
    classes, codes = as_labels(y, len(values))
    largest = np.sort(np.argsort(-np.bincount(codes), kind="stable")[:MOST_CLASSES])
    among = f"{len(classes)} classes" if len(largest) == len(classes) else f"the {len(largest)} largest classes"
    rows = np.isin(codes, largest)
    values, codes = values[rows], np.searchsorted(largest, codes[rows])
    all_names = class_names(classes)
    names = [all_names[k] for k in largest]
    best, headings = _telling_columns(values, codes), getattr(X, "columns", [None] * values.shape[1])
    axes = [legible(headings[j], f"feature {j}") if isinstance(headings[j], str) else f"feature {j}" for j in best]

    heights = [2.7, *[1.6] * -(-len(names) // 2)]
    figure = Figure(figsize=(WIDTH, sum(heights) + 0.4 * len(heights) + 0.6))
    places = figure.add_gridspec(len(heights), 2, height_ratios=heights)
    left, right, *panels = (figure.add_subplot(places[i]) for i in range(2 + len(names)))
    projection = _projection(left, values, codes)
    shown = _scatter(right, values[:, best], codes, axes)
    right.set_title("The best two columns" if len(best) == 2 else "The one column")
    words = [f"{name}: {_bell(panels[k], values[codes == k], best, name)}." for k, name in enumerate(names)]
    for panel, dots in zip(panels, right.lines, strict=True):  # Each class keeps its colour and its shape.
        for line in panel.lines[-1:]:
            line.set(color=dots.get_color(), marker=dots.get_marker())
    title = f"{len(values):,} rows in {among}" + (f", {shown:,} drawn" if shown < len(values) else "")
    figure.suptitle(title, x=0.01, ha="left", size=13)
    marks.legend(figure, [shortened(name, 20) for name in names])
    scatters = f"Two scatter plots of {title}: {projection}, and {' against '.join(axes[::-1])}."
    return Picture(figure, f"{scatters} Below is a χ² Q–Q plot for each class. {' '.join(words)}")


def _telling_columns(X: Array, y: Array) -> Array:
    """The two columns with the least share of their variance inside the classes."""
    within = sum(X[y == k].var(axis=0) * np.mean(y == k) for k in np.unique(y))
    share = np.divide(within, X.var(axis=0), out=np.ones(X.shape[1]), where=np.ptp(X, axis=0) > 0)
    return np.sort(share.round(12).argsort(kind="stable")[:2])


def _projection(ax: Axes, X: Array, y: Array) -> str:
    """Draw Fisher's first two coordinates, and say what they show."""
    K, fitted, drawn, title = y.max() + 1, np.ones(len(y), bool), np.ones(len(y), bool), "Fisher's projection"
    shrinkage = 1e-9  # Enough to get past a column that is flat within the classes.
    if X.shape[1] > 2 and len(X) < 2 * ROWS_A_FEATURE * X.shape[1]:
        # So many features could part even noise. Find the directions on half of each class, and draw the other half.
        fitted = pd.Series(y).groupby(y).cumcount().to_numpy() % 2 == 0
        drawn, shrinkage, title = ~fitted, 0.3, "Fisher, on held-out rows"
    ax.set_title(title)
    with suppress(np.linalg.LinAlgError):
        g = fit_gaussians(X[fitted], y[fitted], range(K), Recipe(pooling=1, shrinkage=shrinkage, standardize=True))
        if (points := fisher_coordinates(g, X)[drawn, :2]).size:
            _scatter(ax, points, y[drawn], ["direction 1", "direction 2"])
            return title
    return _nothing(ax, "no direction is found")


def _scatter(ax: Axes, points: Array, y: Array, axes: list[str]) -> int:
    """Two columns against each other, or one with a band for each class. Returns how many rows it drew."""
    rng, sizes = np.random.default_rng(0), np.bincount(y)
    quota = np.maximum(sizes * MOST_POINTS // len(y), 100)  # A rare class must stay in the sample.
    sample = np.sort(np.concatenate([rng.permutation(np.flatnonzero(y == k))[:most] for k, most in enumerate(quota)]))
    points, y, labels = points[sample], y[sample], [shortened(name, 24) for name in axes]
    for j, column in enumerate(points.T):
        levels = np.unique(column.round(12) if np.ptp(column) > 1e-3 else column)
        if 1 < len(levels) <= min(30, len(column) / 2):  # So few values would hide the rows under a few dots.
            column += np.median(np.diff(levels)) * rng.uniform(-0.35, 0.35, len(column))
            labels[j] = f"{shortened(axes[j], 14)}, jittered"
    if points.shape[1] == 1:
        points, labels = np.column_stack([points, -y + rng.uniform(-0.3, 0.3, len(y))]), [labels[0], ""]
        ax.set_yticks([])
        ax.spines["left"].set_visible(False)
    marks.points(ax, points, y, size=5 if len(y) < 500 else 3)
    for line in ax.lines:  # Small classes go on top.
        line.set(zorder=5 + 1 / np.size(line.get_xdata()), markeredgewidth=0.4 if len(y) < 500 else 0.15)
    ax.set(xlabel=labels[0], ylabel=labels[1])
    ax.locator_params(axis="x", nbins=4)
    return len(y)


def _bell(ax: Axes, rows: Array, best: Array, name: str) -> str:
    """One class's Q–Q plot, from its own mean and covariance. A small class is judged on the `best` columns alone."""
    few = len(rows) < ROWS_A_FEATURE * rows.shape[1] and rows.shape[1] > 2
    rows = rows[:, best] if few else rows
    ax.set_title(f"{shortened(name, 11)}, best columns" if few else shortened(name, 22))
    if len(rows) < 5:
        return _nothing(ax, f"only {counted(len(rows), 'row')}")
    try:
        g = fit_gaussians(rows, np.zeros(len(rows), dtype=int), [name], Recipe())
    except np.linalg.LinAlgError:
        return _nothing(ax, "no spread to judge")
    d = rows.shape[1] - len(g.ignored)
    ax.set(xlabel=f"Δ² due, with d = {d}", ylabel="Δ² found")
    return quantile_panel(ax, g.squared_distances(rows)[:, 0], d)


def _nothing(ax: Axes, why: str) -> str:
    ax.text(0.5, 0.5, why, color=GREY, ha="center", va="center", transform=ax.transAxes)
    ax.set(xticks=[], yticks=[])
    return why


@styled
def errors(table: pd.DataFrame) -> Picture:
    """What `compare` found: a dot for each model's error, and a bar for one standard error either way."""
    models = table.drop(BASELINE)
    figure = Figure(figsize=(WIDTH, 3.2))
    ax = figure.subplots()
    words = []
    for i, (name, error, spread) in enumerate(models[["error", "standard_error"]].itertuples()):
        if np.isnan(error):
            ax.text(0.01, i, "not fitted", color=GREY, va="center", transform=ax.get_yaxis_transform())
        else:
            ax.plot([error - spread, error + spread], [i, i], color=BLUE, lw=2, label=f"bar {name}")
            ax.plot(error, i, "o", color=BLUE, ms=9, clip_on=False, label=name)
        words.append(f"{name} {'not fitted' if np.isnan(error) else f'{error:.3f}'}")
    ax.set_yticks(range(len(models)), models.index)
    ax.set(ylim=(len(models) - 0.5, -0.5), xlabel="error ± standard error over folds")
    ax.set(xlim=(0, max(ax.get_xlim()[1], 0.01)), title=f"Guessing the {BASELINE}: {table.error[BASELINE]:.3f}")
    ax.axvline(table.error[BASELINE], color=GREY, ls="--", label=BASELINE)  # In view if some model is as bad.
    ax.locator_params(axis="x", nbins=5)
    ax.grid(axis="x", color="#E6E6E6")
    return Picture(figure, f"A dot with an error bar for each model's cross-validated error: {', '.join(words)}.")
