"""Judge a cell by its column: which number it is, however it is written, or whether it stands for none."""

import re
from math import isfinite, nan
from string import ascii_lowercase

import numpy as np
import pandas as pd

from ..maths import Array
from ..text import quoted

# What spreadsheets, R, Stata and SPSS write for no value. A class may be called None, Na or -, but a number may not.
NO_LABEL = {"", "?", ".", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "#N/A", "#NULL!", r"\N"}
NO_LABEL |= {f".{letter}" for letter in ascii_lowercase}
MISSING = re.compile(r"[-–—.?*]*|\.[a-z]|n[./]?[ad]\.?|nan|#?null!?|none|missing|<na>|#n/a|\\n", re.IGNORECASE)
NINES = [99, 999, 9999, 99999, 999999, 99.9, 99.99, 999.9, 999.99, 9999.9, 777, 888, 8888, 997, 998, 9998]
CODES = np.array([-1, -9, -77, -88, -98, *NINES, *np.negative(NINES)])
PLAIN = re.compile(r"-?\d{1,99}(\.(?!\d{3}$)\d+)?")
DOUBTFUL = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 is a fraction in Paris and thousands in London.
UNIT = re.compile(r"[$€£¥₹] ?(?=[-+.,\d])|(?<=\d) ?(?:[$€£¥₹%°/]|[^\W\d_]){1,6}$")
NUMBER = re.compile(r"[-+]?(?=\.?\d)(\d*(\.\d*)?([eE][-+]?\d+)?|[1-9]\d{0,2}([, '’]\d\d\d?)*[, '’]\d{3}(\.\d*)?)")
SWAP = str.maketrans(".,", ",.")


def read_number(text: str) -> tuple[float, str, str]:
    """The value or NaN, the decimal mark that the spelling proves, and the unit. A doubtful mark follows a "?"."""
    if PLAIN.fullmatch(text):
        return float(text), "." * ("." in text), ""
    text = " ".join(text.split()).replace("−", "-").replace("–", "-").removeprefix("'")
    text = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", text)  # As accountants write a minus.
    text, unit = UNIT.sub("", text, count=1), "".join(UNIT.findall(text)).strip()
    if DOUBTFUL.fullmatch(text):
        return float(text.replace(",", ".")), "?" + text[-4], unit
    for mark, spelt in ((".", text), (",", text.translate(SWAP))):
        if NUMBER.fullmatch(spelt) and isfinite(value := float(re.sub("[, '’]", "", spelt))):
            return value, mark * ("." in text or "," in text), unit
    return nan, "", ""


def kind(text: str) -> int:
    """1 for a number, 0 for a gap and −1 for a word."""
    return 0 if MISSING.fullmatch(text.strip()) else 1 if isfinite(read_number(text)[0]) else -1


def decimal_marks(seen: set[str], sep: str | None) -> set[str]:
    """The decimal marks of a file, given those that `read_number` has seen in it."""
    if sep is None:  # A workbook stores its numbers with points, however they were typed.
        return seen & {","}
    # Semicolons and tabs are what decimal commas are saved with. Elsewhere, points that have no rival are decimal.
    return seen & {".", ","} or ({"."} if sep not in ";\t" and "?," not in seen else set())


def coded_missing(values: Array) -> Array:
    """Which values are codes such as −99 that lie further from the others than those lie from each other."""
    at_an_end = np.fmin.reduce(values) in CODES or np.fmax.reduce(values) in CODES
    if not at_an_end or len(others := values[~np.isin(values, CODES) & ~np.isnan(values)]) < 2:
        return np.zeros(len(values), bool)
    low, high = others.min(), others.max()
    gap = np.maximum(low - CODES, CODES - high)
    far = gap > np.maximum(max(high - low, 5), abs(CODES) / 4)
    only_negative = (CODES < 0) & (low >= 0) & ((CODES < -9) | (gap > max(2 * others.std(), 2)))
    return np.isin(values, CODES[(far | only_negative) & (low < high)])


def example(cells: pd.Series, rows: Array) -> str:
    """The first of these cells, for a message."""
    return quoted(text) if pd.notna(cell := cells.iloc[rows.argmax()]) and (text := str(cell).strip()) else "a gap"


class Column:
    """A column's `cells`, by line, and their `values`. A value is NaN where it is missing, or is `stray` text."""

    def __init__(self, cells: pd.Series, labelled: Array) -> None:
        self.name, self.cells, self.unit = cells.name, cells, ""
        self.marks = np.full(len(cells), "")  # Each row's mark, as `read_number` gives it.
        self.seen: set[str] = set()  # The different marks among the numbers.
        if cells.dtype.kind != "O":  # pandas has read it.
            self.stray = np.isinf(values := cells.to_numpy(float))
            self.values = np.where(self.stray, nan, values)
        elif all(kind(str(text)) < 0 for text in cells.to_numpy()[:: len(cells) // 200 + 1]):
            self.values, self.stray = np.full(len(cells), nan), np.ones(len(cells), bool)  # No need to read them all.
        else:
            codes, texts = pd.factorize(cells.to_numpy(), use_na_sentinel=False)
            values, marks, units = map(np.array, zip(*map(read_number, map(str, texts)), strict=True))
            self.unit = pd.Series(units[codes[~np.isnan(values[codes])]]).mode().get(0, "") if any(units) else ""
            values[units != self.unit] = nan  # A lone 5% or 5 cm among plain numbers is stray.
            self.seen = set(marks[~(stray := np.isnan(values))].tolist())
            stray[stray] = [kind(str(text)) != 0 for text in texts[stray]]
            self.values, self.marks, self.stray = values[codes], marks[codes], stray[codes]
        numbers, words = np.count_nonzero(labelled & ~np.isnan(self.values)), np.count_nonzero(labelled & self.stray)
        faults = {
            "text or date" if words else "empty": numbers <= words,
            "partly text": words > max(2, numbers / 10),  # Too many to be slips.
            "mostly empty": 2 * (numbers + words) < np.count_nonzero(labelled),  # It would cost most rows.
        }
        self.fault = next((fault for fault, found in faults.items() if found), None)

    def first(self, rows: Array) -> str:
        """The first of these cells, and where it is."""
        return f"{example(self.cells, rows)} on line {self.cells.index[rows.argmax()]}"

    def settle(self, decimal: str | None, file_marks: set[str]) -> Array:
        """The final values. One such as 1,234 follows `decimal`, or else its column, or else the file."""
        if self.seen & {"?.", "?,"}:
            own = self.seen & {".", ","}
            marks = {decimal} if decimal else own or file_marks
            doubtful = np.isin(self.marks, ["?.", "?,"]) & ~np.isnan(self.values)
            thousands = doubtful & ~np.isin(self.marks, [f"?{mark}" for mark in marks])
            sure = np.abs(self.values[~doubtful & ~np.isnan(self.values) & ~coded_missing(self.values)])
            # 1,234 among 1.2 and 1.3 may be a slip of the finger. And whoever writes 950 does not write 1.25 as 1.250.
            odd = thousands.any() and (sure < 100).all() if own else not thousands.any() and len(sure) > 0
            if not decimal and (len(marks) != 1 or odd):
                cell = self.first(thousands if thousands.any() else doubtful)
                ask = 'Say which mark starts the decimals, with decimal="." or decimal=",".'
                raise ValueError(f"In column {quoted(self.name)}, {cell} could be a fraction or thousands. {ask}")
            self.values[thousands] = (self.values[thousands] * 1000).round()
        self.values[coded_missing(self.values)] = nan
        self.values /= 100 if self.unit == "%" else 1
        return self.values
