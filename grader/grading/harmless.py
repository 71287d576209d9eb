"""Make what a student wrote or printed safe for the formgrader, which trusts a notebook."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from grader.markup.pictures import NotShown, picture_in
from grader.markup.renderer import Renderer
from grader.model.submission import joined

# The formgrader shows these as they are. Any other picture goes into HTML.
PICTURES = ("image/png", "image/jpeg")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\n]*")
_CUT = "\n[Output cut at the limit.]\n"


def pictures_in(bundle: Any) -> dict[str, str]:
    if not isinstance(bundle, Mapping):
        return {}
    found = {kind: joined(bundle[kind]) for kind in PICTURES if kind in bundle}
    return {kind: data for kind, data in found.items() if _BASE64.fullmatch(data)}


class OutputBudget:
    """Rebuilds the outputs that a shell reports, trusting neither their form nor their size."""

    def __init__(self, size: int) -> None:
        self._left, self._renderer = size, Renderer()

    def take(self, reported: Any) -> list[dict[str, Any]]:
        outputs: list[dict[str, Any]] = []
        for raw in reported if isinstance(reported, list) else []:
            if output := _rebuilt(raw, self._renderer):
                self._left -= 100 + sum(map(len, map(str, output.values())))
                if self._left < 0:
                    last = reported[-1]
                    errors = [_rebuilt(last, self._renderer)] if _is_error(last) else []
                    return [*outputs, printed(_CUT), *filter(None, errors)]
                outputs.append(output)
        return outputs


def printed(text: str, name: str = "stdout") -> dict[str, Any]:
    return {"output_type": "stream", "name": name, "text": text}


def failure(name: str, message: str, lines: list[str] | None = None) -> dict[str, Any]:
    traceback = lines or message.splitlines()
    return {"output_type": "error", "ename": name, "evalue": message, "traceback": traceback}


def _is_error(raw: Any) -> bool:
    return isinstance(raw, dict) and raw.get("output_type") == "error"


def _rebuilt(raw: Any, renderer: Renderer) -> dict[str, Any] | None:
    match raw:
        case {"output_type": "stream", "name": "stdout" | "stderr" as name, "text": str(text)}:
            return printed(joined(text), name)
        case {"ename": str(name), "evalue": str(message), "traceback": list(lines)}:
            shown = [joined(line)[:1000] for line in lines[:50]]
            return failure(joined(name[:100]), joined(message[:1000]), shown)
        case {"output_type": "display_data", "data": dict(bundle)}:
            data = pictures_in(bundle) | {"text/plain": joined(bundle.get("text/plain"))}
            if html := _as_html(bundle, renderer):
                data["text/html"] = html
            return {"output_type": "display_data", "data": data, "metadata": {}}
    return None


def _as_html(bundle: dict[str, Any], renderer: Renderer) -> str:
    """The form of an output that JupyterLab would pick, unless that is plain text, PNG or JPEG."""
    if "text/html" in bundle:
        return renderer.html(joined(bundle["text/html"]))
    if text := joined(bundle.get("text/markdown") or bundle.get("text/latex")):
        return renderer.markdown(text)
    with suppress(NotShown):
        if not bundle.keys() & PICTURES and (picture := picture_in(bundle)):
            return renderer.picture("that this cell drew", picture)
    return ""
