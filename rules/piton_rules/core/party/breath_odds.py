"""What the dialog and the planner say of breath against the time that a flooded passage takes."""

from fractions import Fraction

from piton_rules.core.action import claims
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber import flames
from piton_rules.core.odds.forecast import Forecast
from piton_rules.core.rule_set import Party
from piton_rules.core.travel.flooding import air_of, is_flooded, passengers, seconds_needed
from piton_rules.model.forms import Button, Line
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.text.lengths import show_seconds
from piton_rules.text.messages import _, labelled, listed


def read_gills(game: Game, form: Form, token: str, trip: Trip) -> Trip:
    """Let a member of a party say that they need no air. That is a claim."""
    if not is_flooded(game, trip.course):
        return trip
    label = _("Needs no air")
    gills = form.check(f"gills.{token}", label, trip.gills, group=token)
    if gills and not trip.gills:
        claims.claim(game, form, token, label)
    return replace(trip, gills=gills)


def _warned(game: Game, button: Button, party: Party, alone: bool) -> Button:
    """A main button, with who would run out of breath at its pace. Other odds mean nothing to one who passes out."""
    needs = {token: seconds_needed(game, token, replace(trip, pace=button.option)) for token, trip in party.items()}
    needs |= {load: needs[token] for token in party for load in passengers(game, token)}
    out = [token for token in needs if air_of(game, token).passes_out_in(needs[token])]
    short = out or [token for token in needs if air_of(game, token).runs_out_in(needs[token])]
    if not short:
        spare = min(air_of(game, token).breath - needs[token] for token in needs)
        warning = _("{time} of air left", time=show_seconds(spare))
    else:
        warning = _("Passes out") if out else _("Out of breath")
        names = listed([game.token(token).name for token in short])
        warning = warning if alone and len(needs) == 1 else labelled(warning, names)
    return replace(button, hint=f"{button.hint}\n{warning}".strip(), odds=() if party.keys() & out else button.odds)


def draw(game: Game, form: Form, party: Party) -> None:
    """Add breath to a dialog whose main buttons have been drawn."""
    flooded = {token: trip for token, trip in party.items() if is_flooded(game, trip.course)}
    if not flooded:
        return
    breathing = {token: trip for token, trip in flooded.items() if not form.values.get(f"gills.{token}", trip.gills)}
    told, working = [_("Flooded.")], ""
    if breathing:
        shortest = min(breathing, key=lambda token: air_of(game, token))
        air, name = air_of(game, shortest), game.token(shortest).name
        time = show_seconds(max(0, air.breath))
        alone = len(party) == 1
        told.append(
            _("Breath lasts {time}.", time=time)
            if alone
            else _("{name} has the least breath: {time}.", name=name, time=time)
        )
        paces = [replace(breathing[shortest], pace=one.option) for one in form.buttons if one.kind == "go"]
        if len(times := {seconds_needed(game, shortest, trip) for trip in paces}) == 1:
            told.append(_("The way takes {time}.", time=show_seconds(times.pop())))
        working = (
            _("Any delay uses breath too. Whoever runs out passes out {time} later.", time=show_seconds(air.grace))
            if air.grace
            else _("Any delay uses breath too. Whoever runs out passes out at once.")
        )
        form.buttons = [_warned(game, one, breathing, alone) if one.kind == "go" else one for one in form.buttons]
    if burning := [flame.name for token in flooded if (flame := flames.flame_of(game, token))]:
        told.append(_("The water will put out {names}.", names=listed(dict.fromkeys(burning))))
    form.lines.append(Line(" ".join(told), tone="note", working=working))


def with_breath(game: Game, token: str, trip: Trip, forecast: Forecast) -> Forecast:
    """A forecast in which a pace that is too slow for one breath is certain grief."""
    if not is_flooded(game, trip.course) or not forecast.outlooks:
        return forecast
    air = air_of(game, token)
    outlooks = {
        pace: outlook._replace(clean=Fraction(0), grief=Fraction(1), details=(), roll=_("Passes out"))
        if air.passes_out_in(seconds_needed(game, token, replace(trip, pace=pace)))
        else outlook
        for pace, outlook in forecast.outlooks.items()
    }
    note = listed([forecast.note, _("breath for {time}", time=show_seconds(air.breath))])
    return forecast._replace(note=note, outlooks=outlooks)
