import numpy as np
import pytest

from helpers.demos.given import given_data

X, Y = np.ones((3, 2)), np.zeros(3)


def test_data_is_handed_back_untouched():
    inputs, targets = given_data(X, Y)
    assert inputs is X
    assert targets is Y


def test_no_data_leaves_the_demo_to_use_its_own():
    assert given_data(None, None) is None


@pytest.mark.parametrize("half", [(X, None), (None, Y)])
def test_half_of_the_data_is_refused(half):
    with pytest.raises(ValueError, match="or neither"):
        given_data(*half)
