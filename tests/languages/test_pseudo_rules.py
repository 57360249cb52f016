"""The rules in a made-up language: all that they show is translated, and nothing else changes."""

from copy import copy
from dataclasses import replace
from random import Random

import pytest

from piton_engine import languages
from piton_engine.packs import core_pack
from piton_rules import play
from piton_rules.model.character import Gear
from piton_rules.model.place import Face, Passage
from piton_rules.model.record import Record
from piton_rules.text.messages import ENGLISH, translated_by
from tests.languages.pseudo import TAG, in_english, pseudo, with_english, write_catalogue
from tests.progress import test_random_climbs
from tests.progress.cliffs import cliff, form
from tests.rules import test_random_games
from tests.rules.world import World, only_fails

PACK = core_pack()
SHOWN = {
    "title",
    "fold",
    "text",
    "label",
    "hint",
    "who",
    "working",
    "stress",
    "to_do",
    "answer",
    "gm_text",
    "gm_title",
    "summary",
    "note",
    "shown",
    "reason",
    "reasons",
    "refused",
}
"""The names of the fields that people read."""
KEPT_IN_ENGLISH = {"step", "rest", "rolls"}
"""These hold English words that are translated only when shown, as a roll's label is when the table is asked for it."""
NAMES = [*"abcde", "giant", "Torch", "Bow", "Pitons", "Rope"]
"""What these games call their tokens and items. `played` gives the regions' names."""


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(languages, "LOCALE", tmp_path_factory.mktemp("locale"))
        write_catalogue(languages.LOCALE)
        return languages.catalogue.__wrapped__(TAG)


def leaves(node, path=()):
    """Each plain value of a reply, with the names of the fields that lead to it."""
    if node is None or isinstance(node, str | int | float):
        return [(path, node)]
    if isinstance(node, Record):
        return [leaf for name in node.__dataclass_fields__ for leaf in leaves(getattr(node, name), (*path, name))]
    return [leaf for entry in (node.items() if isinstance(node, dict) else node) for leaf in leaves(entry, path)]


def played(catalogue, game):
    """The leaves of every offer and outcome of a game, and the names of its regions."""
    found, regions = [], set()

    def watched(call):
        def answer(pack, situation, *rest):
            reply = call(pack, situation, *rest)
            found.extend(leaves(reply))
            regions.update(situation.regions)
            return reply

        return answer

    with pytest.MonkeyPatch.context() as patch, translated_by(catalogue):
        patch.setattr(play, "act", watched(play.act))
        patch.setattr(play, "offer", watched(play.offer))
        game()
    return found, regions


def check(catalogue, game):
    """Play a game in both languages and compare the two. Returns all that was shown in the made-up one."""
    (english, regions), (translated, _) = played(ENGLISH, game), played(catalogue, game)
    shown = {text for path, text in translated if path[-1] in SHOWN and KEPT_IN_ENGLISH.isdisjoint(path)}
    shown |= {catalogue.gettext(text) for path, text in translated if path[-2:] == ("rolls", "label")}
    left = with_english(shown, [*NAMES, *regions])
    assert not left, "\n".join(["English is left in:", *left])
    for (path, wanted), (_, value) in zip(english, translated, strict=True):
        assert (in_english(value) if path[-1] in SHOWN else value) == wanted, path
    return " ".join(shown)


def press_everything(world, token, depth):
    """Press each button that a token is offered or anybody is asked, and then each that follows, to this depth."""
    offered = world.offer(token).buttons
    presses = [(one.kind, token, {"option": one.option, "form": {"overrule": bool(one.refused)}}) for one in offered]
    for key, question in world.state.questions.items():
        ticks = [one.name for one in question.fields if one.type in ("check", "radio")]
        answer = {"question": key, "form": {name: index < question.count for index, name in enumerate(ticks)}}
        presses += [("answer", question.token, {"option": one.option, **answer}) for one in question.buttons]
    for seed, (kind, who, details) in enumerate(presses if depth else ()):
        if kind != "climber-form":
            (after := copy(world)).act(kind, who, seed=seed, **details)
            press_everything(after, token, depth - 1)


@pytest.mark.parametrize("games", [test_random_games, test_random_climbs], ids=["in-six", "progress"])
@pytest.mark.parametrize("seed", range(2))
def test_a_random_game(made_up, games, seed):
    def game():
        random = Random(seed)
        world = games.build(random)
        for _ in range(200):
            games.play_one(world, random)

    check(made_up, game)


@pytest.mark.parametrize("row", PACK.rows)
def test_a_row_and_its_questions(made_up, row):
    terrain, stat = row.split(".")
    caving = terrain in PACK.cave.terrains

    def game():
        world = World()
        obstacle = {"passage": Passage(terrain)} if caving else {"climb": Face(angle=terrain, top=60)}
        world.region("obstacle", 1, -1, 4 if caving else 1, 3, **obstacle)
        world.token("a", 0, scores=only_fails(stat), gear=(Gear("torch", "Torch"),))
        world.token("b", 0, 1)
        world.token("c", -2, npc=True)
        world.move({"a": (6, 0)})
        chance = PACK.table("cave" if caving else "climb").terrains[terrain].chance["full"]
        world.act("go", "a", option="full", dice=[6, 10] if chance > 0 else [10])
        press_everything(world, "a", 2)

    assert pseudo(PACK.rows[row].text) in check(made_up, game)


@pytest.mark.parametrize("power", PACK.progress.powers)
def test_a_power(made_up, power):
    needs = PACK.progress.powers[power].needs
    own = form(*filter(None, (power, needs)), skill=9, outside=("wall-kick",), linked={"athletics": 9})

    def game():
        for traits, elevation in (("tree, slippery", 0), ("motion, wet-climber", 30)):
            face = {"rigging": True, "overhang": power == "underpass"}
            world = cliff(traits=traits, elevation=elevation, face=face, form=own, gear=(Gear("bow", "Bow"),))
            world.token("b", 0, 1, form=replace(own, powers=()), gear=(Gear("pitons", "Pitons"),))
            press_everything(world, "a", 1)
            world.act("go", "a", option="check", dice=[12])
            world.fight()
            press_everything(world, "a", 2)
            press_everything(world, "b", 1)

    check(made_up, game)


def test_a_message_that_the_catalogue_lacks_is_noticed(made_up, monkeypatch):
    monkeypatch.delitem(made_up._catalog, "Keep climbing")
    with pytest.raises(AssertionError, match="Keep climbing"):
        check(made_up, lambda: cliff().offer("a"))
