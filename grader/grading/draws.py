"""Draw each test cell's inputs from a secret, and learn from the model answer what they give."""

import hashlib
import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from types import SimpleNamespace
from typing import Any

import numpy as np

from grader.cells.chance import seeded
from grader.cells.execute import execute
from grader.grading.judge import Judge
from grader.grading.recording import listening
from grader.model.drawn import Generator
from grader.model.errors import CourseError
from grader.model.master import Master
from grader.model.variant import Variant
from helpers.checks.call import plain_result
from helpers.checks.graded import check_hidden
from helpers.checks.verdict import Case

# How many draws a generator may waste on inputs on which right answers disagree.
SPARE_DRAWS = 10
Function = Callable[..., Any]


class Drawer:
    """Makes the cases of one generator."""

    def __init__(
        self, master: Master, judge: Judge, generator: Generator, variants: Sequence[Variant]
    ) -> None:
        self.generator = generator
        self._judge, self._label = judge, f"{master.assignment}/{master.name}/{generator.test}"
        exercise = next(
            (e for e in master.exercises if generator.test in [test.name for test in e.tests]), None
        )
        if exercise is None or exercise.answer is None:
            raise CourseError(f"{generator.name}: no test cell is called {generator.test}.")
        self._make = self._defined_by(generator.source, generator.name)
        self._model = self._defined_by(exercise.answer.source, exercise.name)
        self._also_right = {
            variant.name: self._defined_by(variant.source, exercise.name)
            for variant in variants
            if variant.right and variant.exercise == exercise.name
        }

    def _defined_by(self, source: str, name: str) -> Function:
        namespace = self._judge.namespace()
        try:
            execute(source, namespace)
            return namespace[name]
        except Exception as error:
            raise CourseError(f"{self._label}: {name} cannot be defined: {error!r}.") from error

    def cases(self, secret: str) -> Iterator[Case]:
        """The same secret always gives the same cases, whatever other generators there are."""
        for number in range(self.generator.draws + SPARE_DRAWS):
            seed = hashlib.sha256(f"{secret} {self._label} {self.generator.name} {number}".encode())
            try:
                with seeded():
                    case = self._case(np.random.default_rng(int(seed.hexdigest(), 16)), number)
            except Exception as error:
                raise CourseError(
                    f"{self._label}: {self.generator.name}, or the model answer on its inputs, "
                    f"raises {error.__cause__ or error!r}."
                ) from error
            yield case

    def _case(self, rng: np.random.Generator, number: int) -> Case:
        takes = len(inspect.signature(self._make).parameters)
        made = self._make(*[rng, SimpleNamespace(**self._judge.namespace())][:takes])
        options = dict(made) if isinstance(made, dict) else {"args": made}
        args, through = options.pop("args"), options.pop("through", None)
        if not isinstance(args, tuple):
            raise TypeError("a generator returns a tuple of arguments, or a case(...)")
        gives = options.get("gives", lambda result: result)
        if callable(gives):
            gives = gives(plain_result(self._model, args, options.get("keywords"), through))
        label = f"{self.generator.name}, draw {number + 1}"
        options = {**self.generator.tolerances, **options, "gives": gives, "case": label}
        cases: list[Case] = []
        with listening(lambda _, case: cases.append(case)):
            check_hidden(self._model, *args, through=through, **options)
        return cases[0]

    def dissenters(self, case: Case, model_too: bool = False) -> list[str]:
        """The right answers that fail this case."""
        answers = self._also_right | ({"the model solution": self._model} if model_too else {})
        with seeded():
            verdicts = {name: case.verdict_on(answer) for name, answer in answers.items()}
        return [name for name, verdict in verdicts.items() if verdict.outcome != "right"]

    def fair_cases(self, secret: str) -> list[Case]:
        """Its cases, less any on which right answers disagree."""
        fair = (case for case in self.cases(secret) if not self.dissenters(case))
        found = list(islice(fair, self.generator.draws))
        if len(found) < self.generator.draws:
            raise CourseError(f"{self._label}: right answers disagree on {self.generator.name}.")
        return found


def with_drawn_cases(
    master: Master, generators: Sequence[Generator], variants: Sequence[Variant], secret: str
) -> Master:
    if not master.outside or not generators:
        return master
    judge, drawn = Judge(master), dict[str, list[Case]]()
    for generator in generators:
        cases = Drawer(master, judge, generator, variants).fair_cases(secret)
        drawn[generator.test] = [*drawn.get(generator.test, []), *cases]
    return replace(master, drawn=drawn)
