"""A demo with every gesture that no lecture of its own is needed for."""

import numpy as np

from helpers.demos import kit
from helpers.demos.projection import CORNERS, Camera


def playground(covered=False):
    figure, (plane, grid, space) = kit.panels(3)
    plane.axis((0, 10, 0, 10))
    space.axis((-1, 1, -1, 1))
    (dots,) = plane.plot([], [], "o", animated=True)
    (corners,) = space.plot([], [], "o-", animated=True)
    ink = grid.pcolormesh(np.zeros((8, 8)), vmin=0, vmax=1, cmap="Greys", animated=True)

    def draw(points, pixels, azimuth, elevation):
        dots.set_data(*points.X.T)
        ink.set_array(pixels)
        corners.set_data(*Camera([(0, 1)] * 3, azimuth, elevation).project(CORNERS).T)
        numbers = {"points": len(points.y), "last x": f"{points.X[-1, 0]:.0f}"}
        return kit.Readout(numbers | {"inked": int(np.sum(pixels > 0.5)), "azimuth": azimuth})

    controls = {
        "points": kit.Points(plane, [[2, 2], [8, 8]], [-1, 1], {"no": -1, "yes": 1}, fewest=1),
        "pixels": kit.Paint(grid, np.zeros((8, 8))),
        "azimuth": kit.int_slider("azimuth", -180, 180, 0),
        "elevation": kit.int_slider("elevation", 0, 90, 20),
    }
    return kit.Demo(figure, controls, draw, touch=[kit.Turn(space)], covered=covered)
