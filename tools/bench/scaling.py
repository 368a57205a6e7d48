"""How time and working memory grow with the rows."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

from threadpoolctl import threadpool_limits

from qda_lesson import QDA

from . import best_time, print_table
from .estimators import sample


def rows() -> Iterator[list[str]]:
    for n in (30_000, 300_000, 3_000_000):
        X, y = sample(n, 20, 5)
        model, row = QDA(), [f"{n:,}"]
        for job in (partial(model.fit, X, y), partial(model.predict_proba, X)):
            seconds = best_time(job)
            tracemalloc.start()
            kept = getattr(job(), "nbytes", 0)
            row += [f"{1000 * seconds:,.1f} ms", f"{(tracemalloc.get_traced_memory()[1] - kept) / 1e6:.1f} MB"]
            tracemalloc.stop()
        yield row


def main() -> None:
    with threadpool_limits(1):
        print_table(["Rows (d = 20, K = 5)", "fit", "its memory", "predict_proba", "its memory"], rows())
