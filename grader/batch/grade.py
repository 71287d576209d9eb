"""Grade a class: workers run the notebooks side by side, and this process alone writes."""

import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass, field, replace
from itertools import islice

from grader.batch.executors import cluster_workers, cores, local_workers
from grader.course.course import Course
from grader.files.saving import save_file
from grader.gradebook.attempts import Attempts
from grader.gradebook.book import open_gradebook
from grader.gradebook.write import Writer
from grader.grading.symptoms import with_symptoms
from grader.grading.worker import grade_notebook
from grader.model.attempt import Attempt
from grader.model.errors import CourseError
from grader.model.master import Master
from grader.model.result import Result
from grader.model.status import LEAST_TO_MOST_GRAVE, Status
from grader.model.submission import SECRET, TIMESTAMP, Submission

# Enough work in flight to keep every worker busy, and no more, so memory stays flat.
JOBS_PER_WORKER = 4
# The formgrader cannot save a mark while a write is open, so results wait here until then.
COMMIT_SECONDS = 1.0


@dataclass
class Batch:
    """What one run did."""

    executed: int = 0
    unchanged: int = 0
    # Student, autograded total before, and after.
    moved: list[tuple[str, float, float]] = field(default_factory=list)
    # Each student's status, run now or not, and the reason for it.
    statuses: dict[str, tuple[Status, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class _Job:
    student: str
    attempt: Attempt
    master: Master
    writer: Writer


def grade_class(
    course: Course,
    assignment: str,
    *,
    only: str | None = None,
    force: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    confined: bool = True,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Batch:
    """Grade whatever is new or has changed. `progress` hears of each notebook."""
    masters, batch = course.graded_masters(assignment), Batch()
    with open_gradebook(course) as book:
        attempts = Attempts(course, book, assignment)
        collected = [s for s, seen in attempts.of.items() if any(a.kept for a in seen)]
        students = sorted({*course.students(assignment), *collected})
        if only is not None:
            students = [student for student in students if student == only]
        if not students:
            whose = f" from {only}" if only else ""
            raise CourseError(f"There is no submission of {assignment}{whose}. Collect it first.")
        current = {student: attempts.settle(student)[1] for student in students}
        book.commit()

        todo, writers = [], [Writer(book, master) for master in masters]
        for master, writer in zip(masters, writers, strict=True):
            done = {} if force else writer.up_to_date()
            for student, attempt in current.items():
                notebook = course.folder("autograded", assignment, student) / f"{master.name}.ipynb"
                if done.get(student) == attempt.digest and notebook.exists():
                    batch.unchanged += 1
                else:
                    todo.append(_Job(student, attempt, master, writer))
        if todo:
            workers = (
                cluster_workers(scheduler)
                if scheduler
                else local_workers(min(jobs or cores(), len(todo)))
            )
            with workers as (pool, count):
                for finished in _run(course, attempts, todo, pool, count, confined):
                    for job, result, text in finished:
                        _store(course, job, result, text, batch)
                    book.commit()
                    progress(batch.executed, len(todo))
        rows = [row for writer in writers for row in writer.statuses() if row[0] in current]
        # Each student's gravest row is put in last, and so stands.
        for student, status, why in sorted(
            rows, key=lambda r: (r[0], LEAST_TO_MOST_GRAVE.index(r[1]))
        ):
            batch.statuses[student] = (status, why)
    return batch


def _run(
    course: Course,
    attempts: Attempts,
    todo: list[_Job],
    pool: Executor,
    workers: int,
    confined: bool,
) -> Iterator[list[tuple[_Job, Result, str]]]:
    """Yields the jobs that have finished, about once a second."""
    masters = {job.master.name: job.master for job in todo}
    packed = {
        name: pickle.dumps(with_symptoms(master, course.variants(master)))
        for name, master in masters.items()
    }
    isolation = course.isolation(confined)

    def start(job: _Job) -> tuple[Future[tuple[Result, str]], _Job]:
        submission, attempt = attempts.in_place(job.student)
        _copy_receipts(course, job.master.assignment, job.student, submission)
        future = pool.submit(grade_notebook, packed[job.master.name], submission, isolation)
        return future, replace(job, attempt=attempt)

    starting = map(start, todo)
    running = dict(islice(starting, JOBS_PER_WORKER * workers))
    finished, due = [], time.monotonic() + COMMIT_SECONDS
    while running:
        for future in wait(running, COMMIT_SECONDS, FIRST_COMPLETED).done:
            try:
                finished.append((running.pop(future), *future.result()))
                running.update(islice(starting, 1))
            except BrokenExecutor:
                yield finished
                raise CourseError("A worker died. Run the command again to carry on.") from None
        if time.monotonic() > due or not running:
            yield finished
            finished, due = [], time.monotonic() + COMMIT_SECONDS


def _store(course: Course, job: _Job, result: Result, text: str, batch: Batch) -> None:
    # The notebook goes first: a mark must never be in the gradebook without it.
    folder = course.folder("autograded", job.master.assignment, job.student)
    save_file(folder / f"{job.master.name}.ipynb", text.encode())
    before, after = job.writer.save(job.student, job.attempt.digest, job.attempt.handed_in, result)
    batch.executed += 1
    if before is not None and before != after:
        batch.moved.append((job.student, before, after))


def _copy_receipts(course: Course, assignment: str, student: str, submission: Submission) -> None:
    """nbgrader's exchange needs these to get feedback to the right student."""
    for name in submission.files.keys() & {TIMESTAMP, SECRET}:
        save_file(course.folder("autograded", assignment, student) / name, submission.files[name])
