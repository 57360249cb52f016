"""`piton pack`: house rules kept in files."""

from typing import Annotated

from typer import Argument, Typer, echo

from piton_engine.house.report import changes
from piton_rules.text.messages import N_, _
from piton_service.cli.files import load_house_rules

pack = Typer(no_args_is_help=True)


@pack.command(help=N_("Check a file of house rules, and list what it changes."))
def check(
    file: Annotated[str, Argument(metavar="FILE", help=N_("A TOML file of house rules, or a preset's name."))],
) -> None:
    if lines := changes(load_house_rules(file)):
        echo("\n  ".join([_("These house rules are sound. They change:"), *lines]))
    else:
        echo(_("These house rules are sound. They change nothing."))
