"""Reading an uploaded file in a separate process, which can be stopped if it is slow."""

import asyncio
import logging
import subprocess
import sys
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec

from pokernight.errors import PokerError
from pokernight.room import limits, workers
from pokernight.room.replay import upload_reader

_log = logging.getLogger(__name__)


async def read_upload(receive: Callable[[], Awaitable[bytes]]) -> upload_reader.UploadResult:
    """`receive` gives the file, and isn't called if the room is busy."""
    try:
        with workers.for_uploads.place() as submit:
            file = await asyncio.wait_for(receive(), limits.UPLOAD_SECONDS)
            read: upload_reader.UploadResult = await submit(partial(_read_apart, file))
    except (TimeoutError, subprocess.TimeoutExpired):
        limit = f"the limit of {limits.UPLOAD_SECONDS} seconds"
        raise PokerError(f"the file takes longer than {limit}: split it") from None
    if read.error:
        raise PokerError(read.error)
    return read


def _read_apart(file: bytes) -> upload_reader.UploadResult:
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
    return msgspec.json.decode(done.stdout, type=upload_reader.UploadResult)
