"""Small worlds under the progress rules."""

from dataclasses import replace

from piton_rules.model.place import Face
from piton_rules.model.progress import ClimberForm
from tests.rules.world import World


def form(*powers, skill=5, tier=3, **rest):
    return ClimberForm(skill=skill, tier=tier, powers=powers, **rest)


def cliff(*powers, traits="natural-rock, slippery", top=30, elevation=0, face=None, pack=None, **sheet):
    """Climber "a" beside a face of DC 10, with skill 5."""
    world = World(pack)
    world.region("cliff", 1, 0, 1, 4, climb=Face("progress", traits=traits, top=top, **face or {}))
    world.token("a", 2 if elevation else 0, elevation=elevation, **{"form": form(*powers), **sheet})
    return world


def giant(*powers):
    """Climber "a" beside a targeted giant that is 15 ft tall."""
    world = World(targets=("giant",))
    world.token("a", 0, form=form(*powers))
    world.token("giant", 1, squares=3, npc=True)
    return world


def go(world, *dice, token="a", way="check", **details):
    return world.act("go", token, option=way, dice=dice, **details)


def figures(world):
    return world.last.results[0].values


def height(world, token="a"):
    return world.at(token)[2]


def buttons(world, token="a", **details):
    return {button.label: button for button in world.offer(token, **details).buttons}


def said(world, token="a", **details):
    return " ".join(line.text for line in world.offer(token, **details).lines)


def ruled(pack, **values):
    return replace(pack, progress=replace(pack.progress, **values))
