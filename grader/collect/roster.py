"""The class list: the instructor's own CSV, a Canvas gradebook or a Moodle worksheet."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from grader.root import CourseError
from grader.spreadsheets import read_table, title_key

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


@dataclass(frozen=True)
class Person:
    id: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_id: str = ""

    @property
    def name_keys(self) -> set[str]:
        """LMSs differ in which name comes first."""
        first, last = name_key(self.first_name), name_key(self.last_name)
        return {first + last, last + first} - {""}

    def could_be(self, name: str) -> bool:
        """A number alone may be someone else's, from another system or another list."""
        parts = [*self.first_name.split()[:1], self.last_name]
        return all(name_key(part) in name_key(name) for part in parts)


def name_key(name: str) -> str:
    """A name without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()


def as_id(text: str) -> str:
    """Fit to be a folder's name on any system, and to stand in a page or an address."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[^\w.@-]+", "-", plain).strip("-.@").casefold()[:60]


def split_name(name: str) -> tuple[str, str]:
    if "," in name:
        last, _, first = name.rpartition(",")
    else:
        first, _, last = name.strip().rpartition(" ")
    return first.strip(), last.strip()


def read_roster(path: Path) -> list[Person]:
    identifying = {title for field in ("login", "id", "lms_id", "email") for title in TITLES[field]}
    table = read_table(
        path,
        lambda row: bool(identifying & set(map(title_key, row))),
        "an id, username or email column",
    )
    columns = {field: table.column(titles) for field, titles in TITLES.items()}
    if table.column(["student"]) is not None and table.column(["section"]) is not None:
        # In Canvas's gradebook, ID is Canvas's own number.
        columns["lms_id"], columns["id"] = columns["id"], None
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
