import csv
import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.course import Course
from grader.files.spreadsheets import write_table
from grader.lms.table import grade_table
from grader.lms.template import fill_template
from grader.lms.uploads import assignment_upload
from grader.model.attempt import Attempt
from grader.model.errors import CourseError
from grader.model.policy import Policy
from grader.model.standing import Sheet, Standing
from tests.grader.lms_files import collect, upload
from tests.grader.small_course import SmallCourse, needs_confinement


def rows_of(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


@pytest.fixture
def sheet(small):
    def standing(student, key, status, score, last="Example"):
        attempt = Attempt("", datetime(2027, 1, 1))
        return Standing(
            student, "=1+1", last, "", status, attempt=attempt, lms_keys=[key], score=score
        )

    standings = [
        standing("ada", "Canvas:101", "final", 7.5, "King, Jr."),
        standing("bob", "Canvas:102", "needs marking", None),
        standing("cy", "", "final", 12),
        standing("di", "Moodle:55", "final", 3, "Di"),
    ]
    return Sheet("ps1", Course.at(small.root).masters("ps1"), Policy(), standings)


def fill(sheet, tmp_path, text, column=None):
    (tmp_path / "lms.csv").write_text(text, encoding="utf-8")
    return fill_template(assignment_upload(sheet), tmp_path / "lms.csv", column)


def test_names_stay_in_their_columns_and_stay_text(sheet):
    header, ada, *_ = rows_of(grade_table([sheet]))
    row = dict(zip(header, ada, strict=True))
    assert (row["last name"], row["first name"], row["ps1 score"]) == ("King, Jr.", "'=1+1", "7.5")


def test_the_notes_carry_all_that_the_instructor_should_know(sheet):
    ada = sheet.standings[0]
    ada.problem, ada.holds, ada.notes, ada.marker_notes = "A.", ["B."], ["C."], ["D."]
    header, row, *_ = rows_of(grade_table([sheet]))
    assert row[header.index("ps1 notes")] == "A. B. C. D."


@given(st.text(st.sampled_from('=+-@\t\r\n ",;a1.'), max_size=8))
def test_any_text_comes_back_whole_and_is_never_a_formula(text):
    ((_, back),) = rows_of(write_table([["x", text]]))
    assert back in (text, f"'{text}")
    if back.strip().startswith(("=", "+", "-", "@")):
        assert set(back[1:]) <= set("1.,")


def test_only_final_marks_are_filled_in_and_the_files_own_style_is_kept(sheet, tmp_path):
    text = (
        "Student;ID;SIS Login ID;PS1 (9)\nPoints Possible;;;12,00\nA;101;;1\nB;102;;4\n=C;103;CY;"
    )
    done = fill(sheet, tmp_path, text)
    assert [row[3] for row in rows_of(done.data, ";")[2:]] == ["7,5", "12"]
    assert rows_of(done.data, ";")[-1][0] == "'=C"
    assert (done.not_listed, list(done.stale)) == (["di"], ["bob"])


def test_the_maximum_is_found_whatever_its_row_is_called(sheet, tmp_path):
    text = "Student,ID,ps1 (9)\n,,Manual Posting\nPuntos posibles,,24\nA,101.0,"
    assert rows_of(fill(sheet, tmp_path, text).data)[-1] == ["A", "101.0", "15"]


def test_a_worksheet_in_another_language_needs_only_its_column_named(sheet, tmp_path):
    text = 'ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in55,Di,,"100,00"\n'
    with pytest.raises(CourseError, match="--column"):
        fill(sheet, tmp_path, text)
    assert rows_of(fill(sheet, tmp_path, text, "Bewertung").data)[1][2] == "25"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Student,ID,Homework 1 (9)\nA,101,", "no columns for ps1"),
        ("Student,ID,ps1 (8),ps1 (9)\nA,101,,", "2 columns for ps1"),
        ("Student,ID,ps1\nA,999,", "No row of lms.csv matches"),
        ("Student,ID,ps1\nA,101,\nA,101,", "two rows for ada"),
        ("Student,ID,ps1\nA,1.01E+2,", "not a Canvas ID"),
        ('Student,ID,ps1\nPoints Possible,,"1,000"\nA,101,', "not one clear number"),
    ],
)
def test_an_unclear_template_is_refused(sheet, tmp_path, text, says):
    with pytest.raises(CourseError, match=says):
        fill(sheet, tmp_path, text)


def test_an_xlsx_template_gives_a_csv_upload(sheet, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Student", "ID", "ps1 (9)"], ["Points Possible", None, 24.0], ["King", 101]]:
        book.active.append(row)
    book.save(tmp_path / "lms.xlsx")
    done = fill_template(assignment_upload(sheet), tmp_path / "lms.xlsx")
    assert rows_of(done.data)[-1] == ["King", "101", "15"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """In each system, Ada has 10 of 12, and Bob's written answer waits for a marker."""
    course = SmallCourse(tmp_path_factory.mktemp("course"))
    ada, bob = course.work(), course.work(why="Mine.")
    collect(course, {"exada_101_1_ps1.ipynb": ada, "eybob_102_2_ps1.ipynb": bob})
    moodle = "{}_assignsubmission_file/ps1.ipynb"
    collect(course, {moodle.format("Ada Ex_5"): ada, moodle.format("Bob Ey_6"): bob})
    course.run("grade", "ps1")
    return course


@needs_confinement
def test_canvas_is_sent_our_final_marks_and_no_others(graded):
    summary, rows = upload(
        graded,
        """LastName,FirstName,ID,SIS Login ID,Section,Notes,Quiz (6),ps1 (7),Final Score
,,,,,,Manual Posting,,
    Points Possible,,,,,,5.00,8.00,(read only)
Ex,Ada,101,ada,"1,2",Sits in front,4.00,1.00,50.00
Ey,Bob,102,bob,A,,3.00,7.00,50.00
Ez,Cy,103,cy,A,,3.00,0.00,50.00
""",
    )
    assert rows == [
        ["LastName", "FirstName", "ID", "SIS Login ID", "Section", "ps1 (7)"],
        ["Points Possible", "", "", "", "", "8.00"],
        ["Ex", "Ada", "101", "ada", "1,2", "6.67"],
    ]
    assert "not final now (1):\n  eybob-102: 7.00 there, needs marking here" in summary
    assert "Canvas takes its own penalty" in summary


@needs_confinement
@pytest.mark.parametrize(("maximum", "mark"), [("100.000", "83.33"), ("100,000", "83,33")])
def test_moodle_is_sent_our_final_marks_and_no_others(graded, maximum, mark):
    summary, rows = upload(
        graded,
        f"""Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 5,Ada Ex,Submitted,,"{maximum}",-,An old comment
Participant 6,Bob Ey,Submitted,70,"{maximum}",-,
Checked on Monday,,,,,,
Total,,,70,200,,
""",
    )
    assert rows == [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
        ["Participant 5", "Ada Ex", mark, maximum, "-"],
    ]
    assert "Stale in Moodle" in summary and "Moodle skips any row that was graded there" in summary


def test_a_mark_that_moodle_would_skip_is_named(sheet, tmp_path):
    sheet.standings[3].score = 13
    text = "Identifier,Full name,Grade,Maximum Grade\nParticipant 55,Di,,12"
    assert fill(sheet, tmp_path, text).over_maximum == ["di"]


def test_ungraded_work_has_a_status_and_no_score_by_either_command(small):
    small.hand_in("ada", small.work())
    assert [(r["ps1 status"], r["ps1 score"]) for r in small.exported()] == [("not graded", "")]
    small.shell("nbgrader", "export", "--to", "stock.csv")
    assert (small.root / "stock.csv").read_bytes() == (small.root / "grades.csv").read_bytes()
