"""The data that the lesson works on. None of it needs a network."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from sklearn.datasets import load_iris, load_wine

from ..maths import Array

DATA = Path(__file__).parent / "data"
WORKED_FLOWER = 134  # The row of the iris data that notebook 02 scores by hand.


def iris_petals() -> tuple[Array, Array]:
    """Petal length and width in cm, (150, 2), and each flower's species."""
    iris = load_iris()
    return iris.data[:, 2:], iris.target_names[iris.target]


def iris_sepals() -> tuple[Array, Array]:
    """Sepal length and width in cm, (150, 2), and each flower's species."""
    iris = load_iris()
    return iris.data[:, :2], iris.target_names[iris.target]


def wine() -> tuple[Array, Array]:
    """13 chemical measurements of 178 wines in their raw units, and the cultivar: 0, 1 or 2."""
    data = load_wine()
    return data.data, data.target


def simulate(means: ArrayLike, covariances: ArrayLike, m: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """m rows from each Gaussian class in turn, then shuffled together."""
    means = np.asarray(means, dtype=float)
    K, d = means.shape
    factors = np.linalg.cholesky(np.broadcast_to(covariances, (K, d, d)))
    X = (rng.normal(size=(K, m, d)) @ factors.mT + means[:, None]).reshape(-1, d)
    order = rng.permutation(K * m)
    return X[order], order // m
