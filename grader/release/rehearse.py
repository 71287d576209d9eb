"""Try a master's tests on its model answers, its blanks and its known mistakes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.grading.judge import Judge, Mark, execute, looking_in
from grader.master import Exercise, Master
from grader.mistakes import Variant
from helpers.checks.graded import Symptoms, listener
from helpers.checks.verdict import Symptom, Verdict


@dataclass(frozen=True)
class Call:
    case: str
    hidden: bool
    verdict: Verdict


def marks_for(judge: Judge, exercise: Exercise, source: str) -> list[Mark]:
    """Mark one answer with no other beside it, which proves that it needs no other."""
    namespace = judge.namespace()
    try:
        execute(source, namespace)
    except NotImplementedError:
        pass
    except Exception as error:
        return [Mark(0, f"Its cell raises {error!r}.") for _ in exercise.tests]
    return [judge.mark(test, looking_in(namespace)) for test in exercise.tests]


def calls_for(judge: Judge, exercise: Exercise, source: str) -> list[Call]:
    """Every check's verdict on one answer, not stopping at the first that fails."""
    calls: list[Call] = []
    token = listener.set(lambda *call: calls.append(Call(*call)))
    try:
        marks_for(judge, exercise, source)
    finally:
        listener.reset(token)
    return calls


def find_symptoms(master: Master, variants: Sequence[Variant]) -> tuple[Symptoms, Symptoms]:
    """What each known mistake does on the cases that it fails: on all, and on the visible."""
    judge = Judge(master)
    every: dict[str, list[Symptom]] = defaultdict(list)
    visible = {}
    for exercise in master.exercises:
        for variant in variants:
            if variant.exercise == exercise.name and not variant.right:
                for call in calls_for(judge, exercise, variant.source):
                    if call.verdict.outcome == "wrong":
                        every[call.case].append(call.verdict.as_symptom(variant.id, variant.hint))
                        if not call.hidden:
                            visible[call.case] = every[call.case]
    return dict(every), visible


def faults(master: Master, variants: Sequence[Variant]) -> Iterator[str]:
    """Why this master's tests cannot be trusted, one sentence for each reason."""
    for cell in master.with_role("setup", "answer", "test"):
        try:
            compile(cell.source, cell.name, "exec")
        except SyntaxError as error:
            yield f"{cell.name}: the judge runs plain Python only ({error.msg}, line {error.lineno})."
            return
    tested = {e.name: e for e in master.exercises if e.tests and e.answer}
    for variant in variants:
        if variant.exercise not in tested:
            yield f"{variant.id}: no autograded exercise is called {variant.exercise}."
    judge = Judge(replace(master, symptoms=find_symptoms(master, variants)[0]))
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
    for name, source in rights + [(variant.name, variant.source) for variant in own if variant.right]:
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
            yield f"{test.name}: it has points but no hidden test, so a table of answers would pass."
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
