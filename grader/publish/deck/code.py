"""What a code cell puts on its slides."""

import re
from dataclasses import replace

from nbformat import NotebookNode

from grader.publish.deck import lines
from grader.publish.deck.lines import Line
from grader.publish.deck.marks import marks_of, quoted_code

# Longer code is left to the notebook, unless a mark asks for it.
CODE_ROWS = 8
# Imports, and prints that only format what the output shows anyway.
_PLUMBING = re.compile(r'^(?:import |from |print\(f").*\n?(?: .*\n?)*', re.MULTILINE)


def code_lines(cell: NotebookNode, outputs: list[Line], notes: list[str]) -> list[Line]:
    code = re.sub(r"\n{3,}", "\n\n", _PLUMBING.sub("", cell.source)).strip()
    marks = marks_of(cell)
    if marks is None:
        has_figure = any(line.kind == "figure" for line in outputs)
        is_worth_reading = code and outputs and not has_figure and code.count("\n") < CODE_ROWS
        marks = ["code", "output"] if is_worth_reading else ["output"]
    shown = []
    for mark in marks:
        if mark == "output":
            shown += outputs
        else:
            shown.append(
                lines.code_line(code if mark == "code" else quoted_code(cell.source, mark))
            )
    return [replace(line, notes=[*notes, f"```python\n{cell.source}\n```"]) for line in shown]


def exercise_lines(cell: NotebookNode) -> list[Line]:
    """The function to be written, and a warning if the one that was saved is wrong."""
    signatures = re.findall(r"^def .*", cell.source, re.MULTILINE)
    verdicts = (output.get("data", {}).get("text/plain", "") for output in cell.outputs)
    wrong = [verdict.splitlines()[0] for verdict in verdicts if verdict.startswith("✗")]
    return [
        *map(lines.code_line, signatures),
        *(lines.alarm_line(f"The saved answer is wrong. {verdict}") for verdict in wrong),
    ]
