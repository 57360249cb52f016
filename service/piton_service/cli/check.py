"""`piton check`: one check under the progress rules."""

from typing import Annotated

from typer import Option

from piton_rules.limits import MAX_SCORE
from piton_rules.text.errors import BadInputError
from piton_service.cli.options import (
    ActorOption,
    DiceOption,
    JsonOption,
    OddsOption,
    PackOption,
    SeedOption,
    SystemOption,
)

Names = list[str] | None


def check(
    distance: Annotated[str, Option(metavar="D", help="Such as 40, 20' or 4.5m. A bare number is feet.")],
    trait: Annotated[Names, Option(metavar="NAME[=N]", help="A trait of the surface. Repeat it for more.")] = None,
    opposed: Annotated[bool, Option("--opposed", help="The surface rolls against the check.")] = False,
    base: Annotated[
        int, Option(metavar="N", min=-MAX_SCORE, max=MAX_SCORE, help="An opposed surface's own modifier.")
    ] = 0,
    overhang: Annotated[bool, Option("--overhang", help="Only a climber with underpass may try it.")] = False,
    skill: Annotated[int | None, Option(metavar="N", min=-MAX_SCORE, max=MAX_SCORE, help="The climbing skill.")] = None,
    tool: Annotated[Names, Option(metavar="NAME", help="rope, pitons or climbers-kit. The best counts.")] = None,
    helpers: Annotated[int, Option(metavar="N", min=0, help="How many people are helping.")] = 0,
    tier: Annotated[int | None, Option(metavar="N", min=0, help="The climbing tier, 0 to 3.")] = None,
    power: Annotated[Names, Option(metavar="NAME", help="A power, or wall-kick. Repeat it for more.")] = None,
    down: Annotated[bool, Option("--down", help="Climb down from the top.")] = False,
    total: Annotated[int | None, Option(metavar="N", help="The check's total, rolled elsewhere.")] = None,
    actor: ActorOption = None,
    system: SystemOption = None,
    pack: PackOption = None,
    seed: SeedOption = None,
    dice: DiceOption = None,
    odds: OddsOption = False,
    as_json: JsonOption = False,
) -> None:
    """Make one check under the progress rules."""
    from dataclasses import replace

    from piton_rules import solo
    from piton_rules.core.distribution import check_odds_feet
    from piton_rules.model.forms import Action, Value
    from piton_rules.model.place import Face
    from piton_rules.model.progress import MAX_HELPERS
    from piton_rules.progress.approaches import CHECK, KEEP
    from piton_rules.progress.climber_form import typed_over
    from piton_rules.progress.surface import parse_traits, surface_for, type_traits
    from piton_service.cli import card
    from piton_service.cli.files import load_pack
    from piton_service.cli.rolling import Solo, exact_odds, print_json
    from piton_service.cli.typed import read_character, read_dice, read_height

    rules = load_pack(pack)
    feet = read_height(distance, "--distance")
    if helpers > MAX_HELPERS:
        raise BadInputError("--helpers", f"{helpers:,} is past the limit of {MAX_HELPERS}")
    traits = type_traits(parse_traits(rules.progress, ", ".join(trait or ())))
    face = Face("progress", traits=traits, top=feet, opposed=opposed, base=base, overhang=overhang)
    if base and not surface_for(rules.progress, face).opposed:
        raise BadInputError("--base", "only an opposed surface has one; add --opposed, or leave it out")
    name, character = read_character(None, actor, system)
    own = typed_over(rules.progress, character.form, skill, tier, ", ".join(power or ()), ", ".join(tool or ()))
    # A check was asked for, so a climb speed does not excuse it.
    character = replace(character, form=own, climb=False)
    lone = Solo(rules, solo.at_face(name, face, down=down), character, read_dice(seed, dice))
    form: dict[str, Value] = {f"helpers.{solo.TOKEN}": helpers}
    if not odds:
        form[f"total.{solo.TOKEN}"] = "" if total is None else str(total)
        lone.roll(Action("go", option=CHECK, form=form), as_json)
        return
    check_odds_feet(feet, "--distance")
    one, whole = (lone.button(Action("open", form=form), way) for way in (CHECK, KEEP))
    if as_json:
        print_json(exact_odds((*whole.odds, *one.odds)))
    else:
        card.show_odds(f"One check: {one.hint}", one.odds)
        card.show_odds("The whole climb, with no rescue", whole.odds)
