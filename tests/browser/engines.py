"""A plain file server, as a host has, and the built-in engine on a page with no Foundry."""

from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from piton_service.paths import MODULE, WEB

GREETING = {"key": "", "system": "dnd5e"}
IMPORTS = """async () => {
  const load = (name) => import(new URL(`../modules/piton/scripts/${name}.mjs`, location.href));
  (await load("lib/host")).useHost("en", [], () => {});
  for (const name of ["client", "websocket", "worker-transport"]) Object.assign(window, await load(`engine/${name}`));
}"""


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        path = urlsplit(path).path
        for start, folder in self.server.folders.items():
            if path.startswith(start) and ".." not in path:
                return str(folder / path.removeprefix(start))
        return ""

    def guess_type(self, path):
        """Like some hosts, it does not know the type of a module's WebAssembly."""
        return (
            "application/octet-stream"
            if path.startswith(str(MODULE)) and path.endswith(".wasm")
            else super().guess_type(path)
        )

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *args):
        pass


@contextmanager
def serving(more=None, *, prefix=""):
    """Serve the stand-in, the module and `more` folders under a path prefix."""
    folders = (more or {}) | {"practice": WEB / "practice", "modules/piton": MODULE}
    with ThreadingHTTPServer(("127.0.0.1", 0), Files, bind_and_activate=False) as server:
        server.folders = {f"/{prefix}{start}/": folder for start, folder in folders.items()}
        server.request_queue_size = 64
        server.server_bind()
        server.server_activate()
        Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{prefix}"
        finally:
            server.shutdown()


def open_engine(page, url):
    """Make `Client` and the two transports globals of an empty page."""
    page.goto(f"{url}practice/empty.html")
    page.evaluate(IMPORTS)
