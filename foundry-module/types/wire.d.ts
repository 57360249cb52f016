// Generated from schemas/ by `make schemas`. Do not edit.

/** A value as it may be sent: the service fills in whatever has a default. Its answers have every field. */
export type Sent<T> = T extends object ? { [K in keyof T]?: Sent<T[K]> } : T;

/** One thing that somebody does, or that happened. The referee fills in `id` and `gm`. */
export interface Action {
  kind: string;
  /** Unique to this action. Cards and questions are named after it. */
  id: string;
  tokens: string[];
  option: string;
  question: string;
  /** Values for the fields that were offered. A field that is left out has its offered value. */
  form: Record<string, string | number | boolean>;
  moves: Movement[];
  gm: boolean;
}

/** The moves that a player may not make with a token, and why. */
export interface Bar {
  reason: string;
  sideways: boolean;
  vertical: boolean;
  /** It holds even while there is no referee. */
  firm: boolean;
}

/** A legal action. Pressing it sends its kind and option, with the form's values. */
export interface Button {
  label: string;
  /** With none, it is disabled. `file` and `files` first ask for files of the types that `option` lists. */
  kind: string;
  option: string;
  /** Its tooltip. In a group, it is the full name of a button whose label is short. */
  hint: string;
  odds: Chance[];
  /** Drawn large, as the paces are. */
  main: boolean;
  default: boolean;
  /** Only a GM may press it. */
  gm: boolean;
}

/** What an outcome adds to its thread's chat card. */
export interface Card {
  title: string;
  /** For GMs only. */
  secret: boolean;
  lines: Line[];
  rolls: Roll[];
  meters: Meter[];
}

/** What went wrong, for programs. */
export interface Cause {
  kind: "wrong_key" | "version" | "bad_input" | "refused" | "limit";
  /** bad_input, limit: the value at fault. */
  field: string;
  /** version: the protocol that the service speaks. */
  protocol: number;
}

/** An exact probability, and how to show it. */
export interface Chance {
  key: string;
  label: string;
  /** A fraction such as "13/20", or a decimal number. */
  exact: string;
  shown: string;
  tone: "plain" | "good" | "bad" | "note";
}

/** New values for the state's tables. Null removes an entry. */
export interface Changes {
  climbers: Record<string, Climber | null>;
  routes: Record<string, Route | null>;
  questions: Record<string, Question | null>;
  paces: Record<string, string | null>;
  units: Record<string, string | null>;
  harm: Record<string, Harm | null>;
}

/** The facts of one sheet. A text fact names its evidence, such as "Chain Mail", and is empty when false. */
export interface Character {
  creature: boolean;
  scores: Partial<Record<"con" | "str" | "dex" | "int" | "wis" | "cha", number>>;
  /** The scores that are stand-ins for values that the sheet lacks. */
  assumed: ("con" | "str" | "dex" | "int" | "wis" | "cha")[];
  bonuses: Partial<Record<"con" | "str" | "dex" | "int" | "wis" | "cha", number>>;
  heavy_armor: string;
  backpack: string;
  holding: string;
  trained: string;
  /** Steps above human-sized: -1 is Tiny, 0 Small or Medium, 1 Large. */
  size: number;
  /** Feet in a combat round. */
  speed: number | null;
  climb: boolean;
  fly: boolean;
  hover: boolean;
  feather_fall: boolean;
  /** Damage that it takes to reach 0, temporary hit points included. */
  hp: number | null;
  /** What each of the actor's statuses means, for those that mean something to Piton. */
  postures: Record<string, "flying" | "hovering" | "burrowing" | "out" | "held" | "dead">;
  gear: Gear[];
  /** The game system's default for the climbing skill. */
  skill: number;
  form: ClimberForm;
}

/** An entry of a list to choose from. */
export interface Choice {
  value: string;
  label: string;
}

/** The state of one token. */
export interface Climber {
  trip: Trip | null;
  conditions: Condition[];
  bar: Bar | null;
}

/** The form to draw, and what saving it would store in the actor's flag `piton.form`: null while it is refused. */
export interface ClimberDraft {
  offer: Offer;
  form: ClimberForm | null;
}

/** An actor, and what has been filled in so far. */
export interface ClimberEntry {
  name: string;
  sheet: Sheet;
  values: Record<string, string | number | boolean>;
}

/** What a player has filled in about a climber. */
export interface ClimberForm {
  /** Null leaves it to the game system's profile. */
  skill: number | null;
  tier: number;
  powers: string[];
  /** Powers of other skills, such as Wall Kick. */
  outside: string[];
  /** Tools that the climber has besides those found on the sheet. */
  tools: string[];
  /** Other skills, keyed by their names in lower case. Null is not given: saving a flag merges, and removes no key. */
  linked: Record<string, number | null>;
  momentum: number;
}

/** One way to tell that a fact is true of an actor, or of one of its items. In `where` and `unless`, true or false asks whether a value is set, a number is the least that it may be, and text is a regular expression that ignores letter case. Text such as "@backpack" stands for an entry of `words`. */
export interface Clue {
  /** The types of item to look at. With none, the clue is about the actor's own fields. */
  items: string[];
  /** The types of actor that it is for. With none, all. */
  actors: string[];
  /** All must hold. */
  where: Record<string, string | number | boolean>;
  /** None may hold. */
  unless: Record<string, string | number | boolean>;
  /** What to call the evidence, in place of the item's name. */
  label: string;
}

/** The combat that is running on the scene. */
export interface Combat {
  id: string;
  round: number;
  /** Whose turn it is. */
  token: string;
}

/** A state that one character is in. */
export interface Condition {
  id: string;
  label: string;
  note: string;
  /** The token that gave it. */
  source: string;
  timer: Timer | null;
}

/** A state that a character can be in. */
export interface ConditionRule {
  label: string;
  text: string;
  /** The name of one of the module's icons. */
  icon: string;
  /** What ends it, besides its countdown and End now. */
  ends: "trip" | "freed" | "roll" | "never";
  /** It follows the actor from scene to scene. */
  lasting: boolean;
  /** When false, Piton sets the status and leaves it to the game system. */
  kept: boolean;
  stacks: boolean;
  bars: "nothing" | "sideways" | "all";
  /** Outside combat, its time passes at once. */
  harmless: boolean;
  /** Only the GM can free the character. */
  stuck: boolean;
  /** A climber in this state falls. */
  limp: boolean;
  slows: boolean;
  no_gear: boolean;
  /** The modifier that it gives. */
  counts_as: string;
  /** The kind of roll to whose chance it adds `by`. */
  changes: "cave" | "climb" | "";
  by: number;
  /** The condition that follows when its countdown runs out. */
  then: string;
  /** The label of an action that makes the character fall. */
  trigger: string;
}

/** The way that one token takes over one obstacle. */
export interface Course {
  kind: "cave" | "climb";
  /** The region's id, a climbed token's id, or the name of a surface that was described on the spot. */
  route: string;
  name: string;
  /** Where it set out from. */
  back: Spot;
  /** Where it is on the way. */
  path: Spot[];
  end: Spot;
  feet: number;
  /** The rest of the move, beyond the end. */
  onward: Spot[];
  face: Face | null;
  direction: "up" | "down" | "across";
  landing: "hard" | "soft" | "water";
  extra: string;
}

/** Take hit points. */
export interface Damage {
  token: string;
  amount: number;
  type: string;
  fall: boolean;
}

/** Where an action's dice come from. The same source gives the same outcome. */
export interface DiceSource {
  seed: number;
  /** Used first, in the order rolled. */
  values: number[];
  /** When the values run out, ask for the next dice rather than use the seed. */
  ask: boolean;
  /** The values were rolled at the table, as with `ask`. Dice that a table is never asked for leave them alone. */
  table: boolean;
  /** Earlier rolls, whose dice are reused wherever the same token rolls the same die for the same thing. */
  again: Roll[];
}

/** Dice that the table must roll before there is an outcome. */
export interface DieNeed {
  token: string;
  label: string;
  count: number;
  faces: number;
}

/** A pit or chasm. */
export interface Drop {
  depth: number;
  rim: number | null;
  landing: "hard" | "soft" | "water";
  /** More damage on landing, as a dice formula. */
  extra: string;
  chance: number;
  found: boolean;
  angle: string;
}

/** A surface to climb. */
export interface Face {
  rules: "in-six" | "progress" | "";
  angle: string;
  traits: string;
  modifiers: string;
  bottom: number;
  top: number;
  length: number | null;
  opposed: boolean;
  base: number;
  overhang: boolean;
  rigging: boolean;
}

/** The answer to any message that has no result. */
export interface Failure {
  jsonrpc: "2.0";
  /** Null where the message's own could not be read. */
  id: number | string | null;
  error: Fault;
}

/** A fall that has been found, and not yet rolled. */
export interface Fall {
  token: string;
  /** In the scene's units. */
  height: number;
  to: Spot;
  landing: "hard" | "soft" | "water";
  extra: string;
  jumped: boolean;
}

/** The falling chart. Every `cycle` steps give one `die`; what is left over gives one of `rest`. */
export interface Falling {
  step: number;
  die: number;
  /** Faces for 1, 2, ... steps left over. The cycle is one longer than this list. */
  rest: number[];
  /** 0 means no cap. */
  max_dice: number;
  /** Feet taken off the distance. */
  landings: Partial<Record<"hard" | "soft" | "water", number>>;
  /** Feet taken off a deliberate jump. */
  jump_relief: number;
  /** The condition of one who lands hurt. */
  condition: string;
  damage_type: string;
  /** Lowering a token more steeply than this many degrees is a fall. */
  steep: number;
  /** The share of its footprint on which a token can stand. */
  support: number;
}

/** A JSON-RPC error. */
export interface Fault {
  code: number;
  /** Fit to show a GM. */
  message: string;
  data: Cause;
}

/** An input of a form. */
export interface Field {
  name: string;
  label: string;
  type: "check" | "text" | "number" | "select";
  value: string | number | boolean;
  /** Drawn under the label. In a row or a line, it is the text of the empty box. */
  hint: string;
  /** What a select offers, or what a text box suggests. */
  choices: Choice[];
  /** The id of the group that it is drawn in. */
  group: string;
}

/** How much of a Drop's outline the surfaces at one elevation cover. */
export interface Flooring {
  elevation: number;
  share: number;
}

/** A carried, physical item that could be lost: never worn armour, a natural weapon or a full container. */
export interface Gear {
  id: string;
  name: string;
  held: boolean;
}

/** A part of a form, such as one member of a party. It draws its fields, then its groups, then its buttons. */
export interface Group {
  id: string;
  title: string;
  summary: string;
  open: boolean;
  /** fold: opens and shuts. section: under a heading. table: a section whose groups are its rows. row: fields side by side, with ticks as chips. new-row: a table's last row, which only its button sends. line: a title, with its inputs beside it. tab: one of the tabs above the form. entry: a fold that the sender of the form opens. Pressing a tab or an entry sends its layout as the kind, and its id as the option. */
  layout: "fold" | "section" | "table" | "row" | "new-row" | "line" | "tab" | "entry";
  /** The id of the group that it is drawn in. */
  parent: string;
  /** A table's headings, the text of one of its rows, or the count on a tab. */
  cells: string[];
  buttons: Button[];
  /** bad: the summary is a problem. note: the user added this row or line. */
  tone: "plain" | "good" | "bad" | "note";
}

/** The conditions that follow an actor from scene to scene. */
export interface Harm {
  conditions: Condition[];
  bar: Bar | null;
}

/** Opens a connection. Sending it again changes the connection's house rules, mapping or language. */
export interface Hello {
  protocol: number;
  /** The service demands its key. The engine alone has none. */
  key: string;
  /** The game system's id. */
  system: string;
  house: HouseRules | null;
  /** The GM's own map of the sheet, which replaces the game system's profile. */
  mapping: Mapping | null;
  /** A tag such as "de" or "pt-BR". Answers are in that language from this one on, or in English if Piton lacks it. */
  language: string;
}

/** An input for one value of the pack. */
export interface HouseCell {
  place: (string | number)[];
  field: Field;
  /** The core pack's value, where it differs. Setting it undoes the change. */
  core: string | number | boolean | null;
  core_shown: string;
}

/** One thing that the GM does in the window. */
export interface HouseEdit {
  /** As the world has them now. */
  house: HouseRules | null;
  tab: string;
  do: "view" | "set" | "add" | "remove" | "reset-tab" | "preset" | "import";
  /** set, remove: which value or entry. add: which table. */
  place: (string | number)[];
  /** set: as typed. preset: its name. import: the file's name. */
  value: string | number | boolean;
  /** add: the new entry's values, as typed. */
  entry: Record<string, string | number | boolean>;
  /** import: the file's text. */
  text: string;
}

/** The house rules to write as a file. */
export interface HouseExport {
  house: HouseRules | null;
}

/** A TOML file of house rules. */
export interface HouseFile {
  name: string;
  text: string;
}

/** A table of inputs. One with no columns is a list. */
export interface HouseGrid {
  title: string;
  lines: HouseLine[];
  hint: string;
  columns: string[];
  /** The table to which `blank` adds an entry. */
  adds: (string | number)[];
  blank: Field[];
}

/** A line of a grid. */
export interface HouseLine {
  label: string;
  cells: HouseCell[];
  hint: string;
  /** Its place, if the house rules added it, so that it can be removed. */
  added: (string | number)[];
}

/** The house rules after an edit, and the page to show. */
export interface HousePage {
  /** To be stored in the world. It is as it came if the edit was refused. */
  house: HouseRules | null;
  tab: string;
  tabs: HouseTab[];
  grids: HouseGrid[];
  /** What the values come to, as rows of text, each led by its heading. */
  preview: string[][];
  presets: HousePreset[];
  /** Why the edit was not made. */
  refusal: string;
  /** Why the world's house rules are set aside. */
  problem: string;
}

/** Ready-made house rules. */
export interface HousePreset {
  name: string;
  title: string;
  summary: string;
  applied: boolean;
}

/** A small overlay on the core pack. */
export interface HouseRules {
  format: number;
  overlay: Record<string, any>;
}

/** A page's name, and how many of its values are changed. */
export interface HouseTab {
  id: string;
  label: string;
  changes: number;
}

/** What caving and climbing share. */
export interface InSix {
  paces: Record<string, Pace>;
  /** The speed for which the paces' feet are given. */
  normal_speed: number;
  /** The stats as they are compared. The first has no row, and decides whether one row applies or all. */
  order: ("con" | "str" | "dex" | "int" | "wis" | "cha")[];
  equal_passes: boolean;
  /** How far along what is left of the route a failure comes. */
  trouble_at: number;
  /** For game systems that do not say. */
  round_seconds: number;
  /** Grid spaces within which somebody is beside, or below. */
  reach: number;
  /** Feet within which a scream is heard. */
  earshot: number;
  escapes: string[];
}

/** A level of a scene. */
export interface Level {
  id: string;
  bottom: number | null;
  top: number | null;
}

/** One statement on a card or form. */
export interface Line {
  text: string;
  who: string;
  tone: "plain" | "good" | "bad" | "note";
  working: string;
  /** The parts of the text to read first: what has changed in the world. */
  stress: string[];
}

/** Take one unit of an item. */
export interface Loss {
  token: string;
  item: string;
  name: string;
}

/** The GM's own map of a sheet's fields. It is laid over the game system's profile, where there is one. */
export interface Mapping {
  format: number;
  /** Keyed by con, str, dex, int, wis, cha, hp, hp_max, temp, walk, climb, fly, skill or quantity. */
  paths: Record<string, string>;
  /** What the ability fields hold. A modifier stands for a score of 10 + twice itself, a bonus for 10 + itself. */
  abilities: "scores" | "modifiers" | "bonuses";
  /** How the hit point field follows damage. */
  counting: "down" | "below-zero" | "up";
  /** The types of item that are carried things. */
  gear: string[];
  /** The types of actor that are not creatures. */
  objects: string[];
}

/** The form to draw, what saving it would store, and how to read an actor for its preview. */
export interface MappingDraft {
  offer: Offer;
  mapping: Mapping;
  reading: Reading;
}

/** The stored mapping, and what has been chosen so far. */
export interface MappingForm {
  survey: Survey;
  mapping: Mapping | null;
  values: Record<string, string | number | boolean>;
  /** The chosen actor, read by the Reading of an earlier answer to the same values. */
  sheet: Sheet | null;
}

/** A progress bar. A later one for the same token replaces it. */
export interface Meter {
  token: string;
  label: string;
  value: number;
  max: number;
}

/** One failure being resolved: who, on what, and where it went wrong. */
export interface Mishap {
  token: string;
  terrain: string;
  route: string;
  at: Spot;
  floor: number;
  done: number;
  /** The original failure, from which this one was passed on. */
  chain: string;
  visited: string[];
}

/** Something that changes the chance. */
export interface ModifierRule {
  label: string;
  value: number;
  /** The fact of the sheet or scene that ticks it. */
  fact: "" | "heavy_armor" | "backpack" | "holding" | "trained" | "dark" | "rope";
  /** It is ticked when this stat's bonus is `at_least`. */
  stat: "con" | "str" | "dex" | "int" | "wis" | "cha" | "";
  at_least: number;
  /** A player may put it aside without asking the GM. */
  aside: boolean;
}

/** Move a token. */
export interface Move {
  token: string;
  waypoints: Waypoint[];
  /** Walls may cut it short. */
  walls: boolean;
}

/** A move that a token made, or set out to make. */
export interface Movement {
  token: string;
  /** The whole path from its origin, including any part that the mover's tab stopped short of. */
  spots: Spot[];
  /** Foundry's movement method. */
  method: string;
  /** The index of the spot at which it was stopped. Null means that it went all the way. */
  reached: number | null;
}

/** No parameters, or no result. */
export interface Nothing {
}

/** A form: what can be done now. */
export interface Offer {
  title: string;
  lines: Line[];
  groups: Group[];
  fields: Field[];
  buttons: Button[];
  /** Ids of the open questions to draw with it. */
  questions: string[];
  /** The kind of action that closing the form stands for. */
  on_close: string;
  /** Why something was refused, by the name of the field or the id of the group beside which to say it. */
  problems: Record<string, string>;
  /** The label of a button that takes back a field's change, by the field's name. It sends the kind `restore`. */
  changed: Record<string, string>;
  /** The fields to hide in the Foundry sheet that the form is drawn in, such as "system.angle". */
  hidden: string[];
}

/** The answer to `offer`: a form, or the sheets that must be sent first. */
export interface Offered {
  offer: Offer | null;
  need_sheets: string[];
}

/** The answer to an action. One with a `need_` has no effects: send the same request again with what it lacks. */
export interface Outcome {
  thread: string;
  changes: Changes;
  moves: Move[];
  damage: Damage[];
  losses: Loss[];
  statuses: Status[];
  tallies: Tally[];
  signals: Signal[];
  cards: Card[];
  results: Result[];
  /** Tokens whose owners should now be shown the dialog. */
  prompts: string[];
  /** Why nothing happened, for the GM's log. */
  reasons: string[];
  /** It may have been a slip of the hand, so the owner may undo it too. */
  owner_undo: boolean;
  /** How many of the given values were used. */
  dice_used: number;
  need_dice: DieNeed | null;
  need_sheets: string[];
}

/** The form to draw, and what saving it would store. Nothing can be stored while a value is wrong. */
export interface OverrideDraft {
  offer: Offer;
  overrides: Record<string, string | number | boolean> | null;
}

/** An actor, and what has been typed so far. */
export interface OverrideForm {
  name: string;
  sheet: Sheet;
  values: Record<string, string | number | boolean>;
}

/** A speed to go at. */
export interface Pace {
  label: string;
  feet: number;
}

/** The whole game as data. */
export interface Pack {
  in_six: InSix;
  cave: Table;
  climb: Table;
  /** Keyed as terrain.stat. */
  rows: Record<string, Row>;
  conditions: Record<string, ConditionRule>;
  falling: Falling;
  progress: ProgressRules;
}

/** A tight stretch of cave. */
export interface Passage {
  size: string;
  /** The narrowest width as typed. It replaces the size. */
  width: string;
  /** Whether creature size changes the passage. */
  scaled: boolean;
  modifiers: string;
}

/** The way that a climber with climb-path has shown. */
export interface Path {
  direction: string;
  feet: number;
  whole: boolean;
  left_out: string;
}

/** A route, and who takes it. */
export interface Plan {
  stretches: PlanStretch[];
  party: PlanMember[];
}

/** An actor as Foundry exports it. */
export interface PlanActor {
  actor: Record<string, any>;
}

/** The chance of one range of damage. */
export interface PlanBar {
  share: number;
  /** The part of the share that takes all the hit points. */
  down: number;
  shown: string;
  or_more: string;
}

/** What going one way may bring to one member, or to the party. */
export interface PlanCell {
  /** Clean, a setback, grief, and 0 hit points. They add up to 1. */
  shares: [number, number, number, number];
  odds: Chance[];
  time: string;
  /** As "3 in 6". */
  chance: string;
  /** It is no different from the plan. */
  same: boolean;
}

/** The damage of a fall, given that it happens. */
export interface PlanFall {
  summary: string;
  /** The damage at which each bar is drawn. */
  starts: number[];
  /** The damage that each bar counts. The first and last take in the far tails. */
  ranges: string[];
  harms: PlanHarm[];
}

/** The answer to `planner.forecast`. */
export interface PlanForecast {
  route: PlanView;
  stretches: PlanView[];
}

/** What a fall would do to one member. */
export interface PlanHarm {
  name: string;
  hp: number | null;
  /** Where the hit points lie on the axis, counted in bars. */
  hp_at: number | null;
  odds: Chance[];
  bars: PlanBar[];
}

/** One of the party. */
export interface PlanMember {
  name: string;
  character: Character;
}

/** The parameters of `planner.setup`. */
export interface PlanOpening {
  /** The plan that the page kept. */
  plan: Plan | null;
}

/** What a region's form sends to the planner. */
export interface PlanRegion {
  stretch: Region;
  units: string;
  party: PlanSheet[];
}

/** One member's cells. */
export interface PlanRow {
  name: string;
  note: string;
  cells: PlanCell[];
}

/** What the planner's forms need. */
export interface PlanSetup {
  /** The kept plan with every key filled in, or else the example. */
  plan: Plan;
  /** A new stretch and a new member. */
  blank: Plan;
  /** Keyed by sizes, angles, paces, landings, cave, climb, traits, tools and powers. */
  choices: Record<string, Choice[]>;
  /** The stats whose bonus can tick a modifier. */
  bonuses: ("con" | "str" | "dex" | "int" | "wis" | "cha")[];
  max_stretches: number;
  max_members: number;
}

/** An actor of the world. */
export interface PlanSheet {
  name: string;
  sheet: Sheet;
}

/** One obstacle, with its lengths as typed. Which keys count depends on `kind`. */
export interface PlanStretch {
  kind: "passage" | "climb" | "progress" | "drop";
  name: string;
  /** A size or a width. */
  size: string;
  scaled: boolean;
  angle: string;
  height: string;
  /** Left empty, a climb is as long as it is high, and a passage is not timed. */
  length: string;
  descending: boolean;
  pace: string;
  modifiers: string;
  traits: string;
  opposed: boolean;
  base: number;
  overhang: boolean;
  landing: "hard" | "soft" | "water";
  extra: string;
  chance: number;
}

/** Ways of going, side by side. */
export interface PlanTable {
  title: string;
  columns: string[];
  rows: PlanRow[];
  party: PlanRow | null;
  /** The column that the plan takes. */
  planned: number;
}

/** The forecast for one stretch, or for the whole route. */
export interface PlanView {
  title: string;
  summary: string;
  /** Why there is no forecast. */
  problem: string;
  tables: PlanTable[];
  fall: PlanFall | null;
  /** Why no fall is charted. */
  note: string;
}

/** A number on the sheet that damage uses up. */
export interface Pool {
  name: string;
  path: string;
  max: string[];
  /** It stops at 0. */
  floor: boolean;
  /** It counts wounds upwards. */
  rises: boolean;
}

/** A climbing power. What it does is a branch in the code, under the same name. */
export interface Power {
  label: string;
  tier: number;
  text: string;
  /** The climbing power that must come with it. */
  needs: string;
  /** The power of another skill that must come with it. */
  outside: string;
  /** The other skill that it draws on. */
  linked: string;
}

/** The check that a question is about. */
export interface ProgressQuestion {
  against: number;
  total: number;
}

/** What climbers have left on a route, by token. It outlasts a fall. */
export interface ProgressRoute {
  paths: Record<string, Path>;
  spent: Record<string, Spent>;
  /** Those with wall-run who have made their first check here. */
  tried: string[];
}

/** The pack's numbers for the progress rules. */
export interface ProgressRules {
  /** The die of every check. */
  die: number;
  /** The faces through which aid and tool dice step, from the first. */
  ladder: number[];
  checks_a_round: number;
  /** A miss by this much or more is a fall. */
  fall_miss: number;
  catch_skill: string;
  /** The least margin with which a catch holds. */
  catch_margin: number;
  /** The feet that one point of progress covers. */
  point_feet: number;
  base_dc: number;
  /** Added to a fixed surface's DC for each application of a trait. */
  trait_dc: number;
  /** Added to an overhang's DC or roll. */
  overhang_dc: number;
  /** Added to every opposed surface's roll. */
  base_modifier: number;
  /** Added to an opposed surface's roll for each application of a mod trait. */
  trait_bonus: number;
  /** The step of the ladder on which an opposed surface's aid and tool dice start. */
  surface_steps: number;
  /** Steps of the ladder for each helper after the first. */
  helper_steps: number;
  top_tier: number;
  /** brachiation: grid spaces for each tier. */
  swing_spaces: number;
  /** rappel-line: what progress is multiplied by. */
  rappel_times: number;
  /** rigging-dodge: added to defence rolls. */
  rigging_bonus: number;
  /** free-climbing: the tool die. */
  free_die: number;
  /** leap-higher: the share that is added to progress. */
  leap_percent: number;
  /** leap-higher: the rounds that follow with no check. */
  leap_rest: number;
  /** guarantee: the progress that is taken. */
  sure_progress: number;
  /** victorious-climber: the momentum that is gained. */
  victory_momentum: number;
  /** quiet-climber: the checks that climbing does not bar. */
  quiet_skills: string[];
  /** fired-piton: words in an item's name that show it to be a bow. */
  bow_keywords: string[];
  traits: Record<string, Trait>;
  tools: Record<string, Tool>;
  powers: Record<string, Power>;
}

/** A climb under way. The progress itself is the trip's `done`. */
export interface ProgressTrip {
  /** Helpers who have no token. */
  helpers: number;
  /** The next check's total, rolled elsewhere. */
  total: number | null;
  /** The linked skill that wall-run would roll. */
  run_up: number;
  /** The token that trickpath leaves out. */
  left_out: string;
  /** The combat in which the climb began, or for which climbing-pace has been rolled. */
  combat: string;
  /** Where the climbed creature was when the course was last laid over it. */
  anchor: Spot | null;
}

/** An open question. It carries all that is needed to go on from the answer. */
export interface Question {
  kind: string;
  token: string;
  who: string;
  text: string;
  buttons: Button[];
  fields: Field[];
  thread: string;
  /** Shown to GMs only. */
  secret: boolean;
  /** The token's trip waits for the answer. */
  halts: boolean;
  mishap: Mishap | null;
  step: Step | null;
  rest: Step[];
  other: string;
  count: number;
  action: Action | null;
  falls: Fall[];
  progress: ProgressQuestion | null;
}

/** Tells the module what to read from an actor, and how to write to one. A path has dots between its steps. `[key=end]` picks the first entry of a list whose `key` ends in `end`. A list at the end of a path is read as its entries with commas between. */
export interface Reading {
  system: string;
  values: Record<string, string[]>;
  /** The columns to read, for each type of item. */
  items: Record<string, Record<string, string[]>>;
  /** A regular expression by column. Where an inventory is too big to send whole, the items that match are kept. */
  notable: Record<string, string>;
  /** The status ids that mean something to Piton. */
  watched: string[];
  /** In the order in which damage uses them. With none, damage cannot be applied. */
  pools: Pool[];
  damage_call: "none" | "dnd5e" | "pf2e" | "amount";
  quantity: string[];
  /** The game system's own status for a Piton condition. */
  statuses: Record<string, string>;
  /** Conditions and effects are items, as in pf2e. */
  status_items: boolean;
  /** The game system deals fall damage by itself. */
  own_falls: boolean;
}

/** One active behaviour of a region, or one surface. A null bottom or top is unbounded. */
export interface Region {
  name: string;
  bottom: number | null;
  top: number | null;
  /** Empty means every level. */
  levels: string[];
  passage: Passage | null;
  climb: Face | null;
  drop: Drop | null;
  /** A Safe descent or Change Level region. */
  safe: boolean;
  /** The elevation of a surface that blocks movement. */
  floor: number | null;
  /** For a Drop, the surfaces that overlap it. */
  floored: Flooring[];
}

/** The parameters of `act` and `offer`. */
export interface Request {
  situation: Situation;
  action: Action;
  /** Keyed by token. */
  sheets: Record<string, Sheet>;
  dice: DiceSource;
}

/** One roll or fall in figures, for macros and the command line. */
export interface Result {
  token: string;
  kind: string;
  values: Record<string, boolean | number | string | string[]>;
}

/** A rolled formula. It has no terms when there were too many dice to show, or it was a pick from a list. */
export interface Roll {
  token: string;
  label: string;
  formula: string;
  total: number;
  terms: Term[];
}

/** What has happened to an obstacle. */
export interface Route {
  tighter: number;
  /** It is tighter only for somebody later than this in the marching order. */
  tighter_behind: number;
  /** The token that wrecked it, and alone may go on. */
  blocked_by: string;
  rope: boolean;
  sprung: boolean;
  /** A surface with no region: described on the spot, or a creature. */
  face: Face | null;
  /** Where that surface is or, for a Climb region, the last place from which somebody went up onto it. */
  at: Spot | null;
  progress: ProgressRoute | null;
}

/** A consequence of a failed roll. */
export interface Row {
  text: string;
  steps: Step[];
}

/** The scene's scale and levels. */
export interface Scene {
  units: string;
  grid_size: number;
  grid_distance: number;
  levels: Level[];
}

/** The world's settings. */
export interface Settings {
  rules: "in-six" | "progress";
  falls: "auto" | "ask" | "off";
  /** A player's own surface or modifier needs the GM's approval. */
  approval: boolean;
}

/** A snapshot of one live actor: the values that the Reading names, and nothing worked out from them. */
export interface Sheet {
  type: string;
  values: Record<string, string | number | boolean>;
  /** Keyed by item type. */
  items: Record<string, Record<string, (string | number | boolean | null)[]>>;
  statuses: string[];
  /** The actor's flag `piton.overrides`. An entry that makes no sense is ignored. */
  overrides: Record<string, string | number | boolean>;
  /** The actor's flag `piton.form`, as JSON text, so that a spoilt flag cannot spoil a whole request. */
  form: string;
}

/** Call the hook `piton.<name>`. */
export interface Signal {
  name: string;
  token: string;
  others: string[];
  row: string;
}

/** Everything that the rules may look at, besides the character sheets. */
export interface Situation {
  tokens: Record<string, Token>;
  scene: Scene;
  regions: Record<string, Region>;
  state: State;
  settings: Settings;
  time: number;
  /** The game system's round, or 0. */
  round_seconds: number;
  combat: Combat | null;
  /** The tokens that the acting user has targeted. */
  targets: string[];
}

/** A profile. It is laid over generic.toml: tables are merged, lists are joined, and anything else is replaced. */
export interface Spec {
  title: string;
  aliases: string[];
  /** An export that names no system belongs to this one if it has every path of one of these lists. */
  shapes: string[][];
  /** The types of actor that are not creatures. */
  objects: string[];
  /** The actor's values. The reader knows each ability (str), its bonus (str_bonus), hp_max, hover, units, size and skill. Any other name is for the lists and clues below. */
  fields: Record<string, string[]>;
  /** An item's values. The reader knows id, name, quantity and container. */
  columns: Record<string, string[]>;
  words: Record<string, string>;
  /** The field that stands in for a score that the game does not have. */
  borrowed: Partial<Record<"con" | "str" | "dex" | "int" | "wis" | "cha", string>>;
  /** A score of 0 has not been filled in. */
  blank_scores: boolean;
  /** A bonus with no score stands for 10 + this many times itself. */
  bonus_worth: number;
  /** Each bonus after the lowest score that earns it. With none, it is half of what the score is over 10. */
  bonus_steps: [number, number][];
  has_bonuses: boolean;
  /** The skill field means nothing on the sheet of somebody untrained. */
  skill_needs_training: boolean;
  /** Fields, of which the first above 0 counts. Later ones hold the speed from before a condition took it away. */
  walk_speeds: string[];
  climb_speeds: string[];
  fly_speeds: string[];
  /** Fields of free text, such as "10 Fly 60". */
  speed_notes: string[];
  /** A speed on the sheet is this many times what is covered in a round. */
  rounds_per_speed: number;
  /** Speeds that are words, in feet. */
  ranges: Record<string, number>;
  sizes: Record<string, number>;
  heavy_armor: Clue[];
  backpack: Clue[];
  holding: Clue[];
  trained: Clue[];
  climbs: Clue[];
  flies: Clue[];
  feather_fall: Clue[];
  /** Items that could be lost. */
  gear: Clue[];
  /** Items that may well be in hand, and so cannot drop out of a pack. */
  ready: Clue[];
  postures: Record<string, "flying" | "hovering" | "burrowing" | "out" | "held" | "dead">;
  statuses: Record<string, string>;
  status_items: boolean;
  pools: Pool[];
  damage_call: "none" | "dnd5e" | "pf2e" | "amount";
  own_falls: boolean;
}

/** The checks that a climber has used, up to a round of combat. */
export interface Spent {
  combat: string;
  round: number;
  checks: number;
}

/** A token's position, and what lies under it there. */
export interface Spot {
  x: number;
  y: number;
  elevation: number;
  level: string;
  /** The movement action that arrives here. */
  action: string;
  teleport: boolean;
  /** A waypoint of the move, rather than a sample between two. */
  turn: boolean;
  snapped: boolean;
  /** For each region, the points of the token's footprint that are inside its outline. */
  cover: Record<string, number[]>;
}

/** Everything stored for one scene, with the lasting harm of the actors on it. */
export interface State {
  format: number;
  revision: number;
  climbers: Record<string, Climber>;
  routes: Record<string, Route>;
  questions: Record<string, Question>;
  /** The caving pace that each token last chose. */
  paces: Record<string, string>;
  /** The length, as the GM typed it, of a unit that Piton does not know. */
  units: Record<string, string>;
  /** Keyed by actor UUID. */
  harm: Record<string, Harm>;
}

/** Show or clear a condition's icon. The game system's own status is used where it has one. */
export interface Status {
  token: string;
  condition: string;
  active: boolean;
  label: string;
  icon: string;
}

/** One instruction of a row. Which other keys count depends on `do`. */
export interface Step {
  do: "say" | "apply" | "toggle" | "damage" | "lose" | "fall" | "slide" | "slow" | "mark" | "alert" | "fail" | "swap" | "die" | "choose" | "option" | "save" | "each" | "stop";
  /** say, alert: the words. option: its label. save: what it is against. */
  text: string;
  /** apply, toggle, slow: which condition. */
  condition: string;
  /** A dice formula. apply, slow: the duration. damage: hit points. slide: feet, or empty for the bottom. each: how many people, or empty for all. */
  amount: string;
  unit: "seconds" | "rounds" | "minutes";
  /** apply: one of these is rolled and noted on the condition. */
  notes: string[];
  /** lose: only from the pack, so nothing in hand and not the pack itself. */
  stowed: boolean;
  mark: "tighter" | "blocked";
  /** alert: the NPCs check morale. */
  morale: boolean;
  /** save: the score to roll under. */
  stat: "con" | "str" | "dex" | "int" | "wis" | "cha";
  /** each: those below, or people whom the player picks. */
  who: "below" | "allies" | "anyone";
  /** choose: its options. option: what it does. save: on a failure. each: for every person. slow: instead, at the slowest pace. */
  steps: Step[];
}

/** What the module found in the world, and on the chosen actor. */
export interface Survey {
  actor: string;
  actors: Choice[];
  actor_types: string[];
  item_types: string[];
  /** Each number that the actor stores, by its path. */
  stored: Record<string, string>;
  /** Each number that only the live actor has. */
  derived: Record<string, string>;
  of_items: Record<string, string>;
}

/** The in-six rules for caving or for climbing. */
export interface Table {
  terrains: Record<string, Terrain>;
  modifiers: Record<string, ModifierRule>;
  /** Climbing: angles under this need no roll. */
  free_below: number;
}

/** Set a combatant's initiative, or add to a climber's momentum. */
export interface Tally {
  token: string;
  name: string;
  value: number;
}

/** Dice of one size, as they fell. */
export interface Term {
  faces: number;
  values: number[];
}

/** A column of a chance table. */
export interface Terrain {
  label: string;
  /** The end of its band: centimetres of width, or degrees. */
  up_to: number;
  /** For each pace. */
  chance: Record<string, number>;
  inclusive: boolean;
  /** Trouble here comes at the surface's full height. */
  at_top: boolean;
}

/** A countdown, as it stood at a moment of world time and a round of combat. */
export interface Timer {
  seconds: number;
  time: number;
  combat: string;
  round: number;
}

/** A token that acts, or is near one that does. */
export interface Token {
  name: string;
  at: Spot;
  /** In pixels. */
  width: number;
  height: number;
  /** How many points its footprint has. */
  points: number;
  /** The actor's UUID, if it has one. */
  actor: string;
  hidden: boolean;
  /** No player owns it. */
  npc: boolean;
  disposition: number;
  /** It is in the running combat. */
  fighting: boolean;
  /** From bright, or unknown, to pitch dark. */
  darkness: number;
  /** For each Climb or Drop at hand, the shortest straight path from the token across its edge. */
  crossings: Record<string, Spot[]>;
}

/** Gear that gives a tool die. */
export interface Tool {
  label: string;
  die: number;
  /** Shown, and of no effect. */
  tdc: number;
  /** Words in an item's name that show it to be this tool, besides the label. */
  keywords: string[];
  /** The trait on whose surfaces it is of no use. */
  barred_by: string;
}

/** Something that makes a surface harder. */
export interface Trait {
  label: string;
  /** What it raises on an opposed surface: the modifier, the aid die or the tool die. */
  kind: "mod" | "aid" | "tool";
  text: string;
  /** How many times it can apply. */
  most: number;
  /** It makes the climb opposed. */
  opposes: boolean;
  /** It can be true of one climber alone, who then ticks it in the dialog. */
  personal: boolean;
  /** The fact of the scene that brings it. */
  fact: "" | "dark" | "across" | "wet";
}

/** A token at, or part of the way over, an obstacle. */
export interface Trip {
  course: Course;
  /** Waiting for a pace; set to go when the way is clear; under way; or stopped until told to go on. */
  stage: "waiting" | "queued" | "going" | "paused";
  /** The card that tells of it. */
  thread: string;
  done: number;
  /** Its place in the marching order: lower goes first. */
  order: number;
  /** Where it waits in line, when others came to the same spot before it. */
  behind: Spot | null;
  terrain: string;
  pace: string;
  /** The modifiers that were ticked or unticked by hand. */
  chosen: Record<string, boolean>;
  custom: string;
  fix_rope: boolean;
  /** The terrain, pace and modifiers for which the last roll was made. */
  rolled: string;
  /** The parts of `rolled` that a consequence changed, which is no cause to roll again. */
  excused: string[];
  /** Whether it set out in the dark, for a roll that is made in somebody else's action. */
  dark: boolean;
  tighter: number;
  /** The combat round in which it last moved. */
  turn: string;
  /** The height at which the GM says that it goes wrong, in feet. */
  trouble: number | null;
  progress: ProgressTrip | null;
}

/** A place to move to. */
export interface Waypoint {
  x: number;
  y: number;
  elevation: number;
  level: string;
  action: string;
}

/** The answer to hello. */
export interface Welcome {
  protocol: number;
  version: string;
  reading: Reading;
  /** Why the house rules or the mapping were set aside, if they were. */
  problems: string[];
}

export interface Methods {
  /** Show the key, and choose the game system, house rules and language. It must be the first message. */
  "hello": { params: Sent<Hello>; result: Welcome };
  /** List what can be done now, as a form with the odds on its buttons. It rolls nothing. */
  "offer": { params: Sent<Request>; result: Offered };
  /** Judge one action. The same request always gives the same outcome. */
  "act": { params: Sent<Request>; result: Outcome };
  /** Check that the service is still there. Browsers cannot send ping frames. */
  "ping": { params: Sent<Nothing>; result: Nothing };
  /** Make one change to house rules, and describe a page of the window that edits them. */
  "house.edit": { params: Sent<HouseEdit>; result: HousePage };
  /** Write house rules as a TOML file, which the window imports and `--pack` reads. */
  "house.export": { params: Sent<HouseExport>; result: HouseFile };
  /** Describe the form that maps a game system's sheets, with what Piton would then see in one actor. */
  "sheet.mapping": { params: Sent<MappingForm>; result: MappingDraft };
  /** Describe the form that overrides one actor's values, and read what has been typed into it. */
  "sheet.overrides": { params: Sent<OverrideForm>; result: OverrideDraft };
  /** Describe a climber's skill, tier, powers, tools, linked skills and momentum, and read what has been filled in. */
  "climber.form": { params: Sent<ClimberEntry>; result: ClimberDraft };
  /** List what the planner's forms offer, with the plan that was kept or else an example. */
  "planner.setup": { params: Sent<PlanOpening>; result: PlanSetup };
  /** Work out each member's risk and time on every stretch of a route, and on the whole of it. */
  "planner.forecast": { params: Sent<Plan>; result: PlanForecast };
  /** Make a plan of one region of a scene, and the party on that scene. */
  "planner.region": { params: Sent<PlanRegion>; result: Plan };
  /** Make a member of the party from an actor that was exported from Foundry. */
  "planner.actor": { params: Sent<PlanActor>; result: PlanMember };
}
