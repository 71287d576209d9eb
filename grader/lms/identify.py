"""Decide which student an LMS's key and name stand for. Namesakes are never merged."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import TypeVar

from grader.lms.system import System
from grader.model.person import Person, as_id, name_key, split_name

T = TypeVar("T")


def identify(
    system: System, names: Mapping[str, str], known: Iterable[Person], seen: Mapping[str, str]
) -> dict[str, Person]:
    """The student for each key in `names`. One who is not `known` gets a new id.

    `seen` gives the student id for the keys that this system has used before.
    """
    evidence = _Evidence(system, names, known, seen)
    found = {key: person for key in names if (person := evidence.collected_before(key))}
    taken = set(seen.values())
    for kind in evidence.surest_first():
        for key in names:
            if key not in found and (person := kind(key)) and person.id not in taken:
                found[key] = person
                taken.add(person.id)
    used = {student.casefold() for student in evidence.people}
    for key, name in names.items():
        if key not in found:
            found[key] = Person(_unused(system.new_id(key, name), used), *split_name(name))
            used.add(found[key].id.casefold())
    return found


class _Evidence:
    """Each kind of evidence is a method, which gives the student that it points to, if any."""

    def __init__(
        self,
        system: System,
        names: Mapping[str, str],
        known: Iterable[Person],
        seen: Mapping[str, str],
    ) -> None:
        self.system, self.names, self.seen = system, names, seen
        self.people = {person.id: person for person in known}
        everyone = self.people.values()
        self._by_number = index(everyone, lambda person: [person.lms_id])
        self._by_mailbox = index(everyone, lambda person: [as_id(person.email.partition("@")[0])])
        self._by_name = index(everyone, lambda person: person.name_keys)
        self._keys_by_name = index(names, lambda key: [name_key(names[key])])
        self._keys_by_spelling = index(names, lambda key: [system.spelling(key)])
        self._seen_by_spelling = index(seen, lambda key: [system.spelling(key)])

    def surest_first(self) -> list[Callable[[str], Person | None]]:
        """In this order, a guess cannot take a student whom better evidence points to."""
        if self.system.key_is_login:
            return [self.login, self.mailbox, self.unique_name]
        return [self.lms_number, self.own_number, self.unique_name]

    def collected_before(self, key: str) -> Person | None:
        spelling = self.system.spelling(key)
        if only(self._keys_by_spelling[spelling]):
            key = only(self._seen_by_spelling[spelling]) or key
        return self.people.get(self.seen.get(key, ""))

    def login(self, key: str) -> Person | None:
        return self.people.get(key) or self.people.get(as_id(key))

    def mailbox(self, key: str) -> Person | None:
        return only(self._by_mailbox[as_id(key)])

    def lms_number(self, key: str) -> Person | None:
        person = only(self._by_number[key])
        return person if person and person.could_be(self.names[key]) else None

    def own_number(self, key: str) -> Person | None:
        """A university's own number may equal an LMS's by chance, so the name must agree."""
        person = self.people.get(key)
        return person if person and name_key(self.names[key]) in person.name_keys else None

    def unique_name(self, key: str) -> Person | None:
        name = name_key(self.names[key])
        person = only(self._by_name[name]) if only(self._keys_by_name[name]) else None
        numbers_last = self.system.keys_last and not self.system.key_is_login
        return None if person and person.lms_id and numbers_last else person


def index(items: Iterable[T], keys_of: Callable[[T], Iterable[str]]) -> dict[str, list[T]]:
    """The items under each of their keys. Any other key, or an empty one, has none."""
    found = defaultdict(list)
    for item in items:
        for key in set(keys_of(item)) - {""}:
            found[key].append(item)
    return found


def only(items: list[T]) -> T | None:
    return items[0] if len(items) == 1 else None


def _unused(wanted: str, used: set[str]) -> str:
    wanted = wanted or "student"
    ids = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(each for each in ids if each.casefold() not in used)
