import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from helpers.arrays import as_data, as_matrix, as_pair, as_vector


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series])
def test_any_sequence_becomes_floats(kind):
    assert_array_equal(as_vector(kind([3, 1, 2]), "y"), np.array([3.0, 1, 2]), strict=True)
    assert_array_equal(as_matrix(kind([3, 1, 2])), np.array([[3.0], [1], [2]]), strict=True)


def test_a_table_keeps_its_rows_and_booleans_count_as_numbers():
    table = pd.DataFrame({"km": [4.5, 9, 2], "rush": [True, False, True]})
    X, y = as_data(table, [10, 20, 30])
    assert_array_equal(X, np.array([[4.5, 1], [9, 0], [2, 1]]), strict=True)
    assert_array_equal(y, np.array([10.0, 20, 30]), strict=True)


def test_series_pair_up_by_position_whatever_their_labels():
    a, b = as_pair(pd.Series([1, 2], index=[5, 9]), pd.Series([10, 20], index=[9, 5]), "a", "b")
    assert list(b - a) == [9, 18]


def test_small_integers_cannot_overflow_afterwards():
    assert as_vector(np.array([200], dtype=np.uint8), "y")[0] ** 2 == 40_000


@pytest.mark.parametrize("convert", [as_vector, as_matrix])
@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ([], "is empty"),
        (np.zeros((0, 3)), "is empty"),
        ([1, np.nan], "holds NaN"),
        ([1, -np.inf], "holds NaN or infinity"),
        ([1, None], "holds NaN"),
        (["08:30", "08:50"], "must hold only numbers"),
        ([[1, 2], [3]], "must hold only numbers, in rows of equal length"),
        (7, "must have shape"),
        (np.ones((2, 2, 2)), "must have shape"),
    ],
)
def test_bad_values_are_refused_by_name(convert, values, complaint):
    with pytest.raises(ValueError, match=f"^times {complaint}"):
        convert(values, "times")


def test_a_column_is_not_a_vector_and_the_error_says_what_to_do():
    with pytest.raises(ValueError, match=re.escape("not (3, 1). Use .ravel()")):
        as_vector(np.ones((3, 1)), "y")


def test_lengths_must_match_even_where_numpy_would_broadcast():
    with pytest.raises(ValueError, match="y has 3 entries but y_hat has 1"):
        as_pair([1, 2, 3], [1], "y", "y_hat")
    with pytest.raises(ValueError, match="X has 2 rows but y has 3 entries"):
        as_data(np.ones((2, 3)), [1, 2, 3])
