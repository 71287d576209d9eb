"""Lecture 09: the pictures behind the seven questions."""

from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.contour import ContourSet
from matplotlib.patches import Polygon
from scipy import stats

from helpers import inference
from helpers.arrays import Array, ArrayLike
from helpers.demos import kit
from helpers.demos.kit import BLUE, GREEN, GREY, INK, ORANGE, RED, SKY, Demo, Readout
from helpers.demos.markets import SALES, Markets, budget_label, scatter
from helpers.linear import with_bias

__all__ = [
    "between_and_within",
    "borrowed_credit",
    "split_a_budget",
    "sums_of_squares",
    "transform",
    "two_intervals",
]

# Each model's features, from the TV and radio budgets.
MODELS: dict[str, Callable[[Array, Array], list[Array]]] = {
    "TV + radio": lambda tv, radio: [tv, radio],
    "with synergy": lambda tv, radio: [tv, radio, tv * radio],
    "with synergy and √TV": lambda tv, radio: [tv, radio, tv * radio, np.sqrt(tv)],
}
RADIO_TERMS = {"left out": 1, "added": 2, "added, with synergy": 3}


def sums_of_squares(groups: ArrayLike = ((1, 2, 3), (2, 3, 4), (6, 7, 8))) -> kit.Picture:
    """The distances behind an ANOVA table. `groups` has a row for each group."""
    sales = np.asarray(groups, dtype=float)
    k, m = sales.shape
    x = np.arange(k)[:, None] + np.linspace(-0.25, 0.25, m)
    overall, means = np.full((k, m), sales.mean()), np.repeat(sales.mean(axis=1)[:, None], m, 1)
    parts = {"Total": (overall, sales), "Between": (overall, means), "Within": (means, sales)}
    figure, panels = kit.panels(3, height=3.3)
    for axes, (name, (start, end)) in zip(panels, parts.items(), strict=True):
        axes.axhline(sales.mean(), color=INK, linestyle=":", linewidth=1.4, label="overall mean")
        axes.hlines(means[:, 0], x[:, 0] - 0.1, x[:, -1] + 0.1, color=BLUE, label="group mean")
        axes.vlines(x.ravel(), start.ravel(), end.ravel(), color=ORANGE, lw=3, label="distance")
        axes.plot(x.ravel(), sales.ravel(), "o", color=INK)
        axes.set_xticks(range(k), list(ascii_uppercase[:k]))
        title = f"{name}: squares add to {np.sum((end - start) ** 2):g}"
        axes.set(title=title, xlabel="slogan", ylabel="sales")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.description = (
        "The same groups three times, with distances from each point to the overall mean, from "
        "each group's mean to the overall mean, and from each point to its group's mean."
    )
    return figure


def between_and_within(f_ratio: Callable[..., Any] | None = None) -> Demo:
    """Three simulated groups and their F. `f_ratio(groups)` takes a row for each group."""
    most, edge, usual = 40, 12, 14
    rng = np.random.default_rng(9)
    errors, jitter = rng.normal(size=(3, most)), rng.uniform(-0.22, 0.22, (3, most))
    ratio = kit.Yours(f_ratio, lambda groups: inference.anova(groups).f, (errors,), "f_ratio")
    figure, (data, luck) = kit.panels(2)
    data.set(xlim=(-0.6, 2.6), ylim=(0, 33), ylabel=SALES, title="Simulated markets")
    data.set_xticks(range(3), ["slogan A", "slogan B", "slogan C"])
    (points,) = data.plot([], [], "o", color=BLUE, markersize=5, alpha=0.6, animated=True)
    (overall,) = data.plot([], [], ":", color=INK, animated=True, label="overall mean")
    (means,) = data.plot([], [], color=RED, linewidth=3, animated=True, label="group means")
    data.legend(loc="upper left", ncols=2)
    luck.set(xlim=(0, edge + 0.3), ylim=(0, 1), title="What luck alone does to $F$")
    luck.set(xlabel="$F$ = between / within", ylabel="probability density")
    (density,) = luck.plot([], [], color=INK, animated=True)
    (observed,) = luck.plot([], [], "v-", color=RED, markevery=[1], animated=True, label="our $F$")
    tail = Polygon([(0, 0)], color=ORANGE, alpha=0.6, linewidth=0, animated=True, label="p-value")
    luck.add_patch(tail)
    luck.legend(loc="upper right")
    grid = np.linspace(0.001, edge, 120)

    def compute(gap: float, noise: float, size: int) -> tuple[Array, inference.Anova, float]:
        groups = usual + gap * np.array([[-1], [0], [1]]) + noise * errors[:, :size]
        return groups, inference.anova(groups), float(ratio(groups))

    def draw(result: tuple[Array, inference.Anova, float], size: int) -> Readout:
        groups, anova, f = result
        places = np.arange(3)[:, None]
        points.set_data((places + jitter[:, :size]).ravel(), groups.ravel())
        means.set_data((places + np.array([-0.35, 0.35, np.nan])).ravel(), groups.mean(1).repeat(3))
        overall.set_data([-0.6, 2.6], [groups.mean()] * 2)
        at = float(np.clip(f, 0.001, edge))
        beyond = np.linspace(at, edge, 60)
        density.set_data(grid, stats.f.pdf(grid, *anova.df))
        tail.set_xy([(at, 0), *zip(beyond, stats.f.pdf(beyond, *anova.df), strict=True), (edge, 0)])
        observed.set_data([at, at], [0, 0.6])
        p = stats.f.sf(f, *anova.df)
        numbers = {
            "between": f"{anova.between:.1f}",
            "within": f"{anova.within:.1f}",
            f"F{anova.df}": f"{f:.2f}",
            "p-value": f"{p:.2g}",
        }
        if f > edge:
            return Readout(numbers, "F is off the scale: luck is a very poor explanation.")
        luck_does = "rarely sets" if p < 0.05 else "could well set"
        return Readout(numbers, f"Luck {luck_does} the means this far apart.")

    controls = {
        "gap": kit.slider("true gap", 0, 4, 1, 0.1),
        "noise": kit.slider("noise σ", 0.5, 4, 3, 0.1),
        "size": kit.int_slider("markets each", 2, most, 8),
    }
    figure.description = (
        "Left: the sales in three groups of simulated markets, one for each slogan, with each "
        "group's mean. Right: the F distribution, with the tail beyond our F shaded as the p-value."
    )

    def without_gap(noise: float, size: int) -> float:
        return usual + noise * errors[2, :size].mean()

    last_mean = kit.Handle(
        data,
        "slogan C's mean",
        at=lambda gap, noise, size: (2.35, without_gap(noise, size) + gap),
        to=lambda x, y, noise, size: {"gap": y - without_gap(noise, size)},
        hint="Drag slogan C's mean to change the true gap.",
    )
    return Demo(figure, controls, draw, compute, touch=[last_mean], covered=[luck], yours=ratio)


def borrowed_credit(ads: pd.DataFrame | None = None) -> kit.Picture:
    """Newspaper against sales, against radio, and against what TV and radio leave unexplained."""
    markets = Markets(ads)
    others = np.column_stack([markets.tv, markets.radio])
    own_news, own_sales = (
        inference.fit(others, column).residuals for column in (markets.newspaper, markets.sales)
    )
    figure, panels = kit.panels(3, height=3.6)
    budget = "newspaper (thousand dollars)"
    views = [
        (markets.newspaper, markets.sales, "Alone, it seems to sell", budget, SALES),
        (
            markets.newspaper,
            markets.radio,
            "It goes with radio",
            budget,
            "radio (thousand dollars)",
        ),
        (own_news, own_sales, "TV and radio taken out", "newspaper residual", "sales residual"),
    ]
    for axes, (x, y, title, x_label, y_label) in zip(panels, views, strict=True):
        fit = inference.fit(x, y)
        scatter(axes, x, y, GREY)
        axes.plot(np.sort(x), fit.y_hat[np.argsort(x)], color=RED, linewidth=3)
        slope = f"slope {fit.w[1]:.3f}".replace("-", "−")
        axes.set(title=f"{title}\n{slope}", xlabel=x_label, ylabel=y_label)
    figure.supxlabel(markets.title, fontsize=11)
    figure.description = (
        "Three scatter plots, each with its best line. Sales rise with the newspaper budget. So "
        "does the radio budget. With TV and radio taken out of newspaper and sales, it is flat."
    )
    return figure


def two_intervals(ads: pd.DataFrame | None = None, radio: float = 20) -> kit.Picture:
    """Both 95% bands of sales ~ TV + radio, from a few of the markets and from all of them."""
    markets = Markets(ads)
    X = np.column_stack([markets.tv, markets.radio])
    tv = np.linspace(0, markets.tv.max(), 80)
    X_new = np.column_stack([tv, np.full_like(tv, radio)])
    figure, (few, every) = kit.panels(2, height=3.6)
    few.sharey(every)
    for axes, rows, title in [
        (few, slice(-12, None), "From 12 of the markets"),
        (every, slice(None), f"From {markets.title}"),
    ]:
        new = inference.forecast(X[rows], markets.sales[rows], X_new)
        axes.fill_between(tv, *new.prediction.T, color=SKY, alpha=0.35, label="one market")
        axes.fill_between(tv, *new.confidence.T, color=BLUE, alpha=0.75, label="the mean")
        axes.plot(tv, new.y_hat, color=INK, linewidth=1)
        axes.set(xlim=tv[[0, -1]], xlabel=budget_label("TV"), title=title)
    few.set_ylabel(SALES)
    every.legend(title=f"95% interval at radio = {radio:g}, for", loc="upper left", ncols=2)
    figure.description = (
        "Forecast sales against the TV budget, with a dark band for the mean inside a pale one for "
        "a single market. From 12 markets, the dark band is wide and flares at its ends. From all "
        "of them it is thin, while the pale band is still broad."
    )
    return figure


def _trend(x: Array, residuals: Array, slices: int = 10) -> tuple[list[float], list[float]]:
    """The mean x and the mean residual in each of several equal-sized slices."""
    rows = np.array_split(np.argsort(x), min(slices, len(x)))
    return [x[i].mean() for i in rows], [residuals[i].mean() for i in rows]


def transform(ads: pd.DataFrame | None = None) -> Demo:
    """Residual plots as TV is raised to a power, sales are logged, and radio joins the model."""
    markets = Markets(ads)
    figure, (by_tv, by_fit) = kit.panels(2)
    layers = []
    for axes in (by_tv, by_fit):
        axes.axhline(0, color=INK, linewidth=1)
        (dots,) = axes.plot([], [], ".", color=BLUE, markersize=7, alpha=0.55, animated=True)
        (trend,) = axes.plot([], [], color=RED, linewidth=3, animated=True, label="local mean")
        layers.append((dots, trend))
    by_tv.set(xlim=np.array([-0.03, 1.03]) * markets.tv.max(), xlabel=budget_label("TV"))
    by_tv.set_title(markets.title)
    by_fit.sharey(by_tv)
    # The layout is set once, so the tick labels must be equally wide in every scene.
    by_tv.yaxis.set_major_formatter(lambda tick, _: f"{tick:.1f}".replace("-", "−"))
    by_fit.legend(loc="lower right", bbox_to_anchor=(1, 0.98))

    def compute(power: float, target: str, radio: str) -> inference.Fit:
        if min(markets.tv.min(), markets.sales.min()) <= 0 and (power == 0 or target != "sales"):
            raise kit.CannotShow("A TV budget or a sales figure is 0, which has no logarithm.")
        tv = markets.tv**power if power else np.log(markets.tv)
        X = np.column_stack(MODELS["with synergy"](tv, markets.radio)[: RADIO_TERMS[radio]])
        return inference.fit(X, markets.sales if target == "sales" else np.log(markets.sales))

    def scene(target: str, radio: str) -> None:
        try:
            fit = compute(1, target, radio)
        except kit.CannotShow:
            return
        reach, y = 1.06 * np.abs(fit.residuals).max(), fit.y_hat + fit.residuals
        unit = "thousand units" if target == "sales" else target
        by_tv.set(ylim=(-reach, reach), ylabel=f"residual ({unit})")
        by_fit.set(xlim=(y.min(), y.max() + 0.12 * np.ptp(y)))
        by_fit.set_xlabel(f"fitted value ({unit})")

    def draw(result: inference.Fit, power: float, target: str) -> Readout:
        for (dots, trend), x in zip(layers, [markets.tv, result.y_hat], strict=True):
            dots.set_data(x, result.residuals)
            trend.set_data(*_trend(x, result.residuals))
        low, high = np.array_split(result.residuals[np.argsort(result.y_hat)], 2)
        numbers = {
            "feature": {0: "log TV", 0.5: "√TV", 1: "TV"}.get(power, f"TV^{power:g}"),
            "R²": f"{result.r_squared:.3f}",
            "RSE": f"{result.rse:.3f}",
            "spread, right half ÷ left half": f"{high.std() / low.std():.1f}",
        }
        note = "Aim for a flat local mean, in a band of even width."
        if target != "sales":
            note = "R² and RSE now describe log sales, so do not compare them with those for sales."
        spots = np.column_stack([result.y_hat, result.residuals])
        if outside := len(spots) - by_fit.viewLim.count_contains(spots):
            note += f" Off the picture: {outside}."
        return Readout(numbers, note)

    controls = {
        "power": kit.slider("power of TV", 0, 1.5, 1, 0.05),
        "target": kit.choice("target", ["sales", "log sales"]),
        "radio": kit.choice("radio", list(RADIO_TERMS)),
    }
    figure.description = (
        "Two residual plots, against the TV budget and against the fitted value, each with a line "
        "through the local means. With TV alone, the residuals fan out to the right."
    )
    return Demo(figure, controls, draw, compute, scene)


def _split_at(tv: float, radio: float) -> dict[str, float]:
    """The total, and radio's share of it, at a place on the map of budgets."""
    tv, radio = max(tv, 0), max(radio, 0)
    return {"total": tv + radio, "share": 100 * radio / (tv + radio or 1)}


def split_a_budget(ads: pd.DataFrame | None = None) -> Demo:
    """Predicted sales for every way to share a total between TV and radio."""
    markets, most = Markets(ads), 120
    weights = {
        name: inference.fit(np.column_stack(features(markets.tv, markets.radio)), markets.sales).w
        for name, features in MODELS.items()
    }
    figure, (ground, outcome) = kit.panels(2, height=3.9)
    scatter(ground, markets.tv, markets.radio, GREY)
    ground.set(xlim=(-4, 1.02 * markets.tv.max()), ylim=(-3, most + 3))
    ground.set(xlabel=budget_label("TV"), ylabel=budget_label("radio"))
    ground.set_title(markets.title)
    outcome.set(
        xlim=(-2, 102), ylim=(markets.sales.min(), markets.sales.max()), title="Along your line"
    )
    outcome.set(xlabel="radio's share of the total (%)", ylabel=f"predicted {SALES}")
    guesses, knowns, choices = [], [], []
    for axes in (ground, outcome):
        guesses += axes.plot([], [], ":", color=RED, animated=True, label="beyond the data")
        knowns += axes.plot([], [], color=BLUE, linewidth=3, animated=True, label="within the data")
        choices += axes.plot(
            [], [], "o", color=INK, markersize=10, animated=True, label="your split"
        )
    (peak,) = outcome.plot([], [], "*", color=ORANGE, markersize=15, animated=True, label="best")
    outcome.legend(loc="upper left", ncols=2, columnspacing=1, frameon=True)
    shares = np.arange(101)
    contours: list[ContourSet] = []

    def predict(model: str, tv: Array, radio: Array) -> Array:
        return with_bias(np.column_stack(MODELS[model](tv, radio))) @ weights[model]

    def scene(model: str) -> None:
        while contours:
            contours.pop().remove()
        tv, radio = np.meshgrid(np.linspace(0, markets.tv.max(), 80), np.linspace(0, most, 50))
        sales = predict(model, tv.ravel(), radio.ravel()).reshape(tv.shape)
        levels = [10, 15, 20, 25, 30]
        contours.append(ground.contour(tv, radio, sales, levels, colors=GREEN, linewidths=1))
        ground.clabel(contours[0], fontsize=11)

    def draw(model: str, total: int, share: int) -> Readout:
        radio = total * shares / 100
        tv = total - radio
        sales, seen = predict(model, tv, radio), radio <= markets.radio.max()
        for i, (u, v) in enumerate([(tv, radio), (shares, sales)]):
            guesses[i].set_data(u[~seen], v[~seen])
            knowns[i].set_data(u[seen], v[seen])
            choices[i].set_data([u[share]], [v[share]])
        best = int(sales.argmax())
        peak.set_data([best], [sales[best]])
        numbers = {
            "TV": f"{tv[share]:.1f}",
            "radio": f"{radio[share]:.1f}",
            "predicted sales": f"{sales[share]:.2f}",
            "best": f"{sales[best]:.2f}, with {best}% on radio",
        }
        if not seen[share]:
            limit = f"No market spent more than {markets.radio.max():g} on radio."
            return Readout(numbers, f"Extrapolating. {limit}", alarm=True)
        return Readout(numbers, "Green lines join budgets with the same predicted sales.")

    controls = {
        "model": kit.choice("model", list(MODELS)),
        "total": kit.int_slider("total", 20, most, 80, 5),
        "share": kit.int_slider("radio's share (%)", 0, 100, 15),
    }
    figure.description = (
        "Left: the markets' TV and radio budgets, under contours of predicted sales, and a line "
        "through every split of your total. Right: the predicted sales along that line, with a dot "
        "at your split and a star at the best. Splits beyond the data are dotted."
    )

    def budgets(total: int, share: int) -> Array:
        return total * np.array([100 - share, share]) / 100

    def forecast(model: str, total: int, share: int) -> tuple[float, float]:
        return share, predict(model, *budgets(total, share)[:, None])[0]

    hint = "Drag either dot. The one on the map changes the total too."
    touch = [
        kit.Click(ground, "your budgets", at=budgets, to=lambda x, y: _split_at(x, y), hint=""),
        kit.Click(outcome, "your split", at=forecast, to=lambda x, y: {"share": x}, hint=hint),
    ]
    return Demo(figure, controls, draw, scene=scene, touch=touch)
