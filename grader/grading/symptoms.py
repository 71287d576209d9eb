"""Try one answer on its exercise's tests, and so learn what each known mistake does."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from grader.cells.execute import execute
from grader.grading.judge import Judge, LookUp, Seen, looking_in
from grader.model.master import Cell, Exercise, Master
from grader.model.result import Mark
from grader.model.variant import Variant
from helpers.checks.verdict import Symptom, Symptoms, Trial


def _defined_by(judge: Judge, source: str) -> LookUp:
    """One answer with no other beside it, which proves that it needs no other."""
    namespace = judge.namespace()
    with suppress(NotImplementedError):
        execute(source, namespace)
    return looking_in(namespace)


def marks_for(judge: Judge, exercise: Exercise, source: str) -> list[Mark]:
    try:
        look_up = _defined_by(judge, source)
    except Exception as error:
        return [Mark(0, f"Its cell raises {error!r}.") for _ in exercise.tests]
    seen: Seen = {}
    return [judge.mark(test, look_up, seen) for test in exercise.tests]


def trials_for(judge: Judge, tests: Sequence[Cell], source: str) -> list[Trial]:
    """Every check's trial of one answer, not stopping at the first that fails."""
    try:
        look_up = _defined_by(judge, source)
    except Exception:
        return []
    return [trial for test in tests for trial in judge.trials(test, look_up)]


def find_symptoms(master: Master, variants: Sequence[Variant]) -> tuple[Symptoms, Symptoms]:
    """What each known mistake does on the cases that it fails: on all, and on the visible."""
    judge = Judge(master)
    every: dict[str, list[Symptom]] = {}
    visible = {}
    for exercise in master.exercises:
        for variant in variants:
            if variant.exercise == exercise.name and not variant.right:
                for _, case, verdict in trials_for(judge, exercise.tests, variant.source):
                    found = every.setdefault(case.name, [])
                    if verdict.outcome == "wrong":
                        found.append(verdict.as_symptom(variant.id, variant.hint))
                        if not case.hidden:
                            visible[case.name] = found
    return every, visible


def with_symptoms(master: Master, variants: Sequence[Variant]) -> Master:
    """The master, able to recognise its known mistakes."""
    if not master.outside:
        return master
    return replace(master, symptoms=find_symptoms(master, variants)[0])
