"""The mathematics, on NumPy and contourpy alone so that it also runs in a browser.

Everywhere: n rows, d features, K classes; α is shrinkage, λ is pooling and ε is the ridge.
"""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

BLOCK = 2**16  # Numbers to work on at a time: they fit in the processor's cache, whatever n is.


def blocks(n: int, width: int, least: int = 256) -> list[slice]:
    """Slices that cover n rows, each of which needs `width` numbers of working space.

    Memory permitting, each has at `least` so many rows: with fewer, a product with a large matrix is slow.
    """
    step = max(BLOCK // width, min(least, 32 * BLOCK // width), 1)
    return [slice(start, start + step) for start in range(0, n, step)]
