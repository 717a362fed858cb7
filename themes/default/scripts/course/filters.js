// A listing's filters, by tag, age and month. It also writes dates as the site's language does.

/**
 * @param {string} day As 2026-09-14.
 * @param {Intl.DateTimeFormatOptions} style
 * @returns {string}
 */
function dateInWords(day, style) {
  try {
    return new Date(`${day}T12:00`).toLocaleDateString(document.documentElement.lang, style);
  } catch {
    // The browser does not accept the site's language tag.
    return day;
  }
}

/**
 * @param {HTMLElement} card
 * @returns {Record<string, string[]>} The values of each filter that it passes.
 */
function labelsOfCard(card) {
  const OLDEST_LISTED = 18;
  const [labels] = all(":scope > .lesson-card .lesson-labels", card);
  const { from = "", to = "", date } = labels?.dataset ?? {};
  const last = to ? Number(to) : Math.max(OLDEST_LISTED, Number(from));
  const length = from ? last - Number(from) + 1 : 0;
  return {
    tag: labels ? all(".tag", labels).map((tag) => tag.textContent ?? "") : [],
    age: Array.from({ length }, (_, index) => String(Number(from) + index)),
    month: date ? [date.slice(0, "2026-09".length)] : [],
  };
}

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
function connectFilters(form) {
  const cards = all(".listing li").map((card) => ({ card, labels: labelsOfCard(card) }));
  const menus = [...form.querySelectorAll("select")];
  for (const menu of menus) {
    const values = [...new Set(cards.flatMap(({ labels }) => labels[menu.name]))];
    values.sort(new Intl.Collator(undefined, { numeric: true }).compare);
    for (const value of values) {
      const isMonth = menu.name === "month";
      const text = isMonth ? dateInWords(`${value}-01`, { year: "numeric", month: "long" }) : value;
      menu.append(make("option", { value }, text));
    }
    menu.closest("label")?.toggleAttribute("hidden", values.length === 0);
  }
  form.addEventListener("change", () => {
    const passing = cards.filter(({ labels }) =>
      menus.every(({ name, value }) => !value || labels[name].includes(value)),
    );
    // A folder stays while anything in it does.
    for (const { card } of cards) card.hidden = !passing.some((it) => card.contains(it.card));
    const isFiltered = menus.some(({ value }) => value);
    const found = isFiltered ? say("search.found", { count: passing.length }) : "";
    form.querySelector("[role=status]")?.replaceChildren(found);
  });
}

all(".filters").forEach(connectFilters);
for (const time of all(".lesson-labels time")) {
  time.textContent = dateInWords(time.getAttribute("datetime") ?? "", { dateStyle: "medium" });
}
