import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import datasets as sklearn_data
from sklearn.svm import SVC

from helpers import datasets
from helpers.datasets.real import DATA

SHAPES = ["blobs", "circles", "moons", "xor"]
SIMULATORS = {
    "grades": datasets.simulate_grades,
    "commutes": datasets.simulate_commutes,
    "sine": datasets.simulate_sine,
    **{shape: lambda shape=shape, **how: datasets.simulate_shape(shape, **how) for shape in SHAPES},
}


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("boston", 506),
        ("flights", 3000),
        ("penguins", 342),
        ("breast_cancer", 569),
        ("digits", 1797),
    ],
)
def test_a_table_is_complete_and_fresh_on_every_load(name, rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    load = getattr(datasets, f"load_{name}")
    table = load()
    assert table.index.equals(pd.RangeIndex(rows))
    assert not table.isna().any().any()
    assert not table.columns.str.startswith("Unnamed").any()
    table.iloc[0, -1] = None
    assert not load().isna().any().any()


def test_the_departures_keep_their_mess_and_stay_small():
    table = datasets.load_departures()
    assert table.shape == (12_000, 21)
    assert (DATA / "departures.csv.gz").stat().st_size < 400_000
    assert table[["built", "wind_gust", "pressure"]].isna().any().all()
    assert table[["airline", "weekday", "sched_dep_time", "late"]].notna().all().all()
    assert table["seats"].min() == 2
    # The other sample of the same flights has the arrival delay itself.
    share = (datasets.load_flights()["arr_delay"] >= 15).mean()
    assert table["late"].mean() == pytest.approx(share, abs=0.02)


def test_boston_gives_the_published_fit():
    boston = datasets.load_boston()
    assert " ".join(boston) == "crim zn indus chas nox rm age dis rad tax ptratio lstat medv"
    fit = stats.linregress(boston["crim"], boston["medv"])
    assert (fit.intercept, fit.slope) == pytest.approx((24.0331, -0.41519), rel=1e-5)
    assert boston["medv"].max() == 50
    assert (boston["medv"] == 50).sum() == 16


def test_flights_hold_clock_times_and_resemble_the_whole_year():
    flights = datasets.load_flights()
    hours, minutes = np.divmod(flights[["sched_dep_time", "sched_arr_time"]].to_numpy(), 100)
    assert 0 <= hours.min() <= hours.max() < 24
    assert minutes.max() < 60
    assert (flights[["air_time", "distance"]] > 0).all().all()
    # Over all the complete flights of 2013, the median is −5 and the mean size 25.89.
    assert flights["arr_delay"].median() == pytest.approx(-5, abs=1)
    sizes = flights["arr_delay"].abs()
    assert sizes.mean() == pytest.approx(25.89, abs=3 * sizes.sem())


def test_penguins_lose_only_the_two_unmeasured_birds():
    penguins = datasets.load_penguins()
    counts = penguins["species"].value_counts().to_dict()
    assert counts == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    assert penguins.drop(columns="species").mean().to_dict() == pytest.approx(
        {
            "bill_length_mm": 43.92,
            "bill_depth_mm": 17.15,
            "flipper_length_mm": 200.92,
            "body_mass_g": 4201.75,
        },
        abs=0.005,
    )


def test_diagnoses_are_the_right_way_round():
    biopsies = datasets.load_breast_cancer()
    assert biopsies.shape[1] == 31
    assert biopsies["diagnosis"].value_counts().to_dict() == {"benign": 357, "malignant": 212}
    assert biopsies.groupby("diagnosis")["mean radius"].mean().idxmax() == "malignant"


def test_digits_are_read_row_by_row():
    digits, original = datasets.load_digits(), sklearn_data.load_digits()
    pixels = digits.drop(columns="digit").to_numpy()
    assert np.array_equal(pixels.reshape(-1, 8, 8), original.images)
    assert np.array_equal(digits["digit"], original.target)
    assert (pixels.min(), pixels.max()) == (0, 16)


@pytest.mark.parametrize("name", SIMULATORS)
def test_the_seed_alone_decides_a_simulation(name):
    simulate = SIMULATORS[name]
    assert simulate().equals(simulate())
    assert not simulate(seed=5).equals(simulate(seed=6))
    assert [len(simulate(n=n)) for n in (1, 7)] == [1, 7]


def test_grades_stay_in_range_around_their_line():
    grades = datasets.simulate_grades(5000)
    assert grades.stack().between(0, 1).all()
    fit = stats.linregress(grades["assignment"], grades["exam"])
    assert (fit.slope, fit.intercept) == pytest.approx((0.6, 0.25), abs=0.015)


def test_commutes_are_slower_in_the_rush_and_have_a_tail_of_jams():
    trips = datasets.simulate_commutes(8000)
    for rush, pace in [(False, 1.4), (True, 2.0)]:
        km, minutes = trips.loc[trips["rush"] == rush, ["km", "minutes"]].to_numpy().T
        fit = stats.linregress(km, minutes)
        assert fit.slope == pytest.approx(pace, abs=0.05)
        assert stats.skew(minutes - fit.slope * km) > 1


def test_sine_noise_has_the_size_asked_for():
    exact = datasets.simulate_sine(5, noise=0)
    assert exact["x"].tolist() == [0, 0.25, 0.5, 0.75, 1]
    assert exact["y"].tolist() == pytest.approx([0, 1, 0, -1, 0])
    noise = datasets.simulate_sine(5000, noise=0.4)["y"] - datasets.simulate_sine(5000, 0)["y"]
    assert (noise.mean(), noise.std()) == pytest.approx((0, 0.4), abs=0.02)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_curve_separates_every_shape_but_a_line_only_the_blobs(shape):
    points = datasets.simulate_shape(shape)
    X, y = points[["x1", "x2"]], points["label"]
    assert y.value_counts().to_dict() == {0: 60, 1: 60}
    assert SVC(kernel="rbf", C=100).fit(X, y).score(X, y) == 1
    assert (SVC(kernel="linear", C=100).fit(X, y).score(X, y) == 1) == (shape == "blobs")


def test_an_unknown_shape_is_told_the_choices():
    with pytest.raises(ValueError, match=r"moons.*'spiral'"):
        datasets.simulate_shape("spiral")
