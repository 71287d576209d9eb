"""Start Voila on a one-cell notebook that shows a lecture's demos."""

import json
import tempfile
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from grader.model.errors import CourseError
from helpers.lab import use_this_environment

# Voila's page asks a CDN for its icons. A lecture hall with no network would wait for ever.
OFFLINE = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"


def find_lecture(root: Path, number: str) -> Path:
    lectures = sorted((root / "course").glob("*.ipynb"))
    found = [path for path in lectures if number.zfill(2) in (path.stem, path.stem.split("_")[0])]
    if len(found) != 1:
        names = ", ".join(path.stem for path in lectures)
        raise CourseError(f"{number} does not name one lecture. There are {names}.")
    if b"**Predict.**" not in found[0].read_bytes():
        raise CourseError(f"{found[0].name} has no demo with a **Predict.** cell above it.")
    return found[0]


def serve(lecture: Path, options: Sequence[str]) -> None:
    use_this_environment()
    source = f"from grader.publish.slides import show\nshow({str(lecture)!r})"
    cell = {"cell_type": "code", "id": "a", "source": source, "metadata": {}, "outputs": []}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": [cell | {"execution_count": None}],
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }

    from traitlets.config import Config
    from voila.app import Voila

    class Presenter(Voila):
        def launch_browser(self) -> None:
            # Voila's own leaves the token out, and so opens on a login page.
            address = f"{self.connection_url}?token={self.identity_provider.token}"
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    settings = {"ip": "127.0.0.1", "auto_token": True}
    headers = {"tornado_settings": {"headers": {"Content-Security-Policy": OFFLINE}}}
    config = Config(Voila=settings | headers, VoilaConfiguration={"show_tracebacks": True})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, lecture.name)
        path.write_text(json.dumps(notebook))
        Presenter.launch_instance([str(path), *options], config=config)
