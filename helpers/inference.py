"""How far to trust a least-squares fit: a thin layer over statsmodels.

Each function adds the bias itself, and puts it first among the weights. All of them assume
independent, normal errors with one common spread.
"""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.arrays import Array, ArrayLike, as_data, as_matrix, as_rows, as_vector
from helpers.linear import with_bias
from helpers.settings import require_share


@dataclass(frozen=True)
class Fit:
    """`w`, `se` and `p` have an entry for each weight. `df` is n − d − 1."""

    w: Array
    se: Array
    p: Array
    y_hat: Array
    residuals: Array
    df: int
    rse: float
    r_squared: float


@dataclass(frozen=True)
class Forecast:
    """A row (low, high) per input: `confidence` for the mean y there, `prediction` for one y."""

    y_hat: Array
    confidence: Array
    prediction: Array


@dataclass(frozen=True)
class Anova:
    """F is the variance `between` groups over that `within` them, and `df` is (k − 1, n − k)."""

    between: float
    within: float
    f: float
    df: tuple[int, int]
    p: float


def _ols(X: ArrayLike, y: ArrayLike) -> Any:
    from statsmodels.regression.linear_model import OLS

    X, y = as_data(X, y)
    design = np.asfortranarray(with_bias(X))  # stored by columns, as statsmodels reads it
    n, weights = design.shape
    if n <= weights:
        raise ValueError(f"{n} examples cannot fit {weights} weights and measure the noise too.")
    if y.min() == y.max():
        raise ValueError("Every y is the same, so there is no variation to explain.")
    with warnings.catch_warnings(action="ignore"):
        ols = OLS(y, design, hasconst=True).fit()
        if not ols.condition_number < 1 / (n * np.finfo(float).eps):
            raise ValueError("A column of X is constant, or a combination of the others. Drop it.")
    return ols


def fit(X: ArrayLike, y: ArrayLike) -> Fit:
    """Least squares, with each weight's standard error and two-sided p-value against 0."""
    ols = _ols(X, y)
    return Fit(
        w=ols.params,
        se=ols.bse,
        p=ols.pvalues,
        y_hat=ols.fittedvalues,
        residuals=ols.resid,
        df=int(ols.df_resid),
        rse=float(np.sqrt(ols.scale)),
        r_squared=float(ols.rsquared),
    )


def forecast(X: ArrayLike, y: ArrayLike, X_new: ArrayLike, level: float = 0.95) -> Forecast:
    """Fit y to X, and give both kinds of interval at each row of `X_new`."""
    require_share(level=level)
    new = _ols(X, y).get_prediction(with_bias(as_rows(X_new, as_matrix(X).shape[1], "X_new")))
    confidence, prediction = new.conf_int(alpha=1 - level), new.conf_int(obs=True, alpha=1 - level)
    return Forecast(new.predicted_mean, confidence, prediction)


def anova(groups: Iterable[ArrayLike]) -> Anova:
    """Do the groups share one mean? It is a regression on 0/1 columns that mark the groups."""
    samples = [as_vector(group, "Each group") for group in groups]
    if len(samples) < 2:
        raise ValueError("Pass at least two groups to compare.")
    membership = np.repeat(np.eye(len(samples)), [len(sample) for sample in samples], axis=0)
    # The bias stands for the first group.
    ols = _ols(membership[:, 1:], np.concatenate(samples))
    between, within, df = ols.mse_model, ols.mse_resid, (int(ols.df_model), int(ols.df_resid))
    return Anova(float(between), float(within), float(between / within), df, float(ols.f_pvalue))
