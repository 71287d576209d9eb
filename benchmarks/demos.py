"""Kernel time per frame of each demo, beside a full redraw of the same figure.

    python -m benchmarks.demos [lecture04]

The full redraw is what `interact` with inline matplotlib does on each move: draw every artist
and encode a PNG, here at the demo's own resolution. It is spared building and laying out the
figure, so the ratios are on the low side. Exits with 1 if a demo misses the goal.
"""

import io
import random
import sys
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.harness import header, row
from helpers.demos import catalogue
from helpers.demos.kit import Demo

GOAL = 4
FRAMES = 24


def another_value(control: Any, rng: random.Random) -> Any:
    if hasattr(control, "options"):
        values = [option[1] if isinstance(option, tuple) else option for option in control.options]
        return rng.choice([value for value in values if value != control.value])
    if isinstance(control.value, bool):
        return not control.value
    return control.min + control.step * rng.randint(
        0, round((control.max - control.min) / control.step)
    )


def measure(demo: Demo) -> tuple[float, float, float, float]:
    """Median ms to draw and to redraw in full; then median and worst ms to fit."""
    rng = random.Random(0)
    names = list(demo.controls)
    drawing, redrawing, fitting = [], [], []
    for frame in range(FRAMES):
        name = names[frame % len(names)]
        value = another_value(demo.controls[name], rng)
        started = perf_counter()
        demo.set(**{name: value})
        drawn = perf_counter()
        demo.figure.savefig(io.BytesIO(), format="png", dpi=demo.figure.dpi)
        redrawing.append(perf_counter() - drawn)
        drawing.append(drawn - started - demo.compute_seconds)
        fitting.append(demo.compute_seconds)
    return 1e3 * median(drawing), 1e3 * median(redrawing), 1e3 * median(fitting), 1e3 * max(fitting)


def main(prefix: str = "") -> int:
    header("Demo", "Draw, ms", "Full redraw, ms", "Ratio", "Fit, median ms", "Fit, worst ms")
    ratios = []
    for name, make in catalogue(prefix).items():
        if isinstance(demo := make(), Demo):
            draw, redraw, fit, worst = measure(demo)
            ratios.append(redraw / draw)
            row(name, *(f"{figure:.1f}" for figure in (draw, redraw, ratios[-1], fit, worst)))
    print(f"\nMedian ratio {median(ratios):.1f}, lowest {min(ratios):.1f}; the goal is {GOAL}.")
    return int(min(ratios) < GOAL)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
