"""Lecture 01: promising an arrival time, and being wrong about it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from helpers import datasets, linear, losses
from helpers.arrays import Array, ArrayLike, as_data, as_vector
from helpers.demos import kit
from helpers.demos.kit import BLUE, GREY, INK, ORANGE, RED, SKY, Demo, Readout

__all__ = ["bias_and_spread", "safety_margin", "same_trip_many_days", "tune_eta", "workflow"]

# By the value of `rush`: label, colour, marker and line style.
TRAFFIC = [("quiet hours", BLUE, "o", "-"), ("rush hour", ORANGE, "^", "--")]


def _eta(km: Array, rush: Array, pace: float, extra: float, b: float) -> Array:
    return (pace + extra * rush) * km + b


def _bars(counts: Array, edges: Array) -> Array:
    """The corners of a histogram's outline. One polygon draws far quicker than many bars."""
    return np.column_stack([np.repeat(edges, 2), np.r_[0, np.repeat(counts, 2), 0]])


def _signed(minutes: float) -> str:
    return f"{minutes:+z.1f} min".replace("-", "−")


def workflow() -> kit.Picture:
    """Preprocess, model, evaluate, and round again."""
    figure, (axes,) = kit.panels(height=2.1)
    axes.set(xlim=(-0.45, 2.45), ylim=(-1.25, 0.75))
    axes.set_axis_off()
    stages = {
        "1. Preprocess": "turn GPS traces into\na table of numbers",
        "2. Model": "choose the rule that\nfits past trips best",
        "3. Evaluate": "measure its errors on\ntrips it has not seen",
    }
    arrow = {"arrowstyle": "-|>", "color": INK, "linewidth": 2, "mutation_scale": 18}
    for place, (name, job) in enumerate(stages.items()):
        axes.fill_between([place - 0.39, place + 0.39], -0.55, 0.7, color=SKY, alpha=0.25, lw=0)
        axes.text(place, 0.42, name, ha="center", va="center", fontsize=15, fontweight="bold")
        axes.text(place, -0.14, job, ha="center", va="center", fontsize=13)
        if place:
            axes.annotate("", (place - 0.4, 0.08), (place - 0.6, 0.08), arrowprops=arrow)
    axes.plot([2, 2, 0, 0], [-0.6, -1.05, -1.05, -0.9], color=INK, linewidth=2)
    axes.annotate("", (0, -0.55), (0, -1), arrowprops=arrow)
    axes.text(1, -0.96, "Not good enough? Find better inputs, or a better rule", ha="center")
    figure.description = (
        "A loop of three boxes. Preprocess: turn GPS traces into a table. Model: choose the rule "
        "that fits past trips best. Evaluate: measure its errors on unseen trips. An arrow leads "
        "back to the start, to find better inputs or a better rule."
    )
    return figure


def bias_and_spread() -> kit.Picture:
    """The residuals of three simulated apps."""
    apps = {"App A": (8, 1.5), "App B": (0, 9), "App C": (0, 1.5)}
    rng = np.random.default_rng(4)
    figure, (axes,) = kit.panels(height=2.9)
    for row, (bias, spread) in enumerate(apps.values()):
        z = rng.normal(size=40)
        r = bias + spread * (z - z.mean()) / z.std()
        axes.plot(r, row + rng.uniform(-0.22, 0.22, len(r)), "o", color=BLUE, alpha=0.6)
        axes.plot([bias, bias], [row - 0.36, row + 0.36], color=RED, linewidth=3.5)
        axes.text(27, row, f"bias {bias}, spread {spread}", va="center")
    axes.axvline(0, color=GREY, linestyle=":", linewidth=1.4, zorder=0)
    axes.set_yticks(range(len(apps)), apps, fontsize=13)
    axes.set(xlim=(-23, 39), xticks=range(-20, 21, 10), ylim=(2.5, -0.5))
    axes.set_xlabel("residual (minutes): early on the left, late on the right")
    axes.set_title("Three simulated apps. Each dot is a trip, and the bar is their mean")
    figure.description = (
        "The residuals of three simulated apps. App A's are bunched 8 minutes late. App B's are "
        "centred on zero, but scattered with a spread of 9 minutes. App C's are bunched at zero."
    )
    return figure


def same_trip_many_days() -> kit.Picture:
    """p(y | x): how long 20 km takes, in and out of the rush hour."""
    trips = datasets.simulate_commutes(200_000, seed=1).query("19.5 <= km <= 20.5")
    figure, (axes,) = kit.panels(height=3.2)
    edges = np.arange(20, 76) - 0.05
    for rush, (label, colour, _, dash) in enumerate(TRAFFIC):
        minutes = trips.loc[trips["rush"] == rush, "minutes"]
        chance = 100 * np.histogram(minutes, edges)[0] / len(minutes)
        axes.stairs(chance, edges, fill=True, color=colour, alpha=0.5)
        axes.stairs(chance, edges, color=colour, linestyle=dash, linewidth=1.8)
        axes.text(minutes.median(), chance.max() + 0.5, f"$x$ = (20 km, {label})", ha="center")
    arrow = {"arrowstyle": "-|>", "color": INK}
    axes.annotate("days with a jam", (64, 0.6), (64, 4), arrowprops=arrow, ha="center")
    axes.set(xlabel="time taken $y$ (minutes)", ylabel="share of days (%)", ylim=(0, 13))
    axes.set_title("The same simulated trip, on thousands of days")
    figure.description = (
        "Two histograms of the time that 20 km takes. Quiet hours make a narrow hill near 34 "
        "minutes, and the rush hour a wider one near 46. Days with a jam make a long right tail."
    )
    return figure


def _knob_handles(data: Axes, longest: float) -> list[kit.Handle]:
    """A ring for each knob. The two lines start as one, so their rings are at different km."""
    near, far = 0.6 * longest, 0.92 * longest
    hint = "Drag the rings: b on the left, the pace in the middle, and the extra on the right."
    return [
        kit.Handle(data, "the parking time", y="b", hint=hint),
        kit.Handle(
            data,
            "the pace",
            at=lambda pace, b: (near, pace * near + b),
            to=lambda x, y, b: {"pace": (y - b) / near},
            hint="",
        ),
        kit.Handle(
            data,
            "the rush hour's extra",
            at=lambda pace, extra, b: (far, (pace + extra) * far + b),
            to=lambda x, y, pace, b: {"extra": (y - b) / far - pace},
            hint="",
        ),
    ]


def tune_eta(eta: Callable[..., Any] | None = None, trips: pd.DataFrame | None = None) -> Demo:
    """Fit a model by hand. `eta(km, rush, pace, extra, b)` returns the predicted minutes.

    `trips` has the columns `km`, `rush` and `minutes`.
    """
    title = "200 simulated trips" if trips is None else f"{len(trips)} trips"
    trips = datasets.simulate_commutes() if trips is None else trips
    inputs, y = as_data(trips[["km", "rush"]], trips["minutes"])
    km, rush = inputs.T
    predict = kit.Yours(eta, _eta, (km, rush, 1.2, 0.5, 4.0), "model")
    X = linear.with_bias(np.column_stack([km, km * rush]))
    target = losses.mae(y, X @ np.linalg.lstsq(X, y)[0])

    figure, (data, errors) = kit.panels(2, height=3.9)
    along, lines = np.linspace(0, 1.04 * km.max(), 12), []
    for flag, (label, colour, marker, dash) in enumerate(TRAFFIC):
        data.plot(km[rush == flag], y[rush == flag], marker, color=colour, ms=4.5, label=label)
        lines += data.plot([], [], dash, color=INK, label=f"model, {label}", animated=True)
    data.set(xlim=along[[0, -1]], ylim=(0, 1.15 * y.max()), title=title)
    data.set(xlabel="distance (km)", ylabel="time taken (minutes)")
    data.legend(loc="upper left", labelspacing=0.2, borderaxespad=0.1)

    edges = np.linspace(-0.55, 0.55, 34) * y.max()
    histogram = Polygon([[0, 0]], color=SKY, animated=True)
    errors.add_patch(histogram)
    errors.axvline(0, color=INK, linestyle=":", linewidth=1.4, animated=True)
    (mean,) = errors.plot([], [], color=RED, linewidth=3, label="bias", animated=True)
    errors.set(xlim=edges[[0, -1]], ylim=(0, 0.38 * len(y)), title="Their residuals")
    errors.set(xlabel="← early      residual (minutes)      late →", ylabel="number of trips")
    errors.legend(loc="upper left")

    def compute(pace: float, extra: float, b: float) -> tuple[Array, list[Array]]:
        curves = [predict(along, np.full_like(along, flag), pace, extra, b) for flag in (0, 1)]
        return np.clip(y - predict(km, rush, pace, extra, b), -1e9, 1e9), curves

    def draw(result: tuple[Array, list[Array]]) -> Readout:
        r, curves = result
        for line, curve in zip(lines, curves, strict=True):
            line.set_data(along, curve)
        histogram.set_xy(_bars(np.histogram(np.clip(r, *edges[[0, -1]]), edges)[0], edges))
        bias, mae = r.mean(), np.abs(r).mean()
        mean.set_data([bias, bias], errors.get_ylim())
        numbers = {"bias": _signed(bias), "spread": f"{r.std():.1f} min", "MAE": f"{mae:.2f} min"}
        if mae < 1.03 * target:
            note = f"Well tuned. A computer's least-squares fit has an MAE of {target:.2f}."
        elif abs(bias) < 0.5:
            note = "Almost no bias. Can you narrow the histogram too?"
        else:
            note = f"On average you arrive {'later' if bias > 0 else 'earlier'} than promised."
        return Readout(numbers, note)

    controls = {
        "pace": kit.slider("pace (min/km)", 0.5, 2.5, 1.5, 0.05),
        "extra": kit.slider("extra (min/km)", 0, 1.5, 0, 0.05),
        "b": kit.slider("b (min)", 0, 15, 0, 0.5),
    }
    figure.description = (
        "Left: each trip's time against its distance, with rush-hour trips above quiet ones, and "
        "the model's line for each kind. Right: a histogram of the residuals, with the bias marked."
    )
    return Demo(figure, controls, draw, compute, touch=_knob_handles(data, km.max()), yours=predict)


def safety_margin(r: ArrayLike | None = None) -> Demo:
    """Add one margin to every promise. `r` holds residuals in minutes, by default the flights'."""
    what = "flights" if r is None else "trips"
    errors = as_vector(datasets.load_flights()["arr_delay"] if r is None else r, "r")
    low, high = np.quantile(errors, [0.005, 0.975])
    margins, dearest = np.arange(min(int(low) - 1, 0), max(int(high) + 2, 1) + 1), 10
    after = errors - margins[:, None]
    waiting, lateness = -after.clip(max=0).mean(axis=1), after.clip(min=0).mean(axis=1)

    figure, (tally, cost) = kit.panels(2, height=3.9)
    width = -(-len(margins) // 40)
    # Half-minute edges, so that no whole number of minutes sits on one.
    edges = np.arange(margins[0] - 0.5, margins[-1] + width, width)
    counts = np.histogram(errors, edges)[0]
    outline = _bars(counts, edges)
    tally.add_patch(Polygon(outline, color=SKY, label="in time"))
    late = Polygon(outline, color=RED, linewidth=0, label="late", animated=True)
    tally.add_patch(late)
    cut = tally.axvline(0, color=INK, label="your margin", animated=True)
    tally.set(xlim=edges[[0, -1]], ylim=(0, 1.08 * counts.max()), title=f"{len(errors):,} {what}")
    tally.set(xlabel="residual (minutes)", ylabel=f"number of {what}")
    tally.legend(loc="upper right")

    cost.plot(margins, waiting, "--", color=BLUE, linewidth=1.6, label="waiting")
    (penalty,) = cost.plot([], [], ":", color=RED, label="lateness", animated=True)
    (total,) = cost.plot([], [], color=INK, label="total", animated=True)
    (star,) = cost.plot([], [], "*", color=ORANGE, mec=INK, markersize=19, animated=True)
    (dot,) = cost.plot([], [], "o", color=INK, markersize=9, animated=True)
    top = 1.8 * (waiting + dearest * lateness).min() + 1
    cost.set(xlim=margins[[0, -1]], ylim=(0, top), title="What each margin costs")
    cost.set(xlabel="margin (minutes)", ylabel="mean cost (minutes of waiting)")
    cost.legend(loc="upper right", labelspacing=0.2)

    def draw(margin: int, price: int) -> Readout:
        costs = waiting + price * lateness
        here, best = margin - margins[0], costs.argmin()
        late.set_xy(np.maximum(outline, [margin, 0]))
        cut.set_xdata([margin, margin])
        penalty.set_data(margins, price * lateness)
        total.set_data(margins, costs)
        star.set_data([margins[best]], [costs[best]])
        dot.set_data([margin], [costs[here]])
        numbers = {
            "late": f"{np.mean(errors > margin):.0%}",
            "cost of waiting": f"{waiting[here]:.1f}",
            "cost of lateness": f"{price * lateness[here]:.1f}",
            "total": f"{costs[here]:.1f}",
        }
        if np.isclose(costs[here], costs[best]):
            return Readout(numbers, "No margin is cheaper at this price.")
        change = "longer" if here < best else "shorter"
        return Readout(numbers, f"A {change} margin would be cheaper. The star marks the best.")

    controls = {
        "margin": kit.int_slider("margin (min)", int(margins[0]), int(margins[-1]), 0),
        "price": kit.int_slider("price of a late minute", 1, dearest, 1),
    }
    figure.description = (
        "Left: a histogram of the residuals, cut at your margin into in time and late. Right: the "
        "cost of waiting rises with the margin, and that of lateness falls. On their total, a dot "
        "marks your margin and a star the cheapest."
    )

    def dot_place(margin: int, price: int) -> tuple[float, float]:
        return margin, (waiting + price * lateness)[margin - margins[0]]

    hint = "Drag the margin in either panel."
    touch = [
        kit.Click(tally, "the margin", "margin", 0.5 * counts.max(), hint=hint),
        kit.Click(cost, "its cost", at=dot_place, to=lambda x, y: {"margin": x}, hint=""),
    ]
    outside = len(errors) - counts.sum()
    caption = f"{outside} {what} fall outside the histogram. They count in every number."
    return Demo(figure, controls, draw, caption=caption if outside else "", touch=touch)
