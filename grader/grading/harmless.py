"""Make what a student wrote or printed safe for the formgrader, which trusts a notebook."""

import re
from collections.abc import Mapping
from typing import Any

import nh3

from grader.model.submission import joined

PICTURES = ("image/png", "image/jpeg")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\n]*")
_CUT = "\n[Output cut at the limit.]\n"


def harmless_markdown(text: str) -> str:
    """A space stops a tag from being one, or a link from running script. Maths ignores it."""
    text = re.sub(r"<(?=[A-Za-z/!?])", "< ", text)
    return re.sub(r"\](?=[(:])(?!\((?:https?://|attachment:))", "] ", text)


def pictures_in(bundle: Any) -> dict[str, str]:
    if not isinstance(bundle, Mapping):
        return {}
    found = {kind: joined(bundle[kind]) for kind in PICTURES if kind in bundle}
    return {kind: data for kind, data in found.items() if _BASE64.fullmatch(data)}


class OutputBudget:
    """Rebuilds the outputs that a shell reports, trusting neither their form nor their size."""

    def __init__(self, size: int) -> None:
        self._left = size

    def take(self, reported: Any) -> list[dict[str, Any]]:
        outputs: list[dict[str, Any]] = []
        for raw in reported if isinstance(reported, list) else []:
            if output := _rebuilt(raw):
                self._left -= 100 + sum(map(len, map(str, output.values())))
                if self._left < 0:
                    errors = [_rebuilt(reported[-1])] if _is_error(reported[-1]) else []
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


def _rebuilt(raw: Any) -> dict[str, Any] | None:
    match raw:
        case {"output_type": "stream", "name": "stdout" | "stderr" as name, "text": str(text)}:
            return printed(joined(text), name)
        case {"ename": str(name), "evalue": str(message), "traceback": list(lines)}:
            shown = [joined(line)[:1000] for line in lines[:50]]
            return failure(joined(name[:100]), joined(message[:1000]), shown)
        case {"output_type": "display_data", "data": dict(bundle)}:
            data = pictures_in(bundle) | {"text/plain": joined(bundle.get("text/plain"))}
            if "text/html" in bundle:
                data["text/html"] = nh3.clean(joined(bundle["text/html"]))
            return {"output_type": "display_data", "data": data, "metadata": {}}
    return None
