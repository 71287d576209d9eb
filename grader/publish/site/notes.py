"""The notes as one PDF. Each page is printed alone, and again only when it has changed."""

import io
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from bs4 import BeautifulSoup
from pygments.formatters import HtmlFormatter
from pypdf import PdfWriter

from grader.files.saving import save_file
from grader.publish.printing import printed
from grader.publish.site.assets import Assets, digest
from grader.publish.site.book import HELPERS
from grader.publish.site.contents import TITLE, part_of
from grader.publish.site.pages import Page
from grader.publish.site.prose import Heading
from grader.publish.site.templating import HERE, rendered

NOTES = "notes.pdf"


def chapter(page: Page, assets: Assets, browser: str) -> Path:
    """The PDF of a page that was made for paper. It is kept beside the page's assets."""
    font = (HELPERS / "pencil/static/maths.woff2").as_uri()
    styles = [
        (HERE / name).read_text("utf-8") for name in ("static/text.css", "templates/paper.css")
    ]
    style = "\n".join([*styles, HtmlFormatter().get_style_defs(".highlight")])
    base = f"{assets.folder.as_uri()}/"
    # Escaped for CSS, where it stands inside a string.
    footer = "".join(f"\\{ord(letter):x} " for letter in page.title.text)
    html = rendered(
        "paper", page=page, base=base, footer=footer, style=style.replace("maths.woff2", font)
    )
    path = assets.folder.with_name(f"{digest(html.encode())}.pdf")
    if not path.exists():
        for stale in path.parent.glob("*.pdf"):
            stale.unlink()
        save_file(path, printed(_for_paper(html), browser))
    return path


def cover(pages: Sequence[Page]) -> Page:
    parts = {part: list(titles) for part, titles in groupby(pages, lambda page: part_of(page.path))}
    return Page("cover", Heading(1, TITLE, "top"), [rendered("cover", parts=parts)])


def _for_paper(html: str) -> str:
    """Answers are unfolded, and links that would lead to the builder's disk become words."""
    soup = BeautifulSoup(html, "html.parser")
    for fold in soup.select("details"):
        fold["open"] = ""
    for link in soup.select("a[href]:not([href^=http], [href^=mailto])"):
        link.unwrap()
    return soup.decode()


def bound(cover: Path, chapters: Sequence[tuple[Page, Path]]) -> bytes:
    """One PDF, with a bookmark for each part and each chapter."""
    writer, parts = PdfWriter(), {}
    writer.append(cover)
    for page, path in chapters:
        first, part = len(writer.pages), part_of(page.path) or ""
        writer.append(path)
        if part not in parts:
            parts[part] = writer.add_outline_item(title=part, page_number=first)
        writer.add_outline_item(title=page.title.text, page_number=first, parent=parts[part])
    writer.add_metadata({"/Title": TITLE})
    writer.page_mode = "/UseOutlines"
    writer.write(pdf := io.BytesIO())
    return pdf.getvalue()
