"""The pages around the queues: progress, marked answers, a rubric, a student and the links."""

from collections import Counter
from dataclasses import replace
from typing import Any

from tornado import web

from grader.gradebook.marking.answers import held_answers, read_answers
from grader.gradebook.marking.changes import RUBRIC, history
from grader.gradebook.marking.markers import invite, link_keys, withdraw
from grader.gradebook.marking.rubrics import Edited, edit_rubric, read_rubric
from grader.gradebook.marking.store import Db
from grader.gradebook.marking.students import authors
from grader.marking.editing import following
from grader.marking.forms import rubric_in
from grader.marking.handler import Handler
from grader.marking.progress import FORMGRADER, matching, progress_on
from grader.model.errors import CourseError
from grader.model.marking import INSTRUCTOR, Answer, MarkedCell

MOST_FOUND, ANSWERS_ON_A_PAGE = 20, 100


class Overview(Handler):
    @web.authenticated
    async def get(self) -> None:
        self.show("overview.html", **await self.reading(self._state))

    def _state(self, db: Db) -> dict[str, Any]:
        assignment, keys = self.office.assignment, link_keys(db)
        progress = [progress_on(db, marked) for marked in assignment.written]
        everyone = authors(db, assignment.name)
        return {
            "progress": progress,
            "held": sum(len(held_answers(db, test)) for test in assignment.tests),
            "students": len(everyone),
            "troubled": [author for author in everyone if author.problems],
            "markers": sorted({name for each in progress for name in each.scores}),
            "links": {name: self.office.link(keys[name]) for name in keys if name != INSTRUCTOR},
        }


class Links(Handler):
    is_for_the_instructor = True

    @web.authenticated
    async def post(self) -> None:
        if name := self.form["withdraw"]:
            await self.writing(lambda db: withdraw(db, name))
        else:
            await self.writing(lambda db: invite(db, self.form["name"]))
        self.redirect("./#links", status=303)


class MarkedAnswers(Handler):
    """The instructor sees everyone's, and a marker their own."""

    @web.authenticated
    async def get(self) -> None:
        marked = self.office.assignment.cell(self.form["cell"])
        by = self.form["by"] if self.current_user == INSTRUCTOR else self.current_user
        answers = await self.reading(lambda db: read_answers(db, marked))
        rubric = (await self.reading(lambda db: read_rubric(db, marked))).rubric
        answers = [
            answer
            for answer in answers
            if answer.given.score is not None and by in ("", answer.given.marker or FORMGRADER)
        ]
        answers.sort(key=lambda answer: str(answer.given.time or ""), reverse=True)
        start = int(self.form["from"][:9]) if self.form["from"].isdecimal() else 0
        shown = range(len(answers))[start : start + ANSWERS_ON_A_PAGE]
        self.show("answers.html", marked=marked, rubric=rubric, by=by, answers=answers, shown=shown)


class FindStudent(Handler):
    is_for_the_instructor = True

    @web.authenticated
    async def get(self) -> None:
        self.show("students.html", **await self.reading(self._found))

    def _found(self, db: Db) -> dict[str, Any]:
        assignment = self.office.assignment
        found = matching(authors(db, assignment.name), self.form["find"])
        ids = [key for author in found[:MOST_FOUND] for key in author.ids]
        marks: dict[str, list[tuple[MarkedCell, Answer]]] = {}
        for marked in assignment.cells.values():
            for answer in read_answers(db, marked, ids):
                marks.setdefault(answer.student, []).append((marked, answer))
        return {"found": found[:MOST_FOUND], "count": len(found), "marks": marks}


class RubricEditor(Handler):
    is_for_the_instructor = True

    @property
    def marked(self) -> MarkedCell:
        marked = self.office.assignment.cell(self.form["cell"])
        if marked.is_test:
            raise CourseError("A test has no rubric.")
        return marked

    @web.authenticated
    async def get(self) -> None:
        self.show("rubric.html", edited=None, **await self.reading(self._state))

    @web.authenticated
    async def post(self) -> None:
        edited = await self.writing(self._edit)
        self.show("rubric_form.html", edited=edited, **await self.reading(self._state))

    def _edit(self, db: Db) -> Edited:
        if self.form["rubric"] != read_rubric(db, self.marked).version:
            raise CourseError("The rubric was changed while you had this open. Reload the page.")
        new = rubric_in(self.form, self.marked.cell.points)
        return edit_rubric(db, self.marked, self.current_user, new, bool(self.form["flag_all"]))

    def _state(self, db: Db) -> dict[str, Any]:
        marked, stored = self.marked, read_rubric(db, self.marked)
        answers, rubric = read_answers(db, marked), stored.rubric
        if self.get_query_argument("follow", ""):
            rubric = replace(rubric, items=tuple(following(marked.scheme.items, rubric.items)))
        kept = {item.id for item in rubric.items}
        return {
            "marked": marked,
            "stored": stored,
            "items": rubric.items,
            "dropped": [item for item in stored.rubric.items if item.id not in kept],
            "counts": Counter(key for answer in answers for key in answer.given.choice.ticked),
            "history": history(db, marked, RUBRIC),
        }
