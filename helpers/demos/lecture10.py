"""Lecture 10: logistic regression, from a score to a decision."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D

from helpers import datasets, metrics
from helpers.arrays import Array, ArrayLike, as_matrix, as_vector
from helpers.demos import kit
from helpers.demos.classes import Boundary, clip_polygon, half_plane, move_classes, scatter_classes
from helpers.demos.given import given_data
from helpers.demos.kit import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, SKY, Demo, Readout
from helpers.demos.quick_fits import logistic_weights
from helpers.demos.weight_space import Trail
from helpers.labels import as_two_classes
from helpers.linear import fit_line, with_bias
from helpers.logistic import Logistic, fit_logistic, log_loss, sigmoid
from helpers.optimize import Descent, descend
from helpers.scaling import fit_scaler
from helpers.selection import split

__all__ = [
    "learn_the_boundary",
    "move_the_threshold",
    "read_a_digit",
    "runaway_weights",
    "separable_or_not",
    "shape_the_sigmoid",
    "two_losses",
    "why_not_a_line",
]

# Each is (b, w₁, w₂), for standardised inputs.
STARTS = {"unsure and wrong": (0, -1, 0.5), "sure and wrong": (0, -8, -8)}
VOTES = LinearSegmentedColormap.from_list("votes", [BLUE, "white", ORANGE])
# The score at which p = 0.9.
SURE = np.log(9)


def _biopsies(*columns: str) -> tuple[Any, Any]:
    biopsies = datasets.load_breast_cancer()
    return biopsies[list(columns)], biopsies["diagnosis"]


def _draw_outcomes(axes: Axes, X: Any, y: Any) -> tuple[Array, Array]:
    """One feature against its 0/1 label, jittered so that a crowd of points looks like one."""
    x, _, index = as_two_classes(X, y)
    jitter = np.random.default_rng(0).uniform(-0.04, 0.04, len(index))
    points = np.column_stack([x, index + jitter])
    scatter_classes(axes, points, y, [getattr(X, "columns", "x")[0], "probability of class 1"])
    return x[:, 0], index.astype(float)


def _draw_standardised(
    axes: Axes, X: Any, y: Any, animated: bool = False
) -> tuple[Array, np.ndarray, list[Line2D]]:
    """The standardised inputs, each one's class as 0 or 1, and an artist for each class."""
    inputs, _, index = as_two_classes(X, y)
    inputs = fit_scaler(inputs).transform(inputs)
    labels = [f"{name} (standardised)" for name in getattr(X, "columns", ["$x_1$", "$x_2$"])]
    return inputs, index, scatter_classes(axes, inputs, y, labels, animated=animated)


def separable_or_not() -> kit.Picture:
    """Three simulated data sets, of which a line can split only the first."""
    figure, panels = kit.panels(3, height=3.4)
    figure.description = (
        "Three simulated data sets of circles and triangles. A line splits the first perfectly. "
        "It splits the second with a few mistakes, as the classes overlap. The third has each "
        "class in two opposite corners, where no line is of use."
    )
    cases = [
        ("blobs", 0.25, "Separable"),
        ("blobs", 0.6, "Overlapping"),
        ("xor", 0.2, "Not linear"),
    ]
    for axes, (shape, noise, title) in zip(panels, cases, strict=True):
        points = datasets.simulate_shape(shape, n=80, noise=noise)
        X, y = points[["x1", "x2"]], points["label"]
        scatter_classes(axes, X, y, ["$x_1$", "$x_2$"], ["class 0", "class 1"])
        axes.set_title(f"{title} (simulated)", pad=24)
        if shape == "blobs":
            model = fit_logistic(X, y, lam=0.001)
            Boundary(axes, animated=False).show(model.w, model.b)
    return figure


def why_not_a_line() -> kit.Picture:
    """Least squares on 0/1 labels."""
    figure, (axes,) = kit.panels(height=3.5)
    figure.description = (
        "Biopsies at height 0 if benign and 1 if malignant, against mean radius. The least- "
        "squares line through them falls below 0 for the smallest nuclei, and climbs to nearly "
        "1.8 for the largest."
    )
    x, y = _draw_outcomes(axes, *_biopsies("mean radius"))
    ends = np.array([x.min(), x.max()])
    axes.plot(ends, fit_line(x, y).predict(ends), color=INK)
    for low, high, words in [(-0.5, 0, "less than impossible"), (1, 1.9, "more than certain")]:
        axes.axhspan(low, high, color=GREY, alpha=0.13, linewidth=0)
        axes.text(17.5, (low + high) / 2, words, ha="center", va="center")
    axes.set(ylim=(-0.5, 1.9), xlabel="mean radius (image units)", ylabel="label, and prediction")
    return figure


def shape_the_sigmoid(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Fit p = σ(wx + b) by hand. The sliders suit an x that is centred, and spread over a few."""
    figure, (axes,) = kit.panels(height=3.6)
    figure.description = (
        "Examples at height 0 or 1 by class, against one feature x. An S-shaped curve gives the "
        "probability of class 1, and a dashed upright line marks where it crosses one half."
    )
    given = given_data(x, y)
    inputs, labels = given or _biopsies("mean radius")
    feature, outcome = _draw_outcomes(axes, inputs if given else np.asarray(inputs) - 14, labels)
    if not given:
        axes.set(xlabel="$x$ = mean radius − 14 (image units)", ylabel="probability of malignant")
    axes.axhline(0.5, color=GREY, linestyle=":", linewidth=1.4)
    left, right = axes.get_xlim()
    grid = np.linspace(left, right, 300)
    (curve,) = axes.plot([], [], color=INK, linewidth=3, animated=True)
    (cut,) = axes.plot([], [], "--", color=RED, linewidth=1.6, animated=True)

    def draw(w: float, b: float) -> Readout:
        curve.set_data(grid, sigmoid(w * grid + b))
        cut.set_data(*(([-b / w] * 2, [-1, 2]) if w else ([], [])))
        z = w * feature + b
        numbers: dict[str, float | str] = {
            "boundary at x =": round(-b / w, 2) + 0.0 if w else "none",
            "odds ratio": f"{np.exp(w):.2f}",
            "accuracy": f"{np.mean((z >= 0) == outcome):.1%}",
            "log loss": f"{log_loss(outcome, z):.3f}",
        }
        if not w:
            return Readout(numbers, "With w = 0, every example gets the same probability.")
        if not left <= -b / w <= right:
            side = "left" if -b / w < left else "right"
            return Readout(numbers, f"The boundary, where p = 0.5, is off to the {side}.")
        return Readout(numbers, "The dashed line is the boundary, where p = 0.5.")

    controls = {
        "w": kit.slider("weight w", -2, 5, 0.3, 0.1),
        "b": kit.slider("bias b", -5, 5, 0, 0.1),
    }
    return Demo(figure, controls, draw, touch=_sigmoid_handles(axes))


def _sigmoid_handles(axes: Axes) -> list[kit.Handle]:
    """Two rings on the curve: one where the score is 0, and one where it is 2."""

    def place(score: float, w: float, b: float) -> tuple[float, float]:
        x = float(np.clip((score - b) / w if w else 3 * score, *axes.get_xlim()))
        return x, float(sigmoid(w * x + b))

    def steepened(x: float, y: float, w: float, b: float) -> dict[str, float]:
        middle, _ = place(0, w, b)
        weight = round(float(np.clip(2 / (x - middle or 1e-9), -2, 5)), 1)
        return {"w": weight, "b": -weight * middle}

    return [
        kit.Handle(
            axes, "the boundary", at=lambda w, b: place(0, w, b), to=lambda x, y, w: {"b": -w * x}
        ),
        kit.Handle(
            axes,
            "the steepness",
            at=lambda w, b: place(2, w, b),
            to=steepened,
            hint="Drag the upper ring sideways to steepen the curve.",
        ),
    ]


def two_losses() -> kit.Picture:
    """What each loss charges a positive example, and how hard it pulls on the score."""
    figure, (cost, pull) = kit.panels(2, height=3.2)
    figure.description = (
        "Two losses for a positive example, against its score. Left: as the score falls, the log "
        "loss climbs without limit and the squared loss levels off at 1. Right: there the log "
        "loss pulls with a slope of nearly 1, and the squared loss with nearly none."
    )
    z = np.linspace(-6, 6, 200)
    p = sigmoid(z)
    for name, loss, slope, colour, dash in [
        ("log loss", -np.log(p), 1 - p, GREEN, "-"),
        ("squared loss", (1 - p) ** 2, 2 * p * (1 - p) ** 2, PINK, "--"),
    ]:
        cost.plot(z, loss, dash, color=colour, label=name, linewidth=3)
        pull.plot(z, slope, dash, color=colour, linewidth=3)
    cost.legend()
    cost.set(title="The price, when $y = 1$", ylabel="loss")
    pull.set(title="The pull towards a higher score", ylabel="size of the slope")
    for axes in (cost, pull):
        axes.set_xlabel("← sure and wrong      score $z$      sure and right →")
    return figure


def _squared_gradient(X: Array, y: Array, w: Array) -> Array:
    p = sigmoid(X @ w)
    return X.T @ (2 * (p - y) * p * (1 - p)) / len(y)


def _descent_readout(run: Descent, wrong: Array, step: int) -> Readout:
    names = ["w₁", "w₂", "b", "log loss", "wrong"]
    if step > run.steps:
        note = f"The descent blew up. The picture stops at step {run.steps}."
        return Readout(dict.fromkeys(names, "none"), note, alarm=True, always_true=True)
    b, w1, w2 = run.path[step]
    numbers = dict(zip(names, [w1, w2, b, run.losses[step], f"{wrong[step]:.1%}"], strict=True))
    if step == 0:
        return Readout(numbers, "The dotted line is where the first step will put the boundary.")
    if run.losses[step] > 1.1 * run.losses[0]:
        note = "The log loss is higher than at the start."
        return Readout(numbers, note, alarm=True, always_true=True)
    if step == run.steps and wrong[step] > 0.5:
        return Readout(numbers, "It has stopped, and most points are still wrong.", alarm=True)
    return Readout(numbers, "Each side is tinted like the class that is predicted there.")


def learn_the_boundary(
    gradient: Callable[..., Any] | None = None,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
) -> Demo:
    """Descent moves a boundary. In `gradient(X, y, w)`, X starts with a column of ones."""
    last = 60
    figure, (plane, progress) = kit.panels(2, height=4, widths=[3, 2])
    figure.description = (
        "Left: two classes of points, and a straight boundary that descent moves, with each side "
        "tinted like the class predicted there. Right: the share of points on the wrong side, "
        "step by step."
    )
    data = given_data(X, y) or _biopsies("mean radius", "mean texture")
    inputs, index, _ = _draw_standardised(plane, *data)
    design, labels, sign = with_bias(inputs), index.astype(float), 2 * index - 1

    # The labels were checked once above, and checking them on every step would be felt.
    def course_gradient(X: Array, y: Array, w: Array) -> Array:
        return X.T @ (sigmoid(X @ w) - y) / len(y)

    def mean_log_loss(w: Array) -> float:
        return float(np.logaddexp(0, -sign * (design @ w)).mean())

    yours = kit.Yours(gradient, course_gradient, (design, labels, np.ones(3)), "gradient")
    slopes: dict[str, Callable[..., Array]] = {"log loss": yours, "squared loss": _squared_gradient}
    boundary, curve = Boundary(plane), Trail(progress, RED)
    (first_step,) = plane.plot([], [], ":", color=INK, animated=True)
    progress.set(xlim=(-2, last + 2), ylim=(0, 103), xlabel="step", ylabel="wrong side (%)")
    progress.grid(axis="y", alpha=0.3)

    def compute(loss: str, start: str, alpha: float) -> tuple[Descent, Array]:
        run = descend(
            mean_log_loss, lambda w: slopes[loss](design, labels, w), STARTS[start], alpha, last
        )
        return run, np.mean((run.path @ design.T >= 0) != labels, axis=1)

    def draw(result: tuple[Descent, Array], loss: str, step: int) -> Readout:
        run, wrong = result
        reached = min(step, run.steps)
        boundary.show(run.path[reached, 1:], run.path[reached, 0])
        b, *w = run.path[min(1, run.steps)]
        first_step.set_data(*half_plane(plane, w, b)[1].T)
        first_step.set_visible(step == 0)
        curve.show(np.arange(reached + 1), 100 * wrong[: reached + 1])
        readout = _descent_readout(run, wrong, step)
        # The squared loss does not use the student's gradient.
        return readout.warned(yours.note) if yours.wrong and loss == "log loss" else readout

    controls = {
        "loss": kit.choice("train on", list(slopes)),
        "start": kit.choice("start", list(STARTS)),
        "alpha": kit.log_slider("rate α", 0.1, 50, 0.5),
        "step": kit.player(last, interval=160),
    }
    return Demo(figure, controls, draw, compute, caption="" if yours.wrong else yours.note)


def _held_out_biopsies() -> tuple[Array, Any]:
    X, y = _biopsies("mean radius", "mean texture")
    train, held = split(len(y), 0.3, seed=0)
    return fit_logistic(X.iloc[train], y.iloc[train]).probabilities(X.iloc[held]), y.iloc[held]


def move_the_threshold(p: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """A confusion matrix with every example in view. `p` holds the predicted probabilities."""
    chances, labels = given_data(p, y) or _held_out_biopsies()
    _, classes, actual = as_two_classes(chances, labels)
    chances = as_vector(chances, "p")
    if chances.min() < 0 or chances.max() > 1:
        raise ValueError("p must hold probabilities, from 0 to 1. Pass scores through sigmoid.")
    figure, (strip, trade) = kit.panels(2, widths=[3, 2])
    figure.description = (
        "Left: a row of examples for each true class, placed by predicted probability. An upright "
        "line at the threshold cuts the two rows into the four cells of a confusion matrix. "
        "Right: precision and recall against the threshold."
    )
    heights = actual + np.random.default_rng(0).uniform(-0.22, 0.3, len(actual))
    points = np.column_stack([chances, heights])
    scatter_classes(strip, points, labels, [f"predicted probability of {classes[1]}", "truth"])
    strip.set(xlim=(-0.03, 1.03), ylim=(1.45, -0.5), yticks=[0, 1])
    strip.set_yticklabels([str(name) for name in classes], rotation=90, va="center")
    strip.axhline(0.5, color=GREY, linewidth=1)
    for row, (left, right) in enumerate([("TN", "FP"), ("FN", "TP")]):
        strip.text(-0.02, row - 0.33, f"← {left}", fontweight="bold")
        strip.text(1.02, row - 0.33, f"{right} →", fontweight="bold", ha="right")
    boundary = Boundary(strip)

    cuts = np.linspace(0, 1, 101)
    reached = cuts[cuts <= chances.max()]
    for metric, at, colour, dash in [
        (metrics.precision, reached, GREEN, "-"),
        (metrics.recall, cuts, PINK, "--"),
    ]:
        values = [metric(actual, chances >= cut) for cut in at]
        trade.plot(at, values, dash, color=colour, label=metric.__name__)
    trade.set(xlim=(-0.03, 1.03), ylim=(0, 1.04), xlabel="threshold", ylabel="share")
    trade.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0)
    (marker,) = trade.plot([], [], color=INK, animated=True)

    def draw(threshold: float) -> Readout:
        boundary.show([1, 0], -threshold)
        marker.set_data([threshold] * 2, [0, 1.04])
        (tn, fp), (fn, tp) = metrics.confusion_matrix(actual, chances >= threshold).tolist()
        numbers = {"TN": tn, "FP": fp, "FN": fn, "TP": tp}
        numbers["accuracy"] = f"{(tn + tp) / len(actual):.1%}"
        numbers["precision"] = f"{tp / (tp + fp):.1%}" if tp + fp else "undefined"
        numbers["recall"] = f"{tp / (tp + fn):.1%}"
        if not tp + fp:
            return Readout(numbers, "Nothing is called positive, so precision is 0/0.", alarm=True)
        return Readout(numbers, f"Everything to the right of the line is called {classes[1]}.")

    controls = {"threshold": kit.slider("threshold", 0, 1, 0.5, 0.01)}
    touch = [
        kit.Click(strip, "the threshold", x="threshold", y=0.5),
        kit.Click(trade, "the threshold on the curves", x="threshold", y=0.1, hint=""),
    ]
    return Demo(figure, controls, draw, touch=touch, covered=[trade])


def _tiles(axes: Axes, values: Array, title: str, **style: Any) -> QuadMesh:
    axes.set(title=title, xticks=[], yticks=[], aspect="equal", xlim=(0, 8), ylim=(8, 0))
    axes.spines[:].set(visible=True, color=GREY)
    return axes.pcolormesh(values.reshape(8, 8), **style)


def read_a_digit(
    pixels: ArrayLike | None = None, y: ArrayLike | None = None, model: Logistic | None = None
) -> Demo:
    """Each inked pixel casts its weight as a vote. `pixels` has 64 zeros and ones a row."""
    if not (given := given_data(pixels, y)):
        digits = datasets.load_digits().query("digit in [3, 8]")
        given = digits.drop(columns="digit") >= 8, digits["digit"]
    images, labels = as_matrix(given[0], "pixels"), np.asarray(given[1])
    if images.shape[1] != 64 or labels.shape != (len(images),):
        raise ValueError("pixels needs 64 columns, and y a label for each of its rows.")
    fit = model or fit_logistic(images, labels, lam=0.01)
    scores, reach = fit.scores(images), np.abs(fit.w).max()
    order, (first, second) = np.argsort(scores), fit.classes

    figure, (left, middle, right) = kit.panels(3, height=3.1)
    figure.description = (
        "Three grids of 8 by 8 pixels: a handwritten digit that you can draw on, the model's "
        "weight for each pixel, and the votes that the inked pixels cast. Blue votes for the "
        "first class and orange for the second."
    )
    votes = {"cmap": VOTES, "vmin": -reach, "vmax": reach}
    ink = _tiles(left, fit.w, "Pixels $x$", cmap="Greys", vmin=0, vmax=1.2, animated=True)
    weights = _tiles(middle, fit.w, "Weights $w$", **votes)
    cast = _tiles(right, fit.w, "Votes cast, $w_j x_j$", animated=True, **votes)
    figure.colorbar(weights, ax=right, label=f"← for {first}      weight      for {second} →")
    for j in np.flatnonzero(np.abs(fit.w) > reach / 4):
        sign = "+" if fit.w[j] > 0 else "−"
        middle.text(j % 8 + 0.5, j // 8 + 0.5, sign, ha="center", va="center")

    (changes,) = left.plot([], [], "o", color=SKY, markersize=6, animated=True)

    def draw(rank: int, drawing: Array) -> Readout:
        i = order[rank - 1]
        x = np.where(drawing.ravel() == images[i], images[i], drawing.ravel() >= 0.5)
        changed, score = np.flatnonzero(x != images[i]), float(x @ fit.w + fit.b)
        ink.set_array(x.reshape(8, 8))
        cast.set_array((x * fit.w).reshape(8, 8))
        changes.set_data(changed % 8 + 0.5, changed // 8 + 0.5)
        numbers: dict[str, float | str] = {"votes": score - fit.b, "+ bias": fit.b}
        numbers |= {"= score": score, f"P({second}) =": f"{sigmoid(score):.3f}"}
        guess = second if score >= 0 else first
        if len(changed):
            note = f"The model reads {guess}. Pixels that you changed (dotted): {len(changed)}."
            return Readout(numbers, note)
        note = f"The model reads {guess}, and the label is {labels[i]}."
        return Readout(numbers, note, alarm=bool(guess != labels[i]))

    rank = kit.int_slider("image, by score", 1, len(images), 1)
    sorted_images = images[order].reshape(-1, 8, 8)
    pad = kit.Paint(left, sorted_images[0], radius=0.9)
    rank.observe(lambda _: setattr(pad, "value", sorted_images[rank.value - 1]), "value")
    return Demo(figure, {"rank": rank, "drawing": pad}, draw, covered=[middle, right])


class _Band:
    """The shaded strip in which p is from 0.1 to 0.9, and its dashed edges."""

    def __init__(self, axes: Axes) -> None:
        self._axes = axes
        (self._shade,) = axes.fill([], [], color=GREY, alpha=0.25, linewidth=0, animated=True)
        self._edges = [axes.plot([], [], "--", color=INK, lw=1.2, animated=True)[0] for _ in "lr"]

    def show(self, w: Array, b: float) -> None:
        corners, _ = clip_polygon(half_plane(self._axes, w, b + SURE)[0], -w, SURE - b)
        self._shade.set_xy(corners)
        for edge, score in zip(self._edges, [-SURE, SURE], strict=True):
            edge.set_data(*half_plane(self._axes, w, b - score)[1].T)


def _doubt_note(z: Array, off_the_chart: bool) -> str:
    if (np.abs(z) < SURE).all():
        return "Every point is in the grey band of doubt, where p is from 0.1 to 0.9."
    note = "In doubt: in the grey band, where p is from 0.1 to 0.9."
    return note + " ‖w‖ is off the top of its chart." * off_the_chart


def runaway_weights(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """On separable data, only the penalty keeps the weights finite."""
    if not (given := given_data(X, y)):
        birds = datasets.load_penguins().query("species != 'Chinstrap'")
        names = {"flipper_length_mm": "flipper length", "bill_depth_mm": "bill depth"}
        given = birds[list(names)].rename(columns=names), birds["species"]
    figure, (plane, growth) = kit.panels(2, height=4, widths=[3, 2])
    figure.description = (
        "Left: two classes of points that you can edit, the fitted boundary, and a grey band "
        "where the probability is from 0.1 to 0.9. Right: the length of the weights against the "
        "penalty, with a dotted curve for the points as they began."
    )
    inputs, index, dots = _draw_standardised(plane, given[0], given[1], animated=True)
    boundary, band = Boundary(plane), _Band(plane)
    signs, lams = 2.0 * index - 1, np.geomspace(1e-8, 1, 17)
    lengths = np.hypot(*logistic_weights(inputs, signs, lams)[:, 1:].T)
    top = 1.5 * float(lengths.max()) or 1
    growth.plot(lams, lengths, ":", color=GREY)
    growth.set(xscale="log", xlabel="penalty λ", ylabel="length of the weights, ‖w‖")
    growth.set(xlim=(3e-9, 3), ylim=(-0.05 * top, 1.05 * top))
    growth.minorticks_off()
    (curve,) = growth.plot([], [], color=INK, animated=True)
    cursor = growth.axvline(1, color=GREY, linewidth=1, animated=True)
    dot = Trail(growth, RED)

    def compute(points: kit.PointSet) -> Array | None:
        """The length of the weights at each of `lams`, if there are two classes to tell apart."""
        if len(set(points.y)) < 2:
            return None
        return np.hypot(*logistic_weights(points.X, points.y, lams)[:, 1:].T)

    def draw(result: Array | None, points: kit.PointSet, lam: float) -> Readout:
        move_classes(dots, points.X, points.y)
        cursor.set_xdata([lam, lam])
        names = ["‖w‖", "log loss", "accuracy", "in doubt"]
        if result is None:
            boundary.show([0, 0], 0)
            band.show(np.zeros(2), 2 * SURE)
            curve.set_data([], [])
            dot.show(np.empty(0), np.empty(0))
            note = "A boundary needs a point of each class. Add one, or press Reset."
            return Readout(dict.fromkeys(names, "none"), note, alarm=True)
        weights = logistic_weights(points.X, points.y, np.array([lam]))[0]
        b, w = weights[0], weights[1:]
        length, z = float(np.linalg.norm(w)), points.X @ w + b
        boundary.show(w, b)
        band.show(w, b)
        curve.set_data(lams, result)
        dot.show(np.array([lam]), np.array([min(length, top)]))
        accuracy = f"{np.mean((z >= 0) == (points.y > 0)):.1%}"
        loss = float(np.logaddexp(0, -points.y * z).mean())
        values: list[float | str] = [length, loss, accuracy, int(np.sum(np.abs(z) < SURE))]
        return Readout(dict(zip(names, values, strict=True)), _doubt_note(z, length > top))

    classes = {str(artist.get_label()): sign for artist, sign in zip(dots, (-1, 1), strict=True)}
    controls = {
        "lam": kit.log_slider("penalty λ", 1e-8, 1, 0.01, per_decade=5),
        "points": kit.Points(plane, inputs, signs, classes, most=len(signs) + 100),
    }
    drag = kit.Click(growth, "the penalty", "lam", 0.9 * top, hint="Drag along the chart to set λ.")
    return Demo(figure, controls, draw, compute, touch=[drag])
