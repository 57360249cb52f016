"""Where the files that ship with Piton are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the module and the licence inside the package. A checkout has them at its top.
_TOP = _PACKAGE if (_PACKAGE / "foundry-module").is_dir() else _PACKAGE.parents[1]

MODULE = _TOP / "foundry-module"
LICENCE = _TOP / "LICENSE"
WEB = _PACKAGE / "web"
