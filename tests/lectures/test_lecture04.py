"""What lecture 04's text says that its demos show."""

import numpy as np

from helpers.demos import lecture04
from helpers.demos.weight_space import LineProblem


def test_the_ball_lands_bounces_and_climbs_within_the_picture():
    demo = lecture04.ball()
    assert demo.set(alpha=0.25, step=1).readout.numbers["w"] == 1
    assert demo.set(alpha=0.5, step=25).readout.note.startswith("Bouncing")
    assert "landed higher" in demo.set(alpha=0.56, step=2).readout.note


def test_the_hilltop_is_the_watershed_and_a_leap_over_it_never_settles():
    demo = lecture04.ball(curve="two valleys").set(step=25)
    assert demo.set(start=-0.4).readout.numbers["w"] < -1
    assert demo.set(start=-0.3).readout.numbers["w"] > 0
    numbers = demo.set(start=-3.4, alpha=0.32).readout.numbers
    assert numbers["w"] > 0
    assert abs(numbers["slope"]) > 1


def test_the_line_arrives_unless_its_gradient_is_sabotaged():
    def ending(gradient=None, **data):
        return lecture04.learn_the_line(gradient, **data).set(step=150).readout.note

    def no_lever(w, b, x, y):
        return np.full(2, -2 * np.mean(y - w * x - b))

    assert ending().startswith("Arrived")
    assert ending(x=[-1, 0, 1], y=[1, 3, 5]).startswith("Arrived")
    assert ending(no_lever).startswith("Stuck")
    assert "this α is safe" in ending(lambda *given: -no_lever(*given))


def test_the_rates_that_the_text_names_are_on_the_slider():
    demo = lecture04.three_rates().set(step=60)

    def loss(name, **settings):
        return float(demo.set(**settings).readout.numbers[f"MSE {name}"].split()[0])

    assert loss("B") < loss("A") < 1 < loss("C")
    assert 0.2 < loss("C", c=0.77) < 0.43
    assert loss("B") < loss("C", c=0.75) < 1.1 * loss("B")


def test_rough_steps_beat_exact_ones_at_each_rate_named():
    demo = lecture04.batch_sizes().set(step=200)
    for alpha in (0.19, 0.49, 0.049):
        numbers = demo.set(alpha=alpha).readout.numbers
        assert float(numbers["sampled:"].split()[-1]) < float(numbers["all rows:"].split()[-1])


def test_the_adaptive_rules_survive_a_large_rate_and_leave_the_plateau():
    demo = lecture04.race().set(step=150, alpha=0.5)
    assert demo.readout.note == "Diverging: plain, momentum."
    numbers = demo.set(surface="plateau", alpha=0.18).readout.numbers
    assert float(numbers["plain"]) > 0.9
    assert all(float(numbers[name].lstrip("<")) < 0.1 for name in ("AdaGrad", "RMSProp", "Adam"))


def test_one_rate_reaches_the_bottom_from_any_start():
    demo = lecture04.ball().set(alpha=0.25, step=1)
    assert all(np.isclose(demo.set(start=start).readout.numbers["w"], 1) for start in (-3.4, 4))


def test_a_start_near_the_floor_only_delays_the_divergence():
    demo = lecture04.three_rates().set(w0=0.3, b0=0.42)
    middle, end = (float(demo.set(step=k).readout.numbers["MSE C"].split()[0]) for k in (30, 60))
    assert middle < 0.1
    assert end > 2 * middle


def test_from_the_star_only_the_exact_run_stays():
    problem = LineProblem()
    w0, b0 = problem.best
    readout = lecture04.batch_sizes().set(w0=w0, b0=b0, step=200).readout
    exact, rough = (float(readout.numbers[k].split()[-1]) for k in ("all rows:", "sampled:"))
    assert np.isclose(exact, problem.least_loss, rtol=0.002)
    assert rough > 1.05 * exact
    assert not readout.alarm


def test_the_parabolas_on_the_valleys_axes_curve_by_the_hessians_eigenvalues():
    parabolas = lecture04.valley_axes().axes[1].lines
    curvatures = [2 * np.polyfit(*each.get_data(), 2)[0] for each in parabolas]
    assert np.allclose(sorted(curvatures), np.linalg.eigvalsh([[3, 1], [1, 3]]))
