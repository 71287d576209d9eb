"""Pencil problems on margins, slack and the hinge loss."""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt
from random import Random

from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import Real, added, factor, is_friendly, num, point, squares, table, terms

LABELS = [-1, -1, 1, 1]


def _points(rng: Random, count: int) -> list[tuple[int, int]]:
    return rng.sample([(p, q) for p in range(1, 6) for q in range(1, 6)], count)


def _positive(value: Fraction) -> Fraction:
    return max(Fraction(0), value)


def _rule(w: Sequence[int], b: int) -> str:
    return terms((w[0], "x_1"), (w[1], "x_2"), (b, ""))


def _examples(X: Sequence[tuple[int, int]], y: Sequence[int]) -> str:
    return table({"$x$": [f"${point(each)}$" for each in X], "$y$": y})


@problem("The margin of a line", "calculate", minutes=5)
def margin_of_a_line(rng: Random) -> Problem:
    w = rng.choice([(3, 4), (4, 3), (3, -4), (4, -3), (6, 8), (8, -6)])
    ranked = sorted((w[0] * p + w[1] * q, (p, q)) for p, q in _points(rng, 4))
    length, gap = isqrt(w[0] ** 2 + w[1] ** 2), ranked[2][0] - ranked[1][0]
    require(gap >= 5)
    b = -ranked[1][0] - rng.randint(2, gap - 2)
    rng.shuffle(ranked)
    X, f = [x for _, x in ranked], [score + b for score, _ in ranked]
    y, sizes = [1 if each > 0 else -1 for each in f], [abs(each) for each in f]
    least, margin = min(sizes), Fraction(min(sizes), length)
    require(b != 0 and sizes.count(least) == 1 and is_friendly(Fraction(b, least)))
    slips: dict[str, Real] = {
        r"Divide by $\lVert w\rVert$ to get a distance.": least,
        r"Divide by $\lVert w\rVert$, not by its square.": margin / length,
        "That is the full width. The margin is half of it.": 2 * margin,
    }
    return Problem(
        f"The line $f(x) = {_rule(w, b)} = 0$ separates these examples." + _examples(X, y),
        [
            Part(
                "Find its margin: the distance from the line to the nearest example.",
                [Number("margin =", margin, slips)],
                [
                    Step(
                        "Find each score, and multiply it by the label."
                        + table({"$f(x)$": f, r"$y\,f(x)$": sizes}),
                        "The scores",
                    ),
                    Step(rf"$\lVert w\rVert = \sqrt{{{squares(w)}}} = {length}$.", "The length"),
                    Step(
                        rf"The least $y\,f(x)$ is {least}, so the margin is"
                        f" ${least}/{length} = {num(margin)}$.",
                        "The margin",
                    ),
                ],
            ),
            Part(
                r"Rescale $f$, without moving the line, so that the nearest example has"
                r" $y\,f(x) = 1$. What is the new bias?",
                [Number("$b =$", Fraction(b, least), {"The bias must be divided too.": b})],
                [
                    Step(
                        f"Divide the weights and the bias by {least}. The bias becomes"
                        f" ${b}/{least} = {num(Fraction(b, least))}$.",
                        "The bias",
                    )
                ],
            ),
        ],
        given={"X": X, "y": y, "w": w, "b": b},
    )


@problem("A hard margin with one input", "derive", minutes=6, place="core")
def hard_margin(rng: Random) -> Problem:
    low, gap = rng.randint(2, 9), rng.choice([4, 5, 8, 10])
    high = low + gap
    x = [low - rng.randint(1, 2), low, high, high + rng.randint(1, 3)]
    w = Fraction(2, gap)
    b, new = -1 - w * low, low + rng.choice([1, 2])
    require(2 * new != low + high)
    moved = Fraction(high - new, 2)
    return Problem(
        r"A hard-margin SVM minimises $\frac12 w^2$, subject to $y\,(wx + b) \ge 1$ for each"
        " example." + table({"$x$": x, "$y$": LABELS}),
        [
            Part(
                "Write the constraints of the two middle examples, and add them. Use the result to"
                " find the best $w$, and then $b$.",
                [
                    Number("$w =$", w, {"The score must rise by 2, from $-1$ to $1$.": w / 2}),
                    Number("$b =$", b, {"Check the sign.": -b}),
                ],
                [
                    Step(
                        rf"The constraints are $-({low}w + b) \ge 1$ and ${high}w + b \ge 1$.",
                        "Both constraints",
                    ),
                    Step(
                        rf"Their sum is ${gap}w \ge 2$. The smallest such $w$ is ${num(w)}$.",
                        "The least weight",
                    ),
                    Step(
                        "With that $w$, both must hold exactly. So"
                        rf" $b = 1 - {high} \times {num(w)} = {num(b)}$.",
                        "The bias",
                    ),
                    Step(
                        rf"The outer examples then have $y\,f(x) = {num(-w * x[0] - b)}$ and"
                        f" ${num(w * x[3] + b)}$, so their constraints hold too."
                    ),
                ],
            ),
            Part(
                f"Add an example at $x = {new}$ with $y = -1$, and train again. What is the margin"
                " now? It is the distance from the boundary to the nearest example.",
                [Number("margin =", moved, {"That is the full width.": 2 * moved})],
                [
                    Step(
                        f"The nearest pair with different labels is now {new} and {high}. The"
                        f" boundary lies halfway, so the margin is $({high} - {new})/2"
                        f" = {num(moved)}$.",
                        "The new margin",
                    )
                ],
            ),
        ],
        given={"x": x, "new": new},
    )


@problem("Read the slack from a picture", "read a plot", minutes=5)
def read_the_slack(rng: Random) -> Problem:
    slope, centre = rng.choice([-1, 1]), rng.randint(3, 5)

    def score(x: tuple[int, int]) -> Fraction:
        return Fraction(x[1] - centre - slope * (x[0] - 4), 2)

    places = [(p, q) for p in range(1, 8) for q in range(1, 8)]
    half = Fraction(1, 2)
    wanted: list[Real] = [
        -rng.randint(1, 3) * half,
        half,
        rng.choice([-3, -1, 1]) * half,
        1,
        1,
        3 * half,
        2,
        2,
    ]
    y = [rng.choice([-1, 1]) for _ in range(3)] + [-1, 1, rng.choice([-1, 1]), -1, 1]
    X = [
        rng.choice([x for x in places if label * score(x) == each])
        for label, each in zip(y, wanted, strict=True)
    ]
    require(len(set(X)) == len(X))
    slack = [1 - each for each in wanted[:3]]
    wrong = sum(each > 1 for each in slack)

    def draw(axes: Axes) -> None:
        for shift, style in [(-2, "--"), (0, "-"), (2, "--")]:
            axes.axline((4, centre + shift), slope=slope, ls=style, color=kit.INK, linewidth=1.2)
        for sign, marker, colour in [(-1, "o", kit.BLUE), (1, "^", kit.ORANGE)]:
            own = [x for x, label in zip(X, y, strict=True) if label == sign]
            axes.plot(*zip(*own, strict=True), marker, color=colour, markersize=8, mec=kit.INK)
        axes.annotate("P", X[0], (6, 0 if slope < 0 else -9), textcoords="offset points")
        axes.set(xlim=(0, 8), ylim=(0, 8), xticks=range(9), yticks=range(9))
        axes.set(xlabel="$x_1$", ylabel="$x_2$")
        axes.grid(alpha=0.3)

    shapes = ", ".join(
        f"a {'triangle' if label > 0 else 'circle'} at {x}"
        for x, label in sorted(zip(X, y, strict=True))
    )
    words = (
        f"A solid line of slope {slope} through (4, {centre}), with dashed lines 2 higher and 2"
        f" lower. There is {shapes}. P is at {X[0]}."
    )
    return Problem(
        "A linear score $f$ is 0 on the solid line, $+1$ on the upper dashed line and $-1$ on the"
        " lower one. Triangles have $y = +1$, and circles have $y = -1$. An example's slack is"
        r" $\max(0,\ 1 - y\,f(x))$.",
        [
            Part(
                "Find the slack of the example P.",
                [Number("slack =", slack[0], {"Measure from P's own dashed line.": slack[0] - 1})],
                [
                    Step(
                        "The dashed lines are 2 units higher and lower than the solid one, so each"
                        f" unit upwards adds 0.5 to the score. At P, $f = {num(score(X[0]))}$.",
                        "The score of P",
                    ),
                    Step(
                        f"P has $y = {y[0]}$, so its slack is"
                        f" $1 - {factor(wanted[0])} = {num(slack[0])}$.",
                        "The slack",
                    ),
                ],
            ),
            Part(
                "How many examples are misclassified? What is the total slack?",
                [
                    Number("misclassified =", wrong),
                    Number(
                        "total slack =",
                        sum(slack),
                        {"Measure slack in score, not in squares of the grid.": 2 * sum(slack)},
                    ),
                ],
                [
                    Step(
                        "Three examples do not reach their own dashed line. Only they have slack."
                        + table(
                            {
                                "$x$": [f"${point(x)}$" for x in X[:3]],
                                r"$y\,f(x)$": wanted[:3],
                                "slack": slack,
                            }
                        )
                        + rf"A negative $y\,f(x)$ is a mistake, so the count is {wrong}.",
                        "The mistakes",
                    ),
                    Step(f"The total slack is ${added(slack)} = {num(sum(slack))}$.", "The total"),
                ],
            ),
        ],
        given={"X": X, "y": y, "slope": slope, "centre": centre},
        plot=Plot(draw, words),
    )


@problem("Which rule does C prefer?", "calculate", minutes=6, place="optional")
def cheaper_rule(rng: Random) -> Problem:
    centre, near = rng.randint(7, 10), rng.choice([1, 2])
    x = [centre - rng.randint(5, 6), centre - near, centre + 1, centre + rng.randint(5, 7)]
    wide, narrow = rng.sample("AB", 2)
    weights = {wide: Fraction(rng.randint(2, 4), 10), narrow: Fraction(1)}
    rules = {name: (weights[name], -weights[name] * centre) for name in "AB"}
    reached = {
        name: [label * (w * each + b) for each, label in zip(x, LABELS, strict=True)]
        for name, (w, b) in rules.items()
    }
    slack = {name: [_positive(1 - each) for each in reached[name]] for name in rules}
    total, small = sum(slack[wide]), Fraction(weights[wide] ** 2, 2)
    tie = (Fraction(1, 2) - small) / total
    boxes = [Number(f"total slack of {name} =", sum(slack[name])) for name in rules]
    a, b = (terms((w, "x"), (bias, "")) for w, bias in rules.values())
    return Problem(
        r"A soft-margin SVM minimises $\frac12 w^2 + C\sum\xi$, where an example's slack is"
        rf" $\xi = \max(0,\ 1 - y\,f(x))$. Rule A is $f(x) = {a}$, and rule B is $f(x) = {b}$."
        + table({"$x$": x, "$y$": LABELS}),
        [
            Part(
                "Find the total slack of each rule.",
                boxes,
                [
                    Step(
                        f"For rule {name}:"
                        + table({"$x$": x, r"$y\,f(x)$": reached[name], r"$\xi$": slack[name]})
                        + f"The total is ${num(sum(slack[name]))}$.",
                        f"The slack of {name}",
                    )
                    for name in rules
                ],
            ),
            Part(
                "At which $C$ do the two rules cost the same? Which is cheaper at a larger $C$?",
                [
                    Number("$C =$", tie, {r"Keep the half in $\frac12 w^2$.": 2 * tie}, places=3),
                    Choice(
                        f"Rule {narrow}",
                        {f"Rule {wide}": "A larger $C$ makes slack more costly."},
                        in_order=True,
                    ),
                ],
                [
                    Step(
                        f"Rule {wide} costs ${terms((small, ''), (total, 'C'))}$, and rule {narrow}"
                        " costs $0.5$.",
                        "Both costs",
                    ),
                    Step(
                        f"They are equal at $C = (0.5 - {num(small)})/{num(total)}"
                        rf" \approx {num(tie, 3)}$.",
                        "The value of C",
                    ),
                    Step(
                        f"Beyond that, rule {narrow} is cheaper. A large $C$ accepts a narrow"
                        " margin in order to avoid slack.",
                        "The cheaper rule",
                    ),
                ],
            ),
        ],
        given={"x": x, "rules": rules},
    )


@problem("One step on the hinge", "calculate", minutes=6)
def hinge_step(rng: Random) -> Problem:
    w, lam = (rng.choice([1, 2]), rng.choice([-1, -2])), Fraction(rng.choice([1, 2]), 4)
    X, y = _points(rng, 4), rng.sample(LABELS, 4)
    reached = [label * (w[0] * p + w[1] * q) for (p, q), label in zip(X, y, strict=True)]
    active = [i for i, each in enumerate(reached) if each < 1]
    require(len(active) == 2 and 1 not in reached)
    pulls = [[-y[i] * each for each in X[i]] for i in active]
    hinge = [Fraction(p + q, 4) for p, q in zip(*pulls, strict=True)]
    penalty = [2 * lam * each for each in w]
    gradient = [p + q for p, q in zip(hinge, penalty, strict=True)]
    require(all(hinge) and all(gradient))
    # The two slips must give different numbers, or a student gets the other one's reply.
    require(all(p != q - p for p, q in zip(hinge, penalty, strict=True)))
    new = [each - slope / 5 for each, slope in zip(w, gradient, strict=True)]
    return Problem(
        rf"An SVM with no bias has $w = {point(w)}$. Its loss on four examples is"
        rf" $$L = \frac14 \sum_i \max(0,\ 1 - y_i\, w \cdot x_i) + {num(lam)}\,\lVert w\rVert^2.$$"
        + _examples(X, y),
        [
            Part(
                "Find the gradient of $L$.",
                [
                    Number(
                        rf"$\partial L/\partial w_{j + 1} =$",
                        gradient[j],
                        {
                            "Add the gradient of the penalty.": hinge[j],
                            r"An example with slack adds $-y\,x/4$.": penalty[j] - hinge[j],
                        },
                    )
                    for j in range(2)
                ],
                [
                    Step(
                        rf"The values of $y\, w \cdot x$ are ${point(reached)}$. The hinge is flat"
                        f" beyond 1, so only examples {active[0] + 1} and {active[1] + 1} count.",
                        "Which examples have slack",
                    ),
                    Step(
                        rf"Each adds $-y\,x/4$. Together they give"
                        f" $({point(pulls[0])} + {point(pulls[1])})/4 = {point(hinge)}$.",
                        "The gradient of the hinge",
                    ),
                    Step(
                        rf"The penalty adds $2 \times {num(lam)} \times w = {point(penalty)}$, so"
                        f" the gradient is ${point(gradient)}$.",
                        "The gradient of the penalty",
                    ),
                ],
            ),
            Part(
                r"Take one step of descent with $\alpha = 0.2$.",
                [
                    Number(f"$w_{j + 1} =$", new[j], {"Subtract the step.": 2 * w[j] - new[j]})
                    for j in range(2)
                ],
                [
                    Step(
                        rf"$w = {point(w)} - 0.2 \times {point(gradient)} = {point(new)}$.",
                        "The step",
                    )
                ],
            ),
        ],
        given={"X": X, "y": y, "w": w, "lam": lam},
    )


@problem("A suspicious total slack", "find the flaw", minutes=4)
def suspicious_slack(rng: Random) -> Problem:
    y = rng.sample(LABELS, 4)
    halves = [-rng.randint(1, 4), 1, rng.randint(3, 4), rng.randint(5, 7)]
    reached = [Fraction(each, 2) for each in rng.sample(halves, 4)]
    f = [label * each for label, each in zip(y, reached, strict=True)]
    slack = [_positive(1 - each) for each in reached]
    flaws = {
        "It lets examples outside the margin have negative slack.": [1 - m for m in reached],
        "It forgets to multiply each score by its label.": [_positive(1 - each) for each in f],
        "It measures from the boundary, not from the margin's edge.": [
            _positive(-m) for m in reached
        ],
        "It gives positive slack on both sides of the margin's edge.": [
            abs(1 - m) for m in reached
        ],
    }
    flaw, total = rng.choice(list(flaws)), sum(slack)
    require(len({total, *map(sum, flaws.values())}) == 5)
    wrong = {k: f"That would give ${point(each)}$." for k, each in flaws.items() if k != flaw}
    w, C = [rng.randint(1, 3), -rng.randint(1, 3)], rng.choice([2, 4, 10])
    half = Fraction(w[0] ** 2 + w[1] ** 2, 2)
    cost = half + C * total
    return Problem(
        f"A report studies a linear rule with $w = {point(w)}$ on four examples. It lists their"
        " slacks for a soft-margin SVM."
        + table({"label $y$": y, "score $f(x)$": f, "reported slack": flaws[flaw]}),
        [
            Part("What is wrong?", [Choice(flaw, wrong)], [Step(flaw, "The flaw")]),
            Part(
                r"Find the true total of the slacks $\xi$, and the cost"
                r" $\frac12\lVert w\rVert^2 + C\sum\xi$"
                f" for $C = {C}$.",
                [
                    Number(r"$\sum\xi =$", total),
                    Number("cost =", cost, {"Keep the half.": cost + half}),
                ],
                [
                    Step(
                        rf"The values of $y\,f(x)$ are ${point(reached)}$. Each slack is"
                        r" $\max(0,\ 1 - y\,f(x))$.",
                        "The rule for slack",
                    ),
                    Step(f"They add up to ${added(slack)} = {num(total)}$.", "The total"),
                    Step(
                        rf"The cost is $({squares(w)})/2 + {C} \times {num(total)} = {num(cost)}$.",
                        "The cost",
                    ),
                ],
            ),
        ],
        given={"y": y, "f": f, "reported": flaws[flaw], "w": w, "C": C},
    )
