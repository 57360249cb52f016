"""Passages by the rules of each game."""

from dataclasses import replace

import pytest

from piton_rules.text.errors import RefusedError
from tests.skill.towers import buttons, by_the_game, check, go, keep, tunnel


@pytest.mark.parametrize(
    ("game", "size", "sheet", "dc"),
    [
        ("dnd5e", "crawl", {}, 0),
        ("dnd5e", "squeeze", {}, 0),
        ("dnd5e", "choke", {}, 15),
        ("dnd5e", "squeeze", {"size": 1}, 15),
        ("pf2e", "crawl", {}, 0),
        ("pf2e", "squeeze", {}, 15),
        ("pf2e", "choke", {}, 30),
        ("pf2e", "choke", {"size": -1}, 15),
    ],
)
def test_squeeze_dcs(game, size, sheet, dc):
    world = tunnel(game, size) if not sheet else sized(game, size, sheet["size"])
    if dc:
        assert check(world).startswith("Acrobatics")
        assert check(world).endswith(f"DC {dc}")
    else:
        assert (world.at("a"), world.rolled()) == ((6, 0, 0), [])


def sized(game, passage, size):
    world = tunnel(game, passage, tokens="")
    world.token("a", 0, size=size)
    world.move({"a": (6, 0)})
    return world


def test_too_big_to_fit():
    assert sized("dnd5e", "choke", 1).asked() == [("wave", "a")]


def test_a_typed_dc():
    assert check(tunnel("dnd5e", "crawl", {"dc": "12"})).endswith("DC 12")


@pytest.mark.parametrize(
    ("game", "size", "dice", "time"),
    [
        ("dnd5e", "choke", (10,), "8 s"),
        ("dnd5e", "choke", (6, 10), "14 s"),
        ("pf2e", "squeeze", (5,), "4 min"),
        ("pf2e", "squeeze", (15,), "2 min"),
        ("pf2e", "squeeze", (4, 5), "5 min"),
    ],
)
def test_one_success_covers_the_passage_at_the_games_rate(game, size, dice, time):
    world = tunnel(game, size)
    go(world, *dice, way="keep")
    assert world.at("a") == (6, 0, 0)
    assert f"Gets through in {time}." in world.text()


def test_in_combat_it_is_half_speed_with_no_new_check():
    world = tunnel("dnd5e")
    world.fight(1, "a")
    go(world, 10)
    assert world.trip("a").done == 15
    world.fight(2, "a")
    assert buttons(world)["Continue"].hint == "No new roll"
    go(world)
    assert (world.at("a"), world.rolled()) == ((6, 0, 0), [])


def test_a_passage_that_gets_harder_takes_a_new_check():
    world = tunnel("dnd5e")
    world.fight(1, "a")
    go(world, 10)
    passage = replace(world.situation.regions["tunnel"].passage, dc="20")
    world.region("tunnel", 1, 0, 4, 1, passage=passage)
    world.fight(2, "a")
    go(world, 11)
    assert (world.trip("a").done, world.rolled()) == (15, ["1d20+5"])


def test_dnd5e_failing_by_5_is_stuck_until_the_gm_frees_them_and_the_next_waits():
    world = tunnel("dnd5e", tokens="ab")
    go(world, 5, way="keep", tokens="ab")
    assert (world.conditions("a"), world.trip("b").stage) == (["stuck"], "queued")
    assert "Try to get free" not in buttons(world)
    world.answer("escape", "propose")
    world.answer("free", "free")
    go(world, 10, 10, way="keep")
    assert (world.trip("a"), world.trip("b")) == (None, None)


def test_pf2e_is_stuck_until_a_retry_is_no_critical_failure():
    world = tunnel("pf2e")
    go(world, 10, way="keep")
    assert (world.conditions("a"), world.last.prompts) == (["stuck"], ("a",))
    with pytest.raises(RefusedError, match="Stuck"):
        go(world, 20)
    assert buttons(world)["Try to get free"].odds[0].exact == "1/2"
    world.act("retry", "a", dice=(10,), gm=False)
    assert world.conditions("a") == ["stuck"]
    world.act("retry", "a", dice=(11,), gm=False)
    assert (world.conditions("a"), world.last.prompts) == ([], ("a",))
    go(world, 20)
    assert world.at("a") == (6, 0, 0)


def test_a_retry_takes_the_turn():
    world = tunnel("pf2e")
    world.fight(1, "a")
    go(world, 1)
    assert "Try to get free" not in buttons(world)
    world.fight(2, "a")
    world.act("retry", "a", dice=(11,))
    with pytest.raises(RefusedError, match="this round already"):
        go(world, 20)


def test_the_game_rolls_for_a_party_one_check_at_a_time():
    world = tunnel("dnd5e", tokens="ab")
    action, asked, totals = keep("a", "b"), [], [12, 15, 12, 15]
    while action:
        need = by_the_game(world, action).need_check
        asked.append((need.token, need.name, need.purpose))
        action = by_the_game(world, action, (need.token, need.name, totals.pop(0))).next_action
    assert asked == [("a", "acrobatics", "squeeze")] * 2 + [("b", "acrobatics", "squeeze")] * 2
    assert (world.trip("a"), world.trip("b")) == (None, None)
