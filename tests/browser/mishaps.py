"""Finer ways to disturb a table, and to read what Piton has stored."""

import json

TAKEOVER_SECONDS = 6
"""Long enough for a request to be repeated, the referee to be asked after, and the request to be repeated again."""

UNSTORED = {"busy": False, "moving": "", "places": {}, "moves": [], "statuses": [], "ops": [], "cards": [], "notes": []}
"""The defaults that a stored entry leaves out."""

TRAP = """([name, nth, what]) => {
  const [tab, { world }] = [controls.tab(name), controls];
  const pass = world.onMessage;
  const trap = (controls.trap = { sprung: false, held: [], release() {
    world.onMessage = pass;
    for (const args of this.held) pass(...args);
  } });
  world.onMessage = (...args) => {
    const [from, { kind, operation }] = args;
    const counts = from === tab && kind === "write" && operation.entries[0]._id !== "piton-pulse";
    if (counts && --nth === 0) {
      trap.sprung = true;
      if (what === "freeze") tab.freeze();
    }
    if (from === tab && trap.sprung && what === "hold") trap.held.push(args);
    else pass(...args);
  };
}"""


def freeze_at_write(seat, nth):
    """Freeze a tab as its nth write lands, before it hears so. Its asking whether it is referee is not counted."""
    seat.table.page.evaluate(TRAP, [seat.name, nth, "freeze"])


def hold_from_write(seat, nth):
    """Keep a tab's nth write, and all that it sends after, from the server until `release`."""
    seat.table.page.evaluate(TRAP, [seat.name, nth, "hold"])


def sprung(t):
    return t.page.evaluate("controls.trap.sprung")


def release(t):
    t.page.evaluate("controls.trap.release()")
    t.quiet()


def flags(t):
    return t.page.evaluate("controls.world.store.scenes[0].flags.piton") or {}


def patched(old, patch):
    """As in `ledger/patches.mjs`."""
    if isinstance(patch, list):
        return patch[0]
    if isinstance(old, list):
        return list(patched({str(index): one for index, one in enumerate(old)}, patch).values())
    changed = {key: patched(old.get(key), part) for key, part in patch.items() if part != []}
    return {key: value for key, value in (old | changed).items() if patch.get(key) != []}


def entries_in(stored, slots):
    for slot in slots:
        if slot != "format" and (text := stored["ledger"].get(slot)):
            progress = json.loads(stored.get("progress", {}).get(slot) or "{}")
            yield UNSTORED | patched(json.loads(text), progress.get("patch", {}))


def ledger(t):
    """The first scene's entries as the server has them, oldest first."""
    stored = flags(t)
    return sorted(entries_in(stored, stored.get("ledger", {})), key=lambda entry: entry["revision"])


def every_entry(writes):
    """Each entry that has been in the one scene's ledger, as it last stood before its slot was used again."""
    stored, entries = {"ledger": {}, "progress": {}}, {}
    for write in writes:
        written = write["entries"][0].get("flags", {}).get("piton", {}) if write["type"] == "Scene" else {}
        for name, slots in stored.items():
            slots.update(written.get(name, {}))
        touched = {*written.get("ledger", {}), *written.get("progress", {})}
        entries |= {entry["id"]: entry for entry in entries_in(stored, touched)}
    return list(entries.values())


def state(t):
    """The first scene's state as the server has it, put together from its rows."""
    stored = flags(t)
    if not stored.get("state"):
        return {}
    tables = {name: {} for name in ("climbers", "routes", "questions", "paces", "units", "turns", "laps", "weights")}
    for row in map(json.loads, filter(None, stored.get("rows", {}).values())):
        tables.setdefault(row["table"], {})[row["key"]] = row["value"]
    return tables | json.loads(stored["state"])


def referee(t):
    """The seat whose tab holds the lease."""
    script = "async () => (await import(new URL('modules/piton/scripts/lib/current-referee.mjs', document.baseURI)))"
    awake = t.page.evaluate("controls.awake().map(({ tab }) => tab.name)")
    return next((t[name] for name in awake if t[name].run(f"{script}.isReferee()")), None)


def rolls(t):
    """The total of every roll in the chat."""
    shown = [roll for message in t.messages for roll in message["rolls"]]
    return [(json.loads(roll) if isinstance(roll, str) else roll)["total"] for roll in shown]


def decide(t, seat):
    """Settle each Apply or Skip as its card advises. Returns how many there were."""
    count = 0
    while doubts := [(entry, op) for entry in ledger(t) for op in entry["ops"] if op["stage"] == "unsure"]:
        entry, op = doubts[0]
        section = seat.locator(f"#chat-log section[data-entry='{entry['id']}']")
        seat.click(seat.buttons("Skip" if op["found"] else "Apply", section).first)
        count += 1
        assert count < 50
    return count
