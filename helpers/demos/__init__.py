"""Live demos and figures, one module per lecture, all built on `helpers.demos.kit`."""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from typing import Any


def catalogue(prefix: str = "") -> dict[str, Callable[..., Any]]:
    """Every demo and figure whose name, such as "lecture04.race", starts with `prefix`."""
    found: dict[str, Callable[..., Any]] = {}
    for info in pkgutil.iter_modules(__path__):
        if info.name.startswith("lecture") and info.name.startswith(prefix.partition(".")[0]):
            module = import_module(f"{__name__}.{info.name}")
            found |= {f"{info.name}.{name}": getattr(module, name) for name in module.__all__}
    return {name: make for name, make in found.items() if name.startswith(prefix)}
