"""The page for one queue, and the requests that its keys and buttons make."""

import asyncio
import secrets
import sys
from pathlib import PurePosixPath
from typing import Any

from tornado import web

from grader.files.spreadsheets import number
from grader.files.submitted import read_submission
from grader.gradebook.marking import claims
from grader.gradebook.marking.answers import read_answers
from grader.gradebook.marking.rubrics import fix_rubric, read_rubric
from grader.gradebook.marking.store import Db
from grader.gradebook.marking.students import authors
from grader.marking.desk import Card, Desk, starting_choice
from grader.marking.forms import choice_in, comment_in, seen_in
from grader.marking.handler import Handler
from grader.marking.papers import excerpt_of, read_paper
from grader.model.errors import CourseError
from grader.model.marking import Answer, MarkedCell

MAX_REUSABLE = 50


class _AtDesk(Handler):
    def desk(self, tab: str = "") -> Desk:
        office, tab = self.office, tab or self.form["tab"][:32]
        return Desk(office.store, office.assignment, self.current_user, tab, self.form["queue"])

    @property
    def marked(self) -> MarkedCell:
        return self.office.assignment.cell(self.form["cell"])

    async def first_answer(self) -> Answer:
        first = list(seen_in(self.form))[:1]
        if answers := await self.reading(lambda db: read_answers(db, self.marked, first)):
            return answers[0]
        raise CourseError("The gradebook no longer has this answer. Reload the page.")

    async def show_card(self, desk: Desk, card: Card, template: str = "card.html") -> None:
        values: dict[str, Any] = {"desk": desk, "card": card}
        if marked := card.marked:
            answer, asked = card.answers[0], await asyncio.wrap_future(desk.assignment.asked)
            paper = read_paper(self.office.course, marked.master, answer.student)
            values |= {
                "question": asked[marked.master.name, marked.exercise.name],
                "paper": paper,
                "excerpt": excerpt_of(paper, marked, answer.is_blank),
                "choice": starting_choice(card),
                "files": self._notebook_files(answer) if marked.is_test else [],
            }
        self.show(template, **values)

    def _notebook_files(self, answer: Answer) -> list[str]:
        folder = self.office.course.folder("submitted", self.office.assignment.name, answer.student)
        names = sorted(read_submission(folder).work)
        return [name for name in names if PurePosixPath(name).suffix.lower() == ".ipynb"]


class QueuePage(_AtDesk):
    @web.authenticated
    async def get(self) -> None:
        desk, key = self.desk(tab=secrets.token_hex(16)), self.form["answer"]
        card = await self.work(lambda: desk.open(self.marked, key) if key else desk.next())
        await self.show_card(desk, card, "queue.html")


class Step(_AtDesk):
    @web.authenticated
    async def post(self, action: str) -> None:
        desk, form = self.desk(), self.form
        steps = {
            "save": lambda: desk.save(form),
            "undo": lambda: desk.undo(form),
            "skip": lambda: desk.next(form["last"]),
            "alone": lambda: desk.open(self.marked, next(iter(seen_in(form)))),
        }
        await self.show_card(desk, await self.work(steps[action]))


class Score(_AtDesk):
    @web.authenticated
    async def post(self) -> None:
        rubric = (await self.reading(lambda db: read_rubric(db, self.marked))).rubric
        try:
            self.finish(number(rubric.score(choice_in(self.form, rubric))))
        except CourseError:
            self.finish("?")


class Presence(_AtDesk):
    @web.authenticated
    async def post(self, action: str) -> None:
        change = claims.renew if action == "here" else claims.release
        await self.writing(lambda db: change(db, self.form["tab"]))


class Names(_AtDesk):
    @web.authenticated
    async def post(self) -> None:
        def people(db: Db) -> list[Any]:
            answers = read_answers(db, self.marked, seen_in(self.form))
            students = {answer.student for answer in answers}
            everyone = authors(db, self.office.assignment.name)
            return [author.person for author in everyone if author.person.id in students]

        self.show("names.html", people=await self.reading(people))


class WholePaper(_AtDesk):
    @web.authenticated
    async def post(self) -> None:
        student = (await self.first_answer()).student
        self.show("paper.html", paper=read_paper(self.office.course, self.marked.master, student))


class ReusableComments(_AtDesk):
    @web.authenticated
    async def post(self) -> None:
        self.show("comments.html", comments=await self.writing(self._changed))

    def _changed(self, db: Db) -> list[str]:
        comments = read_rubric(db, self.marked).comments
        if self.form["forget"]:
            comments = [comment for comment in comments if comment != self.form["forget"]]
        elif not comment_in(self.form):
            raise CourseError("Type the comment first.")
        elif len(comments := list(dict.fromkeys([*comments, self.form["comment"]]))) > MAX_REUSABLE:
            raise CourseError(f"A question keeps at most {MAX_REUSABLE} comments. Remove one.")
        fix_rubric(db, self.marked, comments=comments)
        return comments


class OtherFile(_AtDesk):
    """Grading forks and confines, which a server with threads must leave to another process."""

    is_for_the_instructor = True

    @web.authenticated
    async def post(self) -> None:
        answer, desk = await self.first_answer(), self.desk()
        if self.form["file"] not in self._notebook_files(answer):
            raise CourseError("The student has no such notebook. Reload the page.")
        command = ["accept", f"--file={self.form['file']}", "--", desk.assignment.name]
        process = await asyncio.create_subprocess_exec(
            *[sys.executable, "-P", "-m", "grader", *command, answer.student],
            cwd=self.office.course.root,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        complaint = (await process.communicate())[1]
        if process.returncode:
            raise CourseError(complaint.decode(errors="replace")[-1000:])
        await self.show_card(desk, await self.work(lambda: desk.after_grading(self.form["file"])))
