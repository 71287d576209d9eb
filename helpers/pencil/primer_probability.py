"""Pencil problems on probability: the primer's self-test."""

from fractions import Fraction
from random import Random
from statistics import NormalDist

from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.choices import one_of
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import factor, num, products, table


@problem("Probability from a density", "read a plot", minutes=3)
def read_a_density(rng: Random) -> Problem:
    edges = [0, *sorted(rng.sample(range(2, 7), 2)), 8]
    widths = [edges[i + 1] - edges[i] for i in range(3)]
    heights = [Fraction(each, 20) for each in rng.sample(range(1, 7), 3)]
    require(widths[1] > 1 and sum(w * h for w, h in zip(widths, heights, strict=True)) == 1)
    low, high = rng.randrange(edges[1]), rng.randrange(edges[1] + 1, edges[2])
    pieces = [edges[1] - low, high - edges[1]]
    between = pieces[0] * heights[0] + pieces[1] * heights[1]
    rest = [edges[2] - high, widths[2]]
    later = rest[0] * heights[1] + rest[1] * heights[2]

    def draw(axes: Axes) -> None:
        axes.stairs([float(each) for each in heights], edges, color=kit.BLUE, linewidth=2.5)
        axes.set(xlim=(0, 8.3), ylim=(0, 0.32), xticks=range(9), yticks=[i / 20 for i in range(7)])
        axes.set(xlabel="wait $x$ (minutes)", ylabel="density")
        axes.grid(alpha=0.4)

    def area(label: str, value: Fraction, sides: list[int], tops: list[Fraction]) -> Part:
        slips = {"Those are heights. A probability is an area: width times height.": sum(tops)}
        steps = [
            Step(
                f"The region is two rectangles, with widths {sides[0]} and {sides[1]}, and heights"
                f" ${num(tops[0])}$ and ${num(tops[1])}$.",
                "Both rectangles",
            ),
            Step(f"Their area is ${products(sides, tops)} = {num(value)}$.", "The area"),
        ]
        return Part(f"Find ${label}$.", [Number(f"${label} =$", value, slips)], steps)

    words = ", ".join(f"{num(heights[i])} from {edges[i]} to {edges[i + 1]}" for i in range(3))
    return Problem(
        "The picture shows the probability density of $X$, the wait for a bus.",
        [
            area(f"P({low} < X < {high})", between, pieces, heights[:2]),
            area(f"P(X > {high})", later, rest, heights[1:]),
        ],
        given={"edges": edges, "heights": heights, "low": low, "high": high},
        plot=Plot(draw, f"A density with three level steps. Its height is {words}."),
    )


@problem("Expected value and variance", "calculate", minutes=4)
def mean_and_variance(rng: Random) -> Problem:
    values, tenths = sorted(rng.sample(range(1, 9), 3)), [rng.randint(1, 5), rng.randint(1, 4)]
    tenths.append(10 - sum(tenths))
    require(sum(x * t for x, t in zip(values, tenths, strict=True)) % 10 == 0)
    p = [Fraction(each, 10) for each in tenths]
    mean = sum(x * each for x, each in zip(values, p, strict=True))
    require(mean not in values)
    gaps = [(x - mean) ** 2 for x in values]
    variance = sum(gap * each for gap, each in zip(gaps, p, strict=True))
    weigh = "The values are not equally likely. Multiply each term by its probability."
    variance_slips = {
        weigh: Fraction(sum(gaps), 3),
        r"That is $\mathbb E[X^2]$. Subtract the mean before you square.": variance + mean**2,
    }
    return Problem(
        "$X$ is the number of people in the next group that enters a café."
        + table({"$x$": values, "$P(X = x)$": p}),
        [
            Part(
                "Find the expected value of $X$.",
                [Number(r"$\mathbb E[X] =$", mean, {weigh: Fraction(sum(values), 3)})],
                [
                    Step("Multiply each value by its probability, and add.", "The method"),
                    Step(rf"$\mathbb E[X] = {products(values, p)} = {num(mean)}$.", "The mean"),
                ],
            ),
            Part(
                "Find the variance of $X$.",
                [Number(r"$\text{Var}(X) =$", variance, variance_slips)],
                [
                    Step(
                        "Square each value's distance from the mean."
                        + table({"$x$": values, f"$(x - {num(mean)})^2$": gaps}),
                        "The squared distances",
                    ),
                    Step(
                        f"Their expected value is ${products(gaps, p)} = {num(variance)}$.",
                        "The variance",
                    ),
                ],
            ),
        ],
        given={"values": values, "p": p},
    )


@problem("Rain and late buses", "calculate", minutes=4)
def two_events(rng: Random) -> Problem:
    wet, late = rng.choice([20, 40, 50]), rng.choice([20, 30, 40, 60])
    both = rng.randrange(2, min(wet, late), 2)
    p_wet, p_late, p_both = (Fraction(each, 100) for each in (wet, late, both))
    product = p_wet * p_late
    require(p_both > product and wet + late - both < 100)
    given_slips = {
        "That is the share of all days. Count among the days with rain only.": p_both,
        "That is $P(X = 1 \\mid Y = 1)$, the other way round.": Fraction(both, late),
    }
    counts = [[100 - wet - late + both, late - both], [wet - both, both]]
    return Problem(
        "One of these 100 days is picked at random. $X$ is 1 if it rained, and $Y$ is 1 if the bus"
        " was late. Otherwise they are 0."
        + table({"Days": ["$Y = 0$", "$Y = 1$"], "$X = 0$": counts[0], "$X = 1$": counts[1]}),
        [
            Part(
                "Find the probability that the bus was late, given that it rained.",
                [Number(r"$P(Y = 1 \mid X = 1) =$", Fraction(both, wet), given_slips)],
                [
                    Step(
                        f"It rained on {wet} days, and the bus was late on {both} of those:"
                        f" ${both}/{wet} = {num(Fraction(both, wet))}$.",
                        "The conditional probability",
                    )
                ],
            ),
            Part(
                "Keep $P(X = 1)$ and $P(Y = 1)$ as they are. If $X$ and $Y$ were independent, what"
                " would be the probability that both are 1?",
                [Number("probability =", product, {"Multiply, do not add.": p_wet + p_late})],
                [
                    Step(
                        f"$P(X = 1) = {num(p_wet)}$ and $P(Y = 1) = {num(p_late)}$.",
                        "Both probabilities",
                    ),
                    Step(
                        f"Independence means that they multiply: ${num(product)}$.", "The product"
                    ),
                ],
            ),
            Part(
                "Find the covariance of $X$ and $Y$ in the table.",
                [
                    Number(
                        r"$\text{Cov}(X, Y) =$",
                        p_both - product,
                        {"Now subtract the product of the two means.": p_both},
                    )
                ],
                [
                    Step(
                        "The mean of a 0/1 variable is the probability that it is 1."
                        r" $XY$ is 1 only when both are 1, so $\mathbb E[XY] - \mathbb E[X]\,"
                        rf"\mathbb E[Y] = {num(p_both)} - {num(product)}"
                        f" = {num(p_both - product)}$.",
                        "The covariance",
                    )
                ],
            ),
        ],
        given={"counts": counts},
    )


@problem("The variance of a profit", "derive", minutes=4)
def variance_of_a_difference(rng: Random) -> Problem:
    a, mean_x, mean_y = rng.randint(2, 5), rng.randint(10, 15), rng.randint(10, 18)
    var_x, var_y = rng.sample(range(2, 10), 2)
    variance = a**2 * var_x + var_y
    x, y = r"\,\text{Var}(X)", r"\text{Var}(Y)"
    scale = "A variance is a mean of squares, so the multiplier is squared."
    sign = "The multiplier of $Y$ is $-1$, and its square is $+1$."
    wrong = {
        f"${a}{x} + {y}$": scale,
        f"${a**2}{x} - {y}$": sign,
        f"${a}{x} - {y}$": f"{scale} That holds for the $-1$ in front of $Y$ too.",
    }
    slips = {scale: a * var_x + var_y, sign: a**2 * var_x - var_y}
    return Problem(
        f"A shop sells $X$ cakes in a day, at {a} euros each, and has costs of $Y$ euros. Its"
        f" profit is $Z = {a}X - Y$. $X$ and $Y$ are independent."
        + table({"": ["$X$", "$Y$"], "mean": [mean_x, mean_y], "variance": [var_x, var_y]}),
        [
            Part(
                r"Derive a formula for $\text{Var}(Z)$.",
                [Choice(f"${a**2}{x} + {y}$", wrong)],
                [
                    Step(
                        f"$Z$ is the sum of ${a}X$ and $(-1)Y$. These are independent, so their"
                        " variances add.",
                        "Variances add",
                    ),
                    Step(
                        "Multiplying by a constant multiplies the variance by its square:"
                        f" $${a}^2{x} + (-1)^2\\,{y}.$$",
                        "Both multipliers squared",
                    ),
                ],
            ),
            Part(
                "Find the mean and the variance of the profit.",
                [
                    Number(r"$\mathbb E[Z] =$", a * mean_x - mean_y),
                    Number(r"$\text{Var}(Z) =$", variance, slips),
                ],
                [
                    Step(
                        rf"$\mathbb E[Z] = {a} \times {mean_x} - {mean_y}"
                        f" = {a * mean_x - mean_y}$.",
                        "The mean",
                    ),
                    Step(
                        rf"$\text{{Var}}(Z) = {a**2} \times {var_x} + {var_y} = {variance}$.",
                        "The variance",
                    ),
                ],
            ),
        ],
        given={"a": a, "means": [mean_x, mean_y], "variances": [var_x, var_y]},
    )


@problem("A spam filter's alarm", "find the flaw", minutes=4)
def spam_alarm(rng: Random) -> Problem:
    spam = Fraction(rng.choice([5, 10, 20, 25]), 100)
    hit, false = Fraction(rng.choice([6, 7, 8, 9]), 10), Fraction(rng.choice([2, 4, 8, 12]), 100)
    caught, wronged = spam * hit, (1 - spam) * false
    right = caught / (caught + wronged)
    flaws = {
        "It gives the probability of a flag, given spam.": (
            hit,
            num(hit),
            f"That would be the filter's rate of ${num(hit)}$, with no calculation.",
        ),
        "It treats spam and good mail as equally common.": (
            hit / (hit + false),
            rf"\frac{{{num(hit)}}}{{{num(hit)} + {num(false)}}} \approx"
            f" {num(hit / (hit + false), 2)}",
            "That would compare the filter's two rates with each other. The report does not.",
        ),
        "It gives the probability of both spam and a flag.": (
            caught,
            rf"{num(spam)} \times {num(hit)} = {num(caught)}",
            "That would be a product of two probabilities. The report has none.",
        ),
    }
    flaw = rng.choice(list(flaws))
    claimed, working, _ = flaws[flaw]
    require(abs(claimed - right) > 0.05)
    slips = {"Divide by the probability of a flag.": caught}
    return Problem(
        f"Of all messages, {100 * spam}% are spam (unwanted mail). A filter flags (marks)"
        f" {100 * hit}% of the spam, and {100 * false}% of the good mail. A report says:"
        rf" $$P(\text{{spam}} \mid \text{{flag}}) = {working}$$",
        [
            Part(
                "What is wrong with the report's figure?",
                [one_of(flaw, {key: reply for key, (*_, reply) in flaws.items()})],
                [Step(f"{flaw} We need the share of the flagged mail that is spam.", "The flaw")],
            ),
            Part(
                "Find the probability that a flagged message is spam.",
                [Number("probability =", right, slips, places=2)],
                [
                    Step(
                        rf"Flagged spam is ${num(spam)} \times {num(hit)} = {num(caught)}$ of all"
                        rf" mail. Flagged good mail is ${num(1 - spam)} \times {num(false)}"
                        f" = {num(wronged)}$.",
                        "Both ways to get a flag",
                    ),
                    Step(f"So a flag has probability ${num(caught + wronged)}$.", "Their sum"),
                    Step(
                        f"By Bayes' rule, the answer is ${num(caught)} / {num(caught + wronged)}"
                        rf" \approx {num(right, 2)}$.",
                        "The share that is spam",
                    ),
                ],
            ),
        ],
        given={"spam": spam, "hit": hit, "false": false, "claimed": claimed},
    )


@problem("The mean of many parcels", "calculate", minutes=4)
def mean_of_many(rng: Random) -> Problem:
    root, se, mean = rng.choice([6, 7, 8, 10]), rng.choice([2, 4, 6]), rng.randrange(200, 500, 50)
    grid = [Fraction(each, 2) for each in range(1, 6)]
    z, sd, n = rng.choice(grid[:4]) * rng.choice([-1, 1]), se * root, root**2
    limit, tails = mean + z * se, [1 - NormalDist().cdf(float(each)) for each in grid]
    tail = Fraction(num(tails[grid.index(abs(z))], 3))
    above = tail if z > 0 else 1 - tail
    se_slips = {
        "That is for one parcel. A mean varies less.": Fraction(sd),
        r"Divide the variance by $n$, and so the standard deviation by $\sqrt n$.": Fraction(sd, n),
    }
    reading = (
        f"The table gives ${num(tail)}$."
        if z > 0
        else f"The curve is symmetric, so ${num(tail)}$ lies below this $z$, and"
        f" ${num(above)}$ above it."
    )
    return Problem(
        f"Parcels have independent weights, with mean {mean} g and standard deviation {sd} g. A van"
        rf" carries {n} of them, and $\bar X$ is their mean weight. For a standard normal $Z$:"
        + table({"$z$": [f"${num(each)}$" for each in grid], "$P(Z > z)$": tails}, places=3),
        [
            Part(
                r"Find the standard deviation of $\bar X$.",
                [Number("standard deviation =", se, se_slips)],
                [Step(rf"$\sigma / \sqrt n = {sd} / {root} = {se}$ g.", "The standard deviation")],
            ),
            Part(
                rf"Estimate $P(\bar X > {num(limit)})$.",
                [Number("probability =", above, {"That is the other side.": 1 - above}, places=3)],
                [
                    Step(
                        r"By the central limit theorem, $\bar X$ is close to normal.",
                        "Why the normal applies",
                    ),
                    Step(
                        f"$z = ({num(limit)} - {mean}) / {factor(se)} = {num(z)}$.", "The z-score"
                    ),
                    Step(reading, "The probability"),
                ],
            ),
        ],
        given={"mean": mean, "sd": sd, "n": n, "limit": limit},
    )
