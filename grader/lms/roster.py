"""The class list: the instructor's own, or one that an LMS exports."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.files.spreadsheets import read_table, title_key
from grader.lms.identify import index, only
from grader.lms.system import System
from grader.lms.systems import all_systems
from grader.model.errors import CourseError
from grader.model.person import Person, as_id, name_key, split_name

FILE = "roster.csv"
# For each field, the column titles that mean it, the best first.
TITLES = {
    "login": ["username", "login", "sisloginid", "userid", "netid", "studentid", "studentnumber"],
    "id": ["id"],
    "lms_id": ["lmsid", "lmsuserid", "canvasid", "canvasuserid", "identifier"],
    "email": ["email", "emailaddress", "mail"],
    "first": ["firstname", "givenname", "first", "forename"],
    "last": ["lastname", "surname", "familyname", "last"],
    "name": ["name", "fullname", "student", "studentname"],
    "group": ["group", "groupname", "team"],
    "time": [],
}


@dataclass(frozen=True)
class Listed:
    person: Person
    group: str = ""
    # When they last handed in, as the LMS wrote it.
    time: str = ""


@dataclass(frozen=True)
class Roster:
    rows: list[Listed] = field(default_factory=list)
    path: Path | None = None
    # The system that exported it, if one did.
    system: System | None = None

    @property
    def people(self) -> list[Person]:
        return [row.person for row in self.rows]

    def is_from(self, system: System) -> bool:
        return self.system is not None and self.system.name == system.name


def course_roster(root: Path, given: Path | None, enrolled: Collection[Person]) -> Roster:
    """The one given, or else the course's own, or else an empty one."""
    usual = next((p for p in (root / FILE, (root / FILE).with_suffix(".xlsx")) if p.exists()), None)
    if (path := given or usual) is None:
        return Roster()
    roster = read_roster(path)
    if roster.system is None:
        return roster
    others = read_roster(usual).people if usual and not usual.samefile(path) else []
    return _under_known_ids(roster, {person.id: person for person in [*enrolled, *others]})


def read_roster(path: Path) -> Roster:
    identifying = {title for field in ("login", "id", "lms_id", "email") for title in TITLES[field]}
    table = read_table(
        path,
        lambda row: bool(identifying & set(map(title_key, row))),
        "an id, username or email column",
    )
    system = next((system for system in all_systems() if system.roster_titles(table)), None)
    titles = TITLES | (system.roster_titles(table) if system else {})
    columns = {field: table.column(each) for field, each in titles.items()}
    rows = []
    for row in system.roster_rows(table) if system else table.rows:
        cell = {field: "" if place is None else row[place] for field, place in columns.items()}
        if (listed := _listed(cell, path)) and not _is_remark(row):
            rows.append(listed)
    roster = Roster(rows, path, system)
    for values in ([p.id for p in roster.people], [p.lms_id for p in roster.people]):
        if repeated := [value for value, count in Counter(values).items() if value and count > 1]:
            raise CourseError(f"{path.name}: two rows have the id {repeated[0]}.")
    if not rows:
        raise CourseError(f"{path.name} lists no students.")
    return roster


def _is_remark(row: list[str]) -> bool:
    """A sentence under the table, in the column of ids."""
    return sum(map(bool, row)) == 1 < len(row) - 1 and " " in "".join(row)


def _listed(cell: dict[str, str], path: Path) -> Listed | None:
    first, last = split_name(cell["name"])
    first, last = cell["first"] or first, cell["last"] or last
    lms_id = cell["lms_id"].rpartition(" ")[2].removesuffix(".0")
    person = Person("", first, last, cell["email"], lms_id)
    if student := as_id(cell["login"] or cell["id"] or cell["email"]) or _made_up_id(person):
        time = cell["time"] if re.search(r"\d", cell["time"]) else ""
        return Listed(replace(person, id=student), cell["group"], time)
    if title_key(person.name) not in ("", "pointspossible"):
        raise CourseError(f"{path.name}: {person.name} has no id.")
    return None


def _made_up_id(person: Person) -> str:
    return as_id(f"{person.name} {person.lms_id}") if person.lms_id else ""


def _under_known_ids(roster: Roster, known: dict[str, Person]) -> Roster:
    """An LMS's list may have only the email of a student whom the course knows by a login."""
    listed = {person.id for person in roster.people}
    others = [person for person in known.values() if person.id not in listed]
    by_email = index(others, lambda person: [person.email.casefold()])
    by_name = index(others, lambda person: person.name_keys)
    namesakes = index(roster.people, lambda person: [name_key(person.name)])

    def known_id(person: Person) -> str:
        if person.id in known:
            return person.id
        if same := only(by_email[person.email.casefold()]):
            return same.id
        name = name_key(person.name)
        if (same := only(by_name[name])) and only(namesakes[name]):
            same_number = person.lms_id == same.lms_id != ""
            if same_number or same.id == person.mailbox or person.id == _made_up_id(person):
                return same.id
        return person.id

    ids = [known_id(person) for person in roster.people]
    claims = Counter(ids)
    rows = [
        replace(row, person=replace(row.person, id=student)) if claims[student] == 1 else row
        for row, student in zip(roster.rows, ids, strict=True)
    ]
    return replace(roster, rows=rows)
