"""`piton fall --use`: one reaction, chosen beforehand."""

from copy import copy
from dataclasses import replace

from piton_rules import solo
from piton_rules.core.climber.softening import features_of
from piton_rules.core.falling import reactions
from piton_rules.model.character import Character
from piton_rules.model.features import Owned
from piton_rules.model.forms import Action
from piton_rules.model.pack import Pack
from piton_rules.model.place import Spot
from piton_rules.model.situation import Token
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _
from piton_rules.text.names import known, slug
from piton_service.cli.solo import Solo

FRIEND = "friend"


def reaction_named(pack: Pack, character: Character, typed: str) -> str:
    """The key of a reaction that the character has, or that somebody else could use for them."""
    if (passive := pack.features.get(slug(typed))) and passive.use == "passive":
        problem = _("{feature} is no reaction: it counts by itself for an --actor who has it", feature=_(passive.label))
        raise BadInputError("--use", problem)
    key = known(typed, [key for key, one in pack.features.items() if one.use == "reaction"], "--use")
    label = _(pack.features[key].label)
    if pack.features[key].needs == "edge":
        raise BadInputError("--use", _("{feature} needs an edge, and this fall has none", feature=label))
    if key not in features_of(pack, character, "reaction") and not pack.features[key].reach:
        raise BadInputError("--use", _("it needs an --actor who can use {feature}", feature=label))
    return key


def with_only(pack: Pack, character: Character, reaction: str) -> Character:
    """A character with their passive features, and no reaction but one."""
    passive = {key: one for key, one in character.features.items() if pack.features[key].use == "passive"}
    chosen = {reaction: character.features.get(reaction, Owned())} if reaction else {}
    return replace(character, features=passive | chosen)


def bring_a_caster(player: Solo, reaction: str) -> None:
    """Hand the reaction to a friend who stands beside the faller."""
    tokens, sheet = player.situation.tokens, player.character
    friend = Token(_("A friend"), Spot(-tokens[solo.TOKEN].width, 0), actor=FRIEND)
    player.situation = replace(player.situation, tokens={**tokens, FRIEND: friend})
    player.others = {FRIEND: Character(features={reaction: Owned()})}
    player.character = with_only(player.pack, sheet, "")


def answer_after(player: Solo, fall: Action, reaction: str) -> Action | None:
    """Play a fall that waits for the reaction, and give the answer that uses it. Any other fall is left unplayed."""
    if not reaction or not copy(player).act(fall).changes.questions:
        return None
    (question,) = player.act(fall).changes.questions
    return Action("answer", question=question, option=reactions.USE + reaction)


def counting(pack: Pack, reaction: str) -> Pack:
    """The pack in which a reaction applies by itself, so that odds count it."""
    if not reaction:
        return pack
    feature = pack.features[reaction]
    if feature.dc:
        raise BadInputError("--use", _("odds cannot count {feature}, which takes a check", feature=_(feature.label)))
    return replace(pack, features=pack.features | {reaction: replace(feature, use="passive")})
