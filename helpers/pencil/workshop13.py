"""Pencil problems on the SVM's dual, and on kernels."""

from fractions import Fraction
from math import exp, isqrt
from random import Random

from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import (
    added,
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


@problem("A dual with two points", "derive", minutes=7, place="core")
def two_point_dual(rng: Random) -> Problem:
    first = (rng.randint(1, 4), rng.randint(2, 5))
    step = rng.choice([(1, 2), (2, 1), (2, -1), (1, 3), (3, 1), (3, -1), (2, 2), (2, 4), (4, 2)])
    second = (first[0] + step[0], first[1] + step[1])
    squared = step[0] ** 2 + step[1] ** 2
    u = Fraction(2, squared)
    w = [u * each for each in step]
    b = 1 - w[0] * second[0] - w[1] * second[1]
    C = u * rng.choice([Fraction(1, 2), Fraction(1, 5)])
    require(b != 0)
    return Problem(
        f"An SVM has two examples: $x_1 = {point(first)}$ with $y_1 = -1$, and"
        f" $x_2 = {point(second)}$ with $y_2 = +1$. Its dual is to maximise"
        r" $$D = \sum_i u_i - \tfrac12\lVert w\rVert^2, \qquad w = \sum_i u_i\,y_i\,x_i,$$"
        r" subject to $0 \le u_i \le C$ and $\sum_i u_i y_i = 0$.",
        [
            Part(
                "Let $C = 10$. Write $D$ as a function of one multiplier, and maximise it.",
                [Number("$u_1 =$", u, {r"The sum $\sum u_i$ has two terms.": u / 2})],
                [
                    Step(
                        "The last constraint is $u_2 - u_1 = 0$. So both are one number $u$, and"
                        rf" $w = u\,(x_2 - x_1) = u\,{point(step)}$.",
                        "Equal multipliers, and w in terms of them",
                    ),
                    Step(
                        rf"Then $\lVert w\rVert^2 = ({squares(step)})\,u^2$, so"
                        f" $D = {terms((2, 'u'), (-Fraction(squared, 2), 'u^2'))}$.",
                        "The dual in one variable",
                    ),
                    Step(
                        f"Its derivative, $2 - {squared}u$, is zero at $u = {num(u)}$. That lies"
                        " between 0 and $C$, so it is allowed.",
                        "The maximum",
                    ),
                ],
            ),
            Part(
                r"Find the score $f(x) = w \cdot x + b$.",
                [Number("$w_1 =$", w[0]), Number("$w_2 =$", w[1]), Number("$b =$", b)],
                [
                    Step(rf"$w = {num(u)} \times {point(step)} = {point(w)}$.", "The weights"),
                    Step(
                        "As $0 < u < C$, both examples lie on an edge of the margin. So"
                        f" $f(x_2) = 1$, and $b = 1 - ({products(w, second)}) = {num(b)}$.",
                        "The bias",
                    ),
                ],
            ),
            Part(
                f"Now let $C = {num(C)}$. Find the largest allowed value of $D$.",
                [
                    Number(
                        "$D =$", 2 * C - squared * C**2 / 2, {"A multiplier cannot exceed $C$.": u}
                    )
                ],
                [
                    Step(
                        "$D$ is still rising when $u$ reaches $C$, so $u = C$. Then"
                        rf" $D = 2 \times {num(C)} - {num(Fraction(squared, 2))} \times {num(C)}^2"
                        f" = {num(2 * C - squared * C**2 / 2)}$.",
                        "The multipliers stop at C",
                    )
                ],
            ),
        ],
        given={"X": [first, second], "C": C},
    )


@problem("The features of a cubic kernel", "derive", minutes=5)
def cubic_features(rng: Random) -> Problem:
    c, x, other = rng.randint(2, 6), rng.choice([-3, -2, 2, 3]), rng.choice([-2, -1, 1, 2, 4])
    product = x * other
    require(x != other and 1 < abs(product + c) < 10)
    value, squared = (product + c) ** 3, [c**3, 3 * c**2, 3 * c]
    return Problem(
        f"With one input, the kernel $k(x, x') = (xx' + {c})^3$ is the inner product"
        r" $\phi(x) \cdot \phi(x')$ for a feature map"
        r" $$\phi(x) = \left(\sqrt{p},\ \sqrt{q}\,x,\ \sqrt{r}\,x^2,\ x^3\right).$$",
        [
            Part(
                "Find $p$, $q$ and $r$. You may use $(a + b)^3 = a^3 + 3a^2b + 3ab^2 + b^3$.",
                [
                    Number("$p =$", squared[0]),
                    Number("$q =$", squared[1], {"Include the factor of 3.": c**2}),
                    Number("$r =$", squared[2], {"Include the factor of 3.": c}),
                ],
                [
                    Step(
                        f"Multiply out the kernel: ${c**3} + {3 * c**2}xx' + {3 * c}(xx')^2"
                        " + (xx')^3$.",
                        "The kernel, multiplied out",
                    ),
                    Step(
                        "In the inner product each square root occurs twice, which gives"
                        r" $p + q\,xx' + r\,(xx')^2 + (xx')^3$.",
                        "The inner product",
                    ),
                    Step(
                        f"Match the terms: $p = {c**3}$, $q = {3 * c**2}$ and $r = {3 * c}$.",
                        "The three numbers",
                    ),
                ],
            ),
            Part(
                rf"Find $\phi({x}) \cdot \phi({other})$ in the quickest way.",
                [Number("inner product =", value, {"Now take the cube.": product + c})],
                [
                    Step(
                        rf"Use the kernel: $({products([x], [other])} + {c})^3"
                        f" = {factor(product + c)}^3 = {value}$. No feature is needed.",
                        "The value",
                    )
                ],
            ),
        ],
        given={"c": c, "x": x, "other": other},
    )


@problem("Predict with a kernel", "calculate", minutes=6)
def kernel_score(rng: Random) -> Problem:
    new = (rng.randint(2, 5), rng.randint(2, 5))
    near = [(p, q) for p in range(-2, 3) for q in range(-2, 3)]
    squared = rng.sample([1, 2, 4], 3)
    steps = [rng.choice([s for s in near if s[0] ** 2 + s[1] ** 2 == each]) for each in squared]
    X = [(new[0] + p, new[1] + q) for p, q in steps]
    sign, u = rng.choice([-1, 1]), [2 * rng.randint(1, 3), 2 * rng.randint(1, 3)]
    u, y = [*u, sum(u)], [sign, sign, -sign]
    k, b = [Fraction(1, 2**each) for each in squared], Fraction(rng.choice([-3, -1, 1, 3]), 2)
    v = [each * label for each, label in zip(u, y, strict=True)]
    score = sum(p * q for p, q in zip(v, k, strict=True)) + b
    require(score != 0 and is_friendly(score, places=3))
    slips = {
        "Add the bias.": score - b,
        "Multiply each term by its label.": sum(p * q for p, q in zip(u, k, strict=True)) + b,
    }
    return Problem(
        r"A classifier has the form of a kernel SVM: $f(x) = \sum_i u_i\,y_i\,k(x_i, x) + b$, with"
        rf" $\sum_i u_i y_i = 0$ and $b = {num(b)}$. Its kernel is $k = 2^{{-d^2}}$, where $d$"
        r" is the distance between the two points. (That is an RBF kernel, with $\gamma = \ln 2$.)"
        " One multiplier is missing."
        + table({"$x_i$": [f"${point(x)}$" for x in X], "$y_i$": y, "$u_i$": [*u[:2], "?"]}),
        [
            Part(
                "Find the missing multiplier.",
                [Number("$u_3 =$", u[2], {"A multiplier is never negative.": -u[2]})],
                [
                    Step(
                        f"The two classes have equal totals, so $u_3 = {added(u[:2])} = {u[2]}$.",
                        "The multiplier",
                    )
                ],
            ),
            Part(
                f"Find the score of $x = {point(new)}$.",
                [Number("$f(x) =$", score, slips)],
                [
                    Step(
                        "Find the squared distance to each support vector, and then the kernel."
                        + table(
                            {
                                "$x_i - x$": [f"${point(s)}$" for s in steps],
                                "$d^2$": squared,
                                "$k$": k,
                            }
                        ),
                        "The kernel values",
                    ),
                    Step(f"$f(x) = {products(v, k)} + {factor(b)} = {num(score)}$.", "The score"),
                ],
            ),
            Part(
                "Find the score of $x = (100, 100)$.",
                [Number("$f(x) =$", b, {"One term of $f$ has no kernel in it.": 0}, places=1)],
                [
                    Step(
                        f"Every kernel value is almost 0 there, which leaves $b = {num(b)}$.",
                        "Only the bias is left",
                    )
                ],
            ),
        ],
        given={"X": X, "y": y, "known": u[:2], "b": b, "new": new},
    )


@problem("Read two RBF kernels", "read a plot", minutes=4)
def read_the_kernels(rng: Random) -> Problem:
    scales = dict(zip("AB", rng.sample([2, 3, 4, 5], 2), strict=True))
    asked, unit = rng.choice("AB"), rng.choice([2, 5, 10])
    scale, (short, long) = scales[asked], sorted(scales, key=scales.__getitem__)
    gamma = Fraction(1, scale**2)

    def draw(axes: Axes) -> None:
        d = [each / 10 for each in range(81)]
        for name, style in zip("AB", ["-", "--"], strict=True):
            axes.plot(d, [exp(-((each / scales[name]) ** 2)) for each in d], style, label=name)
        axes.axhline(exp(-1), color=kit.INK, linestyle=":", linewidth=1.2)
        axes.text(7.9, 0.39, "$1/e$", ha="right")
        axes.set(xlim=(0, 8), ylim=(0, 1.02), xticks=range(9))
        axes.set(xlabel="distance $d$", ylabel="kernel $k$")
        axes.grid(alpha=0.4)
        axes.legend()

    return Problem(
        r"The picture shows two RBF kernels, $k = \exp(-\gamma d^2)$, against the distance $d$"
        " between two points. The dotted line is at a height of $1/e$.",
        [
            Part(
                rf"Find $\gamma$ for kernel {asked}.",
                [Number(r"$\gamma =$", gamma, {"The distance is squared.": Fraction(1, scale)})],
                [
                    Step(f"Curve {asked} falls to $1/e$ at $d = {scale}$.", "The distance"),
                    Step(rf"There $\gamma d^2 = 1$, so $\gamma = 1/{scale**2}$.", "The value"),
                ],
            ),
            Part(
                "In an SVM with a large $C$, which kernel is more likely to overfit?",
                [
                    Choice(
                        f"Kernel {short}",
                        {f"Kernel {long}": "It falls more slowly, so its boundary is smoother."},
                        in_order=True,
                    )
                ],
                [
                    Step(
                        f"Kernel {short} falls faster, so it can fit each example separately.",
                        "The narrower kernel",
                    )
                ],
            ),
            Part(
                rf"Every input is divided by {unit}. Which $\gamma$ now gives each pair of examples"
                f" the value that kernel {asked} gave them before?",
                [Number(r"$\gamma =$", gamma * unit**2, {"Square the factor.": gamma * unit}, 2)],
                [
                    Step(
                        rf"Every $d^2$ is divided by {unit**2}, so multiply $\gamma$ by {unit**2}:"
                        rf" ${unit**2}/{scale**2} \approx {num(gamma * unit**2, 2)}$.",
                        "The new value",
                    )
                ],
            ),
        ],
        given={"scales": scales, "asked": asked, "unit": unit},
        plot=Plot(
            draw,
            f"Two curves fall from 1 towards 0. A crosses the dotted line at d = {scales['A']},"
            f" and B at d = {scales['B']}.",
        ),
    )


@problem("A solver's suspicious answer", "find the flaw", minutes=5)
def broken_conditions(rng: Random) -> Problem:
    C, sign = rng.randint(5, 9), rng.choice([-1, 1])
    part, change = rng.randint(2, C - 3), rng.randint(1, 2)
    y = [sign, -sign, -sign, sign, -sign, sign]
    halves = [rng.choice([-2, -1, 1]), rng.choice([-3, -1, 1]), 2, 2, rng.randint(3, 6), 4]
    flaws = {
        "The two classes' multipliers have different totals.": [C, C, part + change, part, 0, 0],
        "An example outside the margin has a multiplier above 0.": (
            [C, C, part, part + change, change, 0]
        ),
        "An example with slack has a multiplier below $C$.": (
            [C - change, C, part, part + change, 0, 0]
        ),
        "An example on an edge has a multiplier above $C$.": [C, C, C + change, C + change, 0, 0],
    }
    replies = [
        "Add up the multipliers of each class. The totals are equal.",
        r"Every example with $y\,f(x) > 1$ has $u = 0$.",
        r"Every example with $y\,f(x) < 1$ has $u = C$.",
        f"No multiplier is above {C}.",
    ]
    flaw, order = rng.choice(list(flaws)), rng.sample(range(6), 6)
    wrong = {each: reply for each, reply in zip(flaws, replies, strict=True) if each != flaw}
    y, u = [y[i] for i in order], [flaws[flaw][i] for i in order]
    reached = [Fraction(halves[i], 2) for i in order]
    slack = [1 - each for each in reached if each < 1]
    totals = [sum(each for each, label in zip(u, y, strict=True) if label == k) for k in (-1, 1)]
    return Problem(
        f"A program claims to have solved the dual of a soft-margin SVM with $C = {C}$. It reports"
        " each example's label $y$, score $f(x)$ and Lagrange multiplier $u$."
        + table(
            {
                "example": [1, 2, 3, 4, 5, 6],
                "$y$": y,
                "$f(x)$": [label * each for label, each in zip(y, reached, strict=True)],
                "$u$": u,
            }
        ),
        [
            Part(
                "Which of these shows that it is not the solution? Show how you checked.",
                [Choice(flaw, wrong)],
                [
                    Step(
                        "Multiply each score by its label."
                        + table({"example": [1, 2, 3, 4, 5, 6], r"$y\,f(x)$": reached, "$u$": u})
                        + f"The two classes' multipliers add up to {totals[0]} and {totals[1]}.",
                        "Where each example lies",
                    ),
                    Step(
                        r"The KKT conditions ask for equal totals, and for $u = 0$ where"
                        r" $y\,f(x) > 1$, $u = C$ where $y\,f(x) < 1$, and $0 \le u \le C$ where"
                        rf" $y\,f(x) = 1$. One of them fails. {flaw}",
                        "The broken condition",
                    ),
                ],
            ),
            Part(
                r"With these scores, how much do the slacks $\xi$ add to the primal cost"
                r" $\frac12\lVert w\rVert^2 + C\sum\xi$?",
                [Number(r"$C\sum\xi =$", C * sum(slack), {"Multiply by $C$.": sum(slack)})],
                [
                    Step(
                        rf"Two examples have $y\,f(x) < 1$. Their slacks, $1 - y\,f(x)$, add up to"
                        f" ${added(slack)} = {num(sum(slack))}$.",
                        "The total slack",
                    ),
                    Step(rf"${C} \times {num(sum(slack))} = {num(C * sum(slack))}$.", "Its cost"),
                ],
            ),
        ],
        given={"y": y, "reached": reached, "u": u, "C": C},
    )


@problem("Could it be a Gram matrix?", "calculate", minutes=4, place="optional")
def gram_test(rng: Random) -> Problem:
    a, d = (each**2 for each in rng.sample([1, 2, 3, 4], 2))
    limit, v = isqrt(a * d), (rng.randint(1, 3), -rng.randint(1, 3))
    off = limit + rng.choice([-2, -1, 1, 2, 3])
    pieces = [a * v[0] ** 2, 2 * off * v[0] * v[1], d * v[1] ** 2]
    value = sum(pieces)
    require(off > 0 and 0 < abs(value) < 30)
    no, unknown = (
        "It shows that $k$ is not a kernel.",
        "It does not settle whether $k$ is a kernel.",
    )
    replies = {
        no: "Only a negative value would show that.",
        unknown: "A kernel can never give a negative value, so one is enough.",
        "It shows that $k$ is a kernel.": "No single value can show that.",
    }
    verdict = no if value < 0 else unknown
    del replies[verdict]
    return Problem(
        "Someone proposes a function $k$ as a kernel. On two points, its Gram matrix is"
        f" $$K = {matrix([[a, off], [off, d]])}.$$",
        [
            Part(
                rf"Find $v^\top K v$ for $v = {point(v)}$. What does this one value show?",
                [
                    Number(
                        r"$v^\top K v =$",
                        value,
                        {"The entry off the diagonal occurs twice.": value - pieces[1] // 2},
                    ),
                    Choice(verdict, replies),
                ],
                [
                    Step(
                        r"$v^\top K v = K_{11}v_1^2 + 2K_{12}v_1v_2 + K_{22}v_2^2"
                        f" = {added(pieces)} = {value}$.",
                        "The value",
                    ),
                    Step(
                        "For a kernel this is a squared length, so it must be at least 0 for"
                        f" *every* $v$. {verdict}",
                        "The conclusion",
                    ),
                ],
            ),
            Part(
                "Keep the diagonal. What is the largest value that a kernel could have off it?",
                [Number("largest $K_{12} =$", limit, {"The diagonal holds squares.": a * d})],
                [
                    Step(
                        "The diagonal holds the squared lengths of the two feature vectors. So"
                        f" their lengths are {isqrt(a)} and {isqrt(d)}.",
                        "The two lengths",
                    ),
                    Step(
                        "An inner product is largest when the vectors point the same way. It is"
                        rf" then ${isqrt(a)} \times {isqrt(d)} = {limit}$.",
                        "The largest inner product",
                    ),
                ],
            ),
        ],
        given={"K": [[a, off], [off, d]], "v": v},
    )
