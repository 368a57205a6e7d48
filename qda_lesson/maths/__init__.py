"""The mathematics, on NumPy and contourpy alone so that it also runs in a browser.

Everywhere: n rows, d features, K classes; α is shrinkage, λ is pooling and ε is the ridge.
"""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

BLOCK = 2**16  # Numbers to work on at a time: they fit in the processor's cache, whatever n is.


def blocks(n: int, width: int) -> list[slice]:
    """Slices that cover n rows, each of which needs `width` numbers of working space."""
    step = max(BLOCK // width, 256)
    return [slice(start, start + step) for start in range(0, n, step)]
