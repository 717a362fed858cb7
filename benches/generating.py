"""Generates genres beside Simon Tatham's generators, on one thread, by processor time."""

import os
import resource
import shutil
import statistics

from measure import BINARY, Bench, expect, row, run, written

COUNT = 20
PATH = f"{os.environ['PATH']}:/usr/games"

# Our genre, size, grade and options, and then his program with its parameters.
PAIRS = [
    ("sudoku 9 easy", "solo 3x3db"),
    ("sudoku 9 medium", "solo 3x3di"),
    ("sudoku 9 hard", "solo 3x3de"),
    ("sudoku 9 easy jigsaw", "solo 9jdb"),
    ("arithmetic-cages 6 easy", "keen 6de"),
    ("arithmetic-cages 6 medium", "keen 6dh"),
    ("skyscrapers 5 easy", "towers 5de"),
    ("skyscrapers 6 medium", "towers 6dh"),
    ("futoshiki 5 easy", "unequal 5de"),
    ("futoshiki 6 medium", "unequal 6dx"),
    ("binary-puzzle 8 easy", "unruly 8x8ude"),
    ("binary-puzzle 10 medium", "unruly 10x10udn"),
    ("light-up 7 easy", "lightup 7x7b20s2d0"),
    ("light-up 10 medium", "lightup 10x10b20s2d1"),
    ("nonogram 15 easy", "pattern 15x15"),
    ("hitori 8 medium", "singles 8x8dk"),
    ("shikaku 7 easy", "rect 7x7"),
    ("slitherlink 7 easy", "loopy 7x7t0de"),
    ("slitherlink 7 medium", "loopy 7x7t0dh"),
    ("masyu 6 easy", "pearl 6x6de"),
    ("masyu 8 medium", "pearl 8x8dt"),
    ("bridges 7 easy", "bridges 7x7i30e10m2d0"),
    ("bridges 10 medium", "bridges 10x10i30e10m2d2"),
]
# He has no generator for these.
ALONE = ["kakuro 7 medium", "nurikabe 6 medium", "star-battle 8 medium", "magic-square 4 medium"]


def processor_seconds(command: list[str]) -> tuple[float, str]:
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    printed = run(command)[1]
    return so_far() - before, printed


def ours(bench: Bench, request: str) -> float:
    genre, size, grade, *options = request.split()
    folder = bench.scratch / "generated"
    shutil.rmtree(folder, ignore_errors=True)
    command = [BINARY, "generate", genre, "--size", size, "--difficulty", grade, "--seed", "1"]
    command += ["--threads", "1", "--count", str(COUNT), "--output", str(folder)]
    seconds, _ = processor_seconds(command + [f"--with={option}" for option in options])
    expect(len(list(folder.iterdir())), COUNT, request)
    return seconds / COUNT


def his(request: str) -> float:
    """Loading GTK takes as long as several puzzles do, so he makes more of them."""
    name, parameters = request.split()
    program = shutil.which(f"sgt-{name}", path=PATH)
    if program is None:
        raise SystemExit("this benchmark needs Debian's sgt-puzzles")
    count = 5 * COUNT
    starting, _ = processor_seconds([program, "--version"])
    seconds, printed = processor_seconds([program, "--generate", str(count), f"{parameters}#1"])
    expect(len(printed.splitlines()), count, request)
    return (seconds - starting) / count


def title(request: str) -> str:
    genre, size, *rest = request.split()
    return f"Generate {genre}, {size}×{size}, {', '.join(rest)}"


def genres(bench: Bench) -> None:
    times = [(ours(bench, request), his(peer)) for request, peer in PAIRS]
    for (request, peer), (own, other) in zip(PAIRS, times, strict=True):
        ratio = f"{own / other:.1f} times as long"
        print(f"| {title(request)} | {written(own)} | `{peer}`: {written(other)} | {ratio} |")
    mean = statistics.geometric_mean(own / other for own, other in times)
    print(f"| Their geometric mean | | | {mean:.1f} times as long |")
    for request in ALONE:
        row(title(request), ours(bench, request))
