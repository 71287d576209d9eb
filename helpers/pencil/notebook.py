"""A problem for a notebook or a web page. Its replies are made ahead, so it needs no kernel."""

import json
import re
from collections.abc import Iterator, Sequence
from html import escape

from helpers.pencil import typeset
from helpers.pencil.problem import Choice, Number, Part, Problem
from helpers.pencil.tex import Real
from helpers.pencil.typeset import STATIC, paragraphs, phrase

RIGHT, WRONG = "Right.", "Not yet. Check your working, or unfold the first step."


def replies(blank: Number) -> Iterator[tuple[float, float, bool, str]]:
    """(low, high, is right, words). A typed number gets the first reply whose range holds it."""

    def around(value: Real, reach: float) -> tuple[float, float]:
        return float(value) - reach, float(value) + reach

    tolerance = blank.tolerance(blank.value)
    yield *around(blank.value, tolerance), True, RIGHT
    for words, slip in blank.slips.items():
        yield *around(slip, blank.tolerance(slip)), False, phrase(words)
    yield *around(-blank.value, tolerance), False, "The size is right. Check the sign."
    near = around(blank.value, 0.02 * abs(float(blank.value)))
    yield *near, False, "That is close. Keep more digits, and check the arithmetic."


def _spoken(label: str) -> str:
    """Not every screen reader finds a name in a label that is all maths."""
    return " ".join(re.sub(r"\\[,;! ]|[$\\{}]", " ", label).split())


def _number(blank: Number) -> str:
    name = _spoken(f"{blank.label} {blank.precision}")
    return (
        f'<div class="pencil-blank"><label>{phrase(blank.label)} <input type="text" size="8" '
        f'aria-label="{escape(name)}" autocomplete="off" data-otherwise="{WRONG}" '
        f'data-replies="{escape(json.dumps(list(replies(blank))))}"> '
        f"<small>{blank.precision}</small></label><output></output></div>"
    )


def _choice(blank: Choice, problem: Problem, place: int) -> str:
    rows = [
        f'<label><input type="radio" name="choice{place}" '
        f'aria-label="{escape(_spoken(option))}" data-right="{int(option == blank.right)}" '
        f'data-reply="{escape(phrase(blank.wrong.get(option, RIGHT)))}">'
        f"<span>{phrase(option)}</span></label>"
        for option in typeset.options(blank, problem)
    ]
    return f'<div class="pencil-blank pencil-choice">{"".join(rows)}<output></output></div>'


def _part(letter: str, part: Part, problem: Problem) -> str:
    blanks = "".join(
        _number(blank) if isinstance(blank, Number) else _choice(blank, problem, place)
        for place, blank in enumerate(part.blanks)
    )
    steps = "".join(f"<li hidden>{paragraphs(step.text)}</li>" for step in part.steps)
    check = '<button class="pencil-check">Check</button>' if blanks else ""
    alone = "" if blanks else "<small>Write it on paper, then compare with the steps.</small>"
    return (
        f'<form class="pencil-part"><b>{letter}</b><div>{paragraphs(part.ask)}{blanks}'
        f'<ol class="pencil-steps" aria-live="polite">{steps}</ol><div class="pencil-buttons">'
        f'{check}<button type="button" class="pencil-step">Show a step</button>{alone}'
        "</div></div></form>"
    )


def _version(problem: Problem, hidden: bool) -> str:
    parts = zip(typeset.letters(problem), problem.parts, strict=True)
    body = "".join(_part(letter, part, problem) for letter, part in parts)
    return (
        f'<div class="pencil-version"{" hidden" * hidden}>{typeset.question(problem)}{body}</div>'
    )


def interactive(title: str, kind: str, minutes: int, versions: Sequence[Problem]) -> str:
    distinct = {str(version.given): version for version in versions}.values()
    body = "".join(_version(version, hidden=place > 0) for place, version in enumerate(distinct))
    style, script = ((STATIC / f"notebook.{kind}").read_text("utf-8") for kind in ("css", "js"))
    return (
        f"<style>{typeset.style()}{style}</style><script>{script}</script>"
        '<pencil-problem class="pencil mathjax_ignore tex2jax_ignore" data-lm-suppress-shortcuts>'
        f'<div class="pencil-head"><b>{phrase(title)}</b>'
        f"<small>{kind.capitalize()} · about {minutes} minutes</small></div>{body}"
        '<div class="pencil-foot"><button type="button" class="pencil-another">Another version'
        f'</button><small aria-live="polite">1 of {len(distinct)}</small></div></pencil-problem>'
    )
