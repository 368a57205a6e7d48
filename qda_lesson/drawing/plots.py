"""Pictures of classes, their bells and their boundaries. Try them on your own data."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle, pairwise
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..maths import Array, geometry
from ..maths.blocks import by_blocks
from ..maths.covariance import covariance
from ..maths.factor import is_invertible
from ..maths.gaussians import GaussianClasses
from ..text import listed, shortened
from . import figures, inputs, marks
from .flat import Flat, flatten
from .picture import Picture
from .style import BLUE, COLOURS, GREEN, GREY, INK, PURPLE, TINTS, VERMILLION, WIDTH, styled


@styled
def data(X: Any, y: Any, unknown: ArrayLike | None = None, axes: Sequence[str] | None = None) -> Picture:
    """Labelled points, and perhaps one whose class is in question."""
    rows, codes, names = inputs.labelled(X, y)
    asked = [] if unknown is None else [inputs.point(unknown, X)]
    flat = flatten(np.vstack([rows, *asked]), np.append(codes, [len(names)] * len(asked)), X)
    axes = axes or flat.axes
    figure = Figure(figsize=(WIDTH, 3.7))
    ax = figure.subplots()
    marks.plane(ax, geometry.view_of(flat.points, (0.08, 0.14)), axes)
    marks.points(ax, flat.points[: len(rows)], codes, size=5.5)
    marks.legend(figure, names)
    marks.heading(figure, flat.note)
    if rows.shape[1] == 1:
        ax.set(yticks=[], aspect="auto")
    alt = f"{' against '.join(filter(None, axes[::-1]))} for {listed(names)}."
    for x in asked:
        disc = {"boxstyle": "circle, pad=0.15", "fc": "white", "ec": INK, "lw": 2}
        marks.note(ax, "?", tuple(flat.points[-1]), weight="bold", va="center_baseline", bbox=disc)
        alt += f" A question mark is at {inputs.written(x)}."
    return Picture(figure, f"{alt} {flat.note}".strip())


@styled
def models(
    X: Any,
    y: Any,
    fitted: Mapping[str, Any],
    ring_mistakes: bool = False,
    ellipses: bool = True,
    axes: Sequence[str] | None = None,
) -> Picture:
    """A panel for each fitted classifier: its regions, its boundary, and how many of these rows it gets right."""
    known = [name for model in inputs.fitted(fitted) for name in model.classes_]
    rows, codes, names = inputs.labelled(X, y, known)
    all_classes = np.unique(np.r_[np.ravel(y), known])
    flat, d, alone = flatten(rows, codes, X), rows.shape[1], len(fitted) == 1
    figure, panels = marks.panels(len(fitted), columns=2, height=4.6 if alone else 3.2, extra=0.9 if d == 2 else 1.4)
    view = geometry.squared(geometry.view_of(flat.points, 0.06 if len(rows) > 20 else 0.35))
    axes = [shortened(name, 32 if alone else 24) for name in axes or flat.axes]
    size = (9 if len(rows) < 20 else 5) * (1 if alone else 0.75)
    grid = 240 if d < 100 else 60  # Scoring a place takes time in proportion to d.
    counts = []
    for n, (ax, (name, model)) in enumerate(zip(panels, fitted.items(), strict=True)):
        wrong = model.predict(X) != np.ravel(y)
        marks.plane(ax, view, axes, equal=False)
        ax.set_box_aspect(1)
        if n % 2 or d == 1:  # The panel on the left has the same scale, or height has none.
            ax.set(ylabel="", yticks=[])
        if n < len(fitted) - 2:  # So has the panel below.
            ax.set(xlabel="", xticks=[])
        scorer, numbers = _OnThePage(model, flat, d), all_classes.searchsorted(model.classes_)
        marks.regions(ax, scorer, numbers, grid)
        marks.boundary(ax, scorer, grid, lw=3 if alone else 2.4)
        if ellipses and d == 2 and scorer.bells:
            marks.ellipses(ax, scorer.bells.means, scorer.bells.covariances, 1.8 if alone else 1.3, numbers)
        marks.points(ax, flat.points, codes, size)
        if ring_mistakes:
            marks.rings(ax, flat.points[wrong], size=size + 10)
        count = f"{np.sum(~wrong):,} of {len(rows):,} right"
        ax.set_title((": " if alone else "\n").join([shortened(name, 24), count]))
        counts.append(f"{name}: {count}.")
    marks.legend(figure, names)
    note = flat.note + ("\nRows lie off it, so their verdicts can differ from the tint." if d > 2 else "")
    marks.heading(figure, note)
    ringed = "Mistakes are ringed." if ring_mistakes else ""
    alt = f"Points over each model's tinted regions and boundary. {' '.join(counts)} {ringed} {note}"
    return Picture(figure, " ".join(alt.split()))


class _OnThePage:
    """Any classifier's scores at places on the page: its δ, or else its probabilities, or else 1 for its choice."""

    def __init__(self, model: Any, flat: Flat, d: int) -> None:
        self.model, self.flat, self.d, self.bells = model, flat, d, getattr(model, "gaussians_", None)
        self.priors = self.bells.priors if self.bells else np.ones(len(model.classes_))

    def discriminants(self, X: ArrayLike) -> Array:
        return by_blocks(self._scores, np.asarray(X), width=self.d)

    def _scores(self, places: Array) -> Array:
        rows: Any = self.flat.to_rows(places)
        if self.bells:
            return np.asarray(self.bells.discriminants(rows))
        if hasattr(self.model, "feature_names_in_"):
            rows = pd.DataFrame(rows, columns=self.model.feature_names_in_)
        if hasattr(self.model, "predict_proba"):
            return np.asarray(self.model.predict_proba(rows))
        return np.asarray(self.model.predict(rows)[:, None] == self.model.classes_, dtype=float)


@styled
def whitening(rows: Any, x: ArrayLike) -> Picture:
    """One class and a point x, before and after the change of coordinates that makes the class's ellipse a circle."""
    X, x = inputs.in_plane(rows), inputs.point(x, rows)
    mean, cov = X.mean(axis=0), covariance(X)
    if not is_invertible(cov):
        raise ValueError("These rows lie on one line, so no change of coordinates makes their ellipse a circle.")
    A = geometry.half_axes(geometry.shape_of(cov))  # One standard deviation along the ellipse, and one across.
    sd, whiten = np.linalg.norm(A, axis=1), np.linalg.inv(A)
    Z, z = (X - mean) @ whiten, (x - mean) @ whiten
    distance = np.linalg.norm(z)

    figure, (before, after) = marks.panels(2, columns=2, height=3.7)
    frames = [(before, X, x, mean, cov, A), (after, Z, z, np.zeros(2), np.eye(2), np.eye(2))]
    for ax, points, target, centre, shape, steps in frames:
        outer = geometry.ellipse(centre, shape, 2)
        marks.plane(ax, geometry.squared(geometry.view_of(np.vstack([points, target, outer]), 0.14)))
        marks.ellipses(ax, [centre], [shape], width=1.5)
        marks.points(ax, points, np.zeros(len(points), dtype=int), size=6)
        corner = centre + z[0] * steps[0]  # Go along the long axis to here, and then along the short one.
        ax.plot(*np.transpose([centre, corner, target]), color=GREY, lw=1.6, zorder=4, label="steps")
        ax.plot(*np.transpose([centre, target]), color=VERMILLION, lw=3, zorder=4, label="distance")
        ax.plot(*target, "D", color=INK, ms=7, zorder=6, label="point")
        marks.cross(ax, centre)
    marks.label(before, inputs.written(x), x)
    marks.label(after, f"Δ = {distance:.2f}", np.linspace(0.55, 0.8, 9)[:, None] * z, color=VERMILLION, weight="bold")
    before.set(title="As measured", xlabel=f"standard deviations:\n{sd[0]:.3g} along, {sd[1]:.3g} across")
    after.set(title="Turned and rescaled", xlabel=f"steps to the point:\n{abs(z[0]):.2f} along, {abs(z[1]):.2f} across")
    return Picture(
        figure,
        f"Left: a class's points and ellipses, with a line from their mean to {inputs.written(x)}. Right: the same, "
        f"turned and rescaled until the ellipses are circles of radius 1 and 2. There the line is {distance:.2f} long.",
    )


@styled
def distances(X: Any, y: Any, x: ArrayLike, fitted: Mapping[str, Any]) -> Picture:
    """For each model, every class's ellipse grown until it passes through the point x."""
    x = inputs.point(x, X)
    X, y, names = inputs.labelled(inputs.in_plane(X), y)
    figure, panels = marks.panels(len(fitted), columns=2, height=3.1 + 0.2 * len(names), extra=0.6)
    titles = []
    for ax, name, model in zip(panels, fitted, inputs.fitted(fitted), strict=True):
        g = inputs.bells(model)
        marks.plane(ax, geometry.squared(geometry.view_of(np.vstack([X, x]), 0.6)))
        squared, classes = g.squared_distances(x)[0], [shortened(k, 12) for k in inputs.class_names(g.names)]
        for mean, cov, reach, colour in zip(g.means, g.covariances, np.sqrt(squared), cycle(COLOURS)):
            ax.plot(*geometry.ellipse(mean, cov).T, color=colour, lw=1)
            ax.plot(*geometry.ellipse(mean, cov, reach).T, color=colour, lw=2.8, label="grown")
            marks.cross(ax, mean)
        marks.points(ax, X, y, size=6)
        marks.rings(ax, x, size=16)
        titles.append(f"{name}: {classes[squared.argmin()]} is nearer")
        ax.set_title(titles[-1])
        ax.set_xlabel("\n".join(f"Δ² = {value:.1f} from {k}" for k, value in zip(classes, squared, strict=True)))
    marks.legend(figure, names)
    alt = "Each class's thin ellipse, and a thick enlargement of it that passes through the ringed point."
    return Picture(figure, f"{alt} {'. '.join(titles)}.")


@styled
def bells(g: GaussianClasses) -> Picture:
    """Classes with one feature, and the stretches on which each wins. Each bell is weighted by its prior."""
    g = inputs.bells(g, d=1)
    means, sd, names = g.means.ravel(), np.sqrt(g.covariances.ravel()), inputs.class_names(g.names)
    x = np.linspace((means - 3.2 * sd).min(), (means + 3.2 * sd).max(), 1200)
    heights, winner = np.exp(g.discriminants(x[:, None])) / np.sqrt(2 * np.pi), g.predict(x[:, None])
    changes = np.flatnonzero(np.diff(winner))
    ties = (x[changes] + x[changes + 1]) / 2
    figure = Figure(figsize=(WIDTH, 3.1))
    ax = figure.subplots()
    top = 1.4 * heights.max()
    ax.set(xlim=(x[0], x[-1]), ylim=(0, top), xlabel="x", ylabel="prior × density", yticks=[])
    for height, colour, dash in zip(heights.T, cycle(COLOURS), cycle(["-", "--", ":"])):
        ax.plot(x, height, dash, color=colour, lw=3)
    for tie in ties:
        ax.axvline(tie, color=VERMILLION, lw=3)
    winners = winner[[0, *changes + 1]]
    for (left, right), k in zip(pairwise([x[0], *ties, x[-1]]), winners, strict=True):
        ax.axvspan(left, right, color=TINTS[k % len(TINTS)], lw=0, zorder=0)
        marks.label(ax, f"{names[k]}\nwins", ((left + right) / 2, 0.87 * top), within=partial(_between, left, right))
    on_top = ", then ".join(names[k] for k in winners)
    crossings = f", changing at {listed(f'{tie:.2g}' for tie in ties)}" if len(ties) else ""
    return Picture(figure, f"A bell for each class. From left to right, the one on top is {on_top}{crossings}.")


def _between(left: float, right: float, points: Array) -> Array:
    return np.asarray((left < points[:, 0]) & (points[:, 0] < right))


@styled
def conic_gallery(pairs: Mapping[str, GaussianClasses], columns: int = 4) -> Picture:
    """A small panel for each pair of classes, under the name of its boundary."""
    pairs = inputs.pairs(pairs)
    figure, panels = marks.panels(len(pairs), columns, height=2.3, width=columns * WIDTH / 4)
    left, right, bottom, top = marks.view_of_bells(pairs.values())
    nudge = (top - bottom) / 1000  # Off centre, so that no point of the grid is an exact tie.
    for ax, (description, g) in zip(panels, pairs.items(), strict=True):
        marks.plane(ax, (left, right, bottom + nudge, top + nudge))
        marks.regions(ax, g)
        marks.ellipses(ax, g.means, g.covariances, width=1.1)
        conic = g.boundary()
        if conic.kind == "point":
            ax.plot(*conic.centre, "o", color=VERMILLION, ms=5)
        else:
            marks.boundary(ax, g, size=121, lw=2.2)
        ax.set_title(conic.kind, weight="bold", size=12)
        ax.set_xlabel(fill(description.replace(" : ", ":"), 15))
    described = "; ".join(f"{description}: {g.boundary().kind}" for description, g in pairs.items())
    return Picture(figure, f"Small panels, each with two classes' ellipses and their boundary. {described}.")


@styled
def estimated_ellipses(cov: ArrayLike, sizes: Sequence[int], samples: int = 20) -> Picture:
    """The ellipses that many samples of one class suggest, for each sample size."""
    cov, rng = inputs.in_plane(cov), np.random.default_rng(0)
    factor, truth = np.linalg.cholesky(cov), geometry.ellipse((0, 0), cov)
    figure, panels = marks.panels(len(sizes), columns=3, height=2.3, extra=0.3)
    for ax, n in zip(panels, sizes, strict=True):
        marks.plane(ax, geometry.squared(geometry.view_of(truth, 0.55)))
        for _ in range(samples):
            rows = rng.normal(size=(n, 2)) @ factor.T
            ax.plot(*geometry.ellipse(rows.mean(axis=0), covariance(rows)).T, color=BLUE, lw=0.9, alpha=0.55)
        ax.plot(*truth.T, color=INK, lw=2.6)
        ax.set_title(f"{n} rows")
    figure.supxlabel("thin: estimated from one sample each     thick: the truth", size=12)
    return Picture(
        figure,
        f"In each panel {samples} thin estimated ellipses lie over one thick true one, for samples of {listed(sizes)} "
        "rows. The more rows, the closer they keep to it.",
    )


@styled
def eigenvalues(matrices: Mapping[str, ArrayLike]) -> Picture:
    """The eigenvalues of each covariance, largest first."""
    figure = Figure(figsize=(WIDTH, 3.6 + 0.25 * len(matrices)))
    ax = figure.subplots()
    looks, ranges = cycle([(BLUE, "o-"), (PURPLE, "s--"), (INK, "^:"), (GREEN, "D-.")]), []
    for (name, cov), (colour, look) in zip(matrices.items(), looks, strict=False):
        v = np.linalg.eigvalsh(np.asarray(cov, dtype=float))[::-1]
        v = np.where(v > 1e-13 * v[0], v, 0)  # Anything smaller is rounding.
        ax.plot(np.arange(len(v)) + 1, v, look, color=colour, lw=2, clip_on=False)
        ranges.append(f"{name}: {v[0]:.3g} down to {v[-1]:.3g}")
    top = 1.1 * ax.get_ylim()[1]
    ax.set_yscale("function", functions=(lambda v: np.sqrt(np.abs(v)), np.square))
    ticks = np.outer(10.0 ** np.arange(-3, 1), (1, 3)).ravel() * 10 ** np.floor(np.log10(top))
    ax.set(xlabel="axis of the ellipse, longest first", ylabel="eigenvalue (square-root scale)", ylim=(0, top))
    ticks = [0, *ticks[(ticks > top / 200) & (ticks < top)]]
    ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.xaxis.set_major_locator(MaxNLocator(13, integer=True))
    figure.legend(ax.lines, list(matrices), loc="outside lower center")
    return Picture(figure, f"Falling curves of eigenvalues. {'; '.join(ranges)}.")


@styled
def summary_card(X: Any = None, y: Any = None) -> Picture:
    """The core lesson on one screen: F1, of these points or of the lesson's twelve, and four formulas."""
    figure = Figure(figsize=(WIDTH, 6.4))
    cells = figure.subplot_mosaic([["F1", "question"], ["formulas", "formulas"]], height_ratios=(1, 1.12))
    figures.draw_both_models(cells["F1"], figures.few_points(X, y), ["", ""], size=6)
    question, formulas = cells["question"], cells["formulas"]
    question.set_axis_off()
    formulas.set_axis_off()
    question.text(0, 0.97, "A freer model fits better.\nWhy not always use it?", size=13, weight="bold", va="top")
    question.text(0, 0.72, fill("Each extra parameter is estimated from the same few rows.", 26), size=13, va="top")
    trade = "Freedom lowers bias and raises variance. Shrinkage is the dial between them."
    question.text(0, 0.4, fill(trade, 26), size=13, va="top")
    entries = [
        (
            "Score",
            r"$\delta_k = -½\,\ln\det\hat\Sigma_k - ½\,\Delta_k^2 + \ln\pi_k$",
            "Tightness, distance and prior. The largest wins.",
        ),
        ("Boundary", r"$x^\top Q x + w^\top x + b = 0$", "A conic. Q's eigenvalues give its family."),
        ("Cost", r"$K\,d(d+1)/2$ covariance parameters", "Unshrunk, a class needs more than d rows."),
        (
            "Shrinkage",
            r"$(1-\alpha)\,\hat\Sigma + \alpha\,\tau I, \quad \tau = \mathrm{tr}\,\hat\Sigma\,/\,d$",
            "Standardise, then choose α by validation.",
        ),
    ]
    for top, (title, formula, meaning) in zip((0.9, 0.65, 0.4, 0.15), entries, strict=True):
        formulas.axhline(top + 0.075, color="#CCCCCC", lw=1)
        formulas.text(0, top, title, color=VERMILLION, weight="bold", size=13, va="center")
        formulas.text(0.235, top, formula, size=15, va="center", parse_math=True)
        formulas.text(0.235, top - 0.105, meaning, color=GREY, va="center")
    formulas.set_ylim(0, 1)
    spoken = " ".join(f"{title}: {meaning}" for title, _, meaning in entries)
    return Picture(figure, f"A few points with QDA's curve and LDA's line, above four formulas. {spoken}")
