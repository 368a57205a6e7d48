"""Fresh exam-style problems, with numbers fit for pencil and paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral
from random import Random
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..maths.covariance import covariance_parameters, shrink
from ..maths.gaussians import GaussianClasses
from . import slips
from .feedback import Feedback
from .questions import Question, Word

T = TypeVar("T")
Parts = tuple[str, str, str, Question]  # The statement, a hint and the worked solution in Markdown, and their judge.

SHAPES = {
    "ellipse": "They have one sign, so the curve closes",
    "hyperbola": "They have opposite signs, and completing the squares leaves a constant other than 0",
    "parabola": "One is 0, and along its axis $w$ is not 0, so that coordinate is a quadratic in the other",
    "line": "Both are 0, so only the linear part is left",
    "parallel lines": "One is 0, and along its axis $w$ is 0 too, so one coordinate takes two values",
    "crossing lines": "They have opposite signs, and completing the squares leaves no constant, so it factorises",
}


@dataclass(frozen=True, repr=False)
class Problem:
    title: str
    statement: str
    hint: str
    solution: str
    question: Question

    def check(self, answer: Any) -> Feedback:
        return self.question.check(answer)

    def __repr__(self) -> str:
        return f"{self.title}\n\n{self.statement}"

    def _repr_markdown_(self) -> str:
        folds = [("Hint", self.hint), ("Worked solution", self.solution)]
        folded = (f"<details><summary>{summary}</summary>\n\n{text}\n\n</details>" for summary, text in folds)
        return "\n\n".join([f"**{self.title}**", self.statement, *folded])


def _pick(rng: Random, options: Sequence[T]) -> T:
    # Of all the generators' methods, Python promises only that `random` gives the same numbers in every version.
    return options[int(rng.random() * len(options))]


def _tex(value: ArrayLike) -> str:
    """A number, a point or a matrix, to three decimals at most."""
    value = np.asarray(value, dtype=float)
    if value.ndim == 2:
        return r"\begin{pmatrix}" + r" \\ ".join(" & ".join(map(_tex, row)) for row in value) + r"\end{pmatrix}"
    return f"({', '.join(map(_tex, value))})" if value.ndim else f"{round(float(value), 3):zg}"


def _classes(g: GaussianClasses) -> str:
    return "\n\n".join(
        rf"$$\mu_{k} = {_tex(g.means[k])}, \qquad \Sigma_{k} = {_tex(g.covariances[k])}, "
        rf"\qquad \pi_{k} = {_tex(g.priors[k])}$$"
        for k in (0, 1)
    )


def _classify(rng: Random) -> Parts:
    # These determinants divide a power of ten, so every distance is a short decimal.
    entries = [
        (a, b, c) for a in range(1, 6) for b in range(-2, 3) for c in range(1, 6) if a * c - b * b in (1, 2, 4, 5)
    ]
    while True:
        covs = [[[a, b], [b, c]] for a, b, c in (_pick(rng, entries), _pick(rng, entries))]
        x, *means = ([_pick(rng, range(4)), _pick(rng, range(4))] for _ in range(3))
        prior = _pick(rng, [0.2, 0.25, 0.4, 0.6, 0.75, 0.8])
        g = GaussianClasses(means, covs, [prior, 1 - prior])
        dets, distances, table = np.linalg.det(covs).round(), g.squared_distances(x)[0], g.explain(x)
        gap = table.delta[1] - table.delta[0]
        if dets[0] != dets[1] and x not in means and distances.max() < 12.01 and abs(gap) > 1 / 3:
            break
    steps = [
        rf"Class {k} has $\det \Sigma_{k} = {_tex(dets[k])}$ and $x - \mu_{k} = {_tex(x - g.means[k])}$, so"
        "\n\n"
        rf"$$\Sigma_{k}^{{-1}} = {_tex(np.linalg.inv(covs[k]))}, \quad \Delta_{k}^2 = {_tex(distances[k])}$$"
        "\n\n"
        rf"$$\delta_{k} = -\tfrac12 \ln {_tex(dets[k])} - \tfrac12 \cdot {_tex(distances[k])} "
        rf"+ \ln {_tex(g.priors[k])} = {_tex(table.delta[k])}$$"
        for k in (0, 1)
    ]
    return (
        f"{_classes(g)}\n\nScore the point $x = {_tex(x)}$ by QDA. "
        r"Answer with the number $\delta_1 - \delta_0$, to two decimals. Its sign tells you the class.",
        "For each class find the determinant, the inverse and the squared distance. Then add the three terms.",
        "\n\n".join([*steps, rf"So $\delta_1 - \delta_0 = {gap:.2f}$, and class {table.winner} wins."]),
        slips.verdict(g, x, lambda delta: delta[1] - delta[0], tolerance=0.02),
    )


def _boundary(rng: Random) -> Parts:
    shape = _pick(rng, ["ellipse", "hyperbola", "parabola", *SHAPES])
    while True:
        covs = [np.diag([_pick(rng, [1, 2, 4]), _pick(rng, [1, 2, 4])]) for _ in range(2)]
        g = GaussianClasses([[0, 0], [_pick(rng, [0, 1, 2]), _pick(rng, [0, 1, 2])]], covs)
        if (conic := g.boundary()).kind == shape:
            break
    wrong = dict.fromkeys(SHAPES, "The signs of Q's eigenvalues rule that out. Look at them again.")
    for family in [("hyperbola", "crossing lines"), ("parabola", "parallel lines")]:
        if shape in family:
            wrong |= dict.fromkeys(family, "The eigenvalues allow that, and one other shape. Now look at w and b.")
    wrong["line"] = slips.POOLED
    round_one = {"circle": "ellipse"} if np.isclose(*conic.eigenvalues) else {}
    return (
        f"{_classes(g)}\n\nName the boundary, in quotes: {', '.join(SHAPES)}.",
        r"Find $Q = -\tfrac12(\Sigma_1^{-1} - \Sigma_0^{-1})$. A diagonal matrix shows its eigenvalues.",
        r"The boundary is $x^\top Q x + w^\top x + b = 0$, with"
        f"\n\n$$Q = {_tex(conic.Q)}, \\quad w = {_tex(conic.w)}, \\quad b = {_tex(conic.b)}$$\n\n"
        f"The eigenvalues of $Q$ are on its diagonal. {SHAPES[shape]}: **{shape}**.",
        Word(shape, list(SHAPES), wrong, {"intersecting lines": "crossing lines", **round_one}),
    )


def _count(rng: Random) -> Parts:
    d, K = _pick(rng, range(4, 21)), _pick(rng, range(2, 9))
    model, everything = _pick(rng, ["LDA", "QDA", "QDA"]), _pick(rng, [False, True])
    question, matrices = slips.count(d, K, model, everything), K if model == "QDA" else 1
    what = "parameters, in its means, covariances and priors together," if everything else "covariance parameters"
    rest = rf" The means add ${K} \cdot {d} = {K * d}$, and the priors {K - 1}, since they sum to 1." * everything
    return (
        f"There are {K} classes and {d} features. How many free {what} does {model} estimate?",
        "Count one symmetric matrix first. How many of them does the model keep?",
        rf"One symmetric matrix has ${d} \cdot {d + 1} / 2 = {covariance_parameters(d)}$ free entries, and {model} "
        f"keeps {matrices}.{rest} That makes **{question.expected!s}**.",
        question,
    )


def _shrink(rng: Random) -> Parts:
    a, c = _pick(rng, [(a, c) for a in range(1, 10) for c in range(1, 10) if a != c and (a + c) % 2 == 0])
    b = _pick(rng, [b for b in range(-4, 5) if 0 < b * b <= a * c])
    cov, alpha = np.array([[a, b], [b, c]]), _pick(rng, [0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.75, 0.8])
    return (
        rf"$$\Sigma = {_tex(cov)}$$" + f"\n\nShrink this covariance with $\\alpha = {alpha}$. "
        "Answer with a list of its rows, as in `[[1, 0], [0, 1]]`.",
        r"The target is $\tau I$, where $\tau$ is the mean of the variances.",
        rf"The mean variance is $\tau = ({a} + {c})/2 = {_tex(cov.trace() / 2)}$, so"
        "\n\n"
        rf"$${_tex(1 - alpha)} {_tex(cov)} + {alpha} {_tex(shrink(cov, 1))} = {_tex(shrink(cov, alpha))}$$"
        "\n\nThe variances have moved towards each other, and their sum is unchanged.",
        slips.shrinkage(cov, alpha),
    )


KINDS: dict[str, Callable[[Random], Parts]] = {
    "classify a point": _classify,
    "name the boundary": _boundary,
    "count parameters": _count,
    "shrink a matrix": _shrink,
}


def practice(seed: int) -> Problem:
    """The problem with this number, the same on every machine. The four kinds take turns, so seed + 4 is its like."""
    if not isinstance(seed, Integral) or seed < 0:
        raise ValueError(f"seed must be a whole number, 0 or more; got {seed!r}.")
    kind = list(KINDS)[seed % len(KINDS)]
    return Problem(f"Problem {seed}: {kind}", *KINDS[kind](Random(int(seed))))
