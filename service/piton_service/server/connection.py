"""One table's websocket, from hello to close."""

import asyncio
import logging
from dataclasses import replace
from hmac import compare_digest
from time import perf_counter

from aiohttp import WSMsgType, web

from piton_engine import frames
from piton_engine.packs import core_pack
from piton_engine.play_methods import HELLO, check_protocol
from piton_engine.protocol.faults import VersionError, WrongKeyError
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.api import profile_for
from piton_rules.text.errors import PitonError
from piton_service.server.limits import MAX_UNREAD_BYTES, Allowance
from piton_service.server.options import Options
from piton_service.server.workers import Workers

CLOSE_WRONG_KEY = 4001
CLOSE_VERSION = 4002
CLOSE_NO_HELLO = 4003
TURN_SECONDS = 0.002
log = logging.getLogger(__name__)


def new_session() -> Session:
    """What a connection plays by until its hello."""
    return Session(core_pack(), profile_for("", None))


class Connection:
    """Answers a socket's messages in order, never keeping the other sockets waiting."""

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, options: Options, workers: Workers
    ) -> None:
        self._socket = socket
        self._transport = transport
        self._options = options
        self._workers = workers
        self._allowance = Allowance(options.rate)
        self._session = new_session()
        self._admitted = False
        self._close_code = 0

    async def serve(self) -> None:
        """Run until either side closes."""
        # Sending never waits: a client that stops reading is dropped instead.
        self._transport.set_write_buffer_limits(high=2**30)
        try:
            async with asyncio.timeout(self._options.hello_seconds) as self._deadline:
                await self._converse()
        except TimeoutError:
            self._close_code = CLOSE_NO_HELLO
        except ConnectionError:
            return
        if self._close_code:
            await self._socket.close(code=self._close_code)

    async def _converse(self) -> None:
        busy = 0.0
        async for message in self._socket:
            if message.type is WSMsgType.ERROR:
                return
            if self._transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
                self._transport.abort()
                return
            started = perf_counter()
            await self._socket.send_frame(await self._answer(message.data), WSMsgType.TEXT)
            if self._close_code:
                return
            # Messages that are already queued are read without a pause, so give the others a turn.
            busy += perf_counter() - started
            if busy > TURN_SECONDS:
                busy = 0
                await asyncio.sleep(0)

    async def _answer(self, data: bytes) -> bytes:
        call = None
        try:
            self._allowance.spend()
            small = len(data) <= frames.SMALL_BYTES
            async with self._workers.room_for(len(data)):
                call = frames.read_call(data) if small else await self._workers.run(frames.read_call, data)
                self._admit(call)
                if small and call.method.quick(self._session, call.params):
                    return self._run(call)
                return await self._workers.run(self._run, call)
        except Exception as error:
            if isinstance(error, WrongKeyError):
                self._close_code = CLOSE_WRONG_KEY
            elif isinstance(error, VersionError) and not self._admitted:
                self._close_code = CLOSE_VERSION
            elif not isinstance(error, PitonError):
                log.exception("A request failed. Please report this as a bug in Piton.")
            return frames.write_error(call.id if call else frames.id_of(data), error)

    def _admit(self, call: frames.Call) -> None:
        if call.method is HELLO:
            check_protocol(call.params.protocol)
            if not compare_digest(call.params.key.encode(), self._options.key.encode()):
                raise WrongKeyError("That is not this service's key. Paste the link that piton serve printed.")
            self._admitted = True
            self._deadline.reschedule(None)
        elif not self._admitted:
            raise WrongKeyError("The first message must be hello, with the key.")

    def _run(self, call: frames.Call) -> bytes:
        result = call.method.handler(self._session, call.params)
        if call.problems:
            result = replace(result, problems=call.problems + result.problems)
        return frames.write_result(call, result)
