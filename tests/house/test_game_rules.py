"""A preset laid over a world's house rules, and lifted off again."""

import pytest

from piton_engine.house.accept import accept, accept_stored
from piton_engine.house.editor.pages import preset_overlay
from piton_engine.house.game_rules import HouseChoice, choose_preset
from piton_engine.house.model import HouseRules
from piton_engine.house.overlay import merged
from piton_engine.house.presets import presets
from piton_rules.text.errors import BadInputError

OWN = HouseRules(overlay={"falling": {"step": 20, "die": 8, "rest": []}, "in_six": {"earshot": 60}})


def choose(house, taken=None, preset=""):
    return choose_preset(None, HouseChoice(house, taken, preset))


@pytest.mark.parametrize("preset", presets())
@pytest.mark.parametrize("own", [None, OWN])
def test_any_preset_comes_off_without_a_trace_however_often_it_was_chosen(preset, own):
    once = choose(own, preset=preset)
    twice = choose(once.house, once.taken, preset)
    assert twice == once
    assert once.house != own
    off = choose(twice.house, twice.taken)
    assert (off.house, off.taken) == (own, None)


def test_a_presets_falling_chart_replaces_the_gms_whole_and_their_other_rules_stay():
    pack = accept_stored(choose(OWN, preset="fifth-edition-falling").house).pack
    assert pack.falling == accept(preset_overlay("fifth-edition-falling")).pack.falling
    assert pack.in_six.earshot == 60


def test_what_the_gm_changed_under_a_preset_stays():
    on = choose(OWN, preset="fifth-edition-falling")
    since = {"falling": {"max_dice": 50}, "in_six": {"earshot": 30}}
    off = choose(HouseRules(overlay=merged(on.house.overlay, since)), on.taken)
    assert off.house.overlay == merged(OWN.overlay, since)


def test_house_rules_that_cannot_be_read_are_not_replaced():
    with pytest.raises(BadInputError, match="zzz"):
        choose(HouseRules(overlay={"zzz": 1}), preset="equal-passes")
