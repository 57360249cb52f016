"""The key that a table must show, and the link that carries it."""

import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import quote

from platformdirs import user_config_path

from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import _


def key_file() -> Path:
    """Where the key is kept."""
    return Path(os.environ.get("PITON_HOME") or user_config_path("piton", appauthor=False)) / "key"


def saved_key() -> str:
    """The key from PITON_KEY or the key file. It is empty before the first run."""
    if key := os.environ.get("PITON_KEY", "").strip():
        return key
    try:
        return key_file().read_text(encoding="utf-8-sig").strip()
    except FileNotFoundError:
        return ""
    except (OSError, UnicodeError) as error:
        problem = _(
            "Cannot read the key in {file} ({cause}). Delete it to get a new one.", file=key_file(), cause=error
        )
        raise RefusedError(problem) from None


def service_key() -> str:
    """The saved key, made on first use."""
    if key := saved_key():
        return key
    path, key = key_file(), secrets.token_urlsafe(24)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as private:
            private.write(key + "\n")
        Path(private.name).replace(path)
    except OSError as error:
        problem = _(
            "Cannot save a key in {file} ({cause}). Set PITON_HOME or PITON_KEY.", file=path, cause=error.strerror
        )
        raise RefusedError(problem) from None
    return key


def link(url: str, key: str) -> str:
    """A page's address with the key in its fragment, which browsers never send."""
    return f"{url}#key={quote(key, safe='')}"
