"""The damage of a fall, and the card's account of it."""

from collections import Counter

from piton_rules.core.action import gists, turns
from piton_rules.core.action.checks import SKILLS, Degree, best_of, roll_check
from piton_rules.core.action.conditions import give, rule_named, say_now
from piton_rules.core.action.game import Game
from piton_rules.core.climber import recharging
from piton_rules.core.climber.grip import as_held
from piton_rules.core.climber.saves import can_react
from piton_rules.core.climber.softening import Softening, features_of, softening_of
from piton_rules.core.falling import landing_on
from piton_rules.core.rolls.dice import Formula, working
from piton_rules.core.rolls.distribution import bounds
from piton_rules.core.rolls.extra_damage import parse_extra
from piton_rules.model.character import Character
from piton_rules.model.outcome import CheckNeed, Result, Signal
from piton_rules.model.place import Landing
from piton_rules.model.record import replace
from piton_rules.model.skill import Degrees
from piton_rules.model.state import Fall
from piton_rules.text.messages import N_, _, listed, show_damage, with_note

# Keyed by the landing, whether it was a jump, and whether it hurt.
_TOLD: dict[tuple[Landing, bool, bool], str] = {
    ("hard", False, False): N_("Falls {distance} unhurt."),
    ("hard", False, True): N_("Falls {distance} and takes **{damage}**."),
    ("hard", True, False): N_("Jumps {distance} unhurt."),
    ("hard", True, True): N_("Jumps {distance} and takes **{damage}**."),
    ("soft", False, False): N_("Falls {distance} onto something soft unhurt."),
    ("soft", False, True): N_("Falls {distance} onto something soft and takes **{damage}**."),
    ("soft", True, False): N_("Jumps {distance} onto something soft unhurt."),
    ("soft", True, True): N_("Jumps {distance} onto something soft and takes **{damage}**."),
    ("water", False, False): N_("Falls {distance} into deep water unhurt."),
    ("water", False, True): N_("Falls {distance} into deep water and takes **{damage}**."),
    ("water", True, False): N_("Jumps {distance} into deep water unhurt."),
    ("water", True, True): N_("Jumps {distance} into deep water and takes **{damage}**."),
}


def softening_for(game: Game, fall: Fall, character: Character | None = None) -> Softening:
    softening = softening_of(game.pack, character or as_held(game, fall.token), fall.used, by_wall=fall.by_wall)
    return softening._replace(share=softening.share * game.pack.bodies.caught) if fall.caught else softening


def formula_for(game: Game, fall: Fall, softening: Softening) -> Formula:
    chart = game.pack.falling
    return softening.formula(chart, fall.height * game.unit_feet - chart.jump_relief * fall.jumped, fall.landing)


def would_hurt(game: Game, fall: Fall, character: Character | None = None) -> bool:
    softening = softening_for(game, fall, character)
    return not softening.unhurt and (bool(fall.extra.strip()) or bounds(formula_for(game, fall, softening))[1] > 0)


def use_up_passives(game: Game, fall: Fall) -> None:
    """Features that need recharging are spent on a fall that would have hurt without them."""
    faller = as_held(game, fall.token)
    passive = features_of(game.pack, faller, "passive", by_wall=fall.by_wall)
    if limited := [key for key in passive if game.pack.features[key].recharge]:
        without = replace(faller, features={key: one for key, one in faller.features.items() if key not in limited})
        for key in limited if would_hurt(game, fall, without) else ():
            recharging.use_up(game, fall.token, key)


def _keeps_footing(game: Game, token: str, softening: Softening) -> bool:
    """Whether somebody who is hurt by a fall stays on their feet."""
    if softening.upright or not softening.upright_dc or not can_react(game, token):
        return softening.upright
    checked = roll_check(game, CheckNeed(token, N_("Landing upright"), "acrobatics", softening.upright_dc), Degrees())
    kept = checked.degree >= Degree.SUCCESS
    told = _("Lands upright.") if kept else _("Fails to land upright.")
    game.say(token, told, "good" if kept else "plain", f"{_(SKILLS['acrobatics'])} · {checked.working}")
    return kept


def _enters_cleanly(game: Game, fall: Fall, formula: Formula) -> bool:
    """Make the check that halves a fall into water, if the chart has one. It takes the faller's reaction."""
    token, dc = fall.token, game.pack.falling.water_dc
    if not (dc and fall.landing == "water" and bounds(formula)[1] > 0 and can_react(game, token)):
        return False
    if fall.reacted or turns.has_reacted(game, token):
        game.say(token, _("Has no reaction left for entering the water cleanly."), "note")
        return False
    turns.react(game, token)
    name = best_of(game.character(token), "athletics", "acrobatics")
    checked = roll_check(game, CheckNeed(token, N_("Entering the water"), name, dc, "dive"), Degrees())
    clean = checked.degree >= Degree.SUCCESS
    told = _("Enters the water cleanly, for half damage.") if clean else _("Hits the water badly.")
    game.say(token, told, "good" if clean else "plain", f"{_(SKILLS[name])} · {checked.working}")
    return clean


def _roll(game: Game, fall: Fall, formula: Formula, softening: Softening) -> tuple[int, list[landing_on.Underneath]]:
    token, extra = fall.token, parse_extra(game.pack, fall.extra)
    halved = _enters_cleanly(game, fall, formula)
    rolls = [game.roll(token, formula, N_("Fall"))]
    rolls += [game.roll(token, part.formula, N_("Landing")) for part in extra]
    types = ["", *[part.type for part in extra]]
    by_type = Counter[str]()
    for kind, roll in zip(types, rolls, strict=True):
        by_type[kind or game.pack.falling.damage_type] += max(0, roll.total) // (1 + (halved and roll is rolls[0]))
    struck = landing_on.strike(game, fall, max(0, rolls[0].total))
    spared = landing_on.spared(game, fall, struck)
    by_type[game.pack.falling.damage_type] -= spared
    for kind, share in by_type.items():
        game.hurt(token, share, fall=True, type=kind)
    amount, distance = by_type.total(), game.show(fall.height * game.unit_feet)
    told = _(_TOLD[fall.landing, fall.jumped, amount > 0], distance=distance, damage=show_damage(amount))
    shown = [with_note(working(roll), _(kind)) for kind, roll in zip(types, rolls, strict=True) if roll.formula]
    shown[:1] = [with_note(one, _("halved") if halved else "") for one in shown[:1]]
    shown = [] if shown == [str(amount)] else shown
    shown += [_("{damage} less for landing on somebody", damage=spared)] if spared else []
    say = game.say if softening.labels else game.say_openly
    say(token, told, "bad" if amount else "plain", "; ".join(shown), gist=gists.GRAVE)
    return amount, struck


def deal_damage(game: Game, fall: Fall) -> None:
    token, feet, softening = fall.token, fall.height * game.unit_feet, softening_for(game, fall)
    formula, amount = formula_for(game, fall, softening), 0
    struck: list[landing_on.Underneath] = []
    game.title = game.title or _("Fall")
    if softening.unhurt:
        game.say(token, _("Drifts down {distance} unhurt.", distance=game.show(feet)), "good", gist=gists.GRAVE)
    else:
        amount, struck = _roll(game, fall, formula, softening)
    if softening.labels:
        game.say(token, _("Softened by: {features}.", features=listed(softening.labels)), "good")
    use_up_passives(game, fall)
    if amount and game.pack.falling.condition and not _keeps_footing(game, token, softening):
        give(game, token, game.pack.falling.condition)
        label = rule_named(game, game.pack.falling.condition).label
        say_now(game, token, label)
    game.results.append(
        Result(token, "fall", {"feet": feet, "formula": str(formula), "damage": amount, "softened": softening.labels})
    )
    landing_on.hurt_those_under(game, fall, struck)
    game.signals.append(Signal("fall", token))
