"""The formgrader's page says what it last saw, and a save is refused if that has changed."""

from collections.abc import Callable, Mapping
from importlib import resources
from typing import Any

from nbgrader.server_extensions.formgrader import apihandlers, handlers
from tornado import web

from grader.gradebook.formgrader import forget_rows, stored_row, writing

Row = Mapping[str, Any]
SCRIPT = (resources.files("grader.formgrader") / "clashes.js").read_text("utf-8")


class Page(handlers.SubmissionHandler):
    @web.authenticated
    def get(self, submission_id: str) -> None:
        forget_rows(self.gradebook)
        super().get(submission_id)
        if self.get_status() == 200:
            self.write(f"<script>{SCRIPT}</script>")


class Grade(apihandlers.GradeHandler):
    @web.authenticated
    def put(self, key: str) -> None:
        _save(self, super().put, self.gradebook.find_grade_by_id, key, _mark_in_words)


class Comment(apihandlers.CommentHandler):
    @web.authenticated
    def put(self, key: str) -> None:
        _save(self, super().put, self.gradebook.find_comment_by_id, key, _comment_in_words)


def _save(
    handler: Any,
    save: Callable[[str], None],
    find: Callable[[str], Any],
    key: str,
    in_words: Callable[[Row], str],
) -> None:
    typed = handler.get_json_body()
    with writing(handler.gradebook):
        stored = stored_row(find, key)
        # A program that uses nbgrader's own interface does not say what it saw.
        seen = typed.get("seen", stored)
        if stored is None or in_words(stored) in (in_words(seen), in_words(typed)):
            return save(key)
    question = (
        f"Since you opened this page, someone has changed {stored['name']} to "
        f"{in_words(stored)}.\n\nOK replaces that with {in_words(typed)}. Cancel keeps theirs."
    )
    handler.set_status(409)
    handler.write({"question": question, "stored": stored})


def _mark_in_words(row: Row) -> str:
    score, extra = row.get("manual_score"), float(row.get("extra_credit") or 0)
    mark = "no mark" if score is None else f"a mark of {float(score):g}"
    return f"{mark} and {extra:g} of extra credit" if extra else mark


def _comment_in_words(row: Row) -> str:
    comment = row.get("manual_comment")
    return f"the comment “{comment}”" if comment else "no comment"


ROUTES = [
    (r"/formgrader/submissions/([^/]+)/?", Page),
    (r"/formgrader/api/grade/([^/]+)", Grade),
    (r"/formgrader/api/comment/([^/]+)", Comment),
]
