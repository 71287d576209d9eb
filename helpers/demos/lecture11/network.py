"""What a hidden layer adds to softmax."""

from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes

from helpers.datasets import simulate_shape
from helpers.demos import kit
from helpers.demos.classes import Boundary, half_plane, scatter_classes
from helpers.demos.kit import GREY, INK
from helpers.logistic import sigmoid
from helpers.softmax import fit_softmax

HIDDEN_W, HIDDEN_B = np.array([[3, -3], [3, -3]]), -2


def _draw_wiring(axes: Axes) -> None:
    layers = [[(depth, 1), (depth, 0)] for depth in range(3)]
    for before, after in pairwise(layers):
        for start, end in product(before, after):
            arrow = {"arrowstyle": "-|>", "color": GREY, "shrinkA": 15, "shrinkB": 15}
            axes.annotate("", end, start, arrowprops=arrow)
    circle = {"boxstyle": "circle", "facecolor": "white", "edgecolor": INK}
    names = [("$x_1$", "$x_2$"), ("$h_1$", "$h_2$"), ("$p_0$", "$p_1$")]
    for layer, pair, role in zip(layers, names, ["inputs", "sigmoids", "softmax"], strict=True):
        for place, name in zip(layer, pair, strict=True):
            axes.text(*place, name, ha="center", va="center", fontsize=14, bbox=circle)
        axes.text(layer[0][0], -0.45, role, ha="center")
    axes.set(xlim=(-0.4, 2.4), ylim=(-0.6, 1.4))
    axes.set_axis_off()


def hidden_layer() -> kit.Picture:
    """Two sigmoid units move the simulated XOR points to where a line separates them."""
    points = simulate_shape("xor")
    X, y = points[["x1", "x2"]].to_numpy(), points["label"]
    H = sigmoid(X @ HIDDEN_W + HIDDEN_B)
    figure, (inputs, wiring, hidden) = kit.panels(3, height=3.3)
    figure.description = (
        "Left: four simulated clusters, with each class in two opposite corners. Middle: a "
        "network of two inputs, two sigmoid units and two softmax outputs. Right: the same points "
        "placed by the two units' outputs, where one line separates the classes."
    )
    names = ["class 0", "class 1"]
    scatter_classes(inputs, X, y, ("$x_1$ (simulated)", "$x_2$"), names)
    for w, name, side in zip(HIDDEN_W.T, ["$h_1$", "$h_2$"], [1, -1], strict=True):
        inputs.plot(*half_plane(inputs, w, HIDDEN_B)[1].T, "--", color=GREY, linewidth=1.6)
        inputs.text(0.22 * side, 0.22 * side, f"{name} = ½", rotation=-45, ha="center", va="center")
    _draw_wiring(wiring)
    scatter_classes(hidden, H, y, ("hidden unit $h_1$", "hidden unit $h_2$"), names)
    model = fit_softmax(H, y, lam=0.001)
    Boundary(hidden, animated=False).show(model.W[:, 1] - model.W[:, 0], model.b[1] - model.b[0])
    return figure
