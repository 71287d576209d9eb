"""Blackboard. Each attempt comes with a receipt, which gives the student's name."""

import re
from dataclasses import replace
from itertools import takewhile

from grader.lms.download import READ_ERRORS, Entry
from grader.lms.system import ANY_FOLDERS, Download, Label, Labelled, System
from grader.model.submission import RECEIPT

# PS1_jdoe_attempt_2027-01-20-10-00-00_ps1.ipynb, and its receipt, which ends in 10-00-00.txt
FILE = re.compile(
    ANY_FOLDERS + r"(?P<title_and_login>[^/]+)_attempt_"
    r"(?P<day>\d{4}-\d\d-\d\d)-(?P<clock>\d\d-\d\d-\d\d)(?:_(?P<file>[^/]+)|\.txt)"
)
# Name: Jane Doe (jdoe)
RECEIPT_START = re.compile(r"\W*\w+: (?P<name>.+) \((?P<login>\S+)\)")


class Blackboard(System):
    name = "Blackboard"
    key_is_login = True

    def label(self, path: str, assignment: str) -> Label | None:
        if found := FILE.fullmatch(path):
            time = f"{found['day']} {found['clock'].replace('-', ':')}"
            return Label(found["title_and_login"], found["file"] or RECEIPT, time=time)
        return None

    def labels(self, download: Download) -> Labelled:
        """Cuts the title off each key. Both a title and a login may hold underscores."""
        labelled = super().labels(download)
        keys = {label.key for label, _ in labelled}
        title_words = _shared_words(keys)
        people = {key: (key.split("_", title_words)[-1], "") for key in keys}
        for label, entry in labelled:
            found = label.file == RECEIPT and RECEIPT_START.match(_start_of(entry))
            if found and label.key.endswith(f"_{found['login']}"):
                people[label.key] = (found["login"], found["name"])
        return [
            (replace(label, key=people[label.key][0], name=people[label.key][1]), entry)
            for label, entry in labelled
        ]


def _shared_words(keys: set[str]) -> int:
    """How many words all the keys start with, leaving each at least one."""
    columns = zip(*(key.split("_")[:-1] for key in keys), strict=False)
    return len(list(takewhile(lambda words: len(set(words)) == 1, columns)))


def _start_of(receipt: Entry) -> str:
    if receipt.fault or receipt.size > 2**20:
        return ""
    try:
        return receipt.read()[:500].decode(errors="replace")
    except READ_ERRORS:
        return ""
