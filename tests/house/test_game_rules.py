"""House rules make way for a game's own rules, and come back."""

import pytest

from piton_engine.house.accept import accept, accept_stored
from piton_engine.house.game_rules import HouseTurn, turn_house
from piton_engine.house.model import HouseRules
from piton_engine.house.overlay import merged
from piton_engine.house.own_rules import with_preset
from piton_engine.house.presets import presets
from piton_rules.text.errors import BadInputError

OWN = HouseRules(overlay={"falling": {"step": 20, "landings": {"water": 40}}, "in_six": {"earshot": 60}})
GAMES = pytest.mark.parametrize("game", ["dnd5e", "pf2e"])


def turn(game, taking, house, aside=None):
    return turn_house(None, HouseTurn(game, taking, house, aside))


@GAMES
def test_the_games_falling_chart_applies_whole_and_other_house_rules_stay(game):
    pack = with_preset(accept_stored(turn(game, True, OWN).house), game, "skill").pack
    assert pack.falling == accept(presets()[game].overlay).pack.falling
    assert pack.in_six.earshot == 60


@GAMES
@pytest.mark.parametrize("own", [None, OWN])
def test_it_all_comes_back_however_often_the_game_was_chosen(game, own):
    once = turn(game, True, own)
    twice = turn(game, True, once.house, once.aside)
    back = turn(game, False, twice.house, twice.aside)
    assert (twice, back.house, back.aside) == (once, own, None)


@GAMES
def test_what_the_gm_changed_meanwhile_stays_and_the_preset_goes(game):
    taken, since = turn(game, True, OWN), {"falling": {"step": 15}, "in_six": {"earshot": 30}}
    edited = accept(merged(with_preset(accept_stored(taken.house), game, "skill").overlay, since))
    back = turn(game, False, HouseRules(overlay=edited.overlay), taken.aside)
    assert back.house.overlay == merged(OWN.overlay, since)


def test_house_rules_that_cannot_be_read_are_not_replaced():
    with pytest.raises(BadInputError, match="zzz"):
        turn("dnd5e", True, HouseRules(overlay={"zzz": 1}))
