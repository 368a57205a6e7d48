"""read_table and compare on 100 rows and on 100,000, beside the plain pandas call that reads a clean file."""

import tracemalloc
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from qda_lesson import compare, read_table
from qda_lesson.experiments.datasets import simulate

from . import best_time, best_times, print_table

D, K = 10, 3
COMMAS = {"sep": ";", "decimal": ","}


def rows() -> Iterator[list[str]]:
    with TemporaryDirectory() as folder:
        csv, xlsx = Path(folder, "table.csv"), Path(folder, "table.xlsx")
        for n in (100, 100_000):
            X, y = simulate(np.eye(K, D), np.eye(D), n, np.random.default_rng(0))
            table = pd.DataFrame(X[:n]).add_prefix("x").assign(kind=np.array(list("abc"))[y[:n]])
            named = table.round(2).assign(number=range(n), name=[f"bird {i}" for i in range(n)])
            gaps = np.random.default_rng(0).random(table.shape) < 0.002
            for form, path, save, plain in [
                ("CSV, 2 decimals", csv, table.round(2).to_csv, pd.read_csv),
                ("CSV, every digit", csv, table.to_csv, pd.read_csv),
                ("CSV, whole numbers", csv, table.apply(_in_whole_numbers).to_csv, pd.read_csv),
                ("CSV, Ids and names", csv, named.to_csv, pd.read_csv),
                ("CSV, gaps as NA", csv, partial(table.round(2).mask(gaps).to_csv, na_rep="NA"), pd.read_csv),
                ("CSV, decimal commas", csv, partial(table.round(2).to_csv, **COMMAS), partial(pd.read_csv, **COMMAS)),
                ("xlsx, 2 decimals", xlsx, table.round(2).to_excel, pd.read_excel),
            ]:
                save(path, index=False)
                with warnings.catch_warnings(action="ignore"):  # They say what was left out.
                    times = best_times(partial(read_table, path, "kind"), partial(plain, path))
                ratio = f"{times[0] / times[1]:.1f}×"
                yield [f"`read_table`: {form}", f"{n:,}", *(f"{1000 * time:,.1f}" for time in times), ratio]
            yield ["`compare`", f"{n:,}", f"{1000 * best_time(partial(compare, X[:n], y[:n])):,.1f}", "", ""]


def _in_whole_numbers(column: pd.Series) -> pd.Series:
    return column if column.name == "kind" else (300 * column + 4000).astype(int)


def wide() -> None:
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 20_000))).add_prefix("x")
    job = partial(compare, X, np.arange(100) % 4)
    seconds = best_time(job)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print_table(
        ["4 classes", "s", "Most memory allocated, MB"],
        [["`compare` on 100 × 20,000", f"{seconds:.1f}", peak // 10**6]],
    )


def main() -> None:
    print_table([f"{D} features, {K} classes", "Rows", "ms", "pandas alone, ms", "Ratio"], rows())
    wide()
