"""Small worlds under the games' own rules."""

from dataclasses import replace

from piton_engine.house.accept import accept
from piton_engine.house.overlay import merged
from piton_engine.house.presets import presets
from piton_rules import play, solo
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource, GameRoll
from piton_rules.model.place import Face, Passage
from piton_rules.model.situation import Settings
from tests.rules.world import World


def pack_of(game, **overlay):
    return accept(merged(presets()[game].overlay, overlay)).pack


def hero(game, bonus=None, **sheet):
    """A sheet that succeeds at the usual wall on a 5 in fifth edition, and on a 10 in Pathfinder."""
    bonus = {"dnd5e": 5, "pf2e": 10}[game] if bonus is None else bonus
    speed = {"dnd5e": 30, "pf2e": 25}[game]
    return {"checks": {"athletics": bonus, "acrobatics": bonus}, "speed": speed, **sheet}


def tower(game, top=30, face=None, elevation=0, pack=None, tokens="a", **sheet):
    """Climbers beside a wall."""
    world = World(pack or pack_of(game), settings=Settings("skill"))
    world.region("tower", 1, 0, 1, 4, climb=Face(top=top, **face or {}))
    for row, token in enumerate(tokens):
        world.token(token, 2 if elevation else 0, row, elevation=elevation, **hero(game, **sheet))
    return world


def tunnel(game, size="choke", passage=None, pack=None, tokens="a", **sheet):
    """Cavers who have walked into a passage of 20 ft, and wait at its mouth if they need a check."""
    world = World(pack or pack_of(game), settings=Settings("skill"))
    world.region("tunnel", 1, 0, 4, 1, passage=Passage(size, **passage or {}))
    for place, token in enumerate(tokens):
        world.token(token, -place, **hero(game, **sheet))
    if tokens:
        world.move(dict.fromkeys(tokens, (6, 0)))
    return world


def go(world, *dice, way="check", tokens="a", **details):
    return world.act("go", *tokens, option=way, dice=dice, **details)


def by_the_game(world, action, *totals):
    """Play an action in which the game system rolls. Each total is (token, check, total)."""
    dice = DiceSource(game_rolls=tuple(GameRoll(*one) for one in totals), ask_game=True)
    action = replace(action, id=f"a{next(world.ids)}", gm=True)
    world.last = play.act(world.pack, world.facts(), world.characters, action, dice)
    if not world.last.need_check:
        world.situation = solo.after(world.situation, world.last)
    return world.last


def keep(*tokens, **form):
    return Action("go", tokens=tokens, option="keep", form=form)


def height(world, token="a"):
    return world.at(token)[2]


def buttons(world, tokens="a", **details):
    return {button.label: button for button in world.offer(*tokens, **details).buttons}


def odds(button):
    return {chance.key: chance.exact for chance in button.odds}


def check(world, token="a", **details):
    """The dialog's summary of a token's check."""
    return next(group.summary for group in world.offer(token, **details).groups if group.id == token)
