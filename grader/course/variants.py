"""Read mistakes/ps1.py. It is not imported, since we need each function's source."""

import ast
from functools import lru_cache
from pathlib import Path

from grader.cells.names import names_in, relied_on
from grader.model.drawn import Generator
from grader.model.errors import CourseError
from grader.model.variant import Variant

Definition = ast.FunctionDef | ast.ClassDef


def read_variants(path: Path) -> list[Variant]:
    return [each for each in _read(path) if isinstance(each, Variant)]


def read_generators(path: Path) -> list[Generator]:
    return [each for each in _read(path) if isinstance(each, Generator)]


def _read(path: Path) -> list[Variant | Generator]:
    return _marked_in(path.read_bytes(), path) if path.exists() else []


@lru_cache(maxsize=16)
def _marked_in(source: bytes, path: Path) -> list[Variant | Generator]:
    """The functions and classes that have a decorator."""
    try:
        body = ast.parse(source, path.name).body
    except SyntaxError as error:
        raise CourseError(f"{path.name}, line {error.lineno}: {error.msg}.") from None
    marked = [node for node in body if isinstance(node, Definition) and node.decorator_list]
    shared = [ast.unparse(node) for node in body if node not in marked]
    return [(_generator if _is_generator(f) else _variant)(f, shared, path) for f in marked]


def _is_generator(function: Definition) -> bool:
    return ast.unparse(function.decorator_list[0]).startswith("inputs(")


def _generator(function: Definition, shared: list[str], path: Path) -> Generator:
    match function.decorator_list:
        case [ast.Call(args=[ast.Constant(value=str(test))], keywords=keywords)] if all(
            word.arg in ("draws", "rtol", "atol") and isinstance(word.value, ast.Constant)
            for word in keywords
        ):
            settings = {str(word.arg): ast.literal_eval(word.value) for word in keywords}
        case _:
            raise CourseError(
                f'{path.name}, line {function.lineno}: write @inputs("test cell"), with any of '
                "draws, rtol and atol as plain numbers."
            )
    function.decorator_list = []
    draws = settings.pop("draws", Generator.draws)
    return Generator(test, function.name, _with_its_needs(function, shared), draws, settings)


def _variant(function: Definition, shared: list[str], path: Path) -> Variant:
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
    source = _with_its_needs(function, shared)
    return Variant(exercise, name, kind == "also_right", source, hint, demo)


def _with_its_needs(function: Definition, shared: list[str]) -> str:
    """Its source, below the imports and helper functions that it uses, directly or not."""
    source = ast.unparse(function)
    needed = relied_on(names_in(source).reads, shared)
    return "\n".join([*(each for each in shared if names_in(each).binds & needed), source])
