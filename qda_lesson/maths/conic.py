"""The boundary between two Gaussian classes, and the name of its shape."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from . import Array

TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Conic:
    """The points x where xᵀQx + wᵀx + b = 0."""

    Q: Array
    w: Array
    b: float
    # The same curve in the frame where one class is N(0, I). "Nearly zero" has no unit there.
    standard: "Conic | None" = field(default=None, repr=False)

    def __post_init__(self) -> None:
        Q, w = np.array(self.Q, dtype=float), np.array(self.w, dtype=float)
        if w.ndim != 1 or Q.shape != (len(w), len(w)):
            raise ValueError(f"Q must have shape (d, d) and w shape (d,), not {Q.shape} and {w.shape}.")
        object.__setattr__(self, "Q", (Q + Q.T) / 2)
        object.__setattr__(self, "w", w)

    def __call__(self, x: ArrayLike) -> Array:
        """xᵀQx + wᵀx + b, at one point or at each row."""
        x = np.asarray(x, dtype=float)
        return np.asarray(np.sum(x @ self.Q * x, axis=-1) + x @ self.w + self.b)

    @property
    def eigenvalues(self) -> Array:
        """Those of Q, ascending."""
        return np.linalg.eigvalsh(self.Q)

    @property
    def centre(self) -> Array:
        """Where the gradient 2Qx + w is zero. It exists when no eigenvalue is zero."""
        return np.linalg.solve(self.Q, -self.w / 2)

    @property
    def kind(self) -> str:
        """Ellipse, hyperbola, parabola, line, parallel lines, crossing lines, point, empty or everywhere."""
        if len(self.w) != 2:
            raise ValueError(f"Only a boundary in 2 features has a kind; this one has {len(self.w)}.")
        conic = self.standard or self
        if not np.isfinite(conic.b):  # A prior of zero: that class never wins.
            return "empty"
        # Along Q's eigenvectors the equation is Σᵢ (qᵢ uᵢ² + wᵢ uᵢ) + b = 0.
        q, axes = np.linalg.eigh(conic.Q)
        w = conic.w @ axes
        curved = np.abs(q) > max(TOLERANCE, 1e-14 * np.abs(q).max())
        if np.any(np.abs(w[~curved]) > TOLERANCE * max(1, np.abs(w).max())):
            return "parabola" if curved.any() else "line"
        # Completing the squares leaves Σᵢ qᵢ uᵢ² = level.
        q, squares = q[curved], w[curved] ** 2 / (4 * q[curved])
        level = squares.sum() - conic.b
        through_centre = abs(level) <= max(TOLERANCE, 1e-12 * np.abs(squares).sum())
        if len(q) == 0:
            return "everywhere" if through_centre else "empty"
        if q[0] * q[-1] < 0:
            return "crossing lines" if through_centre else "hyperbola"
        if through_centre:
            return "point" if len(q) == 2 else "line"
        if level * q[0] < 0:
            return "empty"
        return "ellipse" if len(q) == 2 else "parallel lines"
