// Typing into a question: a formula's own keys, and going from blank to blank of a table.

/**
 * @param {HTMLElement} element
 * @returns {void}
 */
function connectTyping(element) {
  // The field keeps the focus, so that a phone's keyboard stays open.
  element.addEventListener("mousedown", (event) => {
    if (closest(event, "[data-types]")) event.preventDefault();
  });
  element.addEventListener("click", typeByKey);
  element.addEventListener("keydown", goToNextBlank);
}

/**
 * @param {MouseEvent} event
 * @returns {void}
 */
function typeByKey(event) {
  const key = closest(event, "[data-types]");
  const field = key?.closest("form")?.querySelector("input");
  if (!key || !field) return;
  const end = field.value.length;
  const isEditing = field === document.activeElement;
  const from = isEditing ? (field.selectionStart ?? end) : end;
  const to = isEditing ? (field.selectionEnd ?? end) : end;
  field.setRangeText(key.dataset.types ?? "", from, to, "end");
  field.focus({ preventScroll: true });
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Enter goes on to the next empty blank. If there is none, it checks the table.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function goToNextBlank(event) {
  const table = closest(event, ".blanks");
  if (!table || event.key !== "Enter" || event.isComposing) return;
  const fields = [...table.querySelectorAll("input")];
  const later = fields.slice(fields.findIndex((field) => field === event.target) + 1);
  const next = later.find((field) => !field.value);
  if (!next) return;
  event.preventDefault();
  next.focus();
}
