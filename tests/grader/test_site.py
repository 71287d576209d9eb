"""The web edition's parts, with no kernel and no browser."""

import gzip
import json
from itertools import product
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from grader.commands import site as command
from grader.model.errors import CourseError
from grader.publish.site.ahead import reel
from grader.publish.site.ahead.dials import Dial, dials_of
from grader.publish.site.ahead.gestures import drags_of, within_reach
from grader.publish.site.ahead.grids import MOST_AT_FIRST, first_grids
from grader.publish.site.ahead.record import recorded
from grader.publish.site.assets import Assets
from grader.publish.site.contents import Links, in_order
from grader.publish.site.downloads import checked_address
from grader.publish.site.folder import refuse_foreign, save_site
from grader.publish.site.named import named_around, numbers_in
from grader.publish.site.pages import notebook_page
from grader.publish.site.prose import Heading
from helpers.demos import catalogue, kit
from tests.grader.small_course import SmallCourse

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("prose", "numbers"),
    [
        (r"At $\alpha = 0.25$, then 0.5.", {0.25, 0.5}),
        ("From $-3.4$ to −5", {-3.4, -5}),
        (r"$\lambda = 10^{-6}$, $10^3$ or $2 \times 10^{-3}$", {1e-6, 1e3, 2e-3}),
        (r"At 90% or $50\%$", {90, 0.9, 50, 0.5}),
        ("Three wrong answers in 2,000, or $1{,}500$", {3, 2000, 1500}),
        ("Degrees 3-5, and 1, 2", {3, 5, 1, 2}),
        ("[See $w_2$ and $R^2$](04_descent.ipynb#Part-7)", set()),
    ],
)
def test_the_numbers_that_prose_names(prose, numbers):
    assert numbers_in(prose) == numbers


def slider_dial(count, start=0):
    return Dial("x", "slider", "x", range(count), [], start)


@given(st.integers(1, 200).flatmap(lambda n: st.tuples(st.just(n), st.sets(st.integers(0, n - 1)))))
def test_filling_keeps_the_stops_and_can_reach_all_the_others(case):
    count, stops = case
    some = slider_dial(count).filled(stops, 10)
    assert stops <= some and len(some) == max(len(stops), min(count, 10))
    assert slider_dial(count).filled(stops, 1000) == set(range(count))


@given(st.integers(1, 12), st.sets(st.integers(0, 30), max_size=8))
def test_each_slider_reaches_what_is_named_and_no_grid_explodes(sliders, numbers):
    grids = first_grids([slider_dial(31, 7)] * sliders, [], numbers)
    assert all(len(grid.settings()) <= MOST_AT_FIRST for grid in grids)
    for n in range(sliders):
        assert any(grid.stops[n] >= numbers | {0, 7, 30} for grid in grids)


# Read from the lectures' Try and What to notice, apart from the code that finds them.
NAMED = [
    ("01", "tune_eta", {"pace": 1.4, "extra": 0.6, "b": 6}),
    ("02", "confident_error", {"confidence": 0.7, "wrong": 3}),
    ("04", "three_rates", {"c": 0.77, "step": 60}),
    ("04", "race", {"surface": "diagonal valley", "alpha": 1}),
    ("07", "tame", {"lam": 1e-6}),
    ("08", "coverage", {"n": 4, "level": 95, "table": "normal"}),
    ("10", "shape_the_sigmoid", {"w": 5, "b": -4}),
    ("11", "learn_the_species", {"lam": 1, "alpha": 0.5}),
]


@pytest.mark.parametrize(("lecture", "name", "setting"), NAMED, ids=[case[1] for case in NAMED])
def test_a_setting_that_a_lecture_names_has_a_frame(lecture, name, setting):
    cells = nbformat.read(next(ROOT.glob(f"course/{lecture}_*.ipynb")), 4).cells
    place = next(n for n, cell in enumerate(cells) if f"demos.{name}(" in cell.source)
    dials = dials_of(catalogue(f"lecture{lecture}")[f"lecture{lecture}.{name}"]())
    wanted = [d.values.index(setting[d.name]) if d.name in setting else d.start for d in dials]
    assert tuple(wanted) in first_grids(dials, [], named_around(cells, place))[0].settings()


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(ROOT.glob("course/[0-9]*.ipynb"))[1:], ids=lambda p: p.stem)
def test_every_combination_of_named_stops_has_a_frame(path):
    cells, module = nbformat.read(path, 4).cells, f"lecture{path.name[:2]}"
    for name, make in catalogue(module).items():
        call = f"demos.{name.partition('.')[2]}("
        places = [n for n, cell in enumerate(cells) if call in cell.source]
        if places and isinstance(demo := make(), kit.Demo):
            dials, numbers = dials_of(demo), named_around(cells, places[0])
            shown = [d.stops_at(numbers) if d.kind != "hidden" else set() for d in dials]
            named = product(*(s | {d.start} for s, d in zip(shown, dials, strict=True)))
            assert set(named) <= set(first_grids(dials, [], numbers)[0].settings()), name


def small_demo():
    figure, (axes,) = kit.panels(height=1)
    (line,) = axes.plot([], [], "o-", animated=True)
    axes.set(xlim=(0, 4), ylim=(-9, 9))

    def draw(w, b, flip):
        line.set_data([0, 1, 2], [b, b + w, (b + 2 * w) * (-1 if flip else 1)])
        return kit.Readout({"sum": w + b}, 'A note with },{ and "quotes".')

    controls = {"w": kit.slider("w", -2, 2, 1, 0.01), "b": kit.int_slider("b", -3, 3, 0)}
    controls |= {"flip": kit.toggle("flip"), "points": kit.Points(axes, [[1, 1]])}
    touch = [
        kit.Handle(axes, "the bias", y="b"),
        kit.Handle(axes, "the tip", at=lambda w, b: (1, w + b), to=lambda x, y, b: {"w": y - b}),
    ]
    return kit.Demo(figure, controls, draw, touch=touch, covered=True)


def test_a_reel_holds_the_kernels_own_frames_even_with_no_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(reel, "MOST_FRAMES", 1)
    shown = recorded(small_demo(), [-1.37, 2], Assets(tmp_path))
    saved = json.loads(gzip.decompress((tmp_path / shown["reel"]).read_bytes()))
    assert (
        shown["needs_python"] == ["the points"] and shown["hint"] == "Drag the bias. Drag the tip."
    )
    assert saved["covers"] == [[0, 0, 1, 1]]

    live, seen = small_demo(), set()
    live.reveal()
    dials = dials_of(live)
    for frame in saved["frames"]:
        values = {d.name: d.values[stop] for d, stop in zip(dials, frame["at"], strict=True)}
        text = saved["joint"].join(saved["pieces"][piece] for piece in frame["pieces"])
        assert text == live.set(**values).view.frame
        seen.add(tuple(values.values()))
    assert (-1.37, 2, True) in seen and len(seen) < 30


def test_a_gesture_is_followed_if_it_only_moves_controls():
    demo = small_demo()
    found = [(d.grip, d.moves, d.heeds, d.anchors) for d in drags_of(demo, dials_of(demo))]
    assert found == [(0, [1], [False, True], []), (1, [0], [False, True], [0])]


def test_no_frame_is_spent_on_a_place_outside_the_picture():
    figure, (axes,) = kit.panels(height=1)
    axes.set(xlim=(-1, 2))
    controls, touch = {"x": kit.Number(-8, 8, 0, 0.5)}, [kit.Click(axes, "it", "x")]
    demo = kit.Demo(figure, controls, lambda: kit.Readout({}), touch=touch)
    dial = within_reach(demo, *dials_of(demo))
    assert dial.values == [-1, -0.5, 0, 0.5, 1, 1.5, 2] and dial.start == 2


def page_from(tmp_path, *cells):
    files = dict.fromkeys(["course/glossary.ipynb", "helpers/losses.py", "course/a b.png"], b"")
    notebook = new_notebook(cells=list(cells))
    return notebook_page("course/primers/one.ipynb", notebook, Links(files), Assets(tmp_path))


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("[x](../glossary.ipynb#Log-loss)", '<a href="../glossary.html#Log-loss">x</a>'),
        ("[x](../../helpers/losses.py)", '<a href="../../helpers/losses.html">x</a>'),
        ("[x](../../release/ps2/ps2.ipynb)", "<p>x</p>"),
        ("[x](../../source/ps1/ps1.ipynb)", "<p>x</p>"),
        ("![x](../a%20b.png)", 'src="../a%20b.png"'),
        ("![x](https://example.org/a.png)", '<a href="https://example.org/a.png">Picture: x</a>'),
        (r"It costs \\$5, and `$a$` is code.", "It costs $5, and <code>$a$</code> is code."),
        ("<details><summary>Is $a<b$?</summary></details>", "<mo>&lt;</mo>"),
        ("$a_1 * b_1 * c$", "<msub><mi>b</mi><mn>1</mn></msub>"),
    ],
)
def test_markdown_on_a_page(tmp_path, markdown, html):
    assert html in page_from(tmp_path, new_markdown_cell(markdown)).html


def test_a_heading_keeps_jupyterlabs_anchor(tmp_path):
    page = page_from(tmp_path, new_markdown_cell("# One\n\n## Is $\\gamma$ *large*, or not?"))
    assert page.title.text == "One"
    assert Heading(2, "Is γ large, or not?", "Is-$\\gamma$-large,-or-not?") in page.blocks


def test_quotes_and_percent_signs_leave_an_anchor_and_the_links_to_it(tmp_path):
    page = page_from(tmp_path, new_markdown_cell('## A "95%" bar\n\n[x](#A-%2295%25%22-bar)'))
    assert Heading(2, 'A "95%" bar', "A-95-bar") in page.blocks and 'href="#A-95-bar"' in page.html


def test_printed_text_stays_text_and_names_no_path(tmp_path):
    warning = "/home/me/a.py:3: RuntimeWarning: <b>overflow</b>"
    cell = new_code_cell("f()", outputs=[new_output("stream", name="stderr", text=warning)])
    assert ">RuntimeWarning: &lt;b&gt;overflow" in page_from(tmp_path, cell).html


def test_a_picture_inside_an_output_gets_a_file_that_loads_late(tmp_path):
    html = '<img class="plot" src="data:image/svg+xml;base64,PHN2Zy8+" alt="A line">'
    cell = new_code_cell("f()", outputs=[new_output("display_data", {"text/html": html})])
    page, (file,) = page_from(tmp_path, cell), tmp_path.glob("*.svg")
    assert file.read_text() == "<svg/>"
    assert f'loading="lazy" src="../../assets/{file.name}" alt="A line"' in page.html


def test_pages_are_found_by_pattern_and_put_in_order():
    listed = ["course/02_b.ipynb", "course/14_a.ipynb", "course/workshops/03_w.ipynb"]
    listed += ["course/primers/p.ipynb", "release/ps2/ps2.ipynb", "release/ps10/ps10.ipynb"]
    listed += ["release/project/project.ipynb", "course/glossary.ipynb"]
    assert in_order([*sorted(listed), "course/data.csv", "helpers/linear.py"]) == listed


@pytest.mark.parametrize("typed", ["", "/", "/index.html", "/ "])
def test_an_address_names_a_folder(typed):
    assert checked_address(f"https://example.edu/ml{typed}") == "https://example.edu/ml/"


def test_a_later_build_removes_only_what_an_earlier_one_wrote(tmp_path):
    save_site(tmp_path, {"index.html": b"1", "release/ps2/ps2.html": b"2"})
    (tmp_path / "CNAME").write_text("mine")
    refuse_foreign(tmp_path)
    save_site(tmp_path, {"index.html": b"3"})
    left = {path.name: path.read_text() for path in tmp_path.rglob("[!.]*") if path.is_file()}
    assert left == {"index.html": "3", "CNAME": "mine"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--to", "mistakes"], "holds something other than this site"),
        (["--to", "course/site"], "Name another folder"),
        (["--address", "example.edu/ml"], "is not the address of a folder on the web"),
        (["ps9"], "No assignment is called ps9"),
        ([], "holds no notebook"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, arguments, words):
    course = SmallCourse(tmp_path)
    with pytest.raises(CourseError, match=words):
        course.run("site", *arguments)
    assert not (tmp_path / "site").exists()


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: name != "furo")
    with pytest.raises(CourseError, match=r"needs furo.*\[site\]"):
        SmallCourse(tmp_path).run("site")
