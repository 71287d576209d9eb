"""Markdown, maths and pictures: what they become, and what they can never become."""

import base64
import io
import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert.filters import markdown2html, strip_files_prefix
from PIL import Image

from grader.markup.formulas import formulas_in
from grader.markup.pictures import MAX_PICTURES
from grader.markup.renderer import Renderer
from tests.grader.written import encoded, photo, picture


def shown(text, files=None):
    return BeautifulSoup(Renderer(files).markdown(text), "html.parser")


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$ x $ and $$y$$", [" x ", "y"]),
        (r"\\(a\\) \\[b\\] \(not\)", ["a", "b"]),
        ("$5 and $6", ["5 and "]),
        (r"\$5 and \$6, \\$7 and \\$8", []),
        ("$5\n\nand $6", []),
        ("$a$$b$", ["a", "b"]),
        (r"$$a\\$$", [r"a\\"]),
        (r"$\text{if $x$}$", [r"\text{if $x$}"]),
        ("`$a` $b$ ``c`$``", ["b"]),
        ("```\n$a$\n\n$b$\n```\n$c$", ["c"]),
        (r"\begin{align}a\end{align} \begin{x}", [r"\begin{align}a\end{align}"]),
    ],
)
def test_formulas_are_found_where_jupyterlab_finds_them(text, formulas):
    assert [formula.tex for formula in formulas_in(text)] == formulas


@pytest.mark.parametrize(
    ("tex", "reads"),
    [
        *[
            (rf"\begin{{{name}}} 1 &= 2 \\[3pt] 3 &= 4 \end{{{name}}}", "1=23=4")
            for name in ("align", "align*", "aligned", "split", "eqnarray", "smallmatrix")
        ],
        (r"\begin{equation} 1 \label{a} \tag{7} \end{equation}", "1(7)"),
        (r"\begin{alignat}{2} 1 &= 2 \nonumber \end{alignat}", "1=2"),
        (r"\text{y_hat, 5% of $1+2$ or $3$}", "y_hat,5%of1+2or3"),
        (r"\sum_{\substack{1\\2}} \mbox{so} \textcolor{red}{3} % a remark", "∑12so3"),
        (r"\newcommand{\twice}[1]{#1+#1} \def\one{1} \twice\one \twice{23}", "1+123+23"),
        (r"\DeclareMathOperator*{\best}{best} \best_1", "best1"),
        (r"\mathop{\text{best}}\limits_1", "best1"),
        (r"1 \implies 2 \iff 3", "1⟹2⟺3"),
    ],
)
def test_mathjaxs_tex_is_understood(tex, reads):
    assert re.sub(r"[\s\u2061]", "", shown(f"$${tex}$$").math.text) == reads


def test_a_line_break_needs_no_environment():
    assert [row.text for row in shown(r"$$1 \\ 2$$").select("mtr")] == ["1", "2"]


def test_a_formula_that_is_not_valid_is_shown_as_typed():
    assert shown(r"So $a^b^c < \frac$.").code.text == r"$a^b^c < \frac$"


def test_a_macro_lasts_for_its_notebook_and_no_longer():
    renderer = Renderer()
    renderer.markdown(r"$\def\mine{42}$")
    assert "<mn>42</mn>" in renderer.markdown(r"$\mine$")
    assert "42" not in Renderer().markdown(r"$\mine$")


def test_a_phones_photo_is_scaled_down_and_upright():
    address = shown(f"![](data:image/jpeg;base64,{encoded(photo())})").img["src"]
    assert Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).size == (1500, 2000)


def test_pictures_past_a_limit_are_named():
    vast = io.BytesIO()
    Image.new("1", (6000, 6000)).save(vast, "PNG")
    files = {"a.png": picture("PNG"), "vast.png": vast.getvalue(), "cut.png": b"\x89PNG"}
    page = shown("![](vast.png) ![](cut.png)" + "![](a.png)" * MAX_PICTURES, files)
    assert len(page.select("img")) == MAX_PICTURES - 2
    for part in ["vast.png has more than", "cut.png is not a readable", "a.png is past the limit"]:
        assert part in page.text


HOSTILE = {
    "nesting": "<div>" * 15_000,
    "tags left open": "".join(f'<p><b align="{n}">' for n in range(3000)),
    "unfinished tags": "<div " + "<a " * 30_000,
    "a table of empty cells": "|a" * 300 + "|\n" + "|-" * 300 + "|\n" + "x\n" * 20_000,
    "a macro that doubles": r"$\def\a#1{\a{#1#1}}\a x$ " * 1000,
    "a macro for the library": r"$\gdef\a#1{\a{#1#1}}\a x$ $\let\b\def \b\a#1{\a{#1#1}}\a x$",
    "a long macro, often": r"$\def\a{" + "x" * 2000 + "}$ " + r"$\a$ " * 5000,
    "a deep formula": "$" + "x^{" * 9000 + "}" * 9000 + "$",
    "length": "*a* " * 500_000,
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_text_gives_a_page_in_proportion(name):
    assert len(Renderer().markdown(HOSTILE[name])) < 1000 + 50 * len(HOSTILE[name])


PIECES = [
    *["<script>x</script>", "<img src=x onerror=x>", "<svg onload=x>", "<javascript:x>"],
    *["[a](javascript:x)", "[a]", "[a]: javascript:x", '![" onerror="x](https://x)'],
    *["</div>", "<div>", "<table><td>", "<!--", "<math><mtext>", "<input id=a>", '<a href="', '">'],
    *['<b class=box style="position:fixed;background:url(//x)">', "[a](data:text/html,x)"],
    *[r'$\text{" onclick="x}$', "\ue000", "\ue001", "](files/a)", "<textarea>", "\r"],
    *["$", "$$", r"\text{", r"\href{javascript:x}{", "}", "`", "```", "\n", "\n\n", "<", "\\", "]"],
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_stays_inert_in_one_box_that_the_formgrader_leaves_alone(text):
    for html in (Renderer().markdown(text), Renderer().html(text)):
        assert strip_files_prefix(markdown2html(html)).strip() == html
        (box,) = BeautifulSoup(html, "html.parser").contents
        assert not box.select("script, style, svg, input, textarea, img, [id], [class]")
        for tag in box.find_all():
            assert not any(name.startswith("on") for name in tag.attrs)
            assert tag.get("href", "http").startswith("http")
            assert not re.search(r"position|url\(", tag.get("style", ""))
