"""Still pictures for workshop 06."""

from collections.abc import Mapping, Sequence

import numpy as np

from helpers.demos import kit, sine
from helpers.demos.kit import BLUE, GREEN, INK, ORANGE
from helpers.features import fit_polynomial
from helpers.losses import mse


def predictions_and_errors(
    models: Mapping[str, Sequence[float]], truth: float, sigma: float
) -> kit.Picture:
    """Each model's predictions at one input, beside the three parts of its expected error."""
    figure, (dots, bars) = kit.panels(2, height=3.3)
    names, predictions = list(models), np.array(list(models.values()))
    for place, row in enumerate(predictions):
        (each,) = dots.plot(place + np.linspace(-0.15, 0.15, len(row)), row, "o", color=INK)
        average = dots.hlines(row.mean(), place - 0.25, place + 0.25, color=BLUE)
    line = dots.axhline(truth, color=GREEN, linestyle="--", linewidth=1.4)
    dots.legend([each, average, line], ["prediction", "average", "truth"], loc="upper left")
    dots.set_xticks(range(len(names)), names)
    dots.set(ylabel=r"prediction $\hat y$", xlim=(-0.6, len(names) - 0.5))
    parts = {
        "noise": (np.full(len(names), sigma**2), "#CCCCCC"),
        "bias²": ((truth - predictions.mean(axis=1)) ** 2, kit.SKY),
        "variance": (predictions.var(axis=1), ORANGE),
    }
    below = np.zeros(len(names))
    for name, (sizes, colour) in parts.items():
        labels = [f"{name} {size:g}" if size else "" for size in sizes]
        bars.bar_label(
            bars.bar(names, sizes, bottom=below, color=colour),
            labels,
            label_type="center",
            fontsize=10,
        )
        below = below + sizes
    bars.set_ylabel("expected squared error")
    figure.description = (
        "The simple model's predictions lie close together, below the truth. The flexible model's "
        "are centred on the truth, but far apart, and its expected error is the larger."
    )
    return figure


def left_out_lines(x: Sequence[float], y: Sequence[float]) -> kit.Picture:
    """A panel for each point, with the line fitted to the others."""
    figure, panels = kit.panels(len(x), height=3)
    for i, axes in enumerate(panels):
        seen = np.delete(x, i), np.delete(y, i)
        fitted = fit_polynomial(*seen, 1).predict(np.array(x))
        axes.plot(x, fitted, color=BLUE)
        axes.plot([x[i], x[i]], [fitted[i], y[i]], ":", color=ORANGE)
        axes.plot(*seen, "o", color=INK)
        axes.plot(x[i], y[i], "s", color=ORANGE, markersize=9)
        title = f"Residual {y[i] - fitted[i]:.3g}".replace("-", "−")
        axes.set(title=title, xlabel="$x$", ylabel="$y$", xticks=x, ylim=(0, 7.5))
    figure.description = "Three lines, each through two points. Each misses the point left out."
    return figure


def learning_curves() -> kit.Picture:
    """Training and validation MSE of degrees 1 and 7 on the sine, averaged over 100 samples."""
    sizes, (new_x, new_y) = [12, 16, 22, 30, 45, 65], sine.sample(1000, seed=99)

    def errors(n: int, degree: int, seed: int) -> tuple[float, float]:
        x = (np.arange(n) + 0.5) / n
        y = np.sin(2 * np.pi * x) + np.random.default_rng(seed).normal(0, sine.NOISE, n)
        fit = fit_polynomial(x, y, degree)
        return mse(y, fit.predict(x)), mse(new_y, fit.predict(new_x))

    figure, panels = kit.panels(2, height=3.3)
    for axes, degree in zip(panels, [1, 7], strict=True):
        means = np.mean([[errors(n, degree, seed) for n in sizes] for seed in range(100)], axis=0)
        axes.plot(sizes, means[:, 1], "s--", color=ORANGE, label="validation")
        axes.plot(sizes, means[:, 0], "o-", color=BLUE, label="training")
        axes.axhline(sine.NOISE**2, color=INK, linestyle=":", linewidth=1.4, label="noise $σ^2$")
        axes.set(title=f"Degree {degree}", xlabel="training rows (simulated)", ylabel="MSE")
        axes.set_ylim(0, 0.36)
    panels[1].legend()
    figure.description = (
        "At degree 1, both errors stay far above the noise. At degree 7, training error rises "
        "towards the noise, and validation error falls towards it."
    )
    return figure
