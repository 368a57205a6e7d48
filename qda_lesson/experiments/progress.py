"""A progress bar for experiments that a student has made long."""

import os
from collections.abc import Collection, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

# Seconds before a bar appears. The course's own tests set it to inf, so that no output depends on the clock.
PATIENCE = float(os.environ.get("QDA_LESSON_PATIENCE", 2))


def progress(items: Collection[T], what: str) -> Iterator[T]:
    """Yield the items. A quick loop prints nothing, and does not even pay for making a bar."""
    start, remaining = monotonic(), iter(items)
    for done, item in enumerate(remaining, start=1):
        yield item
        if monotonic() - start > PATIENCE and done < len(items):
            from tqdm.auto import tqdm  # In Jupyter this loads ipywidgets, so wait until it is needed.

            yield from tqdm(remaining, desc=what, initial=done, total=len(items), leave=False)
