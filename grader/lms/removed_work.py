"""Tell a removed student's work in a download."""

from collections.abc import Iterable

from grader.course.removed import Removed
from grader.lms.system import Label, System
from grader.lms.systems import all_systems
from grader.model.person import Person, as_id


def keys_to_remember(person: Person, lms_keys: Iterable[str]) -> list[str]:
    """`lms_keys` are as the gradebook stores them: "Canvas:101"."""
    systems = {system.name: system for system in all_systems()}
    parts = (key.partition(":") for key in lms_keys)
    known = [(systems[name], key) for name, _, key in parts if name in systems and key]
    return [each for system, key in known for each in _keys(system, key, person.name)]


def is_removed(removed: Removed, system: System, label: Label) -> bool:
    return any(map(removed.has_key, _keys(system, label.key, label.name)))


def _keys(system: System, key: str, name: str) -> list[str]:
    """A number that is given out afresh for each assignment counts only with part of the name."""
    if system.keys_last or system.key_is_login:
        return [f"{system.name}:{system.spelling(key)}"]
    return [f"{system.name}:{key} {word}" for word in as_id(name).split("-")]
