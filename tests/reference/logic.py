"""Prints random logic fixtures as JSON, each with the facts that trying every filling gives.

Usage: logic.py SEED COUNT

Python evaluates the very text of each rule. A place is a number or a word that has attributes.
"""

import ast
import functools
import itertools
import json
import math
import random
import re
import sys
from fractions import Fraction

from expressions import NAMES, Exact


class Part:
    """Its attributes come from the board, which gives each as keys of other parts."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self.world.parts_of(self.world.board.attribute(self.key, name))


class Number(Part, int):
    pass


class Word(Part, str):
    pass


class Board:
    """A key is ("site", …), ("point", …), or ("link" or "border", one end, the other, number)."""

    def lines_at(self, lines, end):
        return [line for line in lines if end in line[1:3]]

    def beside(self, site):
        ends = {end for link in self.lines_at(self.links, site) for end in link[1:3]}
        return [other for other in self.sites if other in ends and other != site]

    def attribute(self, key, name):
        if name == "ends":
            return list(key[1:3])
        if name == "weight":
            return self.weights[key]
        if name == "links":
            return self.lines_at(self.links, key)
        if name == "beside":
            return self.beside(key)
        return self.grid_attribute(key, name)


class Grid(Board):
    def __init__(self, width, height, wall, dice):
        self.width, self.height = width, height
        self.squares = [("site", x, y) for y in range(height) for x in range(width)]
        self.walls = [self.squares[dice.randrange(len(self.squares))]] if wall else []
        self.sites = [square for square in self.squares if square not in self.walls]
        self.clues = {square: dice.choice([None, 0, 1, 2]) for square in self.squares}
        self.links = [
            ("link", a, b, 0)
            for a, b in itertools.combinations(self.sites, 2)
            if abs(a[1] - b[1]) + abs(a[2] - b[2]) == 1
        ]
        sides = {side for cell in self.sites for side in self.sides(cell)}
        self.borders = sorted(sides, key=lambda side: (side[1][:0:-1], side[2][:0:-1]))

    def sides(self, cell):
        _, x, y = cell
        a, b, c, d = (("point", x + i, y + j) for j in (0, 1) for i in (0, 1))
        return [("border", *ends, 0) for ends in [(a, b), (b, d), (c, d), (a, c)]]

    def grid_attribute(self, key, name):
        if name == "cells":
            return [cell for cell in self.sites if key in self.sides(cell)]
        _, x, y = key
        steps = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
        if name in steps:
            i, j = steps[name]
            ray = (("site", x + i * n, y + j * n) for n in itertools.count(1))
            return list(itertools.takewhile(lambda cell: cell in self.sites, ray))
        if name == "around":
            return [cell for cell in self.sites if max(abs(cell[1] - x), abs(cell[2] - y)) == 1]
        if name == "borders":
            return self.sides(key) if key[0] == "site" else self.lines_at(self.borders, key)
        return {"x": x, "y": y, "clue": self.clues.get(key)}[name]

    def names(self):
        def lines(measure):
            found = {measure(*cell[1:]) for cell in self.sites}
            return [[cell for cell in self.sites if measure(*cell[1:]) == n] for n in sorted(found)]

        return {
            "cells": self.sites,
            "rows": lines(lambda x, y: y),
            "columns": lines(lambda x, y: x),
            "diagonals": lines(lambda x, y: x - y) + lines(lambda x, y: x + y),
            "borders": self.borders,
            "points": sorted({end for border in self.borders for end in border[1:3]}),
        }

    def toml(self, givens):
        def drawing(token):
            tokens = [str(token(square)) for square in self.squares]
            starts = range(0, len(tokens), self.width)
            return "\n".join(" ".join(tokens[start : start + self.width]) for start in starts)

        grid = drawing(lambda square: "#" if square in self.walls else givens.get(square, "."))
        clue = drawing(lambda square: "." if self.clues[square] is None else self.clues[square])
        return f"grid = {json.dumps(grid)}\nlayers.clue = {json.dumps(clue)}\n"


class Graph(Board):
    def __init__(self, count, dice):
        self.sites = [("site", index) for index in range(count)]
        pairs = list(itertools.combinations(self.sites, 2))
        self.links = [("link", *dice.choice(pairs), index) for index in range(dice.randint(4, 7))]
        self.weights = {link: dice.randint(-2, 6) for link in self.links}

    def names(self):
        return {"nodes": self.sites}

    def toml(self, givens):
        links = [[f"N{link[1][1]}", f"N{link[2][1]}", self.weights[link]] for link in self.links]
        nodes = [f"N{site[1]}" for site in self.sites]
        lines = [f"nodes = {json.dumps(nodes)}", f"links = {json.dumps(links)}"]
        lines += [f"givens.N{site[1]} = {json.dumps(value)}" for site, value in givens.items()]
        return "\n".join(lines) + "\n"


def spread(start, steps):
    reached, frontier = {start}, [start]
    while frontier:
        fresh = set(steps(frontier.pop())) - reached
        reached |= fresh
        frontier += fresh
    return reached


class World:
    """One filling of a board."""

    def __init__(self, board, fill, values):
        self.board, self.fill, self.values, self.parts = board, fill, values, {}

    def parts_of(self, keys):
        if isinstance(keys, list):
            return [self.parts_of(key) for key in keys]
        if not isinstance(keys, tuple):
            return keys
        if keys not in self.parts:
            value = self.values.get(keys, 1)
            part = self.parts[keys] = Word(value) if isinstance(value, str) else Number(value)
            part.world, part.key = self, keys
        return self.parts[keys]

    def connected(self, parts):
        keys = {part.key for part in parts}

        def touching(key):
            if key[0] == "site":
                return keys & set(self.board.beside(key))
            return [other for other in keys if set(other[1:3]) & set(key[1:3])]

        return not keys or spread(min(keys), touching) == keys

    def has_loose_ends(self, wanted, lines):
        ends = [end for key in {line.key for line in lines} for end in key[1:3]]
        degrees = [ends.count(end) for end in set(ends)]
        is_simple = bool(ends) and max(degrees) <= 2
        return is_simple and degrees.count(1) == wanted and self.connected(lines)

    def is_joined(self, one, other):
        if self.fill == "borders":
            (side,) = set(self.board.sides(one)) & set(self.board.sides(other))
            return not self.values[side]
        return self.values[one] == self.values[other]

    def patch(self, start):
        def steps(site):
            return [other for other in self.board.beside(site) if self.is_joined(site, other)]

        reached = spread(start.key, steps)
        return self.parts_of([site for site in self.board.sites if site in reached])

    def scope(self):
        pairs = sorted({link[1:3] for link in self.board.links})
        names = {"links": self.board.links, "neighbours": [list(pair) for pair in pairs]}
        names |= self.board.names()
        return (
            NAMES
            | {name: self.parts_of(keys) for name, keys in names.items()}
            | {
                "connected": self.connected,
                "loop": functools.partial(self.has_loose_ends, 0),
                "path": functools.partial(self.has_loose_ends, 2),
                "patch": self.patch,
                "among": lambda part, parts: any(part is other for other in parts),
                "number": lambda digits: int("".join(str(int(digit)) for digit in digits)),
                "isqrt": lambda number: math.isqrt(int(number)),
                "round": lambda x: math.floor(abs(x) + Fraction(1, 2)) * (1 if x > 0 else -1),
                "red": "red",
                "blue": "blue",
            }
        )


class ExactWithLists(Exact):
    def visit_GeneratorExp(self, node):
        self.generic_visit(node)
        return ast.ListComp(node.elt, node.generators)


def compiled(text):
    tree = ExactWithLists().visit(ast.parse(text.replace("^", "**"), mode="eval"))
    return compile(ast.fix_missing_locations(tree), "rule", "eval")


# A word in capitals is filled with a random form of that sort. ALL is the list of the places.
NUMBERS = {
    "N": [
        *["N + N", "N - N", "(N) * (N)", "-P", "(N) / K", "(N) // K", "(N) % K", "(P - P)^2"],
        *["P ** 3", "(N) * 0.5", "abs(N)", "floor(N)", "ceil(N)", "round(N)", "(T) + N"],
        *["(N if T else N)", "min(N, N)", "max(L)", "sum(L)", "product([P, P, P])", "count(L)"],
        *["sum(G)", "len(G)", "count(G)", "max([N] + G)", "min(G + [N])", "sorted(L)[-1]"],
        *["gcd(floor(N), P)", "lcm(P, P)", "factorial(floor(N) % 4)", "choose(abs(P), abs(P))"],
        *["isqrt(abs(P - P))", "number([abs(P), floor(N) % 10])", "len(runs(L))"],
        *["max(runs(L) + [0])", "sum(r * r for r in runs(L))", "len(without(L, [P, K]))"],
        *["sum(i * v for i, v in enumerate(L))", "sum(a * b for a, b in zip(L, reversed(L)))"],
    ],
    "T": [
        *["N == N", "N != N", "N < N", "N <= N < N", "N >= N", "N > K", "N in L", "K not in G"],
        *["not (T)", "T and T", "(T or T)", "(T) == (T)", "(T if T else T)", "all(L)", "any(G)"],
        *["all(G)", "distinct(L)", "distinct(G)", "distinct([N, N, N])", "distinct([L, L])"],
        *["L == L", "L < L", "G == G", "sorted(L) == sorted(L)", "runs(L) == [1]"],
        *["runs(L) == [1, 1]", "runs(L) == runs(L)", "sorted([P, P, P])[1] == N"],
        *["any(a + b == K for a, b in pairs(L))", "any(sum(s) > K for s in subsets(L, 2))"],
        *["among(P, [p for p in ALL if p > 0])", "SHAPE", "SHAPE"],
    ],
    "L": ["[P, P, P]", "ALL", "ALL[1:3]", "[N, P]", "[p + K for p in ALL]", "[T, P, T]"],
    "G": ["[p for p in ALL if p > K]", "[p - q for p, q in pairs(ALL[:3]) if p != q]"],
}
WORDS = {
    "N": ["count(p == red for p in ALL)", "sum(p for p in ALL if p != red and p != blue)"],
    "T": [
        *["P == P", "P != red", "P in [red, 1]", "[P, P] == [P, P]", "distinct([P, P, P])"],
        *["N > K", "N == P", "(T or T)", "T and T", "(P if T else blue) == P", "SHAPE", "SHAPE"],
        "all(p == red or p == blue or p > 0 for p in ALL[:2])",
    ],
}
OF_SITES = [
    "connected(p for p in ALL if p == V)",
    "connected(patch(P) + [P])",
    "len(patch(P)) >= 2",
    "among(P, patch(P))",
    "all(len(patch(p)) <= 2 for p in ALL if p != V)",
    "any(q is P for q in patch(P))",
    "count(a == b for a, b in neighbours) <= 2",
    "count(q == P for q in P.beside) == 1",
    "path(l for l in links if l.ends[0] != l.ends[1])",
]
OF_CELLS = [
    "sum(q.x - q.y for q in patch(P)) > 0",
    "all(q.clue != 1 for q in patch(P))",
    "max(q.x for q in patch(P) if q.y == 0 or true) == 1",
    "all(count(c == V for c in line) <= 1 for line in diagonals)",
    "any(distinct(line) for line in rows + columns if len(line) > 1)",
    "all(count(d == V for d in c.around) >= c.clue for c in cells if c.clue != none)",
    "P.right + P.down == P.left + P.up",
    "loop(b for b in borders if count(c == V for c in b.cells) == 1)",
]
OF_LINES = [f"{shape}(l for l in ALL if l)" for shape in ["connected", "loop", "path"]]
OF_LINES += ["not connected(l for l in ALL if not l)"]
OF_LINKS = ["all(count(n.links) <= 2 for n in SITES)", "count(SITES[0].links) % 2 == 1"]
OF_BORDERS = [
    "len(patch(cells[0])) == 2",
    "all(count(p.borders) != 1 for p in points)",
    "all(count(c.borders) >= c.clue for c in cells if c.clue != none)",
    "cells[0].borders[1] == cells[-1].borders[2]",
]
# Each has a size, what is filled, and the values.
SETTINGS = [
    ((2, 2), "cells", [-2, 0, 1, 3]),
    ((2, 2), "cells", [-1, 2, 4]),
    ((3, 2), "cells", [0, 1]),
    ((3, 2), "cells", ["red", "blue"]),
    ((2, 2), "cells", ["red", 1, "blue", -1]),
    ((3, 2), "links", [0, 1]),
    ((2, 1), "borders", [0, 1]),
    (4, "nodes", [-1, 0, 2]),
    (4, "links", [0, 1]),
]


class Case:
    def __init__(self, dice):
        self.dice = dice
        size, self.fill, self.values = dice.choice(SETTINGS)
        is_graph = isinstance(size, int)
        has_wall = size == (3, 2) and dice.random() < 0.3
        self.board = Graph(size, dice) if is_graph else Grid(*size, has_wall, dice)
        self.places = getattr(self.board, self.fill, self.board.sites)
        self.givens = {}
        if self.places is self.board.sites and dice.random() < 0.3:
            self.givens[dice.choice(self.places)] = dice.choice(self.values)
        shapes = {
            "cells": OF_SITES + OF_CELLS,
            "nodes": OF_SITES,
            "links": OF_LINES + OF_LINKS,
            "borders": OF_LINES + OF_BORDERS,
        }[self.fill]
        if is_graph and self.fill == "links":
            shapes = [*shapes, "sum(l.weight for l in links if l) < 4"]
        self.has_words = "red" in self.values
        self.forms = (WORDS if self.has_words else NUMBERS) | {
            "SHAPE": shapes,
            "ALL": [self.fill],
            "SITES": ["nodes" if is_graph else "cells"],
            "P": [f"{self.fill}[{index}]" for index in range(len(self.places))],
            "V": [str(value) for value in self.values],
            "K": ["1", "2", "3", "-2"],
        }

    def text(self, sort, depth):
        forms = self.forms[sort]
        if depth <= 0 and sort in "NT":
            forms = {"N": ["K"] if self.has_words else ["P", "P", "K"], "T": ["P == V"]}[sort]
        form = self.dice.choice(forms)
        return re.sub("[A-Z]+", lambda hole: self.text(hole[0], depth - 1), form)

    def describe(self):
        rules = [self.text("T", self.dice.randint(1, 3)) for _ in range(self.dice.randint(1, 2))]
        sense = self.dice.choice([None, None, "minimise", "maximise"])
        objective = self.text("N", 2) if sense else "0"
        toml = f'kind = "logic"\nfill = "{self.fill}"\nvalues = {json.dumps(self.values)}\n'
        toml += self.board.toml(self.givens) + (f'{sense} = "{objective}"\n' if sense else "")
        toml += "".join(f'[[rule]]\nsay = "A rule."\nmust = "{rule}"\n' for rule in rules)

        tests, objective, scores = [compiled(rule) for rule in rules], compiled(objective), []
        options = [[self.givens[p]] if p in self.givens else self.values for p in self.places]
        for filling in itertools.product(*options):
            scope = World(
                self.board, self.fill, dict(zip(self.places, filling, strict=True))
            ).scope()
            if all(eval(test, scope) for test in tests):
                scores.append(Fraction(eval(objective, scope)))
        best = (max if sense == "maximise" else min)(scores, default="none")
        facts = {"solutions": str(scores.count(best))} | ({"best": str(best)} if sense else {})
        return {"fixture": toml, "facts": facts}


def main():
    seed, count = map(int, sys.argv[1:])
    dice = random.Random(seed)
    json.dump([Case(dice).describe() for _ in range(count)], sys.stdout)


main()
