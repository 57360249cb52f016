"""`piton cave`, `climb`, `fall` and `check`."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from piton_rules import solo
from piton_rules.core.action.terrain import angle_for, size_for
from piton_rules.core.rolls.distribution import check_odds_feet
from piton_rules.core.rolls.typed_modifiers import parse_modifiers
from piton_rules.limits import MAX_SCORE
from piton_rules.model.forms import Action, Chance, Value
from piton_rules.model.pack import Kind, Pack
from piton_rules.model.place import Face, Passage
from piton_rules.model.progress import MAX_HELPERS
from piton_rules.play import rules_chosen_by
from piton_rules.progress.approaches import CHECK, KEEP
from piton_rules.progress.climber_form import typed_over
from piton_rules.progress.surface import parse_traits, surface_for, type_traits
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet
from piton_rules.text.messages import N_, _, listed
from piton_rules.text.names import known
from piton_service.cli import card, own_rules
from piton_service.cli.files import load_pack
from piton_service.cli.reactions import answer_after, bring_a_caster, counting, reaction_named, with_only
from piton_service.cli.roll_options import Repeated, RollOptions, Stats, with_roll_options
from piton_service.cli.solo import Solo, exact_odds, print_json

_ROW = "row:"
_A_LENGTH = N_("Such as 40, 20' or 4.5m. A bare number is feet.")
Pace = Annotated[str | None, Option(metavar="P", help=N_("creep, half, full or double. A game's rules have none."))]
Mods = Annotated[
    Repeated, Option(metavar="NAME", help=N_('A modifier, such as rope or "high wind -1". Repeat it for more.'))
]


@with_roll_options
def cave(
    options: RollOptions,
    pace: Pace = None,
    size: Annotated[str | None, Option(metavar="S", help=N_("crawl, squeeze or choke."))] = None,
    width: Annotated[str | None, Option(metavar="W", help=N_("The narrowest width. A bare number is cm."))] = None,
    length: Annotated[str, Option(metavar="L", help=N_("How long the passage is."))] = "30 ft",
    mod: Mods = None,
    stats: Stats = None,
    bonus: own_rules.Bonus = None,
    dc: own_rules.TypedDC = None,
    speed: own_rules.Speed = None,
    once: own_rules.Once = False,
) -> None:
    pack, typed = load_pack(options.pack), own_rules.Typed(bonus, dc, speed, once)
    if size is not None and width is None:
        passage = Passage(known(size, pack.cave.terrains, "--size"))
    elif width is not None and size is None:
        size_for(pack, width)
        passage = Passage(width=width)
    else:
        raise BadInputError("--size", _("give either --size or --width"))
    feet = parse_feet(length, "--length")
    if rules_chosen_by(pack):
        own_rules.play(pack, passage, feet, mod, stats, typed, options)
        return
    typed.refuse()
    name, character = options.character(stats)
    situation = solo.at_passage(name, passage, feet)
    _in_six(Solo(pack, situation, character, options.dice_source()), "cave", pace, mod, options)


squeeze = cave


@with_roll_options
def climb(
    options: RollOptions,
    angle: Annotated[str, Option(metavar="A", help=N_("Degrees, or slope, wall, overhang or ceiling."))],
    height: Annotated[str, Option(metavar="H", help=_A_LENGTH)],
    pace: Pace = None,
    mod: Mods = None,
    stats: Stats = None,
    bonus: own_rules.Bonus = None,
    dc: own_rules.TypedDC = None,
    speed: own_rules.Speed = None,
    once: own_rules.Once = False,
) -> None:
    pack, typed = load_pack(options.pack), own_rules.Typed(bonus, dc, speed, once)
    angle_for(pack, angle)
    face = Face(angle=angle, top=_height(height, "--height", options))
    if rules_chosen_by(pack):
        own_rules.play(pack, face, face.top, mod, stats, typed, options)
        return
    typed.refuse()
    name, character = options.character(stats)
    _in_six(Solo(pack, solo.at_face(name, face), character, options.dice_source()), "climb", pace, mod, options)


@with_roll_options
def fall(
    options: RollOptions,
    distance: Annotated[list[str], Argument(metavar="DISTANCE", help=_A_LENGTH)],
    landing: Annotated[str, Option(metavar="L", help=N_("hard, soft or water."))] = "hard",
    use: Annotated[Repeated, Option(metavar="NAME", help=N_("A reaction to use, such as slow-fall."))] = None,
    stats: Stats = None,
) -> None:
    typed = " ".join(distance)
    if stray := [word for word in distance if word.startswith("--")]:
        raise BadInputError(stray[0], _("there is no such option; see piton fall --help"))
    if len(distance) > 1 and distance[1][:1].isdigit():
        raise BadInputError(N_("distance"), _('"{text}" is more than one number', text=typed))
    feet = parse_feet(typed, "distance")
    name, character = options.character(stats)
    pack = load_pack(options.pack)
    if len(use or ()) > 1:
        raise BadInputError("--use", _("give one reaction, not several"))
    reaction = reaction_named(pack, character, use[0]) if use else ""
    player = Solo(pack, solo.in_the_open(name), with_only(pack, character, reaction), options.dice_source())
    action = Action("fall", form={"distance": typed, "landing": landing})
    if not options.odds:
        if reaction and reaction not in character.features:
            bring_a_caster(player, reaction)
        player.roll(answer_after(player, action, reaction) or action, options.as_json)
        return
    check_odds_feet(feet)
    player.pack = counting(pack, reaction)
    button = player.button(action)
    if options.as_json:
        print_json(exact_odds(button.odds))
    else:
        card.show_odds(_("{label}: {text}", label=button.label, text=button.hint), button.odds)
        for line in player.offer(action).lines:
            card.show_note(line.text)


@with_roll_options
def check(
    options: RollOptions,
    distance: Annotated[str, Option(metavar="D", help=_A_LENGTH)],
    trait: Annotated[
        Repeated, Option(metavar="NAME[=N]", help=N_("A trait of the surface. Repeat it for more."))
    ] = None,
    opposed: Annotated[bool, Option("--opposed", help=N_("The surface rolls against the check."))] = False,
    base: Annotated[
        int, Option(metavar="N", min=-MAX_SCORE, max=MAX_SCORE, help=N_("An opposed surface's own modifier."))
    ] = 0,
    overhang: Annotated[bool, Option("--overhang", help=N_("Only a climber with underpass may try it."))] = False,
    skill: Annotated[
        int | None, Option(metavar="N", min=-MAX_SCORE, max=MAX_SCORE, help=N_("The climbing skill."))
    ] = None,
    tool: Annotated[Repeated, Option(metavar="NAME", help=N_("rope, pitons or climbers-kit. The best counts."))] = None,
    helpers: Annotated[int, Option(metavar="N", min=0, help=N_("How many people are helping."))] = 0,
    tier: Annotated[int | None, Option(metavar="N", min=0, help=N_("The climbing tier, 0 to 3."))] = None,
    power: Annotated[Repeated, Option(metavar="NAME", help=N_("A power, or wall-kick. Repeat it for more."))] = None,
    down: Annotated[bool, Option("--down", help=N_("Climb down from the top."))] = False,
    total: Annotated[int | None, Option(metavar="N", help=N_("The check's total, rolled elsewhere."))] = None,
) -> None:
    pack = load_pack(options.pack)
    feet = _height(distance, "--distance", options)
    if helpers > MAX_HELPERS:
        raise BadInputError("--helpers", _("{value:,} is past the limit of {limit}", value=helpers, limit=MAX_HELPERS))
    traits = type_traits(parse_traits(pack.progress, ", ".join(trait or ())))
    face = Face("progress", traits=traits, top=feet, opposed=opposed, base=base, overhang=overhang)
    if base and not surface_for(pack.progress, face).opposed:
        raise BadInputError("--base", _("only an opposed surface has one; add --opposed, or leave it out"))
    name, character = options.character()
    own = typed_over(pack.progress, character.form, skill, tier, ", ".join(power or ()), ", ".join(tool or ()))
    # A check was asked for, so a climb speed does not excuse it.
    character = replace(character, form=own, climb=False, ceilings=False)
    player = Solo(pack, solo.at_face(name, face, down=down), character, options.dice_source())
    form: dict[str, Value] = {f"helpers.{solo.TOKEN}": helpers}
    if not options.odds:
        form[f"total.{solo.TOKEN}"] = "" if total is None else str(total)
        player.roll(Action("go", option=CHECK, form=form), options.as_json)
        return
    one, whole = (player.button(Action("open", form=form), option) for option in (CHECK, KEEP))
    if options.as_json:
        print_json(exact_odds((*whole.odds, *one.odds)))
    else:
        card.show_odds(_("One check: {working}", working=one.hint), one.odds)
        card.show_odds(_("The whole climb, with no rescue"), whole.odds)


def _height(text: str, option: str, options: RollOptions) -> float:
    feet = parse_feet(text, option)
    if not feet:
        raise BadInputError(option, _("must be more than 0"))
    if options.odds:
        check_odds_feet(feet, option)
    return feet


def _in_six(player: Solo, kind: Kind, pace: str | None, mods: Repeated, options: RollOptions) -> None:
    """Roll, or give the odds. Only the named modifiers count, whatever the sheet suggests."""
    if pace is None:
        raise BadInputError("--pace", _("is needed; choose from {names}", names=listed(player.pack.in_six.paces)))
    pace = known(pace, player.pack.in_six.paces, "--pace")
    rules, typed = player.pack.table(kind).modifiers, ", ".join(mods or ())
    named = {modifier.id for modifier in parse_modifiers(player.pack, kind, typed)}
    form: dict[str, Value] = {f"mod.{solo.TOKEN}.{name}": False for name in rules} | {f"custom.{solo.TOKEN}": typed}
    if not options.odds:
        player.roll(Action("go", option=pace, form=form), options.as_json)
    elif options.as_json:
        figures = exact_odds(player.button(Action("open", form=form), pace).odds)
        rows = {key.removeprefix(_ROW): figures.pop(key) for key in list(figures) if key.startswith(_ROW)}
        print_json(figures | {"rows": rows})
    else:
        button = player.button(Action("open", form=form), pace)
        odds = [_labelled(player.pack, chance) for chance in button.odds]
        card.show_odds(_("{label}: {text}", label=button.label, text=button.hint), odds)
    facts = {name: getattr(player.character, rule.fact, "") for name, rule in rules.items() if name not in named}
    if any(facts.values()) and not options.as_json:
        unused = listed(f"--mod {name} ({evidence})" for name, evidence in facts.items() if evidence)
        card.show_note(_("Not counted, though the sheet suggests it: {options}", options=unused))


def _labelled(pack: Pack, chance: Chance) -> Chance:
    """A terminal has room for the chances that a button leaves out."""
    name = chance.key.removeprefix(_ROW)
    if row := pack.rows.get(name):
        return replace(chance, label=_("{label}: {text}", label=name, text=_(row.text)))
    return replace(chance, label=_("success")) if chance.key == "success" else chance
