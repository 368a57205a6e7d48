"""Read a student's own table: which columns are features, which rows are cases, and what the classes are."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ..maths import Array
from ..text import counted, quoted, some
from .cells import Grid
from .columns import choose_features
from .labels import as_classes, read_labels
from .layout import find_column, find_table
from .numbers import Column, decimal_marks, example
from .summaries import summary_rows

Columns = str | int | Sequence[str | int]


def read_table(
    path: str | Path,
    label: str | int | None = None,
    keep: Columns = (),
    *,
    drop: Columns = (),
    groups: str | int | None = None,
    sheet: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> tuple[pd.DataFrame, pd.Series]:
    """The numeric columns X and the classes y of a CSV, TSV, text, ARFF or .xlsx file.

    A column is given by its name in any letter case, or its position from 0. Those in `keep` are used whatever they
    look like, and two words become 0 and 1. The column `groups` becomes the index, for `compare(groups=X.index)`.
    One UserWarning says what was left out. The other options are for when a message asks for one.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ","; got {decimal!r}.')
    if sep is not None and not (isinstance(sep, str) and len(sep) == 1 and sep.isascii() and sep not in '"\r\n'):
        raise ValueError(f'sep must be one character, such as ";" or " "; got {sep!r}.')
    path = Path(path).expanduser()
    notes: list[str] = []
    try:
        grid = Grid(path, notes, "\t;|, ", sheet, sep, encoding)
        sep = grid.sep  # At once, since a wrong one is often why no table is found.
        table = find_table(grid, label, decimal, notes)
        (target,), kept, dropped, grouping = (
            [find_column(list(table), column) for column in np.array(given, dtype=object, ndmin=1)]
            for given in ([label], keep, drop, () if groups is None else groups)
        )
        labels, y = read_labels(table[target], notes)
        labelled, set_aside = y > 0, {target, *grouping, *dropped}
        columns = [Column(cells, labelled) for name, cells in table.items() if name not in set_aside]
        numeric = [column for column in columns if column.name in kept or not column.fault]
        marks = decimal_marks(grid.marks.union(*(column.seen for column in numeric)), sep)
        values = [column.settle(decimal, marks) for column in numeric]
        summary = summary_rows(values, y, labels) if values else np.zeros(len(y), bool)
        cases = labelled & ~summary
        features = choose_features(columns, list(table), kept, y, cases, notes)
        usable = _usable_rows(features, table[target], y, summary, notes)
        for k in np.flatnonzero(np.bincount(y, usable) == 0)[:30]:
            _lose_class(labels[k], cases & (y == k), features, kept, notes)
        classes = as_classes(target, labels, y[usable], table.index[usable], notes)
    except ValueError as error:  # What was left out on the way is often the cause.
        if sep in (";", "|", " "):
            notes.append(f"The columns were parted at {sep!r}. If that is wrong, give sep=.")
        raise ValueError("\n".join([f"{path.name}: {error}", *notes])) from None
    index = pd.Index(table[grouping[0]][usable]) if grouping else None
    X = pd.DataFrame({column.name: column.values[usable] for column in features}, index=index)
    if notes:
        size = f"{path.name}: using {counted(len(X), 'row')} and {counted(X.shape[1], 'feature')}."
        warnings.warn("\n".join([size, *notes]), stacklevel=2)
    return X, classes.set_axis(X.index)


def _usable_rows(features: list[Column], label: pd.Series, y: Array, summary: Array, notes: list[str]) -> Array:
    """Which rows are cases with a number for every feature."""
    usable = np.ones(len(y), bool)
    faults = {
        "that summed up others": [(label, summary)],
        "with a cell that is not a number": [(column.cells, column.stray) for column in features],
        "with a missing value": [(column.cells, np.isnan(column.values)) for column in features],
        "with no label": [(label, y == 0)],
    }
    for why, places in faults.items():
        if found := [(cells, left) for cells, rows in places if (left := rows & usable).any()]:
            lost = np.any([rows for _, rows in found], axis=0)
            examples = some(f"{example(cells, rows)} in {quoted(cells.name)}" for cells, rows in found)
            where = f"{'line' if lost.sum() == 1 else 'lines'} {some(label.index[lost])}"
            notes.append(f"Left out {counted(lost.sum(), 'row')} {why}, on {where}: {examples}.")
            usable &= ~lost
    return usable


def _lose_class(label: str, rows: Array, features: list[Column], kept: list[str], notes: list[str]) -> None:
    """Ask what to do about a class whose every row has a gap, unless `keep` has answered."""
    gaps = np.array([np.isnan(column.values[rows]).sum() for column in features])
    if gaps.min() == rows.sum() > 1:  # One such row is a footnote.
        notes.append(f"No row of class {quoted(label)} has any number, so the class is left out.")
    elif gaps.min() < rows.sum():
        blamed = [features[j].name for j in np.flatnonzero(2 * gaps >= gaps.max())]
        loss = f"Gaps in {some(map(quoted, blamed))} leave class {quoted(label)} with no rows."
        if rows.sum() > 1 and not set(blamed) <= set(kept):
            raise ValueError(f"{loss} Give drop={blamed} to keep the class, or keep={blamed} to do without it.")
        notes.append(f"{loss} To keep the class, give drop={blamed}.")
