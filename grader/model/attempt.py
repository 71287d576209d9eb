"""One handing-in of an assignment by one student."""

from dataclasses import dataclass
from datetime import datetime

# The `lms_key` of a copy that was found in attempts/ when the gradebook had no row for it.
RECOVERED = "recovered:"


@dataclass(frozen=True)
class Attempt:
    digest: str
    # When the course first saw it, which is the latest that it can have been handed in.
    first_seen: datetime
    handed_in: datetime | None = None
    # Canvas gives no time, but says whether the work was late and numbers its files in order.
    late: bool | None = None
    rank: int | None = None
    # The system that it came from, and that system's name for the student: "Canvas:101".
    lms_key: str = ""
    # Whether attempts/ holds a copy. Work put straight into submitted/ has none.
    kept: bool = False
    number: int = 0
    # The LMS's own words, often with no zone. `handed_in` is read from them afresh, so that
    # correcting the course's zone corrects it.
    handed_in_text: str = ""
    # What its timestamp.txt says. With the digest, this tells which attempt lies in submitted/.
    timestamp_txt: datetime | None = None

    @property
    def is_recovered(self) -> bool:
        """If so, whatever the LMS said of its lateness is lost, apart from a time."""
        return self.lms_key == RECOVERED
