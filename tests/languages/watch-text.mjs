// Passes `noteTexts` every text that a page or its frames ever hold, but for those of Foundry's own interface.
(() => {
  const ATTRIBUTES = ["title", "placeholder", "alt", "aria-label", "aria-valuetext", "data-tooltip"];
  const FOUNDRYS = `head, #toolbar, .whisper-to, #token-hud :is(.core, .elevation, .hit-points, select),
    .window-header button,
    .region-label, .form-footer:not(.piton *), .form-group:has([name=disabled]), #settings-config .window-title,
    .roll-resolver, .token abbr`;
  /** What is inside these may be Piton's, but their own attributes are not. */
  const FOUNDRYS_FRAMES = "iframe, #chat-log";
  const seen = new Set();

  function* textsOf(node) {
    if (node instanceof Text) yield node.data;
    if (!(node instanceof Element) || node.matches(FOUNDRYS)) return;
    if (!node.matches(FOUNDRYS_FRAMES)) yield* ATTRIBUTES.map((name) => node.getAttribute(name) ?? "");
    for (const child of node.childNodes) yield* textsOf(child);
  }

  new MutationObserver((changes) => {
    const nodes = changes.flatMap(({ type, target, addedNodes }) => (type === "childList" ? [...addedNodes] : target));
    const shown = nodes.filter((node) => node.isConnected && !node.parentElement?.closest(FOUNDRYS));
    const fresh = shown.flatMap((node) => [...textsOf(node)]).filter((text) => !seen.has(text) && seen.add(text));
    if (fresh.length) noteTexts(fresh);
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ATTRIBUTES });
})();
