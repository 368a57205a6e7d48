"""A progress bar for experiments that a student has made long."""

from collections.abc import Collection, Iterator
from time import monotonic
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")

PATIENCE = 3.0  # Seconds before a bar appears.


def progress(items: Collection[T], what: str) -> Iterator[T]:
    """Yield the items. A quick loop prints nothing, and does not even pay for making a bar."""
    start, remaining = monotonic(), iter(items)
    for done, item in enumerate(remaining, start=1):
        yield item
        if monotonic() - start > PATIENCE and done < len(items):
            yield from tqdm(remaining, desc=what, initial=done, total=len(items), leave=False)
