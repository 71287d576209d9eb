"""Pencil problems on softmax, cross-entropy and naive Bayes."""

from fractions import Fraction
from math import exp, log, prod
from random import Random

from matplotlib.axes import Axes

from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import added, factor, num, point, products, table, terms

CLASSES = ["A", "B", "C"]


def _shares(rng: Random) -> list[Fraction]:
    """Three different tenths that add up to 1."""
    tenths = rng.choice([(1, 2, 7), (1, 3, 6), (1, 4, 5), (2, 3, 5)])
    return [Fraction(each, 10) for each in rng.sample(tenths, 3)]


@problem("Softmax of large scores", "calculate", minutes=5)
def large_scores(rng: Random) -> Problem:
    top, T = rng.randrange(810, 990, 10), rng.choice([2, 3, 5])
    gaps = rng.sample([0, *rng.sample([1, 2, 3], 2)], 3)
    z = [top - T * gap for gap in gaps]
    falls = {gap: Fraction(round(1000 * exp(-gap)), 1000) for gap in range(5)}
    powers = [falls[gap] for gap in gaps]
    total, second = sum(powers), gaps.index(sorted(gaps)[1])
    p, name, winner = powers[second] / total, CLASSES[second], CLASSES[gaps.index(0)]
    loss = gaps[second] * T
    return Problem(
        "A softmax model gives three classes these scores $z$. They are too large for $e^z$."
        + table({"class": CLASSES, "score": z})
        + "Use these values."
        + table({"$t$": ["1", "2", "3", "4"], "$e^{-t}$": [falls[gap] for gap in range(1, 5)]}, 3),
        [
            Part(
                f"The scores are divided by a temperature $T = {T}$ before the softmax. Find the"
                f" probability of class {name}.",
                [Number("$p =$", p, {"Divide by the total.": powers[second]}, places=3)],
                [
                    Step(
                        f"Only gaps matter. Subtract the largest score, {top}, and divide by {T},"
                        f" to get ${point(-gap for gap in gaps)}$.",
                        "Shifting and dividing the scores",
                    ),
                    Step(
                        f"The exponentials add up to ${added(powers)} = {num(total)}$.", "The sum"
                    ),
                    Step(
                        rf"So $p = {num(powers[second])}/{num(total)} \approx {num(p, 3)}$.",
                        "The probability",
                    ),
                ],
            ),
            Part(
                rf"Now let $T = 1$. Find the log-odds $\log(p_{name}/p_{winner})$. The logarithm"
                " is natural.",
                [Number("log-odds =", -loss, {"Subtract in the other order.": loss})],
                [
                    Step(
                        "The two probabilities have the same denominator, which cancels. What"
                        f" remains is the gap between the scores, ${z[second]} - {top} = {-loss}$.",
                        "The gap between the scores",
                    )
                ],
            ),
        ],
        given={"z": z, "T": T},
    )


@problem("One softmax update", "calculate", minutes=6, place="core")
def one_update(rng: Random) -> Problem:
    p, x, alpha = _shares(rng), rng.sample([-2, -1, 2, 3], 2), Fraction(1, 2)
    true, other = p.index(sorted(p)[1]), p.index(max(p))
    errors = [each - (k == true) for k, each in enumerate(p)]
    steps = [[-alpha * error * each for each in x] for error in errors]
    rises = [sum(s * each for s, each in zip(step, x, strict=True)) for step in steps]
    gain, right, wrong = rises[true] - rises[other], CLASSES[true], CLASSES[other]

    def boxes(k: int) -> list[Number]:
        return [
            Number(
                f"class {CLASSES[k]}, weight {j}:",
                change,
                {"Step against the gradient.": -change, r"Multiply by $\alpha$.": change / alpha},
            )
            for j, change in enumerate(steps[k], start=1)
        ]

    def working(k: int) -> Step:
        return Step(
            rf"The weights of {CLASSES[k]} change by $-\alpha\,(p - y)\,x"
            rf" = -0.5 \times {factor(errors[k])} \times {point(x)} = {point(steps[k])}$.",
            f"The change for {CLASSES[k]}",
        )

    return Problem(
        rf"A softmax model has scores $z_k = w_k \cdot x + b_k$. The example $x = {point(x)}$"
        f" belongs to class {right}, and gets these probabilities."
        + table({"class": CLASSES, "$p$": p})
        + r"Take one step of gradient descent on its cross-entropy, with $\alpha = 0.5$. Only the"
        " weights move: the biases stay fixed.",
        [
            Part(
                f"By how much does each weight of classes {right} and {wrong} change?",
                [*boxes(true), *boxes(other)],
                [
                    Step(
                        f"The one-hot label is $y = {point(int(k == true) for k in range(3))}$, so"
                        f" the errors are $p - y = {point(errors)}$.",
                        "The errors",
                    ),
                    working(true),
                    working(other),
                ],
            ),
            Part(
                f"By how much does this example's log-odds of {right} against {wrong} rise?",
                [Number("rise =", gain, {f"The score of {wrong} moves too.": rises[true]})],
                [
                    Step(
                        f"The score of {right} changes by ${products(steps[true], x)}"
                        f" = {num(rises[true])}$, and that of {wrong} by"
                        f" ${products(steps[other], x)} = {num(rises[other])}$.",
                        "The changes in the two scores",
                    ),
                    Step(
                        "The log-odds are the gap between the scores, which rises by"
                        f" ${num(rises[true])} + {num(-rises[other])} = {num(gain)}$.",
                        "The change in the gap",
                    ),
                ],
            ),
        ],
        given={"p": p, "x": x, "true": true, "other": other},
    )


@problem("Read three scores", "read a plot", minutes=4)
def read_the_scores(rng: Random) -> Problem:
    left, level = rng.randint(1, 3), rng.randint(-1, 3)
    right, names = left + rng.randint(2, 3), rng.sample(CLASSES, 3)
    falling, middle, rising = names
    lines = {falling: (-1, level + left), middle: (0, level), rising: (1, level - right)}
    at, lift = rng.randint(right + 1, 8), rng.randint(1, 2)
    gap = 2 * at - left - right
    require(lift <= left and len({at, gap, right + lift}) == 3)

    def draw(axes: Axes) -> None:
        for name, style in zip(CLASSES, ["-", "--", ":"], strict=True):
            w, b = lines[name]
            axes.plot([0, 8], [b, 8 * w + b], style)
            axes.annotate(name, (8, 8 * w + b), (5, -4), textcoords="offset points")
        axes.set(xlim=(0, 8), ylim=(-8, 8), xticks=range(9), yticks=range(-8, 9, 2))
        axes.set_yticks(range(-8, 9), minor=True)
        axes.set(xlabel="input $x$", ylabel="score $z$")
        axes.grid(alpha=0.4, which="both")

    ends = (f"{name} from (0, {b}) to (8, {8 * w + b})" for name, (w, b) in sorted(lines.items()))
    return Problem(
        "The picture shows the three scores of a softmax model with one input.",
        [
            Part(
                f"Between which two values of $x$ is {middle} the most probable class?",
                [Number("from", left), Number("to", right)],
                [
                    Step("The highest score has the highest probability."),
                    Step(
                        f"Line {middle} takes over from {falling} at $x = {left}$.",
                        "The first boundary",
                    ),
                    Step(f"Line {rising} passes it at $x = {right}$.", "The second boundary"),
                ],
            ),
            Part(
                rf"Find the log-odds $\log(p_{rising}/p_{falling})$ at $x = {at}$.",
                [Number("log-odds =", gap, {"Subtract in the other order.": -gap})],
                [
                    Step(
                        "The log-odds are the gap between the two scores:"
                        f" ${level - right + at} - {factor(level + left - at)} = {gap}$.",
                        "The gap",
                    )
                ],
            ),
            Part(
                f"The bias of {middle} rises by {lift}. Up to which $x$ is {middle} now the most"
                " probable class?",
                [Number("$x =$", right + lift, {"Its range should get wider.": right - lift})],
                [
                    Step(
                        f"Line {middle} moves up to a height of ${level + lift}$. Line {rising}"
                        f" reaches that height at $x = {right + lift}$.",
                        "The new boundary",
                    )
                ],
            ),
        ],
        given={"lines": [lines[name] for name in names], "at": at, "lift": lift},
        plot=Plot(draw, f"Three straight lines: {', '.join(ends)}."),
    )


@problem("From two normal curves to a line", "derive", minutes=6)
def bayes_boundary(rng: Random) -> Problem:
    low, variance = rng.randint(6, 10), rng.choice([2, 4, 5])
    high, commoner, times = low + rng.choice([2, 4, 6]), rng.choice("AB"), rng.choice([2, 3, 4])
    w, c = Fraction(high - low, variance), Fraction(low**2 - high**2, 2 * variance)
    log_times = Fraction(round(1000 * log(times)), 1000)
    prior = log_times if commoner == "B" else -log_times
    boundary = -(c + prior) / w
    require(low < boundary < high and w != 1)
    return Problem(
        rf"The length $x$ of a leaf has mean $\mu = {low}$ in species A, and $\mu = {high}$ in"
        f" species B. In both it is normal, with variance $s^2 = {variance}$. So Bayes' rule is a"
        r" softmax of the scores $$z = \log \pi - \frac{(x - \mu)^2}{2s^2},$$ where $\pi$ is the"
        " species' share of the leaves.",
        [
            Part(
                "The species are equally common. Show that $z_B - z_A$ has the form $wx + c$, and"
                " find $w$ and $c$.",
                [
                    Number("$w =$", w, {"That is for $z_A - z_B$.": -w}),
                    Number("$c =$", c, {"Divide by $2s^2$, not by $s^2$.": 2 * c}),
                ],
                [
                    Step(
                        r"The two terms $\log \pi$ are equal, and cancel. So $$z_B - z_A"
                        rf" = \frac{{(x - {low})^2 - (x - {high})^2}}{{{2 * variance}}}.$$",
                        "The difference of the scores",
                    ),
                    Step(
                        f"Multiply out the top: $(x^2 - {2 * low}x + {low**2})"
                        f" - (x^2 - {2 * high}x + {high**2})"
                        f" = {2 * (high - low)}x - {high**2 - low**2}$. The $x^2$ has cancelled.",
                        "The squares cancel",
                    ),
                    Step(
                        f"Divide by {2 * variance}, to get ${terms((w, 'x'), (c, ''))}$.",
                        "The weight and the bias",
                    ),
                ],
            ),
            Part(
                f"In another forest, {commoner} is {times} times as common as the other species."
                " At which length are the two equally probable there?"
                rf" Use $\log {times} = {num(log_times)}$.",
                [
                    Number(
                        "$x =$",
                        boundary,
                        {"The boundary should move towards the rarer species.": -(c - prior) / w},
                        places=2,
                    )
                ],
                [
                    Step(
                        rf"Now $\log \pi_B - \log \pi_A = {num(prior)}$. Add that to the gap:"
                        f" $z_B - z_A = {terms((w, 'x'), (c + prior, ''))}$.",
                        "The priors change only the bias",
                    ),
                    Step(
                        rf"It is zero at $x = {num(-c - prior)}/{num(w)}"
                        rf" \approx {num(boundary, 2)}$.",
                        "The boundary",
                    ),
                ],
            ),
        ],
        given={
            "means": [low, high],
            "variance": variance,
            "counts": [times if commoner == each else 1 for each in "AB"],
        },
    )


@problem("Naive Bayes from counts", "calculate", minutes=6, place="optional")
def spam_counts(rng: Random) -> Problem:
    seen = {"spam": 8, "good": 18}
    counts = {"spam": [rng.randint(4, 7), rng.randint(1, 3)], "good": [rng.randrange(1, 6, 2)]}
    counts["good"].append(rng.randrange(7, 16, 2))
    theta = {k: [Fraction(count + 1, n + 2) for count in counts[k]] for k, n in seen.items()}
    likelihood = {k: first * (1 - second) for k, (first, second) in theta.items()}
    joint = {k: n * likelihood[k] for k, n in seen.items()}
    p = joint["spam"] / sum(joint.values())
    slips = {
        "Include the priors.": likelihood["spam"] / sum(likelihood.values()),
        "That is the probability of a good email.": 1 - p,
    }

    def box(k: str) -> Number:
        slip = {r"An absent word has probability $1 - \theta$.": prod(theta[k])}
        return Number(rf"$p(x \mid \text{{{k}}}) =$", likelihood[k], slip)

    def working(k: str) -> Step:
        (first, second), (a, b), n = theta[k], counts[k], seen[k] + 2
        return Step(
            rf"In {k} emails, “prize” has $\theta = {a + 1}/{n} = {num(first)}$ and “meeting” has"
            rf" $\theta = {b + 1}/{n} = {num(second)}$. Naive Bayes multiplies:"
            rf" ${num(first)} \times (1 - {num(second)}) = {num(likelihood[k])}$.",
            f"The likelihood for {k} emails",
        )

    return Problem(
        "A naive Bayes filter has seen 8 spam emails and 18 good ones. The table counts those that"
        " contain each word."
        + table({"": ["“prize”", "“meeting”"], **counts})
        + "In a class of $n$ emails, it takes a word's probability to be"
        r" $\theta = (\text{count} + 1)/(n + 2)$. A new email $x$ contains “prize”, and does not"
        " contain “meeting”.",
        [
            Part(
                "Find the probability of such an email in each class.",
                [box(k) for k in seen],
                [working(k) for k in seen],
            ),
            Part(
                "Find the probability that it is spam. The priors are the classes' shares of the"
                " 26 emails.",
                [Number("$p =$", p, slips, places=2)],
                [
                    Step(
                        "Multiply each by its prior. The 26 will cancel, so use the counts:"
                        rf" $8 \times {num(likelihood['spam'])} = {num(joint['spam'])}$ and"
                        rf" $18 \times {num(likelihood['good'])} = {num(joint['good'])}$.",
                        "Prior times likelihood",
                    ),
                    Step(
                        f"Divide by the total: ${num(joint['spam'])}/{num(sum(joint.values()))}"
                        rf" \approx {num(p, 2)}$.",
                        "The probability",
                    ),
                ],
            ),
        ],
        given={"counts": counts, "seen": seen},
    )


@problem("A suspicious cross-entropy", "find the flaw", minutes=5)
def suspicious_entropy(rng: Random) -> Problem:
    q, p = _shares(rng), _shares(rng)
    require(all(a != b for a, b in zip(p, q, strict=True)))
    cost = {Fraction(k, 10): Fraction(round(-1000 * log(k / 10)), 1000) for k in range(1, 8)}

    def entropy(weights: list[Fraction], inside: list[Fraction]) -> Fraction:
        return sum((a * cost[b] for a, b in zip(weights, inside, strict=True)), Fraction())

    def written(weights: list[Fraction], inside: list[Fraction]) -> str:
        return terms(*((-a, rf"\log {num(b)}") for a, b in zip(weights, inside, strict=True)))

    flaws = {
        "The targets and the predictions have changed places.": (p, q),
        "It uses the predictions twice, and ignores the targets.": (p, p),
        "It gives every class the same weight in the sum.": ([Fraction(1, 3)] * 3, p),
    }
    flaw = rng.choice(list(flaws))
    right, claimed, least = entropy(q, p), entropy(*flaws[flaw]), entropy(q, q)
    values = [right, *(entropy(*each) for each in flaws.values())]
    require(sum(abs(each - claimed) < 0.02 for each in values) == 1)
    wrong = {k: f"That would be ${written(*each)}$." for k, each in flaws.items() if k != flaw}
    rule = r"Each term should be $-\text{target} \times \log(\text{prediction})$."
    return Problem(
        "Ten people label one image. The target is the share who chose each class."
        + table({"class": CLASSES, "target": q, "prediction": p})
        + "A report works out the cross-entropy like this."
        rf" $${written(*flaws[flaw])} \approx {num(claimed, 2)}$$ Use these natural logarithms."
        + table({"$t$": list(cost), r"$-\log t$": list(cost.values())}),
        [
            Part("What is wrong?", [Choice(flaw, wrong)], [Step(f"{flaw} {rule}", "The flaw")]),
            Part(
                "Find the true cross-entropy.",
                [Number("loss =", right, {"Keep the minus sign.": -right}, places=2)],
                [
                    Step(
                        "Weight the cost of each prediction by its target:"
                        rf" $${products(q, [cost[each] for each in p])} \approx {num(right, 2)}.$$",
                        "The cross-entropy",
                    )
                ],
            ),
            Part(
                "What is the least cross-entropy that any prediction could have on this image?",
                [Number("least =", least, {"Only a one-hot target allows 0.": 0}, places=2)],
                [
                    Step(
                        "It is least when the prediction equals the target.", "The best prediction"
                    ),
                    Step(
                        "That loss is"
                        rf" $${products(q, [cost[each] for each in q])} \approx {num(least, 2)}.$$",
                        "Its loss",
                    ),
                ],
            ),
        ],
        given={"q": q, "p": p, "claimed": claimed},
    )
