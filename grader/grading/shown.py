"""The cells of a graded notebook, as the formgrader shows them to a marker."""

from collections.abc import Mapping
from typing import Any

from grader.grading.harmless import harmless_markdown, pictures_in
from grader.model.master import Cell, Master
from grader.model.submission import StudentCell


def notebook_cells(
    master: Master, files: Mapping[str, bytes], original: Cell | None, cell: StudentCell | None
) -> list[dict[str, Any]]:
    built: dict[str, Any]
    if cell:
        cell_type = original.cell_type if original else cell.cell_type
        source = cell.source if cell_type == "code" else harmless_markdown(cell.source)
        attachments = {name: pictures_in(bundle) for name, bundle in cell.attachments.items()}
    else:
        assert original
        cell_type, attachments = original.cell_type, dict(original.attachments)
        source = original.released if original.is_answer else original.source
        if original.role == "answer":
            # The blank's stub could overwrite a function that the student wrote elsewhere.
            source = "# This answer was missing from the submission."
    metadata = dict(original.metadata) if original else {}
    metadata["mlcourse"] = {"original": original.name if original else "", "students": bool(cell)}
    built = {"cell_type": cell_type, "source": source, "metadata": metadata}
    if cell_type == "code":
        built |= {"outputs": [], "execution_count": None}
    elif attachments:
        built["attachments"] = attachments
    if original and original.role == "written" and original.cell_type == "markdown":
        return [built, for_the_marker(f"**Model answer.** {original.source}")]
    return [built]


def for_the_marker(text: str) -> dict[str, Any]:
    """A cell that the formgrader shows, and that feedback leaves out."""
    source = "\n".join(f"> {line}" for line in text.splitlines() if not line.startswith("### "))
    about = {"original": "", "students": False}
    return {"cell_type": "markdown", "source": source, "metadata": {"mlcourse": about}}
