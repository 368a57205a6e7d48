"""Judge a column: does it measure the cases, or does it only name them, date them or repeat their label?"""

import re
from collections import defaultdict

import numpy as np

from ..maths import Array
from ..text import counted, quoted, some
from .layout import own_name
from .numbers import NO_LABEL, Column

NO_NUMBERS = ("text or date", "empty")
AN_ID = "row-number or Id"
DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
# Names settle what values cannot: the weeks from 1 to 40 look just like row numbers. Most columns have none of these.
ID = re.compile(r"(.* )?id( .*)?|(subj|subject|participant|patient|person|speaker|respondent)( (no|nr|num|number))?")
COUNTER = re.compile(r"#|index|unnamed 0|(row|case|sample|obs|run|trial|rep)( ?names?)?|(.* )?(no|nr|num|number)")
MEASURE = re.compile(
    r"\b(dose|time|hour|day|week|month|year|count|score|age|income|salary|price|mass|weight|length|width|height)s?\b"
    r"| ([cmk]?m|[mk]?g|ml|m?s|min|eur|usd)$"  # A unit.
)


def choose_features(
    columns: list[Column], names: list[str], kept: list[str], y: Array, cases: Array, notes: list[str]
) -> list[Column]:
    """The columns to use, judged on the `cases`. `names` are those of the whole table."""
    features, unused, headed = [], defaultdict(list), any(map(own_name, names))
    for column in columns:
        first, rows = column.name == names[0], cases & ~np.isnan(column.values)
        words = re.findall(r"#|[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", own_name(column.name)))  # As in birdID.
        name = " ".join(words).lower() or "index" * (first and headed)  # As R and pandas leave it unnamed.
        kind = column.fault or _no_measurement(column.values[rows], y[rows], name, first)
        if column.name in kept or not kind:
            features.append(_as_0_and_1(column, cases, notes) if column.fault in NO_NUMBERS else column)
        elif own_name(column.name) or kind != "empty":
            unused[kind].append(column)
            an_id = kind == AN_ID or bool(ID.fullmatch(name))
            if kind not in ("empty", "mostly empty") and _shared(column, y, cases, an_id):
                advice = f"give groups={column.name!r} here, and groups=X.index to compare."
                notes.append(f"Several rows share a value of {quoted(column.name)}. To keep them in one fold, {advice}")
    for kind, found in unused.items():
        shown = (quoted(c.name) + (f" ({c.first(c.stray)})" if kind == "partly text" else "") for c in found)
        possible = [c.name for c in found[:30] if c.fault not in NO_NUMBERS or len(_words(c, cases)) == 2]
        remedy = f" To override that, give keep={possible}." if possible else ""
        notes.append(f"Left out {counted(len(found), f'{kind} column')}: {some(shown, 30)}.{remedy}")
    if not features:
        raise ValueError("No column of numbers is left to use as a feature.")
    return features


def _shared(column: Column, y: Array, cases: Array, an_id: bool) -> bool:
    """Whether a column seems to say which rows are one person's: it is an Id, or it splits up each class."""
    (person, people), y = column.cells[cases].factorize(use_na_sentinel=False), y[cases]
    return 2 < len(people) <= 0.8 * len(y) and (an_id or (len(people) > 2 * len(np.unique(y)) and _decides(person, y)))


def _words(column: Column, cases: Array) -> list[str]:
    return sorted(set(map(str.casefold, {str(cell).strip() for cell in column.cells[cases].unique()[:99]} - NO_LABEL)))


def _as_0_and_1(column: Column, cases: Array, notes: list[str]) -> Column:
    if len(words := _words(column, cases)) != 2:
        found = some(map(quoted, words)) or "nothing"
        raise ValueError(f"keep= needs a column of numbers or of two words, and {quoted(column.name)} holds {found}.")
    notes.append(f"In {quoted(column.name)}, {quoted(words[0])} is 0 and {quoted(words[1])} is 1.")
    return Column(column.cells.str.strip().str.casefold().map({words[0]: 0.0, words[1]: 1.0}), cases)


def _no_measurement(values: Array, y: Array, name: str, first: bool) -> str | None:
    """What a column of numbers is, if it measures nothing."""
    if re.search(r"\b(date|timestamp)$", name) or all(DATE.fullmatch(f"{value:.10g}") for value in values):
        return "text or date"
    if _decides(y, values) and np.ptp(values) > 0 and len(y) >= 3 * len(np.unique(y)):
        return "recoded label"
    whole = len(values) > 1 and (values == values.round()).all()
    an_id = whole and (ID.fullmatch(name) or (not MEASURE.search(name) and _is_id(values, y, name, first)))
    return AN_ID if an_id else None


def _decides(group: Array, values: Array) -> bool:
    """Whether each group has one value."""
    value_of = np.zeros(group.max() + 1)
    value_of[group] = values
    return np.array_equal(value_of[group], values)


def _is_id(values: Array, y: Array, name: str, first: bool) -> bool:
    """Whether whole numbers count the rows, or run on from class to class, or are codes in the first column."""
    (levels, repeats), n, moves = np.unique(values, return_counts=True), len(values), np.diff(values)
    in_ones = max(np.mean(moves == 1), np.mean(moves == -1)) >= 0.8
    in_order = (moves >= 0).all() or (moves <= 0).all()
    if (len(levels) == n or in_ones) and COUNTER.fullmatch(name):
        return True
    if len(levels) < 5 or levels[0] < 0 or not (levels % 100).any():  # Too few to judge, negative, or rounded.
        return False
    step, span, usual = np.median(np.diff(levels)), np.ptp(levels), np.median(repeats)
    if len(levels) == n:
        packed = in_ones or step <= n / 20  # Measurements so close together would have had a tie.
        off_line = np.abs(levels - np.linspace(levels[0], levels[-1], n)).max() / span
        even = n >= 30 and off_line < 1.36 / n**0.5  # Kolmogorov's test of an even spread, at 5%.
        code = first and levels[0] >= 100_000 and (not name or (even and n >= 60))  # A price is not spread evenly.
        close = step <= (300 if even else 50)
        if packed or code or (close and even and first and in_order):
            return True
        if not close or not _runs_on(values, y, step, 8 * step):
            return False
        # Evenly spread, each class spans √12 = 3.5 deviations, and bells span more. Few shuffled rows cannot show it.
        flat = span < 3.7 * sum(values[y == k].std(ddof=1) for k in np.unique(y))
        return bool((step <= 3 and n >= 12) or (flat and (n >= 24 or in_order)))
    # Numbers that repeat are mostly a count or a dose. People have equally many rows, or a few each from number 1 on.
    equal = 1 < usual < len(levels) / 2 and np.mean(repeats == usual) >= 0.75
    from_one = levels[0] % 10 in (1, 2) and (levels[-1] >= 20 or (first and in_order)) and not 1900 < levels[-1] < 2030
    people = step <= 3 and (equal or (from_one and repeats.mean() <= 4 and np.diff(levels).max() <= 4))
    # Each class may count its own rows. A dose would go as far in one class as in another.
    restarts = in_ones and repeats[3 * len(levels) // 4] < repeats[0] == len(np.unique(y))
    return bool(restarts or (people and _runs_on(values, y, step, 4 if equal or len(levels) >= 20 else 2)))


def _runs_on(values: Array, y: Array, step: float, widest: float) -> bool:
    """Whether each class takes up where another left off, or just after a hundred. A measurement leaves a gap."""
    order = np.argsort(values)
    seams = np.flatnonzero(np.diff(y[order])) + 1
    ends, starts, runs = values[order[seams - 1]], values[order[seams]], np.diff([0, *seams, len(y)])
    anew = (starts >= 100) & (starts % 100 <= 5) & (step <= 3)
    return bool(runs.min() >= 3 and ((starts > ends) & ((starts - ends <= widest) | anew)).all())
