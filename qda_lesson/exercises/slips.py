"""Each calculation of the lesson done right, by the package, and then done wrong in the usual ways."""

from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ..maths import Array
from ..maths.covariance import covariance, covariance_parameters, moments, shrink
from ..maths.gaussians import GaussianClasses
from .questions import TWO_DECIMALS, Numbers, Variant

NO_DETERMINANT = "The log-determinant seems to be missing: it is what makes a wide class pay for its width."
HALF_DETERMINANT = "The ½ on the log-determinant seems to be missing."
HALF_DISTANCE = "The ½ on the squared distance seems to be missing."
SIGMA = "You seem to have used σ in place of σ². A covariance holds variances, not standard deviations."
POOLED = "You seem to have used the pooled matrix where the class's own belongs. That is LDA."


def count(d: int, K: int, model: str, everything: bool = False) -> Numbers:
    """The covariance parameters of "LDA" or "QDA", or `everything`: means and priors too."""
    matrices, other = (K, 1) if model == "QDA" else (1, K)
    each, rest = covariance_parameters(d), (K * d + K - 1) * everything
    total = matrices * each + rest
    slips = [
        Variant("You seem to have counted all d² entries. The matrix is symmetric.", matrices * d * d + rest),
        Variant("The variances on the diagonal seem to be left out.", total - matrices * d),
        Variant("You seem to have counted the variances alone. The covariances are free too.", matrices * d + rest),
        Variant("A ½ seems to be missing: each pair of features counts once.", total + matrices * each),
        Variant(f"That is the other model's count. How many matrices does {model} fit?", other * each + rest),
    ]
    if everything:
        slips += [
            Variant("The priors add up to 1, so the last of them is not free.", total + 1),
            Variant("The priors seem to be missing.", total - (K - 1)),
            Variant("The means seem to be missing.", total - K * d),
            Variant("The means and the priors seem to be missing.", total - rest),
        ]
    return Numbers(total, slips)


def _terms(g: GaussianClasses, x: ArrayLike) -> list[dict[str, Array]]:
    """The three terms of δ for every class: each done right, under no remark, and then by each slip."""
    table, D = g.explain(x), np.asarray(x) - g.means

    def distance(matrices: Array) -> Array:
        return np.asarray(-np.einsum("ki,kij,kj->k", D, matrices, D) / 2)

    with np.errstate(divide="ignore", invalid="ignore"):  # A zero entry has no reciprocal.
        entrywise = distance(1 / g.covariances)
    return [
        {
            "": table.volume,
            NO_DETERMINANT: 0 * table.volume,
            HALF_DETERMINANT: 2 * table.volume,
            "The log-determinant seems to have the wrong sign: a wide class should lose by it.": -table.volume,
            "The determinant seems to lack its logarithm.": -np.exp(-2 * table.volume) / 2,
        },
        {
            "": table.distance,
            HALF_DISTANCE: 2 * table.distance,
            "You seem to have used Σ in place of its inverse.": distance(g.covariances),
            "You seem to have inverted Σ entry by entry, which is not the matrix inverse.": entrywise,
            "The distance seems to have the wrong sign: a far point should score less.": -table.distance,
            "You seem to have used the distance Δ in place of its square.": -np.sqrt(-2 * table.distance) / 2,
        },
        {
            "": table.prior,
            "The prior seems to be missing.": 0 * table.prior,
            "The prior seems to lack its logarithm.": g.priors,
        },
    ]


def score(g: GaussianClasses, x: Array) -> Numbers:
    """δ_0(x), with every combination of slips: a function gives digits enough to tell them apart."""
    constant = -len(x) / 2 * np.log(2 * np.pi)
    slips = [
        Variant(" ".join(filter(None, remarks)), np.sum(values, axis=0)[0] + kept)
        for choice in product(*(term.items() for term in _terms(g, x)))
        for remarks, values in [zip(*choice, strict=True)]
        for kept in (0, constant)
        if any(remarks)
    ]
    delta = g.discriminants(x)[0, 0]
    remark = "You kept −(d/2) ln 2π. The course drops it, since it is the same for every class."
    return Numbers(delta, slips, [Variant(remark, delta + constant)], TWO_DECIMALS)


def verdict(g: GaussianClasses, x: ArrayLike, report: Callable[[Array], float], tolerance: float) -> Numbers:
    """A number that `report` makes of the scores. It has few digits, so only one slip at a time is named."""
    terms, delta = _terms(g, x), g.discriminants(x)[0]
    scores = {says: delta - term[""] + value for term in terms for says, value in term.items() if says}
    scores["The ½ seems to be missing, on both the log-determinant and the distance."] = 2 * delta - terms[2][""]
    scores[POOLED] = GaussianClasses(g.means, g.covariances.mean(axis=0), g.priors).discriminants(x)[0]
    scores["You seem to have the two classes the wrong way round."] = delta[::-1]
    slips = [Variant(says, report(values)) for says, values in scores.items() if np.isfinite(values).all()]
    return Numbers(report(delta), slips, tolerance=tolerance)


def class_covariance(X: Array, y: Array, k: int) -> Numbers:
    m, rows = moments(X, y, y.max() + 1), X[y == k]
    slips = [
        Variant("You seem to have divided by all n rows. Only the class's own rows count.", m.scatters[k] / len(X)),
        Variant("That is a sum over the rows. It has yet to be divided.", m.scatters[k]),
    ]
    for ddof in (0, 1):
        own = covariance(rows, ddof)
        spread = np.sqrt(own.diagonal())
        slips += [
            Variant(POOLED, m.pooled(ddof)),
            Variant("You seem to have used the rows of every class. Keep those where y is k.", covariance(X, ddof)),
            Variant("The class's mean seems not to have been subtracted.", rows.T @ rows / (len(rows) - ddof)),
            Variant("That is the correlation matrix, which has lost the units.", own / np.outer(spread, spread)),
            Variant("That has the variances, but no covariances beside them.", np.diag(spread**2)),
            Variant(SIGMA, np.diag(spread)),
        ]
    remark = (
        "You divided by n_k − 1. That is the textbooks' other convention, and no error. "
        "This course divides by n_k, the maximum-likelihood estimate, so its numbers are a little smaller."
    )
    return Numbers(covariance(rows), slips, [Variant(remark, covariance(rows, ddof=1))], TWO_DECIMALS)


def shrinkage(cov: Array, alpha: float, report: Callable[[Array], Array] = np.asarray) -> Numbers:
    """The shrunk matrix, or what `report` makes of it."""
    unit, target, kept = np.eye(len(cov)), shrink(cov, 1.0), (1 - alpha) * cov
    wrong = {
        "α seems to be the wrong way round: α = 0 should leave Σ as it is.": shrink(cov, 1 - alpha),
        "The target seems to be I. It needs the scale τ, or it would not be in Σ's units.": kept + alpha * unit,
        "τ seems to be the sum of the variances. It is their mean.": kept + alpha * cov.trace() * unit,
        "Σ seems to have kept its full weight. Shrinkage mixes, where a ridge adds.": cov + alpha * target,
        "The target seems to be Σ's own diagonal. Ours is round.": kept + alpha * cov * unit,
        "You seem to have added to every entry. The target is zero off its diagonal.": kept + alpha * target[0, 0],
    }
    slips = [Variant(says, report(matrix)) for says, matrix in wrong.items()]
    return Numbers(report(shrink(cov, alpha)), slips, tolerance=TWO_DECIMALS)
