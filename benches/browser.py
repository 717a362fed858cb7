"""One move in Chromium: the checker's verdict, the change to the page, and saving the position."""

import os
import shutil
import statistics

from playwright.sync_api import sync_playwright

from measure import Bench, expect, row

# The largest shipped puzzle of each kind: its page, its widget, and moves to go round.
WIDGETS = {
    "marked squares, 10×10": (
        "marked-squares",
        "#practice-builder",
        [*(f'[data-do="mark {mark}"]' for mark in range(9)), '[data-do="reset"]'],
    ),
    "packing, 41 pieces": (
        "packing/table",
        ".view-editor",
        [f'[data-do="{move}"]' for move in ["move 1 0", "turn 1", "turn -1", "move -1 0"]],
    ),
    "cube piles, five rounds": ("cubes", "#game", [".pairs button:not(.blocked)"]),
    "tiling, pentominoes": (
        "tilings",
        "#rectangle-builder",
        [f'[data-do="cell {x} {y}"]' for x in (1, 4, 7) for y in (1, 4)],
    ),
}

# It times only the clicks that change the position. The page gets a frame between any two.
PLAY = """async (widget, moves) => {
  const times = [], saved = () => JSON.stringify(localStorage);
  const click = async (selector) => {
    const [control, before] = [widget.querySelector(selector), saved()];
    const started = performance.now();
    control?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const took = performance.now() - started;
    if (saved() !== before) times.push(took);
    await new Promise(requestAnimationFrame);
  };
  widget.scrollIntoView();
  for (let step = 0; step < 120; step++) {
    await click(moves[step % moves.length]);
    await click('[data-do^="place "]:not(.blocked)');
    if (widget.querySelector('.pairs [aria-disabled]')) await click('[data-do="restart"]');
  }
  return times;
}"""


def moves(bench: Bench) -> None:
    public = bench.course() / "public"
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        for name, (folder, widget, steps) in WIDGETS.items():
            page = chromium.new_page()
            page.goto((public / folder / "index.html").as_uri())
            page.wait_for_selector(f"{widget} [data-ready]", state="attached")
            page.evaluate("document.querySelectorAll('.fold').forEach((fold) => fold.open = true)")
            times = page.locator(widget).evaluate(PLAY, steps)
            expect(len(times) > 40, True, f"moves were made in {name}")
            slow = statistics.quantiles(times, n=20)[-1]
            row(
                f"One move: {name}", statistics.median(times) / 1000, note=f", 95% in {slow:.1f} ms"
            )
