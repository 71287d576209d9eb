"""Move a term's students into a course of their own under archive/, and keep the material here.

Nothing is deleted or overwritten. While the moves are under way, a file in the course says so, and
other commands refuse to read marks.
"""

import re
import shutil
from collections.abc import Collection
from pathlib import Path

from grader.course import removed
from grader.course.course import Course
from grader.course.editing import without_dates_and_students
from grader.course.root import CONFIG
from grader.course.settings import ARCHIVING, FILE
from grader.files.saving import save_file
from grader.model.errors import CourseError

ARCHIVES = "archive"
FINAL_GRADES = "final-grades.csv"
# So that the archive never reads or writes the next term's files, whatever the settings above say.
OWN_PLACES = """

# This is an archived term. It keeps to its own folder, wherever that is moved.
from pathlib import Path

from sqlalchemy import URL

archive = Path(__file__).resolve().parent
c.CourseDirectory.root = str(archive)
c.CourseDirectory.db_url = str(URL.create("sqlite", database=str(archive / {gradebook!r})))
"""


class Archive:
    def __init__(self, course: Course, name: str) -> None:
        if not re.fullmatch(r"\w[\w.-]{0,59}", name):
            raise CourseError("Name the term with letters, digits and hyphens, as in 2027-spring.")
        self._course, self._name, self._marker = course, name, course.root / ARCHIVING
        self.folder = course.root / ARCHIVES / name
        self._draft = self.folder.with_name(f".{name}.draft")
        if self.folder.exists() and not self.is_under_way:
            raise CourseError(f"{ARCHIVES}/{name} exists already. Choose another name.")

    @property
    def is_under_way(self) -> bool:
        return self._marker.exists() and self._marker.read_text(encoding="utf-8") == self._name

    def to_move(self, gradebook: Path | None, marks: Collection[Path]) -> list[Path]:
        """The students' data, by its path from the course's folder."""
        course, root = self._course, self._course.root.resolve()
        if gradebook is None:
            raise CourseError("Only a gradebook in a file can be archived, not a database server.")
        if not course.directory.directory_structure.startswith("{nbgrader_step}"):
            raise CourseError("To archive, directory_structure must start with {nbgrader_step}.")
        names = [*self._folders("submitted", "autograded", "feedback"), "attempts", "reports"]
        names += ["roster.csv", "roster.xlsx", removed.FILE]
        backups = [path for path in gradebook.parent.iterdir() if _is_backup(path, gradebook)]
        paths = [*(root / name for name in names), *root.glob("grades*.csv"), *marks, *backups]
        found = [path for path in dict.fromkeys([*paths, gradebook]) if path.exists()]
        for path in found:
            if path.is_symlink() or not path.resolve().is_relative_to(root):
                raise CourseError(
                    f"{path} is a link, or lies outside the course, so the next term would still "
                    "see it. Move it into the course's folder first."
                )
        return [path.resolve().relative_to(root) for path in found]

    def _folders(self, *steps: str) -> list[str]:
        return [getattr(self._course.directory, f"{step}_directory") for step in steps]

    def begin(self, gradebook: Path, final_grades: bytes) -> None:
        """Copy the material as it is now. Until this returns, the course is untouched."""
        root = self._course.root
        shutil.rmtree(self._draft, ignore_errors=True)
        save_file(self._draft / FINAL_GRADES, final_grades)
        for name in [*self._folders("source", "release"), "mistakes", "course"]:
            if (root / name).is_dir() and not Path(name).is_absolute():
                shutil.copytree(root / name, self._draft / name, dirs_exist_ok=True)
        if (root / FILE).exists():
            shutil.copy(root / FILE, self._draft)
        own = OWN_PLACES.format(gradebook=gradebook.relative_to(root.resolve()).as_posix())
        save_file(self._draft / CONFIG, (root / CONFIG).read_bytes() + own.encode())
        save_file(self._marker, self._name.encode())

    def settings_folder(self) -> Path:
        """Where the term's own deadlines.toml now lies."""
        if not self.is_under_way:
            return self._course.root
        return self.folder if self.folder.exists() else self._draft

    def move(self, paths: Collection[Path]) -> None:
        """Whatever the archive has already was moved before, and any namesake here is newer."""
        root = self._course.root
        if not self.folder.exists():
            self._draft.rename(self.folder)
        for path in (path for path in paths if not (self.folder / path).exists()):
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).rename(self.folder / path)
        note = Path(*self._folders("autograded"), "README.md")
        if (self.folder / note).exists():
            save_file(root / note, (self.folder / note).read_bytes())
        if (root / FILE).exists():
            save_file(root / FILE, without_dates_and_students(root / FILE))

    def finish(self) -> None:
        self._marker.unlink()


def _is_backup(path: Path, gradebook: Path) -> bool:
    return path.name.startswith(f"{gradebook.name}.")
