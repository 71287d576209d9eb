"""Try one answer on its exercise's tests, and so learn what each known mistake does."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.cells.execute import execute
from grader.grading.judge import Judge, looking_in
from grader.model.master import Exercise, Master
from grader.model.result import Mark
from grader.model.variant import Variant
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


def with_symptoms(master: Master, variants: Sequence[Variant]) -> Master:
    """The master, able to recognise its known mistakes."""
    if not master.outside:
        return master
    return replace(master, symptoms=find_symptoms(master, variants)[0])
