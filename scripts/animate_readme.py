"""Write the README's animation, from the frames of lecture 04's demo."""

import io
from pathlib import Path

from PIL import Image

from helpers.demos.lecture04 import learn_the_line

if __name__ == "__main__":
    demo = learn_the_line()
    steps = [*range(8), *range(8, demo.controls["step"].max + 1, 4)]
    stills = (io.BytesIO(demo.set(step=step).still()) for step in steps)
    frames = [Image.open(still).convert("RGB").reduce(2) for still in stills]
    # One palette for every frame, so that only what moves is stored.
    palette = frames[-1].quantize(128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        Path(__file__).parents[1] / "docs/gradient-descent.gif",
        save_all=True,
        append_images=rest,
        duration=[700, *[300] * 7, *[110] * (len(steps) - 9), 1500],
        loop=0,
    )
