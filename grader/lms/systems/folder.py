"""A plain folder, of files or folders that people have named themselves."""

import re

from grader.lms.system import Download, Label, Labelled, System
from grader.model.person import as_id

# What is left of "ps1 (1).ipynb", "ps1-Copy1.ipynb" or "ps1_final.ipynb" without "ps1".
NOBODY = re.compile(r"|\(\d+\)|\d|copy ?\d*|untitled\d*|final", re.IGNORECASE)
# The end of ada_2027_01_29 or of "ada 29.1.2027 1022"
DATE = re.compile(r"[ _-]+(?:20\d\d[ _.-]\d\d?[ _.-]\d\d?|\d\d?[ _.-]\d\d?[ _.-]20\d\d)[\d _.-]*$")


class Folder(System):
    name = "a plain folder"
    # Nearly any name fits, so this is what a download is when it is nothing else.
    precedence = 100
    key_is_login = True
    keys_last = False

    def label(self, path: str, assignment: str) -> Label | None:
        """ada/ps1.ipynb, ada/ps1/ps1.ipynb, ada.ipynb, ada_ps1.ipynb or "ps1 - Ada.ipynb"."""
        first, _, rest = path.partition("/")
        if not rest and not first.lower().endswith(".ipynb"):
            return None
        name = _without_word(assignment, first if rest else first[: -len(".ipynb")])
        file = rest.removeprefix(f"{assignment}/") if rest else first
        if NOBODY.fullmatch(name):
            return None
        return Label(name, file, _without_date(name), other_ids=(_without_date(name),))

    def labels(self, download: Download) -> Labelled:
        entries, assignment = download.entries, download.assignment
        paths = [entry.name for entry in entries]
        while self._is_wrapped(paths, assignment):
            paths = [path.partition("/")[2] for path in paths]
        pairs = zip(paths, entries, strict=True)
        return [(label, entry) for path, entry in pairs if (label := self.label(path, assignment))]

    def _is_wrapped(self, paths: list[str], assignment: str) -> bool:
        """Whether everything lies in one folder, and that is not a lone student's."""
        inner = [path.partition("/")[2] for path in paths]
        if len({path.partition("/")[0] for path in paths}) != 1 or not all(inner):
            return False
        holds_students = any(self.label(path, assignment) for path in inner)
        return holds_students or not self.label(paths[0], assignment)

    def spelling(self, key: str) -> str:
        """People spell their own file differently from one day to the next."""
        return as_id(_without_date(key))

    def new_id(self, key: str, name: str) -> str:
        return self.spelling(key)


def _without_date(name: str) -> str:
    """ada_20270129 keeps its number, which may be a student's own."""
    return DATE.sub("", name)


def _without_word(word: str, text: str) -> str:
    letter_or_digit = r"[^\W_]"
    alone = rf"(?<!{letter_or_digit}){re.escape(word)}(?!{letter_or_digit})"
    return re.sub(alone, "", text, flags=re.IGNORECASE).strip(" _-.")
