import csv
import io
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.course import Course
from grader.files.spreadsheets import write_table
from grader.lms.table import grade_table
from grader.lms.template import fill_template
from grader.model.attempt import Attempt
from grader.model.errors import CourseError
from grader.model.policy import Policy
from grader.model.standing import Sheet, Standing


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
        standing("di", "Moodle:55", "final", 3),
    ]
    return Sheet("ps1", Course.at(small.root).masters("ps1"), Policy(), standings)


def fill(sheet, tmp_path, text, column=None):
    (tmp_path / "lms.csv").write_text(text, encoding="utf-8")
    return fill_template(sheet, tmp_path / "lms.csv", column)


def test_names_stay_in_their_columns_and_stay_text(sheet):
    header, ada, *_ = rows_of(grade_table([sheet]))
    row = dict(zip(header, ada, strict=True))
    assert (row["last name"], row["first name"], row["ps1 score"]) == ("King, Jr.", "'=1+1", "7.5")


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
    assert [row[3] for row in rows_of(done.data, ";")[2:]] == ["7,5", "4", "12"]
    assert rows_of(done.data, ";")[-1][0] == "'=C"
    assert done.not_listed == ["di"]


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


def test_ungraded_work_has_a_status_and_no_score_by_either_command(small):
    small.hand_in("ada", small.work())
    assert [(r["ps1 status"], r["ps1 score"]) for r in small.exported()] == [("not graded", "")]
    small.shell("nbgrader", "export", "--to", "stock.csv")
    assert (small.root / "stock.csv").read_bytes() == (small.root / "grades.csv").read_bytes()
