"""Falls: where they end, and who is asked first."""

from piton_rules.core.action import gists
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game, same_place
from piton_rules.core.falling import landing_on, reactions
from piton_rules.core.falling.fall_damage import deal_damage
from piton_rules.core.world.floors import drop_at, face_of, ground_at, rest_on
from piton_rules.core.world.ground import SLACK, at_height, level_with, spans, strip_of
from piton_rules.limits import ASK_ABOVE_FEET
from piton_rules.model.forms import Button, Field
from piton_rules.model.place import Landing, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Fall, Question
from piton_rules.text.errors import BadInputError, UnknownUnitsError
from piton_rules.text.lengths import EPSILON, check_feet, parse_feet
from piton_rules.text.messages import M_, N_, _, pgettext

LANDINGS: dict[Landing, str] = {"hard": M_("Hard ground"), "soft": M_("Something soft"), "water": M_("Deep water")}
UNIT_QUESTION = "unit"


def fall_to(game: Game, token: str, height: float, to: Spot) -> Fall:
    """The fall from an elevation to a spot. It ends on any solid ground in between, and goes on through a Drop."""
    above = ground_at(game, token, replace(to, elevation=max(height, to.elevation)), falling=True)
    region = game.situation.regions.get(above.route)
    solid = region and not strip_of(game, region) and (region.floor is None or above.elevation < height - SLACK)
    if solid and above.elevation > to.elevation:
        to = rest_on(game, to, above)
    ground, drop = ground_at(game, token, to, falling=True), None
    if ground.sure and to.elevation < ground.elevation <= height:  # Most of a large token is over something higher.
        to = rest_on(game, to, ground)
    # A large token may have less to rest on once it is below a bridge, and so go on into a deeper Drop.
    for _point in range(game.token(token).points):
        pit = drop_at(game, ground)
        face = face_of(game, ground.route, to.elevation) if pit else None
        if not (face and spans(face, to.elevation) and level_with(face.bottom, ground.elevation)):
            break
        to, drop = at_height(game, to, ground.elevation), pit
        if (ground := ground_at(game, token, to, falling=True)).elevation >= to.elevation - SLACK:
            break
    fall = Fall(token, max(0, round(height - to.elevation, 2)), to)
    return replace(fall, landing=drop.landing, extra=drop.extra) if drop else fall


def ask_units(game: Game, token: str, *falls: Fall) -> None:
    """Ask the GM, once, how long the scene's unit is. Falls wait for the answer."""
    question, unit = game.questions.get(UNIT_QUESTION), game.situation.scene.units
    if question is None:
        text = _('This scene measures in "{unit}". How long is one of those?', unit=unit)
        buttons = [Button(_("Set the unit"), "answer", "set", gm=True)]
        field = Field("length", _("Length"), "text", "", _("Such as 5 ft or 1.5 m"))
        question = replace(game.question("unit", token, text, buttons, [field]), who="", secret=True)
    if falls:
        buttons = [
            Button(_("Set it and roll the fall"), "answer", "roll", gm=True),
            Button(_("Only set it"), "answer", "set", gm=True),
        ]
        question = replace(question, buttons=tuple(buttons), falls=(*question.falls, *falls)[-20:])
    game.ask(question, UNIT_QUESTION)
    game.skip(token, _('the scene\'s unit "{unit}" is not known.', unit=unit))


def answer_units(game: Game, question: Question, form: Form) -> None:
    length = form.text("length", _("Length"))
    if not length or length[-1].isdigit() or not parse_feet(length, N_("Length")):
        raise BadInputError(N_("Length"), _("give a length with its unit, such as 5 ft or 1.5 m"))
    game.changes.units[game.situation.scene.units] = length
    for fall in question.falls if game.action.option == "roll" else ():
        if fall.token in game.situation.tokens:
            start_fall(game, replace(fall, to=game.at(fall.token)))


def ask_about_height(game: Game, token: str, elevation: float, name: str) -> None:
    """Ask the GM whether a token has come down from the top of a Climb by a way that is not marked."""
    forget_asked(game, token)
    game.title = game.title or name
    buttons = [
        Button(_("They came down"), "answer", "lower", gm=True),
        Button(_("Leave them"), "answer", "no", gm=True),
    ]
    question = game.question("height", token, _("Is still at the height of the top, on the low side."), buttons)
    game.ask(replace(question, falls=(Fall(token, 0, at_height(game, game.at(token), elevation)),), secret=True))


def answer_height(game: Game, question: Question, _form: Form) -> None:
    for fall in question.falls if game.action.option == "lower" else ():
        lower = at_height(game, game.at(fall.token), fall.to.elevation)  # They may have walked on to other ground.
        game.move(fall.token, rest_on(game, lower, ground_at(game, fall.token, lower)))


def forget_asked(game: Game, token: str) -> None:
    """Drop an earlier action's question about a fall that events have overtaken, so that none is charged twice."""
    for key, question in game.asked(token).items():
        if question.kind in ("fall", "height") and key in game.state.questions:
            game.close(key)


def awaited(game: Game, token: str) -> str:
    """The key of the open question about a token's fall, if there is one."""
    return next((key for key, one in game.questions.items() if one.kind == "fall" and one.token == token), "")


def must_ask(game: Game, fall: Fall) -> bool:
    """The GM is asked about a huge fall and, with falls on "ask", about any that could hurt, whatever caused it."""
    try:
        feet = check_feet(fall.height * game.unit_feet, N_("fall"))
    except UnknownUnitsError:
        return False
    if game.token(fall.token).idle:
        return False
    hurts = feet >= game.pack.falling.least - EPSILON or bool(fall.extra.strip())
    return feet > ASK_ABOVE_FEET + EPSILON or (hurts and game.situation.settings.falls == "ask")


def ask_fall(game: Game, fall: Fall) -> None:
    """Ask the GM whether it is a fall. The token waits for the answer."""
    game.title = game.title or _("Fall")
    forget_asked(game, fall.token)
    buttons = [
        Button(pgettext("to do", "Fall"), "answer", "fall", gm=True),
        Button(_("Not a fall"), "answer", "no", gm=True),
    ]
    text = _("Is this a fall of {distance}?", distance=game.show(fall.height * game.unit_feet))
    fall = reactions.timed(game, fall)
    game.ask(replace(game.question("fall", fall.token, text, buttons), falls=(fall,), secret=True, halts=True))


def start_fall(game: Game, fall: Fall) -> None:
    """Let a token fall, unless the GM must be asked first."""
    try:
        check_feet(fall.height * game.unit_feet, N_("fall"))
    except UnknownUnitsError:
        game.move(fall.token, fall.to, "fall")
        ask_units(game, fall.token, fall)
        return
    (ask_fall if must_ask(game, fall) else land)(game, fall)


def confirm(game: Game, fall: Fall) -> None:
    """The GM says that it is a fall. A token that is down already, and has been moved on, stays where it is."""
    here = game.at(fall.token)
    down = level_with(here.elevation, fall.to.elevation)
    there = replace(fall, to=replace(here, level=fall.to.level), edge=None) if down else fall
    land(game, there, from_above=same_place(there.to, fall.to))


def fellow_fallers(game: Game) -> set[str]:
    """Those who fall in this action, or whose own falls are still open. None of them is landed on."""
    waiting = [fall for one in game.questions.values() if one.kind in ("fall", reactions.KIND) for fall in one.falls]
    return {fall.token for fall in (*game.landed, *waiting)}


def land(game: Game, fall: Fall, *, from_above: bool = True) -> None:
    """The token comes down at once. Its damage waits if anybody has a reaction to it.

    Unless it comes `from_above`, whoever shares its space is not landed on.
    """
    forget_asked(game, fall.token)
    game.set_left_aloft(fall.token, False)
    game.move(fall.token, fall.to, "fall")
    game.landed.append(fall)
    if game.token(fall.token).idle:
        game.skip(fall.token, _("is unhurt, as its actor is in play on another scene."))
        return
    game.title = game.title or _("Fall")
    fall = reactions.begun(game, fall)
    fall = landing_on.come_down(game, fall, fellow_fallers(game)) if from_above else fall
    if reactions.next_to_ask(game, fall):
        game.say(
            fall.token, _("Is falling {distance}.", distance=game.show(fall.height * game.unit_feet)), gist=gists.GRAVE
        )
        game.falling.append(fall)
    else:
        deal_damage(game, fall)
