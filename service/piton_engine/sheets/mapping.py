"""Lays the GM's own map of a sheet over a profile."""

import re
from dataclasses import replace

from piton_engine.sheets.abilities import BONUS_FIELDS
from piton_engine.sheets.model import Mapping, Paths, Pool
from piton_engine.sheets.spec import Clue, Fact, Spec
from piton_rules.model.character import STATS
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known

MAPPABLE: dict[str, str] = {
    **{stat: stat.upper() for stat in STATS},
    "hp": N_("Hit points"),
    "hp_max": N_("Maximum hit points"),
    "temp": N_("Temporary hit points"),
    "walk": N_("Speed (ft a round)"),
    "climb": N_("Climb speed"),
    "fly": N_("Fly speed"),
    "ceilings": N_("Walks on walls and ceilings"),
    "darkvision": N_("Sees in the dark"),
    "blindsight": N_("Needs no eyes"),
    "blind": N_("Is blind"),
    "free_hands": N_("Free hands"),
    "skill": N_("Climbing skill"),
    "quantity": N_("An item's quantity"),
}
MAPPED_FACTS: tuple[Fact, ...] = ("ceilings", "darkvision", "blindsight", "blind")
"""Each is true where its field is ticked, or is a number other than 0."""
MAX_TYPES = 100
PATH = re.compile(r"system(\.(?!(__proto__|constructor|prototype)(\.|$))[^.\[\]]{1,100}){1,10}")


def _check(mapping: Mapping) -> None:
    for name, path in mapping.paths.items():
        if known(name, MAPPABLE, "mapping.paths") != name:
            raise BadInputError("mapping.paths", _('write "{name}" in small letters with no spaces', name=name))
        if not PATH.fullmatch(path):
            problem = _('"{text}" is not a path such as system.health.value', text=path[:100])
            raise BadInputError(f"mapping.paths.{name}", problem)
    if max(len(mapping.gear), len(mapping.objects)) > MAX_TYPES:
        problem = _("it names more than the limit of {limit} types of item or actor", limit=MAX_TYPES)
        raise BadInputError(N_("mapping"), problem)


def _with_abilities(spec: Spec, mapping: Mapping) -> Spec:
    stats = [stat for stat in STATS if stat in mapping.paths]
    if not stats:
        return spec
    replaced = {*stats, *(BONUS_FIELDS[stat] for stat in stats)}
    fields = {name: paths for name, paths in spec.fields.items() if name not in replaced}
    fields |= {stat if mapping.abilities == "scores" else BONUS_FIELDS[stat]: (mapping.paths[stat],) for stat in stats}
    return replace(spec, fields=fields, bonus_worth=1 if mapping.abilities == "bonuses" else 2)


def _with_speeds(spec: Spec, paths: dict[str, str]) -> Spec:
    if "walk" in paths:
        spec = replace(spec, walk_speeds=("walk",), speed_notes=(*spec.speed_notes, "walk"), rounds_per_speed=1)
    if "climb" in paths:
        spec = replace(spec, climb_speeds=("climb",))
    return replace(spec, fly_speeds=("fly",)) if "fly" in paths else spec


def _with_facts(spec: Spec, paths: dict[str, str]) -> Spec:
    """A mapped field takes the place of the clues in the actor's own fields. Items and effects still count."""
    facts, fields = dict(spec.facts), dict(spec.fields)
    for name in MAPPED_FACTS:
        if name in paths:
            fields[f"mapped_{name}"] = (paths[name],)
            on_items = [clue for clue in facts.get(name, ()) if clue.items]
            facts[name] = (*on_items, Clue(where={f"mapped_{name}": True}, label=N_("On the sheet")))
    return replace(spec, facts=facts, fields=fields)


def _with_pools(spec: Spec, mapping: Mapping) -> Spec:
    if "hp" not in mapping.paths:
        return spec
    most: Paths = (mapping.paths["hp_max"],) if "hp_max" in mapping.paths else ()
    pools = [Pool("temp", mapping.paths["temp"])] if "temp" in mapping.paths else []
    pools.append(Pool("hp", mapping.paths["hp"], most, mapping.counting != "below-zero", mapping.counting == "up"))
    return replace(spec, pools=tuple(pools), damage_call="none")


def _with_gear(spec: Spec, kinds: tuple[str, ...]) -> Spec:
    if not kinds:
        return spec
    return replace(
        spec,
        heavy_armor=(*spec.heavy_armor, Clue(kinds, where={"name": "@plate"}, unless={"name": "@not_armor"})),
        backpack=(*spec.backpack, Clue(kinds, where={"name": "@backpack"})),
        gear=(*spec.gear, Clue(kinds, unless={"name": "@worn"})),
    )


def mapped(spec: Spec, mapping: Mapping) -> Spec:
    """A profile in which whatever the GM has mapped replaces what was there."""
    _check(mapping)
    paths = mapping.paths
    plain: dict[str, Paths] = {
        name: (paths[name],) for name in ("hp_max", "walk", "climb", "fly", "skill", "free_hands") if name in paths
    }
    spec = replace(
        spec,
        fields=spec.fields | plain,
        columns=spec.columns | ({"quantity": (paths["quantity"],)} if "quantity" in paths else {}),
        objects=spec.objects + mapping.objects,
        skill_needs_training=spec.skill_needs_training and "skill" not in paths,
    )
    spec = _with_facts(_with_speeds(_with_abilities(spec, mapping), paths), paths)
    return _with_gear(_with_pools(spec, mapping), mapping.gear)
