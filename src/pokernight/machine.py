"""The processor: how many cores this process may use, and the size of a cache line."""

import os

CACHE_LINE = 64  # bytes


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
