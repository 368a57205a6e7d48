"""Every shrinkage for the price of one.

Shrinkage keeps the eigenvectors of Σ and sends each eigenvalue v to (1 − α) v + α τ. So rotate the
points once, and each α only reweights their squared coordinates.
"""

import numpy as np

from . import Array


class ShrinkagePath:
    """δ for many α at once. covariances is (K, d, d) or a shared (1, d, d), and is shrunk in units of `scale`."""

    def __init__(self, means: Array, covariances: Array, priors: Array, shrinkages: Array, scale: Array) -> None:
        v, axes = np.linalg.eigh(covariances * (1 / scale[:, None] / scale))
        alpha, tau = shrinkages[:, None], v.sum(axis=1)[:, None, None] / len(scale)
        shrunk = (1 - alpha) * v[:, None, :] + alpha * tau  # (K, shrinkages, d), ascending
        # Small eigenvalues are known only to within rounding of the largest.
        self.reliable = (shrunk[:, :, 0] > 1e-8 * shrunk[:, :, -1]).all(axis=0)
        shrunk[:, ~self.reliable] = 1
        self._centre, self._scale = priors @ means, scale
        self._rotations = np.ascontiguousarray(axes.mT)
        self._means = self._rotations @ ((means - self._centre) / scale)[:, :, None]
        self._weights = -0.5 / shrunk
        volumes = -np.log(shrunk).sum(axis=2) / 2 - np.log(scale).sum()
        self._constants = (volumes + np.log(priors)[:, None])[:, :, None]

    def discriminants(self, X: Array) -> Array:
        """δ as (K, shrinkages, n). It means nothing at an α that is not `reliable`."""
        n, d = X.shape
        Z = (self._rotations.reshape(-1, d) @ ((X - self._centre) / self._scale).T).reshape(-1, d, n)
        Z = np.subtract(Z, self._means, out=Z if len(Z) > 1 else None)  # A shared rotation serves all K.
        scores: Array = self._weights @ np.square(Z, out=Z)
        scores += self._constants
        return scores
