"""Checks on what callers hand to the mathematics, each with a message that names the fault."""

import numpy as np
from numpy.typing import ArrayLike

from . import Array
from .factor import whitener


def as_priors(priors: ArrayLike, K: int) -> Array:
    """K weights, rescaled to sum to 1."""
    try:
        weights = np.asarray(priors, dtype=float)
    except (TypeError, ValueError):
        weights = np.empty(0)
    if weights.shape != (K,) or not (weights.min() >= 0 and 0 < weights.sum() < np.inf):
        raise ValueError(
            f"priors must be {K} finite numbers, one for each class, none negative and not all zero; got {priors!r}."
        )
    return np.asarray(weights / weights.sum())


def as_rows(X: ArrayLike, d: int) -> Array:
    """X as (n, d), without a copy where it is numeric already. One point may come as (d,)."""
    rows = np.atleast_2d(X)
    if rows.ndim != 2 or rows.shape[1] != d or rows.dtype.kind == "c":
        raise ValueError(f"X must hold real numbers in shape (n, {d}), but has shape {np.shape(X)}.")
    return rows if rows.dtype.kind in "fiub" else rows.astype(float)


def not_finite(X: Array, first_row: int = 0) -> ValueError:
    """Why arithmetic on X gave no finite result. Asking only then saves a pass over good input."""
    bad = ~np.isfinite(X)
    if not bad.any():
        return ValueError(f"X holds values too large to square ({np.abs(X).max():.3g}). Change their unit.")
    i, j = np.unravel_index(bad.argmax(), bad.shape)
    what = "NaN" if np.isnan(X[i, j]) else "infinity"
    return ValueError(f"X contains {what} at row {first_row + i}, column {j}. Drop that row or fill it in.")


def whiteners(covariances: Array) -> Array:
    """The whitener of each matrix in a stack, provided that each is a covariance with an inverse."""
    variances = covariances.diagonal(axis1=1, axis2=2)
    if not np.isfinite(covariances).all():
        raise ValueError("covariances contain NaN or infinity.")
    if variances.min() < 0:
        raise ValueError(f"covariances[{variances.min(axis=1).argmin()}] has a negative variance.")
    spread = np.sqrt(variances)
    uneven = np.abs(covariances - covariances.mT) > 1e-6 * spread[:, :, None] * spread[:, None, :]
    if uneven.any():
        raise ValueError(f"covariances[{uneven.any(axis=(1, 2)).argmax()}] is not symmetric.")
    try:
        return whitener(covariances)
    except np.linalg.LinAlgError:
        k = next(k for k, cov in enumerate(covariances) if not is_invertible(cov))
        raise np.linalg.LinAlgError(  # This is a kind of ValueError.
            f"covariances[{k}] is not positive definite: its variance in some direction is zero or negative."
        ) from None


def is_invertible(cov: Array) -> bool:
    """Whether a covariance, or each in a stack, has spread in every direction."""
    try:
        whitener(cov)
    except np.linalg.LinAlgError:
        return False
    return True
