"""The `piton` command. Each command imports what it needs when it runs, so that all of them start quickly."""

import sys
from typing import Annotated

import typer

from piton_engine.version import VERSION
from piton_rules.text.errors import BadInputError, PitonError
from piton_service.cli import pack
from piton_service.cli.check import check
from piton_service.cli.doctor import doctor
from piton_service.cli.module import install, package
from piton_service.cli.roll import cave, climb, fall
from piton_service.cli.serve import serve
from piton_service.cli.sheet import sheet

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (serve, install, package, doctor, cave, climb):
    app.command()(command)
# A negative distance should be told that it is negative, not that it is no option.
app.command(context_settings={"ignore_unknown_options": True})(fall)
app.command()(check)
app.command()(sheet)
app.add_typer(pack.app, name="pack")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"Piton {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Climbing, caving and falling for Foundry VTT."""


def main() -> None:
    """Run the command line. Bad input exits with 2, and anything else that Piton declines with 1."""
    try:
        app()
    except PitonError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInputError) else 1)
