"""Pencil problems on ridge and the lasso."""

from fractions import Fraction
from random import Random

from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.choices import one_of
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import (
    Real,
    column,
    factor,
    is_friendly,
    matrix,
    num,
    point,
    products,
    squares,
    table,
    terms,
)


@problem("A ridge line", "calculate", minutes=6, place="core")
def ridge_line(rng: Random) -> Problem:
    dx = rng.choice([[-2, -1, 1, 2], [-3, -1, 1, 3], [-2, -1, 0, 3], [-3, 0, 1, 2]])
    dy = [rng.randint(-5, 5) for _ in range(3)]
    dy.append(-sum(dy))
    x_bar, y_bar, lam = rng.randint(3, 6), rng.randint(6, 9), Fraction(rng.randint(1, 10), 2)
    sxy, sxx = sum(p * q for p, q in zip(dx, dy, strict=True)), sum(p**2 for p in dx)
    w = sxy / (sxx + 4 * lam)
    require(abs(dy[3]) < 6 and abs(w) >= 0.4 and is_friendly(w, places=1))
    x, y, b = [x_bar + p for p in dx], [y_bar + q for q in dy], y_bar - w * x_bar
    require(b != 0)
    slope_slips = {
        "That is least squares. Add the penalty to the bottom.": Fraction(sxy, sxx),
        r"The loss is a mean, so the bottom gains $n\lambda$.": sxy / (sxx + lam),
    }
    bias_slips = {"Use the ridge slope here too.": y_bar - Fraction(sxy, sxx) * x_bar}
    return Problem(
        r"Ridge fits $\hat y = wx + b$ by minimising $\frac1n \sum_i (y_i - \hat y_i)^2"
        rf" + \lambda w^2$. Take $\lambda = {num(lam)}$, and do not rescale $x$."
        + table({"$x$": x, "$y$": y}),
        [
            Part(
                "Find the ridge line.",
                [Number("$w =$", w, slope_slips), Number("$b =$", b, bias_slips)],
                [
                    Step(
                        rf"Centre the data, with $\bar x = {x_bar}$ and $\bar y = {y_bar}$."
                        + table({r"$x - \bar x$": dx, r"$y - \bar y$": dy}),
                        "Centring",
                    ),
                    Step(
                        f"The products add up to ${products(dx, dy)} = {sxy}$, and the squares to"
                        f" ${squares(dx)} = {sxx}$.",
                        "Both sums",
                    ),
                    Step(
                        r"Ridge adds $n\lambda$ to the sum of squares:"
                        rf" $$w = \frac{{{sxy}}}{{{sxx} + 4 \times {num(lam)}}} = {num(w)}.$$",
                        "The slope",
                    ),
                    Step(
                        r"The bias is not penalised, so $b = \bar y - w\bar x"
                        rf" = {y_bar} - {factor(w)} \times {x_bar} = {num(b)}$.",
                        "The bias",
                    ),
                ],
            ),
            Part(
                r"Which number does every prediction approach as $\lambda$ grows without limit?",
                [Number(r"$\hat y \to$", y_bar, {"Only $w$ is penalised, and not $b$.": 0})],
                [Step(rf"$w$ goes to 0, so $b$ goes to $\bar y = {y_bar}$.", "The mean target")],
            ),
        ],
        given={"x": x, "y": y, "lam": lam},
    )


@problem("Ridge divides, the lasso subtracts", "calculate", minutes=4)
def divide_or_subtract(rng: Random) -> Problem:
    lam = rng.choice([3, 4])
    half, sign = Fraction(lam, 2), rng.choice([-1, 1])
    z = [sign * rng.randint(5, 9), -sign * rng.randint(3, 6), rng.choice([-1, 1])]
    rng.shuffle(z)
    ridge = [Fraction(each, 1 + lam) for each in z]
    signs = [each // abs(each) for each in z]
    lasso = [s * max(abs(each) - half, Fraction(0)) for s, each in zip(signs, z, strict=True)]

    def lasso_box(j: int) -> Number:
        slips = (
            {r"The size falls by $\lambda/2$, and not by $\lambda$.": z[j] - signs[j] * lam}
            if lasso[j]
            else {"A weight stops when it reaches zero.": z[j] - signs[j] * half}
        )
        return Number(f"$w_{j + 1} =$", lasso[j], slips)

    divide = r"Divide by $1 + \lambda$."
    return Problem(
        "Three features are standardised and uncorrelated. So the MSE is a constant plus"
        rf" $\sum_j (w_j - z_j)^2$, where $z = {point(z)}$ holds the least-squares weights."
        rf" Take $\lambda = {lam}$.",
        [
            Part(
                r"Find the weights that minimise $\text{MSE} + \lambda \sum_j w_j^2$.",
                [
                    Number(f"$w_{j + 1} =$", ridge[j], {divide: Fraction(z[j], lam)})
                    for j in range(3)
                ],
                [
                    Step(
                        r"For each weight, $2(w - z) + 2\lambda w = 0$ gives"
                        r" $w = z/(1 + \lambda)$.",
                        "The rule for ridge",
                    ),
                    Step(f"Dividing by {1 + lam} gives ${point(ridge)}$.", "The ridge weights"),
                ],
            ),
            Part(
                r"Find the weights that minimise $\text{MSE} + \lambda \sum_j |w_j|$.",
                [lasso_box(j) for j in range(3)],
                [
                    Step(
                        r"For a positive weight, $2(w - z) + \lambda = 0$ gives"
                        r" $w = z - \lambda/2$. For a negative one, $w = z + \lambda/2$. So each"
                        f" moves ${num(half)}$ towards zero.",
                        "The rule for the lasso",
                    ),
                    Step(
                        f"A weight that would cross zero stops there. That gives ${point(lasso)}$.",
                        "The lasso weights, with the zero",
                    ),
                ],
            ),
        ],
        given={"z": z, "lam": lam},
    )


@problem("One step with weight decay", "calculate", minutes=4)
def decay_by_hand(rng: Random) -> Problem:
    w, b = rng.choice([-5, -4, -3, 2, 3, 4, 5]), rng.randint(1, 5)
    x, r = rng.randint(2, 4), rng.choice([-3, -2, -1, 1, 2, 3])
    y, lam, alpha = w * x + b + r, Fraction(rng.choice([1, 4, 6]), 2), Fraction(1, 20)
    g, pull = -2 * r * x, 2 * lam * w
    new_w, new_b = w - alpha * (g + pull), b + alpha * 2 * r
    require(new_w != w)
    w_slips = {
        "That step leaves out the penalty.": w - alpha * g,
        r"The derivative of $\lambda w^2$ is $2\lambda w$.": w - alpha * (g + lam * w),
    }
    b_slips = {"The bias is not penalised.": new_b - alpha * 2 * lam * b}
    return Problem(
        r"The loss on one example is $L = (y - wx - b)^2 + \lambda w^2$. The example has"
        rf" $x = {x}$ and $y = {y}$. The weights start at $w = {w}$ and $b = {b}$."
        rf" Take $\lambda = {num(lam)}$.",
        [
            Part(
                rf"Take one step of gradient descent, with learning rate $\alpha = {num(alpha)}$.",
                [Number("new $w =$", new_w, w_slips), Number("new $b =$", new_b, b_slips)],
                [
                    Step(
                        rf"The prediction is ${w} \times {x} + {b} = {y - r}$, so the residual is"
                        f" $r = {y} - {factor(y - r)} = {r}$.",
                        "The residual",
                    ),
                    Step(
                        r"$\partial L/\partial w = -2rx + 2\lambda w"
                        f" = {g} + {factor(pull)} = {num(g + pull)}$.",
                        "The derivative for $w$, with the penalty",
                    ),
                    Step(
                        rf"$\partial L/\partial b = -2r = {-2 * r}$.",
                        "The derivative for $b$, with no penalty",
                    ),
                    Step(
                        rf"Subtract $\alpha$ times each: $w = {num(new_w)}$ and"
                        f" $b = {num(new_b)}$.",
                        "The step",
                    ),
                ],
            )
        ],
        given={"w": w, "b": b, "x": x, "y": y, "lam": lam, "alpha": alpha},
    )


@problem("Shrink towards last year's weight", "derive", minutes=6)
def shrink_to_a_guess(rng: Random) -> Problem:
    n, lam, guess = rng.choice([4, 5, 10]), rng.randint(2, 4), rng.randint(2, 6)
    sxx, plain = rng.choice([10, 20, 30, 40, 60]), rng.randint(1, 9)
    sxy = sxx * plain
    w = Fraction(sxy + n * lam * guess, sxx + n * lam)
    require(plain != guess and is_friendly(w, places=1))

    def formula(sign: str, size: str) -> str:
        return rf"$w = (\sum x_i y_i {sign} {size} v) / (\sum x_i^2 + {size})$"

    lost_n = r"Multiplying through by $n$ turns $\lambda$ into $n\lambda$."
    sign = r"Check a sign. A huge $\lambda$ must give $w = v$."
    wrong = {
        formula("+", r"\lambda"): lost_n,
        formula("-", r"n\lambda"): sign,
        formula("-", r"\lambda"): sign,
    }
    slips = {
        "That shrinks towards zero, and not towards $v$.": Fraction(sxy, sxx + n * lam),
        lost_n: Fraction(sxy + lam * guess, sxx + lam),
    }
    return Problem(
        r"Last year, the model $\hat y = wx$ had the weight $v$. This year there are few rows, so"
        r" we penalise any change: $$L(w) = \frac1n \sum_i (y_i - wx_i)^2 + \lambda (w - v)^2.$$",
        [
            Part(
                "Derive the best $w$.",
                [Choice(formula("+", r"n\lambda"), wrong)],
                [
                    Step(
                        r"$$L'(w) = -\frac2n \sum_i x_i (y_i - wx_i) + 2\lambda (w - v).$$",
                        "The derivative",
                    ),
                    Step(
                        r"Set it to zero, and multiply by $n/2$:"
                        r" $$w \sum x_i^2 + n\lambda w = \sum x_i y_i + n\lambda v.$$",
                        "Collecting the terms in $w$",
                    ),
                    Step(r"Divide by $\sum x_i^2 + n\lambda$.", "The formula"),
                ],
            ),
            Part(
                rf"Find $w$ when $n = {n}$, $\sum x_i^2 = {sxx}$, $\sum x_i y_i = {sxy}$,"
                rf" $v = {guess}$ and $\lambda = {lam}$.",
                [Number("$w =$", w, slips)],
                [
                    Step(
                        rf"$w = ({sxy} + {n * lam} \times {guess}) / ({sxx} + {n * lam})"
                        f" = {num(w)}$. It lies between $v$ and the least-squares weight, {plain}.",
                        "The value",
                    )
                ],
            ),
        ],
        given={"n": n, "lam": lam, "guess": guess, "sxx": sxx, "sxy": sxy},
    )


@problem("Choose λ from a plot", "read a plot", minutes=3)
def choose_the_penalty(rng: Random) -> Problem:
    lams = [Fraction(each, 100) for each in (1, 3, 10, 30, 100, 300, 1000)]
    best, further, se = rng.randint(1, 3), rng.randint(1, 2), 3
    low, chosen = rng.randint(12, 20), best + further
    # A dot on each side is under the limit, so the student must know which way is simpler.
    left = [*sorted(rng.sample([4, 5, 6], best - 1), reverse=True), rng.randint(1, 2)]
    right = sorted(rng.sample([1, 2], further)) + sorted(rng.sample(range(4, 9), 6 - chosen))
    means = [low + each for each in [*left, 0, *right]]
    names = [num(each) for each in lams]

    def draw(axes: Axes) -> None:
        axes.errorbar(range(7), means, se, fmt="o-", color=kit.BLUE, capsize=5, elinewidth=2)
        axes.set_xticks(range(7), names)
        axes.set(xlabel="penalty λ", ylabel="cross-validated MSE")
        axes.set_yticks(range(low - 4, low + 13, 2))
        axes.set_yticks(range(low - 3, low + 12, 2), minor=True)
        axes.grid(axis="y", which="both", alpha=0.4)

    words = ", ".join(f"{mean} at {name}" for mean, name in zip(means, names, strict=True))
    chosen_slips = {
        "That has the lowest MSE. The rule looks for a simpler model.": lams[best],
        "That one's dot is above the limit. Compare dots, and not bars.": lams[chosen + 1],
        "A smaller penalty gives a more flexible model, and not a simpler one.": lams[best - 1],
    }
    return Problem(
        r"Each dot is the cross-validated MSE of ridge at one $\lambda$. Its bar reaches one"
        " standard error up and down.",
        [
            Part(
                r"Which $\lambda$ has the lowest MSE, and what is its standard error?",
                [
                    Number(r"$\lambda =$", lams[best]),
                    Number("standard error =", se, {"That is the whole bar. Take half.": 2 * se}),
                ],
                [
                    Step(rf"The lowest dot is ${low}$, at $\lambda = {names[best]}$.", "The best"),
                    Step(f"Its bar reaches ${low + se}$, which is ${se}$ higher.", "Its error"),
                ],
            ),
            Part(
                "The one-standard-error rule takes the simplest model whose MSE is at most one"
                r" standard error above the lowest. Which $\lambda$ does it take, and why?",
                [Number(r"$\lambda =$", lams[chosen], chosen_slips)],
                [
                    Step(r"A larger $\lambda$ gives a simpler model.", "Which way is simpler"),
                    Step(
                        rf"The last dot below ${low + se}$ is at $\lambda = {names[chosen]}$.",
                        "The choice",
                    ),
                ],
            ),
        ],
        given={"lams": lams, "means": means, "se": se},
        plot=Plot(draw, f"The MSE against λ is {words}. Each bar reaches {se} up and down."),
    )


@problem("The wrong ridge equations", "find the flaw", minutes=6)
def wrong_equations(rng: Random) -> Problem:
    n, lam, c = rng.choice([4, 5, 6]), Fraction(rng.choice([1, 2, 4]), 2), rng.randint(2, 5)
    a, w = c + rng.randint(1, 5), rng.sample([-2, -1, 1, 2, 3], 2)
    extra = n * lam
    require(extra.denominator == 1 and extra < a and sum(w))
    top = a + extra
    xty = [top * w[0] + c * w[1], c * w[0] + top * w[1]]
    flaws: dict[str, tuple[list[list[Real]], str]] = {
        "The penalty's size ignores the number of rows.": (
            [[a + lam, c], [c, a + lam]],
            rf"The diagonal has changed by ${num(extra)}$, which does allow for the {n} rows.",
        ),
        "The penalty is put in entries where it does not belong.": (
            [[top, c + extra], [c + extra, top]],
            "Only the diagonal has changed, which is right.",
        ),
        "The penalty has been given the wrong sign.": (
            [[a - extra, c], [c, a - extra]],
            "The diagonal has grown, which is right.",
        ),
    }
    flaw = rng.choice(list(flaws))
    used, gram = flaws[flaw][0], [[a, c], [c, a]]
    return Problem(
        rf"Ridge minimises $\frac1n \sum_i (y_i - w \cdot x_i)^2 + \lambda (w_1^2 + w_2^2)$. With"
        rf" $n = {n}$ centred rows, $$X^\top X = {matrix(gram)}, \qquad X^\top y = {column(xty)}.$$"
        rf" For $\lambda = {num(lam)}$, a student solves $${matrix(used)} w = {column(xty)}.$$",
        [
            Part(
                "What is wrong?",
                [one_of(flaw, {key: reply for key, (_, reply) in flaws.items()})],
                [Step(rf"{flaw} The matrix should be $X^\top X + n\lambda I$.", "The flaw")],
            ),
            Part(
                "Find the correct ridge weights.",
                [Number("$w_1 =$", w[0]), Number("$w_2 =$", w[1])],
                [
                    Step(
                        rf"Add $n\lambda = {num(extra)}$ to the diagonal only:"
                        f" ${terms((top, 'w_1'), (c, 'w_2'))} = {xty[0]}$ and"
                        f" ${terms((c, 'w_1'), (top, 'w_2'))} = {xty[1]}$.",
                        "The right equations",
                    ),
                    Step(
                        f"Their sum is ${top + c}(w_1 + w_2) = {sum(xty)}$, and their difference is"
                        f" ${top - c}(w_1 - w_2) = {xty[0] - xty[1]}$.",
                        "A way to solve them",
                    ),
                    Step(
                        f"So $w_1 + w_2 = {sum(w)}$ and $w_1 - w_2 = {w[0] - w[1]}$, which gives"
                        f" $w = {point(w)}$.",
                        "The weights",
                    ),
                ],
            ),
        ],
        given={"n": n, "lam": lam, "gram": gram, "xty": xty, "used": used},
    )
