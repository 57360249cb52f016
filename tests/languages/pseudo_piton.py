"""`piton`, with the catalogues and the module that are in the current folder."""

from pathlib import Path

from piton_engine import languages
from piton_service import paths

if __name__ == "__main__":
    languages.LOCALE, paths.MODULE = Path.cwd(), Path.cwd() / "foundry-module"
    from piton_service.cli import main

    main()
