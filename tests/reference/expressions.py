"""Prints random expressions as JSON, each with the value that Python gives it, or null if it fails.

Usage: expressions.py SEED COUNT

Python parses the same text that puzzlepress does, with few brackets, so precedence is compared too.
"""

import ast
import itertools
import json
import math
import random
import re
import sys
from fractions import Fraction


def whole(number):
    if Fraction(number).denominator != 1:
        raise ValueError("not whole")
    return int(number)


def power(base, exponent):
    if abs(exponent) > 200:
        raise OverflowError
    return Fraction(base) ** whole(exponent)


def without(items, others):
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def subsets(items, size):
    return [list(chosen) for chosen in itertools.combinations(items, whole(size))]


NAMES = {
    "true": True,
    "false": False,
    "none": None,
    "Fraction": Fraction,
    "whole": whole,
    "power": power,
    "divide": lambda top, bottom: Fraction(top) / bottom,
    "span": lambda first, last: list(range(whole(first), whole(last) + 1)),
    "product": math.prod,
    "gcd": lambda *numbers: math.gcd(*map(whole, numbers)),
    "lcm": lambda *numbers: math.lcm(*map(whole, numbers)),
    "factorial": lambda number: math.factorial(whole(number)),
    "choose": lambda total, taken: math.comb(whole(total), whole(taken)),
    "floor": math.floor,
    "ceil": math.ceil,
    "count": lambda items: sum(map(bool, items)),
    "distinct": lambda items: all(a != b for a, b in itertools.combinations(items, 2)),
    "pairs": lambda items: subsets(items, 2),
    "subsets": subsets,
    "zip": lambda *lists: [list(row) for row in zip(*lists, strict=False)],
    "enumerate": lambda items: [list(row) for row in enumerate(items)],
    "reversed": lambda items: list(reversed(items)),
    "without": without,
    "runs": lambda items: [len(list(run)) for on, run in itertools.groupby(items, bool) if on],
}


def call(name, *arguments):
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class Exact(ast.NodeTransformer):
    """The few places where the language differs from Python on purpose."""

    def visit_Constant(self, node):
        if isinstance(node.value, float):
            return call("Fraction", ast.Constant(repr(node.value)))
        return node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        name = {ast.Div: "divide", ast.Pow: "power"}.get(type(node.op))
        return call(name, node.left, node.right) if name else node

    def visit_BoolOp(self, node):
        return call("bool", self.generic_visit(node))


def written(value):
    if isinstance(value, list):
        return "[" + ", ".join(map(written, value)) + "]"
    if isinstance(value, bool):
        return str(value).lower()
    return str(value)


def evaluate(text):
    text = re.sub(r"\((-?\d+)\.\.(\d+)\)", r"span(\1, \2)", text).replace("^", "**")
    tree = ast.fix_missing_locations(Exact().visit(ast.parse(text, mode="eval")))
    try:
        return written(eval(compile(tree, "expression", "eval"), dict(NAMES)))
    except (ZeroDivisionError, IndexError, ValueError):
        return None


# A word in capitals is filled with a random form of that sort. X is the name that a `for` binds.
FORMS = {
    "NUMBER": [
        "NUMBER + NUMBER",
        "NUMBER - NUMBER",
        "NUMBER*NUMBER",
        "NUMBER / NUMBER",
        "NUMBER // NUMBER",
        "NUMBER % NUMBER",
        "-NUMBER",
        "(NUMBER)",
        "(NUMBER) ** SMALL",
        "SMALL^SMALL^2",
        "2 ** -DIGIT",
        "(TEST) + NUMBER",
        "(NUMBER if TEST else NUMBER)",
        "abs(NUMBER)",
        "floor(NUMBER)",
        "ceil(NUMBER)",
        "min(NUMBER, NUMBER)",
        "max(LIST)",
        "len(NESTED)",
        "sum(LIST)",
        "sum(X * X for X in LIST)",
        "product(LIST)",
        "count(X > NUMBER for X in LIST)",
        "gcd(SMALL, BIG)",
        "lcm(SMALL, BIG)",
        "factorial(DIGIT * 3)",
        "choose(DIGIT * 9, DIGIT)",
        "(LIST)[SMALL]",
    ],
    "TEST": [
        "NUMBER < NUMBER",
        "NUMBER == NUMBER",
        "NUMBER <= NUMBER != NUMBER",
        "NUMBER >= NUMBER > NUMBER",
        "NUMBER in LIST",
        "NUMBER not in LIST",
        "LIST == LIST",
        "LIST < LIST",
        "LIST != NUMBER",
        "not TEST",
        "TEST and TEST",
        "TEST or TEST",
        "(NUMBER or LIST)",
        "all(LIST)",
        "any(X % 2 == 0 for X in LIST)",
        "distinct(LIST)",
    ],
    "LIST": [
        "[NUMBER, NUMBER, NUMBER]",
        "LIST + LIST",
        "(LIST)[SMALL:SMALL]",
        "(LIST)[:SMALL]",
        "[X - NUMBER for X in LIST if X != NUMBER]",
        "[a * b for a, b in pairs(LIST)]",
        "[a + b for a in LIST for b in (1..DIGIT) if a < b]",
        "sorted(LIST)",
        "reversed(LIST)",
        "without(LIST, LIST)",
        "runs(LIST)",
    ],
    "NESTED": ["zip(LIST, LIST)", "enumerate(LIST)", "subsets((1..DIGIT), DIGIT)", "pairs(LIST)"],
}
ENDS = {
    "NUMBER": ["DIGIT", "DIGIT", "SMALL", "BIG", "DIGIT.DIGIT"],
    "TEST": ["true", "false"],
    "LIST": ["[]", "(SMALL..DIGIT)", "(1..DIGIT)", "[DIGIT, 0, DIGIT, DIGIT]"],
    "NESTED": ["[[1], []]"],
}


def generate(sort, depth, dice):
    if sort == "X":
        return "x"
    if sort in ("DIGIT", "SMALL", "BIG"):
        least, most = {"DIGIT": (0, 9), "SMALL": (-3, 4), "BIG": (2**62, 2**66)}[sort]
        return str(dice.randint(least, most))
    form = dice.choice(FORMS[sort] if depth > 0 else ENDS[sort])
    return re.sub("[A-Z]+", lambda hole: generate(hole[0], depth - dice.randint(1, 2), dice), form)


def main():
    seed, count = map(int, sys.argv[1:])
    dice = random.Random(seed)
    cases = []
    while len(cases) < count:
        text = generate(dice.choice(["NUMBER", *FORMS]), dice.randint(1, 5), dice)
        try:
            value = evaluate(text)
        except OverflowError:
            continue
        if len(text) < 900 and len(value or "") < 2000:
            cases.append([text, value])
    json.dump(cases, sys.stdout)


if __name__ == "__main__":
    main()
