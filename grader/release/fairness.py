"""Prove a master's generators fair: every right answer passes, whatever a course's secret."""

from collections.abc import Iterator, Sequence

import cloudpickle

from grader.grading.draws import Drawer
from grader.grading.judge import Judge
from grader.model.drawn import Generator
from grader.model.master import Master
from grader.model.variant import Variant
from helpers.checks.expected import Score

# An open task's answers take far longer, and in grading a miss on its drawn data is held.
SECRETS, OPEN_TASK_SECRETS = 20, 5


def generator_faults(
    master: Master, generators: Sequence[Generator], variants: Sequence[Variant]
) -> Iterator[str]:
    judge = Judge(master)
    for generator in generators:
        if fault := _fault(Drawer(master, judge, generator, variants)):
            yield f"{generator.test}: {fault}"


def _fault(drawer: Drawer) -> str:
    name, seen = drawer.generator.name, set()
    for number in range(1, SECRETS + 1):
        # One draw from each secret is as telling as several from a few.
        case = next(drawer.cases(f"trial {number}"))
        seen.add(cloudpickle.dumps((case.args, case.keywords)))
        if failing := drawer.dissenters(case, model_too=True):
            return (
                f"{failing[0]} fails on inputs from {name}, such as {case.args!r:.300}. "
                "Keep to inputs on which right answers agree."
            )
        if number == OPEN_TASK_SECRETS and isinstance(case.expected, Score):
            break
    return "" if len(seen) > 1 else f"{name} gives every course the same inputs."
