"""One Gaussian a class, and Bayes' rule. Every estimator, figure and explorer scores through here."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import Array, checks
from .blockwise import Distances, LinearScores
from .conic import Conic
from .scores import ScoreTable


def log_softmax(scores: Array) -> Array:
    """δ_k − ln Σ_j exp δ_j, with the classes down the first axis."""
    scores = scores - scores.max(axis=0)
    return np.asarray(scores - np.log(np.exp(scores).sum(axis=0)))


class GaussianClasses:
    """K classes N(μ_k, Σ_k) with priors π_k. Immutable.

    means is (K, d). covariances is (K, d, d), or one (d, d) matrix that all share. priors default to
    equal. `names` label the classes in tables, and the columns numbered in `ignored` play no part.
    """

    means: Array
    covariances: Array
    priors: Array
    names: tuple[str, ...]
    ignored: tuple[int, ...]
    _W: Array  # (K, d, d) whiteners, lower triangular; (1, d, d) when the covariance is shared
    _volume: Array  # −½ ln det Σ_k
    _prior: Array  # ln π_k

    def __init__(
        self,
        means: ArrayLike,
        covariances: ArrayLike,
        priors: ArrayLike | None = None,
        *,
        names: Iterable[object] | None = None,
        ignored: Iterable[int] = (),
    ) -> None:
        means, covs = np.array(means, dtype=float), np.array(covariances, dtype=float)
        if means.ndim != 2 or not means.size or not np.isfinite(means).all():
            raise ValueError(f"means must be finite numbers in shape (K, d); got shape {means.shape}.")
        K, d = means.shape
        if covs.shape not in [(K, d, d), (1, d, d), (d, d)]:
            raise ValueError(f"covariances must have shape {(K, d, d)} or {(d, d)}, not {covs.shape}.")
        labels = tuple(map(str, range(K) if names is None else names))
        if len(labels) != K:
            raise ValueError(f"There are {len(labels)} names for {K} classes.")
        covs = covs.reshape(-1, d, d)
        covs = covs[:1] if (covs[1:] == covs[0]).all() else covs
        ignored = tuple(map(int, ignored))
        if ignored:
            used = np.delete(np.arange(d), ignored)
            W = np.zeros_like(covs)
            W[:, used[:, None], used] = factors = checks.whiteners(covs[:, used[:, None], used])
        else:
            W = factors = checks.whiteners(covs)
        priors = checks.as_priors(np.ones(K) if priors is None else priors, K)
        means.flags.writeable = priors.flags.writeable = False
        vars(self).update(
            means=means,
            covariances=np.broadcast_to(covs, (K, d, d)),
            priors=priors,
            names=labels,
            ignored=ignored,
            _W=W,
            # det W = det Σ^(−½) is the product of W's diagonal. Summing logs cannot underflow.
            _volume=np.log(factors.diagonal(axis1=1, axis2=2)).sum(axis=1) + np.zeros(K),
            _prior=np.log(priors, where=priors > 0, out=np.full(K, -np.inf)),
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("GaussianClasses is immutable: make a new one.")

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle the parameters alone, so that a stored model does not depend on what is cached here.
        return _restore, (self.means, self.covariances[: len(self._W)], self.priors, self.names, self.ignored)

    def __repr__(self) -> str:
        return "GaussianClasses(K={}, d={})".format(*self.means.shape)

    # Inside, results are (K, n), so that sums over the classes run along whole rows of memory.

    def squared_distances(self, X: ArrayLike) -> Array:
        """Δ²_k(x) = (x − μ_k)ᵀ Σ_k⁻¹ (x − μ_k), as (n, K)."""
        X = checks.as_rows(X, self.means.shape[1])
        result = np.empty((len(self.means), len(X)))
        for rows, distances in self._distances(X):
            result[:, rows] = distances
        return result.T

    def discriminants(self, X: ArrayLike) -> Array:
        """δ_k(x) = −½ ln det Σ_k − ½ Δ²_k(x) + ln π_k, as (n, K)."""
        return self._delta(self.squared_distances(X).T).T

    def posterior(self, X: ArrayLike) -> Array:
        """P(class k | x) = softmax(δ), as (n, K)."""
        X = checks.as_rows(X, self.means.shape[1])
        result = np.empty((len(self.means), len(X)))
        for rows, scores in self._scores(X):
            scores -= scores.max(axis=0)  # Now exp cannot overflow, and the largest term is 1.
            np.exp(scores, out=scores)
            np.divide(scores, scores.sum(axis=0), out=result[:, rows])
        return result.T

    def log_posterior(self, X: ArrayLike) -> Array:
        """ln P(class k | x), as (n, K). It stays finite where the posterior underflows to 0."""
        X = checks.as_rows(X, self.means.shape[1])
        result = np.empty((len(self.means), len(X)))
        for rows, scores in self._scores(X):
            result[:, rows] = log_softmax(scores)
        return result.T

    def log_odds(self, X: ArrayLike, i: int = 0, j: int = 1) -> Array:
        """δ_j − δ_i, as (n,)."""
        X = checks.as_rows(X, self.means.shape[1])
        result = np.empty(len(X))
        for rows, scores in self._scores(X):
            result[rows] = scores[j] - scores[i]
        return result

    def predict(self, X: ArrayLike, labels: Array | None = None) -> Array:
        """The class with the largest δ, as (n,): its number, or its entry in `labels`."""
        X = checks.as_rows(X, self.means.shape[1])
        labels = np.arange(len(self.means)) if labels is None else labels
        result = np.empty(len(X), dtype=labels.dtype)
        for rows, scores in self._scores(X):
            result[rows] = labels[scores.argmax(axis=0)]
        return result

    def explain(self, x: ArrayLike) -> ScoreTable:
        """One point's scores, term by term."""
        x = checks.as_rows(x, self.means.shape[1])
        if len(x) != 1:
            raise ValueError(f"explain takes one point, not {len(x)}.")
        volume, distance = self._volume.copy(), -self.squared_distances(x)[0] / 2
        delta, posterior = self.discriminants(x)[0], self.posterior(x)[0]
        return ScoreTable(self.names, volume, distance, self._prior.copy(), delta, posterior)

    def boundary(self, i: int = 0, j: int = 1) -> Conic:
        """The conic δ_j − δ_i = xᵀQx + wᵀx + b, positive where class j beats class i."""
        W, means = np.broadcast_to(self._W, self.covariances.shape)[[i, j]], self.means[[i, j]]
        constant = float(self._volume[j] - self._volume[i]) + float(self._prior[j]) - float(self._prior[i])

        def conic(W: Array, means: Array, standard: Conic | None = None) -> Conic:
            P = W.mT @ W
            Pm = np.einsum("kij,kj->ki", P, means)
            b = (means[0] @ Pm[0] - means[1] @ Pm[1]) / 2 + constant
            return Conic((P[0] - P[1]) / 2, Pm[1] - Pm[0], float(b), standard)

        frame = W[0] + np.diag(W[0].diagonal() == 0)  # An ignored column keeps its own axis.
        return conic(W, means, conic(W @ np.linalg.inv(frame), (means - means[0]) @ frame.T))

    def _delta(self, distances: Array) -> Array:
        """Turn Δ², (K, n), into δ in place."""
        distances *= -0.5
        distances += (self._volume + self._prior)[:, None]
        return distances

    def _scores(self, X: Array) -> Iterator[tuple[slice, Array]]:
        """δ block by block, up to a term that all classes share."""
        if self._linear and self._linear.accurate:
            return self._linear(X)
        return ((rows, self._delta(distances)) for rows, distances in self._distances(X))

    @cached_property
    def _distances(self) -> Distances:
        return Distances(self._W, self.means)

    @cached_property
    def _linear(self) -> LinearScores | None:
        return LinearScores(self._W, self.means, self._prior) if len(self._W) < len(self.means) else None


def _restore(means: Array, covs: Array, priors: Array, names: list[str], ignored: list[int]) -> GaussianClasses:
    return GaussianClasses(means, covs, priors, names=names, ignored=ignored)
