"""Falls at the table: where they end, who is asked first, and the damage."""

from dataclasses import replace

from piton_rules.core.chances import fall_chances
from piton_rules.core.conditions import give
from piton_rules.core.dice import parse_formula, working
from piton_rules.core.falling_chart import fall_formula
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.core.ground import at_height, drop_under, face_of, is_safe, level_with
from piton_rules.limits import ASK_ABOVE_FEET
from piton_rules.model.forms import Button, Field, Line
from piton_rules.model.outcome import Damage, Result, Signal
from piton_rules.model.place import Landing, Spot
from piton_rules.model.state import Fall, Question
from piton_rules.text.errors import BadInputError, UnknownUnitsError
from piton_rules.text.lengths import EPSILON, check_feet, parse_feet

LANDINGS: dict[Landing, str] = {"hard": "Hard ground", "soft": "Something soft", "water": "Deep water"}
_ONTO: dict[Landing, str] = {"hard": "", "soft": " onto something soft", "water": " into deep water"}
UNIT_QUESTION = "unit"


def fall_to(game: Game, token: str, height: float, to: Spot) -> Fall:
    """The fall from an elevation to a spot. It goes on through any Drop there that can open at all."""
    fall = Fall(token, max(0, height - to.elevation), to)
    seen: set[str] = set()
    while (route := drop_under(game, token, to, inside=not seen)) and route not in seen:
        seen.add(route)
        drop, face = game.situation.regions[route].drop, face_of(game, route)
        if drop and face and (drop.chance or to.elevation < face.top):
            to = at_height(game, to, face.bottom)
            fall = Fall(token, max(0, height - to.elevation), to, drop.landing, drop.extra)
    return fall


def ask_units(game: Game, token: str, *falls: Fall) -> None:
    """Ask the GM, once, how long the scene's unit is. Falls wait for the answer."""
    question = game.questions.get(UNIT_QUESTION)
    if question is None:
        text = f'This scene measures in "{game.situation.scene.units}". How long is one of those?'
        buttons = [Button("Set the unit", "answer", "set", gm=True)]
        field = Field("length", "Length", "text", "", "Such as 5 ft or 1.5 m")
        question = replace(game.question("unit", token, text, buttons, [field]), who="", secret=True)
    if falls:
        buttons = [
            Button("Set it and roll the fall", "answer", "roll", gm=True),
            Button("Only set it", "answer", "set", gm=True),
        ]
        question = replace(question, buttons=tuple(buttons), falls=(*question.falls, *falls)[-20:])
    game.ask(question, UNIT_QUESTION)
    game.skip(token, f'the scene\'s unit "{game.situation.scene.units}" is not known.')


def answer_units(game: Game, question: Question, form: Form) -> None:
    length = form.text("length", "Length")
    if not length or length[-1].isdigit() or not parse_feet(length, "Length"):
        raise BadInputError("Length", "give a length with its unit, such as 5 ft or 1.5 m")
    game.changes.units[game.situation.scene.units] = length
    for fall in question.falls if game.action.option == "roll" else ():
        if fall.token in game.situation.tokens:
            befall(game, replace(fall, to=game.at(fall.token)))


def forget_asked(game: Game, token: str) -> None:
    """Drop an earlier action's question about a fall that events have overtaken, so that none is charged twice."""
    for key, question in game.asked(token).items():
        if question.kind == "fall" and key in game.state.questions:
            game.close(key)


def befall(game: Game, fall: Fall, *, ask: bool = False) -> None:
    """Let a token fall, unless the GM must be asked first."""
    try:
        feet = check_feet(fall.height * game.unit_feet, "fall")
    except UnknownUnitsError:
        game.move(fall.token, fall.to, "fall")
        ask_units(game, fall.token, fall)
        return
    if feet > ASK_ABOVE_FEET + EPSILON or (ask and (feet >= game.pack.falling.step - EPSILON or fall.extra.strip())):
        game.title = game.title or "Fall"
        forget_asked(game, fall.token)
        buttons = [Button("Fall", "answer", "fall", gm=True), Button("Not a fall", "answer", "no", gm=True)]
        question = game.question("fall", fall.token, f"Is this a fall of {game.show(feet)}?", buttons)
        game.ask(replace(question, falls=(fall,), secret=True))
    else:
        land(game, fall)


def answer_fall(game: Game, question: Question, _form: Form) -> None:
    """A token that is down already, and has walked on, stays where it is."""
    for fall in question.falls if game.action.option == "fall" else ():
        here = game.at(fall.token)
        down = level_with(here.elevation, fall.to.elevation)
        land(game, replace(fall, to=replace(here, level=fall.to.level)) if down else fall)


def land(game: Game, fall: Fall) -> None:
    forget_asked(game, fall.token)
    game.move(fall.token, fall.to, "fall")
    charge(game, fall)


def charge(game: Game, fall: Fall) -> None:
    """Roll a fall's damage."""
    token, chart = fall.token, game.pack.falling
    feet = fall.height * game.unit_feet
    formula = fall_formula(chart, feet - chart.jump_relief * fall.jumped, fall.landing)
    extra = parse_formula(fall.extra, "extra damage")
    how = f"{'Jumps' if fall.jumped else 'Falls'} {game.show(feet)}{_ONTO[fall.landing]}"
    game.title = game.title or "Fall"
    amount = 0
    if game.character(token).feather_fall:
        game.say(token, f"Drifts down {game.show(feet)} unhurt.", "good")
    else:
        rolls = [game.roll(token, formula, "Fall")] + (
            [game.roll(token, extra, "Landing")] if fall.extra.strip() else []
        )
        amount = sum(max(0, roll.total) for roll in rolls)
        shown = "; ".join([working(roll) for roll in rolls if roll.formula])
        game.say(
            token,
            f"{how} and takes {amount} damage." if amount else f"{how} unhurt.",
            "bad" if amount else "plain",
            shown,
        )
    if amount:
        game.stress(f"{amount} damage")
        game.damage.append(Damage(token, amount, chart.damage_type, fall=True))
        if chart.condition:
            give(game, token, chart.condition)
    game.results.append(Result(token, "fall", {"feet": feet, "formula": str(formula), "damage": amount}))
    game.signals.append(Signal("fall", token))


def _ordered(game: Game, form: Form, token: str) -> Fall:
    """The fall that the GM's form describes."""
    here = game.at(token)
    height = max(here.elevation, 0) * game.unit_feet or game.pack.falling.step
    typed = form.text(
        "distance", "Distance", game.show(height) if game.unit_feet == 1 else f"{height / game.unit_feet:.6g}"
    )
    landing = form.select("landing", "Landing", {str(key): label for key, label in LANDINGS.items()})
    lower = form.check("lower", "Lower the token by this much", here.elevation > 0 and not is_safe(game, here))
    units = parse_feet(typed, "Distance", game.unit_feet) / game.unit_feet
    to = at_height(game, here, here.elevation - units) if lower else here
    return Fall(token, units, to, next(key for key in LANDINGS if key == landing))


def offer_fall(game: Game, form: Form) -> None:
    """The GM's "Fall ..." form."""
    token = game.actor()
    form.title = f"Fall: {', '.join(game.token(one).name for one in game.action.tokens)}"
    fall = _ordered(game, form, token)
    feet = fall.height * game.unit_feet
    formula = fall_formula(game.pack.falling, feet, fall.landing)
    try:
        odds = fall_chances(formula, game.character(token).hp)
    except BadInputError as error:
        odds = ()
        form.lines.append(Line(error.problem, tone="note"))
    form.buttons.append(
        Button(f"Fall {game.show(feet)}", "fall", hint=str(formula) or "No damage", odds=odds, main=True)
    )


def ordered_falls(game: Game) -> list[Fall]:
    game.need(game.action.tokens)
    return [_ordered(game, Form(game.action.form, drawn=False), token) for token in game.action.tokens]
