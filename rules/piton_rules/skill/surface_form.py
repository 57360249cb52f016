"""The forms that describe an obstacle: a region's, and the dialog's where there is no region."""

from collections.abc import Iterator

from piton_rules.core.action.bad_settings import BadSetting, checked
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import angle_for, size_of
from piton_rules.core.climber import standing_modifiers
from piton_rules.model.forms import Choice, Line
from piton_rules.model.pack import Kind, Pack
from piton_rules.model.place import Face, Passage, Region
from piton_rules.model.record import replace
from piton_rules.skill.difficulty import features_of, passage_difficulty, surface_difficulty, typed_dc
from piton_rules.text.messages import _, as_sentence, labelled, listed

NAME = "skill"


def bad_settings(pack: Pack, obstacle: Face | Passage) -> Iterator[BadSetting]:
    yield from standing_modifiers.bad_settings(pack, obstacle)
    yield from checked("dc", lambda: typed_dc(pack, obstacle), str)


def describe_face(game: Game, form: Form, face: Face) -> tuple[Face, str]:
    face, words = standing_modifiers.read_angle(game.pack, form, face)
    kinds = [Choice(_(one.label), _(one.label)) for one in game.pack.skill.played.climb.surfaces.values()]
    typed = replace(face, dc=form.text("dc", _("DC"), face.dc, _("Leave empty for the usual one"), suggest=kinds))
    dc = form.attempt(lambda: typed_dc(game.pack, typed))
    return (replace(face, dc=""), words) if dc is None else (typed, listed([words, _("DC {dc}", dc=dc)]))


def describe_creature(game: Game, form: Form, known: Face | None, height: float) -> tuple[Face, str]:
    """A creature is climbed as a wall is, unless the dialog says otherwise."""
    face, words = describe_face(game, form, replace(known or Face(), rules=NAME, top=height))
    return face, "" if face == known else words


def describe_region(game: Game, form: Form, region: Region, as_typed: Face | Passage) -> None:
    """Show the DC, and keep the ticks and the typed list of modifiers in step."""
    pack = game.pack
    kind: Kind = "cave" if region.passage else "climb"
    offered = ("darkness",) if region.passage else ("rope", "slick", "darkness", "inverted")
    modifiers = standing_modifiers.read_standing(pack, form, kind, as_typed.modifiers, offered)[0]
    if region.passage:
        terrain = size_of(pack, region.passage)
        difficulty = passage_difficulty(pack, replace(region.passage, modifiers=modifiers), terrain)
    else:
        face = replace(region.climb or Face(), modifiers=modifiers)
        terrain, difficulty = angle_for(pack, face.angle), surface_difficulty(pack, face, features_of(pack, face))
    told = labelled(_(pack.table(kind).terrains[terrain].label), str(difficulty)) if terrain else str(difficulty)
    form.lines.append(Line(as_sentence(told), working=_(pack.skill.played.label)))
