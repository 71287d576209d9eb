"""Decide which student an LMS's key and name stand for. Namesakes are never merged."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import TypeVar

from grader.lms.system import Label, System
from grader.model.person import Person, as_id, name_key, split_name

T = TypeVar("T")


def identify(
    system: System, labels: Mapping[str, Label], known: Iterable[Person], seen: Mapping[str, str]
) -> dict[str, Person]:
    """The student for each key in `labels`. One who is not `known` gets a new id.

    `seen` gives the student id for the keys that this system has used before.
    """
    evidence = _Evidence(system, labels, known, seen)
    found: dict[str, Person] = {}
    # The key that each student has already. No other key can take them.
    taken = {student: key for key, student in seen.items()}
    for key in labels:
        person = evidence.collected_before(key)
        if person and system.agrees(person, labels[key].name):
            found[key] = person
    for kind in evidence.surest_first():
        for key in labels:
            if key not in found and (person := kind(key)) and taken.get(person.id, key) == key:
                found[key] = person
                taken[person.id] = key
    used = {student.casefold() for student in evidence.people}
    for key, label in labels.items():
        if key not in found:
            student = _unused(system.new_id(key, label.name), used)
            found[key] = Person(student, *split_name(label.name), key if "@" in key else "")
            used.add(found[key].id.casefold())
    return found


class _Evidence:
    """Each kind of evidence is a method, which gives the student that it points to, if any."""

    def __init__(
        self,
        system: System,
        labels: Mapping[str, Label],
        known: Iterable[Person],
        seen: Mapping[str, str],
    ) -> None:
        self.system, self.labels, self.seen = system, labels, seen
        self.names = names = {key: label.name for key, label in labels.items()}
        self.people = {person.id: person for person in known}
        everyone = self.people.values()
        self._by_number = index(everyone, lambda person: [person.lms_id])
        self._by_mailbox = index(everyone, lambda person: [person.mailbox])
        self._by_email = index(everyone, lambda person: [person.email.casefold()])
        self._by_name = index(everyone, lambda person: person.name_keys)
        self._keys_by_name = index(names, lambda key: [name_key(names[key])])
        self._keys_by_spelling = index(names, lambda key: [system.spelling(key)])
        self._seen_by_spelling = index(seen, lambda key: [system.spelling(key)])

    def surest_first(self) -> list[Callable[[str], Person | None]]:
        """In this order, a guess cannot take a student whom better evidence points to."""
        if self.system.key_is_login:
            return [self.login, self.email, self.other_id, self.unique_name, self.id_given_before]
        # Where only students have numbers, a number is its student's under any name.
        last = [] if self.system.numbers_groups else [self.collected_before]
        return [self.lms_number, self.other_id, self.unique_name, self.id_given_before, *last]

    def collected_before(self, key: str) -> Person | None:
        spelling = self.system.spelling(key)
        if only(self._keys_by_spelling[spelling]):
            key = only(self._seen_by_spelling[spelling]) or key
        return self.people.get(self.seen.get(key, ""))

    def login(self, key: str) -> Person | None:
        return self.people.get(key) or self.people.get(as_id(key))

    def email(self, key: str) -> Person | None:
        """The whole address, or its part before the @."""
        return only(self._by_email[key.casefold()]) or only(self._by_mailbox[as_id(key)])

    def lms_number(self, key: str) -> Person | None:
        person = only(self._by_number[key])
        return person if person and person.could_be(self.names[key]) else None

    def other_id(self, key: str) -> Person | None:
        """An id from another list may be someone else's by chance, so the name must agree."""
        label = self.labels[key]
        if (person := self.people.get(key)) and name_key(label.name) in person.name_keys:
            return person
        for other in label.other_ids:
            person = self.people.get(as_id(other))
            if person and (other == label.name or person.could_be(label.name)):
                return person
        return None

    def id_given_before(self, key: str) -> Person | None:
        """After a lost gradebook, the id that this key gave is all that is left of a student."""
        person = self.people.get(self.system.new_id(key, self.names[key]))
        return person if person and not person.name else None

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
