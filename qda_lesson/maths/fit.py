"""From labelled rows to GaussianClasses: estimate, regularise, and say why when that cannot work."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import Array, checks
from .covariance import Moments, ledoit_wolf, moments, shrink
from .factor import dependent_columns
from .gaussians import GaussianClasses

MAX_BYTES = 2 * 10**9  # For the K covariances of one fit.


class Recipe(NamedTuple):
    """How to turn scatter into covariances. The first four steps apply in this order."""

    pooling: float = 0.0
    diagonal: bool = False
    shrinkage: float | Literal["auto"] = 0.0
    ridge: float = 0.0
    ddof: int = 0
    standardize: bool = False  # Shrink as if every column had variance 1.


def check_size(K: int, d: int) -> None:
    if 8 * K * d * d > MAX_BYTES:
        raise ValueError(
            f"{K:,} covariances of {d:,} × {d:,} would take {8 * K * d * d / 1e9:,.1f} GB, over the limit of "
            f"{MAX_BYTES / 1e9:g} GB. Keep at most {int((MAX_BYTES / 8 / K) ** 0.5):,} features."
        )


def checked_moments(X: Array, y: Array, K: int, *, summed: bool = False) -> Moments:
    """`moments`, for input that nobody has looked at yet."""
    check_size(K, X.shape[1])
    with np.errstate(invalid="ignore", over="ignore"):
        m = moments(X, y, K, summed=summed)
    variances = m.scatters.diagonal(axis1=1, axis2=2).sum(axis=0)
    if not (np.isfinite(variances).all() and np.abs(m.means).max() < 1e150):
        raise checks.not_finite(X)
    for j in np.flatnonzero(variances < 1e-290):
        if 0 < np.abs(X[:, j].astype(float)).max() < 1e-130:
            raise ValueError(f"Column {j} of X holds values too small to square. Change their unit.")
    return m


def fit_gaussians(
    X: Array,
    y: Array,
    names: Sequence[object],
    recipe: Recipe,
    priors: ArrayLike | None = None,
    columns: Sequence[object] | None = None,
) -> GaussianClasses:
    """Fit X, (n, d), where y numbers each row's class among `names`. `columns` name features in errors."""
    m = checked_moments(X, y, len(names), summed=recipe.pooling == 1 and recipe.shrinkage != "auto")
    covs = regularise(_auto_shrunk(m, X, y) if recipe.shrinkage == "auto" else m, recipe)
    priors = m.counts if priors is None else priors
    plain = not (recipe.shrinkage or recipe.ridge)
    # Counting rows gives the highest rank that each matrix can have, whatever rounding suggests.
    ranks = np.full(len(covs), X.shape[1])
    if plain and not recipe.diagonal:
        ranks = np.minimum(ranks, len(y) - len(names) if recipe.pooling else m.counts - 1)

    def attempt(ignored: Array) -> GaussianClasses | None:
        if not 0 < X.shape[1] - len(ignored) <= ranks.min():
            return None
        try:
            return GaussianClasses(m.means, covs, priors, names=names, ignored=ignored)
        except np.linalg.LinAlgError:
            return None

    redundant = np.zeros(X.shape[1], dtype=bool)
    fitted = attempt(np.flatnonzero(redundant))
    if fitted is None and plain:
        redundant = m.spread() == 0
        if not recipe.diagonal:
            combined = dependent_columns(m.total()) & dependent_columns(m.pooled())
            if np.sum(~combined) < len(y) - 1:  # Otherwise it is a lack of rows that ties the columns.
                redundant |= combined
        fitted = attempt(np.flatnonzero(redundant)) if redundant.any() else None
    if fitted is None:
        labels = range(X.shape[1]) if columns is None else columns
        raise np.linalg.LinAlgError(_why_singular(m, covs, ranks, ~redundant, recipe, names, labels))
    return fitted


def regularise(m: Moments, recipe: Recipe) -> Array:
    """The covariances after pooling, the diagonal, shrinkage and the ridge."""
    covs = m.blended(recipe.pooling, recipe.ddof)
    if recipe.diagonal:
        covs = covs * np.eye(covs.shape[1])
    if recipe.shrinkage and recipe.shrinkage != "auto":
        units = np.outer(m.scale(), m.scale()) if recipe.standardize else 1.0
        covs = shrink(covs / units, recipe.shrinkage) * units
    return covs + recipe.ridge * np.eye(covs.shape[1]) if recipe.ridge else covs


def _auto_shrunk(m: Moments, X: Array, y: Array) -> Moments:
    """Each class standardised by itself, shrunk by Ledoit and Wolf's α, and put back in its units."""
    constant = m.spread() == 0
    varies = np.flatnonzero(~constant)
    # A column that is flat in one class borrows its scale from the rest, so that its unit cancels.
    borrowed = np.where(m.pooled().diagonal() > 0, np.sqrt(m.pooled().diagonal()), m.scale())
    scatters = np.zeros_like(m.scatters)
    for k, cov in enumerate(m.covariances() if len(varies) else ()):
        scale = np.where(cov.diagonal() > 0, np.sqrt(cov.diagonal()), borrowed)[varies]
        alpha = ledoit_wolf((X[y == k] - m.means[k])[:, varies] / scale)
        units, part = np.outer(scale, scale), np.ix_(varies, varies)
        scatters[k][part] = shrink(cov[part] / units, alpha) * units * m.counts[k]
    # A column that is flat everywhere gets one variance in all classes, and so favours none.
    filler = np.diag(constant * np.maximum(m.means[0] ** 2, 1))
    return m._replace(scatters=scatters + m.counts[:, None, None] * filler)


def _why_singular(
    m: Moments,
    covs: Array,
    ranks: Array,
    used: Array,
    recipe: Recipe,
    names: Sequence[object],
    columns: Sequence[object],
) -> str:
    """Name the matrix at fault, and the cause."""
    d = int(used.sum())
    if not d:
        return "Every column is constant, so nothing tells the classes apart."
    covs = covs[:, used][:, :, used]
    short = ranks.min() < d
    k = int(ranks.argmin()) if short else next(k for k, cov in enumerate(covs) if not checks.is_invertible(cov))
    dependent = dependent_columns(covs[k])
    rank = min(ranks[k], d - dependent.sum())
    if recipe.pooling:
        who, whose, where = f"The {len(names)} classes have", "the pooled covariance", "within every class"
        rows = m.counts.sum()
    else:
        who, whose, where = f"Class {names[k]!r} has", "its covariance", f"within class {names[k]!r}"
        rows = m.counts[k]
    if short or rows <= 2:
        counts = f"{rows} row{'s' * int(rows != 1)} for {d} feature{'s' * (d != 1)}"
        return f"{who} {counts}, so {whose} is singular (rank {rank})."
    j = int(dependent.argmax())
    cause = "constant" if covs[k, j, j] == 0 else "a combination of earlier columns"
    column = columns[np.flatnonzero(used)[j]]
    return f"Column {column!r} is {cause} {where}, so {whose} is singular (rank {rank} of {d})."
