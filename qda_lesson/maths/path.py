"""Every shrinkage for the price of one.

Shrinkage keeps the eigenvectors of Σ and sends each eigenvalue v to (1 − α) v + α τ. So rotate the
points once, and each α only reweights their squared coordinates.
"""

import numpy as np

from . import Array


class ShrinkagePath:
    """δ for many α at once. covariances is (K, d, d) or a shared (1, d, d), and is shrunk in units of `scale`."""

    def __init__(self, means: Array, covariances: Array, priors: Array, shrinkages: Array, scale: Array) -> None:
        v, axes = np.linalg.eigh(covariances / (scale[:, None] * scale))
        alpha, tau = shrinkages[:, None], v.sum(axis=1)[:, None, None] / len(scale)
        shrunk = (1 - alpha) * v[:, None, :] + alpha * tau  # (K, shrinkages, d), ascending
        # Small eigenvalues are known only to within rounding of the largest.
        self.reliable = (shrunk[:, :, 0] > 1e-8 * shrunk[:, :, -1]).all(axis=0)
        shrunk[:, ~self.reliable] = 1
        self._centre = priors @ means
        self._rotations = axes.mT / scale
        self._means = self._rotations @ (means - self._centre)[:, :, None]
        self._weights = -0.5 / shrunk
        volumes = -np.log(shrunk * scale**2).sum(axis=2) / 2
        self._constants = (volumes + np.log(priors)[:, None])[:, :, None]

    def discriminants(self, X: Array) -> Array:
        """δ as (K, shrinkages, n). It means nothing at an α that is not `reliable`."""
        Z = self._rotations @ (X - self._centre).T - self._means
        Z *= Z
        return np.asarray(self._weights @ Z + self._constants)
