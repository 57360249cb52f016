"""Checks of what is on a screen: axe-core, the fit of a window, and the keyboard's way round it."""

from functools import cache
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
THEMES = ("theme-light", "theme-dark")

VIOLATIONS = """async (parts, off) => {
  const rules = Object.fromEntries(off.map((id) => [id, { enabled: false }]));
  const { violations, passes } = await axe.run(parts, { rules, iframes: false, resultTypes: ["violations"] });
  if (!passes.length) throw new Error("axe-core found nothing to check");
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary.split("\\n")[1]}`));
}"""

MISFITS = """(frame) => {
  const inside = (part, { top, left, right, bottom }) => {
    const box = part.getBoundingClientRect();
    return box.top >= top - 1 && box.left >= left - 1 && box.right <= right + 1 && box.bottom <= bottom + 1;
  };
  const screen = { top: 0, left: 0, right: innerWidth, bottom: innerHeight };
  const scrollers = ".window-content, .piton-scrolling, .piton-results";
  const wide = [...frame.querySelectorAll(scrollers)].filter((part) => part.scrollWidth > part.clientWidth + 1);
  const buttons = [...frame.querySelectorAll(".piton-window footer button")].filter((one) => one.checkVisibility());
  const unseen = buttons.filter((one) => !inside(one, frame.getBoundingClientRect()));
  return [
    ...(inside(frame, screen) ? [] : ["It runs off the screen"]),
    ...wide.map((part) => `${part.className} scrolls sideways`),
    ...unseen.map((one) => `${one.textContent} is out of sight`),
  ];
}"""

# Notes each control as it takes the focus, and what is wrong with it then.
WATCH_FOCUS = """(frame) => {
  const body = frame.querySelector(".window-content");
  const all = [...body.querySelectorAll("input, select, textarea, button, summary, a[href]")];
  const wanted = all.filter((one) => one.checkVisibility() && !one.disabled && one.tabIndex >= 0);
  const stops = wanted.filter((one) => one.type !== "radio" || one.checked);
  const [seen, faults] = [new Set(), []];
  const note = () => {
    const one = document.activeElement;
    const { outlineStyle, outlineWidth } = getComputedStyle(one);
    const name = one.outerHTML.slice(0, 80);
    if (!frame.contains(one)) faults.push(`Tab leaves the window for ${name}`);
    else if (outlineStyle === "none" || parseFloat(outlineWidth) < 2) faults.push(`No ring on ${name}`);
    seen.add(one);
  };
  document.addEventListener("keyup", note, true);
  frame.tabFaults = () => {
    document.removeEventListener("keyup", note, true);
    const missed = stops.filter((one) => one.isConnected && !seen.has(one));
    return [...new Set(faults), ...missed.map((one) => `Tab misses ${one.outerHTML.slice(0, 80)}`)];
  };
  return stops.length + body.querySelectorAll("[tabindex='0'], .piton-lines, .piton-side").length;
}"""


@cache
def _axe():
    return AXE.read_text(encoding="utf-8")


def _violations(parts, off=()):
    page = parts.first.element_handle().owner_frame()
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    return parts.evaluate_all(VIOLATIONS, list(off))


def violations(parts, off=()):
    """What axe-core finds in some parts of a seat, in light and dark. Its default rules run, but for those `off`."""
    found = []
    for theme in THEMES:
        parts.first.evaluate("(_part, theme) => { document.body.className = theme; }", theme)
        found += [f"{theme}: {one}" for one in _violations(parts, off)]
    return found


def page_violations(page):
    """The same for a whole page that follows the browser's colour scheme."""
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}: {one}" for one in _violations(page.locator("html"))]
    return found


def set_screen(seat, width=1280, height=720):
    size = {"width": f"{width}px", "height": f"{height}px", "flex": "none"}
    seat.run("(size) => void Object.assign(frameElement.style, size)", size)
    assert seat.run("[innerWidth, innerHeight]") == [width, height]


def misfits(window):
    return window.evaluate(MISFITS)


def tab_faults(window):
    """Press Tab all the way round a window that has the focus, and a little further."""
    expect(window.locator(":focus")).to_have_count(1)
    for _ in range(window.evaluate(WATCH_FOCUS) + 1):
        window.page.keyboard.press("Tab")
    return window.evaluate("(frame) => frame.tabFaults()")
