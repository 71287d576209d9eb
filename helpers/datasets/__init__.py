"""The course's data. `load_*` reads a bundled table; `simulate_*` draws one from a seed."""

from helpers.datasets.real import load_boston, load_flights
from helpers.datasets.simulated import simulate_grades

__all__ = ["load_boston", "load_flights", "simulate_grades"]
