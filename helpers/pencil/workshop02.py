"""Pencil problems on loss functions."""

from fractions import Fraction
from math import log
from random import Random

from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import added, factor, is_friendly, listed, num, products, squares, table

TENTHS = [Fraction(k, 10) for k in range(1, 10)]
SURPRISE = {p: Fraction(f"{-log(p):.2f}") for p in TENTHS}


@problem("One set of errors, three losses", "calculate", minutes=5, place="core")
def three_losses(rng: Random) -> Problem:
    epsilon = rng.randint(2, 3)
    sizes = [rng.randint(1, epsilon - 1), *rng.sample(range(epsilon + 1, 7), 2), rng.randint(8, 12)]
    rng.shuffle(sizes)
    r = [size * rng.choice([-1, 1]) for size in sizes]
    require(min(r) < 0 < max(r))
    excess, sse = [max(0, size - epsilon) for size in sizes], sum(size**2 for size in sizes)
    mae, mse, tolerant = Fraction(sum(sizes), 4), Fraction(sse, 4), Fraction(sum(excess), 4)
    share, largest = Fraction(max(sizes) ** 2, sse), max(sizes)
    excess_slips = {
        r"Count only the part of each error that is beyond $\varepsilon$.": Fraction(
            sum(size for size in sizes if size > epsilon), 4
        ),
        "A small error costs 0. No cost is negative.": mae - epsilon,
    }
    return Problem(
        f"A model's residuals on four examples are ${listed(r)}$.",
        [
            Part(
                "Find the mean absolute error and the mean squared error.",
                [
                    Number("MAE =", mae, {"Drop the signs first.": Fraction(abs(sum(r)), 4)}),
                    Number("MSE =", mse, {"Divide by 4.": sse, "Square, then average.": mae**2}),
                ],
                [
                    Step(f"The MAE is $({added(sizes)})/4 = {num(mae)}$.", "The MAE"),
                    Step(f"The MSE is $({squares(r)})/4 = {sse}/4 = {num(mse)}$.", "The MSE"),
                ],
            ),
            Part(
                rf"Find the mean $\varepsilon$-insensitive loss (not squared), with"
                rf" $\varepsilon = {epsilon}$.",
                [Number("loss =", tolerant, excess_slips)],
                [
                    Step(
                        rf"Each residual costs $\max(0, |r| - {epsilon})$, so the mean is"
                        f" $({added(excess)})/4 = {num(tolerant)}$.",
                        "Counting only the excess",
                    )
                ],
            ),
            Part(
                "What share of the squared error comes from the worst example alone?",
                [Number("share =", share, places=2)],
                [Step(rf"It is ${largest}^2/{sse} \approx {num(share, 2)}$.", "The share")],
            ),
        ],
        given={"r": r, "epsilon": epsilon},
    )


@problem("Score a classifier twice", "calculate", minutes=5)
def score_a_classifier(rng: Random) -> Problem:
    y, mistakes = rng.sample([0, 0, 1, 1], 4), rng.randint(1, 2)
    truth = rng.sample(TENTHS[:4], mistakes) + rng.sample(TENTHS[5:], 4 - mistakes)
    rng.shuffle(truth)
    p = [each if label else 1 - each for each, label in zip(truth, y, strict=True)]
    costs, wrong = [SURPRISE[each] for each in truth], Fraction(mistakes, 4)
    loss = Fraction(sum(costs), 4)
    slips = {
        "For a dog, the probability given to the truth is $1 - p$.": Fraction(
            sum(SURPRISE[each] for each in p), 4
        ),
        "That is the sum. Divide by the four photos.": 4 * loss,
    }
    require(min(p) < 0.5 < max(p))
    answers = ", ".join("cat" if 2 * each > 1 else "dog" for each in p)
    return Problem(
        "A model gives the probability $p$ that a photo shows a cat. It answers cat when $p > 0.5$."
        + table({"truth": ["cat" if label else "dog" for label in y], "$p$": p})
        + "You may use these natural logarithms."
        + table({"$q$": TENTHS, r"$-\log q$": [f"${num(each, 2)}$" for each in SURPRISE.values()]}),
        [
            Part(
                "Find the mean 0-1 loss.",
                [Number("0-1 loss =", wrong, {"Divide the count by 4.": mistakes})],
                [
                    Step(
                        f"It answers {answers}. That is wrong on {mistakes} of the 4 photos, so the"
                        f" loss is ${num(wrong)}$.",
                        "The share of mistakes",
                    )
                ],
            ),
            Part(
                "Find the mean cross-entropy.",
                [Number("cross-entropy =", loss, slips, places=2)],
                [
                    Step(
                        "The truth was given $p$ for a cat, and $1 - p$ for a dog:"
                        f" ${listed(truth)}$.",
                        "The probabilities given to the truth",
                    ),
                    Step(rf"Take $-\log$ of each: ${listed(costs, 2)}$.", "The four costs"),
                    Step(
                        rf"Their mean is ${num(4 * loss, 2)}/4 \approx {num(loss, 2)}$.", "The mean"
                    ),
                ],
            ),
        ],
        given={"y": y, "p": p},
    )


@problem("Find the data from the loss", "read a plot", minutes=4)
def read_the_corners(rng: Random) -> Problem:
    y = sorted(rng.sample(range(1, 16), 3))
    require(sum(y) % 3 == 0 and min(y[1] - y[0], y[2] - y[1]) > 1)
    median, mean = y[1], sum(y) // 3
    corners = [0, *y, 16]
    heights = [sum(abs(each - c) for each in y) for c in corners]

    def draw(axes: Axes) -> None:
        axes.plot(corners, heights, color=kit.BLUE)
        axes.set(xlim=(0, 16), xticks=range(17), ylim=(0, max(heights) + 1))
        axes.set(xlabel="prediction $c$", ylabel="sum of absolute errors")
        axes.grid(alpha=0.4)

    places = ", ".join(f"({c}, {height})" for c, height in zip(corners, heights, strict=True))
    return Problem(
        "One constant $c$ is used to predict three targets, which are whole numbers. The picture"
        " shows $|y_1 - c| + |y_2 - c| + |y_3 - c|$ for each $c$.",
        [
            Part(
                "Which $c$ has the least mean absolute error?",
                [Number("$c =$", median)],
                [
                    Step(
                        f"Dividing by 3 does not move the lowest point, $c = {median}$.",
                        "The lowest point",
                    )
                ],
            ),
            Part(
                "Find the smallest target and the largest target.",
                [Number("smallest =", y[0]), Number("largest =", y[2])],
                [
                    Step(
                        "Each term $|y_i - c|$ is a V with its corner at $c = y_i$. So the sum is"
                        " straight, except for a corner at each target.",
                        "Why the corners are the targets",
                    ),
                    Step(f"The corners are at ${listed(y)}$.", "Reading them"),
                ],
            ),
            Part(
                "Which $c$ has the least mean squared error?",
                [
                    Number(
                        "$c =$",
                        mean,
                        {"That is the median. The squared error is least at the mean.": median},
                    )
                ],
                [Step(f"It is the mean of the targets, $({added(y)})/3 = {mean}$.", "The mean")],
            ),
        ],
        given={"corners": corners, "heights": heights},
        plot=Plot(draw, f"Straight segments join {places}."),
    )


@problem("The best constant, with weights", "derive", minutes=5)
def weighted_constant(rng: Random) -> Problem:
    y, k = rng.sample(range(10, 41, 2), 3), rng.sample(range(1, 7), 3)
    top = sum(p * q for p, q in zip(k, y, strict=True))
    best = Fraction(top, sum(k))
    require(is_friendly(best, places=1))
    slips = {
        "That is the plain mean. A full bus must count for more.": Fraction(sum(y), 3),
        "Divide by the sum of the weights, not by the number of trips.": Fraction(top, 3),
    }
    return Problem(
        "A small bus makes several trips. Trip $i$ carries $k_i$ people and takes $y_i$ minutes."
        r" The timetable gives one time $c$ for all, with the loss $L(c) = \sum_i k_i"
        " (y_i - c)^2$.",
        [
            Part(
                "Derive a formula for the best $c$, and say why it is a minimum.",
                [],
                [
                    Step(
                        r"Each $k_i$ is a constant, so $L'(c) = -2 \sum_i k_i (y_i - c)$.",
                        "The derivative",
                    ),
                    Step(
                        r"That is zero when $\sum k_i y_i = c \sum k_i$. So the best $c$ is the"
                        r" weighted mean, $$c = \frac{\sum k_i y_i}{\sum k_i}.$$",
                        "Solving for $c$",
                    ),
                    Step(
                        r"The second derivative, $2 \sum k_i$, is positive, so $L$ curves upwards.",
                        "Why it is a minimum",
                    ),
                ],
            ),
            Part(
                "Find the best $c$ for these trips." + table({"people $k$": k, "minutes $y$": y}),
                [Number("$c =$", best, slips)],
                [
                    Step(
                        rf"$$c = \frac{{{products(k, y)}}}{{{added(k)}}}"
                        rf" = \frac{{{top}}}{{{sum(k)}}} = {num(best)}.$$",
                        "The value",
                    )
                ],
            ),
        ],
        given={"y": y, "k": k},
    )


@problem("The best confidence", "derive", minutes=6, place="optional")
def best_confidence(rng: Random) -> Problem:
    n = rng.choice([20, 25, 50, 100])
    wrong = rng.randint(2, 2 * n // 5)
    right = n - wrong
    best = Fraction(right, n)
    return Problem(
        f"A classifier with two classes is right on {right} examples and wrong on {wrong}. For"
        " every example, it gives the probability $q$ to the class that it predicts. Logarithms are"
        r" natural, so the derivative of $\log q$ is $1/q$.",
        [
            Part(
                "Write the total cross-entropy $L(q)$ of all the examples, and differentiate it.",
                [],
                [
                    Step(
                        "A right answer gives the truth $q$, and a wrong one gives it $1 - q$. So"
                        rf" $L(q) = -{right} \log q - {wrong} \log(1 - q)$.",
                        "The loss",
                    ),
                    Step(
                        "The derivative of $1 - q$ is $-1$, which changes the second sign:"
                        rf" $$L'(q) = -\frac{{{right}}}{{q}} + \frac{{{wrong}}}{{1 - q}}.$$",
                        "The derivative",
                    ),
                ],
            ),
            Part(
                "Which $q$ gives the least cross-entropy?",
                [Number("$q =$", best, {"That is the probability of the other class.": 1 - best})],
                [
                    Step(
                        f"The derivative is zero when ${wrong}q = {right}(1 - q)$.", "The equation"
                    ),
                    Step(
                        f"So $q = {right}/{n} = {num(best)}$, the share of right answers.",
                        "Its solution",
                    ),
                    Step("It is a minimum: $L$ grows without limit towards $q = 0$ and $q = 1$."),
                ],
            ),
        ],
        given={"right": right, "wrong": wrong},
    )


@problem("A suspicious Huber loss", "find the flaw", minutes=5)
def suspicious_huber(rng: Random) -> Problem:
    delta = rng.choice([4, 6])
    small, large = rng.randint(2, delta - 1), rng.randint(delta + 2, 15)
    r = [small * rng.choice([-1, 1]), -large]
    inner, outer = Fraction(small**2, 2), delta * (large - delta // 2)
    square, tail = rf"\frac{{{factor(r[0])}^2}}{{2}}", rf"{delta} \times ({large} - {delta // 2})"
    flaws = {
        "The straight part is not lowered to meet the curved part.": (
            (rf"{square} + {delta} \times {large}", inner + delta * large),
            r"The report does not use $\delta\,|r|$ alone for the large residual.",
        ),
        "The curved part is the whole square, and should be half.": (
            (f"{factor(r[0])}^2 + {tail}", 2 * inner + outer),
            "The report does divide the small residual's square by 2.",
        ),
        r"The curved part is used for a residual larger than $\delta$ in size.": (
            (rf"{square} + \frac{{{factor(r[1])}^2}}{{2}}", inner + Fraction(large**2, 2)),
            "The report does not square the large residual.",
        ),
    }
    flaw = rng.choice(list(flaws))
    (working, claimed), _ = flaws[flaw]
    require(len({total for (_, total), _ in flaws.values()}) == len(flaws))
    others = {name: reply for name, (_, reply) in flaws.items() if name != flaw}
    clue = rf"The costs should be ${square}$ in the curved part, and ${tail}$ in the straight part."
    return Problem(
        r"The Huber cost of a residual $r$ is a curve near zero, and straight beyond $\delta$. Its"
        r" slope has size $|r|$ up to $|r| = \delta$, and size $\delta$ from there on. It is 0 at"
        rf" $r = 0$, and has no jump. With $\delta = {delta}$, a report adds up the costs of the"
        f" residuals ${r[0]}$ and ${r[1]}$. $${working} = {num(claimed)}$$",
        [
            Part("What is wrong?", [Choice(flaw, others)], [Step(f"{clue} {flaw}", "The flaw")]),
            Part(
                "Find the true cost of each residual.",
                [
                    Number(f"cost of ${r[0]}$ =", inner, {"Halve the square.": 2 * inner}),
                    Number(
                        f"cost of ${r[1]}$ =",
                        outer,
                        {r"Subtract $\delta^2/2$, so that the two parts meet.": delta * large},
                    ),
                ],
                [
                    Step(
                        rf"Up to $\delta$ the cost is $r^2/2$, so the first is ${num(inner)}$.",
                        "The small residual",
                    ),
                    Step(
                        r"Beyond $\delta$ the cost starts from $\delta^2/2$ and rises with slope"
                        r" $\delta$. That gives $\delta\,(|r| - \delta/2)$.",
                        "The straight part, with its offset",
                    ),
                    Step(f"So the second is ${tail} = {outer}$.", "The large residual"),
                ],
            ),
        ],
        given={"r": r, "delta": delta, "claimed": claimed},
    )
