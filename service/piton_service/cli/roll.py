"""`piton cave`, `piton climb` and `piton fall`."""

from typing import Annotated

from typer import Argument, Option

from piton_rules.text.errors import BadInputError
from piton_service.cli.options import (
    ActorOption,
    DiceOption,
    JsonOption,
    OddsOption,
    PackOption,
    SeedOption,
    StatsOption,
    SystemOption,
)

PaceOption = Annotated[str, Option("--pace", metavar="P", help="creep, half, full or double.")]
ModOption = Annotated[
    list[str] | None,
    Option("--mod", metavar="NAME", help='A modifier, such as rope or "high wind -1". Repeat it for more.'),
]


def cave(
    pace: PaceOption,
    size: Annotated[str | None, Option(metavar="S", help="crawl, squeeze or choke.")] = None,
    width: Annotated[str | None, Option(metavar="W", help="The narrowest width. A bare number is cm.")] = None,
    length: Annotated[str, Option(metavar="L", help="How long the passage is.")] = "30 ft",
    mod: ModOption = None,
    stats: StatsOption = None,
    actor: ActorOption = None,
    system: SystemOption = None,
    pack: PackOption = None,
    seed: SeedOption = None,
    dice: DiceOption = None,
    odds: OddsOption = False,
    as_json: JsonOption = False,
) -> None:
    """Go through a tight passage."""
    from piton_rules import solo
    from piton_rules.in_six.roll import size_for
    from piton_rules.model.place import Passage
    from piton_rules.text.lengths import parse_feet
    from piton_rules.text.names import known
    from piton_service.cli.attempt import attempt
    from piton_service.cli.files import load_pack
    from piton_service.cli.rolling import Solo
    from piton_service.cli.typed import read_character, read_dice

    rules = load_pack(pack)
    if size is not None and width is None:
        passage = Passage(known(size, rules.cave.terrains, "--size"))
    elif width is not None and size is None:
        size_for(rules, width)
        passage = Passage(width=width)
    else:
        raise BadInputError("--size", "give either --size or --width")
    name, character = read_character(stats, actor, system)
    situation = solo.at_passage(name, passage, parse_feet(length, "--length"))
    lone = Solo(rules, situation, character, read_dice(seed, dice))
    attempt(lone, "cave", pace, mod or [], odds=odds, as_json=as_json)


def climb(
    angle: Annotated[str, Option(metavar="A", help="Degrees, or slope, wall, overhang or ceiling.")],
    height: Annotated[str, Option(metavar="H", help="Such as 40, 20' or 4.5m. A bare number is feet.")],
    pace: PaceOption,
    mod: ModOption = None,
    stats: StatsOption = None,
    actor: ActorOption = None,
    system: SystemOption = None,
    pack: PackOption = None,
    seed: SeedOption = None,
    dice: DiceOption = None,
    odds: OddsOption = False,
    as_json: JsonOption = False,
) -> None:
    """Climb under the in-six rules."""
    from piton_rules import solo
    from piton_rules.core.distribution import check_odds_feet
    from piton_rules.in_six.roll import angle_for
    from piton_rules.model.place import Face
    from piton_service.cli.attempt import attempt
    from piton_service.cli.files import load_pack
    from piton_service.cli.rolling import Solo
    from piton_service.cli.typed import read_character, read_dice, read_height

    rules = load_pack(pack)
    angle_for(rules, angle)
    feet = read_height(height, "--height")
    if odds:
        check_odds_feet(feet, "--height")
    name, character = read_character(stats, actor, system)
    lone = Solo(rules, solo.at_face(name, Face("in-six", angle, top=feet)), character, read_dice(seed, dice))
    attempt(lone, "climb", pace, mod or [], odds=odds, as_json=as_json)


def fall(
    distance: Annotated[
        list[str], Argument(metavar="DISTANCE", help="Such as 40, 20' or 4.5 m. A bare number is feet.")
    ],
    landing: Annotated[str, Option(metavar="L", help="hard, soft or water.")] = "hard",
    stats: StatsOption = None,
    actor: ActorOption = None,
    system: SystemOption = None,
    pack: PackOption = None,
    seed: SeedOption = None,
    dice: DiceOption = None,
    odds: OddsOption = False,
    as_json: JsonOption = False,
) -> None:
    """Roll the damage of a fall."""
    from piton_rules import solo
    from piton_rules.core.distribution import check_odds_feet
    from piton_rules.model.forms import Action
    from piton_rules.text.lengths import parse_feet
    from piton_service.cli import card
    from piton_service.cli.files import load_pack
    from piton_service.cli.rolling import Solo, exact_odds, print_json
    from piton_service.cli.typed import read_character, read_dice

    if stray := [word for word in distance if word.startswith("--")]:
        raise BadInputError(stray[0], "there is no such option; see piton fall --help")
    if len(distance) > 1 and distance[1][:1].isdigit():
        raise BadInputError("distance", f'"{" ".join(distance)}" is more than one number')
    typed = " ".join(distance)
    feet = parse_feet(typed, "distance")
    name, character = read_character(stats, actor, system)
    lone = Solo(load_pack(pack), solo.in_the_open(name), character, read_dice(seed, dice))
    action = Action("fall", form={"distance": typed, "landing": landing})
    if not odds:
        lone.roll(action, as_json)
        return
    check_odds_feet(feet)
    button = lone.button(action)
    if as_json:
        print_json(exact_odds(button.odds))
    else:
        card.show_odds(f"{button.label}: {button.hint}", button.odds)
