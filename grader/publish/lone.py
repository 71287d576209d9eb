"""Notebooks that work alone, in Colab or any other kernel that has none of the course's files."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote

from grader.model.delivery import set_up_source, web_link
from grader.model.submission import joined
from helpers.lone import OUTLINE, pack

# From a relative link's target, as the notebook spells it, to its address. None leaves it be.
Link = Callable[[str], str | None]
# Code is matched only so that it is passed over.
_CODE_OR_LINK = re.compile(r'```.*?```|`[^`\n]*`|\]\((?![a-zA-Z]+:|#)([^\s()"]+)\)', re.DOTALL)


def lone_notebook(notebook: bytes, wheel: str, link: Link, files: Mapping[str, bytes]) -> bytes:
    """`notebook` with a first cell that installs from the address `wheel`, and carries `files`.

    The files are compressed, so check them for leaks beforehand.
    """
    lone = json.loads(notebook)
    for cell in lone["cells"]:
        if cell["cell_type"] == "markdown":
            _link_to_the_web(cell, link)
    set_up: dict[str, Any] = {
        "cell_type": "code",
        "metadata": {"cellView": "form", "jupyter": {"source_hidden": True}},
        "source": set_up_source(_spelt(wheel), pack({**files, OUTLINE: _outline(lone)})),
        "outputs": [],
        "execution_count": None,
    }
    has_ids = lone["nbformat_minor"] >= 5
    lone["cells"].insert(0, set_up | ({"id": "mlcourse-set-up"} if has_ids else {}))
    return json.dumps(lone, indent=1).encode()


def _spelt(address: str) -> str:
    """With nothing in it that would end a markdown link or a string."""
    return quote(address, safe="%/:?#&=+@~,;{}[]$!*")


def _link_to_the_web(cell: dict[str, Any], link: Link) -> None:
    def linked(found: re.Match[str]) -> str:
        address = link(found[1]) if found[1] else None
        return web_link(_spelt(address), found[1]) if address else found[0]

    released = joined(cell["source"])
    cell["source"] = _CODE_OR_LINK.sub(linked, released)
    graded = cell["metadata"].get("nbgrader", {})
    if cell["source"] != released and "checksum" in graded:
        # Validate would call the cell changed. The grader puts the links back, and then needs it.
        cell["metadata"]["mlcourse"] = {"checksum": graded.pop("checksum")}


def _outline(notebook: dict[str, Any]) -> bytes:
    """The locked cells and the limits, for a kernel that cannot read its own notebook."""
    cells = [c for c in notebook["cells"] if c["metadata"].get("nbgrader", {}).get("locked")]
    # Of a question, only its heading is needed.
    first_lines = [
        c | {"source": c["source"].partition("\n")[0]} if c["cell_type"] == "markdown" else c
        for c in cells
    ]
    return json.dumps({"metadata": notebook["metadata"], "cells": first_lines}).encode()
