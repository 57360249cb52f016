"""`piton pack`: house rules kept in files."""

from typing import Annotated

from typer import Argument, Typer, echo

from piton_engine.house.mistakes import path_text
from piton_engine.house.overlay import KeyPath, leaves, value_at
from piton_engine.house.prose import told
from piton_engine.house.wording import shown
from piton_engine.packs import core_pack
from piton_rules.model.pack import Pack
from piton_rules.text.messages import N_, _
from piton_service.cli.files import load_house_rules

pack = Typer(no_args_is_help=True)


@pack.command(help=N_("Check a file of house rules, and list what it changes."))
def check(
    file: Annotated[str, Argument(metavar="FILE", help=N_("A TOML file of house rules, or a preset's name."))],
) -> None:
    house = load_house_rules(file)
    if not house.overlay:
        echo(_("These house rules are sound. They change nothing."))
        return
    echo(_("These house rules are sound. They change:"))
    # Each value stands beside the core pack's, so that a slip which happens to be valid still shows.
    for place in sorted(dict(leaves(house.overlay)), key=path_text):
        line = N_("{key}: {new} (new)") if value_at(core_pack(), place) is None else N_("{key}: {new} (was {old})")
        echo("  " + _(line, key=path_text(place), new=_words(house.pack, place), old=_words(core_pack(), place)))


def _words(pack: Pack, place: KeyPath) -> str:
    value = value_at(pack, place)
    return (told(pack, value or ()) if place[::2] == ("rows", "steps") else shown(value, place)) or _("none")
