"""What lecture 09's text says that its demos show."""

import json

import pytest

from helpers.demos import lecture09
from tests.kits.test_demo_kit import touch


def test_f_is_covered_and_then_misses_a_real_gap():
    demo = lecture09.between_and_within()
    assert json.loads(demo.view.frame)["readout"] == ""
    demo.reveal()
    assert "0.29" in json.loads(demo.view.frame)["readout"]
    assert float(demo.set(noise=1.5).readout.numbers["p-value"]) < 0.05
    assert float(demo.set(noise=3, size=20).readout.numbers["p-value"]) < 0.05


def test_the_last_mean_follows_the_pointer():
    demo = lecture09.between_and_within()
    for kind in ["press", "move"]:
        touch(demo, 0, kind, (2, 17))
    (means,) = [line for line in demo.figure.axes[0].lines if line.get_label() == "group means"]
    assert means.get_ydata()[-1] == pytest.approx(17, abs=0.05)


def test_a_wrong_f_ratio_gives_no_verdict_on_luck():
    demo = lecture09.between_and_within(lambda groups: 50.0)
    assert demo.readout.note == "Running your f_ratio, which is not right yet."


@pytest.mark.parametrize(
    ("place", "total", "share"), [((30, 10), 40, 25), ((-9, -9), 20, 0), ((0, 500), 120, 100)]
)
def test_a_place_on_the_map_sets_the_total_and_the_share(place, total, share):
    demo = lecture09.split_a_budget()
    touch(demo, 0, "press", place)
    assert (demo.controls["total"].value, demo.controls["share"].value) == (total, share)


def test_each_model_has_the_best_share_quoted():
    demo = lecture09.split_a_budget()
    for model, share in zip(lecture09.MODELS, [100, 56, 45], strict=True):
        touch(demo.set(model=model), 1, "press", (share, 10))
        numbers = demo.readout.numbers
        assert numbers["best"] == f"{numbers['predicted sales']}, with {share}% on radio"
