"""The simulated markets give the book's figures, and a user's own file is read or refused."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from helpers.datasets import load_advertising
from scripts.simulate_advertising import moment_errors, simulate_markets

PLAIN = "TV,radio,newspaper,sales\n10.5,2,30,7.25\n200,0,4.5,16\n"


@pytest.fixture(scope="module", params=["bundled", "made afresh"])
def ads(request):
    return load_advertising() if request.param == "bundled" else simulate_markets()


def assert_prints_as(values, printed):
    """Each value, rounded to as many decimals as the book shows, is the book's figure."""
    figures = printed.split()
    decimals = [len(figure.partition(".")[2]) for figure in figures]
    assert [f"{v:.{d}f}" for v, d in zip(np.ravel(values), decimals, strict=True)] == figures


def test_has_the_moments_and_ranges_of_the_book(ads):
    assert list(ads) == ["TV", "radio", "newspaper", "sales"]
    assert len(ads.drop_duplicates()) == len(ads) == 200
    assert np.abs(moment_errors(ads.to_numpy())).max() < 1e-5
    assert ads.min().tolist() == [0.7, 0, 0.3, 1.6]
    assert ads.max().tolist() == [296.4, 49.6, 114, 27]


def test_sales_on_tv(ads):
    model = smf.ols("sales ~ TV", ads).fit()
    assert_prints_as(model.params, "7.0326 0.04754")
    assert_prints_as(model.bse, "0.4578 0.00269")
    assert_prints_as([model.scale**0.5, model.rsquared, model.fvalue], "3.259 0.612 312.1")
    assert_prints_as(model.conf_int().loc["TV"], "0.042 0.053")
    assert_prints_as(model.conf_int().loc["Intercept"], "6.130 7.935")
    no_tv = pd.DataFrame({"TV": [0]})
    assert_prints_as(model.get_prediction(no_tv).conf_int(obs=True), "0.54 13.52")


def test_sales_on_all_three_media(ads):
    model = smf.ols("sales ~ TV + radio + newspaper", ads).fit()
    assert_prints_as(model.params, "2.9389 0.04576 0.18853 -0.00104")
    assert_prints_as([model.rsquared, model.fvalue], "0.897 570.3")
    alone = smf.ols("sales ~ newspaper", ads).fit()
    assert_prints_as([model.pvalues["newspaper"], alone.pvalues["newspaper"]], "0.860 0.00115")


def test_synergy(ads):
    model = smf.ols("sales ~ TV * radio", ads).fit()
    assert_prints_as([*model.params, model.rsquared], "6.7502 0.01910 0.02886 0.001086 0.968")


def test_intervals_at_100_and_20(ads):
    budgets = pd.DataFrame({"TV": [100], "radio": [20]})
    plan = smf.ols("sales ~ TV + radio", ads).fit().get_prediction(budgets)
    assert_prints_as(plan.conf_int(), "10.985 11.528")
    assert_prints_as(plan.conf_int(obs=True), "7.930 14.583")


def test_bundled_residuals_have_the_patterns_that_the_lectures_describe():
    ads = load_advertising().sort_values("TV")
    fan = smf.ols("sales ~ TV", ads).fit().resid.to_numpy()
    assert fan[100:].std() > 1.5 * fan[:100].std()
    arch = smf.ols("sales ~ TV * radio", ads).fit().resid.to_numpy()
    assert arch[:20].mean() < 0 < arch[60:120].mean()
    assert arch[-20:].mean() < 0
    assert smf.ols("sales ~ np.sqrt(TV) * radio", ads).fit().rsquared > 0.99


def written(tmp_path, content):
    path = tmp_path / "Advertising.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_says_whether_it_is_simulated(tmp_path):
    assert load_advertising().attrs["simulated"] is True
    assert load_advertising(str(written(tmp_path, PLAIN))).attrs["simulated"] is False


COPIES = {
    "plain": PLAIN,
    "index": ",TV,radio,newspaper,sales\n1,10.5,2,30,7.25\n2,200,0,4.5,16\n",
    "quoted": '"","TV","Radio","Newspaper","Sales"\n"1",10.5,2,30,7.25\n"2",200,0,4.5,16\n',
    "reordered": "sales, newspaper, radio, TV\n7.25, 30, 2, 10.5\n16, 4.5, 0, 200\n",
    "capitals": PLAIN.upper(),
    "Windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "empty rows": "\n,,,\n" + PLAIN.replace("\n", "\n,,,\n \n\n"),
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "tabs": PLAIN.replace(",", "\t"),
    "tabs and index": "\tTV\tradio\tnewspaper\tsales\n1\t10.5\t2\t30\t7.25\n2\t200\t0\t4.5\t16\n",
    "title": "Sales against TV, radio and newspaper\n\n" + PLAIN.replace(",", ";"),
}


@pytest.mark.parametrize("text", COPIES.values(), ids=COPIES)
def test_reads_a_users_copy(tmp_path, text):
    expected = pd.DataFrame(
        [[10.5, 2.0, 30, 7.25], [200, 0, 4.5, 16]], columns=["TV", "radio", "newspaper", "sales"]
    )
    pd.testing.assert_frame_equal(load_advertising(written(tmp_path, text)), expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN.partition("\n")[2], "no header row with the columns"),
        ("TV;radio;newspaper;sales\n1,234;2;30;7\n", "line 2: TV is '1,234'"),
        ("Title\n\n" + PLAIN.replace("200", "\nn/a"), "line 6: TV is 'n/a'"),
        (PLAIN + PLAIN, "line 4: TV is 'TV'"),
        (PLAIN.replace("sales", "profit"), "one column called sales"),
        (PLAIN.replace("radio", "TV"), "one column called TV"),
        (PLAIN.replace("4.5", ""), "line 3: newspaper is ''"),
        (PLAIN.replace("200", "inf"), "line 3: TV is 'inf'"),
        (PLAIN.replace("200", "-200"), "line 3: TV is '-200'"),
        (PLAIN.replace("10.5", '"10,5"'), "line 2: TV is '10,5'"),
        (PLAIN.replace("10.5", "10,5"), "line 2: the row that starts with '10' does not"),
        (PLAIN.replace(",16", ""), "line 3: sales is"),
        (PLAIN.encode("utf-16"), "UTF-8"),
        (PLAIN.partition("\n")[0], "no markets"),
        ("", "no header row with the columns"),
    ],
)
def test_names_what_is_wrong_with_a_file(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        load_advertising(written(tmp_path, content))
