"""What students take away from the site: notebooks that work alone, the wheel and the handout."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, urljoin

from grader.course.course import Course
from grader.model.errors import CourseError
from grader.publish.handout import handout_zip
from grader.publish.lone import lone_notebook
from grader.publish.site.contents import SETS, Links, part_of
from grader.publish.wheel import student_wheel

HANDOUT = "handout.zip"
# static/download.js puts the site's own address in place of this one.
UNKNOWN_ADDRESS = "https://download-this-notebook-from-its-page.invalid/"


def checked_address(address: str) -> str:
    """The address of the site's folder, with a slash at its end."""
    if not re.fullmatch(r"https?://[\w.:-]+(/[^?#]*)?", address := address.strip(), re.IGNORECASE):
        raise CourseError(
            f'"{address}" is not the address of a folder on the web, such as '
            "https://example.edu/linear-models/."
        )
    return address.removesuffix("index.html").rstrip("/") + "/"


def downloads(
    course: Course, assignments: Sequence[str], links: Links, address: str | None
) -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        wheel = student_wheel(Path(scratch))
        files = {wheel.name: wheel.read_bytes(), HANDOUT: handout_zip(course, assignments)}
    return files | dict(_lone_notebooks(links, address, wheel.name))


def _lone_notebooks(links: Links, address: str | None, wheel: str) -> Iterator[tuple[str, bytes]]:
    top = address or UNKNOWN_ADDRESS

    def on_the_web(page: str, link: str) -> str | None:
        found = links.address(page, link)
        return found and urljoin(top + quote(page), found)

    for path, data in links.files.items():
        if path.endswith(".ipynb") and part_of(path):
            beside = _side_files(path, data, links.files)
            yield path, lone_notebook(data, top + wheel, partial(on_the_web, path), beside)


def _side_files(path: str, notebook: bytes, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """All of a set's files. Of those beside a lecture, only the ones that it names."""
    folder = f"{posixpath.dirname(path)}/"
    beside = {
        name.removeprefix(folder): data
        for name, data in files.items()
        if name.startswith(folder) and not name.endswith(".ipynb")
    }
    is_set = part_of(path) == SETS
    return {name: data for name, data in beside.items() if is_set or name.encode() in notebook}
