"""Look for anything in a student version that should have stayed in the master."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse

from grader.model.master import Master

REGIONS = {"SOLUTION": "answer", "HIDDEN TESTS": "hidden test", "MARK SCHEME": "mark scheme"}
_MARKER = re.compile(r"(?:BEGIN|END) (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_NEAR_MARKER = re.compile(
    r"^\W*(?:#|===)\W*(?:begin|end|start)?\W*(?:solutions?|hidd?en\W*tests?|mark\w*\W*scheme)\W*$"
    r"|^\s*(?:###|===)\s*(?:begin|end)\b|^\s*#.*\b(?:begin|end)\W*(?:sol|hid|mark)",
    re.IGNORECASE,
)
# Shorter text than this turns up by chance.
TELLING_LENGTH = 30


def marker_faults(master: Master) -> Iterator[str]:
    """nbgrader ignores a misspelt marker, and so ships what it was meant to hide."""
    for cell in master.cells:
        markers = _MARKER.findall(cell.source)
        opened = [marker.replace("BEGIN", "END") for marker in markers if "BEGIN" in marker]
        if sorted(opened) != sorted(marker for marker in markers if "END" in marker):
            yield f"{cell.name}: a region has an END marker but no rightly spelt BEGIN."
        for line in filterfalse(_MARKER.search, cell.source.splitlines()):
            # In markdown, "## Solution" is only a heading.
            in_code = cell.cell_type == "code"
            if _NEAR_MARKER.search(line) and (in_code or re.search("BEGIN|END", line)):
                yield f'{cell.name}: "{line.strip()}" is not a marker that nbgrader knows.'
        if re.search(r"\bcheck_hidden\s*\(", cell.released):
            yield f"{cell.name}: check_hidden stands outside the hidden tests."
        for _, hidden in _regions(cell.source, "HIDDEN TESTS"):
            if master.outside and re.search(r"\bcheck\s*\(", hidden):
                yield f"{cell.name}: a hidden test uses check, which would show its input."
        if cell.role == "written" and cell.attachments:
            yield f"{cell.name}: the model answer's attachment would ship."


def _regions(source: str, *names: str) -> Iterator[tuple[str, str]]:
    for name in names:
        for text in re.findall(rf"BEGIN {name}[^\n]*\n(.*?)[^\n]*END {name}", source, re.DOTALL):
            yield REGIONS[name], text


def _squeezed(text: str) -> str:
    return "".join(text.split())


def copied_secrets(masters: Sequence[Master], shipped: Mapping[str, str]) -> Iterator[str]:
    """`shipped` maps the name of each thing that students get to its text."""
    texts = {name: _squeezed(text) for name, text in shipped.items()}
    for cell in (cell for master in masters for cell in master.cells):
        secrets = list(_regions(cell.source, *REGIONS))
        if cell.is_answer and not secrets:
            secrets = [("answer", cell.source)]
        for kind, secret in secrets:
            if len(squeezed := _squeezed(secret)) >= TELLING_LENGTH:
                for name in (name for name, text in texts.items() if squeezed in text):
                    yield f"{cell.name}: its {kind} also stands in {name}, which students get."


def side_file_faults(master: Master, declared: Sequence[str]) -> Iterator[str]:
    undeclared = [name for name in master.side_files if name not in declared]
    if not master.exercises and f"{master.name}.ipynb" not in declared:
        undeclared.append(f"{master.name}.ipynb")
    for name in undeclared:
        yield (
            f'{name} would go to students. If it should, put "mlcourse": {{"files": ["{name}"]}} '
            "in a master's metadata. If not, move it into a folder called private."
        )
