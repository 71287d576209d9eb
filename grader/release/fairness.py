"""Prove a master's generators fair: every right answer passes, whatever a course's secret."""

from collections.abc import Iterator, Sequence

import cloudpickle

from grader.grading.draws import Drawer
from grader.grading.judge import Judge
from grader.model.drawn import Generator
from grader.model.master import Master
from grader.model.variant import Variant

SECRETS = 20


def generator_faults(
    master: Master,
    generators: Sequence[Generator],
    variants: Sequence[Variant],
    secrets: int = SECRETS,
) -> Iterator[str]:
    judge = Judge(master)
    for generator in generators:
        drawer, seen = Drawer(master, judge, generator, variants), set()
        # One draw from each secret is as telling as several from a few.
        for case in (next(drawer.cases(f"trial {n}")) for n in range(secrets)):
            seen.add(cloudpickle.dumps((case.args, case.options.get("keywords"))))
            if names := drawer.dissenters(case, model_too=True):
                yield (
                    f"{generator.test}: {names[0]} fails on inputs from {generator.name}, such as "
                    f"{case.args!r:.300}. Keep to inputs on which right answers agree."
                )
                break
        else:
            if len(seen) == 1:
                yield f"{generator.test}: {generator.name} gives every course the same inputs."
