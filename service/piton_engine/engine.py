"""The engine's front door: a JSON-RPC request in, its answer out."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache
from traceback import print_exception
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from piton_engine.languages import catalogue
from piton_engine.packs import core_pack
from piton_engine.parsing import Call, Id, id_of, read_call
from piton_engine.play_methods import HELLO, check_protocol
from piton_engine.protocol.faults import Failure, fault_for
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.catalog import profile_for
from piton_rules.text.errors import PitonError
from piton_rules.text.messages import ENGLISH, translated_by

_writer: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Engine:
    """Answers one connection. It remembers only the game system, house rules and language of the latest hello.

    `handle` is all that most hosts need. One that checks a key or uses threads takes the same steps itself:
    `read`, then `run`, and `write_error` if either raises.
    """

    def __init__(self) -> None:
        self._session = Session(core_pack(), profile_for(""))
        self._catalogue = ENGLISH

    def handle(self, message: bytes) -> bytes:
        """Answer any message, with a result or an error. It never raises."""
        call = None
        try:
            call = self.read(message)
            return self.run(call)
        except Exception as error:
            if not isinstance(error, PitonError):
                print_exception(error)
            return self.write_error(call.id if call else id_of(message), error)

    def in_language(self) -> AbstractContextManager[None]:
        """Word whatever is said inside this block in the connection's language."""
        return translated_by(self._catalogue)

    def read(self, message: bytes, give_way: Callable[[], object] = lambda: None) -> Call:
        """Parse a message, or raise. `give_way` is called between passes over a faulty one."""
        with self.in_language():
            call = read_call(message, give_way)
        if call.method is HELLO:
            self._catalogue = catalogue(call.params.language)
            with self.in_language():
                check_protocol(call.params.protocol)
        prepared = call.method.prepare(self._session, call.params)
        return call if prepared is call.params else call._replace(params=prepared)

    def is_quick(self, call: Call) -> bool:
        """Whether a call is sure to take only moments."""
        return call.method.quick(self._session, call.params)

    def run(self, call: Call) -> bytes:
        """The answer that carries a call's result. A refusal is raised."""
        with self.in_language():
            result = call.method.handler(self._session, call.params)
        if call.problems:
            result = replace(result, problems=call.problems + result.problems)
        body = _writer(call.method.result).serializer.to_json(result)
        return b'{"jsonrpc":"2.0","id":%b,"result":%b}' % (to_json(call.id), body)

    def write_error(self, request: Id, error: Exception) -> bytes:
        """The answer to a message that has no result."""
        with self.in_language():
            return _writer(Failure).dump_json(Failure("2.0", request, fault_for(error)))
