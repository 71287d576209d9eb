"""Load every page of a built site in Chromium, and list errors, dead links and outside requests.

python scripts/review_site.py site                     only the list
python scripts/review_site.py site PICTURES            also sheets of each page: desktop and phone
python scripts/review_site.py site PICTURES --dark 04  in the dark, and only pages named with 04
"""

import argparse
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser.lab import browser_page
from tests.browser.site import DESKTOP, PHONE, dead_links, pages_of, served, started, watch

# A long page is cut into columns, and this many stand side by side on a sheet.
COLUMN_HEIGHT, COLUMNS, GAP = 2400, {"desktop": 4, "phone": 8}, 12
FAULTS = """() => [
    ...document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [],
    ...[...document.querySelectorAll(".bad-formula, merror")].map(at => `TeX: ${at.textContent}`),
]"""
LOAD_PICTURES = """() => Promise.all([...document.images].filter(image => image.src).map(image => {
    image.loading = "eager";
    return image.decode();
}))"""


def load(page: Page, address: str) -> None:
    """With every picture loaded, and every demo started."""
    page.goto(address)
    for demo in page.locator(".demo").all():
        started(demo)
    page.evaluate(LOAD_PICTURES)
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")


def sheets(page: Page, width: str) -> Iterator[Image.Image]:
    whole: Image.Image = Image.open(io.BytesIO(page.screenshot(full_page=True)))
    if width == "desktop" and whole.height > COLUMN_HEIGHT:
        # Below the first screen, there is nothing beside the text.
        box = page.locator(".content").bounding_box()
        assert box
        whole = whole.crop((box["x"], 0, box["x"] + box["width"], whole.height))
    tops = range(0, whole.height, COLUMN_HEIGHT)
    for first in range(0, len(tops), COLUMNS[width]):
        shown = tops[first : first + COLUMNS[width]]
        size = len(shown) * (whole.width + GAP), min(COLUMN_HEIGHT, whole.height)
        sheet = Image.new("RGB", size, "grey")
        for column, top in enumerate(shown):
            sheet.paste(whole, (column * (whole.width + GAP), -top))
        yield sheet


def faults_of(site: Path, names: list[str], pictures: Path | None, dark: bool) -> Iterator[str]:
    with served(site) as (address, _), browser_page() as page:
        heard = watch(page, address)
        page.emulate_media(color_scheme="dark" if dark else "light")
        for name in names:
            load(page, address + name)
            for width, size in {"desktop": DESKTOP, "phone": PHONE}.items():
                page.set_viewport_size(size)
                # The theme slides its side bars away.
                page.wait_for_timeout(400)
                yield from (
                    f"{name}, {width}: {fault}" for fault in [*heard, *page.evaluate(FAULTS)]
                )
                heard.clear()
                if pictures:
                    pictures.mkdir(parents=True, exist_ok=True)
                    stem = f"{name.removesuffix('.html').replace('/', '-')}-{width}{'-dark' * dark}"
                    for number, sheet in enumerate(sheets(page, width), start=1):
                        sheet.save(pictures / f"{stem}-{number}.png", compress_level=1)


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("pictures", type=Path, nargs="?")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("only", nargs="*")
    given = parser.parse_intermixed_args()
    names = [name for name in pages_of(given.site) if any(w in name for w in given.only or [""])]
    faults = [*dead_links(given.site), *faults_of(given.site, names, given.pictures, given.dark)]
    print(*faults, f"{len(names)} pages, {len(faults)} faults", sep="\n")
    return int(bool(faults) or not names)


if __name__ == "__main__":
    sys.exit(main())
