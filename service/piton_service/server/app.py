"""Builds the application."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from piton_rules.text.messages import _
from piton_service.server import pages
from piton_service.server.limits import MAX_READ_BYTES
from piton_service.server.options import HOST, Options

HEARTBEAT_SECONDS = 30
THREADS = 3


def make_app(options: Options) -> web.Application:
    """The service. It holds no game data, so any number of them can stand behind one address."""
    sockets: set[web.WebSocketResponse] = set()
    threads, huge_turn = ThreadPoolExecutor(THREADS, "piton"), asyncio.Lock()

    @web.middleware
    async def check_host(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not host_allowed(request.headers.get("Host", ""), options):
            raise web.HTTPForbidden(text=_("Piton does not answer to that host name. Start it with --allow-host NAME."))
        return await handler(request)

    async def connect(request: web.Request) -> web.StreamResponse:
        from piton_service.server.connection import Connection  # The rules load after the port has opened.

        socket = web.WebSocketResponse(
            timeout=1, heartbeat=HEARTBEAT_SECONDS, compress=False, max_msg_size=MAX_READ_BYTES, decode_text=False
        )
        await socket.prepare(request)
        if request.transport:
            sockets.add(socket)
            try:
                await Connection(socket, request.transport, options, threads, huge_turn).serve()
            finally:
                sockets.discard(socket)
        return socket

    async def shut_down(app: web.Application) -> None:
        await asyncio.gather(*[socket.close(code=WSCloseCode.GOING_AWAY, drain=False) for socket in sockets])
        threads.shutdown(wait=False)

    app = web.Application(middlewares=[check_host])
    # A proxy may pass its path prefix on or strip it, so both are served.
    for root in {"/", urlsplit(options.public_url).path or "/"}:
        app.add_routes([web.get(f"{root}ws", connect), *pages.routes(root, options)])
    app.on_response_prepare.append(pages.add_headers)
    app.on_shutdown.append(shut_down)
    return app


def host_allowed(header: str, options: Options) -> bool:
    """Whether a Host header is ours. A page that points a name of its own at this machine sends another."""
    try:
        name = (urlsplit(f"//{header}").hostname or "").removesuffix(".")
        if name and name in ("localhost", options.host, urlsplit(options.public_url).hostname, *options.allowed_hosts):
            return True
        return ip_address(name).is_loopback or options.host not in (HOST, "localhost", "::1")
    except ValueError:
        return False
