"""The program that reads an upload from standard input, and prints an `UploadResult` as JSON."""

import io
import sys

import msgspec
from msgspec import Struct

from pokernight.engine.pots import winnings_in
from pokernight.errors import PokerError
from pokernight.history import Replayed, as_text, replay_file
from pokernight.room import limits
from pokernight.room.storage.hands import RejectedHand
from pokernight.text.language import one_line, shortened

_REFUSALS_KEPT = 50
_LONGEST_REFUSAL = 300  # characters
_GROWTH = 4  # how much longer our own format is than a terse one, at most


class UploadResult(Struct):
    """`hands` are each one's pot and its line of our own format. `error` refuses the whole file."""

    hands: list[tuple[float, str]] = []
    refused: int = 0
    refusals: list[RejectedHand] = []
    error: str = ""


def read(file: bytes) -> UploadResult:
    results: list[Replayed] = []
    for result in replay_file(io.BytesIO(file), "the file", verify=False):
        if len(results) == limits.UPLOAD_HANDS:
            return UploadResult(error=f"the file has more than the limit of {len(results):,} hands")
        results.append(result)
    reading, size = UploadResult(), 0
    for result in results:
        try:
            reading.hands.append(_kept(result))
            size += len(reading.hands[-1][1])
        except PokerError as error:
            reading.refused += 1
            if reading.refused <= _REFUSALS_KEPT:
                reading.refusals.append(RejectedHand(_short(_where(result)), _short(str(error))))
        if size > _GROWTH * limits.UPLOAD_BYTES:
            return UploadResult(error="the file's hands are too long to keep: split it")
    if not reading.hands:
        where, why = reading.refusals[0].where, reading.refusals[0].why
        first = f"none of its hands can be read. {where}: {why}"
        reading.error = why if results[0].line is None else first
    return reading


def _kept(result: Replayed) -> tuple[float, str]:
    record = result.record
    if record is None:
        raise PokerError(result.error or result.note)
    if len(record.events) > limits.UPLOAD_EVENTS:
        raise PokerError(f"it is longer than the limit of {limits.UPLOAD_EVENTS:,} events")
    pot = sum(winnings_in(record.events, len(record.names))) + record.rake
    return float(record.money(pot)), as_text(record)


def _where(result: Replayed) -> str:
    if result.line is None:
        return "The rest of the file"
    return (
        f"Hand {result.number}, at line {result.line}" if result.number else f"Line {result.line}"
    )


def _short(text: str) -> str:
    return shortened(one_line(text), _LONGEST_REFUSAL)


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(read(sys.stdin.buffer.read())))
