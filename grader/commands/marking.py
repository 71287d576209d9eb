"""`mark`."""

import asyncio
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

from grader.commands.terminal import listing, say
from grader.course.course import Course
from grader.gradebook.marking import markers
from grader.gradebook.marking.answers import held_answers, waiting_and_total
from grader.gradebook.marking.rubrics import read_rubric
from grader.gradebook.marking.store import Store
from grader.marking.assignment import title
from grader.marking.handler import Office
from grader.marking.server import listening, open_office, serve
from grader.model.errors import CourseError
from grader.model.marking import INSTRUCTOR
from grader.model.words import counted


@dataclass(frozen=True)
class Where:
    ip: str
    port: int
    # The address that markers type, if a proxy stands in between.
    url: str | None


def withdraw(course: Course, names: Sequence[str]) -> None:
    with Store(course).writing() as db:
        for name in names:
            markers.withdraw(db, name)
    listing("Links withdrawn", names)


def mark(
    course: Course, assignment: str, invited: Sequence[str], where: Where, browser: bool
) -> None:
    if where.url and not where.url.startswith(("http://", "https://")):
        raise CourseError(f"--url must start with https:// or http://, unlike {where.url}.")
    sockets = listening(where.ip, where.port)
    ip, port = sockets[0].getsockname()[:2]
    office = open_office(course, assignment)
    host = "localhost" if ip_address(ip).is_unspecified else f"[{ip}]" if ":" in ip else ip
    office.address = f"{(where.url or f'http://{host}:{port}').rstrip('/')}/"
    with office.store.writing() as db:
        for name in invited:
            markers.invite(db, name)
        own, keys = markers.instructors_key(db), markers.link_keys(db)

    def ready() -> None:
        _say_what_waits(office)
        links = [f"{name}: {office.link(key)}" for name, key in keys.items() if name != INSTRUCTOR]
        listing("Markers' links", links, most=None)
        if not ip_address(ip).is_loopback:
            say("Other machines can reach this port, and nothing on it is encrypted.", "yellow")
        say(f"Your own link, which is for you alone: {office.link(own)}", "bold")
        say("Each mark is saved as it is given. Press Ctrl-C to stop.")
        if browser:
            threading.Thread(target=webbrowser.open, args=[office.link(own)], daemon=True).start()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve(office, sockets, ready))


def _say_what_waits(office: Office) -> None:
    assignment = office.assignment
    with office.store.reading() as db:
        left = sum(len(waiting_and_total(db, marked)[0]) for marked in assignment.written)
        held = sum(len(held_answers(db, test)) for test in assignment.tests)
        changed = [title(m) for m in assignment.written if read_rubric(db, m).scheme_has_changed]
    written, holds = counted(left, "written answer"), counted(held, "held mark")
    say(f"{assignment.name}: {written} to mark, and {holds}.")
    listing("The master's mark scheme has changed since marking began", changed, "yellow")
