"""Cards that are read at a glance: one line for each character, and no id or raw working."""

from dataclasses import replace
from random import Random

import pytest

from piton_rules import play
from piton_rules.model.character import Gear
from piton_rules.model.place import Drop, Face, Passage
from piton_rules.model.situation import Settings
from piton_rules.text.errors import RefusedError
from tests.progress import cliffs, test_random_climbs
from tests.rules import test_random_games
from tests.rules.careless_party import CarelessParty
from tests.rules.test_careless_ground import played
from tests.rules.world import SCORES, World, only_fails
from tests.skill import towers
from tests.wording import PACK, faults

FIVE = ("Maren", "Tobin", "Isolde", "Bram", "Wren")
RULES = ("in-six", "progress", "dnd5e", "pf2e")


def leads(world, secret=False):
    [card] = [card for card in world.last.cards if card.secret == secret]
    return [f"{lead.who}: {lead.text} {lead.to_do}".strip() for lead in card.leads]


def in_sight(outcome, card):
    """A card's words before it is unfolded, with the questions that it asks and their buttons."""
    asked = [one for one in outcome.changes.questions.values() if one and one.secret == card.secret]
    texts = [card.title, *[text for lead in card.leads for text in (lead.who, lead.text, lead.to_do)]]
    texts += [text for one in asked for text in (one.who, one.text, *[part.label for part in one.fields + one.buttons])]
    return " ".join(texts)


def party(rules, random):
    """Five in a line, weak enough that much goes wrong."""
    own = rules in ("dnd5e", "pf2e")
    world = World(towers.pack_of(rules) if own else None, settings=Settings("skill" if own else rules))
    for place, name in enumerate(FIVE):
        sheet = towers.hero(rules, random.randint(0, 12)) if own else {"form": cliffs.form(skill=random.randint(0, 5))}
        scores = {stat: random.randint(3, 14) for stat in SCORES}
        world.token(name, 0, place, scores=scores, gear=(Gear("lamp", "Hooded Lantern"),), **sheet)
    return world


def squeezing(world, random):
    world.region("The Letterbox", 1, 0, 4, 5, passage=Passage(random.choice(["squeeze", "choke"])))


def climbing(world, random):
    face = Face(angle=random.choice(["slope", "wall", "overhang"]), top=60, traits="natural-rock")
    world.region("North Face", 1, 0, 1, 5, climb=face)


def falling(world, _random):
    world.region("Spiked Pit", 1, 0, 8, 5, drop=Drop(40, extra="2d6 piercing"))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("lay_out", [squeezing, climbing, falling])
def test_five_characters_take_one_line_each_and_at_most_eighty_words(lay_out, rules):
    whole_parties = 0
    for seed in range(25):
        random = Random(seed)
        world = party(rules, random)
        lay_out(world, random)
        if seed % 3 == 0:
            world.fight()
        outcome = world.move({name: (6, row) for row, name in enumerate(FIVE)}, seed=seed)
        if ways := [one.option for one in world.offer(*FIVE).buttons if one.kind == "go" and not outcome.cards]:
            outcome = world.act("go", *FIVE, option=random.choice(ways), seed=seed)
        for card in outcome.cards:
            assert [lead.token for lead in card.leads] == list(dict.fromkeys(line.token for line in card.lines))
            assert len(in_sight(outcome, card).split()) <= 80, in_sight(outcome, card)
            whole_parties += len(card.leads) == 5
            for lead in card.leads:
                lost = sum(one.amount for one in outcome.damage if one.token == lead.token)
                assert card.secret or not lost or "damage" in lead.text or "more." in lead.text
    assert whole_parties >= 15


def caver(*failing, size="squeeze"):
    world = World()
    world.region("way", 1, 0, 4, 1, passage=Passage(size))
    world.token("Ada", 0, scores=only_fails(*failing), gear=(Gear("torch", "Torch"),))
    world.move({"Ada": (6, 0)})
    return world


def test_a_lone_character_is_told_in_full_while_that_is_one_line():
    world = caver("dex")
    world.act("go", "Ada", option="half", dice=[6, 10])
    told = "Fails. Gets turned end for end. Feet first: still going the same way. Gets through in 6 s."
    assert leads(world) == [f"Ada: {told}"]
    assert [line.working for line in world.last.cards[0].lines][1] == "Squeeze, DEX"


def test_many_consequences_are_each_named_in_brief():
    world = caver("con", "str", "dex", "int", "wis")
    world.act("go", "Ada", option="half", dice=[6, 10])
    told = "Fails. Leaves it tighter. Feet first. Lost: Torch. Gear out of reach. Gets through."
    assert leads(world) == [f"Ada: {told}"]


def test_a_crowded_card_counts_the_harm_that_it_has_no_room_for():
    world = World()
    world.region("way", 1, 0, 4, 5, passage=Passage("squeeze"))
    for row, name in enumerate(FIVE):
        world.token(name, 0, row, scores=only_fails("con", "dex", "int", "wis"), gear=(Gear("a", "Ten Foot Pole"),))
    world.move({name: (6, row) for row, name in enumerate(FIVE)})
    outcome = world.act("go", *FIVE, option="half", dice=[6, 10] * 5)
    assert all(lead.text.endswith(("+1 more.", "+2 more.")) for lead in outcome.cards[0].leads)
    assert len(in_sight(outcome, outcome.cards[0]).split()) <= 80


def test_a_lead_says_what_must_be_done_now():
    world = caver("int", size="choke")
    world.act("go", "Ada", option="half", dice=[6, 10])
    assert world.last.cards[0].leads[0].to_do == "Must find a way out."
    world.answer("escape", "propose", form={"own": "Breathe out"})
    assert (world.last.answer, world.last.cards[0].leads[0].to_do) == ("Breathe out", "")
    world.answer("free", "free")
    assert (world.last.answer, leads(world)) == ("Free them", ["Ada: Is free. Press Climb to go on."])


def test_in_combat_a_lead_says_to_wait_for_the_next_turn():
    world = towers.tower("dnd5e", top=60)
    world.fight(token="a")
    towers.go(world, 15, way="keep")
    assert leads(world) == ["a: Climbs 15 ft. Goes on next turn."]


def test_a_run_of_checks_is_summed_up():
    world = cliffs.cliff()
    cliffs.go(world, 15, 5, 15, 20, way="keep")
    assert leads(world) == ["a: Climbs 30 ft in 4 checks. Reaches the top."]


def test_players_are_told_nothing_of_what_an_npc_must_do():
    world = caver("int", size="choke")
    tokens = world.situation.tokens
    world.change(tokens={"Ada": replace(tokens["Ada"], npc=True, nameless=True)})
    world.act("go", "Ada", option="half", dice=[6, 10])
    [shown], [kept] = leads(world), leads(world, secret=True)
    assert shown.startswith("A creature: Fails.")
    assert ("Must" in shown, kept.endswith("Must find a way out.")) == (False, True)


def test_a_roll_that_must_fail_is_not_called_impossible_or_clean():
    world = World()
    world.region("roof", 1, climb=Face(angle="ceiling", top=30))
    world.token("a", 0)
    world.move({"a": (2, 0)})
    double = towers.buttons(world)["Double"]
    assert double.hint.startswith("d6 must fail ")
    assert [one.label for one in double.odds if one.key == "clean"] == ["fail harmlessly"]
    world.act("go", "a", option="double", dice=[1])
    assert world.last.cards[0].lines[0].working.startswith("Sure to fail, so no d6")


def test_a_climb_of_one_round_is_not_one_rounds():
    world = cliffs.cliff(top=1, form=cliffs.form(skill=30))
    shown = [f"{one.shown} {one.label}" for button in world.offer("a").buttons for one in button.odds]
    assert "1 round" in shown


def test_what_users_have_named_keeps_its_capitals():
    world = World()
    world.region("wall", 1, climb=Face(top=30, modifiers="slick, Bob's Curse -1"))
    world.token("a", 0)
    world.move({"a": (2, 0)})
    world.act("go", "a", option="creep", dice=[1])
    assert "-1 slick (wall), -1 Bob's Curse (wall)" in world.last.cards[0].lines[0].working


def test_the_gm_is_given_the_name_of_a_creature_that_a_player_asks_to_climb():
    world = cliffs.giant()
    tokens = world.situation.tokens
    world.change(tokens=tokens | {"giant": replace(tokens["giant"], name="Grom", nameless=True)})
    [card] = world.act("go", "a", option="check", gm=False).cards
    [question] = world.state.questions.values()
    assert (card.title, card.gm_title) == ("Climb: a creature", "Climb: Grom")
    assert question.gm_text == question.text.replace("a creature", "Grom") != question.text


# The sweep


def said_by(*parts):
    """The words of some fields, buttons, groups or lines."""
    names = ("who", "text", "title", "label", "hint", "summary", "refused", "fold", "to_do", "shown")
    for part in parts:
        yield from (getattr(part, name, "") for name in names)
        yield from getattr(part, "cells", ())
        yield from (f"{one.shown} {one.label}" for one in getattr(part, "odds", ()) if one.label)
        yield from said_by(*getattr(part, "choices", ()), *getattr(part, "buttons", ()), *getattr(part, "fields", ()))


@pytest.fixture
def shown(monkeypatch):
    """All that players could read of the games that are played, as (text, whether it is in a card's fold)."""
    texts, act, offer = set(), play.act, play.offer

    def acted(*facts):
        try:
            outcome = act(*facts)
        except RefusedError as error:
            texts.add((str(error), False))
            raise
        cards = [card for card in outcome.cards if not card.secret]
        asked = [one for one in outcome.changes.questions.values() if one and not one.secret]
        bars = [one.bar.reason for one in outcome.changes.climbers.values() if one and one.bar]
        heads = [one for card in cards for one in (card, *card.leads, *card.meters)]
        texts.update((text, False) for text in (*said_by(*heads, *asked), *bars, outcome.answer))
        texts.update((text, True) for card in cards for line in card.lines for text in (line.text, line.working))
        return outcome

    def offered(*facts):
        form = offer(*facts)
        workings = [line.working for line in form.lines]
        texts.update((text, False) for text in (*said_by(form, *form.lines, *form.groups), *workings))
        return form

    monkeypatch.setattr(play, "act", acted)
    monkeypatch.setattr(play, "offer", offered)
    return texts


def check(shown, least):
    assert [fault for text, folded in sorted(shown) for fault in faults(text, folded=folded)] == []
    assert len(shown) > least


@pytest.mark.parametrize("rules", RULES)
def test_nothing_raw_reaches_a_player_in_a_long_game(shown, rules):
    games = test_random_climbs if rules == "progress" else test_random_games
    for seed in range(2):
        random = Random(seed)
        world = games.build(random)
        if rules in ("dnd5e", "pf2e"):
            world.pack = towers.pack_of(rules)
            world.change(settings=Settings("skill"))
        for _step in range(100):
            games.play_one(world, random)
    check(shown, 100)


def test_nothing_raw_reaches_a_player_of_ropes_loads_and_leaps(shown):
    for seed in range(6):
        played(CarelessParty(seed), 60)
    check(shown, 200)


def test_nothing_raw_reaches_a_player_of_any_row(shown):
    for row in PACK.rows:
        terrain, stat = row.split(".")
        caving, world = terrain in PACK.cave.terrains, World()
        obstacle = {"passage": Passage(terrain)} if caving else {"climb": Face(angle=terrain, top=60)}
        world.region("way", 1, -1, 4 if caving else 1, 3, **obstacle)
        world.token("a", 0, scores=only_fails(stat), gear=(Gear("torch", "Torch"),))
        world.move({"a": (6, 0)})
        world.offer("a", gm=False)
        rolled = PACK.table("cave" if caving else "climb").terrains[terrain].chance["full"] > 0
        world.act("go", "a", option="full", dice=[6] * rolled + [10, 1])
        assert PACK.rows[row].text in world.text()
    check(shown, 200)


@pytest.mark.parametrize("text", ["squeeze.dex", "mod.a.rope: no", "1d6*10: 1", "2d6: 3 + 4", "1 rounds", "-3 in 6"])
def test_the_sweep_would_notice(text):
    assert faults(f"Ada: {text}")


def stuck(stat, **sheet):
    world = World()
    world.region("Choke", 1, passage=Passage("choke"))
    world.token("Ada", 0, scores=only_fails(stat), **sheet)
    world.move({"Ada": (3, 0)})
    world.act("go", "Ada", option="creep", dice=[6, 10])
    return world


@pytest.mark.parametrize(("own", "told"), [("Grease", "Grease."), ("Pull!", "Pull!"), ("Oil.", "Oil.")])
def test_an_idea_for_getting_out_ends_as_a_sentence(own, told):
    world = stuck("int")
    world.answer("escape", "propose", form={"own": own})
    assert world.text() == f"Ada: Proposes: {told}"


def test_only_the_card_that_has_the_save_says_to_make_it():
    world = stuck("dex")
    assert leads(world)[0].endswith("Must save.")
    world.answer("escape", "propose")
    assert leads(world) == ["Ada: Proposes: Break a bone."]


def test_neither_a_whisper_nor_passing_time_asks_for_a_save_that_is_open_elsewhere():
    world = World()
    world.region("Choke", 1, passage=Passage("choke", flooded=True))
    world.token("Ada", 0, scores=only_fails("con", "dex", "cha"))
    world.move({"Ada": (3, 0)})
    world.act("go", "Ada", option="creep", dice=[6, 10])
    assert ["Must save." in leads(world, secret)[0] for secret in (False, True)] == [True, False]
    world.change(time=world.situation.time + 20)
    world.act("tick")
    assert ("save", "Ada") in world.asked()
    assert "Must save." not in leads(world)[0]
