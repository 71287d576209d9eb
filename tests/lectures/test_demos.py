"""What holds for every demo and figure in the course."""

import itertools
import json
import logging
import re

import pytest
from ipywidgets import SelectionSlider
from matplotlib.text import Text

from helpers.demos import catalogue
from helpers.demos.kit import Demo, Paint, Picture, Points, PointSet, panels

pytestmark = pytest.mark.filterwarnings("error")
every_demo = pytest.mark.parametrize("name", catalogue())


def picture(demo):
    return demo.view.scene, str(json.loads(demo.view.frame)["marks"])


def extremes(control):
    if isinstance(control, Points):
        return [control.value, PointSet(control.value.X[:1], control.value.y[:1])]
    if isinstance(control, Paint):
        return [control.value * 0, control.value * 0 + 1]
    if isinstance(control, SelectionSlider):
        return [control.options[0][1], control.options[-1][1]]
    if hasattr(control, "options"):
        return list(control.options)
    if isinstance(control.value, bool):
        return [False, True]
    return [control.min, control.max]


def needs_a_label(axis):
    """Ticks that are numbers do. Ticks that are words, such as species, name themselves."""
    ticks = [tick.get_text() for tick in axis.get_ticklabels() if tick.get_text()]
    words = [re.search(r"[^\W\d]{2}", re.sub(r"\\[a-z]+", "", tick)) for tick in ticks]
    return axis.axes.axison and axis.get_visible() and bool(ticks) and not any(words)


def unlabelled_axes(figure):
    """(panel, "x" or "y") for each scale with no label, on it or on an axis that it shares."""
    return [
        (panel, name)
        for panel, axes in enumerate(figure.axes)
        for name, shared in [("x", axes.get_shared_x_axes()), ("y", axes.get_shared_y_axes())]
        if needs_a_label(getattr(axes, f"{name}axis"))
        and not any(getattr(other, f"get_{name}label")() for other in shared.get_siblings(axes))
    ]


def test_one_label_does_not_pass_a_whole_figure():
    figure, (labelled, sharing, bars) = panels(3)
    labelled.set(xlabel="km", ylabel="minutes")
    sharing.sharey(labelled)
    bars.bar(["bus", "car"], [1, 100], log=True)
    figure.colorbar(labelled.imshow([[0, 1]]))
    assert unlabelled_axes(figure) == [(1, "x"), (2, "y"), (3, "y")]


def check_layout(figure):
    assert figure.get_figheight() <= 4.8, "too tall for a projector, with its controls"
    smallest = min(t.get_fontsize() for t in figure.findobj(Text) if t.get_text())
    assert smallest >= 10, "type too small for the back row"
    assert unlabelled_axes(figure) == []


def check_each_rate_shows_at_once(demo):
    for control in demo.controls.values():
        if "α" in getattr(control, "description", ""):
            pictures = set()
            for value in extremes(control):
                demo.reset()
                control.value = value
                pictures.add(picture(demo))
            assert len(pictures) == 2, control.description


@every_demo
def test_has_a_description_of_its_own(name):
    made = catalogue()[name]()
    assert len(getattr(made, "figure", made).description) > 60


@every_demo
def test_survives_every_corner_of_its_controls(name, capfd, caplog):
    caplog.set_level(logging.WARNING)
    demo = catalogue()[name]()
    if isinstance(demo, Picture):
        demo.agg.draw()
        check_layout(demo)
    else:
        assert isinstance(demo, Demo)
        check_layout(demo.figure)
        demo.reveal()
        first = picture(demo)
        pictures = {}
        for corner in itertools.product(*map(extremes, demo.controls.values())):
            demo.set(**dict(zip(demo.controls, corner, strict=True)))
            pictures[tuple(map(id, corner))] = hash(picture(demo))
            assert not re.search(r"\bnan\b", demo.readout.html()), corner
        for position, control in enumerate(demo.controls):
            others = {corner[:position] + corner[position + 1 :] for corner in pictures}
            seen = {(c[:position] + c[position + 1 :], p) for c, p in pictures.items()}
            assert len(seen) > len(others), f"{control} never changes the picture"
        demo.reset_button.click()
        assert picture(demo) == first, "Reset must restore the first picture"
        check_each_rate_shows_at_once(demo)
    assert capfd.readouterr() == ("", "")
    assert not caplog.records
