// Connects each widget on the page to its checker. The checker decides everything. This passes
// events to it, shows its replies, and saves its positions.

/** @type {WeakMap<Element, Player>} */
const playerOf = new WeakMap();

class Player {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    playerOf.set(element, this);
    this.key = element.dataset.key ?? "";
    this.position = "";
    /** @type {((request: Record<string, unknown>) => Reply) | undefined} */
    this.ask = undefined;
    this.ready = this.open().catch(() =>
      this.fail(window.WebAssembly ? "page.no-checker" : "page.too-old"),
    );
    element.addEventListener("click", (event) => this.onClick(event));
    element.addEventListener("submit", (event) => this.onSubmit(event));
    element.addEventListener("keydown", (event) => pressByKey(event, element));
    element.addEventListener("keydown", moveInGrid);
    element.addEventListener("touchmove", holdStillForDrag, { passive: false });
    element.addEventListener("pointerdown", (event) => startDrag(event, this));
    connectAnswering(this);
  }

  /** @returns {Promise<void>} */
  async open() {
    const { checker: module = "", spec } = this.element.dataset;
    const checker = await checkerFor(module);
    const { session, position, error } = checker({ op: "open", module, spec });
    if (error) throw new Error(error);
    this.position = position;
    openingPositions.set(this.key, position);
    this.ask = (request) => {
      try {
        return checker({ ...request, session });
      } catch (trap) {
        this.fail("page.checker-stopped");
        throw trap;
      }
    };
    if (loadProgress(LESSON, this.key)) this.restore();
    this.element.dataset.ready = "";
  }

  /**
   * Says what became of the checker, on the screen now and on the widget for later.
   * @param {string} key
   * @returns {void}
   */
  fail(key) {
    warnOnce(key);
    all(".status", this.element)[0]?.replaceChildren(make("p", {}, say(key)));
  }

  /**
   * Goes to the saved position, or to the opening one.
   * @returns {void}
   */
  restore() {
    const { position = "", record = "" } = loadProgress(LESSON, this.key) ?? {};
    const reply = this.ask?.({ op: "restore", position, record });
    if (reply?.error) warnOnce("progress.damaged");
    else if (reply) this.show(reply, true);
    // Two collections that were merged may be complete, though neither was.
    if (reply?.done && record.startsWith("-")) recordMove(this.key, { ...reply, record });
  }

  /**
   * @param {Reply} reply
   * @param {boolean} clearsEntries Whether to drop what was typed or ticked but not sent.
   * @returns {void}
   */
  show(reply, clearsEntries) {
    const before = document.activeElement;
    const hadFocus = this.element.contains(before);
    morph(this.element, reply.html);
    // An element loses the focus when it is moved.
    if (hadFocus && before instanceof HTMLElement) before.focus({ preventScroll: true });
    this.position = reply.position;
    if (clearsEntries) this.element.querySelectorAll("form").forEach((form) => form.reset());
    const focused = document.activeElement;
    if (hadFocus && (!this.element.contains(focused) || focused?.matches(":disabled"))) {
      all(".status:not(:empty), input, button", this.element)
        .find(canTakeOver)
        ?.focus({ preventScroll: true });
    }
    this.element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /**
   * @param {string} action
   * @param {string[]} [values]
   * @returns {Reply | undefined} Nothing, if the action has to wait for the checker.
   */
  act(action, values = []) {
    if (!this.ask) {
      this.ready.then(() => {
        if (this.ask) this.act(action, values);
      });
      return undefined;
    }
    const reply = this.ask({ op: "act", action, values });
    this.show(reply, action === "reset");
    if (reply.done && reply.effort === "attempt") celebrate(this.element);
    if (!reply.visiting) recordMove(this.key, reply);
    return reply;
  }

  /**
   * @param {MouseEvent} event
   * @returns {void}
   */
  onClick(event) {
    const control = closest(event, "[data-do]");
    const action = control?.dataset.do;
    if (!action || control.matches("[aria-disabled=true]") || isDoubleTap(event, control)) return;
    if (action === "share") shareLink(this);
    else if (action === "export") saveFile("answer.json", this.ask?.({ op: "file" }).file ?? "");
    else if (action === "import") openFile((text) => this.act(action, [text]));
    else if (!action.startsWith(GRAB)) this.act(action + aimOf(event, control));
    if (control instanceof SVGElement) focusBoard(this.element);
  }

  /**
   * @param {SubmitEvent} event
   * @returns {void}
   */
  onSubmit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const [status] = all(".status", this.element);
    const said = status?.innerHTML;
    this.act(form.dataset.submit ?? "", valuesOf(form));
    // The same verdict twice is still news, for eyes and for screen readers.
    if (status && status.innerHTML === said) status.innerHTML = said;
  }
}

/**
 * @param {HTMLElement} element
 * @returns {boolean}
 */
function canTakeOver(element) {
  return !element.matches(":disabled, [aria-disabled='true']");
}

/**
 * Lets a tap on a question's figure choose the option of the same number, and rings the choice.
 * @param {HTMLElement} question
 * @returns {void}
 */
function connectPicks(question) {
  const shapes = all("[data-do^='pick ']", question);
  /** @type {(shape: HTMLElement) => HTMLInputElement | null} */
  const optionOf = (shape) =>
    question.querySelector(`input[value="${shape.dataset.do?.slice("pick ".length)}"]`);
  shapes.forEach((shape) => shape.addEventListener("click", () => optionOf(shape)?.click()));
  question.addEventListener("change", () => {
    shapes.forEach((shape) => shape.classList.toggle("picked", Boolean(optionOf(shape)?.checked)));
  });
}
