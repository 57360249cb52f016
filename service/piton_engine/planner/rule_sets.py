"""Which rule set plays a stretch."""

from dataclasses import replace

from piton_engine.planner.plan import PlanStretch
from piton_rules.play import RULE_SETS
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known

DEFAULT = next(iter(RULE_SETS))
LABELS = {"in-six": N_("In-six"), "progress": N_("Progress"), "skill": N_("The game's own")}


def rule_choices() -> dict[str, str]:
    """What a climb may be played by. Empty stands for the plan's rule set."""
    return {"": _("The usual rules")} | {name: _(LABELS.get(name, name)) for name in RULE_SETS}


def as_played(stretch: PlanStretch, usual: str) -> PlanStretch:
    """A stretch with its rule set named. A climb under the progress rules is of the kind `progress`."""
    if stretch.kind == "drop":
        return stretch
    if stretch.kind == "progress":
        return replace(stretch, rules="progress")
    rules = known(stretch.rules or usual or DEFAULT, RULE_SETS, N_("Rules"))
    if stretch.kind == "gap":
        return replace(stretch, rules=rules, pitons=False)
    if stretch.kind == "passage":
        return replace(stretch, rules=rules if RULE_SETS[rules].has_passages else DEFAULT)
    return replace(stretch, kind="progress" if rules == "progress" else "climb", rules=rules)


def has_paces(played: PlanStretch) -> bool:
    return played.rules == DEFAULT and played.kind != "gap"


def has_checks(played: PlanStretch) -> bool:
    """Whether it is a climb of one check after another, with a fall from wherever the climber has got to."""
    return played.kind in ("climb", "progress") and not has_paces(played)


def kind_label(played: PlanStretch) -> str:
    """What a stretch with no name is called in the form."""
    if played.kind == "climb":
        return _("In-six climb") if has_paces(played) else _("Climb")
    return {"passage": _("Passage"), "progress": _("Progress climb"), "drop": _("Drop"), "gap": _("Gap")}[played.kind]
