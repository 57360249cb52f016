"""A plain static file server, which knows nothing of Piton."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class StaticHost(ThreadingHTTPServer):
    """Serves a folder at `url`. `failed` has each request that it could not answer.

    It also poses as a proxy that lets nothing through: a browser told to use it cannot reach another host, and each
    attempt is added to `failed`.
    """

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.failed = []

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        return super().send_head() if self.path.startswith("/") else self.send_error(403)

    def send_error(self, *arguments):
        self.server.failed.append(self.requestline)
        super().send_error(*arguments)

    def log_message(self, *arguments):
        pass
