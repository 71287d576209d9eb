"""Grade a class: workers run the notebooks side by side, and this process alone writes."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, wait
from dataclasses import dataclass, field, replace
from itertools import islice

import cloudpickle

from grader.batch.executors import Pending, Workers, cluster_workers, cores, local_workers
from grader.batch.ready import with_own_inputs
from grader.course.course import Course
from grader.course.removed import refuse_removed
from grader.files.saving import save_file
from grader.gradebook.attempts import Attempts
from grader.gradebook.book import open_gradebook
from grader.gradebook.decisions import picked_files
from grader.gradebook.write import Graded, Writer
from grader.grading.symptoms import with_symptoms
from grader.grading.worker import Order, code_digest
from grader.model.attempt import Attempt
from grader.model.errors import CourseError
from grader.model.master import Master
from grader.model.result import Result
from grader.model.status import LEAST_TO_MOST_GRAVE, Status
from grader.model.submission import SECRET, TIMESTAMP, Submission
from grader.sandbox import root
from grader.sandbox.warming import topics_in

# Enough work in flight to keep every worker busy, and no more, so memory stays flat.
JOBS_PER_WORKER = 8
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
    # What this run found for a marker to look at again.
    reviews: list[str] = field(default_factory=list)

    def reasons(self, status: Status) -> list[str]:
        return [f"{who}: {why}" for who, (given, why) in self.statuses.items() if given == status]


@dataclass(frozen=True)
class _Job:
    student: str
    attempt: Attempt
    master: Master
    writer: Writer
    # The file that the instructor has chosen, by student and digest.
    picked: Mapping[tuple[str, str], str]


# With its result, and the text of its graded notebook.
_Finished = tuple[_Job, Result, str]


def grade_class(
    course: Course,
    assignment: str,
    *,
    only: Collection[str] | None = None,
    force: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    confined: bool = True,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Batch:
    """Grade whatever is new or has changed. `progress` hears of each notebook."""
    masters, batch = course.graded_masters(assignment), Batch()
    if not scheduler:
        root.warm_up(_likely_topics(course, masters))
    with open_gradebook(course) as book:
        attempts = Attempts(course, book, assignment)
        collected = [s for s, seen in attempts.of.items() if any(a.kept for a in seen)]
        students = sorted({*course.students(assignment), *collected})
        if only is not None:
            students = [student for student in students if student in only]
        refuse_removed(course.root, students)
        if not students:
            whose = f" from {', '.join(only)}" if only else ""
            raise CourseError(f"There is no submission of {assignment}{whose}. Collect it first.")
        current = {student: attempts.settle(student)[1] for student in students}
        book.commit()

        todo, writers = [], [Writer(book, master) for master in masters]
        for master, writer in zip(masters, writers, strict=True):
            done, picked = {} if force else writer.up_to_date(), picked_files(book, master)
            for student, attempt in current.items():
                notebook = course.folder("autograded", assignment, student) / f"{master.name}.ipynb"
                if done.get(student) == attempt.digest and notebook.exists():
                    batch.unchanged += 1
                else:
                    todo.append(_Job(student, attempt, master, writer, picked))
        if todo:
            count = min(jobs or cores(), len(todo))
            orders = _orders(course, masters, confined, code_digest() if scheduler else "")
            with (
                cluster_workers(scheduler, orders) if scheduler else local_workers(count, orders)
            ) as workers:
                for finished in _run(course, attempts, todo, workers):
                    for writer in writers:
                        _store(
                            course, writer, [f for f in finished if f[0].writer is writer], batch
                        )
                    book.commit()
                    progress(batch.executed, len(todo))
        rows = [row for writer in writers for row in writer.statuses() if row[0] in current]
        # Each student's gravest row is put in last, and so stands.
        for student, status, why in sorted(
            rows, key=lambda r: (r[0], LEAST_TO_MOST_GRAVE.index(r[1]))
        ):
            batch.statuses[student] = (status, why)
    return batch


def _likely_topics(course: Course, masters: list[Master]) -> list[int]:
    """A class is likely to use the libraries that the model and the known answers do."""
    code = [cell.source for master in masters for cell in master.with_role("setup", "answer")]
    code += [variant.source for master in masters for variant in course.variants(master)]
    return topics_in("\n".join(code))


def _orders(course: Course, masters: list[Master], confined: bool, code: str) -> dict[str, Order]:
    isolation = course.isolation(confined)
    ready = [
        with_symptoms(with_own_inputs(course, master), course.variants(master))
        for master in masters
    ]
    return {master.name: Order(cloudpickle.dumps(master), isolation, code) for master in ready}


def _run(
    course: Course, attempts: Attempts, todo: list[_Job], workers: Workers
) -> Iterator[list[_Finished]]:
    """Yields the jobs that have finished, about once a second."""

    def start(job: _Job) -> tuple[Pending, _Job]:
        submission, attempt = attempts.in_place(job.student)
        _copy_receipts(course, job.master.assignment, job.student, submission)
        picked = job.picked.get((job.student, attempt.digest), "")
        return workers.start(job.master.name, submission, picked), replace(job, attempt=attempt)

    starting = map(start, todo)
    running = dict(islice(starting, JOBS_PER_WORKER * workers.count))
    finished, due = [], time.monotonic() + COMMIT_SECONDS
    while running:
        try:
            for future in wait(running, COMMIT_SECONDS, FIRST_COMPLETED).done:
                finished.append((running.pop(future), *future.result()))
                running.update(islice(starting, 1))
            workers.check()
        except Exception as error:
            yield finished
            workers.check()
            if isinstance(error, CourseError | OSError):
                raise
            raise CourseError(
                f"A worker died, or has another version of mlcourse ({type(error).__name__}). "
                "Run the command again to carry on."
            ) from None
        if time.monotonic() > due or not running:
            yield finished
            finished, due = [], time.monotonic() + COMMIT_SECONDS


def _store(course: Course, writer: Writer, finished: list[_Finished], batch: Batch) -> None:
    # The notebooks go first: a mark must never be in the gradebook without one.
    for job, _, text in finished:
        folder = course.folder("autograded", job.master.assignment, job.student)
        save_file(folder / f"{job.master.name}.ipynb", text.encode())
    graded = [
        Graded(job.student, job.attempt.digest, job.attempt.handed_in, result)
        for job, result, _ in finished
    ]
    for (student, *_), saved in zip(graded, writer.save(graded) if graded else [], strict=True):
        batch.executed += 1
        batch.reviews += [f"{student}: {review}" for review in saved.reviews]
        if saved.before is not None and saved.before != saved.after:
            batch.moved.append((student, saved.before, saved.after))


def _copy_receipts(course: Course, assignment: str, student: str, submission: Submission) -> None:
    """nbgrader's exchange needs these to get feedback to the right student."""
    for name in submission.files.keys() & {TIMESTAMP, SECRET}:
        save_file(course.folder("autograded", assignment, student) / name, submission.files[name])
