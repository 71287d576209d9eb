"""Fill final marks into the instructor's own Canvas gradebook or Moodle worksheet."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from grader.files.spreadsheets import Table, number, read_table, title_key, write_table
from grader.lms.system import System, Template
from grader.lms.systems import all_systems
from grader.model.errors import CourseError
from grader.model.person import as_id
from grader.model.standing import Sheet, Standing


@dataclass
class Filled:
    system: str
    column: str
    out_of: float
    data: bytes = b""
    filled: int = 0
    excused: int = 0
    # Students with a final mark whom no row stands for.
    not_listed: list[str] = field(default_factory=list)


def fill_template(sheet: Sheet, path: Path, column: str | None = None) -> Filled:
    """A row with no final mark stays as it was. `column` is the title of the one to fill."""
    system, template = _read_template(path, column)
    table = template.table
    place = _grade_column(table, column or template.grade_title(sheet.assignment))
    report = Filled(system.name, table.header[place], _out_of(template, place) or sheet.points)
    comma = any(re.fullmatch(r"\d+,\d\d?", cell) for row in table.rows for cell in row)

    finder, done = _Finder(system, template, sheet), set()
    for row in table.rows:
        standing = finder.standing_for(row)
        if standing is None or standing.score is None:
            continue
        if standing.student in done:
            raise CourseError(f"{path.name} has two rows for {standing.student}.")
        done.add(standing.student)
        if row[place].upper() == "EX":
            report.excused += 1
        else:
            mark = number(standing.score * report.out_of / (sheet.points or 1))
            row[place] = mark.replace(".", ",") if comma else mark
            report.filled += 1
    final = [standing.student for standing in sheet.standings if standing.score is not None]
    report.not_listed = [student for student in final if student not in done]
    if final and not done:
        raise CourseError(f"No row of {path.name} matches a student. Is it for {sheet.assignment}?")
    report.data = write_table([table.header, *table.rows], table.delimiter)
    return report


def _read_template(path: Path, column: str | None) -> tuple[System, Template]:
    kinds = [(system, system.template) for system in all_systems() if system.template]

    def is_header(row: list[str]) -> bool:
        keys = set(map(title_key, row))
        named = column is not None and title_key(column) in keys
        return named or any(kind.is_header(keys) for _, kind in kinds)

    wanted = ", or ".join(kind.titles for _, kind in kinds)
    hint = "If its titles are in another language, name the grade column with --column"
    table = read_table(path, is_header, f"{wanted}. {hint}")
    return next((system, kind(table)) for system, kind in kinds if kind.fits(table))


def _grade_column(table: Table, name: str) -> int:
    """Canvas makes a new assignment of a title that it does not know, so none is ever added."""
    wanted = title_key(name)
    places = [
        place
        for place, title in enumerate(table.header)
        if wanted in (title_key(title), title_key(re.sub(r"\(\d+\)$", "", title)))
    ]
    if len(places) != 1:
        raise CourseError(
            f"{table.name} has {len(places) or 'no'} columns for {name}. Name one "
            f"with --column: {'; '.join(table.header)}."
        )
    return places[0]


def _out_of(template: Template, place: int) -> float | None:
    table = template.table
    if not (given := template.maximums(place) - {""}):
        return None
    # "1,000" could be one or a thousand.
    if all(re.fullmatch(r"\d+([.,]\d\d?)?", text) for text in given):
        values = {float(text.replace(",", ".")) for text in given}
        if len(values) == 1 and min(values) > 0:
            return min(values)
    raise CourseError(
        f"{table.name}: the most that {table.header[place]} can earn is not one clear number "
        f"above 0: {', '.join(sorted(given)[:3])}."
    )


class _Finder:
    """Matches rows by the LMS's own number, or else by login or email. Never by name."""

    def __init__(self, system: System, template: Template, sheet: Sheet) -> None:
        self._template, table = template, template.table
        self._by_key: dict[str, Standing] = {}
        self._by_login = defaultdict(list)
        for standing in sheet.standings:
            keys = [
                key.partition(":")[2] for key in standing.lms_keys if key.startswith(system.name)
            ]
            self._by_key |= {key.lstrip("0"): standing for key in keys}
            if not keys:
                for login in {as_id(standing.student), as_id(standing.email)} - {""}:
                    self._by_login[login].append(standing)
        titles = ["sisloginid", "sisuserid", "emailaddress", "username", "idnumber"]
        self._logins = [place for title in titles if (place := table.column([title])) is not None]

    def standing_for(self, row: list[str]) -> Standing | None:
        key = self._template.key(row)
        if key and key.lstrip("0") in self._by_key:
            return self._by_key[key.lstrip("0")]
        for place in self._logins:
            if len(matches := self._by_login[as_id(row[place])]) == 1:
                return matches[0]
        return None
