"""Parties with a beast, a foe, a straggler or somebody who is out cold among them."""

from dataclasses import replace

import pytest

from piton_rules.model.character import Gear
from piton_rules.model.place import Drop, Face, Passage
from piton_rules.model.situation import Settings
from piton_rules.model.state import Condition, Harm, Route
from piton_rules.text.errors import RefusedError
from tests.rules.world import World

ROPE = (Gear("rope", "Rope (100 ft)"),)
OUT = {"unconscious": "out"}


def pit(rules="in-six"):
    w = World(settings=Settings(rules=rules))
    w.region("Pit", 5, 0, 6, 10, drop=Drop(30, found=True))
    w.token("Ada", 4, 4, gear=ROPE)
    return w


def labels(w, *tokens):
    return [one.label for one in w.offer(*tokens).buttons]


def set_postures(w, token, postures):
    w.characters[token] = replace(w.characters[token], postures=postures)


def test_a_foe_who_stands_by_does_not_lower_an_unconscious_hero():
    w = pit()
    w.token("Orc", 4, 5, npc=True, gear=ROPE)
    set_postures(w, "Ada", OUT)
    with pytest.raises(RefusedError, match="Nobody who can haul"):
        w.act("lower", "Ada", option="Ada")
    w.act("lower", "Orc", option="Ada")
    assert w.at("Ada")[2] == -30


def test_somebody_dragged_to_a_rope_has_one_fall_button():
    w = pit()
    w.token("Bob", 4, 5)
    w.act("rope", "Ada", option="Pit")
    set_postures(w, "Ada", OUT)
    w.move({"Ada": (5, 4)})
    assert labels(w, "Ada").count("Fall") == 1


@pytest.mark.parametrize(("angle", "helped"), [("wall", False), ("slope", True)])
def test_a_beast_is_helped_and_belayed_only_where_it_can_climb(angle, helped):
    w = World()
    w.region("Cliff", 5, 0, 1, 10, climb=Face(top=30, angle=angle), top_side="east")
    w.token("Ada", 4, 4, gear=ROPE)
    w.token("Mule", 4, 5, handless=True)
    w.move({"Mule": (7, 5)})
    assert ("Help Mule" in labels(w, "Ada")) == helped
    assert ("Help Ada" in labels(w, "Mule")) == helped
    assert helped or "Belay Mule" not in labels(w, "Ada")


@pytest.mark.parametrize("postures", [OUT, {"stunned": "stunned"}, {"grappled": "held"}])
def test_whoever_misses_their_turn_on_the_rope_is_not_sent_off_by_the_next_action(postures):
    w = World()
    w.region("Cliff", 5, 0, 1, 10, climb=Face(top=60, angle="overhang"), top_side="east")
    for row, name in enumerate(("Ada", "Bob", "Cy")):
        w.token(name, 4, row, gear=ROPE)
    w.move({"Ada": (7, 0), "Bob": (7, 1), "Cy": (7, 2)})
    w.act("go", "Ada", "Bob", "Cy", option="half", form={"roped": True}, dice=[6, 20])
    assert w.trip("Cy").stage == "queued"
    set_postures(w, "Cy", postures)
    w.act("wave", "Ada", dice=[1])
    assert w.at("Bob")[2] == 60
    set_postures(w, "Cy", {})
    w.act("read", "Cy", option="Cliff", dice=[1])
    assert (w.trip("Cy").stage, w.at("Cy")[2]) == ("waiting", 0)


@pytest.mark.parametrize("rules", ["in-six", "progress", "skill"])
def test_those_selected_with_somebody_who_waits_at_the_edge_go_too(rules):
    w = pit(rules)
    for name, *place in (("Bob", 4, 5), ("Cy", 2, 4), ("Below", 5, 6, -30), ("Far", 4, 25)):
        w.token(name, *place)
    w.move({"Ada": (5, 4)})
    selected = ("Bob", "Ada", "Cy", "Below", "Far")
    main = next(one for one in w.offer(*selected).buttons if one.kind == "go")
    w.act("go", *selected, option=main.option, dice=[1, 1, 1] if rules == "in-six" else [])
    told = {line.who for card in w.last.cards for line in card.lines}
    assert told == {"Ada", "Bob", "Cy"}


def wreck(w):
    w.change(state=replace(w.state, routes={"Cliff": Route(blocked_by="Ada")}))


def drown(w):
    w.change(state=replace(w.state, harm={"Bob": Harm((Condition("unconscious", "Unconscious"),))}))


@pytest.mark.parametrize(
    ("rules", "face", "sheet", "change", "offered"),
    [
        pytest.param("in-six", {}, {}, None, True, id="able"),
        pytest.param("in-six", {}, {"creature": False}, None, False, id="a-chest"),
        pytest.param("in-six", {}, {"postures": {"paralyzed": "held"}}, None, False, id="paralysed"),
        pytest.param("in-six", {}, {}, drown, False, id="knocked-out-by-a-row"),
        pytest.param("skill", {}, {}, wreck, False, id="wrecked"),
        pytest.param("progress", {"overhang": True}, {}, None, False, id="no-underpass"),
    ],
)
def test_no_help_or_belay_is_offered_for_whoever_cannot_climb(rules, face, sheet, change, offered):
    w = World(settings=Settings(rules=rules))
    w.region("Cliff", 5, 0, 1, 10, climb=Face(top=30, **face), top_side="east")
    w.token("Ada", 4, 4, gear=ROPE)
    w.token("Bob", 4, 5)
    w.move({"Bob": (7, 5)})
    w.characters["Bob"] = replace(w.characters["Bob"], **sheet)
    if change:
        change(w)
    assert [label in labels(w, "Ada") for label in ("Help Bob", "Belay Bob")] == [offered] * 2


def test_nobody_is_helped_into_a_passage_that_they_do_not_fit_nor_a_mule_in_the_open():
    w = World()
    w.region("Crack", 5, 0, 3, 10, passage=Passage("choke"))
    w.token("Ada", 4, 4)
    w.token("Ogre", 4, 5, size=1)
    w.token("Mule", 3, 4, handless=True)
    w.move({"Ogre": (9, 5)})
    assert [label for label in labels(w, "Ada") if label.startswith("Help")] == []


@pytest.mark.parametrize("fight", [False, True])
@pytest.mark.parametrize("asker", ["Ada", "Pack mule"])
def test_a_mule_whose_sheet_is_a_characters_can_be_lowered(fight, asker):
    w = pit()
    w.token("Pack mule", 4, 5)
    w.token("Bob", 4, 3)
    if fight:
        w.fight()
    assert [label for label in labels(w, asker) if label.startswith("Lower")] == ["Lower Pack mule"]
    w.act("lower", asker, option="Pack mule", gm=False)
    assert w.at("Pack mule")[2] == (-20 if fight else -30)
