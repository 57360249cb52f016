"""The forms that describe an obstacle: a region's, and the dialog's where there is no region."""

from collections.abc import Iterator
from functools import partial

from piton_rules.core.bad_settings import BadSetting, checked
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.core.terrain import angle_for, size_of
from piton_rules.in_six.paces import paces
from piton_rules.in_six.typed_modifiers import parse_modifiers
from piton_rules.limits import MAX_MODIFIERS
from piton_rules.model.forms import Group, Line
from piton_rules.model.pack import Kind, Pack
from piton_rules.model.place import Face, Passage, Region
from piton_rules.model.record import replace
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _, listed, mid_sentence
from piton_rules.text.names import split_list, with_ticks


def describe_face(game: Game, form: Form, face: Face) -> tuple[Face, str]:
    angles = {name: _(terrain.label) for name, terrain in game.pack.climb.terrains.items()}
    typed = str(form.values.get("angle", face.angle))
    if typed != "wall":
        angles.setdefault(typed, typed)
    angle = form.select("angle", _("Surface"), angles, face.angle)
    angle_for(game.pack, angle)
    return replace(face, angle=angle), angles[angle]


def _names_in(pack: Pack, kind: Kind, entry: str) -> list[str]:
    """The modifier that one entry of a list names, if it can be read."""
    try:
        return [modifier.id for modifier in parse_modifiers(pack, kind, entry)]
    except BadInputError:
        return []


def _readable(pack: Pack, kind: Kind, typed: str) -> str:
    return ", ".join([entry for entry in split_list(typed) if _names_in(pack, kind, entry)][:MAX_MODIFIERS])


def bad_settings(pack: Pack, obstacle: Face | Passage) -> Iterator[BadSetting]:
    kind: Kind = "climb" if isinstance(obstacle, Face) else "cave"
    if isinstance(obstacle, Face):
        yield from checked("angle", lambda: angle_for(pack, obstacle.angle), lambda: Face().angle)
    else:
        width = list(checked("width", lambda: size_of(pack, replace(obstacle, size=Passage().size)), str))
        yield from width
        sized = replace(obstacle, width="") if width else obstacle
        yield from checked("size", lambda: size_of(pack, sized), lambda: Passage().size)
    if typed := obstacle.modifiers:
        yield from checked(
            "modifiers", lambda: parse_modifiers(pack, kind, typed), lambda: _readable(pack, kind, typed)
        )


def describe_region(game: Game, form: Form, region: Region, as_typed: Face | Passage) -> None:
    if region.passage:
        _chances(game, form, "cave", size_of(game.pack, region.passage), as_typed.modifiers)
    elif region.climb:
        _chances(game, form, "climb", angle_for(game.pack, region.climb.angle), as_typed.modifiers)


def _chances(game: Game, form: Form, kind: Kind, terrain: str, typed: str) -> None:
    """Show the chances, and keep the ticks and the typed list of modifiers in step."""
    pack, table = game.pack, game.pack.table(kind)
    stored = {one.id: one.value for one in parse_modifiers(pack, kind, _readable(pack, kind, typed))}
    form.groups.append(Group("modifiers", _("Standing modifiers")))
    ticks = {
        name: form.check(
            f"mod.{name}", f"{_(rule.label)} {stored.get(name, rule.value):+}", name in stored, group="modifiers"
        )
        for name, rule in table.modifiers.items()
    }
    if form.values:
        typed = form.text("system.modifiers", "", with_ticks(typed, ticks, partial(_names_in, pack, kind)))
    total = sum(modifier.value for modifier in parse_modifiers(pack, kind, _readable(pack, kind, typed)))
    if not terrain:
        form.lines.append(Line(_("Somebody of human size needs no roll here."), tone="note"))
        return
    column, speeds = table.terrains[terrain], game.pack.in_six.paces
    each = listed(f"{mid_sentence(speeds[pace].label)} {column.chance[pace] + total}" for pace in paces(game.pack))
    form.lines.append(Line(_("{terrain}. Chances in 6: {chances}.", terrain=_(column.label), chances=each)))
