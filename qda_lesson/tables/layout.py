"""Find the table in a grid of cells: its header, its edges, and the column that has a given name."""

import re
from collections import Counter
from itertools import pairwise
from math import isnan

import numpy as np
import pandas as pd

from ..maths import Array
from ..text import counted, quoted, some, tidy
from .cells import Grid
from .numbers import decimal_marks, kind, read_number

HEAD = 200  # The lines that are searched for a header.


def find_table(grid: Grid, label: object, decimal: str | None, notes: list[str]) -> pd.DataFrame:
    """The rows below the header, by line. Each column has a name of its own, such as "column 2"."""
    sample = grid.rows(nrows=HEAD if grid.width <= HEAD else 25)
    head = np.vectorize(str.strip, [object])(sample.to_numpy())
    written = head != ""
    head, lines = head[written.any(axis=1)], sample.index[written.any(axis=1)]
    if len(occupied := np.flatnonzero(written.any(axis=0)).tolist()) < 2:
        raise ValueError('Found fewer than two columns. If there are more, name what parts them, as in sep=";".')
    top, has_header = _top(head[:, np.union1d(occupied[:100], occupied[-100:])], label)  # A wide table's ends will do.
    if top:
        notes.append(f"Skipped {counted(top, 'line')} above the table, starting {quoted(' '.join(head[0]).strip())}.")
    names = [" ".join(cell.split()) if has_header else "" for cell in head[top]]
    # A label such as 1.10 must stay as written, and says nothing of how the numbers are.
    measured = [j for i, j in enumerate(occupied) if label not in (i, i - len(occupied)) and not _is(names[j], label)]
    rows = _body(grid, lines[top] - (not has_header), {j: head[top + 1 :, j] for j in measured}, decimal)

    filled = np.array([pd.notna(cells := rows[j].to_numpy()) & (cells != "") for j in rows])
    used, counts = filled.any(axis=0), filled.sum(axis=1)
    if not used.any():
        raise ValueError("Found a header, but no rows below it.")
    last = np.flatnonzero((counts >= min(used.sum() / 2, counts.max())) | (rows.dtypes == "float64"))[-1]
    if has_header:
        names = _align(names, head[top + 1 :, : last + 1], label, grid)
        last = max(last, *(j for j, name in enumerate(names) if name))
    first = min(j for j, name in enumerate(names) if name or counts[j])
    if has_header and rows[first].dtype.kind == "O":  # Files that were pasted together must agree in their order.
        for line, row in rows[rows[first].isin(set(head[top]) - {"", head[top, first]})].iloc[:HEAD].iterrows():
            if set(row.dropna()) == set(head[top]):
                raise ValueError(f"Line {line} starts a second table, with its columns in another order.")
    # One separator too many moves every later cell of its row. So does a gap, where spaces part the columns.
    if (ragged := filled[last + 1 : last + 2].any(axis=0) | (grid.spaced & used & ~filled[last])).any():
        where = f"line {some(rows.index[ragged])}"
        notes.append(f"Left out {counted(ragged.sum(), 'row')} with too many or too few cells: {where}.")
    if filled[last + 1 :, ~ragged].any():
        notes.append("Left out the cells to the right of the table.")
    names, seen = names[first : last + 1], Counter(names)
    names = [f"{n} (column {j})" if n and seen[n] > 1 else n or f"column {j}" for j, n in enumerate(names)]
    table = rows.iloc[:, first : last + 1].set_axis(names, axis=1)
    return table if (used & ~ragged).all() else table[used & ~ragged]


def _body(grid: Grid, after: int, samples: dict[int, Array], decimal: str | None) -> pd.DataFrame:
    """The rows after a line. In a long file, pandas reads the columns whose `samples` leave no doubt."""
    if max(grid.length, grid.width) <= HEAD or grid.sep is None:
        return grid.rows(after)
    size = 20 if grid.width <= HEAD else 3
    read = {j: [mark for x, mark, _ in map(read_number, samples[j][-size:]) if not isnan(x)] for j in samples}
    seen = {j: set(marks) for j, marks in read.items() if 2 * len(marks) > size}
    marks = {decimal} if decimal else decimal_marks(set().union(*seen.values()), grid.sep)
    mark = "," if marks == {","} and grid.sep != "," else "."
    numeric = {j for j in seen if seen[j] == {""} or marks == {mark}}
    rows, grid.marks = grid.rows(after, numeric, decimal=mark), {mark for j in numeric if mark in seen[j]}
    # Only the text can tell what 1.250 or 1.000 means beside a whole number such as 950.
    unproven = (j for j in numeric if mark not in seen[j] and rows[j].dtype == float)
    unsure = {j for j in unproven if "" in seen[j] or rows[j].max() % 1 == 0}
    if unsure and f"{mark}000".encode() not in grid.data:  # Then whole values were written as whole numbers.
        unsure = {j for j in unsure if (rows[j] - rows[j].round()).any()}
    return grid.rows(after, numeric - unsure, decimal=mark) if unsure else rows


def _top(head: Array, label: object) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    kinds, filled = np.vectorize(kind)(head), head != ""
    cells = filled.sum(axis=1)
    comment = np.array([cell.startswith(("# ", "% ", "//")) for cell in head[:, 0]]) & (cells != cells[-3:].max())
    wide = (cells > max(np.median(cells) / 2, 1)) & ~comment
    arff_data = max((i for i, cell in enumerate(head[:, 0]) if cell.lower() == "@data"), default=0)
    wide[:arff_data] = False
    numeric = kinds[wide][wide.sum() // 2 :].sum(axis=0) > 0  # Judged on the later rows, which are surely data.
    score = kinds[:, numeric].sum(axis=1) if numeric.any() else kinds.sum(axis=1)
    # Details above a header can look like data too, but seldom three in a row.
    start = next((i for i in range(len(head)) if (wide & (score > 0))[i : i + 3].all()), len(head))
    words = {j: set(head[start + 1 :, j]) for j in np.flatnonzero(~numeric & filled[start + 1 :].any(axis=0))}
    used, headers = filled[start:].any(axis=0) | (start == len(head)), []
    for i in np.flatnonzero(wide[: start + 1]).tolist():
        named = any(_is(cell, label) for cell in head[i])
        new = [j for j, below in words.items() if head[i, j] not in below]
        # The names may be rising numbers, such as years. A new word in a column of few words then gives them away.
        rising = all(a < b for a, b in pairwise(read_number(text)[0] for text in head[i, kinds[i] > 0]))
        lone = rising and any(kinds[i, j] < 0 and 2 * len(words[j]) < len(head) - start - 1 for j in new)
        counting = cells[i] > 2 and head[i, filled[i]].tolist() == list(map(str, range(cells[i])))
        # Any two signs make a header: words above the numbers, the label's name, and words of its own.
        if sum([score[i] < 0, named, bool(new or not words)]) >= 2 or (i == wide.argmax() and (lone or counting)):
            # A row of units or of group names has fewer different cells than the header, and a title comes before it.
            headers.append((named, len(set(head[i, filled[i] & used])), i if numeric.any() else -i))
    return (abs(max(headers)[-1]), True) if headers else (int(wide.argmax()), False)


def _align(names: list[str], rows: Array, label: object, grid: Grid) -> list[str]:
    """Put each name over its own column, or refuse."""
    spare = max(j for j, name in enumerate(names) if name) + 1 - rows.shape[1]
    if spare == 1 and names[0] == "#" and grid.spaced:  # NumPy writes its header as a comment.
        return [*names[1:], ""]
    if spare == -1 and not (grid.sep == "," and _split_numbers(rows)):  # The label, or R's row names, have no name.
        if label == 0 or len({cell for cell in rows[:, 0] if cell.isdecimal() or kind(cell) < 1}) == len(rows):
            return ["", *names[:-1]]
        if label in (-1, rows.shape[1] - 1) and not grid.spaced:
            return names
    if spare < 0 or (spare > 0 and grid.spaced):
        raise ValueError(
            f"The header has {counted(rows.shape[1] + spare, 'name')}, but most rows have {rows.shape[1]} cells. "
            f"Name every column, and put double quotes round any name or value that contains the separator. "
            f"If {quoted(' '.join(names).strip())} is a title or a comment, delete it."
        )
    return [names[0].removeprefix("# "), *names[1:]]


def _split_numbers(rows: Array) -> bool:
    """Whether a comma may have cut 1,250 in two, or 1,5 in a file with no decimal points."""
    whole = [all(cell.lstrip("-").isdecimal() for cell in column) for column in rows.T]
    if whole[0] and (np.diff(rows[:, 0].astype(float)) > 0).all():  # Row numbers.
        return False
    points = any("." in cell and kind(cell) > 0 for cell in rows.flat)
    tails = [rows[:, j] for j in range(1, len(whole)) if whole[j - 1] and whole[j]]
    return any(not points or set(map(len, tail)) == {3} for tail in tails)


def _is(name: str, wanted: object) -> bool:
    """Whether a name is the one wanted, but for letter case, spaces and underscores."""
    return isinstance(wanted, str) and _key(name) == _key(wanted)


def _key(name: str) -> list[str]:
    return tidy(name).replace("_", " ").casefold().split()


def own_name(name: str) -> str:
    """A column's name in the file, without the number that `find_table` may have added."""
    return re.sub(r"^column \d+$| \(column \d+\)$", "", name)


def find_column(names: list[str], wanted: object) -> str:
    """A column's name, given that name in any letter case, or its position from 0."""
    if isinstance(wanted, int | np.integer) and not isinstance(wanted, bool) and -len(names) <= wanted < len(names):
        return names[wanted]
    found = [name for name in names if name == wanted]
    found = found or [name for name in names if _is(own_name(name), wanted)]
    if len(found) == 1:
        return found[0]
    problem = f"{len(found)} columns are named {wanted!r}." if found else f"There is no column {wanted!r}."
    problem = "Say which column holds the classes, with label=." if wanted is None else problem
    if not any(map(own_name, names)):
        raise ValueError(f"{problem} The table has no header, so give a position from 0 to {len(names) - 1}.")
    raise ValueError(f"{problem} The columns are {some((f'{j} {quoted(n)}' for j, n in enumerate(names)), 60)}.")
