"""Runs a failure's rows, step by step."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from piton_rules.core.action import gists
from piton_rules.core.action.game import Game
from piton_rules.core.falling import falls
from piton_rules.core.rolls.dice import Formula, parse_formula, working
from piton_rules.core.travel import coming_off, trips
from piton_rules.core.world.ground import by_distance
from piton_rules.in_six.paces import paces, slowed
from piton_rules.in_six.roll import STAT_DIE, failed_rows, passes
from piton_rules.in_six.rows import effects, neighbours
from piton_rules.in_six.rows.mishaps import mishap_on, reach
from piton_rules.model.forms import Button, Field
from piton_rules.model.outcome import Signal
from piton_rules.model.pack import Step, StepKind
from piton_rules.model.record import replace
from piton_rules.model.state import Mishap, Question
from piton_rules.text.messages import N_, TO_DO, _, listed, ngettext, pgettext, stat_name, with_note

D20 = Formula(((1, STAT_DIE),))


def _compared(game: Game, token: str, d20: int) -> str:
    """The d20 against each score, as "d20: 13 fails CON 12, STR 10; passes DEX 14"."""
    character = game.character(token)
    scores: dict[bool, list[str]] = {False: [], True: []}
    for stat in game.pack.in_six.order:
        score = character.scores[stat]
        scores[passes(game.pack, score, d20)].append(f"{stat_name(stat)} {score}{'*' * (stat in character.assumed)}")
    failed, passed = listed(scores[False]), listed(scores[True])
    if failed and passed:
        text = _("d20: {roll} fails {failed}; passes {passed}", roll=d20, failed=failed, passed=passed)
    else:
        text = _(
            N_("d20: {roll} fails {scores}") if failed else N_("d20: {roll} passes {scores}"),
            roll=d20,
            scores=failed or passed,
        )
    return with_note(text, _("* assumed") if character.assumed else "")


def resolve_failure(game: Game, mishap: Mishap) -> tuple[str, ...]:
    """Roll the d20 against the scores, and run the rows that it gives. It goes on with the line of the failure."""
    token = mishap.token
    d20 = game.roll(token, D20, N_("Against the scores")).total
    scores = game.character(token).scores
    rows = failed_rows(
        game.pack, mishap.terrain, scores, d20, lambda row: bool(mishap.route) or _row_applies(game, mishap, token, row)
    )
    text = "" if rows else _("Nothing comes of it.")
    game.add(token, text, _compared(game, token, d20), "bad" if rows else "note")
    steps: list[Step] = []
    for name in rows:
        if row := game.pack.rows.get(name):
            steps += [Step("say", row.text, notes=(name,)), *row.steps]
    run(game, mishap, token, steps)
    return rows


def run(game: Game, mishap: Mishap, token: str, steps: Sequence[Step]) -> None:
    """Run steps on a token. A choice, or a fall that the GM is asked about, keeps the steps after it waiting."""
    for index, step in enumerate(steps):
        if step.do == "stop":
            break
        if not _can_apply(game, token, step):
            continue
        if step.do == "choose":
            reach(game, mishap, token, only_pausing=True)
            labels = [pgettext(TO_DO, option.text) for option in step.steps]
            buttons = [Button(label, "answer", str(number)) for number, label in enumerate(labels)]
            question = game.question("choose", token, _(step.text) or _("Which will it be?"), buttons)
            game.ask(replace(question, halts=True, mishap=mishap, step=step, rest=tuple(steps[index + 1 :])))
            break
        _STEPS[step.do](game, mishap, token, step)
        if step.do == "fall" and (key := falls.awaited(game, token)):
            game.ask(replace(game.questions[key], mishap=mishap, rest=tuple(steps[index + 1 :])), key)
            break
        if step.do == "fall" and token in game.caught:
            _after_being_caught(game, mishap, token, steps[index + 1 :])
            break
    coming_off.drop_if_limp(game, token)


def _after_being_caught(game: Game, mishap: Mishap, token: str, rest: Sequence[Step]) -> None:
    """What a row says of a landing does not come of a fall that a rope has stopped. A scream is still heard."""
    for step in takewhile(lambda step: step.do != "stop", rest):
        if step.do == "alert":
            effects.alert(game, mishap, token, step)


def after_fall(game: Game, question: Question) -> None:
    """Run the steps that come after a fall, now that the GM has confirmed it."""
    if question.mishap:
        (_after_being_caught if question.token in game.caught else run)(
            game, question.mishap, question.token, question.rest
        )


def _can_apply(game: Game, token: str, step: Step) -> bool:
    """Somebody on no terrain skips what needs one: nobody falls from the ground."""
    trip = trips.under_way(game, token)
    if step.do in ("fall", "slide"):
        return bool(trip and trip.course.face)
    if step.do in ("apply", "toggle", "slow"):
        rule = game.pack.conditions.get(step.condition)
        return bool(rule and (trip or rule.ends not in ("trip", "freed")))
    if step.do in ("save", "option"):
        return not step.steps or any(inner.do != "stop" and _can_apply(game, token, inner) for inner in step.steps)
    if step.do == "choose":
        return bool(step.steps) and all(_can_apply(game, token, option) for option in step.steps)
    return bool(trip) or step.do not in ("mark", "swap")


def _row_applies(game: Game, mishap: Mishap, token: str, name: str) -> bool:
    """Whether any of a row can apply. One with no steps is only words, and always can."""
    steps = game.pack.rows[name].steps if name in game.pack.rows else ()
    possible = [one for one in steps if mishap.route or (one.do, one.who) != ("each", "below")]
    return not steps or any(_can_apply(game, token, one) for one in possible)


def _row_label(game: Game, name: str) -> str:
    """A row as the house rules window lists it, such as "Squeeze, DEX"."""
    column, _dot, stat = name.rpartition(".")
    terrain = game.pack.cave.terrains.get(column) or game.pack.climb.terrains.get(column)
    return listed([_(terrain.label), stat_name(stat)]) if terrain and stat in game.pack.in_six.order else ""


def _say(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    """Say some words, or begin the row that the step's note names, unless none of that row can apply."""
    name = step.notes[0] if step.notes else ""
    if not _row_applies(game, mishap, token, name):
        game.add(token, "", _("{row} cannot apply here", row=_row_label(game, name)))
        return
    only_words = name not in game.pack.rows or not game.pack.rows[name].steps
    gist = gists.Gist(gists.Rank.HARM) if only_words else gists.COLOUR
    game.say(token, _(step.text), "bad", name and _row_label(game, name), gist=gist)
    if name:
        game.signals.append(Signal("row", token, row=name))


def _slow(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    trip = trips.under_way(game, token)
    if trip and slowed(game, token, trip.pace) == paces(game.pack)[0]:
        run(game, mishap, token, step.steps)
    else:
        effects.apply(game, mishap, token, step)


def _fail(game: Game, mishap: Mishap, token: str, _step: Step) -> None:
    """Pass a failure on. It is resolved on the victim's own terrain if they have one, or are waiting to enter one."""
    if token == mishap.token:
        return
    waiting = None if trips.under_way(game, token) else game.trip(token)
    if waiting and game.rules(waiting).terrain_label(game, token, waiting):
        shared = {**waiting.shared, mishap.chain: neighbours.visited(game, mishap)}
        game.set_trip(token, replace(waiting, shared=shared))
        game.say(token, _("Will share the failure on entering."), "bad", gist=gists.Gist(topic="shared"))
        return
    trip, here = trips.under_way(game, token), game.at(token)
    theirs = Mishap(token, mishap.terrain, "", here, here.elevation, 0, mishap.chain, mishap.visited)
    if trip:
        bottom = trip.course.face.bottom if trip.course.face else here.elevation
        terrain = trip.terrain or mishap.terrain
        theirs = replace(theirs, terrain=terrain, route=trip.course.route, floor=bottom, done=trip.done)
    game.say(token, _("Shares the failure."), "bad", gist=gists.Gist(topic="shared"))
    resolve_failure(game, theirs)


def resolve_shared(game: Game, token: str) -> None:
    """A token enters its obstacle, and meets the failures that were passed to it while it waited."""
    while (trip := game.trip(token)) and trip.shared:
        (chain, visited), *others = trip.shared.items()
        game.set_trip(token, replace(trip, shared=dict(others)))
        game.say(token, _("Shares the failure."), "bad", gist=gists.Gist(topic="shared"))
        resolve_failure(game, replace(mishap_on(game, token, trip), chain=chain, visited=visited))


def _each(game: Game, mishap: Mishap, token: str, step: Step) -> None:
    people = neighbours.below(game, mishap) if step.who == "below" else neighbours.in_company(game, mishap, step.who)
    seen = any(not game.token(other).secret for other in people)
    if not seen and mishap.route:
        game.add(
            token, _("Nobody is seen below.") if step.who == "below" else _("Nobody is seen near."), gist=gists.COLOUR
        )
    count = len(people)
    if people and step.amount:
        roll = game.roll(token, parse_formula(step.amount), N_("How many"), secret=not seen)
        count = max(0, min(roll.total, count))
        game.add(token, "", working(roll) if seen and roll.terms else "")
    if step.who == "below" or count in (0, len(people)):
        visit(game, mishap, people[:count], step)
        return
    reach(game, mishap, token, only_pausing=True)
    away = {other: round(units * game.unit_feet) for units, other in by_distance(game, token, mishap.at)}
    names = {other: game.token(other).name if game.token(token).npc else game.name(other) for other in people}
    fields = [
        Field(
            other,
            names[other],
            "radio" if count == 1 else "check",
            index < count,
            _("{distance} away", distance=game.show(away[other])),
        )
        for index, other in enumerate(people)
    ]
    text = ngettext("Pick {count} to share the failure.", "Pick {count} to share the failure.", count)
    question = game.question("pick", token, text, [Button(_("Pick"), "answer", "pick")], fields)
    game.ask(replace(question, halts=bool(trips.under_way(game, token)), mishap=mishap, step=step, count=count))


def visit(game: Game, mishap: Mishap, people: Sequence[str], step: Step) -> None:
    """Run a step's steps on other people. Nobody gets two failures from one original, so chains end."""
    if passes_on(step):
        people = [other for other in people if other not in neighbours.visited(game, mishap)]
        neighbours.visit(game, mishap, people)
    game.need(people)
    for other in people:
        if step.who == "below" and step.steps and not any(_can_apply(game, other, one) for one in step.steps):
            game.say(other, _("Is below, but safe on the ground."), "note")
        run(game, mishap, other, step.steps)


def passes_on(step: Step) -> bool:
    return step.do == "fail" or any(passes_on(inner) for inner in step.steps)


def _nothing(_game: Game, _mishap: Mishap, _token: str, _step: Step) -> None:
    """An option means nothing outside a choice."""


_STEPS: dict[StepKind, Callable[[Game, Mishap, str, Step], None]] = {
    "say": _say,
    "slow": _slow,
    "fail": _fail,
    "each": _each,
    "option": _nothing,
    "apply": effects.apply,
    "toggle": effects.toggle,
    "damage": effects.damage,
    "lose": effects.lose,
    "fall": effects.fall,
    "slide": effects.slide,
    "mark": effects.mark,
    "alert": effects.alert,
    "swap": effects.swap,
    "die": effects.die,
    "save": effects.save,
}
