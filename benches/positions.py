"""Exploring positions: the eight puzzle beside searches written for it alone, and larger spaces."""

import time
from collections import deque

from measure import BINARY, REPOSITORY, Bench, expect, row, run, solve

EIGHT = REPOSITORY / "tests/data/moves/eight.toml"
POSITIONS = 181_440

# Each dial has ten digits, so there are 10^n positions, and n moves from each.
DIALS = """kind = "moves"
effort = 8
grid = "{zeros}"
[[move]]
say = "Turn"
for = "c in cells"
do = "c = (c + 1) % 10"
"""


def python_search() -> float:
    started = time.perf_counter()
    beside = [
        [other for other in range(9) if abs(gap % 3 - other % 3) + abs(gap // 3 - other // 3) == 1]
        for gap in range(9)
    ]
    distances = {"867254301": 0}
    queue = deque(distances)
    while queue:
        tiles = queue.popleft()
        for place in beside[tiles.index("0")]:
            tile = tiles[place]
            moved = tiles.replace("0", "x").replace(tile, "0").replace("x", tile)
            if moved not in distances:
                distances[moved] = distances[tiles] + 1
                queue.append(moved)
    expect(len(distances), POSITIONS, "Python's positions")
    return time.perf_counter() - started


def eight(bench: Bench) -> None:
    program = str(bench.scratch / "eight")
    run(["rustc", "--edition", "2024", "-Copt-level=3", "-o", program, "benches/eight.rs"])

    def rust_search() -> float:
        seconds, printed = run([program])
        expect(int(printed), POSITIONS, "Rust's positions")
        return seconds

    ours, python, rust = bench.medians(
        solve(EIGHT, "positions", POSITIONS), python_search, rust_search
    )
    work = "Explore the eight puzzle: 181,440 positions"
    row(work, ours, "Python, for it alone", python)
    row("The same", ours, "Rust, for it alone", rust)


def positions(bench: Bench) -> None:
    eight(bench)
    for dials in (5, 6, 7):
        fixture = bench.scratch / f"dials-{dials}.toml"
        fixture.write_text(DIALS.format(zeros="0" * dials))
        [seconds] = bench.medians(solve(fixture, "positions", 10**dials))
        _, printed = run(["time", "--format", "%M", BINARY, "solve", str(fixture), "--json"])
        megabytes = int(printed.split()[-1]) // 1024
        each = seconds / (dials * 10**dials) * 1e9
        note = f" in {megabytes} MB, {each:.0f} ns a move"
        row(f"Explore {10**dials:,} positions of {dials} dials", seconds, note=note)
