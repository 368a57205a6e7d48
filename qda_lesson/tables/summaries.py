"""Judge a row: it sums up others if it holds their total, mean or deviation more exactly than luck would allow."""

import re
from math import prod

import numpy as np

from ..maths import Array

NAMES = re.compile(r"total|^n$|\b(sum|means?|average|avg|median|sd|std\w*|min(imum)?|max(imum)?|count)\b", re.I)
FOOT = 6  # A class has at most this many summaries at one end.
# How small the chance of a match must be: under a label of its own, in all the classes together, and in one alone.
SUSPECT, TOGETHER, PROOF = 0.02, 1.2e-4, 1e-6


@np.errstate(all="ignore")  # Too few rows, or vast numbers, give NaN. That matches nothing.
def summary_rows(columns: list[Array], y: Array, labels: Array) -> Array:
    """Which rows sum up others. They stand at an end of each class or of the table, or have a rare label."""
    X = np.array(columns[:: 1 + len(columns) // 6])  # Five columns are evidence enough.
    known = ~np.isnan(X)
    powers = np.array([known, x := np.where(known, X, 0), x * x])  # Their sums over any rows give every statistic.
    sizes, summary = np.bincount(y), np.zeros(len(y), bool)
    rare = (sizes <= min(max(sum(sizes > 3), 3), 0.7 * sizes.max())) | (labels == "")  # Each class may have a "Total".
    classes, common = [y == k for k in np.flatnonzero(~rare)[:30]], ~rare[y]

    for groups in (classes, [common]):
        whole = [(np.flatnonzero(group & ~summary), powers @ (group & ~summary)) for group in groups]
        for way in (1, -1):
            ends = [_last_rows(X, powers, rows[::way], sums) for rows, sums in whole]
            # Whoever sums up one class sums up all of them, and then each match vouches for the others.
            vouched = len(ends) > 1 and all(len(rows) for rows, _ in ends) and prod(c for _, c in ends) < TOGETHER
            for rows, chance in ends:
                summary[rows] |= vouched or chance < PROOF

    suspects = np.flatnonzero(~common & (y > 0))[-60:]  # Rows with no label are left out in any case.
    summable = [common, *(y == k for k in np.flatnonzero(sizes >= 3)[:30])] if len(suspects) else []
    summed = [powers @ (group & ~summary) for group in summable]
    for i in suspects:
        above = np.arange(len(y)) < i
        sums = [*summed, powers @ (above & ~summary), powers @ above]  # A careless total counts other totals too.
        # A median or a quartile is known by its name, or by the summary just above it.
        evident = sizes[y[i]] == 1 and (NAMES.search(labels[y[i]]) or (summary[i - 1] and not common[i - 1]))
        summary[i] = evident or any(_chances(X, [i], these) < SUSPECT for these in sums)
    real_class = rare & (np.bincount(y, summary) <= sizes / 2)  # Then its matches were luck.
    return np.asarray(summary & ~real_class[y])


def _last_rows(X: Array, powers: Array, rows: Array, sums: Array) -> tuple[Array, float]:
    """The most of the last rows that each seem to sum up all the earlier ones, and the chance of that."""
    for size in range(min(FOOT, len(rows) - 3), 0, -1):
        chances = _chances(X, rows[-size:], sums - powers[..., rows[-size:]].sum(axis=-1))
        if chances.max() < SUSPECT:
            return rows[-size:], chances.min()
    return rows[:0], 1


def _chances(X: Array, rows: Array | list[int], sums: Array) -> Array:
    """For each row, the chance that a real case would be as near to the statistics that `sums` gives."""
    cells, (n, total, squares) = X[:, rows], sums[..., None]
    mean, scatter = total / n, np.abs(squares - total**2 / n)
    sd, off = np.sqrt(scatter / (n - 1)), np.abs(cells - mean)
    # Allow for rounding: half of the cell's last digit, and a little for that of the cases.
    digit = np.select([cells.round(places) == cells for places in range(4)], [1, 0.1, 0.01, 0.001], abs(cells) / 1e5)
    slack = 0.501 * digit + 0.003 * np.minimum(np.maximum(sd, off), abs(cells))
    match = (np.abs([total, mean, sd, np.sqrt(scatter / n)] - cells) <= slack).any(axis=0)
    if not (match.sum(axis=0) > np.isfinite(cells).sum(axis=0) / 2).all():
        return np.ones(1)
    # A case would be this near as often as the other rows are, or as a smooth bell would be.
    others = X[:, None, :: X.shape[1] // 500 + 1]
    seen = ((np.abs(others - cells[..., None]) <= slack[..., None]).sum(axis=-1) - 1) / others.shape[-1]
    smooth = 2 * slack / (sd + 2 * slack) * np.exp(-off / (sd + digit))
    miss = np.where(np.isnan(cells), 1, 10)  # A cell that misses counts against the row, but a gap does not.
    return np.asarray(np.where(match, np.maximum(seen, smooth), miss).prod(axis=0))
