"""The steps that do one thing to one character, and run no others."""

from dataclasses import replace

from piton_rules.core import conditions, trips
from piton_rules.core.courses import done_at, face_on, foot_of, spot_at
from piton_rules.core.dice import Formula, parse_formula, working
from piton_rules.core.game import Game
from piton_rules.core.ground import at_height
from piton_rules.core.stuck import ask_escape
from piton_rules.in_six.modifiers import excuse
from piton_rules.in_six.rows import neighbours
from piton_rules.in_six.rows.mishaps import reach
from piton_rules.model.forms import Button
from piton_rules.model.outcome import Damage, Loss, Roll, Signal
from piton_rules.model.pack import Step
from piton_rules.model.state import Mishap
from piton_rules.text.lengths import EPSILON, show_seconds


def _amount(game: Game, token: str, step: Step, label: str) -> Roll:
    return game.roll(token, parse_formula(step.amount), label)


def _timed(game: Game, token: str, step: Step) -> tuple[float, str, str]:
    """Roll a duration: its seconds, the same in words, and the working."""
    rule = game.pack.conditions[step.condition]
    roll = _amount(game, token, step, rule.label)
    count = max(0, roll.total)
    seconds = count * {"seconds": 1, "rounds": game.round_seconds, "minutes": 60}[step.unit]
    span = trips.show_rounds(count) if step.unit == "rounds" else show_seconds(seconds)
    after = game.pack.conditions.get(rule.then)
    return seconds, f": {after.label.lower()} in {span}." if after else f" for {span}.", working(roll)


def apply(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    rule, note = game.pack.conditions[step.condition], ""
    if step.notes:
        note = step.notes[game.roll(token, Formula(((1, len(step.notes)),)), rule.label).total - 1]
    meaning = f": {rule.text[0].lower()}{rule.text[1:]}" if rule.text else "."
    seconds, meaning, shown = _timed(game, token, step) if step.amount else (None, meaning, "")
    if rule.stacks or step.amount or (token, step.condition) not in game.applied:
        game.befalls(token, rule.label + f" ({note})" * bool(note), meaning, shown)
    if seconds is not None and rule.harmless and not game.fighting(token):
        game.delays[token] = game.delays.get(token, 0) + seconds
    else:
        trip = game.trip(token)
        if rule.bars == "all" or (rule.bars == "sideways" and trip and trip.course.direction == "across"):
            reach(game, mishap, token, only_pausing=not rule.stuck)
        conditions.give(game, token, step.condition, seconds, note)
    if rule.stuck and rule.kept and conditions.is_stuck(game, token):
        ask_escape(game, token)


def toggle(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    if ended := conditions.end(game, token, lambda condition, _: condition.id == step.condition):
        game.add(token, f"Ended: {ended[0].label}.")
    else:
        apply(game, mishap, token, step)


def damage(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    roll = _amount(game, token, step, "Damage")
    if roll.total > 0:
        game.damage.append(Damage(token, roll.total, game.pack.falling.damage_type))
    game.befalls(token, f"Takes {max(0, roll.total)} damage", working=working(roll))


def lose(game: Game, _mishap: Mishap, token: str, step: Step) -> None:
    gone = {loss.item for loss in game.losses if loss.token == token}
    character = game.character(token)
    gear = [item for item in character.gear if item.id not in gone]
    if step.stowed:
        gear = [item for item in gear if not item.held and item.name != character.backpack]
    if gear:
        item = game.pick(token, gear, "Lost gear")
        game.losses.append(Loss(token, item.id, item.name))
        excuse(game, token, item.name)
        game.befalls(token, f"Lost: {item.name}")
    else:
        game.add(token, "Has nothing to lose.")


def fall(game: Game, mishap: Mishap, token: str, _step: Step) -> None:
    reach(game, mishap, token)
    trips.come_off(game, token)


def slide(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    reach(game, mishap, token)
    trip = trips.own_trip(game, token)
    face, here = face_on(trip), game.at(token)
    elevation = face.bottom
    if step.amount:
        roll = _amount(game, token, step, "Slide")
        rise = (face.top - face.bottom) / face.length if face.length else 1
        elevation = here.elevation - max(0, roll.total) / game.unit_feet * rise
        game.add(token, "", working(roll))
    if elevation <= face.bottom + EPSILON:
        game.move(token, foot_of(game, trip, here), "climb")
        trips.leave(game, token)
        game.befalls(token, "Slides to the bottom", ", unhurt.")
    else:
        done = trip.done if trip.course.direction == "across" else done_at(trip.course, elevation)
        game.set_trip(token, replace(trip, stage="paused"))
        trips.place(game, token, done, at_height(game, spot_at(game, trip, done), elevation))
        game.befalls(
            token, "Slides down", f" to {game.show((elevation - face.bottom) * game.unit_feet)} above the foot."
        )
        game.resting.append(token)


def mark(game: Game, _mishap: Mishap, token: str, step: Step) -> None:
    trip = trips.own_trip(game, token)
    route = game.route(trip.course.route)
    if step.mark == "tighter":
        game.set_route(trip.course.route, replace(route, tighter=1, tighter_behind=trip.order))
        game.befalls(token, "One size tighter", " for the next one through.")
    else:
        game.set_route(trip.course.route, replace(route, blocked_by=token))
        game.befalls(token, "Nobody else can use it", " until it is repaired.")


def alert(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    near = neighbours.in_earshot(game, mishap)
    names = ", ".join(f"{game.token(other).name} ({game.show(feet)})" for feet, other in near)
    heard = f"{'Check morale for' if step.morale else 'Within earshot'}: {names}." if near else "No NPC is near."
    game.say(token, f"{step.text} {heard}".strip(), "note", secret=True)
    others = tuple(other for _, other in near)
    game.signals += [Signal(name, token, others) for name in (("noise", "morale") if step.morale else ("noise",))]


def swap(game: Game, mishap: Mishap, token: str, _step: Step) -> None:
    inside = [other for other, _ in trips.ahead_of(game, token, trips.own_trip(game, token))]
    ahead = inside[0] if inside else game.passed.get(mishap.route, "")
    if not ahead or ahead == token:
        game.add(token, "But nobody is ahead.")
        return
    buttons = [Button("They swap", "answer", "swap", gm=True), Button("They do not", "answer", "no", gm=True)]
    question = game.question("swap", token, f"Tries to get past {game.name(ahead)}. Do they swap places?", buttons)
    game.ask(replace(question, mishap=mishap, other=ahead))


def die(game: Game, _mishap: Mishap, token: str, _step: Step) -> None:
    buttons = [Button("Confirm the death", "answer", "dead", gm=True), Button("They live", "answer", "no", gm=True)]
    game.ask(game.question("death", token, "By the rules, this is fatal.", buttons))


def save(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    halts = bool(trips.under_way(game, token)) and not conditions.is_stuck(game, token)
    reach(game, mishap, token, only_pausing=True)
    buttons = [
        Button(f"Roll under {step.stat.upper()} {game.character(token).scores[step.stat]}", "answer", "roll"),
        Button("Passed", "answer", "pass", gm=True),
        Button("Failed", "answer", "fail", gm=True),
    ]
    question = game.question("save", token, f"Save against {step.text}.", buttons)
    game.ask(replace(question, halts=halts, mishap=mishap, step=step))
