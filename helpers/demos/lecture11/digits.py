"""Ten columns of weights, each folded back into a picture, and a digit for them to read."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator

from helpers.arrays import Array, ArrayLike
from helpers.datasets import load_digits
from helpers.demos import kit
from helpers.demos.given import given_data
from helpers.demos.kit import BLUE, GREY, Demo, Readout
from helpers.labels import as_labelled
from helpers.linear import with_bias
from helpers.optimize import descend
from helpers.selection import split
from helpers.softmax import Softmax, fit_softmax, one_hot, softmax, softmax_gradient, softmax_loss
from helpers.update_rules import momentum

EPOCHS = 80


def _train(X: Array, Y: Array) -> Array:
    """The weights after each epoch of batch descent with momentum. Row 0 holds the biases."""
    centre = X.mean(axis=0)
    design = with_bias(X - centre)
    path = descend(
        lambda flat: softmax_loss(Y, design @ flat.reshape(65, 10)),
        lambda flat: softmax_gradient(design, Y, flat.reshape(65, 10)).ravel(),
        np.zeros(650),
        alpha=2,
        steps=EPOCHS,
        rule=momentum,
    ).path.reshape(-1, 65, 10)
    path[:, 0] -= centre @ path[:, 1:]
    return path


def _frame_tile(axes: Axes, title: str) -> None:
    axes.set(xticks=[], yticks=[], xlim=(0, 8), ylim=(8, 0), aspect="equal", title=title)
    axes.spines[:].set(visible=True, color=GREY)


def templates(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """The weights as they learn. X holds 8 by 8 images, row by row, and y ten classes."""
    if not (data := given_data(X, y)):
        digits = load_digits()
        data = digits.drop(columns="digit"), digits["digit"]
    images, classes, index = as_labelled(*data)
    if images.shape[1] != 64 or len(classes) != 10:
        raise ValueError(
            f"It needs 64 pixels and 10 classes, not {images.shape[1]}, {len(classes)}."
        )
    images = images / (np.abs(images).max() or 1)
    train, test = split(len(images), 0.25, seed=0)
    path = _train(images[train], one_hot(index)[train])
    held_out, truth = with_bias(images[test]), index[test]
    # Hardest first, so that the interesting images are easy to find.
    order = np.argsort(softmax(held_out @ path[-1])[np.arange(len(test)), truth])

    figure = kit.Picture(height=4.2)
    figure.description = (
        "Ten grids of 8 by 8 weights, one for each digit, red where ink counts in its favour and "
        "blue where it counts against. Beside them are a held-out image and a bar for the "
        "probability of each digit."
    )
    halves = figure.add_gridspec(1, 2, width_ratios=[3.1, 1])
    left, right = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
    cells = left.subplots(2, 5).ravel()
    picture, forecast = right.subplots(2, 1, height_ratios=[1.2, 1])
    blank = np.zeros((8, 8))
    tiles = [
        axes.pcolormesh(blank, cmap="RdBu_r", vmin=-1, vmax=1, animated=True) for axes in cells
    ]
    ink = picture.pcolormesh(blank, cmap="Greys", vmin=0, vmax=1, animated=True)
    for axes, title in zip([*cells, picture], [*classes, "Held-out image"], strict=True):
        _frame_tile(axes, str(title))
    key = left.colorbar(tiles[0], ax=cells, location="bottom", shrink=0.7, aspect=35)
    key.set_ticks([-1, 0, 1], labels=["−largest: against", "0", "+largest: in favour"])
    bars = forecast.bar([str(name) for name in classes], 0, color=BLUE, animated=True)
    forecast.set(ylim=(0, 1), xlabel="digit", ylabel="probability")
    forecast.yaxis.set_major_locator(MultipleLocator(0.5))

    def draw(view: str, image: int, epoch: int) -> Readout:
        weights, row = path[epoch], order[image - 1]
        pixels, P = held_out[row, 1:], softmax(held_out @ weights)
        shown = weights[1:].T * (1 if view == "weights" else pixels)
        largest = np.abs(shown).max()
        for tile, values, bar, p in zip(tiles, shown, bars, P[row], strict=True):
            tile.set_array(values / (largest or 1))
            bar.set_height(p)
        ink.set_array(pixels)
        tiles_show = "weight" if view == "weights" else "product"
        numbers = {
            f"largest {tiles_show}": f"{largest:.2f}",
            "this image is": str(classes[truth[row]]),
        }
        if epoch == 0:
            return Readout(numbers, "Every weight is 0, so each digit gets 0.1. Press Play.")
        numbers["read as"] = f"{classes[P[row].argmax()]} (p = {P[row].max():.2f})"
        numbers["held-out accuracy"] = f"{np.mean(P.argmax(axis=1) == truth):.1%}"
        return Readout(numbers, "The colours are rescaled on each frame. Image 1 is the hardest.")

    controls = {
        "view": kit.choice("show", ["weights", "weights × image"]),
        "image": kit.int_slider("image", 1, len(test), len(test) // 2),
        "epoch": kit.player(EPOCHS, "epoch"),
    }
    # At epoch 0 both views are blank, so a change of view goes to the end.
    player = controls["epoch"]
    controls["view"].observe(lambda _: setattr(player, "value", player.value or EPOCHS), "value")
    return Demo(figure, controls, draw)


def _digit_reader(images: Array, digit: Array) -> Softmax:
    train, _ = split(len(digit), 0.25, seed=0)
    return fit_softmax(images[train], digit[train], lam=1e-4)


def draw_a_digit(model: Softmax | None = None) -> Demo:
    """Draw, and watch the probabilities. `model` reads 64 pixels, each from 0 to 1."""
    digits = load_digits()
    images, digit = digits.drop(columns="digit").to_numpy() / 16, digits["digit"].to_numpy()
    reader = model or _digit_reader(images, digit)
    if len(reader.W) != 64:
        raise ValueError(f"The model must have a weight for 64 pixels, not {len(reader.W)}.")
    names, reach = [str(name) for name in reader.classes], 0.7 * np.abs(reader.W).max()

    figure, (page, evidence, forecast) = kit.panels(3, height=3.5, widths=[1, 1, 1.25])
    figure.description = (
        "Left: a grid of 8 by 8 pixels to draw on, which starts with a handwritten 3. Middle: the "
        "amount that each inked pixel adds to one digit's score. Right: a bar for the "
        "probability of each digit."
    )
    blank = np.zeros((8, 8))
    ink = page.pcolormesh(blank, cmap="Greys", vmin=0, vmax=1, animated=True)
    products = evidence.pcolormesh(blank, cmap="RdBu_r", vmin=-reach, vmax=reach, animated=True)
    _frame_tile(page, "Draw here")
    _frame_tile(evidence, "Red for, blue against")
    bars = forecast.bar(names, 0, color=BLUE, animated=True)
    forecast.set(ylim=(0, 1), xlabel="digit", ylabel="probability", title="Softmax")

    def draw(drawing: Array, votes_for: str) -> Readout:
        x = drawing.ravel()
        p = softmax(x @ reader.W + reader.b)
        first, second = np.argsort(-p)[:2]
        k = names.index(votes_for) if votes_for in names else first
        ink.set_array(drawing)
        products.set_array((x * reader.W[:, k]).reshape(8, 8))
        for bar, height in zip(bars, p, strict=True):
            bar.set_height(height)
        numbers = {
            "read as": f"{names[first]} (p = {p[first]:.2f})",
            "second choice": f"{names[second]} (p = {p[second]:.2f})",
            f"score for {names[k]}:": f"{x @ reader.W[:, k] + reader.b[k]:.1f}".replace("-", "−"),
        }
        if not x.any():
            return Readout(numbers, "The page is blank, so the scores are just the biases.")
        return Readout(numbers, f"The middle panel is the ink times the template for {names[k]}.")

    controls = {
        "votes_for": kit.choice("weights × image for", ["the winner", *names]),
        "drawing": kit.Paint(page, images[digit == 3][0].reshape(8, 8), radius=1.1),
    }
    return Demo(figure, controls, draw)
