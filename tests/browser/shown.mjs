// What a page's widgets show, in a form that does not depend on their layout.

/** By progress key: whether it is ticked, its figure's description, its counters and its entries. */
export function widgetsShown(page) {
  return page.evaluate(() => {
    const describe = (play) => {
      const counters = [...play.querySelectorAll("dt")];
      const inputs = [...play.querySelectorAll("input")];
      return {
        done: play.classList.contains("done"),
        figure: play.querySelector("svg[aria-label]")?.getAttribute("aria-label") ?? "",
        counters: counters.map((term) => `${term.textContent}: ${term.nextSibling.textContent}`),
        entries: inputs.map((input) => (input.type === "text" ? input.value : input.checked)),
      };
    };
    const plays = [...document.querySelectorAll(".play")];
    return Object.fromEntries(plays.map((play) => [play.dataset.key, describe(play)]));
  });
}
