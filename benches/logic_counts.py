"""Counting the solutions of rules, beside clingo and CP-SAT. Each peer gets its best setting."""

import math
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version

import clingo
from ortools.sat.python import cp_model

import logic_models as models
from measure import REPOSITORY, Bench, expect, row, solve

# A peer's seconds, given the most that it may take. They are infinite if it does not finish.
type Attempt = Callable[[float], float]

FIXTURES = REPOSITORY / "benches/logic"
MAX_SECONDS = 20
CLINGO_SETTINGS = [
    f"--configuration={name} --parallel-mode={threads}"
    for threads in ["2,split", "1"]
    for name in ["frumpy", "jumpy", "tweety", "crafty"]
]
CP_SAT_SETTINGS = ["linearization_level:0 cp_model_probing_level:0", "linearization_level:1"]


@dataclass(frozen=True)
class Problem:
    title: str
    fixture: str
    size: tuple[int, int]
    count: int
    program: str
    model: Callable[[int, int], cp_model.CpModel]
    # CP-SAT is seldom the faster, and is then stopped. Its model is checked at this size.
    small: tuple[int, int] = (4, 4)


PROBLEMS = [
    Problem("12 queens", "queens", (12, 12), 14_200, models.QUEENS, models.queens),
    Problem("Latin squares of order 5", "latin", (5, 5), 161_280, models.LATIN, models.latin),
    Problem("no two neighbours, 6×5", "apart", (6, 5), 454_385, models.APART, models.apart),
    Problem("3-colourings, 5×5", "colourings", (5, 5), 580_986, models.COLOURS, models.colours),
    Problem("dominoes, 8×7", "dominoes", (8, 7), 1_292_697, models.DOMINOES, models.dominoes),
    Problem("loops, 6×5", "loops", (6, 5), 80_626, models.LOOPS, models.loops),
    Problem(
        "connected shadings, 5×4", "connected", (5, 4), 116_167, models.WHOLE, models.whole, (3, 3)
    ),
    Problem(
        "two stars a line, 10×10",
        "two-stars",
        (10, 10),
        146_510,
        models.STARS,
        models.stars,
        (8, 8),
    ),
    Problem(
        "magic squares, 4×4, corner given", "magic", (4, 4), 416, models.MAGIC, models.magic, (3, 3)
    ),
    Problem(
        "rows of 12 with all gaps different",
        "intervals",
        (12, 1),
        1328,
        models.GAPS,
        models.gaps,
        (7, 1),
    ),
]


def clingo_count(program: str, size: tuple[int, int], setting: str, most: float) -> int | None:
    constants = ["-c", f"w={size[0]}", "-c", f"h={size[1]}"]
    control = clingo.Control(["--models=0", "--warn=none", *constants, *setting.split()])
    control.add(models.GRID + program)
    control.ground()
    with control.solve(async_=True) as handle:
        if not handle.wait(most):
            handle.cancel()
            return None
    return int(control.statistics["summary"]["models"]["enumerated"])


def by_clingo(problem: Problem, setting: str, most: float) -> float:
    started = time.perf_counter()
    count = clingo_count(problem.program, problem.size, setting, most)
    if count is None:
        return math.inf
    expect(count, problem.count, f"clingo, {problem.title}")
    return time.perf_counter() - started


def cp_sat_solver(setting: str, most: float) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, most
    solver.parameters.merge_text_format(setting)
    return solver


class Tally(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def cp_sat_count(model: cp_model.CpModel) -> int:
    tally = Tally()
    cp_sat_solver(f"enumerate_all_solutions:true {CP_SAT_SETTINGS[0]}", math.inf).solve(
        model, tally
    )
    return tally.count


def by_cp_sat(problem: Problem, setting: str, most: float) -> float:
    """It has no callback, which would time Python, so its count is checked apart."""
    solver = cp_sat_solver(f"enumerate_all_solutions:true {setting}", most)
    status = solver.solve(problem.model(*problem.size))
    return float(solver.wall_time) if status == cp_model.OPTIMAL else math.inf


def fastest(attempts: Iterable[tuple[str, Attempt]]) -> tuple[str, Callable[[], float]]:
    """Tries each once, and stops it when it has taken as long as the best so far."""
    least, best = float(MAX_SECONDS), None
    for name, attempt in attempts:
        if (seconds := attempt(least)) < least:
            least, best = seconds, (name, partial(attempt, MAX_SECONDS))
    if best is None:
        raise SystemExit(f"no peer finished in {MAX_SECONDS} seconds")
    return best


def counts(bench: Bench) -> None:
    clingo_name, cp_sat_name = f"clingo {version('clingo')}", f"CP-SAT {version('ortools')}"
    ratios = []
    for problem in PROBLEMS:
        small = clingo_count(problem.program, problem.small, "", MAX_SECONDS)
        expect(cp_sat_count(problem.model(*problem.small)), small, f"CP-SAT, {problem.title}")
        peer, work = fastest(
            [(clingo_name, partial(by_clingo, problem, setting)) for setting in CLINGO_SETTINGS]
            + [(cp_sat_name, partial(by_cp_sat, problem, setting)) for setting in CP_SAT_SETTINGS]
        )
        if peer == cp_sat_name:
            expect(cp_sat_count(problem.model(*problem.size)), problem.count, problem.title)
        fixture = FIXTURES / f"{problem.fixture}.toml"
        ours, theirs = bench.medians(solve(fixture, "solutions", problem.count), work)
        row(f"Count {problem.title}: {problem.count:,}", ours, peer, theirs)
        ratios.append(theirs / ours)
    mean = statistics.geometric_mean(ratios)
    print(f"| The geometric mean of those {len(ratios)} counts | | | {mean:.1f}× |", flush=True)
