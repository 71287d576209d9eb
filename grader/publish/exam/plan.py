"""What an exam covers: its usual form, and the instructor's changes in exams.toml."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.files.toml import read_toml
from grader.model.errors import CourseError
from helpers.pencil import catalogue
from helpers.pencil.generator import Generator

FILE = "exams.toml"
SETTINGS = ("title", "minutes", "lectures", "problems", "leave_out", "instructions", "paper")
PAPERS = ("a4", "letter")
MAX_BYTES, MAX_MINUTES, MAX_PROBLEMS = 100_000, 300, 60
INSTRUCTIONS = "You may use a simple calculator, but no notes."


@dataclass(frozen=True)
class Plan:
    """With no `problems`, they are chosen from the `lectures` to fill the `minutes`."""

    name: str
    title: str
    minutes: int = 75
    lectures: Sequence[int] = ()
    problems: Sequence[Generator] = ()
    leave_out: Sequence[Generator] = ()
    instructions: str = INSTRUCTIONS
    paper: str = "a4"
    # An earlier exam, whose problems are the last to be chosen again.
    follows: "Plan | None" = None


def by_lecture() -> dict[int, list[Generator]]:
    found: dict[int, list[Generator]] = {}
    for name, generator in catalogue().items():
        if numbered := re.match(r"workshop(\d+)", name):
            found.setdefault(int(numbered[1]), []).append(generator)
    return found


def read_plan(root: Path, asked: str) -> Plan:
    plans = {
        "midterm": Plan("midterm", "Midterm exam", 75, range(1, 8)),
        "final": Plan("final", "Final exam", 120, list(by_lecture())),
    }
    for lecture in by_lecture():
        name = f"quiz-{lecture:02}"
        plans[name] = Plan(name, f"Quiz on lecture {lecture:02}", 15, [lecture])
    tables = _tables(root / FILE)
    shared = tables.pop("", {})
    # Every table is checked, as a slip in one's name would otherwise be passed over.
    for name in plans.keys() | tables.keys():
        usual = plans.get(name, Plan(name, name.replace("-", " ").capitalize()))
        plans[name] = replace(usual, **shared | tables.get(name, {}))
        if not (plans[name].problems or plans[name].lectures):
            raise CourseError(f"{FILE}, [{name}] needs a list of `lectures` or of `problems`.")
    plans["final"] = replace(plans["final"], follows=plans["midterm"])
    if _name(asked) not in plans:
        raise CourseError(
            f'No exam is called "{asked}". Ask for midterm, final, quiz with a lecture\'s number '
            f"from 01 to {max(by_lecture()):02}, or a [table] of your own in {FILE}."
        )
    return plans[_name(asked)]


def _name(typed: str) -> str:
    """Both Quiz 4 and quiz_04 are quiz-04. It names a folder, so it holds no dot or slash."""
    words = re.findall(r"[^\W\d_]+|\d{1,9}", typed.casefold())
    return "-".join(word.zfill(2) if word.isdigit() else word for word in words) or "?"


def _tables(path: Path) -> dict[str, dict[str, Any]]:
    """Each exam's settings. Those above the first table are under "", and hold for all."""
    if not path.exists():
        return {}
    if path.stat().st_size > MAX_BYTES:
        raise CourseError(f"{FILE} is over the limit of {MAX_BYTES // 1000} kB.")
    top = read_toml(path)
    named = [(_name(key), value) for key, value in top.items() if isinstance(value, dict)]
    if len(dict(named)) < len(named):
        raise CourseError(f"{FILE} has two tables for one exam.")
    shared = {key: value for key, value in top.items() if not isinstance(value, dict)}
    return {name: _settings(table, name) for name, table in [("", shared), *named]}


def _settings(table: Mapping[str, Any], name: str) -> dict[str, Any]:
    settings = {re.sub(r"[ -]", "_", key.strip().casefold()): v for key, v in table.items()}
    where = f"{FILE}, [{name}]" if name else FILE
    if len(settings) < len(table):
        raise CourseError(f"{where} gives one setting twice.")
    if unknown := settings.keys() - SETTINGS:
        raise CourseError(f"{where}: {min(unknown)} means nothing here. Use {', '.join(SETTINGS)}.")
    return {key: _setting(key, value, where) for key, value in settings.items()}


def _setting(key: str, value: Any, where: str) -> Any:
    if key in ("title", "instructions"):
        return str(value)
    if key == "paper":
        if (paper := str(value).strip().casefold()) not in PAPERS:
            raise CourseError(f'{where}: paper is "A4" or "letter", not {value!r}.')
        return paper
    if key == "minutes":
        if type(value) not in (int, float) or not 5 <= value <= MAX_MINUTES:
            raise CourseError(f"{where}: minutes must be a number from 5 to {MAX_MINUTES}.")
        return round(value)
    items = [str(item).strip() for item in (value if isinstance(value, list) else [value])]
    if not items and key != "leave_out":
        raise CourseError(f"{where}: {key} is empty. List some, or remove the line.")
    if key == "lectures":
        return sorted({_lecture(item, where) for item in items})
    problems = [_problem(item, where) for item in items]
    if key == "problems" and len(problems) > MAX_PROBLEMS:
        raise CourseError(f"{where}: an exam holds at most {MAX_PROBLEMS} problems.")
    if twice := [each.name for each in set(problems) if problems.count(each) > 1]:
        raise CourseError(f"{where}: {min(twice)} is listed twice.")
    return problems


def _lecture(typed: str, where: str) -> int:
    if not (re.fullmatch(r"[0-9]{1,3}", typed) and int(typed) in by_lecture()):
        raise CourseError(f"{where}: {typed!r} is not a lecture. List their numbers, as [1, 2, 3].")
    return int(typed)


def _problem(typed: str, where: str) -> Generator:
    if (name := typed.casefold()) not in (known := catalogue()):
        like = "".join(f" Did you mean {n}?" for n in difflib.get_close_matches(name, known, 1))
        raise CourseError(
            f"{where}: no problem is called {typed!r}.{like} `mlcourse exam --list` names them."
        )
    return known[name]
