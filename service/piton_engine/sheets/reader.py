"""Reads a sheet by its game system's profile, and gives the character that the rules see."""

from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from piton_engine.sheets import abilities, facts, overrides, speeds
from piton_engine.sheets.clues import number
from piton_engine.sheets.gear import Carried
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.morale import morale_of
from piton_engine.sheets.profile import Profile
from piton_engine.sheets.spec import Spec
from piton_rules.limits import MAX_SCORE
from piton_rules.model.character import HANDS, STATS, Character
from piton_rules.model.features import FEATHER
from piton_rules.model.forms import Value
from piton_rules.model.progress import ClimberForm
from piton_rules.text.messages import _

_FORM = TypeAdapter(ClimberForm)
_BLANK_FORM = ClimberForm()
_MOST_HIT_POINTS = 10**9


def _form(text: str) -> ClimberForm:
    try:
        return _FORM.validate_json(text)
    except ValidationError:
        return _BLANK_FORM


def _hit_points(spec: Spec, values: dict[str, Value]) -> int | None:
    total = 0.0
    for pool in spec.pools:
        left = number(values.get(pool.name))
        if pool.rises:
            most = number(values.get("hp_max"))
            left = None if left is None or most is None else most - left
        if left is None and pool.name == "hp":
            return None
        if left and left > 0:
            total += left
    return int(min(total, _MOST_HIT_POINTS)) if spec.pools else None


def character(profile: Profile, sheet: Sheet) -> Character:
    """What the rules need to know of a sheet."""
    spec, sheet = profile.spec, facts.without_unspent(profile, sheet)
    by_hand = sheet.overrides and overrides.sound(sheet.overrides)
    values = overrides.overridden_values(sheet.values, by_hand) if by_hand else sheet.values
    scores, bonuses = abilities.recorded(spec, values)
    complete = len(scores) == len(STATS)
    trained = profile.trained.name(sheet)
    skill = number(values.get("skill")) if trained or not spec.skill_needs_training else None
    features = profile.features.on(sheet)
    checks, targets = profile.checks.read(sheet)
    found, hands = facts.found(profile, sheet, features), facts.free_hands(profile, sheet)
    read = Character(
        creature=sheet.type not in spec.objects and values.get("pile") is not True,
        scores=scores if complete else abilities.with_stand_ins(spec, values, scores, bonuses),
        assumed=() if complete else tuple(stat for stat in STATS if stat not in scores),
        bonuses=bonuses,
        checks=checks,
        targets=targets,
        degree_steps=spec.degree_steps,
        morale=morale_of(profile, sheet),
        heavy_armor=profile.heavy_armor.name(sheet),
        backpack=profile.backpack.name(sheet),
        holding=(facts.in_hand(profile, sheet) or _("A hand is full")) if hands < HANDS else "",
        free_hands=hands,
        shield=profile.shield.name(sheet),
        trained=trained,
        size=spec.sizes.get(str(values.get("size")), 0),
        speed=speeds.feet_per_round(spec, values),
        climb="climb" in found,
        ceilings="ceilings" in found,
        fly="fly" in found,
        hover="hover" in found,
        darkvision="darkvision" in found,
        truesight="truesight" in found,
        blindsight="blindsight" in found,
        blind="blind" in found,
        one_handed="one_handed" in found,
        evidence={name: why for name, why in found.items() if why},
        handless=bool(profile.handless.name(sheet)),
        feather_fall=FEATHER in features,
        features=features,
        hp=_hit_points(spec, values),
        postures=facts.postures(profile, replace(sheet, values=values) if by_hand else sheet),
        gear=Carried(profile, sheet),
        skill=bonuses.get("str", 0) if skill is None or abs(skill) > MAX_SCORE else int(skill),
        form=_form(sheet.form) if sheet.form else _BLANK_FORM,
        approved=None if sheet.approved_form is None else _form(sheet.approved_form),
    )
    return overrides.overridden(read, by_hand) if by_hand else read
