"""Links lead somewhere, notebooks are committed clean, and what is imported is declared."""

import ast
import json
import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from grader.publish.wheel import STUDENTS_PROJECT

ROOT = Path(__file__).parents[1]
NOTEBOOKS = [p for top in ("course", "source") for p in sorted(ROOT.glob(f"{top}/**/[!.]*.ipynb"))]
NOTEBOOKS = [path for path in NOTEBOOKS if ".ipynb_checkpoints" not in path.parts]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def prose(path):
    if path.suffix == ".md":
        text = path.read_text(encoding="utf-8")
    else:
        cells = json.loads(path.read_bytes())["cells"]
        text = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    return re.sub(r"```.*?```", "", text, flags=re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ +(.+)", prose(path), re.MULTILINE)
    if path.suffix == ".md":
        headings = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
    return {heading.replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", NOTEBOOKS + PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(path))):
        name, _, anchor = unquote(link).partition("#")
        target = path.parent / name if name else path
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_is_committed_without_outputs(path):
    assert not any(cell.get("outputs") for cell in json.loads(path.read_bytes())["cells"])


def imported_by(package):
    """The distributions that a package's code imports."""
    modules = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module.partition(".")[0])
    owners = metadata.packages_distributions()
    outside = modules - sys.stdlib_module_names - {"grader", "helpers"}
    return {canonicalize_name(owners[module][0]) for module in outside}


def names(requirements):
    return {canonicalize_name(Requirement(each).name) for each in requirements}


def test_whatever_is_imported_is_declared_and_the_two_lists_agree():
    ours, students = (
        tomllib.loads(path.read_text(encoding="utf-8"))["project"]
        for path in (ROOT / "pyproject.toml", STUDENTS_PROJECT)
    )
    extras = ours["optional-dependencies"]
    needs = ours["dependencies"] + extras["cluster"] + extras["site"]
    theirs = students["dependencies"] + students["optional-dependencies"]["lab"]
    assert imported_by("grader") - names(needs) == set()
    assert imported_by("helpers") - names(theirs) == set()
    # The wheel alone admits older versions of these, for Colab.
    differing = names(set(theirs) - set(ours["dependencies"]))
    assert differing <= {"ipython", "ipywidgets", "scikit-learn"} < names(ours["dependencies"])
    assert students["version"] == ours["version"]
