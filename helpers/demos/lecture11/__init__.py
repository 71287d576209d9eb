"""Lecture 11: softmax, from three scores to ten digits."""

from helpers.demos.lecture11.digits import draw_a_digit, templates
from helpers.demos.lecture11.network import hidden_layer
from helpers.demos.lecture11.penguins import learn_the_species, one_versus_rest
from helpers.demos.lecture11.scores import honest_forecast, temperature

__all__ = [
    "draw_a_digit",
    "hidden_layer",
    "honest_forecast",
    "learn_the_species",
    "one_versus_rest",
    "temperature",
    "templates",
]
