"""`similar`."""

import json
from collections.abc import Callable
from dataclasses import replace

from grader.commands.terminal import listing, nearby, progress_bar, say
from grader.course.course import Course
from grader.files.submitted import read_submission
from grader.lms.roster import course_roster
from grader.model.errors import CourseError
from grader.model.master import Master
from grader.model.submission import joined
from grader.model.words import counted
from grader.pages.similar import write_similar
from grader.similarity.compare import Findings, compare
from grader.similarity.papers import Paper, paper_of


def similar(course: Course, assignment: str) -> list[Findings]:
    masters = course.graded_masters(assignment)
    if not course.students(assignment):
        raise CourseError(f"There is no submission of {assignment}. Collect it first.")
    with progress_bar("Reading the work") as progress:
        findings = [_findings(course, master, progress) for master in masters]
    path = write_similar(course, assignment, findings)
    pairs = [pair for found in findings for pair in found.pairs if pair.is_match]
    published = [pair.first.author for found in findings for pair in found.published]
    matches = counted(sum(found.matches for found in findings), "matching pair")
    say(f"Wrote {nearby(path)}: {matches}, and {len(published):,} like the published answers.")
    listing("The strongest pairs", [f"{p.first.author} and {p.second.author}" for p in pairs])
    listing("Like the published answers", published)
    return findings


def _findings(course: Course, master: Master, progress: Callable[[int, int], None]) -> Findings:
    students = course.students(master.assignment)
    groups = {row.person.id: row.group for row in course_roster(course.root, None, []).rows}
    # What a group handed in together is one paper.
    papers: dict[tuple[str, str], Paper] = {}
    for done, student in enumerate(students, start=1):
        submission = read_submission(course.folder("submitted", master.assignment, student))
        group = groups.get(student, "")
        key = (group, submission.digest) if group else ("", student)
        if key in papers:
            papers[key] = replace(papers[key], author=f"{papers[key].author} + {student}")
        else:
            papers[key] = paper_of(master, student, submission)
        progress(done, len(students))
    lectures = [json.loads(path.read_bytes()) for path in (course.root / "course").glob("*.ipynb")]
    given = [joined(cell["source"]) for lecture in lectures for cell in lecture["cells"]]
    return compare(master, course.variants(master), list(papers.values()), given)
