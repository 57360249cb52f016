"""`piton sheet`: what Piton sees in an exported actor."""

import json
from pathlib import Path
from typing import Annotated

import typer

from piton_engine.sheets.report import in_lines, report
from piton_rules.text.messages import N_
from piton_service.cli.files import load_actor


def sheet(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("An actor exported from Foundry."))],
    system: Annotated[
        str | None, typer.Option(metavar="ID", help=N_("The game system, if the file does not show it."))
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help=N_("Print one JSON object."))] = False,
) -> None:
    export = load_actor(file, system)
    typer.echo(json.dumps(report(export)) if as_json else "\n".join(in_lines(export)))
