"""From the label column to classes."""

import re

import numpy as np
import pandas as pd

from ..maths import Array
from ..text import counted, quoted, some
from .numbers import NO_LABEL, coded_missing

EXCEL_ERROR = re.compile(r"#[A-Z/0]+[!?]")


def read_labels(cells: pd.Series, notes: list[str]) -> tuple[Array, Array]:
    """The different labels, and each row's number among them. Number 0 is for none, and 1 and 1.0 are one label."""
    codes, typed = pd.factorize(cells.to_numpy(), use_na_sentinel=False)
    texts = [re.sub(r"^([-+]?\d+)([.,]0{1,2}|\.0{4,})$", r"\1", " ".join(str(text).split())) for text in typed]
    numbers, sizes = pd.to_numeric(texts, errors="coerce").astype(float), np.bincount(codes)
    # 99 beside 1 and 2 is a gap, unless it has rows enough for a class. −1 is always a class, and −99 never.
    gaps = coded_missing(numbers) & ((numbers < -1) | ((numbers > 0) & (2 * sizes < np.median(sizes))))
    usual = {texts[i].casefold(): i for i in np.argsort(sizes)}  # The commonest spelling of each.
    for i, text in enumerate(texts):
        if text not in NO_LABEL and text != (other := texts[j := usual[text.casefold()]]):
            # A rare CONTROL is a slip for a common control, but doubled letters such as Aa are genotypes.
            slip = 4 * sizes[i] <= sizes[j] and 2 * len(set(text.casefold())) > max(len(text), 2)
            texts[i], verb = (other, "Joined") if slip else (text, "Kept apart")
            notes.append(f"{verb} the labels {quoted(text)} and {quoted(other)}, which differ only in letter case.")
    gaps |= [text in NO_LABEL or bool(EXCEL_ERROR.fullmatch(text)) for text in texts]
    merged, labels = pd.factorize(np.array(["", *np.where(gaps, "", texts).tolist()], object))
    if len(labels) == 1:
        raise ValueError(f"Column {quoted(cells.name)} is empty, so it names no classes.")
    return labels, merged[1:][codes]


def as_classes(name: str, labels: Array, y: Array, lines: Array, notes: list[str]) -> pd.Series:
    """The labels, as integers if all are whole numbers and otherwise as text."""
    sizes = np.bincount(y, minlength=len(labels))
    found = labels[sizes > 0]
    if len(found) == 0:
        raise ValueError("No row has both a label and a number for every feature.")
    if len(found) == 1:
        raise ValueError(f"Column {quoted(name)} has only one class, {quoted(found[0])}. A classifier needs two.")
    fractions = sum(bool(re.fullmatch(r"-?\d*[.,]\d+", text)) for text in found)
    if len(found) > max(len(y) / 2, 10) or len(found) == len(y) or fractions > 10:
        problem = f"Column {quoted(name)} has {len(found):,} different values in {counted(len(y), 'row')}"
        raise ValueError(f"{problem}, so it names no classes. Choose one that does, and give every row its label.")
    if lone := [f"{quoted(labels[y[i]])} on line {lines[i]}" for i in np.flatnonzero(sizes[y] == 1)]:
        notes.append(f"Kept a class of one row, which may be a slip or a total: {some(lone)}.")
    whole = all(re.fullmatch(r"[-+]?\d{1,15}", text) for text in found)
    return pd.Series(list(map(int if whole else str, found)), name=name).take((np.cumsum(sizes > 0) - 1)[y])
