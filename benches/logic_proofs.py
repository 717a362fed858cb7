"""Proving that a newspaper-size puzzle has one solution, beside CP-SAT."""

import math
import tomllib
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from itertools import pairwise, product
from typing import Any

from ortools.sat.python.cp_model import INFEASIBLE, UNKNOWN, CpModel, IntVar

from logic_counts import FIXTURES, cp_sat_solver, fastest
from logic_models import Cell, add_loop, cells, lines, switches
from measure import Bench, expect, row, solve

# Adds a fixture's rules to a model, and returns the switches that make up a solution.
type Rules = Callable[[CpModel, dict[str, Any]], list[IntVar]]

SETTINGS = [
    "linearization_level:0",
    "linearization_level:0 cp_model_presolve:false cp_model_probing_level:0 symmetry_level:0",
    "linearization_level:1",
    "num_workers:2",
]


def layer(fixture: dict[str, Any], name: str) -> dict[Cell, str]:
    drawing = fixture["layers"][name].splitlines()
    rows = [line.split() if " " in line else list(line) for line in drawing]
    return {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row) if sign != "."}


def killer(model: CpModel, fixture: dict[str, Any]) -> list[IntVar]:
    digits, names = range(1, 10), layer(fixture, "cage")
    has = switches(model, product(cells(9, 9), digits))
    for cell in cells(9, 9):
        model.add_exactly_one(has[cell, digit] for digit in digits)
    boxes = [[(3 * a + x, 3 * b + y) for x, y in cells(3, 3)] for a, b in cells(3, 3)]
    for unit, digit in product(lines(9) + boxes, digits):
        model.add_exactly_one(has[cell, digit] for cell in unit)
    for first, total in layer(fixture, "total").items():
        cage = [cell for cell in names if names[cell] == names[first]]
        values = [model.new_int_var(1, 9, "") for _ in cage]
        for cell, value in zip(cage, values, strict=True):
            model.add_map_domain(value, [has[cell, digit] for digit in digits], 1)
        model.add_all_different(values)
        model.add(sum(values) == int(total))
    return list(has.values())


def nonogram(model: CpModel, fixture: dict[str, Any]) -> list[IntVar]:
    """Each run has a switch for each place where it can start."""
    side, clues = fixture["grid"][0], fixture["data"]["left"] + fixture["data"]["top"]
    is_on = switches(model, cells(side, side))
    for line, clue in zip(lines(side), clues, strict=True):
        slack = range(side - sum(clue) - len(clue) + 2)
        runs = [switches(model, slack) for _ in clue]
        covers: list[list[IntVar]] = [[] for _ in line]
        for index, run in enumerate(runs):
            model.add_exactly_one(run.values())
            for shift, step in product(slack, range(clue[index])):
                covers[sum(clue[:index]) + index + shift + step].append(run[shift])
        for (run, following), shift in product(pairwise(runs), slack):
            model.add_bool_or([~run[shift], *(following[later] for later in slack[shift:])])
        for cell, cover in zip(line, covers, strict=True):
            model.add_exactly_one([~is_on[cell], *cover])
    return list(is_on.values())


def loop(model: CpModel, fixture: dict[str, Any]) -> list[IntVar]:
    width, height = fixture["grid"]
    drawn = add_loop(model, width + 1, height + 1)
    for (x, y), clue in layer(fixture, "clue").items():
        corners = {(x + a, y + b) for a, b in cells(2, 2)}
        model.add(sum(drawn[link] for link in drawn if corners.issuperset(link)) == int(clue))
    return list(drawn.values())


def by_cp_sat(rules: Rules, fixture: dict[str, Any], setting: str, most: float) -> float:
    """Finds a solution, rules it out, and shows that there is no other."""
    model, solver = CpModel(), cp_sat_solver(setting, most)
    answer = rules(model, fixture)
    if solver.solve(model) == UNKNOWN:
        return math.inf
    seconds = float(solver.wall_time)
    model.add_bool_or(~switch if solver.value(switch) else switch for switch in answer)
    if (status := solver.solve(model)) == UNKNOWN:
        return math.inf
    expect(status, INFEASIBLE, f"CP-SAT, a second {rules.__name__}")
    return seconds + float(solver.wall_time)


def proofs(bench: Bench) -> None:
    name = f"CP-SAT {version('ortools')}"
    puzzles = {"9×9 killer sudoku": killer, "15×15 nonogram": nonogram, "10×10 loop": loop}
    for title, rules in puzzles.items():
        path = FIXTURES / f"{rules.__name__}.toml"
        attempt = partial(by_cp_sat, rules, tomllib.loads(path.read_text()))
        _, work = fastest((name, partial(attempt, setting)) for setting in SETTINGS)
        ours, theirs = bench.medians(solve(path, "solutions", 1), work)
        row(f"Prove a {title} unique", ours, name, theirs)
