"""Somebody in the player's seat at the practice table, with the browser's own mouse and keyboard."""

import json
import time

from .drivers import PATIENCE_SECONDS

SEAT = 'document.querySelector("iframe[name=Player]")'
COLUMNS = 20
ENTER = "\ue007"
# Finds the last enabled element that holds some text. It gives its box on the page, once nothing lies over its middle.
BOX = """((frame, selector, text) => {
  const fits = (one) => !one.disabled && `${one.ariaLabel} ${one.textContent}`.includes(text);
  const found = [...frame.contentDocument.querySelectorAll(selector)].findLast(fits);
  if (!found) return null;
  found.scrollIntoView({ block: "nearest" });
  const [{ x, y, width, height }, outer] = [found.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (!found.contains(frame.contentDocument.elementFromPoint(x + width / 2, y + height / 2))) return null;
  return [outer.x + frame.clientLeft + x, outer.y + frame.clientTop + y, width, height];
})"""


class Visitor:
    def __init__(self, browser):
        self.browser = browser

    def wait_for(self, expression):
        """The expression's value, once it is truthy and has stopped changing."""
        deadline, last = time.monotonic() + PATIENCE_SECONDS, None
        while not (value := self.browser.run(expression)) or value != last:
            shown = "[window[0], window[1], window].map((one) => one?.document.body?.innerText).join('\\n---\\n')"
            assert time.monotonic() < deadline, f"Never true: {expression}\n{self.browser.run(shown)}"
            last = value
            time.sleep(0.15)
        return value

    def token(self, name):
        """JavaScript for a token's document, as the player's tab has it."""
        return f"window[1].canvas.scene.tokens.getName({json.dumps(name)})"

    def _box(self, selector, text=""):
        return self.wait_for(f"{BOX}({SEAT}, {json.dumps(selector)}, {json.dumps(text)})")

    def _middle(self, selector, text):
        x, y, width, height = self._box(selector, text)
        return x + width / 2, y + height / 2

    def _press(self, start, *path, button=0):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, *path)]
        down, up = ({"type": kind, "button": button} for kind in ("pointerDown", "pointerUp"))
        self.browser.perform({"type": "pointer", "id": "mouse", "actions": [moves[0], down, *moves[1:], up]})

    def click(self, selector, text="", button=0):
        self._press(self._middle(selector, text), button=button)

    def drag(self, name, columns, rows):
        """Drag a token by this many squares."""
        square = self._box("#map")[2] / COLUMNS
        x, y = self._middle(".token", name)
        self._press((x, y), *[(x + columns * square * part, y + rows * square * part) for part in (0.5, 1)])

    def type(self, text):
        strokes = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": strokes})

    def read(self, selector, text):
        """Wait for an element that holds this text, and give all of its text."""
        texts = f"[...window[1].document.querySelectorAll({json.dumps(selector)})].map((one) => one.textContent)"
        return self.wait_for(f"{texts}.findLast((one) => one.includes({json.dumps(text)}))")
