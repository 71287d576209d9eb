"""The data that a student may pass to a demo in place of its own."""

from helpers.arrays import ArrayLike


def given_data(X: ArrayLike | None, y: ArrayLike | None) -> tuple[ArrayLike, ArrayLike] | None:
    """The inputs and targets passed to a demo, or None if it should use its own."""
    if X is None and y is None:
        return None
    if X is None or y is None:
        raise ValueError("Pass both the inputs and their targets, or neither.")
    return X, y
