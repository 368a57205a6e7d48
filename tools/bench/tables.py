"""read_table and compare on 100 rows and on 100,000, beside the plain pandas call that reads a clean file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from qda_lesson import compare, read_table
from qda_lesson.experiments.datasets import simulate

from . import best_time, print_table

D, K = 10, 3


def rows() -> Iterator[list[str]]:
    with TemporaryDirectory() as folder:
        csv, xlsx = Path(folder, "table.csv"), Path(folder, "table.xlsx")
        for n in (100, 100_000):
            X, y = simulate(np.eye(K, D), np.eye(D), n, np.random.default_rng(0))
            table = pd.DataFrame(X[:n]).add_prefix("x").assign(kind=np.array(list("abc"))[y[:n]])
            for form, path, save, plain in [
                ("CSV, 2 decimals", csv, table.round(2).to_csv, pd.read_csv),
                ("CSV, every digit", csv, table.to_csv, pd.read_csv),
                ("xlsx, 2 decimals", xlsx, table.round(2).to_excel, pd.read_excel),
            ]:
                save(path, index=False)
                times = (best_time(partial(read_table, path, "kind")), best_time(partial(plain, path)))
                yield [f"`read_table`: {form}", f"{n:,}", *(f"{1000 * time:,.1f}" for time in times)]
            yield ["`compare`", f"{n:,}", f"{1000 * best_time(partial(compare, X[:n], y[:n])):,.1f}", ""]


def main() -> None:
    print_table([f"{D} features, {K} classes", "Rows", "ms", "pandas alone, ms"], rows())
