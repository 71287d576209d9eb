"""Class lists as instructors save them, and as each LMS exports them."""

import openpyxl
import pytest

from grader.files import workbooks
from grader.lms.roster import read_roster
from grader.model.errors import CourseError
from grader.model.person import Person
from tests.grader.lms_files import MOODLE, collect, placed, saved, zipped

TEST_STUDENT = "3f" * 20


@pytest.mark.parametrize(
    "text",
    [
        'id,first name,last name\nada,Ada,"King, Jr."\nbob,Bob,Peña\n',
        "\ufeffClass list\n\nLAST_NAME;First Name;ID\r\nKing, Jr.;Ada; ADA \r\n;;\r\nPeña;Bob;bob",
        "Username\tName\nada\tKing, Jr., Ada\nbob\tBob\xa0Peña\n",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "roster.csv").write_bytes(text.encode())
    expected = [Person("ada", "Ada", "King, Jr."), Person("bob", "Bob", "Peña")]
    assert read_roster(tmp_path / "roster.csv").people == expected


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"id,name\nada,King, Jr.\n", "does not fit the header"),
        (b"id,name\nada,A\nAda,B\n", "two rows have the id ada"),
        (b"id,name\n,Ada King\n", "Ada King has no id"),
        (b"name,email,id\nAda King,,\n", "Ada King has no id"),
        (b"who,what\nada,A\n", "no header row"),
        ("id,name\nada,Peña\n".encode("cp1252"), "CSV UTF-8"),
    ],
)
def test_an_unclear_roster_is_refused(tmp_path, data, says):
    (tmp_path / "roster.csv").write_bytes(data)
    with pytest.raises(CourseError, match=says):
        read_roster(tmp_path / "roster.csv")


@pytest.mark.parametrize(
    "text",
    [
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,ps1 (7)\n,,,,,,Manual Posting\n"
        "    Points Possible,,,,,,24.00\nDoe,Jane,101,s1,jdoe,A,\nRoe,Jo,102,s2,jroe,A,\n"
        f"Student,Test,999,,{TEST_STUDENT},A,\n",
        'Student,ID,SIS Login ID,Section,ps1 (7)\n    Mögliche Punkte,,,,"24,00"\n'
        f'"Doe, Jane",101,jdoe,A,\n"Roe, Jo",102,jroe,A,\nTestteilnehmer,999,{TEST_STUDENT},A,\n',
    ],
    ids=["names apart", "translated"],
)
def test_a_canvas_gradebook_lists_its_students_and_nothing_else(small, text):
    saved(small, "roster.csv", text)
    assert "Missing (1):\n  jroe\n" in collect(small, {"doejane_101_5_ps1.ipynb": b"{}"})
    assert [standing.name for standing in small.standings().values()] == ["Jane Doe", "Jo Roe"]


@pytest.mark.parametrize("row", ["Total,,,,96.00,", ",Total:,,,,", "Total: 4 students"])
def test_a_total_under_a_roster_is_no_student(small, row):
    saved(small, "roster.csv", MOODLE + row)
    assert "Missing (3)" in collect(small, {"Martin King_104_assignsubmission_file/a.ipynb": b"{}"})


def workbook(course, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    sheet["A4"].number_format = "00000"
    book.save(course.root / "roster.xlsx")


def test_an_xlsx_roster_is_read_as_it_shows(small):
    rows = [["Class list"], [], ["Student ID", "Name"], [123, "Ada King"], [456.0, "Peña, Bob"]]
    workbook(small, [["Notes"]], rows)
    assert "Missing (1):\n  456" in collect(small, {"ps1 - Ada King.ipynb": b"{}"})
    assert (list(placed(small)), small.standings()["456"].name) == (["00123"], "Bob Peña")


def test_an_unclear_xlsx_roster_is_refused(small, monkeypatch):
    def refusal():
        return small.refusal("collect", "ps1", zipped(small, {"ada.ipynb": b"{}"}))

    workbook(small, [["id"], ["ada"]], [["id"], ["bob"]])
    assert "a list on each of the sheets" in refusal()
    monkeypatch.setattr(workbooks, "MAX_CELLS", 2)
    assert "more than the limit" in refusal()
    saved(small, "roster.xlsx", "id\nada\n")
    assert "not a whole .xlsx file" in refusal()
