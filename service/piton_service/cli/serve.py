"""`piton serve`."""

import ssl
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Option

from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _
from piton_service.keys import link, service_key
from piton_service.links import folder_url, host_name
from piton_service.server.limits import RATE
from piton_service.server.options import HOST, PORT, Options
from piton_service.server.run import run


def serve(
    host: Annotated[str, Option(help=N_("The address to listen on."))] = HOST,
    port: Annotated[int, Option(min=0, max=65535, help=N_("0 picks a free one."))] = PORT,
    public_url: Annotated[str, Option(help=N_("Where browsers reach it, such as https://example.org/piton/."))] = "",
    allow_host: Annotated[
        list[str] | None, Option(help=N_("Another host name to answer to. Repeat it for more."))
    ] = None,
    tls_cert: Annotated[Path | None, Option(help=N_("A PEM certificate chain, to serve https and wss."))] = None,
    tls_key: Annotated[Path | None, Option(help=N_("Its private key, if that is in a file of its own."))] = None,
    rate: Annotated[int, Option(min=1, help=N_("Requests a second for each connection."))] = RATE,
    open_page: Annotated[bool, Option("--open", help=N_("Open the home page in a browser."))] = False,
) -> None:
    tls = _tls(tls_cert, tls_key) if tls_cert or tls_key else None
    options = Options(
        key=service_key(),
        host=host.strip().lower() or HOST,
        public_url=public_url and folder_url(public_url, "--public-url"),
        allowed_hosts=tuple(host_name(name, "--allow-host") for name in allow_host or ()),
        rate=rate,
    )

    def announce(port: int) -> None:
        name = {"0.0.0.0": HOST, "::": "::1"}.get(options.host, options.host)
        url = options.public_url or f"{'https' if tls else 'http'}://{f'[{name}]' if ':' in name else name}:{port}/"
        paragraphs = (
            _("Piton is running on port {port}. Leave this window open; Ctrl+C stops it.", port=port),
            _("Connection link, to paste into Foundry (keep it from your players):") + f"\n  {link(url, options.key)}",
            _("Practice table, to try Piton without Foundry:") + f"\n  {link(url + 'practice/', options.key)}",
        )
        print("\n\n".join(paragraphs) + "\n", flush=True)
        if open_page:
            threading.Thread(target=webbrowser.open, args=[link(url, options.key)], daemon=True).start()

    run(options, port, tls, announce)


def _tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext:
    if not certificate:
        raise BadInputError("--tls-key", _("it needs --tls-cert too"))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        problem = _("cannot load {file} and its key as PEM: {cause}", file=certificate, cause=error.strerror)
        raise BadInputError("--tls-cert", problem) from None
    return context
