"""The landing page."""

from collections.abc import Collection, Sequence
from urllib.parse import quote

from grader.publish.site.assets import FOLDER
from grader.publish.site.contents import LECTURES, PARTS, TITLE, page_of, part_of
from grader.publish.site.downloads import HANDOUT
from grader.publish.site.notes import NOTES
from grader.publish.site.pages import Page
from grader.publish.site.prose import Block, Heading
from grader.publish.site.running import Cache
from grader.publish.site.templating import rendered

THUMBNAIL_WIDTH = 640
ANIMATION = "docs/gradient-descent.gif"


def front_page(pages: Sequence[Page], cache: Cache, files: Collection[str]) -> Page:
    """`files` are the names of the site's other files."""
    first = next((page for page in pages if part_of(page.path) == LECTURES), pages[0])
    values = {
        "start": quote(page_of(first.path)),
        "animation": ANIMATION if ANIMATION in files else "",
        "notes": NOTES if NOTES in files else "",
        "handout": HANDOUT,
        "wheel": next(name for name in files if name.endswith(".whl")),
    }
    blocks: list[Block] = [rendered("welcome", **values)]
    blocks += [Heading(2, "Run the code", "Run-the-code"), rendered("run_the_code", **values)]
    listed: list[Block] = []
    for part in PARTS:
        if cards := [_card(page, cache) for page in pages if part_of(page.path) == part]:
            listed += [Heading(2, part, part.replace(" ", "-"))]
            listed += [rendered("cards", cards=cards, with_pictures=part == LECTURES)]
    # The lectures' pictures come before the instructions.
    blocks[1:1] = listed[:2]
    return Page("index", Heading(1, TITLE, "top"), [*blocks, *listed[2:]])


def _card(page: Page, cache: Cache) -> dict[str, str]:
    picture = ""
    if page.picture and part_of(page.path) == LECTURES:
        name = cache.assets(page.path).thumbnail(page.picture, THUMBNAIL_WIDTH).name
        picture = f"{FOLDER}/{name}"
    return {"address": quote(page_of(page.path)), "title": page.title.text, "picture": picture}
