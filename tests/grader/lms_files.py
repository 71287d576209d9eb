"""Downloads and class lists as each LMS writes them, and ways to look at what was collected."""

import csv
import zipfile

from tests.grader.small_course import as_bytes

CANVAS = """Student,ID,SIS Login ID,Section,ps1 (77),ps10 (78)
    Points Possible,,,,24.00,10.00
"Doe, Jane",101,jdoe,A,,9
"Doe, Jane",102,jdoe2,A,,8
"de la Peña, José",103,jpena,A,,
"King, Jr., Martin",104,mking,A,EX,
"""
MOODLE = """Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)
Participant 101,Jane Doe,jdoe@example.org,,24.00,-
Participant 102,Jane Doe,jdoe2@example.org,,24.00,-
Participant 103,José de la Peña,jpena@example.org,,24.00,-
Participant 104,Martin King,mking@example.org,,24.00,-
"""


def zipped(course, files, name="download.zip"):
    with zipfile.ZipFile(course.root / name, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, as_bytes(content))
    return name


def collect(course, files, *options):
    return course.run("collect", "ps1", zipped(course, files), *options)


def saved(course, name, text):
    (course.root / name).write_text(text, encoding="utf-8")
    return name


def due(course, *settings):
    """Due on 21 January 2020, in New York, at a tenth a day."""
    lines = ['timezone = "America/New_York"', "[ps1]", 'due = "2020-01-21 23:59"', *settings]
    if not any(line.startswith("penalty") for line in settings):
        lines.append("penalty_per_day = 10")
    saved(course, "deadlines.toml", "\n".join(lines))


def placed(course):
    """The notebook that counts, by student."""
    return {p.parts[-3]: p.read_bytes() for p in course.root.glob("submitted/*/ps1/*.ipynb")}


def exported(course, column):
    return {row["student"]: row[f"ps1 {column}"] for row in course.exported()}


def upload(course, template, *options):
    """The summary, and the rows of the file to upload."""
    saved(course, "lms.csv", template)
    summary = course.run("export", "ps1", "--lms-template", "lms.csv", "--to", "up.csv", *options)
    with (course.root / "up.csv").open(encoding="utf-8-sig", newline="") as file:
        return summary, list(csv.reader(file, delimiter=";" if ";" in template else ","))
