"""Still pictures for the probability primer."""

import numpy as np
import pandas as pd
from scipy import stats

from helpers.arrays import Array
from helpers.demos import kit
from helpers.demos.kit import BLUE, GREY, INK, ORANGE, RED, SKY


def shares_and_density(prizes: Array) -> kit.Picture:
    """The share of each prize among simulated games, beside a probability as an area."""
    figure, (bars, curve) = kit.panels(2, height=3.2)
    values, counts = np.unique(prizes, return_counts=True)
    bars.bar_label(bars.bar(values, counts / len(prizes), color=BLUE), fmt="%.3f")
    bars.set(title=f"{len(prizes):,} simulated games", xlabel="prize (euros)", ylim=(0, 0.6))
    bars.set(ylabel="share of games", xticks=values)
    curve.stairs([0.1], [0, 10], color=BLUE, linewidth=2.2)
    curve.fill_between([2, 5], 0.1, color=SKY, alpha=0.6)
    curve.text(3.5, 0.05, "area\n0.3", ha="center", va="center")
    curve.set(title="A density", xlabel="wait (minutes)", ylabel="density", ylim=(0, 0.15))
    curve.set(xticks=range(11), yticks=[0, 0.05, 0.1, 0.15])
    figure.description = (
        "Left: prizes of 0, 2 and 6 come up in about a third, a half and a sixth of the games. "
        "Right: a level density of 0.1 from 0 to 10 minutes, shaded from 2 to 5."
    )
    return figure


def running_averages(prizes: Array) -> kit.Picture:
    """The mean prize so far, and the mean squared distance from 2, as the games go on."""
    figure, panels = kit.panels(2, height=3.2)
    games = np.arange(1, len(prizes) + 1)
    averages = [
        ("$X$", prizes, "expected value", 2),
        ("$(X - 2)^2$", (prizes - 2) ** 2, "variance", 4),
    ]
    for axes, (name, values, meaning, limit) in zip(panels, averages, strict=True):
        axes.plot(games, values.cumsum() / games, color=BLUE, label="simulated")
        axes.axhline(limit, color=INK, linestyle="--", linewidth=1.4, label=f"{meaning}: {limit}")
        axes.set(xscale="log", xlabel="games played", ylabel=f"average of {name}")
        axes.legend()
    figure.description = "Two running averages jump about at first, and then settle at 2 and at 4."
    return figure


def late_shares(counts: pd.DataFrame) -> kit.Picture:
    """A two by two table of flights as areas, beside the areas that independence would give."""
    figure, panels = kit.panels(2, height=3.3)
    real = counts.to_numpy()
    tables = {"The real flights": real, "If independent": stats.contingency.expected_freq(real)}
    for axes, (title, table) in zip(panels, tables.items(), strict=True):
        widths, late = table.sum(axis=1) / table.sum(), table[:, 1] / table.sum(axis=1)
        middles = widths.cumsum() - widths / 2
        axes.bar(middles, 1, widths, color="#E4E4E4", edgecolor="white", linewidth=2)
        bars = axes.bar(middles, late, widths, color=ORANGE, edgecolor="white", linewidth=2)
        axes.bar_label(bars, fmt="%.2f")
        axes.set_xticks(middles, ["left on time", "left late"])
        axes.set(title=title, ylabel="share that arrived late", xlim=(0, 1), ylim=(0, 1))
    figure.description = (
        "Of the real flights, 0.09 of those that left on time arrived late, and 0.78 of those "
        "that left late. Under independence, both shares would be 0.23."
    )
    return figure


def three_clouds() -> kit.Picture:
    """Simulated pairs that are correlated, independent, and dependent but uncorrelated."""
    rng = np.random.default_rng(0)
    x, noise = np.linspace(-1.7, 1.7, 600), rng.normal(size=600)
    clouds = {"Rising": x + 0.75 * noise, "Independent": noise, "Dependent": x**2 - 1 + noise / 5}
    figure, panels = kit.panels(3, height=3)
    for axes, (name, y) in zip(panels, clouds.items(), strict=True):
        axes.plot(x, y, ".", color=BLUE, markersize=3)
        title = f"{name}: correlation {np.corrcoef(x, y)[0, 1]:z.1f}"
        axes.set(title=title, xlabel="$X$", ylabel="$Y$", ylim=(-3.5, 3.5))
    figure.description = (
        "Three simulated clouds: a rising one, a shapeless one, and a U. Only the first has a "
        "correlation far from zero."
    )
    return figure


def thousand_people() -> kit.Picture:
    """A mark for each of 1,000 imagined people, by their health and their test result."""
    kinds = [
        (18, "ill, positive", RED, "s"),
        (2, "ill, negative", INK, "x"),
        (49, "healthy, positive", BLUE, "o"),
        (931, "healthy, negative", GREY, "."),
    ]
    figure, (axes,) = kit.panels(height=3.4)
    first = 0
    for count, name, colour, marker in kinds:
        across, down = np.divmod(np.arange(first, first + count), 20)
        axes.plot(across, -down, marker, color=colour, markersize=6, label=f"{name}: {count}")
        first += count
    axes.set_axis_off()
    figure.legend(loc="outside right center")
    figure.description = (
        "A grid of 1,000 people. The 18 who are ill and test positive are outnumbered by the 49 "
        "who are healthy and test positive."
    )
    return figure


def normal_areas() -> kit.Picture:
    """The middle 68% and 95% of a normal with mean 30 and standard deviation 4."""
    figure, panels = kit.panels(2, height=3)
    x, trip = np.linspace(16, 44, 561), stats.norm(30, 4)
    for axes, z in zip(panels, [1, 1.96], strict=True):
        axes.plot(x, trip.pdf(x), color=BLUE)
        axes.fill_between(
            x, trip.pdf(x), where=(abs(x - 30) <= 4 * z).tolist(), color=SKY, alpha=0.6
        )
        axes.text(30, 0.035, f"{2 * stats.norm.cdf(z) - 1:.0%}", ha="center", fontsize=16)
        axes.set(title=f"$z$ from −{z} to {z}", xlabel="trip (minutes)", ylabel="density")
        axes.set(xticks=range(18, 43, 4), ylim=(0, 0.11))
    figure.description = (
        "A bell centred on 30. 68% of its area is from 26 to 34, and 95% from 22 to 38."
    )
    return figure


def towards_a_bell(games: Array) -> kit.Picture:
    """The mean of the first 1, 5 and 100 prizes in each row, under the normal curve."""
    figure, panels = kit.panels(3, height=3)
    for axes, n in zip(panels, [1, 5, 100], strict=True):
        means, counts = np.unique(games[:, :n].mean(axis=1), return_counts=True)
        step, sd = 2 / n, 2 / np.sqrt(n)
        axes.bar(means, counts / len(games) / step, step, color=SKY, edgecolor="white", lw=0.3)
        x = np.linspace(2 - 3.5 * sd, 2 + 3.5 * sd, 200)
        axes.plot(x, stats.norm.pdf(x, 2, sd), color=INK, linewidth=1.6)
        axes.set(title=f"$n$ = {n}", xlabel="mean prize (euros)", ylabel="density")
    figure.description = (
        "Three histograms of simulated means, each under a normal curve. One game gives three "
        "separate bars, five give a lopsided hill, and a hundred match the curve."
    )
    return figure
