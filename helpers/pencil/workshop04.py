"""Pencil problems on gradient descent."""

from fractions import Fraction
from random import Random

from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import added, factor, listed, matrix, num, point, products, table, terms

FACTOR_RULE = (
    r"Along a direction of curvature $c$, a step with rate $\alpha$ multiplies the signed distance"
    r" from the minimum (the position minus the minimum's position) by $1 - \alpha c$."
)


@problem("One step of batch descent", "calculate", minutes=6, place="core")
def batch_step(rng: Random) -> Problem:
    x, w, b = sorted(rng.sample(range(1, 6), 4)), rng.randint(1, 3), rng.randint(1, 4)
    r = [rng.choice([-2, -1, 1, 2, 3]) for _ in x]
    y = [w * each + b + gap for each, gap in zip(x, r, strict=True)]
    require(min(r) < 0 < max(r) and min(y) > 0)
    alpha = Fraction(rng.choice([2, 4]), 100)
    slopes = Fraction(-sum(p * q for p, q in zip(r, x, strict=True)), 2), Fraction(-sum(r), 2)

    def derivative(name: str, value: Fraction) -> Number:
        slips = {
            "Check the sign: the formula starts with a minus.": -value,
            "The derivative of a square has a factor of 2.": value / 2,
        }
        return Number(rf"$\partial L/\partial {name} =$", value, slips)

    def moved(name: str, old: int, slope: Fraction) -> tuple[Number, str]:
        new = old - alpha * slope
        box = Number(f"new ${name} =$", new, {"That step goes uphill.": old + alpha * slope})
        return box, rf"${name} = {old} - {num(alpha)} \times {factor(slope)} = {num(new)}$"

    (w_box, w_sum), (b_box, b_sum) = moved("w", w, slopes[0]), moved("b", b, slopes[1])
    return Problem(
        rf"The line $\hat y = wx + b$ has $w = {w}$ and $b = {b}$. Its loss on these examples is"
        r" $L = \frac14 \sum_i (y_i - \hat y_i)^2$." + table({"$x$": x, "$y$": y}),
        [
            Part(
                "Find the gradient of $L$.",
                [derivative("w", slopes[0]), derivative("b", slopes[1])],
                [
                    Step(rf"The residuals $r = y - \hat y$ are ${listed(r)}$.", "The residuals"),
                    Step(
                        r"$$\frac{\partial L}{\partial w} = -\frac24 \sum r_i x_i"
                        rf" = -\frac24 \big({products(r, x)}\big) = {num(slopes[0])}.$$",
                        "The derivative for $w$",
                    ),
                    Step(
                        r"$$\frac{\partial L}{\partial b} = -\frac24 \sum r_i"
                        rf" = -\frac24 ({added(r)}) = {num(slopes[1])}.$$",
                        "The derivative for $b$",
                    ),
                ],
            ),
            Part(
                rf"Take one step of gradient descent, with the rate $\alpha = {num(alpha)}$.",
                [w_box, b_box],
                [
                    Step(f"Subtract the rate times the derivative: {w_sum}.", "The new slope"),
                    Step(f"In the same way, {b_sum}.", "The new bias"),
                ],
            ),
        ],
        given={"x": x, "y": y, "w": w, "b": b, "alpha": alpha},
    )


@problem("The largest safe rate", "derive", minutes=5)
def safe_rates(rng: Random) -> Problem:
    a, best = rng.choice([2, 4, 5, 10]), rng.randint(2, 6)
    c = 2 * a
    coefficients = [a, -c * best, a * best**2 + rng.randint(1, 9)]
    loss = terms(*zip(coefficients, ["w^2", "w", ""], strict=True))
    return Problem(
        rf"Gradient descent repeats $w \leftarrow w - \alpha L'(w)$ on the loss $L(w) = {loss}$.",
        [
            Part(
                r"Find $w^*$, where $L$ is least. Then write one step in the form"
                r" $w_\text{new} - w^* = (1 - \alpha c)(w - w^*)$, and give $c$.",
                [
                    Number("$w^* =$", best),
                    Number("$c =$", c, {"The derivative of $w^2$ is $2w$.": a}),
                ],
                [
                    Step(
                        f"$L'(w) = {c}w - {c * best} = {c}(w - {best})$, which is zero at"
                        f" $w^* = {best}$.",
                        "The derivative and the minimum",
                    ),
                    Step(
                        rf"A step gives $w_\text{{new}} = w - {c}\alpha(w - {best})$. Subtract"
                        rf" {best} from both sides: $$w_\text{{new}} - {best}"
                        rf" = (1 - {c}\alpha)(w - {best}).$$",
                        "The factor",
                    ),
                ],
            ),
            Part(
                "Which rate reaches the minimum in one step? Above which rate does"
                " descent diverge?",
                [
                    Number(r"one step: $\alpha =$", Fraction(1, c)),
                    Number(
                        r"limit: $\alpha =$",
                        Fraction(2, c),
                        {"A negative factor still converges, if it is above $-1$.": Fraction(1, c)},
                    ),
                ],
                [
                    Step(
                        rf"One step needs $1 - {c}\alpha = 0$, so $\alpha ="
                        f" {num(Fraction(1, c))}$.",
                        "A factor of 0",
                    ),
                    Step(
                        rf"The distance grows when $1 - {c}\alpha < -1$, which is when"
                        rf" $\alpha > {num(Fraction(2, c))}$.",
                        "A factor of $-1$",
                    ),
                ],
            ),
        ],
        given={"coefficients": coefficients},
    )


def _ending(ratio: Fraction) -> str:
    if ratio < -1:
        return "It diverges."
    if ratio < 0:
        return "It converges, from alternate sides."
    return "It converges, from one side." if ratio else "It arrives in one step."


@problem("Read the curvature from a run", "read a plot", minutes=4)
def read_the_run(rng: Random) -> Problem:
    best, gap = rng.randrange(2, 12, 2), rng.choice([-8, 8])
    ratio, alpha = (
        Fraction(rng.choice([-3, -2, -1, 1, 2, 3]), 4),
        Fraction(1, rng.choice([2, 4, 10])),
    )
    path = [best + gap * ratio**step for step in range(6)]
    c, doubled = (1 - ratio) / alpha, 2 * ratio - 1
    endings = {
        _ending(Fraction(example, 2)): f"That needs a factor {words}."
        for example, words in [
            (-3, "below $-1$"),
            (-1, "between $-1$ and $0$"),
            (0, "of exactly $0$"),
            (1, "between $0$ and $1$"),
        ]
    }
    del endings[_ending(doubled)]

    def draw(axes: Axes) -> None:
        axes.axhline(best, color=kit.INK, linestyle="--", linewidth=1.2)
        axes.plot([float(each) for each in path], "o-", color=kit.BLUE)
        axes.set(xlabel="step", ylabel="weight $w$", yticks=range(best - 8, best + 9, 2))
        axes.set(ylim=(best - 9, best + 9))
        axes.grid(alpha=0.4)

    return Problem(
        rf"The picture shows gradient descent on a quadratic loss, with $\alpha = {num(alpha)}$."
        f" The dashed line marks the minimum. {FACTOR_RULE}",
        [
            Part(
                r"Use the first step to find the factor $1 - \alpha c$, and then the curvature.",
                [
                    Number("factor =", ratio, {"Does the step cross the dashed line?": -ratio}),
                    Number("$c =$", c),
                ],
                [
                    Step(
                        f"The minimum is at ${best}$, and $w$ goes from ${path[0]}$ to ${path[1]}$."
                        f" So the signed distance goes from ${gap}$ to ${gap * ratio}$.",
                        "Both distances",
                    ),
                    Step(f"The factor is the second over the first: ${num(ratio)}$.", "The factor"),
                    Step(f"Solve $1 - {num(alpha)}c = {num(ratio)}$: $c = {num(c)}$.", "Curvature"),
                ],
            ),
            Part(
                "What does descent do if the rate is doubled?",
                [Choice(_ending(doubled), endings, True)],
                [
                    Step(
                        rf"The factor becomes $1 - {num(2 * alpha)} \times {num(c)} ="
                        f" {num(doubled)}$. {_ending(doubled)}",
                        "The new factor, and what it means",
                    )
                ],
            ),
        ],
        given={"path": path[:3], "alpha": alpha},
        plot=Plot(draw, f"w starts at {path[0]}, then is {path[1]}, and approaches {best}."),
    )


@problem("Along and across a valley", "calculate", minutes=5)
def valley(rng: Random) -> Problem:
    steep = rng.choice([8, 10, 16, 20, 25, 40, 50])
    gentle, sign = rng.randrange(2 - steep % 2, steep // 2 + 1, 2), rng.choice([-1, 1])
    a, b = (steep + gentle) // 2, sign * (steep - gentle) // 2
    hessian, limit, slow = [[a, b], [b, a]], Fraction(2, steep), 1 - Fraction(gentle, 100)
    limit_slips = {
        "The largest curvature sets the limit.": Fraction(2, gentle),
        "At that rate the factor is 0. Descent diverges only below $-1$.": limit / 2,
    }
    along, across = (f"Along $(1, {each})$" for each in (-sign, sign))
    return Problem(
        f"A quadratic loss with two weights has the Hessian $$H = {matrix(hessian)}.$$ Its"
        f" eigenvectors are $(1, 1)$ and $(1, -1)$, and its eigenvalues are the curvatures."
        f" {FACTOR_RULE}",
        [
            Part(
                "Find the two curvatures.",
                [
                    Number(r"$c_\text{min} =$", gentle),
                    Number(r"$c_\text{max} =$", steep),
                ],
                [
                    Step(
                        f"$H$ times $(1, 1)$ is ${point([a + b, a + b])}$, and $H$ times $(1, -1)$"
                        f" is ${point([a - b, b - a])}$. So the eigenvalues are ${a + b}$ and"
                        f" ${a - b}$.",
                        "Both eigenvalues",
                    ),
                ],
            ),
            Part(
                "In which direction are the contours longest?",
                [Choice(along, {across: "The loss rises fastest in that direction."}, True)],
                [
                    Step(
                        f"{along}. The curvature is least there, so you go furthest before the"
                        " loss reaches a given height.",
                        "The direction",
                    ),
                ],
            ),
            Part(
                "Above which learning rate does descent diverge?",
                [Number(r"$\alpha =$", limit, limit_slips)],
                [
                    Step(
                        "The steep direction is the first whose factor falls below $-1$. That"
                        rf" happens at $\alpha = 2/{steep} = {num(limit)}$.",
                        "The limit",
                    )
                ],
            ),
            Part(
                r"With $\alpha = 0.01$, what is the factor in the slower direction?",
                [
                    Number(
                        "factor =",
                        slow,
                        {"That is the steep direction, which is faster.": 1 - Fraction(steep, 100)},
                    )
                ],
                [Step(rf"It is $1 - 0.01 \times {gentle} = {num(slow)}$.", "The slow factor")],
            ),
        ],
        given={"hessian": hessian},
    )


@problem("Two steps with momentum", "calculate", minutes=5, place="optional")
def momentum_steps(rng: Random) -> Problem:
    a, best, beta = rng.randint(2, 3), rng.randint(1, 6), Fraction(rng.choice([5, 8, 9]), 10)
    start, alpha = best + rng.choice([-10, -5, 5, 10]), Fraction(1, 10)
    require(start != 0)
    g1 = 2 * a * (start - best)
    w1 = start - alpha * g1
    g2 = 2 * a * (w1 - best)
    v2 = beta * g1 + g2
    w2, plain = w1 - alpha * v2, w1 - alpha * g2
    return Problem(
        r"Momentum repeats $v \leftarrow \beta v + L'(w)$, and then $w \leftarrow w - \alpha v$."
        rf" Let $L(w) = {a}(w - {best})^2$, $\alpha = 0.1$ and $\beta = {num(beta)}$. Start from"
        f" $w = {start}$ and $v = 0$.",
        [
            Part(
                "Find $w$ after one step, and after two.",
                [
                    Number("after one =", w1, {"That step goes uphill.": start + alpha * g1}),
                    Number("after two =", w2, {r"Add $\beta$ times the old velocity.": plain}),
                ],
                [
                    Step(
                        f"$L'(w) = {2 * a}(w - {best})$, which is ${g1}$ at the start. So"
                        f" $v = {g1}$,"
                        rf" and $w = {start} - 0.1 \times {factor(g1)} = {num(w1)}$.",
                        "The first step",
                    ),
                    Step(
                        rf"Now the slope is ${num(g2)}$, so $v = {num(beta)} \times {factor(g1)}"
                        f" + {factor(g2)} = {num(v2)}$.",
                        "The second velocity",
                    ),
                    Step(
                        rf"Then $w = {num(w1)} - 0.1 \times {factor(v2)} = {num(w2)}$.",
                        "The second step",
                    ),
                ],
            ),
            Part(
                "Where would plain gradient descent be after two steps, at the same rate?",
                [Number("$w =$", plain)],
                [
                    Step(
                        "Its first step is the same. Its second uses only the new slope:"
                        rf" ${num(w1)} - 0.1 \times {factor(g2)} = {num(plain)}$.",
                        "Plain descent",
                    )
                ],
            ),
        ],
        given={"a": a, "best": best, "start": start, "beta": beta},
    )


@problem("A suspicious update", "find the flaw", minutes=5)
def suspicious_update(rng: Random) -> Problem:
    x, w, b = rng.randint(2, 3), rng.randint(2, 5), rng.randint(1, 5)
    r, tenth = rng.choice([-4, -3, -2, 2, 3, 4, 5]), Fraction(1, 10)
    y, new_w, new_b = w * x + b + r, w + tenth * r * x, b + tenth * r
    require(y > 0)
    # Each report's residual for w, input for w, and residual for b.
    flaws: dict[str, tuple[tuple[int, int, int | Fraction], str]] = {
        "Both weights move up the gradient, instead of down it.": (
            (-r, x, -r),
            "Its new $w$ moves the prediction towards the target, which is downhill.",
        ),
        "The change in $w$ has not been multiplied by the input.": (
            (r, 1, r),
            f"Its change in $w$ does have the factor $x = {x}$.",
        ),
        "The change in $b$ is worked out with the new value of $w$.": (
            (r, x, y - new_w * x - b),
            "Its two changes use the same residual.",
        ),
    }
    flaw = rng.choice(list(flaws))
    (for_w, used_x, for_b), _ = flaws[flaw]
    claimed = [w + tenth * for_w * used_x, b + tenth * for_b]
    others = {name: reply for name, (_, reply) in flaws.items() if name != flaw}
    clue = rf"Both changes need the same residual, $r = {r}$, and that in $w$ also needs $x = {x}$."
    times_x = rf" \times {x}" * (used_x == x)
    return Problem(
        rf"The line $\hat y = wx + b$ has $w = {w}$ and $b = {b}$. A student takes one step of"
        rf" gradient descent on $(y - \hat y)^2$, for the example $x = {x}$, $y = {y}$, with the"
        rf" rate $\alpha = 0.05$. "
        rf"$$w \leftarrow {w} + 2 \times 0.05 \times {factor(for_w)}{times_x}"
        rf" = {num(claimed[0])}$$ $$b \leftarrow {b} + 2 \times 0.05 \times {factor(for_b)}"
        f" = {num(claimed[1])}$$",
        [
            Part("What is wrong?", [Choice(flaw, others)], [Step(f"{clue} {flaw}", "The flaw")]),
            Part(
                "Take the step correctly.",
                [
                    Number("new $w =$", new_w, {"Multiply by $x$ too.": w + tenth * r}),
                    Number("new $b =$", new_b, {"That step goes uphill.": b - tenth * r}),
                ],
                [
                    Step(
                        f"The residual is $r = {y} - {w * x + b} = {r}$. The derivatives are $-2rx$"
                        r" and $-2r$, so we add $2\alpha rx$ to $w$, and $2\alpha r$ to $b$."
                        r" Here $2\alpha = 0.1$.",
                        "One residual for both weights",
                    ),
                    Step(
                        rf"$w = {w} + 0.1 \times {factor(r)} \times {x} = {num(new_w)}$.",
                        "The new slope",
                    ),
                    Step(rf"$b = {b} + 0.1 \times {factor(r)} = {num(new_b)}$.", "The new bias"),
                ],
            ),
        ],
        given={"x": x, "y": y, "w": w, "b": b, "claimed": claimed},
    )
