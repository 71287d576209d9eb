"""Run a rebuilt notebook in a student's shell, and judge each test."""

from collections.abc import Mapping
from contextlib import closing, suppress
from typing import Any

from grader.cells.names import names_in, relied_on
from grader.cells.statements import statements_in
from grader.grading.harmless import OutputBudget, failure, printed
from grader.grading.judge import Judge, Seen, score_of
from grader.grading.rebuild import Notebook
from grader.grading.record import Failure, Record
from grader.grading.remote import Remote, error_in, value_in
from grader.model.master import Cell, Exercise, Master
from grader.model.result import Mark
from grader.model.submission import joined
from grader.sandbox.faults import Fault, OutOfTime, Trouble
from grader.sandbox.launch import Isolation
from grader.sandbox.session import Session
from grader.sandbox.warming import topics_in
from helpers.checks.call import Unusable

Code = dict[str, Any]
Outputs = list[dict[str, Any]]


def run_and_judge(
    master: Master,
    judge: Judge | None,
    notebook: Notebook,
    files: Mapping[str, bytes],
    isolation: Isolation,
) -> Record:
    """Fills in the notebook's outputs. With no `judge`, tests run in the student's shell."""
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    side_files = {n: data for n, data in files.items() if not n.lower().endswith(".ipynb")}
    session = Session(isolation, master.limits, side_files | dict(master.files), _topics(code))
    record = Record(troubles=session.troubles)
    with closing(session):
        try:
            if judge:
                _Outside(master, session, record, judge).through(code)
            else:
                _Inside(master, session, record).through(code)
            session.check_for_a_full_disk()
        except Trouble as trouble:
            record.troubles.append(str(trouble))
        except OutOfTime:
            limit = master.limits.total_seconds
            record.problem = (
                f"It ran for more than {limit:g} seconds in all. Later tests have no mark."
            )
    return record


def _topics(code: list[Code]) -> list[int]:
    run = [cell["source"] for cell in code if "demo" not in cell["metadata"].get("tags", [])]
    return topics_in("\n".join(run))


def _place(original: Cell | None) -> str:
    return f"the cell {original.name}" if original else "an added cell"


class _Run:
    """One pass through a notebook's code cells."""

    def __init__(self, master: Master, session: Session, record: Record) -> None:
        self._master, self._session, self._record = master, session, record
        self._budget = OutputBudget(master.limits.output_kb * 1000)
        self._students_read = set[str]()
        setup = [names_in(cell.source).imports for cell in master.with_role("setup")]
        self._given_imports = frozenset[str]().union(*setup)

    def through(self, code: list[Code]) -> None:
        originals = {cell.name: cell for cell in self._master.cells}
        own = [cell["source"] for cell in code if cell["metadata"]["mlcourse"]["students"]]
        self._students_read = {
            n for cell in own for n in names_in(cell).reads
        } - self._given_imports
        for count, cell in enumerate(code, start=1):
            about = cell["metadata"]["mlcourse"]
            original = originals.get(about["original"])
            cell["execution_count"] = count
            if original is None or about["students"]:
                cell["outputs"] = self._students_cell(cell["source"], _place(original))
            elif original.role == "test":
                self._test(original, cell)
            elif original.role == "demo":
                self._run_if_relied_on(original)
            else:
                cell["outputs"] = self._given_cell(cell["source"], original)

    def _students_cell(self, source: str, place: str) -> Outputs:
        return self._run_students(source, place, ends_cell=True)

    def _test(self, test: Cell, cell: Code) -> None:
        raise NotImplementedError

    def _given_cell(self, source: str, original: Cell) -> Outputs:
        reply, outputs = self._run(source, _place(original), students=False)
        if original.role == "setup" and (not reply or reply.get("error")):
            why = error.text if (error := error_in(reply)) else "it was stopped"
            self._record.troubles.append(f"ran without the setup cell {original.name} ({why})")
        return outputs

    def _run_if_relied_on(self, original: Cell) -> None:
        if names_in(original.released).binds & self._students_read:
            self._run(original.released, _place(original), students=False)

    def _run_students(self, source: str, place: str, ends_cell: bool) -> Outputs:
        reply, outputs = self._run(source, place, True, ends_cell)
        if (error := error_in(reply)) and error.name != "NotImplementedError":
            self._record.failures.append(Failure(place, source, error))
        return outputs

    def _run(
        self, source: str, place: str, students: bool, ends_cell: bool = True
    ) -> tuple[dict[str, Any], Outputs]:
        """The shell's reply, which is empty if it had to be stopped, and the outputs."""
        self._session.begin_cell()
        try:
            reply = self._session.run(source, students, ends_cell)
        except Fault as fault:
            self._note_stop(place, fault)
            return {}, [failure("Stopped", f"This code was stopped: it {fault}.")]
        return reply, self._budget.take(reply.get("outputs"))

    def _note_stop(self, place: str, fault: Fault) -> None:
        self._record.notes.append(f"Code in {place} was stopped: it {fault}.")


class _Inside(_Run):
    """As plain nbgrader does it: cell by cell, with the tests in the student's shell."""

    def _test(self, test: Cell, cell: Code) -> None:
        reply, cell["outputs"] = self._run(test.source, _place(test), students=False)
        self._record.marks[test.name] = _mark_inside(test, reply, cell["outputs"])
        if error := error_in(reply):
            self._record.errors[test.name] = error


def _mark_inside(test: Cell, reply: dict[str, Any], outputs: Outputs) -> Mark:
    if reply.get("passed") is True:
        with suppress(Unusable):
            return Mark.for_score(score_of(value_in(reply), test.points), test.points)
    if not reply:
        return Mark(0, f"✗ {outputs[-1]['evalue']}", visible=test.shows_all)
    # An assertion's own message may hold the expected value, so only its kind is passed on.
    if error := error_in(reply):
        return Mark(0, f"✗ A test failed with {error.name}.", visible=test.shows(error.line))
    return Mark(0, "✗ A test failed.", visible=test.shows_all)


class _Outside(_Run):
    """The judge runs the tests. A statement fails alone, and an answer counts wherever it is."""

    def __init__(self, master: Master, session: Session, record: Record, judge: Judge) -> None:
        super().__init__(master, session, record)
        self._judge = judge
        self._seen: Seen = {}
        blanks = [statements_in(cell.released) or [] for cell in master.with_role("answer")]
        self._stubs = {s.strip() for blank in blanks for s in blank if "NotImplementedError" in s}
        # The student's statements in the order in which they ran, and the names that they bind.
        self._ran: list[str] = []
        self._bound = set[str]()
        # For each test: its cell in the notebook, and how many statements had run before it.
        self._judged: dict[str, tuple[Code, int]] = {}

    def through(self, code: list[Code]) -> None:
        super().through(code)
        lost = self._record.lost(self._master)
        for exercise in self._master.exercises:
            if any(test in lost for test in exercise.tests):
                self._judge_again(exercise)
        self._record.notes += self._record.what_was_skipped()

    def _students_cell(self, source: str, place: str) -> Outputs:
        wanted = [s for s in self._statements(source) if not self._would_undo_an_answer(s)]
        outputs = []
        for number, statement in enumerate(wanted, start=1):
            outputs += self._run_students(statement, place, ends_cell=number == len(wanted))
        return outputs

    def _run_students(self, source: str, place: str, ends_cell: bool) -> Outputs:
        self._ran.append(source)
        self._bound |= names_in(source).binds
        return super()._run_students(source, place, ends_cell)

    def _statements(self, source: str) -> list[str]:
        if (plain := statements_in(source)) is not None:
            return plain
        self._session.begin_cell()
        with suppress(Fault):
            if isinstance(found := self._session.ask("statements", source).get("statements"), list):
                return [joined(statement) for statement in found]
        return [source]

    def _would_undo_an_answer(self, statement: str) -> bool:
        defined = names_in(statement).defines
        return statement.strip() in self._stubs and bool(defined) and defined <= self._bound

    def _test(self, test: Cell, cell: Code) -> None:
        self._run_if_relied_on(test)
        self._judged[test.name] = cell, len(self._ran)
        self._keep(test, *self._judged_now(test))

    def _judged_now(self, test: Cell) -> tuple[Mark, Remote]:
        self._session.begin_cell()
        remote = Remote(self._session)
        return self._judge.mark(test, remote.look_up, self._seen), remote

    def _keep(self, test: Cell, mark: Mark, remote: Remote) -> None:
        self._record.marks[test.name] = mark
        self._record.errors.pop(test.name, None)
        if remote.error:
            self._record.errors[test.name] = remote.error
        if remote.fault:
            self._note_stop(_place(test), remote.fault)
        passed = printed("✓ Every test passed.\n")
        shown = failure("CheckFailed", mark.message) if mark.message else passed
        self._judged[test.name][0]["outputs"] = [shown]

    def _judge_again(self, exercise: Exercise) -> None:
        """At the notebook's end, if what the exercise needs has been defined since its tests."""
        tests, record = exercise.tests, self._record
        needed = relied_on([n for test in tests for n in self._judge.needs(test)], self._ran)
        self._retry_what_came_too_early(needed)
        place = min(self._judged[test.name][1] for test in tests)
        before, after = (
            list(map(names_in, part)) for part in (self._ran[:place], self._ran[place:])
        )
        earlier = needed & {name for names in before for name in names.binds}
        # Many answers begin by importing NumPy again, which changes nothing.
        imported = self._given_imports.union(*(names.imports for names in before))
        later = needed & {n for names in after for n in names.defines | (names.imports - imported)}
        errors = {record.errors[test.name].name for test in tests if test.name in record.errors}
        if not later and "NameError" not in errors:
            return
        first = [record.marks[test.name] for test in tests]
        second = [self._judged_now(test) for test in tests]
        # With equal points, only a stub or a missing name gives way, for the sake of its message.
        was_absent = "NameError" in errors or all(not mark.attempted for mark in first)
        gain = sum(mark.score for mark, _ in second) - sum(mark.score for mark in first)
        if gain < 0 or (gain == 0 and not (was_absent and later)):
            return
        record.notes.append(f"{exercise.name} was judged with code that comes after its tests.")
        # Two answers that both pass the visible tests would be two guesses at the hidden ones.
        is_second_guess = earlier & later and not (was_absent or any(m.visible for m in first))
        for test, old, (mark, remote) in zip(tests, first, second, strict=True):
            self._keep(test, mark, remote)
            if is_second_guess and mark.score != old.score:
                record.doubts[test.name] = (
                    f"{exercise.name} has two answers. The one below its tests is counted, and "
                    f"the one above would get {gain:g} less."
                )

    def _retry_what_came_too_early(self, needed: set[str]) -> None:
        """A student who runs cells out of order may use a name above its definition."""
        for early in list(self._record.failures):
            if early.error.name == "NameError" and names_in(early.source).binds & needed:
                self._record.failures.remove(early)
                self._run_students(early.source, early.place, ends_cell=True)
