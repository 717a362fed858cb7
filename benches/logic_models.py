"""The problems in benches/logic, each as a program for clingo and a function for CP-SAT."""

from collections.abc import Hashable, Iterable
from itertools import pairwise, product

from ortools.sat.python.cp_model import CpModel, IntVar

type Cell = tuple[int, int]
type Link = tuple[Cell, Cell]

GRID = """
col(1..w). row(1..h). cell((X,Y)) :- col(X), row(Y).
link((X,Y),(X+1,Y)) :- cell((X,Y)), col(X+1). link((X,Y),(X,Y+1)) :- cell((X,Y)), row(Y+1).
near(A,B) :- link(A,B). near(B,A) :- link(A,B).
#show.
"""


def cells(width: int, height: int) -> list[Cell]:
    return list(product(range(width), range(height)))


def links(width: int, height: int) -> list[Link]:
    ends = [((x, y), end) for x, y in cells(width, height) for end in [(x + 1, y), (x, y + 1)]]
    return [(start, (x, y)) for start, (x, y) in ends if x < width and y < height]


def lines(side: int) -> list[list[Cell]]:
    rows = [[(x, y) for x in range(side)] for y in range(side)]
    return rows + [[(y, x) for x, y in row] for row in rows]


def switches[T: Hashable](model: CpModel, keys: Iterable[T]) -> dict[T, IntVar]:
    return {key: model.new_bool_var("") for key in keys}


QUEENS = """
{ q(X,Y) : col(X) } = 1 :- row(Y). { q(X,Y) : row(Y) } = 1 :- col(X).
:- D = 2..2*w, 2 { q(X,D-X) }. :- D = 1-w..w-1, 2 { q(X,X-D) }.
"""


def queens(side: int, _: int) -> CpModel:
    model = CpModel()
    queen = switches(model, cells(side, side))
    for line in lines(side):
        model.add_exactly_one(queen[cell] for cell in line)
    for slope, offset in product([1, -1], range(-side, 2 * side)):
        model.add_at_most_one(queen[x, y] for x, y in queen if x + slope * y == offset)
    return model


LATIN = """
{ v(C,1..w) } = 1 :- cell(C).
:- row(Y), N = 1..w, not { v((X,Y),N) } = 1. :- col(X), N = 1..w, not { v((X,Y),N) } = 1.
"""


def latin(side: int, _: int) -> CpModel:
    model = CpModel()
    has = switches(model, product(cells(side, side), range(side)))
    for cell in cells(side, side):
        model.add_exactly_one(has[cell, value] for value in range(side))
    for line, value in product(lines(side), range(side)):
        model.add_exactly_one(has[cell, value] for cell in line)
    return model


APART = "{ on(C) } :- cell(C). :- link(A,B), on(A), on(B)."


def apart(width: int, height: int) -> CpModel:
    model = CpModel()
    is_on = switches(model, cells(width, height))
    for one, other in links(width, height):
        model.add_at_most_one(is_on[one], is_on[other])
    return model


COLOURS = "{ v(C,1..3) } = 1 :- cell(C). :- link(A,B), v(A,N), v(B,N)."


def colours(width: int, height: int) -> CpModel:
    model = CpModel()
    has = switches(model, product(cells(width, height), range(3)))
    for cell in cells(width, height):
        model.add_exactly_one(has[cell, colour] for colour in range(3))
    for (one, other), colour in product(links(width, height), range(3)):
        model.add_at_most_one(has[one, colour], has[other, colour])
    return model


DOMINOES = "{ on(A,B) } :- link(A,B). :- cell(C), not { on(C,B); on(A,C) } = 1."


def dominoes(width: int, height: int) -> CpModel:
    model = CpModel()
    is_on = switches(model, links(width, height))
    for cell in cells(width, height):
        model.add_exactly_one(is_on[link] for link in is_on if cell in link)
    return model


# The cells that are used are all reached from the first of them.
REACHED = """
after(B) :- used(A), next(A,B). after(B) :- after(A), next(A,B).
next((X,Y),(X,Y+1)) :- cell((X,Y)), row(Y+1). next((X,h),(X+1,1)) :- col(X), col(X+1).
reached(C) :- used(C), not after(C). :- used(C), not reached(C).
"""

LOOPS = f"""{REACHED}
{{ on(A,B) }} :- link(A,B). joined(A,B) :- on(A,B). joined(B,A) :- on(A,B).
used(A) :- joined(A,_). :- not used(_). :- used(A), not {{ joined(A,B) }} = 2.
reached(B) :- reached(A), joined(A,B).
"""


def add_loop(model: CpModel, width: int, height: int) -> dict[Link, IntVar]:
    """A circuit, which leaves its first cell downwards so that it has one direction."""
    points, drawn = cells(width, height), switches(model, links(width, height))
    arcs = switches(model, [*drawn, *((end, start) for start, end in drawn)])
    for start, end in drawn:
        model.add_exactly_one(arcs[start, end], arcs[end, start], ~drawn[start, end])
    skips = switches(model, points)
    model.add_bool_or(~skip for skip in skips.values())
    for index, (x, y) in enumerate(points):
        down = [arcs[(x, y), (x, y + 1)]] if y + 1 < height else []
        model.add_bool_or([*(~skips[earlier] for earlier in points[:index]), skips[x, y], *down])
    steps = [*arcs.items(), *(((point, point), skip) for point, skip in skips.items())]
    model.add_circuit([(points.index(a), points.index(b), is_on) for (a, b), is_on in steps])
    return drawn


def loops(width: int, height: int) -> CpModel:
    model = CpModel()
    add_loop(model, width, height)
    return model


WHOLE = REACHED + "{ used(C) } :- cell(C). reached(B) :- reached(A), near(A,B), used(B)."


def whole(width: int, height: int) -> CpModel:
    """What is reached after each number of steps follows from the shading, so none counts twice."""
    model, points = CpModel(), cells(width, height)
    is_on, reached = switches(model, points), switches(model, points)
    for index, cell in enumerate(points):
        model.add_min_equality(
            reached[cell], [is_on[cell], *(1 - is_on[c] for c in points[:index])]
        )
    for _ in points[1:]:
        before, reached = reached, switches(model, points)
        for x, y in points:
            is_near = model.new_bool_var("")
            near = [before[a, b] for a, b in points if abs(a - x) + abs(b - y) <= 1]
            model.add_max_equality(is_near, near)
            model.add_min_equality(reached[x, y], [is_near, is_on[x, y]])
    for cell in points:
        model.add_implication(is_on[cell], reached[cell])
    return model


STARS = """
{ s(X,Y) : col(X) } = 2 :- row(Y). :- col(X), not { s(X,Y) } = 2.
:- s(X,Y), s(X+1,Y-1..Y+1). :- s(X,Y), s(X,Y+1).
"""


def stars(side: int, _: int) -> CpModel:
    model = CpModel()
    star = switches(model, cells(side, side))
    for line in lines(side):
        model.add(sum(star[cell] for cell in line) == 2)
    for x, y in cells(side - 1, side - 1):
        model.add_at_most_one(star[x + a, y + b] for a, b in cells(2, 2))
    return model


# The corner is 1 in a square of side 4, and 2 in one of side 3.
MAGIC = """
{ v(C,1..w*w) } = 1 :- cell(C). { v(C,N) : cell(C) } = 1 :- N = 1..w*w. :- not v((1,1),5-w).
in(r(Y),(X,Y); c(X),(X,Y)) :- cell((X,Y)). in(d,(X,X); e,(X,w+1-X)) :- col(X).
least(C,N) :- v(C,N). least(C,N-1) :- least(C,N), N > 1.
:- in(L,_), not #sum { 1,C,N : in(L,C), least(C,N) } = w*(w*w+1)/2.
"""


def magic(side: int, _: int) -> CpModel:
    model = CpModel()
    value = {cell: model.new_int_var(1, side**2, "") for cell in cells(side, side)}
    model.add(value[0, 0] == 5 - side)
    model.add_all_different(value.values())
    slants = [[(x, x) for x in range(side)], [(x, side - 1 - x) for x in range(side)]]
    for line in lines(side) + slants:
        model.add(sum(value[cell] for cell in line) == side * (side**2 + 1) // 2)
    return model


GAPS = """
{ v(X,N) : col(N) } = 1 :- col(X). { v(X,N) : col(X) } = 1 :- col(N).
gap(X,|A-B|) :- v(X,A), v(X+1,B), A != B. :- D = 1..w-1, not { gap(X,D) } = 1.
"""


def gaps(length: int, _: int) -> CpModel:
    model = CpModel()
    values = [model.new_int_var(1, length, "") for _ in range(length)]
    sizes = [model.new_int_var(1, length - 1, "") for _ in range(length - 1)]
    for size, (one, other) in zip(sizes, pairwise(values), strict=True):
        model.add_abs_equality(size, one - other)
    model.add_all_different(values)
    model.add_all_different(sizes)
    return model
