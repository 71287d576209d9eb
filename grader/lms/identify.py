"""Decide which student an LMS's identifier and name stand for. Namesakes are never merged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from grader.lms.layouts import PLAIN
from grader.model.person import Person, as_id, name_key, split_name

# Here the identifier is a login or a name, and so serves as the student's id.
NAMED_SYSTEMS = ("the nbgrader exchange", "Blackboard", PLAIN)


def identify(
    system: str,
    names: Mapping[str, str],
    known: Iterable[Person],
    seen: Mapping[str, str],
) -> dict[str, Person]:
    """The student for each identifier in `names`. One who is not `known` gets a new id.

    `seen` gives the student id for the identifiers that this system has used before.
    """
    people = {person.id: person for person in known}
    by_lms_id = {person.lms_id: person for person in people.values() if person.lms_id}
    by_login = {as_id(p.email.partition("@")[0]): p for p in people.values() if p.email}
    by_name = defaultdict(list)
    for person in people.values():
        for key in person.name_keys:
            by_name[key].append(person)
    in_download = Counter(map(name_key, names.values()))
    logins = Counter(as_id(p.email.partition("@")[0]) for p in people.values())

    found = {key: people[seen[key]] for key in names if seen.get(key) in people}
    if system == PLAIN:
        # People spell their own file differently from one week to the next.
        now, before = Counter(map(as_id, names)), Counter(map(as_id, seen))
        respelt = {as_id(key): student for key, student in seen.items() if student in people}
        for key in names:
            if now[as_id(key)] == 1 == before[as_id(key)] and as_id(key) in respelt:
                found[key] = people[respelt[as_id(key)]]
    taken = set(seen.values())

    def claim(key: str, person: Person | None) -> None:
        if key not in found and person and person.id not in taken:
            found[key] = person
            taken.add(person.id)

    # The surest evidence goes first, so that a guess cannot take its student.
    for key, name in names.items():
        if system in NAMED_SYSTEMS:
            claim(key, people.get(key) or people.get(as_id(key)))
        elif key in by_lms_id and by_lms_id[key].could_be(name):
            claim(key, by_lms_id[key])
    for key, name in names.items():
        namesakes = by_name[name_key(name)]
        # A university's own number may equal an LMS's by chance, so the name must agree.
        claim(key, next((person for person in namesakes if person.id == key), None))
        if system in NAMED_SYSTEMS and logins[as_id(key)] == 1:
            claim(key, by_login.get(as_id(key)))
        if len(namesakes) == 1 == in_download[name_key(name)]:
            # Moodle numbers its participants afresh for each assignment.
            numbered = namesakes[0].lms_id and system not in (*NAMED_SYSTEMS, "Moodle")
            claim(key, None if numbered else namesakes[0])

    used = {student.casefold() for student in people}
    for key, name in names.items():
        if key not in found:
            wanted = as_id(key if system in NAMED_SYSTEMS else f"{name[:40]} {key}") or "student"
            if system == "the nbgrader exchange" and wanted == key.casefold():
                wanted = key
            student, number = wanted, 1
            while student.casefold() in used:
                student = f"{wanted}-{(number := number + 1)}"
            used.add(student.casefold())
            found[key] = Person(student, *split_name(name))
    return found
