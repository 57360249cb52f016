"""The in-six rules' part of the Climb dialog: the modifiers, and each pace with its odds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil

from piton_rules.core.action import conditions
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import angle_for
from piton_rules.core.climber import reading
from piton_rules.core.climber.grip import why_clings
from piton_rules.core.party.parties import leader, read_choices
from piton_rules.core.rolls.chances import percent, risk
from piton_rules.core.rule_set import Party
from piton_rules.in_six.attempt import next_roll, rubble_for, terrain_for
from piton_rules.in_six.modifiers import show_modifiers
from piton_rules.in_six.odds import misses_at, pace_chances
from piton_rules.in_six.own_rolls import in_words, own_saves, skill_chance
from piton_rules.in_six.paces import paces, rounds_for, slowed
from piton_rules.in_six.party_odds import MOST_SHARING, Facing, Member, no_grief
from piton_rules.in_six.prospects import Prospect, prospects
from piton_rules.model.forms import Button, Chance, Group, Line
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.text.lengths import parse_feet, show_seconds
from piton_rules.text.messages import _, as_sentence, mid_sentence, show_rounds, with_note


def read_mishap_height(game: Game, form: Form, party: Party) -> Party:
    """Let the GM say where a failed climb goes wrong."""
    label, asked = _("Height of any mishap"), leader(party)[1].course.face and game.action.gm
    if asked and (typed := form.text("trouble", label, "", _("Leave empty for the usual place"), "gm")):
        height = parse_feet(typed, label, game.unit_feet)
        return {token: replace(trip, trouble=height) for token, trip in party.items()}
    return party


def _below(party: Party, token: str) -> int:
    """How many of a party are below one of them: those still to go up, or those who have come down."""
    trip, place = party[token], list(party).index(token)
    if not trip.course.face or trip.course.direction == "across":
        return 0
    return place if trip.course.direction == "down" else len(party) - place - 1


def _facings(game: Game, token: str, trip: Trip) -> dict[str, Facing]:
    terrain = terrain_for(game, token, trip) or ""
    return {
        pace: Facing(terrain, next_roll(game, token, trip, terrain, pace)[0] if terrain else None)
        for pace in paces(game.pack)
    }


def _in_file(game: Game, party: Party) -> tuple[dict[str, dict[str, Prospect]], dict[str, list[Member]]]:
    """Each member's prospects, as the route will be once those ahead have used it; and the members at each pace."""
    key, found, names = leader(party)[1].course.route, {}, paces(game.pack)
    as_it_is = game.route(key)
    members: dict[str, list[Member]] = {pace: [] for pace in names}
    for token, trip in party.items():
        found[token], route = prospects(game, token, trip), game.route(key)
        rope, tighter = (
            route.rope or (trip.fix_rope and not game.fighting(token)),
            route.tighter - rubble_for(game, trip),
        )
        if len(party) > 1:
            terrain, scores = terrain_for(game, token, trip) or "", tuple(game.character(token).scores.items())
            usual = {pace: Facing(terrain, one.chance) for pace, one in found[token].items()}
            game.set_route(key, replace(route, tighter=1, tighter_behind=0))
            after_rubble = usual if trip.course.face else _facings(game, token, trip)
            own = _below(party, token), own_saves(game, token), skill_chance(game, token, terrain)
            for pace in names:
                slowest = slowed(game, token, pace) == names[0]
                members[pace].append(
                    Member(scores, slowest, usual[pace], after_rubble[pace], *own, found[token][pace].catch)
                )
        game.set_route(key, replace(route, rope=rope, tighter=tighter))
    game.set_route(key, as_it_is)
    return found, members


def _grief(game: Game, members: Sequence[Member]) -> Chance | None:
    if not members:
        return None
    whole = len(members) <= MOST_SHARING
    label = _("anyone comes to grief") if whole else _("anyone comes to grief, shared failures aside")
    return risk("grief", label, 1 - no_grief(game.pack, members))


def _after_reading(game: Game, token: str, trip: Trip, pace: str, member: Member, read: Fraction) -> Member:
    conditions.give(game, token, reading.STUDIED)
    plain, aided = member.usual.chance, _facings(game, token, trip)[pace].chance
    if plain is None or aided is None:
        return member
    return member._replace(spared=read * (misses_at(plain, member.skill) - misses_at(aided, member.skill)))


def party_grief(game: Game, party: Party, pace: str, read: Mapping[str, Fraction]) -> Fraction:
    """What a pace's button gives as the chance that anyone comes to grief."""
    members = [
        _after_reading(game, token, party[token], pace, member, read[token]) if read.get(token) else member
        for token, member in zip(party, _in_file(game, party)[1][pace], strict=False)
    ]
    return 1 - no_grief(game.pack, members)


def _pace_button(game: Game, party: Party, pace: str, each: Sequence[Prospect], grief: Chance | None) -> Button:
    token, lead = leader(party)
    remembered = game.state.paces.get(token, "") if lead.course.kind == "cave" else ""
    usual = pace == (game.action.option or lead.pace or remembered)
    times = [rounds_for(game, member, pace, trip.course.feet - trip.done) for member, trip in party.items()]
    rounds = sum(times) if lead.roped and not game.fighting(token) else max(times)  # Those on a rope go one at a time.
    rounds += ceil(max(one.driving for one in each))
    hints = [show_rounds(rounds) if game.fighting(token) else show_seconds(rounds * game.round_seconds)]
    label, odds = _(game.pack.in_six.paces[pace].label), pace_chances([one.odds for one in each], grief)
    if all(one.chance is None for one in each):
        label, hints, odds = _("Continue"), [f"{label} · {hints[0]}", _("No new roll")], ()
    elif len(party) == 1:
        hints[0] = f"{each[0].roll} · {hints[0]}"
    if len(party) == 1 and (made := slowed(game, token, pace)) != pace:
        hints.append(_("Slowed to {pace}", pace=mid_sentence(game.pack.in_six.paces[made].label)))
    return Button(label, "go", pace, "\n".join(hints), odds, main=True, default=usual)


def _pace_buttons(game: Game, form: Form, party: Party) -> dict[str, str]:
    """Add a button for each pace. Returns each member's chance of a clean run at each, for their summary."""
    needed = any(terrain_for(game, token, trip) for token, trip in party.items())
    (found, members), names = _in_file(game, party), paces(game.pack)
    if not needed:
        odds = pace_chances([found[leader(party)[0]][names[0]].odds])
        form.buttons.append(Button(_("Go"), "go", hint=_("No roll is needed"), odds=odds, main=True, default=True))
        return {}
    form.buttons += [
        _pace_button(game, party, pace, [own[pace] for own in found.values()], _grief(game, members[pace]))
        for pace in names
    ]
    labels = {pace: _(game.pack.in_six.paces[pace].label) for pace in names}
    return {
        token: " · ".join([f"{label} {percent(own[pace].odds.clean)}" for pace, label in labels.items()])
        for token, own in found.items()
    }


def _climb_speed(game: Game, token: str, trip: Trip) -> str:
    """Why a token needs no roll where others do, or why it must roll in spite of a climb speed."""
    character, face = game.character(token), trip.course.face
    if not face or trip.rolled or not (character.climb or character.ceilings):
        return ""
    terrain = game.pack.climb.terrains.get(angle_for(game.pack, face.angle))
    return why_clings(character, underside=terrain.underside) if terrain else ""


def draw(game: Game, form: Form, party: Party, ready: list[str]) -> None:
    if not ready and len(party) == 1:
        return
    party = read_choices(game, form, party)
    terrains = {token: terrain_for(game, token, trip) for token, trip in party.items()}
    token, lead = leader(party)
    terrain = terrains[token]
    counted = show_modifiers(next_roll(game, token, lead, terrain, paces(game.pack)[0])[1]) if terrain else ""
    summaries = _pace_buttons(game, form, {member: party[member] for member in ready}) if ready else {}
    if len(party) == 1:
        if why := _climb_speed(game, token, lead):
            form.lines.append(Line(as_sentence(why), tone="note"))
        if ready and skill_chance(game, token, terrain or ""):
            text = _("If the d6 fails, the climbing skill is rolled: {roll}.", roll=in_words(game, token, "climbing"))
            form.lines.append(Line(text, tone="note"))
        fresh = bool(terrain) and (not lead.rolled or bool(game.action.form))
        form.groups.append(Group(token, _("Modifiers"), counted or _("None"), open=fresh))
    else:
        if summaries:
            about = _("The marching order, with each one's chance of a clean run")
            form.lines[0] = replace(form.lines[0], working=about)
        columns = game.pack.table(lead.course.kind).terrains
        for place, (member, own) in enumerate(terrains.items(), 1):
            differs = mid_sentence(columns[own].label) if own and own != terrain else ""
            title = with_note(f"{place}. {game.token(member).name}", differs)
            form.groups.append(Group(member, title, summaries.get(member, ""), open=False))
    if any(field.group == "gm" for field in form.fields):
        form.groups.append(Group("gm", _("For the GM"), open=False))
