"""What the world's game system adds to house rules that have chosen no game."""

from dataclasses import replace
from functools import cache
from typing import Any

from piton_engine.house.accept import Accepted, accept
from piton_engine.house.overlay import merged
from piton_engine.house.presets import presets
from piton_engine.packs import core_pack
from piton_rules.model.pack import Pack
from piton_rules.play import rules_chosen_by


@cache
def _preset(name: str) -> Accepted:
    return accept(presets()[name].overlay)


def with_preset(house: Accepted, system: str, rules: str) -> Accepted:
    """House rules with the game system's preset under them, if the world has chosen the rule set of that preset."""
    if system not in house.pack.skill.games or rules_chosen_by(house.pack):
        return house
    preset = _preset(system)
    if rules != rules_chosen_by(preset.pack):
        return house
    return accept(merged(preset.overlay, house.overlay)) if house.overlay else preset


def _with_game(pack: Pack, system: Any) -> Pack:
    return (
        pack if pack.skill.games[system] is pack.skill.played else replace(pack, skill=replace(pack.skill, game=system))
    )


@cache
def _core_with_game(system: str) -> Pack:
    return _with_game(core_pack(), system)


def core_pack_for(system: str) -> Pack:
    """The pack of a world that has no house rules, and plays by Piton's own."""
    return _core_with_game(system) if system in core_pack().skill.games else core_pack()


def world_pack(house: Accepted, system: str, rules: str) -> Pack:
    """The pack that a world plays by. Even under Piton's own rules, one region may ask for the game system's."""
    pack = with_preset(house, system, rules).pack
    if pack is core_pack():
        return core_pack_for(system)
    return pack if pack.skill.game or system not in pack.skill.games else _with_game(pack, system)
