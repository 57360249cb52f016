"""What a region's form shows: how Piton reads it, what has happened to it, and warnings."""

from collections.abc import Iterator
from contextlib import contextmanager

from piton_rules.core.action.bad_settings import mend
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.rolls.extra_damage import parse_extra, show_part
from piton_rules.core.rolls.falling_chart import fall_formula
from piton_rules.core.world.floors import face_of, rim_of
from piton_rules.model.forms import Button, Line
from piton_rules.model.place import Drop, Face, Passage, Region, Stairs
from piton_rules.model.record import replace
from piton_rules.side_view.regions import for_sheet
from piton_rules.text.errors import BadInputError, RefusedError
from piton_rules.text.lengths import check_feet
from piton_rules.text.messages import N_, _, listed

# By the number of rolls.
_FALLS = (
    N_("A token at elevation {rim:g} falls {distance}, for no damage."),
    N_("A token at elevation {rim:g} falls {distance}, for {dice} damage."),
    N_("A token at elevation {rim:g} falls {distance}, for {dice} and {more} damage."),
)
# By whether the region has a bottom, and a top.
_SAFE = {
    (False, False): N_("Lowering a token here, at any elevation, is no fall."),
    (True, False): N_("Lowering a token here, at elevations from {bottom:g}, is no fall."),
    (False, True): N_("Lowering a token here, at elevations up to {top:g}, is no fall."),
    (True, True): N_("Lowering a token here, at elevations from {bottom:g} up to {top:g}, is no fall."),
}


@contextmanager
def _flagging(form: Form, field: str) -> Iterator[None]:
    """Flag a field of the sheet, if it cannot be read."""
    try:
        yield
    except BadInputError as error:
        form.problems[f"system.{field}"] = str(error)


def _climb(game: Game, form: Form, region: Region, face: Face, as_typed: Face, height_field: str) -> None:
    rules = game.rules_for(face)
    others = [name for one in game.rule_sets.values() for name in one.face_fields if name not in rules.face_fields]
    form.hidden = [f"system.{name}" for name in dict.fromkeys(others)]
    with _flagging(form, "length"):
        check_feet((face.length or 0) * game.unit_feet, N_("Length"))
    with _flagging(form, height_field):
        check_feet((face.top - face.bottom) * game.unit_feet, N_("Height"))
    rules.describe_region(game, form, replace(region, climb=face), as_typed)


def _passage(game: Game, form: Form, region: Region, as_typed: Passage) -> None:
    rules = game.rules_for(None)
    others = [name for one in game.rule_sets.values() if one is not rules for name in one.passage_fields]
    form.hidden = [f"system.{name}" for name in others]
    rules.describe_region(game, form, region, as_typed)
    if as_typed.flooded:
        form.lines.append(Line(_("It is flooded: it takes breath, and puts out flames."), tone="note"))


def _drop(game: Game, form: Form, region: Region, drop: Drop) -> None:
    feet, rim = drop.depth * game.unit_feet, rim_of(game, game.action.option).elevation
    amounts = (
        str(fall_formula(game.pack.falling, feet, drop.landing)),
        listed(map(show_part, parse_extra(game.pack, drop.extra))),
    )
    dice = dict(zip(("dice", "more"), filter(None, amounts), strict=False))
    catches = drop.landing != "hard" or drop.extra.strip()
    if drop.depth:
        form.lines.append(Line(_(_FALLS[len(dice)], rim=rim, distance=game.show(feet), **dice)))
    elif catches:
        text = _("Nobody falls in from the side. Falls from above land on it, at elevation {rim:g}.", rim=rim)
        form.lines.append(Line(text))
    if drop.depth and drop.rim is None:
        text = _("Its rim is at the height of the ground round it. A higher token passes over it.")
        form.lines.append(Line(text, tone="note"))
    never = {
        _("Nobody will ever fall in, as its depth is 0."): not drop.depth and not catches,
        _("Nobody will ever fall in, as its chance is 0."): not drop.chance,
        _("Nobody will ever fall in, as automatic falls are off."): game.situation.settings.falls == "off",
    }
    form.lines += [Line(why, tone="bad") for why, so in never.items() if so]


def _high_ground(game: Game, form: Form, region: Region, face: Face, as_typed: Face) -> None:
    text = _(
        "Its top is at elevation {top:g}, and the ground round it at {bottom:g}.", top=face.top, bottom=face.bottom
    )
    form.lines.append(Line(text))
    if face.top <= face.bottom:
        raise BadInputError(N_("Top"), _("is not above the ground round it. For lower ground, use a Drop"))
    _climb(game, form, region, face, as_typed, "top")


def _stairs(game: Game, form: Form, stairs: Stairs) -> None:
    if stairs.top <= stairs.bottom:
        raise BadInputError(N_("Top"), _("is not above the bottom"))
    rise = game.show((stairs.top - stairs.bottom) * game.unit_feet)
    ladder = _("A ladder of {distance}. It is climbed with no roll.", distance=rise)
    form.lines.append(
        Line(ladder if stairs.ladder else _("Whoever walks it goes up or down {distance}.", distance=rise))
    )


def offer_region(game: Game, form: Form) -> None:
    """Describe the region that the action's option names. Its sheet does not save while the form has `problems`."""
    key = game.action.option
    typed, route = game.situation.regions.get(key, Region()), game.route(key)
    region, bad = mend(game.rule_sets, game.pack, game.situation.settings.rules, typed)
    form.title, form.problems = region.name, {f"system.{one.field}": one.problem for one in bad}
    form.side_view = lambda: for_sheet(game, key, region, typed)
    try:
        if typed.passage:
            _passage(game, form, region, typed.passage)
        elif region.climb and typed.climb:
            _climb(game, form, region, region.climb, typed.climb, "top")
        elif region.drop and typed.drop:
            with _flagging(form, "depth"):
                _drop(game, form, region, region.drop)
            _climb(game, form, region, region.drop.sides(0), typed.drop.sides(0), "depth")
        elif region.high_ground and typed.high_ground:
            ground = face_of(game, key) or region.high_ground
            with _flagging(form, "top"):
                _high_ground(game, form, region, replace(region.high_ground, bottom=ground.bottom), typed.high_ground)
        elif region.stairs:
            with _flagging(form, "top"):
                _stairs(game, form, region.stairs)
        elif region.safe:
            text = _SAFE[region.bottom is not None, region.top is not None]
            form.lines.append(Line(_(text, bottom=region.bottom, top=region.top)))
    except (BadInputError, RefusedError) as error:
        form.lines.append(Line(str(error), tone="bad"))
    for field in form.fields:  # A tick has rewritten this field, so the next look at the sheet will judge it.
        form.problems.pop(field.name, None)
    form.lines[:0] = [Line(problem, tone="bad") for problem in dict.fromkeys(form.problems.values())]
    changes = {
        _("It is now wrecked."): route.blocked_by,
        _("It is now partly choked."): route.tighter,
        _("It is now sprung."): route.sprung,
        _("It is now roped."): route.rope or any(one.route == key for one in game.items().values()),
    }
    form.lines += [Line(text, tone="note") for text, so in changes.items() if so]
    if route.damaged:
        form.buttons.append(Button(_("Repair"), "repair-region", key, gm=True))


def repair_region(game: Game) -> None:
    game.set_route(game.action.option, game.route(game.action.option).repaired())
