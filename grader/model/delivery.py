"""What is added to a notebook on its way to a student, and so is none of their work."""

import json
import re

from helpers.handout.notice import NOTICE

# The first cell of a lone notebook. Colab shows only its title, and JupyterLab its first line.
_SET_UP = """\
# @title Set-up: run this cell first. It installs the course's code, if that is missing.
import importlib.util
import subprocess
import sys

if not importlib.util.find_spec("helpers"):
    wheel = <wheel>
    install = [sys.executable, "-m", "pip", "install", "--no-deps", wheel]
    done = subprocess.run(install, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RuntimeError(f"Could not install {wheel}\\n{done.stderr}")
    importlib.invalidate_caches()

from helpers import lone, needs

needs.install_missing()
lone.unpack(<packed>)"""
_ANY_SET_UP = re.compile(re.sub("<wheel>|<packed>", '"[^"\\\\n]*"', re.escape(_SET_UP)))
_WEB_LINK = re.compile(r'\]\([^\s()]{1,2000} "In a course folder: ([^\s"()]{1,2000})"\)')


def set_up_source(wheel: str, packed: str) -> str:
    return _SET_UP.replace("<packed>", json.dumps(packed)).replace("<wheel>", json.dumps(wheel))


def web_link(address: str, target: str) -> str:
    """The end of a markdown link to `address`. Its title keeps the relative target."""
    return f']({address} "In a course folder: {target}")'


def as_released(source: str) -> str:
    """A cell's source without the set-up or a notice of corrections, and with relative links."""
    return _WEB_LINK.sub(r"](\1)", NOTICE.sub("", _ANY_SET_UP.sub("", source)))
