"""From a file to a grid of cells. Rows keep the numbers that a spreadsheet would show, from 1."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Collection
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import pandas as pd
from charset_normalizer import from_bytes

from ..text import quoted, some, tidy
from .numbers import NO_LABEL

LIMITS = {"MB": 500, "cells": 100_000_000}  # One stray cell far to the right can make a small file a vast grid.
# A table has too few words to tell code pages apart. Offered more, the library misreads even these.
ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]


class Grid:
    """A file's cells. `sep` is None in a workbook, and `spaced` is true where an empty cell leaves no trace."""

    def __init__(
        self, path: Path, notes: list[str], separators: str, sheet: Any = None, sep: Any = None, encoding: Any = None
    ) -> None:
        if not path.is_file():
            problem = f"{path.absolute()} {'is not a file' if path.exists() else 'does not exist'}."
            raise FileNotFoundError(f'{problem} For a file in {Path.cwd()}, give its name alone: "{path.name}".')
        _check(path.stat().st_size / 1e6, "MB", "The file holds")
        data, self.notes, self.sep, self.spaced = path.read_bytes(), notes, None, False
        self.marks: set[str] = set()  # The decimal mark that the columns which pandas has read are seen to use.
        if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
            self.sheet = _read_sheet(data, sheet, notes)
            self.length, self.width = self.sheet.shape
            return
        text = _decode(data, encoding, notes)
        del data  # Its memory is reused, which is quicker than asking for more.
        lines = [line[0] for line in islice(re.finditer(".+", text), 2000)]
        self.sep = sep = sep or _separator("\n".join(lines[-40:])[-20_000:], separators)  # Past any title.
        widths = Counter(len(line.split()) if sep == " " else line.rstrip("\t").count(sep) + 1 for line in lines)
        # Doubled tabs only line the columns up, if the rows are more alike without them, and most are then full.
        closed = Counter(len(re.findall("[^\t]+", line)) for line in lines if sep == "\t")
        self.spaced = sep == " " or closed[max(closed, default=0)] > max(widths.values())
        text = re.sub("(?m)^\t+|(?<=\t)\t+", "", text) if self.spaced and closed else text
        # pandas takes the width from the first line, so we supply one. Its spare column shows which rows are too long.
        self.length, self.width = text.count("\n") + (text[-1] != "\n"), max(widths) + 1
        _check(self.length * self.width, "cells", "The table holds")
        self.data = f"{sep.join(map(str, range(self.width)))}\n{text}".encode()

    def rows(self, after: int = 0, numeric: Collection[int] = (), **options: Any) -> pd.DataFrame:
        """The rows after a line, as text. pandas is left to read any `numeric` column that holds only numbers."""
        if self.sep is None:
            return self.sheet.loc[after + 1 :].iloc[: options.get("nrows")]
        options |= {"sep": r"\s+" if self.sep == " " else self.sep, "skipinitialspace": True, "low_memory": False}
        options |= {"skiprows": range(1, after + 1), "skip_blank_lines": False, "usecols": range(self.width)}
        gaps = {""} if self.spaced or self.width > self.length else NO_LABEL  # Each mark costs time in each column.
        options |= {"keep_default_na": False, "na_values": dict.fromkeys(numeric, gaps)}
        as_text = {str(j): object for j in range(self.width) if j not in numeric} if numeric else object
        try:
            rows = pd.read_csv(BytesIO(self.data), dtype=as_text, index_col=False, **options)
        except pd.errors.ParserError as error:
            opened = re.search(r"inside string starting at row (\d+)", str(error))
            raise ValueError(f"Line {opened[1]} opens a quotation mark, never closed." if opened else error) from None
        rows.index, rows.columns = rows.index + after + 1, range(self.width)
        if "nrows" not in options and after + len(rows) < self.length:  # Some cell spans lines. It may hide whole rows.
            hidden = rows.map(lambda cell: "\n" in str(cell) and cell.count(self.sep) >= self.width - 2).any(axis=1)
            note = f'Read several lines as one cell, from line {some(rows.index[hidden][:1])}. Is a " astray there?'
            if hidden.any() and note not in self.notes:  # A long file may be read twice.
                self.notes.append(note)
        return rows


def _check(size: float, unit: str, subject: str) -> None:
    if size > LIMITS[unit]:
        raise ValueError(f"{subject} more than the limit of {LIMITS[unit]:,} {unit}. Save a part of it as a new file.")


def _decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    guess = None if encoding else from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf")).best()
    try:
        text = data.decode(encoding) if encoding else str(guess)
    except LookupError:
        raise ValueError(f'There is no encoding {encoding!r}. Try "utf-8" or "cp1252".') from None
    if (guess is None and not encoding) or len(re.findall("[\1-\6\x0e-\x19]", text[:4000])) > 10:
        raise ValueError("This is not a text file or an .xlsx workbook. Save it as CSV UTF-8, or give its encoding=.")
    if guess and guess.encoding == "cp1252" and (word := re.search(r"\w{0,20}[^\0-\x7f]\w*", text)):
        notes.append(f"Guessed the encoding cp1252, which reads {quoted(word[0])}. If that is wrong, give encoding=.")
    if not re.search(r"\w", text):
        raise ValueError("The file is empty.")
    return tidy(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)


def _separator(text: str, separators: str) -> str:
    """The sniffer chooses among those that most lines have. If two fit, the earlier wins, as in "1,5;2,5"."""
    commas_in_numbers = len(re.findall(r'(?<![^\s;|"])-?\d+,\d[^\s,.;|"]*(?![^\s;|"])', text))
    counts = {sep: text.count(sep) - commas_in_numbers * (sep == ",") for sep in separators}
    sniffer = csv.Sniffer()
    sniffer.preferred = offered = [sep for sep in separators if 2 * counts[sep] > text.count("\n")] or [","]
    try:
        return sniffer.sniff(text, "".join(offered).strip(" ") or " ").delimiter  # Beside another, spaces part words.
    except csv.Error:  # None fits every line.
        return offered[0]


def _read_sheet(data: bytes, name: str | None, notes: list[str]) -> pd.DataFrame:
    from openpyxl import load_workbook, utils  # Slow to import, and most files are text.

    try:
        _check(sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) / 1e6, "MB", "The workbook unpacks to")
        with warnings.catch_warnings(action="ignore"):  # They are about styles, which we do not read.
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheet, rows, width = _choose_sheet(book, name, notes), {}, 0
            for line, row in enumerate(sheet.rows, start=1):
                if filled := [j for j, cell in enumerate(row) if cell.value is not None]:
                    rows[line], width = list(map(_as_text, row[: filled[-1] + 1])), max(width, filled[-1] + 1)
                    _check(len(rows) * width, "cells", "The sheet holds")
        merged = re.findall(rb'mergeCell ref="(\w+:\w+)"', sheet._get_source().read())  # Read-only mode omits them.
    except (ValueError, MemoryError):
        raise
    except Exception as error:  # A damaged zip of XML files can fail in a dozen ways.
        raise ValueError("This is an old .xls workbook, or is locked or damaged. Save it as .xlsx or CSV.") from error
    cells = pd.DataFrame([row + [""] * (width - len(row)) for row in rows.values()], index=list(rows), dtype=object)
    for left, top, _, bottom in map(utils.range_boundaries, map(bytes.decode, merged)):
        if top in rows and left <= width:  # A cell that is merged down several rows belongs to each of them.
            cells.loc[top:bottom, left - 1] = cells.loc[top, left - 1]
    return cells


def _choose_sheet(book: Any, name: str | None, notes: list[str]) -> Any:
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
    if not (sheets := {sheet.title: sheet for sheet in book.worksheets if any(map(any, sheet.values))}):
        raise ValueError("The workbook is empty.")
    if name is None:
        name = min(sheets, key=lambda title: sheets[title].sheet_state != "visible")
        if others := [quoted(title) for title in sheets if title != name]:
            notes.append(f"Read the sheet {quoted(name)}, and not {some(others)}. To choose, give sheet=.")
    if name not in sheets:
        raise ValueError(f"No sheet with data is named {name!r}. The sheets are {some(map(quoted, sheets), 30)}.")
    return sheets[name]


def _as_text(cell: Any) -> str:
    text = "" if cell.value is None else tidy(str(cell.value))
    if isinstance(cell.value, int) and cell.has_style and not cell.number_format.strip("0"):
        return text.zfill(len(cell.number_format))  # An Id that is shown with leading zeros.
    return text + "0" if isinstance(cell.value, float) and text[-4:-3] == "." else text  # 1.2340 cannot be thousands.
