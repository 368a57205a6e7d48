import os

# Small matrices gain nothing from BLAS threads, and parallel test workers would fight over the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["QDA_LESSON_PATIENCE"] = "inf"  # A slow machine must not add a progress bar to the output.
os.environ.setdefault("SCIPY_ARRAY_API", "1")  # Without it, check_estimator skips one of its checks.

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    """nbval shows the cell and both outputs, but not what to do about it."""
    files = {report.nodeid.partition("::")[0] for report in terminalreporter.stats.get("failed", [])}
    for file in sorted(file for file in files if file.endswith(".ipynb")):
        number = file.rpartition("/")[2][:2]
        terminalreporter.write_line(f"{file}: if the new output is right, mend it with: make notebooks ONLY={number}")
