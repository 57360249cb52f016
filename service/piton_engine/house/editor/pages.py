"""The pages of the house rules window."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from piton_engine.house.check import KINDS
from piton_engine.house.editor.grids import cell, entries, settings, values_under
from piton_engine.house.editor.model import HouseCell, HouseGrid, HouseLine
from piton_engine.house.overlay import Place
from piton_engine.house.prose import told
from piton_engine.packs import core_pack
from piton_rules.core.distribution import mean
from piton_rules.core.falling_chart import fall_formula
from piton_rules.limits import MAX_FEET
from piton_rules.model.pack import Kind, Pack, Step
from piton_rules.text.lengths import show_number

TITLES: dict[Kind, str] = {"cave": "Caving", "climb": "Climbing"}
IN_SIX_VALUES = (*values_under(("in_six",)), ("climb", "free_below"))
Preview = tuple[tuple[str, ...], ...]
_AMOUNTS = {"damage": "Damage", "slide": "Feet slid", "each": "How many"}


def _chances(pack: Pack) -> Iterator[HouseGrid]:
    for kind in KINDS:
        terrains = pack.table(kind).terrains
        lines = tuple(
            HouseLine(
                pace.label,
                tuple(
                    cell(pack, (kind, "terrains", name, "chance", speed), f"{terrain.label}, {pace.label}")
                    for name, terrain in terrains.items()
                ),
            )
            for speed, pace in sorted(pack.in_six.paces.items(), key=lambda item: item[1].feet)
        )
        hint = "Chances in six, before modifiers. 6 or more always succeeds, and 0 or less always fails."
        yield HouseGrid(TITLES[kind], lines, hint, ("Pace", *(terrain.label for terrain in terrains.values())))
    yield entries(pack, "Paces", ("in_six", "paces"))
    yield entries(pack, "Passage sizes", ("cave", "terrains"), keys=("label", "up_to", "inclusive"))
    yield entries(pack, "Angles", ("climb", "terrains"), keys=("label", "up_to", "inclusive", "at_top"))


def _modifiers(pack: Pack) -> Iterator[HouseGrid]:
    for kind in KINDS:
        yield entries(pack, TITLES[kind], (kind, "modifiers"), "To switch one off, make it worth 0.", grows=True)


def _step_cells(pack: Pack, steps: tuple[Step, ...], place: Place) -> Iterator[HouseCell]:
    for index, step in enumerate(steps):
        if step.amount:
            label = _AMOUNTS.get(step.do) or f"{pack.conditions[step.condition].label}, {step.unit}"
            yield cell(pack, (*place, index, "amount"), label)
        if step.do == "save":
            yield cell(pack, (*place, index, "stat"), "Save")
        yield from _step_cells(pack, step.steps, (*place, index, "steps"))


def _row(pack: Pack, terrain: str, label: str, stat: str) -> HouseLine:
    name = f"{terrain}.{stat}"
    steps = pack.rows[name].steps if name in pack.rows else ()
    text = cell(pack, ("rows", name, "text"), f"{label}, {stat.upper()}")
    return HouseLine(
        stat.upper(),
        (text, *_step_cells(pack, steps, ("rows", name, "steps"))),
        told(pack, steps) or "Nothing else happens.",
        ("rows", name) if name in pack.rows and name not in core_pack().rows else (),
    )


def _rows(pack: Pack) -> Iterator[HouseGrid]:
    for kind in KINDS:
        for name, terrain in pack.table(kind).terrains.items():
            yield HouseGrid(terrain.label, tuple(_row(pack, name, terrain.label, s) for s in pack.in_six.order[1:]))


def _conditions(pack: Pack) -> Iterator[HouseGrid]:
    changing = (
        HouseLine(rule.label, (cell(pack, ("conditions", name, "by"), f"{rule.label} is worth"),), rule.text)
        for name, rule in pack.conditions.items()
        if rule.changes
    )
    yield HouseGrid("What they add to the chance", tuple(changing))
    yield entries(pack, "Wording", ("conditions",), keys=("label", "text"))


def _falling(pack: Pack) -> Iterator[HouseGrid]:
    chart: list[Place] = [("falling", key) for key in ("step", "rest", "die", "max_dice")]
    yield settings(pack, "The chart", chart)
    yield settings(pack, "Landing", [place for place in values_under(("falling",)) if place not in chart])


def falling_preview(pack: Pack) -> Preview:
    """The chart for some distances."""
    chart = pack.falling
    distances = [feet for steps in (1, 2, 3, 4, 5, 6, 10, 30) if (feet := steps * chart.step) <= MAX_FEET]
    formulas = [fall_formula(chart, feet) for feet in distances]
    return (
        ("Fall", *(f"{show_number(feet)} ft" for feet in distances)),
        ("Damage", *map(str, formulas)),
        ("Average", *(show_number(float(mean(formula))) for formula in formulas)),
    )


def _rulings(pack: Pack) -> Iterator[HouseGrid]:
    yield settings(pack, "In-six rules", IN_SIX_VALUES)
    yield settings(pack, "Progress rules", values_under(("progress",)))


def _progress(pack: Pack) -> Iterator[HouseGrid]:
    hint = "For the progress rules. Piton looks for a tool among the names of a character's items."
    yield entries(pack, "Tools", ("progress", "tools"), hint, grows=True)
    traits = ("label", "kind", "most", "opposes", "personal", "fact")
    yield entries(pack, "Traits", ("progress", "traits"), keys=traits, grows=True)
    yield entries(pack, "Powers", ("progress", "powers"), keys=("label", "tier", "needs", "text"))


class Page(NamedTuple):
    """A page, and the parts of the pack that resetting it resets."""

    label: str
    owns: tuple[Place, ...] = ()
    grids: Callable[[Pack], Iterator[HouseGrid]] = lambda pack: iter(())
    preview: Callable[[Pack], Preview] = lambda pack: ()


FILES = "files"
PAGES = {
    "chances": Page("Chances", (("cave", "terrains"), ("climb", "terrains"), ("in_six", "paces")), _chances),
    "modifiers": Page("Modifiers", (("cave", "modifiers"), ("climb", "modifiers")), _modifiers),
    "rows": Page("Rows", (("rows",),), _rows),
    "conditions": Page("Conditions", (("conditions",),), _conditions),
    "falling": Page("Falling", (("falling",),), _falling, falling_preview),
    "tools": Page("Tools and traits", tuple(("progress", key) for key in ("tools", "traits", "powers")), _progress),
    "rulings": Page("Rulings", (("in_six",), ("cave",), ("climb",), ("progress",)), _rulings),
    FILES: Page("Presets and files"),
}


def page_of(place: Place) -> str:
    """The first page that owns a place."""
    return next(name for name, page in PAGES.items() if any(place[: len(part)] == part for part in page.owns))
