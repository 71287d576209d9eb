"""The assignment that is being marked, as its masters stand now."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from grader.course.course import Course
from grader.marking.piles import Piles
from grader.model.errors import CourseError
from grader.model.marking import MarkedCell, marked_cells
from grader.model.master import Master
from grader.pages.figures import draw_figures
from grader.pages.questions import Question, questions
from grader.pages.render import title_of

# The queue of held marks. Each other queue has its question's key.
HELD = "held"


class Assignment:
    def __init__(self, course: Course, name: str) -> None:
        self.name, self._course, self._saved = name, course, _times_saved(course, name)
        # A course remembers the masters that it has read.
        masters = Course(course.config, course.directory).graded_masters(name)
        self.cells = {each.key: each for master in masters for each in marked_cells(master)}
        self.tests = [each for each in self.cells.values() if each.is_test]
        self.written = [each for each in self.cells.values() if not each.is_test]
        self.piles = {
            master.name: Piles(course, [each for each in self.written if each.master is master])
            for master in masters
        }
        drawing = ThreadPoolExecutor(1)
        self.asked: Future[dict[tuple[str, str], Question]] = drawing.submit(
            lambda: {key: asked for master in masters for key, asked in _asked(master)}
        )
        drawing.shutdown(wait=False)

    def current(self) -> "Assignment":
        """This one, unless a master has been saved since, and can be read."""
        if (saved := _times_saved(self._course, self.name)) == self._saved:
            return self
        try:
            return Assignment(self._course, self.name)
        except CourseError:
            self._saved = saved
            return self

    def cell(self, key: str) -> MarkedCell:
        if key not in self.cells:
            raise CourseError(f"{self.name} has no question called {key}. Go to All questions.")
        return self.cells[key]

    def queue(self, key: str) -> list[MarkedCell]:
        return self.tests if key == HELD else [self.cell(key)]


def title(marked: MarkedCell) -> str:
    return title_of(marked.exercise.prompt, marked.exercise.name)


def _times_saved(course: Course, name: str) -> dict[str, int]:
    paths = course.folder("source", name).glob("[!.]*.ipynb")
    return {path.name: path.stat().st_mtime_ns for path in paths}


def _asked(master: Master) -> Iterator[tuple[tuple[str, str], Question]]:
    for question in questions(master, draw_figures(master)):
        yield (master.name, question.exercise.name), question
