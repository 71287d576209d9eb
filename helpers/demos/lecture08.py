"""Lecture 08: how much a slope varies, and what that lets us claim."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from scipy import special, stats

from helpers import inference
from helpers.arrays import Array
from helpers.demos import kit
from helpers.demos.kit import BLUE, GREY, INK, ORANGE, RED, SKY, Demo, Readout
from helpers.demos.markets import SALES, Markets, budget_label, scatter

__all__ = [
    "confounder",
    "coverage",
    "fit_and_residuals",
    "normal_quantiles",
    "resampled_slopes",
    "tails",
]

MOST_MARKETS = 200
SLOPE = "slope (thousand units per thousand dollars)"


@dataclass(frozen=True)
class Studies:
    """Many studies at the same budgets `x`. Each has a row of `y`, and an entry of the rest."""

    x: Array
    y: Array
    w: Array
    b: Array
    se: Array


class World:
    """A simulated world whose true line is the one fitted to the markets."""

    def __init__(self, ads: pd.DataFrame | None, studies: int, seed: int = 8) -> None:
        markets = Markets(ads)
        fit = inference.fit(markets.tv, markets.sales)
        self.tv, (self.b, self.w), self.noise = markets.tv, fit.w, fit.rse
        self._errors = np.random.default_rng(seed).normal(size=(studies, MOST_MARKETS))

    def budgets(self, n: int, spread: float = 1) -> Array:
        """Evenly spaced quantiles of the markets' budgets, drawn in towards their mean."""
        x = np.quantile(self.tv, (np.arange(n) + 0.5) / n)
        return x.mean() + spread * (x - x.mean())

    def run(self, n: int, noise: float, spread: float = 1) -> Studies:
        x = self.budgets(n, spread)
        dx = x - x.mean()
        y = self.b + self.w * x + noise * self._errors[:, :n]
        # All the studies at once: a library fit for each would be too slow for a slider.
        w, sxx, y_mean = y @ dx / (dx @ dx), dx @ dx, y.mean(axis=1)
        rss = np.einsum("ij,ij->i", y, y) - n * y_mean**2 - w**2 * sxx
        return Studies(x, y, w, y_mean - w * x.mean(), np.sqrt(rss / (n - 2) / sxx))


def _strokes(x0: Any, y0: Any, x1: Any, y1: Any) -> tuple[Array, Array]:
    """Many segments as one line broken by NaNs, which is much quicker to draw."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    return np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel()


def fit_and_residuals(ads: pd.DataFrame | None = None) -> kit.Picture:
    """Sales against TV, taken apart into the line and what it leaves."""
    markets = Markets(ads)
    fit, tv = inference.fit(markets.tv, markets.sales), markets.tv
    figure, (data, line, rest) = kit.panels(3, height=3.4)
    scatter(data, tv, markets.sales)
    scatter(line, tv, fit.y_hat, BLUE)
    scatter(rest, tv, fit.residuals, RED)
    for axes, title in zip(figure.axes, [markets.title, "=  fit", "+  residual"], strict=True):
        axes.axhline(0, color=GREY, linewidth=1)
        axes.set(title=title, xlabel=budget_label("TV"))
    data.set(ylabel=SALES, ylim=(1.2 * fit.residuals.min(), 1.06 * markets.sales.max()))
    line.sharey(data)
    rest.sharey(data)
    figure.description = (
        "Three panels against the TV budget: sales, which rise with it, equal the fit, a straight "
        "line, plus the residuals, which lie around zero and fan out as the budget grows."
    )
    return figure


def _range_handle(data: Axes, world: World) -> kit.Handle:
    """A ring on the true line, at the largest budget."""

    def at(n: int, spread: float) -> tuple[float, float]:
        largest = world.budgets(n, spread)[-1]
        return largest, world.b + world.w * largest

    def to(x: float, y: float, n: int) -> dict[str, float]:
        widest = world.budgets(n)
        return {"spread": (x - widest.mean()) / (widest[-1] - widest.mean())}

    hint = "Drag the ring to the left, to make the budgets more alike."
    return kit.Handle(data, "the largest budget", at=at, to=to, hint=hint)


def resampled_slopes(ads: pd.DataFrame | None = None) -> Demo:
    """The same study run again and again, and the histogram of slopes that it gives."""
    count, recent = 300, 12
    world = World(ads, count)
    figure, (data, pile) = kit.panels(2)
    ends = np.array([0, 1.02 * world.tv.max()])
    top = 2 * (world.b + world.w * world.tv.mean()) + 2 * world.noise
    data.set(xlim=ends, ylim=(-0.1 * top, top), xlabel=budget_label("TV"), ylabel=SALES)
    data.set_title("One simulated study")
    (earlier,) = data.plot([], [], color=SKY, linewidth=0.8, animated=True)
    (points,) = data.plot([], [], ".", color=INK, markersize=6, alpha=0.6, animated=True)
    (latest,) = data.plot([], [], color=BLUE, linewidth=2.6, animated=True, label="its line")
    data.plot(ends, world.b + world.w * ends, "--", color=RED, animated=True, label="true line")
    data.legend(loc="upper left")
    reach = 0.75 * world.noise / world.tv.std()
    edges = np.linspace(world.w - reach, world.w + reach, 42)
    pile.set(xlim=edges[[0, -1]], ylim=(0, 0.3 * count), xlabel=SLOPE, ylabel="studies")
    pile.set_title("Every slope so far")
    bars = pile.stairs(np.zeros(len(edges) - 1), edges, fill=True, color=SKY, animated=True)
    pile.axvline(world.w, color=RED, linestyle="--", animated=True)
    (mark,) = pile.plot([], [], "^", color=BLUE, markersize=12, animated=True, zorder=3)
    kit.jumping(earlier, bars)

    def draw(result: Studies, step: int) -> Readout:
        slopes, heights = result.w[: step + 1], result.b[:, None] + np.outer(result.w, ends)
        left, right = heights[max(step - recent, 0) : step].T
        earlier.set_data(*_strokes(ends[0], left, ends[1], right))
        latest.set_data(ends, heights[step])
        points.set_data(result.x, result.y[step])
        counts = np.histogram(slopes, edges)[0]
        bars.set_data(counts)
        mark.set_data(slopes[-1:], [0.008 * count])
        numbers: dict[str, float | str] = {"true slope": f"{world.w:.4f}"}
        numbers["this study's"] = f"{slopes[-1]:.4f}"
        if step == 0:
            return Readout(numbers, "Press play to repeat the study with fresh errors.")
        numbers["mean of all"] = f"{slopes.mean():.4f}"
        numbers["their standard deviation"] = f"{slopes.std(ddof=1):.4f}"
        if outside := len(slopes) - counts.sum():
            return Readout(numbers, f"Slopes beyond the edges of the picture: {outside}.")
        if counts.max() > pile.get_ylim()[1]:
            return Readout(numbers, "The histogram is so narrow that it runs off the top.")
        return Readout(numbers, f"{step + 1} studies. The true line never moved.")

    controls = {
        "n": kit.int_slider("markets n", 10, MOST_MARKETS, 50, 10),
        "noise": kit.slider("noise σ", 0.5, 8, round(world.noise, 1), 0.1),
        "spread": kit.slider("range of budgets", 0.1, 1, 1, 0.05),
        "step": kit.player(count - 1, "repeats", interval=80),
    }
    figure.description = (
        "Left: one simulated study's markets and fitted line, beside the true line and the last "
        "few studies' lines. Right: a histogram of every slope so far, with the true slope marked."
    )
    return Demo(figure, controls, draw, world.run, touch=[_range_handle(data, world)])


class _Intervals:
    """Upright bars of one colour. One that passes `low` or `high` ends there, in an arrowhead."""

    def __init__(self, axes: Axes, name: str, colour: str, width: float, marker: str) -> None:
        self.low, self.high = axes.get_ylim() + np.ptp(axes.get_ylim()) * np.array([0.03, -0.03])
        look: dict[str, Any] = {"color": colour, "animated": True}
        (self._bars,) = axes.plot([], [], linewidth=width, **look)
        (self._centres,) = axes.plot([], [], marker, markersize=3 * width, label=name, **look)
        self._down, self._up = (axes.plot([], [], arrow, ms=7, **look)[0] for arrow in "v^")

    def show(self, places: Array, centres: Array, half: Array) -> int:
        """Draw centres ± half, and return how many are cut short."""
        bottom, top = centres - half, centres + half
        below, above = bottom < self.low, top > self.high
        ends = np.clip([bottom, top], self.low, self.high)
        self._bars.set_data(*_strokes(places, ends[0], places, ends[1]))
        inside = (self.low < centres) & (centres < self.high)
        self._centres.set_data(places[inside], centres[inside])
        self._down.set_data(places[below], ends[0, below])
        self._up.set_data(places[above], ends[1, above])
        return int(np.sum(below | above))


def coverage(ads: pd.DataFrame | None = None) -> Demo:
    """One confidence interval for each study, and how many of them catch the true slope."""
    count, shown = 2000, 60
    world = World(ads, count)
    figure, (axes,) = kit.panels(height=3.7)
    reach = 1.7 * world.noise / world.tv.std()
    axes.set(xlim=(0, shown + 1), ylim=(world.w - reach, world.w + reach))
    axes.set_xlabel(f"the first {shown} of {count:,} simulated studies")
    axes.set_ylabel("slope (thousand units\nper thousand dollars)")
    axes.axhline(world.w, color=INK, linestyle="--", linewidth=1.4, label="true slope")
    places = np.arange(1.0, shown + 1)
    catches = _Intervals(axes, "catches it", BLUE, 1.5, "o")
    misses = _Intervals(axes, "misses it", RED, 3, "X")
    figure.legend(loc="outside upper center", ncols=3, fontsize=12)

    def draw(result: Studies, n: int, level: int, table: str) -> Readout:
        share = (1 + level / 100) / 2
        multiplier = special.stdtrit(n - 2, share) if table == "t" else special.ndtri(share)
        half = multiplier * result.se
        caught = np.abs(result.w - world.w) <= half
        cut_short = 0
        for intervals, members in [(catches, caught), (misses, ~caught)]:
            i = np.flatnonzero(members[:shown])
            cut_short += intervals.show(places[i], result.w[i], half[i])
        numbers = {
            "multiplier": f"{multiplier:.2f}",
            "caught here": f"{caught[:shown].sum()} of {shown}",
            f"caught in all {count:,}": f"{caught.mean():.1%}",
        }
        falls_short = table == "normal" and caught.mean() < level / 100 - 0.02
        note = "The intervals move. The true slope does not."
        if falls_short:
            note = f"These intervals claim {level}%, but catch it less often."
        if cut_short:
            note += f" Arrows mark those that go on beyond the picture: {cut_short}."
        return Readout(numbers, note, alarm=falls_short)

    controls = {
        "n": kit.int_slider("markets n", 3, MOST_MARKETS, 20),
        "level": kit.int_slider("level (%)", 50, 99, 95),
        "table": kit.choice("multiplier from", ["t", "normal"]),
    }
    figure.description = (
        f"The confidence intervals of {shown} simulated studies, as upright bars side by side. A "
        "level line marks the true slope, and each bar that misses it is thick, with a cross."
    )
    return Demo(figure, controls, draw, lambda n: world.run(n, world.noise))


def tails(p_value: Callable[..., Any] | None = None) -> Demo:
    """The t distribution against the normal. `p_value(t, df)` returns the area of both tails."""
    area = kit.Yours(p_value, lambda t, df: 2 * special.stdtr(df, -abs(t)), (-2.0, 5), "p_value")
    figure, (whole, zoom) = kit.panels(2, height=3.5, widths=[3, 2])
    edge = 6
    grid = np.linspace(-edge, edge, 161)
    whole.set(xlim=(-edge, edge), ylim=(0, 0.42), title="What luck alone does to $t$")
    whole.set(xlabel="$t$ (standard errors from zero)", ylabel="probability density")
    zoom.set(xlim=(1.5, edge), ylim=(0, 0.07), xlabel="$t$", title="The right tail, magnified")
    zoom.set_ylabel("probability density")
    curves, shades = [], []
    for axes in (whole, zoom):
        axes.plot(grid, stats.norm.pdf(grid), "--", color=INK, linewidth=1.5, label="normal")
        curves.append(axes.plot([], [], color=BLUE, animated=True, label="t distribution")[0])
        shade = Polygon([(0, 0)], color=ORANGE, alpha=0.6, linewidth=0, animated=True)
        shade.set_label("p-value")
        axes.add_patch(shade)
        shades.append(shade)
    (observed,) = whole.plot([], [], "v-", color=RED, markevery=[1], animated=True, label="our $t$")
    whole.legend(loc="upper left")

    def draw(t: float, df: int) -> Readout:
        beyond = np.linspace(abs(t), edge, 50)
        tail = np.column_stack([np.r_[beyond, edge, abs(t)], np.r_[stats.t.pdf(beyond, df), 0, 0]])
        for curve, shade in zip(curves, shades, strict=True):
            curve.set_data(grid, stats.t.pdf(grid, df))
            shade.set_xy(np.vstack([(tail * [-1, 1])[::-1], [(-abs(t), 0), (abs(t), 0)], tail]))
        observed.set_data([t, t], [0, 0.17])
        p = float(area(t, df))
        numbers = {"p-value": f"{p:.3g}", "by the normal": f"{2 * special.ndtr(-abs(t)):.3g}"}
        if not 0 <= p <= 1:
            note = "A probability must lie between 0 and 1."
            return Readout(numbers, note, alarm=True, always_true=True)
        verdict = "Below 0.05: reject" if p < 0.05 else "Not below 0.05: we cannot reject"
        return Readout(numbers, f"{verdict} a slope of zero.")

    controls = {
        "t": kit.slider("observed t", -5, 5, 2.2, 0.1),
        "df": kit.int_slider("degrees of freedom", 1, 60, 3),
    }
    figure.description = (
        "Left: the bells of the t distribution and the normal, with our t marked, and both tails "
        "beyond it shaded as the p-value. Right: the right tail, magnified."
    )
    touch = [kit.Click(whole, "our t", "t", 0.17, hint="Drag our t along the axis.")]
    return Demo(figure, controls, draw, touch=touch, covered=[zoom], yours=area)


def normal_quantiles(ads: pd.DataFrame | None = None) -> kit.Picture:
    """Q-Q plots of the TV line's residuals, and of simulated skewed errors of the same size."""
    markets = Markets(ads)
    fit = inference.fit(markets.tv, markets.sales)
    skewed = np.random.default_rng(8).exponential(fit.rse, len(markets.tv)) - fit.rse
    figure, panels = kit.panels(2)
    figure.description = (
        "Two Q-Q plots, each with a straight line for comparison. The left shows the residuals of "
        "sales on TV. The right shows simulated skewed errors, which curve up from their line."
    )
    samples = {"Our residuals": fit.residuals, "Skewed errors (simulated)": skewed}
    for axes, (title, errors) in zip(panels, samples.items(), strict=True):
        normal, ordered = stats.probplot(errors, fit=False)
        axes.plot(normal, fit.rse * normal, color=INK)
        axes.plot(normal, ordered, "o", color=BLUE, markersize=4)
        axes.set(title=title, xlabel="normal quantile", ylabel="sorted value (thousand units)")
    return figure


def _common_cause(axes: Axes) -> None:
    """Arrows from the town's size to both its budget and its sales."""
    places = {"town size": (0.5, 0.85), "TV budget": (0.24, 0.25), "sales": (0.8, 0.25)}
    box = {"boxstyle": "round,pad=0.4", "facecolor": "white", "edgecolor": INK}
    for name, place in places.items():
        axes.text(*place, name, ha="center", va="center", bbox=box)
    arrow = {"arrowstyle": "-|>", "color": INK, "linewidth": 2, "shrinkA": 18, "shrinkB": 18}
    for name in ["TV budget", "sales"]:
        axes.annotate("", places[name], places["town size"], arrowprops=arrow)
    axes.text(0.5, 0.08, "no arrow from TV to sales", ha="center", color=RED)
    axes.set_title("What causes what")
    axes.set_axis_off()


def confounder() -> kit.Picture:
    """The lecture's simulated towns, whose size sets both their TV budget and their sales."""
    rng = np.random.default_rng(8)
    size = rng.uniform(1, 10, 200)
    sales, tv = 5 + 1.5 * size + rng.normal(0, 2, 200), 25 * size + rng.uniform(0, 50, 200)
    figure, (causes, together, apart) = kit.panels(3, height=3.5, widths=[2.5, 3, 3])
    _common_cause(causes)
    scatter(together, tv, sales)
    together.plot(tv, inference.fit(tv, sales).y_hat, color=RED)
    together.set(title="All towns: a slope", xlabel="TV budget", ylabel="simulated sales")
    b, w_tv, w_size = inference.fit(np.column_stack([tv, size]), sales).w
    apart.plot(tv, sales, ".", color="#D5D5D5")
    for typical, colour, marker in [(9, BLUE, "^"), (5.5, ORANGE, "s"), (2, kit.GREEN, "o")]:
        alike, ends = abs(size - typical) < 0.5, 25 * typical + np.array([-15, 65])
        apart.plot(tv[alike], sales[alike], marker, color=colour, ms=4, label=f"size ≈ {typical}")
        apart.plot(ends, b + w_tv * ends + w_size * typical, color=INK)
    apart.set(title="Towns of one size: no rise", xlabel="TV budget", ylabel="simulated sales")
    apart.legend(loc="upper left", borderaxespad=0, handletextpad=0, labelspacing=0.2)
    figure.description = (
        "Arrows lead from town size to the TV budget and to sales, with none between those two. "
        "Over all towns, sales rise with the budget. Among towns of one size, they do not."
    )
    return figure
