"""What the rest of the service uses of the profiles."""

from functools import lru_cache

from piton_engine.sheets.catalog import profile_name, specs
from piton_engine.sheets.exports.actor import read_export
from piton_engine.sheets.mapped import mapped
from piton_engine.sheets.model import Mapping
from piton_engine.sheets.profile import Profile
from piton_engine.sheets.reader import character
from piton_rules.model.character import Character

__all__ = ["Profile", "actor_from_json", "character", "profile_for"]


@lru_cache(maxsize=32)
def _shared_profile(system: str) -> Profile:
    return Profile(system, specs()[profile_name(system)])


def profile_for(system: str, mapping: Mapping | None = None) -> Profile:
    """The profile of a game system, known or not. A mapping that makes no sense raises BadInputError."""
    profile = _shared_profile(system[:100])
    return Profile(profile.reading.system, mapped(profile.spec, mapping)) if mapping else profile


def actor_from_json(data: object, system: str | None = None) -> tuple[str, Character]:
    """The name and facts of an exported actor, already parsed, with its effects applied."""
    export = read_export(data, system)
    return export.name, export.character()
