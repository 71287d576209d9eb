"""Marks from outside, in spreadsheets as people save them."""

import openpyxl
import pytest

from grader.lms.find_student import StudentFinder
from grader.lms.outside import read_outside
from grader.model.errors import CourseError
from grader.model.person import Person
from grader.model.policy import Policy
from grader.model.term import Outside, Part
from tests.grader.lms_files import saved
from tests.grader.term_course import TermCourse

PEOPLE = [
    Person("ada", "Ada", "Ex", "ada@example.org", "101"),
    Person("0042", "José", "de la Peña"),
    Person("jd1", "Jane", "Doe"),
    Person("jd2", "Jane", "Doe"),
]


def read(path, text=None, **options):
    if text is not None:
        (path := path / "exam.csv").write_text(text, encoding="utf-8")
    part = Part("exam", Policy(), outside=Outside(path, 60, **options))
    marks = read_outside(part, StudentFinder(PEOPLE, {"0042": ["102"]}))
    found = {s: e.state if e.percent is None else e.percent for s, e in marks.entries.items()}
    return found, marks.unmatched


@pytest.mark.parametrize(
    "text",
    [
        "id,mark\nada,45\n0042,22.5",
        "Final exam\n\nStudent ID;Points\n ADA ;45,0\n\n42;22,5\nAverage;33,75",
        "Email\tUsername\tExam (out of 60)\nAda@Example.org\t\t45/60\n\t42.0\t22.5 / 60",
        'Name,Q1,Q2,Total,Grade\n"Ex, Ada",40,5,45,B\nJose de la Pena,20,2.5,22.5,F',
        "Surname,First name,Score (%)\nEx,Ada,75\nde la Peña,José,37.5%",
        'Student,ID,Quiz (1),Exam (2)\nPoints Possible,,5,60.00\n"Ex, Ada",101,1,45\n,102,1,22.5',
        "id,email,name,mark\nada,ada@example.org,Ада,45\n42,,,22.5",
        "student,Paper\nada,45\nada,45\n0042,22.5\njd1,\njd2,-",
    ],
)
def test_every_clear_sheet_gives_the_same_marks(tmp_path, text):
    assert read(tmp_path, text) == ({"ada": 75, "0042": 37.5}, [])


def test_a_workbook_gives_what_its_cells_show(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Exam"], [], ["ID", "Mark"], ["ada", 0.75], [42, 22.5], ["jd1", "Absent"]]:
        book.active.append(row)
    book.active.append(["jd2", "EX"])
    book.active["B4"].number_format = "0.0%"
    book.save(tmp_path / "exam.xlsx")
    assert read(tmp_path / "exam.xlsx")[0] == {"ada": 75, "0042": 37.5, "jd1": 0, "jd2": "excused"}


def test_a_row_that_could_be_anothers_is_listed_and_gives_nobody_a_mark(tmp_path):
    text = "id,name,email,mark\n,Jane Doe,,1\nada,Jane Doe,,2\nzed,,,3\n,Ada Ex,ax@example.org,4"
    found, unmatched = read(tmp_path, text)
    assert (found, len(unmatched)) == ({}, 4)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("id,Q1,Q2\nada,1,2", "say which column"),
        ("id,Score,Grade\nada,45,B", "say which column"),
        ("id,mark\nada,455", "455 is over the 60"),
        ("id,mark\nada,B+", r'ada: "B\+" is not a mark'),
        ("id,mark\nada,-3", "is not a mark"),
        ("id,mark\nada,7/10", "out of 10, but"),
        ("id,Mark /50\nada,7", "out of 50, but"),
        ("id,mark\nada,1\nADA,2", "two different marks for ada"),
        ("ada,45", "no header row"),
    ],
)
def test_an_unclear_sheet_is_refused_with_the_cause(tmp_path, text, says):
    with pytest.raises(CourseError, match=says):
        read(tmp_path, text)


def test_a_column_can_be_named_and_extra_credit_allowed(tmp_path):
    assert read(tmp_path, "id,Q1,Q2\nada,1,63", column="q2", extra_credit=3)[0] == {"ada": 105}


def test_an_exam_counts_by_its_weight_is_not_dropped_and_an_empty_cell_is_no_0(tmp_path):
    term = TermCourse(tmp_path / "course")
    term.marked("ps1", ada=10, bo=10)
    rules = ["term.drop_lowest = 1", "[exam]", 'marks = "exam.csv"', "out_of = 60", "weight = 3"]
    term.rules(*rules, 'due = "2999-01-01"', due={})
    assert term.totals() == {"ada": "100", "bo": "100"}
    term.rules(*rules, due={})
    assert term.column("course notes")["ada"] == "Waits for exam: there is no exam.csv."
    saved(term, "exam.csv", "id,mark\nada,30\nbo,\nboo,60")
    assert term.totals() == {"ada": "62.5", "bo": ""}
    assert "no one student (1):\n  boo: 60" in term.run("export")
    assert "would overwrite exam.csv" in term.refusal("export", "--to", "exam.csv")
    saved(term, "lms.csv", "Student,ID,SIS Login ID,Exam (1)\nPoints Possible,,,10\nA,1,ada,")
    term.run("export", "exam", "--lms-template", "lms.csv", "--to", "up.csv")
    assert (term.root / "up.csv").read_text().split()[-1] == "A,1,ada,5"
