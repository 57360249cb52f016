"""Puts to the GM what a player has written in their climber's form since it was last approved."""

from piton_rules.core.action import claims
from piton_rules.core.action.climber_forms import without_claims
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.model.forms import Button
from piton_rules.model.record import replace
from piton_rules.progress.climber import powers_of, tier_of, tools_on_sheet
from piton_rules.text.messages import _, listed
from piton_rules.text.names import slug

KIND = "claim-form"


def claimed(game: Game, token: str) -> list[str]:
    """Each thing in a form that would do a climber some good, and has not been approved."""
    rules, character = game.pack.progress, game.as_written(token)
    if character.approved is None or not game.situation.settings.approval:
        return []
    form, allowed = character.form, without_claims(rules, character)
    skills = {slug(name): name for name in [rules.catch_skill, *[one.linked for one in rules.powers.values()]] if name}
    gained = powers_of(rules, character) - powers_of(rules, replace(character, form=allowed))
    had = {*allowed.tools, *tools_on_sheet(rules, character)} if form.tools != allowed.tools else set(form.tools)
    found = [_("Climbing skill {skill:+}", skill=form.skill)] if form.skill != allowed.skill else []
    if tier_of(rules, form) > tier_of(rules, allowed):
        found.append(_("Tier {tier}", tier=tier_of(rules, form)))
    found += [_(power.label) for name, power in rules.powers.items() if name in gained]
    found += [_(tool.label) for name, tool in rules.tools.items() if name in form.tools and name not in had]
    linked = [(name, value) for name, value in form.linked.items() if name in skills and value != allowed.linked[name]]
    return found + [f"{_(skills[name])} {value:+}" for name, value in linked]


def read_sheet(game: Game, form: Form, token: str) -> None:
    """A player's dialog goes by their form as written, and claims what is new in it. The GM's goes by the approved."""
    if not game.action.gm and (found := claimed(game, token)):
        game.take_as_written(token)
        form.rests_on.append(replace(game.character(token).form, momentum=0))
        for what in found:
            claims.claim(game, form, token, what)


def buttons_for(game: Game, token: str) -> list[Button]:
    """Some powers are used with no climb, so a form can be put to the GM by itself."""
    found = claimed(game, token)
    label = _("Approve skill and powers") if game.action.gm else _("Ask the GM about skill and powers")
    return [Button(label, KIND, hint=listed(found))] if found else []


def put_to_gm(game: Game, token: str) -> None:
    form, found = Form({}, drawn=False), claimed(game, token)
    form.approvals += found
    game.title = _("Skill and powers")
    if claims.approved(game, form, [token]):
        game.approved_forms.append(token)
        game.say(token, _("Approved: {claims}.", claims=claims.claims_on(form)), "good")
