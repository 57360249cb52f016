"""A real `piton` process. PITON_COMMAND names another installation's, such as a wheel's."""

import os
import socket
import subprocess
import sysconfig
import time
from pathlib import Path

PITON = os.environ.get("PITON_COMMAND") or Path(sysconfig.get_path("scripts"), "piton")
KEY = "a-key-for-the-tests"
START_SECONDS = 30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for_port(process, port, seconds=START_SECONDS):
    """Whether a process opened its port before it ended."""
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return True
        time.sleep(0.005)
    return False


class Service:
    """`piton serve`. It keeps its port and key through `kill` and `start`, so a paired tab finds it again."""

    def __init__(self, home, key=KEY, options=(), command=(PITON, "serve"), **popen):
        self.port = free_port()
        self.home = home
        self.key = key
        self.url = f"http://127.0.0.1:{self.port}/"
        self.link = f"{self.url}#key={key}"
        self.log = home / f"service-{self.port}.log"
        self.process = None
        self._command = [*command, "--port", str(self.port), *options]
        self._popen = popen

    def start(self):
        environment = os.environ | {"PITON_KEY": self.key, "PITON_HOME": str(self.home)}
        environment["PYTHONWARNINGS"] = "error::UserWarning"  # Such as pydantic's, for a value of the wrong type.
        with self.log.open("ab") as output:
            self.process = subprocess.Popen(
                self._command, cwd=self.home, env=environment, stdout=output, stderr=output, **self._popen
            )
        if wait_for_port(self.process, self.port):
            return self
        self.kill()
        raise RuntimeError(f"The service did not start:\n{self.log.read_text()}")

    def kill(self):
        """End the process with no warning, as a crash would."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
