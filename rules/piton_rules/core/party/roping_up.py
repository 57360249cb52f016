"""The Climb dialog's ticks for roping together, and for driving pitons on the way."""

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.rope import belays, pitons
from piton_rules.core.rule_set import Party
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.text.messages import N_, _, listed, ngettext


def _who_belays(game: Game, party: Party) -> str:
    pairs = [(token, belayer) for token in party if (belayer := belays.belayer_of(game, token))]
    told = N_("{belayer} belays {name}")
    return listed([_(told, belayer=game.name(belayer), name=game.name(token)) for token, belayer in pairs])


def _read_roping(game: Game, form: Form, party: Party) -> Party:
    """A party that has a rope may tie on. There is no time for that in combat."""
    lead = next(iter(party.values()))
    course, label = lead.course, _("Rope together")
    line = [token for token in party if belays.can_hold(game, token)]
    if len(line) < 2:
        return party
    tied = [belay for token in party if (belay := belays.belay_on(game, token)) and belay.team]
    if not (tied or belays.has_rope(game, party, course) or (game.action.gm and form.values.get("roped") is True)):
        return party
    why = "" if tied else belays.lacks_rope(game, party, course)
    if why and not game.action.gm:
        form.locked("roped", label, False, why)
        return {token: replace(trip, roped=False) for token, trip in party.items()}
    hint = _("{reason} Tick to overrule.", reason=why) if why else _("Each belays the next")
    roped = form.check("roped", label, bool(tied) or (lead.roped and not why), hint)
    if not roped:
        belays.untie_party(game, party)
    elif len(tied) < len(line) or all(trip.stage == "waiting" for trip in party.values()):
        belays.rope_together(game, line, course, granted=bool(why) or any(one.granted for one in tied))
    if roped and form.drawn:
        form.fields[-1] = replace(form.fields[-1], hint=_who_belays(game, party))
    return {token: replace(trip, roped=roped) for token, trip in party.items()}


def _would_drive(game: Game, token: str, trip: Trip) -> tuple[int, int]:
    """The pitons and the kit anchors that driving on the way would take."""
    planned = pitons.to_come(game, token, replace(trip, driving=True))
    if not planned or game.rules(trip).is_trivial(game, token, trip):
        return 0, 0
    anchors = sum([one.kit for one in planned])
    return len(planned) - anchors, anchors


def could_drive(game: Game, token: str, trip: Trip) -> str:
    """The label of the button that turns on driving on the way, if a climber has anything to drive.

    The tick appears only after that, so that carried gear makes no dialog taller. A kit's anchor serves nobody else,
    so it is left out where no roll ends in a fall.
    """
    if trip.driving or game.fighting(token) or not belays.takes_a_rope(game, trip.course):
        return ""
    count, anchors = _would_drive(game, token, trip)
    if count:
        return _("Use pitons")
    return _("Use the kit") if anchors and game.rules(trip).can_come_off(game, token, trip) else ""


def _read_driving(game: Game, form: Form, party: Party) -> Party:
    """The first of a party drives pitons, and those behind use them. A kit's anchor serves only its owner."""
    token, lead = next(iter(party.items()))
    if not (form.drawn or lead.driving or form.values.get("pitons")):
        return party
    count, anchors = _would_drive(game, token, lead)
    alone = len(party) == 1
    wanted = lead.driving or "pitons" in form.values
    if not (count or anchors) or not wanted:
        return party
    if count:
        label = _("Drive pitons as I go") if alone else _("The first drives pitons for the rest")
        hint = ngettext("{count} piton, noisy", "{count} pitons, noisy", count)
    else:
        label = _("Anchor the kit as I go") if alone else _("The first anchors the kit on the way")
        hint = ngettext("{count} anchor, noisy", "{count} anchors, noisy", anchors)
    lead = replace(lead, driving=form.check("pitons", label, lead.driving, hint, token if alone else ""))
    if form.drawn:
        left = tuple([one for one in pitons.to_come(game, token, lead) if not one.kit])
        game.foreseen |= {other: left for other, trip in party.items() if other != token and not trip.done}
    return party | {token: lead}


def read_protection(game: Game, form: Form, party: Party) -> Party:
    token, lead = next(iter(party.items()))
    if not belays.takes_a_rope(game, lead.course) or game.fighting(token):
        return party
    return _read_driving(game, form, _read_roping(game, form, party))
