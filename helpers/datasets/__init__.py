"""The course's data. `load_*` reads a bundled table; `simulate_*` draws one from a seed."""

from helpers.datasets.advertising import load_advertising
from helpers.datasets.real import (
    load_boston,
    load_breast_cancer,
    load_departures,
    load_digits,
    load_flights,
    load_penguins,
)
from helpers.datasets.simulated import (
    simulate_commutes,
    simulate_grades,
    simulate_shape,
    simulate_sine,
)

__all__ = [
    "load_advertising",
    "load_boston",
    "load_breast_cancer",
    "load_departures",
    "load_digits",
    "load_flights",
    "load_penguins",
    "simulate_commutes",
    "simulate_grades",
    "simulate_shape",
    "simulate_sine",
]
