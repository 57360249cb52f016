"""`piton pack`: house rules kept in files."""

from typing import Annotated

import typer

app = typer.Typer(help="Work with files of house rules.", no_args_is_help=True)


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A TOML file of house rules, or a preset's name.")],
) -> None:
    """Check a file of house rules, and list what it changes."""
    from piton_engine.house.report import changes
    from piton_service.cli.files import load_house_rules

    lines = changes(load_house_rules(file))
    typer.echo("These house rules are sound. " + ("They change:" if lines else "They change nothing."))
    for line in lines:
        typer.echo(f"  {line}")
