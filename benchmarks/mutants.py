"""How strong the tests are: mutate each model answer, and see whether the mutant loses a point.

    python -m benchmarks.mutants [ps1 ...] [--show]

A mutant changes one operator, constant, comparison, axis or function, or drops one term. It
changes a result if it does so on a written-out case, or on the inputs of any of 35 secrets. It is
caught only if it loses a point under each of 5 secrets. Open-ended tasks are left out, as many
answers are right. `--show` lists the mutants that changed no result, to be read for inputs that no
generator makes.
"""

import ast
import copy
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.harness import header, row
from grader.course.course import Course
from grader.grading.draws import with_drawn_cases
from grader.grading.judge import Judge
from grader.grading.symptoms import marks_for
from grader.model.master import Exercise, Master
from helpers.checks import Score

SECRETS, OTHER_SECRETS = 5, 30
SWAPS: dict[Any, list[Any]] = {
    **{ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div, ast.Add], ast.Pow: [ast.Mult]},
    **{ast.Div: [ast.Mult, ast.FloorDiv], ast.FloorDiv: [ast.Mod], ast.Mod: [ast.FloorDiv]},
    **{ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Eq: [ast.NotEq]},
    **{ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt, ast.LtE], ast.NotEq: [ast.Eq]},
    **{ast.And: [ast.Or], ast.Or: [ast.And], ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd]},
}
PAIRS = "min:max minimum:maximum argmin:argmax sum:mean mean:median std:var any:all floor:ceil"
NAMES = {a: b for pair in PAIRS.split() for a, b in (pair.split(":"), pair.split(":")[::-1])}


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    """What may stand in this node's place."""

    def with_(**parts: Any) -> ast.AST:
        changed = copy.copy(node)
        vars(changed).update(parts)
        return changed

    yield from (other() for other in SWAPS.get(type(node), []))
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.BinOp(left=left, right=right):
            yield from (left, right)
        case ast.UnaryOp(operand=inner) | ast.Attribute(value=inner, attr="T"):
            yield inner
        case ast.Attribute(attr=name) if name in NAMES:
            yield with_(attr=NAMES[name])
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield with_(id=NAMES[name])
        case ast.AugAssign() | ast.Break() | ast.Continue():
            yield ast.Pass()
        case ast.Call(args=args, keywords=keywords):
            yield from args if len(args) == 1 else []
            yield from (with_(keywords=[k for k in keywords if k is not gone]) for gone in keywords)


def mutants(source: str) -> list[str]:
    tree, found = ast.parse(source), []
    for parent in list(ast.walk(tree)):
        for name, held in list(ast.iter_fields(parent)):
            for child in held if isinstance(held, list) else [held]:
                for change in _changes(child) if isinstance(child, ast.AST) else []:
                    place = held.index(child) if isinstance(held, list) else None
                    new = change if place is None else [*held[:place], change, *held[place + 1 :]]
                    setattr(parent, name, new)
                    found.append(ast.unparse(tree))
                setattr(parent, name, held)
    return sorted(set(found) - {ast.unparse(tree)})


class TooSlow(BaseException):
    pass


@contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise TooSlow

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _loses_a_point(judge: Judge, exercise: Exercise, source: str) -> bool:
    try:
        with _cpu_limit(1):
            return sum(m.score for m in marks_for(judge, exercise, source)) < exercise.points
    except TooSlow:
        return True


@dataclass
class Tally:
    caught: int = 0
    # Those that the written-out cases alone would have let through.
    caught_only_by_draws: int = 0
    survivors: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)


def _is_open_ended(master: Master, exercise: Exercise) -> bool:
    cases = [case for test in exercise.tests for case in master.drawn.get(test.name, [])]
    return any(isinstance(case.expected, Score) for case in cases)


def tally(course: Course, assignment: str) -> Tally:
    (master,) = course.masters(assignment)
    generators = course.generators(master)
    first = with_drawn_cases(master, generators, [], "0")
    exercises = [e for e in master.exercises if e.tests and not _is_open_ended(first, e)]
    tests = {test.name for exercise in exercises for test in exercise.tests}
    generators = [generator for generator in generators if generator.test in tests]
    judges = [
        Judge(with_drawn_cases(master, generators, [], str(n)))
        for n in range(SECRETS + OTHER_SECRETS)
    ]
    found, written_out = Tally(), Judge(master)
    for exercise in exercises:
        assert exercise.answer
        for mutant in mutants(exercise.answer.source):
            if _loses_a_point(written_out, exercise, mutant):
                found.caught += 1
            elif all(_loses_a_point(judge, exercise, mutant) for judge in judges[:SECRETS]):
                found.caught += 1
                found.caught_only_by_draws += 1
            elif any(_loses_a_point(judge, exercise, mutant) for judge in judges):
                found.survivors.append(_what_changed(exercise, mutant))
            else:
                found.unchanged.append(_what_changed(exercise, mutant))
    return found


def _what_changed(exercise: Exercise, mutant: str) -> str:
    assert exercise.answer
    model = ast.unparse(ast.parse(exercise.answer.source)).splitlines()
    pairs = zip(model, mutant.splitlines(), strict=False)
    old, new = next((old, new) for old, new in pairs if old != new)
    return f"{exercise.name}:\n  - {old.strip()}\n  + {new.strip()}"


def main(args: list[str]) -> None:
    course = Course.at(Path(__file__).parent)
    header("Set", "Mutants", "Change no result", "Caught", "Of them, only by draws", "Survive")
    for name in [arg for arg in args if arg != "--show"] or course.assignments():
        found = tally(course, name)
        survive, same = len(found.survivors), len(found.unchanged)
        row(
            name,
            found.caught + survive + same,
            same,
            found.caught,
            found.caught_only_by_draws,
            survive,
        )
        for line in [f"SURVIVES {s}" for s in found.survivors] + found.unchanged * (
            "--show" in args
        ):
            print(line)


if __name__ == "__main__":
    main(sys.argv[1:])
