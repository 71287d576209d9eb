"""Try a master's tests on its model answers, its blanks and its known mistakes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.grading.judge import Judge
from grader.grading.symptoms import marks_for, trials_for, with_symptoms
from grader.model.master import Cell, Exercise, Master
from grader.model.result import Mark
from grader.model.variant import Variant
from helpers.checks.verdict import evidence


def faults(master: Master, variants: Sequence[Variant]) -> Iterator[str]:
    """Why this master's tests cannot be trusted, one sentence for each reason."""
    for cell in master.with_role("setup", "answer", "test"):
        try:
            compile(cell.source, cell.name, "exec")
        except SyntaxError as error:
            where = f"{error.msg}, line {error.lineno}"
            yield f"{cell.name}: the judge runs plain Python only ({where})."
            return
    tested = {e.name: e for e in master.exercises if e.tests and e.answer}
    for variant in variants:
        if variant.exercise not in tested:
            yield f"{variant.id}: no autograded exercise is called {variant.exercise}."
    judge = Judge(with_symptoms(master, variants))
    cases: Counter[str] = Counter()
    for exercise in tested.values():
        assert exercise.answer
        cases.update(t.case.name for t in trials_for(judge, exercise.tests, exercise.answer.source))
        yield from _exercise_faults(master, judge, exercise, variants)
    for case, count in cases.items():
        if count > 1:
            yield f'{count} checks share the case "{case}", so their hints would get mixed up.'


def _exercise_faults(
    master: Master, judge: Judge, exercise: Exercise, variants: Sequence[Variant]
) -> Iterator[str]:
    assert exercise.answer
    own = [variant for variant in variants if variant.exercise == exercise.name]
    rights = {"the model solution": exercise.answer.source}
    rights |= {variant.name: variant.source for variant in own if variant.right}
    marked = {name: marks_for(judge, exercise, source) for name, source in rights.items()}
    for name, source in rights.items():
        for test, mark in zip(exercise.tests, marked[name], strict=True):
            if not master.is_models_mark(test.name, mark):
                yield f"{exercise.name}: {name} fails {test.name}{_how(judge, test, source, mark)}"
    most = sum(mark.score for mark in marked["the model solution"])
    if any(mark.score for mark in marks_for(judge, exercise, exercise.answer.released)):
        yield f"{exercise.name}: the blank version earns points."
    for test in exercise.tests:
        if test.points and test.source.strip() == test.released.strip():
            yield f"{test.name}: it has points but no hidden test, so a look-up table would pass."
    for variant in own:
        if not variant.right:
            marks = marks_for(judge, exercise, variant.source)
            if sum(mark.score for mark in marks) >= most > 0:
                yield f"{exercise.name}: the tests miss the known mistake {variant.name}."
            elif variant.id not in {mark.mistake for mark in marks}:
                yield (
                    f"{exercise.name}: {variant.name} would never get its hint. Where it "
                    "fails, another mistake gives the same results."
                )


def _how(judge: Judge, test: Cell, source: str, mark: Mark) -> str:
    """The first case of this cell that a right answer fails, with what it returns there."""
    for trial in trials_for(judge, [test], source):
        if trial.is_wrong:
            problem = f"{trial.verdict.problem.general} {trial.verdict.problem.detail}".strip()
            return f' on "{trial.case.name}". {problem}\n{evidence(trial)}'
    return shortfall(test, mark)


def shortfall(test: Cell, mark: Mark) -> str:
    """The rest of a sentence that says that a right answer fails this test."""
    if mark.score:
        return (
            f", as it earns {mark.score:g} of {test.points:g}. If that is meant, put "
            f'"partial_credit": ["{test.name}"] under mlcourse in the master\'s metadata.'
        )
    return f".\n{mark.message}\n{mark.example}".rstrip()
