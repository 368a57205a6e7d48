"""Benchmarks. Each times both sides in one run and prints ratios; no test depends on a time."""

from collections.abc import Callable, Iterable, Sequence
from time import perf_counter


def best_time(job: Callable[[], object], budget: float = 0.3) -> float:
    """The least time in seconds over at least three runs, and as many more as fit in the budget."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < budget:
        start = perf_counter()
        job()
        times.append(perf_counter() - start)
    return min(times)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, each row as soon as it is measured."""
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
