"""Pencil problems on fitting a line."""

from fractions import Fraction
from random import Random

from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import added, factor, is_friendly, num, products, squares, table, terms


@problem("Which line is better?", "calculate", minutes=4)
def better_line(rng: Random) -> Problem:
    x = sorted(rng.sample(range(6), 4))
    lines = {"A": (rng.randint(1, 2), rng.randint(0, 3)), "B": (3, rng.randint(-2, 1))}
    w, b = lines[rng.choice("AB")]
    y = [w * each + b + rng.randint(-2, 2) for each in x]
    r = {name: [t - w * s - b for s, t in zip(x, y, strict=True)] for name, (w, b) in lines.items()}
    mse = {name: Fraction(sum(each**2 for each in r[name]), 4) for name in lines}
    require(mse["A"] != mse["B"] and max(mse.values()) < 12)
    best, other = sorted(mse, key=mse.__getitem__)

    def box(name: str) -> Number:
        slips = {
            "That is the sum of the squares. Divide by $n = 4$.": 4 * mse[name],
            "Square each residual first, and only then take the mean.": Fraction(sum(r[name]), 4)
            ** 2,
        }
        return Number(f"MSE of {name} =", mse[name], slips)

    def working(name: str) -> Step:
        predictions = [t - each for t, each in zip(y, r[name], strict=True)]
        return Step(
            f"For line {name}:"
            + table({"$y$": y, r"$\hat y$": predictions, r"$r = y - \hat y$": r[name]})
            + rf"$$\text{{MSE}} = \frac{{{squares(r[name])}}}{{4}} = {num(mse[name])}.$$",
            f"The MSE of {name}",
        )

    a, b_ = (terms((w, "x"), (b, "")) for w, b in lines.values())
    return Problem(
        rf"Line A is $\hat y = {a}$, and line B is $\hat y = {b_}$. Here are four examples."
        + table({"$x$": x, "$y$": y}),
        [
            Part("Find the MSE of each line.", [box("A"), box("B")], [working("A"), working("B")]),
            Part(
                "Which line does least squares prefer?",
                [Choice(f"Line {best}", {f"Line {other}": "A smaller loss is better."}, True)],
                [Step(f"Line {best}, as ${num(mse[best])} < {num(mse[other])}$.", "The lower MSE")],
            ),
        ],
        given={"x": x, "y": y, "lines": lines},
    )


@problem("The least-squares line", "calculate", minutes=7, place="core")
def best_line(rng: Random) -> Problem:
    x = sorted(rng.sample(range(10), 4))
    y = [rng.randint(1, 12) for _ in x]
    require(sum(x) % 4 == 0 and sum(y) % 4 == 0)
    x_bar, y_bar = sum(x) // 4, sum(y) // 4
    dx, dy = [each - x_bar for each in x], [each - y_bar for each in y]
    top, bottom = sum(p * q for p, q in zip(dx, dy, strict=True)), sum(p**2 for p in dx)
    w = Fraction(top, bottom)
    b, new = y_bar - w * x_bar, rng.randint(x[0], x[-1])
    require(w != 0 and is_friendly(w, places=1) and new not in (*x, x_bar))
    slope_slips = {
        "The fraction is upside down.": 1 / w,
        r"Subtract the means first. This is $\sum xy / \sum x^2$, for a line through the origin.": (
            Fraction(sum(p * q for p, q in zip(x, y, strict=True)), sum(p**2 for p in x))
        ),
    }
    return Problem(
        "Four seedlings (young plants) each got $x$ grams of plant food, and grew $y$ centimetres."
        + table({"$x$": x, "$y$": y}),
        [
            Part(
                r"Find the least-squares line $\hat y = wx + b$.",
                [
                    Number("$w =$", w, slope_slips),
                    Number("$b =$", b, {r"Subtract $w\bar x$ from $\bar y$.": y_bar + w * x_bar}),
                ],
                [
                    Step(
                        rf"The means are $\bar x = {x_bar}$ and $\bar y = {y_bar}$. Subtract them:"
                        + table({r"$x - \bar x$": dx, r"$y - \bar y$": dy}),
                        "Both means, and the differences from them",
                    ),
                    Step(
                        r"$$w = \frac{\sum (x - \bar x)(y - \bar y)}{\sum (x - \bar x)^2}"
                        rf" = \frac{{{products(dx, dy)}}}{{{squares(dx)}}}"
                        rf" = \frac{{{top}}}{{{bottom}}} = {num(w)}.$$",
                        "The slope",
                    ),
                    Step(
                        r"The line passes through the means, so $b = \bar y - w\bar x"
                        rf" = {y_bar} - {factor(w)} \times {x_bar} = {num(b)}$.",
                        "The bias",
                    ),
                ],
            ),
            Part(
                f"Predict the growth of a seedling with $x = {new}$.",
                [Number(r"$\hat y =$", w * new + b, {"Add the bias.": w * new})],
                [
                    Step(
                        rf"$\hat y = {num(w)} \times {new} + {factor(b)} = {num(w * new + b)}$ cm.",
                        "The prediction",
                    )
                ],
            ),
        ],
        given={"x": x, "y": y, "new": new},
    )


@problem("The best slope for a fixed bias", "derive", minutes=6)
def fixed_bias(rng: Random) -> Problem:
    fee, x = rng.randint(2, 5), sorted(rng.sample(range(1, 7), 3))
    rate = rng.randint(2, 4)
    y = [fee + rate * each + rng.randint(-2, 2) for each in x]
    rest, bottom = [each - fee for each in y], sum(each**2 for each in x)
    top = sum(p * q for p, q in zip(x, rest, strict=True))
    w = Fraction(top, bottom)
    require(is_friendly(w, places=1) and min(rest) > 0 and rest != [w * each for each in x])
    wrong = {
        rf"$w = \sum (y_i - {fee}) \,/\, \sum x_i$": (
            "That makes the residuals add up to zero, which is the condition for a free bias."
        ),
        r"$w = \sum x_i y_i \,/\, \sum x_i^2$": "That is for a line with no bias at all.",
        rf"$w = \sum x_i (y_i + {fee}) \,/\, \sum x_i^2$": "Check the sign in the residual.",
    }
    return Problem(
        rf"A taxi charges {fee} euros, plus $w$ for each km. So $x$ km cost $\hat y = wx + {fee}$."
        rf" Only $w$ is unknown. The loss is $L(w) = \frac1n \sum_i (y_i - wx_i - {fee})^2$.",
        [
            Part(
                "Set the derivative of $L$ to zero. Which formula do you get?",
                [Choice(rf"$w = \sum x_i (y_i - {fee}) \,/\, \sum x_i^2$", wrong)],
                [
                    Step(
                        "Raising $w$ by one lowers residual $i$ by $x_i$. By the chain rule,"
                        rf" $$L'(w) = -\frac2n \sum_i x_i (y_i - wx_i - {fee}).$$",
                        "The derivative",
                    ),
                    Step(
                        rf"It is zero when $\sum x_i (y_i - {fee}) = w \sum x_i^2$. Divide by"
                        r" $\sum x_i^2$. This is the minimum, as $L$ is an upward parabola.",
                        "Solving for $w$",
                    ),
                ],
            ),
            Part(
                "Find $w$ for these three trips." + table({"$x$": x, "$y$": y}),
                [
                    Number(
                        "$w =$", w, {"Multiply each term by its $x$.": Fraction(sum(rest), sum(x))}
                    )
                ],
                [
                    Step(
                        rf"$$w = \frac{{{products(x, rest)}}}{{{added(p**2 for p in x)}}}"
                        rf" = \frac{{{top}}}{{{bottom}}} = {num(w)}.$$",
                        "The value",
                    )
                ],
            ),
        ],
        given={"x": x, "y": y, "fee": fee},
    )


@problem("Read a line from its picture", "read a plot", minutes=4)
def read_the_line(rng: Random) -> Problem:
    w, b = Fraction(rng.choice([-2, -1, 1, 2]), 2), rng.randint(1, 9)
    x = [2, 4, 6, 8]
    r = [rng.choice([-2, -1, 1, 2]) for _ in x]
    y = [int(w * each + b + gap) for each, gap in zip(x, r, strict=True)]
    require(all(0 < each < 10 for each in y) and 0 < 8 * w + b < 10 and sum(r) != 0)
    marked, shift = rng.randrange(4), Fraction(sum(r), 4)

    def draw(axes: Axes) -> None:
        axes.plot([0, 9], [b, float(9 * w + b)], color=kit.BLUE)
        axes.plot(x, y, "o", color=kit.INK)
        axes.annotate("P", (x[marked], y[marked]), (6, 4), textcoords="offset points")
        axes.set(xlim=(0, 9), ylim=(0, 10), xticks=range(10), yticks=range(11))
        axes.set(xlabel="input $x$", ylabel="target $y$")
        axes.grid(alpha=0.4)

    places = ", ".join(f"({p}, {q})" for p, q in zip(x, y, strict=True))
    words = f"A line from (0, {b}) to (8, {8 * w + b}), and points at {places}."
    return Problem(
        r"The picture shows four examples and a line $\hat y = wx + b$. It is not the best line.",
        [
            Part(
                "Read off the line's weights, and the residual of the example P.",
                [
                    Number("$w =$", w),
                    Number("$b =$", b),
                    Number("residual of P =", r[marked], {r"It is $y - \hat y$.": -r[marked]}),
                ],
                [
                    Step(
                        f"At $x = 0$ the line is at $b = {b}$. At $x = 2$ it is at ${2 * w + b}$,"
                        rf" so $w = ({2 * w + b} - {b}) / 2 = {num(w)}$.",
                        "The slope and the bias (both needed)",
                    ),
                    Step(
                        f"P is at height ${y[marked]}$, and the line there at"
                        f" ${y[marked] - r[marked]}$. So $r = {r[marked]}$.",
                        "The residual, with its sign",
                    ),
                ],
            ),
            Part(
                "Keep this slope. Which bias $b$ gives the least MSE?",
                [Number("best $b =$", b + shift, {"Move the line towards the points.": b - shift})],
                [
                    Step(
                        "At the best bias the residuals average zero. Now they average"
                        rf" $({added(r)}) / 4 = {num(shift)}$.",
                        "The mean residual",
                    ),
                    Step(f"Add that to the bias, to get ${num(b + shift)}$.", "The new bias"),
                ],
            ),
        ],
        given={"x": x, "y": y, "w": w, "b": b, "marked": marked},
        plot=Plot(draw, f"{words} P is the one at x = {x[marked]}."),
    )


@problem("A suspicious R²", "find the flaw", minutes=5)
def suspicious_score(rng: Random) -> Problem:
    y = [rng.randint(2, 14) for _ in range(4)]
    require(sum(y) % 4 == 0)
    y_bar, r = sum(y) // 4, [rng.choice([-2, -1, 1, 2, 3]) for _ in y]
    y_hat, dy = [p - q for p, q in zip(y, r, strict=True)], [each - y_bar for each in y]
    sse, total, raw = (sum(each**2 for each in column) for column in (r, dy, y))
    require(total > sse and is_friendly(Fraction(sse, total)) and min(y_hat) > 0)
    right = 1 - Fraction(sse, total)
    flaws = {
        "The baseline predicts zero, and it should predict the mean.": (
            1 - Fraction(sse, raw),
            rf"1 - \frac{{{squares(r)}}}{{{squares(y)}}}",
            "The report does subtract the mean from each target, on the bottom.",
        ),
        "The top is a mean of squares, but the bottom is a sum of squares.": (
            1 - Fraction(sse, 4 * total),
            rf"1 - \frac{{({squares(r)}) / 4}}{{{squares(dy)}}}",
            "The report does not divide the top by 4.",
        ),
        "The residuals are added before they are squared, so they cancel.": (
            1 - Fraction(sum(r) ** 2, total),
            rf"1 - \frac{{({added(r)})^2}}{{{squares(dy)}}}",
            "The report squares each residual before it adds them.",
        ),
    }
    flaw = rng.choice(list(flaws))
    claimed, working, _ = flaws[flaw]
    require(claimed > right + 0.05 and min(r) < 0 < max(r))
    others = {name: reply for name, (*_, reply) in flaws.items() if name != flaw}
    clue = r"Compare the report with $R^2 = 1 - \sum (y - \hat y)^2 / \sum (y - \bar y)^2$."
    return Problem(
        "A model is tested on four examples."
        + table({"$y$": y, r"$\hat y$": y_hat})
        + "A report works out its score, to 2 decimal places."
        + rf" $$R^2 = {working} \approx {num(claimed, 2)}$$",
        [
            Part("What is wrong?", [Choice(flaw, others)], [Step(f"{clue} {flaw}", "The flaw")]),
            Part(
                "Find the true $R^2$.",
                [Number("$R^2 =$", right, {"Subtract that ratio from 1.": 1 - right})],
                [
                    Step(
                        f"The model's squared errors add up to ${squares(r)} = {sse}$. Always"
                        f" predicting the mean, ${y_bar}$, gives ${squares(dy)} = {total}$.",
                        "Both sums of squares",
                    ),
                    Step(f"So $R^2 = 1 - {sse}/{total} = {num(right)}$.", "The score"),
                ],
            ),
        ],
        given={"y": y, "y_hat": y_hat, "claimed": claimed},
    )
