"""A card leads with one line for each character: what happened to them, and what they must do now.

A line is made of the gists of all that was said of its character. The gravest go in first, while the card has room.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from piton_rules.core.action import conditions, turns
from piton_rules.core.action.game import Game
from piton_rules.core.action.gists import Gist, Rank
from piton_rules.core.travel import gate, trips
from piton_rules.model.forms import Line, Tone
from piton_rules.model.outcome import Lead
from piton_rules.model.state import Question, Trip
from piton_rules.text.messages import N_, _, ngettext, stress_in

CARD_WORDS, PARTY = 80, 5
"""All that a card shows of a party before it is unfolded, with its buttons. A larger party gets room in proportion."""
LINE_WORDS, CROWDED_LINE_WORDS, CROWD = 20, 10, 3
"""Only harm makes a line longer than this."""
FRAME_WORDS, TOOL_WORDS, MORE_WORDS = 8, 4, 2
"""The message's heading with Undo and Redo; the buttons for one fall or one lost item; and "+2 more"."""

_ASKED = {
    "escape": N_("Must find a way out."),
    "save": N_("Must save."),
    "catch": N_("Must catch hold."),
    "reaction": N_("May react."),
    "leap": N_("May leap."),
}
_TONES: tuple[Tone, ...] = ("plain", "good", "note", "bad")


def _words(*texts: str) -> int:
    return len(" ".join(texts).split())


def _is_halted(game: Game, token: str) -> bool:
    """Whether a character's sheet keeps them where they are, or will once this action's damage is on it."""
    character, hurt = game.character(token), sum([one.amount for one in game.damage if one.token == token])
    goes_down = character.hp is not None and hurt >= character.hp
    return goes_down or "stopped" in character.postures.values() or bool(gate.cannot_move(game, token))


def _going_on(game: Game, token: str, trip: Trip, *, crowded: bool) -> str:
    if conditions.is_stuck(game, token):
        return _("Must get free.")
    perched = trips.perched(trip) and not trips.only_steps_off(trip)
    idle = trip.stage == "queued" or token in game.keeping_on or perched or conditions.is_slung(game, token)
    if idle or conditions.pinned(game, token) or (game.has_sheet(token) and _is_halted(game, token)):
        return ""
    if turns.why_spent(game, token):
        return _("Climb next turn.") if crowded else _("Goes on next turn.")
    return _("Press Climb.") if crowded else _("Press Climb to go on.")


def _has_just_saved(game: Game, token: str) -> bool:
    answered = game.state.questions.get(game.action.question)
    return bool(answered and (answered.kind, answered.token) == ("save", token))


def _to_do(game: Game, token: str, *, for_gm: bool, crowded: bool) -> str:
    """What a character must do now. A question for the GM says for itself that it is waited on."""
    if game.token(token).npc and not for_gm:
        return ""
    if token in game.to_do:
        return game.to_do[token]
    asked = game.asked(token).values()
    own = [one for one in asked if (for_gm or not one.secret) and not all(button.gm for button in one.buttons)]
    here = [one for one in own if one.thread == game.thread and one.secret == for_gm]
    if own and not here:  # It is asked on another card, which says so.
        return ""
    if here and here[-1].kind == "save" and _has_just_saved(game, token):
        return _("One more save.")
    if here:
        return _(_ASKED.get(here[-1].kind, N_("Must choose.")))
    if any(one.halts or one.kind in trips.TRIP_QUESTIONS for one in asked):
        return _("Waits for the GM.") if all(one.secret for one in asked) and not for_gm else ""
    trip = game.trip(token)
    return _going_on(game, token, trip, crowded=crowded) if trip else ""


@dataclass
class _Draft:
    """One character's line, while it is being filled."""

    lines: list[Line]
    gists: list[Gist]
    to_do: str
    shown: dict[int, str]
    """The words for each gist that is in, by its place."""

    def rank(self, place: int) -> Rank:
        return self.gists[place].rank or Rank.COLOUR

    def left_out(self, least: Rank) -> list[int]:
        return [place for place in range(len(self.gists)) if place not in self.shown and self.rank(place) >= least]

    def words(self) -> int:
        more = MORE_WORDS * bool(self.left_out(Rank.HARM))
        return _words(self.lines[0].who, *self.shown.values(), self.to_do) + more

    def in_brief(self, places: Iterable[int]) -> dict[int, str]:
        return {place: self.gists[place].short or self.gists[place].text for place in places}

    def lead(self) -> Lead:
        texts, first = [text for _place, text in sorted(self.shown.items())], self.lines[0]
        if more := len(self.left_out(Rank.HARM)):
            texts.append(ngettext("+{count} more.", "+{count} more.", more))
        tone = max([line.tone for line in self.lines], key=_TONES.index)
        stress = tuple([words for text in texts for words in stress_in(text)])
        return Lead(first.token, first.who, " ".join(texts), tone, stress, self.to_do)


def _draft(lines: list[Line], said: Iterable[Gist], to_do: str) -> _Draft:
    """A line with what it cannot do without: its gravest gist, and any notice."""
    latest: dict[str, Gist] = {}
    for gist in said:
        latest.pop(gist.topic or gist.text, None)
        latest[gist.topic or gist.text] = gist
    draft = _Draft(lines, list(latest.values()), to_do, {})
    gravest = sorted(range(len(latest)), key=draft.rank)[-1:]
    draft.shown = draft.in_brief([*gravest, *draft.left_out(Rank.NOTICE)])
    return draft


def _fill(drafts: Sequence[_Draft], room: int, longest: int) -> None:
    """Add the other gists in brief, by rank and in turns. Then add the colour, and last say things in full."""
    room -= sum([draft.words() for draft in drafts])

    def add(draft: _Draft, texts: dict[int, str], rank: Rank) -> None:
        nonlocal room
        before, had = draft.shown, draft.words()
        draft.shown = before | texts
        now = draft.words()
        if now > had and (now - had > room or (rank < Rank.PLACE and now > longest)):
            draft.shown = before
        else:
            room -= now - had

    turn, waiting = Counter[tuple[int, Rank]](), []
    for number, draft in enumerate(drafts):
        for place in draft.left_out(Rank.PLAIN):
            turn[number, draft.rank(place)] += 1
            waiting.append((-draft.rank(place), turn[number, draft.rank(place)], number, place))
    for _rank, _turn, number, place in sorted(waiting):
        add(drafts[number], drafts[number].in_brief([place]), drafts[number].rank(place))
    whole = [draft for draft in drafts if not draft.left_out(Rank.PLAIN)]
    for draft in whole:
        add(draft, draft.in_brief(draft.left_out(Rank.COLOUR)), Rank.COLOUR)
    for draft in whole:
        add(draft, {place: draft.gists[place].text for place in draft.shown}, Rank.COLOUR)


def _question_words(question: Question) -> int:
    """With the GM's Dismiss."""
    fields = [
        text for one in question.fields for text in (one.label, one.hint, *[choice.label for choice in one.choices])
    ]
    return _words(question.who, question.text, *fields, *[button.label for button in question.buttons]) + 1


def leads(
    game: Game, title: str, lines: dict[int, Line], questions: Iterable[Question], *, for_gm: bool
) -> tuple[Lead, ...]:
    """The leads of a card that has these lines, each under its place in `game.lines`, and asks these questions."""
    places: dict[str, list[int]] = {}
    for place, line in lines.items():
        places.setdefault(line.token, []).append(place)
    # Where the game system rolls, each of a party has an action of their own, and all go on the one card.
    party = {*places, *[token for token, trip in game.trips().items() if trip.thread == game.thread]}
    crowded = len(party) >= CROWD
    drafts = [
        _draft(
            [lines[place] for place in own],
            [gist for place in own for gist in game.gists[place]],
            _to_do(game, token, for_gm=for_gm, crowded=crowded),
        )
        for token, own in places.items()
    ]
    tools = [*{one.token for one in game.damage if one.fall}, *[one.token for one in game.losses]]
    taken = sum([TOOL_WORDS + _words(game.token(token).name) for token in tools if token in places])
    taken += FRAME_WORDS + _words(title) + sum(map(_question_words, questions))
    room = CARD_WORDS * max(PARTY, len(drafts)) // PARTY - taken
    _fill(drafts, room, CROWDED_LINE_WORDS if crowded else LINE_WORDS)
    return tuple([draft.lead() for draft in drafts])
