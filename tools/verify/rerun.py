"""Run a notebook afresh, and hold its prose, its pictures and the docs that quote it to the result."""

import json
from collections.abc import Iterator
from pathlib import Path

from nbformat.v4 import new_code_cell

from .. import ROOT
from ..blanks import SOLUTION
from ..notebooks import built, execute, read, short, sources
from . import pictures
from .ties import Tie, ties

# Runs as a last cell. Each expression gives a flat list, or the text of its error.
PROBE = """
import json, numpy as np
def _flat(value):
    if isinstance(value, (tuple, list)):
        return [number for part in value for number in _flat(part)]
    return [None] if value is ... else np.asarray(value).ravel().tolist()
def _value(expression):
    try:
        return _flat(eval(f"[{expression}]", globals())) if expression else []
    except Exception as error:
        return repr(error)
print(json.dumps([_value(expression) for expression in EXPRESSIONS]))
"""


def pages() -> list[Path]:
    """The Markdown files that people write. figures/captions.md is generated from the figures."""
    return [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def page_ties() -> list[tuple[str, Tie]]:
    return [(short(page), tie) for page in pages() for tie in ties(page.read_text(encoding="utf-8"))]


def untied_in_pages() -> Iterator[str]:
    notebooks = {source.name[:2] for source in sources()}
    for page, tie in page_ties():
        if tie.notebook not in notebooks:
            stray = [f"expected `{tie.expression}` to name a notebook, as in <!-- 02 = … -->, found none"]
            for fault in stray if tie.expression else tie.faults([]):
                yield f"{page}: {fault}. Mend: edit the page, as docs/authoring.md says, then make test"


def stale(source: Path) -> Iterator[str]:
    notebook, number = read(source), source.name[:2]
    rebuild = f"make notebooks ONLY={number}"
    claims = [
        (f"{short(source)}, cell {n}", tie, f"correct the text or its tie, then {rebuild}")
        for n, cell in enumerate(notebook.cells)
        if cell.cell_type == "markdown"
        for tie in ties(cell.source)
    ]
    mend = "correct the text or its tie, then make test"
    claims += [(page, tie, mend) for page, tie in page_ties() if tie.notebook == number]
    notebook.cells.append(new_code_cell(PROBE.replace("EXPRESSIONS", repr([c[1].expression for c in claims]))))
    *cells, probe = execute(notebook).cells
    for (where, tie, mend), values in zip(claims, json.loads(probe.outputs[-1].text), strict=True):
        for fault in tie.faults(values):
            yield f"{where}: {fault}. Mend: {mend}"
    # If the two differ in length, the check of the pair says so.
    for n, (fresh, stored) in enumerate(zip(cells, read(built(source)).cells, strict=False)):
        change = pictures.difference(pictures.in_cell(fresh), pictures.in_cell(stored))
        if change and not SOLUTION.search(fresh.source):
            yield f"{short(built(source))}, cell {n}: the picture is stale: {change}. Mend: {rebuild}"
        for output in fresh.get("outputs", []):
            if output.get("name") == "stderr" and "Warning" in output.text:
                fault = f"expected no warning, found {output.text!r}"
                yield f"{short(source)}, cell {n}: {fault}. Mend: remove its cause, then {rebuild}"
