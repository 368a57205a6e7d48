"""Judge a row: it sums up others if it holds their total, mean or deviation more exactly than luck would allow."""

import re

import numpy as np

from ..maths import Array

NAMES = re.compile(r"total|^n$|\b(sum|means?|average|avg|median|sd|std\w*|min(imum)?|max(imum)?|count)\b", re.I)
# How small the chance of a match must be: under a label of its own, in all the classes together, and in one alone.
SUSPECT, TOGETHER, PROOF = 0.02, 1.2e-4, 1e-6


@np.errstate(all="ignore")  # Too few rows, or vast numbers, give NaN. That matches nothing.
def summary_rows(columns: list[Array], y: Array, labels: Array) -> Array:
    """Which rows sum up others. They have a rare label, or are among the first or last six of their class."""
    X = np.array(columns[:: 1 + len(columns) // 10])  # A few columns are evidence enough.
    sizes, summary = np.bincount(y), np.zeros(len(y), bool)
    rare = (sizes <= min(max(sum(sizes > 3), 3), 0.7 * sizes.max())) | (labels == "")  # Each class may have a "Total".
    members = {k: np.flatnonzero(y == k) for k in range(1, len(sizes)) if k <= 30 or k >= len(sizes) - 30}
    totals = np.array([[np.bincount(y, power) for power in _powers(column)] for column in X]).swapaxes(0, 1)
    for way in (1, -1):  # Down the table and then up, each row is held against the cases that came before it.
        ends = np.sort(np.concatenate([rows[::way][-30 if rare[k] else -6 :] for k, rows in members.items()]))
        sums, chance = totals - np.dot(_powers(X[:, ends]), y[ends, None] == range(len(sizes))), np.ones(len(y))
        for i, k in zip(ends[::way], y[ends[::way]], strict=True):
            whole = [sums @ ~rare, sums[..., 1:].sum(-1), sums.sum(-1)]  # A careless total counts other totals too.
            chance[i] = _chance(X, i, np.dstack([*whole, sums[..., list(members) if rare[k] else k]]))
            sums[..., 0 if chance[i] < SUSPECT or summary[i] else k] += _powers(X[:, i])
            if chance[i] >= SUSPECT and not rare[k]:  # No case follows a summary of its own class.
                chance[ends[y[ends] == k]] = 1
        # Whoever sums up one class sums up all of them, and then each match vouches for the others.
        best = [chance[rows].min() for k, rows in members.items() if not rare[k]]
        vouched = len(best) > 1 and max(best) < SUSPECT and np.prod(best) < TOGETHER
        summary |= chance < np.where(rare | vouched, SUSPECT, PROOF)[y]
    for i in np.flatnonzero(sizes[y] == 1)[-60:]:  # A median is known by its name, or by the summary just above it.
        summary[i] |= bool(NAMES.search(labels[y[i]])) or (i > 0 and summary[i - 1] and rare[y[i - 1]])
    real_class = rare & (np.bincount(y, summary) <= sizes / 2)  # Then its matches were luck.
    return np.asarray(summary & ~real_class[y] & (y > 0))


def _powers(x: Array) -> tuple[Array, Array, Array]:
    """1, x and x², with 0 for a gap. Their sums over any rows give every statistic."""
    return ~np.isnan(x), (known := np.where(np.isnan(x), 0, x)), known**2


def _chance(X: Array, i: int, sums: Array) -> float:
    """The chance that a real case would be as near as row i to the statistics of any of the sets in `sums`."""
    cells, (n, total, squares) = X[:, [i]], sums
    mean, scatter = total / n, np.abs(squares - total**2 / n)
    sd, off = np.sqrt(scatter / (n - 1)), np.abs(cells - mean)
    # Allow for rounding: half of the cell's last digit, and a little for that of the cases.
    digit = np.array([[next((10**-k for k in range(4) if round(x, k) == x), abs(x) / 1e5)] for x in X[:, i].tolist()])
    slack = 0.501 * digit + 0.003 * np.minimum(np.maximum(sd, off), abs(cells))
    match = (np.abs([total, mean, sd, np.sqrt(scatter / n)] - cells) <= slack).any(axis=0) & (n >= 3)
    if not (most := match.sum(axis=0) > np.isfinite(cells).sum() / 2).any():
        return 1
    # A case would be this near as often as the other rows are, or as a smooth bell would be. A miss counts against it.
    apart = np.abs(X[:, None, :: X.shape[1] // 500 + 1] - cells[..., None])
    near = ((apart <= slack[..., None]) | np.isnan(cells[..., None])).all(axis=0)
    coarse = digit > 0.1 + abs(cells) / 5  # That 1.5 rounds to 2 proves nothing.
    bell = np.where(coarse, 1, 2 * slack / (sd + slack) * np.exp(-off / (sd + digit)))
    chances = np.where(match, bell, np.where(np.isnan(cells), 1, 10)).prod(axis=0)
    return float(np.maximum((near.sum(axis=1) - 1) / near.shape[1], chances)[most].min())
