"""Who is falling behind, and why it seems so."""

from dataclasses import dataclass

from grader.model.total import Entry, State, Total, Totals, weighted_mean

# A student's latest two marks are each this many percentage points under their earlier mean.
SLIP = 20


@dataclass(frozen=True)
class Behind:
    total: Total
    # The weighted mean of the marks that are known, with nothing dropped.
    so_far: float
    reasons: list[str]


def falling_behind(totals: Totals) -> list[Behind]:
    """The lowest first."""
    found = []
    for total in (total for total in totals.students if total.counted):
        so_far, floor = float(weighted_mean(total.counted)), totals.term.behind_below
        low = f"The mean is under {floor:g}%." if round(so_far, 2) < floor else ""
        if reasons := list(filter(None, [_missed(total), _slipped(total.counted), low])):
            found.append(Behind(total, so_far, reasons))
    return sorted(found, key=lambda behind: behind.so_far)


def _missed(total: Total) -> str:
    """One missed assignment is no sign, once later work has come in."""
    missed = [entry.part.name for entry in total.counted if entry.state == State.MISSING]
    since = [e for e in total.entries if e.percent is not None or e.is_handed_in]
    is_sign = len(missed) > 1 or (missed and since[-1].state == State.MISSING)
    return f"Missed {', '.join(missed)}." if is_sign else ""


def _slipped(counted: list[Entry]) -> str:
    marks = [entry for entry in counted if entry.state == State.FINAL]
    earlier, latest = marks[:-2], [entry.percent or 0 for entry in marks[-2:]]
    if not earlier or max(latest) > (before := float(weighted_mean(earlier))) - SLIP:
        return ""
    return f"Fell from about {before:.0f}% to {latest[0]:.0f}% and {latest[1]:.0f}%."
