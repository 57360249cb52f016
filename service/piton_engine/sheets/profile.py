"""A profile made ready for use: what the module must read for it, and its clues."""

from collections.abc import Mapping
from itertools import chain

from piton_engine.packs import core_pack
from piton_engine.sheets.checks import Checks
from piton_engine.sheets.clues import Clues, pattern_of
from piton_engine.sheets.features import Features
from piton_engine.sheets.model import FEATURES, Paths, Reading
from piton_engine.sheets.spec import Clue, Spec
from piton_rules.model.features import Feature
from piton_rules.model.pack import Pack

_GEAR_COLUMNS = ("id", "quantity", "container")


class Profile:
    """How to read the sheets of one game system."""

    def __init__(self, system: str, spec: Spec, features: Mapping[str, Feature] | None = None) -> None:
        self.spec = spec
        self.checks = Checks(spec)
        self.features = Features(system, spec, features or core_pack().features)
        self.reading = _reading(system, spec, self.features, self.checks)
        self.heavy_armor = Clues(spec.heavy_armor, spec.words)
        self.backpack = Clues(spec.backpack, spec.words)
        self.holding = Clues(spec.holding, spec.words)
        self.trained = Clues(spec.trained, spec.words)
        self.shield = Clues(spec.shield, spec.words)
        self.facts = {name: Clues(clues, spec.words) for name, clues in spec.facts.items()}
        self.implied = {name: Clues(clues, spec.words) for name, clues in spec.implied.items()}
        self.unspent = Clues(spec.unspent, spec.words)
        self.handless = Clues(spec.handless, spec.words)
        self.fearless = Clues(spec.morale.fearless, spec.words)
        self.gear = Clues(spec.gear, spec.words)
        self.ready = Clues(spec.ready, spec.words)

    def under(self, pack: Pack) -> "Profile":
        """The same, looking for the features of some house rules."""
        return self if pack.features is core_pack().features else Profile(self.reading.system, self.spec, pack.features)


def _columns(spec: Spec, clues: tuple[Clue, ...]) -> dict[str, dict[str, Paths]]:
    """Only the columns that some clue asks of each type of item."""
    tables: dict[str, dict[str, Paths]] = {}
    for clue in clues:
        extra = [name for name in _GEAR_COLUMNS if clue in spec.gear and name in spec.columns]
        for kind in clue.items:
            names = ("name", *extra, *clue.where, *clue.unless)
            tables.setdefault(kind, {}).update({name: spec.columns[name] for name in names})
    return tables


def _notable(spec: Spec, clues: tuple[Clue, ...]) -> dict[str, str]:
    """What the clues look for in each column of text, and the names of climbing tools."""
    patterns = {"name": [spec.words["tools"]]}
    for clue in clues:
        for column, wanted in clue.where.items():
            if clue.items and isinstance(wanted, str):
                patterns.setdefault(column, []).append(pattern_of(wanted, spec.words))
    return {column: "|".join(dict.fromkeys(found)) for column, found in patterns.items()}


def _reading(system: str, spec: Spec, features: Features, checks: Checks) -> Reading:
    facts = spec.heavy_armor + spec.backpack + spec.holding + spec.trained + spec.shield + spec.handless
    facts += tuple(
        chain(spec.unspent, spec.morale.fearless, *spec.facts.values(), *spec.implied.values(), *spec.features.values())
    )
    return Reading(
        system=system,
        values=spec.fields | checks.fields | {pool.name: (pool.path,) for pool in spec.pools},
        items=_columns(spec, facts + spec.gear + spec.ready) | {FEATURES: features.columns},
        features=features.names,
        notable=_notable(spec, facts),
        watched=tuple(spec.postures),
        pools=spec.pools,
        damage_call=spec.damage_call,
        rolls=checks.calls,
        inspiration=spec.inspiration,
        quantity=spec.columns.get("quantity", ()),
        statuses=spec.statuses,
        side_effects=spec.side_effects,
        lit=spec.columns.get("lit", ()),
        condition_items=tuple(sorted({kind for clue in chain(*spec.implied.values()) for kind in clue.items})),
        status_items=spec.status_items,
        own_falls=spec.own_falls,
    )
