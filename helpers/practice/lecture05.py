"""Lecture 05's "Your turn" checks."""

import numpy as np

from helpers.checks import Practice
from helpers.linear import least_squares, mse_gradient, with_bias
from helpers.scaling import fit_scaler

__all__ = ["gradient", "normal_weights", "predict", "standardise"]

_TWO = np.array([[0.0, 8.0], [2.0, 6.0], [10.0, 5.0], [4.0, 7.0]])
_THREE = np.array([[1.0, 30, -2], [3, 10, 0], [4, 50, 1], [0, 20, 5], [7, 60, 2]])
_Y_TWO, _Y_THREE = np.array([40.0, 24, 9, 26]), np.array([3.0, -1, 8, 2, 5])

predict = Practice(
    solution=lambda features, w: with_bias(features) @ w,
    cases=[(_TWO, np.array([-5.0, -0.5, 4.0])), (_THREE, np.array([2.0, 1.5, 0.1, -3.0]))],
    praise="The same line serves two features or two thousand.",
    mistakes={
        "The bias is missing. `w[0]` is added to every prediction.": (
            lambda features, w: features @ w[1:]
        ),
        "The ones belong in the first column, since the bias is the first weight.": (
            lambda features, w: features @ w[:-1] + w[-1]
        ),
        "`*` multiplies entry by entry and adds nothing up. The matrix product is `@`.": (
            lambda features, w: with_bias(features) * w
        ),
        "`w` has one more entry than `features` has columns. Add the column of ones.": (
            lambda features, w: features @ w
        ),
    },
)

gradient = Practice(
    solution=mse_gradient,
    cases=[
        (with_bias(_TWO), _Y_TWO, np.array([1.0, -0.5, 3.0])),
        (with_bias(_THREE), _Y_THREE, np.array([0.5, 1.0, 0.1, -1.0])),
    ],
    praise="It will drive both descents in the next demo.",
    mistakes={
        "The sign is flipped. With r = y − Xw, the formula starts with a minus.": (
            lambda X, y, w: -mse_gradient(X, y, w)
        ),
        "Half the size: our MSE has no ½, so the 2 stays.": (
            lambda X, y, w: mse_gradient(X, y, w) / 2
        ),
        "That is the gradient of the sum of squares. Divide by the number of rows.": (
            lambda X, y, w: mse_gradient(X, y, w) * len(y)
        ),
        "n is the number of rows of X, not the number of weights.": (
            lambda X, y, w: mse_gradient(X, y, w) * len(y) / len(w)
        ),
    },
)

standardise = Practice(
    solution=lambda features: fit_scaler(features).transform(features),
    cases=[(_TWO,), (_THREE,)],
    praise="Every column now has mean 0 and standard deviation 1.",
    mistakes={
        "You used one mean and one spread for the whole table. Pass `axis=0` to get one for "
        "each column.": lambda features: (features - features.mean()) / features.std(),
        "You divided by the variance. Divide by its square root, the standard deviation.": (
            lambda features: (features - features.mean(axis=0)) / features.var(axis=0)
        ),
        "Division happens before subtraction. Put brackets round the difference.": (
            lambda features: features - features.mean(axis=0) / features.std(axis=0)
        ),
        "Nearly: that standard deviation divides by n − 1. Ours divides by n.": (
            lambda features: (features - features.mean(axis=0)) / features.std(axis=0, ddof=1)
        ),
    },
)

normal_weights = Practice(
    solution=least_squares,
    cases=[(with_bias(_TWO), _Y_TWO), (with_bias(_THREE), _Y_THREE)],
    praise="No rate, no steps and no stopping rule.",
    mistakes={
        "X is not square, so Xw = y cannot be solved as it stands. Multiply both sides by Xᵀ.": (
            lambda X, y: np.linalg.solve(X, y)
        ),
        "That fits each column alone and ignores how they overlap. Solve with the whole of XᵀX.": (
            lambda X, y: X.T @ y / np.sum(X**2, axis=0)
        ),
        "`/` divides entry by entry, which does not undo a matrix. Use `np.linalg.solve`.": (
            lambda X, y: (X.T @ y) / (X.T @ X)
        ),
    },
)
