"""The two matrix products behind every score, done a block of rows at a time.

W is a stack of whiteners, (K, d, d), or (1, d, d) when the covariance is shared. Blocks come out as (K, n).
"""

from collections.abc import Iterator

import numpy as np

from . import Array, blocks
from .checks import not_finite


class Distances:
    """Δ²_k = |W_k x − W_k μ_k|², for all classes at once."""

    def __init__(self, W: Array, means: Array) -> None:
        self.K, d = means.shape
        self.shared = len(W) < self.K
        self.origin, white = None, W @ means[:, :, None]
        if np.abs(white).max() > 1e3:  # Far from zero, measure from among the means to save digits.
            self.origin = means[np.abs(means).argmin(axis=0), np.arange(d)]
            white = W @ (means - self.origin)[:, :, None]
        # Stack every [−W_k μ_k, W_k], so that one product with (1, x) serves all classes. A shared W is
        # applied just once, and the means are subtracted afterwards.
        shifts = np.zeros((1, d, 1)) if self.shared else -white
        # The rows go in bands, each cut off where the triangular W has only zeros left.
        step, self.bands = max(16, d // 8), []
        for top in range(0, d, step):
            cut = slice(top, top + step)
            maps = np.concatenate([shifts[:, cut], W[:, cut, : cut.stop]], axis=2)
            self.bands.append((maps.reshape(-1, maps.shape[2]), white[:, cut]))

    def __call__(self, X: Array) -> Iterator[tuple[slice, Array]]:
        d = X.shape[1]
        for rows in blocks(len(X), self.bands[0][1].size + d):
            n = len(X[rows])
            points, distances = np.empty((1 + d, n)), np.zeros((self.K, n))
            points[0], points[1:] = 1, X[rows].T
            if self.origin is not None:
                points[1:] -= self.origin[:, None]
            with np.errstate(invalid="ignore", over="ignore"):
                for maps, white in self.bands:
                    Z = maps @ points[: maps.shape[1]]
                    Z = Z - white if self.shared else Z.reshape(self.K, -1, n)
                    distances += np.einsum("kjn,kjn->kn", Z, Z)
            if not np.isfinite(distances).all():
                raise not_finite(X[rows], rows.start)
            yield rows, distances


class LinearScores:
    """LDA's shortcut: with one Σ the quadratic term cancels, leaving xᵀΣ⁻¹μ_k − ½ μ_kᵀΣ⁻¹μ_k + ln π_k."""

    def __init__(self, W: Array, means: Array, log_priors: Array) -> None:
        centre = means.mean(axis=0)
        white = (means - centre) @ W[0].T
        slopes = white @ W[0]
        # Far from the origin, as timestamps are, the terms are large and their sum loses digits.
        self.accurate = (np.abs(slopes) @ np.abs(means).max(axis=0)).max() <= 1e6
        self.intercepts = (log_priors - np.sum(white**2, axis=1) / 2 - slopes @ centre)[:, None]
        self.slopes = slopes[1:] - slopes[0]  # Only differences matter, so class 0 needs no slope.

    def __call__(self, X: Array) -> Iterator[tuple[slice, Array]]:
        K, d = len(self.intercepts), X.shape[1]
        for rows in blocks(len(X), K + (d // 8 if X.dtype == float else d)):  # Only other types are copied.
            scores = np.zeros((K, len(X[rows])))
            with np.errstate(invalid="ignore", over="ignore"):
                np.matmul(self.slopes, X[rows].astype(float, copy=False).T, out=scores[1:])
            if not np.isfinite(scores).all():
                raise not_finite(X[rows], rows.start)
            scores += self.intercepts
            yield rows, scores
