"""The methods that every table uses: hello, offer, act and ping."""

from collections.abc import Iterator, Mapping
from typing import Any

from piton_engine.house.api import pack_for
from piton_engine.packs import core_pack
from piton_engine.protocol.faults import VersionError
from piton_engine.protocol.messages import Hello, Nothing, Offered, Request, Welcome
from piton_engine.protocol.rpc import Method, Session
from piton_engine.sheets.api import Profile, character, profile_for
from piton_engine.sheets.model import Sheet
from piton_engine.version import PROTOCOL, VERSION
from piton_rules import play
from piton_rules.model.character import Character
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource, Outcome
from piton_rules.model.place import Spot
from piton_rules.model.situation import Situation, Token
from piton_rules.model.state import FORMAT
from piton_rules.text.errors import NeedSheetsError, PitonError

QUICK_TOKENS = 3


class Characters(Mapping[str, Character]):
    """A request's sheets, each read when the rules first look at it."""

    def __init__(self, profile: Profile, sheets: Mapping[str, Sheet]) -> None:
        self._profile = profile
        self._sheets = sheets
        self._read: dict[str, Character] = {}

    def __getitem__(self, token: str) -> Character:
        if token not in self._read:
            self._read[token] = character(self._profile, self._sheets[token])
        return self._read[token]

    def __contains__(self, token: object) -> bool:
        return token in self._sheets

    def __iter__(self) -> Iterator[str]:
        return iter(self._sheets)

    def __len__(self) -> int:
        return len(self._sheets)


def check_protocol(protocol: int) -> None:
    """Refuse another protocol, saying which side is behind."""
    if protocol != PROTOCOL:
        behind = "service" if protocol > PROTOCOL else "module in Foundry"
        raise VersionError(
            f"The module speaks protocol {protocol} and the service {PROTOCOL}. Update the Piton {behind}."
        )


def check_format(stored: int) -> None:
    """Refuse state that a later Piton wrote."""
    if stored > FORMAT:
        raise VersionError(
            f"A newer Piton saved this scene (format {stored}; this service reads {FORMAT}). Update the Piton service."
        )


def hello(session: Session, params: Hello) -> Welcome:
    """Show the key, and choose the game system and house rules. It must be the first message."""
    problems = []
    try:
        session.pack = pack_for(params.house)
    except PitonError as error:
        session.pack = core_pack()
        problems.append(set_aside("house", error))
    try:
        session.profile = profile_for(params.system, params.mapping)
    except PitonError as error:
        session.profile = profile_for(params.system, None)
        problems.append(set_aside("mapping", error))
    return Welcome(PROTOCOL, VERSION, session.profile.reading, tuple(problems))


def set_aside(part: str, error: PitonError) -> str:
    """Tell the GM that play goes on without one part of hello."""
    if part == "house":
        return f"The house rules are set aside, and the core rules apply. {error}"
    return f"The sheet mapping is set aside. {error}"


def offer(session: Session, params: Request) -> Offered:
    """List what can be done now, as a form with the odds on its buttons. It rolls nothing."""
    check_format(params.situation.state.format)
    characters = Characters(session.profile, params.sheets)
    try:
        return Offered(play.offer(session.pack, params.situation, characters, params.action))
    except NeedSheetsError as error:
        return Offered(need_sheets=tuple(error.tokens))


def act(session: Session, params: Request) -> Outcome:
    """Judge one action. The same request always gives the same outcome."""
    check_format(params.situation.state.format)
    characters = Characters(session.profile, params.sheets)
    return play.act(session.pack, params.situation, characters, params.action, params.dice)


def ping(session: Session, params: Nothing) -> Nothing:
    """Check that the service is still there. Browsers cannot send ping frames."""
    return params


def _ordinary(session: Session, params: Request) -> bool:
    """House rules can define rows of thousands of dice, and each climber may make dozens of checks in one action."""
    action = params.action
    involved = max(len({*action.tokens, *params.situation.state.climbers}), len(action.moves))
    return session.pack is core_pack() and involved <= QUICK_TOKENS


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
    Method("act", Request, Outcome, act, _EXAMPLE, _ordinary),
    Method("ping", Nothing, Nothing, ping, Nothing(), lambda session, params: True),
)
