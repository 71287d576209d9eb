"""The class list: the instructor's own CSV, a Canvas gradebook or a Moodle worksheet."""

from collections import Counter
from pathlib import Path

from grader.files.spreadsheets import read_table, title_key
from grader.lms.systems import all_systems
from grader.model.errors import CourseError
from grader.model.person import Person, as_id, split_name

FILE = "roster.csv"
# For each field, the column titles that mean it, the best first.
TITLES = {
    "login": ["username", "login", "sisloginid", "userid", "netid", "studentid", "studentnumber"],
    "id": ["id"],
    "lms_id": ["lmsid", "lmsuserid", "canvasid", "identifier"],
    "email": ["email", "emailaddress", "mail"],
    "first": ["firstname", "givenname", "first", "forename"],
    "last": ["lastname", "surname", "familyname", "last"],
    "name": ["name", "fullname", "student", "studentname"],
}


def read_roster(path: Path) -> list[Person]:
    identifying = {title for field in ("login", "id", "lms_id", "email") for title in TITLES[field]}
    table = read_table(
        path,
        lambda row: bool(identifying & set(map(title_key, row))),
        "an id, username or email column",
    )
    quirks = next(filter(None, (system.roster_titles(table) for system in all_systems())), {})
    columns = {field: table.column(titles) for field, titles in (TITLES | quirks).items()}
    people = []
    for row in table.rows:
        cell = {field: "" if place is None else row[place] for field, place in columns.items()}
        first, last = split_name(cell["name"]) if cell["name"] else ("", "")
        first, last = cell["first"] or first, cell["last"] or last
        lms_id = cell["lms_id"].rpartition(" ")[2].removesuffix(".0")
        identifier = cell["login"] or cell["id"] or cell["email"]
        identifier = as_id(identifier or (lms_id and f"{first} {last} {lms_id}"))
        if identifier:
            if sum(map(bool, row)) == 1 < len(table.header) - 1 and " " in "".join(row):
                continue  # A remark under the table.
            people.append(Person(identifier, first, last, cell["email"], lms_id))
        elif title_key(cell["name"]) not in ("", "pointspossible") or cell["last"]:
            raise CourseError(f"{path.name}: {first} {last} has no id.")
    for values in ([person.id for person in people], [person.lms_id for person in people]):
        if repeated := [value for value, count in Counter(values).items() if value and count > 1]:
            raise CourseError(f"{path.name}: two rows have the id {repeated[0]}.")
    if not people:
        raise CourseError(f"{path.name} lists no students.")
    return people
