"""One page for the instructor: how the class did, what it got wrong, and what is left to do."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from grader.course.course import Course
from grader.files.saving import save_file
from grader.model.master import Exercise, Master
from grader.model.standing import Sheet, Standing
from grader.model.status import OUT_OF_DATE, Status
from grader.model.variant import Variant
from grader.pages.render import templates, title_of
from grader.pages.shared_mistakes import shared_mistakes
from grader.pages.stamps import report_path, report_stamp
from grader.pages.steps import next_steps

BINS = 10


@dataclass(frozen=True)
class ExerciseRow:
    title: str
    exercise: Exercise
    # The mean share of the points earned, among those who have a mark.
    share: float | None
    # The correlation of this mark with the rest of the autograded total.
    discrimination: float | None
    unmarked: int


@dataclass(frozen=True)
class MistakeRow:
    title: str
    variant: Variant
    students: int


def exercise_row(
    master: Master, exercise: Exercise, graded: list[Standing], totals: list[float]
) -> ExerciseRow:
    pairs = [
        (score, total - score if exercise.tests else total)
        for standing, total in zip(graded, totals, strict=True)
        if (score := standing.score_on(master, exercise)) is not None
    ]
    share = discrimination = None
    # Until marking is done, the only written marks are the zeros for blank answers.
    if pairs and exercise.points and (exercise.tests or len(pairs) == len(graded)):
        scores, rest = np.array(pairs).T
        share = float(scores.mean() / exercise.points)
        if np.ptp(scores) and np.ptp(rest):
            discrimination = float(np.corrcoef(scores, rest)[0, 1])
    title = title_of(exercise.prompt, exercise.name)
    return ExerciseRow(title, exercise, share, discrimination, len(graded) - len(pairs))


def mistake_rows(course: Course, sheet: Sheet, graded: list[Standing]) -> list[MistakeRow]:
    rows = []
    for master in sheet.masters:
        counts = Counter(
            mistake
            for standing in graded
            for mistake in {m.mistake for (n, _), m in standing.marks.items() if n == master.name}
        )
        titles = {e.name: title_of(e.prompt, e.name) for e in master.exercises}
        made = [variant for variant in course.variants(master) if counts[variant.id]]
        rows += [MistakeRow(titles[v.exercise], v, counts[v.id]) for v in made]
    return sorted(rows, key=lambda row: -row.students)


def write_report(course: Course, sheet: Sheet) -> Path:
    in_doubt = (*OUT_OF_DATE, Status.NEEDS_ATTENTION, Status.HELD)
    counting = [standing for standing in sheet.standings if not standing.excused]
    graded = [standing for standing in counting if standing.status not in in_doubt]
    totals = [sheet.autograded_total(standing) for standing in graded]
    finals = [standing.score for standing in graded if standing.score is not None]
    is_final = len(finals) == len(graded)
    scores = finals if is_final else totals
    most = sheet.points if is_final else sum(e.points for _, e in sheet.exercises if e.tests)
    counts, edges = np.histogram(np.minimum(scores, most), BINS, range=(0, most or 1))
    html = templates.get_template("report.html").render(
        sheet=sheet,
        graded=len(graded),
        statuses=Counter(standing.shown_status for standing in sheet.standings),
        is_final=is_final,
        most=most,
        quartiles=np.percentile(scores, [25, 50, 75]).tolist() if scores else [],
        counts=counts.tolist(),
        edges=edges.tolist(),
        exercises=[exercise_row(m, exercise, graded, totals) for m, exercise in sheet.exercises],
        mistakes=mistake_rows(course, sheet, graded),
        shared=shared_mistakes(course, sheet, graded),
        stamp=report_stamp(sheet),
        steps=next_steps(sheet),
        missing=[s for s in counting if s.status == Status.MISSING],
        noted=[s for s in graded if s.notes or s.marker_notes or s.days_late],
    )
    path = report_path(course, sheet.assignment)
    save_file(path, html.encode())
    return path
