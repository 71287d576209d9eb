"""Try a master's tests on its model answers, its blanks and its known mistakes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.grading.judge import Judge
from grader.grading.symptoms import calls_for, marks_for, with_symptoms
from grader.model.master import Exercise, Master
from grader.model.variant import Variant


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
        cases.update(call.case for call in calls_for(judge, exercise, exercise.answer.source))
        yield from _exercise_faults(judge, exercise, variants)
    for case, count in cases.items():
        if count > 1:
            yield f'{count} checks share the case "{case}", so their hints would get mixed up.'


def _exercise_faults(
    judge: Judge, exercise: Exercise, variants: Sequence[Variant]
) -> Iterator[str]:
    assert exercise.answer
    own = [variant for variant in variants if variant.exercise == exercise.name]
    rights = [("the model solution", exercise.answer.source)]
    for name, source in rights + [
        (variant.name, variant.source) for variant in own if variant.right
    ]:
        for test, mark in zip(exercise.tests, marks_for(judge, exercise, source), strict=True):
            if mark.message:
                calls = calls_for(judge, exercise, source)
                wrong = [call for call in calls if call.verdict.outcome == "wrong"][:1]
                where = [f'on "{call.case}". {call.verdict.problem.detail}' for call in wrong]
                yield f"{exercise.name}: {name} fails {test.name} {''.join(where)}\n{mark.message}"
    if any(mark.score for mark in marks_for(judge, exercise, exercise.answer.released)):
        yield f"{exercise.name}: the blank version earns points."
    for test in exercise.tests:
        if test.points and test.source.strip() == test.released.strip():
            yield f"{test.name}: it has points but no hidden test, so a look-up table would pass."
    for variant in own:
        if not variant.right:
            marks = marks_for(judge, exercise, variant.source)
            if sum(mark.score for mark in marks) == exercise.points:
                yield f"{exercise.name}: the tests miss the known mistake {variant.name}."
            elif variant.id not in {mark.mistake for mark in marks}:
                yield (
                    f"{exercise.name}: {variant.name} would never get its hint. Where it first "
                    "fails, another mistake gives the same result."
                )
