"""What a region's form shows: how Piton reads it, what has happened to it, and warnings."""

from dataclasses import replace

from piton_rules.core.dice import parse_formula
from piton_rules.core.falling_chart import fall_formula
from piton_rules.core.floors import face_of, rim_of
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.model.forms import Button, Line
from piton_rules.model.place import Drop, Face, Region, Stairs
from piton_rules.text.errors import BadInputError, RefusedError
from piton_rules.text.lengths import check_feet
from piton_rules.text.messages import N_, _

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


def _climb(game: Game, form: Form, region: Region, face: Face) -> None:
    rules = game.rules_for(face)
    others = [name for one in game.rule_sets.values() for name in one.face_fields if name not in rules.face_fields]
    form.hidden = [f"system.{name}" for name in others]
    if face.top < face.bottom:
        raise BadInputError(N_("Top"), _("is below the bottom, so nobody can ever climb here"))
    check_feet((face.length or face.top - face.bottom) * game.unit_feet, N_("Height"))
    rules.describe_region(game, form, region)


def _drop(game: Game, form: Form, region: Region, drop: Drop) -> None:
    feet, rim = drop.depth * game.unit_feet, rim_of(game, game.action.option).elevation
    formulas = fall_formula(game.pack.falling, feet, drop.landing), parse_formula(drop.extra, N_("Extra damage"))
    dice = dict(zip(("dice", "more"), filter(None, map(str, formulas)), strict=False))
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
    _climb(game, form, replace(region, climb=drop.sides(rim)), drop.sides(rim))


def _high_ground(game: Game, form: Form, region: Region, face: Face) -> None:
    text = _(
        "Its top is at elevation {top:g}, and the ground round it at {bottom:g}.", top=face.top, bottom=face.bottom
    )
    form.lines.append(Line(text))
    if face.top <= face.bottom:
        raise BadInputError(N_("Top"), _("is not above the ground round it. For lower ground, use a Drop"))
    _climb(game, form, replace(region, climb=face), face)


def _stairs(game: Game, form: Form, stairs: Stairs) -> None:
    if stairs.top <= stairs.bottom:
        raise BadInputError(N_("Top"), _("is not above the bottom"))
    rise = game.show((stairs.top - stairs.bottom) * game.unit_feet)
    ladder = _("A ladder of {distance}. It is climbed with no roll.", distance=rise)
    form.lines.append(
        Line(ladder if stairs.ladder else _("Whoever walks it goes up or down {distance}.", distance=rise))
    )


def offer_region(game: Game, form: Form) -> None:
    """Describe the region that the action's option names."""
    key = game.action.option
    region, route = game.situation.regions.get(key, Region()), game.route(key)
    form.title = region.name
    try:
        if region.passage:
            game.rules_for(None).describe_region(game, form, region)
        elif region.climb:
            _climb(game, form, region, region.climb)
        elif region.drop:
            _drop(game, form, region, region.drop)
        elif region.high_ground:
            _high_ground(game, form, region, face_of(game, key) or region.high_ground)
        elif region.stairs:
            _stairs(game, form, region.stairs)
        elif region.safe:
            text = _SAFE[region.bottom is not None, region.top is not None]
            form.lines.append(Line(_(text, bottom=region.bottom, top=region.top)))
    except (BadInputError, RefusedError) as error:
        form.lines.append(Line(str(error), tone="bad"))
    changes = {
        _("It is now wrecked."): route.blocked_by,
        _("It is now partly choked."): route.tighter,
        _("It is now sprung."): route.sprung,
        _("It is now roped."): route.rope,
    }
    form.lines += [Line(text, tone="note") for text, so in changes.items() if so]
    if route.damaged:
        form.buttons.append(Button(_("Repair"), "repair-region", key, gm=True))


def repair_region(game: Game) -> None:
    game.set_route(game.action.option, game.route(game.action.option).repaired())
