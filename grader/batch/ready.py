"""A master as this course grades by it."""

from grader.course.course import Course
from grader.gradebook.book import open_gradebook
from grader.gradebook.secret import course_secret
from grader.grading.draws import with_drawn_cases
from grader.model.master import Master


def with_own_inputs(course: Course, master: Master) -> Master:
    with open_gradebook(course) as book:
        secret = course_secret(book)
    return with_drawn_cases(master, course.generators(master), course.variants(master), secret)
