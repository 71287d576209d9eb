"""`exam`."""

from grader.commands.terminal import nearby, say
from grader.course.course import Course
from grader.gradebook.book import open_gradebook
from grader.gradebook.secret import course_secret
from grader.model.words import counted
from grader.publish.exam.papers import FOLDER, RECORD, draw_papers, save_papers
from grader.publish.exam.plan import read_plan
from grader.publish.printing import find_browser
from helpers.pencil import catalogue


def exam(course: Course, name: str, versions: int) -> None:
    plan, browser = read_plan(course.root, name), find_browser()
    with open_gradebook(course) as book:
        secret = course_secret(book)
    papers, folder = draw_papers(plan, secret, versions), course.root / FOLDER / plan.name
    if earlier := save_papers(folder, plan, papers, browser):
        say(f"The folder held other papers. They are now in {nearby(earlier)}.")
    questions = papers[0].questions
    minutes = sum(generator.minutes for generator, _ in questions)
    say(
        f"Wrote {counted(versions, 'version')}, paper and mark scheme, to {nearby(folder)}: "
        f"{counted(len(questions), 'question')}, {papers[0].marks} marks, about {minutes} minutes' "
        f"work. {RECORD} there lists the problems."
    )
    if minutes > plan.minutes:
        say(f"The paper allows only {plan.minutes} minutes.", "yellow")


def list_problems() -> None:
    for name, each in catalogue().items():
        size = f"{each.minutes:2} min {each(0).marks:2} marks"
        say(f"{name:40} {size}  {each.place:8} {each.kind:14} {each.title}")
