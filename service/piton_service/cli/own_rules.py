"""`piton climb` and `piton cave` under house rules that choose a game's own rules."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from typer import Option

from piton_rules import solo
from piton_rules.core.rolls.typed_modifiers import parse_modifiers
from piton_rules.limits import MAX_SCORE
from piton_rules.model.character import Character, CheckName
from piton_rules.model.forms import Action
from piton_rules.model.outcome import Outcome
from piton_rules.model.pack import Kind, Pack
from piton_rules.model.place import Face, Passage
from piton_rules.play import rules_chosen_by
from piton_rules.skill.difficulty import typed_dc
from piton_rules.skill.task import CHECK, KEEP
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet
from piton_rules.text.messages import N_, _, labelled
from piton_service.cli import card
from piton_service.cli.roll_options import Repeated, RollOptions
from piton_service.cli.solo import Solo, exact_odds, print_json

Bonus = Annotated[
    int | None,
    Option(
        "--bonus", "--skill", metavar="N", min=-MAX_SCORE, max=MAX_SCORE, help=N_("A game's rules: the check's bonus.")
    ),
]
TypedDC = Annotated[
    str | None, Option("--dc", metavar="DC", help=N_("A game's rules: a DC of your own, or a kind of surface."))
]
Speed = Annotated[str | None, Option(metavar="S", help=N_("A game's rules: the speed, such as 30 or 9m."))]
Once = Annotated[bool, Option("--once", help=N_("A game's rules: make one check, and stop."))]


@dataclass
class Typed:
    """The options that only a game's own rules read."""

    bonus: int | None
    dc: str | None
    speed: str | None
    once: bool

    def refuse(self) -> None:
        """For a command that is played by other rules."""
        for name, value in vars(self).items():
            if value is not None and value is not False:
                raise BadInputError(f"--{name}", _("is for a game's own rules; add --pack dnd5e or --pack pf2e"))


def _character(character: Character, typed: Typed, check: CheckName) -> Character:
    """A score that was typed brings its bonus, where the sheet gives none."""
    bonuses = {stat: (score - 10) // 2 for stat, score in character.scores.items()} | character.bonuses
    checks = character.checks | ({} if typed.bonus is None else {check: typed.bonus})
    speed = character.speed if typed.speed is None else parse_feet(typed.speed, "--speed")
    if typed.speed is not None and (speed or 0) < 1:
        raise BadInputError("--speed", _("must be at least 1 ft"))
    return replace(character, bonuses=bonuses, checks=checks, speed=speed)


def _figures(outcome: Outcome) -> dict[str, Any]:
    checks = [result.values for result in outcome.results if result.kind == "check"]
    falls = [result.values["feet"] for result in outcome.results if result.kind == "fall"]
    signals = {signal.name for signal in outcome.signals}
    return {
        "dc": checks[0]["against"] if checks else 0,
        "checks": [{key: check[key] for key in ("total", "degree")} for check in checks],
        "finished": "finish" in signals,
        "stuck": "stuck" in signals,
        "fell": falls[0] if falls else 0,
    }


def _show_odds(player: Solo, as_json: bool) -> None:
    offer, whole = player.offer(Action("open")), player.button(Action("open"), KEEP)
    one = next((button for button in offer.buttons if button.main and button.option == CHECK), None)
    if as_json:
        print_json({**exact_odds(whole.odds), "check": exact_odds(one.odds)} if one else {"top": 1, "check": {}})
        return
    check = offer.groups[0].summary
    if one:
        card.show_note(check)
        card.show_odds(labelled(one.label, one.hint) if one.hint else one.label, one.odds)
        card.show_odds(labelled(whole.label, whole.hint), whole.odds)
    card.show_note(offer.lines[0].working if one else check)


def play(
    pack: Pack,
    obstacle: Face | Passage,
    feet: float,
    mods: Repeated,
    stats: Repeated,
    typed: Typed,
    options: RollOptions,
) -> None:
    """Make checks until the far end or the first mishap, or give the odds."""
    kind: Kind = "climb" if isinstance(obstacle, Face) else "cave"
    obstacle = replace(obstacle, modifiers=", ".join(mods or ()), dc=typed.dc or "")
    parse_modifiers(pack, kind, obstacle.modifiers)
    typed_dc(pack, obstacle)
    name, character = options.character(stats)
    game = pack.skill.played
    character = _character(character, typed, game.climb.check if kind == "climb" else game.squeeze.check)
    situation = solo.at_face(name, obstacle) if isinstance(obstacle, Face) else solo.at_passage(name, obstacle, feet)
    situation = replace(situation, settings=replace(situation.settings, rules=rules_chosen_by(pack)))
    player = Solo(pack, situation, character, options.dice_source())
    if options.odds:
        _show_odds(player, options.as_json)
    else:
        player.roll(Action("go", option=CHECK if typed.once else KEEP), options.as_json, _figures)
