"""The DC of a surface or a passage: the one that the GM typed, or else that of its angle or size and its modifiers."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, TypeVar

from piton_rules.core.action.terrain import angle_for
from piton_rules.core.rolls.typed_modifiers import parse_modifiers
from piton_rules.limits import MAX_SCORE
from piton_rules.model.pack import Kind, Pack, Table
from piton_rules.model.place import Face, Passage
from piton_rules.model.skill import AngleDCs
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import show_number
from piton_rules.text.messages import M_, N_, _, listed, mid_sentence, with_note
from piton_rules.text.names import known, slug, split_list

T = TypeVar("T")
FEATURES = {"rope": M_("Rope"), "handholds": M_("Handholds"), "slick": M_("Slick")}
"""What picks a column of an angle's DCs. The first that is there counts."""
_NUMBER = re.compile(r"(?:dc)?\s*[:=]?\s*([-+]?[0-9]{1,9})")
_FIELD = N_("DC")


class Difficulty(NamedTuple):
    """A DC, and what makes it. With 0 there is no check."""

    dc: int
    reasons: tuple[str, ...] = ()

    def changed(self, changes: Iterable[tuple[str, int]]) -> "Difficulty":
        """With some named changes. They never bring a check about, nor do away with one."""
        counted = [(label, by) for label, by in changes if by] if self.dc else []
        dc = min(max(1, self.dc + sum([by for _label, by in counted])), MAX_SCORE) if counted else self.dc
        return Difficulty(dc, (*self.reasons, *[f"{label} {by:+}" for label, by in counted]))

    def __str__(self) -> str:
        return with_note(_("DC {dc}", dc=self.dc) if self.dc else _("No check"), listed(self.reasons))


def typed_dc(pack: Pack, obstacle: Face | Passage) -> int | None:
    """The DC that a GM typed, as a number or as the name of a kind of surface."""
    typed = obstacle.dc.strip().casefold().replace("\N{MINUS SIGN}", "-")
    if not typed:
        return None
    if number := _NUMBER.fullmatch(typed):
        if not 0 <= int(number[1]) <= MAX_SCORE:
            raise BadInputError(
                _FIELD, _("must be a whole number from {min} to {max}", min=0, max=show_number(MAX_SCORE))
            )
        return int(number[1])
    if isinstance(obstacle, Passage) or typed[0].isdigit():
        raise BadInputError(_FIELD, _('"{typed}" is not a whole number', typed=obstacle.dc.strip()[:40]))
    surfaces = pack.skill.played.climb.surfaces
    dcs = {slug(word): one.dc for name, one in surfaces.items() for word in (_(one.label), one.label, name)}
    return dcs[known(typed, dcs, _FIELD)]


def _entry_for(table: Table, entries: Mapping[str, T], terrain: str, *, tighter: bool = False) -> T:
    """A terrain that house rules added, and gave no DC, counts as the next harder one."""
    names = sorted(table.terrains, key=lambda name: table.terrains[name].up_to, reverse=tighter)
    harder = [name for name in names[names.index(terrain) :] if name in entries]
    return entries[harder[0] if harder else next(name for name in reversed(names) if name in entries)]


def angle_dcs(pack: Pack, face: Face) -> AngleDCs | None:
    """None for ground that is gentle enough to walk up."""
    angle = angle_for(pack, face.angle)
    return _entry_for(pack.climb, pack.skill.played.climb.angles, angle) if angle else None


def features_of(pack: Pack, face: Face) -> set[str]:
    """The rope, handholds and slickness among a surface's standing modifiers. Elsewhere the first two are one."""
    found = {one.id for one in parse_modifiers(pack, "climb", face.modifiers, stored=True)} & FEATURES.keys()
    words = {slug(entry) for entry in split_list(face.modifiers)}
    return (found - {"rope"}) | {"handholds"} if "handholds" in words and "rope" not in words else found


def _standing(pack: Pack, kind: Kind, typed: str) -> list[tuple[str, int]]:
    """What the other standing modifiers do to the DC. Darkness and help are counted for each climber."""
    apart = ("darkness", "helped", *(FEATURES if kind == "climb" else ()))
    modifiers = [one for one in parse_modifiers(pack, kind, typed, stored=True) if one.id not in apart]
    return [(mid_sentence(one.label), -one.value * pack.skill.played.point) for one in modifiers]


def surface_difficulty(pack: Pack, face: Face, features: Collection[str]) -> Difficulty:
    """The DC for somebody who meets these features. Of a typed DC, only what is new to the surface takes anything."""
    dcs, typed = angle_dcs(pack, face), typed_dc(pack, face)
    present = [name for name in FEATURES if name in features]
    if typed is not None:
        aids = [name for name in present if name != "slick" and name not in features_of(pack, face)]
        if dcs and aids and (eased := getattr(dcs, aids[0])) < typed:
            return Difficulty(eased, (mid_sentence(FEATURES[aids[0]]),))
        return Difficulty(typed)
    if not dcs:
        return Difficulty(0)
    reasons = tuple([mid_sentence(FEATURES[name]) for name in present[:1]])
    dc = getattr(dcs, present[0]) if present else dcs.plain
    return Difficulty(dc, reasons).changed(_standing(pack, "climb", face.modifiers))


def passage_difficulty(pack: Pack, passage: Passage, size: str) -> Difficulty:
    """The DC for somebody to whom the passage is of this size. A typed one holds for all who do not simply walk."""
    if not size:
        return Difficulty(0)
    if (typed := typed_dc(pack, passage)) is not None:
        return Difficulty(typed)
    dc = _entry_for(pack.cave, pack.skill.played.squeeze.sizes, size, tighter=True).dc
    return Difficulty(dc).changed(_standing(pack, "cave", passage.modifiers))
