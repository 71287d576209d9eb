"""A scratch course and a simulated LMS, for showing an instructor's whole week."""

import shutil
import zipfile
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from grader.course.course import Course
from grader.course.deadlines import FILE as DEADLINES
from grader.course.root import CONFIG
from grader.files.spreadsheets import write_table
from grader.gradebook.book import sqlite_url
from grader.gradebook.standings import read_sheet
from grader.lms.roster import FILE as ROSTER
from grader.model import times
from grader.model.errors import CourseError
from grader.simulation.students import simulated_class

MARKER = ".made-by-mlcourse-demo"
# This student hands in a draft beside the real thing, and their hold is left for the marking page.
STAYS_HELD = 30


@dataclass(frozen=True)
class Week:
    download: Path
    template: Path
    # The autograded score that each readable submission should get.
    known: dict[str, float]
    # For a student whose rightly named file is a draft, the file to grade.
    final_copies: dict[str, str]


def scratch_course(course: Course, assignment: str, folder: Path) -> Course:
    course.masters(assignment)
    if folder.exists() and any(folder.iterdir()):
        if not (folder / MARKER).exists():
            raise CourseError(f"{folder} is not empty, and no demo made it. Choose another --to.")
        shutil.rmtree(folder)
    shutil.copytree(course.folder("source", assignment), folder / "source" / assignment)
    (folder / MARKER).touch()
    if (course.root / "mistakes").exists():
        shutil.copytree(course.root / "mistakes", folder / "mistakes")
    # The course's own settings may name its real folders and its real gradebook.
    places = {
        "root": str(folder.resolve()),
        "db_url": sqlite_url(folder.resolve() / "gradebook.db"),
    }
    steps = ("source", "release", "submitted", "autograded", "feedback")
    places |= {f"{step}_directory": step for step in steps}
    places["directory_structure"] = str(Path("{nbgrader_step}/{student_id}/{assignment_id}"))
    lines = [f"c.CourseDirectory.{name} = {value!r}\n" for name, value in places.items()]
    (folder / CONFIG).write_bytes(
        (course.root / CONFIG).read_bytes() + f"\n{''.join(lines)}".encode()
    )
    return Course.at(folder)


def simulated_week(course: Course, assignment: str, size: int, seed: int) -> Week:
    """A Canvas download and gradebook, in which a few students did what students do."""
    week = Week(course.root / "canvas-download.zip", course.root / "canvas-gradebook.csv", {}, {})
    rows = [["Student", "ID", "SIS Login ID", "Section", f"{assignment} (1)"]]
    points = sum(e.points for master in course.graded_masters(assignment) for e in master.exercises)
    rows.append(["Points Possible", "", "", "", f"{points:g}"])
    with zipfile.ZipFile(week.download, "w") as download:
        for number, student in enumerate(simulated_class(course, assignment, size, seed), start=1):
            login = f"student{number:03}"
            rows.append([f"Student {number}, Simulated", str(100 + number), login, "Demo", ""])
            late = "_LATE" if number in (2, 3) else ""
            files = {} if number == 6 else student.files
            if number in (7, STAYS_HELD):
                name, data = next(iter(files.items()))
                final = name.replace(".ipynb", "_FINAL.ipynb")
                files = files | {name: _draft_of(data), final: data}
                week.final_copies.update({login: final} if number == 7 else {})
            for name, data in files.items():
                name = name.replace(".ipynb", " (1).ipynb") if number == 4 else name
                path = f"student{number}simulated{late}_{100 + number}_{9000 + number}_{name}"
                download.writestr(path, data[: len(data) // 2] if number == 5 else data)
            if number not in (5, 6, STAYS_HELD):
                week.known[login] = student.score
    for file in (week.template, course.root / ROSTER):
        file.write_bytes(write_table(rows))

    due = (times.now() - timedelta(days=5)).replace(hour=17, minute=0)
    late = f'"{due + timedelta(hours=30):%Y-%m-%d %H:%M}"'
    policy = f"""timezone = "UTC"
penalty_per_day = 10

[{assignment}]
due = "{due:%Y-%m-%d %H:%M}"
"""
    if size >= 3:
        policy += "extensions = { student003 = 2 }\n"
        policy += f"submitted = {{ student002 = {late}, student003 = {late} }}\n"
    (course.root / DEADLINES).write_text(policy)
    return week


def _draft_of(notebook: bytes) -> bytes:
    return notebook.replace(b"    return ", b"    return 0 * ")


def check_scores(course: Course, assignment: str, week: Week) -> None:
    sheet = read_sheet(course, assignment)
    given = {standing.student: sheet.autograded_total(standing) for standing in sheet.standings}
    if wrong := [s for s, score in week.known.items() if abs(given[s] - score) > 1e-9]:
        raise CourseError(
            f"{len(wrong)} scores differ from the simulation's. {wrong[0]} got "
            f"{given[wrong[0]]:g}, and should have {week.known[wrong[0]]:g}."
        )
