"""The data that the lesson works on. None of it needs a network."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from sklearn.datasets import load_iris, load_wine

from ..maths import Array

DATA = Path(__file__).parent / "data"
WORKED_FLOWER = 134  # The row of the iris data that notebook 02 scores by hand.
# The training rows that R's `set.seed(1); sample(1:150, 75)` picks, counted from 0.
R_TRAINING_ROWS = (
    1, 5, 6, 12, 13, 16, 17, 19, 20, 21, 22, 23, 24, 27, 28, 30, 31, 32, 33, 36, 37, 38, 39, 41, 42,
    43, 44, 47, 50, 63, 64, 67, 69, 72, 73, 74, 77, 78, 80, 83, 84, 86, 88, 90, 91, 92, 94, 99, 101, 103,
    104, 105, 109, 110, 114, 117, 118, 119, 120, 122, 123, 125, 126, 128, 129, 130, 131, 133, 139, 141, 142,
    143, 145, 146, 148,
)  # fmt: skip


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
