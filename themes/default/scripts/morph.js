// Changes an element to match new HTML in place, which keeps the focus and live regions alive.

/**
 * @param {Element} element
 * @param {string} html From the checker, which escapes all text.
 * @returns {void}
 */
function morph(element, html) {
  morphChildren(element, make("template", { innerHTML: html }).content);
}

/**
 * @param {Node} old
 * @param {Node} fresh
 * @returns {void}
 */
function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
  wanted.forEach((node, index) => {
    const present = old.childNodes[index];
    if (present?.isEqualNode(node)) return;
    if (!present) {
      old.appendChild(node);
    } else if (
      present instanceof Element &&
      node instanceof Element &&
      present.tagName === node.tagName
    ) {
      morphAttributes(present, node);
      morphChildren(present, node);
    } else {
      present.replaceWith(node);
    }
  });
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @returns {void}
 */
function morphAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    // What the learner is typing stays, unless the checker itself has changed it.
    if (old instanceof HTMLInputElement && name === "value") old.value = value ?? "";
    if (old instanceof HTMLInputElement && name === "checked") old.checked = value !== null;
  }
}
