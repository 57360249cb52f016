"""Items that leave a sheet, are kept on the scene, and come back onto any sheet."""

from piton_rules.core.action.game import Game
from piton_rules.core.world.floors import ground_at
from piton_rules.core.world.ground import SLACK, level_with, spaces_between
from piton_rules.model.character import Gear
from piton_rules.model.outcome import Gain, Loss
from piton_rules.model.place import Spot
from piton_rules.model.record import replace
from piton_rules.model.state import LeftItem
from piton_rules.text.messages import _


def bare(spot: Spot) -> Spot:
    """A place alone, as it is stored."""
    return Spot(spot.x, spot.y, spot.elevation, spot.level)


def keep(game: Game, left: LeftItem) -> None:
    """Take one unit of an item from its owner's sheet, and keep it on the scene."""
    key = f"{game.action.id}-item{len(game.losses)}"
    game.losses.append(Loss(left.owner, left.item, left.name, key))
    game.changes.items[key] = left


def drop(game: Game, token: str, item: Gear, at: Spot) -> None:
    """An item falls from a token's sheet, and lies at a spot."""
    keep(game, LeftItem(item.name, token, item.id, bare(at)))
    clear_away(game, token)


def clear_away(game: Game, token: str) -> None:
    """Only so many things lie on one scene. The GM is told of each that is lost for good."""
    lying = [(key, one) for key, one in game.items().items() if not one.tied]
    for key, one in lying[: max(0, len(lying) - game.pack.equipment.most_lying)]:
        game.changes.items[key] = None
        if key in game.state.items:
            game.say(
                token, _("Has lain longest, and is now lost for good: {item}.", item=one.name), "note", secret=True
            )


def hand_over(game: Game, key: str, token: str) -> None:
    """Put a kept item on a token's sheet."""
    left = game.items()[key]
    game.changes.items[key] = None
    if left.item:
        game.gains.append(Gain(token, left.name, key))


def is_beside(game: Game, token: str, here: Spot, there: Spot) -> bool:
    """Whether a token at one spot can reach something at another."""
    size, mine = game.situation.scene.grid_size, game.token(token)
    apart = max(
        there.x - here.x - mine.width, here.x - there.x - size, there.y - here.y - mine.height, here.y - there.y - size
    )
    if apart / size + 1 > game.pack.in_six.reach + 0.55:
        return False
    if abs(here.elevation - there.elevation) <= game.situation.scene.grid_distance / 2 + SLACK:
        return here.level == there.level or not (here.level and there.level)
    if spaces_between(game, here, there) > 0.5:
        return False
    # The ground may have been raised or lowered since, and the thing with it.
    ground = ground_at(game, token, replace(here, elevation=max(here.elevation, there.elevation)), falling=True)
    region = game.situation.regions.get(ground.route)
    return bool(region and region.solid) and level_with(ground.elevation, here.elevation)


def lying_by(game: Game, token: str, here: Spot) -> list[str]:
    return [key for key, one in game.items().items() if not one.tied and is_beside(game, token, here, one.at)]


def disown(game: Game) -> None:
    """The scene is a duplicate, and its items are the original's. Ropes hang on, but pulling one up gives nothing."""
    for key, one in game.items().items():
        game.changes.items[key] = replace(one, item="") if one.tied else None
