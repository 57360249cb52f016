"""The pages of the house rules window."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from piton_engine.house.accept import Accepted, whole
from piton_engine.house.consistency import KINDS
from piton_engine.house.editor.inputs import add_entry, add_input, add_settings, add_table, values_under
from piton_engine.house.mistakes import one_of
from piton_engine.house.overlay import Data, KeyPath, changed_places, merged
from piton_engine.house.presets import presets
from piton_engine.house.prose import told
from piton_engine.house.wording import about
from piton_engine.packs import core_pack
from piton_rules.core.action.form import Form
from piton_rules.core.rolls.distribution import mean
from piton_rules.core.rolls.falling_chart import fall_formula
from piton_rules.limits import MAX_FEET
from piton_rules.model.forms import Button
from piton_rules.model.pack import Kind, Pack, Step
from piton_rules.text.lengths import show_feet, show_number
from piton_rules.text.messages import N_, _, listed, pgettext, stat_name, with_note

TITLES: dict[Kind, str] = {"cave": N_("Caving"), "climb": N_("Climbing")}
IN_SIX_VALUES = (*values_under(("in_six",)), ("climb", "free_below"))
_OWN = {
    "angles": N_("DCs of a climb"), "surfaces": N_("Kinds of surface"), "sizes": N_("DCs of a passage"),
    "checks": N_("Checks"), "climb": N_("Climbing"), "squeeze": N_("Squeezing"), "jump": N_("Long jumps"),
}  # fmt: skip
ROPES_AND_BODIES = {
    "equipment": N_("Climbing gear"),
    "belay": N_("Belays"),
    "pitons": N_("Pitons and the climber's kit"),
    "jumping": N_("Jumping a gap"),
    "bodies": N_("Holding on and landing"),
    "hauling": N_("Hauling"),
    "flooding": N_("Flooded passages"),
    "clock": N_("The clock"),
}
"""The pack's tables that share one page, each with its heading."""
_AMOUNTS = {"damage": N_("Damage"), "slide": N_("Feet slid"), "each": N_("How many")}
_DURATIONS = {"seconds": N_("{label}, seconds"), "rounds": N_("{label}, rounds"), "minutes": N_("{label}, minutes")}


def _chances(form: Form, pack: Pack) -> None:
    hint = _("Chances in six, before modifiers. 6 or more always succeeds, and 0 or less always fails.")
    for kind in KINDS:
        terrains = {name: _(terrain.label) for name, terrain in pack.table(kind).terrains.items()}
        table = form.group("table", _(TITLES[kind]), hint, cells=[_("Pace"), *terrains.values()])
        for speed, pace in sorted(pack.in_six.paces.items(), key=lambda item: item[1].feet):
            row = form.group("row", _(pace.label), parent=table)
            for name, label in terrains.items():
                add_input(form, pack, (kind, "terrains", name, "chance", speed), row, listed([label, _(pace.label)]))
    add_table(form, pack, _("Paces"), ("in_six", "paces"))
    add_table(form, pack, _("Passage sizes"), ("cave", "terrains"), keys=("label", "up_to", "inclusive"))
    add_table(
        form, pack, _("Angles"), ("climb", "terrains"), keys=("label", "up_to", "inclusive", "at_top", "underside")
    )


def _modifiers(form: Form, pack: Pack) -> None:
    for kind in KINDS:
        hint = _("To switch one off, make it worth 0.")
        add_table(form, pack, _(TITLES[kind]), (kind, "modifiers"), hint, grows=True)


def _steps(form: Form, pack: Pack, steps: tuple[Step, ...], place: KeyPath, line: str) -> None:
    for index, step in enumerate(steps):
        if step.amount:
            label = _(_AMOUNTS.get(step.do, "")) or _(
                _DURATIONS[step.unit], label=_(pack.conditions[step.condition].label)
            )
            add_input(form, pack, (*place, index, "amount"), line, label)
        if step.do == "save":
            add_input(form, pack, (*place, index, "stat"), line, _("Save"))
        _steps(form, pack, step.steps, (*place, index, "steps"), line)


def _rows(form: Form, pack: Pack) -> None:
    for name, terrain in (*pack.cave.terrains.items(), *pack.climb.terrains.items()):
        section = form.group("section", _(terrain.label))
        for stat in pack.in_six.order[1:]:
            place = ("rows", f"{name}.{stat}")
            steps = pack.rows[place[1]].steps if place[1] in pack.rows else ()
            effect = told(pack, steps) or _("Nothing else happens.")
            line = add_entry(form, pack, place, "line", section, stat_name(stat), effect)
            add_input(form, pack, (*place, "text"), line, listed([_(terrain.label), stat_name(stat)]))
            _steps(form, pack, steps, (*place, "steps"), line)


def _conditions(form: Form, pack: Pack) -> None:
    section = form.group("section", _("What they add to the chance"))
    for name, rule in pack.conditions.items():
        if rule.changes:
            line = form.group("line", _(rule.label), _(rule.text), parent=section)
            add_input(form, pack, ("conditions", name, "by"), line, _("{label} is worth", label=_(rule.label)))
    add_table(form, pack, _("Wording"), ("conditions",), keys=("label", "text"))


def _falling(form: Form, pack: Pack) -> None:
    headings, *rows = falling_preview(pack)
    preview = form.group("table", id="preview", cells=headings)
    for title, *figures in rows:
        form.group("row", title, parent=preview, cells=figures)
    chart: list[KeyPath] = [("falling", key) for key in ("step", "rest", "die", "max_dice", "per_foot", "max_damage")]
    add_settings(form, pack, _("The chart"), chart)
    add_settings(form, pack, _("Landing"), [place for place in values_under(("falling",)) if place not in chart])


def falling_preview(pack: Pack) -> tuple[tuple[str, ...], ...]:
    """The chart for some distances, as rows of text that are each led by a heading."""
    chart = pack.falling
    distances = [feet for steps in (1, 2, 3, 4, 5, 6, 10, 30) if (feet := steps * chart.step) <= MAX_FEET]
    formulas = [fall_formula(chart, feet) for feet in distances]
    return (
        (pgettext("the length of a fall", "Fall"), *map(show_feet, distances)),
        (_("Damage"), *(str(formula) or "0" for formula in formulas)),
        (_("Average"), *(show_number(float(mean(formula))) for formula in formulas)),
    )


def _features(form: Form, pack: Pack) -> None:
    hint = _("Piton looks for each among a character's feats, spells, items and effects. Add yours by its name there.")
    columns = ("label", "use", "unhurt", "shorter", "halves", "less", "less_a_level")
    add_table(form, pack, _("What helps a climb or softens a fall"), ("features",), hint, columns, grows=True)
    for name, feature in pack.features.items():
        fold = form.group("fold", _(feature.label), id=f"feature.{name}", open=False)
        for place in values_under(("features", name)):
            if place[-1] not in columns:
                add_input(form, pack, place, form.group("line", about(place).label, about(place).hint, parent=fold))


def _ropes_and_bodies(form: Form, pack: Pack) -> None:
    for table, title in ROPES_AND_BODIES.items():
        add_settings(form, pack, _(title), values_under((table,)))


def _rulings(form: Form, pack: Pack) -> None:
    add_settings(form, pack, _("In-six rules"), IN_SIX_VALUES)
    add_settings(form, pack, _("Progress rules"), values_under(("progress",)))


def _progress(form: Form, pack: Pack) -> None:
    hint = _("For the progress rules. Piton looks for a tool among the names of a character's items.")
    add_table(form, pack, _("Tools"), ("progress", "tools"), hint, grows=True)
    traits = ("label", "kind", "most", "opposes", "personal", "fact")
    add_table(form, pack, _("Traits"), ("progress", "traits"), keys=traits, grows=True)
    add_table(form, pack, _("Powers"), ("progress", "powers"), keys=("label", "tier", "needs", "text"))


def _own_rules(form: Form, pack: Pack) -> None:
    """The numbers of the game that is chosen or, while none is, of each."""
    add_settings(form, pack, _("The game's own rules"), [("skill", "game")])
    for name, game in pack.skill.games.items():
        if pack.skill.game not in ("", name):
            continue
        place = ("skill", name)
        titles = {key: with_note(_(title), "" if pack.skill.game else _(game.label)) for key, title in _OWN.items()}
        angles, sizes = (*place, "climb", "angles"), (*place, "squeeze", "sizes")
        add_table(form, pack, titles["angles"], angles, _("0 means no check."), names=pack.climb.terrains)
        hint = _("A region's DC can be one of these names.")
        add_table(form, pack, titles["surfaces"], (*place, "climb", "surfaces"), hint, grows=True)
        add_table(form, pack, titles["sizes"], sizes, _("0 means no check."), names=pack.cave.terrains)
        values = [one for one in values_under(place) if one[-1] != "label"]
        parts = ("climb", "squeeze", "jump")
        add_settings(form, pack, titles["checks"], [one for one in values if one[2] not in parts])
        for part in parts:
            add_settings(form, pack, titles[part], [one for one in values if one[2] == part])


def preset_overlay(name: str) -> Data:
    """What a preset sets."""
    return presets()[one_of(name, presets(), ("preset",))].overlay


def _presets(form: Form, overlay: Data) -> None:
    section = form.group("section", _("Presets"))
    for name, preset in presets().items():
        applied = merged(whole(overlay), preset.overlay) == whole(overlay)
        full_name = _("Use {title}", title=_(preset.title))
        use = Button(_("In use"), "", name, full_name) if applied else Button(_("Use"), "preset", name, full_name)
        form.group("line", _(preset.title), _(preset.summary), parent=section, buttons=[use])


def add_files(form: Form) -> None:
    """What can be done with the house rules as a whole, even if they cannot be read."""
    section = form.group("section", _("All of this world's house rules"))
    export, load = Button(_("Export"), "export"), Button(_("Import"), "file", ".toml,.txt")
    reset = Button(_("Reset everything"), "reset")
    for title, hint, button in (
        (_("Save to a file"), _("To keep them, share them, or write new rows."), export),
        (_("Load from a file"), _("The file takes the place of the house rules here."), load),
        (_("Go back to the core rules"), _("Takes off every change, on every page."), reset),
    ):
        form.group("line", title, hint, parent=section, buttons=[button])


class Page(NamedTuple):
    """A page, and the parts of the pack that resetting it resets."""

    label: str
    owns: tuple[KeyPath, ...] = ()
    fill: Callable[[Form, Pack], None] | None = None


FILES = "files"
PAGES = {
    "chances": Page(N_("Chances"), (("cave", "terrains"), ("climb", "terrains"), ("in_six", "paces")), _chances),
    "modifiers": Page(N_("Modifiers"), (("cave", "modifiers"), ("climb", "modifiers")), _modifiers),
    "rows": Page(N_("Rows"), (("rows",),), _rows),
    "conditions": Page(N_("Conditions"), (("conditions",),), _conditions),
    "falling": Page(N_("Falling"), (("falling",),), _falling),
    "ropes": Page(N_("Ropes and bodies"), tuple((table,) for table in ROPES_AND_BODIES), _ropes_and_bodies),
    "features": Page(N_("Features"), (("features",),), _features),
    "tools": Page(N_("Tools and traits"), tuple(("progress", key) for key in ("tools", "traits", "powers")), _progress),
    "own": Page(N_("Own rules"), (("skill",),), _own_rules),
    "rulings": Page(N_("Rulings"), (("in_six",), ("cave",), ("climb",), ("progress",)), _rulings),
    FILES: Page(N_("Presets and files")),
}


def page_of(place: KeyPath) -> str:
    """The first page that owns a place."""
    return next(name for name, page in PAGES.items() if any(place[: len(part)] == part for part in page.owns))


def add_page(form: Form, now: Accepted, tab: str) -> None:
    """The tabs, each with its count of changes, and the page of the one that is open."""
    changes = Counter(page_of(place) for place in changed_places(now.overlay, core_pack()))
    for name, page in PAGES.items():
        counts = [str(changes[name])] if changes[name] else []
        summary = _("Values changed: {count}", count=changes[name])
        form.group("tab", _(page.label), summary, id=name, open=name == tab, cells=counts)
    if fill := PAGES[tab].fill:
        fill(form, now.pack)
    else:
        _presets(form, now.overlay)
        add_files(form)
    if changes[tab]:
        form.buttons.append(Button(_("Reset {page}", page=_(PAGES[tab].label)), "reset-tab"))
