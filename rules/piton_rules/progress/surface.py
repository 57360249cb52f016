"""A surface's traits, and the DC or the dice that they come to."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from piton_rules.core.rolls.dice import Formula
from piton_rules.model.place import Face
from piton_rules.model.progress import ProgressRules
from piton_rules.model.record import replace
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, listed, mid_sentence, ngettext
from piton_rules.text.names import known, slug, split_list

_REPEATED = re.compile(r"(.+?)(?:\s*[=:*\N{MULTIPLICATION SIGN}]\s*|\s+x?\s*)([-+]?[0-9]{1,9})", re.IGNORECASE)


class Surface(NamedTuple):
    """What one climber checks against. A DC is a formula with no dice."""

    against: Formula
    traits: dict[str, int]
    overhang: bool = False

    @property
    def opposed(self) -> bool:
        return bool(self.against.pools)

    def __str__(self) -> str:
        if not self.opposed:
            return _("DC {dc}", dc=self.against.bonus)
        own, aid, tool = self.against.pools
        dice = Formula((own,), self.against.bonus)
        return _("Opposed: {dice}, aid d{aid}, tool d{tool}", dice=dice, aid=aid[1], tool=tool[1])


def stepped(rules: ProgressRules, steps: int) -> int:
    """The die on a step of the ladder, counted from 1. Dice stop at the top."""
    return rules.ladder[max(1, min(steps, len(rules.ladder))) - 1]


def _entries(text: str) -> Iterator[tuple[str, int]]:
    for entry in split_list(text):
        repeated = _REPEATED.fullmatch(entry)
        yield (repeated[1], int(repeated[2])) if repeated else (entry, 1)


def parse_traits(rules: ProgressRules, text: str) -> dict[str, int]:
    """Read a list such as "natural rock, slippery x2". A trait that is named again applies again."""
    traits: dict[str, int] = {}
    for typed, count in _entries(text):
        name = known(typed, rules.traits, N_("Traits"))
        traits[name] = traits.get(name, 0) + count
        most = rules.traits[name].most
        if count < 0 or traits[name] > most:
            problem = ngettext(
                "{trait} applies once, not {given} times",
                "{trait} applies up to {count} times, not {given} times",
                most,
                trait=name,
                given=traits[name],
            )
            raise BadInputError("Traits", problem)
    return {name: count for name, count in traits.items() if count}


def type_traits(traits: Mapping[str, int]) -> str:
    """Traits as `parse_traits` reads them."""
    return ", ".join([name if count == 1 else f"{name} x{count}" for name, count in traits.items()])


def as_ruled(rules: ProgressRules, face: Face) -> Face:
    """A face that was stored under other house rules: a trait that is gone is left out, and a lower cap holds."""
    try:
        parse_traits(rules, face.traits)
    except BadInputError:
        counts = Counter[str]()
        for typed, count in _entries(face.traits):
            counts[slug(typed)] += count
        traits = {name: min(counts[slug(name)], trait.most) for name, trait in rules.traits.items()}
        return replace(face, traits=type_traits({name: count for name, count in traits.items() if count > 0}))
    return face


def show_traits(rules: ProgressRules, traits: Mapping[str, int]) -> str:
    times = {name: f" \N{MULTIPLICATION SIGN}{count}" * (count > 1) for name, count in traits.items()}
    return listed([mid_sentence(rules.traits[name].label) + times[name] for name in traits])


def surface_for(
    rules: ProgressRules,
    face: Face,
    own: Collection[str] = (),
    powers: Collection[str] = (),
    spared: Collection[str] = (),
) -> Surface:
    """A face as a climber meets it. Their `own` traits apply once, unless the face has them already.

    Of the face's traits, those that they are `spared` do not apply.
    """
    traits = {name: count for name, count in parse_traits(rules, face.traits).items() if name not in spared}
    traits |= {name: 1 for name in own if name not in traits}
    if "spelunking" in powers:
        traits.pop("wet-climber", None)
    overhang = rules.overhang_dc * face.overhang
    if not face.opposed and not any(rules.traits[name].opposes for name in traits):
        return Surface(
            Formula(bonus=rules.base_dc + overhang + rules.trait_dc * sum(traits.values())), traits, face.overhang
        )
    counts = {"mod": 0, "aid": rules.surface_steps, "tool": rules.surface_steps}
    for name, count in traits.items():
        if not (name == "motion" and "seafarers-grip" in powers):
            counts[rules.traits[name].kind] += count
    pools = (1, rules.die), (1, stepped(rules, counts["aid"])), (1, stepped(rules, counts["tool"]))
    bonus = rules.base_modifier + face.base + overhang + rules.trait_bonus * counts["mod"]
    return Surface(Formula(pools, bonus), traits, face.overhang)
