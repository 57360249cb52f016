"""`piton serve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from piton_rules.text.errors import BadInputError
from piton_service.server.limits import RATE
from piton_service.server.options import HOST, PORT, Options

if TYPE_CHECKING:
    from ssl import SSLContext


def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = HOST,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = PORT,
    public_url: Annotated[str, Option(help="Where browsers reach it, such as https://example.org/piton/.")] = "",
    allow_host: Annotated[list[str] | None, Option(help="Another host name to answer to. Repeat it for more.")] = None,
    tls_cert: Annotated[Path | None, Option(help="A PEM certificate chain, to serve https and wss.")] = None,
    tls_key: Annotated[Path | None, Option(help="Its private key, if that is in a file of its own.")] = None,
    rate: Annotated[int, Option(min=1, help="Requests a second for each connection.")] = RATE,
    open_page: Annotated[bool, Option("--open", help="Open the home page in a browser.")] = False,
) -> None:
    """Start the service, and print the link to paste into Foundry."""
    from piton_service.keys import link, service_key
    from piton_service.links import folder_url, host_name
    from piton_service.server.run import run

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
        print(
            f"Piton is running on port {port}. Leave this window open; Ctrl+C stops it.\n\n"
            f"Connection link, to paste into Foundry (keep it from your players):\n  {link(url, options.key)}\n\n"
            f"Practice table, to try Piton without Foundry:\n  {link(url + 'practice/', options.key)}\n",
            flush=True,
        )
        if open_page:
            import threading
            import webbrowser

            threading.Thread(target=webbrowser.open, args=[link(url, options.key)], daemon=True).start()

    run(options, port, tls, announce)


def _tls(certificate: Path | None, key: Path | None) -> "SSLContext":
    import ssl

    if not certificate:
        raise BadInputError("--tls-key", "it needs --tls-cert too")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        raise BadInputError("--tls-cert", f"cannot load {certificate} and its key as PEM: {error.strerror}") from None
    return context
