"""Pencil problems on logistic regression, ROC curves and calibration."""

from fractions import Fraction
from itertools import accumulate
from math import exp
from random import Random

from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import added, is_friendly, num, products, table, terms


def _chance(odds: Fraction) -> Fraction:
    return odds / (1 + odds)


@problem("Odds and probabilities", "calculate", minutes=5)
def changing_odds(rng: Random) -> Problem:
    p = Fraction(rng.choice([20, 60, 75, 80]), 100)
    ratio, years, rarer = rng.randint(2, 5), rng.randint(2, 3), rng.randint(2, 6)
    odds = p / (1 - p)
    older, elsewhere = odds * ratio**years, odds / rarer
    require(older < 40 and is_friendly(elsewhere, places=3))
    share = Fraction(1, 1 + 3 * rarer)
    return Problem(
        f"A logistic model gives a pump a probability of ${num(p)}$ of failing its next test."
        f" The weight of its age in years is $w$, and $e^w = {ratio}$.",
        [
            Part(
                "Find the odds that it fails, as one number.",
                [Number("odds =", odds, {"Those are the odds that it passes.": 1 / odds})],
                [Step(f"$p/(1 - p) = {num(p)}/{num(1 - p)} = {num(odds)}$.", "The odds")],
            ),
            Part(
                f"Another pump is {years} years older, and otherwise the same."
                " Find its probability of failing.",
                [
                    Number(
                        "$p =$",
                        _chance(older),
                        {
                            "Those are the odds. Turn them into a probability.": older,
                            "Multiply by the odds ratio once for each year.": _chance(odds * ratio),
                        },
                        places=3,
                    )
                ],
                [
                    Step(
                        f"Each year multiplies the odds by {ratio}, so they are"
                        rf" ${num(odds)} \times {ratio}^{years} = {num(older)}$.",
                        "The new odds",
                    ),
                    Step(
                        rf"$p = \text{{odds}}/(1 + \text{{odds}}) = {num(older)}/{num(1 + older)}"
                        rf" \approx {num(_chance(older), 3)}$.",
                        "The probability",
                    ),
                ],
            ),
            Part(
                "In the training data, 1 pump in 4 failed. At another factory, 1 pump in"
                f" {share.denominator} fails. Failing pumps look the same in both places, and so do"
                " good ones. What probability of failing would the *first* pump have there?",
                [Number("$p =$", _chance(elsewhere), {"Those are the odds.": elsewhere}, places=3)],
                [
                    Step(
                        f"For each pump that fails, 3 pass in the training data, and {3 * rarer}"
                        " at the other factory. So the prior odds fall from $1/3$ to"
                        f" $1/{3 * rarer}$: they are divided by {rarer}. By Bayes' rule the pump's"
                        " odds are too:"
                        f" ${num(odds)}/{rarer} = {num(elsewhere)}$.",
                        "The change in the prior odds",
                    ),
                    Step(
                        rf"$p = {num(elsewhere)}/{num(1 + elsewhere)}"
                        rf" \approx {num(_chance(elsewhere), 3)}$.",
                        "The probability",
                    ),
                ],
            ),
        ],
        given={"p": p, "ratio": ratio, "years": years, "share": share},
    )


@problem("One step on the log loss", "calculate", minutes=6, place="core")
def gradient_step(rng: Random) -> Problem:
    b, alpha = rng.choice([-3, -2, -1]), rng.choice([Fraction(3, 10), Fraction(3, 5)])
    x = sorted(rng.sample([each for each in range(1, 6) if each != -b], 3))
    y = [rng.randint(0, 1) for _ in x]
    sigmoid = {z: Fraction(round(1000 / (1 + exp(-z))), 1000) for z in range(-4, 5)}
    z = [each + b for each in x]
    p = [sigmoid[each] for each in z]
    errors = [chance - label for chance, label in zip(p, y, strict=True)]
    for_w = Fraction(sum(e * s for e, s in zip(errors, x, strict=True)), 3)
    for_b = Fraction(sum(errors), 3)
    require(0 < sum(y) < 3 and abs(for_w) > 0.1 and abs(for_b) > 0.05)
    w = 1 - alpha * for_w
    require(w > 0.1)

    def box(name: str, slope: Fraction) -> Number:
        slips = {"The error is $p - y$.": -slope, "Divide by $n = 3$.": 3 * slope}
        return Number(rf"$\partial L/\partial {name} =$", slope, slips, places=2)

    return Problem(
        rf"A logistic model is $p = \sigma(wx + b)$, with $w = 1$ and $b = {b}$. The loss $L$ is"
        " the mean log loss on these three examples."
        + table({"$x$": x, "$y$": y})
        + r"Use these values, and $\sigma(-z) = 1 - \sigma(z)$."
        + table({"$z$": [1, 2, 3, 4], r"$\sigma(z)$": [sigmoid[each] for each in range(1, 5)]}),
        [
            Part(
                "Find the gradient of $L$.",
                [box("w", for_w), box("b", for_b)],
                [
                    Step(
                        "Go from the scores to the probabilities, and then to the errors."
                        + table(
                            {f"$z = {terms((1, 'x'), (b, ''))}$": z, "$p$": p, "$p - y$": errors}
                        ),
                        "The probabilities",
                    ),
                    Step(
                        r"For $w$, take the mean of $(p - y)\,x$:"
                        rf" $$\frac{{{products(errors, x)}}}{{3}} \approx {num(for_w, 3)}.$$",
                        "The derivative for the weight",
                    ),
                    Step(
                        "For $b$, take the mean of $p - y$:"
                        rf" $({added(errors)})/3 \approx {num(for_b, 3)}$.",
                        "The derivative for the bias",
                    ),
                ],
            ),
            Part(
                rf"Find $w$ after one step of gradient descent with $\alpha = {num(alpha)}$.",
                [Number("$w =$", w, {"Subtract the step.": 1 + alpha * for_w}, places=2)],
                [
                    Step(
                        rf"$w = 1 - {num(alpha)} \times ({num(for_w, 3)}) \approx {num(w, 2)}$.",
                        "The step",
                    )
                ],
            ),
        ],
        given={"x": x, "y": y, "b": b, "alpha": alpha},
    )


@problem("Why the logarithm?", "derive", minutes=6, place="optional")
def best_probability(rng: Random) -> Problem:
    n, weight = rng.choice([20, 25, 50]), rng.randint(2, 6)
    k = rng.randint(2, n - 2)
    m = n - k
    require(0.1 < abs(k - m) / n < 0.7)
    p, weighted = Fraction(k, n), Fraction(weight * k, weight * k + m)
    extreme, trend = (1, "rises") if k > m else (0, "falls")
    return Problem(
        f"Of {n} lumps with the same measurements, {k} are malignant and {m} are benign. A model"
        " must give them all one probability $p$ of being malignant. Logarithms are natural.",
        [
            Part(
                "Write the total log loss as a function of $p$. Differentiate it, and find the"
                " best $p$.",
                [Number("$p =$", p, {"Those are the odds.": Fraction(k, m)})],
                [
                    Step(
                        r"A malignant lump costs $-\log p$, and a benign one $-\log(1 - p)$. The"
                        rf" total is $-{k}\log p - {m}\log(1 - p)$.",
                        "The loss",
                    ),
                    Step(
                        rf"Its derivative is $-\frac{{{k}}}{{p}} + \frac{{{m}}}{{1 - p}}$. That is"
                        f" zero when ${k}(1 - p) = {m}p$, so $p = {k}/{n} = {num(p)}$. The loss is"
                        " convex, so this is its minimum.",
                        "The derivative, set to zero and solved",
                    ),
                ],
            ),
            Part(
                f"Now multiply the loss of each malignant lump by {weight}. Find the best $p$.",
                [Number("$p =$", weighted, {"The denominator grows too.": weight * p}, places=2)],
                [
                    Step(
                        f"It is as if {weight * k} lumps were malignant, and {m} benign. So"
                        rf" $p = {weight * k}/{weight * k + m} \approx {num(weighted, 2)}$.",
                        "The weighted answer",
                    )
                ],
            ),
            Part(
                "Go back to equal weights, and use no logarithm. Which $p$ from 0 to 1 gives the"
                " right labels the largest total probability?",
                [Number("$p =$", extreme, {"That was for the log loss. Write this total out.": p})],
                [
                    Step(
                        f"The total is ${k}p + {m}(1 - p) = {terms((m, ''), (k - m, 'p'))}$.",
                        "The total",
                    ),
                    Step(
                        f"This straight line {trend} all the way, so the best $p$ is {extreme}."
                        " Without the logarithm, a model is rewarded for claiming to be certain.",
                        "The best value is at an end",
                    ),
                ],
            ),
        ],
        given={"k": k, "m": m, "weight": weight},
    )


@problem("Read a ROC curve", "read a plot", minutes=5)
def read_the_roc(rng: Random) -> Problem:
    ranked = rng.sample([1] * 5 + [0] * 5, 10)
    found = [0, *accumulate(ranked)]
    alarms = [flagged - hits for flagged, hits in enumerate(found)]
    heights = [hits for hits, label in zip(found, ranked, strict=False) if not label]
    area, marked = Fraction(sum(heights), 25), rng.randint(4, 8)
    tp, fp = found[marked], alarms[marked]
    require(0.6 <= area <= 0.88 and len(set(heights)) == 3 and 0 < fp < tp < 5)
    precision = Fraction(tp, marked)
    across, up = [each / 5 for each in alarms], [each / 5 for each in found]

    def draw(axes: Axes) -> None:
        ticks = [each / 5 for each in range(6)]
        axes.plot(across, up, color=kit.BLUE, clip_on=False)
        axes.plot(fp / 5, tp / 5, "o", color=kit.INK)
        axes.annotate("P", (fp / 5, tp / 5), (6, -15), textcoords="offset points")
        axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xticks=ticks, yticks=ticks, aspect=1)
        axes.set(xlabel="false positive rate", ylabel="true positive rate")
        axes.grid(alpha=0.5)

    path = ", ".join(f"({p:g}, {q:g})" for p, q in zip(across, up, strict=True))
    return Problem(
        "This is the ROC curve of a spam filter, on 20 spam emails (the positive class) and 80"
        " good ones. The true positive rate is the share of the spam that is flagged. The false"
        " positive rate is the share of the good emails that are flagged.",
        [
            Part(
                "At the point P, how many good emails are flagged? What share of the flagged"
                " emails are spam (the precision)?",
                [
                    Number("false alarms =", 16 * fp, {"Only 80 emails are good.": 20 * fp}),
                    Number(
                        "precision =",
                        Fraction(tp, tp + 4 * fp),
                        {"Turn both rates into counts first.": precision},
                        places=2,
                    ),
                ],
                [
                    Step(
                        rf"P is at $({fp / 5:g}, {tp / 5:g})$. So"
                        rf" ${fp / 5:g} \times 80 = {16 * fp}$ good emails are flagged.",
                        "The false alarms",
                    ),
                    Step(
                        rf"So are ${tp / 5:g} \times 20 = {4 * tp}$ spam emails. The precision is"
                        rf" ${4 * tp}/({4 * tp} + {16 * fp})"
                        rf" \approx {num(Fraction(tp, tp + 4 * fp), 2)}$.",
                        "The precision",
                    ),
                ],
            ),
            Part(
                "Pick one spam email and one good email at random. What is the chance that the"
                " spam has the higher score?",
                [Number("chance =", area, {"That is the area above the curve.": 1 - area})],
                [
                    Step(
                        "This chance is the area under the curve. Each square of the grid is 1/25"
                        " of all the pairs.",
                        "It is the area",
                    ),
                    Step(
                        f"Column by column, ${added(heights)} = {sum(heights)}$ of the 25 squares"
                        f" lie under the curve. The area is ${sum(heights)}/25 = {num(area)}$.",
                        "The area",
                    ),
                ],
            ),
        ],
        given={"ranked": ranked, "marked": marked},
        plot=Plot(draw, f"A staircase through {path}. P is at ({fp / 5:g}, {tp / 5:g})."),
    )


@problem("Read a reliability diagram", "read a plot", minutes=4)
def read_the_calibration(rng: Random) -> Problem:
    faults = {
        "Its probabilities are too close to 0 and 1.": (1, -1),
        "Its probabilities are too close to a half.": (-1, 1),
        "Its probabilities are all too high.": (-1, -1),
        "Its probabilities are all too low.": (1, 1),
    }
    fault = rng.choice(list(faults))
    first, last = faults[fault]
    signs, sizes = [first, first, last, last], [rng.randint(1, 2) for _ in range(4)]
    said = [2, 4, 6, 8] if first > last else [2, 3, 7, 8]
    seen = [p + sign * size for p, sign, size in zip(said, signs, sizes, strict=True)]
    require(seen[0] > 0 and seen[-1] < 10 and seen == sorted(seen) and len(set(sizes)) > 1)
    counts = rng.sample([10, 20, 30, 40], 4)
    gaps = [Fraction(size, 10) for size in sizes]
    gap = sum(count * each for count, each in zip(counts, gaps, strict=True)) / 100
    p, share = ([Fraction(each, 10) for each in tenths] for tenths in (said, seen))

    def draw(axes: Axes) -> None:
        ticks = [each / 10 for each in range(11)]
        labels = [f"{tick:g}" * (index % 2 == 0) for index, tick in enumerate(ticks)]
        axes.plot([0, 1], [0, 1], "--", color=kit.GREY, linewidth=1.2)
        axes.plot([float(each) for each in p], [float(each) for each in share], "o", color=kit.INK)
        axes.set_xticks(ticks, labels)
        axes.set_yticks(ticks, labels)
        axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="mean forecast", ylabel="share of wet days")
        axes.grid(alpha=0.5)

    def where(sides: tuple[int, int]) -> str:
        left, right = ("above" if side > 0 else "below" for side in sides)
        return f"the left points {left} the diagonal, and the right points {right} it"

    wrong = {each: f"That would put {where(sides)}." for each, sides in faults.items()}
    del wrong[fault]
    places = ", ".join(f"({num(a)}, {num(b)})" for a, b in zip(p, share, strict=True))
    return Problem(
        "A model forecast the probability of rain on 100 days. The days are sorted into four bins"
        " by their forecast, and each point is one bin. From left to right, the bins hold"
        f" {', '.join(map(str, counts[:3]))} and {counts[3]} days.",
        [
            Part(
                "What does the picture suggest about the model?",
                [Choice(fault, wrong)],
                [
                    Step(
                        "On the diagonal, rain is as common as the forecast says. Above the"
                        " diagonal the forecast is too low, and below it too high.",
                        "What the diagonal means",
                    ),
                    Step(f"The picture has {where((first, last))}. {fault}", "The fault"),
                ],
            ),
            Part(
                "A bin's gap is its vertical distance from the diagonal. Find the mean gap, with"
                " each bin weighted by its number of days.",
                [Number("mean gap =", gap, {"Weight each bin by its days.": sum(gaps) / 4})],
                [
                    Step(
                        "Read each point." + table({"forecast": p, "wet": share, "gap": gaps}),
                        "The four gaps",
                    ),
                    Step(f"$({products(counts, gaps)})/100 = {num(gap)}$.", "Their weighted mean"),
                ],
            ),
        ],
        given={"p": p, "share": share, "counts": counts},
        plot=Plot(draw, f"A dashed diagonal, and points at {places}."),
    )


@problem("A report on a screening test", "find the flaw", minutes=5)
def screening_report(rng: Random) -> Problem:
    ill = rng.choice([20, 40, 50])
    tp, fp = ill - rng.randrange(2, 10, 2), rng.randrange(20, 90, 2)
    fn, tn = ill - tp, 1000 - ill - fp
    right = Fraction(tp, tp + fp)
    require(is_friendly(right, places=3) and len({tp, fp, fn, tn, tp + tn, tn + fp}) == 6)
    flaws = {
        "It gives the share of ill people who test positive.": (tp, ill),
        "It gives the share of all the results that are right.": (tp + tn, 1000),
        "It gives the share of healthy people who test negative.": (tn, tn + fp),
        "It gives the share of negative results that are right.": (tn, tn + fn),
    }
    # Only one option may fit the rounded number in the report.
    require(len({num(Fraction(*each), 3) for each in flaws.values()}) == len(flaws))
    flaw = rng.choice(list(flaws))
    top, bottom = flaws[flaw]
    wrong = {each: f"That would be ${a}/{b}$." for each, (a, b) in flaws.items() if each != flaw}
    miss = rng.choice([4, 9, 19, 24, 49])
    threshold = Fraction(1, miss + 1)
    return Problem(
        "A test is tried on 1,000 people."
        + table({"": ["tests negative", "tests positive"], "healthy": [tn, fp], "ill": [fn, tp]})
        + "A report says: “If you test positive, the chance that you are ill is"
        rf" ${top}/{bottom} \approx {num(Fraction(top, bottom), 3)}$.”",
        [
            Part(
                "What is wrong with the report's number?",
                [Choice(flaw, wrong)],
                [Step(f"{flaw} That answers another question.", "The flaw")],
            ),
            Part(
                "Find the right chance.",
                [Number("chance =", right, {"Divide by the positive tests.": Fraction(tp, ill)})],
                [
                    Step(
                        f"Count only the ${fp} + {tp} = {fp + tp}$ people who test positive. The"
                        f" share who are ill is the precision, ${tp}/{fp + tp} = {num(right)}$.",
                        "The precision",
                    )
                ],
            ),
            Part(
                f"Missing an illness costs {miss} times as much as a false alarm. Above what"
                " probability $p$ of illness is it cheaper, on average, to raise the alarm?",
                [
                    Number(
                        "$p =$", threshold, {"Costly misses need a low threshold.": 1 - threshold}
                    )
                ],
                [
                    Step(
                        f"On average, doing nothing costs ${miss}p$, and the alarm costs $1 - p$.",
                        "The two mean costs",
                    ),
                    Step(
                        f"They are equal at $p = 1/{miss + 1} = {num(threshold)}$.", "The threshold"
                    ),
                ],
            ),
        ],
        given={"counts": [tn, fp, fn, tp], "claimed": Fraction(top, bottom), "miss": miss},
    )
