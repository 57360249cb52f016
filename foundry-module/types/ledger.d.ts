/** What the module stores and passes between tabs. The service never sees these. */

import type {
  Action,
  Card,
  Changes,
  GameRoll,
  Move,
  Outcome,
  Roll,
  Sent,
  Sheet,
  SideView,
  Spot,
  Status,
  Trip,
  Waypoint,
} from "./wire";

export type Values = Record<string, boolean | number | string>;
export type Place = Pick<Spot, "x" | "y" | "elevation" | "level">;
export type Corner = Waypoint;

/** A move as the mover's tab saw it. */
export interface Path {
  token: string;
  method: string;
  corners: Corner[];
  /** The corner at which it was stopped. */
  reached?: number;
}

/** What somebody wants done. Only the referee turns it into facts. */
export interface Intent {
  id: string;
  scene: string;
  action: Omit<Sent<Action>, "tokens"> & { kind: string; tokens: string[] };
  paths?: Path[];
  targets?: string[];
  /** The revision on which the sender's dialog was drawn. */
  seen?: number;
  /** A GM's only: dice to use again, and a region as its unsaved form has it. */
  again?: Roll[];
  draft?: Values;
  /** The referee's only: how things were before an edit. */
  earlier?: object;
  /** The referee's only: sheets as they were, under the keys that `earlier` gives. */
  sheets?: Record<string, Sheet>;
  /** The referee's only: tokens whose actor is in play somewhere else. */
  idle?: string[];
  /** A GM's only: their roll mode keeps rolls from the players. */
  private?: boolean;
  /** A GM's only: their id, if that mode keeps rolls from other GMs too. */
  reader?: string;
  /** The referee's only: the user whose rights it was judged with. */
  by?: string;
}

/** The dice so far of an action that waits for more. */
export interface Thrown {
  values: number[];
  game_rolls: GameRoll[];
  again: Roll[];
  /** The game system has been asked for a roll. */
  checking?: boolean;
}

/** How an intent that was begun before is to be taken up. */
export interface Resumed {
  thrown?: Partial<Thrown>;
  /** Its card, if it has one. */
  card?: Foundry;
  /** Nobody is to be asked: the engine rolls the dice, and the referee's tab makes the checks. */
  hurried?: boolean;
  /** Its dice have been seen to land. */
  landed?: boolean;
}

export interface Sender {
  user: UserDocument;
  tab: string;
}

/** Does one kind of request. `wanted` turns false once its sender has given up waiting. */
export type Handler = (data: Foundry, sender: Sender, wanted: () => boolean) => Promise<unknown>;

/** What Undo, Reduce, Dismiss and the like are about. Each uses a few of these. */
export interface Amendment {
  scene: string;
  entry: string;
  /** The effect's index in its entry. */
  op: number;
  token: string;
  question: string;
  by: number;
  apply: boolean;
  run: string;
  result: Foundry;
}

/** How an actor stood before it was hurt. */
export interface Prior {
  hp: number;
  /** The statuses that it did not have, of those that a game system may add at 0 hit points. */
  lacked: string[];
}

/** An effect that cannot safely run twice. */
export interface Effect {
  /** Its kind. */
  op:
    | "hurt"
    | "unhurt"
    | "take"
    | "give"
    | "gain"
    | "ungain"
    | "use"
    | "unuse"
    | "douse"
    | "relight"
    | "initiative"
    | "momentum";
  token: string;
  actor?: string;
  stage: "due" | "started" | "done" | "unsure" | "skipped";
  /** Names one attempt at it. */
  run?: string;
  /** How the sheet stood when it was started. */
  was?: { numbers: Record<string, number>; taken?: Foundry; costs?: { item?: string; path: string }[] };
  /** For one in doubt: its result if the sheet shows that it landed, false if it shows that it did not, else null. */
  found?: Foundry;
  prior?: Prior;
  /** The game system's own chat message about the damage, if that can revert it. */
  message?: string;
  amount?: number;
  type?: string;
  fall?: boolean;
  /** The faller who landed on the token. */
  under?: string;
  /** What the game system posts about it is for GMs only. */
  secret?: boolean;
  item?: string;
  /** The lit items to put out. */
  items?: string[];
  name?: string;
  /** The key, among the state's items, of what it takes or gains. */
  kept?: string;
  /** For a gain: whose stack the item came from, by which its data is found. */
  stack?: string;
  /** What it gives back, for unhurt, give and unuse. */
  input?: Foundry;
  /** The change as it was read back. Null means that it could not be applied. */
  result?: Foundry;
  reversed?: boolean;
}

/** The data of an item that is kept on a scene. */
export interface Kept {
  stack: string;
  /** The UUID of the actor that it came from. */
  actor: string;
  source: Record<string, Foundry>;
}

/** One outcome in the ledger. */
export interface Entry {
  id: string;
  slot: string;
  revision: number;
  /** When it was made. It orders the entries of different scenes. */
  time: number;
  /** It is not yet wholly applied. */
  busy: boolean;
  /** The tab that is making its moves, until they are over. */
  moving: string;
  thread: string;
  action: Intent["action"];
  tokens: string[];
  before: Changes;
  after: Changes;
  /** Lasting harm that is still to be written. */
  harm: Changes["harm"];
  /** Where each token was before it, and where it left the token. */
  places: Record<string, { from: Place; to: Place }>;
  moves: Move[];
  /** `lacked` is what the game system may add along with one, and the actor did not have. */
  statuses: (Status & { changed?: boolean; revert?: boolean; actor?: string; lacked?: string[] })[];
  /** Its effects. */
  ops: Effect[];
  /** How far it moves the world's clock and, until it has, the time at which that stood. */
  clock?: { seconds: number; from?: number };
  cards: Card[];
  /** The routes on which it changed anything, as it left them. */
  sideViews: KeptView[];
  /** The answer that it gave to a question, in words. */
  answer?: string;
  /** The one GM to whom its card is whispered, if not all of them. */
  reader?: string;
  notes: { token: string; text: string }[];
  ownerUndo: boolean;
  /** The stamp of the map on which its places were. */
  map?: number;
  /** Whose action it was, if a reroll could play it again. */
  by?: string;
  /** The moves that it judged, if a reroll could play it again. */
  paths?: Path[];
  undone?: boolean;
  /** The last revision in which it was in force. */
  stoodUntil?: number;
}

export interface KeptView extends SideView {
  /** Those of its tokens that were hidden when it was drawn. */
  hiddenTokens?: string[];
  /** The revision that it shows, if that is later than its entry's. */
  redrawnAt?: number;
}

/** One entry of one of the state's tables. */
export interface Row {
  table: string;
  key: string;
  value: unknown;
  /** Its place in its table. */
  order: number;
}

/** A record's default values, and the type of each field that holds other records. */
export interface Shape {
  defaults: Record<string, unknown>;
  parts: Record<string, [type: string, holder: "one" | "list" | "table"]>;
}

/** A corner of a course, with the number of even steps in which it is reached from the one before. */
export type KeptSpot = Spot & { steps?: number };
export type Bounds = { x: number; y: number; size: string };
/** A trip whose course has only its corners, with where its region was when they were laid. */
export type KeptTrip = Trip & { region?: Bounds };

export interface Lease {
  user: string;
  tab: string;
  /** "connected", or why a referee with no built-in engine cannot reach the service. */
  status: string;
  /** Release 0.1 had only the service. */
  engine?: "service" | "built_in";
}

export type Verdict = Pick<Outcome, "results" | "reasons"> & { id: string; notices?: readonly string[] };
