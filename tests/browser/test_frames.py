"""A vector frame, as Chromium paints it with no kernel, is matplotlib's own drawing."""

import base64
import io

import numpy as np
import pytest
from ipywidgets import Dropdown
from matplotlib.patches import Circle
from PIL import Image
from scipy.ndimage import uniform_filter

from helpers.demos import catalogue, kit
from helpers.demos.kit.controls import Player
from helpers.demos.kit.view import View
from tests.browser.lab import browser_page

# No colour, averaged over any square of this many pixels (of 1,920 across), may be further out
# than this share of its range. That allows for matplotlib's snapping of marks to whole pixels.
SQUARE, TOLERANCE = 12, 0.2
DEMOS = [name for name, make in catalogue().items() if make.__annotations__["return"] is kit.Demo]
LOAD = """async script => {
    window.kit = await import(URL.createObjectURL(new Blob([script], {type: "text/javascript"})));
}"""
SHOW = """async ([scene, frame]) => {
    const box = document.querySelector(".demo-view");
    box.replaceChildren();
    const view = kit.mount(box);
    const painted = new Promise(done => box.addEventListener("demo-painted", done));
    view.setScene(JSON.parse(scene));
    await view.show(JSON.parse(frame));
    await painted;
    const {x, y, width, height} = box.querySelector(".demo-stage").getBoundingClientRect();
    return {x, y, width, height, scale: 1};
}"""


@pytest.fixture(scope="module")
def painted():
    with browser_page(1920, 1100) as page:
        page.set_content('<body style="margin: 0"><div class="demo-view">')
        page.add_style_tag(content=View._css + ".demo-knob {display: none}")
        page.evaluate(LOAD, View._esm)
        chromium = page.context.new_cdp_session(page)

        def paint(scene, frame):
            options = {"clip": page.evaluate(SHOW, [scene, frame]), "optimizeForSpeed": True}
            return base64.b64decode(chromium.send("Page.captureScreenshot", options)["data"])

        yield paint


def difference(png, other):
    a, b = (np.asarray(Image.open(io.BytesIO(p)).convert("RGB"), np.float32) for p in (png, other))
    assert abs(len(a) - len(b)) <= 1
    rows = min(len(a), len(b))
    return np.abs(uniform_filter(a[:rows] - b[:rows], (SQUARE, SQUARE, 1))).max() / 255


@pytest.mark.parametrize("name", DEMOS)
def test_each_demo_is_painted_as_matplotlib_draws_it(name, painted):
    demo = catalogue()[name]()
    players = {k: 2 * c.max // 3 for k, c in demo.controls.items() if isinstance(c, Player)}
    menus = {k: c.options[-1] for k, c in demo.controls.items() if isinstance(c, Dropdown)}
    demo.set(**players, **menus).reveal()
    assert difference(painted(demo.view.scene, demo.view.frame), demo.still()) < TOLERANCE


@pytest.fixture(scope="module")
def sampler():
    """One of every kind of mark."""
    figure, (flat, grid, round_) = kit.panels(3)
    moving = {"animated": True}
    flat.plot([-9, 0.5, np.nan, 0.6, 1e30], [0, 0.5, 0, 0.2, 1e29], "--", label="dashes", **moving)
    flat.plot([0.1], [0.9], "o", **moving)
    flat.plot([0, 1], [0.62, 0.62], color=kit.INK, linewidth=1.2, **moving)
    flat.text(0.2, 0.7, r"$\alpha^2$ text", rotation=20, weight="bold", **moving)
    flat.bar([0.8], [0.3], 0.2, hatch="//", **moving)
    flat.legend(loc="lower left", frameon=True, framealpha=1)
    flat.axis((0, 1, 0, 1))
    grid.imshow(np.eye(3), extent=(0, 3, 4, 7), aspect="auto", **moving)
    grid.pcolormesh(np.arange(9).reshape(3, 3), **moving)
    grid.scatter([1, 2], [3.5, 3.5], [90, 200], [kit.RED, kit.GREEN], **moving)
    grid.axis((0, 3, 7, 0))
    (wide,) = round_.plot([0, 1], [0, 1], linewidth=30, **moving)
    wide.set_clip_path(Circle((0.5, 0.5), 0.2, transform=round_.transData))
    round_.plot([0, 1], [1, 0], color=kit.ORANGE, linewidth=12, zorder=4)
    return kit.Demo(figure, {}, lambda: kit.Readout({}))


def test_text_images_clipping_and_stacking_are_right(sampler, painted):
    assert difference(painted(sampler.view.scene, sampler.view.frame), sampler.still()) < TOLERANCE


@pytest.mark.parametrize("panel", range(3))
def test_the_tolerance_catches_any_one_missing_artist(sampler, painted, panel):
    whole = painted(sampler.view.scene, sampler.view.frame)
    for artist in sampler.figure.axes[panel].findobj(lambda artist: artist.get_animated()):
        if artist in sampler.figure.axes[panel].get_children():
            artist.set_visible(False)
            without = sampler.still()
            artist.set_visible(True)
            assert difference(whole, without) > TOLERANCE, artist
