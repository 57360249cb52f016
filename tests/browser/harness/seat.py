"""One browser tab at the table, and what a person can do in it."""

import json

from playwright.sync_api import expect

from .builders import position, uid

PATIENCE_MS = 60_000
SCRIPT = """async (arg) => {
  const standin = (path) => import(new URL(`practice/${path}.mjs`, document.baseURI));
  const gestures = await standin("client/gestures");
  const named = (kind) => (name) => {
    const all = game.scenes.contents.flatMap((scene) => scene[kind].contents);
    const found = all.find((entry) => [entry.name, `${entry.parent.name}/${entry.name}`].includes(name));
    if (!found) throw new Error(`None of the ${kind} is named ${name}`);
    return found;
  };
  const [token, region] = [named("tokens"), named("regions")];
  const value = (SOURCE);
  return JSON.stringify(await (typeof value === "function" ? value(arg) : value)) ?? "null";
}"""


class Seat:
    """Every action returns once the table is quiet again, except inside `Table.at_once`. Tokens go by name."""

    def __init__(self, table, name):
        self.table = table
        self.name = name
        self.user_id = uid(name.partition("/")[0])
        self._frame = table.page.frame_locator(f'iframe[name="{name}"]')

    def run(self, source, arg=None):
        """Evaluate JavaScript (an expression, or a function of `arg`) in this tab, and return its value as JSON.

        Foundry's globals are in scope, and so are `token(name)` and `region(name)`, which give documents.
        """
        frame = next(f for f in self.table.page.frames if f.name == self.name and not f.is_detached())
        value = json.loads(frame.evaluate(SCRIPT.replace("SOURCE", source), arg))
        self.table.settle()
        return value

    # Gestures

    def drag(self, tokens, *places):
        """Drag a token, or a list of them led by the first, through these places."""
        names = [tokens] if isinstance(tokens, str) else tokens
        path = [position(place) for place in places]
        self.run("([names, path]) => void gestures.drag(names.map(token), path)", [names, path])

    def step(self, name, dx=0, dy=0, dz=0):
        """One press of a move key, or of an elevation key (`dz`), in grid spaces."""
        self._gesture("step", name, {"dx": dx, "dy": dy, "dz": dz})

    def set_elevation(self, name, elevation):
        """Type a height into the HUD's elevation box."""
        box = self.hud(name).locator("input[name=elevation]")
        box.evaluate(
            "(box, value) => { box.value = value; box.dispatchEvent(new Event('change', {bubbles: true})); }",
            f"={elevation}",
        )
        self.table.settle()

    def configure(self, name, place):
        """Move a token with its configuration sheet."""
        self._gesture("configure", name, position(place))

    def paste(self, name, place):
        self._gesture("paste", name, position(place))

    def teleport(self, name, place):
        self._gesture("teleport", name, position(place))

    def shove(self, name, place):
        """Move a token as a macro would, with a plain update."""
        self.run("([name, to]) => void token(name).update(to)", [name, position(place)])

    def resize(self, name, squares):
        """Change a token's size with its configuration sheet. Its top left corner stays."""
        self._gesture("configure", name, dict.fromkeys(("width", "height", "depth"), squares))

    def copy(self, name, place, new_name, *, scene=None):
        """Copy a token, and paste it on its own scene or another. The copy gets a name, so that tests can find it."""
        script = "([name, changes, scene]) => gestures.copy(token(name), changes, game.scenes.getName(scene))"
        self.run(script, [name, position(place) | {"name": new_name}, scene])

    def ctrl_z(self):
        """Undo the last move that this tab made."""
        self.run("void gestures.undo()")

    def select(self, *names):
        script = """(names) => {
          canvas.tokens.releaseAll();
          for (const name of names) token(name).object.control({ releaseOthers: false });
        }"""
        self.run(script, names)

    def target(self, name):
        self.run("(name) => token(name).object.setTarget()", name)

    def key(self, keys):
        """Press keys, such as "Shift+KeyC", with the map in focus."""
        self.run("() => { document.activeElement.blur(); window.focus(); }")
        self.table.page.keyboard.press(keys)
        self.table.settle()

    def view(self, scene):
        """Look at another scene: "Main", or the empty "Elsewhere"."""
        self.run("(name) => void game.scenes.getName(name).view()", scene)

    def detach_chat(self):
        """Move the chat log into a window of its own, as version 14 can, and return that window."""
        self.run("async () => (await standin('client/detached')).detach(document.getElementById('chat-log'))")
        return self._frame.frame_locator("#detached-chat-log").locator("body")

    def duplicate_scene(self, new_name, scene="Main"):
        """Duplicate a scene. Its tokens and regions then go by names like "Copy/Ada"."""
        self.run("([name, copy]) => gestures.duplicate(game.scenes.getName(name), copy)", [scene, new_name])

    def set_padding(self, padding, scene="Main"):
        """Change a scene's padding. On Main, 0.1 shifts everything by (3, 2) squares."""
        self.run("([name, padding]) => void game.scenes.getName(name).update({padding})", [scene, padding])

    def pause(self, paused=True):
        """Pause the game, as a GM, or with `False` resume it."""
        self.run("(paused) => game.togglePause(paused, {broadcast: true})", paused)

    def set_roll_mode(self, mode):
        """Choose "public", "gm", "blind" or "self" under the chat log."""
        v14 = self.run("game.release.generation") >= 14
        self.set_setting(*(("core.messageMode", mode) if v14 else ("core.rollMode", f"{mode}roll")))

    def set_status(self, name, status, active=True):
        self.run("([name, id, active]) => token(name).actor.toggleStatusEffect(id, {active})", [name, status, active])

    def set_setting(self, key, value):
        """Change a setting, named as in "piton.link"."""
        self.run("([namespace, key, value]) => game.settings.set(namespace, key, value)", [*key.split(".", 1), value])

    def start_combat(self, *names):
        """Begin a combat, with turns in this order."""
        self.run("(names) => gestures.startCombat(names.map(token))", names)

    def next_turn(self):
        self.run("game.combat.nextTurn()")

    def next_round(self):
        self.run("game.combat.nextRound()")

    def previous_turn(self):
        self.run("game.combat.previousTurn()")

    def previous_round(self):
        self.run("game.combat.previousRound()")

    def end_combat(self):
        self.run("game.combat.endCombat()")

    def advance_time(self, seconds):
        self.run("(seconds) => game.time.advance(seconds)", seconds)

    def _gesture(self, gesture, name, argument):
        self.run(
            "([gesture, name, argument]) => void gestures[gesture](token(name), argument)", [gesture, name, argument]
        )

    def sees(self, name):
        """Whether a token is on this user's map."""
        return self.run("(name) => token(name).object?.isVisible ?? false", name)

    def sees_name(self, name):
        """Whether a token's `displayName` lets this user read its name, if only by pointing at it."""
        return self.run("async (name) => (await standin('client/vision')).showsName(token(name))", name)

    # What is on the screen. These are Playwright locators.

    def locator(self, selector):
        return self._frame.locator(selector)

    def hud(self, name):
        """Right-click a token, keeping any selection that it is part of, and return its HUD."""
        script = """(name) => {
          const { object } = token(name);
          if (!object.control({ releaseOthers: !object.controlled })) throw new Error(`${name} is not this user's`);
          canvas.tokens.hud.bind(object);
        }"""
        self.run(script, name)
        return self.locator("#token-hud")

    def sheet(self, region):
        """Open the sheet of a region's first behaviour, and return it."""
        self.run("(name) => void region(name).behaviors.contents[0].sheet.render({force: true})", region)
        return self.dialog

    @property
    def dialogs(self):
        """Every open window."""
        return self.locator(".application")

    @property
    def dialog(self):
        """The newest window."""
        return self.dialogs.last

    @property
    def cards(self):
        """Every chat message that this user is shown, oldest first."""
        return self.locator("#chat-log > .chat-message")

    @property
    def card(self):
        """The newest chat message."""
        return self.cards.last

    @property
    def notifications(self):
        """The text of every notification since this tab loaded."""
        return self.run("async () => (await standin('skin/notifications')).shown")

    def buttons(self, label=None, within=None):
        """The visible buttons whose name holds this text or matches this pattern."""
        return (within or self.locator("body > :not(#toolbar, #board)")).get_by_role("button", name=label)

    def press(self, label, within=None):
        """Click a button: in the newest window that has one of this name, else the HUD, else the newest card."""
        self.click(self.buttons(label, within).last)

    def click(self, locator):
        """Click something that is visible and enabled, even if a window happens to lie over it."""
        expect(locator).to_be_visible()
        expect(locator).to_be_enabled()
        locator.evaluate("(element) => element.click()")
        self.table.settle()

    # Faults

    def reload(self):
        """Reload the tab, or reopen it after `close`. Its client settings survive."""
        self.table.page.evaluate("(args) => controls.open(...args)", [self.name, PATIENCE_MS])
        self.table.settle()

    def close(self):
        self._tab("close()")

    def freeze(self):
        """Suspend the tab: it stays connected, but its messages, websocket events and timers wait."""
        self._tab("freeze()")

    def thaw(self):
        self._tab("thaw()")

    def crash_at_write(self, nth, *, after=False, reload=True, pulses=True):
        """Reload (or close) the tab as its nth write from now reaches the server, just before or after it lands.

        Without `pulses`, the write that a referee makes only if it has heard nothing for a second is not counted.
        """
        trap = {"left": nth, "after": after, "reload": reload, "pulses": pulses}
        self.table.page.evaluate("([name, trap]) => void controls.traps.set(name, trap)", [self.name, trap])

    def disarm(self):
        """Cancel `crash_at_write`, and say whether it was still waiting."""
        return self.table.page.evaluate("(name) => controls.traps.delete(name)", self.name)

    def _tab(self, call):
        self.table.page.evaluate(f"(name) => controls.tab(name).{call}", self.name)
        self.table.settle()
