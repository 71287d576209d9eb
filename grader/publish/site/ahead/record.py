"""Have a kernel show each demo as a reel and two stills, and note which files it has read."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output
from ipywidgets import Widget

import helpers
from grader.publish.site.ahead.dials import Dial, dials_of
from grader.publish.site.ahead.gestures import drags_of, within_reach
from grader.publish.site.ahead.reel import Reel, film_of
from grader.publish.site.assets import DEMO, Assets
from helpers.demos.kit import Demo
from helpers.demos.kit.touch import Gesture
from helpers.demos.kit.view import with_covers


class Recorder:
    """Set `numbers` before each cell, to those that the prose around it names."""

    def __init__(self, folder: str, root: str) -> None:
        self.numbers: Sequence[float] = ()
        self._assets, self._root = Assets(Path(folder)), Path(root)
        self._opened: set[Any] = set()
        sys.addaudithook(self._note_opening)
        shell: Any = get_ipython()
        shell.display_formatter.ipython_display_formatter.for_type(Demo, self._show)

    def print_files_read(self) -> None:
        """As JSON: the course's own modules and data on which the outputs depend."""
        modules = [
            getattr(module, "__dict__", {}).get("__file__") for module in sys.modules.values()
        ]
        names = [name for name in [*modules, *self._opened] if isinstance(name, str | Path)]
        paths = {Path(name).resolve() for name in names}
        print(json.dumps(sorted(str(path) for path in paths if self._is_ours(path))))

    def _is_ours(self, path: Path) -> bool:
        code = [Path(helpers.__file__).resolve().parent, Path(__file__).resolve().parents[1]]
        others = [Path(sys.prefix).resolve(), self._assets.folder]
        in_course = path.is_relative_to(self._root) and not any(map(path.is_relative_to, others))
        is_source = path.is_file() and path.suffix != ".pyc"
        return is_source and (in_course or any(map(path.is_relative_to, code)))

    def _note_opening(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._opened.add(arguments[0])

    def _show(self, demo: Demo) -> None:
        # Whatever a frame prints would be repeated thousands of times.
        with capture_output():
            shown = recorded(demo, self.numbers, self._assets)
        display({DEMO: shown}, raw=True)


def recorded(demo: Demo, numbers: Sequence[float], assets: Assets) -> dict[str, Any]:
    """Save the demo's reel and stills, and describe it for templates/demo.html."""
    _disconnect(demo)
    dials = [within_reach(demo, dial) for dial in dials_of(demo)]
    covers = json.loads(demo.view.frame)["covers"]
    start = {dial.name: dial.values[dial.start] for dial in dials}
    still = assets.picture(with_covers(demo.still(), covers))
    demo.reveal()
    drags = list(drags_of(demo, dials))
    controls = [_described(demo, dial, dials, start) for dial in dials]
    reel = Reel(demo, dials, drags)
    reel.fill(numbers)
    # Paper cannot play, so it shows how the animation ends.
    demo.set(**start).set(**{d.name: d.values[-1] for d in dials if d.kind == "player"})
    paper, readout = assets.picture(demo.still()), demo.readout.html()
    demo.set(**start)
    followed = [demo.gestures[drag.grip] for drag in drags]
    return {
        "reel": reel.saved(assets, controls, covers),
        "controls": [{k: v for k, v in control.items() if k != "film"} for control in controls],
        "still": still._asdict(),
        "paper": paper._asdict(),
        "paper_readout": readout,
        "alt": demo.figure.alt_text(),
        "hint": " ".join(filter(None, (gesture.hint for gesture in followed))),
        "needs_python": _left_out(demo, dials, followed),
    }


def _left_out(demo: Demo, dials: Sequence[Dial], followed: Sequence[Gesture]) -> list[str]:
    """What only a notebook can change, such as "the points"."""
    names = {dial.name for dial in dials}
    others = [c for name, c in demo.controls.items() if name not in names]
    labels = [getattr(c, "description", "") for c in others if not isinstance(c, Gesture)]
    labels += [gesture.label for gesture in demo.gestures if gesture not in followed]
    return [label or "a control" for label in dict.fromkeys(labels)]


def _disconnect(demo: Demo) -> None:
    """No browser is listening, and a message for each move would double a frame's cost."""
    for widget in (demo.view, *demo.controls.values()):
        if isinstance(widget, Widget):
            widget.close()


def _described(
    demo: Demo, dial: Dial, dials: Sequence[Dial], start: dict[str, Any]
) -> dict[str, Any]:
    control = demo.controls[dial.name]
    return {
        "name": dial.name,
        "kind": dial.kind,
        "label": dial.label,
        "start": dial.start,
        "last": dial.last,
        "texts": [] if dial.kind == "hidden" else list(dial.texts),
        "film": film_of(control) if dial.kind == "player" else [],
        "skips": _skips_to_the_end(demo, dial, dials, start),
    }


def _skips_to_the_end(demo: Demo, dial: Dial, dials: Sequence[Dial], start: dict[str, Any]) -> bool:
    """Whether moving this dial sends a player from step 0 to its end."""
    players = [other.name for other in dials if other.kind == "player"]
    if not players or dial.kind == "player":
        return False
    demo.set(**dict.fromkeys(players, 0))
    demo.controls[dial.name].value = dial.values[dial.start - 1 if dial.start else -1]
    skipped = any(demo.controls[name].value for name in players)
    demo.set(**start).set(**start)
    return skipped
