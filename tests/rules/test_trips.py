"""Time, parties and approval."""

from dataclasses import replace

import pytest

from piton_rules.core.rolls.dice import Dice, Formula
from piton_rules.model.character import Gear
from piton_rules.model.outcome import DiceSource
from piton_rules.model.place import Face, Passage
from piton_rules.model.state import Condition, Harm
from piton_rules.text.errors import BadInputError, RefusedError
from tests.rules.world import World, only_fails


def cliff(*names, face=None, **sheet):
    world = World()
    world.region("cliff", 1, -5, 1, 10, climb=face or Face())
    for row, name in enumerate(names):
        world.token(name, 0, row, **sheet)
    return world


def cave(*names, sizes=("crawl", "squeeze", "choke"), **sheet):
    world = World()
    for index, size in enumerate(sizes):
        world.region(size, 1 + 2 * index, width=2, passage=Passage(size))
    for place, name in enumerate(names):
        world.token(name, -place, **sheet)
    world.move({name: (20 - place, 0) for place, name in enumerate(names)})
    return world


def test_the_hud_climb_ends_on_top_and_says_how_long_it_took():
    world = cliff("a", speed=30)
    world.act("go", "a", option="half", dice=(1,), gm=False)
    assert (world.at("a"), world.text()) == ((2, 0, 30), "a: Succeeds. Reaches the top in 12 s.")


def test_in_combat_one_roll_covers_the_rounds_until_the_pace_changes():
    world = cliff("a", face=Face(top=60))
    world.fight(1)
    world.act("go", "a", option="creep", dice=(1,))
    with pytest.raises(RefusedError, match="this round"):
        world.act("go", "a", option="creep")
    world.fight(2, "a")
    assert world.act("turn").prompts == ("a",)
    world.act("go", "a", option="creep")
    assert (world.rolled(), world.at("a")) == ([], (1, 0, 30))
    world.fight(3, "a")
    world.act("go", "a", option="half", dice=(1,))
    assert (world.rolled(), world.at("a")) == (["1d6"], (2, 0, 60))


def test_a_countdown_follows_rounds_when_the_clock_stands_still():
    world = cliff("a", face=Face(angle="slope", top=300), scores=only_fails("str"))
    world.fight(1)
    world.act("go", "a", option="double", dice=(6, 10, 2))
    for number, held in ((2, ["held"]), (3, [])):
        world.fight(number)
        world.act("turn")
        assert world.conditions("a") == held


def test_several_falling_rows_give_one_fall():
    world = cliff("a", face=Face(angle="ceiling"), scores=only_fails("con", "str", "int"))
    world.act("go", "a", option="full", dice=(10, 5, 3, 2))
    assert (world.hurt, world.conditions("a"), world.at("a")) == ({"a": 5}, ["broken-limb", "unconscious"], (0, 0, 0))


def test_rows_after_a_chosen_fall_are_dropped():
    world = cliff("a", face=Face(angle="overhang", top=45), scores=only_fails("con", "str", "wis"))
    world.act("go", "a", option="full", dice=(10,))
    assert world.at("a") == (1, 0, 22)
    world.answer("choose", "0")
    assert (world.rolled(), world.state.climbers) == (["1d12"], {})


def test_a_party_takes_one_dialog_for_each_stretch_and_none_when_it_cannot_fail():
    names = list("abcdefg")
    world = cave(*names)
    for _ in range(3):
        assert list(world.last.prompts) == names
        world.act("go", *names, option="creep", dice=(1,) * 7)
        assert len(world.last.cards) == 1
    assert [world.at(name)[0] for name in names] == [20, 19, 18, 17, 16, 15, 14]
    world.region("again", 22, passage=Passage("crawl"))
    assert world.move({"a": (24, 0)}).prompts == ()
    assert world.at("a") == (24, 0, 0)


def test_somebody_stuck_blocks_those_behind_until_out():
    world = cave("a", "b", sizes=("choke",), scores=only_fails("int"))
    world.act("go", "a", "b", option="creep", dice=(6, 10))
    assert (world.trip("b").stage, world.conditions("a")) == ("queued", ["stuck", "panicking"])
    world.answer("escape", "propose", gm=False)
    with pytest.raises(RefusedError, match="GM"):
        world.answer("free", "free", gm=False)
    world.answer("free", "free", form={"damage": "3"})
    assert (world.trip("b").stage, world.hurt) == ("queued", {"a": 3})
    world.act("go", "a", dice=(1,))
    assert (world.at("a"), world.at("b"), world.rolled()) == ((20, 0, 0), (19, 0, 0), ["1d6"])


def test_rubble_tightens_the_passage_for_the_next_one_only():
    world = cave("a", "b", "c", sizes=("squeeze",), scores=only_fails("str"))
    outcome = world.act("go", "a", "b", "c", option="creep", dice=(6, 10, 1, 1))
    assert [result.values["terrain"] for result in outcome.results] == ["squeeze", "choke", "squeeze"]


def test_the_marching_order_can_be_changed():
    world = cave("a", "b", "c", sizes=("squeeze",))
    outcome = world.act("go", "a", "b", "c", option="creep", form={"order.c": "1"}, dice=(1, 1, 1))
    assert [result.token for result in outcome.results] == ["c", "a", "b"]


@pytest.mark.parametrize(("size", "terrain"), [(-1, "crawl"), (0, "squeeze"), (1, "choke")])
def test_creature_size_changes_a_passage(size, terrain):
    world = cave("a", sizes=("squeeze",), size=size)
    assert world.act("go", "a", option="half", dice=(1,)).results[0].values["terrain"] == terrain


def test_a_creature_that_does_not_fit_can_be_waved_through():
    world = cave("a", sizes=("squeeze",), size=2)
    assert (world.last.prompts, world.asked()) == ((), [("wave", "a")])
    world.answer("wave", "wave")
    assert world.at("a") == (20, 0, 0)


def test_a_fixed_rope_and_help_count_without_approval():
    world = cliff("a", "b", "c")
    world.act("go", "a", option="half", dice=(1,))
    world.characters["a"] = replace(world.characters["a"], gear=(Gear("rope", "Rope", count=2),))
    world.act("rope", "a", option="cliff", gm=False)
    world.act("help", "c", option="b", gm=False)
    assert world.act("go", "b", option="half", dice=(1,), gm=False).results[0].values["chance"] == 5
    assert world.conditions("b") == []


def test_a_players_own_modifier_waits_for_approval_but_putting_a_pack_aside_does_not():
    world = cliff("a")
    world.act("go", "a", option="half", form={"mod.a.braced": True}, gm=False)
    assert (world.asked(), world.at("a")) == ([("approve", "a")], (0, 0, 0))
    assert world.answer("approve", "yes", dice=(4,)).results[0].values["success"]
    world = cave("a", sizes=("squeeze",), backpack="Backpack")
    outcome = world.act("go", "a", option="half", form={"mod.a.backpack": False}, gm=False)
    assert outcome.results[0].values["chance"] == 3


def test_a_surface_described_on_the_spot_is_remembered_for_followers():
    world = World()
    world.token("a", 0)
    world.token("b", 1)
    world.act("go", "a", option="half", form={"angle": "overhang", "height": "6 m"}, dice=(1,))
    outcome = world.act("go", "b", option="half", dice=(1,), gm=False)
    assert (outcome.results[0].values["terrain"], world.at("b")) == ("overhang", (1, 0, 20))


def test_a_question_lapses_when_its_token_is_moved_away():
    world = cliff("a", face=Face(angle="overhang"), scores=only_fails("str"))
    world.act("go", "a", option="full", dice=(10,))
    world.move({"a": (-4, 0, 0)})
    assert (world.asked(), world.hurt, world.state.climbers) == ([], {}, {})


def test_a_hidden_token_is_on_the_secret_card_only():
    world = cliff("a", scores=only_fails("str"))
    world.token("lurker", 0, 1, npc=True, hidden=True)
    world.act("go", "a", option="double", dice=(6, 10, 1, 3))
    assert world.hurt == {"lurker": 3}
    assert "lurker" not in repr([card for card in world.last.cards if not card.secret])


@pytest.mark.parametrize(
    ("angle", "stat", "kind", "option"), [("slope", "wis", "save", "pass"), ("overhang", "int", "choose", "1")]
)
def test_in_combat_a_question_gains_no_more_than_a_rounds_distance(angle, stat, kind, option):
    world = cliff("a", face=Face(angle=angle, top=600), scores=only_fails(stat))
    world.fight()
    world.act("go", "a", option="full", dice=(6, 10) if angle == "slope" else (10,))
    world.answer(kind, option)
    assert world.at("a") == (1, 0, 60)


def test_a_passed_on_failure_neither_moves_its_victim_nor_costs_their_turn():
    world = cliff("a", "b", "c", "d", face=Face(top=600), scores=only_fails("cha"))
    world.fight(1)
    world.act("go", "b", option="creep", dice=(1,))
    world.fight(2)
    world.act("go", "a", option="creep", dice=(6, 10))
    world.answer("pick", "pick", form={name: name == "b" for name in "bcd"}, dice=(10,))
    world.answer("pick", "pick", dice=(10, 10))
    assert world.at("b")[2] == 15
    world.act("go", "b")
    assert (world.at("b")[2], world.rolled()) == (30, [])


def test_a_row_that_cannot_apply_is_not_told_as_if_it_had():
    world = cliff("a", "b", scores=only_fails("con", "dex", "cha"))
    outcome = world.act("go", "a", option="double", dice=(6, 10, 10))
    assert [(one.token, one.row) for one in outcome.signals if one.name == "row"] == [
        ("a", "wall.dex"), ("a", "wall.cha"), ("b", "wall.cha"),
    ]  # fmt: skip
    assert world.text().count("Jams a hand") == 1


def test_stuck_is_said_once_however_many_rows_stick():
    world = cave("a", sizes=("choke",), scores=only_fails("con", "str", "int", "cha"))
    world.act("go", "a", option="full", dice=(10,))
    assert (world.text().count("Stuck"), world.asked()) == (1, [("escape", "a"), ("save", "a")])


def test_a_climber_who_is_freed_while_knocked_out_falls():
    world = cliff("a", face=Face(angle="overhang"), scores=only_fails("dex"))
    world.act("go", "a", option="full", dice=(10,))
    world.answer("choose", "1")
    world.characters["a"] = replace(world.characters["a"], postures={"unconscious": "out"})
    world.act("end", "a", option="0:stuck", dice=(4,))
    assert (world.hurt, world.at("a")) == ({"a": 4}, (0, 0, 0))


def test_one_who_waited_in_line_still_rolls_in_the_dark():
    world = cave("a", "b", sizes=("choke",), scores=only_fails("int"))
    lit = world.situation.tokens
    world.change(tokens={name: replace(token, darkness=1) for name, token in lit.items()})
    world.act("go", "a", "b", option="creep", dice=(6, 10))
    world.change(tokens={**world.situation.tokens, "b": lit["b"]})
    assert world.act("wave", "a", dice=(1,)).results[0].values["chance"] == 2


def test_nothing_in_hand_drops_out_of_the_pack():
    gear = (Gear("torch", "Torch", held=True), Gear("rope", "Rope"))
    for seed in range(8):
        world = cliff("a", scores=only_fails("wis"), gear=gear)
        assert [loss.name for loss in world.act("go", "a", option="double", dice=(6, 10), seed=seed).losses] == ["Rope"]


def test_a_partys_odds_count_rubble_for_the_next_one_only():
    world = cave("a", "b", "c", sizes=("squeeze",), scores=only_fails("str"))
    world.act("go", "a", option="creep", dice=(6, 10))
    first, second = world.offer("b", "c").groups
    world.act("go", "b", option="creep", dice=(1,))
    assert first.summary != second.summary
    assert f"Creep {world.offer('c').buttons[0].odds[1].shown}" in second.summary


def test_the_same_dice_pick_the_same_item_and_the_same_great_total():
    many = Formula(((500, 20),))
    first = Dice(DiceSource(seed=1))
    rolls = (first.pick(1000, "a", "Lost gear"), first.roll(many, "a", "Fall"))
    second = Dice(DiceSource(seed=2, again=rolls))
    assert (second.pick(1000, "a", "Lost gear"), second.roll(many, "a", "Fall")) == rolls


@pytest.mark.parametrize("flag", ["ask", "table"])
def test_a_secret_die_takes_none_of_the_tables_values(flag):
    dice = Dice(DiceSource(values=(17,), **{flag: True}))
    dice.roll(Formula(((1, 100),)), private=True)
    assert (dice.used, dice.roll(Formula(((1, 20),))).total) == (0, 17)


def test_a_described_surface_can_change_its_angle_in_mid_climb():
    world = World()
    world.token("a", 0)
    world.fight(1)
    world.act("go", "a", option="creep", form={"height": "90"}, dice=(1,))
    world.fight(2)
    world.act("go", "a", form={"angle": "slope"}, gm=False)
    assert (world.asked(), world.at("a")[2]) == ([("approve", "a")], 15)
    assert world.answer("approve", "yes").results[0].values["terrain"] == "slope"


def test_the_gm_can_change_the_height_at_which_it_goes_wrong():
    world = cliff("a", face=Face(angle="overhang", top=100), scores=only_fails("str"))
    world.act("go", "a", option="full", form={"trouble": "12 ft"}, dice=(10,))
    assert world.answer("choose", "0").results[0].values["feet"] == 12


def test_one_who_can_go_no_further_across_goes_up_or_down():
    world = World()
    world.region("scree", 1, width=4, climb=Face(angle="slope", top=40))
    world.token("a", 0, elevation=20, scores=only_fails("int"))
    world.move({"a": (6, 0)})
    assert world.act("go", "a", option="full", dice=(6, 10)).prompts == ("a",)
    assert (world.at("a"), {button.kind for button in world.offer("a", gm=False).buttons}) == (
        (2, 0, 20), {"go", "let-go"},
    )  # fmt: skip
    world.act("go", "a", form={"direction": "down"})
    assert (world.at("a"), world.rolled(), world.conditions("a")) == ((2, 0, 0), [], [])


def test_a_half_typed_modifier_leaves_the_dialog_whole_but_cannot_be_rolled():
    world = cave("a", "b", sizes=("squeeze",))
    whole, half_typed = world.offer("a", "b"), world.offer("a", "b", form={"custom.a": "chal"})
    assert (half_typed.groups, len(half_typed.fields)) == (whole.groups, len(whole.fields))
    assert "chal" in half_typed.lines[-1].text
    assert not any(button.main for button in half_typed.buttons)
    with pytest.raises(BadInputError, match="chal"):
        world.act("go", "a", "b", option="half", form={"custom.a": "chal"})


def test_penalties_add_up_and_are_used_up_together():
    world = cave("a", sizes=("crawl",))
    muddled = Harm((Condition("muddled", "Muddled"),) * 2)
    world.change(state=replace(world.state, harm={"a": muddled}))
    assert world.act("go", "a", option="creep", dice=(1,)).results[0].values["chance"] == 5
    assert world.conditions("a") == []


def test_a_party_waits_in_a_line_at_each_stretch():
    world = World()
    world.region("first", 6, width=4, passage=Passage("squeeze"))
    world.region("second", 10, width=2, passage=Passage("choke"))
    for name, x in (("a", 3), ("b", 2), ("c", 1)):
        world.token(name, x)
    world.move({"a": (16, 0), "b": (15, 0), "c": (14, 0)})
    assert [world.at(name)[0] for name in "abc"] == [6, 4, 3]
    world.act("go", *"abc", option="creep", dice=[1, 1, 1])
    assert [world.at(name)[0] for name in "abc"] == [9, 8, 7]
    world.act("go", *"abc", option="creep", dice=[1, 1, 1])
    assert [world.at(name)[0] for name in "abc"] == [16, 15, 14]


def test_the_states_say_how_long_they_have_left():
    world = World()
    world.region("slope", 1, climb=Face(angle="slope", top=90))
    world.token("a", 0, scores=only_fails("str"))
    world.fight()
    world.act("go", "a", option="double", dice=[6, 10, 3])
    world.fight(2)
    assert [line.text for line in world.offer("a", kind="states").lines] == ["Held in place (12 s left)"]


def test_help_is_not_offered_to_a_foe():
    world = World()
    world.token("a", 0)
    world.token("friend", 1)
    world.token("foe", 0, 1, npc=True)
    assert [button.option for button in world.offer("a").buttons if button.kind == "help"] == ["friend"]


def test_the_pack_does_not_drop_out_of_itself():
    world = World()
    world.region("wall", 1, climb=Face())
    world.token("a", 0, scores=only_fails("wis"), backpack="Backpack", gear=(Gear("pack", "Backpack"),))
    assert not world.act("go", "a", option="full", dice=[6, 10]).losses
    assert "Has nothing to lose" in world.text()


def test_those_to_pick_from_are_told_apart_by_distance():
    world = World()
    world.region("wall", 1, climb=Face(top=2))
    world.token("a", 0, scores=only_fails("cha"))
    world.token("near", 1, 2)
    world.token("far", 1, 6)
    world.act("go", "a", option="full", dice=[6, 10])
    (question,) = world.state.questions.values()
    assert [field.hint for field in question.fields] == ["10 ft away", "30 ft away"]
