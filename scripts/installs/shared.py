"""What the checks have in common."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]


def run(*command: object, **options: Any) -> str:
    """Its output. A command that fails ends the check."""
    words = list(map(str, command))
    done = subprocess.run(
        words, input="", capture_output=True, encoding="utf-8", errors="replace", **options
    )
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout


def environment(folder: Path, version: str, *wanted: object) -> Path:
    """Make it with uv, unless it is there, and install into it. Returns its Python."""
    uv = [sys.executable, "-m", "uv"]
    if not folder.exists():
        run(*uv, "venv", "--seed", "--python", version, folder)
    run(*uv, "pip", "install", "--python", folder, *wanted)
    return folder / "bin/python"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(server: subprocess.Popen[bytes], port: int) -> None:
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.5)
    sys.exit(f"The server stopped while starting: {server.args!r}")


def notebooks(folder: Path, named: list[str]) -> list[Path]:
    """Those whose path holds one of `named`, or else all."""
    found = [p for p in sorted(folder.rglob("*.ipynb")) if ".ipynb_checkpoints" not in p.parts]
    return [p for p in found if any(n in str(p.relative_to(folder)) for n in named or [""])]


def report(results: Iterable[tuple[str, list[str]]]) -> None:
    """Print each thing's faults as they come, and exit with 1 if any had one."""
    faulty, count = 0, 0
    for count, (name, faults) in enumerate(results, 1):  # noqa: B007
        print("✗" if faults else "✓", name, *(f"\n    {fault}" for fault in faults), flush=True)
        faulty += bool(faults)
    print(f"{count - faulty} of {count} passed.")
    sys.exit(bool(faulty) or not count)
