"""The site's own templates and static files."""

from pathlib import Path
from typing import Any

import jinja2

HERE = Path(__file__).parent
_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


def rendered(template: str, /, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(values)
