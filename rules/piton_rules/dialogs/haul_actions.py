"""The buttons for lowering and hauling up. They are offered unasked for those who cannot climb, or hang on a rope.

The option is the load's token, with ":ledge" after it for a load that is to go no further than the next ledge.
"""

from piton_rules.core.action import claims, conditions
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.falling import falls, reactions
from piton_rules.core.party import hauling
from piton_rules.core.party.hauling import Haul
from piton_rules.core.party.parties import back_to_the_dialog
from piton_rules.core.rolls.chances import chance
from piton_rules.core.rope import belays, rigging, shafts
from piton_rules.core.rope.shafts import Shaft
from piton_rules.core.rule_set import TokenAction
from piton_rules.core.travel import gate, trips
from piton_rules.core.travel.helping import courses_at_hand
from piton_rules.core.world import secrets
from piton_rules.core.world.fitting import fits, fitted_course, has_room
from piton_rules.core.world.ground import SLACK, gap, level_with
from piton_rules.model.forms import Button, Line
from piton_rules.model.state import Course
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import EPSILON, show_seconds
from piton_rules.text.messages import N_, _, show_rounds
from piton_rules.text.weights import as_typed, parse_pounds, show_pounds

KINDS = ("lower", "haul")
LEDGE = ":ledge"
MOST_LOOKED_AT = 12
MOST_OFFERED = 3


def _asked_for(game: Game) -> tuple[str, ...]:
    return (*game.situation.targets, game.action.option.removesuffix(LEDGE))


def _name(game: Game, load: str) -> str:
    return game.token(load).name if game.action.gm else hauling.load_name(game, load)


def _read_weight(game: Game, form: Form, load: str) -> float:
    metric, known = hauling.is_metric(game), hauling.weight_of(game, load)
    shown, label = as_typed(known, metric=metric), _("Weight of {name}", name=_name(game, load))
    typed = form.text(f"weight.{load}", label, shown)
    return known if typed in ("", shown) else parse_pounds(typed, label, metric=metric)


def _is_at_the_rope(game: Game, shaft: Shaft, load: str) -> bool:
    """At the top, on a landing, or hanging between them."""
    elevation, trip = game.at(load).elevation, trips.under_way(game, load)
    if falls.awaited(game, load) or reactions.is_falling(game, load):
        return False
    spots = [shaft.top, *[one.spot for one in shaft.landings]]
    if trip:
        hangs = trip.course.face and not trip.anchor and spots[-1].elevation <= elevation <= shaft.top.elevation
        return bool(hangs) and any(shafts.is_near(game, shaft, spot, load) for spot in spots)
    return any(level_with(spot.elevation, elevation) and shafts.is_near(game, shaft, spot, load) for spot in spots)


def _may_be_a_beast(game: Game, load: str) -> bool:
    """Many sheets cannot say that they are a mule's, so the name is reason enough to offer a rope."""
    character = game.character(load)
    return bool(hauling.weight_by_name(game, load)) and not (character.handless or character.climb or character.fly)


def _needs_it(game: Game, shaft: Shaft, load: str) -> bool:
    """Whether to offer a load that nobody has targeted."""
    one, character = game.token(load), game.character(load)
    if conditions.is_slung(game, load):
        return True
    if not character.creature:
        return hauling.rope_at_hand(game, shaft, hauling.standing_by(game, shaft, load), load) > 0
    if one.disposition * game.token(shaft.token).disposition == -1:
        return False
    cut_off = game.route(shaft.course.route).blocked_by not in ("", load)
    helpless = hauling.is_helpless(game, load, shaft.course) or conditions.is_stuck(game, load)
    return cut_off or helpless or _may_be_a_beast(game, load)


def _dangles(game: Game, shaft: Shaft, load: str) -> bool:
    """Whether a load is a friend whose fall a rope has stopped."""
    trip = trips.under_way(game, load)
    return bool(trip and trip.dangling) and game.token(load).disposition * game.token(shaft.token).disposition != -1


def _loads(game: Game, shaft: Shaft) -> list[str]:
    """What a token at the top might haul. One that cannot haul may be the load itself."""
    token, asked = shaft.token, _asked_for(game)
    if hauling.is_helpless(game, token, shaft.course) or conditions.is_slung(game, token):
        return [token] if _is_at_the_rope(game, shaft, token) else []
    itself = [token] if _may_be_a_beast(game, token) and _is_at_the_rope(game, shaft, token) else []
    at_top = level_with(game.at(token).elevation, shaft.top.elevation) and not trips.under_way(game, token)
    if not at_top or gate.cannot_move(game, token) or game.climber(token).carrier:
        return itself
    near = [
        other
        for other in game.situation.tokens
        if other != token and secrets.may_offer(game, other) and _is_at_the_rope(game, shaft, other)
    ]
    near = sorted(near, key=lambda other: (other not in asked, gap(game, token, shaft.top, other)))[:MOST_LOOKED_AT]
    game.need(near)
    wanted = [load for load in near if load in asked or _needs_it(game, shaft, load) or _dangles(game, shaft, load)]
    return [*itself, *wanted][:MOST_OFFERED]


def _hauls_of(game: Game, shaft: Shaft, load: str) -> dict[tuple[str, str], Haul]:
    """By kind and option: up to the top, down as far as the rope goes, and down to a ledge on the way."""
    try:
        pounds = _read_weight(game, Form(game.action.form, drawn=False), load)
    except BadInputError:
        pounds = hauling.weight_of(game, load)
    team, elevation = hauling.standing_by(game, shaft, load), game.at(load).elevation
    found = {}
    top = shafts.place_for(game, shaft, load, shaft.top)
    if elevation < top.elevation - SLACK and fits(game, load, top, shaft.token, shaft.top):
        found["haul", load] = Haul(shaft, load, top, pounds, team)
    if belays.belayer_of(game, load) and not (load in _asked_for(game) or _needs_it(game, shaft, load)):
        return found  # Its belayer can let it down, with no roll.
    below = [one.spot for one in shafts.landings_for(game, shaft, load) if one.spot.elevation < elevation - SLACK]
    downs, rope = (
        [Haul(shaft, load, spot, pounds, team) for spot in below if has_room(game, load, spot)],
        hauling.rope_at_hand(game, shaft, team, load),
    )
    reached = [haul for haul in downs if hauling.rope_needed(game, haul) <= rope + EPSILON] or downs[:1]
    if reached:
        found["lower", load] = reached[-1]
    if len(reached) > 1:
        found["lower", load + LEDGE] = reached[0]
    return found


def _courses(game: Game, token: str) -> list[Course]:
    """The climbs beside a token, and those on which it belays somebody, which may be a few steps away."""
    held = [(other, trip) for other in belays.held_by(game, token) if (trip := trips.under_way(game, other))]
    theirs = [fitted_course(game, token, other, trip.course) for other, trip in held]
    return [*courses_at_hand(game, token), *filter(None, theirs)]


def _hauls(game: Game, token: str) -> dict[tuple[str, str], Haul]:
    """Where a token is beside several climbs, a load takes the form's, or else the first on which it can be done."""
    found: dict[tuple[str, str], Haul] = {}
    for course in sorted(_courses(game, token), key=lambda one: one.route != game.action.form.get("route")):
        shaft = shafts.shaft_of(game, token, course)
        for load in _loads(game, shaft) if shaft else ():
            for key, haul in _hauls_of(game, shaft, load).items() if shaft else ():
                if key not in found or (hauling.refusal(game, found[key]) and not hauling.refusal(game, haul)):
                    found[key] = haul
    return found


def _button(game: Game, kind: str, option: str, haul: Haul) -> Button:
    label = N_("Haul up {name}") if kind == "haul" else N_("Lower {name}")
    label = _(N_("Lower {name} to the ledge") if option.endswith(LEDGE) else label, name=_name(game, haul.load))
    if why := hauling.refusal(game, haul):
        return Button(label, kind, option, refused=why)
    rounds = hauling.rounds_for(game, haul)
    time = show_rounds(rounds) if hauling.in_rounds(game, haul) else show_seconds(rounds * game.round_seconds)
    distance = game.show(abs(haul.to.elevation - game.at(haul.load).elevation) * game.unit_feet)
    hint = f"{_('{distance} in {time}.', distance=distance, time=time)} {hauling.weights_told(game, haul)}"
    return Button(label, kind, option, hint, (chance("held", _("safe"), hauling.chance_of(game, haul), "good"),))


def buttons(game: Game, token: str) -> list[Button]:
    if game.action.kind not in ("open", *KINDS) or gate.paused(game):  # These need the neighbours' sheets.
        return []
    return [_button(game, *key, haul) for key, haul in _hauls(game, token).items()]


def draw_weights(game: Game, form: Form) -> None:
    """Add a box for the weight of each load that has a button."""
    for load in dict.fromkeys(one.option.removesuffix(LEDGE) for one in form.buttons if one.kind in KINDS):
        try:
            if _read_weight(game, form, load) < hauling.weight_of(game, load) and game.needs_approval():
                form.lines.append(Line(_("The GM will be asked to approve the lighter weight."), tone="note"))
        except BadInputError as error:
            form.problems[f"weight.{load}"] = str(error)


def _has_more_to_do(game: Game, token: str, haul: Haul) -> bool:
    """Somebody who has brought a load up a fixed rope is likely to want the next load, or else the rope."""
    came_up = game.action.kind == "haul" and token != haul.load and not game.fighting(token)
    return came_up and not game.trip(token) and rigging.own_rope(game, haul.shaft.course) is not None


def _haul(game: Game, token: str) -> None:
    haul, form = _hauls(game, token)[game.action.kind, game.action.option], Form(game.action.form, drawn=False)
    pounds, known = _read_weight(game, form, haul.load), hauling.weight_of(game, haul.load)
    game.title = _("Hauling")
    if pounds < known:
        weight = show_pounds(pounds, metric=hauling.is_metric(game))
        claimed, load = N_("{name} weighs only {weight}"), hauling.load_name(game, haul.load)
        claims.claim_about(game, form, haul.load, load, lambda name: _(claimed, name=name, weight=weight))
    if claims.approved(game, form, [token]):
        if pounds != known:
            game.changes.weights[haul.load] = pounds
        hauling.do(game, haul)
        back_to_the_dialog(game, token)
        if _has_more_to_do(game, token, haul):
            game.prompts.append(token)


ACTIONS: dict[str, TokenAction] = dict.fromkeys(KINDS, _haul)
