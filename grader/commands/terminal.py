"""What the commands print. Text from students goes through here, so it stays text."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

MOST_LISTED = 12
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(text: str, style: str = "", error: bool = False) -> None:
    console = Console(stderr=error, markup=False, highlight=False, emoji=False, soft_wrap=True)
    console.print(_CONTROL.sub("?", text), style=style)


def listing(
    title: str, items: Sequence[str], style: str = "", most: int | None = MOST_LISTED
) -> None:
    if items:
        say(f"{title} ({len(items)}):", style)
        more = [f"and {len(items) - most} more"] if most and len(items) > most else []
        say("\n".join(f"  {item}" for item in [*items[:most], *more]))


def nearby(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


@contextmanager
def progress_bar(label: str, threaded: bool = True) -> Iterator[Callable[[int, int], None]]:
    """One that is not `threaded` moves only when it is told of progress."""
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    hidden = not Console().is_terminal
    with Progress(*columns, transient=True, auto_refresh=threaded, disable=hidden) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(
            task, completed=done, total=total, refresh=not threaded
        )
