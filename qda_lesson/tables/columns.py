"""Judge a column: does it measure the cases, or does it only name them, date them or repeat their label?"""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

from ..maths import Array
from ..text import counted, quoted, some
from .ids import ID, is_id
from .layout import own_name
from .numbers import NO_LABEL, Column

DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
AN_ID = "row-number or Id"


def choose_features(
    columns: list[Column], names: list[str], kept: list[str], y: Array, cases: Array, notes: list[str]
) -> list[Column]:
    """The columns to use, judged on the `cases`. `names` are those of the whole table."""
    features, unused, headed = [], defaultdict(list), any(map(own_name, names))
    for column in columns:
        first = column.name == names[0]
        name = _plain(own_name(column.name)) or "index" * (first and headed)  # As R and pandas leave it unnamed.
        # Summaries count at first, since a column that they made unreadable has not been settled.
        kind = unreadable(column, y > 0) or unreadable(column, cases)
        kind = kind or _no_measurement(column.values, name, first, y, cases)
        if column.name in kept or not kind:
            features.append(column if _holds_numbers(column, cases) else _as_0_and_1(column, cases, notes))
        elif own_name(column.name) or kind != "empty":
            unused[kind].append(column)
            if _shared_by_rows(column.cells[cases], y[cases], kind == AN_ID or bool(ID.fullmatch(name))):
                advice = f"give groups={column.name!r} here, and groups=X.index to compare."
                notes.append(f"Several rows share a value of {quoted(column.name)}. To keep them in one fold, {advice}")
    for kind, found in unused.items():
        shown = (quoted(c.name) + (f" ({c.first(c.stray)})" if kind == "partly text" else "") for c in found)
        possible = [c.name for c in found[:30] if _holds_numbers(c, cases) or len(_words(c, cases)) == 2]
        remedy = f" To override that, give keep={possible}." if possible else ""
        notes.append(f"Left out {counted(len(found), f'{kind} column')}: {some(shown, 30)}.{remedy}")
    if not features:
        raise ValueError("No column of numbers is left to use as a feature.")
    return features


def unreadable(column: Column, cases: Array) -> str | None:
    """What a column is, if too few of its cells are numbers."""
    numbers, stray = np.count_nonzero(cases & ~np.isnan(column.values)), np.count_nonzero(cases & column.stray)
    if numbers <= stray:
        return "text or date" if stray else "empty"
    if stray > max(2, numbers / 10):  # Too many to be slips.
        return "partly text"
    return "mostly empty" if 2 * (numbers + stray) < np.count_nonzero(cases) else None  # It would cost most rows.


def _holds_numbers(column: Column, cases: Array) -> bool:
    return unreadable(column, cases) not in ("text or date", "empty")


def _no_measurement(values: Array, name: str, first: bool, y: Array, cases: Array) -> str | None:
    """What a column of numbers is, if it measures nothing."""
    if not (rows := cases & ~np.isnan(values)).all():
        values, y = values[rows], y[rows]
    if re.search(r"\b(date|timestamp)$", name) or all(DATE.fullmatch(f"{value:.10g}") for value in values):
        return "text or date"
    if _decides(y, values) and np.ptp(values) > 0 and len(y) >= 3 * len(np.unique(y)):
        return "recoded label"
    return AN_ID if is_id(values, y, name, first) else None


def _decides(group: Array, values: Array) -> bool:
    """Whether each group has one value."""
    value_of = np.zeros(group.max() + 1)
    value_of[group] = values
    return np.array_equal(value_of[group], values)


def _shared_by_rows(cells: pd.Series, y: Array, an_id: bool) -> bool:
    """Whether a column seems to say which rows are one person's: it is an Id, or it splits up each class."""
    person, people = pd.factorize(cells.to_numpy(), use_na_sentinel=False)
    return 2 < len(people) <= 0.8 * len(y) and (an_id or (len(people) > 2 * len(np.unique(y)) and _decides(person, y)))


def _words(column: Column, cases: Array) -> list[str]:
    return sorted(
        {word.casefold() for cell in column.cells[cases].unique()[:99] if (word := str(cell).strip()) not in NO_LABEL}
    )


def _as_0_and_1(column: Column, cases: Array, notes: list[str]) -> Column:
    if len(words := _words(column, cases)) != 2:
        found = some(map(quoted, words)) or "nothing"
        raise ValueError(f"keep= needs a column of numbers or of two words, and {quoted(column.name)} holds {found}.")
    notes.append(f"In {quoted(column.name)}, {quoted(words[0])} is 0 and {quoted(words[1])} is 1.")
    return Column(column.cells.str.strip().str.casefold().map({words[0]: 0.0, words[1]: 1.0}))


def _plain(name: str) -> str:
    """Such as "bird id" for birdID or Bird_Id."""
    return " ".join(re.findall(r"#|[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
