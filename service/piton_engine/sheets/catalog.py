"""The profiles that come with Piton, and the choice of one for a game system."""

import json
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from pydantic import TypeAdapter

from piton_engine.sheets.mapping import mapped
from piton_engine.sheets.model import Mapping
from piton_engine.sheets.profile import Profile
from piton_engine.sheets.spec import Spec

GENERIC = "generic"
SPEC = TypeAdapter(Spec)
_FOLDER = files(__package__) / "systems"


def _laid_over(base: Any, top: Any) -> Any:
    if isinstance(base, dict):
        return base | {key: _laid_over(base.get(key), value) for key, value in top.items()}
    return base + top if isinstance(base, list) else top


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def laid_over_generic(data: dict[str, Any]) -> Spec:
    """The profile that a file's data makes."""
    return SPEC.validate_json(json.dumps(_laid_over(_data(GENERIC), data)))


@cache
def specs() -> dict[str, Spec]:
    """Every profile, by the id of its game system."""
    names = sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml"))
    return {name: laid_over_generic({} if name == GENERIC else _data(name)) for name in names}


def profile_name(system: str) -> str:
    """The profile that a game system's id calls for."""
    return next((name for name, spec in specs().items() if system == name or system in spec.aliases), GENERIC)


@lru_cache(maxsize=32)
def _shared_profile(system: str) -> Profile:
    return Profile(system, specs()[profile_name(system)])


def profile_for(system: str, mapping: Mapping | None = None) -> Profile:
    """The profile of a game system, known or not. A mapping that makes no sense raises BadInputError."""
    profile = _shared_profile(system[:100])
    return Profile(profile.reading.system, mapped(profile.spec, mapping)) if mapping else profile
