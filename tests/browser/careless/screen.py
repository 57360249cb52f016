"""What is, or once was, on a seat's screen."""

# A tab remembers each button that it has shown. One that was drawn away inside a window is gone for good.
BUTTONS = """() => {
  const seen = (window.seenButtons ??= new Map());
  const all = ".piton-card button, .piton-window button, #token-hud .piton-states button";
  for (const button of document.querySelectorAll(all)) {
    if (!button.checkVisibility() || button.matches(".piton-corner, [data-kind=climber-form]")) continue;
    const window = button.closest(".piton-window");
    const about = { window, title: window?.querySelector(".window-title").textContent ?? "" };
    seen.set(button, { ...about, text: window?.textContent ?? "", answer: Boolean(button.closest(".piton-answers")) });
  }
  return [...seen].flatMap(([button, { window, ...about }], index) => {
    if (button.disabled || (window?.isConnected && !button.isConnected)) return [];
    const [label, hint] = [button.querySelector("strong") ?? button, button.querySelector("small")];
    const texts = { label: label.textContent, hint: hint?.textContent ?? "", kind: button.dataset.kind ?? "" };
    return [{ ...about, ...texts, index, refused: button.matches(".piton-refused"), shown: button.checkVisibility() }];
  });
}"""

OFFER = """async (id) => {
  const { intend, offer } = await import(new URL("modules/piton/scripts/referee/requests.mjs", document.baseURI));
  return (await offer(intend(game.scenes.active, { kind: "open", tokens: [id] }))).offer;
}"""

TEXT = """async () => [
  ...[...document.querySelectorAll("#chat-log, .application, #token-hud")].map((part) => part.textContent),
  ...(await standin("skin/notifications")).shown,
].join("\\n")"""

UNDO = """(entry) => {
  const buttons = [...document.querySelectorAll(`#chat-log section[data-entry="${entry}"] button`)];
  const undo = buttons.find((button) => button.textContent === "Undo");
  undo?.click();
  return Boolean(undo);
}"""

# Only a token on the level in view has a HUD.
LOOK_AT = """async (name) => {
  const { parent, object, _source: { level } } = token(name);
  if (!object || (level && canvas.level?.id !== level)) await parent.view({ level });
  canvas.tokens.releaseAll();
}"""


def look_at(seat, token):
    seat.run(LOOK_AT, token.name)


def buttons(seat):
    """Each has its `label`, `hint` and `kind`, its window's `title` and `text`, and whether it is still `shown`."""
    return seat.run(BUTTONS)


def press(seat, button):
    seat.run("(index) => [...seenButtons.keys()][index].click()", button["index"])


def offer(seat, token):
    """What the Climb dialog would hold for a token."""
    return seat.run(OFFER, token.id)


def text(seat):
    return seat.run(TEXT)


def undo(seat, entry):
    """Press an outcome's Undo, and say whether it had one."""
    return seat.run(UNDO, entry["id"])


def answerable(seat):
    """The questions that have a button in the chat."""
    script = """[...document.querySelectorAll("#chat-log .piton-question:has(button)")]"""
    return seat.run(f"{script}.map((part) => part.dataset.question)")
