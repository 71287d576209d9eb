"""What the site holds, and where a link into the course leads on it."""

import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit, urlunsplit

import nbformat
from nbformat import NotebookNode

from grader.model.errors import CourseError

TITLE = "Linear models, from loss functions to the kernel trick"
LECTURES, SETS, REFERENCE = "Lectures", "Problem sets", "Reference"
# A file belongs to the first part of the book whose pattern it matches.
PATTERNS = {
    r"course/glossary\.ipynb": REFERENCE,
    r"course/[^/]+\.ipynb": LECTURES,
    r"course/workshops/.+\.ipynb": "Workshops",
    r"course/primers/.+\.ipynb": "Primers",
    r"release/.+\.ipynb": SETS,
    r"course/.+\.ipynb|docs/.+\.md": REFERENCE,
}
PARTS = [LECTURES, "Workshops", "Primers", SETS, REFERENCE]


def part_of(path: str) -> str | None:
    return next((part for pattern, part in PATTERNS.items() if re.fullmatch(pattern, path)), None)


def in_order(paths: Collection[str]) -> list[str]:
    """Those that are pages of the book, in its order: ps2, ps10, then unnumbered ones."""

    def place(path: str) -> tuple[int, bool, str]:
        padded = re.sub(r"\d+", lambda number: number[0].zfill(6), path)
        return PARTS.index(part_of(path) or ""), padded == path, padded

    return sorted(filter(part_of, paths), key=place)


def page_of(path: str) -> str:
    return f"{posixpath.splitext(path)[0]}.html"


def safe_anchor(anchor: str) -> str:
    """Sphinx writes an anchor into its links as it is, where these characters would break them."""
    return re.sub('["%]', "", anchor)


def up_from(path: str) -> str:
    """The way from a page to the top of the site."""
    return "../" * path.count("/")


def notebook_in(path: str, data: bytes) -> NotebookNode:
    try:
        return nbformat.reads(data.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} cannot be read as a notebook: {error}") from None


@dataclass(frozen=True)
class Links:
    """`files` is all that may be public, by its path in the course. `used` is what was linked."""

    files: Mapping[str, bytes]
    used: set[str] = field(default_factory=set)

    def address(self, page: str, link: str) -> str | None:
        """Where a link on a page leads, from that page. None if the site does not hold it."""
        parts = urlsplit(link)
        if parts.scheme or parts.netloc:
            return link
        parts = parts._replace(fragment=safe_anchor(unquote(parts.fragment)))
        if not parts.path:
            return urlunsplit(parts)
        folder = posixpath.dirname(page)
        target = posixpath.normpath(posixpath.join(folder, unquote(parts.path)))
        if target not in self.files:
            return None
        self.used.add(target)
        shown = page_of(target) if is_page(target) else target
        return urlunsplit(parts._replace(path=quote(posixpath.relpath(shown, folder))))


def is_page(path: str) -> bool:
    return path.endswith(".py") or part_of(path) is not None
