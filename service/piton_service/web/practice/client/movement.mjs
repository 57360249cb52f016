/** One token's movement: a path goes out a leg at a time, and only the user who began it can stop or pause it. */

/** @import { Data } from "../common/objects.mjs" */
/** @import { WriteContext } from "./documents/document.mjs" */
import { pick, randomID } from "../common/objects.mjs";
import { fromUuidSync } from "./database.mjs";
import { Hooks } from "./hooks.mjs";
import { actionOf, constrain, firstLeg, withSteps } from "./path.mjs";
import { CONFIG, game, handlers, send, setup, v14 } from "./session.mjs";

export const POSITION = ["x", "y", "elevation", "width", "height", "shape", ...(v14 ? ["depth", "level"] : [])];
const METHODS = ["api", "config", "dragging", "keyboard", "paste", "undo", ...(v14 ? ["hud"] : [])];
const LONGEST_ANIMATION = 1500;

/** Where this tab's moves began, for Ctrl+Z. @type {{token: Data, origin: Data}[]} */
export const history = [];

/** @typedef {{options: Data, legId?: string, finish: (completed: boolean) => void, finished: Promise<boolean>}} Journey */

export class Mover {
  /** The latest leg. @type {Data} */
  movement;
  /** Settles when the token has been drawn at the end of its last leg. @type {Promise<void> | null} */
  animation = null;
  /** Milliseconds that the leg now being drawn takes, and where it ends. @type {Data | null} */
  drawing = null;
  /** The position as drawn, while that lags behind the source. @type {Data | null} */
  #lagging = null;
  /** The move that this tab is driving. @type {Journey | null} */
  #journey = null;
  /** Whether the next leg is on its way, so that it is too late to stop or pause. */
  #continued = false;
  #pauses = 0;

  /** @param {Data} token */
  constructor(token) {
    this.token = token;
    const here = this.#position;
    const [passed, pending] = [{ waypoints: [] }, { waypoints: [] }];
    this.movement = {
      id: "",
      chain: [],
      origin: here,
      destination: here,
      passed,
      pending,
      method: "api",
      state: "completed",
      user: null,
    };
  }

  get #position() {
    return pick(this.token._source, POSITION);
  }
  get shown() {
    return this.#lagging ?? this.token._source;
  }

  /** @param {Data[]} waypoints @param {Data} options @returns {Promise<boolean>} */
  async move(waypoints, options) {
    if (!METHODS.includes(options.method ?? "api")) throw new Error(`"${options.method}" is not a movement method`);
    const journey = this.#begin(options);
    const started = await this.#sendLeg(journey, waypoints, []);
    return v14 && started ? journey.finished : started;
  }

  /** @param {Data} options @returns {Journey} */
  #begin(options) {
    this.abandon();
    /** @type {any} */
    const journey = { options };
    journey.finished = new Promise((resolve) => {
      journey.finish = resolve;
    });
    this.#journey = journey;
    return journey;
  }

  /** Give up the move that this tab is driving. */
  abandon() {
    this.#journey?.finish(this.#journey.legId === this.movement.id && this.movement.state === "completed");
    this.#journey = null;
  }

  /** @param {Journey} journey @param {Data[]} waypoints @param {string[]} chain */
  async #sendLeg(journey, waypoints, chain) {
    let moved = false;
    try {
      moved = Boolean(await this.token.update({}, { ...journey.options, _path: { waypoints, chain } }));
    } finally {
      if (!moved && this.#journey === journey) {
        if (chain.length) this.#setState("stopped");
        this.abandon();
      }
    }
    return moved;
  }

  /** Turn an update into its first leg. @param {Data} changes @param {Data} options @returns {boolean} False to refuse it. */
  beforeUpdate(changes, options) {
    const { _path: path, _movement, ...plain } = options;
    delete options._path;
    const origin = this.#position;
    if (!path && POSITION.every((key) => (changes[key] ?? origin[key]) === origin[key])) return true;
    if (!path) this.#begin(plain);
    const leg = this.#plan(origin, path?.waypoints ?? [pick(changes, POSITION)], path?.chain ?? [], options);
    if (!leg || !Hooks.call("preMoveToken", this.token, leg, options)) return false;
    if (!leg.chain.length && leg.method !== "undo") history.push({ token: this.token, origin });
    if (this.#journey) this.#journey.legId = leg.id;
    Object.assign(changes, leg.destination);
    options._movement = { ...options._movement, [this.token.id]: leg };
    return true;
  }

  /** @param {Data} origin @param {Data[]} given @param {string[]} chain @param {Data} options @returns {Data | null} */
  #plan(origin, given, chain, { method = "api", constrainOptions = {}, autoRotate = false, showRuler = false }) {
    const id = randomID();
    /** @type {Data} */
    let last = { ...origin, action: this.token.movementAction };
    const wanted = given.map((waypoint) => {
      last = { ...last, ...pick(waypoint, [...POSITION, "action"]) };
      if (![last.x, last.y, last.elevation].every(Number.isFinite))
        throw new Error("A waypoint's position must be finite");
      if (v14 && !this.token.parent.levels.has(last.level)) throw new Error(`Level "${last.level}" does not exist`);
      actionOf(last);
      const flags = {
        snapped: false,
        explicit: false,
        checkpoint: false,
        ...pick(waypoint, ["snapped", "explicit", "checkpoint"]),
      };
      return {
        ...last,
        x: Math.round(last.x),
        y: Math.round(last.y),
        ...flags,
        intermediate: false,
        terrain: null,
        userId: game.user.id,
      };
    });
    const [allowed, cut] = this.token.object?.constrainMovementPath([origin, ...wanted], constrainOptions) ?? [];
    const shorter = allowed ? (cut ? allowed.slice(1) : null) : constrain(this.token, origin, wanted, constrainOptions);
    /** @type {Data[]} */
    const path = shorter ?? wanted;
    if (path.every((waypoint) => POSITION.every((key) => waypoint[key] === origin[key]))) return null;
    const [passed, pending] = method === "undo" ? [path, []] : firstLeg(this.token, origin, path);
    const end = Object.assign(passed[passed.length - 1], { checkpoint: true });
    return {
      id,
      chain,
      origin,
      destination: pick(end, POSITION),
      method,
      constrainOptions,
      autoRotate,
      showRuler,
      passed: this.#measure(
        origin,
        passed.map((waypoint) => ({ ...waypoint, movementId: id })),
      ),
      pending: this.#measure(end, pending),
      constrained: shorter !== null,
      recorded: false,
    };
  }

  /** @param {Data} from @param {Data[]} waypoints */
  #measure(from, waypoints) {
    const { distance, cost, spaces } = this.token.parent.grid.measurePath([from, ...waypoints]);
    return { waypoints: withSteps(this.token, from, waypoints), distance, cost, spaces };
  }

  /** Take in the leg that a write carries, if any. @param {WriteContext} context */
  arrive({ options, user, mine }) {
    const leg = options._movement?.[this.token.id];
    if (!leg) return false;
    if (!mine && this.#journey?.legId === this.movement.id) this.abandon();
    const state = leg.pending.waypoints.length ? "pending" : leg.constrained ? "stopped" : "completed";
    const animation = this.#animate(leg, options);
    if (v14) Object.assign(leg, { animation });
    this.movement = { ...leg, user, state, updateOptions: options };
    this.#continued = false;
    this.#pauses = 0;
    return true;
  }

  /** Tell regions and hooks of a write, then go on unless one of them said not to.
   * @param {WriteContext} context @param {(leg: Data | null) => void} tellRegions */
  announce({ options, user, mine }, tellRegions) {
    const leg = options._movement?.[this.token.id] ?? null;
    tellRegions(leg);
    if (!leg) return;
    Hooks.callAll("moveToken", this.token, leg, options, user);
    if (mine && this.#journey?.legId === leg.id) this.#goOn();
  }

  /** A move waits at each checkpoint for its animation, and ends there if the game has been paused. */
  async #goOn() {
    const { state, id, chain, pending } = this.movement;
    const journey = /** @type {Journey} */ (this.#journey);
    if (state === "paused") return;
    this.#continued = state === "pending";
    const rest = pending.waypoints.filter((/** @type {Data} */ waypoint) => !waypoint.intermediate);
    if (!this.#continued) return journey.finish(state === "completed");
    await this.animation;
    if (this.#journey !== journey) return;
    if (!game.paused) return void this.#sendLeg(journey, rest, [...chain, id]);
    this.abandon();
    this.#setState("stopped");
  }

  /** @param {string} verb */
  #checkMover(verb) {
    if (this.movement.user && !this.movement.user.isSelf) {
      throw new Error(`Only the User that initiated the movement can ${verb} it`);
    }
    return !this.#continued && ["pending", "paused"].includes(this.movement.state);
  }

  stop() {
    if (this.#checkMover("stop")) {
      this.abandon();
      this.#setState("stopped");
    }
    return this.movement.state === "stopped";
  }

  /** @returns {(() => Promise<boolean>) | null} */
  pause() {
    if (!this.#checkMover("pause")) return null;
    const { id } = this.movement;
    if (!this.#pauses++) this.#setState("paused");
    return async () => {
      if (this.movement.id !== id || this.movement.state !== "paused" || !this.#journey) return false;
      if (--this.#pauses) return true;
      this.movement.state = "pending";
      this.#goOn();
      return true;
    };
  }

  /** @param {string} state */
  #setState(state) {
    const { id } = this.movement;
    send({ kind: "movement", uuid: this.token.uuid, id, state });
    this.hear(id, state);
  }

  /** @param {string} id @param {string} state */
  hear(id, state) {
    if (this.movement.id !== id || this.movement.state === state) return;
    this.movement.state = state;
    Hooks.callAll(state === "stopped" ? "stopToken" : "pauseToken", this.token);
  }

  /** Only a client that shows the token animates it, and there its position lags. @param {Data} leg @param {Data} options */
  #animate(leg, options) {
    if (!this.token.object || options.animate === false) {
      this.#lagging = this.drawing = this.animation = null;
      return { started: Promise.resolve(), ended: Promise.resolve(), duration: 0 };
    }
    const walked = actionOf(leg.passed.waypoints.at(-1)).teleport
      ? 0
      : leg.passed.distance / this.token.parent.grid.distance;
    const duration =
      setup.animation ?? Math.min(LONGEST_ANIMATION, (1000 * walked) / CONFIG.Token.movement.defaultSpeed);
    this.#lagging ??= leg.origin;
    const started = this.animation ?? Promise.resolve();
    const ended = started.then(async () => {
      if (!this.animation) return;
      this.drawing = { ...leg.destination, duration };
      this.token.object?.refresh();
      await new Promise((resolve) => setTimeout(resolve, duration));
      if (this.animation === ended) this.#lagging = this.drawing = this.animation = null;
      else if (this.#lagging) this.#lagging = leg.destination;
      this.token.object?.refresh();
    });
    this.animation = ended;
    return { started, ended, duration };
  }
}

handlers.movement = ({ uuid, id, state }) => fromUuidSync(uuid)?.mover.hear(id, state);

Hooks.on("userConnected", (user, active) => {
  for (const scene of active ? [] : game.scenes) {
    for (const { mover, movement } of scene.tokens) {
      if (movement.user === user && ["pending", "paused"].includes(movement.state)) mover.hear(movement.id, "stopped");
    }
  }
});
