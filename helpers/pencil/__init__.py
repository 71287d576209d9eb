"""Problems to work on paper. Each is a function of a seed, and serves workshops and exams alike.

In a notebook, a cell that ends with a problem's name shows it, with boxes for the answers.
"""

import pkgutil
from importlib import import_module

from helpers.pencil.generator import Generator


def catalogue() -> dict[str, Generator]:
    """Every problem by its name, such as "workshop03.best_line", in the order of the course."""
    modules = [
        import_module(f"{__name__}.{info.name}")
        for info in pkgutil.iter_modules(__path__)
        if info.name.startswith(("primer", "workshop"))
    ]
    found = (value for module in modules for value in vars(module).values())
    return {each.name: each for each in found if isinstance(each, Generator)}
