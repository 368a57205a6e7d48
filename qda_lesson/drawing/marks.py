"""What the pictures are made of. Each mark carries a label, by which the tests find it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from ..maths import Array, geometry
from ..maths.gaussians import GaussianClasses
from .style import COLOURS, GREY, INK, MARKERS, TINTS, VERMILLION


def plane(ax: Axes, view: geometry.View, labels: Sequence[str] = ("x₁", "x₂"), equal: bool = True) -> None:
    """Fix the view. Call this first: the marks below fill whatever view they find."""
    ax.set(xlim=view[:2], ylim=view[2:], xlabel=labels[0], ylabel=labels[1])
    ax.set_aspect("equal" if equal else "auto")
    if not any(labels):
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set_visible(True)


def points(ax: Axes, X: Array, y: Array, size: float = 8) -> None:
    """The rows of X, with a colour and a shape for each class number in y."""
    for k in np.unique(y):
        look = k % len(COLOURS)
        ax.plot(
            *X[y == k].T,
            MARKERS[look],
            color=COLOURS[look],
            ms=size,
            mec=INK,
            mew=0.6,
            zorder=5,
            label=f"class {k}",
        )


def ellipses(ax: Axes, means: ArrayLike, covariances: ArrayLike, width: float = 1.8) -> None:
    """For each class, a solid ellipse at Mahalanobis distance 1 and a dashed one at 2."""
    for k, (mean, cov) in enumerate(zip(np.asarray(means), np.asarray(covariances), strict=True)):
        for distance, dash in [(1, "-"), (2, "--")]:
            curve = geometry.ellipse(mean, cov, distance)
            colour, thickness = COLOURS[k % len(COLOURS)], width / distance**0.5
            ax.plot(*curve.T, dash, color=colour, lw=thickness, zorder=3, label=f"ellipse {k} at {distance}")


def territory(ax: Axes, g: GaussianClasses, size: int = 240) -> geometry.Territory:
    return geometry.Territory(g, (*ax.get_xlim(), *ax.get_ylim()), size)


def regions(ax: Axes, g: GaussianClasses) -> None:
    """Tint each place by the class that wins there. Class 0's ground stays white."""
    land = territory(ax, g)
    for k in range(1, len(g.means)):
        if outlines := land.region(k):
            path = Path.make_compound_path(*(Path(outline, closed=True) for outline in outlines))
            ax.add_artist(PathPatch(path, fc=TINTS[k % len(TINTS)], lw=0, zorder=0, label=f"region {k}"))


def boundary(ax: Axes, g: GaussianClasses, size: int = 240, **look: Any) -> None:
    """Every branch of the boundary, in thick vermillion."""
    look = {"color": VERMILLION, "lw": 3.2, "zorder": 4, "label": "boundary", **look}
    for curve in territory(ax, g, size).borders():
        ax.plot(*curve.T, **look)


def lda_line(ax: Axes, g: GaussianClasses) -> None:
    """LDA's boundary, dashed, for comparison."""
    boundary(ax, g, color=INK, lw=1.8, ls=(0, (5, 3)), label="LDA")


def rings(ax: Axes, X: ArrayLike, size: float = 20) -> None:
    """A ring round each row of X."""
    ax.plot(*np.reshape(X, (-1, 2)).T, "o", ms=size, mfc="none", mec=INK, mew=2, zorder=6, label="ring")


def note(ax: Axes, text: str, at: tuple[float, float], to: ArrayLike | None = None, **look: Any) -> None:
    """Words on the plot, with a thin leader if they are about the point `to`."""
    halo = [withStroke(linewidth=3, foreground="white", alpha=0.7)]
    look = {"ha": "center", "va": "center", "zorder": 7, "path_effects": halo, **look}
    if to is None:
        ax.text(*at, text, **look)
    else:
        x, y = np.asarray(to)
        ax.annotate(text, (x, y), at, arrowprops={"arrowstyle": "-", "color": GREY, "shrinkB": 11}, **look)
