"""Make every file of the site."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from grader.course.course import Course
from grader.model.errors import CourseError
from grader.publish.bundled import bundled
from grader.publish.public import files_in, refuse_leaks
from grader.publish.site.assets import FOLDER
from grader.publish.site.book import HELPERS, book
from grader.publish.site.contents import (
    SETS,
    Links,
    in_order,
    is_page,
    notebook_in,
    page_of,
    part_of,
)
from grader.publish.site.downloads import downloads
from grader.publish.site.front import ANIMATION, front_page
from grader.publish.site.notes import NOTES, bound, chapter, cover
from grader.publish.site.pages import Page, guide_page, module_page, notebook_page
from grader.publish.site.prose import plain_text
from grader.publish.site.running import Cache, executed
from grader.release.generate import student_version

GUIDES = ("docs/students.md", "docs/data.md")
# Each runs a kernel, and then a browser.
MOST_AT_ONCE = 8
Progress = Callable[[int, int], None]


def site_files(
    course: Course,
    assignments: Sequence[str],
    address: str | None,
    browser: str | None,
    progress: Progress,
) -> dict[str, bytes]:
    """With no `browser` to print with, there is no PDF."""
    # A misspelt name is refused before minutes are spent.
    masters = [(name, master) for name in assignments for master in course.masters(name)]
    cache, files = Cache(course.root), _public_files(course.root)
    notebooks = [path for path in in_order(files) if path.endswith(".ipynb")]
    if not notebooks:
        raise CourseError(f"{course.root / 'course'} holds no notebook.")
    # The sets are verified while the notebooks run. Until then, links need only their names.
    files |= {f"release/{name}/{master.name}.ipynb": b"" for name, master in masters}
    links = Links(files)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE))
    try:
        progress(0, total := len(notebooks) + 1)
        running = [pool.submit(_run_page, path, links, cache, browser) for path in notebooks]
        files |= _sets(course, assignments)
        site = downloads(course, assignments, links, address)
        for done, finished in enumerate(as_completed(running), start=1):
            finished.result()
            progress(done, total)
    finally:
        pool.shutdown(cancel_futures=True)
    made = [each.result() for each in running]
    if browser:
        first = chapter(cover([page for page, _ in made]), cache.assets("cover"), browser)
        site[NOTES] = bound(first, [(page, pdf) for page, pdf in made if pdf])
    pages = _all_pages({page.path: page for page, _ in made}, links, cache)
    shown = {page_of(page.path): plain_text(page.html).encode() for page in pages}
    refuse_leaks(course, shown, "The site")
    site |= {path: files[path] for path in {*links.used, ANIMATION} & {*files} if not is_page(path)}
    front = front_page(pages, cache, site)
    return site | _assets(pages, cache) | book(front, pages)


def _public_files(root: Path) -> dict[str, bytes]:
    """What a handout holds, apart from the sets."""
    files = {f"course/{name}": data for name, data in files_in(root / "course").items()}
    files |= {f"helpers/{name}": data for name, data in files_in(HELPERS).items()}
    return files | {name: (bundled() / name).read_bytes() for name in (*GUIDES, ANIMATION)}


def _sets(course: Course, assignments: Sequence[str]) -> dict[str, bytes]:
    # Made afresh, since anyone may have typed answers into release/.
    return {
        f"release/{assignment}/{name}": data
        for assignment in assignments
        for name, data in student_version(course, assignment).items()
    }


def _run_page(
    path: str, links: Links, cache: Cache, browser: str | None
) -> tuple[Page, Path | None]:
    """A notebook's page, and its chapter of the PDF."""
    notebook, assets = (
        executed(notebook_in(path, links.files[path]), path, cache),
        cache.assets(path),
    )
    page = notebook_page(path, notebook, links, assets)
    if browser is None:
        return page, None
    return page, chapter(
        notebook_page(path, notebook, links, assets, on_paper=True), assets, browser
    )


def _all_pages(run: dict[str, Page], links: Links, cache: Cache) -> list[Page]:
    """Those that were run, the sets and the guides, and then each module that they link to."""

    def page(path: str) -> Page:
        data = links.files[path]
        if part_of(path) == SETS:
            return notebook_page(path, notebook_in(path, data), links, cache.assets(path))
        return run.get(path) or guide_page(path, data.decode(), links)

    pages = [page(path) for path in in_order(links.files)]
    modules = sorted(path for path in links.used if path.endswith(".py"))
    return [*pages, *(module_page(path, links.files[path].decode()) for path in modules)]


def _assets(pages: Sequence[Page], cache: Cache) -> dict[str, bytes]:
    paths = (path for page in pages for path in cache.assets(page.path).folder.glob("*"))
    return {f"{FOLDER}/{path.name}": path.read_bytes() for path in paths}
