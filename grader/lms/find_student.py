"""Decide which student each row of an instructor's own spreadsheet is about."""

from collections import Counter
from collections.abc import Collection, Mapping

from grader.files.spreadsheets import Table, title_key
from grader.lms.identify import index, only
from grader.lms.roster import TITLES
from grader.model.person import Person, as_id, name_key

ID_TITLES = [*TITLES["login"], *TITLES["id"], *TITLES["lms_id"], *TITLES["email"]]
ID_TITLES += ["sid", "sisuserid", "idnumber", "loginid", "studentno", "candidatenumber"]
NAME_TITLES = [*TITLES["name"], *TITLES["first"], *TITLES["last"]]


def names_students(header: list[str]) -> bool:
    return any(title_key(title) in (*ID_TITLES, *NAME_TITLES) for title in header)


class StudentFinder:
    """By an id, an email or an LMS's number, or else by a full name that only one student has."""

    def __init__(self, people: Collection[Person], numbers: Mapping[str, Collection[str]]) -> None:
        """`numbers` gives, by student, the keys that their work has come in under."""
        self._by_id = index(people, lambda person: map(_plain, [person.id, person.email]))
        self._by_number = index(
            people, lambda p: map(_plain, [p.lms_id, p.mailbox, *numbers.get(p.id, ())])
        )
        self._by_name = index(people, lambda person: person.name_keys)

    def find(self, table: Table, row: list[str]) -> Person | None:
        """None too where the row's ids and name disagree."""
        ids = [_plain(row[place]) for place in sorted(table.columns(ID_TITLES))]
        name = " ".join(filter(None, (row[place] for place in sorted(table.columns(NAME_TITLES)))))
        # A column called "student" may hold ids, as our own export's does.
        if self._by_id[written := _plain(table.cell(row, "student"))]:
            ids, name = [written], ""
        for known in (self._by_id, self._by_number):
            if found := Counter(person for each in set(ids) for person in known[each]):
                # An id and an email that agree outweigh another spelling of the name.
                return only([p for p, times in found.items() if times > 1 or p.answers_to(name)])
        return self._by_name_alone(table, row, name)

    def _by_name_alone(self, table: Table, row: list[str], name: str) -> Person | None:
        person = only(self._by_name[name_key(name)])
        emails = [row[place] for place in table.columns(TITLES["email"])]
        # Another address than theirs shows that this is a namesake.
        return None if person and person.email and any(emails) else person


def _plain(text: str) -> str:
    """A spreadsheet drops an id's leading zeros, and may add a decimal."""
    return as_id(text.removesuffix(".0")).lstrip("0")
