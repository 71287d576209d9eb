"""The parts of IPython that a shell replaces, so that whatever a cell shows comes to it."""

import io
import sys
import traceback
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.events import EventManager

STUDENT_CELL = "<your cell"


class Compiler(CachingCompiler):
    label = "<cell"

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return f"{self.label} {number}>"


class Results(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.show(format_dict)  # type: ignore[union-attr]

    def finish_displayhook(self) -> None:
        pass


class Displays(DisplayPublisher):
    def publish(self, data: Any, *args: Any, **kwargs: Any) -> None:
        self.shell.show(data)

    def clear_output(self, wait: bool = False) -> None:
        pass


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, shell: Any, name: str) -> None:
        self._shell, self._name = shell, name

    def write(self, text: str) -> int:
        if text and self._name == "stderr" and not _called_by_student():
            self._shell.complained = True
        self._shell.say(self._name, text)
        return len(text)


def _called_by_student() -> bool:
    frames = traceback.walk_stack(sys._getframe())
    return any(frame.f_code.co_filename.startswith(STUDENT_CELL) for frame, _ in frames)


class Events(EventManager):
    """A figure is shown when its cell ends, and not after each of the cell's statements."""

    cell_goes_on = False

    def trigger(self, event: str, *args: Any, **kwargs: Any) -> None:
        if not (event == "post_execute" and self.cell_goes_on):
            super().trigger(event, *args, **kwargs)
