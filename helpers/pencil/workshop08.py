"""Pencil problems on standard errors, intervals and tests."""

from fractions import Fraction
from itertools import combinations, product
from math import isqrt
from random import Random
from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.choices import one_of, verdict
from helpers.pencil.critical import t_critical, t_table
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import added, is_friendly, listed, num, squares, table, terms

# Residuals that a least-squares line can leave at three evenly spaced pairs of inputs, and whose
# RSE is 2, 3 or 4.
RESIDUALS = [
    r
    for k, p, q, s in product([-1, 0, 1], *[range(-4, 5)] * 3)
    for r in [[k + p, k - p, q - 2 * k, -q - 2 * k, k + s, k - s]]
    if sum(each**2 for each in r) in (16, 36, 64) and r.count(0) <= 2
]
PANELS = "ABC"
NORMAL = Fraction("1.96")


@problem("A standard error and an interval", "calculate", minutes=7, place="core")
def slope_interval(rng: Random) -> Problem:
    r, gap, w, b = rng.choice(RESIDUALS), rng.choice([2, 5]), rng.randint(2, 5), rng.randint(4, 9)
    x_bar, dx = gap + rng.randint(1, 3), [-gap, -gap, 0, 0, gap, gap]
    x = [x_bar + each for each in dx]
    y = [b + w * each + error for each, error in zip(x, r, strict=True)]
    rss, sxx, crit = sum(each**2 for each in r), 4 * gap**2, t_critical(4)
    rse = isqrt(rss // 4)
    se = Fraction(rse, 2 * gap)
    require(min(y) > 0 and abs(w - crit * se) > 0.1)

    def end(name: str, sign: int) -> Number:
        slips = {
            "With so few markets, use the t table and not 1.96.": w + sign * NORMAL * se,
            "Multiply the standard error by the critical value.": w + sign * se,
        }
        return Number(f"{name} =", w + sign * crit * se, slips, places=2)

    se_slips = {r"Divide by $\sqrt{S_{xx}}$, and not by $S_{xx}$.": Fraction(rse, sxx)}
    return Problem(
        "Six markets have budgets $x$ and sales $y$. Their least-squares line is"
        rf" $\hat y = {terms((w, 'x'), (b, ''))}$. Assume independent normal errors with one"
        " variance." + table({"$x$": x, "$y$": y}) + t_table([3, 4, 5, 6]),
        [
            Part(
                "Find the residual standard error, and the standard error of the slope.",
                [
                    Number("RSE =", rse, {"Take the square root.": rse**2}),
                    Number("SE of $w$ =", se, se_slips),
                ],
                [
                    Step(
                        rf"The residuals $y - \hat y$ are ${listed(r)}$. Their squares add up to"
                        rf" $\text{{RSS}} = {rss}$.",
                        "The RSS",
                    ),
                    Step(
                        rf"There are $n - 2 = 4$ degrees of freedom, so $\text{{RSE}}"
                        rf" = \sqrt{{{rss}/4}} = {rse}$.",
                        "The RSE",
                    ),
                    Step(
                        rf"$\bar x = {x_bar}$, so $S_{{xx}} = \sum (x - \bar x)^2 = {sxx}$. Then"
                        rf" $\text{{SE}} = {rse}/\sqrt{{{sxx}}} = {num(se)}$.",
                        "The standard error",
                    ),
                ],
            ),
            Part(
                "Find the 95% confidence interval for the slope.",
                [end("low", -1), end("high", 1)],
                [
                    Step(f"With 4 degrees of freedom, the table gives ${num(crit)}$.", "The $t$"),
                    Step(
                        rf"${w} \pm {num(crit)} \times {num(se)}$ runs from"
                        f" ${num(w - crit * se, 2)}$ to ${num(w + crit * se, 2)}$.",
                        "The interval",
                    ),
                ],
            ),
        ],
        given={"x": x, "y": y},
    )


@problem("Test a claim about a slope", "calculate", minutes=4)
def claimed_slope(rng: Random) -> Problem:
    n, claim, se = rng.randint(7, 14), rng.randint(4, 9), Fraction(rng.choice([2, 4, 6, 8]), 10)
    t = Fraction(rng.choice([2, 3, 4, 6, 7, 8]), 2) * rng.choice([-1, 1])
    w, crit = claim + t * se, t_critical(n - 2)
    reject = abs(t) > crit
    errors = {
        "A Type I error": "That is rejecting a true $H_0$, and this test did not reject.",
        "A Type II error": "That is failing to reject a false $H_0$, and this test did reject.",
    }
    error = "A Type I error" if reject else "A Type II error"
    meaning = "rejecting a true" if reject else "failing to reject a false"
    return Problem(
        f"A seller claims that each gram of plant food adds {claim} mm of growth. A line fitted to"
        f" {n} plants has slope ${num(w)}$, with standard error ${num(se)}$."
        " Call the true slope $w^*$. Test"
        rf" $H_0: w^* = {claim}$ against $H_1: w^* \neq {claim}$, at the 5% level."
        + t_table(range(n - 3, n + 1)),
        [
            Part(
                "Find $t$, which is positive if the slope is above the claim.",
                [Number("$t =$", t, {"That tests a slope of zero. Subtract the claim.": w / se})],
                [Step(f"$t = ({num(w)} - {claim}) / {num(se)} = {num(t)}$.", "The statistic")],
            ),
            Part(
                "Give the critical value and the verdict.",
                [Number("critical $t$ =", crit), verdict(reject)],
                [
                    Step(
                        f"With $n - 2 = {n - 2}$ degrees of freedom it is ${num(crit, 2)}$.",
                        "The critical value",
                    ),
                    Step(
                        f"$|t| = {num(abs(t))}$ is {'above' if reject else 'below'} that, so we"
                        f" {'reject' if reject else 'do not reject'} $H_0$.",
                        "The verdict",
                    ),
                ],
            ),
            Part(
                "If that verdict is a mistake, which kind is it?",
                [one_of(error, errors, in_order=True)],
                [Step(f"{error}, which is {meaning} $H_0$.", "The kind of error")],
            ),
        ],
        given={"n": n, "claim": claim, "w": w, "se": se},
    )


@problem("The standard error of another slope", "derive", minutes=6)
def slope_through_origin(rng: Random) -> Problem:
    x = rng.choice([[1, 2, 2], [2, 3, 6], [1, 4, 8], [2, 4, 4], [4, 4, 7], [2, 6, 9], [3, 6, 6]])
    total, se = sum(each**2 for each in x), Fraction(rng.choice([2, 3, 4, 5]), 10)
    sigma, times = se * isqrt(total), rng.randint(2, 5)
    square = "Multiplying an error by a constant multiplies its variance by that constant squared."
    wrong = {
        r"$\sigma^2 / \sum x_i$": square,
        r"$\sigma^2 / (\sum x_i^2)^2$": r"Add up all $n$ terms: that puts $\sum x_i^2$ on top.",
        r"$\sigma^2 / \sum (x_i - \bar x)^2$": "That is for a line with an intercept.",
    }
    return Problem(
        r"Suppose that $y_i = w^* x_i + \varepsilon_i$, with no intercept. The $x_i$ are fixed."
        r" The errors are independent, with mean 0 and variance $\sigma^2$. Least squares gives"
        r" $w = \sum x_i y_i / \sum x_i^2$.",
        [
            Part(
                "Write $w$ as $w^*$ plus a weighted sum of the errors, and derive its variance.",
                [Choice(r"$\sigma^2 / \sum x_i^2$", wrong)],
                [
                    Step(
                        r"Write $S = \sum x_i^2$ and $c_i = x_i/S$. Then $w = \sum c_i y_i$."
                        r" Since $\sum c_i x_i = S/S = 1$, putting in $y_i$ gives"
                        r" $w = w^* + \sum c_i \varepsilon_i$.",
                        "The slope as a weighted sum",
                    ),
                    Step(
                        f"{square} Variances of independent terms add, so"
                        r" $\text{Var}(w) = \sigma^2 \sum c_i^2 = \sigma^2 S/S^2 = \sigma^2/S$.",
                        "The variance",
                    ),
                ],
            ),
            Part(
                rf"Find the standard error of $w$ for $x = {listed(x)}$ and"
                rf" $\sigma = {num(sigma)}$.",
                [Number("SE =", se, {"That is the variance. Take its square root.": se**2})],
                [
                    Step(
                        f"$S = {squares(x)} = {total}$, so"
                        rf" $\text{{SE}} = {num(sigma)}/{isqrt(total)} = {num(se)}$.",
                        "The standard error",
                    )
                ],
            ),
            Part(
                "We measure $m$ times at each of those inputs. Which $m$ divides the standard"
                f" error by {times}?",
                [Number("$m =$", times**2, {r"It falls as $1/\sqrt m$.": times})],
                [
                    Step(
                        rf"$S$ is multiplied by $m$, so we need $\sqrt m = {times}$ and"
                        f" $m = {times**2}$.",
                        "The square",
                    )
                ],
            ),
        ],
        given={"x": x, "sigma": sigma, "times": times},
    )


@problem("Three Q-Q plots", "read a plot", minutes=3)
def read_quantiles(rng: Random) -> Problem:
    z = np.array([NormalDist().inv_cdf((i + 0.5) / 40) for i in range(40)])
    bent = np.exp(0.7 * z) - np.exp(0.7 * z).mean()
    shapes = {
        "normal": (z, "lie along a straight line"),
        "skewed to the right": (bent, "curve upwards, with the largest values far out"),
        "skewed to the left": (-bent[::-1], "flatten off, with the smallest values far out"),
        "heavy in both tails": (z**3 + z, "are steep at both ends, and flat in the middle"),
    }
    odd, sd = rng.sample(list(shapes)[1:], 2), rng.choice([2, 3, 4, 5])
    order = rng.sample(["normal", *odd], 3)
    samples = [
        np.sort([sd * (each + rng.gauss(0, 0.04)) for each in shape / shape.std()]).round(2)
        for shape in (shapes[name][0] for name in order)
    ]

    def draw(*panels: Axes) -> None:
        for axes, name, values in zip(panels, PANELS, samples, strict=True):
            axes.plot(z, values, "o", color=kit.BLUE, markersize=3.5)
            axes.set(title=name, xlabel="normal quantile", xticks=range(-2, 3))
            axes.set(yticks=range(-4 * sd, 4 * sd + 1, sd), ylim=(-4.3 * sd, 4.3 * sd))
            axes.grid(alpha=0.4)
        panels[0].set_ylabel("sorted residual")

    looks = {
        f"Plot {letter}": f"In {letter}, the points {shapes[name][1]}."
        for letter, name in zip(PANELS, order, strict=True)
    }

    def find(name: str) -> Part:
        plot = f"Plot {PANELS[order.index(name)]}"
        return Part(
            f"Which plot shows residuals that are {name}?",
            [one_of(plot, looks, in_order=True)],
            [Step(looks[plot], "The plot")],
        )

    sd_slips = {"That is the rise over two units of the quantile. Find it for one.": 2 * sd}
    rise = f"The straight one rises from {-2 * sd} at quantile -2 to {2 * sd} at quantile 2."
    return Problem(
        "Each Q-Q plot draws 40 simulated residuals, sorted, against the quantiles of a standard"
        " normal distribution.",
        [
            find("normal"),
            find(odd[0]),
            Part(
                "Estimate the standard deviation of the normal residuals.",
                [Number("standard deviation =", sd, sd_slips, within=0.5)],
                [
                    Step("It is the slope of the straight Q-Q plot.", "The slope's meaning"),
                    Step(
                        f"From quantile $-2$ to $2$ it rises by about ${4 * sd}$, so the slope is"
                        f" about ${sd}$.",
                        "The value",
                    ),
                ],
            ),
        ],
        given={"samples": [each.tolist() for each in samples], "asked": odd[0]},
        plot=Plot(draw, " ".join([*looks.values(), rise]), panels=3),
    )


@problem("A doubtful interval", "find the flaw", minutes=4)
def doubtful_interval(rng: Random) -> Problem:
    n, w, rse = rng.randint(6, 10), rng.randint(4, 9), rng.randint(2, 6)
    root = rng.choice([4, 5, 10])
    se, crit = Fraction(rse, root), t_critical(n - 2)
    require(se < 1 and is_friendly(se, places=1))
    flaws = {
        "It uses the normal curve's multiplier.": (
            (NORMAL, se),
            "The normal curve's multiplier is 1.96, and the report uses another.",
        ),
        "It uses the wrong degrees of freedom.": (
            (t_critical(n - 1), se),
            "Its multiplier does not come from a wrong column of the table.",
        ),
        "It uses the RSE as the slope's standard error.": (
            (crit, Fraction(rse)),
            "The report's second factor is not the RSE.",
        ),
        r"It divides by $\sum (x - \bar x)^2$, and not by its square root.": (
            (crit, se / root),
            rf"That would give ${rse}/{root**2}$ as the standard error, and the report does not.",
        ),
    }
    flaw = rng.choice(list(flaws))
    rule = (
        r"The half-width should be the critical $t$ for $n - 2$ degrees of freedom, times"
        r" $\text{RSE}/\sqrt{\sum (x - \bar x)^2}$."
    )
    (multiplier, size), half = flaws[flaw][0], crit * se
    return Problem(
        rf"A line fitted to {n} markets has slope ${w}$, with $\text{{RSE}} = {rse}$ and"
        rf" $\sum (x - \bar x)^2 = {root**2}$. A report gives the slope's 95% confidence interval"
        rf" as $${w} \pm {num(multiplier, 2)} \times {num(size)}.$$" + t_table(range(n - 3, n + 1)),
        [
            Part(
                "What is wrong?",
                [one_of(flaw, {key: reply for key, (_, reply) in flaws.items()})],
                [Step(f"{flaw} {rule}", "The flaw")],
            ),
            Part(
                "Find the correct half-width of the interval.",
                [Number("half-width =", half, {"Give only one side.": 2 * half}, places=2)],
                [
                    Step(
                        rf"$\text{{SE}} = {rse}/\sqrt{{{root**2}}} = {num(se)}$.",
                        "The standard error",
                    ),
                    Step(
                        f"With $n - 2 = {n - 2}$ degrees of freedom, the half-width is"
                        rf" ${num(crit, 2)} \times {num(se)} \approx {num(half, 2)}$.",
                        "The half-width",
                    ),
                ],
            ),
            Part(
                'Say what "95%" means for a correct interval.',
                [],
                [
                    Step(
                        "If the study were repeated many times, and the assumptions hold, 95% of"
                        " the intervals would contain the true slope.",
                        "A share of repeated studies",
                    )
                ],
            ),
        ],
        given={"n": n, "rse": rse, "sxx": root**2, "multiplier": multiplier, "size": size},
    )


@problem("A permutation test by hand", "calculate", minutes=6, place="optional")
def every_shuffle(rng: Random) -> Problem:
    values = rng.sample(range(2, 31), 5)
    require(sum(values) % 5 == 0 and sum(values[2:]) % 3 == 0)
    treated, rest, centre = values[:2], values[2:], 2 * sum(values) // 5
    difference, distance = Fraction(sum(treated), 2) - sum(rest) // 3, abs(sum(treated) - centre)
    sums = sorted(map(sum, combinations(values, 2)))
    far = [each for each in sums if abs(each - centre) >= distance]
    require(difference > 0 and len(far) <= 6)
    one_side = Fraction(sum(each > centre for each in far), 10)
    p = Fraction(len(far), 10)
    return Problem(
        f"Two of five shops were picked at random to show a poster. They sold {treated[0]} and"
        f" {treated[1]} cakes, and the other three sold {rest[0]}, {rest[1]} and {rest[2]}. The"
        " hypothesis $H_0$ says that the poster changes nothing.",
        [
            Part(
                "Find $D$: the mean with the poster, minus the mean without it.",
                [Number("$D =$", difference, {"Subtract the other way round.": -difference})],
                [
                    Step(
                        f"$D = {sum(treated)}/2 - {sum(rest)}/3 = {num(difference)}$.",
                        "The difference",
                    )
                ],
            ),
            Part(
                "There are ten ways to pick two shops. What share of them, counting the real one,"
                " gives a $D$ at least as far from zero as the real $D$? To save work, compare the"
                f" pairs' total sales: the further a total is from {centre}, the further $D$ is"
                " from zero.",
                [Number("$p =$", p, {"Count both directions.": one_side})],
                [
                    Step(f"The ten pairs have totals ${listed(sums)}$.", "All ten pairs"),
                    Step(
                        f"The real total, {sum(treated)}, is {distance} from {centre}. These are at"
                        f" least as far from it: ${listed(far)}$.",
                        "Those as extreme, on both sides",
                    ),
                    Step(f"So $p = {len(far)}/10 = {num(p)}$.", "The p-value"),
                ],
            ),
        ],
        given={"treated": treated, "rest": rest},
    )


@problem("The bootstrap by hand", "calculate", minutes=4, place="optional")
def bootstrap_by_hand(rng: Random) -> Problem:
    delays, rows = rng.sample(range(1, 21), 5), rng.choices(range(1, 6), k=5)
    require(len(set(rows)) in (3, 4))
    picked = [delays[row - 1] for row in rows]
    mean = Fraction(sum(picked), 5)
    means = sorted(Fraction(sum(rng.choices(delays, k=5)), 5) for _ in range(20))
    level = rng.choice([80, 90])
    cut = (100 - level) // 10

    def end(name: str, ordered: list[Fraction]) -> Number:
        slips = {f"Leave out {100 - level}% in all, and so half of it here.": ordered[2 * cut]}
        return Number(f"{name} =", ordered[cut], slips)

    repeats = "Count a row again each time that it is drawn."
    return Problem(
        "Five flights were late by these numbers of minutes."
        + table({"Row": [str(row) for row in range(1, 6)], "Delay": delays}),
        [
            Part(
                f"One bootstrap sample draws the rows ${listed(rows)}$. Find its mean delay.",
                [Number("mean =", mean, {repeats: Fraction(sum(set(picked)), len(set(picked)))})],
                [Step(f"{repeats} $({added(picked)})/5 = {num(mean)}$.", "The mean")],
            ),
            Part(
                f"Twenty bootstrap samples have these means, in order. $${listed(means[:10])},$$"
                f" $${listed(means[10:])}.$$ Give the {level}% percentile interval, as the smallest"
                " and largest of the means that it keeps.",
                [end("low", means), end("high", means[::-1])],
                [
                    Step(
                        f"Leave out {100 - level}% of the twenty, which is {cut} at each end.",
                        "How many to leave out",
                    ),
                    Step(
                        f"The rest run from ${num(means[cut])}$ to ${num(means[-1 - cut])}$.",
                        "The interval",
                    ),
                ],
            ),
            Part(
                "Why must the rows be drawn with replacement?",
                [],
                [
                    Step(
                        "Otherwise every sample would hold the same five rows, and every mean"
                        " would be the same.",
                        "No variation without it",
                    )
                ],
            ),
        ],
        given={"delays": delays, "rows": rows, "means": means, "level": level},
    )
