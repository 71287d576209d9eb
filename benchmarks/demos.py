"""Kernel time and bytes for a frame of each demo, beside a full redraw of the same figure.

    python -m benchmarks.demos [lecture04]

The full redraw is what `interact` with inline matplotlib does on each move: draw every artist
and encode a PNG, here at the demo's own resolution. It is spared building and laying out the
figure, so the ratios are on the low side. Exits with 1 if a goal is missed.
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
from helpers.demos.kit.editors import Editor

GOAL, GOAL_KB = 4, 20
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


def measure(demo: Demo) -> list[float]:
    """Median ms to draw and to redraw in full; median and worst ms to fit; median kB a frame."""
    rng = random.Random(0)
    names = [name for name, control in demo.controls.items() if not isinstance(control, Editor)]
    drawing, redrawing, fitting, sizes = [], [], [], []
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
        sizes.append(len(demo.view.frame))
    seconds = [median(drawing), median(redrawing), median(fitting), max(fitting)]
    return [*(1e3 * time for time in seconds), median(sizes) / 1e3]


def main(prefix: str = "") -> int:
    header("Demo", "Draw, ms", "Full redraw, ms", "Ratio", "Fit, median ms", "Fit, worst ms", "kB")
    ratios, sizes = [], []
    for name, make in catalogue(prefix).items():
        if isinstance(demo := make(), Demo):
            draw, redraw, fit, worst, size = measure(demo)
            sizes.append(size)
            ratios.append(redraw / draw)
            row(name, *(f"{figure:.1f}" for figure in (draw, redraw, ratios[-1], fit, worst, size)))
    print(f"\nMedian ratio {median(ratios):.1f}, lowest {min(ratios):.1f}; the goal is {GOAL}.")
    print(f"Median frame {median(sizes):.1f} kB, largest {max(sizes):.1f}; the goal is {GOAL_KB}.")
    return int(min(ratios) < GOAL or median(sizes) >= GOAL_KB)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
