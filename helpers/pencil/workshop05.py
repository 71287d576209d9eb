"""Pencil problems on many features: normal equations, scaling, indicators and rank."""

from fractions import Fraction
from random import Random

import numpy as np
from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import added, column, factor, listed, matrix, num, products, table, terms


@problem("Solve the normal equations", "calculate", minutes=7, place="core")
def normal_equations(rng: Random) -> Problem:
    u, v = rng.sample([1, 1, 2], 3), rng.sample([0, 1, rng.randint(2, 3)], 3)
    w = rng.sample(range(1, 6), 2)
    # The cross product is at right angles to both columns, so it can be the residual.
    X, r = np.column_stack([u, v]), np.cross(u, v) * rng.choice([-1, 1])
    y = (X @ w + r).tolist()
    require(min(y) > 0 and abs(r).max() < 4 and r.all())
    (a, b), (_, d) = gram = (X.T @ X).tolist()
    p, q = (X.T @ y).tolist()
    return Problem(
        r"Fit $\hat y = w_1x_1 + w_2x_2$, which has no bias, to three examples by least squares."
        + table({"$x_1$": u, "$x_2$": v, "$y$": y}),
        [
            Part(
                r"The normal equations are $Aw = c$, with $A = X^\top X$ and $c = X^\top y$. Find"
                " $A$ and $c$.",
                [
                    Number("$A_{11} =$", a),
                    Number("$A_{12} =$", b),
                    Number("$A_{22} =$", d),
                    Number("$c_1 =$", p),
                    Number("$c_2 =$", q),
                ],
                [
                    Step(
                        "$X$ has a column for each feature. Each entry of $A$ is the inner product"
                        f" of two columns, such as $A_{{12}} = {products(u, v)} = {b}$."
                        f" $$A = {matrix(gram)}$$",
                        "The matrix",
                    ),
                    Step(
                        "Each entry of $c$ is the inner product of a column with $y$, such as"
                        f" $c_1 = {products(u, y)} = {p}$. $$c = {column([p, q])}$$",
                        "The right-hand side",
                    ),
                ],
            ),
            Part(
                "Solve for the weights.",
                [Number("$w_1 =$", w[0]), Number("$w_2 =$", w[1])],
                [
                    Step(
                        f"The equations are ${a}w_1 + {b}w_2 = {p}$ and ${b}w_1 + {d}w_2 = {q}$."
                        f" Take {d} times the first, minus {b} times the second:"
                        f" ${a * d - b * b}w_1 = {d * p - b * q}$, so $w_1 = {w[0]}$.",
                        "One weight",
                    ),
                    Step(
                        f"The first equation then gives ${b}w_2 = {p} - {a * w[0]}$, so"
                        f" $w_2 = {w[1]}$.",
                        "The other weight",
                    ),
                    Step(
                        f"As a check, the residuals are ${listed(r.tolist())}$. Their inner product"
                        " with each column is zero."
                    ),
                ],
            ),
        ],
        given={"X": X.tolist(), "y": y},
    )


@problem("Weights for three categories", "calculate", minutes=4)
def three_categories(rng: Random) -> Problem:
    names = rng.sample(["bus", "bike", "train"], 3)
    means, gaps = rng.sample(range(15, 46), 3), [rng.randint(1, 5) for _ in names]
    labels = [name for name in names for _ in range(2)]
    y = [mean + side * gap for mean, gap in zip(means, gaps, strict=True) for side in (-1, 1)]
    base, first, second = names

    def weight(label: str, group: int, baseline: int) -> Number:
        gap = means[group] - means[baseline]
        slips = {
            "That is the group's mean. The weight is its gap from the baseline.": means[group],
            "Subtract the baseline's mean from this group's mean.": -gap,
        }
        return Number(label, gap, slips)

    return Problem(
        "Six journeys to work took $y$ minutes."
        + table({"travel": labels, "$y$": y})
        + rf"The model is $\hat y = b + w_1x_1 + w_2x_2$. The indicator $x_1$ is 1 for {first} and"
        f" 0 otherwise. The indicator $x_2$ is 1 for {second} and 0 otherwise.",
        [
            Part(
                "Find the least-squares weights.",
                [Number("$b =$", means[0]), weight("$w_1 =$", 1, 0), weight("$w_2 =$", 2, 0)],
                [
                    Step(
                        "The model can give each group any constant, and the best constant is the"
                        " group's mean." + table({"travel": names, "mean": means}),
                        "The three means",
                    ),
                    Step(f"For {base}, both indicators are 0. So $b = {means[0]}$.", "The bias"),
                    Step(
                        f"Each weight is a gap from that baseline: $w_1 = {means[1]} - {means[0]}"
                        f" = {means[1] - means[0]}$ and $w_2 = {means[2]} - {means[0]} ="
                        f" {means[2] - means[0]}$.",
                        "Both weights",
                    ),
                ],
            ),
            Part(
                f"The model is fitted again, with indicators for {base} and {second} only. What is"
                f" the weight for {second} now?",
                [weight("weight =", 2, 1)],
                [
                    Step(
                        f"The baseline is now {first}, so the weight is ${means[2]} - {means[1]} ="
                        f" {means[2] - means[1]}$. No prediction changes.",
                        "The gap from the new baseline",
                    )
                ],
            ),
        ],
        given={"labels": labels, "y": y},
    )


@problem("Read two parallel lines", "read a plot", minutes=4)
def parallel_lines(rng: Random) -> Problem:
    b, other = rng.sample(range(1, 10), 2)
    slope, new = Fraction(rng.choice([-2, -1, 1, 2]), 2), rng.choice([1, 3, 5])
    gap = other - b
    require(abs(gap) > 1 and all(0 < each + 6 * slope < 10 for each in (b, other)))

    def draw(axes: Axes) -> None:
        for name, start, style, colour in [("A", b, "-", kit.BLUE), ("B", other, "--", kit.RED)]:
            end = float(start + 6 * slope)
            axes.plot([0, 6], [start, end], style, color=colour)
            axes.text(6.1, end, f"group {name}", va="center")
        axes.set(xlim=(0, 7.5), ylim=(0, 10), xticks=range(7), yticks=range(11))
        axes.set(xlabel="input $x$", ylabel=r"prediction $\hat y$")
        axes.grid(alpha=0.4)

    ends = [f"from (0, {start}) to (6, {start + 6 * slope})" for start in (b, other)]
    return Problem(
        r"The picture shows the model $\hat y = b + w_1x + w_2g$. The indicator $g$ is 0 for"
        " group A, and 1 for group B.",
        [
            Part(
                "Read off the three weights.",
                [
                    Number("$b =$", b, {"Use the line on which $g = 0$.": other}),
                    Number("$w_1 =$", slope),
                    Number(
                        "$w_2 =$", gap, {"Subtract A from B.": -gap, "That is $b + w_2$.": other}
                    ),
                ],
                [
                    Step(f"At $x = 0$, group A's line is at $b = {b}$.", "The bias"),
                    Step(
                        f"At $x = 2$ it is at ${b + 2 * slope}$, so $w_1 ="
                        f" ({b + 2 * slope} - {b})/2"
                        f" = {num(slope)}$. Group B has the same slope.",
                        "The slope",
                    ),
                    Step(
                        f"At any one $x$, B's line minus A's is $w_2 = {other} - {b} = {gap}$.",
                        "The gap, with its sign",
                    ),
                ],
            ),
            Part(
                f"One example is in group B, with $x = {new}$. Another is in group A, with $x = 0$."
                " Find the first prediction minus the second.",
                [Number("difference =", gap + slope * new, {"They differ in $x$ too.": gap})],
                [
                    Step(
                        rf"They differ in both features: ${num(slope)} \times {new} + {factor(gap)}"
                        f" = {num(gap + slope * new)}$. The weight $w_2$ alone compares only"
                        " examples with the same $x$.",
                        "Using both weights",
                    )
                ],
            ),
        ],
        given={"starts": [b, other], "ends": [b + 6 * slope, other + 6 * slope], "new": new},
        plot=Plot(draw, f"Group A's line runs {ends[0]}, and group B's {ends[1]}."),
    )


@problem("Back to the original units", "derive", minutes=5)
def original_units(rng: Random) -> Problem:
    means, sds = [rng.randrange(50, 100, 10), rng.randint(4, 8)], [rng.choice([10, 20]), 2]
    w = [rng.randint(5, 9), -rng.randrange(30, 80, 5)]
    v = [weight * sd for weight, sd in zip(w, sds, strict=True)]
    v0, shifts = rng.randrange(600, 1000, 50), [-p * q for p, q in zip(w, means, strict=True)]
    bias = v0 + sum(shifts)
    require(0 < bias < 1000 and v[0] != -v[1])
    size, distance = "Area", "Distance"
    larger, smaller = (size, distance) if v[0] > -v[1] else (distance, size)
    return Problem(
        "A model predicts the rent of an apartment from its area $x_1$, and its distance $x_2$"
        " from the city centre."
        " Each feature was standardised to $z_j$, with these training statistics."
        + table({"Feature": ["$x_1$", "$x_2$"], "mean": means, "standard deviation": sds})
        + rf"The fitted model is $\hat y = {terms((v0, ''), (v[0], 'z_1'), (v[1], 'z_2'))}$.",
        [
            Part(
                r"Write the same model as $\hat y = b + w_1x_1 + w_2x_2$.",
                [
                    Number("$w_1 =$", w[0], {"Divide by the standard deviation.": v[0] * sds[0]}),
                    Number("$w_2 =$", w[1], {"Divide by the standard deviation.": v[1] * sds[1]}),
                    Number("$b =$", bias, {"Subtracting the means changes the bias too.": v0}),
                ],
                [
                    Step(
                        rf"Replace each $z_j$: $$\hat y = {v0} + {v[0]} \times \frac{{x_1 -"
                        rf" {means[0]}}}{{{sds[0]}}} - {-v[1]} \times \frac{{x_2 -"
                        f" {means[1]}}}{{2}}.$$",
                        "Substituting",
                    ),
                    Step(
                        f"The numbers that multiply $x_1$ and $x_2$ are ${v[0]}/{sds[0]} = {w[0]}$"
                        f" and ${v[1]}/2 = {w[1]}$.",
                        "Both weights",
                    ),
                    Step(f"The constants add up to ${added([v0, *shifts])} = {bias}$.", "The bias"),
                ],
            ),
            Part(
                "Which feature moves the prediction more, when it rises by one standard deviation?",
                [Choice(larger, {smaller: "Compare the sizes of the weights of the $z_j$."}, True)],
                [
                    Step(
                        f"{larger}. One standard deviation is one unit of $z_j$, so compare the"
                        f" sizes ${v[0]}$ and ${-v[1]}$.",
                        "Comparing standardised weights",
                    )
                ],
            ),
        ],
        given={"v0": v0, "v": v, "means": means, "sds": sds},
    )


@problem("The shortest of many best fits", "derive", minutes=6, place="optional")
def shortest_weights(rng: Random) -> Problem:
    k, unit, trial = rng.randint(2, 4), rng.randint(1, 5), -rng.randint(1, 5)
    slope = (1 + k**2) * unit
    return Problem(
        rf"With one feature, the least-squares model is $\hat y = {slope}x_1$. By"
        " accident, a second"
        rf" column $x_2 = {k}x_1$ is added, and the model becomes $\hat y = w_1x_1 + w_2x_2$.",
        [
            Part(
                f"Many pairs of weights now share the least loss. One has $w_2 = {trial}$. Find its"
                " $w_1$.",
                [
                    Number(
                        "$w_1 =$", slope - k * trial, {f"$x_2$ is {k} times $x_1$.": slope - trial}
                    )
                ],
                [
                    Step(
                        rf"The model is $\hat y = (w_1 + {k}w_2)\,x_1$. So the best pairs are those"
                        f" with $w_1 + {k}w_2 = {slope}$.",
                        "The condition",
                    ),
                    Step(
                        rf"Here $w_1 = {slope} - {k} \times {factor(trial)} ="
                        f" {slope - k * trial}$.",
                        "The value",
                    ),
                ],
            ),
            Part(
                "Among all those pairs, find the one with the least $w_1^2 + w_2^2$.",
                [Number("$w_1 =$", unit), Number("$w_2 =$", k * unit)],
                [
                    Step(
                        f"Put in $w_1 = {slope} - {k}w_2$. We must minimise"
                        f" $({slope} - {k}w_2)^2 + w_2^2$, an upward parabola.",
                        "One variable",
                    ),
                    Step(
                        f"Its derivative is $-{2 * k}({slope} - {k}w_2) + 2w_2 ="
                        f" {2 + 2 * k**2}w_2 - {2 * k * slope}$.",
                        "The derivative",
                    ),
                    Step(
                        f"That is zero at $w_2 = {k * unit}$, and then $w_1 = {unit}$.", "The pair"
                    ),
                ],
            ),
        ],
        given={"k": k, "slope": slope, "trial": trial},
    )


@problem("A suspicious prediction", "find the flaw", minutes=4)
def suspicious_scaling(rng: Random) -> Problem:
    (sd, new_sd), mean = rng.sample([4, 5, 10], 2), rng.randint(20, 40)
    z, bias, weight = rng.randint(2, 3), rng.randrange(200, 400, 10), rng.randint(3, 9)
    x = mean + sd * z
    new_mean = x + rng.choice([-3, -2, 2, 3])
    flaws = {
        "It uses the statistics of the new examples.": (
            (rf"\frac{{{x} - {new_mean}}}{{{new_sd}}}", Fraction(x - new_mean, new_sd)),
            f"The mean that it subtracts, {mean}, is from the training set.",
        ),
        "It divides by the variance of the feature.": (
            (rf"\frac{{{x} - {mean}}}{{{sd**2}}}", Fraction(z, sd)),
            f"The variance is {sd**2}, and it does not divide by that.",
        ),
        "It divides before it subtracts the mean.": (
            (rf"\left(\frac{{{x}}}{{{sd}}} - {mean}\right)", Fraction(x, sd) - mean),
            "It subtracts first, on the top of the fraction, as it should.",
        ),
    }
    flaw = rng.choice(list(flaws))
    (working, used), _ = flaws[flaw]
    require(bias + weight * used > 0)
    others = {name: reply for name, (_, reply) in flaws.items() if name != flaw}
    clue = rf"It should use $z = (x - {mean})/{sd}$, as in training."
    return Problem(
        rf"The model $\hat y = {bias} + {weight}z$ was trained on a standardised feature $z$. Here"
        " are the statistics of the raw feature $x$."
        + table(
            {
                "Examples": ["training", "new"],
                "mean": [mean, new_mean],
                "standard deviation": [sd, new_sd],
            }
        )
        + f"One new example has $x = {x}$. A report predicts"
        rf" $$\hat y = {bias} + {weight} \times {working} = {num(bias + weight * used)}.$$",
        [
            Part("What is wrong?", [Choice(flaw, others)], [Step(f"{clue} {flaw}", "The flaw")]),
            Part(
                "Find the right $z$, and the right prediction.",
                [Number("$z =$", z), Number(r"$\hat y =$", bias + weight * z)],
                [
                    Step(
                        "The weights were learnt in the units of the training set, so new examples"
                        " must use its mean and standard deviation.",
                        "The training statistics",
                    ),
                    Step(f"$z = ({x} - {mean})/{sd} = {z}$.", "The standardised value"),
                    Step(
                        rf"$\hat y = {bias} + {weight} \times {z} = {bias + weight * z}$.",
                        "The prediction",
                    ),
                ],
            ),
        ],
        given={
            "x": x,
            "training": (mean, sd),
            "new": (new_mean, new_sd),
            "line": (weight, bias),
            "used": used,
        },
    )
