"""Cutting a cell into statements loses nothing, and a broken line costs only itself."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.cells.statements import form_of, salvaged_statements, statements_in

SOUND = [
    "import os; import sys",
    "@cache\n@other\ndef f(x):\n# at the margin\n    return x",
    'text = """\nat the margin\n"""',
    "if a:\n    pass\nelse:\n    b = [\n1,\n]",
    "try:\n    a\n\nexcept E:\n    pass\nfinally:\n    c",
    "total = 1 + \\\n2",
]
BROKEN = ["x = (", "it's prose", "def g(x)\n    return 1", "for i in range(3)"]


@given(st.lists(st.sampled_from(SOUND), min_size=1))
def test_sound_code_is_cut_at_its_statements(parts):
    assert statements_in("\n".join(parts)) == parts


@given(st.lists(st.sampled_from(SOUND + BROKEN), min_size=1, max_size=8))
def test_broken_code_is_cut_around_what_is_sound(parts):
    assert salvaged_statements("\n".join(parts)) == parts


@given(st.text(st.sampled_from("a=1(\n\r\f #\\'")))
def test_no_text_is_lost(source):
    assert "\n".join(statements_in(source) or salvaged_statements(source)) == source


@pytest.mark.parametrize(
    ("source", "form"),
    [
        ("import os\n\n@cache\ndef f(x=g()):\n    x", "definitions"),
        ("import os; os.name", "python"),
        ("def f(): ...\nf()", "python"),
        ("%time 1", "other"),
    ],
)
def test_only_functions_and_imports_are_run_without_ipython(source, form):
    assert form_of(source) == form
