"""One check: its dice, and the judgement of its margin. Rolls and odds both come from here."""

from collections.abc import Collection
from typing import NamedTuple

from piton_rules.core.climber.senses import night_sense
from piton_rules.core.rolls.dice import Formula
from piton_rules.core.rolls.distribution import bounds
from piton_rules.model.character import Character
from piton_rules.model.place import Face
from piton_rules.model.progress import ProgressRules
from piton_rules.progress.climber import powers_of, skill_of
from piton_rules.progress.surface import Surface, parse_traits, stepped, surface_for
from piton_rules.text.messages import N_, _, listed, mid_sentence, ngettext


class Check(NamedTuple):
    """A climber against a surface. A die of 0 faces is no die."""

    rules: ProgressRules
    surface: Surface
    skill: int
    helpers: int
    tool_die: int
    tool: str
    """What gives the tool die."""
    times: int
    """What progress is multiplied by."""
    studied: bool = False
    """The climber has read the surface, which counts as one more helper."""

    @property
    def aid_die(self) -> int:
        aids = self.helpers + self.studied
        return stepped(self.rules, 1 + (aids - 1) * self.rules.helper_steps) if aids else 0

    @property
    def formula(self) -> Formula:
        dice = self.rules.die, self.aid_die, self.tool_die
        return Formula(tuple([(1, faces) for faces in dice if faces]), self.skill)

    @property
    def sure(self) -> bool:
        """It cannot fail. A tie is no failure."""
        return bounds(self.formula)[0] >= bounds(self.surface.against)[1]

    @property
    def hopeless(self) -> bool:
        """It cannot gain anything."""
        return bounds(self.formula)[1] <= bounds(self.surface.against)[0]

    def judge(self, margin: int) -> int | None:
        """The progress that a margin gains, or None for a fall."""
        return None if margin <= -self.rules.fall_miss else max(0, margin) * self.times

    def parts(self, *, heading: bool = False) -> str:
        """Where the dice come from, inside a sentence or as a `heading`."""
        parts = [_(N_("Skill {skill:+}") if heading else N_("skill {skill:+}"), skill=self.skill)]
        if self.studied and self.helpers:
            parts.append(_("aid d{die} from help and reading the surface", die=self.aid_die))
        elif self.studied:
            parts.append(_("aid d{die} from reading the surface", die=self.aid_die))
        elif self.helpers:
            parts.append(
                ngettext(
                    "aid d{die} from {count} helper", "aid d{die} from {count} helpers", self.helpers, die=self.aid_die
                )
            )
        if self.tool_die:
            parts.append(_("tool d{die} from {tool}", die=self.tool_die, tool=mid_sentence(self.tool)))
        return listed(parts)


def barred(rules: ProgressRules, face: Face, character: Character) -> str:
    """Why a character may not try a face at all."""
    if face.overhang and not character.ceilings and "underpass" not in powers_of(rules, character):
        return _("Only a climber with the Underpass power may try an overhang.")
    return ""


def brought_by(rules: ProgressRules, facts: Collection[str]) -> list[str]:
    """The traits that facts of the scene bring."""
    return [name for name, trait in rules.traits.items() if trait.fact in facts]


def _seen_through(rules: ProgressRules, face: Face, character: Character) -> list[str]:
    """The darkness of a face that a character's senses get through. Darkness that applies more than once is magical."""
    if not night_sense(character):
        return []
    traits = parse_traits(rules, face.traits)
    return [name for name in brought_by(rules, ("dark",)) if night_sense(character, magical=traits.get(name, 0) > 1)]


def check_for(
    rules: ProgressRules,
    face: Face,
    character: Character,
    direction: str,
    tools: Collection[str],
    helpers: int = 0,
    own: Collection[str] = (),
) -> Check:
    """The check of a character who has some tools, helpers and traits of their `own`. The best usable tool counts."""
    powers = powers_of(rules, character)
    surface = surface_for(
        rules, face, (*own, *brought_by(rules, (direction,))), powers, _seen_through(rules, face, character)
    )
    usable = [
        (tool.die, tool.label)
        for name, tool in rules.tools.items()
        if name in tools and tool.barred_by not in surface.traits
    ]
    if not usable and "free-climbing" in powers:
        usable = [(rules.free_die, rules.powers["free-climbing"].label)]
    die, tool = max(usable, default=(0, ""))
    times = rules.rappel_times if direction == "down" and "rappel-line" in powers else 1
    return Check(rules, surface, skill_of(character), helpers, die, tool, times)
