"""Read the answers in mistakes/ps1.py. It is not imported, since we need each one's source."""

import ast
from pathlib import Path

from grader.cells.names import names_in
from grader.model.errors import CourseError
from grader.model.variant import Variant


def read_variants(path: Path) -> list[Variant]:
    if not path.exists():
        return []
    try:
        body = ast.parse(path.read_bytes(), path.name).body
    except SyntaxError as error:
        raise CourseError(f"{path.name}, line {error.lineno}: {error.msg}.") from None
    marked = [node for node in body if isinstance(node, ast.FunctionDef) and node.decorator_list]
    shared = [node for node in body if node not in marked]
    return [_variant(function, shared, path) for function in marked]


def _variant(function: ast.FunctionDef, shared: list[ast.stmt], path: Path) -> Variant:
    name, hint = function.name, " ".join((ast.get_docstring(function) or "").split())
    match function.decorator_list:
        case [
            ast.Call(
                func=ast.Name(id="mistake" | "also_right" as kind),
                args=[ast.Constant(value=str(exercise))],
                keywords=keywords,
            )
        ] if hint or kind == "also_right":
            demo = "".join(ast.literal_eval(word.value) for word in keywords if word.arg == "demo")
        case _:
            raise CourseError(
                f'{path.name}, line {function.lineno}: {name} needs either @mistake("exercise") '
                'and a docstring for its hint, or @also_right("exercise").'
            )
    function.name, function.decorator_list = exercise, []
    function.body = function.body[bool(hint) :]
    source = "\n".join(map(ast.unparse, [*_needed_by(function, shared), function]))
    return Variant(exercise, name, kind == "also_right", source, hint, demo)


def _needed_by(function: ast.stmt, shared: list[ast.stmt]) -> list[ast.stmt]:
    """The imports and helper functions above that `function` uses, directly or not."""
    needed = [function]
    for statement in reversed(shared):
        used = names_in("\n".join(map(ast.unparse, needed))).reads
        if names_in(ast.unparse(statement)).binds & used:
            needed.insert(0, statement)
    return needed[:-1]
