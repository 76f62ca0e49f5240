"""The solver beside postflop-solver: the same trees, ranges and exploitability, in one run.

    python benchmarks/solver.py [PROGRAM] [--quick]

PROGRAM is a build of postflop-solver behind a small command line. Without it, only our times are
given. It is called as `PROGRAM RANGE RANGE BOARD POT STACK 50%,100% TARGET BITS`, where BITS is 32
or 16, with `RAYON_NUM_THREADS` set. Its only raise must be all in, with no all-in added or forced
and no sizes merged. It prints JSON with its `seconds` from parsing to solved, the `memory` that it
states, the first player's `ev`, and the `exploitability`.
"""

import argparse
import json
import os
import statistics
import subprocess
import time

import pokernight as pn

RANGES = (
    "JJ-22,AQs-A2s,K2s+,Q5s+,J7s+,T7s+,96s+,85s+,74s+,64s+,53s+,AQo-A7o,K9o+,Q9o+,J9o+,T9o,98o",
    "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,65s,54s,ATo+,KTo+,QTo+,JTo",
)
POT, STACK = 200, 1000
# The board, the bets, the target, and how many times each is solved.
SPOTS = (
    ("Ks7h2d9c4s", (0.5, 1.0), 0.005, 21),
    ("QhJh5c5d8h", (0.5, 1.0), 0.005, 21),
    ("Ks7h2d9c4s", (0.5, 1.0), 0.0001, 21),
    ("Ks7h2d9c", (0.5, 1.0), 0.005, 5),
    ("QhJh5c5d", (0.5, 1.0), 0.005, 5),
    ("Ks7h2d9c", (0.5, 1.0), 0.0001, 1),
    ("Ks7h2d", (0.5,), 0.005, 1),
)


def ours(board: str, bets: tuple[float, ...], target: float, threads: int) -> dict[str, float]:
    start = time.perf_counter()
    found = pn.solve(
        RANGES, board=board, pot=POT, stack=STACK, bets=bets, target=target, threads=threads
    )
    seconds = time.perf_counter() - start
    return {
        "seconds": seconds,
        "memory": found.memory,
        "ev": found.ev[0],
        "exploitability": found.exploitability,
    }


def theirs(
    program: str, board: str, bets: tuple[float, ...], target: float, threads: int, bits: int
) -> dict[str, float]:
    sizes = ",".join(f"{size:.0%}" for size in bets)
    command = [program, *RANGES, board, *map(str, (POT, STACK, sizes, target, bits))]
    env = os.environ | {"RAYON_NUM_THREADS": str(threads)}
    return dict(
        json.loads(subprocess.run(command, env=env, capture_output=True, check=True).stdout)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program", nargs="?")
    parser.add_argument("--quick", action="store_true", help="leave out the flop")
    args = parser.parse_args()
    if not args.program:
        print("postflop-solver is skipped: give the path of its program to compare with it")
    for target in (0.005, 0.0001):  # so that compiling is not timed
        ours("QhJh5c5d", (1.0,), target, 2)
    for board, bets, target, rounds in SPOTS[: -1 if args.quick else None]:
        for threads in (1, 2):
            runs: dict[str, list[dict[str, float]]] = {}
            for _ in range(rounds):
                runs.setdefault("pokernight", []).append(ours(board, bets, target, threads))
                for bits in (32, 16) if args.program else ():
                    run = theirs(args.program, board, bets, target, threads, bits)
                    runs.setdefault(f"postflop-solver, {bits} bits", []).append(run)
            print(f"{board}, to {target:.2%} of the pot, threads: {threads}")
            medians = {name: statistics.median(r["seconds"] for r in runs[name]) for name in runs}
            for name, seconds in medians.items():
                last = runs[name][-1]
                if last["exploitability"] > target * POT:
                    raise SystemExit(f"{name} stopped short of the target")
                print(
                    f"  {name:<26}{seconds:9.4f} s{last['memory'] / 1e6:8.1f} MB"
                    f"   ev {last['ev']:.2f}   ours is {seconds / medians['pokernight']:.2f}x",
                    flush=True,
                )


if __name__ == "__main__":
    main()
