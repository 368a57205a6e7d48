"""Pictures of experiments that are run many times over: errors, their spread, and where they are least."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..maths import Array, geometry
from ..maths.gaussians import GaussianClasses
from . import marks
from .picture import Picture
from .style import BLUE, GREY, INK, PURPLE, VERMILLION, styled


@styled
def duel(margins: Array, what: str) -> Picture:
    """A histogram of QDA's mistakes minus LDA's, one count for each trial."""
    values, counts = np.unique(margins, return_counts=True)
    figure = Figure(figsize=(8, 3.8))
    ax = figure.subplots()
    sides = [
        ("QDA wins", values < 0, VERMILLION, "//"),
        ("tie", values == 0, GREY, ""),
        ("LDA wins", values > 0, BLUE, ""),
    ]
    tallies = [f"{name} {counts[side].sum()}" for name, side, _, _ in sides]
    for tally, (_, side, colour, hatch) in zip(tallies, sides, strict=True):
        ax.bar(values[side], counts[side], color=colour, hatch=hatch, ec="white", label=tally)
    ax.set(xlabel="QDA's test mistakes minus LDA's", ylabel=what)
    ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    ax.legend()
    return Picture(
        figure, f"A histogram of QDA's mistakes minus LDA's over {len(margins)} {what}: {', '.join(tallies)}."
    )


@styled
def boundaries(fits: Mapping[str, Sequence[GaussianClasses]], truth: GaussianClasses, view: geometry.View) -> Picture:
    """For each title, the boundaries of many fits laid over the true one."""
    figure = Figure(figsize=(7.4, 3.8 * -(-len(fits) // 2)))
    for n, (title, many) in enumerate(fits.items()):
        ax = figure.add_subplot(-(-len(fits) // 2), 2, n + 1)
        marks.plane(ax, view, ("", ""))
        marks.ellipses(ax, truth.means, truth.covariances, width=1.3)
        for g in many:
            marks.boundary(ax, g, size=70, lw=1, alpha=0.5)
        marks.boundary(ax, truth, color=INK, lw=3)
        ax.set_title(title)
    figure.supxlabel("thin: fitted to one sample each     thick: the true boundary", size=13)
    return Picture(figure, f"Many thin fitted boundaries over one thick true curve, for {'; '.join(fits)}.")


@styled
def learning_curves(sizes: Sequence[int], errors: Mapping[str, Array], bayes: float) -> Picture:
    """Mean test error against rows a class, for two models. Each array is (sizes, repeats)."""
    figure = Figure(figsize=(8, 4.8))
    ax = figure.subplots()
    ends = []
    for (name, error), colour, look in zip(errors.items(), (BLUE, VERMILLION), ("s--", "o-"), strict=True):
        mean = error.mean(axis=1)
        ax.fill_between(sizes, *np.quantile(error, [0.1, 0.9], axis=1), color=colour, alpha=0.17, lw=0)
        ax.plot(sizes, mean, look, color=colour, lw=2.4)
        marks.note(ax, name, (1.08 * sizes[-1], mean[-1] + 0.003), color=colour, weight="bold", ha="left")
        ends.append(f"{name} goes from {mean[0]:.2f} to {mean[-1]:.2f}")
    ax.axhline(bayes, color=INK, ls=":", lw=2)
    marks.note(ax, "Bayes error: the best possible", (sizes[0], bayes - 0.015), ha="left")
    ax.set(xscale="log", xlabel="training rows in each class", ylabel="test error", ylim=(bayes - 0.04, None))
    ax.set_xticks(sizes, [str(size) for size in sizes])
    ax.set_xlim(right=1.6 * sizes[-1])
    ax.minorticks_off()
    ax.set_title("Lines: the mean. Bands: the middle 80% of training samples.", color=GREY, size=12)
    return Picture(
        figure,
        f"Test error as the rows in a class grow from {sizes[0]} to {sizes[-1]}: {'; '.join(ends)}. "
        f"A dotted line marks the Bayes error, {bayes:.2f}.",
    )


@styled
def square(model: Any, title: str) -> Picture:
    """A fitted QDACV's cross-validated error at each pooling and shrinkage, with its choice boxed."""
    percent, poolings, shrinkages = 100 * model.cv_errors_, list(model.poolings), list(model.shrinkages)
    figure = Figure(figsize=(9, 4.6))
    ax = figure.subplots()
    ax.set_facecolor("#CCCCCC")  # It shows through where a cell is singular.
    low, high = np.nanmin(percent), np.nanmax(percent)
    ax.imshow(percent, "Blues", vmin=low, vmax=high + 1e-9, origin="lower", aspect="auto")
    for (p, a), value in np.ndenumerate(percent):
        words, colour = (
            "singular" if np.isnan(value) else f"{value:.1f}",
            "white" if value > low + 0.6 * (high - low) else INK,
        )
        ax.text(a, p, words, ha="center", va="center", color=colour, size=11 if np.isnan(value) else 13)
    p, a = poolings.index(model.pooling_), shrinkages.index(model.shrinkage_)
    ax.bar(a, 0.94, 0.94, p - 0.47, fill=False, ec=PURPLE, lw=4, label="chosen")
    ax.set(xlim=(-0.5, len(shrinkages) - 0.5), ylim=(-0.5, len(poolings) - 0.5))
    ax.set_xticks(range(len(shrinkages)), [f"{alpha:g}" for alpha in shrinkages])
    ax.set_yticks(range(len(poolings)), [f"{pooling:g}" for pooling in poolings])
    ax.set(xlabel="shrinkage α  (towards round)", ylabel="pooling λ  (towards shared)")
    ax.set_title(f"{title}: cross-validated error, %")
    return Picture(
        figure,
        f"{title}: a grid of cross-validated errors, from {low:.1f}% (pale) to {high:.1f}% (dark), with "
        f"{np.isnan(percent).sum()} singular. The cell at λ = {model.pooling_:g}, "
        f"α = {model.shrinkage_:g} is boxed.",
    )
