"""The odds beside OMPEval (C++, inside pokerfast) and poker-equity (Rust), on one thread each."""

import ctypes
import hashlib
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from importlib.metadata import version

import numpy as np
import poker_equity
from llvmlite.binding import get_host_cpu_name
from racing import race

import pokernight as pn

ompeval = import_module("pokerfast.equity")
native = ompeval._load()  # its own wrappers hide the number of trials, and parse text
RANGES = ["QQ+,AKs,AKo", "22+,ATs+,KQs,AQo+"]
HANDS = 1_000_000


def exact(hands: list[str], board: str = "", rounds: int = 9) -> None:
    ours = partial(pn.equity, hands, board, exact=True, threads=1)
    theirs = partial(ompeval.equity, hands, board, exact=True, threads=1)
    assert np.allclose(ours().equity, theirs(), rtol=0, atol=1e-9)
    title = f"Exact {' v '.join(hands)}" + f" on {board}" * bool(board)
    race(title, {"pokernight": (ours, 1), "pokerfast": (theirs, 1)}, rounds)


def exact_omaha() -> None:
    hands = ["AsAhKsKh", "JdTd9c8c"]
    ours = partial(pn.equity, hands, game="omaha", exact=True, threads=1)
    theirs = partial(poker_equity.exact_from_text, "omaha", hands)
    assert list(ours().wins) == theirs()["win_count"]
    race("Exact Omaha, heads-up", {"pokernight": (ours, 1), "poker-equity": (theirs, 1)}, 5)


def sampled(hands: list[str]) -> None:
    """OMPEval can't be given a number of trials, only a time: each has about half a second."""
    names = (ctypes.c_char_p * len(hands))(*map(str.encode, hands))
    shares, trials = (ctypes.c_double * len(hands))(), ctypes.c_uint64()
    ours, theirs = [], []
    for _ in range(6):
        start = time.perf_counter()
        native.pf_equity(names, len(hands), b"", b"", 0, 1e-9, 1, 0.5, shares, ctypes.byref(trials))
        middle = time.perf_counter()
        odds = pn.equity(hands, trials=trials.value, threads=1)
        theirs.append(trials.value / (middle - start))
        ours.append(trials.value / (time.perf_counter() - middle))
        assert math.isclose(odds.equity[0], shares[0], abs_tol=0.005)
    rates = {"pokernight": statistics.median(ours[1:]), "pokerfast": statistics.median(theirs[1:])}
    print(f"Sampled {' v '.join(hands)}")
    for name, rate in rates.items():
        print(f"  {name:<14}{rate:>15,.0f} a second   ours is {rates['pokernight'] / rate:.2f}x")


def arrays() -> None:
    def dealt(deck: int) -> np.ndarray:
        decks = np.tile(np.arange(deck, dtype=np.uint8), (HANDS, 1))
        return np.random.default_rng(0).permuted(decks, axis=1)[:, :7].copy()

    plain, wild, jokers = dealt(52), dealt(54), pn.game("holdem", jokers=2)
    text, scores = plain.tobytes(), np.zeros(HANDS, np.uint16)
    out = scores.ctypes.data_as(ctypes.POINTER(ctypes.c_uint16))
    ours = partial(pn.rank_many, plain), HANDS
    theirs = partial(native.pf_evaluate, text, HANDS, 7, out), HANDS
    race("Seven-card hands from an array", {"pokernight": ours, "pokerfast": theirs}, 31)
    places = (np.unique(found, return_inverse=True)[1] for found in (scores, pn.rank_many(plain)))
    assert np.array_equal(*places)
    with_jokers = partial(pn.rank_many, wild, game=jokers), HANDS
    race("The same with two jokers", {"two jokers": with_jokers, "none": ours}, 31)


def threads(title: str, run: Callable[..., object]) -> None:
    runs = {name: (partial(run, threads=count), 1) for name, count in (("two", 2), ("one", 1))}
    race(f"Two threads, {title}", runs, 31)


def hash_twice(data: bytes, threads: int) -> None:
    """Hashing shares nothing, so it shows what the machine's second core is worth just now."""
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(hashlib.sha512, [data] * 2))


def command() -> None:
    print("`pokernight odds AsKs QhQd` in a new process")
    with tempfile.TemporaryDirectory() as cache:
        seconds = []
        for _ in range(6):
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "pokernight", "odds", "AsKs", "QhQd"],
                env=os.environ | {"POKERNIGHT_CACHE": cache},
                capture_output=True,
                check=True,
            )
            seconds.append(time.perf_counter() - start)
    print(f"  compiling {seconds[0]:.2f} s, and after that {statistics.median(seconds[1:]):.2f} s")


if __name__ == "__main__":
    peers = ", ".join(f"{name} {version(name)}" for name in ("pokerfast", "poker-equity"))
    print(f"{get_host_cpu_name()}; {peers}")
    exact(["AsKs", "QhQd"], rounds=101)
    exact(["AsKh", "QdJd", "7s7c"], rounds=51)
    exact(RANGES, rounds=5)
    exact(RANGES, "2c7d9h", rounds=21)
    exact(["AhKh", "QsQd"], "2h7h9c", rounds=101)
    exact_omaha()
    sampled(["AsKs", "random"])
    sampled(["AsKs", *["random"] * 5])
    sampled(RANGES)
    sampled(["22+,A2s+,KTs+,QJs,ATo+"] * 6)
    arrays()
    threads("sampled", partial(pn.equity, ["AsKs", "random"], trials=40_000_000))
    threads("exact", partial(pn.equity, ["AsKs", "random"], exact=True))
    threads("hashing", partial(hash_twice, bytes(50_000_000)))
    command()
