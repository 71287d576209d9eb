"""Pencil problems on ANOVA, F tests, forecasts and residual plots."""

from fractions import Fraction
from random import Random

import numpy as np
from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.choices import one_of, verdict
from helpers.pencil.critical import f_critical, f_table, t_critical, t_table
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import added, is_friendly, listed, num, squares, table

# Three whole numbers that add up to zero: distances from a mean.
GAPS = [[-1, 0, 1], [-2, 0, 2], [-2, 1, 1], [-1, -1, 2], [-3, 1, 2], [-2, -1, 3]]
PANELS = "ABC"


def _verdict_step(statistic: Fraction, critical: Fraction, freedom: str) -> Step:
    side, action = ("above", "reject") if statistic > critical else ("below", "do not reject")
    return Step(
        f"With {freedom} degrees of freedom, the critical value is ${num(critical, 2)}$. As"
        f" ${num(statistic)}$ is {side} it, we {action} $H_0$.",
        "The critical value and the verdict",
    )


@problem("An ANOVA table", "calculate", minutes=8, place="core")
def three_groups(rng: Random) -> Problem:
    grand, shifts = rng.randint(8, 12), rng.sample(rng.choice([*GAPS[1:], [-4, 1, 3]]), 3)
    gaps = [rng.sample(rng.choice(GAPS), 3) for _ in range(3)]
    each_within = [sum(each**2 for each in row) for row in gaps]
    between, within = 3 * sum(each**2 for each in shifts), sum(each_within)
    f, crit = Fraction(3 * between, within), f_critical(2, 6)
    require(within % 6 == 0 and is_friendly(f) and abs(f - crit) > 0.3)
    means = [grand + each for each in shifts]
    groups = [[mean + each for each in row] for mean, row in zip(means, gaps, strict=True)]
    between_slips = {"Each mean stands for three shops, so multiply by 3.": between // 3}
    within_slips = {"Measure each shop from its own group's mean.": between + within}
    f_slips = {
        "Divide each sum by its degrees of freedom first.": Fraction(between, within),
        "The variance between the groups goes on top.": 1 / f,
    }
    return Problem(
        "Three ways to display a product are each tried in three shops. $H_0$ says that their"
        " true mean sales are equal. Assume independent normal errors with one variance."
        + table({"Display": list(PANELS), "Sales": [f"${listed(row)}$" for row in groups]})
        + f_table([(2, 6), (2, 8), (3, 6), (6, 2)]),
        [
            Part(
                "Find the sums of squares between and within the groups.",
                [
                    Number("between =", between, between_slips),
                    Number("within =", within, within_slips),
                ],
                [
                    Step(
                        f"The group means are ${listed(means)}$, and the overall mean is {grand}.",
                        "The means",
                    ),
                    Step(rf"Between: $3 \times ({squares(shifts)}) = {between}$.", "Between"),
                    Step(
                        f"Within A: ${squares(gaps[0])} = {each_within[0]}$. With B and C, the sum"
                        f" is ${added(each_within)} = {within}$.",
                        "Within",
                    ),
                ],
            ),
            Part(
                "Find $F$, and test $H_0$ at the 5% level.",
                [Number("$F =$", f, f_slips), verdict(f > crit)],
                [
                    Step(
                        "The degrees of freedom are $3 - 1 = 2$ and $9 - 3 = 6$, so"
                        rf" $$F = \frac{{{between}/2}}{{{within}/6}} = {num(f)}.$$",
                        "The ratio of the two variances",
                    ),
                    _verdict_step(f, crit, "2 and 6"),
                ],
            ),
        ],
        given={"groups": groups},
    )


@problem("Two means and two variances", "calculate", minutes=5, place="optional")
def two_samples(rng: Random) -> Problem:
    m, se = rng.choice([5, 6, 8, 10]), rng.choice([2, 3])
    total = m * se**2
    small = rng.randint(total // 4, total // 2 - 1)
    variances, ratio = rng.sample([small, total - small], 2), Fraction(total - small, small)
    require(is_friendly(ratio))
    t, low = Fraction(rng.choice([2, 3, 4, 5, 6, 7, 8]), 2), rng.randint(30, 50)
    df, pooled, high = 2 * m - 2, Fraction(total, 2), low + t * se
    crit = t_critical(df)
    t_slips = {"Divide by the standard error, and not by its square.": t / se}
    return Problem(
        f"Two slogans are each tried in {m} markets. Assume independent normal errors. Each"
        f" variance was worked out with the divisor {m - 1}."
        + table({"Slogan": ["A", "B"], "Mean sales": [high, low], "Variance": variances})
        + t_table([m - 1, df, 2 * m]),
        [
            Part(
                "Find the $F$ that compares the two variances, with the larger on top.",
                [Number("$F =$", ratio, {"Put the larger on top.": 1 / ratio})],
                [Step(f"$F = {total - small}/{small} = {num(ratio)}$.", "The ratio")],
            ),
            Part(
                "Suppose that the true variances are equal. Find the two-sample $t$ for A minus B,"
                " and test $H_0$, that the true means are equal, at the 5% level (two-sided).",
                [Number("$t =$", t, t_slips), verdict(t > crit)],
                [
                    Step(
                        f"The pooled variance is $({added(variances)})/2 = {num(pooled)}$.",
                        "The pooled variance",
                    ),
                    Step(
                        f"Each mean has variance ${num(pooled)}/{m}$, and the two add. So the"
                        rf" difference has $\text{{SE}} = \sqrt{{2 \times {num(pooled)}/{m}}}"
                        f" = {se}$.",
                        "The standard error",
                    ),
                    Step(f"$t = ({num(high)} - {low})/{se} = {num(t)}$.", "The statistic"),
                    _verdict_step(t, crit, f"${2 * m} - 2 = {df}$"),
                ],
            ),
        ],
        given={"m": m, "means": [high, low], "variances": variances},
    )


@problem("Do the extra features help?", "calculate", minutes=5)
def extra_features(rng: Random) -> Problem:
    small, q, df = rng.randint(1, 3), rng.randint(2, 3), rng.choice([10, 20, 30])
    noise, f = rng.choice([2, 4, 6]), Fraction(rng.randint(3, 12), 2)
    big, rss_big, tss = small + q, noise * df, rng.choice([200, 400, 500, 1000])
    n, rss_small, crit = df + big + 1, rss_big + f * q * noise, f_critical(q, df)
    r2 = 1 - Fraction(rss_big, tss)
    require(rss_small < 0.8 * tss and is_friendly(r2) and abs(f - crit) > 0.3)
    f_slips = {
        "Divide the fall in RSS by the number of extra weights.": f * q,
        "The noise is estimated from the big model's RSS.": f * rss_big / rss_small,
    }
    return Problem(
        f"Two least-squares models, each with a bias, are fitted to {n} markets. The big one has"
        f" all the features of the small one. The total sum of squares is {tss}."
        + table({"Model": ["small", "big"], "Features": [small, big], "RSS": [rss_small, rss_big]})
        + f_table([(q, df), (big, df), (df, q)]),
        [
            Part(
                "Find the big model's $R^2$.",
                [Number("$R^2 =$", r2, {"That share is the unexplained one.": 1 - r2})],
                [Step(f"$R^2 = 1 - {rss_big}/{tss} = {num(r2)}$.", "The score")],
            ),
            Part(
                "$H_0$ says that all the extra weights are zero. Find the partial $F$, and test"
                " $H_0$ at the 5% level.",
                [Number("$F =$", f, f_slips), verdict(f > crit)],
                [
                    Step(
                        f"There are {q} extra weights. The big model leaves"
                        f" ${n} - {big} - 1 = {df}$ degrees of freedom.",
                        "Both degrees of freedom",
                    ),
                    Step(
                        rf"$$F = \frac{{({num(rss_small)} - {rss_big})/{q}}}{{{rss_big}/{df}}}"
                        f" = {num(f)}.$$",
                        "The statistic",
                    ),
                    _verdict_step(f, crit, f"{q} and {df}"),
                ],
            ),
        ],
        given={"n": n, "d": [small, big], "rss": [rss_small, rss_big], "tss": tss},
    )


@problem("Three residual plots", "read a plot", minutes=3)
def read_residuals(rng: Random) -> Problem:
    x = np.linspace(1, 10, 60)
    # Each run of six holds the same sizes in a new order, so that luck makes no false pattern.
    sizes = [size for _ in range(10) for size in rng.sample([-0.9, -0.5, -0.1, 0.1, 0.5, 0.9], 6)]
    noise = np.array([size + rng.uniform(-0.2, 0.2) for size in sizes])
    spike = np.arange(60) == rng.randrange(20, 40)
    # Each fault's residuals, how they look, and the remedy.
    faults = {
        "curve": (
            noise + rng.choice([-1, 1]) * (x - 5.5) ** 2 / 4,
            "follow a curve, so the model has the wrong shape",
            "Add a curved feature",
        ),
        "fan": (
            noise * x / 2.2,
            "spread out from left to right, so the variance is not constant",
            "Try the log of the target",
        ),
        "outlier": (
            noise + rng.choice([-4, 4]) * spike,
            "form a level band, except for one outlier",
            "Check one row for a mistake",
        ),
        "none": (2 * noise, "form a level band with no pattern", "Keep the model as it is"),
    }
    order = rng.sample(list(faults), 3)
    samples = [faults[name][0] for name in order]
    samples = [(r - np.polyval(np.polyfit(x, r, 1), x)).round(2) for r in samples]

    def draw(*panels: Axes) -> None:
        for axes, letter, r in zip(panels, PANELS, samples, strict=True):
            axes.axhline(0, color=kit.GREY, linewidth=1)
            axes.plot(x, r, "o", color=kit.BLUE, markersize=3.5)
            axes.set(title=letter, xlabel="fitted value", ylim=(-5.5, 5.5))
        panels[0].set_ylabel("residual")

    replies = {remedy: f"That is for residuals that {look}." for _, look, remedy in faults.values()}
    replies[faults["fan"][2]] = "A log changes the spread, which is already even here."
    looks = [
        f"In {letter}, the residuals {faults[name][1]}."
        for letter, name in zip(PANELS, order, strict=True)
    ]
    parts = [
        Part(
            f"What is the best next step for model {letter}?",
            [one_of(faults[name][2], replies, in_order=True)],
            [Step(f"{look} {faults[name][2]}.", "The next step")],
        )
        for letter, name, look in zip(PANELS, order, looks, strict=True)
    ]
    meaning = Step(
        "The errors have the same variance everywhere. When that fails, the band of residuals is"
        " wider in some places than in others.",
        "Constant variance",
    )
    return Problem(
        "Here are the simulated residuals of three models, each with a positive target.",
        [*parts, Part("Say what homoscedasticity means.", [], [meaning])],
        given={"x": x.tolist(), "samples": [each.tolist() for each in samples]},
        plot=Plot(draw, " ".join(f"{look.split(', so')[0].rstrip('.')}." for look in looks), 3),
    )


@problem("When to stop buying TV", "derive", minutes=5)
def diminishing_returns(rng: Random) -> Problem:
    root, c = rng.randint(3, 8), Fraction(rng.choice([1, 2, 3, 4]), 10)
    a, b, total = 2 * root * c, rng.randint(2, 6), rng.choice([70, 80, 90, 100])
    require(a != 1)
    tv = root**2
    sales, half = b + a * root + c * (total - tv), num(a / 2)
    moved = "Each extra unit of TV is taken from radio, so radio's term falls."
    power = r"The derivative of $\sqrt T$ is $1/(2\sqrt T)$."
    wrong = {
        rf"${half}/\sqrt T + {num(c)}$": moved,
        rf"${num(a)}/\sqrt T - {num(c)}$": power,
        rf"${num(a)}/\sqrt T + {num(c)}$": f"{power} {moved}",
    }
    return Problem(
        rf"An experiment finds that sales are $\hat y = {b} + {num(a)}\sqrt T + {num(c)}R$, for a"
        f" TV budget $T$ and a radio budget $R$. You must spend exactly $T + R = {total}$.",
        [
            Part(
                r"Write $\hat y$ as a function of $T$ alone, and derive its slope.",
                [Choice(rf"${half}/\sqrt T - {num(c)}$", wrong)],
                [
                    Step(
                        rf"$\hat y = {b} + {num(a)}\sqrt T + {num(c)}({total} - T)$.",
                        "Substituting for $R$",
                    ),
                    Step(rf"{power} So the slope is ${half}/\sqrt T - {num(c)}$.", "The slope"),
                ],
            ),
            Part(
                "Find the best TV budget, and the sales that it gives.",
                [
                    Number("$T =$", tv, {r"That is $\sqrt T$. Square it.": root}),
                    Number(r"$\hat y =$", sales, {"Radio gets only the rest.": sales + c * tv}),
                ],
                [
                    Step(
                        rf"The slope is zero at $\sqrt T = {half}/{num(c)} = {root}$, so"
                        f" $T = {tv}$. It is positive before that and negative after, so this is"
                        " the maximum.",
                        "The best budget",
                    ),
                    Step(
                        rf"Then $R = {total - tv}$, and $\hat y"
                        f" = {added([b, a * root, c * (total - tv)])} = {num(sales)}$.",
                        "The sales",
                    ),
                ],
            ),
        ],
        given={"a": a, "b": b, "c": c, "total": total},
    )


@problem("A forecast for one shop", "find the flaw", minutes=4)
def one_shop(rng: Random) -> Problem:
    sides, unit = rng.choice([(3, 4, 5), (5, 12, 13), (8, 15, 17)]), rng.choice([1, 2, 3, 4, 5])
    se, rse, both = (Fraction(each * unit, 10) for each in sides)
    require(1 <= both <= 6)
    forecast = rng.randint(20, 60)
    flaws = {
        "It allows for the error of the fitted line, but not for the shop's own error.": (
            se,
            "That would use the standard error of the fitted value alone.",
        ),
        "It allows for the shop's own error, but not for the error of the fitted line.": (
            rse,
            "That would use the RSE alone.",
        ),
        "It allows for both sources of error, but it combines them in the wrong way.": (
            se + rse,
            "The report uses only one of the two numbers.",
        ),
    }
    flaw = rng.choice(list(flaws))
    rule = r"The half-width should be the critical $t$ times $\sqrt{\text{SE}^2 + \text{RSE}^2}$."
    half_slips = {"Add variances, and not standard deviations.": 2 * (se + rse)}
    return Problem(
        rf"A regression forecasts sales of $\hat y = {forecast}$ for one new shop. That value"
        f" has standard error ${num(se)}$, and the model's RSE is ${num(rse)}$. Take the critical"
        f" $t$ as 2. A report gives this 95% interval for the shop's sales:"
        rf" $${forecast} \pm {num(2 * flaws[flaw][0])}.$$",
        [
            Part(
                "What is wrong?",
                [one_of(flaw, {key: reply for key, (_, reply) in flaws.items()})],
                [Step(f"{flaw} {rule}", "The flaw")],
            ),
            Part(
                "Find the correct half-width.",
                [Number("half-width =", 2 * both, half_slips)],
                [
                    Step(
                        "The two errors are independent, so their variances add:"
                        f" ${squares([se, rse])} = {num(both**2)}$.",
                        "Adding the variances",
                    ),
                    Step(
                        rf"The half-width is $2\sqrt{{{num(both**2)}}} = {num(2 * both)}$.",
                        "The half-width",
                    ),
                ],
            ),
            Part(
                "With more and more training data, what would the correct half-width approach? Keep"
                " the RSE and the critical value as they are.",
                [Number("half-width =", 2 * rse, {"The shop keeps its own error.": 0})],
                [
                    Step(
                        rf"The line's standard error goes to 0. That leaves $2 \times {num(rse)}"
                        f" = {num(2 * rse)}$.",
                        "The noise that remains",
                    )
                ],
            ),
        ],
        given={"forecast": forecast, "se": se, "rse": rse, "claimed": 2 * flaws[flaw][0]},
    )
