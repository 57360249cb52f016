"""The forms that describe an obstacle: a region's, and the dialog's where there is no region."""

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import angle_for, size_of
from piton_rules.core.climber.standing_modifiers import read_angle, read_standing
from piton_rules.in_six.paces import NAME, paces
from piton_rules.in_six.roll import CHANCE_DIE
from piton_rules.model.forms import Line
from piton_rules.model.pack import Kind
from piton_rules.model.place import Face, Passage, Region
from piton_rules.model.record import replace
from piton_rules.text.messages import M_, _, listed, mid_sentence


def describe_face(game: Game, form: Form, face: Face) -> tuple[Face, str]:
    return read_angle(game.pack, form, face)


def describe_creature(game: Game, form: Form, known: Face | None, height: float) -> tuple[Face, str] | None:
    """A creature is left to the rules in which it rolls against its climbers, unless the dialog makes it a wall."""
    was = known if known and known.rules == NAME else None
    ways = {"opposed": _("Checks against its roll"), NAME: _("A chance in six, as on a wall")}
    if form.select("by", _("Climbed by"), ways, NAME if was else "") != NAME:
        return None
    face, words = describe_face(game, form, replace(was or Face(), rules=NAME, top=height))
    return face, "" if face == known else words


def describe_region(game: Game, form: Form, region: Region, as_typed: Face | Passage) -> None:
    if region.passage:
        _chances(game, form, "cave", size_of(game.pack, region.passage), as_typed.modifiers)
    elif region.climb:
        _chances(game, form, "climb", angle_for(game.pack, region.climb.angle), as_typed.modifiers)


def _chances(game: Game, form: Form, kind: Kind, terrain: str, typed: str) -> None:
    """Show the chances, and keep the ticks and the typed list of modifiers in step."""
    total = sum(modifier.value for modifier in read_standing(game.pack, form, kind, typed)[1])
    if not terrain:
        form.lines.append(Line(_("Somebody of human size needs no roll here."), tone="note"))
        return
    column, speeds = game.pack.table(kind).terrains[terrain], game.pack.in_six.paces
    chances = {pace: min(column.chance[pace] + total, CHANCE_DIE) for pace in paces(game.pack)}
    never = mid_sentence(M_("Impossible"))
    each = listed(f"{mid_sentence(speeds[pace].label)} {one if one > 0 else never}" for pace, one in chances.items())
    form.lines.append(Line(_("{terrain}. Chances in 6: {chances}.", terrain=_(column.label), chances=each)))
