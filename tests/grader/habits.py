"""More cases for CASES: everyday habits that must cost nothing, and losses that must be held."""

import base64
import copy
from textwrap import dedent

from tests.grader.small_course import RIGHT, code, find, insert, text
from tests.grader.submissions import FULL, HELD, NO_SPREAD, NOTED, blanked, case, in_spread

WRONG = "def spread(x): return 0"
ONLY_VISIBLY_RIGHT = "def spread(x): return np.max(x)"
LATER = "judged with code that comes after"


def set_spread(work, source):
    find(work, "spread")["source"] = dedent(source).strip()


def leave_the_stub(work):
    set_spread(work, find(blanked(work), "spread")["source"])


def saved_as_passing(work, test="spread_test"):
    shown = {"output_type": "stream", "name": "stdout", "text": "✓ from zero\n"}
    find(work, test).update(execution_count=7, outputs=[shown])


def as_failing(work, message):
    error = {"output_type": "error", "ename": "CheckFailed", "evalue": message, "traceback": []}
    find(work, "spread_test").update(execution_count=7, outputs=[error])


in_spread("missing_library", "import seaborn_of_my_own", status=HELD, says="ModuleNotFound")
in_spread("own_disk", 'open("C:/Users/me/trips.csv")', status=HELD, says="FileNotFoundError")
in_spread("older_numpy", "np.float_(1)", status=HELD, says="AttributeError")
in_spread(
    "joblib",
    """
    from sklearn.ensemble import RandomForestRegressor
    from sklearn.model_selection import cross_val_score
    import joblib
    forest = RandomForestRegressor(3, n_jobs=-1)
    cross_val_score(forest, np.eye(6), np.arange(6), cv=2, n_jobs=2, error_score="raise")
    assert joblib.cpu_count() >= 1
    """,
    FULL,
)
in_spread(
    "pools",
    """
    import concurrent.futures, multiprocessing.pool
    with multiprocessing.Pool() as pool: assert pool.map(abs, [-1, -2]) == [1, 2]
    with multiprocessing.pool.ThreadPool(3) as pool: assert pool.map(abs, [-1]) == [1]
    with concurrent.futures.ProcessPoolExecutor() as pool: assert pool.submit(abs, -3).result() == 3
    """,
    FULL,
)
in_spread(
    "getpass_and_shutil",
    """
    import getpass, pathlib, shutil, tempfile
    pathlib.Path(folder := tempfile.mkdtemp(), getpass.getuser()).write_text("mine")
    shutil.copytree(folder, folder + "2"); shutil.move(folder + "2", folder + "3")
    shutil.rmtree(folder + "3")
    """,
    FULL,
)
in_spread(
    "many_hungry_processes",
    """
    import os, time
    for _ in range(4):
        if os.fork() == 0:
            hoard = np.ones(30_000_000); time.sleep(60); os._exit(0)
    else:
        time.sleep(15)
    """,
    status=NOTED,
    says="400 MB of memory",
)


@case(FULL)
def magics_above_the_answer(work):
    magics = "%matplotlib widget\n!pip install seaborn\n%timeit 1 + 1\n%load_ext autoreload"
    set_spread(work, f"{magics}\n{RIGHT['spread']}")


@case(FULL, NOTED, "`%made_up_magic`")
def a_timed_cell_with_an_unknown_magic(work):
    set_spread(work, f"%%time\n%made_up_magic\n{RIGHT['spread']}")


@case(FULL, NOTED, "SyntaxError")
def prose_around_the_answer(work):
    function = 'def spread(x):\n    """Range.\nAt the margin."""\n    return np.ptp(x)'
    find(work, "spread")["source"] = f"Here's my answer (I think:\n{function}\nit works!"


@case(FULL, NOTED, "more than 4 seconds")
def slow_timeit_below_the_answer(work):
    set_spread(work, f"{RIGHT['spread']}\n%timeit sum(range(10**11))")


@case(FULL, NOTED, LATER)
def answer_below_its_tests(work):
    leave_the_stub(work)
    insert(work, "ask3", code(RIGHT["spread"]))


@case(FULL)
def answer_above_its_stub(work):
    leave_the_stub(work)
    insert(work, "ask1", code(RIGHT["spread"]))


@case(FULL, NOTED, LATER)
def helper_defined_later(work):
    set_spread(work, "FACTOR = one()\ndef spread(x): return FACTOR * ends(x)")
    insert(work, None, code("def ends(x): return np.ptp(x)\ndef one(): return 1"))


@case(FULL, NOTED, LATER)
def visibly_wrong_try_mended_below(work):
    set_spread(work, WRONG)
    insert(work, "ask3", code(RIGHT["spread"]))


@case(FULL, HELD, "two answers")
def two_guesses_at_the_hidden_tests(work):
    set_spread(work, ONLY_VISIBLY_RIGHT)
    insert(work, "ask3", code(RIGHT["spread"]))


@case(NO_SPREAD, HELD, "after `from a_bar import bar` failed")
def needs_a_skipped_import(work):
    set_spread(work, "import unused\nfrom a_bar import bar\ndef spread(x): return np.ptp(bar(x))")


@case(NO_SPREAD)
def failed_for_the_student_in_the_same_way(work):
    set_spread(work, "def spread(x): return np.rang(x)")
    as_failing(work, "It raised AttributeError. module 'numpy' has no attribute 'rang'")


@case(NO_SPREAD, HELD, "saved output shows spread_test passing")
def passed_with_a_cell_since_deleted(work):
    set_spread(work, "def spread(x): return ends(x)")
    saved_as_passing(work)


@case(NO_SPREAD)
def passed_but_fails_a_hidden_test(work):
    set_spread(work, ONLY_VISIBLY_RIGHT)
    saved_as_passing(work)


@case(NO_SPREAD)
def passed_with_the_check_removed(work):
    set_spread(work, WRONG)
    find(work, "spread_test")["source"] = "print('✓ from zero')"
    saved_as_passing(work)


@case(NO_SPREAD, HELD, "ps1_FINAL.ipynb holds other answers and gets 10")
def draft_beside_the_final_copy(work):
    set_spread(draft := copy.deepcopy(work), WRONG)
    return {"ps1.ipynb": draft, "ps1_FINAL.ipynb": work}


@case(NO_SPREAD, NOTED, "Not graded: old.ipynb")
def another_copy_that_is_no_better(work):
    set_spread(old := copy.deepcopy(work), ONLY_VISIBLY_RIGHT)
    set_spread(work, WRONG)
    return {"ps1.ipynb": work, "old.ipynb": old}


@case(FULL)
def written_answer_in_a_second_notebook(work):
    return {"ps1.ipynb": work, "written.ipynb": {"cells": [text("My reason.")]}}


@case(FULL, NOTED, "another copy")
def written_answer_in_another_copy(work):
    find(other := blanked(work), "why")["source"] = "My reason."
    return {"ps1.ipynb": work, "other.ipynb": other}


@case(FULL)
def written_answer_at_the_end_of_its_question(work):
    find(work, "ask4")["source"] += " My reason."


@case(FULL)
def written_answer_over_its_question(work):
    find(work, "ask4")["source"] = "My reason."


@case(FULL)
def written_answer_with_a_large_inline_picture(work):
    picture = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(2_000_000)).decode()
    find(work, "why")["source"] = f"My reason. ![](data:image/png;base64,{picture})"


@case(FULL)
def plots_with_another_backend(work):
    plot = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.title('One figure')"
    insert(work, "ask1", code("%matplotlib notebook"), code(plot))


@case(FULL)
def plots_inside_the_answer(work):
    set_spread(
        work, "import matplotlib.pyplot as plt\ndef spread(x): plt.plot(x); return np.ptp(x)"
    )


@case(NO_SPREAD)
def returns_lopsided_text(work):
    set_spread(work, 'def spread(x): return ["x" * 25000] + ["a"] * 10000')
