"""`piton sheet`: what Piton sees in an exported actor."""

import json
from pathlib import Path
from typing import Annotated

import typer


def sheet(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An actor exported from Foundry.")],
    system: Annotated[
        str | None, typer.Option(metavar="ID", help="The game system, if the file does not show it.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show what Piton sees in an actor exported from Foundry."""
    from piton_engine.sheets.report import in_lines, report
    from piton_service.cli.files import load_actor

    export = load_actor(file, system)
    typer.echo(json.dumps(report(export)) if as_json else "\n".join(in_lines(export)))
