"""Pencil problems on polynomials, bias and variance, and cross-validation."""

from fractions import Fraction
from random import Random

from matplotlib.axes import Axes

from helpers.pencil.choices import one_of
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import added, factor, is_friendly, listed, num, squares, table, terms


@problem("A parabola through three points", "calculate", minutes=5)
def exact_parabola(rng: Random) -> Problem:
    b, w1, w2 = rng.randint(1, 9), rng.choice([-3, -2, -1, 1, 2, 3]), rng.choice([-3, -2, 2, 3])
    x, new = [-1, 0, 1], rng.choice([-2, 2])
    y, forecast = [b + w1 * each + w2 * each**2 for each in x], b + w1 * new + w2 * 4
    target = b + w1 * new + rng.randint(-1, 1)
    error = (target - forecast) ** 2
    return Problem(
        r"We fit $\hat y = b + w_1x + w_2x^2$ to three training points, by least squares."
        + table({"$x$": x, "$y$": y}),
        [
            Part(
                "Find the weights.",
                [
                    Number("$b =$", b),
                    Number("$w_1 =$", w1, {"The two outer inputs are 2 apart.": 2 * w1}),
                    Number("$w_2 =$", w2, {"The sum of the two equations has $2w_2$.": 2 * w2}),
                ],
                [
                    Step(
                        "Three weights can fit three points exactly. The rows of features"
                        f" $(1, x, x^2)$ give $b - w_1 + w_2 = {y[0]}$, $b = {b}$ and"
                        f" $b + w_1 + w_2 = {y[2]}$.",
                        "The three equations",
                    ),
                    Step(
                        f"The third minus the first is $2w_1 = {2 * w1}$, so $w_1 = {w1}$. Their"
                        f" sum is ${2 * b} + 2w_2 = {y[0] + y[2]}$, so $w_2 = {w2}$.",
                        "The weights",
                    ),
                ],
            ),
            Part(
                f"Find the training MSE, and the squared error at the held-out point"
                f" $x = {new}$, $y = {target}$.",
                [
                    Number("training MSE =", 0),
                    Number(
                        "held-out squared error =",
                        error,
                        {"Square the residual.": target - forecast},
                    ),
                ],
                [
                    Step("The curve passes through every training point.", "An MSE of zero"),
                    Step(
                        rf"At $x = {new}$, $\hat y = {added([b, w1 * new, 4 * w2])} = {forecast}$,"
                        f" and $({target} - {factor(forecast)})^2 = {error}$. A perfect training"
                        " score says little about new points.",
                        "The held-out error",
                    ),
                ],
            ),
        ],
        given={"x": x, "y": y, "new": new, "target": target},
    )


@problem("Bias, variance and noise", "calculate", minutes=4)
def split_the_error(rng: Random) -> Problem:
    predictions, sigma = [rng.randint(2, 12) for _ in range(4)], rng.randint(2, 3)
    require(sum(predictions) % 4 == 0)
    average = sum(predictions) // 4
    gaps, truth = [each - average for each in predictions], average + rng.choice([-3, -2, 2, 3])
    bias2, variance = (truth - average) ** 2, Fraction(sum(each**2 for each in gaps), 4)
    require(0 < variance < 10 and truth > 0)
    total = bias2 + variance + sigma**2
    variance_slips = {
        "Measure from the average prediction, and not from the truth.": bias2 + variance,
        "These four are all the possible cases, so divide by 4.": variance * Fraction(4, 3),
    }
    total_slips = {
        "A new observation also has its own noise.": bias2 + variance,
        r"The noise adds its variance, $\sigma^2$.": bias2 + variance + sigma,
    }
    return Problem(
        f"At one input the true value is $f = {truth}$, and a new observation $y$ has noise with"
        rf" standard deviation $\sigma = {sigma}$. There are only four possible training sets, all"
        rf" equally likely. They give the predictions $\hat y = {listed(predictions)}$.",
        [
            Part(
                "Find the squared bias and the variance of the prediction.",
                [
                    Number("squared bias =", bias2, {"Square it.": abs(truth - average)}),
                    Number("variance =", variance, variance_slips),
                ],
                [
                    Step(
                        f"The average prediction is $({added(predictions)})/4 = {average}$.",
                        "The average prediction",
                    ),
                    Step(
                        f"The squared bias is $({truth} - {average})^2 = {bias2}$.",
                        "The squared bias",
                    ),
                    Step(
                        f"The variance is $({squares(gaps)})/4 = {num(variance)}$.", "The variance"
                    ),
                ],
            ),
            Part(
                "Find the expected squared error on the new observation.",
                [Number(r"$\mathbb E[(y - \hat y)^2] =$", total, total_slips)],
                [
                    Step(
                        "Add squared bias, variance and noise:"
                        f" ${added([bias2, variance])} + {sigma}^2 = {num(total)}$.",
                        "The sum of the three",
                    )
                ],
            ),
        ],
        given={"predictions": predictions, "truth": truth, "sigma": sigma},
    )


@problem("Three folds by hand", "calculate", minutes=5, place="core")
def three_folds(rng: Random) -> Problem:
    # Fold sums that are all multiples of 4 make every training mean whole.
    sums = rng.sample([4, 8, 12, 16], 3)
    firsts = [each // 2 + rng.choice([-1, 1] if each == 4 else [-2, -1, 1, 2]) for each in sums]
    folds = [[first, each - first] for first, each in zip(firsts, sums, strict=True)]
    means = [(sum(sums) - each) // 4 for each in sums]
    r = [[y - mean for y in fold] for fold, mean in zip(folds, means, strict=True)]
    errors = [Fraction(p**2 + q**2, 2) for p, q in r]
    score = Fraction(sum(errors), 3)
    require(is_friendly(score))

    def box(i: int) -> Number:
        slips = {
            "Fit to the other two folds. You used this fold's own mean.": (
                Fraction(folds[i][0] - folds[i][1], 2) ** 2
            ),
            "Divide by the number of held-out rows.": 2 * errors[i],
        }
        return Number(f"fold {i + 1} =", errors[i], slips)

    steps = [
        Step(
            f"Without fold {i + 1} the mean is ${4 * means[i]}/4 = {means[i]}$. The held-out MSE"
            f" is $({squares(r[i])})/2 = {num(errors[i])}$.",
            f"Fold {i + 1}",
        )
        for i in range(3)
    ]
    return Problem(
        "A polynomial of degree 0 always predicts the mean of its training targets. We score it by"
        " 3-fold cross-validation, on six targets."
        + table({"Fold": ["1", "2", "3"], "Targets": [f"${listed(fold)}$" for fold in folds]}),
        [
            Part("Find the held-out MSE of each fold.", [box(i) for i in range(3)], steps),
            Part(
                "Find the cross-validated MSE.",
                [Number("MSE =", score, {"Take the mean of the three.": 3 * score})],
                [Step(f"$({added(errors)})/3 = {num(score)}$.", "The mean of the folds")],
            ),
        ],
        given={"y": [y for fold in folds for y in fold]},
    )


@problem("Read two error curves", "read a plot", minutes=3)
def read_the_curves(rng: Random) -> Problem:
    degrees, best = range(1, 8), rng.randint(3, 5)
    training = sorted(rng.sample(range(1, 9), 7), reverse=True)
    lowest = training[best - 1] + 1
    held_out = [
        training[d - 1] + 1 if d <= best else lowest + (d - best) + rng.randint(0, 1)
        for d in degrees
    ]
    require(max(held_out) <= 10)
    names, asked = rng.sample("AB", 2), rng.choice([1, 7])
    curves = dict(sorted(zip(names, [training, held_out], strict=True)))

    def draw(axes: Axes) -> None:
        for (name, errors), look in zip(curves.items(), ["o-", "s--"], strict=True):
            axes.plot(degrees, errors, look, label=name)
        axes.set(xlabel="degree", ylabel="MSE", xticks=degrees, yticks=range(11), ylim=(0, 10.5))
        axes.legend(loc="lower left", ncols=2)
        axes.grid(alpha=0.4)

    troubles = {
        "High bias": "A model with high bias fits even its training rows badly. This one does not.",
        "High variance": "High variance shows as a wide gap between the curves. Here it is narrow.",
    }
    trouble, reason = (
        ("High bias", "Both errors are high, and close together: the model underfits.")
        if asked == 1
        else ("High variance", "Training error is low, and the gap is wide: the model overfits.")
    )
    rises = "That curve never rises with the degree, so it is the training error."
    return Problem(
        "Polynomials of each degree are fitted by least squares. One curve is their training MSE,"
        " and the other is their validation MSE.",
        [
            Part(
                "Which curve is the validation MSE?",
                [Choice(f"Curve {names[1]}", {f"Curve {names[0]}": rises}, in_order=True)],
                [Step(f"Curve {names[1]}: training error cannot rise with degree.", "The curve")],
            ),
            Part(
                "Which degree should we choose, and what is its validation MSE?",
                [
                    Number("degree =", best, {"That has the least training error.": 7}),
                    Number("MSE =", lowest, {"That is its training MSE.": training[best - 1]}),
                ],
                [
                    Step(f"The validation curve is lowest at degree {best}.", "The degree"),
                    Step(f"Its height there is {lowest}.", "The MSE"),
                ],
            ),
            Part(
                f"What is the main trouble at degree {asked}?",
                [one_of(trouble, troubles, in_order=True)],
                [Step(f"{trouble}. {reason}", "The diagnosis")],
            ),
        ],
        given={"curves": curves, "asked": asked},
        plot=Plot(draw, f"The MSE at degrees 1 to 7. A: {curves['A']}. B: {curves['B']}."),
    )


@problem("A little bias can help", "derive", minutes=6)
def shrunken_mean(rng: Random) -> Problem:
    f, n, v = rng.randint(2, 6), rng.randint(2, 6), rng.choice([2, 3, 4, 6, 9, 12, 16])
    best, sigma2 = Fraction(f**2, f**2 + v), n * v
    require(is_friendly(best) and v != f**2 and sigma2 < 100)
    wrong = {
        f"${f**2}(1 - c)^2 + {v}c$": "Multiplying by $c$ multiplies a variance by $c^2$.",
        f"${f**2}(1 - c)^2 + {sigma2}c^2$": r"A mean of $n$ values has variance $\sigma^2/n$.",
        f"${f}(1 - c)^2 + {v}c^2$": "The whole bias is squared, including $f$.",
        f"${f}(1 - c)^2 + {sigma2}c^2$": r"Square the whole bias, and divide $\sigma^2$ by $n$.",
        f"${f}(1 - c)^2 + {v}c$": "Both $f$ and $c$ must be squared.",
    }
    slips = {
        "That has no bias, but its variance is larger than it need be.": Fraction(1),
        "That is $1 - c$.": 1 - best,
    }
    return Problem(
        f"We take $n = {n}$ independent measurements, each with mean $f = {f}$ and variance"
        rf" $\sigma^2 = {sigma2}$. Their mean is $\bar y$. We estimate $f$ by $\hat y = c\,\bar y$,"
        " where $c$ is a constant.",
        [
            Part(
                r"Derive the squared bias of $\hat y$ plus its variance.",
                [Choice(f"${f**2}(1 - c)^2 + {v}c^2$", wrong)],
                [
                    Step(
                        rf"$\mathbb E[\hat y] = {f}c$, so the squared bias is"
                        f" $({f} - {f}c)^2 = {f**2}(1 - c)^2$.",
                        "The squared bias",
                    ),
                    Step(
                        rf"$\bar y$ has variance ${sigma2}/{n} = {v}$, so $c\,\bar y$ has variance"
                        f" ${v}c^2$.",
                        "The variance",
                    ),
                ],
            ),
            Part(
                "Which $c$ makes that sum least?",
                [Number("$c =$", best, slips)],
                [
                    Step(
                        f"The derivative is $-{2 * f**2}(1 - c) + {2 * v}c"
                        f" = {terms((2 * (f**2 + v), 'c'), (-2 * f**2, ''))}$.",
                        "The derivative",
                    ),
                    Step(
                        f"It is zero at $c = {num(best)}$. That is below 1, so the best estimate"
                        " is biased. (In practice $f$ is unknown, and validation chooses $c$.)",
                        "The best $c$",
                    ),
                ],
            ),
        ],
        given={"f": f, "n": n, "sigma2": sigma2},
    )


@problem("A score that is too good", "find the flaw", minutes=4)
def flawed_study(rng: Random) -> Problem:
    patients, visits = rng.choice([50, 100, 150, 200]), rng.randint(2, 5)
    k, top = rng.choice([4, 5, 10]), rng.randint(4, 9)
    require(patients * 4 // 5 % k == 0)
    # Each step as it should be, as it should not be, why the first is correct, and the repair.
    steps = [
        (
            "Set aside a random fifth of the patients, with all their rows, as the test set.",
            "Set aside a random fifth of the rows, from any of the patients, as the test set.",
            "No test patient is seen in training, so that step is correct.",
            "Rows of one patient are alike, so the test rows are not new. Split by patient.",
        ),
        (
            f"Split the rest into {k} folds, by patient, and cross-validate each degree.",
            f"Split the rest into {k} folds, by row, and cross-validate each degree.",
            "Each patient stays within one fold, so that step is correct.",
            "One patient's rows fall in several folds, so memorising wins. Split by patient.",
        ),
        (
            "Choose the degree whose fits have the lowest mean MSE on their held-out folds.",
            "Choose the degree whose fits have the lowest mean MSE on their training folds.",
            "The choice uses rows that were not fitted, so that step is correct.",
            "Training error always favours the highest degree. Use the held-out folds.",
        ),
        (
            "Refit that degree to all the non-test rows, and report its MSE on the test set.",
            "Refit that degree to all the rows of the study, and report its MSE on the test set.",
            "The test rows play no part in the fit, so that step is correct.",
            "The final fit has seen the test rows. Refit to the non-test rows only.",
        ),
    ]
    flaw, fits = rng.randrange(4), top * k + 1
    plan = "\n".join(f"{i + 1}. {step[i == flaw]}" for i, step in enumerate(steps))
    replies = {f"Step {i + 1}": step[2] for i, step in enumerate(steps)}
    reason, repair = steps[flaw][3].split(". ")
    slips = {"Count the final fit too.": fits - 1, "Each degree is fitted once per fold.": top + 1}
    return Problem(
        f"A clinic has {patients} patients, and {visits} rows of data for each. It wants to predict"
        f" for new patients, with a polynomial of degree 1 to {top}. Here is its plan.\n\n{plan}",
        [
            Part(
                "Which step is wrong?",
                [one_of(f"Step {flaw + 1}", replies, in_order=True)],
                [Step(f"Step {flaw + 1}.", "The step")],
            ),
            Part(
                "Say why, and how to repair it.",
                [],
                [Step(f"{reason}.", "The reason"), Step(repair, "The repair")],
            ),
            Part(
                "How many least-squares fits does the whole plan make?",
                [Number("fits =", fits, slips)],
                [
                    Step(
                        rf"Cross-validation makes ${top} \times {k} = {top * k}$ fits. The final"
                        f" fit makes it {fits}.",
                        "Degrees times folds, plus one",
                    )
                ],
            ),
        ],
        given={"plan": plan, "rows": patients * visits, "k": k, "top": top},
    )
