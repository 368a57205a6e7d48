"""Covariance matrices: estimate, pool, shrink and count."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import Array, blocks

ROUNDING = 4 * np.finfo(float).eps


def mean_and_scatter(X: Array, rows: Array) -> tuple[Array, Array]:
    """μ and S = Σᵢ (xᵢ − μ)(xᵢ − μ)ᵀ over the given rows of X."""
    # Deviations are taken from a first guess at μ, so a far origin costs no digits. The guess is
    # built on a real row, so a constant column has deviations of exactly zero.
    sample = X[rows[:: len(rows) // 64 + 1]].astype(float, copy=False)
    guess = sample[0] + (sample - sample[0]).sum(axis=0) / len(sample)
    total, scatter = np.zeros(len(guess)), np.zeros((len(guess), len(guess)))
    for block in blocks(len(rows), min(len(guess), 64)):
        # `take` is quicker than indexing, but would first copy all of an X that is stored by column.
        D = X.take(rows[block], axis=0) if X.flags.c_contiguous else X[rows[block]]
        D = D.astype(float, copy=False)
        D -= guess
        total += np.ones(len(D)) @ D
        scatter += D.T @ D
    excess = total / len(rows) ** 0.5
    scatter -= excess[:, None] * excess
    return guess + total / len(rows), scatter


class Moments(NamedTuple):
    """All that a Gaussian model keeps of its training rows."""

    counts: Array  # (K,) n_k
    means: Array  # (K, d) μ_k
    scatters: Array  # (K, d, d) S_k, or (1, d, d) holding their sum

    def covariances(self, ddof: int = 0) -> Array:
        """Σ_k = S_k / (n_k − ddof)."""
        return np.asarray(self.scatters / np.maximum(self.counts - ddof, 1)[:, None, None])

    def pooled(self, ddof: int = 0) -> Array:
        """Σ_pooled = Σ_k S_k / (n − K ddof)."""
        return np.asarray(self.scatters.sum(axis=0) / max(self.counts.sum() - len(self.counts) * ddof, 1))

    def blended(self, pooling: float, ddof: int = 0) -> Array:
        """The K covariances at pooling λ; at λ = 1 a stack of just one, which all classes share."""
        if pooling == 1:
            return self.pooled(ddof)[None]
        own = self.covariances(ddof)
        return pool(own, self.pooled(ddof), pooling) if pooling else own

    def total(self) -> Array:
        """The covariance of all rows, labels ignored: within the classes plus between them."""
        weights = self.counts / self.counts.sum()
        offsets = self.means - self.means[self.counts.argmax()]
        offsets -= weights @ offsets
        return np.asarray(self.pooled() + (offsets.T * weights) @ offsets)

    def spread(self) -> Array:
        """Each column's standard deviation over all rows; zero if that is only rounding."""
        spread = np.sqrt(self.total().diagonal())
        return np.where(spread > ROUNDING * np.abs(self.means).max(axis=0), spread, 0.0)

    def scale(self) -> Array:
        """What standardising divides by: each column's standard deviation, or 1 if it has none."""
        spread = self.spread()
        return np.where(spread > 0, spread, 1.0)


def moments(X: Array, y: Array, K: int, *, summed: bool = False, rows: Array | None = None) -> Moments:
    """Count, mean and scatter of each class, for y in 0 … K − 1. LDA needs only the `summed` scatter.

    With `rows`, only those count, which saves copying a training set.
    """
    d, y = X.shape[1], y if rows is None else y[rows]
    counts = np.bincount(y, minlength=K)
    means, scatters = np.zeros((K, d)), np.zeros((1 if summed else K, d, d))
    order = y.astype(np.min_scalar_type(K)).argsort(kind="stable")  # Small integers sort in linear time.
    order, stop = order if rows is None else rows[order], 0
    for k, count in enumerate(counts.tolist()):
        stop += count
        if count:
            means[k], scatter = mean_and_scatter(X, order[stop - count : stop])
            scatters[0 if summed else k] += scatter
    # A spread below the last digit of the values is rounding, as in shares that should add up to 1.
    noise = ROUNDING * (np.abs(means).max(axis=0) * len(y) ** 0.5 if summed else np.abs(means.T * counts**0.5).T)
    spread = np.sqrt(scatters.diagonal(axis1=1, axis2=2))
    for k, j in np.argwhere((spread > 0) & (spread <= noise)):
        scatters[k, j] = scatters[k, :, j] = 0
    return Moments(counts, means, scatters)


def covariance(X: ArrayLike, ddof: int = 0) -> Array:
    """The covariance of the rows of X, (n, d), divided by n − ddof."""
    X = np.asarray(X)
    if X.ndim != 2 or len(X) <= ddof:
        raise ValueError(f"X must have shape (n, d) with n > {ddof}, but has shape {X.shape}.")
    return np.asarray(mean_and_scatter(X, np.arange(len(X)))[1] / (len(X) - ddof))


def pool(own: ArrayLike, pooled: ArrayLike, pooling: float) -> Array:
    """(1 − λ) Σ_k + λ Σ_pooled."""
    return np.asarray((1 - pooling) * np.asarray(own) + pooling * np.asarray(pooled))


def shrink(cov: ArrayLike, shrinkage: float) -> Array:
    """(1 − α) Σ + α τ I with τ = tr Σ / d, for one matrix or a stack of them."""
    cov = np.asarray(cov, dtype=float)
    d = cov.shape[-1]
    tau = cov.trace(axis1=-2, axis2=-1)[..., None, None] / d
    return np.asarray((1 - shrinkage) * cov + shrinkage * tau * np.eye(d))


def ledoit_wolf(Z: Array) -> float:
    """Ledoit and Wolf's α for centred rows Z: the sampling variance of Σ over its distance² from τI."""
    n = len(Z)
    cov = Z.T @ Z / n
    variance = (np.mean(np.einsum("ij,ij->i", Z, Z) ** 2) - np.sum(cov**2)) / n
    distance = np.sum((cov - shrink(cov, 1.0)) ** 2)
    return float(np.clip(variance / distance, 0, 1)) if distance else 0.0


def covariance_parameters(d: int, K: int = 1) -> int:
    """Free numbers in K symmetric d × d matrices: K d (d + 1) / 2."""
    return K * d * (d + 1) // 2
