import tracemalloc
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from helpers import datasets, kernels, svm
from helpers.demos.lecture12 import bills
from helpers.scaling import fit_scaler

pytestmark = pytest.mark.filterwarnings("error")

KERNELS = {
    "linear": (kernels.linear, {"kernel": "linear"}),
    "polynomial": (
        partial(kernels.polynomial, degree=3, offset=0.5),
        {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 0.5},
    ),
    "rbf": (partial(kernels.rbf, gamma=0.7), {"kernel": "rbf", "gamma": 0.7}),
}
every_kernel = pytest.mark.parametrize("name", KERNELS)


def points(shape, noise=0.3, seed=0, n=61):
    table = datasets.simulate_shape(shape, n=n, noise=noise, seed=seed)
    return table[["x1", "x2"]].to_numpy(), table["label"].to_numpy()


def assert_same_as_svc(X, y, C, kernel, settings, X_new):
    ours, theirs = svm.fit(X, y, C, kernel), SVC(C=C, tol=1e-9, **settings).fit(X, y)
    order = np.argsort(theirs.support_)
    assert ours.support.tolist() == theirs.support_[order].tolist()
    # SVC keeps its kernel values in single precision.
    assert ours.u * ours.y == pytest.approx(theirs.dual_coef_[0, order], abs=1e-3 * C)
    assert ours.scores(X_new) == pytest.approx(theirs.decision_function(X_new), abs=1e-3)
    assert ours.predict(X_new).tolist() == theirs.predict(X_new).tolist()


@every_kernel
@pytest.mark.parametrize("C", [0.02, 0.7, 10])
@pytest.mark.parametrize("shape", ["blobs", "moons", "xor"])
def test_scores_and_support_vectors_agree_with_svc(name, C, shape):
    assert_same_as_svc(*points(shape), C, *KERNELS[name], points(shape, seed=1)[0])


@every_kernel
def test_agrees_with_svc_on_real_data_labelled_with_words(name):
    table = datasets.load_breast_cancer()
    y = table.pop("diagnosis")
    X = fit_scaler(table).transform(table) / 5
    assert_same_as_svc(X[::3], y[::3], 3, *KERNELS[name], X[1::3])


@every_kernel
def test_our_kernels_need_no_whole_gram_matrix(name):
    (X, y), (kernel, settings) = points("moons", noise=0.2, n=4000), KERNELS[name]
    theirs = SVC(C=2, tol=1e-6, **settings).fit(X, y)
    tracemalloc.start()
    ours = svm.fit(X, y, 2, kernel)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * len(X) ** 2 / 4
    assert ours.scores(X[:900]) == pytest.approx(theirs.decision_function(X[:900]), abs=5e-3)


@pytest.mark.parametrize("kernel", [kernels.linear, kernels.polynomial, kernels.rbf])
def test_a_kernel_of_your_own_gives_the_same_scores_as_ours(kernel):
    X, y = points("moons")
    own = svm.fit(X, y, 2, lambda A, B: kernel(A, B))
    assert own.scores(X) == pytest.approx(svm.fit(X, y, 2, kernel).scores(X), abs=1e-4)


@pytest.mark.parametrize("length", [36, 45, 49, 49.25, 50, 55])
def test_a_hard_margin_is_solved_as_the_street_narrows_and_closes(length):
    X, y, _, _ = bills("Gentoo")
    X, y, C = np.vstack([X, [length, 16.5]]), np.append(y, -1), 1e6
    model = svm.fit(X, y, C)
    half_norm, slack = model.w @ model.w / 2, np.maximum(0, 1 - y * model.scores(X) - 1e-3)
    assert half_norm + C * slack.sum() == pytest.approx(model.u.sum() - half_norm, rel=2e-3)
    assert (model.u.max() == C) == (length >= 50)


@pytest.mark.parametrize("gamma", [0.7, 300])
@pytest.mark.parametrize("positives", [1, 250])
def test_sorted_and_lopsided_classes_agree_with_svc(gamma, positives):
    X, y = points("moons", n=500)
    X, y = np.r_[X[y == 0], X[y == 0], X[y == 1][:positives]], [0] * 500 + [1] * positives
    ours = svm.fit(X, y, 3, partial(kernels.rbf, gamma=gamma))
    theirs = SVC(C=3, gamma=gamma, tol=1e-6).fit(X, y)
    assert ours.scores(X) == pytest.approx(theirs.decision_function(X), abs=5e-3)


@every_kernel
@given(seed=st.integers(0, 10**6), n=st.integers(2, 30), log_c=st.floats(-3, 3))
def test_primal_and_dual_meet_even_on_a_lattice_full_of_ties(name, seed, n, log_c):
    rng, C, kernel = np.random.default_rng(seed), 10**log_c, KERNELS[name][0]
    X, y = rng.integers(-2, 3, (n, 2)), np.r_[-1, 1, rng.choice([-1, 1], n - 2)]
    model = svm.fit(X, y, C, kernel)
    signed = model.u * model.y
    half_norm = signed @ kernel(model.vectors, model.vectors) @ signed / 2
    slack = np.maximum(0, 1 - y * model.scores(X))
    assert model.u.min() > 0 and model.u.max() <= C
    assert half_norm + C * slack.sum() == pytest.approx(
        model.u.sum() - half_norm, rel=1e-5, abs=1e-6 * C * n
    )


@pytest.mark.parametrize("C", [10, 1e6, 1e300])
def test_separable_data_gets_the_widest_street(C):
    model = svm.fit([[0, 1], [1, 1], [4, 5], [6, 9]], ["no", "no", "yes", "yes"], C)
    assert model.support.tolist() == [1, 2]
    assert 2 / np.linalg.norm(model.w) == pytest.approx(5)
    assert model.scores([[1, 1], [4, 5]]) == pytest.approx([-1, 1])


@every_kernel
def test_doubling_every_row_is_doubling_c(name):
    (X, y), kernel = points("moons"), KERNELS[name][0]
    twice, once = svm.fit(np.r_[X, X], np.r_[y, y], 2, kernel), svm.fit(X, y, 4, kernel)
    assert twice.scores(X) == pytest.approx(once.scores(X), abs=1e-5)
    assert set(twice.support % len(X)) == set(once.support)


@every_kernel
def test_equal_points_with_opposite_labels_cancel(name):
    X, y = points("moons")
    model = svm.fit(np.r_[X, X], np.r_[y, 1 - y], 2, KERNELS[name][0])
    assert model.u.tolist() == [2] * 2 * len(X)
    assert model.scores(X) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_useless_inputs_are_solved_though_most_examples_tie_on_an_edge(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(140, 2)), rng.choice([-1, 1], 140, p=[0.35, 0.65])
    theirs = SVC(kernel="poly", degree=2, gamma=1, coef0=1, tol=1e-5).fit(X, y)
    ours = svm.fit(X, y, kernel=kernels.polynomial)
    assert ours.scores(X) == pytest.approx(theirs.decision_function(X), abs=5e-3)


@pytest.mark.parametrize("value", [0, 3])
def test_inputs_that_say_nothing_give_the_commoner_class(value):
    assert svm.fit([value] * 5, list("abbab")).predict([value]).tolist() == ["b"]


@pytest.mark.parametrize("scale", [1e4, 1e12])
def test_huge_separable_inputs_give_the_same_street(scale):
    X, y = points("blobs", noise=0.1)
    huge, plain = svm.fit(X * scale, y), svm.fit(X, y, C=1e4)
    assert huge.support.tolist() == plain.support.tolist()
    assert huge.scores(X * scale) == pytest.approx(plain.scores(X), abs=1e-6)


@pytest.mark.parametrize(("scale", "shift"), [(1e9, 0), (1e153, 0), (1e200, 0), (1, 1e9)])
def test_inputs_too_large_to_solve_accurately_are_refused(scale, shift):
    X, y = points("moons")
    with pytest.raises(ValueError, match="Standardise"):
        svm.fit(X * scale + shift, y)


@pytest.mark.parametrize("names", [(0, 1), (-1, 1), (False, True), ("cat", "dog")])
def test_labels_of_any_kind_come_back(names):
    assert svm.fit([1, 2, 5], [names[1], names[1], names[0]]).predict([9, 0]).tolist() == [*names]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: svm.fit([1, 2], ["cat", "cat"]), "Every label is cat"),
        (lambda: svm.fit([1, 2, 3], [0, 1, 2]), "two classes"),
        (lambda: svm.fit([1, np.nan], [0, 1]), "NaN"),
        (lambda: svm.fit([1, 2, 3], [0, 1]), "3 rows"),
        (lambda: svm.fit([1, 2], [0, 1], C=0), "positive"),
        (lambda: svm.fit([1, 2], [0, 1], C=np.inf), "hard margin"),
        (lambda: svm.fit([1, 2], [0, 1], kernel="rbf"), "function"),
        (lambda: svm.fit([1, 2], [0, 1], kernel=lambda A, B: A * B), "per pair"),
        (lambda: svm.fit([1, 2], [0, 1], kernel=lambda A, B: -A @ B.T), "negative eigenvalue"),
        (lambda: svm.fit(range(20_000), [0, 1] * 10_000, kernel=np.inner), "15,000 rows"),
        (lambda: svm.fit([1, 2], [0, 1], kernel=kernels.rbf).w, "linear kernel"),
        (lambda: svm.fit([[1, 0], [2, 3]], [0, 1]).scores([1, 0]), r"shape \(n, 2\)"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
