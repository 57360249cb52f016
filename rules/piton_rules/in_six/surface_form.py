"""The forms that describe an obstacle: a region's, and the dialog's where there is no region."""

from dataclasses import replace

from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.core.terrain import angle_for, size_of
from piton_rules.in_six.paces import paces
from piton_rules.in_six.typed_modifiers import parse_modifiers
from piton_rules.model.forms import Group, Line
from piton_rules.model.pack import Kind
from piton_rules.model.place import Face, Region
from piton_rules.text.messages import _, listed, mid_sentence


def describe_face(game: Game, form: Form, face: Face) -> tuple[Face, str]:
    angles = {name: _(terrain.label) for name, terrain in game.pack.climb.terrains.items()}
    typed = str(form.values.get("angle", face.angle))
    if typed != "wall":
        angles.setdefault(typed, typed)
    angle = form.select("angle", _("Surface"), angles, face.angle)
    angle_for(game.pack, angle)
    return replace(face, angle=angle), angles[angle]


def describe_region(game: Game, form: Form, region: Region) -> None:
    if region.passage:
        _chances(game, form, "cave", size_of(game.pack, region.passage), region.passage.modifiers)
    elif region.climb:
        _chances(game, form, "climb", angle_for(game.pack, region.climb.angle), region.climb.modifiers)


def _chances(game: Game, form: Form, kind: Kind, terrain: str, typed: str) -> None:
    """Show the chances, and keep the ticks and the typed list of modifiers in step."""
    table = game.pack.table(kind)
    stored = parse_modifiers(game.pack, kind, typed)
    names = {modifier.id for modifier in stored}
    form.groups.append(Group("modifiers", _("Standing modifiers")))
    entries = [
        name
        for name, rule in table.modifiers.items()
        if form.check(f"mod.{name}", f"{_(rule.label)} {rule.value:+}", name in names, group="modifiers")
    ]
    entries += [f"{one.label} {one.value:+}" for one in stored if one.id not in table.modifiers]
    if form.values:
        typed = form.text("system.modifiers", "", ", ".join(entries))
    total = sum(modifier.value for modifier in parse_modifiers(game.pack, kind, typed))
    if not terrain:
        form.lines.append(Line(_("Somebody of human size needs no roll here."), tone="note"))
        return
    column, speeds = table.terrains[terrain], game.pack.in_six.paces
    each = listed(f"{mid_sentence(speeds[pace].label)} {column.chance[pace] + total}" for pace in paces(game.pack))
    form.lines.append(Line(_("{terrain}. Chances in 6: {chances}.", terrain=_(column.label), chances=each)))
