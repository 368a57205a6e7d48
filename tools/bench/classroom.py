"""What a class needs: each notebook's time from a cold kernel, and the memory of many students' kernels."""

from collections.abc import Iterator
from contextlib import ExitStack
from time import perf_counter

import psutil
from nbclient import NotebookClient

from ..notebooks import built, execute, read, sources
from . import print_table

STUDENTS = 30


def cold_times() -> Iterator[list[str]]:
    for source in sources():
        start = perf_counter()
        execute(read(built(source)))
        yield [source.stem, f"{perf_counter() - start:.1f} s"]


def memory() -> Iterator[list[str]]:
    """Each kernel runs one of the notebooks in turn, and all stay alive. Linux only, for PSS."""
    with ExitStack() as kernels:
        for student in range(STUDENTS):
            client = NotebookClient(read(built(sources()[student % len(sources())])), log_level="ERROR")
            kernels.enter_context(client.setup_kernel())
            for index, cell in enumerate(client.nb.cells):
                client.execute_cell(cell, index)
        uses = [child.memory_full_info() for child in psutil.Process().children()]
    for name, field in [("Resident, shared libraries included", "rss"), ("With shared libraries counted once", "pss")]:
        sizes = [getattr(use, field) / 1e6 for use in uses]
        yield [name, f"{sum(sizes) / len(sizes):.0f} MB", f"{max(sizes):.0f} MB", f"{sum(sizes) / 1000:.1f} GB"]


def main() -> None:
    print_table(["Notebook", "From a cold kernel"], cold_times())
    print_table(["Memory", "Mean", "Largest", f"All {STUDENTS} kernels"], memory())
