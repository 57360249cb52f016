/** The page's side of the harness. It watches and disturbs the stand-in from outside, and adds nothing to the module. */

/** A timer this short counts as work in hand; a longer one is a deadline, which `skip` can bring forward. */
const SHORT_TIMER = 200;

window.controls = new (class {
  frames = [];
  dice = [];
  seed = null;
  log = [];
  workers = [];
  engineFaults = [];
  pages = new Map();
  traps = new Map();
  skipped = 0;

  async lay(setup, contents) {
    const { World } = await import(new URL("server/world.mjs", location.href));
    this.world = new World(setup, contents);
    const { throwDie } = this.world;
    this.world.throwDie = (faces) => this.dice.shift() ?? throwDie(faces);
    this.world.onBoot = (tab, seat) => this.instrument(tab, seat);
    this.world.onMessage = (...args) => this.intercept(...args);
  }

  tab(name) {
    return this.world.tabs.get(name);
  }

  add(name, userId, storage) {
    this.world.addTab(name, userId, document.body).storage = storage;
  }

  open(name, timeout) {
    const late = new Promise((_, reject) => setTimeout(reject, timeout, new Error(`${name} did not finish loading`)));
    return Promise.race([this.tab(name).open(), late]);
  }

  now() {
    return performance.now() + this.skipped;
  }

  isPulse({ type, entries }) {
    const keyOf = (entry) => entry.key ?? this.world.store.settings.find(({ _id }) => _id === entry._id)?.key;
    return type === "Setting" && entries.every((entry) => keyOf(entry) === "piton.pulse");
  }

  intercept(tab, message, depth, handle) {
    const trap = message.kind === "write" && this.traps.get(tab.name);
    const sprung = trap && (trap.pulses || !this.isPulse(message.operation)) && --trap.left === 0;
    if (sprung) {
      this.traps.delete(tab.name);
      tab.up.jobs.length = 1;
      if (trap.reload) tab.open();
      else tab.close();
      if (!trap.after) return;
    }
    const { kind, operation, payload } = structuredClone(message);
    this.log.push({ seat: tab.name, kind, depth, time: performance.now(), payload, ...operation });
    handle();
  }

  clearLog() {
    this.log = [];
    for (const tab of this.world.tabs.values()) tab.depth = 0;
  }

  delay(most, seed) {
    let state = seed;
    this.world.delay = () => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return (most * state) / 2 ** 32;
    };
  }

  instrument(tab, seat) {
    const page = { tab, timers: new Map(), lines: new Set(), fetches: 0 };
    this.pages.set(tab.frame, page);
    this.holdTimers(page, seat);
    this.watchSockets(page, seat);
    this.watchWorkers(page, seat);
    const { fetch } = seat;
    seat.fetch = (...args) => {
      page.fetches++;
      return fetch(...args).finally(() => seat.setTimeout(() => page.fetches--, 5));
    };
  }

  holdTimers({ tab, timers }, seat) {
    const [native, dateNow] = [seat.setTimeout.bind(seat), seat.Date.now];
    let lastId = 0;
    const arm = (id, callback, delay, repeats) => {
      const fire = () => {
        if (timers.get(id) !== timer) return;
        if (repeats) arm(id, callback, delay, true);
        else timers.delete(id);
        callback();
      };
      const timer = { fire, due: this.now() + delay, busy: !repeats && delay <= SHORT_TIMER };
      timers.set(id, timer);
      native(() => tab.whenAwake(fire), delay);
      return id;
    };
    seat.setTimeout = (callback, delay = 0, ...args) => arm(++lastId, () => callback(...args), delay, false);
    seat.setInterval = (callback, delay = 0, ...args) => arm(++lastId, () => callback(...args), delay, true);
    seat.clearTimeout = seat.clearInterval = (id) => void timers.delete(id);
    seat.Date.now = () => dateNow() + Math.round(this.skipped);
  }

  /** Note a request on its way to either engine, and give it the scripted dice. */
  request(line, text) {
    const frame = JSON.parse(text);
    const scripted = frame.method === "act" && this.dice.length > 0;
    if (scripted) frame.params.dice = { ...frame.params.dice, values: [...this.dice] };
    const seeded = frame.method === "act" && this.seed !== null;
    if (seeded) frame.params.dice.seed = this.seed;
    const sent = scripted || seeded ? JSON.stringify(frame) : text;
    this.frames.push(["request", sent]);
    if ("id" in frame) line.unanswered.add(frame.id);
    return sent;
  }

  /** Note an event from either engine, and hold it back if the tab is frozen. */
  hear(line, tab, event) {
    if (!event.isTrusted) return;
    if (typeof event.data === "string") {
      this.frames.push(["response", event.data]);
      const { id, result } = JSON.parse(event.data);
      line.unanswered.delete(id);
      this.dice.splice(0, result?.dice_used ?? 0);
    }
    if (!tab.backlog) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    const { data, code, reason, wasClean, message } = event;
    tab.whenAwake(() =>
      line.dispatchEvent(new event.constructor(event.type, { data, code, reason, wasClean, message })),
    );
  }

  watchSockets({ tab, lines }, seat) {
    const controls = this;
    seat.WebSocket = class extends seat.WebSocket {
      unanswered = new Set();

      constructor(...args) {
        super(...args);
        lines.add(this);
        this.addEventListener("close", () => lines.delete(this));
        for (const type of ["open", "message", "error", "close"])
          this.addEventListener(type, (event) => controls.hear(this, tab, event));
      }

      get open() {
        return this.readyState === WebSocket.OPEN;
      }

      send(text) {
        super.send(controls.request(this, text));
      }
    };
  }

  watchWorkers({ tab, lines }, seat) {
    const controls = this;
    seat.Worker = class extends seat.Worker {
      unanswered = new Set();
      open = false;
      seat = tab.name;

      constructor(...args) {
        super(...args);
        lines.add(this);
        controls.workers.push(this);
        this.addEventListener("message", () => {
          this.open = true;
        });
        for (const type of ["message", "error"])
          this.addEventListener(type, (event) => controls.hear(this, tab, event));
      }

      postMessage(text) {
        const sent = controls.request(this, text);
        const fault = JSON.parse(text).method === "act" && controls.engineFaults.shift();
        if (fault === "hang") super.terminate();
        else super.postMessage(fault === "crash" ? null : sent);
      }

      terminate() {
        lines.delete(this);
        super.terminate();
      }
    };
  }

  awake() {
    return [...this.world.tabs.values()].flatMap((tab) => (tab.backlog ? [] : (this.pages.get(tab.frame) ?? [])));
  }

  /** What is still going on, in words; nothing when the table is quiet. */
  busy(patient) {
    const waiting = (line) => !line.open || line.unanswered.size > 0;
    return [
      ...[...this.world.tabs.values()]
        .filter((tab) => !tab.idle)
        .map((tab) => `${tab.name} is loading or has messages on the way`),
      ...this.awake().flatMap(({ tab, timers, lines, fetches }) => [
        ...([...timers.values()].some((timer) => timer.busy) ? [`${tab.name} has a short timer running`] : []),
        ...(patient && (fetches || [...lines].some(waiting)) ? [`${tab.name} is waiting for an engine`] : []),
      ]),
    ];
  }

  async quiet(timeout, patient = true) {
    const deadline = performance.now() + timeout;
    for (let calm = 0; calm < 2; ) {
      await new Promise((resolve) => setTimeout(resolve, 2));
      const reasons = this.busy(patient);
      calm = reasons.length ? 0 : calm + 1;
      if (reasons.length && performance.now() > deadline)
        throw new Error(`The table never went quiet: ${reasons.join("; ")}`);
    }
  }

  /** Run the tabs' clocks forward, letting the table settle after each timer that comes due. */
  async skip(span, timeout, patient) {
    const end = this.now() + span;
    for (;;) {
      await this.quiet(timeout, patient);
      const [next] = this.awake()
        .flatMap(({ timers }) => [...timers.values()])
        .sort((a, b) => a.due - b.due);
      this.skipped += Math.max(0, Math.min(next?.due ?? end, end) - this.now());
      if (!next || next.due > end) return;
      next.fire();
    }
  }
})();
