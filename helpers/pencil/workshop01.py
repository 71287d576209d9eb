"""Pencil problems on residuals, bias and spread, and safety margins."""

from fractions import Fraction
from math import sqrt
from random import Random

from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import Real, added, factor, listed, num, squares, table

RESIDUAL = "A residual is the real time minus the estimate, so a positive one means late."


@problem("Bias, spread and MAE", "calculate", minutes=5, place="core")
def three_summaries(rng: Random) -> Problem:
    r = rng.sample([-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 7, 8, 9], 3)
    bias = rng.choice([-2, 2, 3, 4])
    r.append(4 * bias - sum(r))
    require(0 < abs(r[-1]) < 10 and min(r) < 0 < max(r) and bias not in r)
    y_hat = [rng.randrange(20, 50, 5) for _ in r]
    y = [estimate + each for estimate, each in zip(y_hat, r, strict=True)]
    gaps, sizes = [each - bias for each in r], [abs(each) for each in r]
    variance, mae = Fraction(sum(gap**2 for gap in gaps), 4), Fraction(sum(sizes), 4)
    spread_slips: dict[str, Real] = {
        "That is the variance. Take its square root.": variance,
        "Subtract the bias from each residual before you square it.": sqrt(variance + bias**2),
    }
    return Problem(
        f"An app estimated the minutes that four trips would take. {RESIDUAL}"
        + table({"estimate": y_hat, "real time": y}),
        [
            Part(
                "Find the bias (the mean residual) and the mean absolute error.",
                [
                    Number("bias =", bias, {"Subtract the estimate from the real time.": -bias}),
                    Number("MAE =", mae, {"Drop the signs before you add.": abs(bias)}),
                ],
                [
                    Step(
                        f"The residuals are ${listed(r)}$. The bias is $({added(r)})/4 = {bias}$.",
                        "The residuals and their mean (both needed)",
                    ),
                    Step(f"Without signs, the mean is $({added(sizes)})/4 = {num(mae)}$.", "MAE"),
                ],
            ),
            Part(
                "Find the spread: the standard deviation of the residuals, dividing by $n$.",
                [Number("spread =", sqrt(variance), spread_slips, places=1)],
                [
                    Step(
                        "Subtract the bias from each residual, square, and average:"
                        rf" $$\frac{{{squares(gaps)}}}{{4}} = {num(variance)}.$$",
                        "The mean squared gap from the bias",
                    ),
                    Step(
                        rf"The spread is $\sqrt{{{num(variance)}}} \approx"
                        f" {num(sqrt(variance), 1)}$ minutes.",
                        "Its square root",
                    ),
                ],
            ),
        ],
        given={"y": y, "y_hat": y_hat},
    )


@problem("Probabilities from a table of counts", "calculate", minutes=4)
def table_of_counts(rng: Random) -> Problem:
    rush = rng.choice([20, 25, 40])
    slow_rush, slow_quiet = rng.randint(rush // 2 + 1, rush - 3), rng.randint(4, 18)
    fast_rush, fast_quiet = rush - slow_rush, 100 - rush - slow_quiet
    both, slow = Fraction(slow_rush, 100), Fraction(slow_rush + slow_quiet, 100)
    given_rush, wrong = Fraction(slow_rush, rush), Fraction(fast_rush + slow_quiet, 100)
    conditional_slips = {
        "Count only the trips in the rush hour, and divide by their number.": both,
        "That is the probability of the rush hour, given a slow trip.": both / slow,
    }
    return Problem(
        "The table counts 100 trips. One of them is picked at random."
        + table(
            {
                "Trips": ["fast", "slow"],
                "quiet hour": [fast_quiet, slow_quiet],
                "rush hour": [fast_rush, slow_rush],
            }
        ),
        [
            Part(
                "Find the probability that it is a slow trip in the rush hour, and the probability"
                " that it is slow, at any hour.",
                [
                    Number(r"$p(\text{rush}, \text{slow}) =$", both),
                    Number(r"$p(\text{slow}) =$", slow),
                ],
                [
                    Step(f"One cell has both: ${slow_rush}/100 = {num(both)}$.", "The joint one"),
                    Step(
                        f"Add the slow column: $({slow_quiet} + {slow_rush})/100 = {num(slow)}$.",
                        "The total of the column",
                    ),
                ],
            ),
            Part(
                "You learn that the trip is in the rush hour. How probable is it now to be slow?",
                [Number(r"$p(\text{slow} \mid \text{rush}) =$", given_rush, conditional_slips)],
                [
                    Step(
                        f"Only the {rush} trips in that row are still possible, and {slow_rush} of"
                        f" them are slow: ${slow_rush}/{rush} = {num(given_rush)}$.",
                        "Dividing by the total of the row",
                    )
                ],
            ),
            Part(
                "A hypothesis predicts slow in the rush hour, and fast in a quiet hour. On what"
                " share of the 100 trips is it wrong?",
                [
                    Number(
                        "share wrong =",
                        wrong,
                        {"That is the share on which it is right.": 1 - wrong},
                    )
                ],
                [
                    Step(
                        "It is wrong on slow trips in a quiet hour, and on fast trips in the rush"
                        f" hour: $({slow_quiet} + {fast_rush})/100 = {num(wrong)}$.",
                        "Both kinds of mistake",
                    )
                ],
            ),
        ],
        given={"counts": [[fast_quiet, slow_quiet], [fast_rush, slow_rush]]},
    )


@problem("The cost of a safety margin", "calculate", minutes=5)
def margin_cost(rng: Random) -> Problem:
    margin, price, late = rng.randint(2, 6), rng.choice([2, 3, 5, 6]), rng.randint(1, 2)
    left = sorted(rng.sample(range(-10, 0), 5 - late) + rng.sample(range(2, 10), late))
    r = [each + margin for each in left]
    require(r[0] < 0)
    early_minutes, late_minutes = -sum(left[:-late]), sum(left[-late:])
    cost = Fraction(early_minutes + price * late_minutes, 5)
    change = Fraction(5 - late - price * late, 5)
    slips = {
        "A positive residual is late, and it is the late minutes that cost more.": Fraction(
            price * early_minutes + late_minutes, 5
        ),
        "That is the total. Divide by the five trips.": 5 * cost,
    }
    return Problem(
        f"{RESIDUAL} Five trips had residuals of ${listed(r)}$ minutes. Each minute early costs 1,"
        f" and each minute late costs {price}.",
        [
            Part(
                f"A safety margin of {margin} minutes is added to every estimate. Find the mean"
                " cost of a trip.",
                [Number("mean cost =", cost, slips)],
                [
                    Step(
                        f"The margin lowers each residual by {margin}, to ${listed(left)}$.",
                        "The new residuals",
                    ),
                    Step(
                        f"That is {early_minutes} minutes early in all, and {late_minutes} late."
                        rf" The mean cost is $({early_minutes} + {price} \times {late_minutes})/5"
                        f" = {num(cost)}$.",
                        "The mean cost",
                    ),
                ],
            ),
            Part(
                "The margin grows by one more minute. Find the new mean cost. Is it a better plan?",
                [
                    Number("new mean cost =", cost + change),
                    Choice("Better", {"Worse": "The mean cost fell."}, True)
                    if change < 0
                    else Choice("Worse", {"Better": "The mean cost rose."}, True),
                ],
                [
                    Step(
                        f"The residuals become ${listed(each - 1 for each in left)}$, so the mean"
                        rf" cost is $({early_minutes + 5 - late} + {price} \times"
                        f" {late_minutes - late})/5 = {num(cost + change)}$.",
                        "The new mean cost",
                    ),
                    Step(
                        "It fell, so this is better." if change < 0 else "It rose: this is worse.",
                        "Preferring the lower cost",
                    ),
                ],
            ),
        ],
        given={"r": r, "margin": margin, "price": price},
    )


@problem("Read a histogram of residuals", "read a plot", minutes=4)
def read_the_histogram(rng: Random) -> Problem:
    edges = list(range(-10, 21, 5))
    bars = rng.choices(range(6), weights=[2, 5, 5, 3, 2, 1], k=14)
    counts = [1 + bars.count(bar) for bar in range(6)]
    above = {edge: sum(counts[bar:]) for bar, edge in enumerate(edges)}
    percent = rng.choice([10, 20, 30])
    allowed = percent // 5
    margin = min(edge for edge in edges if above[edge] <= allowed)
    require(max(counts) < 8 and 0 < margin < 20 and above[margin] != allowed)
    late, median_end = Fraction(above[0], 20), min(edge for edge in edges if above[edge] < 10)
    require(10 not in above.values())

    def draw(axes: Axes) -> None:
        axes.bar(edges[:-1], counts, 5, align="edge", color=kit.SKY, edgecolor=kit.INK)
        axes.set(xlabel="residual (minutes)", ylabel="trips", xticks=edges, yticks=range(9))
        axes.grid(axis="y", alpha=0.4)

    return Problem(
        f"{RESIDUAL} The histogram shows the residuals of 20 trips. Each bar counts those"
        " between its two edges, and none is exactly on an edge.",
        [
            Part(
                "What share of the trips were late?",
                [Number("share late =", late, {"Those were early. Late is positive.": 1 - late})],
                [
                    Step(
                        f"Add the bars to the right of 0: $({added(counts[2:])})/20 ="
                        f" {num(late)}$.",
                        "The share",
                    )
                ],
            ),
            Part(
                "Which bar holds the median? Give its right-hand edge.",
                [Number("edge =", median_end)],
                [
                    Step(
                        "The median lies between the 10th and 11th trips. From the left,"
                        " the counts so"
                        f" far are ${listed(20 - above[edge] for edge in edges[1:])}$."
                        " So both are"
                        f" in the bar from ${median_end - 5}$ to ${median_end}$.",
                        "Counting to the middle",
                    )
                ],
            ),
            Part(
                f"A safety margin is added to every estimate, so that at most {percent}% of these"
                " trips are late. Find the smallest multiple of 5 minutes that is enough.",
                [Number("margin =", margin, {"Too many trips are still late.": margin - 5})],
                [
                    Step(
                        f"A trip stays late if its residual is above the margin. {percent}% of 20"
                        f" is {allowed} trips.",
                        "How many may be late",
                    ),
                    Step(
                        f"A margin of {margin - 5} leaves {above[margin - 5]} late, and a margin of"
                        f" {margin} leaves {above[margin]}. So we need {margin} minutes.",
                        "The margin",
                    ),
                ],
            ),
        ],
        given={"edges": edges, "counts": counts, "percent": percent},
        plot=Plot(draw, f"Six bars, each 5 minutes wide, from -10 to 20, with heights {counts}."),
    )


@problem("Bias and spread in one number", "derive", minutes=6, place="optional")
def mean_square(rng: Random) -> Problem:
    bias, spread, shift = rng.randint(3, 8), rng.randint(2, 9), rng.randint(1, 10)
    require(shift != bias and spread != bias)
    total, after = bias**2 + spread**2, (bias - shift) ** 2 + spread**2
    return Problem(
        rf"{RESIDUAL} Residuals $r_1, \dots, r_n$ have the mean $\bar r$, called the bias. Their"
        r" spread $s$ is given by $s^2 = \frac1n \sum_i (r_i - \bar r)^2$.",
        [
            Part(
                r"Multiply out the square, to show that $\frac1n \sum_i r_i^2 = \bar r^2 + s^2$.",
                [],
                [
                    Step(
                        r"Each term is $r_i^2 - 2\bar r\,r_i + \bar r^2$. Average the three pieces,"
                        r" and note that $\bar r$ is the same in every term: $$s^2 = \frac1n \sum_i"
                        r" r_i^2 - 2\bar r \cdot \frac1n \sum_i r_i + \bar r^2.$$",
                        "Multiplying out",
                    ),
                    Step(
                        r"Since $\frac1n \sum_i r_i = \bar r$, the middle piece is $-2\bar r^2$."
                        r" So $s^2 = \frac1n \sum_i r_i^2 - \bar r^2$."
                        r" Add $\bar r^2$ to both sides.",
                        "Collecting the terms",
                    ),
                ],
            ),
            Part(
                f"An app has a bias of {bias}, and its squared residuals average {total}. Find its"
                " spread.",
                [Number("$s =$", spread, {"That is $s^2$. Take the root.": spread**2})],
                [Step(f"$s^2 = {total} - {bias}^2 = {spread**2}$, so $s = {spread}$.", "Spread")],
            ),
            Part(
                f"Every estimate of that app is raised by {shift}. What do the squared residuals"
                " average now?",
                [
                    Number(
                        "mean square =",
                        after,
                        {"A longer estimate lowers a residual.": (bias + shift) ** 2 + spread**2},
                    )
                ],
                [
                    Step(
                        f"The bias falls to ${bias - shift}$, and the spread does not change. So"
                        f" they average ${factor(bias - shift)}^2 + {spread}^2 = {after}$.",
                        "The new bias, with the old spread",
                    )
                ],
            ),
        ],
        given={"bias": bias, "total": total, "shift": shift},
    )


def _clock(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


@problem("A suspicious bias", "find the flaw", minutes=4)
def suspicious_bias(rng: Random) -> Problem:
    r = [rng.randint(11, 19), -rng.randint(2, 9), rng.randint(2, 9)]
    require(sum(r) % 3 == 0)
    promised = [8 * 60 + rng.choice([50, 55]), 12 * 60 + rng.randrange(15, 50, 5), 17 * 60 + 30]
    real = [time + each for time, each in zip(promised, r, strict=True)]
    flaws = {
        "It subtracts clock times as if an hour had 100 minutes.": (
            [r[0] + 40, *r[1:]],
            "Its first term has the right size, and only that trip passes a full hour.",
        ),
        "It subtracts the real time from the estimated time.": (
            [-each for each in r],
            "The first trip was late, and its term is positive, as it should be.",
        ),
        "It drops the signs before it averages the residuals.": (
            [abs(each) for each in r],
            "One of its terms is negative, so it has kept the signs.",
        ),
    }
    flaw = rng.choice(list(flaws))
    used, bias = flaws[flaw][0], sum(r) // 3
    others = {name: reply for name, (_, reply) in flaws.items() if name != flaw}
    clue = f"The residuals are ${listed(r)}$ minutes, but the report adds ${listed(used)}$."
    return Problem(
        f"{RESIDUAL} Here are the times of arrival of three trips."
        + table({"estimated": [*map(_clock, promised)], "real": [*map(_clock, real)]})
        + "A report works out the bias (the mean residual) in minutes."
        rf" $$\frac{{{added(used)}}}{{3}} = {num(Fraction(sum(used), 3))}$$",
        [
            Part("What is wrong?", [Choice(flaw, others)], [Step(f"{clue} {flaw}", "The flaw")]),
            Part(
                "Find the true bias. What constant, added to every estimate, would bring the bias"
                " down to 1 minute?",
                [
                    Number("bias =", bias),
                    Number("constant =", bias - 1, {"Check its sign.": 1 - bias}),
                ],
                [
                    Step(f"In minutes, the residuals are ${listed(r)}$.", "The residuals"),
                    Step(f"So the bias is ${sum(r)}/3 = {bias}$.", "The bias"),
                    Step(
                        "Adding $m$ to every estimate lowers the bias by $m$. We need"
                        f" ${bias} - m = 1$, so $m = {bias - 1}$.",
                        "The constant",
                    ),
                ],
            ),
        ],
        given={"promised": [*map(_clock, promised)], "real": [*map(_clock, real)], "used": used},
    )
