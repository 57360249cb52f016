"""The angle or size of a region and its standing modifiers, for the rule sets that read them."""

from collections.abc import Iterator
from functools import partial

from piton_rules.core.action.bad_settings import BadSetting, checked
from piton_rules.core.action.form import Form
from piton_rules.core.action.terrain import angle_for, size_of
from piton_rules.core.rolls.typed_modifiers import parse_modifiers
from piton_rules.limits import MAX_MODIFIERS
from piton_rules.model.pack import Kind, Pack
from piton_rules.model.place import Face, Passage
from piton_rules.model.record import replace
from piton_rules.model.state import Modifier
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _
from piton_rules.text.names import split_list, with_ticks


def read_angle(pack: Pack, form: Form, face: Face) -> tuple[Face, str]:
    """Let the dialog choose a surface's angle. Returns the surface, and the angle in words."""
    angles = {name: _(terrain.label) for name, terrain in pack.climb.terrains.items()}
    typed = str(form.values.get("angle", face.angle))
    if typed != "wall":
        angles.setdefault(typed, typed)
    angle = form.select("angle", _("Surface"), angles, face.angle)
    angle_for(pack, angle)
    return replace(face, angle=angle), angles[angle]


def _names_in(pack: Pack, kind: Kind, entry: str) -> list[str]:
    """The modifier that one entry of a list names, if it can be read."""
    try:
        return [modifier.id for modifier in parse_modifiers(pack, kind, entry)]
    except BadInputError:
        return []


def readable(pack: Pack, kind: Kind, typed: str) -> str:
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
        yield from checked("modifiers", lambda: parse_modifiers(pack, kind, typed), lambda: readable(pack, kind, typed))


def read_standing(
    pack: Pack, form: Form, kind: Kind, typed: str, offered: tuple[str, ...] | None = None
) -> tuple[str, tuple[Modifier, ...]]:
    """Offer a region's modifiers as ticks that keep in step with the typed list. Returns what can be read of that
    list, as text and as modifiers. Where only some are `offered`, they are shown without their values."""
    stored = {one.id: one.value for one in parse_modifiers(pack, kind, readable(pack, kind, typed))}
    form.group("fold", _("Standing modifiers"), id="modifiers")
    ticks = {}
    for name, rule in pack.table(kind).modifiers.items():
        if offered is None or name in offered:
            label = f"{_(rule.label)} {stored.get(name, rule.value):+}" if offered is None else _(rule.label)
            ticks[name] = form.check(f"mod.{name}", label, name in stored, group="modifiers")
    if form.values:
        typed = form.text("system.modifiers", "", with_ticks(typed, ticks, partial(_names_in, pack, kind)))
    typed = readable(pack, kind, typed)
    return typed, parse_modifiers(pack, kind, typed)
