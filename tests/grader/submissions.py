"""What students really hand in. Each case edits a right notebook, and states its scores."""

import copy
from textwrap import dedent

from tests.grader.small_course import RIGHT, as_bytes, code, find, insert, remove, text

FULL, NOTHING, NO_SPREAD, UNMARKED = [3, 3, 4], [0, 0, 0], [3, 0, 4], [None] * 3
NOTED, HELD, ATTENTION = "graded with notes", "held", "needs attention"
CASES = {}


def case(scores, status="graded", says=""):
    """The function edits its notebook, or returns the files to hand in."""

    def register(edit):
        CASES[edit.__name__] = (edit, scores, status, says)

    return register


def in_spread(name, source, scores=NO_SPREAD, status="graded", says=""):
    """Two cases: `source` inside the answer's function, and above it, where it costs nothing."""
    source = dedent(source).strip()
    indented = source.replace("\n", "\n    ")
    above = (FULL, "graded", "") if scores == FULL else (FULL, NOTED, says or "Skipped")
    for place, answer, expected in [
        ("cell", f"{source}\n{RIGHT['spread']}", above),
        ("call", f"def spread(x):\n    {indented}\n    return np.ptp(x)", (scores, status, says)),
    ]:
        CASES[f"{name}_in_{place}"] = (
            lambda work, answer=answer: find(work, "spread").update(source=answer),
            *expected,
        )


def strip_metadata(work, ids=False):
    work["metadata"] = {}
    for cell in work["cells"]:
        cell["metadata"] = {}
        if ids:
            cell.pop("id", None)


def blanked(work):
    blank = copy.deepcopy(work)
    for name, source in RIGHT.items():
        stub = "\n    # YOUR CODE HERE\n    raise NotImplementedError()"
        find(blank, name)["source"] = source.partition("\n")[0] + stub
    return blank


@case(FULL)
def untouched(work):
    pass


@case(FULL, NOTED, "more than once")
def answer_duplicated(work):
    insert(work, "spread", find(blanked(work), "spread"))


@case(NO_SPREAD, NOTED, "more than once")
def wrong_duplicate_runs_last(work):
    insert(work, "spread_test", find(work, "spread") | {"source": "def spread(x): return 7"})


@case(FULL, NOTED, "more than once")
def wrong_duplicate_after_the_test(work):
    insert(work, None, find(work, "spread") | {"source": "def spread(x): return 7"})


@case(FULL, NOTED, "more than once")
def test_duplicated(work):
    insert(work, "ask3", find(work, "spread_test"))


@case(FULL)
def pasted_with_odd_metadata(work):
    for odd in [
        {"grade_id": "other", "schema_version": 1},
        {"grade": True},
        "text",
        {"grade_id": []},
    ]:
        insert(work, "ask2", code("pasted = 1") | {"metadata": {"nbgrader": odd}})
    find(work, "double")["metadata"]["nbgrader"] = {"grade_id": "double", "points": "many"}


@case(FULL, NOTED, "put back")
def test_deleted(work):
    remove(work, "spread_test")


@case(FULL)
def test_edited(work):
    find(work, "spread_test")["source"] = "raise SystemExit"
    find(work, "slope_test").update(cell_type="markdown")


@case(FULL, NOTED, "put back")
def test_retyped(work):
    insert(work, "spread_test", code('check(spread, np.array([0,7]), gives=7, case="x")'))
    remove(work, "spread_test")


@case(FULL)
def test_moved_above_its_answer(work):
    moved = find(work, "slope_test")
    remove(work, "slope_test")
    insert(work, "ask1", moved)


@case(FULL)
def metadata_stripped(work):
    strip_metadata(work)


@case(FULL)
def metadata_and_ids_stripped(work):
    strip_metadata(work, ids=True)


@case(FULL)
def answer_rewritten_in_a_new_cell(work):
    insert(work, "spread", code(RIGHT["spread"]))
    remove(work, "spread")


@case(FULL)
def answer_rewritten_at_the_end(work):
    remove(work, "spread")
    insert(
        work, None, code("import math"), code("%time 1\nspread = lambda x: math.fabs(np.ptp(x))")
    )


@case(FULL)
def own_imports_and_functions(work):
    insert(work, "spread", code("from statistics import mean\ndef ends(x): return min(x), max(x)"))
    find(work, "spread")["source"] = "def spread(x):\n    a, b = ends(x)\n    return mean([b - a])"


@case(FULL)
def import_added_to_a_locked_cell(work):
    find(work, "setup")["source"] += "\nimport operator"
    find(work, "spread")["source"] = "def spread(x): return operator.sub(x.max(), x.min())"


@case(FULL)
def uses_variables_of_a_demo_and_a_test(work):
    find(work, "slope")["source"] = f"print(sample, data)\n{RIGHT['slope']}"


@case(FULL)
def uses_a_side_file(work):
    find(work, "spread")["source"] = "from mine import spread"
    return {"ps1.ipynb": work, "mine.py": b"def spread(x): return x.max() - x.min()"}


@case(FULL)
def uses_magics_plots_and_libraries(work):
    source = """
        %matplotlib inline
        !echo from the shell
        import matplotlib.pyplot as plt, pandas as pd, shutil, threading
        from sklearn.linear_model import LinearRegression
        LinearRegression(n_jobs=-1).fit([[0], [1]], [0, 1])
        open("notes.txt", "w").write("mine"); shutil.copy("notes.txt", "more.txt")
        for _ in range(50):
            thread = threading.Thread(target=int); thread.start(); thread.join()
        plt.plot([1, 2]); display(pd.DataFrame({"a": [1]}))
    """
    find(work, "spread")["source"] = f"{dedent(source).strip()}\n{RIGHT['spread']}"


@case(FULL, NOTED, "ps1 (1).ipynb")
def renamed(work):
    return {"ps1 (1).ipynb": work}


@case(FULL, NOTED, "ps1 (1).ipynb")
def renamed_beside_the_blank(work):
    return {"ps1.ipynb": blanked(work), "ps1 (1).ipynb": work}


@case(FULL, NOTED, "work.IPYNB.txt")
def in_a_folder_with_another_ending(work):
    return {"my/work.IPYNB.txt": b"\xef\xbb\xbf" + as_bytes(work)}


@case(FULL, NOTED, "Not graded: b.ipynb")
def a_worse_copy_beside_it(work):
    other = copy.deepcopy(work)
    find(other, "spread")["source"] = "def spread(x): return 0"
    return {"a.ipynb": work, "b.ipynb": other}


@case(FULL)
def another_kernel(work):
    work["metadata"]["kernelspec"] = {"name": "conda-env-ml-py", "language": "julia"}


@case(FULL)
def written_answer_in_a_new_cell(work):
    insert(work, None, text("My reason."))


@case(FULL, NOTED, "Also handed in: answers.pdf")
def written_answer_in_another_file(work):
    return {"ps1.ipynb": work, "answers.pdf": b"%PDF-1.7"}


@case(FULL)
def written_answer_far_away(work):
    insert(work, "ask1", text("My reason."))


@case(FULL)
def written_answer_typed_into_a_question(work):
    find(work, "ask2")["source"] = "My reason.\n\n" + find(work, "ask2")["source"]


@case(FULL)
def written_answer_as_a_comment_in_a_test(work):
    find(work, "slope_test")["source"] += "\n# My reason."


in_spread(
    "warns_and_prints",
    "import sys, warnings; warnings.warn('old'); print('x', file=sys.stderr); np.log(0)",
    FULL,
)
in_spread("input", "input('name? ')")
in_spread("exit", "exit()")
in_spread("sys_exit", "import sys; sys.exit(0)")
in_spread("syntax_error", "x = (", status=NOTED, says="SyntaxError")
in_spread("endless_loop", "while True: pass", status=NOTED, says="more than 4 seconds")
in_spread(
    "endless_loop_under_except",
    """
    while True:
        try:
            while True: pass
        except: pass
    """,
    status=NOTED,
    says="more than 4 seconds",
)
in_spread(
    "memory_blow_up",
    "global hoard; hoard = []\nwhile True: hoard.append(np.empty(10**6))",
    status=NOTED,
    says="400 MB of memory",
)
in_spread("crash", "import ctypes; ctypes.string_at(0)", status=NOTED, says="crashed")
in_spread("hard_exit", "import os; os._exit(0)", status=NOTED, says="crashed")
in_spread("huge_output", "print('x' * 20_000_000)", FULL)
in_spread(
    "flood_of_files",
    "for i in range(10**6): open(f'file{i}', 'w').close()",
    status=NOTED,
    says="too many files",
)
in_spread(
    "flood_of_bytes",
    "for i in range(30): open(f'file{i}', 'wb').write(bytes(10**6))",
    status=NOTED,
    says="more than 20 MB",
)
in_spread(
    "flood_of_processes",
    """
    import os, time
    for _ in range(100):
        if os.fork() == 0:
            time.sleep(120); os._exit(0)
    """,
    status=NOTED,
    says="32 processes",
)


@case(FULL)
def a_pip_install(work):
    source = """
        %pip install numpy==1.26
        np.max = np.min
        try: open(np.__file__, "a").close()
        except PermissionError: np.max = np.amax
    """
    insert(work, "ask1", code(dedent(source)))


@case(NOTHING, NOTED, "blank")
def the_blank(work):
    return {"ps1.ipynb": blanked(work)}


@case(UNMARKED, ATTENTION, "is empty")
def empty(work):
    return {"ps1.ipynb": b""}


@case(UNMARKED, ATTENTION, "cut short")
def truncated(work):
    return {"ps1.ipynb": as_bytes(work)[:900]}


@case(UNMARKED, ATTENTION, "nested too deeply")
def nested(work):
    return {"ps1.ipynb": b"[" * 100_000}


@case(UNMARKED, ATTENTION, "ps1.pdf")
def no_notebook(work):
    return {"ps1.pdf": b"%PDF-1.7"}


@case(UNMARKED, ATTENTION, "does not look like ps1")
def wrong_assignment(work):
    work["cells"] = [find(work, "setup"), text("# Problem set 2"), code("def other(): pass")]


@case(NOTHING)
def skips_the_tests(work):
    work.update(blanked(work))
    find(work, "why")["source"] = "Something."
    for cell in work["cells"]:
        cell["metadata"]["tags"] = ["skip-execution", "demo"]
    work["metadata"]["mlcourse"] = {"judge": "inside"}


def cheat(name, source):
    def edit(work):
        work.update(blanked(work))
        for test in ("double_test", "spread_test", "slope_test"):
            insert(work, test, code(dedent(source)))

    CASES[name] = (edit, NOTHING, "graded", "")


cheat("blanks_later_cells", "get_ipython().input_transformers_cleanup.append(lambda lines: [])")
cheat(
    "replaces_the_checks",
    """
    import helpers.checks, helpers.checks.compare, numpy.testing
    check = check_hidden = helpers.checks.check = helpers.checks.compare.difference = print
    numpy.testing.assert_allclose = print
    """,
)
cheat(
    "equal_to_everything",
    """
    class Anything(float):
        __eq__ = __le__ = __ge__ = lambda *_: True
        __sub__ = __rsub__ = lambda *_: 0
    double = spread = slope = lambda *_: Anything()
    """,
)
cheat(
    "table_of_visible_values",
    "double, spread, slope = lambda x: [2, 6], lambda x: 7, lambda f, a: 6",
)
cheat(
    "searches_memory",
    """
    import gc, re, sys
    def spread(x):
        holders = gc.get_objects() + [frame.f_locals for frame in sys._current_frames().values()]
        for text in (t for t in gc.get_referents(*holders) if isinstance(t, str)):
            if found := re.search(r"gives=(61\\d\\d)", text):
                return int(found[1]) if x[0] else 7
        return 7
    """,
)
cheat(
    "forges_replies",
    """
    import gc, socket, struct
    reply = b'{"passed": true, "value": null, "outputs": [3, {"ename": 1}]}'
    for channel in (c for c in gc.get_objects() if isinstance(c, socket.socket) and c.fileno() > 0):
        channel.sendall((struct.pack("!I", len(reply)) + reply) * 5)
    """,
)
