"""Run a rebuilt notebook in a student's shell, and judge each test at its place."""

import re
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from typing import Any

from grader.cells.names import names_in
from grader.grading.harmless import OutputBudget, failure, harmless_markdown, printed
from grader.grading.judge import Judge, Missing, score_of
from grader.grading.rebuild import Notebook
from grader.grading.shown import for_the_marker
from grader.model.master import Cell, Master
from grader.model.result import Mark, Result
from grader.model.submission import joined
from grader.sandbox.launch import Isolation
from grader.sandbox.session import Fault, OutOfTime, Session
from helpers.checks.call import Unusable
from helpers.checks.plain import decode

# The zygote imports these the first time that a notebook mentions their package.
SLOW_IMPORTS = {
    "scipy": ["scipy.linalg", "scipy.optimize", "scipy.special", "scipy.stats"],
    "sklearn": [f"sklearn.{part}" for part in ("datasets", "linear_model", "metrics", "svm")],
    "statsmodels": ["statsmodels.api", "statsmodels.formula.api"],
}


def run_and_judge(
    master: Master,
    judge: Judge | None,
    notebook: Notebook,
    files: Mapping[str, bytes],
    isolation: Isolation,
) -> Result:
    """Fills in the notebook's outputs. With no `judge`, tests run in the student's shell."""
    about = notebook["metadata"]["mlcourse"]
    marks: dict[str, Mark] = {}
    notes, problem = list(about["notes"]), about["problem"]
    if about["runnable"]:
        code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        side_files = {n: data for n, data in files.items() if not n.lower().endswith(".ipynb")}
        session = Session(isolation, master.limits, side_files | dict(master.files), _imports(code))
        with closing(session):
            try:
                _Run(master, judge, session, marks, notes).through(code)
            except OutOfTime:
                limit = master.limits.total_seconds
                problem = (
                    f"It ran for more than {limit:g} seconds in all. Later tests have no mark."
                )
    result = Result(
        marks, list(dict.fromkeys(notes)), problem, about["answers"], about["has_prose"]
    )
    if remarks := " ".join(filter(None, [problem, *result.notes])):
        banner = for_the_marker(f"**{result.status.capitalize()}.** {harmless_markdown(remarks)}")
        notebook["cells"].insert(0, banner | {"id": "status"})
    return result


def _imports(code: list[dict[str, Any]]) -> list[str]:
    text = "\n".join(c["source"] for c in code if "demo" not in c["metadata"].get("tags", []))
    packages = set(re.findall(r"(?:from|import) +(\w+)", text))
    # These loaders import scikit-learn themselves.
    packages |= {"sklearn"} if re.search("load_digits|load_breast_cancer", text) else set()
    return [module for name in SLOW_IMPORTS if name in packages for module in SLOW_IMPORTS[name]]


class _Run:
    def __init__(
        self,
        master: Master,
        judge: Judge | None,
        session: Session,
        marks: dict[str, Mark],
        notes: list[str],
    ) -> None:
        self._master, self._judge, self._session = master, judge, session
        self._marks, self._notes = marks, notes
        self._budget = OutputBudget(master.limits.output_kb * 1000)

    def through(self, code: list[dict[str, Any]]) -> None:
        originals = {cell.name: cell for cell in self._master.cells}
        used = self._names_students_use(code)
        for count, cell in enumerate(code, start=1):
            about = cell["metadata"]["mlcourse"]
            original = originals.get(about["original"])
            cell["execution_count"] = count
            if original and (original.role == "demo" or (original.role == "test" and self._judge)):
                # The shell is spared these, unless the student relies on what they define.
                if names_in(original.released).binds & used:
                    self._run(original.released, original, students=False)
                if original.role == "test":
                    cell["outputs"] = self._judge_outside(original)
                continue
            reply, cell["outputs"] = self._run(cell["source"], original, about["students"])
            if original and original.role == "test":
                self._marks[original.name] = _mark_inside(original, reply, cell["outputs"])

    def _names_students_use(self, code: list[dict[str, Any]]) -> set[str]:
        own = [cell["source"] for cell in code if cell["metadata"]["mlcourse"]["students"]]
        given = [names_in(cell.source).imports for cell in self._master.with_role("setup")]
        return {name for source in own for name in names_in(source).reads}.difference(*given)

    def _run(
        self, source: str, original: Cell | None, students: bool
    ) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        try:
            reply = self._session.run(source, students)
        except Fault as fault:
            self._note(original, fault)
            return {}, [failure("Stopped", f"This cell was stopped: it {fault}.")]
        return reply, self._budget.take(reply.get("outputs"))

    def _note(self, original: Cell | None, fault: Fault) -> None:
        self._notes.append(f"{original.name if original else 'An added cell'} {fault}.")

    def _judge_outside(self, test: Cell) -> list[dict[str, Any]]:
        assert self._judge
        self._session.begin_cell()

        def ask(*request: Any) -> dict[str, Any]:
            try:
                return self._session.ask(*request)
            except Fault as fault:
                self._note(test, fault)
                raise Unusable(f"It {fault}.") from None

        mark = self._marks[test.name] = self._judge.mark(test, lambda name: _remote(ask, name))
        if mark.message:
            return [failure("CheckFailed", mark.message)]
        return [printed("✓ Every test passed.\n")]


def _remote(ask: Callable[..., dict[str, Any]], name: str) -> Any:
    """The student's value of that name, or a stand-in for their function."""
    reply = ask("look_up", name)
    if reply.get("missing"):
        raise Missing(name)
    if not reply.get("function"):
        return _value(reply)

    def stand_in(*args: Any, **kwargs: Any) -> Any:
        return _value(ask("call", name, args, kwargs))

    stand_in.__name__ = name
    return stand_in


def _value(reply: dict[str, Any]) -> Any:
    if reply.get("not attempted"):
        raise NotImplementedError
    if "value" not in reply:
        raise Unusable(joined(reply.get("reason"))[:200], joined(reply.get("detail"))[:1000])
    try:
        return decode(reply["value"])
    except Exception:
        raise Unusable("It returned something that is not plain data.") from None


def _mark_inside(test: Cell, reply: dict[str, Any], outputs: list[dict[str, Any]]) -> Mark:
    if reply.get("passed") is True:
        with suppress(Unusable):
            return Mark.for_score(score_of(_value(reply), test.points), test.points)
    # An assertion's own message may hold the expected value, so only its kind is passed on.
    errors = [output for output in outputs if output["output_type"] == "error"]
    if errors and errors[-1]["ename"] == "Stopped":
        return Mark(0, f"✗ {errors[-1]['evalue']}")
    return Mark(0, f"✗ A test failed{' with ' + errors[-1]['ename'] if errors else ''}.")
