"""Run a workshop or a primer in JupyterLab, and photograph it with every step unfolded.

python scripts/review_notebook.py FOLDER course/workshops/03_fitting_a_line.ipynb ...
"""

import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from benchmarks.harness import scratch_course  # noqa: E402
from tests.browser.lab import browser_page, open_notebook, run_all, running_lab  # noqa: E402

WIDTH, HEIGHT, SHEET = 1200, 4000, 1400
UNFOLD = """() => {
    document.querySelectorAll(".jp-Notebook details").forEach(fold => fold.open = true);
    document.querySelectorAll(".pencil-steps > li").forEach(step => step.hidden = false);
}"""


def photograph(page: Page, stem: Path) -> None:
    """The window grows to hold the notebook, since JupyterLab draws only what is in view."""
    notebook, height = page.locator(".jp-WindowedPanel-viewport:visible"), 0
    while height < (height := notebook.evaluate("cells => cells.offsetHeight")):
        page.set_viewport_size({"width": WIDTH, "height": height + HEIGHT})
        page.evaluate(UNFOLD)
        page.wait_for_timeout(700)
    notebook.screenshot(path=(whole := stem.with_suffix(".png")))
    with Image.open(whole) as picture:
        for number, top in enumerate(range(0, picture.height, SHEET), start=1):
            sheet = picture.crop((0, top, picture.width, min(top + SHEET, picture.height)))
            sheet.save(path := f"{stem}-{number:02}.png")
            print(path)
    whole.unlink()


def main(folder: Path, *notebooks: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_course() as root, running_lab(root) as address:
        for notebook in notebooks:
            # Autosave must not write outputs into the real one.
            shutil.copy(notebook, root / notebook.name)
            with browser_page(WIDTH, HEIGHT) as page:
                open_notebook(page, address(f"lab/tree/{notebook.name}"))
                page.evaluate("jupyterapp.shell.collapseLeft()")
                run_all(page)
                photograph(page, folder / notebook.stem)
                page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
