"""Which files the built-in engine carries."""

import re
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[2]

# The parts of the standard library and of the wheels that nothing imports. A test runs every method without them.
UNUSED = re.compile(
    r"""(
      __phello__ | __hello__ | _pydatetime | _pyio | _pyrepl | _markupbase | antigravity | argparse | bdb | cProfile
    | cmd | compileall | configparser | ctypes | doctest | filecmp | fileinput | ftplib | getopt | getpass | html
    | http | imaplib | mailbox | mimetypes | modulefinder | multiprocessing | netrc | optparse | pdb | pickletools
    | plistlib | poplib | profile | pstats | pty | pyclbr | pydoc | rlcompleter | sched | shelve | smtplib
    | socketserver | sqlite3 | symtable | tabnanny | tarfile | this | timeit | trace | tty | unittest | wave
    | wsgiref | xml | xmlrpc | zipapp
    | encodings/(?!__init__|aliases|ascii|cp437|latin_1|utf_|unicode_escape|raw_unicode_escape)\w+
    | pydantic/(v1|mypy) | [^/]*\.dist-info | \.lock
    )([./].*)? | .*(\.pyi|py\.typed)""",
    re.VERBOSE,
)


def used(files: dict[str, bytes]) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if not UNUSED.fullmatch(name)}


def in_folder(folder: Path) -> dict[str, bytes]:
    """The files, by their paths inside the folder."""
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def in_zip(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if not name.endswith("/")}
