"""Serve the marking page. It has no kernel, and serves no file of the course."""

import asyncio
import gc
import socket
from collections.abc import Callable
from importlib import resources
from pathlib import Path

from tornado import httpserver, netutil, web

from grader.course.course import Course
from grader.gradebook.marking.answers import waiting_and_total
from grader.gradebook.marking.markers import instructors_key
from grader.gradebook.marking.store import Store
from grader.marking import queue_pages, team_pages
from grader.marking.assignment import Assignment
from grader.marking.handler import Handler, Office
from grader.model.errors import CourseError
from grader.model.marking import version_of

STATIC = Path(__file__).with_name("static")
MAX_REQUEST_BYTES = 10 * 2**20
PAGES: dict[str, type[Handler]] = {
    "": team_pages.Overview,
    "links": team_pages.Links,
    "answers": team_pages.MarkedAnswers,
    "students": team_pages.FindStudent,
    "rubric": team_pages.RubricEditor,
    "mark": queue_pages.QueuePage,
    "(save|undo|skip|alone)": queue_pages.Step,
    "(here|gone)": queue_pages.Presence,
    "score": queue_pages.Score,
    "names": queue_pages.Names,
    "paper": queue_pages.WholePaper,
    "comments": queue_pages.ReusableComments,
    "other-file": queue_pages.OtherFile,
}


def open_office(course: Course, name: str) -> Office:
    """With every answer that waits read and put in order, so that no marker waits for that."""
    office = Office(course, Store(course), Assignment(course, name))
    with office.store.reading() as db:
        for marked in office.assignment.written:
            waiting = waiting_and_total(db, marked)[0]
            office.assignment.piles[marked.master.name].take_in(db, waiting)
    return office


def application(office: Office) -> web.Application:
    with office.store.writing() as db:
        secret = instructors_key(db)
    # Every link on a page is relative, so a proxy may put any path in front.
    fonts = {"path": str(resources.files("helpers") / "pencil" / "static")}
    # A browser gives one host's cookies to all its ports, and so to Jupyter and to other courses.
    name = f"mlcourse-{version_of(str(office.course.root))}"
    # With no path, a cookie goes only to the page's own folder, and to no other part of a hub.
    cookies = {"path": "", "httponly": True, "samesite": "Lax"}
    cookies |= {"secure": True} if office.address.startswith("https:") else {}
    return web.Application(
        [
            (r".*/static/(maths\.woff2)", _Fresh, fonts),
            (r".*/static/([\w.]+)", _Fresh, {"path": str(STATIC)}),
            *((f".*/{path}", handler) for path, handler in PAGES.items()),
        ],
        office=office,
        cookie_secret=secret,
        link_cookie=name,
        xsrf_cookies=True,
        xsrf_cookie_name=f"{name}-xsrf",
        xsrf_cookie_kwargs=cookies,
        # Tornado's own log would print each link's key.
        log_function=lambda handler: None,
    )


class _Fresh(web.StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")


def listening(ip: str, port: int) -> list[socket.socket]:
    try:
        return netutil.bind_sockets(port, ip)
    except OSError as error:
        raise CourseError(
            f"Cannot listen on {ip}, port {port}: {error.strerror}. If another `mlcourse mark` is "
            "running, use its page, or choose another --port."
        ) from None


async def serve(office: Office, sockets: list[socket.socket], ready: Callable[[], None]) -> None:
    server = httpserver.HTTPServer(application(office), max_body_size=MAX_REQUEST_BYTES)
    server.add_sockets(sockets)
    # Or some marker's key would wait while Python searched all the papers read so far for garbage.
    gc.freeze()
    try:
        ready()
        await asyncio.Event().wait()
    finally:
        server.stop()
        await server.close_all_connections()
