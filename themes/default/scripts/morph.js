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
 * Each node is matched with the next old one that has its tag and its `data-id`. So a piece keeps
 * its element wherever it moves, and a fold stays open whatever comes or goes above it.
 * @param {Node} old
 * @param {Node} fresh
 * @returns {void}
 */
function morphChildren(old, fresh) {
  /** @type {(node: Node) => string} */
  const nameOf = (node) =>
    node instanceof Element ? `${node.tagName} ${node.getAttribute("data-id")}` : node.nodeName;
  /** @type {Record<string, ChildNode[]>} */
  const unmatched = {};
  for (const node of old.childNodes) (unmatched[nameOf(node)] ??= []).push(node);
  const wanted = [...fresh.childNodes];
  const matches = wanted.map((node) => unmatched[nameOf(node)]?.shift());
  for (const node of Object.values(unmatched).flat()) node.remove();
  /** @type {Node | null} */
  let next = old.firstChild;
  wanted.forEach((node, index) => {
    const kept = matches[index] ?? node;
    if (kept === next) next = kept.nextSibling;
    else old.insertBefore(kept, next);
    if (kept.isEqualNode(node)) return;
    if (kept instanceof Element && node instanceof Element) {
      slide(kept, node);
      morphAttributes(kept, node);
      morphChildren(kept, node);
      if (kept instanceof HTMLTextAreaElement) setValue(kept, kept.defaultValue);
    } else {
      kept.nodeValue = node.nodeValue;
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
    // Only the learner opens and closes a fold.
    if (name === "open") continue;
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    // What the learner is typing stays, unless the checker itself has changed it.
    if (old instanceof HTMLInputElement && name === "value") setValue(old, value ?? "");
    if (old instanceof HTMLInputElement && name === "checked") old.checked = value !== null;
  }
}

/**
 * Setting the same text again would cut short a word that a phone's keyboard is composing.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} text
 * @returns {void}
 */
function setValue(field, text) {
  if (field.value !== text) field.value = text;
}
