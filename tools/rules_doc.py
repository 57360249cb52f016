"""Fills the marked tables of the manual's pages on rules, from the core pack and the limits of house rules."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from piton_engine.house import mistakes as limits
from piton_engine.house.consistency import KINDS
from piton_engine.house.editor.inputs import values_under
from piton_engine.house.editor.pages import IN_SIX_VALUES, falling_preview
from piton_engine.house.overlay import KeyPath, value_at
from piton_engine.house.prose import told
from piton_engine.house.steps import VERBS
from piton_engine.house.wording import about, shown
from piton_engine.packs import core_pack
from piton_rules.limits import MAX_BYTES, MAX_DEPTH
from piton_rules.model.pack import Kind, ModifierRule, Pack
from piton_rules.text.lengths import show_number

DOCS = Path(__file__).parents[1] / "docs"
PAGES = (DOCS / "rules.md", DOCS / "house-rules.md", DOCS / "own-rules.md")
_BLOCK = re.compile(r"(<!-- table: ([\w-]+) -->\n).*?(?=<!-- end -->)", re.DOTALL)


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (head, ["---"] * len(head), *rows))


def _code(*names: str) -> str:
    return ", ".join(f"`{name}`" for name in names if name)


def _chances(pack: Pack, kind: Kind) -> str:
    terrains, unit = pack.table(kind).terrains.values(), " cm" if kind == "cave" else "°"
    head = [f"{t.label}, {'up to' if t.inclusive else 'under'} {show_number(t.up_to)}{unit}" for t in terrains]
    rows = [
        [f"{pace.label}, {show_number(pace.feet)} ft", *(terrain.chance[name] for terrain in terrains)]
        for name, pace in pack.in_six.paces.items()
    ]
    return _table(["Pace", *head], rows)


def _meaning(rule: ModifierRule) -> str:
    return f"{rule.label}: {rule.stat.upper()} bonus of {rule.at_least} or more" if rule.stat else rule.label


def _in_six(pack: Pack, kind: Kind) -> dict[str, str]:
    table = pack.table(kind)
    modifiers = [(_code(name), f"{rule.value:+}", _meaning(rule)) for name, rule in table.modifiers.items()]
    rows = [
        (_code(name), row.text, told(pack, row.steps))
        for name, row in pack.rows.items()
        if name.partition(".")[0] in table.terrains
    ]
    return {
        f"{kind}-chances": _chances(pack, kind),
        f"{kind}-modifiers": _table(("Modifier", "Worth", "For"), modifiers),
        f"{kind}-rows": _table(("Row", "The card says", "Effect"), rows),
    }


def _values(pack: Pack, places: Iterable[KeyPath]) -> str:
    rows = [
        (
            about(place).label,
            shown(value_at(pack, place), place) or "none",
            "published" if about(place).published else "ruling",
        )
        for place in places
    ]
    return _table(("Value", "In the core pack", "Source"), rows)


def _progress(pack: Pack) -> dict[str, str]:
    rules = pack.progress
    traits = [(_code(name), one.kind, one.most, one.text) for name, one in rules.traits.items()]
    tools = [(_code(name), f"d{tool.die}", tool.tdc) for name, tool in rules.tools.items()]
    powers = [
        (_code(name), power.tier, power.text, _code(power.needs) or power.outside, power.linked)
        for name, power in rules.powers.items()
    ]
    return {
        "traits": _table(("Trait", "Kind", "Times", "Applies to"), traits),
        "tools": _table(("Tool", "Die", "TDC"), tools),
        "powers": _table(("Power", "Tier", "Effect", "Needs", "Linked skill"), powers),
        "progress-values": _values(pack, values_under(("progress",))),
    }


def _skill(pack: Pack) -> dict[str, str]:
    games = pack.skill.games
    angles = [
        (
            _code(name),
            pack.climb.terrains[angle].label,
            *(dc or "none" for dc in (one.plain, one.rope, one.handholds, one.slick)),
        )
        for name, game in games.items()
        for angle, one in game.climb.angles.items()
    ]
    surfaces = [
        (one.label, *(game.climb.surfaces[name].dc or "none" for game in games.values()))
        for name, one in pack.skill.played.climb.surfaces.items()
    ]
    return {
        "skill-angles": _table(("Game", "Angle", "Bare", "Rope", "Handholds", "Slick"), angles),
        "skill-surfaces": _table(("Typed as the DC", *map(_code, games)), surfaces),
    }


def _house_rules() -> dict[str, str]:
    steps = [(_code(verb), keys.meaning, _code(*keys.needs), _code(*keys.allows)) for verb, keys in VERBS.items()]
    bounds = {
        "A file": f"{MAX_BYTES // 2**20} MiB, nested {MAX_DEPTH} deep",
        "The changes in it": f"{limits.MAX_VALUES:,} values, {limits.MAX_STORED_BYTES // 2**10} KiB",
        "A row": f"{limits.MAX_ROW_STEPS} steps, nested {limits.MAX_ROW_NESTING} deep, {limits.MAX_ROW_DICE} dice",
        "Paces": limits.MAX_PACES,
        "Terrains, for caving and again for climbing": limits.MAX_TERRAINS,
        "Modifiers (likewise), tools, traits": f"{limits.MAX_TICKS} of each",
        "Changed rows, changed conditions": f"{limits.MAX_ENTRIES} of each",
    }
    return {
        "steps": _table(("`do`", "What happens", "Needs", "May have"), steps),
        "limits": _table(("What", "At most"), bounds.items()),
    }


def refreshed(page: Path) -> str:
    """A page with its tables as the core pack gives them."""
    pack = core_pack()
    head, *chart = falling_preview(pack)
    tables = _progress(pack) | _skill(pack) | _house_rules()
    tables["falling"] = _table(head, chart)
    tables["falling-values"] = _values(pack, values_under(("falling",)))
    tables["conditions"] = _table(("Condition", "Meaning"), [(one.label, one.text) for one in pack.conditions.values()])
    tables["in-six-values"] = _values(pack, IN_SIX_VALUES)
    for kind in KINDS:
        tables |= _in_six(pack, kind)
    return _BLOCK.sub(lambda block: f"{block[1]}\n{tables[block[2]]}\n", page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path), encoding="utf-8", newline="\n")
