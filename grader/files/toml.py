"""Read a file of settings that an instructor has typed."""

import tomllib
from pathlib import Path
from typing import Any

from grader.model.errors import CourseError


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise CourseError(f"{path.name} is not TOML saved as UTF-8: {error}.") from None
