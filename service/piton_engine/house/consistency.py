"""What a schema cannot say: that the parts of a pack fit together, so that the rules can play it."""

from collections.abc import Collection, Mapping

from piton_engine.house.mistakes import MAX_PACES, MAX_TERRAINS, MAX_TICKS, PackError, errors_at, one_of, require
from piton_engine.house.overlay import KeyPath
from piton_engine.packs import core_pack
from piton_rules.core.rolls.typed_modifiers import parse_modifiers
from piton_rules.limits import MAX_FACES, MAX_FEET, MAX_SCORE
from piton_rules.model.features import GIFTS
from piton_rules.model.pack import Kind, Pack
from piton_rules.model.progress import DIE, ProgressRules
from piton_rules.text.messages import _

KINDS: tuple[Kind, ...] = ("cave", "climb")
# The pictures in the module's icons/ folder.
ICONS = "bone breath climb eye fall gear held help inverted out passage rope slow stuck vertical warning".split()  # noqa: SIM905


def check_pack(pack: Pack) -> None:
    """Refuse a pack that names what it lacks, or that could go on for ever."""
    _check_in_six(pack)
    for kind in KINDS:
        _check_terrains(pack, kind)
        _check_modifiers(pack, kind)
    _check_rows(pack)
    _check_conditions(pack)
    _check_falling(pack)
    _check_features(pack)
    _check_progress(pack.progress)
    _check_skill(pack)


def _at_most(entries: Collection[str], limit: int, place: KeyPath) -> None:
    problem = _("{number} entries are past the limit of {limit}", number=len(entries), limit=limit)
    require(len(entries) <= limit, place, problem)


def _check_in_six(pack: Pack) -> None:
    order, paces = pack.in_six.order, pack.in_six.paces
    for index, stat in enumerate(order):
        require(stat not in order[:index], ("in_six", "order", index), _("{name} is listed twice", name=stat))
    _at_most(paces, MAX_PACES, ("in_six", "paces"))
    speeds: dict[float, str] = {}
    for name, pace in paces.items():
        other = speeds.setdefault(pace.feet, name)
        problem = _("{name} and {other} cannot be equally fast", name=name, other=other)
        require(other == name, ("in_six", "paces", name, "feet"), problem)


def _check_terrains(pack: Pack, kind: Kind) -> None:
    terrains = pack.table(kind).terrains
    _at_most(terrains, MAX_TERRAINS, (kind, "terrains"))
    bands: dict[float, str] = {}
    for name, terrain in terrains.items():
        place = (kind, "terrains", name)
        other = bands.setdefault(terrain.up_to, name)
        problem = _("{name} and {other} cannot end at the same limit", name=name, other=other)
        require(other == name, (*place, "up_to"), problem)
        shared = name in pack.cave.terrains and name in pack.climb.terrains
        require(not shared, place, _("is both a passage size and a climb, whose rows could not be told apart"))
        for pace, chance in terrain.chance.items():
            cell = (*place, "chance", pace)
            one_of(pace, pack.in_six.paces, cell)
            require(abs(chance) <= MAX_SCORE, cell, _("is past the limit of ±{limit:,}", limit=MAX_SCORE))
        for pace in pack.in_six.paces:
            require(pace in terrain.chance, (*place, "chance"), _("needs a chance for the pace {pace}", pace=pace))


def _check_modifiers(pack: Pack, kind: Kind) -> None:
    modifiers = pack.table(kind).modifiers
    _at_most(modifiers, MAX_TICKS, (kind, "modifiers"))
    for name, rule in modifiers.items():
        place = (kind, "modifiers", name)
        if rule.fact and rule.stat:
            raise PackError((*place, "stat"), _("it can be ticked by a fact or by a bonus, not both"))
        with errors_at(place):
            (read,) = parse_modifiers(pack, kind, name)
        require(read.id == name, place, _("would be read as a name and a value; spell its number as a word"))


def _check_rows(pack: Pack) -> None:
    terrains = [*pack.cave.terrains, *pack.climb.terrains]
    for name in pack.rows:
        one_of(name.partition(".")[0], terrains, ("rows", name))


def _check_conditions(pack: Pack) -> None:
    for name, rule in pack.conditions.items():
        one_of(rule.icon, ICONS, ("conditions", name, "icon"))
        if rule.counts_as:
            one_of(rule.counts_as, pack.cave.modifiers | pack.climb.modifiers, ("conditions", name, "counts_as"))
        require(rule.changes or not rule.by, ("conditions", name, "by"), _('needs changes = "cave" or "climb"'))
    _check_chains({name: rule.then for name, rule in pack.conditions.items()}, ("conditions",), "then")


def _check_chains(links: Mapping[str, str], table: KeyPath, key: str) -> None:
    """Where entries name others of their own table, those exist and never lead back."""
    for name, link in links.items():
        if link:
            one_of(link, links, (*table, name, key))
    for name in links:
        chain = [name]
        while (following := links[chain[-1]]) and following not in chain:
            chain.append(following)
        if following == name:
            circle = " > ".join([*chain, name])
            raise PackError((*table, chain[-1], key), _("goes round for ever: {circle}", circle=circle))


def _check_falling(pack: Pack) -> None:
    chart = pack.falling
    for index, faces in enumerate(chart.rest):
        problem = _("a die has from 1 to {limit:,} faces", limit=MAX_FACES)
        require(1 <= faces <= MAX_FACES, ("falling", "rest", index), problem)
    for landing, feet in chart.landings.items():
        problem = _("must be from 0 to {limit:,} ft", limit=MAX_FEET)
        require(0 <= feet <= MAX_FEET, ("falling", "landings", landing), problem)
    if chart.condition:
        one_of(chart.condition, pack.conditions, ("falling", "condition"))


def _check_features(pack: Pack) -> None:
    for name, feature in pack.features.items():
        for index, feet in enumerate(feature.shorter_by_rank):
            problem = _("must be from 0 to {limit:,} ft", limit=MAX_FEET)
            require(0 <= feet <= MAX_FEET, ("features", name, "shorter_by_rank", index), problem)
        if feature.raises:
            one_of(
                feature.raises,
                {key: one for key, one in pack.features.items() if key != name},
                ("features", name, "raises"),
            )
        if feature.use == "reaction" or feature.given_to == "heroes":
            problem = _("only a feature that works by itself, and is on a sheet or given to everybody, can have this")
            for gift in GIFTS:
                require(not getattr(feature, gift), ("features", name, gift), problem)
        if feature.use == "passive":
            problem = _('only a reaction can have this; add use = "reaction"')
            for key, given in (("dc", feature.dc), ("reach", feature.reach), ("needs", feature.needs == "edge")):
                require(not given, ("features", name, key), problem)


def _check_progress(rules: ProgressRules) -> None:
    for index, (below, faces) in enumerate(zip((0, *rules.ladder), rules.ladder, strict=False)):
        problem = _("each die must be larger than the last, up to d{limit}", limit=DIE["le"])
        require(below < faces <= DIE["le"], ("progress", "ladder", index), problem)
    _at_most(rules.traits, MAX_TICKS, ("progress", "traits"))
    _at_most(rules.tools, MAX_TICKS, ("progress", "tools"))
    for name, tool in rules.tools.items():
        if tool.barred_by:
            one_of(tool.barred_by, rules.traits, ("progress", "tools", name, "barred_by"))
    for name in rules.powers:
        built_in = name in core_pack().progress.powers
        require(built_in, ("progress", "powers", name), _("a new power would do nothing; powers can only be changed"))
    _check_chains({name: power.needs for name, power in rules.powers.items()}, ("progress", "powers"), "needs")


def _check_skill(pack: Pack) -> None:
    for name, game in pack.skill.games.items():
        climb, squeeze = ("skill", name, "climb"), ("skill", name, "squeeze")
        for angle in game.climb.angles:
            one_of(angle, pack.climb.terrains, (*climb, "angles", angle))
        for size in game.squeeze.sizes:
            one_of(size, pack.cave.terrains, (*squeeze, "sizes", size))
        _at_most(game.climb.surfaces, MAX_TICKS, (*climb, "surfaces"))
        problem = _("a success must cover some distance, in feet or as a share of the speed")
        require(game.climb.feet >= 1 or game.climb.speed_share >= 0.01, (*climb, "feet"), problem)
        moves = game.squeeze.feet_a_minute >= 1 or game.squeeze.speed_share >= 0.01
        require(moves, (*squeeze, "feet_a_minute"), problem)
