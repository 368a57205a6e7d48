"""Pictures of classes and their models. They take any two-feature data, so try them on your own."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..maths import Array, geometry
from ..maths.covariance import covariance
from ..maths.gaussians import GaussianClasses
from . import figures, marks
from .picture import Picture
from .style import BLUE, COLOURS, GREY, INK, MARKERS, PURPLE, TINTS, VERMILLION, styled


@styled
def data(X: Array, y: Array, unknown: ArrayLike, axes: Sequence[str] = ("x₁", "x₂")) -> Picture:
    """Labelled points, and one whose class is in question."""
    names, codes = np.unique(y, return_inverse=True)
    figure = Figure(figsize=(8, 4))
    ax = figure.subplots()
    marks.plane(ax, geometry.view_of(X, 0.16), axes)
    marks.points(ax, X, codes, size=6)
    marks.rings(ax, unknown)
    marks.note(ax, "?", tuple(np.asarray(unknown)), weight="bold", va="center_baseline")
    for k, name in enumerate(names):
        marks.note(ax, str(name), (X[codes == k, 0].mean() - 0.4, X[codes == k, 1].max() + 0.18))
    where = "({:g}, {:g})".format(*np.asarray(unknown))
    return Picture(
        figure, f"{axes[1]} against {axes[0]} for {', '.join(map(str, names))}. A question mark is at {where}."
    )


@styled
def models(
    X: Array,
    y: Array,
    fitted: Mapping[str, Any],
    ring_mistakes: bool = False,
    ellipses: bool = True,
    axes: Sequence[str] = ("x₁", "x₂"),
) -> Picture:
    """A panel for each fitted classifier: its regions, its boundary, and how many of these rows it gets right."""
    columns = len(fitted) if len(fitted) < 4 else 3 if len(fitted) > 4 else 2
    rows = -(-len(fitted) // columns)
    width = {1: 5.6, 2: 4.8, 3: 3.5}[columns]
    figure = Figure(figsize=(width * columns, (width + 0.3) * rows))
    view = _square(geometry.view_of(X, 0.06 if len(X) > 20 else 0.35))
    titles = []
    for n, (name, model) in enumerate(fitted.items()):
        ax = figure.add_subplot(rows, columns, n + 1)
        marks.plane(ax, view, axes, equal=False)
        ax.set_box_aspect(1)
        if g := getattr(model, "gaussians_", None):
            marks.regions(ax, g)
            marks.boundary(ax, g)
            if ellipses:
                marks.ellipses(ax, g.means, g.covariances)
        else:
            _any_classifier(ax, model, view)
        marks.points(ax, X, np.searchsorted(model.classes_, y), size=9 if len(X) < 20 else 5)
        wrong = model.predict(X) != y
        if ring_mistakes:
            marks.rings(ax, X[wrong])
        titles.append(f"{name}: {np.sum(~wrong)} of {len(y)} right")
        ax.set_title(titles[-1].replace(": ", "\n") if columns == 3 else titles[-1])
    ringed = " Mistakes are ringed." * ring_mistakes
    return Picture(figure, f"Points over each model's tinted regions and boundary. {'. '.join(titles)}.{ringed}")


def _square(view: geometry.View) -> geometry.View:
    """Give both axes one length if they nearly have it, so that a round class looks round."""
    left, right, bottom, top = view
    if not 0.5 < (right - left) / (top - bottom) < 2:
        return view
    half, x, y = max(right - left, top - bottom) / 2, (left + right) / 2, (bottom + top) / 2
    return x - half, x + half, y - half, y + half


def _any_classifier(ax: Any, model: Any, view: geometry.View) -> None:
    """The regions of a model that is not made of Gaussians, from its probabilities alone."""
    x, y, points = geometry.grid(view, 240)
    p = model.predict_proba(points).T.reshape(-1, len(y), len(x))
    ax.imshow(
        p.argmax(axis=0), ListedColormap(TINTS), vmin=0, vmax=len(TINTS), extent=view, origin="lower", aspect="auto"
    )
    for k in range(1, len(p)):
        ax.contour(x, y, p[k] - np.delete(p, k, axis=0).max(axis=0), [0], colors=VERMILLION, linewidths=3.2)


@styled
def distances(X: Array, y: Array, x: ArrayLike, fitted: Mapping[str, Any]) -> Picture:
    """For each model, every class's ellipse grown until it passes through the point x."""
    figure = Figure(figsize=(4.8 * len(fitted), 5.1))
    titles = []
    for ax, (name, model) in zip(figure.subplots(1, len(fitted), squeeze=False)[0], fitted.items(), strict=True):
        g = model.gaussians_
        marks.plane(ax, _square(geometry.view_of(X, 0.6)), ("", ""))
        squared = g.squared_distances(x)[0]
        for k, (mean, cov) in enumerate(zip(g.means, g.covariances, strict=True)):
            ax.plot(*geometry.ellipse(mean, cov).T, color=COLOURS[k], lw=1.2)
            curve = geometry.ellipse(mean, cov, squared[k] ** 0.5)
            ax.plot(*curve.T, color=COLOURS[k], lw=3, ls=":")
            ax.plot(*np.array([mean, x]).T, color=GREY, lw=1)
            ax.plot(*mean, "+", color=INK, ms=10, mew=1.6)
        marks.points(ax, X, y)
        marks.rings(ax, x)
        titles.append(f"{name}: class {squared.argmin()} is nearer")
        ax.set_title(titles[-1])
        ax.set_xlabel("Δ² = " + ", ".join(f"{value:.1f} from class {k}" for k, value in enumerate(squared)))
    alt = "Each class's small solid ellipse, and a dotted enlargement of it that passes through the ringed point."
    return Picture(figure, f"{alt} {'. '.join(titles)}.")


@styled
def bells(g: GaussianClasses) -> Picture:
    """Two classes with one feature, and the stretch on which class 1 wins."""
    x = np.linspace(-5, 7, 1201)
    density = np.exp(g.discriminants(x[:, None])) / g.priors / np.sqrt(2 * np.pi)
    conic = g.boundary()
    ties = np.sort(np.roots([conic.Q[0, 0], conic.w[0], conic.b]).real)
    figure = Figure(figsize=(8, 3.6))
    ax = figure.subplots()
    top = 1.22 * density.max()
    ax.set(xlim=(x[0], x[-1]), ylim=(0, top), xlabel="x", ylabel="density", yticks=[])
    ax.fill_between(x, 0, top, where=(g.predict(x[:, None]) == 1).tolist(), color=TINTS[1], lw=0)
    for k, dash in enumerate(["-", "--"]):
        ax.plot(x, density[:, k], dash, color=COLOURS[k], lw=3)
    for tie in ties:
        ax.axvline(tie, color=VERMILLION, lw=3)
    edges = np.array([x[0], *ties, x[-1]])
    for middle in (edges[1:] + edges[:-1]) / 2:
        marks.note(ax, f"class {g.predict([middle])[0]} wins", (middle, 0.92 * top))
    return Picture(
        figure,
        "A low, wide bell and a tall, tight one. They cross twice, at "
        f"{' and '.join(f'{tie:.1f}' for tie in ties)}: the tight one is on top between, the wide one on both sides.",
    )


@styled
def conic_gallery(pairs: Mapping[str, GaussianClasses]) -> Picture:
    """A small panel for each pair of classes, under the name of its boundary."""
    figure = Figure(figsize=(11, 3 * -(-len(pairs) // 5)))
    for n, (description, g) in enumerate(pairs.items()):
        ax = figure.add_subplot(-(-len(pairs) // 5), 5, n + 1)
        marks.plane(ax, (-4.5, 4.5, -4.49, 4.51), ("", ""))  # Off centre, so that no grid point is an exact tie.
        marks.regions(ax, g)
        marks.ellipses(ax, g.means, g.covariances, width=1.4)
        conic = g.boundary()
        if conic.kind == "point":
            ax.plot(*conic.centre, "o", color=VERMILLION, ms=7)
        else:
            marks.boundary(ax, g, size=121, lw=2.6)
        ax.set_title(conic.kind, weight="bold")
        ax.set_xlabel(fill(description, 17), size=12)
    listed = "; ".join(f"{description}: {g.boundary().kind}" for description, g in pairs.items())
    return Picture(figure, f"Small panels, each with two classes' ellipses and their boundary. {listed}.")


@styled
def estimated_ellipses(cov: Array, sizes: Sequence[int], samples: int = 20) -> Picture:
    """The ellipses that many samples of one class suggest, for each sample size."""
    rng, factor = np.random.default_rng(0), np.linalg.cholesky(cov)
    reach = 2.3 * np.sqrt(cov.diagonal().max())
    figure = Figure(figsize=(3.3 * len(sizes), 3.4))
    for ax, n in zip(figure.subplots(1, len(sizes), squeeze=False)[0], sizes, strict=True):
        marks.plane(ax, (-reach, reach, -0.85 * reach, 0.85 * reach), ("", ""))
        for _ in range(samples):
            rows = rng.normal(size=(n, 2)) @ factor.T
            ax.plot(*geometry.ellipse(rows.mean(axis=0), covariance(rows)).T, color=BLUE, lw=1.1, alpha=0.55)
        truth = geometry.ellipse((0, 0), cov)
        ax.plot(*truth.T, color=INK, lw=3)
        ax.set_title(f"{n} rows a sample")
    marks.note(ax, "the true ellipse", (0, -0.65 * reach), to=truth[truth[:, 1].argmin()])
    return Picture(
        figure,
        f"In each panel {samples} thin ellipses lie over one thick true one. With {min(sizes)} rows they scatter "
        f"widely, and with {max(sizes)} they hug it.",
    )


@styled
def eigenvalues(matrices: Mapping[str, Array]) -> Picture:
    """The eigenvalues of up to three covariances, largest first."""
    figure = Figure(figsize=(8, 4.2))
    ax = figure.subplots()
    looks, ranges = [(BLUE, "-"), (PURPLE, "--"), (INK, ":")], []
    for (name, cov), (colour, dash), marker in zip(matrices.items(), looks, MARKERS, strict=False):
        v = np.linalg.eigvalsh(cov)[::-1].round(12).clip(0) + 0.0
        ax.plot(np.arange(len(v)) + 1, v, marker + dash, color=colour, lw=2, label=name, clip_on=False)
        ranges.append(f"{name}: {v[0]:.2f} down to {v[-1]:.2f}")
    ax.set_yscale("function", functions=(lambda v: np.sqrt(np.abs(v)), np.square))
    ax.set(xlabel="axis of the ellipse, longest first", ylabel="eigenvalue (square-root scale)")
    ax.set(xticks=np.arange(len(v)) + 1, yticks=[0, 0.03, 0.1, 0.3, 1, 2, 3], ylim=(0, None))
    ax.legend()
    return Picture(figure, f"Falling curves of eigenvalues. {'; '.join(ranges)}.")


@styled
def summary_card() -> Picture:
    """The core lesson on one screen."""
    figure = Figure(figsize=(11.6, 5.9))
    left, right = figure.subplots(1, 2, width_ratios=(1, 1.08))
    figures.draw_twelve_points(left)
    right.set_axis_off()
    entries = [
        (
            "The score",
            r"$\delta_k = -\frac{1}{2}\ln\det\Sigma_k - \frac{1}{2}\Delta_k^2 + \ln\pi_k$",
            "Tightness, distance and prior. The largest wins.",
        ),
        ("The boundary", r"$x^\top Q x + w^\top x + b = 0$", "A conic, named by the signs of Q's eigenvalues."),
        ("The cost", r"$K\,d(d+1)/2$ parameters, $n_k > d$ rows", "Less bias than LDA, and more variance."),
        (
            "Shrinkage",
            r"$(1-\alpha)\,\Sigma + \alpha\,\tau I, \quad \tau = \mathrm{tr}\,\Sigma\,/\,d$",
            "Standardise, then choose α by validation.",
        ),
    ]
    for top, (title, formula, meaning) in zip((1.0, 0.73, 0.46, 0.19), entries, strict=True):
        right.text(0.03, top, title, color=VERMILLION, weight="bold", size=15, va="center")
        right.text(0.03, top - 0.085, formula, size=17, va="center", parse_math=True)
        right.text(0.03, top - 0.165, meaning, color=GREY, va="center")
    spoken = " ".join(f"{title}: {meaning}" for title, _, meaning in entries)
    return Picture(figure, f"The twelve points with QDA's curve and LDA's line, beside four formulas. {spoken}")
