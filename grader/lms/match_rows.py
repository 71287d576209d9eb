"""Decide whose mark belongs in each row of an LMS's template."""

from collections.abc import Callable

from grader.lms.identify import index, only
from grader.lms.roster import TITLES
from grader.lms.system import System, Template
from grader.model.person import as_id, name_key
from grader.model.standing import Standing
from grader.model.status import Status


class RowMatcher:
    """Each kind of evidence is a method. No student is ever matched by name alone."""

    def __init__(self, system: System, template: Template, standings: list[Standing]) -> None:
        self._system, self._template = system, template
        # A member who is only on the roster must not hide their group's work.
        concerned = [s for s in standings if s.status != Status.MISSING or s.attempt or s.excused]
        numbered = [standing for standing in concerned if self._keys(standing)]
        self._by_key = index(numbered, self._keys)
        self._by_group = index(numbered, lambda standing: [name_key(standing.name)])
        self._by_login = index((s for s in concerned if not self._keys(s)), _logins)

    def surest_first(self) -> list[Callable[[list[str]], Standing | None]]:
        return [self.number, self.login, self.group, self.number_under_another_name]

    def number(self, row: list[str]) -> Standing | None:
        name, logins = self._template.name(row), set(map(as_id, self._template.logins(row))) - {""}
        return only(
            [
                standing
                for standing in self._numbered(row)
                if logins & _logins(standing) or self._system.agrees(standing.person, name)
            ]
        )

    def login(self, row: list[str]) -> Standing | None:
        matches = (only(self._by_login[as_id(login)]) for login in self._template.logins(row))
        return next(filter(None, matches), None)

    def group(self, row: list[str]) -> Standing | None:
        """Work that was collected under its group's name, with no roster to give the members."""
        place = self._template.table.column(TITLES["group"])
        return None if place is None else only(self._by_group[name_key(row[place])])

    def number_under_another_name(self, row: list[str]) -> Standing | None:
        return None if self._system.numbers_groups else only(self._numbered(row))

    def _numbered(self, row: list[str]) -> list[Standing]:
        return self._by_key[self._template.key(row).lstrip("0")]

    def _keys(self, standing: Standing) -> list[str]:
        parts = (key.partition(":") for key in standing.lms_keys)
        return [
            key.lstrip("0") or key for name, _, key in parts if name == self._system.name and key
        ]


def _logins(standing: Standing) -> set[str]:
    return {as_id(standing.student), as_id(standing.email)}
