"""What a region's form shows: how Piton reads it, ticks for its modifiers, and warnings."""

from piton_rules.core import trips
from piton_rules.core.dice import parse_formula
from piton_rules.core.falling_chart import fall_formula
from piton_rules.core.form import Form
from piton_rules.core.game import NO_ROUTE, Game
from piton_rules.core.ground import rim_of
from piton_rules.dialogs import other_actions
from piton_rules.in_six.roll import angle_for, parse_modifiers, size_for
from piton_rules.model.forms import Button, Group, Line
from piton_rules.model.pack import Kind
from piton_rules.model.place import Drop, Face, Passage, Region
from piton_rules.progress import next_check, surface_form
from piton_rules.text.errors import BadInputError, RefusedError
from piton_rules.text.lengths import check_feet
from piton_rules.text.names import known


def _in_six(game: Game, form: Form, kind: Kind, terrain: str, typed: str) -> None:
    """Show the chances, and keep the ticks and the typed list of modifiers in step."""
    table = game.pack.table(kind)
    listed = parse_modifiers(game.pack, kind, typed)
    names = {modifier.id for modifier in listed}
    form.groups.append(Group("modifiers", "Standing modifiers"))
    entries = [
        name
        for name, rule in table.modifiers.items()
        if form.check(f"mod.{name}", f"{rule.label} {rule.value:+}", name in names, group="modifiers")
    ]
    entries += [f"{one.label} {one.value:+}" for one in listed if one.id not in table.modifiers]
    if form.values:
        typed = form.text("system.modifiers", "", ", ".join(entries))
    total = sum(modifier.value for modifier in parse_modifiers(game.pack, kind, typed))
    if terrain:
        column, paces = table.terrains[terrain], game.pack.in_six.paces
        chances = ", ".join(
            f"{paces[pace].label.lower()} {column.chance[pace] + total}" for pace in trips.paces(game.pack)
        )
        form.lines.append(Line(f"{column.label}. Chances in 6: {chances}."))
    else:
        form.lines.append(Line("Somebody of human size needs no roll here.", tone="note"))


def _passage(game: Game, form: Form, passage: Passage) -> None:
    typed = passage.width.strip()
    size = size_for(game.pack, typed) if typed else known(passage.size, game.pack.cave.terrains, "size")
    _in_six(game, form, "cave", size, passage.modifiers)


def _climb(game: Game, form: Form, face: Face) -> None:
    if face.top < face.bottom:
        raise BadInputError("Top", "is below the bottom, so nobody can ever climb here")
    check_feet((face.length or face.top - face.bottom) * game.unit_feet, "Height")
    if next_check.on_face(game, face):
        surface_form.describe_region(game, form, face)
    else:
        _in_six(game, form, "climb", angle_for(game.pack, face.angle), face.modifiers)


def _drop(game: Game, form: Form, region: Region, drop: Drop) -> None:
    angle_for(game.pack, drop.angle)
    feet = drop.depth * game.unit_feet
    formulas = fall_formula(game.pack.falling, feet, drop.landing), parse_formula(drop.extra, "Extra damage")
    damage = " and ".join(filter(None, map(str, formulas))) or "no"
    rim = rim_of(game, region, drop)
    if drop.depth:
        form.lines.append(Line(f"A token at elevation {rim:g} falls {game.show(feet)}, for {damage} damage."))
    elif drop.landing != "hard" or drop.extra.strip():
        form.lines.append(Line(f"Nobody falls in from the side. Falls from above land on it, at elevation {rim:g}."))
    if drop.depth and drop.rim is None:
        form.lines.append(Line("A higher token passes over it. For a pit on top of a cliff, set the rim.", tone="note"))
    causes = {
        "its depth is 0": not drop.depth and drop.landing == "hard" and not drop.extra.strip(),
        "its chance is 0": not drop.chance,
        "automatic falls are off": game.situation.settings.falls == "off",
    }
    form.lines += [Line(f"Nobody will ever fall in, as {why}.", tone="bad") for why, so in causes.items() if so]


def _safe(form: Form, region: Region) -> None:
    bounds = [f" {word} {at:g}" for word, at in (("from", region.bottom), ("up to", region.top)) if at is not None]
    where = f"at elevations{''.join(bounds)}" if bounds else "at any elevation"
    form.lines.append(Line(f"Lowering a token here, {where}, is no fall."))


def offer_region(game: Game, form: Form) -> None:
    """Describe the region that the action's option names."""
    key = game.action.option
    region = game.situation.regions.get(key, Region())
    form.title = region.name
    try:
        if region.passage:
            _passage(game, form, region.passage)
        elif region.climb:
            _climb(game, form, region.climb)
        elif region.drop:
            _drop(game, form, region, region.drop)
        elif region.safe:
            _safe(form, region)
    except (BadInputError, RefusedError) as error:
        form.lines.append(Line(str(error), tone="bad"))
    route = game.route(key)
    if route != NO_ROUTE:
        marks = {
            "wrecked": route.blocked_by,
            "partly choked": route.tighter,
            "sprung": route.sprung,
            "roped": route.rope,
        }
        if shown := [mark for mark, on in marks.items() if on]:
            form.lines.append(Line(f"It is now {' and '.join(shown)}.", tone="note"))
        if route.damaged:
            form.buttons.append(Button("Repair", "repair-region", key, gm=True))


def repair_region(game: Game) -> None:
    other_actions.repair(game, game.action.option)
