"""The raw facts that an action is judged on."""

from dataclasses import field
from typing import Literal

from piton_rules.model.jumping import Runway
from piton_rules.model.place import COORDINATE, LENGTH, TYPED, Level, Region, Spot
from piton_rules.model.record import Record, record, within
from piton_rules.model.sight import Sightline
from piton_rules.model.state import State

DARK = 0.7


@record
class Token(Record):
    """A token that acts, or is near one that does."""

    name: str
    at: Spot
    width: float = field(default=100, metadata=LENGTH)
    """In pixels."""
    height: float = field(default=100, metadata=LENGTH)
    points: int = field(default=1, metadata=within(1, 1_000_000))
    """How many points its footprint has."""
    actor: str = ""
    """The actor's UUID, if it has one."""
    hidden: bool = False
    npc: bool = False
    """No player owns it."""
    disposition: int = 1
    fighting: bool = False
    """It is in the running combat."""
    darkness: float = field(default=0, metadata=within(0, 1))
    """From bright, or unknown, to pitch dark."""
    magical_darkness: bool = False
    """It is inside a source of darkness."""
    crossings: dict[str, tuple[Spot, ...]] = field(default_factory=dict)
    """Straight paths from the token across the edges of Climbs and Drops near it, under any names. Of two that are
    equally short, the earlier is taken."""
    beside: tuple[Spot, ...] = ()
    """The spaces one step away, and then two, that have other surfaces over or under them than its own has."""
    runways: tuple[Runway, ...] = ()
    """The lines along which it might jump, if it acts and is near an edge."""
    unseen: bool = False
    """It is out of the players' sight: invisible, behind a wall, in the dark, or on a scene that none of them is on."""
    nameless: bool = False
    """Players are not shown its name."""
    reacts: bool = False
    """It has an item ready that `Reading.features.shared` names, so its sheet matters when somebody falls."""
    walled_off: tuple[str, ...] = ()
    """For one that reacts: of the tokens that might fall, those that a wall hides from it."""
    sightlines: tuple[Sightline, ...] = ()
    """For one that reacts: its lines to the places where somebody might fall, if any crosses a hill or a floor."""
    invisible: bool = False
    idle: bool = False
    """Its actor is in play on another scene, and is not hurt by what the world does to this token."""
    light: str = field(default="", metadata=TYPED)
    """The animation of the light that is set on it, or "steady" for one with none. Empty means no light."""

    @property
    def secret(self) -> bool:
        """Whether players are to be told nothing of it."""
        return self.hidden or self.unseen

    @property
    def dark(self) -> bool:
        """Whether it is too dark to see the holds."""
        return self.darkness > DARK


@record
class Border(Record):
    """The rectangle of a scene's map, in pixels, without the padding round it."""

    x: float = field(metadata=COORDINATE)
    """Of its top left corner."""
    y: float = field(metadata=COORDINATE)
    width: float = field(metadata=LENGTH)
    height: float = field(metadata=LENGTH)


@record
class Scene(Record):
    """The scene's scale, levels and border."""

    units: str = "ft"
    grid_size: float = field(default=100, metadata=within(1, 1e6))
    grid_distance: float = field(default=5, metadata=within(1e-6, 1e9))
    levels: tuple[Level, ...] = ()
    grid: Literal["square", "hex-rows", "hex-columns"] = "square"
    """How its spaces lie next to each other. A gridless scene counts as square."""
    border: Border | None = None
    """With none, the map has no end."""


@record
class Combat(Record):
    """The combat that is running on the scene."""

    id: str
    round: int = field(metadata=LENGTH)
    token: str = ""
    """Whose turn it is."""
    to_come: tuple[str, ...] = ()
    """Of the tokens that are sent, those whose turn in this round has not begun."""


@record
class Settings(Record):
    """The world's settings."""

    rules: str = field(default="in-six", metadata=TYPED)
    """The name of a rule set, such as "in-six" or "progress"."""
    falls: Literal["auto", "ask", "off"] = "auto"
    approval: bool = True
    """A player's own surface or modifier needs the GM's approval."""
    game_saves: bool = False
    """The in-six rules use the game system's own saves and climbing skill, where a sheet has them."""
    clock: bool = False
    """Outside combat, the time that things take moves the world's clock."""
    forgiving: bool = True
    """A region is played without any setting that cannot be read. Otherwise that is an error."""


@record
class Earlier(Record):
    """Some tokens and regions as they were before an edit."""

    tokens: dict[str, Token] = field(default_factory=dict)
    regions: dict[str, Region] = field(default_factory=dict)
    sheets: dict[str, str] = field(default_factory=dict)
    """For a token whose sheet has changed, the key under which the request has the earlier one."""


@record
class Situation(Record):
    """Everything that the rules may look at, besides the character sheets."""

    tokens: dict[str, Token]
    scene: Scene = field(default_factory=Scene)
    regions: dict[str, Region] = field(default_factory=dict)
    state: State = field(default_factory=State)
    settings: Settings = field(default_factory=Settings)
    time: float = field(default=0, metadata=within(-1e15, 1e15))
    round_seconds: float = field(default=0, metadata=LENGTH)
    """The game system's round, or 0."""
    combat: Combat | None = None
    targets: tuple[str, ...] = ()
    """The tokens that the acting user has targeted."""
    earlier: Earlier | None = None
    """For the actions `edited` and `sheet-edited`."""
    paused: bool = False
    """The game is paused."""
    private_rolls: bool = False
    """The acting GM's roll mode keeps rolls from the players."""
