"""A program that runs the cells on its input, and writes a line of JSON for each one's pictures."""

import base64
import io
import json
import os
import sys
from pathlib import Path
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import publish_display_data
from IPython.utils.capture import capture_output
from traitlets.config import Config


class _Shell(InteractiveShell):
    def enable_gui(self, gui: Any = None) -> None:
        """`%matplotlib` asks for an event loop, and there is no window to need one."""


class _Results(DisplayHook):
    """A cell's last expression is one more thing that it displays."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        publish_display_data(format_dict)


def _compact(png: bytes | str) -> str:
    """A plot looks the same in 256 colours, and every student's page carries it."""
    from PIL import Image

    picture = Image.open(io.BytesIO(base64.b64decode(png) if isinstance(png, str) else png))
    saved = io.BytesIO()
    picture.convert("RGBA").quantize().save(saved, "PNG")
    return base64.b64encode(saved.getvalue()).decode()


def main() -> None:
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    sys.path.insert(0, str(Path.cwd()))
    config = Config({"HistoryManager": {"enabled": False}})
    shell = _Shell.instance(config=config, ipython_dir=str(Path.cwd()), displayhook_class=_Results)
    with Path(sys.argv[1]).open("w", buffering=1) as drawn:
        for name, source in json.load(sys.stdin):
            with capture_output() as captured:
                result = shell.run_cell(source, store_history=True)
            bundles = [dict(output.data) for output in captured.outputs]
            for bundle in bundles:
                if "image/png" in bundle:
                    bundle["image/png"] = _compact(bundle["image/png"])
            outputs = [{"output_type": "display_data", "data": bundle} for bundle in bundles]
            if result.success:
                print(json.dumps([name, outputs], default=_as_text), file=drawn)


def _as_text(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else ""


if __name__ == "__main__":
    main()
