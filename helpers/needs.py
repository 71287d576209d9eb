"""For a lone notebook: install the libraries that its kernel lacks, and upgrade none."""

import importlib
import re
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

PROJECT = "mlcourse-helpers"


def install_missing() -> None:
    # pip is asked about nothing else, as Colab's own libraries need not agree with each other.
    missing = _missing()
    if not missing:
        return
    print(f"Installing {', '.join(missing)} ...")
    with tempfile.TemporaryDirectory() as folder:
        pins = Path(folder, "pins.txt")
        pins.write_text(_pip("list", "--format=freeze").stdout)
        done = _pip("install", "--constraint", str(pins), *missing)
    if done.returncode:
        raise RuntimeError(f"Could not install them.\n{done.stdout[-1000:]}{done.stderr}")
    importlib.invalidate_caches()
    for line in _pip("check").stdout.splitlines():
        if line.replace("_", "-").startswith(PROJECT):
            print(f"⚠ {line} Some cells may fail until you change that.")


def _missing() -> list[str]:
    needs = metadata.requires(PROJECT) if _is_installed(PROJECT) else None
    return [need for need in needs or [] if ";" not in need and not _is_installed(need)]


def _is_installed(need: str) -> bool:
    return any(metadata.distributions(name=re.split(r"[^\w.-]", need)[0]))


def _pip(*words: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", *words]
    return subprocess.run(command, capture_output=True, text=True, errors="replace")
