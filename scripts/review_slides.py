"""Photograph every slide of a deck at 1280x720, and list those that are too full.

python scripts/review_slides.py 02 FOLDER     NN-01.png ..., NN-sheet-1.png ..., with live demos
python scripts/review_slides.py 02            only the list, which is quicker
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from grader.publish.present import deck_for  # noqa: E402
from tests.browser.lab import browser_page  # noqa: E402
from tests.browser.presenter import faults_of, presenting, stage_faults  # noqa: E402

COLUMNS, ROWS, THUMBNAIL, MARGIN = 3, 4, (640, 360), 8


def photograph(page: Page, lecture: str, folder: Path) -> Iterator[Path]:
    """Each slide with all its lines showing. A demo is live, under its last cue."""
    with presenting(ROOT, lecture) as (address, _):
        page.goto(address)
        page.wait_for_function("window.Reveal?.isReady()")
        for number in range(page.locator("section").count()):
            page.evaluate("number => Reveal.slide(number, 0, 99)", number)
            if page.locator('.present[data-kind="demo"]').count():
                for fault in stage_faults(page):
                    print(f"slide {number + 1}: {fault}")
                page.wait_for_timeout(300)
            path = folder / f"{lecture}-{number + 1:02}.png"
            page.screenshot(path=path)
            yield path


def contact_sheet(pictures: list[Path]) -> Image.Image:
    width, height = (side + MARGIN for side in THUMBNAIL)
    sheet = Image.new("RGB", (COLUMNS * width, ROWS * height), "grey")
    for number, picture in enumerate(pictures):
        row, column = divmod(number, COLUMNS)
        sheet.paste(Image.open(picture).resize(THUMBNAIL), (column * width, row * height))
    return sheet


def save_pictures(page: Page, lecture: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob(f"{lecture}-*.png"):
        stale.unlink()
    pictures, size = list(photograph(page, lecture, folder)), COLUMNS * ROWS
    for number, start in enumerate(range(0, len(pictures), size), start=1):
        contact_sheet(pictures[start : start + size]).save(folder / f"{lecture}-sheet-{number}.png")


def main(lecture: str, folder: str = "") -> int:
    html = "" if folder else deck_for(ROOT, lecture).page()
    with browser_page(1280, 720) as page:
        if folder:
            save_pictures(page, lecture, Path(folder))
        else:
            page.set_content(html)
        faults = faults_of(page)
        print(*faults, f"{page.locator('section').count()} slides, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
