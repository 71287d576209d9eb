"""Gather a download's files into parcels, one for each attempt, and open them."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import accumulate

from grader.files.submitted import NOT_COLLECTED, not_collected
from grader.gradebook.attempts import timestamp_txt_for
from grader.lms.download import READ_ERRORS, Entry
from grader.lms.recognise import COMPANIONS
from grader.lms.system import Label, Labelled, System
from grader.model import submission as limits
from grader.model.person import name_key
from grader.model.submission import TIMESTAMP, Submission, is_clutter

# Why each file could not be placed, by its name.
Unplaced = dict[str, str]


@dataclass(frozen=True)
class Parcel:
    """The files of one attempt, still in the download."""

    label: Label
    files: Labelled
    # Empty until it is known whose it is.
    student: str = ""

    @property
    def rank(self) -> int | None:
        return max(label.rank or 0 for label, _ in self.files) or None

    def unplaced(self, why: str) -> Unplaced:
        """One line, however many files there are."""
        more = f" and {len(self.files) - 1:,} more" if len(self.files) > 1 else ""
        return {self.files[0][1].name + more: why}


def gather(entries: list[Entry], labelled: Labelled) -> tuple[list[Parcel], Unplaced]:
    named = {entry for _, entry in labelled}
    unplaced = {
        entry.name: entry.fault or "its name does not say whose it is"
        for entry in entries
        if entry not in named and entry.parts[-1] not in COMPANIONS
    }
    files: dict[Label, Labelled] = defaultdict(list)
    for label, entry in labelled:
        if label.file:
            files[replace(label, file="", rank=None)].append((label, entry))
    names: dict[str, dict[str, str]] = defaultdict(dict)
    for label in files:
        if label.name:
            names[label.key][name_key(label.name)] = label.name
    parcels = []
    for parcel in (Parcel(*pair) for pair in files.items()):
        key = parcel.label.key
        if parcel.label.doubt:
            unplaced |= parcel.unplaced(parcel.label.doubt)
        elif len(names[key]) > 1:
            unplaced |= parcel.unplaced(f"{' and '.join(names[key].values())} share the id {key}")
        else:
            parcels.append(parcel)
    return parcels, unplaced


def digest_of(parcels: list[Parcel]) -> str:
    """Of all that a download holds, to tell whether this very one has been collected."""
    contents = hashlib.sha256()
    for entry in dict.fromkeys(entry for parcel in parcels for _, entry in parcel.files):
        if not entry.fault:
            with suppress(*READ_ERRORS):
                contents.update(entry.name.encode())
                contents.update(entry.read() if entry.size <= limits.MAX_BYTES else b"")
    return contents.hexdigest()


def unpack(system: System, parcel: Parcel, time: datetime | None) -> tuple[Submission, Unplaced]:
    """If the work itself cannot be taken in, a submission that says why stands in for it."""
    # A time stamp comes from the LMS, never from a file that the student chose.
    stamp = {TIMESTAMP: timestamp_txt_for(time)} if time else {}
    files = [(label, entry) for label, entry in parcel.files if label.file not in system.receipts]
    if sum(entry.size for _, entry in files) > limits.MAX_BYTES or len(files) >= limits.MAX_FILES:
        limit = f"{limits.MAX_BYTES >> 20} MB or {limits.MAX_FILES:,} files"
        return not_collected(f"The attempt is over the limit of {limit}.", stamp), {}

    contents, faults, names = {}, {}, _Names()
    for label, entry in files:
        try:
            if fault := entry.fault or _fault_in_name(label.file):
                faults[entry] = fault
            else:
                contents[names.free(label.file)] = entry.read()
        except READ_ERRORS as error:
            faults[entry] = f"it cannot be read ({error})"
    submission = Submission(stamp | contents)
    # With one notebook left out, a draft beside it could be marked in its place.
    for entry, fault in faults.items():
        if entry.is_notebook or not submission.work:
            return not_collected(f"{entry.name[-200:]} was not collected: {fault}.", stamp), {}
    return submission, {entry.name: fault for entry, fault in faults.items()}


def _fault_in_name(name: str) -> str:
    parts = name.split("/")
    return (
        "its name cannot be used" if any(p in (".", "..") or is_clutter(p) for p in parts) else ""
    )


class _Names:
    """The names that are spoken for in one attempt, in lower case as some disks ignore it."""

    def __init__(self) -> None:
        self._files = {TIMESTAMP, NOT_COLLECTED, "feedback"}
        self._folders: set[str] = set()

    def free(self, name: str) -> str:
        """`name`, with a number before it if it clashes. From now on it is spoken for."""
        *folders, whole = accumulate(name.casefold().split("/"), "{}/{}".format)
        if whole in self._folders or not self._files.isdisjoint([*folders, whole]):
            # Less one, as attempts that are on record were numbered without NOT_COLLECTED.
            return self.free(f"{len(self._files) - 1}-{name}")
        self._files.add(whole)
        self._folders.update(folders)
        return name
