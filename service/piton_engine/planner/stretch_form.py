"""The planner's form for one stretch of a route."""

from dataclasses import replace
from functools import partial

from piton_engine.planner.inputs import Inputs
from piton_engine.planner.legs import feet_of
from piton_engine.planner.plan import PlanStretch
from piton_engine.planner.rule_sets import DEFAULT, as_played, has_paces, kind_label, rule_choices
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.overrides import Amount
from piton_rules.core.action.terrain import angle_for, size_for
from piton_rules.core.falling.falls import LANDINGS
from piton_rules.core.rolls.extra_damage import parse_extra
from piton_rules.core.rolls.typed_modifiers import parse_modifiers
from piton_rules.in_six.paces import paces
from piton_rules.model.forms import Choice
from piton_rules.model.pack import Kind, ModifierRule, Pack
from piton_rules.model.place import Face, Passage
from piton_rules.progress.surface import parse_traits
from piton_rules.skill.difficulty import typed_dc
from piton_rules.text.lengths import parse_feet
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known


def _terrains(pack: Pack, kind: Kind) -> tuple[Choice, ...]:
    return tuple(Choice(name, _(terrain.label)) for name, terrain in pack.table(kind).terrains.items())


def _pace_or_dc(pack: Pack, inputs: Inputs, old: PlanStretch) -> None:
    def check_dc(text: str, _label: str) -> object:
        return typed_dc(pack, Passage(dc=text) if old.kind == "passage" else Face(dc=text))

    if has_paces(old):
        inputs.select("pace", _("Pace"), old.pace, {pace: _(pack.in_six.paces[pace].label) for pace in paces(pack)})
    else:
        inputs.text("dc", _("DC"), old.dc, _("the usual"), check_dc)


def _is_of_the_place(rule: ModifierRule) -> bool:
    return not rule.stat and rule.fact in ("", "dark", "rope")


def _named(pack: Pack, kind: Kind, text: str) -> list[str]:
    return [modifier.id for modifier in parse_modifiers(pack, kind, text)]


def _modifiers(pack: Pack, inputs: Inputs, old: PlanStretch, kind: Kind) -> None:
    """The modifiers that a sheet decides have no tick here."""
    ticks = {
        name: f"{_(rule.label)} {rule.value:+}" if has_paces(old) else _(rule.label)
        for name, rule in pack.table(kind).modifiers.items()
        if _is_of_the_place(rule)
    }
    names = partial(_named, pack, kind)
    inputs.ticked_list(
        "modifiers", _("Modifiers for everyone"), old.modifiers, _("such as: high wind -1"), ticks, names
    )


def _landing(pack: Pack, inputs: Inputs, old: PlanStretch) -> None:
    inputs.row()
    inputs.select("landing", _("Landing"), old.landing, {name: _(label) for name, label in LANDINGS.items()})
    inputs.text("extra", _("Extra damage"), old.extra, _("such as 1d6"), partial(parse_extra, pack))


def _any_climb(pack: Pack, inputs: Inputs, old: PlanStretch) -> None:
    inputs.length("height", _("Height"), old.height, _("30 ft or 9 m"), feet_of)
    inputs.length("length", _("Length"), old.length, _("its height"), lambda text, label: text and feet_of(text, label))
    _landing(pack, inputs, old)
    inputs.row()
    inputs.length("rope", _("Length of rope"), old.rope, _("enough"), lambda text, label: text and feet_of(text, label))
    inputs.check("descending", _("Going down"), old.descending)
    inputs.check("belayed", _("Roped together"), old.belayed)
    inputs.check("pitons", _("Pitons"), old.pitons)
    inputs.row()
    inputs.check("read", _("Each reads the surface first"), old.read)
    inputs.check("underneath", _("The next stands underneath"), old.underneath)


def _passage(pack: Pack, inputs: Inputs, old: PlanStretch) -> None:
    def check_size(text: str, label: str) -> str:
        return size_for(pack, text) if any(map(str.isdigit, text)) else known(text, pack.cave.terrains, label)

    _pace_or_dc(pack, inputs, old)
    inputs.row()
    inputs.text("size", _("Size or width"), old.size, _("45 cm"), check_size, _terrains(pack, "cave"))
    inputs.length("length", _("Length"), old.length, _("20 ft"), lambda text, label: text and parse_feet(text, label))
    inputs.row()
    inputs.check("scaled", _("Creature size counts"), old.scaled)
    inputs.check("flooded", _("Flooded"), old.flooded)
    _modifiers(pack, inputs, old, "cave")


def _climb(pack: Pack, inputs: Inputs, old: PlanStretch) -> None:
    _pace_or_dc(pack, inputs, old)
    inputs.row()
    inputs.text("angle", _("Angle"), old.angle, "110°", lambda text, _: angle_for(pack, text), _terrains(pack, "climb"))
    _any_climb(pack, inputs, old)
    _modifiers(pack, inputs, old, "climb")


def _progress(pack: Pack, inputs: Inputs, old: PlanStretch) -> None:
    inputs.row()
    _any_climb(pack, inputs, old)
    inputs.check("opposed", _("Opposed"), old.opposed)
    inputs.check("overhang", _("Overhang"), old.overhang)
    inputs.row()
    inputs.number("base", Amount(N_("Surface's bonus")), old.base)
    ticks = {name: _(trait.label) for name, trait in pack.progress.traits.items()}
    names = partial(parse_traits, pack.progress)
    inputs.ticked_list("traits", _("Traits"), old.traits, _("such as: slippery x2"), ticks, names)


def _drop(pack: Pack, inputs: Inputs, old: PlanStretch) -> None:
    inputs.row()
    inputs.length("height", _("Depth"), old.height, _("30 ft or 9 m"), feet_of)
    inputs.number("chance", Amount(N_("Chance to trigger, %"), 0, 100), old.chance)
    _landing(pack, inputs, old)


def _gap(pack: Pack, inputs: Inputs, old: PlanStretch) -> None:
    inputs.row()
    inputs.length("length", _("Width"), old.length, _("10 ft or 3 m"), feet_of)
    inputs.length("height", _("Depth"), old.height, _("30 ft or 9 m"), feet_of)
    _landing(pack, inputs, old)
    inputs.row()
    inputs.check("standing", _("No run-up"), old.standing)
    inputs.check("belayed", _("Roped together"), old.belayed)
    if old.rules == DEFAULT:
        rules = {name: rule for name, rule in pack.climb.modifiers.items() if name in pack.jumping.modifiers}
        ticks = {name: f"{_(rule.label)} {rule.value:+}" for name, rule in rules.items() if _is_of_the_place(rule)}
        inputs.ticked_list(
            "modifiers", _("Modifiers for everyone"), old.modifiers, "", ticks, partial(_named, pack, "climb")
        )


def read_stretch(session: Session, inputs: Inputs, old: PlanStretch, usual_rules: str) -> PlanStretch:
    """Draw a stretch's fields, and return it with what was entered in them."""
    inputs.row()
    inputs.text("name", _("Name"), old.name, kind_label(as_played(old, usual_rules)))
    if old.kind in ("climb", "gap"):
        inputs.row()
        inputs.select("rules", _("Rules"), old.rules, rule_choices())
    played = as_played(replace(old, **inputs.changes), usual_rules)
    draw = {"passage": _passage, "climb": _climb, "progress": _progress, "drop": _drop, "gap": _gap}[played.kind]
    draw(session.pack, inputs, played)
    return replace(old, **inputs.changes)
