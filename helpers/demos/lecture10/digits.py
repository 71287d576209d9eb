"""A logistic model with a weight for each pixel."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import LinearSegmentedColormap

from helpers import datasets
from helpers.arrays import Array, ArrayLike, as_matrix
from helpers.demos import kit
from helpers.demos.given import given_data
from helpers.demos.kit import BLUE, GREY, ORANGE, SKY, Demo, Readout
from helpers.logistic import Logistic, fit_logistic, sigmoid

SHADES = LinearSegmentedColormap.from_list("weights", [BLUE, "white", ORANGE])


def _tiles(axes: Axes, values: Array, title: str, **style: Any) -> QuadMesh:
    axes.set(title=title, xticks=[], yticks=[], aspect="equal", xlim=(0, 8), ylim=(8, 0))
    axes.spines[:].set(visible=True, color=GREY)
    return axes.pcolormesh(values.reshape(8, 8), **style)


def read_a_digit(
    pixels: ArrayLike | None = None, y: ArrayLike | None = None, model: Logistic | None = None
) -> Demo:
    """Each inked pixel adds its weight to the score. `pixels` has 64 zeros and ones a row."""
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
        "weight for each pixel, and the weights of the inked pixels alone. Blue favours the "
        "first class and orange the second."
    )
    shades = {"cmap": SHADES, "vmin": -reach, "vmax": reach}
    ink = _tiles(left, fit.w, "Pixels $x$", cmap="Greys", vmin=0, vmax=1.2, animated=True)
    weights = _tiles(middle, fit.w, "Weights $w$", **shades)
    products = _tiles(right, fit.w, "Products $w_j x_j$", animated=True, **shades)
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
        products.set_array((x * fit.w).reshape(8, 8))
        changes.set_data(changed % 8 + 0.5, changed // 8 + 0.5)
        numbers: dict[str, float | str] = {"w·x": score - fit.b, "+ bias": fit.b}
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
