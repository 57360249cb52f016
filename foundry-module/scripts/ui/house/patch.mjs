/**
 * Make a node like a freshly drawn one, in place. The window redraws after each change, by which time the GM is
 * typing in the next box or halfway through a click, and replacing that element would lose it.
 * @param {Element} shown
 * @param {Element} fresh
 */
export function patch(shown, fresh) {
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  for (const name of shown.getAttributeNames()) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);

  const [olds, news] = [[...shown.childNodes], [...fresh.childNodes]];
  news.forEach((node, index) => {
    const old = olds[index];
    if (!old) shown.append(node);
    else if (old instanceof Element && node instanceof Element && old.tagName === node.tagName) patch(old, node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
  for (const old of olds.slice(news.length)) old.remove();

  if (shown instanceof HTMLInputElement) shown.checked = checked;
  if ((shown instanceof HTMLInputElement || shown instanceof HTMLSelectElement) && shown.value !== value) {
    shown.value = value;
  }
}
