"""What a zygote does ahead, so that no student's shell pays for an import or a first use."""

import re

# Python also tunes a function's bytecode on its first few calls, which would copy its pages.
ALWAYS = """
import io
import cloudpickle, IPython.utils.timing, matplotlib.pyplot as plt, numpy as np, numpy.ma
import pandas as pd
from helpers import checks, datasets, features, inference, logistic, metrics, regularised
from helpers import selection, softmax, svm

plt.switch_backend(plt.get_backend())
# With no window to update, this would only draw each figure once more before it is shown.
plt.draw_all = lambda force=False: None
plt.plot([1, 2])
plt.savefig(io.BytesIO())
plt.close("all")
for _ in range(8):
    table = pd.DataFrame({"a": [1, 2], "b": ["c", "d"], "e": [0.5, np.nan]})
    table.groupby("b")["a"].mean().to_dict()
    table.assign(f=table["a"] - table["e"]).fillna(0)[["a", "f"]].iloc[:1].to_numpy()
    np.linalg.lstsq(np.column_stack([[1, 2], np.ones(2)]), np.random.default_rng(0).random(2))
table.describe()
"""
_TABLES = ["boston", "breast_cancer", "departures", "digits", "flights", "penguins"]
# Each is run the first time that a notebook has one of its words.
TOPICS = {
    "scipy least_squares ridge lasso rbf": """
import scipy.linalg, scipy.optimize, scipy.spatial, scipy.special
""",
    "scipy": "import scipy.stats",
    "sklearn fit_logistic fit_softmax svm": """
import numpy as np
import sklearn.linear_model, sklearn.metrics, sklearn.neighbors, sklearn.pipeline, sklearn.svm
from helpers import logistic, softmax, svm

for _ in range(3):
    logistic.fit_logistic(np.eye(2), [0, 1], 0.1)
    softmax.fit_softmax(np.eye(3), [0, 1, 2], 0.1)
    svm.fit(np.eye(2), [0, 1])
""",
    "statsmodels inference": """
import pandas as pd, statsmodels.api, statsmodels.formula.api as smf

for _ in range(3):
    smf.ols("y ~ x", pd.DataFrame({"x": [0, 1, 2], "y": [1, 0, 3]})).fit().conf_int()
""",
    **{f"load_{n}": f"from helpers import datasets; datasets.load_{n}()" for n in _TABLES},
}


def topics_in(code: str) -> list[int]:
    """By their places in TOPICS."""

    def has(word: str) -> bool:
        return word in code and bool(re.search(rf"\b{word}\b", code))

    return [place for place, words in enumerate(TOPICS) if any(map(has, words.split()))]
