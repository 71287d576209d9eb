"""One row for each student, with a status and the marks for each exercise."""

from collections.abc import Collection, Sequence

from grader.files.spreadsheets import number, write_table
from grader.model.standing import Sheet, Standing


def _columns(sheet: Sheet, standing: Standing) -> dict[str, str]:
    attempt, is_final = standing.attempt, standing.score is not None
    notes = [standing.problem, *standing.holds, *standing.notes, *standing.marker_notes]
    columns = {
        "status": standing.status,
        "score": number(standing.score),
        "out of": number(sheet.points),
        "before penalty": number(standing.earned if is_final else None),
        "days late": number(standing.days_late if attempt else None),
        "LMS id": next(filter(None, (key.partition(":")[2] for key in standing.lms_keys)), ""),
        "notes": " ".join(filter(None, notes)),
    }
    for master, exercise in sheet.exercises:
        name = exercise.name if len(sheet.masters) == 1 else f"{master.name}/{exercise.name}"
        columns[f"/ {name}"] = number(standing.score_on(master, exercise))
    return {f"{sheet.assignment} {title}": value for title, value in columns.items()}


def grade_table(sheets: Sequence[Sheet], only: Collection[str] = ()) -> bytes:
    """Assignments that nobody has handed in are left out."""
    sheets = [sheet for sheet in sheets if any(s.attempt for s in sheet.standings)]
    everyone = {s.student: s for sheet in sheets for s in sheet.standings}
    nobody = Standing("", "", "", "")
    header = ["student", "last name", "first name", "email"]
    rows = {
        student: [student, person.last_name, person.first_name, person.email]
        for student, person in sorted(everyone.items())
        if not only or student in only
    }
    for sheet in sheets:
        header += _columns(sheet, nobody)
        standings = {standing.student: standing for standing in sheet.standings}
        for student, row in rows.items():
            row += _columns(sheet, standings.get(student, nobody)).values()
    return write_table([header, *rows.values()])
