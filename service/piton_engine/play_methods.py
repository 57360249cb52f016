"""The methods that every table uses: hello, offer, act and ping."""

from collections import abc
from dataclasses import field
from typing import Any

from pydantic_core import to_json

from piton_engine import unchanged
from piton_engine.house.accept import accept_stored
from piton_engine.house.model import HouseRules
from piton_engine.house.own_rules import core_pack_for, world_pack
from piton_engine.protocol.faults import VersionError
from piton_engine.protocol.rpc import Method, Session
from piton_engine.sheets.catalog import profile_for
from piton_engine.sheets.model import Mapping, Reading, Sheet
from piton_engine.sheets.profile import Profile
from piton_engine.sheets.reader import character
from piton_engine.version import PROTOCOL, VERSION
from piton_rules import play
from piton_rules.model.character import Character
from piton_rules.model.forms import Action, Offer
from piton_rules.model.outcome import DiceSource, Outcome
from piton_rules.model.place import Spot
from piton_rules.model.record import Record, record, replace
from piton_rules.model.situation import Situation, Token
from piton_rules.model.state import FORMAT
from piton_rules.text.errors import NeedSheetsError, PitonError
from piton_rules.text.messages import _

QUICK_TOKENS = 3


@record
class Hello(Record):
    """Opens a connection. Sending it again changes the connection's house rules, mapping or language."""

    protocol: int
    key: str = ""
    """The service demands its key. The engine alone has none."""
    system: str = ""
    """The game system's id."""
    house: HouseRules | None = None
    mapping: Mapping | None = None
    """The GM's own map of the sheet, which replaces the game system's profile."""
    language: str = ""
    """A tag such as "de" or "pt-BR". Answers are in that language from this one on, or in English if Piton lacks it."""
    rules: str = ""
    """The world's rule set. If the game system's preset is for it, that preset lies under the house rules."""


@record
class Welcome(Record):
    """The answer to hello."""

    protocol: int
    version: str
    reading: Reading
    problems: tuple[str, ...] = ()
    """Why the house rules or the mapping were set aside, if they were."""


@record
class Request(Record):
    """The parameters of `act` and `offer`."""

    situation: Situation
    action: Action
    sheets: dict[str, Sheet] = field(default_factory=dict)
    """Keyed by token."""
    dice: DiceSource = field(default_factory=DiceSource)


@record
class Offered(Record):
    """The answer to `offer`: a form, or the sheets that must be sent first."""

    offer: Offer | None = None
    need_sheets: tuple[str, ...] = ()


@record
class Nothing(Record):
    """No parameters, or no result."""


class Characters(abc.Mapping[str, Character]):
    """A request's sheets, each read when the rules first look at it."""

    def __init__(self, profile: Profile, sheets: abc.Mapping[str, Sheet]) -> None:
        self._profile = profile
        self._sheets = sheets
        self._read: dict[str, Character] = {}

    def __getitem__(self, token: str) -> Character:
        if token not in self._read:
            self._read[token] = character(self._profile, self._sheets[token])
        return self._read[token]

    def __contains__(self, token: object) -> bool:
        return token in self._sheets

    def __iter__(self) -> abc.Iterator[str]:
        return iter(self._sheets)

    def __len__(self) -> int:
        return len(self._sheets)


def check_protocol(protocol: int) -> None:
    """Refuse another protocol, saying which side is behind."""
    both = {"theirs": protocol, "ours": PROTOCOL}
    if protocol > PROTOCOL:
        raise VersionError(
            _("The module speaks protocol {theirs} and the service {ours}. Update the Piton service.", **both)
        )
    if protocol < PROTOCOL:
        raise VersionError(
            _("The module speaks protocol {theirs} and the service {ours}. Update the Piton module in Foundry.", **both)
        )


def check_format(stored: int) -> None:
    """Refuse state that a later Piton wrote."""
    if stored > FORMAT:
        raise VersionError(
            _(
                "A newer Piton saved this scene (format {theirs}; this service reads {ours}). "
                "Update the Piton service.",
                theirs=stored,
                ours=FORMAT,
            )
        )


def hello(session: Session, params: Hello) -> Welcome:
    """Show the key, and choose the game system, house rules and language. It must be the first message."""
    problems = []
    session.system = params.system
    session.chosen = unchanged.hashed(to_json([VERSION, params.system, params.rules, params.house, params.mapping]))
    try:
        session.pack = world_pack(accept_stored(params.house), params.system, params.rules)
    except PitonError as error:
        session.pack = world_pack(accept_stored(None), params.system, params.rules)
        problems.append(set_aside("house", error))
    try:
        session.profile = profile_for(params.system, params.mapping)
    except PitonError as error:
        session.profile = profile_for(params.system, None)
        problems.append(set_aside("mapping", error))
    session.profile = session.profile.under(session.pack)
    return Welcome(PROTOCOL, VERSION, session.profile.reading, tuple(problems))


def set_aside(part: str, error: PitonError) -> str:
    """Tell the GM that play goes on without one part of hello."""
    if part == "house":
        return _("The house rules are set aside, and the core rules apply. {reason}", reason=error)
    return _("The sheet mapping is set aside. {reason}", reason=error)


def offer(session: Session, params: Request) -> Offered:
    """List what can be done now, as a form with the odds on its buttons. It rolls nothing."""
    check_format(params.situation.state.format)
    characters = Characters(session.profile, params.sheets)
    try:
        shown = play.offer(session.pack, params.situation, characters, params.action)
    except NeedSheetsError as error:
        return Offered(need_sheets=tuple(error.tokens))
    return Offered(replace(shown, digest=unchanged.with_hashes(shown.digest, _hashes(session, params))))


def _hashes(session: Session, params: Request) -> list[str]:
    return unchanged.hashes(session, params.situation, params.action, params.sheets)


def _without_needless_digest(session: Session, params: Request) -> Request:
    if params.action.digest and unchanged.are_in(params.action.digest, _hashes(session, params)):
        return replace(params, action=replace(params.action, digest=""))
    return params


def act(session: Session, params: Request) -> Outcome:
    """Judge one action. The same request always gives the same outcome."""
    check_format(params.situation.state.format)
    characters = Characters(session.profile, params.sheets)
    return play.act(session.pack, params.situation, characters, params.action, params.dice)


def ping(session: Session, params: Nothing) -> Nothing:
    """Check that the service is still there. Browsers cannot send ping frames."""
    return params


def _is_quick(session: Session, params: Request) -> bool:
    """Only a small action under the core rules is quick.

    House rules can define rows of thousands of dice, and each climber may make dozens of checks in one action.
    """
    action = params.action
    involved = max(len({*action.tokens, *params.situation.state.climbers}), len(action.moves))
    # Checking a digest, and asking for or giving approval, work out the odds of the whole dialog.
    asked = params.situation.state.questions.get(action.question)
    odds = action.digest or (action.form and not action.gm) or (asked and asked.kind == "approve")
    return session.pack is core_pack_for(session.system) and involved <= QUICK_TOKENS and not odds


_EXAMPLE = Request(
    Situation({"ana": Token("Ana", Spot(0, 0, 40), actor="Actor.ana")}),
    Action("fall", tokens=("ana",), form={"distance": "40 ft"}, gm=True),
    {"ana": Sheet("character", {"hp": 12})},
    DiceSource(values=(9, 4)),
)
HELLO = Method("hello", Hello, Welcome, hello, Hello(PROTOCOL, "the-key", "dnd5e"))
METHODS: tuple[Method[Any, Any], ...] = (
    HELLO,
    Method("offer", Request, Offered, offer, _EXAMPLE),
    Method("act", Request, Outcome, act, _EXAMPLE, _is_quick, prepare=_without_needless_digest),
    Method("ping", Nothing, Nothing, ping, Nothing(), lambda session, params: True),
)
