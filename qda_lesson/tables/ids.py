"""Tell an Id from a measurement in whole numbers. An Id counts the rows, runs on from class to class, or is a code."""

import re

import numpy as np

from ..maths import Array

# Names settle what values cannot: the weeks from 1 to 40 look just like row numbers. Most columns have none of these.
ID = re.compile(r"(.* )?id( .*)?|(subj|subject|participant|patient|person|speaker|respondent)( (no|nr|num|number))?")
COUNTER = re.compile(r"#|index|unnamed 0|(row|case|sample|obs|run|trial|rep)( ?names?)?|(.* )?(no|nr|num|number)")
MEASURE = re.compile(
    r"\b(dose|time|hour|day|week|month|year|count|score|age|income|salary|price|mass|weight|length|width|height)s?\b"
    r"| ([cmk]?m|[mk]?g|ml|m?s|min|eur|usd)$"  # A unit.
)


def is_id(values: Array, y: Array, name: str, first: bool) -> bool:
    """Whether a column only numbers the rows, or the people whose rows they are."""
    if len(values) < 2 or (values[:100] % 1).any() or (values != values.round()).any():
        return False
    if ID.fullmatch(name) or MEASURE.search(name):
        return bool(ID.fullmatch(name))
    n, moves = len(values), np.diff(values)
    levels, repeats = np.unique(values, return_counts=True)
    in_ones = max(np.count_nonzero(moves == 1), np.count_nonzero(moves == -1)) >= 0.8 * (n - 1)
    if (len(levels) == n or in_ones) and COUNTER.fullmatch(name):
        return True
    if len(levels) < 5 or not 0 <= levels[0] < levels[-1] < 1e18 or np.gcd.reduce(levels.astype(int)) > 10:
        return False  # Too few values to judge, or such as no Id has: negative, vast or rounded.
    step = np.sort(np.diff(levels))[(len(levels) - 2) // 2]  # The median.
    in_order = min(np.count_nonzero(moves < 0), np.count_nonzero(moves > 0)) < n / 10
    if len(levels) < n:
        if in_ones and repeats[3 * len(levels) // 4] < repeats[0] == len(np.unique(y)):
            return True  # Each class counts its own rows. A dose would go as far in one class as in another.
        return step <= 2 and _people(levels, repeats, bool(first and in_order)) and _runs_on(values, y, step)
    # An even spread is twice as wide as its middle half, and a bell three times. Few values cannot show which.
    even = n >= 30 and np.ptp(levels) <= 2.7 * (levels[3 * n // 4] - levels[n // 4])
    counts = in_ones or step <= min(n / 20, 10)  # Measurements so close together would have had a tie.
    code = first and levels[0] >= 100_000 and (not name or (even and n >= 60))  # Under a name, it may be a price.
    close = step <= (300 if even else 50) and (in_order or n >= min(2 * step, 16))
    listed = first and in_order and even
    return bool(counts or code or (close and (listed or _runs_on(values, y, step))))


def _people(levels: Array, repeats: Array, listed: bool) -> bool:
    """Whether numbers that repeat could be people. More often they are a count, a dose or a year."""
    usual = np.median(repeats)
    by_design = listed or (1 < usual < len(levels) / 2 and np.mean(repeats == usual) >= 0.75)
    from_one, in_turn = levels[0] % 100 in (1, 2), repeats.mean() <= 4 and np.diff(levels).max() <= 3
    signs = 2 * by_design + int(from_one) + int(in_turn) + int(from_one and levels[-1] >= 20)
    years = 1900 < levels[0] < levels[-1] < 2040 and (not from_one or np.ptp(levels) < len(levels))
    return bool(signs >= 3 and not years)


def _runs_on(values: Array, y: Array, step: float) -> bool:
    """Whether each class takes up where another left off, or just after a hundred. A measurement leaves a gap."""
    order = np.argsort(values)
    steps, seams = np.diff(values[order]), np.flatnonzero(np.diff(y[order]))
    # Among people, no seam may be wider than the steps within a class.
    widest = 10 * step if steps.all() else np.clip(np.delete(steps, seams).max(initial=0), 2, 4)
    # Where many values repeat, it is telling enough that each keeps to one class. Otherwise classes must come in runs.
    runs = np.diff(seams, prepend=-1, append=len(y) - 1)
    telling = np.mean(steps == 0) >= 0.2 or runs.min() >= (3 if len(runs) == len(np.unique(y)) else 5)
    starts = values[order[seams + 1]]
    anew = (starts >= 100) & (starts % 100 <= 5) & (step <= 3)
    return bool(telling and ((steps[seams] > 0) & ((steps[seams] <= widest) | anew)).all())
