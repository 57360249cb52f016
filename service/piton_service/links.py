"""Web addresses as people paste them."""

import re
from urllib.parse import SplitResult, unquote, urlsplit

from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _

_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}


def _split(text: str, field: str) -> SplitResult:
    text = text.strip().strip("\"'<>")
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        if parts.scheme in _SCHEMES and parts.hostname and parts.port != 0 and not re.search(r"[\s{}]", text):
            return parts
    except ValueError:
        pass
    keyless = text.partition("#")[0]
    raise BadInputError(field, _('"{text}" is not a web address such as https://example.org/piton/', text=keyless))


def folder_url(text: str, field: str) -> str:
    """An address as http or https, with no fragment and one slash at its end."""
    parts = _split(text, field)
    return f"{_SCHEMES[parts.scheme]}://{parts.netloc.lower()}{parts.path.rstrip('/')}/"


def host_name(text: str, field: str) -> str:
    """The host of an address, or of a bare name."""
    return _split(text, field).hostname or ""


def key_in(text: str, field: str) -> str:
    """The key of a connection link, or nothing."""
    found = re.search(r"(?:^|&)key=([^&]*)", _split(text, field).fragment)
    return unquote(found[1]) if found else ""
