"""The two servers that Piton is measured against: `python -m tests.benchmarks.peers echo|stock --port P`."""

import json
import sys

import d20
from aiohttp import web

from tests.contract import validator


def echo(message):
    return message


def stock(message):
    """What the usual libraries cost before any rule is written: a check against the schema, and one roll."""
    validator("act.request").validate(message)
    return {"jsonrpc": "2.0", "id": message["id"], "result": d20.roll("1d20+1d6").total}


def main(name, _, port):
    answer = {"echo": echo, "stock": stock}[name]

    async def connect(request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        async for message in socket:
            await socket.send_json(answer(json.loads(message.data)))
        return socket

    app = web.Application()
    app.router.add_get("/ws", connect)
    web.run_app(app, host="127.0.0.1", port=int(port), access_log=None, print=None)


if __name__ == "__main__":
    main(*sys.argv[1:])
