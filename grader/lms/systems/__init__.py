"""One file for each system that work can come from. A new file here is found by itself."""

import inspect
import pkgutil
from importlib import import_module

from grader.lms.system import System


def all_systems() -> list[System]:
    """In order of precedence."""
    modules = [import_module(f"{__name__}.{file.name}") for file in pkgutil.iter_modules(__path__)]
    systems = [
        kind()
        for module in modules
        for _, kind in inspect.getmembers(module, inspect.isclass)
        if issubclass(kind, System) and kind.__module__ == module.__name__
    ]
    return sorted(systems, key=lambda system: system.precedence)
