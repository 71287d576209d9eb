"""Read marks that were given elsewhere, such as a paper exam's, from a spreadsheet."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from grader.files.spreadsheets import Table, read_table, title_key
from grader.lms.find_student import ID_TITLES, NAME_TITLES, StudentFinder, names_students
from grader.model.errors import CourseError
from grader.model.term import Outside, Part
from grader.model.total import Entry, State, is_ahead

# After the part's own name, the titles that may mean its marks, the best first.
MARK_TITLES = [
    ["total", "totalscore", "totalpoints", "totalmark", "totalmarks"],
    ["mark", "marks", "score", "points", "grade", "result"],
]
WORDS = {
    State.EXCUSED: ("ex", "excused", "exempt"),
    State.MISSING: ("absent", "abs", "missing"),
    State.WAITING: ("", "-", "–", "—", "n/a"),
}
_NUMBER = r"\d*[.,]?\d+"
# 45, 45,5, 75% or 45/60
_MARK = re.compile(rf"(?P<points>{_NUMBER}) ?(?:(?P<percent>%)|/ ?(?P<most>{_NUMBER}))?")
# Mark /60, Exam (out of 60), Score (max 60)
_MAXIMUM = re.compile(rf"(?:/|\bout of|\bmax\w*\W*) ?({_NUMBER})", re.IGNORECASE)
_PERCENT = re.compile(r"%|per ?cent", re.IGNORECASE)


@dataclass
class OutsideMarks:
    part: Part
    # By student.
    entries: dict[str, Entry] = field(default_factory=dict)
    # The rows that stand for no one student.
    unmatched: list[str] = field(default_factory=list)

    def entry(self, student: str, now: datetime) -> Entry:
        """An empty cell is never 0, as the paper may only be unmarked."""
        part = self.part
        assert part.outside
        if part.policy.excuses(student):
            return Entry(part, State.EXCUSED)
        if student in self.entries:
            return self.entries[student]
        if is_ahead(part, student, now):
            return Entry(part, State.NOT_DUE)
        path = part.outside.path
        why = f"no mark in {path.name}" if path.exists() else f"there is no {path.name}"
        return Entry(part, State.WAITING, why=why)


def read_outside(part: Part, finder: StudentFinder) -> OutsideMarks:
    assert part.outside
    marks = OutsideMarks(part)
    if not part.outside.path.exists():
        return marks
    table = read_table(part.outside.path, _is_header, "an id, email or name column, and marks")
    place, who = _mark_column(table, part), sorted(table.columns([*ID_TITLES, *NAME_TITLES]))
    for stated in _MAXIMUM.findall(table.header[place]):
        _check_maximum(stated, part.outside, f"{table.name}: {table.header[place]}")
    in_percent = bool(_PERCENT.search(table.header[place]))
    for row in table.rows:
        label, text = " ".join(filter(None, (row[each] for each in who))), row[place]
        where = f"{table.name}, {label}"
        if text.casefold() in WORDS[State.WAITING]:
            continue
        if title_key(label) == "pointspossible":
            _check_maximum(text, part.outside, where)
        elif person := finder.find(table, row):
            entry = _entry(part, text, in_percent, where)
            if marks.entries.setdefault(person.id, entry) != entry:
                raise CourseError(f"{table.name} has two different marks for {person.id}.")
        elif label or re.search(r"\d", text):
            marks.unmatched.append(f"{label or 'no name'}: {text}")
    return marks


def _is_header(row: list[str]) -> bool:
    return names_students(row) and sum(map(bool, row)) > 1


def _mark_column(table: Table, part: Part) -> int:
    assert part.outside
    who = table.columns([*ID_TITLES, *NAME_TITLES])
    titles = {
        place: title for place, title in enumerate(table.header) if title and place not in who
    }
    if part.outside.column:
        wanted = title_key(part.outside.column)
        guesses = [[p for p, t in titles.items() if wanted == title_key(t)]]
        guesses += [[p for p, t in titles.items() if wanted == _bare(t)]]
    else:
        name = title_key(part.name)
        ranks = [[name, *(name + word for rank in MARK_TITLES for word in rank)], *MARK_TITLES]
        guesses = [[p for p, t in titles.items() if _bare(t) in rank] for rank in ranks]
        guesses.append(list(titles))
    if (places := next(filter(None, guesses), [])) and len(places) == 1:
        return places[0]
    raise CourseError(
        f'{table.name}: say which column holds the marks, with column = "TITLE" under '
        f"[{part.name}] in deadlines.toml. It has {'; '.join(titles.values())}."
    )


def _bare(title: str) -> str:
    """Without what it says of the maximum, or the number that Canvas adds."""
    return title_key(_MAXIMUM.sub("", re.sub(r"[(\[].*", "", title)))


def _entry(part: Part, text: str, in_percent: bool, where: str) -> Entry:
    assert part.outside
    outside = part.outside
    if text.casefold() in WORDS[State.EXCUSED]:
        return Entry(part, State.EXCUSED)
    if text.casefold() in WORDS[State.MISSING]:
        return Entry(part, State.MISSING, 0)
    if not (found := _MARK.fullmatch(" ".join(text.split()))):
        raise CourseError(
            f'{where}: "{text[:40]}" is not a mark. Write points, a percentage, absent or excused.'
        )
    if found["most"]:
        _check_maximum(found["most"], outside, where)
    is_percent = found["percent"] or (in_percent and not found["most"])
    points = _value(found["points"], outside, where)
    percent = points if is_percent else 100 * points / outside.out_of
    if round(outside.points(percent), 6) > outside.out_of + outside.extra_credit:
        raise CourseError(
            f"{where}: {text} is over the {outside.out_of:g} that {part.name} is out of. If that "
            f"is meant, allow it with extra_credit = POINTS under [{part.name}] in deadlines.toml."
        )
    return Entry(part, State.FINAL, percent)


def _value(text: str, outside: Outside, where: str) -> float:
    if outside.out_of >= 1000 and re.fullmatch(r"[1-9]\d?[.,]\d{3}", text):
        raise CourseError(f"{where}: {text} may have decimals or thousands. Write it plainly.")
    return float(text.replace(",", "."))


def _check_maximum(text: str, outside: Outside, where: str) -> None:
    if not re.fullmatch(_NUMBER, text) or _value(text, outside, where) != outside.out_of:
        raise CourseError(
            f"{where} is out of {text}, but deadlines.toml has out_of = {outside.out_of:g}."
        )
