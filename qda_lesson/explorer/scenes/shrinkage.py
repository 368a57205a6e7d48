"""Raise α, and watch one class's ellipse grow round. The state is {"points": (n, 2) rows, "alpha": α}."""

import numpy as np

from ...maths.covariance import covariance, shrink
from ...maths.factor import is_invertible
from ...text import signed
from . import plane
from .parts import Area, Axis, Label, Line, Mark, Panel, Points, Row, Scene, Slider, State, Table, Text


def scene(state: State) -> Scene:
    X, alpha = np.array(state["points"]), state["alpha"]
    mean, unshrunk = X.mean(axis=0), covariance(X)
    cov = shrink(unshrunk, alpha)
    short, long = np.linalg.eigvalsh(cov).clip(0)
    tau = cov.trace() / 2

    # The view holds every point, and the outer ellipse at any α.
    up = 1.1 * max(2 * max(unshrunk[1, 1], tau) ** 0.5, *np.abs(X - mean)[:, 1])
    across = max(1.1 * max(2 * unshrunk[0, 0] ** 0.5, *np.abs(X - mean)[:, 0]), 1.5 * up)
    view = mean[0] - across, mean[0] + across, mean[1] - across / 1.5, mean[1] + across / 1.5
    ellipse = Panel(
        *plane.axes_of(view),
        [*plane.ellipses(mean, cov, 0, labelled=True), Points(X, 0, size=6), Points(mean, "ink", 2.5, label="mean")],
        alt=f"{len(X)} points and their ellipse at α = {alpha:g}.",
        aspect=1.5,
    )

    marks: list[Mark] = [Line([[tau, 0], [tau, 2.7]], "grey", width=1, dashed=True)]
    marks.append(Label(f" their mean, τ = {tau:.4g}", (tau, 2.3), "grey", align="left"))
    for y, value in [(1.4, long), (0.5, short)]:
        bar = [[0, y - 0.33], [value, y - 0.33], [value, y + 0.33], [0, y + 0.33]]
        marks += [Area(bar, 0, opacity=0.55, edge=True), Label(f" {value:.4f}", (value, y), align="left", bold=True)]
    eigenvalues = Panel(
        Axis(0, 2.5 * tau, "eigenvalue: the variance along an axis"),
        Axis(0, 2.7, ticks={1.4: "long", 0.5: "short"}),
        marks,
        alt=f"The eigenvalues are {long:.4f} and {short:.4f}.",
        aspect=5,
    )

    verdict = "✓ Invertible" if is_invertible(cov) else "✗ Flat, with no inverse"
    matrix = [[name, *(signed(entry, 4) for entry in row)] for name, row in zip(("x₁", "x₂"), cov, strict=True)]
    return Scene(
        "Shrinking a covariance",
        [ellipse, eigenvalues],
        controls=[Slider("alpha", "shrinkage α", alpha, 0, 1, 0.01)],
        readouts=[
            Row([Text(verdict, "verdict"), Text(f"det = {signed(short * long)}")]),
            Table([["Σ̂(α)", "x₁", "x₂"], *matrix]),
        ],
    )
