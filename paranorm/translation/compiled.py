"""What the compiled loops share: the decorator, array types, and a heap."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Records = NDArray[Any]

HEAP_ENTRY = np.dtype([("priority", np.float32), ("item", np.int32)], align=True)


def compiled[Function: Callable[..., object]](function: Function) -> Function:
    """Compile on first use, and keep the result on disk.

    The function must not allocate: without Numba's runtime, passing arrays between functions counts no references.
    """
    options: dict[str, Any] = {"cache": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


@compiled
def push(heap: Records, size: int, priority: float, item: int) -> int:
    """Add to a heap of `size` entries, and return its new size."""
    at = size
    while at > 0 and heap[(at - 1) >> 1]["priority"] < priority:
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at]["priority"] = priority
    heap[at]["item"] = item
    return size + 1


@compiled
def pop(heap: Records, size: int) -> tuple[int, int]:
    """Remove the item of the highest priority. Return it, and the heap's new size."""
    item = heap[0]["item"]
    size -= 1
    at, child = 0, 1
    while child < size:
        child += heap[child + 1]["priority"] > heap[child]["priority"]
        if heap[child]["priority"] <= heap[size]["priority"]:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = heap[size]
    return item, size
