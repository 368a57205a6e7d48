"""The numbered figures. Each draws the values that it is given, and with none it draws the lesson's own."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ..estimators.classifiers import LDA, QDA
from ..estimators.inputs import as_share
from ..experiments import datasets
from ..experiments.curve import ShrinkageCurve, shrinkage_curve
from ..maths import Array, examples, geometry
from ..maths.covariance import covariance, shrink
from ..maths.factor import is_invertible
from ..maths.gaussians import GaussianClasses
from ..text import counted, listed, shortened, signed
from . import inputs, marks
from .inputs import Labelled
from .picture import Picture
from .style import BLUE, GREEN, GREY, INK, PURPLE, VERMILLION, WIDTH, YELLOW, styled


@styled
def twelve_points(X: Any = None, y: Any = None) -> Picture:
    """F1: QDA and LDA on a few points, with QDA's mistakes ringed."""
    data = few_points(X, y)
    figure, (ax,) = marks.panels(1, columns=1, height=6.2)
    qda, lda = draw_both_models(ax, data, inputs.axis_names(X), size=9 if len(data.X) < 50 else 5)
    missed, n = data.X[qda.predict(data.X) != data.y], len(data.X)
    if len(missed) == 1:
        marks.label(ax, "QDA's miss", missed, leader=True)
    marks.name_regions(ax, qda, [f"predict\n{name}" for name in data.names])
    marks.legend(figure, data.names)
    ax.set_title(f"QDA gets {n - len(missed)} of {n} right, LDA {np.sum(lda.predict(data.X) == data.y)}")
    shape = f" ({qda.boundary().kind})" if len(data.names) == 2 else ""
    branches = counted(sum(line.get_label() == "boundary" for line in ax.lines), "branch", "branches")
    classes = listed(f"{name} in {_tilt(cov)}" for name, cov in zip(data.names, qda.covariances, strict=True))
    ringed = f": {listed(map(inputs.written, missed))}" if 0 < len(missed) <= 3 else ""
    return Picture(
        figure,
        alt=f"{n} points: {classes}. QDA's thick boundary{shape} "
        f"has {branches} in view, and LDA's is dashed and straight. "
        f"QDA misses {counted(len(missed), 'point')}{ringed}.",
        caption=f"A covariance for each class bends the boundary{shape}. A ring marks a training point that QDA "
        "misses. Ellipses mark Mahalanobis distances 1 (solid) and 2 (dashed).",
    )


def _tilt(cov: Array) -> str:
    """An ellipse in words, for the alternative text."""
    correlation = cov[0, 1] / np.sqrt(cov[0, 0] * cov[1, 1])
    if abs(correlation) > 0.3:
        return "a rising ellipse" if correlation > 0 else "a falling ellipse"
    return "an ellipse with little tilt"


def few_points(X: Any, y: Any) -> Labelled:
    """The caller's points, or else the lesson's twelve."""
    X, y = examples.twelve_points() if X is None and y is None else (X, y)
    return inputs.labelled(inputs.in_plane(X), y)


def draw_both_models(ax: Axes, data: Labelled, axes: list[str], size: float) -> tuple[GaussianClasses, GaussianClasses]:
    """F1's panel, which the summary card shows too. Returns the bells that QDA and LDA fit."""
    qda, lda = _fitted(QDA(), data), _fitted(LDA(), data)
    # Widen the view to the tip of any branch of the boundary that comes close to the data.
    middle, spread = data.X.mean(axis=0), np.ptp(data.X, axis=0)
    branches = geometry.Territory(qda, geometry.view_of(data.X, 0.45)).borders()
    tips = [branch[np.linalg.norm((branch - middle) / spread, axis=1).argmin()] for branch in branches]
    marks.plane(ax, geometry.squared(geometry.view_of(np.vstack([data.X, *tips]), 0.4)), axes)
    marks.regions(ax, qda)
    marks.ellipses(ax, qda.means, qda.covariances, width=size / 5)
    line, curve = marks.lda_line(ax, lda), marks.boundary(ax, qda)
    marks.points(ax, data.X, data.y, size)
    marks.rings(ax, data.X[qda.predict(data.X) != data.y], size=2.3 * size)
    marks.label(ax, "QDA", curve, color=VERMILLION, weight="bold", size=13)
    marks.label(ax, "LDA", line, weight="bold", size=13)
    return qda, lda


def _fitted(model: Any, data: Labelled) -> GaussianClasses:
    bells: GaussianClasses = model.fit(data.X, data.y).gaussians_
    return bells


@styled
def conics(pairs: Mapping[str, GaussianClasses] | None = None) -> Picture:
    """F2: the boundary of each pair of classes, with the eigenvalues that name it."""
    pairs = inputs.pairs(pairs or examples.nested_and_crossed())
    figure, panels = marks.panels(len(pairs), columns=2, height=3.7)
    view = marks.view_of_bells(pairs.values())
    for ax, (title, g) in zip(panels, pairs.items(), strict=True):
        marks.plane(ax, view)
        marks.regions(ax, g)
        marks.ellipses(ax, g.means, g.covariances, width=1.5)
        marks.boundary(ax, g)
        for k, name in enumerate(inputs.class_names(g.names)):
            ring = geometry.ellipse(g.means[k], g.covariances[k], 2)
            far_side = ring[g.squared_distances(ring)[:, 1 - k].argmax()]  # There it is clear whose ring this is.
            marks.label(ax, name, far_side, leader=True, gap=1)
        conic = g.boundary()
        ax.set_title(f"{title}:\n{conic.kind}")
        ax.set_xlabel(f"Q's eigenvalues: {signed(conic.eigenvalues[0], 2)}, {signed(conic.eigenvalues[1], 2)}")
    described = " ".join(f"{title}: {g.boundary().kind}." for title, g in pairs.items())
    return Picture(
        figure,
        alt=f"A panel for each pair of classes, with their ellipses, their boundary, and one side tinted. {described}",
        caption="The eigenvalues of Q give the boundary's family. Signs that agree close it; opposite signs open it "
        "into two branches. Class 1 wins on the tinted side.",
    )


@styled
def wine_curves(*curves: ShrinkageCurve) -> Picture:
    """F3: test error against shrinkage, one curve for each size of training set."""
    curves = curves or tuple(shrinkage_curve(*datasets.wine(), train_size=rows) for rows in (24, 120))
    figure = Figure(figsize=(WIDTH, 4.7))
    ax = figure.subplots()
    looks = [(PURPLE, "o-", "solid"), (BLUE, "s--", "dashed"), (INK, "^:", "dotted")]
    described = []
    for curve, (colour, look, dash) in zip(curves, cycle(looks)):
        order = curve.shrinkages.argsort()
        alpha, error, noise = curve.shrinkages[order], curve.error[order], curve.standard_error[order]
        rows, lowest = f"{curve.train_size} training rows", (curve.best, error.min())
        ax.fill_between(alpha, error - noise, error + noise, color=colour, alpha=0.22, lw=0)
        ax.plot(alpha, error, look, color=colour, lw=2.4, ms=6, mec=INK, mew=0.6, label=rows)
        marks.rings(ax, lowest, size=17)
        marks.label(ax, f"best α = {curve.best:g}\nerror {error.min():.3f}", lowest, leader=True)
        marks.label(ax, f"{rows} ({dash})", np.column_stack([alpha, error])[-2:], weight="bold")
        described.append(
            f"With {rows} it is {error[0]:.3f} at α = {alpha[0]:g}, least ({error.min():.3f}) at α = {curve.best:g}, "
            f"and {error[-1]:.3f} at α = {alpha[-1]:g}."
        )
    ax.set(xlabel="shrinkage α  (0: the estimate as it is, 1: a round bell)", ylabel="test error")
    ax.set_ylim(0, 1.05 * ax.get_ylim()[1])
    splits = listed(sorted({len(curve.mistakes) for curve in curves}), "or")
    wines = listed(sorted({curve.train_size + curve.test_size for curve in curves}), "or")
    band = f"Bands: ± 1 standard error over {splits} splits.\nThis is split noise on the same {wines} wines."
    ax.set_title(band, color=GREY, size=12)
    return Picture(
        figure,
        alt=f"Curves of test error against α, each with its lowest point ringed. {' '.join(described)}",
        caption="Shrinkage removes variance and adds bias. More rows leave less variance to remove, so the best α "
        f"tends to fall. Each point is the mean of {splits} stratified splits, standardised on the training rows.",
    )


def _flowers(X: Any, y: Any, row: int) -> Labelled:
    """The caller's flowers, or else the iris petals."""
    X, y = datasets.iris_petals() if X is None and y is None else (X, y)
    data = inputs.labelled(X, y)
    if not isinstance(row, int | np.integer) or not -len(data.X) <= row < len(data.X):
        raise ValueError(f"row must be a whole number from 0 to {len(data.X) - 1}; got {row!r}.")
    return data


@styled
def flower_scores(X: Any = None, y: Any = None, row: int = datasets.WORKED_FLOWER) -> Picture:
    """F4: the scores of one row, term by term, for the two classes that QDA finds likeliest."""
    data = _flowers(X, y, row)
    x, truth, names = data.X[row], data.y[row], data.names
    qda, lda = _fitted(QDA(), data).explain(x), _fitted(LDA(), data).explain(x)
    rivals = sorted({*qda.delta.argsort()[-2:].tolist(), lda.winner})
    figure = Figure(figsize=(WIDTH, 3 + 0.45 * len(rivals)))
    ax = figure.subplots()
    top = 4.2 + len(rivals)  # One unit of height is one line of the table.
    ax.set(xlim=(0, 10), ylim=(0, top + 1.2))
    ax.set_title(f"Row {row}: {shortened(names[truth], 20)}, at {inputs.written(x)}")
    ax.set_axis_off()
    right_edges, meanings = (4.3, 6.3, 7.9, 9.85), ("tightness", "distance", "prior", "score")
    for right, term, meaning in zip(right_edges, qda.HEADER[1:5], meanings, strict=True):
        ax.text(right, top + 0.75, meaning, ha="right", color=GREY)
        ax.text(right, top + 0.2, term, ha="right", weight="bold")
    for line, k in enumerate(rivals):
        height = top - 0.6 - line
        ax.text(0.1, height, shortened(names[k], 13), size=13, va="center")
        for right, cell in zip(right_edges, qda.rows()[k][1:5], strict=True):
            ax.text(right, height, cell, ha="right", va="center", size=13, label="cell")
        if k == qda.winner:
            ax.add_patch(Rectangle((8.1, height - 0.38), 1.85, 0.8, fc=YELLOW, ec=INK, lw=1.2, label="winner"))
    ax.hlines([top - 0.05, 4.05], 0, 10, color=GREY, lw=1)

    distances = listed(f"{-2 * lda.distance[k]:.2f}" for k in rivals)
    decider = "The nearest wins." if lda.distance.argmax() == lda.winner else "The priors decide."
    verdicts = [
        ("QDA", qda, f"The largest δ wins, with probability {qda.posterior.max():.3f}.", VERMILLION),
        ("LDA", lda, f"One ellipse: Δ² = {distances}. {decider}", PURPLE),
    ]
    for bottom, (model, scores, reason, colour) in zip((2.1, 0.1), verdicts, strict=True):
        ax.add_patch(Rectangle((0.05, bottom), 9.9, 1.65, fc=(colour, 0.1), ec=colour, lw=3))
        mark = "right ✓" if scores.winner == truth else "wrong ✗"
        said = shortened(names[scores.winner], 24)
        ax.text(0.3, bottom + 0.95, f"{model} says {said}: {mark}", size=13, weight="bold")
        ax.text(0.3, bottom + 0.3, reason)
    scored = listed(f"{signed(qda.delta[k])} for {names[k]}" for k in rivals)
    tightest, nearest = (names[rivals[term[rivals].argmax()]] for term in (qda.volume, qda.distance))
    return Picture(
        figure,
        alt=f"A table of three terms and their sum δ: {scored}, the largest in yellow. One box below says that QDA "
        f"picks {names[qda.winner]}; another that LDA, with squared distances {distances}, picks {names[lda.winner]}.",
        caption=f"The determinant favours {tightest}, and the distance favours {nearest}. LDA measures every distance "
        f"with one ellipse, and gets this flower {'right' if lda.winner == truth else 'wrong'}. Each entry is rounded "
        "by itself, so a row's sum can be off in the last digit.",
    )


@styled
def iris_regions(X: Any = None, y: Any = None, row: int = datasets.WORKED_FLOWER) -> Picture:
    """F5: LDA's regions above QDA's, with one row ringed."""
    data = _flowers(X, y, row)
    flower, described = inputs.in_plane(data.X)[row], []
    length, width = inputs.axis_names(X, ("petal length (cm)", "petal width (cm)"))
    figure = Figure(figsize=(WIDTH, 6.4))
    for ax, model in zip(figure.subplots(2, 1), [LDA(), QDA()], strict=True):
        name, g = type(model).__name__, _fitted(model, data)
        right, verdict = np.sum(g.predict(data.X) == data.y), data.names[g.predict(flower)[0]]
        marks.plane(ax, geometry.view_of(data.X, (0.08, 0.14)), (length if name == "QDA" else "", width), equal=False)
        marks.regions(ax, g)
        marks.ellipses(ax, g.means, g.covariances, width=1.4)
        marks.boundary(ax, g, lw=2.6)
        marks.points(ax, data.X, data.y, size=4.5)
        marks.rings(ax, flower, size=15)
        marks.label(ax, f"{name} says\n{verdict}", flower, leader=True)
        marks.name_regions(ax, g, data.names)
        ax.set_title(f"{name}: {right} of {len(data.X)} training flowers right")
        described.append(f"{right} right, and the ringed flower is on the side of {verdict}")
    return Picture(
        figure,
        alt=f"{len(data.X)} flowers, twice. Above, LDA's straight borders and equal ellipses: {described[0]}. Below, "
        f"QDA's curved borders and unequal ellipses: {described[1]}.",
        caption="LDA gives all the species one ellipse, and QDA gives each its own. The counts are on the training "
        "rows, so they tend to flatter both models.",
    )


@styled
def collapse_and_cure(shrinkage: float = 0.3, points: Any = None) -> Picture:
    """F7: one class's ellipse, before and after shrinkage. Two points make a flat one."""
    X = inputs.in_plane(examples.two_points() if points is None else points)
    mean, alphas = X.mean(axis=0), (0, as_share("shrinkage", shrinkage))
    covariances = [shrink(covariance(X), alpha) for alpha in alphas]
    view = geometry.view_of(np.vstack([X, *(geometry.ellipse(mean, cov, 2) for cov in covariances)]), 0.1)
    figure, panels = marks.panels(2, columns=2, height=3.4)
    described = []
    for ax, alpha, cov in zip(panels, alphas, covariances, strict=True):
        marks.plane(ax, view, ("x₁", ""))
        marks.ellipses(ax, [mean], [cov], width=2.6)
        marks.points(ax, X, np.zeros(len(X), dtype=int), size=9)
        marks.cross(ax, mean)
        invertible = is_invertible(cov)
        small, large = np.linalg.eigvalsh(cov)
        small = small if invertible else 0  # In a flat class it is only rounding.
        title = f"✓ α = {alpha:g}: invertible" if invertible else f"✗ α = {alpha:g}: flat, no inverse"
        ax.set_title(title, color=GREEN if invertible else VERMILLION, weight="bold")
        ax.set_xlabel(f"det = {small * large:.3g}\neigenvalues {small:.5g}, {large:.5g}")
        shape = "an ellipse" if invertible else "a flat segment with a dashed extension"
        described.append(f"at α = {alpha:g}, {shape}, with determinant {small * large:.3g}")
    marks.label(panels[0], "mean", mean, leader=True)
    return Picture(
        figure,
        alt=f"{counted(len(X), 'point')} and their mean, twice. Left: {described[0]}. Right: {described[1]}.",
        caption="Points on one line have no spread across it, and two points always are on one. Shrinkage moves some "
        "variance from the long axis to the short one, and keeps both directions.",
    )
