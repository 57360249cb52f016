"""The small actions of the progress rules: the powers that belong to another game's rolls."""

from piton_rules.core.action import claims, conditions
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber.equipment import carried
from piton_rules.core.rolls.dice import Formula
from piton_rules.core.rope.circumstances import give_help, helpers
from piton_rules.core.rule_set import TokenAction
from piton_rules.core.travel import gate, trips
from piton_rules.core.world import secrets
from piton_rules.core.world.nearby_climbs import climbs_near
from piton_rules.model.forms import Button
from piton_rules.model.outcome import Result, Tally
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.progress import form_claims, next_check
from piton_rules.progress.climber import linked_skill, skill_of, tier_of
from piton_rules.progress.contest import total_of
from piton_rules.progress.surface_form import NAME
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, as_sentence, labelled, listed

# These roll a skill that Piton does not know, so the dialog asks for its bonus.
NEED_A_BONUS = ("quiet-climber", "swing-grip")


def _climb(game: Game, token: str) -> Trip | None:
    """The progress climb that a token is part of the way through."""
    trip = trips.under_way(game, token)
    return trip if trip and trip.progress else None


def _has_fixed_hold(game: Game, token: str) -> bool:
    """Something immovable is in reach: a surface that neither moves nor rolls back."""
    trip = game.trip(token)
    at_hand = [trip] if trip else [Trip(course) for course in climbs_near(game, token).values()]
    try:
        return any(not one.course.face or not next_check.check_on(game, token, one).surface.opposed for one in at_hand)
    except BadInputError:  # Traits that cannot be read must not take the rest of the dialog with them.
        return False


def _skill(name: str, bonus: int | None) -> str:
    return _(name) if bonus is None else f"{_(name)} {bonus:+}"


def _piton_buttons(game: Game, token: str) -> list[Button]:
    """A bow needs both hands, and is shown by an item or by the linked skill."""
    rules, character = game.pack.progress, game.character(token)
    linked = rules.powers["fired-piton"].linked
    skill = linked_skill(character, linked)
    bow = carried(character, rules.bow_keywords)
    if trips.under_way(game, token) or conditions.no_gear(game, token) or (not bow and skill is None):
        return []
    climbers = [other for other, trip in game.trips().items() if game.rules(trip).name == NAME]
    hint = listed([bow, _skill(linked, skill) if skill is not None else ""])
    return [
        Button(_("Fire a piton for {name}", name=secrets.offered_name(game, other)), "fired-piton", other, hint)
        for other in climbers
        if other != token and secrets.may_offer(game, other) and token not in helpers(game, other)
    ]


def _may_roll_initiative(game: Game, token: str, trip: Trip) -> bool:
    combat = game.situation.combat
    return bool(combat and game.fighting(token) and combat.round <= 1 and next_check.state_of(trip).combat != combat.id)


def buttons_for(game: Game, token: str) -> list[Button]:
    """The actions that are legal now."""
    rules, own, trip = game.pack.progress, next_check.powers(game, token), _climb(game, token)
    buttons = form_claims.buttons_for(game, token)
    if not own or gate.cannot_act(game, token):
        return buttons
    free = not gate.cannot_move(game, token)
    if trip and "climbing-pace" in own and _may_roll_initiative(game, token, trip):
        buttons.append(Button(_("Roll Climbing for initiative"), "climbing-pace"))
    if trip and "quiet-climber" in own:
        buttons += [Button(_("{skill} check", skill=_(skill)), "quiet-climber", skill) for skill in rules.quiet_skills]
    if trip and "swing-grip" in own and free:
        hint = _("Adds {tier}", tier=tier_of(rules, game.character(token).form))
        buttons.append(Button(_("Jump check"), "swing-grip", hint=hint))
    if trip and "rigging-dodge" in own and trip.course.face and trip.course.face.rigging:
        buttons.append(Button(_("Dodge in the rigging"), "rigging-dodge"))
    if "glorious-hold" in own and _has_fixed_hold(game, token):
        linked = rules.powers["glorious-hold"].linked
        skill = linked_skill(game.character(token), linked)
        hint = _("Climbing in place of {skill}", skill=_skill(linked, skill))
        buttons.append(Button(_("Hold against wind"), "glorious-hold", hint=hint))
    if "tremendous-grip" in own:
        buttons.append(Button(_("Resist a disarm"), "tremendous-grip", hint=_("With Climbing")))
    if "fired-piton" in own and free:
        buttons += _piton_buttons(game, token)
    return buttons


def read_bonus(form: Form) -> int:
    return form.whole_number("bonus", _("Bonus for another check"), None, _("That skill's own, from the sheet")) or 0


def _roll(game: Game, token: str, label: str, bonus: int) -> int:
    """Roll for the power that the action names."""
    total, shown = total_of(game, token, Formula(((1, game.pack.progress.die),), bonus), label, None)
    _tell(game, token, as_sentence(labelled(_(label), str(total))), total, shown)
    return total


def _tell(game: Game, token: str, text: str, total: int, shown: str = "") -> None:
    game.title = _(game.pack.progress.powers[game.action.kind].label)
    game.say(token, text, working=shown)
    game.results.append(Result(token, game.action.kind, {"total": total}))


def _initiative(game: Game, token: str) -> None:
    trip, combat = trips.own_trip(game, token), game.situation.combat
    total = _roll(game, token, N_("Initiative"), skill_of(game.character(token)))
    game.tallies.append(Tally(token, "initiative", total))
    game.set_trip(token, replace(trip, progress=replace(next_check.state_of(trip), combat=combat.id if combat else "")))


def _roll_typed(game: Game, token: str, label: str, more: int = 0) -> None:
    """Roll a skill whose bonus was typed. One above every bonus that the sheet shows is a claim."""
    form, character = Form(game.action.form, drawn=False), game.character(token)
    bonus = read_bonus(form)
    if bonus > max(0, skill_of(character), *character.bonuses.values()):
        claims.claim(game, form, token, _("A bonus of {bonus:+} for another check", bonus=bonus))
    if claims.approved(game, form, [token]):
        _roll(game, token, label, bonus + more)


def _quiet(game: Game, token: str) -> None:
    _roll_typed(game, token, game.action.option)


def _jump(game: Game, token: str) -> None:
    tier = tier_of(game.pack.progress, game.character(token).form)
    _roll_typed(game, token, _("Jump, with {tier:+} for the tier", tier=tier), tier)


def _dodge(game: Game, token: str) -> None:
    if any(helpers(game, token)):
        _tell(game, token, _("Is aided already, so the rigging adds nothing to defence."), 0)
    else:
        bonus = game.pack.progress.rigging_bonus
        _tell(game, token, _("Has {bonus:+} to every defence roll while in the rigging.", bonus=bonus), bonus)


def _wind(game: Game, token: str) -> None:
    _roll(game, token, N_("Climbing against the wind"), skill_of(game.character(token)))


def _disarm(game: Game, token: str) -> None:
    _roll(game, token, N_("Climbing against the disarm"), skill_of(game.character(token)))


def _fire_piton(game: Game, token: str) -> None:
    other = game.action.option
    game.title = _(game.pack.progress.powers["fired-piton"].label)
    give_help(game, token, other, N_("Fires a piton to aid {name}."), from_afar=True)


ACTIONS: dict[str, TokenAction] = {
    "climbing-pace": _initiative, "quiet-climber": _quiet, "swing-grip": _jump,
    "rigging-dodge": _dodge, "glorious-hold": _wind, "tremendous-grip": _disarm, "fired-piton": _fire_piton,
    form_claims.KIND: form_claims.put_to_gm,
}  # fmt: skip
