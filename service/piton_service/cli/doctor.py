"""`piton doctor`: connects as the module does, and names the first problem with its cure."""

import json
import ssl
from http.client import HTTPException
from typing import Annotated
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from typer import Argument, Exit, Option
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from piton_engine.version import PROTOCOL, VERSION
from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import N_, _
from piton_service.cli import language
from piton_service.keys import saved_key
from piton_service.links import folder_url, key_in
from piton_service.server.options import HOST, PORT

WAIT_SECONDS = 4


def doctor(
    link: Annotated[str, Argument(help=N_("The connection link, in quotes. The default is this computer's."))] = "",
    # These two are accepted and ignored. The closing note says where the browser is checked.
    _foundry: Annotated[str, Option("--foundry", hidden=True)] = "",
    _safari: Annotated[bool, Option("--safari", hidden=True)] = False,
) -> None:
    # The saved key goes to no address but this computer's own.
    url, key = (folder_url(link, N_("link")), key_in(link, "link")) if link else (f"http://{HOST}:{PORT}/", saved_key())
    url = url.removesuffix("practice/")
    try:
        _say(_("ok"), _("Piton {version} is running at {url}", version=_running_version(url), url=url))
        _say_hello(url, key)
    except RefusedError as problem:
        _say(_("problem"), str(problem))
        raise Exit(1) from None
    _say(_("ok"), _("The websocket opens, and the key and the version are right."))
    _say(_("note"), _("A browser can still be in the way. Piton's connection window in Foundry checks that."))


def _say(verdict: str, text: str) -> None:
    print(f"{verdict:7} {text}")


def _running_version(url: str) -> str:
    try:
        with build_opener(ProxyHandler({})).open(f"{url}health", timeout=WAIT_SECONDS) as response:
            health = json.loads(response.read(2**16))
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(error, HTTPError):
            error.close()
        raise RefusedError(_cure(error, url)) from None
    match health:
        case {"name": "piton", "version": version, "protocol": int(protocol)} if protocol != PROTOCOL:
            problem = (
                N_("The service is version {theirs}, and this is {ours}. Update this installation and its module.")
                if protocol > PROTOCOL
                else N_("The service is version {theirs}, and this is {ours}. Update the service.")
            )
            raise RefusedError(_(problem, theirs=version, ours=VERSION))
        case {"name": "piton", "version": version}:
            return str(version)
    raise RefusedError(_cure(None, url))


def _cure(error: Exception | None, url: str) -> str:
    match error:
        case HTTPError(code=403):
            name = urlsplit(url).hostname
            return _("The service refuses this host name. Start it with --allow-host {name}.", name=name)
        case HTTPError(code=502 | 503 | 504):
            return _("The proxy answers, but Piton is not running behind it. Start piton serve.")
        case URLError(reason=ssl.SSLCertVerificationError(verify_message=cause)):
            return _("The certificate is not trusted ({cause}). Replace it.", cause=cause)
        case URLError(reason=ssl.SSLError()):
            return _("{url} does not speak TLS. Use http, or start the service with --tls-cert.", url=url)
        case URLError() if not isinstance(error, HTTPError):
            return _("Piton is not running at {url}. Start it with piton serve, and leave it open.", url=url)
    return _("Something other than Piton answers at {url}. Check the link's port and path.", url=url)


def _say_hello(url: str, key: str) -> None:
    if not key:
        raise RefusedError(_("The link has no key. Copy the whole link that piton serve printed, with its #key=."))
    params = {"protocol": PROTOCOL, "key": key, "language": language()}
    try:
        with connect(f"ws{url.removeprefix('http')}ws", open_timeout=WAIT_SECONDS, proxy=None) as socket:
            socket.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "hello", "params": params}))
            answer = json.loads(socket.recv(WAIT_SECONDS))
    except (OSError, WebSocketException, ValueError) as error:
        raise RefusedError(
            _("The websocket fails ({cause}). A proxy must pass on Upgrade and Connection headers.", cause=error)
        ) from None
    if "error" in answer:
        raise RefusedError(answer["error"]["message"])
