"""Lecture 02: what each loss charges, and which prediction it favours."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers import losses
from helpers.arrays import Array, ArrayLike, as_pair, as_vector
from helpers.demos import kit
from helpers.demos.kit import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, Demo, Readout

__all__ = ["best_constant", "confident_error", "loss_shapes", "one_outlier", "wrong_distance"]

# Made-up trips: two logs of one route, and eight trips of different lengths.
FIVE_TRIPS = (24, 26, 30, 33, 47)
NINE_TRIPS = (24, 26, 27, 29, 30, 31, 33, 36, 34)
KM, MINUTES = (2, 3, 4, 5, 6, 7, 8, 10), (5, 5, 9, 10, 11, 15, 16, 19)

# A loss keeps its colour and line style in every picture.
LOOKS: dict[str, dict[str, Any]] = {
    "squared": {"color": RED, "linestyle": "-"},
    "absolute": {"color": BLUE, "linestyle": "--"},
    "Huber": {"color": GREEN, "linestyle": "-."},
    "ε-insensitive": {"color": PINK, "linestyle": ":", "linewidth": 3.2},
    "squared ε": {"color": ORANGE, "linestyle": (0, (6, 1))},
}


def _costs(r: Array, delta: float, epsilon: float) -> Array:
    """What each loss in LOOKS charges for each residual, along a new first axis."""
    excess = losses.beyond_tube(r, epsilon)
    return np.array([r**2, np.abs(r), losses.huber_costs(r, delta), excess, excess**2])


def _lowest(candidates: Array, totals: Array) -> Array:
    """The candidate with the lowest total, along the last axis. Of a tie, the middle one."""
    tied = totals <= totals.min(axis=-1, keepdims=True) * (1 + 1e-12)
    return tied @ candidates / tied.sum(axis=-1)


def best_constant(times: ArrayLike = FIVE_TRIPS) -> kit.Picture:
    """MSE and MAE of every constant prediction."""
    y = as_vector(times, "times")
    c = np.linspace(y.min() - 2, y.max() + 2, 300)
    figure, both = kit.panels(2, height=3.2)
    for axes, loss, colour, label, name, best in [
        (both[0], losses.mse, RED, "MSE (minutes²)", "mean", y.mean()),
        (both[1], losses.mae, BLUE, "MAE (minutes)", "median", np.median(y)),
    ]:
        heights = [loss(y, np.full_like(y, guess)) for guess in c]
        axes.plot(c, heights, color=colour)
        axes.plot(y, 0 * y, "o", color=INK, clip_on=False, label="the trips")
        axes.vlines(best, 0, min(heights), color=GREY, linestyle=":")
        axes.plot(best, min(heights), "*", color=ORANGE, mec=INK, markersize=17)
        axes.set(xlabel="prediction $c$ (minutes)", ylabel=label, ylim=(0, None))
        axes.set_title(f"Lowest at the {name}, {best:.3g}")
    both[0].legend(loc="upper center", frameon=True)
    figure.description = (
        "Two losses against the constant prediction c. The MSE is a smooth bowl, lowest at the "
        f"mean, {y.mean():.3g}. The MAE is straight between corners at the trips, and lowest at "
        f"the median, {np.median(y):.3g}."
    )
    return figure


def _residual_handle(axes: Axes, loss: str, hint: str = "") -> kit.Click:
    """A ring on the cost curve of one of the LOOKS."""

    def at(residual: float, delta: float, epsilon: float) -> tuple[float, float]:
        return residual, _costs(np.array([residual]), delta, epsilon)[list(LOOKS).index(loss), 0]

    label = f"the residual, on the {loss} loss"
    return kit.Click(axes, label, at=at, to=lambda x, y: {"residual": x}, hint=hint)


def loss_shapes(huber: Callable[..., Any] | None = None) -> Demo:
    """Five losses and their slopes. `huber(r, delta)` returns the cost of each residual."""
    r = np.linspace(-4.2, 4.2, 421)
    your_huber = kit.Yours(huber, losses.huber_costs, (r, 2.0), "Huber loss")
    figure = kit.Picture(height=4.5)
    top, bottom = figure.subplots(2, 3, sharex=True, sharey="row", height_ratios=[3, 2])
    artists = []
    for column, (name, look) in zip([0, 0, 1, 2, 2], LOOKS.items(), strict=True):
        for axes in (top[column], bottom[column]):
            (curve,) = axes.plot([], [], label=name, animated=True, **look)
            (dot,) = axes.plot([], [], "o", color=look["color"], markersize=8, animated=True)
            artists.append((curve, dot))
    top[1].plot(r, r**2 / 2, color=GREY, linewidth=1, label="r²/2")
    top[0].set(xlim=r[[0, -1]], ylim=(-0.4, 9.6), ylabel="cost")
    bottom[0].set(ylim=(-7, 7), ylabel="influence (slope)")
    for upper, lower in zip(top, bottom, strict=True):
        upper.legend(
            loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, columnspacing=0.8, borderpad=0
        )
        lower.axhline(0, color=GREY, linewidth=0.8)
        lower.set_xlabel("residual $r$ (minutes)")

    def compute(delta: float, epsilon: float) -> Array:
        costs = _costs(r, delta, epsilon)
        costs[2] = np.clip(your_huber(r, delta), -1e9, 1e9)
        return np.stack([costs, np.gradient(costs, r, axis=1)], axis=1)

    def draw(result: Array, residual: float) -> Readout:
        here = np.abs(r - residual).argmin()
        for (curve, dot), heights in zip(artists, result.reshape(-1, len(r)), strict=True):
            curve.set_data(r, heights)
            dot.set_data([r[here]], [heights[here]])
        numbers = {
            name: f"{cost:.2f}" for name, cost in zip(LOOKS, result[:, 0, here], strict=True)
        }
        return Readout(numbers, "The cost of the residual at the dots, under each loss.")

    controls = {
        "residual": kit.slider("residual r", -3, 3, 2.5, 0.1),
        "delta": kit.slider("Huber δ", 0.2, 4, 1.5, 0.1),
        "epsilon": kit.slider("tolerance ε", 0, 3, 1, 0.1),
    }
    figure.description = (
        "Top: cost against residual for the squared and absolute losses, for Huber, and for the "
        "two ε losses, which are zero near the middle. Bottom: the influence of each. Dots "
        "mark one residual on every curve."
    )
    hint = "Drag a ring: the residual in the top row, or δ or ε in the bottom one."
    touch = [
        _residual_handle(top[0], "squared", hint),
        _residual_handle(top[1], "Huber"),
        _residual_handle(top[2], "squared ε"),
        kit.Handle(
            bottom[1],
            "Huber's δ",
            at=lambda delta: (delta, delta),
            to=lambda x, y: {"delta": x},
            hint="",
        ),
        kit.Handle(bottom[2], "the tolerance ε", "epsilon", hint=""),
    ]
    return Demo(figure, controls, draw, compute, touch=touch, yours=your_huber)


def one_outlier(times: ArrayLike = NINE_TRIPS) -> Demo:
    """The best constant under each loss, as the last of the `times` moves."""
    y = as_vector(times, "times")
    others, step = y[:-1], float(f"{np.ptp(y) / 6:.1g}") or 1.0
    places = y[-1] + step * np.arange(-7, 46)
    furthest = max(y.max(), (others.sum() + places[-1]) / len(y)) + 2 * step
    c = np.linspace(y.min(), furthest, 2001)

    figure, (line, trace) = kit.panels(2, height=3.9, widths=[5, 4])
    line.plot(others, 0 * others, "o", color=INK, markersize=5)
    (mover,) = line.plot([], [], "D", color=INK, mfc="white", mew=2, markersize=9, animated=True)
    line.axvline(np.median(y), color=GREY, linestyle=":", linewidth=1.2)
    line.set_yticks(range(len(LOOKS) + 1), ["the trips", *LOOKS], fontsize=12)
    line.grid(axis="y", alpha=0.3)
    line.set(xlim=(min(places[0], y.min()) - step, places[-1] + 2 * step), ylim=(5.5, -0.6))
    line.set(xlabel="minutes", title="Each loss's best constant")
    artists = [
        (
            line.plot([], [], "o", color=look["color"], markersize=11, animated=True)[0],
            trace.plot([], [], label=name, animated=True, **look)[0],
            trace.plot([], [], "o", color=look["color"], markersize=8, animated=True)[0],
        )
        for name, look in LOOKS.items()
    ]
    trace.set(xlim=line.get_xlim(), ylim=(np.median(y) - 1.5 * step, furthest))
    trace.set(xlabel="the last trip (minutes)", ylabel="best constant (minutes)")
    trace.set_title("How it follows the last trip")
    trace.legend(loc="upper left", labelspacing=0.15, borderaxespad=0.1)

    def compute(delta: float, epsilon: float) -> Array:
        fixed = _costs(others[:, None] - c, delta, epsilon).sum(axis=1, keepdims=True)
        return _lowest(c, fixed + _costs(places[:, None] - c, delta, epsilon))

    def draw(result: Array, last: float) -> Readout:
        here = np.abs(places - last).argmin()
        mover.set_data([last], [0])
        for row, (fits, (marker, curve, dot)) in enumerate(zip(result, artists, strict=True), 1):
            marker.set_data([fits[here]], [row])
            curve.set_data(places[: here + 1], fits[: here + 1])
            dot.set_data([last], [fits[here]])
        numbers = {name: f"{fit:.1f}" for name, fit in zip(LOOKS, result[:, here], strict=True)}
        if np.all(result[0, here] > others):
            return Readout(numbers, "The squared loss now predicts more than any other trip took.")
        return Readout(numbers, "Each loss's best constant, in minutes.")

    controls = {
        "last": kit.slider("last trip (min)", places[0], places[-1], y[-1], step),
        "delta": kit.slider("Huber δ", step, 20 * step, 2 * step, step),
        "epsilon": kit.slider("tolerance ε", 0, 2.5 * step, 1.5 * step, step / 4),
    }
    figure.description = (
        "Left: the trips on a line of minutes, the last as a diamond, and below them each loss's "
        "best constant. Right: each best constant against the last trip's time, up to the diamond."
    )
    touch = [
        kit.Click(line, "the last trip", "last", hint="Drag the diamond: it is the last trip.")
    ]
    return Demo(figure, controls, draw, compute, touch=touch)


def confident_error(photos: int = 10) -> Demo:
    """A classifier that is equally sure of every answer, and wrong about some."""
    levels, tallest = 1 - np.geomspace(0.5, 1e-7, 300), 5.2
    figure, (price, bill, average) = kit.panels(3, height=3.7)
    p = np.geomspace(0.004, 1, 200)
    price.plot(p, -np.log(p), color=INK)
    price.set(xlim=(-0.05, 1.05), ylim=(-0.2, tallest), title="The cost of one photo")
    price.set(xlabel="probability given to the truth", ylabel="surprise")
    bill.set(xlim=(0.3, photos + 0.7), ylim=price.get_ylim(), title="Every photo's cost")
    bill.set(xlabel="photo", ylabel="surprise", xticks=range(1, photos + 1, -(-photos // 10)))
    groups = [
        (
            price.plot([], [], marker, color=colour, markersize=10, label=label, animated=True)[0],
            bill.plot([], [], color=colour, marker=marker, ms=9, markevery=(1, 3), animated=True)[
                0
            ],
        )
        for label, colour, marker in [("right answer", BLUE, "o"), ("wrong answer", RED, "X")]
    ]
    price.legend(loc="upper right", handletextpad=0.1)
    (curve,) = average.plot([], [], color=INK, label="cross-entropy", animated=True)
    (share,) = average.plot([], [], "--", color=GREEN, label="0-1 loss", animated=True)
    (dot,) = average.plot([], [], "o", color=INK, markersize=9, animated=True)
    average.set(xlim=(0.48, 1.02), ylim=(-0.05, 1.4), title="The average")
    average.set(xlabel="confidence", ylabel="mean loss")
    average.legend(loc="upper left", handlelength=1.4)

    def cross_entropy(confidence: float, wrong: int) -> float:
        given = np.where(np.arange(photos) < photos - wrong, confidence, 1 - confidence)
        return losses.binary_cross_entropy(np.ones(photos), given)

    def draw(confidence: float, wrong: int) -> Readout:
        surprise = [losses.binary_cross_entropy([1], [p]) for p in (confidence, 1 - confidence)]
        numbered = np.split(np.arange(1, photos + 1), [photos - wrong])
        for (marker, stems), which, p, cost in zip(
            groups, numbered, (confidence, 1 - confidence), surprise, strict=True
        ):
            height = min(cost, 2 * tallest)
            marker.set_data([p], [height])
            marker.set_visible(len(which) > 0)
            stems.set_data(np.repeat(which, 3), np.tile([0, height, np.nan], len(which)))
        error, mean = wrong / photos, cross_entropy(confidence, wrong)
        curve.set_data(levels, -(1 - error) * np.log(levels) - error * np.log(1 - levels))
        share.set_data([0.5, 1], [error, error])
        dot.set_data([confidence], [min(mean, tallest)])
        texts = [f"{cost:z.3f}".replace("inf", "∞") for cost in (*surprise, mean)]
        numbers = dict(zip(["a right answer", "a wrong one", "cross-entropy"], texts, strict=True))
        numbers["0-1 loss"] = f"{error:.2g}"
        if np.isinf(mean):
            return Readout(numbers, "Certain, and wrong: the loss is infinite.", alarm=True)
        if abs(confidence - (1 - error)) < 0.005:
            return Readout(numbers, "Honest: it is right exactly as often as it claims.")
        verdict = "Overconfident" if confidence > 1 - error else "Underconfident"
        return Readout(
            numbers, f"{verdict}: it claims {confidence:.0%} and scores {1 - error:.0%}."
        )

    controls = {
        "confidence": kit.slider("confidence", 0.51, 1, 0.6, 0.01),
        "wrong": kit.int_slider("wrong answers", 0, photos // 2, 0),
    }
    figure.description = (
        "Left: surprise falls to zero as the probability given to the truth rises to 1. Middle: "
        "each photo's surprise. Right: the cross-entropy and the 0-1 loss against the confidence."
    )

    def mean_place(confidence: float, wrong: int) -> tuple[float, float]:
        return confidence, min(cross_entropy(confidence, wrong), tallest)

    on_the_price_list = kit.Click(
        price,
        "a right answer",
        at=lambda confidence: (confidence, -np.log(confidence)),
        to=lambda x, y: {"confidence": max(x, 1 - x)},
        hint="Drag either ring to change the confidence.",
    )
    on_the_average = kit.Click(
        average, "the confidence", at=mean_place, to=lambda x, y: {"confidence": x}, hint=""
    )
    return Demo(figure, controls, draw, touch=[on_the_price_list, on_the_average])


def wrong_distance(km: ArrayLike = KM, minutes: ArrayLike = MINUTES) -> Demo:
    """The best pace, in ŷ = pace × km, when one more trip may have either entry mistyped."""
    x, y = as_pair(km, minutes, "km", "minutes")
    far, slow = int(7 * x.max()) + 1, int(3.5 * y.max()) + 1
    paces, names = np.linspace(0, 3 * y.sum() / x.sum(), 3001), list(LOOKS)[:3]
    figure, (axes,) = kit.panels(height=3.7)
    axes.plot(x, y, "o", color=INK, label="the other trips")
    (mover,) = axes.plot(
        [],
        [],
        "D",
        color=INK,
        mfc="white",
        mew=2,
        ms=10,
        label="your trip",
        zorder=3,
        animated=True,
    )
    lines = [axes.plot([], [], label=name, animated=True, **LOOKS[name])[0] for name in names]
    axes.set(xlim=(0, 1.02 * far), ylim=(0, 1.05 * slow))
    axes.set(xlabel="distance $x$ (km)", ylabel="time taken $y$ (minutes)")
    figure.legend(loc="outside upper center", ncols=5, fontsize=12)

    def compute(distance: int, time: int) -> Array:
        r = np.append(y, time)[:, None] - np.outer(np.append(x, distance), paces)
        return _lowest(paces, _costs(r, delta=2, epsilon=0)[: len(names)].sum(axis=1))

    def draw(result: Array, distance: int, time: int) -> Readout:
        mover.set_data([distance], [time])
        for line, pace in zip(lines, result, strict=True):
            line.set_data([0, 2 * far], [0, 2 * far * pace])
        numbers = {name: f"{pace:.2f}" for name, pace in zip(names, result, strict=True)}
        if distance > x.sum():
            note = f"Your trip is longer than all the others, which total {x.sum():g} km."
            return Readout(numbers, note, alarm=True)
        return Readout(numbers, "Each loss's best pace, in minutes per km. Huber's δ is 2.")

    controls = {
        "distance": kit.int_slider("your trip's km", 1, far, round(x.mean())),
        "time": kit.int_slider("its minutes", 1, slow, round(round(x.mean()) * y.sum() / x.sum())),
    }
    figure.description = (
        "Time against distance for some short trips, and for yours, a diamond. Three lines from "
        "the origin show the best pace under the squared, absolute and Huber losses."
    )
    hint = "Drag the diamond: it is your trip."
    touch = [kit.Click(axes, "your trip", "distance", "time", hint=hint)]
    return Demo(figure, controls, draw, compute, touch=touch)
