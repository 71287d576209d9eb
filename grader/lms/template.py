"""Make an upload of final marks from the instructor's own export of the LMS's table."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from grader.files.spreadsheets import Table, number, read_table, title_key, write_table
from grader.lms.match_rows import RowMatcher
from grader.lms.system import System, Template
from grader.lms.systems import all_systems
from grader.lms.uploads import Upload
from grader.model.errors import CourseError
from grader.model.standing import Standing

EXCUSED = "EX"
NO_MARK = ("", "-", "N/A")


@dataclass
class Filled:
    system: str
    column: str
    out_of: float
    caution: str
    data: bytes = b""
    filled: int = 0
    excused: int = 0
    # Students with a final mark whom no row stands for, or whose mark the LMS will not take.
    not_listed: list[str] = field(default_factory=list)
    over_maximum: list[str] = field(default_factory=list)
    # Excused in the LMS but not here, and here but in an LMS that cannot be told so.
    excused_there: list[str] = field(default_factory=list)
    to_excuse: list[str] = field(default_factory=list)
    # By student: the LMS's mark for work that has no final one now, and its other name for them.
    stale: dict[str, str] = field(default_factory=dict)
    other_names: dict[str, str] = field(default_factory=dict)


def fill_template(upload: Upload, path: Path, column: str | None = None) -> Filled:
    """`column` is the title of the one to fill.

    A student's row is sent only with a mark of ours. Canvas takes an empty cell for a change, and
    would clear any mark that was given there since the template was made.
    """
    system, template = _read_template(path, column)
    table = template.table
    place = _grade_column(table, column or template.grade_title(upload.name))
    out_of = _out_of(template, place) or upload.points
    report = Filled(system.name, table.header[place], out_of, template.caution)
    point = _decimal_point(template, place)

    sent, done = [], set()
    for row, standing in _matched_rows(system, template, upload, report):
        if template.is_heading(row) and re.search(r"\d", row[place]):
            sent.append(row)
        elif row[place].upper() == EXCUSED and not (standing and standing.excused):
            report.excused_there.append(standing.student if standing else template.name(row))
        elif standing and (cell := _cell(standing, row[place], upload, template, report)):
            sent.append([*row[:place], cell.replace(".", point), *row[place + 1 :]])
        if standing:
            done.add(standing.student)

    final = [standing.student for standing in upload.standings if standing.score is not None]
    report.not_listed = [student for student in final if student not in done]
    if final and report.not_listed == final:
        raise CourseError(f"No row of {path.name} matches a student. Is it for {upload.name}?")
    columns = sorted({*template.needed_columns(), place})
    rows = ([row[each] for each in columns] for row in [table.header, *sent])
    report.data = write_table(rows, table.delimiter)
    return report


def _cell(standing: Standing, old: str, upload: Upload, template: Template, report: Filled) -> str:
    """What to send for the student, or nothing. Either goes into the report."""
    if standing.excused and template.takes_excusals:
        report.excused += 1
        return EXCUSED
    if standing.excused:
        report.to_excuse.append(standing.student)
    elif standing.score is not None:
        mark = round(standing.score * report.out_of / (upload.points or 1), 2)
        report.filled += 1
        if mark > report.out_of and not template.takes_marks_over_maximum:
            report.over_maximum.append(standing.student)
        return number(mark)
    elif old.upper() not in NO_MARK:
        report.stale[standing.student] = f"{old} there, {standing.status} here"
    return ""


def _matched_rows(
    system: System, template: Template, upload: Upload, report: Filled
) -> list[tuple[list[str], Standing | None]]:
    matcher, matched = RowMatcher(system, template, upload.standings), set()
    rows = []
    for row in template.table.rows:
        evidence = ((kind, found) for kind in matcher.surest_first() if (found := kind(row)))
        kind, standing = next(evidence, (None, None))
        if standing and kind != matcher.group:
            if standing.student in matched:
                raise CourseError(f"{template.table.name} has two rows for {standing.student}.")
            matched.add(standing.student)
            if kind == matcher.number_under_another_name:
                report.other_names[standing.student] = template.name(row)
        rows.append((row, standing))
    return rows


def _read_template(path: Path, column: str | None) -> tuple[System, Template]:
    kinds = [(system, system.template) for system in all_systems() if system.template]

    def is_header(row: list[str]) -> bool:
        keys = set(map(title_key, row))
        named = column is not None and title_key(column) in keys and sum(map(bool, row)) > 1
        return named or any(kind.is_header(keys) for _, kind in kinds)

    wanted = ", or ".join(kind.titles for _, kind in kinds)
    hint = "If its titles are in another language, name the grade column with --column"
    table = read_table(path, is_header, f"{wanted}. {hint}")
    # A header that is known goes before a guess from the rows.
    for system, kind in sorted(kinds, key=lambda pair: not pair[1].is_header(set(table.keys))):
        if (template := kind(table)).fits():
            return system, template
    raise CourseError(f"{path.name} has no header row with {wanted}.")


def _grade_column(table: Table, name: str) -> int:
    """Canvas makes a new assignment of a title that it does not know, so none is ever added."""
    places = [
        place
        for place, title in enumerate(table.header)
        if title_key(name) in (title_key(title), title_key(re.sub(r"\(\d+\)$", "", title)))
    ]
    if len(places) != 1:
        raise CourseError(
            f"{table.name} has {len(places) or 'no'} columns for {name}. Name one "
            f"with --column: {'; '.join(table.header)}."
        )
    return places[0]


def _out_of(template: Template, place: int) -> float | None:
    if not (given := template.maximums(place) - {""}):
        return None
    if all(re.fullmatch(template.maximum_pattern, text) for text in given):
        values = {float(text.replace(",", ".")) for text in given}
        if len(values) == 1 and min(values) > 0:
            return min(values)
    raise CourseError(
        f"{template.table.name}: the most that {template.table.header[place]} can earn is not one "
        f"clear number above 0: {', '.join(sorted(given)[:3])}."
    )


def _decimal_point(template: Template, place: int) -> str:
    """As the column's own maximum or marks have it. Other cells may be lists, such as "1,2"."""
    for text in [*sorted(template.maximums(place)), *(row[place] for row in template.table.rows)]:
        if found := re.fullmatch(r"\d+(?P<point>[.,])\d+", text):
            return found["point"]
    return "."
