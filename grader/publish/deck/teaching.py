"""A lecture's page in docs/teaching/, cut up for the speaker's notes."""

import re
from dataclasses import dataclass
from pathlib import Path

_DEMO_TABLE = re.compile(r"(?:^#+ Demos\s+)?^(\| *Demo *\|.*\n(?:\|.*\n?)+)", re.MULTILINE)


@dataclass(frozen=True)
class TeachingNotes:
    # Everything but the table of demos.
    plan: str
    # Each row of that table, by its columns' names.
    demos: list[dict[str, str]]

    def on(self, code: str) -> list[str]:
        """The rows for the demos that a code cell calls, as markdown."""
        called = {f"`{name}`" for name in re.findall(r"(\w+)\(", code)}
        return [
            "\n".join(f"- **{column}:** {text}" for column, text in row.items())
            for row in self.demos
            if any(name in row["Demo"] for name in called)
        ]


def teaching_notes(lecture: Path) -> TeachingNotes:
    page = lecture.parents[1] / "docs/teaching" / f"{lecture.stem.split('_')[0]}.md"
    text = page.read_text("utf-8") if page.exists() else ""
    table = _DEMO_TABLE.search(text)
    rows = [_cells(row) for row in table[1].splitlines()] if table else []
    demos = [dict(zip(rows[0], row, strict=False)) for row in rows[2:]]
    return TeachingNotes(_DEMO_TABLE.sub("", re.sub(r"\A# .*", "", text)), demos)


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", row.strip().strip("|"))]
