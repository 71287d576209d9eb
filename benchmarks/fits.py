"""Each fit in `helpers` at 100 times its lecture's data size, beside scikit-learn.

    python -m benchmarks.fits

Real tables are repeated 100 times with a little noise. Both sides get one BLAS thread,
and the time is the process's CPU time at its best.
"""

from collections.abc import Callable, Iterator
from functools import partial
from time import process_time
from timeit import repeat
from typing import Any

import numpy as np
from scipy import stats
from sklearn import linear_model, pipeline, preprocessing
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.harness import header, row
from helpers import (
    datasets,
    features,
    inference,
    kernels,
    linear,
    logistic,
    regularised,
    scaling,
    softmax,
    svm,
)

TIMES = 100
Pair = tuple[str, Any, Any, Callable[[Any, Any], Any], Callable[[Any, Any], Any]]


def enlarged(table: Any, target: str) -> tuple[Any, Any]:
    X = scaling.fit_scaler(inputs := table.drop(columns=target)).transform(inputs)
    X = np.tile(X, (TIMES, 1))
    return X + np.random.default_rng(0).normal(0, 0.05, X.shape), np.tile(table[target], TIMES)


def p_values(X: Any, y: Any) -> Any:
    """scikit-learn's fit, with the R², standard errors and p-values that it leaves out."""
    model = linear_model.LinearRegression().fit(X, y)
    r, design = y - model.predict(X), np.column_stack([np.ones(len(y)), X])
    df = len(y) - design.shape[1]
    se = np.sqrt(r @ r / df * np.linalg.inv(design.T @ design).diagonal())
    t = np.append(model.intercept_, model.coef_) / se
    return 1 - r.var() / y.var(), 2 * stats.t.sf(np.abs(t), df)


def pairs() -> Iterator[Pair]:
    plain = linear_model.LinearRegression()
    grades = datasets.simulate_grades(40 * TIMES).to_numpy()
    yield (
        "fit_line",
        grades[:, 0],
        grades[:, 1],
        linear.fit_line,
        lambda x, y: plain.fit(x[:, None], y),
    )

    X, y = enlarged(datasets.load_boston(), "medv")
    yield "least_squares", linear.with_bias(X), y, linear.least_squares, plain.fit
    yield "fit_scaler", X, y, lambda X, y: scaling.fit_scaler(X), preprocessing.StandardScaler().fit
    yield "ridge", X, y, partial(regularised.ridge, lam=0.1), linear_model.Ridge(0.1 * len(y)).fit
    lasso = linear_model.Lasso(0.05, tol=1e-10)
    yield "lasso", X, y, partial(regularised.lasso, lam=0.1), lasso.fit

    curve = pipeline.make_pipeline(preprocessing.PolynomialFeatures(9), plain)
    sine = datasets.simulate_sine(30 * TIMES).to_numpy()
    fit = partial(features.fit_polynomial, degree=9)
    yield "fit_polynomial", sine[:, 0], sine[:, 1], fit, lambda x, y: curve.fit(x[:, None], y)
    yield "inference.fit", *enlarged(datasets.load_advertising(), "sales"), inference.fit, p_values

    for name, fit_classes, (X, y) in [
        (
            "fit_logistic",
            logistic.fit_logistic,
            enlarged(datasets.load_breast_cancer(), "diagnosis"),
        ),
        (
            "fit_softmax, penguins",
            softmax.fit_softmax,
            enlarged(datasets.load_penguins(), "species"),
        ),
        ("fit_softmax, digits", softmax.fit_softmax, enlarged(datasets.load_digits(), "digit")),
    ]:
        C = 1 / (2 * 0.01 * len(y))
        theirs = linear_model.LogisticRegression(C=C, solver="newton-cg", tol=1e-10)
        yield name, X, y, partial(fit_classes, lam=0.01), theirs.fit

    moons = datasets.simulate_shape("moons", 120 * TIMES, noise=0.25)
    X, y = moons[["x1", "x2"]].to_numpy(), moons["label"].to_numpy()
    yield "svm.fit, linear", X, y, svm.fit, SVC(kernel="linear", tol=1e-4).fit
    for gamma in (1, 10):
        ours = partial(svm.fit, kernel=partial(kernels.rbf, gamma=gamma))
        yield f"svm.fit, RBF, γ = {gamma}", X, y, ours, SVC(gamma=gamma, tol=1e-4).fit


def best_seconds(fit: Callable[[], Any]) -> float:
    (first,) = repeat(fit, timer=process_time, number=1, repeat=1)
    return min(repeat(fit, timer=process_time, number=1, repeat=2 if first > 1 else 15))


def main() -> None:
    header("Fit", "Rows", "Ours, ms", "scikit-learn, ms", "Ours ÷ theirs")
    with threadpool_limits(1):
        for name, X, y, *fits in pairs():
            ours, theirs = (1e3 * best_seconds(partial(fit, X, y)) for fit in fits)
            row(name, f"{len(y):,}", f"{ours:,.2f}", f"{theirs:,.2f}", f"{ours / theirs:.2f}")


if __name__ == "__main__":
    main()
