"""From one submission to its result and its graded notebook."""

from dataclasses import replace

from grader.grading.holds import holds
from grader.grading.intake import Found, find_notebook
from grader.grading.judge import Judge
from grader.grading.rebuild import Notebook, rebuild
from grader.grading.record import Record
from grader.grading.run import run_and_judge
from grader.grading.shown import for_the_marker
from grader.model.master import Master
from grader.model.result import Result
from grader.model.submission import Submission
from grader.sandbox.launch import Isolation

# With more copies than this that hold other code, the rest are not run.
MAX_COPIES_RUN = 4


class Grader:
    def __init__(self, master: Master, isolation: Isolation) -> None:
        self.master, self.isolation = master, isolation
        self._judge = Judge(master) if master.outside else None

    def grade(self, submission: Submission, picked: str = "") -> tuple[Result, Notebook]:
        """`picked` names a file that the instructor has chosen over its other copies."""
        found = find_notebook(self.master, submission, picked)
        notebook, record = self._tried_twice(found)
        about = notebook["metadata"]["mlcourse"]
        problem = found.problem or record.problem
        held = (
            {} if problem else self._other_copies(found, record) | holds(self.master, found, record)
        )
        result = Result(
            record.marks,
            notes=list(dict.fromkeys([*about["notes"], *record.notes])),
            problem=problem,
            answers=about["answers"],
            has_prose=about["has_prose"],
            holds=held,
            retry=bool(record.troubles and record.lost(self.master)),
        )
        return result, _with_banner(notebook, result)

    def failed_on(self, error: Exception) -> tuple[Result, Notebook]:
        problem = f"The grader failed on it ({error!r:.200})."
        result, notebook = self.grade(Submission({}, problem))
        return replace(result, retry=True), notebook

    def _tried_twice(self, found: Found) -> tuple[Notebook, Record]:
        """The second try is made only if this machine may have cost the first a point."""
        notebook, record = self._tried(found)
        if record.troubles and record.lost(self.master):
            return self._tried(found)
        return notebook, record

    def _tried(self, found: Found) -> tuple[Notebook, Record]:
        notebook = rebuild(self.master, found)
        if not found.name:
            return notebook, Record()
        return notebook, run_and_judge(
            self.master, self._judge, notebook, found.files, self.isolation
        )

    def _other_copies(self, found: Found, record: Record) -> dict[str, str]:
        """A hold on each lost test that another copy of the notebook may be the answer to."""
        lost, held = record.lost(self.master), {}
        rivals = [copy for copy in found.copies if copy.code - found.code] if lost else []
        if len(rivals) > MAX_COPIES_RUN:
            cause = f"{found.name} was graded, but {len(rivals)} other copies hold other code."
            return {test.name: cause for test in lost}
        for rival in rivals:
            theirs = self._tried_twice(rival)[1]
            doubted = holds(self.master, rival, theirs)
            for name in (test.name for test in lost):
                if name in doubted or _score(theirs, name) > _score(record, name):
                    held[name] = (
                        f"{found.name} was graded and gets {_score(record):g} from the tests, but "
                        f"{rival.name} holds other answers and gets {_score(theirs):g}."
                    )
        return held


def _score(record: Record, test: str | None = None) -> float:
    return sum(mark.score for name, mark in record.marks.items() if test in (None, name))


def _with_banner(notebook: Notebook, result: Result) -> Notebook:
    if remarks := " ".join(filter(None, [result.problem, *result.causes, *result.notes])):
        banner = for_the_marker(f"**{result.status.capitalize()}.** {remarks}")
        notebook["cells"].insert(0, banner | {"id": "status"})
    return notebook
