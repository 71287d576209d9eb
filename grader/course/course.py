"""The Course: where each thing lies, and what its masters are."""

import glob
import os
import re
from contextlib import chdir
from pathlib import Path

from filelock import FileLock, Timeout
from jupyter_core.paths import jupyter_config_path
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

from grader.course.masters import read_master
from grader.course.root import CONFIG, find_root
from grader.course.variants import read_generators, read_variants
from grader.model.drawn import Generator
from grader.model.errors import CourseError
from grader.model.master import Master
from grader.model.variant import Variant
from grader.sandbox.launch import Isolation


class Course:
    def __init__(self, config: Config, directory: CourseDirectory) -> None:
        self.config, self.directory = config, directory
        self.root = Path(directory.root)
        self._masters: dict[str, list[Master]] = {}

    @classmethod
    def at(cls, folder: Path) -> "Course":
        """The course that holds `folder`, with the settings that nbgrader would read there."""
        root, config = find_root(folder), Config()
        places = [*map(Path, reversed(jupyter_config_path())), root]
        for path in (place / CONFIG for place in places):
            try:
                if path.exists():
                    config.merge(PyFileConfigLoader(str(path)).load_config())
            except Exception as error:
                raise CourseError(f"{path} does not load: {error!r}") from error
        config.CourseDirectory.setdefault("root", str(root))
        directory = CourseDirectory(config=config)
        directory.ignore = [*directory.ignore, "private"]
        return cls(config, directory)

    def folder(self, step: str, assignment: str, student: str = ".") -> Path:
        """`step` is one of nbgrader's: source, release, submitted, autograded or feedback."""
        name = getattr(self.directory, f"{step}_directory")
        return Path(self.directory.format_path(name, student, assignment))

    def _matches(self, path: Path, blank: str) -> list[str]:
        """What stands in place of `blank` in each existing folder like `path`."""
        before, after = str(path).split(blank)
        pattern = re.compile(f"{re.escape(before)}(.*){re.escape(after)}")
        folders = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}{os.sep}")  # noqa: PTH207
        return sorted(found[1] for f in folders if (found := pattern.fullmatch(f[:-1])))

    def assignments(self) -> list[str]:
        names = self._matches(self.folder("source", "<assignment>"), "<assignment>")
        return [name for name in names if any(self.folder("source", name).glob("*.ipynb"))]

    def students(self, assignment: str) -> list[str]:
        """Everyone with a folder in submitted/."""
        return self._matches(self.folder("submitted", assignment, "<student>"), "<student>")

    def _mistakes_file(self, assignment: str, notebook: str) -> Path:
        name = assignment if notebook == assignment else f"{assignment}/{notebook}"
        return self.root / "mistakes" / f"{name}.py"

    def variants(self, master: Master) -> list[Variant]:
        return read_variants(self._mistakes_file(master.assignment, master.name))

    def generators(self, master: Master) -> list[Generator]:
        return read_generators(self._mistakes_file(master.assignment, master.name))

    def masters(self, assignment: str) -> list[Master]:
        if assignment not in self._masters:
            if assignment not in (known := self.assignments()):
                raise CourseError(
                    f"No assignment is called {assignment}. There are {', '.join(known) or 'none'}."
                )
            masters = []
            for path in sorted(self.folder("source", assignment).glob("*.ipynb")):
                mistakes = self._mistakes_file(assignment, path.stem)
                extra = mistakes.read_bytes() if mistakes.exists() else b""
                # nbgrader's steps look for headers and test templates in the working folder.
                with chdir(self.root):
                    masters.append(read_master(path, self.config, self.directory.ignore, extra))
            self._masters[assignment] = masters
        return self._masters[assignment]

    def graded_masters(self, assignment: str) -> list[Master]:
        return [master for master in self.masters(assignment) if master.exercises]

    def isolation(self, confined: bool) -> Isolation:
        steps = ("source", "submitted", "autograded", "feedback")
        private = [self.root / getattr(self.directory, f"{step}_directory") for step in steps]
        database = self.directory.db_url.removeprefix("sqlite:///")
        return Isolation(confined, tuple(map(str, (self.root, self.root / database, *private))))

    def lock(self) -> FileLock:
        """Held by whoever writes marks or submissions. It is freed however its holder ends."""
        return FileLock(self.root / ".mlcourse.lock", is_singleton=True)

    def is_busy(self) -> bool:
        try:
            with self.lock().acquire(timeout=0):
                return False
        except Timeout:
            return True
