"""One move or hint in Chromium: the checker's work, the change to the page, and saving."""

import os
import shutil
import statistics
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from measure import BINARY, REPOSITORY, Bench, expect, row, run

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


# The last button of the bar gives a hint and then takes it. It is off once the board is solved.
FOLLOW_HINTS = """async (widget) => {
  const times = [];
  const next = () => widget.querySelector(".play-bar > :last-child:not([aria-disabled])");
  for (let button = next(); button; button = next()) {
    const isNewHint = button.textContent === "Hint";
    const started = performance.now();
    button.click();
    if (isNewHint) times.push(performance.now() - started);
    await new Promise(requestAnimationFrame);
  }
  return times;
}"""
HINTED = {
    "a hard sudoku": "sudoku --difficulty hard",
    "a medium killer sudoku": "sudoku --with killer",
    "a medium slitherlink": "slitherlink",
}


def launch(playwright: Playwright) -> Browser:
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program)


def opened(chromium: Browser, file: Path, widget: str) -> Page:
    page = chromium.new_page()
    page.goto(file.as_uri())
    page.wait_for_selector(f"{widget} [data-ready]", state="attached")
    return page


def hints(bench: Bench) -> None:
    site = bench.scratch / "hints"
    (site / "content").mkdir(parents=True)
    (site / "site.toml").write_text('title = "Hints"')
    (site / "content/index.md").write_text('```puzzle\nuse = "p"\nshow = "builder"\n```')
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        for name, request in HINTED.items():
            times: list[float] = []
            for seed in range(bench.runs):
                command = [BINARY, "generate", *request.split(), "--size=9", f"--seed={seed}"]
                (site / "content/p.toml").write_text(run(command)[1])
                run([BINARY, "build"], site)
                page = opened(chromium, site / "public/index.html", "#p-builder")
                times += page.locator("#p-builder").evaluate(FOLLOW_HINTS)
                expect(page.locator(".status").inner_text()[:6], "Solved", name)
                page.close()
            slowest = f", the slowest of {len(times)} in {max(times):.0f} ms"
            row(f"One hint: {name}, 9×9", statistics.median(times) / 1000, note=slowest)


# After some moves away from the build's solution, it times a hint and each task that it takes.
FAR_HINT = """async (widget) => {
  const press = (action) => widget.querySelector(`[data-do="${action}"]`)
    .dispatchEvent(new MouseEvent("click", { bubbles: true }));
  for (const place of [7, 4, 5, 8, 7, 4, 1]) press(`tap ${place}`);
  const started = performance.now();
  press("hint");
  let longest = performance.now() - started;
  while (widget.querySelector('[data-do="think"]')) {
    const before = performance.now();
    await new Promise((resolve) => setTimeout(resolve));
    longest = Math.max(longest, performance.now() - before);
  }
  return [performance.now() - started, longest];
}"""


def far_hint(bench: Bench) -> None:
    site = bench.scratch / "far-hint"
    (site / "content").mkdir(parents=True)
    (site / "site.toml").write_text('title = "Hints"')
    (site / "content/index.md").write_text('```puzzle\nuse = "eight"\nshow = "builder"\n```')
    shutil.copy(REPOSITORY / "tests/data/moves/eight.toml", site / "content")
    run([BINARY, "build"], site)
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        runs = []
        for _ in range(bench.runs):
            page = opened(chromium, site / "public/index.html", "#eight-builder")
            runs.append(page.locator("#eight-builder").evaluate(FAR_HINT))
            expect(page.locator(".status").inner_text()[:7], "Look at", "the hint")
            page.close()
    whole, longest = (statistics.median(times) for times in zip(*runs, strict=True))
    note = f", in slices of at most {longest:.0f} ms"
    row("A first hint on the eight puzzle, far from the build's solution", whole / 1000, note=note)


def moves(bench: Bench) -> None:
    public = bench.course() / "public"
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        for name, (folder, widget, steps) in WIDGETS.items():
            page = opened(chromium, public / folder / "index.html", widget)
            page.evaluate("document.querySelectorAll('.fold').forEach((fold) => fold.open = true)")
            times = page.locator(widget).evaluate(PLAY, steps)
            expect(len(times) > 40, True, f"moves were made in {name}")
            slow = statistics.quantiles(times, n=20)[-1]
            row(
                f"One move: {name}", statistics.median(times) / 1000, note=f", 95% in {slow:.1f} ms"
            )
