"""The GM's Fall form, which drops tokens by any distance."""

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import chance_to_save
from piton_rules.core.falling import edges, falls, landing_on, reactions
from piton_rules.core.falling.fall_damage import formula_for, softening_for
from piton_rules.core.rolls.chances import fall_chances, percent
from piton_rules.core.rope import rope_falls
from piton_rules.core.travel import coming_off, trips
from piton_rules.core.world.floors import rest_on
from piton_rules.core.world.footing import footing
from piton_rules.core.world.ground import SLACK, at_height, is_safe
from piton_rules.model.forms import Button, Line
from piton_rules.model.record import replace
from piton_rules.model.state import Fall
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import for_a_box, parse_feet
from piton_rules.text.messages import N_, _, labelled, listed


def _described(game: Game, form: Form, token: str) -> Fall:
    """It starts as the real drop under the token. Lowering the token stops at the ground, where that is known."""
    here, scale = game.at(token), game.unit_feet
    trip, ground = trips.under_way(game, token), footing(game, token, here).ground
    hanging = trip and trip.course.face
    real = (
        coming_off.fall_from(game, token, trip, here)
        if trip and hanging
        else falls.fall_to(game, token, here.elevation, rest_on(game, here, ground))
    )
    height = real.height * scale or game.pack.falling.step
    typed = form.text("distance", _("Distance"), game.show(height) if scale == 1 else for_a_box(height / scale))
    landings = {str(key): _(label) for key, label in falls.LANDINGS.items()}
    landing = form.select("landing", _("Landing"), landings, real.landing)
    lower = form.check("lower", _("Lower the token by this much"), real.height > 0 and not is_safe(game, here))
    units = (form.attempt(lambda: parse_feet(typed, N_("Distance"), scale)) or 0) / scale
    to = at_height(game, here, here.elevation - units) if lower else here
    lands = lower and (hanging or ground.sure or ground.route) and to.elevation <= real.to.elevation + SLACK
    fall = replace(real, height=units) if lands else Fall(token, units, to)
    fall = edges.off_climb(game, fall, trip) if trip and lands else fall
    return replace(fall, landing=next(key for key in falls.LANDINGS if key == landing))


def _comes_down(game: Game, fall: Fall) -> bool:
    return fall.to.elevation < game.at(fall.token).elevation - SLACK


def _note_those_under(game: Game, form: Form, fall: Fall) -> None:
    onto = landing_on.under(game, fall, falls.fellow_fallers(game)) if _comes_down(game, fall) else ()
    for other in landing_on.at_risk(game, replace(fall, onto=onto)):
        clear = percent(chance_to_save(game, landing_on.dodge(other)))
        text = _("Is underneath: {chance} to get clear, or takes a share of the damage.", chance=clear)
        form.lines.append(Line(text, game.token(other).name, "note"))


def offer_fall(game: Game, form: Form) -> None:
    token = game.actor()
    form.title = labelled(_("Fall"), listed(game.token(one).name for one in game.action.tokens))
    fall = _described(game, form, token)
    feet = fall.height * game.unit_feet
    softening = softening_for(game, fall)
    formula = formula_for(game, fall, softening)
    if (trip := trips.under_way(game, token)) and any(rope_falls.stops_now(game, trip, fall)):
        form.lines.append(Line(_("No rope stops this fall. To test the rope, have them let go."), tone="note"))
    if softening.labels:
        form.lines.append(Line(_("Softened by: {features}.", features=listed(softening.labels)), tone="good"))
    if fall.landing == "water" and (dc := game.pack.falling.water_dc) and str(formula):
        form.lines.append(Line(_("A DC {dc} check halves it, which the odds leave out.", dc=dc), tone="note"))
    if str(formula) and reactions.at_hand(game, token):
        form.lines.append(Line(_(reactions.LEFT_OUT), tone="note"))
    if str(formula):
        _note_those_under(game, form, fall)
    try:
        odds = fall_chances(formula, game.character(token).hp)
    except BadInputError as error:
        odds = ()
        form.lines.append(Line(error.problem, tone="note"))
    label = _("Fall {distance}", distance=game.show(feet))
    form.buttons.append(Button(label, "fall", hint=str(formula) or _("No damage"), odds=odds, main=True))


def make_fall(game: Game) -> None:
    game.actor()
    game.need(game.action.tokens)
    for fall in [_described(game, Form(game.action.form, drawn=False), token) for token in game.action.tokens]:
        if game.trip(fall.token):
            trips.leave(game, fall.token)
        falls.land(game, fall, from_above=_comes_down(game, fall))
