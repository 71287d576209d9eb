"""The model answer with one slip of the pen, for each slip that people make, and words for it."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from helpers.checks.call import Function
from helpers.checks.misreadings import EDGE, IN_A_SUM, UNNAMED

LIKE = "It gives what a right answer would if"
DERIVED = "something made from"
# For a function or a method: what is written in its place, where "" leaves it out.
CALLS = {
    "sum": {"mean": "it took a mean where a sum is due", "": "a sum were left out"},
    "mean": {"sum": "it took a sum where a mean is due", "median": "it took a median for a mean"},
    "median": {"mean": "it took a mean where a median is due"},
    "std": {"var": "it took a variance for a standard deviation"},
    "var": {"std": "it took a standard deviation for a variance"},
    "log": {
        "log10": "its logarithm were to base 10",
        "log2": "its logarithm were to base 2",
        "": "a logarithm were left out",
    },
    "norm": {"sum": "it took a plain sum where a length is due"},
    "abs": {"": "an absolute value were left out", "square": "it squared in place of `abs`"},
    "sqrt": {"": "a square root were left out"},
    "exp": {"": "an `exp` were left out"},
    "sign": {"": "it took a value where only its sign is due"},
    "sigmoid": {"": "the sigmoid were left out"},
    "softmax": {"": "the softmax were left out"},
    "cumsum": {"": "a running total were left out"},
    "clip": {"": "a value were not kept within its limits"},
    "sort": {"": "it did not sort"},
    "sorted": {"list": "it did not sort"},
    "unique": {"sort": "it counted repeated values more than once"},
    "copy": {"": "it kept an array that changes later, and not a copy"},
    "sf": {"cdf": "it took the other tail of the distribution"},
    "cdf": {"sf": "it took the other tail of the distribution"},
    "any": {"all": "it asked for all where any will do"},
    "all": {"any": "it asked for any where all are due"},
    **{
        f"{start}{one}{end}": {f"{start}{other}{end}": "it mixed up the smallest and the largest"}
        for start, end in (("", ""), ("arg", ""), ("", "imum"))
        for one, other in (("min", "max"), ("max", "min"))
    },
}
# For an operator: another in its place, and the words for losing either operand.
OPERATORS: dict[type, tuple[type, str, str]] = {
    ast.Add: (ast.Sub, "it subtracted {} where it should add", "it did not add {}"),
    ast.Sub: (ast.Add, "it added {} where it should subtract", "it left {} out of a subtraction"),
    ast.Mult: (ast.Div, "it divided by {} where it should multiply", "it did not multiply by {}"),
    ast.Div: (ast.Mult, "it multiplied by {} where it should divide", "it did not divide by {}"),
}
ON_THE_LIMIT = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
TURNED = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE, ast.Eq: ast.NotEq}
Slip = tuple[str, ast.expr]


def slips_of(source: str, name: str, given: dict[str, Any]) -> Iterator[tuple[str, Function]]:
    """The words quote no more of the model than a name or a number."""
    tree = ast.parse(source)
    describe = _Describer(tree, name)
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.expr)]
    divisors = [n.right for n in nodes if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Div)]
    # Where two slips give the same results, a wrong function is the plainer account.
    for node in sorted(nodes, key=lambda node: not isinstance(node, ast.Call)):
        for words, slipped in _slips_at(node, describe, node in divisors):
            # A slip may leave code that cannot even be defined.
            with suppress(Exception):
                exec(_compiled_with(tree, node, slipped), namespace := dict(given))
                yield words if words == EDGE else f"{LIKE} {words}.", namespace[name]


def _compiled_with(tree: ast.Module, old: ast.expr, new: ast.expr) -> Any:
    def rebuilt(part: Any) -> Any:
        if part is old:
            return new
        if isinstance(part, ast.AST):
            return type(part)(**{key: rebuilt(value) for key, value in ast.iter_fields(part)})
        return list(map(rebuilt, part)) if isinstance(part, list) else part

    return compile(ast.fix_missing_locations(rebuilt(tree)), "<slip>", "exec")


class _Describer:
    """Words for a part of a formula, in terms of the arguments that it is made from."""

    def __init__(self, tree: ast.Module, name: str) -> None:
        found = (n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name == name)
        self._arguments = [arg.arg for function in found for arg in function.args.args]
        self._made_from = {argument: {argument} for argument in self._arguments}
        assignments = (node for node in ast.walk(tree) if isinstance(node, ast.Assign))
        for assignment in sorted(assignments, key=lambda node: node.lineno):
            sources = self._sources(assignment.value)
            for target in _names(assignment.targets[0]):
                self._made_from[target] = self._made_from.get(target, set()) | sources

    def _sources(self, node: ast.expr) -> set[str]:
        return {source for name in _names(node) for source in self._made_from.get(name, ())}

    def __call__(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value=int(number) | float(number)):
                return f"{number:g}"
            case ast.Name(id=name) if name in self._arguments:
                return f"`{name}`"
            case ast.Call(func=ast.Name(id="len")):
                return "a count"
            case ast.Name(id=name) if len(name) > 3:
                return f"the {name.replace('_', ' ')}"
        for sources in (_names(node), self._sources(node)):
            if 0 < len(named := [f"`{name}`" for name in self._arguments if name in sources]) < 4:
                return f"{DERIVED} {' and '.join(named)}"
        return UNNAMED


def _names(node: ast.expr) -> list[str]:
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]


def _slips_at(node: ast.expr, describe: _Describer, is_divisor: bool) -> Iterator[Slip]:
    match node:
        case ast.BinOp(op=ast.Pow(), left=base):
            yield "a power, such as a square, were left out", base
            yield "it took an absolute value for a square", _call(ast.Name("abs", ast.Load()), base)
        case ast.BinOp(op=ast.Mod() | ast.FloorDiv(), left=left):
            yield "a `%` or a `//` were left out", left
        case ast.BinOp(op=ast.Add() | ast.Sub(), right=ast.Constant(value=int(n) | float(n))):
            yield from _offset_slips(node, n, describe)
        case ast.BinOp() if type(node.op) in OPERATORS:
            yield from _arithmetic_slips(node, describe, is_divisor)
        case ast.UnaryOp(op=ast.USub(), operand=inner):
            yield "a minus sign were left out", inner
        case ast.Compare(left=left, ops=[op], comparators=right):
            if other := ON_THE_LIMIT.get(type(op)):
                yield EDGE, ast.Compare(left, [other()], right)
            if turned := TURNED.get(type(op)):
                yield "a comparison were the wrong way round", ast.Compare(left, [turned()], right)
        case ast.Attribute(attr="T", value=inner):
            yield "a transpose were left out", inner
        case ast.Call():
            yield from _call_slips(node)


def _offset_slips(node: ast.BinOp, number: float, describe: _Describer) -> Iterator[Slip]:
    if number < 1e-6:
        yield EDGE, ast.BinOp(node.left, OPERATORS[type(node.op)][0](), node.right)
        yield EDGE, node.left
        return
    due = number if isinstance(node.op, ast.Add) else -number
    name = describe(node.left)
    meaning = "" if name == "`n`" else f", where n is {name}"
    for used in dict.fromkeys([0, -due, due + 1, due - 1]):
        slipped = ast.BinOp(node.left, ast.Add(), ast.Constant(used))
        if name == UNNAMED or name.startswith(DERIVED):
            way = "large" if used > due else "small"
            yield f"{name} were too {way} by {abs(used - due):g}", slipped
        else:
            yield f"it used {_n_plus(used)} in place of {_n_plus(due)}{meaning}", slipped


def _n_plus(number: float) -> str:
    return f"n {'+' if number > 0 else '−'} {abs(number):g}" if number else "n"


def _arithmetic_slips(node: ast.BinOp, describe: _Describer, is_divisor: bool) -> Iterator[Slip]:
    other, swapped, lost = OPERATORS[type(node.op)]
    if is_divisor and isinstance(node.op, ast.Mult):
        # A factor of a denominator is something that the student divides by.
        _, swapped, lost = OPERATORS[ast.Div]
    left, right = node.left, node.right
    yield lost.format(describe(right)), left
    if not isinstance(node.op, ast.Div):
        is_minus = isinstance(node.op, ast.Sub)
        yield lost.format(describe(left)), ast.UnaryOp(ast.USub(), right) if is_minus else right
    yield swapped.format(describe(right)), ast.BinOp(left, other(), right)
    if isinstance(node.op, ast.Sub | ast.Div):
        what = "subtraction" if isinstance(node.op, ast.Sub) else "fraction"
        yield f"a {what} were the wrong way round", ast.BinOp(right, node.op, left)
    for part, rest in ((left, right), (right, left)):
        if isinstance(node.op, ast.Add | ast.Sub) and not isinstance(part, ast.Constant):
            for factor, words in ((2, "doubled"), (0.5, "halved")):
                scaled = ast.BinOp(ast.Constant(factor), ast.Mult(), part)
                pair = (scaled, rest) if part is left else (rest, scaled)
                yield (
                    f"{describe(part)} were {words} {IN_A_SUM}",
                    ast.BinOp(pair[0], node.op, pair[1]),
                )


def _call_slips(node: ast.Call) -> Iterator[Slip]:
    name = str(getattr(node.func, "attr", getattr(node.func, "id", "")))
    owner = getattr(node.func, "value", None)
    for other, words in CALLS.get(name, {}).items():
        if other:
            func = ast.Attribute(owner, other, ast.Load()) if owner else ast.Name(other, ast.Load())
            yield words, ast.Call(func, node.args, node.keywords)
        else:
            yield from ((words, inner) for inner in [*node.args[:1], owner] if inner)
    if name in ("max", "min", "maximum", "minimum") and len(node.args) == 2:
        limit = "lower" if "max" in name else "upper"
        values = (arg for arg in node.args if not isinstance(arg, ast.Constant))
        yield from ((f"a value were not held to its {limit} limit", arg) for arg in values)
    yield from _counting_slips(node, name)
    for keyword in node.keywords:
        rest = [other for other in node.keywords if other is not keyword]
        if keyword.arg == "axis":
            yield (
                "it worked on the whole array, with no `axis`",
                ast.Call(node.func, node.args, rest),
            )
            across = ast.keyword("axis", ast.Constant(int(ast.unparse(keyword.value) == "0")))
            yield "it worked along the other axis", ast.Call(node.func, node.args, [*rest, across])
        elif keyword.arg in ("weights", "ddof", "reverse", "keepdims"):
            yield f"it did without `{keyword.arg}`", ast.Call(node.func, node.args, rest)


def _counting_slips(node: ast.Call, name: str) -> Iterator[Slip]:
    if name == "len":
        for step, way in ((1, "large"), (-1, "small")):
            yield f"a count were too {way} by 1", ast.BinOp(node, ast.Add(), ast.Constant(step))
    elif name in ("std", "var"):
        keywords = [*node.keywords, ast.keyword("ddof", ast.Constant(1))]
        yield "it divided by n − 1 where n is due", ast.Call(node.func, node.args, keywords)


def _call(function: ast.expr, argument: ast.expr) -> ast.Call:
    return ast.Call(function, [argument], [])
