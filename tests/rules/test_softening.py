"""What softens a fall: passive features, reactions, and the fall that waits for them."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from piton_engine.house.accept import accept
from piton_engine.packs import core_pack
from piton_rules.core.climber.softening import softening_of
from piton_rules.core.odds.fall_risk import chance_down, peril_of
from piton_rules.core.rolls.dice import Formula
from piton_rules.model.character import Character
from piton_rules.model.features import Owned
from piton_rules.model.place import Drop, Face, Stairs
from piton_rules.model.sight import Screen, Sightline
from piton_rules.model.situation import Settings
from piton_rules.play import RULE_SETS
from piton_rules.text.errors import RefusedError
from piton_service.cli.files import load_pack
from tests.rules.careless import WALKERS, Careless
from tests.rules.world import World

D6 = {"falling": {"die": 6, "rest": [], "condition": "prone"}}
FEATHER_FALL = {"feather-fall": Owned("spell")}
SLOW_FALL = {"slow-fall": Owned("feat", level=2)}
GRAB = {"grab-an-edge": Owned()}


def at_a_pit(depth=30, house=D6, landing="hard", extra="", **facts):
    world = World(accept(house).pack, **facts)
    world.region("pit", 2, 0, 2, 8, drop=Drop(depth, landing=landing, extra=extra))
    return world


def step_in(world, *tokens, dice=(6,) * 60):
    return world.move({token: (2, world.at(token)[1]) for token in tokens}, dice=dice)


def with_wizard(*, x=0, **sheet):
    world = at_a_pit()
    world.token("ada", 1)
    world.token("wizard", x, 1, **{"features": FEATHER_FALL} | sheet)
    return world


def options(world):
    return [button.option for question in world.state.questions.values() for button in question.buttons][:-3]


@pytest.mark.parametrize(
    ("key", "rank", "damage"),
    [
        ("cat-fall", 1, 30), ("cat-fall", 2, 18), ("cat-fall", 3, 6), ("cat-fall", 4, 0), ("skyborn-tengu", 1, 0),
        ("leaf-leshy", 1, 0), ("windweb-tripkee", 1, 0), ("unbreakable-goblin", 1, 18), ("wind-pillow", 1, 30),
    ],
)  # fmt: skip
def test_a_passive_feature_applies_at_once_and_is_named(key, rank, damage):
    world = at_a_pit(60)
    world.token("ada", 1, features={key: Owned(rank=rank)})
    step_in(world, "ada")
    assert (world.hurt.get("ada", 0), world.asked()) == (damage, [])
    assert f"Softened by: {core_pack().features[key].label}." in world.text()


def test_a_feature_does_nothing_without_what_it_needs():
    world = at_a_pit()
    world.token("ada", 1, features={"windweb-tripkee": Owned()}, free_hands=0)
    step_in(world, "ada")
    assert world.hurt == {"ada": 18}


@pytest.mark.parametrize(("house", "named"), [(D6, True), ({}, False)], ids=["prone", "no condition"])
def test_landing_upright_is_named_only_under_a_chart_that_knocks_prone(house, named):
    world = at_a_pit(house=house)
    world.token("ada", 1, features={"immune-to-prone": Owned()})
    assert not step_in(world, "ada").statuses
    assert ("Softened by" in world.text()) == named


def test_land_on_your_feet_is_hurt_but_not_prone():
    world = at_a_pit(40)
    world.token("ada", 1, features={"land-on-your-feet": Owned()})
    world.token("bo", 1, 1)
    outcome = step_in(world, "ada", "bo")
    assert world.hurt == {"ada": 12, "bo": 24}
    assert [(one.token, one.condition) for one in outcome.statuses] == [("bo", "prone")]


@pytest.mark.parametrize(("option", "damage"), [("use:slow-fall", 8), ("no", 18), ("skip", 18), ("spare", 0)])
def test_the_damage_waits_for_the_answer(option, damage):
    world = at_a_pit()
    world.token("ada", 1, features=SLOW_FALL)
    step_in(world, "ada")
    assert (world.at("ada"), world.hurt, world.asked()) == ((2, 0, -30), {}, [("reaction", "ada")])
    outcome = world.answer("reaction", option, dice=(6, 6, 6))
    assert (world.hurt.get("ada", 0), world.asked()) == (damage, [])
    assert [one.item for one in outcome.uses] == ["feat"] * option.startswith("use")


def test_only_the_gm_skips():
    world = with_wizard()
    step_in(world, "ada")
    with pytest.raises(RefusedError):
        world.answer("reaction", "skip", gm=False)


@pytest.mark.parametrize("key", ["feather-fall", "gentle-landing"])
def test_a_caster_catches_as_many_as_the_spell_allows_for_one_slot(key):
    world, fallers, most = at_a_pit(), [f"hero{row}" for row in range(6)], core_pack().features[key].targets
    for row, name in enumerate(fallers):
        world.token(name, 1, row)
    world.token("wizard", 0, features={key: Owned("spell")})
    step_in(world, *fallers)
    assert world.asked() == [("reaction", "wizard")]
    with pytest.raises(RefusedError, match="at most"):
        world.answer("reaction", f"use:{key}", form=dict.fromkeys(fallers, True))
    outcome = world.answer("reaction", f"use:{key}", form={"hero0": False, "hero5": True})
    assert len(outcome.uses) == 1
    assert (sorted(world.hurt), world.asked()) == (["hero0", *fallers[most:5]], [])


def test_two_casters_who_fall_together_need_one_spell():
    world = at_a_pit()
    for row, name in enumerate(("ada", "bo")):
        world.token(name, 1, row, features=FEATHER_FALL)
    step_in(world, "ada", "bo")
    world.answer("reaction", "use:feather-fall")
    assert (world.hurt, world.asked()) == ({}, [])


@pytest.mark.parametrize(
    "wizard",
    [
        {"features": {"feather-fall": Owned("spell", spent=True)}}, {"hp": 0}, {"postures": {"unconscious": "out"}},
        {"postures": {"paralyzed": "held"}}, {"postures": {"stun": "stunned"}}, {"x": -11},
        {"elevation": 65}, {"npc": True}, {"hidden": True},
    ],
    ids=str,
)  # fmt: skip
def test_nobody_is_asked_who_cannot_or_would_not_help(wizard):
    world = with_wizard(**wizard)
    step_in(world, "ada")
    assert (world.hurt, world.asked()) == ({"ada": 18}, [])


def test_sixty_feet_is_in_range():
    world = with_wizard(x=-10)
    step_in(world, "ada")
    assert world.asked() == [("reaction", "wizard")]


@pytest.mark.parametrize("faller", [{"npc": True}, {"hidden": True}], ids=str)
def test_a_player_is_not_asked_about_an_enemy_or_a_secret(faller):
    world = with_wizard()
    world.token("ada", 1, **faller)
    step_in(world, "ada")
    assert (world.hurt, world.asked()) == ({"ada": 18}, [])


def test_a_fall_that_cannot_hurt_asks_nobody():
    world = with_wizard()
    world.token("ada", 1, features={"cat-fall": Owned(rank=3)})
    step_in(world, "ada")
    assert (world.hurt, world.asked()) == ({}, [])


def retouch(world, token, **facts):
    world.change(tokens=world.situation.tokens | {token: replace(world.situation.tokens[token], **facts)})


@pytest.mark.parametrize(
    ("fallers", "first", "second"),
    [(["ada"], "use:slow-fall", "use:feather-fall"), (["ada", "bo"], "use:feather-fall", "use:slow-fall")],
    ids=["alone", "together"],
)
def test_a_monk_is_asked_before_the_caster_unless_others_fall_too(fallers, first, second):
    world = with_wizard()
    world.token("ada", 1, features=SLOW_FALL)
    world.token("bo", 1, 2)
    step_in(world, *fallers)
    assert options(world) == [first]
    world.answer("reaction", "no", dice=(6, 6, 6))
    assert ("ada" in world.hurt, options(world)) == (False, [second])


@pytest.mark.parametrize(
    ("turns", "questions"),
    [((), 2), (((1, "ogre"), (1, "ogre")), 1), (((1, "ada"), (1, "bo")), 2), (((1, "ogre"), (2, "ogre")), 2)],
    ids=["no combat", "one turn", "two turns", "two rounds"],
)
def test_one_spell_covers_two_falls_only_if_they_happen_together(turns, questions):
    world = with_wizard()
    world.token("bo", 1, 2)
    for place, token in enumerate(("ada", "bo")):
        if turns:
            world.fight(*turns[place])
        step_in(world, token)
    assert world.asked() == [("reaction", "wizard")] * questions
    outcome = world.answer("reaction", "use:feather-fall")
    assert (len(outcome.results), len(world.asked()), world.hurt) == (3 - questions, questions - 1, {})


def test_falls_that_the_gm_confirms_one_by_one_still_happened_together():
    world = with_wizard()
    world.token("bo", 1, 2)
    world.change(settings=Settings(falls="ask"))
    step_in(world, "ada", "bo")
    world.answer("fall", "fall")
    world.answer("fall", "fall")
    world.answer("reaction", "use:feather-fall")
    assert (world.hurt, world.asked()) == ({}, [])


@pytest.mark.parametrize(
    ("key", "senses", "light", "asked"),
    [
        ("feather-fall", {"blind": True}, {}, False),
        ("feather-fall", {"blind": True, "blindsight": True}, {}, True),
        ("feather-fall", {}, {"darkness": 1}, False),
        ("feather-fall", {"darkvision": True}, {"darkness": 1}, True),
        ("feather-fall", {"darkvision": True}, {"darkness": 1, "magical_darkness": True}, False),
        ("gentle-landing", {"blind": True}, {}, True),
    ],
    ids=str,
)
def test_a_spell_that_needs_sight_is_offered_only_to_a_caster_who_sees_the_faller(key, senses, light, asked):
    world = with_wizard(features={key: Owned("spell")}, **senses)
    retouch(world, "ada", **light)
    outcome = step_in(world, "ada")
    assert (bool(world.asked()), "cannot see ada" in " ".join(outcome.reasons)) == (asked, not asked)


def test_a_blind_caster_can_catch_themselves():
    world = with_wizard(x=1, blind=True)
    step_in(world, "wizard")
    assert options(world) == ["use:feather-fall"]


def test_no_spell_goes_through_a_wall():
    world = with_wizard(features={"gentle-landing": Owned("spell")})
    retouch(world, "wizard", walled_off=("ada",))
    outcome = step_in(world, "ada")
    assert (world.hurt, "a wall hides ada" in " ".join(outcome.reasons)) == ({"ada": 18}, True)


@pytest.mark.parametrize(("then", "now", "hurt"), [(0, -20, {}), (-20, 0, {"ada": 18})], ids=["walks off", "walks up"])
def test_range_is_as_it_was_when_the_fall_began(then, now, hurt):
    world = with_wizard(x=then)
    world.token("ada", 1, features=SLOW_FALL)
    step_in(world, "ada")
    world.token("wizard", now, 1, features=FEATHER_FALL)
    world.answer("reaction", "no", dice=(6, 6, 6))
    if not hurt:
        world.answer("reaction", "use:feather-fall")
    assert (world.hurt, world.asked()) == (hurt, [])


@pytest.mark.parametrize("fighting", [False, True])
def test_a_shield_takes_the_last_free_hand_in_a_fight(fighting):
    world, hands = at_a_pit(), {"free_hands": 1, "shield": "Shield"}
    world.token("ada", 1, features={"windweb-tripkee": Owned()}, **hands)
    world.token("bo", 1, 2, features=GRAB, checks={"dex": 10}, **hands)
    if fighting:
        world.fight()
    step_in(world, "ada", "bo")
    world.answer("reaction", "use:grab-an-edge", dice=(15, 6, 6, 6))
    assert world.hurt == ({"ada": 18, "bo": 18} if fighting else {})


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("who", ["monk", "friend", "nobody"])
def test_odds_say_that_they_leave_out_a_reaction_where_there_is_one(rules, who):
    world = World(accept(D6).pack, settings=Settings(rules=rules))
    face = Face(top=60, angle="ceiling" if rules == "in-six" else "wall", traits="natural-rock, slippery")
    world.region("cliff", 2, 0, 1, 2, climb=face)
    world.token("ada", 1, features=SLOW_FALL if who == "monk" else {})
    world.token("wizard", 0)
    retouch(world, "wizard", reacts=who == "friend")
    world.move({"ada": (3, 0)})
    for offer in (world.offer("ada"), world.offer("ada", kind="fall", form={"distance": "30"})):
        told = " ".join(line.text + line.working for line in offer.lines)
        assert ("Reactions to a fall are not in the odds." in told) == (who != "nobody")


def test_one_reaction_a_round():
    world = with_wizard()
    world.token("bo", 1, 2)
    world.token("cy", 1, 3)
    world.fight(1)
    step_in(world, "ada")
    world.answer("reaction", "use:feather-fall")
    step_in(world, "bo")
    assert (world.hurt, world.asked()) == ({"bo": 18}, [])
    world.fight(2)
    step_in(world, "cy")
    assert world.asked() == [("reaction", "wizard")]


def test_a_slot_that_has_gone_meanwhile_softens_nothing():
    world = with_wizard()
    step_in(world, "ada")
    world.token("wizard", 0, 1, features={"feather-fall": Owned("spell", spent=True)})
    outcome = world.answer("reaction", "use:feather-fall", dice=(6, 6, 6))
    assert (world.hurt, outcome.uses) == ({"ada": 18}, ())


@pytest.mark.parametrize(("deleted", "hurt"), [("wizard", {"ada": 18}), ("ada", {})])
def test_deleting_either_token_ends_the_wait(deleted, hurt):
    world = with_wizard()
    step_in(world, "ada")
    world.change(tokens={key: one for key, one in world.situation.tokens.items() if key != deleted})
    world.act("gone", deleted, dice=(6, 6, 6))
    assert (world.hurt, world.asked()) == (hurt, [])


def test_the_gm_is_asked_first_and_the_caster_after():
    world = with_wizard()
    world.change(settings=Settings(falls="ask"))
    step_in(world, "ada")
    assert world.asked() == [("fall", "ada")]
    world.answer("fall", "fall")
    assert (world.hurt, world.asked()) == ({}, [("reaction", "wizard")])


def test_somebody_who_is_carried_is_in_the_same_question():
    world = with_wizard()
    world.token("bo", 1, 1)
    world.act("carry", "ada", option="bo")
    step_in(world, "ada")
    assert [fall.token for question in world.state.questions.values() for fall in question.falls] == ["ada", "bo"]


@pytest.mark.parametrize(("die", "hurt"), [(10, {}), (9, {"ada": 18})], ids=["arrest-a-fall works", "it fails"])
def test_a_flier_who_is_knocked_prone_may_arrest_the_fall(die, hurt):
    world = World(accept(D6).pack)
    sheet = {"fly": True, "postures": {"prone": "held"}, "checks": {"acrobatics": 1, "dex": 5}}
    world.token("ada", 1, elevation=30, features={"arrest-a-fall": Owned()}, **sheet)
    world.act("changed", "ada", option="prone")
    world.answer("reaction", "use:arrest-a-fall", dice=(die, 6, 6, 6))
    assert (world.hurt, world.at("ada")[2]) == (hurt, 0)


def over_an_edge(kind, rules="in-six", **sheet):
    """Ada is pushed from (1, 0) over an edge with 30 ft below it. It gives the world, and the height of the top."""
    world = World(accept(D6).pack, settings=Settings(rules=rules))
    top = 0 if kind == "pit" else 30
    if kind == "pit":
        world.region("edge", 2, 0, 2, 2, drop=Drop(30))
    elif kind == "floor":
        world.region("ground", 0, 0, 6, 2, floor=0)
        world.region("edge", 0, 0, 2, 2, floor=30)
    elif kind == "hill":
        world.region("edge", 0, 0, 2, 2, high_ground=Face(top=30))
    else:
        world.region("edge", 2, 0, 1, 2, climb=Face(top=30))
    world.token("ada", 1, elevation=top, **{"features": GRAB} | sheet)
    world.move({"ada": (2, 0)}, method="api", dice=(6, 6, 6))
    return world, top


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("kind", ["pit", "hill", "cliff", "floor"], ids="grab-an-edge of a {}".format)
def test_who_holds_on_hangs_on_the_route_and_can_climb_out(kind, rules):
    world, top = over_an_edge(kind, rules)
    world.answer("reaction", "use:grab-an-edge", dice=(20,))
    assert (world.at("ada"), world.hurt, world.asked()) == ((2, 0, top - 5), {}, [])
    assert world.last.prompts == ("ada",)
    assert any(button.kind == "go" for button in world.offer("ada").buttons)
    assert RULE_SETS[rules].began(world.trip("ada"))
    world.act("wave", "ada")
    assert world.at("ada") == (1, 0, top)


@pytest.mark.parametrize(("hands", "die", "holds"), [(1, 9, False), (1, 10, True), (0, 19, False), (0, 20, True)])
def test_only_a_critical_success_needs_no_hand(hands, die, holds):
    world, _top = over_an_edge("pit", free_hands=hands, checks={"dex": 10})
    world.answer("reaction", "use:grab-an-edge", dice=(die, 6, 6, 6))
    assert (bool(world.trip("ada")), world.hurt) == (holds, {} if holds else {"ada": 18})


@pytest.mark.parametrize("sheet", [{"npc": True}, {"checks": {"dex": -12, "acrobatics": -12}}], ids=["NPC", "no hope"])
def test_some_are_not_asked_about_an_edge(sheet):
    world, _top = over_an_edge("pit", **sheet)
    assert (world.hurt, world.asked()) == ({"ada": 18}, [])


@pytest.mark.parametrize(("option", "hurt", "height"), [("use:grab-an-edge", {}, 25), ("no", {"ada": 12}, 0)])
def test_a_pathfinder_climber_who_slips_grabs_at_the_surface_s_own_dc(option, hurt, height):
    world = World(load_pack("pf2e"), settings=Settings(rules="skill"))
    world.region("edge", 2, 0, 1, 2, climb=Face(top=30, dc="12"))
    world.token("ada", 1, elevation=30, features=GRAB)
    world.move({"ada": (2, 0)}, method="api")
    world.answer("reaction", "use:grab-an-edge", dice=(12,))
    world.act("go", "ada", dice=(1,))
    world.answer("reaction", option, dice=(12,))
    assert (world.hurt, world.at("ada")[2]) == (hurt, height)


def test_the_dnd5e_preset_has_the_check_for_water():
    assert (load_pack("dnd5e").falling.water_dc, load_pack("pf2e").falling.water_dc) == (15, 0)


def test_there_is_no_edge_in_the_open_air():
    world = World()
    world.token("ada", 1, elevation=30, features=GRAB)
    world.move({"ada": (1, 0, 0)}, method="hud", dice=(7,))
    assert (world.hurt, world.asked()) == ({"ada": 7}, [])


def test_walking_away_loses_the_edge_and_not_the_damage():
    world, _top = over_an_edge("pit")
    world.move({"ada": (3, 1)}, dice=(6, 6, 6))
    assert (world.at("ada"), world.hurt, world.asked()) == ((3, 1, -30), {"ada": 18}, [])


def test_walking_away_keeps_another_reaction_and_a_stop_is_explained():
    world, _top = over_an_edge("pit", features=GRAB | SLOW_FALL)
    world.move({"ada": (4, 0)})
    (question,) = world.state.questions.values()
    assert [one.option for one in question.buttons if one.option.startswith("use:")] == ["use:slow-fall"]
    assert world.last.notices == ("ada: Is still falling. The question about a reaction must be answered first.",)


@pytest.mark.parametrize(("hp", "to_do"), [(18, ""), (19, "Press Climb to go on.")])
def test_whom_a_fall_brings_down_is_not_told_to_go_on(hp, to_do):
    world, _top = over_an_edge("pit", hp=hp)
    world.move({"ada": (4, 0)}, dice=(6, 6, 6))
    assert [lead.to_do for card in world.last.cards for lead in card.leads] == [to_do]


def test_a_pathfinder_ladder_is_grabbed_at_a_ladders_dc():
    world = World(load_pack("pf2e"), settings=Settings(rules="skill"))
    world.region("ladder", 2, stairs=Stairs(top=120, ladder=True))
    world.token("ada", 1, features=GRAB)
    world.fight(1, "ada")
    world.move({"ada": (3, 0)})
    world.act("fall", "ada")
    (question,) = world.state.questions.values()
    assert question.buttons[0].label.startswith("Grab an Edge (DC 10,")


def test_a_climber_can_grab_hold_again_unless_they_let_go():
    world, _top = over_an_edge("cliff")
    world.answer("reaction", "use:grab-an-edge", dice=(20,))
    world.act("fall", "ada")
    world.answer("reaction", "use:grab-an-edge", dice=(20,))
    assert (world.at("ada"), world.trip("ada").done) == ((2, 0, 25), 25)
    world.act("let-go", "ada", dice=(6, 6))
    assert (world.hurt, world.asked()) == ({"ada": 12}, [])


@pytest.mark.parametrize(("die", "hp", "damage"), [(11, 30, 8 + 4), (10, 30, 17 + 4), (None, 0, 17 + 4)])
def test_a_check_halves_a_fall_into_water_but_not_what_is_in_it(die, hp, damage):
    world = at_a_pit(30, {"falling": D6["falling"] | {"water_dc": 15, "landings": {"water": 0}}}, "water", "4")
    world.token("ada", 1, hp=hp, checks={"athletics": 0, "acrobatics": 4})
    step_in(world, "ada", dice=(*filter(None, [die]), 6, 6, 5))
    assert world.hurt == {"ada": damage}
    workings = " ".join(line.working for card in world.last.cards for line in card.lines)
    assert ("Acrobatics" in workings, "halved" in workings) == (bool(die), die == 11)


def test_odds_count_passive_features_as_the_dice_do():
    pack = accept(D6 | {"features": {"padding": {"label": "Padding", "less": 5}}}).pack
    world = World(pack)
    world.token("ada", 1, hp=4, features={"padding": Owned(), "cat-fall": Owned()})
    falls = [world.act("fall", "ada", form={"distance": "30"}, dice=dice) for dice in product(range(1, 7), repeat=2)]
    dealt = [sum(one.amount for one in outcome.damage) for outcome in falls]
    mean, down = Fraction(sum(dealt), 36), Fraction(sum(amount >= 4 for amount in dealt), 36)
    odds = world.offer("ada", kind="fall", form={"distance": "30"}).buttons[0].odds
    assert [Fraction(chance.exact) for chance in odds] == [mean, down]
    monk = replace(world.characters["ada"], features=world.characters["ada"].features | SLOW_FALL)
    assert chance_down({peril_of(pack, monk, 30).amounts: Fraction(1)}, 4) == down


@pytest.mark.parametrize("seed", range(40))
def test_careless_play_with_reactions_leaves_nobody_in_the_air(seed):
    table = Careless(seed)
    for token, features in zip(WALKERS, (GRAB | SLOW_FALL, GRAB | FEATHER_FALL, GRAB), strict=True):
        table.world.characters[token] = replace(table.world.characters[token], features=features, checks={"dex": 12})
    for _ in range(40):
        table.step()


@pytest.mark.parametrize(
    ("spent", "now", "back"),
    [
        ((1, False), (2, True), False), ((1, False), (2, False), True), ((1, True), (1, True), False),
        ((1, True), (1, False), True), ((2, True), (3, True), True), ((2, False), (1, False), False),
    ],
    ids=str,
)  # fmt: skip
def test_a_reaction_comes_back_when_its_owners_turn_begins(spent, now, back):
    """Each moment is a round, and whether the wizard's turn in it is still to come."""
    world = with_wizard()
    world.token("bo", 1, 2)

    def fall_at(token, number, to_come):
        world.fight(number)
        world.change(combat=replace(world.situation.combat, to_come=("wizard",) * to_come))
        step_in(world, token)

    fall_at("ada", *spent)
    world.answer("reaction", "use:feather-fall")
    fall_at("bo", *now)
    assert bool(world.asked()) == back


@pytest.mark.parametrize(
    ("sheet", "feature", "asked"),
    [
        ({}, "", False), ({"darkvision": True}, "", False), ({"truesight": True}, "devils-sight", False),
        ({"truesight": True}, "", True), ({"blindsight": True}, "", True), ({}, "see-invisibility", True),
    ],
    ids=str,
)  # fmt: skip
def test_an_invisible_faller_is_caught_only_by_a_caster_who_can_see_them(sheet, feature, asked):
    world = with_wizard(features=FEATHER_FALL | ({feature: Owned()} if feature else {}), **sheet)
    retouch(world, "ada", invisible=True)
    step_in(world, "ada")
    assert bool(world.asked()) == asked


@pytest.mark.parametrize(
    ("elevation", "screen", "asked"),
    [
        (0, Screen(0.4, 0.6, 10, solid=True), False), (0, Screen(0.4, 0.6, 3, solid=True), True),
        (30, Screen(0, 0.9, 30, solid=True), False), (10, Screen(0, 0.3, 10, solid=True), True),
        (20, Screen(0, 1, 20), False), (0, Screen(0, 0.8, 0), True), (0, Screen(0, 1, 20), True),
        (-20, Screen(0, 1, -10), True),
    ],
    ids=["behind a hill", "over a bank", "far back on a hill", "near its edge", "upstairs", "on the same floor",
         "under one roof", "falls into view"],
)  # fmt: skip
def test_a_hill_or_a_floor_hides_a_faller_unless_some_of_the_fall_is_in_view(elevation, screen, asked):
    world = with_wizard(x=-4, elevation=elevation)
    retouch(world, "wizard", sightlines=(Sightline(250, 50, (screen,)), Sightline(950, 50)))
    outcome = step_in(world, "ada")
    assert (bool(world.asked()), "a hill or a floor hides ada" in " ".join(outcome.reasons)) == (asked, not asked)


@pytest.mark.parametrize(
    ("feature", "feet", "landing", "damage"),
    [("plumekith", 10, "hard", 2), ("plumekith", 60, "water", 10), ("unbreakable-goblin", 60, "water", 5)],
)
def test_half_the_damage_is_not_half_the_distance(feature, feet, landing, damage):
    pack = load_pack("pf2e")
    softening = softening_of(pack, Character(features={feature: Owned()}))
    assert softening.formula(pack.falling, feet, landing) == Formula(bonus=damage)
