"""What follows from the answer about a reaction to a fall."""

from piton_rules.core.action import turns
from piton_rules.core.action.checks import Degree, roll_check
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber import recharging
from piton_rules.core.falling import edges, reactions
from piton_rules.core.falling.fall_damage import deal_damage, would_hurt
from piton_rules.core.travel import coming_off, trips
from piton_rules.model.features import Feature, Owned
from piton_rules.model.outcome import Use
from piton_rules.model.record import replace
from piton_rules.model.state import Fall, Question
from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import _, listed


def _chosen(game: Game, question: Question, form: Form, key: str, falls: list[Fall]) -> list[Fall]:
    """The falls that a reaction is for."""
    feature = reactions.as_owned(game, question.token, key)
    if not feature.reach or not question.fields:
        return falls
    ticked = {one.name for one in question.fields if form.check(one.name, one.label, bool(one.value))}
    chosen = [fall for fall in falls if fall.token in ticked]
    if not 0 < len({fall.token for fall in chosen}) <= feature.targets:
        problem = _(
            "Tick whom it is for. {feature} can help at most {most}.", feature=_(feature.label), most=feature.targets
        )
        raise RefusedError(problem)
    return chosen


def _spend(game: Game, token: str, feature: Feature, owned: Owned, moment: str) -> None:
    """One reaction is all that a token has for those who fell together, and until its next turn."""
    turns.react(game, token)
    if owned.item:
        game.uses.append(Use(token, owned.item, _(feature.label)))
    for key, question in list(game.questions.items()):
        if reactions.is_about(question, moment):
            game.ask(replace(question, falls=tuple([_past(fall, token) for fall in question.falls])), key)


def _past(fall: Fall, token: str) -> Fall:
    return replace(fall, asked=(*fall.asked, token))


def _degree(game: Game, token: str, key: str, chosen: list[Fall]) -> Degree | None:
    """Say what is used, and make any check. None is a failure."""
    feature = game.pack.features[key]
    label, need = _(feature.label), reactions.check_for(game, token, key, chosen[0])
    if need:
        checked = roll_check(game, need, reactions.degrees_of(feature))
        if checked.degree >= reactions.degree_needed(game, feature, chosen[0]):
            game.say(token, _("{feature} succeeds.", feature=label), "good", checked.working)
            return checked.degree
        no_hand = _("{feature} fails, for want of a free hand.", feature=label)
        told = no_hand if checked.degree == Degree.SUCCESS else _("{feature} fails.", feature=label)
        game.say(token, told, "bad", checked.working)
        return None
    if all(fall.token == token for fall in chosen):
        game.say(token, _("Uses {feature}.", feature=label), "good")
    else:
        names = listed(
            game.token(one.token).name if game.token(token).secret else game.name(one.token) for one in chosen
        )
        game.say(token, _("Uses {feature} for {names}.", feature=label, names=names), "good")
    return Degree.SUCCESS


def _use(game: Game, question: Question, form: Form, key: str, falls: list[Fall]) -> list[Fall]:
    """Use a reaction, and give the falls as it leaves them."""
    token = question.token
    if not any(key in reactions.usable(game, token, fall) for fall in falls):
        game.say(token, _("Can no longer use that reaction."), "note")
        return falls
    falls = [replace(fall, reacted=True) if fall.token == token else fall for fall in falls]
    covered = [fall for fall in falls if key in reactions.usable(game, token, fall)]
    feature, owned = game.pack.features[key], reactions.usable(game, token, covered[0])[key]
    chosen = _chosen(game, question, form, key, covered)
    _spend(game, token, feature, owned, chosen[0].moment)
    degree = _degree(game, token, key, chosen)
    recharging.use_up(game, token, key)
    if degree is None:
        return falls
    used = {key: replace(owned, critical=degree == Degree.CRITICAL)}
    softened = [replace(fall, used=fall.used | used) for fall in chosen]
    if feature.needs == "edge":
        softened = [so_far for so_far in [edges.hang(game, fall) for fall in softened] if would_hurt(game, so_far)]
        trip = trips.own_trip(game, token)
        trips.show_progress(game, token, trip, trip.done)
    return [*softened, *[fall for fall in falls if fall not in chosen]]


def answer_reaction(game: Game, question: Question, form: Form) -> None:
    option, falls = game.action.option, [fall for fall in question.falls if fall.token in game.situation.tokens]
    game.title = game.title or _("Fall")
    game.need([question.token, *[fall.token for fall in falls]])
    if option.startswith(reactions.USE):
        falls = _use(game, question, form, option.removeprefix(reactions.USE), falls)
    for fall in falls:
        if option == "spare":
            game.say(fall.token, _("It is not a fall, and does no damage."), "note")
            continue
        if option == "skip":
            deal_damage(game, fall)
        else:
            game.falling.append(_past(replace(fall, drags=""), question.token))
        coming_off.pull_on_belayer(game, fall)
