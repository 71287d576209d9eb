"""Where each part of the term stands, and the next thing to do for it."""

from collections import Counter
from dataclasses import dataclass

from grader.course.course import Course
from grader.course.settings import FILE
from grader.model.standing import Sheet
from grader.model.term import Part
from grader.model.total import Entry, State, Totals
from grader.model.words import counted
from grader.pages.feedback import has_every_page
from grader.pages.steps import Step, collect_step, unfinished_steps


@dataclass(frozen=True)
class Progress:
    name: str
    # Empty if nothing has happened yet, and no date is set.
    stands: str
    step: Step | None = None


def term_progress(course: Course, totals: Totals) -> list[Progress]:
    """The term's parts, and then any other assignment that has been handed in."""
    found = []
    for place, part in enumerate(totals.term.parts):
        entries = [total.entries[place] for total in totals.students]
        if sheet := totals.sheets.get(part.name):
            step = _marking_step(course, sheet) or _due_date_step(part, entries)
            found.append(Progress(part.name, sheet.statuses, step))
        elif part.outside:
            found.append(_outside(part, entries, totals.unmatched[part.name]))
        else:
            found.append(_uncollected(course, part))
    for name in totals.left_out:
        sheet = totals.sheets[name]
        stands = f"{sheet.statuses}; not in the total"
        found.append(Progress(name, stands, _marking_step(course, sheet)))
    return found


def _marking_step(course: Course, sheet: Sheet) -> Step | None:
    if steps := unfinished_steps(sheet):
        return steps[0]
    if has_every_page(course, sheet):
        return None
    command = f"mlcourse feedback {sheet.assignment}"
    return Step("Write feedback", f"Run `{command}`.", command=command)


def _due_date_step(part: Part, entries: list[Entry]) -> Step | None:
    if part.policy.due or not any(entry.state == State.WAITING for entry in entries):
        return None
    how = f"Missing work counts as 0 once it is due. Write `due` under `[{part.name}]` in `{FILE}`."
    return Step("Give the due date", how)


def _uncollected(course: Course, part: Part) -> Progress:
    due, step = part.policy.due, None
    if due and part.policy.is_past:
        return Progress(part.name, f"was due {part.policy.local(due)}", collect_step(part.name))
    if not course.folder("release", part.name).exists():
        command = f"mlcourse release {part.name}"
        step = Step("Release it", f"Run `{command}`.", command=command)
    stands = f"due {part.policy.local(due)}" if due else "not released" if step else ""
    return Progress(part.name, stands, step)


def _outside(part: Part, entries: list[Entry], unmatched: list[str]) -> Progress:
    assert part.outside
    states, file = Counter(entry.state for entry in entries), part.outside.path.name
    stands = ", ".join(f"{count:,} {state}" for state, count in states.most_common())
    if part.policy.due and states[State.NOT_DUE] and not states[State.FINAL]:
        stands = f"due {part.policy.local(part.policy.due)}"
    step = None
    if unmatched:
        how = f"In `{file}`, these stand for no one student: {'; '.join(unmatched[:5])}."
        step = Step(f"Check {counted(len(unmatched), 'row')}", how)
    elif states[State.WAITING] and not part.outside.path.exists():
        how = f"Save them as `{file}`, or give `[{part.name}]` a due date that is still to come."
        step = Step("Give the marks", how)
    elif states[State.WAITING]:
        how = f"In `{file}`, write each one's points, absent or excused."
        step = Step(f"Give {counted(states[State.WAITING], 'mark')}", how)
    return Progress(part.name, stands, step)
