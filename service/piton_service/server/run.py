"""Runs the application until it is told to stop."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ssl import SSLContext

from aiohttp import web

from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import N_, _
from piton_service.server.app import make_app
from piton_service.server.options import Options

# A worker thread hands back to the event loop this often.
SWITCH_SECONDS = 0.001
# A request leaves almost no cycles behind, and frequent collections make a big one's pauses long.
OBJECTS_PER_COLLECTION = 50_000
BACKLOG = 1024


def run(options: Options, port: int, tls: SSLContext | None, announce: Callable[[int], None]) -> None:
    """Serve until Ctrl+C or SIGTERM. `announce` is given the port once it is open."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    with _listen(options.host, port) as listener, suppress(KeyboardInterrupt):
        asyncio.run(_serve(options, listener, tls, announce))


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        problem = (
            N_("Port {port} is already in use. Piton may be running in another window; if not, choose another --port.")
            if error.errno == errno.EADDRINUSE
            else N_("Cannot listen on {host} port {port}: {cause}")
        )
        raise RefusedError(_(problem, host=host, port=port, cause=error.strerror)) from None


async def _serve(
    options: Options, listener: socket.socket, tls: SSLContext | None, announce: Callable[[int], None]
) -> None:
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt.
            loop.add_signal_handler(number, stop.set)
    runner = web.AppRunner(make_app(options), access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.SockSite(runner, listener, ssl_context=tls, backlog=BACKLOG).start()
        announce(listener.getsockname()[1])
        await asyncio.to_thread(_warm_up)
        await stop.wait()
    finally:
        await runner.cleanup()


def _warm_up() -> None:
    """Load the rules before the first table needs them, and spare the garbage collector from walking through them."""
    from piton_engine import Engine

    Engine()
    gc.freeze()
