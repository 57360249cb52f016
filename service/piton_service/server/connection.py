"""One table's websocket, from hello to close."""

import asyncio
import logging
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass
from hmac import compare_digest
from time import perf_counter, sleep

from aiohttp import WSMsgType, web

from piton_engine import Engine
from piton_engine.parsing import Call, id_of
from piton_engine.play_methods import HELLO
from piton_engine.protocol.faults import LimitError, VersionError, WrongKeyError
from piton_engine.protocol.limits import SMALL_BYTES
from piton_rules.text.errors import PitonError
from piton_rules.text.messages import N_, _
from piton_service.server.limits import BURST_SECONDS, MAX_UNREAD_BYTES, Allowance
from piton_service.server.options import Options

CLOSE_WRONG_KEY = 4001
CLOSE_VERSION = 4002
CLOSE_NO_HELLO = 4003
TURN_SECONDS = 0.002
PAUSE_SECONDS = 0.005
HUGE_BYTES = 2**18
log = logging.getLogger(__name__)


@dataclass
class Connection:
    """Answers a socket's messages in order, never keeping the other sockets waiting."""

    socket: web.WebSocketResponse
    transport: asyncio.Transport
    options: Options
    threads: Executor
    """For whatever might keep the event loop, and so every other table, waiting."""
    huge_turn: asyncio.Lock
    """A parsed message can take a hundred times its size in memory, so the service's huge ones take turns."""

    def __post_init__(self) -> None:
        self._allowance = Allowance(self.options.rate)
        self._engine = Engine()
        self._admitted = False
        self._close_code = 0

    async def serve(self) -> None:
        """Run until either side closes."""
        # Sending never waits: a client that stops reading is dropped instead.
        self.transport.set_write_buffer_limits(high=2**30)
        try:
            async with asyncio.timeout(self.options.hello_seconds) as self._deadline:
                await self._answer_messages()
        except TimeoutError:
            self._close_code = CLOSE_NO_HELLO
        except ConnectionError:
            return
        if self._close_code:
            await self.socket.close(code=self._close_code)

    async def _answer_messages(self) -> None:
        busy = 0.0
        async for message in self.socket:
            if message.type is WSMsgType.ERROR:
                return
            if self.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
                self.transport.abort()
                return
            started = perf_counter()
            await self.socket.send_frame(await self._answer(message.data), WSMsgType.TEXT)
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
            if not self._allowance.spend():
                raise self._too_fast()
            small, in_thread = len(data) <= SMALL_BYTES, asyncio.get_running_loop().run_in_executor
            async with self.huge_turn if len(data) > HUGE_BYTES else nullcontext():
                call = self._engine.read(data) if small else await in_thread(self.threads, self._read_big, data)
                if call.method is HELLO or not self._admitted:
                    self._admit(call)
                if small and self._engine.is_quick(call):
                    return self._engine.run(call)
                return await in_thread(self.threads, self._engine.run, call)
        except Exception as error:
            if isinstance(error, WrongKeyError):
                self._close_code = CLOSE_WRONG_KEY
            elif isinstance(error, VersionError) and not self._admitted:
                self._close_code = CLOSE_VERSION
            elif not isinstance(error, PitonError):
                log.exception("A request failed. Please report this as a bug in Piton.")
            return self._engine.write_error(call.id if call else id_of(data), error)

    def _read_big(self, data: bytes) -> Call:
        """A parser cannot be interrupted, so pause between its passes to let the other tables catch up."""
        return self._engine.read(data, give_way=lambda: sleep(PAUSE_SECONDS))

    def _too_fast(self) -> LimitError:
        rates = {"rate": self.options.rate, "burst": self.options.rate * BURST_SECONDS}
        with self._engine.in_language():
            return LimitError(
                N_("requests"), _("past the limit of {rate:,} a second (bursts of {burst:,.0f})", **rates)
            )

    def _admit(self, call: Call) -> None:
        with self._engine.in_language():
            if call.method is not HELLO:
                raise WrongKeyError(_("The first message must be hello, with the key."))
            if not compare_digest(call.params.key.encode(), self.options.key.encode()):
                raise WrongKeyError(_("That is not this service's key. Paste the link that piton serve printed."))
        self._admitted = True
        self._deadline.reschedule(None)
