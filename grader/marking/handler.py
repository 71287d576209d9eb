"""What every request has in common: who is asking, and the one thread that does the work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from tornado import web

from grader.course.course import Course
from grader.gradebook.marking.markers import marker_with
from grader.gradebook.marking.store import Db, Store
from grader.marking.assignment import Assignment
from grader.marking.forms import Form
from grader.marking.render import templates
from grader.model.errors import CourseError
from grader.model.marking import INSTRUCTOR

T = TypeVar("T")
# Students' HTML is cleaned already. This is the second wall.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
NO_LINK = "Open this page by your own link. If that no longer works, ask the instructor for one."


@dataclass
class Office:
    """What the handlers share."""

    course: Course
    store: Store
    assignment: Assignment
    # Where markers' browsers reach the server.
    address: str = ""
    worker: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))

    def link(self, key: str) -> str:
        return f"{self.address}?key={key}"


class Handler(web.RequestHandler):
    is_for_the_instructor = False

    @property
    def office(self) -> Office:
        return self.settings["office"]

    @cached_property
    def form(self) -> Form:
        return Form({name: self.get_arguments(name) for name in self.request.arguments})

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")

    async def prepare(self) -> None:
        """The key is looked up each time, so a link that is withdrawn stops working at once."""
        cookie, given = self.settings["link_cookie"], self.get_query_argument("key", "").encode()
        key = given or self.get_signed_cookie(cookie) or b""
        self.current_user = await self.reading(lambda db: self._admit(db, key))
        if not self.current_user:
            raise web.HTTPError(403, NO_LINK)
        if self.is_for_the_instructor and self.current_user != INSTRUCTOR:
            raise web.HTTPError(403, "Only the instructor can do this.")
        if given:
            self.set_signed_cookie(cookie, key, **self.settings["xsrf_cookie_kwargs"])
            self.redirect("./")

    def _admit(self, db: Db, key: bytes) -> str | None:
        if marker := marker_with(db, key):
            self.office.assignment = self.office.assignment.current()
        return marker

    async def work(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.office.worker.submit(job))

    async def reading(self, job: Callable[[Db], T]) -> T:
        return await self._within(self.office.store.reading, job)

    async def writing(self, job: Callable[[Db], T]) -> T:
        return await self._within(self.office.store.writing, job)

    async def _within(self, connect: Callable[[], Any], job: Callable[[Db], T]) -> T:
        def run() -> T:
            with connect() as db:
                return job(db)

        return await self.work(run)

    def show(self, template: str, **values: Any) -> None:
        shared = {"assignment": self.office.assignment, "marker": self.current_user}
        shared |= {"xsrf": self.xsrf_token.decode(), "form": self.form}
        self.finish(templates.get_template(template).render(shared | values))

    def log_exception(self, typ: Any, value: BaseException | None, tb: Any) -> None:
        if not isinstance(value, CourseError | web.HTTPError):
            super().log_exception(typ, value, tb)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", [None, None])[1]
        if isinstance(error, CourseError):
            self.set_status(400)
            message = str(error)
        elif isinstance(error, web.HTTPError):
            message = error.log_message or self._reason
        else:
            message = "The server failed. Its terminal says why."
        if self.request.headers.get("X-Requested-With"):
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.finish(message)
        else:
            self.finish(templates.get_template("error.html").render(message=message))
