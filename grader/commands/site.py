"""`site`."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from grader.commands.terminal import nearby, progress_bar, say
from grader.course.course import Course
from grader.model.errors import CourseError
from grader.model.words import counted
from grader.publish.printing import find_browser

EXTRA = ("bs4", "furo", "pypdf", "sphinx")


def site(course: Course, assignments: Sequence[str], to: Path, address: str | None) -> None:
    if missing := [name for name in EXTRA if not find_spec(name)]:
        raise CourseError(
            f"The site needs {' and '.join(missing)}. In the course's clone, install the extra: "
            'python -m pip install --editable ".[site]"'
        )
    from grader.publish.site.downloads import checked_address
    from grader.publish.site.edition import site_files
    from grader.publish.site.folder import refuse_foreign, save_site
    from grader.publish.site.running import Cache

    address = None if address is None else checked_address(address)
    if any(to.resolve().is_relative_to(course.root / name) for name in ("course", "source")):
        raise CourseError(f"The site is made from what lies around {to}. Name another folder.")
    refuse_foreign(to)
    browser, sets = _browser(), list(dict.fromkeys(assignments))
    with Cache(course.root).lock(), progress_bar("Running the notebooks") as progress:
        files = site_files(course, sets, address, browser, progress)
        save_site(to, files)
    pages, size = sum(name.endswith(".html") for name in files), sum(map(len, files.values()))
    say(
        f"Wrote {nearby(to)}: {counted(pages, 'page')}, {size / 1e6:.0f} MB, "
        f"with {', '.join(sets) or 'no problem set'}.\n"
        f'To look at it, run: python -m http.server --bind 127.0.0.1 --directory "{nearby(to)}"'
    )


def _browser() -> str | None:
    try:
        return find_browser()
    except CourseError as error:
        say(f"{error} The site will have no PDF.", "yellow")
        return None
