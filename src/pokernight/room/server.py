"""Running a room: its port, its data folder and the web server."""

import errno
import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import uvicorn

from pokernight import games
from pokernight.bots.loader import named
from pokernight.errors import PokerError
from pokernight.room import limits
from pokernight.room.room import Room
from pokernight.room.storage.data_folder import data_folder
from pokernight.room.store import Store
from pokernight.room.tunnel import Tunnel, find_cloudflared
from pokernight.room.web import languages, render
from pokernight.room.web.addresses import Addresses, checked_public_url
from pokernight.room.web.app import make_app

USUAL_PORT = 7452
_PORTS_TO_TRY = 20
# Young objects are collected often, which is quick. Walking them all would stop a full room, so
# that waits for a few million new ones, or for the room to be empty.
_COLLECTIONS = (700, 5_000, 1)
# For Python's lock. The loop gives it up dozens of times in a move, and a busy worker takes it.
_SECONDS_A_THREAD_WAITS = 0.0002
_SECONDS_BEFORE_WARMING_UP = 1.0  # which leaves the processor to the room's first page
# Longer than clients and proxies keep an idle connection, which is up to two minutes. If the room
# hung up first, a request sent at that moment would be lost.
_SECONDS_A_CONNECTION_IDLES = 130
_HERE, _EVERYWHERE = "127.0.0.1", "0.0.0.0"


def serve(
    port: int | None,
    data: Path | None,
    share: bool,
    public_url: str | None,
    when_open: Callable[[Addresses, Store], None],
    bots: Sequence[str] = (),
    tunnel: bool = False,
) -> None:
    """Run until stopped. `when_open` is called once the port takes connections."""
    if tunnel and public_url is not None:
        raise PokerError("--tunnel finds its own address, so leave out --public-url")
    cloudflared = find_cloudflared() if tunnel else ""
    public = "" if public_url is None else checked_public_url(public_url)
    if port is not None and not 0 <= port <= 65_535:
        raise PokerError(f"--port must be from 1 to 65535, or 0 for any free one, not {port}")
    for bot in bots:
        named(bot)  # so that a wrong name is refused now, and not at a table
    # A tunnel or a proxy points at one port, so another would be no use.
    first = USUAL_PORT if port is None else port
    ports = range(first, first + (_PORTS_TO_TRY if port is None and not public else 1))
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        store = stack.enter_context(closing(Store(data_folder(data))))
        listener = stack.enter_context(listen(share, ports))
        _stop_as_for_ctrl_c()
        reach = Addresses(listener.getsockname()[1], share, public)
        if cloudflared:
            if sys.stdout.isatty():
                print("Opening a tunnel…")
            opened = stack.enter_context(closing(Tunnel(cloudflared, reach.port)))
            opened.wait_until_open(_tell_host)
            reach = Addresses(reach.port, share, opened.url, opened)
        store.upload_deletion.finish()
        store.remember("address", reach.local_url)
        _allow_many_sockets()
        gc.freeze()  # the modules, which would be most of a small room's objects
        gc.set_threshold(*_COLLECTIONS)
        sys.setswitchinterval(_SECONDS_A_THREAD_WAITS)
        config = uvicorn.Config(
            make_app(Room(store, bots), reach),
            lifespan="off",
            log_level="error",
            server_header=False,
            proxy_headers=False,
            limit_concurrency=2 * limits.SOCKETS,
            ws_max_size=limits.MESSAGE_BYTES,
            ws_ping_interval=15,
            ws_ping_timeout=15,
            ws_per_message_deflate=False,  # it costs more memory and time than the updates do
            timeout_keep_alive=_SECONDS_A_CONNECTION_IDLES,
            timeout_graceful_shutdown=2,
        )
        when_open(reach, store)
        _warm_up_soon()
        uvicorn.Server(config).run([listener])


def _warm_up_soon() -> None:
    """On a thread, and after a pause, so that neither the start nor any table waits for it."""

    def warm_up() -> None:
        languages.load_all()
        render.compile_templates()
        for name in games.game_names():
            games.game(name)

    timer = threading.Timer(_SECONDS_BEFORE_WARMING_UP, warm_up)
    timer.daemon = True
    timer.start()


def _tell_host(news: str) -> None:
    with suppress(OSError):  # the terminal may have gone
        print(news, flush=True)


def listen(share: bool, ports: range) -> socket.socket:
    ours, other = (_EVERYWHERE, _HERE) if share else (_HERE, _EVERYWHERE)
    for port in ports:
        try:
            # Other systems would let two rooms hold one port, at an address each.
            if port and sys.platform != "linux":
                _socket_at(other, port, listens=False).close()
            return _socket_at(ours, port, listens=True)
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            why = "another program is using it" if busy else error.strerror
    raise PokerError(f"can't listen on port {ports[-1]}: {why}; try another --port")


def _socket_at(address: str, port: int, *, listens: bool) -> socket.socket:
    bound = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":  # to restart at once; on Windows it would take a busy port
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        bound.bind((address, port))
        if listens:
            bound.listen(limits.SOCKETS)
    except OSError:
        bound.close()
        raise
    return bound


def _stop_as_for_ctrl_c() -> None:
    """On `kill`, or when the terminal is closed, so that the database is left as one file."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # not nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _allow_many_sockets() -> None:
    """macOS starts a process with room for 256 open files, and Linux often with 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 3 * limits.SOCKETS
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                most = min(wanted, hard) if hard >= 0 else wanted
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
