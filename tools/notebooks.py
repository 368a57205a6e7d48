"""Build notebooks/NAME.ipynb from notebooks/src/NAME.py. It goes one way, and never discards an edit."""

import hashlib
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jupytext
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from traitlets.config import Config

from . import ROOT
from .blanks import has_solutions, student_copy

KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def sources(*prefixes: str) -> list[Path]:
    """The sources whose names start with any of the prefixes, or all of them."""
    return [p for p in sorted((ROOT / "notebooks/src").glob("*.py")) if p.name.startswith(prefixes or "")]


def built(source: Path) -> Path:
    return source.parents[1] / f"{source.stem}.ipynb"


def short(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()


def read(path: Path) -> NotebookNode:
    """Either side of a pair. A source gets fixed cell ids, so that rebuilding changes no byte."""
    notebook: NotebookNode = jupytext.read(path)
    if path.suffix == ".py":
        notebook.metadata = {"kernelspec": KERNEL}
        for number, cell in enumerate(notebook.cells):
            cell.id = f"cell-{number}"
            cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
    return notebook


def writing(notebook: NotebookNode) -> list[list[Any]]:
    """What an author wrote, cell by cell, without what running it adds."""
    return [[cell.cell_type, cell.source.strip(), cell.metadata.get("tags", [])] for cell in notebook.cells]


def digest(notebook: NotebookNode) -> str:
    return hashlib.sha256(json.dumps(writing(notebook)).encode()).hexdigest()[:16]


def unsaved_edit(source: Path) -> str | None:
    """If the .ipynb holds writing that its source lacks, how to keep it."""
    if not built(source).exists():
        return None
    notebook, solved = read(built(source)), read(source)
    last_build, wanted = notebook.metadata.get("built_from"), digest(student_copy(solved))
    if digest(notebook) in (last_build, wanted):
        return None
    # Writing over the source is safe only if it holds no edit, and no solution, of its own.
    direct = wanted == last_build and not has_solutions(solved)
    target = short(source) if direct else f"{source.stem}.edited.py"
    options = "--to py:percent --opt notebook_metadata_filter=-all --opt cell_metadata_filter=tags,-all"
    return (
        f"{short(built(source))} has an edit that {short(source)} lacks. To keep it, run\n"
        f"  {Path(sys.executable).as_posix().removeprefix(ROOT.as_posix() + '/')} -m jupytext {options} "
        f"--output {target} {short(built(source))}\n"
        + ("" if direct else f"and merge {target} into the source; then delete it and the .ipynb.\n")
        + "To discard the edit, delete the .ipynb. Either way, finish with: make notebooks"
    )


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run in a fresh kernel and an empty folder, and keep only what is the same in every run."""
    with TemporaryDirectory() as folder:
        NotebookClient(
            notebook,
            timeout=300,
            config=Config({"KernelManager": {"transport_encryption": "auto"}}),
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": folder}},
        ).execute(env={**os.environ, "QDA_LESSON_PATIENCE": "inf"})
    notebook.metadata.pop("language_info", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return notebook


def build(source: Path) -> None:
    notebook = execute(student_copy(read(source)))
    notebook.metadata["language_info"] = {"name": "python"}
    notebook.metadata["built_from"] = digest(notebook)
    built(source).write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main(*prefixes: str) -> None:
    if not (chosen := sources(*prefixes)):
        sys.exit(f"No source in notebooks/src starts with {' or '.join(prefixes)}.")
    if edits := [edit for source in chosen if (edit := unsaved_edit(source))]:
        sys.exit("Nothing was rebuilt.\n\n" + "\n\n".join(edits))
    for source in chosen:
        print(short(built(source)))
        try:
            build(source)
        except CellExecutionError as error:
            sys.exit(f"{short(source)} did not run to its end, so its notebook is unchanged.\n{error}")


if __name__ == "__main__":
    main(*sys.argv[1:])
