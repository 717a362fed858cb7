"""Solving, beside xcover and CP-SAT. Our times include starting the program, and theirs do not."""

import random
import statistics
import time
import tomllib
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import xcover
from ortools.sat.python import cp_model

from measure import BINARY, REPOSITORY, Bench, expect, row, run, solve

# The options of an exact cover, its required items, and its optional ones.
type Problem = tuple[list[list[str]], list[str], list[str]]

PENTOMINOES = """.##/##./.#. ##### ...#/#### ##../.### ##/##/#. ###/.#./.#. #.#/### #../#../###
#../##./.## .#./###/.#. ..#./#### ##./.#./.##""".split()


def squares_problem(fixture: Path) -> Problem:
    board = tomllib.loads(fixture.read_text())
    least = {tuple(mark["at"]): 3 if mark["color"] == "black" else 2 for mark in board["marks"]}
    options = []
    for x in range(board["width"]):
        for y in range(board["height"]):
            for side in range(2, min(board["width"] - x, board["height"] - y) + 1):
                marks = [at for at in least if at[0] in (x, x + side) and at[1] in (y, y + side)]
                if len(marks) == 1 and side >= least[marks[0]]:
                    across = [f"-{x + k},{line}" for k in range(side) for line in (y, y + side)]
                    down = [f"|{line},{y + k}" for k in range(side) for line in (x, x + side)]
                    options.append([str(marks[0]), *across, *down])
    segments = sorted({item for option in options for item in option[1:]})
    return options, [str(at) for at in least], segments


def pentomino_problem(uses_symmetry: bool) -> Problem:
    """With symmetry, the X stays in one quarter, which leaves one tiling of every four."""
    options = set()
    for name in PENTOMINOES:
        rows = enumerate(name.split("/"))
        cells = [(x, y) for y, line in rows for x, sign in enumerate(line) if sign == "#"]
        width, height = (6, 4) if uses_symmetry and name == ".#./###/.#." else (10, 6)
        for pose in range(8):
            cells = [(y, x) if pose == 4 else (-y, x) for x, y in cells]
            for left in range(-4, 14):
                for top in range(-4, 10):
                    placed = sorted((x + left, y + top) for x, y in cells)
                    if all(0 <= x < width and 0 <= y < height for x, y in placed):
                        options.add((name, *map(str, placed)))
    items = sorted({item for option in options for item in option})
    return [list(option) for option in sorted(options)], items, []


def listing(problem: Problem, solutions: int) -> Callable[[], float]:
    options, required, optional = problem

    def work() -> float:
        started = time.perf_counter()
        found = sum(1 for _ in xcover.covers(options, primary=required, secondary=optional))
        expect(found, solutions, "xcover")
        return time.perf_counter() - started

    # The first call compiles it.
    next(xcover.covers(options, primary=required, secondary=optional))
    return work


def counts(bench: Bench) -> None:
    peer, data = f"xcover {version('xcover')}, listing", REPOSITORY / "tests/data"
    loose, count = data / "open-16.toml", 3_781_149
    times = bench.medians(solve(loose, "solutions", count), listing(squares_problem(loose), count))
    row(f"Count `open-16`: {count:,}", times[0], peer, times[1])
    count = 3_604_241_276
    times = bench.medians(solve(data / "open-20.toml", "solutions", count))
    row(f"Count `open-20`: {count:,}", times[0])
    ours, whole, quarter = bench.medians(
        solve(REPOSITORY / "content/tilings/rectangle.toml", "solutions", 9356),
        listing(pentomino_problem(False), 9356),
        listing(pentomino_problem(True), 2339),
    )
    row("Count the pentomino tilings of 6×10", ours, f"{peer} all", whole)
    row("The same", ours, "xcover, with the X kept in one quarter", quarter)


def reach(bench: Bench) -> None:
    """The counts are OEIS A004003, and Haselgrove's 212 in each of eight positions."""
    fixture = bench.scratch / "tiling.toml"
    for name, side, shape, count in [
        ("dominoes", 20, "##", "1269984011256235834242602753102293934298576249856"),
        ("Y pentominoes", 15, "..#.\\n####", 1696),
    ]:
        pieces = f'[{{ shape = "{shape}", count = "any" }}]'
        fixture.write_text(f'kind = "tiling"\nboard = [{side}, {side}]\npieces = {pieces}\n')
        [seconds] = bench.medians(solve(fixture, "solutions", count))
        row(f"Count the tilings of {side}×{side} by {name}", seconds)


def cp_sat(pieces: int, side: int, seed: int) -> float:
    """One worker, given the side. Of eight models tried, this was the quickest: one optional box
    for each way that a piece can lie, a cumulative bound along each axis, and no symmetry breaking.
    """
    model = cp_model.CpModel()
    boxes: tuple[list[cp_model.IntervalVar], ...] = ([], [])
    lengths: tuple[list[int], ...] = ([], [])
    for k in range(1, pieces + 1):
        is_flat = model.new_bool_var("")
        corner = [model.new_int_var(0, side - k, "") for _ in "xy"]
        for size, is_used in [((2 * k, k), is_flat), ((k, 2 * k), ~is_flat)]:
            for axis, (start, length) in enumerate(zip(corner, size, strict=True)):
                box = model.new_optional_fixed_size_interval_var(start, length, is_used, "")
                boxes[axis].append(box)
                lengths[axis].append(length)
                model.add(start + length <= side).only_enforce_if(is_used)
    model.add_no_overlap_2d(*boxes)
    model.add_cumulative(boxes[0], lengths[1], side)
    model.add_cumulative(boxes[1], lengths[0], side)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.random_seed = 1, seed
    solver.parameters.max_time_in_seconds = 60
    expect(solver.solve(model) != cp_model.INFEASIBLE, True, "CP-SAT finds it possible")
    return float(solver.wall_time)


def packing(bench: Bench) -> None:
    fixture, seeds = bench.scratch / "dominoes.toml", iter(range(1, bench.runs + 1))
    fixture.write_text('kind = "packing"\npieces = "dominoes"\nn = 26\n')
    times = bench.medians(solve(fixture, "best_side", 112), lambda: cp_sat(26, 112, next(seeds)))
    row("Pack 26 dominoes in side 112", times[0], f"CP-SAT {version('ortools')}", times[1])


def generate(bench: Bench) -> None:
    for grade in ["easy", "medium", "hard"]:
        command = [BINARY, "generate", "marked-squares", "--size", "10", "--difficulty", grade]
        times = [run([*command, "--seed", str(seed)])[0] for seed in range(4 * bench.runs)]
        row(f"Generate a 10×10 board, {grade}", statistics.median(times))


def piles(bench: Bench) -> None:
    """Tall columns in front hide the most, and so leave the most look-alikes."""
    fixture, dice, times = bench.scratch / "pile.toml", random.Random(1), []
    for number in range(60):
        choices = [range(1, 7), [1, 6], [1, 1, 1, 6]][number % 3]
        heights = [dice.choices(choices, k=8) for _ in range(8)]
        if number % 2:
            heights = [[*line[:7], 6] for line in heights[:7]] + [[6] * 8]
        fixture.write_text(f'kind = "cube-pile"\nheights = {heights}\n')
        times.append(solve(fixture, "total", sum(map(sum, heights)))())
    row("Audit an 8×8 pile of height 6, the slowest of 60", max(times))
