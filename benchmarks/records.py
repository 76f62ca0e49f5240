"""Reading and replaying records: beside PokerKit, and as a file grows.

Give it a folder of Pluribus's hands as .phhs files, from uoftcprg/phh-dataset.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import deque
from itertools import cycle, islice
from pathlib import Path

import psutil
from pokerkit import HandHistory
from racing import race

from pokernight import history
from pokernight.history.writer import Writer

FILES_RACED = 8


def ours(files: list[Path], as_records: bool = False) -> list[object]:
    results = (result for file in files for result in history.replay_file(file))
    return [r.record.finishing_stacks if as_records else r.finishing_stacks for r in results]


def pokerkits(files: list[Path]) -> list[object]:
    stacks: list[object] = []
    for file in files:
        with file.open("rb") as opened:
            stacks += (deque(hand, maxlen=1)[0].stacks for hand in HandHistory.load_all(opened))
    return stacks


def replay_command(file: Path) -> tuple[float, int]:
    """Its seconds, and the most memory that it held."""
    start, most = time.perf_counter(), 0
    command = [sys.executable, "-m", "pokernight", "replay", str(file)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        most = max(most, process.memory_info().rss)
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"{file} didn't replay")
    return time.perf_counter() - start, most


def growth(files: list[Path]) -> None:
    records = [record for file in files for record in history.read(file)]
    for name in ("json", "phh", "pokerstars"):
        texts = list(map(Writer(name).text, records))
        for hands in (10_000, 100_000):
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "hands")
                with file.open("w", encoding="utf-8") as opened:
                    opened.writelines(islice(cycle(texts), hands))
                seconds, memory = replay_command(file)
            print(f"  {name:<11}{hands:>8,} hands {seconds:6.1f} s {memory / 1e6:5.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    files = sorted(parser.parse_args().folder.glob("*.phhs"))[:FILES_RACED]
    hands = len(ours(files))
    runners = {
        "pokernight": (lambda: ours(files), hands),
        "as records": (lambda: ours(files, as_records=True), hands),
        "PokerKit": (lambda: pokerkits(files), hands),
    }
    race(f"Reading {hands:,} hands of PHH to their finishing stacks", runners)
    print("`pokernight replay` in a new process")
    growth(files)


if __name__ == "__main__":
    main()
