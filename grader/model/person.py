"""A student, and the spellings of a name that count as the same."""

import re
import unicodedata
from dataclasses import dataclass

# Every simulated student's id starts with this, so that none is ever mixed with real ones.
SIMULATED = "simulated-"


@dataclass(frozen=True)
class Person:
    id: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_id: str = ""

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def mailbox(self) -> str:
        """The part of the email before the @, which is often the login."""
        return as_id(self.email.partition("@")[0])

    @property
    def name_keys(self) -> set[str]:
        """LMSs differ in which name comes first."""
        first, last = name_key(self.first_name), name_key(self.last_name)
        return {first + last, last + first} - {""}

    def could_be(self, name: str) -> bool:
        """A number alone may be someone else's, from another system or another list."""
        parts = [*self.first_name.split()[:1], self.last_name]
        return all(name_key(part) in name_key(name) for part in parts)

    def answers_to(self, name: str) -> bool:
        """False only for a name that has nothing in common with theirs, such as a group's."""
        if not (name and self.name):
            return True
        same_words = _words(name) & _words(self.name)
        same_letters = self.name_keys & Person("", *split_name(name)).name_keys
        return bool(same_words or same_letters or (self.first_name and self.could_be(name)))


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", as_id(name)))


def name_key(name: str) -> str:
    """A name without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()


def as_id(text: str) -> str:
    """Fit to be a folder's name on any system, and to stand in a page or an address."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[^\w.@-]+", "-", plain).strip("-.@").casefold()[:60]


def split_name(name: str) -> tuple[str, str]:
    name = " ".join(name.split())
    if "," in name:
        last, _, first = name.rpartition(",")
    else:
        first, _, last = name.rpartition(" ")
    return first.strip(), last.strip()
