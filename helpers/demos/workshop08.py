"""Still pictures for workshop 08. Workshop 09 uses its Q-Q plots too."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import stats

from helpers import inference
from helpers.arrays import Array, ArrayLike
from helpers.demos import kit
from helpers.demos.kit import BLUE, GREY, INK, ORANGE, RED, SKY


def slope_and_tails(x: Array, y: Array) -> kit.Picture:
    """A line with the slopes of its 95% interval, beside its t statistic."""
    line, df = stats.linregress(x, y), len(x) - 2
    crit, t = stats.t.ppf(0.975, df), line.slope / line.stderr
    figure, (data, curve) = kit.panels(2, height=3.3)
    low, high = (y.mean() + (t + sign * crit) * line.stderr * (x - x.mean()) for sign in (-1, 1))
    data.fill_between(x, low, high, color=SKY, alpha=0.4, label="slopes in the interval")
    data.plot(x, inference.fit(x, y).y_hat, color=BLUE, label="fitted line")
    data.plot(x, y, "o", color=INK)
    data.set(xlabel="posters $x$", ylabel="cakes $y$", xticks=x)
    data.legend()
    grid = np.linspace(-6.5, 6.5, 400)
    density = stats.t.pdf(grid, df)
    curve.plot(grid, density, color=BLUE)
    curve.fill_between(grid, density, where=abs(grid) > crit, color=ORANGE, label="5% in all")
    curve.plot([t, t], [0, 0.1], "v-", color=RED, markevery=[1], label="our $t$")
    curve.set(xlabel=f"$t$, with {df} degrees of freedom", ylabel="density", ylim=(0, 0.4))
    curve.legend()
    figure.description = (
        "Left: five points and their line, in a fan of slopes that all rise. Right: the t "
        "distribution, with our t in its shaded right tail."
    )
    return figure


def every_difference(differences: Sequence[float], real: float) -> kit.Picture:
    """A dot for each way to deal the groups. Those as far from zero as the real one are squares."""
    figure, (axes,) = kit.panels(height=1.9)
    d = np.sort(np.round(differences, 9))
    height, far = np.arange(len(d)) - np.searchsorted(d, d), abs(d) >= abs(real)
    axes.plot(d[~far], height[~far], "o", color=BLUE, markersize=12, label="nearer to zero")
    axes.plot(d[far], height[far], "s", color=RED, markersize=12, label="as far as the real $D$")
    axes.set(xlabel="difference of the means, $D$", yticks=[], ylim=(-0.6, 2), xticks=range(-5, 6))
    axes.spines["left"].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2)
    figure.description = "Ten differences on a line. Two of them, −5 and 5, are as far out as ours."
    return figure


def quantile_plots(samples: Mapping[str, ArrayLike]) -> kit.Picture:
    """A Q-Q plot of each set of residuals, in units of their standard deviation."""
    figure, panels = kit.panels(len(samples), height=3.2)
    for axes, (title, residuals) in zip(panels, samples.items(), strict=True):
        ordered = np.sort(stats.zscore(np.asarray(residuals)))
        normal = stats.norm.ppf((np.arange(len(ordered)) + 0.5) / len(ordered))
        axes.plot(normal, ordered, "o", color=BLUE, markersize=3.5)
        axes.plot(normal, normal, color=INK, linewidth=1.2)
        axes.set(title=title, xlabel="normal quantile")
    panels[0].set_ylabel("sorted residual ÷ its s.d.")
    skews = [f"{name}, {stats.skew(each):.1f}" for name, each in samples.items()]
    figure.description = (
        "Q-Q plots, each with a straight line. A skewness near 0 stays near the line, and a large "
        f"one curves upwards: {'; '.join(skews)}."
    )
    return figure


def resampled(values: ArrayLike, marks: Sequence[float], label: str, meaning: str) -> kit.Picture:
    """A histogram of a statistic over many resamples, with upright lines at `marks`."""
    figure, (axes,) = kit.panels(height=2.8)
    counts, *_ = axes.hist(np.asarray(values), bins=50, color=SKY)
    axes.vlines(marks, 0, np.max(counts), color=RED, linestyle="--", label=meaning)
    axes.set(xlabel=label, ylabel="count")
    figure.legend(loc="outside upper center")
    places = " and ".join(f"{mark:.3g}" for mark in marks)
    figure.description = f"A histogram of the {label}. Upright lines at {places} mark {meaning}."
    return figure


def power() -> kit.Picture:
    """The t of a large study under the null, and when the true slope is 2 or 4 standard errors."""
    figure, panels = kit.panels(3, height=3)
    t = np.linspace(-4, 8, 600)
    rejects = abs(t) > 1.96
    for axes, true in zip(panels, [0, 2, 4], strict=True):
        density, share = (
            stats.norm.pdf(t, true),
            stats.norm.sf(1.96 + np.array([-true, true])).sum(),
        )
        axes.plot(t, density, color=INK, linewidth=1.4)
        axes.fill_between(t, density, where=rejects.tolist(), color=ORANGE)
        axes.vlines([-1.96, 1.96], 0, 0.42, color=GREY, linestyle="--", linewidth=1.2)
        axes.set(title=f"$w^*$ = {true} SE: {share:.0%} reject", xlabel="$t$", ylim=(0, 0.42))
    panels[0].set_ylabel("density")
    figure.description = (
        "Three bells, centred on 0, 2 and 4. The share beyond 1.96 in either direction is shaded: "
        "5%, 52% and 98%."
    )
    return figure
