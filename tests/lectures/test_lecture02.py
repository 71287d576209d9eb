"""What lecture 02's text says that its demos show."""

from helpers.demos import lecture02
from tests.kits.test_demo_kit import touch


def test_dragging_the_outlier_moves_only_the_squared_losses():
    demo = lecture02.one_outlier()
    assert set(demo.readout.numbers.values()) == {"30.0"}
    touch(demo, 0, "press", (34, 0))
    touch(demo, 0, "move", (500, 3))
    assert demo.controls["last"].value == 124
    assert list(demo.readout.numbers.values()) == ["40.0", "30.0", "30.0", "30.0", "42.3"]


def test_each_ring_of_the_loss_shapes_moves_its_own_setting():
    demo = lecture02.loss_shapes()
    for gesture, name in enumerate(["residual"] * 3 + ["delta", "epsilon"]):
        demo.reset()
        touch(demo, gesture, "press", (1, 1))
        touch(demo, gesture, "move", (0.4, 1))
        assert [key for key, control in demo.controls.items() if control.value == 0.4] == [name]


def test_a_wrong_huber_is_drawn_under_a_warning():
    demo = lecture02.loss_shapes(lambda r, delta: r**2 / 2)
    assert demo.readout.numbers["Huber"] == "3.12"
    assert demo.readout.alarm


def test_the_honest_confidence_can_be_set_from_either_answer_or_the_average():
    demo = lecture02.confident_error()
    for gesture, x in [(0, 0.9), (0, 0.1), (1, 0.9)]:
        touch(demo.set(wrong=1, confidence=0.6), gesture, "press", (x, 1))
        assert demo.readout.numbers["cross-entropy"] == "0.325"
    assert demo.set(confidence=1).readout.numbers["cross-entropy"] == "∞"


def test_the_absolute_loss_survives_a_trip_dragged_up_but_not_right():
    demo = lecture02.wrong_distance()
    touch(demo, 0, "press", (6, 60))
    assert list(demo.readout.numbers.values()) == ["2.83", "2.00", "2.02"]
    for km, pace in [(44, "1.67"), (46, "0.26")]:
        touch(demo, 0, "move", (km, 12))
        assert demo.readout.numbers["absolute"] == pace
