"""One row for each student, with a status and the marks for each exercise."""

from collections.abc import Collection, Sequence

from grader.files.spreadsheets import number, write_table
from grader.model.standing import Sheet, Standing
from grader.model.total import TOTAL, State, Total
from grader.model.words import counted


def _columns(sheet: Sheet, standing: Standing) -> dict[str, str]:
    attempt, is_final = standing.attempt, standing.score is not None
    notes = [standing.problem, *standing.holds, *standing.notes, *standing.marker_notes]
    columns = {
        "status": standing.shown_status,
        "score": number(standing.score),
        "out of": number(sheet.points),
        "before penalty": number(standing.earned if is_final else None),
        "days late": number(standing.days_late if attempt else None),
        "LMS id": next(filter(None, (key.partition(":")[2] for key in standing.lms_keys)), ""),
        "notes": " ".join(filter(None, notes)),
    }
    if standing.late_days and standing.late_days.spent and is_final:
        used = f"Used {counted(standing.late_days.spent, 'free late day')}."
        columns["notes"] = f"{used} {columns['notes']}".strip()
    for master, exercise in sheet.exercises:
        name = exercise.name if len(sheet.masters) == 1 else f"{master.name}/{exercise.name}"
        columns[f"/ {name}"] = number(standing.score_on(master, exercise))
    return {f"{sheet.assignment} {title}": value for title, value in columns.items()}


def _total_columns(total: Total) -> dict[str, str]:
    columns = {}
    for entry in total.entries:
        if outside := entry.part.outside:
            score = None if entry.state != State.FINAL else outside.points(entry.percent or 0)
            columns[f"{entry.part.name} status"] = str(entry.state)
            columns[f"{entry.part.name} score"] = number(score)
            columns[f"{entry.part.name} out of"] = number(outside.out_of)
    return columns | {TOTAL: number(total.percent), "course notes": total.notes}


def grade_table(
    sheets: Sequence[Sheet], only: Collection[str] = (), totals: Sequence[Total] = ()
) -> bytes:
    """Assignments that nobody has handed in are left out. The totals come last."""
    sheets = [sheet for sheet in sheets if any(s.attempt for s in sheet.standings)]
    everyone = {s.student: s.person for sheet in sheets for s in sheet.standings}
    everyone = {total.person.id: total.person for total in totals} | everyone
    header = ["student", "last name", "first name", "email"]
    rows = {
        student: [student, person.last_name, person.first_name, person.email]
        for student, person in sorted(everyone.items())
        if not only or student in only
    }
    for sheet in sheets:
        header += _columns(sheet, Standing("", "", "", ""))
        standings = {standing.student: standing for standing in sheet.standings}
        for student, row in rows.items():
            absent = Standing(student, "", "", "", excused=sheet.policy.excuses(student))
            row += _columns(sheet, standings.get(student, absent)).values()
    header += _total_columns(totals[0]) if totals else []
    for total in totals:
        if total.person.id in rows:
            rows[total.person.id] += _total_columns(total).values()
    return write_table([header, *rows.values()])
