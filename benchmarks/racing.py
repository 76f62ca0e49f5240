"""Timing several ways to do the same work, in one run."""

import statistics
import time
from collections.abc import Callable

ROUNDS = 9


def race(
    title: str, runners: dict[str, tuple[Callable[[], object], int]], rounds: int = ROUNDS
) -> None:
    """Time each runner's batch in turn, round after round, so that noise falls on all alike.

    Each comes with the size of its batch. The first is ours.
    """
    seconds: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(1 + rounds):
        for name, (batch, size) in runners.items():
            start = time.perf_counter()
            batch()
            seconds[name].append((time.perf_counter() - start) / size)
    medians = {name: statistics.median(found[1:]) for name, found in seconds.items()}  # 1 warms up
    ours = next(iter(medians.values()))
    print(title)
    for name, each in medians.items():
        pace = f"{1000 * each:,.2f} ms" if runners[name][1] == 1 else f"{1 / each:,.0f} a second"
        print(f"  {name:<14}{pace:>24}   ours is {each / ours:.2f}x")
