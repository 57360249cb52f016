"""The steps that do one thing to one character, and run no others."""

from piton_rules.core.action import conditions, gists
from piton_rules.core.action.game import Game
from piton_rules.core.climber import left_items
from piton_rules.core.rolls.dice import Formula, parse_formula, working
from piton_rules.core.travel import coming_off, morale, trips
from piton_rules.core.travel.stuck import ask_escape
from piton_rules.core.world.courses import done_at, face_on, foot_of, spot_at
from piton_rules.core.world.ground import at_height
from piton_rules.core.world.noise import npcs_in_earshot
from piton_rules.in_six.modifiers import excuse
from piton_rules.in_six.own_rolls import has_own, in_words
from piton_rules.in_six.rows.mishaps import reach
from piton_rules.model.forms import Button
from piton_rules.model.outcome import Roll, Signal
from piton_rules.model.pack import Step
from piton_rules.model.place import Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Mishap
from piton_rules.text.lengths import EPSILON, show_seconds
from piton_rules.text.messages import (
    N_,
    _,
    listed,
    mid_sentence,
    show_damage,
    show_rounds,
    stat_name,
    stressed,
    with_note,
)


def _amount(game: Game, token: str, step: Step, label: str) -> Roll:
    return game.roll(token, parse_formula(step.amount), label)


def _timed(game: Game, token: str, step: Step, name: str) -> tuple[float, str, str]:
    """Roll how long a condition lasts. Returns its seconds, what the card says, and the working."""
    rule = game.pack.conditions[step.condition]
    roll = _amount(game, token, step, rule.label)
    count = max(0, roll.total)
    seconds = count * {"seconds": 1, "rounds": game.round_seconds, "minutes": 60}[step.unit]
    time = show_rounds(count) if step.unit == "rounds" else show_seconds(seconds)
    if after := game.pack.conditions.get(rule.then):
        told = _("**{condition}**: {next} in {time}.", condition=name, next=mid_sentence(after.label), time=time)
    else:
        told = _("**{condition}** for {time}.", condition=name, time=time)
    return seconds, told, working(roll)


def apply(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    rule, note = game.pack.conditions[step.condition], ""
    if step.notes:
        note = _(step.notes[game.roll(token, Formula(((1, len(step.notes)),)), rule.label).total - 1])
    name = with_note(_(rule.label), note)
    told = N_("**{condition}**: {meaning}") if rule.text else N_("**{condition}**.")
    untimed = None, _(told, condition=name, meaning=mid_sentence(rule.text)), ""
    seconds, told, shown = _timed(game, token, step, name) if step.amount else untimed
    if rule.stacks or step.amount or (token, step.condition) not in game.applied:
        short = told if step.amount else _("**{condition}**.", condition=name)
        rank = gists.Rank.GRAVE if rule.stuck or rule.limp else gists.Rank.HARM
        game.add(token, told, shown, "bad", gist=gists.Gist(rank, short))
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
    if ended := conditions.end(game, token, lambda condition, _rule: condition.id == step.condition):
        game.add(token, _("Ended: {condition}.", condition=ended[0].label))
    else:
        apply(game, mishap, token, step)


def damage(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    roll = _amount(game, token, step, N_("Damage"))
    game.hurt(token, roll.total)
    in_all = sum([one.amount for one in game.damage if one.token == token and not one.fall])
    told, summed = (_("**Takes {damage}**.", damage=show_damage(amount)) for amount in (max(0, roll.total), in_all))
    game.add(token, told, working(roll), "bad", gist=gists.Gist(gists.Rank.GRAVE, topic="damage", text=summed))


def _where_it_falls(game: Game, mishap: Mishap, token: str) -> tuple[Spot, str]:
    """Where something that a token loses comes to lie, and what the card says of that."""
    trip, spot = game.trip(token), mishap.at if token == mishap.token else game.at(token)
    if trip and trip.course.face:
        return coming_off.fall_from(game, token, trip, spot).to, _("It lies at the foot.")
    if trip and token == mishap.token:
        return spot, _("It lies {distance} into the passage.", distance=game.show(mishap.done))
    return game.at(token), _("It lies where it fell.")


def lose(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    gone = {loss.item for loss in game.losses if loss.token == token}
    character = game.character(token)
    gear = [item for item in character.gear if item.id not in gone]
    if step.stowed:
        gear = [item for item in gear if not item.held and item.name != character.backpack]
    if gear:
        item = game.pick(token, gear, N_("Lost gear"))
        spot, told = _where_it_falls(game, mishap, token)
        excuse(game, token, item.name)
        game.add(token, _("**Lost: {item}**.", item=item.name), tone="bad")
        game.add(token, told, gist=gists.COLOUR)
        left_items.drop(game, token, item, spot)
    else:
        game.add(token, _("Has nothing to lose."), gist=gists.COLOUR)


def fall(game: Game, mishap: Mishap, token: str, _step: Step) -> None:
    reach(game, mishap, token)
    coming_off.come_off(game, token)


def slide(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    reach(game, mishap, token)
    trip = trips.own_trip(game, token)
    face, here = face_on(trip), game.at(token)
    elevation = face.bottom
    if step.amount:
        roll = _amount(game, token, step, N_("Slide"))
        rise = (face.top - face.bottom) / face.length if face.length else 1
        elevation = here.elevation - max(0, roll.total) / game.unit_feet * rise
        game.add(token, "", working(roll))
    if elevation <= face.bottom + EPSILON:
        game.move(token, foot_of(game, trip, here), "climb")
        trips.leave(game, token)
        game.add(token, stressed(_("**Slides to the bottom**, unhurt.")), tone="bad")
    else:
        done = trip.done if trip.course.direction == "across" else done_at(trip.course, elevation)
        game.set_trip(token, replace(trip, stage="paused"))
        trips.move_along(game, token, done, at_height(game, spot_at(game, trip, done), elevation))
        height = game.show((elevation - face.bottom) * game.unit_feet)
        game.add(token, _("**Slides down** to {distance} above the foot.", distance=height), tone="bad")
        game.resting.append(token)


def mark(game: Game, _mishap: Mishap, token: str, step: Step) -> None:
    trip = trips.own_trip(game, token)
    route = game.route(trip.course.route)
    if step.mark == "tighter":
        game.set_route(trip.course.route, replace(route, tighter=1, tighter_behind=trip.order))
        told = stressed(_("**One size tighter** for the next one through."))
        short = stressed(_("**Leaves it tighter**."))
    else:
        game.set_route(trip.course.route, replace(route, blocked_by=token))
        told = stressed(_("**Nobody else can use it** until it is repaired."))
        short = stressed(_("**Wrecks the route**."))
    game.add(token, told, tone="bad", gist=gists.Gist(short=short))


def alert(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    near = npcs_in_earshot(game, mishap.token, mishap.at)
    names = listed(with_note(game.token(other).name, game.show(feet)) for feet, other in near)
    heard = _(N_("Check morale for: {names}.") if step.morale else N_("Within earshot: {names}."), names=names)
    heard = heard if near else _("No NPC is near.")
    game.say(token, f"{_(step.text)} {heard}".strip(), "note", secret=True)
    others = tuple(other for _feet, other in near)
    if step.morale:
        morale.ask(game, token, others)
    game.signals += [Signal(name, token, others) for name in (("noise", "morale") if step.morale else ("noise",))]


def swap(game: Game, mishap: Mishap, token: str, _step: Step) -> None:
    inside = [other for other, _trip in trips.ahead_of(game, token, trips.own_trip(game, token))]
    ahead = inside[0] if inside else game.passed.get(mishap.route, "")
    if not ahead or ahead == token:
        game.add(token, _("But nobody is ahead."), gist=gists.COLOUR)
        return
    buttons = [Button(_("They swap"), "answer", "swap", gm=True), Button(_("They do not"), "answer", "no", gm=True)]
    text = _("Tries to get past {name}. Do they swap places?", name=game.name(ahead))
    game.ask(replace(game.question("swap", token, text, buttons), mishap=mishap, other=ahead))


def die(game: Game, _mishap: Mishap, token: str, _step: Step) -> None:
    buttons = [
        Button(_("Confirm the death"), "answer", "dead", gm=True),
        Button(_("They live"), "answer", "no", gm=True),
    ]
    game.ask(game.question("death", token, _("By the rules, this is fatal."), buttons))


def _save_asked(game: Game, step: Step) -> str:
    """Two rows may call for a save against the same threat, so each names the conditions that are at stake."""
    rules = game.pack.conditions
    at_stake = [_(rules[one.condition].label) for one in step.steps if one.do == "apply" and one.condition in rules]
    if at_stake:
        return _("Save against {threat}. If failed: {conditions}.", threat=_(step.text), conditions=listed(at_stake))
    return _("Save against {threat}.", threat=_(step.text))


def save(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    halts = bool(trips.under_way(game, token)) and not conditions.is_stuck(game, token)
    reach(game, mishap, token, only_pausing=True)
    score = game.character(token).scores[step.stat]
    label = _("Roll under {stat} {score}", stat=stat_name(step.stat), score=score)
    if has_own(game, token, step.stat):
        label = (
            _("Roll the save")
            if game.token(token).npc
            else with_note(_("Roll the save"), in_words(game, token, step.stat))
        )
    buttons = [
        Button(label, "answer", "roll"),
        Button(_("Passed"), "answer", "pass", gm=True),
        Button(_("Failed"), "answer", "fail", gm=True),
    ]
    question = game.question("save", token, _save_asked(game, step), buttons)
    game.ask(replace(question, halts=halts, mishap=mishap, step=step))
