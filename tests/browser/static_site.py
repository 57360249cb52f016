"""The built zip and the site round it, on a plain static server, in a folder below its root."""

from contextlib import contextmanager

from tests.static_host import StaticHost
from tools import module, site
from tools.engine.build import build as build_engine

FOLDER = "games/try piton/"


@contextmanager
def hosted_site(scratch, **links):
    """Gives the server, and the address of the front page."""
    build_engine()
    site.build(module.build(scratch / "dist", **links), scratch / "www" / FOLDER)
    with StaticHost(scratch / "www") as host:
        yield host, host.url + FOLDER.replace(" ", "%20")
