"""Editing a plan: what each button does to it, and the form in which it is laid out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast, get_args

from piton_engine.planner.example import example_plan, new_member
from piton_engine.planner.from_scene import stretches_of
from piton_engine.planner.from_sheets import members_of, up_to_date
from piton_engine.planner.inputs import Inputs
from piton_engine.planner.legs import summary_of, unit_of
from piton_engine.planner.member_form import read_member
from piton_engine.planner.plan import (
    MAX_MEMBERS,
    MAX_STRETCHES,
    Plan,
    PlanDraft,
    PlanEdit,
    PlanMember,
    PlanSheet,
    PlanStretch,
    StretchKind,
)
from piton_engine.planner.rule_sets import as_played, kind_label
from piton_engine.planner.stretch_form import read_stretch
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.exports.actor import actor_from_json
from piton_rules.core.action.form import Form
from piton_rules.model.forms import Button
from piton_rules.model.pack import Pack
from piton_rules.text.errors import BadInputError, RefusedError
from piton_rules.text.lengths import usual_spelling
from piton_rules.text.messages import _, listed, ngettext, pgettext
from piton_rules.text.names import known

KINDS: tuple[StretchKind, ...] = get_args(StretchKind)
MOST = {"stretches": MAX_STRETCHES, "party": MAX_MEMBERS}
USUAL_HEIGHTS = {"ft": "30 ft", "m": "9 m", "yd": "10 yd"}
USUAL_WIDTHS = {"ft": "10 ft", "m": "3 m", "yd": "3 yd"}


def _name(entry: PlanStretch | PlanMember, number: int) -> str:
    usual = kind_label(entry) if isinstance(entry, PlanStretch) else _("Member {number}", number=number)
    return entry.name or usual


def _heading(pack: Pack, entry: PlanStretch | PlanMember, number: int) -> tuple[str, str]:
    """An entry's title, and its summary."""
    if isinstance(entry, PlanStretch):
        return f"{number}. {_name(entry, number)}", summary_of(pack, entry)
    who = entry.character
    facts = "" if who.hp is None else _("{hp} HP", hp=who.hp), who.heavy_armor, who.backpack, who.holding
    return _name(entry, number), " · ".join(filter(None, (*facts, _("differs from the sheet") * bool(entry.typed))))


class Editor:
    """A plan while one edit is made to it. An entry's id is its list and its index, such as "party.0"."""

    def __init__(self, session: Session, plan: Plan, opened: str, sheets: Sequence[PlanSheet], units: str) -> None:
        self.session = session
        self.units = usual_spelling(units)
        self.rules, self.game_saves = plan.rules, plan.game_saves
        self.sheets = sheets
        self.take(plan)
        self.open = opened

    def take(self, plan: Plan) -> None:
        party = [up_to_date(self.session, member, self.sheets) for member in plan.party]
        self.lists: dict[str, list[Any]] = {"stretches": list(plan.stretches), "party": party}
        self.open = ""

    def plan(self) -> Plan:
        return Plan(tuple(self.lists["stretches"]), tuple(self.lists["party"]), self.rules, self.game_saves)

    def _played(self, entry: PlanStretch | PlanMember) -> PlanStretch | PlanMember:
        return as_played(entry, self.rules) if isinstance(entry, PlanStretch) else entry

    def _unit(self) -> str:
        """The scene's. With no scene, that of the last stretch."""
        typed = [unit_of(one) for one in self.lists["stretches"]]
        return next((unit for unit in (self.units, *reversed(typed)) if unit in USUAL_HEIGHTS), "ft")

    def _opened(self) -> tuple[str, int]:
        for part, entries in self.lists.items():
            for index in range(len(entries)):
                if self.open == f"{part}.{index}":
                    return part, index
        raise BadInputError("open", _("it is not a stretch or a member of this plan"))

    def read(self, form: Form) -> Form:
        """Draw the open entry's fields, and take in what was entered there."""
        if self.open:
            self._read(form, *self._opened())
        return form

    def _read(self, form: Form, part: str, index: int) -> Form:
        entry = self.lists[part][index]
        form.values = {**entry.refused, **form.values}
        inputs = Inputs(form, self.open, self._unit())
        if part == "party":
            entry = read_member(self.session, inputs, entry)
        else:
            entry = read_stretch(self.session, inputs, entry, self.rules)
        refused = {name: typed for name, typed in form.values.items() if name in form.problems}
        self.lists[part][index] = replace(entry, refused=refused)
        return form

    def _add(self, entry: PlanStretch | PlanMember) -> None:
        part = "party" if isinstance(entry, PlanMember) else "stretches"
        if len(self.lists[part]) == (most := MOST[part]):
            raise RefusedError(
                ngettext("A plan has at most {count} member.", "A plan has at most {count} members.", most)
                if part == "party"
                else ngettext("A plan has at most {count} stretch.", "A plan has at most {count} stretches.", most)
            )
        self.open = f"{part}.{len(self.lists[part])}"
        self.lists[part].append(entry)

    def _fill(self, edit: PlanEdit) -> str:
        """Add regions, and the actors who are not in the party yet. If some do not fit, say which."""
        here = {member.actor for member in self.lists["party"]} - {""}
        members = [member for member in members_of(self.session, edit.joining) if member.actor not in here]
        stretches = stretches_of(self.session.pack, edit.scene) if edit.scene else []
        if edit.joining and not (members or edit.scene):
            raise RefusedError(_("There is nobody to add who is not in the party already."))
        left_out, first = [], len(self.lists["stretches"])
        for part, entries in (("stretches", stretches), ("party", members)):
            whole = [*self.lists[part], *entries]
            self.lists[part], more = whole[: MOST[part]], whole[MOST[part] :]
            left_out += [_name(self._played(entry), MOST[part]) for entry in more]
        one_region = edit.scene and len(edit.scene.chosen) == 1 and first < MAX_STRETCHES
        self.open = f"stretches.{first}" if one_region else ""
        return _("The plan has no room for {names}.", names=listed(left_out)) if left_out else ""

    def press(self, edit: PlanEdit) -> str:
        """Do what a button asks. If that takes something away, say what."""
        match edit.kind:
            case "entry":
                self.open = "" if edit.option == self.open else edit.option
            case "add-stretch":
                kind = cast(StretchKind, known(edit.option, KINDS, "option"))
                width = USUAL_WIDTHS[self._unit()] if kind == "gap" else ""
                self._add(PlanStretch(kind, height=USUAL_HEIGHTS[self._unit()], length=width))
            case "add-member":
                self._add(new_member(self.session.profile, self.lists["party"]))
            case "import":
                self._add(PlanMember(*actor_from_json(edit.actor)))
            case "fill":
                return self._fill(edit)
            case "follow" if self._opened()[0] == "party":
                index = self._opened()[1]
                member = replace(self.lists["party"][index], typed={}, refused={})
                self.lists["party"][index] = up_to_date(self.session, member, self.sheets)
                return _("{name} follows the sheet again.", name=_name(member, index + 1))
            case "up" | "down":
                part, index = self._opened()
                entries = self.lists[part]
                to = max(index - 1, 0) if edit.kind == "up" else min(index + 1, len(entries) - 1)
                entries.insert(to, entries.pop(index))
                self.open = f"{part}.{to}"
            case "remove":
                part, index = self._opened()
                entry, self.open = self.lists[part].pop(index), ""
                return _("{name} is removed.", name=_name(self._played(entry), index + 1))
            case "clear":
                self.take(Plan())
                return _("The plan is cleared.")
            case "example":
                self.take(example_plan())
                return _("This is the example.")
        return ""

    def draw(self, form: Form) -> None:
        """Draw the route, the party and their buttons round the open entry's fields."""
        # Under the progress rules two kinds have one label. The button adds the one that follows the plan's rules.
        labels: dict[str, StretchKind] = {}
        for kind in KINDS:
            labels.setdefault(kind_label(as_played(PlanStretch(kind), self.rules)), kind)
        kinds = [Button(f"+ {label}", "add-stretch", kind) for label, kind in labels.items()]
        form.group("section", pgettext("all the stretches of a plan", "Route"), id="stretches", buttons=kinds)
        members = Button(_("+ Member"), "add-member"), Button(_("+ Exported actors…"), "files", ".json")
        form.group("section", _("Party"), id="party", buttons=members)
        followed = {actor.actor for actor in self.sheets}
        for part, entries in self.lists.items():
            for index, entry in enumerate(entries):
                name = f"{part}.{index}"
                differs = part == "party" and entry.typed and entry.actor in followed
                buttons = (
                    Button(_("Move up"), "up" if index else ""),
                    Button(_("Move down"), "down" if index < len(entries) - 1 else ""),
                    Button(_("Remove"), "remove"),
                    *([Button(_("Follow the sheet"), "follow")] if differs else []),
                )
                opened = name == self.open
                title, summary = _heading(self.session.pack, self._played(entry), index + 1)
                wrong = [*self._read(Form({}), part, index).problems.values()] if entry.refused and not opened else []
                form.group(
                    "entry", title, wrong[0] if wrong else summary, id=name, parent=part, open=opened,
                    buttons=buttons * opened, tone="bad" if wrong else "plain",
                )  # fmt: skip
        how = _("To export an actor, right-click it in Foundry's sidebar and choose Export Data.")
        whole_plan = Button(_("Clear the plan"), "clear"), Button(_("Show the example"), "example")
        form.group("section", summary=how, id="plan", buttons=whole_plan)


def edit_plan(session: Session, edit: PlanEdit) -> PlanDraft:
    """Take what was entered into a plan, do what a button asks, and describe the planner's form."""
    plan = edit.plan or example_plan()
    plan = plan if edit.rules is None else replace(plan, rules=edit.rules, game_saves=edit.game_saves)
    editor = Editor(session, plan, edit.open, edit.sheets, edit.units)
    form, notice = editor.read(Form(edit.values)), ""
    if edit.kind:
        notice = editor.press(edit)
        form = editor.read(Form({}))
    editor.draw(form)
    return PlanDraft(editor.plan(), editor.open, form.offer(gm=True), notice)
