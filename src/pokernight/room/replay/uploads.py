"""Having an upload read, in a process that can be stopped and that holds up no table."""

import asyncio
import logging
import subprocess
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

import msgspec

from pokernight.errors import PokerError
from pokernight.room import limits
from pokernight.room.replay import upload_reader

_log = logging.getLogger(__name__)


class Reader:
    """It reads one file at a time, so that uploads never take more than a core."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "uploads")
        self._waiting = 0

    async def read(self, receive: Callable[[], Awaitable[bytes]]) -> upload_reader.Reading:
        """`receive` gives the file, and isn't called if the room is busy."""
        if self._waiting >= limits.UPLOADS_AT_ONCE:
            raise PokerError("the room is reading other files: try again in a moment")
        self._waiting += 1
        try:
            file = await asyncio.wait_for(receive(), limits.UPLOAD_SECONDS)
            read = await asyncio.get_running_loop().run_in_executor(self._thread, _read_apart, file)
        except (TimeoutError, subprocess.TimeoutExpired):
            raise PokerError(
                f"the file takes longer than the limit of {limits.UPLOAD_SECONDS} seconds: split it"
            ) from None
        finally:
            self._waiting -= 1
        if read.error:
            raise PokerError(read.error)
        return read


def _read_apart(file: bytes) -> upload_reader.Reading:
    # -P, so that nothing is imported from the folder in which the room was started.
    command = [sys.executable, "-P", "-m", upload_reader.__name__]
    try:
        done = subprocess.run(
            command, input=file, capture_output=True, timeout=limits.UPLOAD_SECONDS, check=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        said = getattr(error, "stderr", b"").decode(errors="replace")
        _log.error("an upload can't be read: %s\n%s", error, said)
        raise PokerError("the room hit a fault in reading it, shown where it was started") from None
    return msgspec.json.decode(done.stdout, type=upload_reader.Reading)
