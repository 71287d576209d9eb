"""Most test cells ask every student the same cases, so such a cell needs to run only once."""

import ast
import pickle
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import cloudpickle

from grader.cells.chance import seeded
from grader.cells.execute import execute
from helpers.checks.graded import Listener, check, check_hidden, listener
from helpers.checks.verdict import Case


@dataclass(frozen=True)
class Recording:
    # Each with the name of the student's function that it is for.
    cases: list[tuple[str, Case]]
    last_value: Any


class Packed(tuple[Any, ...]):
    """Arguments that are pickled once, however many shells they are sent to."""

    pickled: bytes


@contextmanager
def listening(listen: Listener) -> Iterator[None]:
    token = listener.set(listen)
    try:
        yield
    finally:
        listener.reset(token)


def packed(case: Case) -> Case:
    """A copy of the case as it is now, since its cell may go on to change an array or a name."""
    case = pickle.loads(cloudpickle.dumps(case))
    args = Packed(case.args)
    args.pickled = cloudpickle.dumps(case.args)
    return replace(case, args=args)


def record(source: str, namespace: dict[str, Any], answers: Collection[str]) -> Recording | None:
    """The cell's cases, or None if what it does may depend on the student's `answers`."""
    if not _only_checks(source, answers):
        return None
    cases: list[tuple[str, Case]] = []
    namespace = namespace | {name: name for name in answers}
    try:
        with listening(lambda name, case: cases.append((str(name), packed(case)))), seeded():
            last_value = execute(source, namespace)
    except Exception:
        return None
    ours = {function.__name__: function for function in (check, check_hidden)}
    are_ours = all(namespace.get(name, function) is function for name, function in ours.items())
    are_answers = all(name in answers for name, _ in cases)
    return Recording(cases, last_value) if are_ours and are_answers else None


def _only_checks(source: str, answers: Collection[str]) -> bool:
    """Whether all that it does with the answers is to hand them to a check, come what may."""
    nodes = list(ast.walk(ast.parse(source)))
    checked = [
        node.args[0]
        for node in nodes
        if isinstance(node, ast.Call) and node.args
        if ast.unparse(node.func) in (check.__name__, check_hidden.__name__)
    ]
    used = [node for node in nodes if isinstance(node, ast.Name) and node.id in answers]
    catches = any(isinstance(node, ast.Try | ast.TryStar | ast.With) for node in nodes)
    return set(used) == set(checked) and not catches
