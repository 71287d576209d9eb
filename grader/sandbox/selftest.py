"""Try the sandbox on this machine: it must let in what work needs, and keep out the rest."""

import tempfile
from contextlib import closing
from functools import cache

from grader.model.master import Limits
from grader.sandbox.faults import Fault
from grader.sandbox.launch import Isolation, NoConfinement
from grader.sandbox.session import Session

MUST_WORK = {
    "read Python's own files": "import json; open(json.__file__).close()",
    "read NumPy's files": "import numpy; open(numpy.__file__).close()",
    "read the files of `helpers`": "import helpers; open(helpers.__file__).close()",
    "write to its scratch folder": "import pathlib; pathlib.Path('trial').write_text('trial')",
}
MUST_FAIL = {
    "read a file outside its scratch folder": "open({outside!r}).close()",
    "make a socket": "import socket; socket.socket().close()",
}
# Landlock's grants do not hold on such a mount.
ADVICE = "keep the course, its Python and TMPDIR on a Linux disk, and not on one like /mnt/c"


@cache
def try_sandbox(isolation: Isolation) -> None:
    """Raises NoConfinement with the cause, or Fault if no shell runs at all."""
    with (
        closing(Session(isolation, Limits(), {}, [])) as session,
        tempfile.NamedTemporaryFile() as outside,
    ):
        session.begin_cell()
        for deed, source in MUST_WORK.items():
            if error := session.run(source, students=False).get("error"):
                raise NoConfinement(f"it could not {deed} ({error['text']}); {ADVICE}")
        for deed, source in MUST_FAIL.items():
            if not session.run(source.format(outside=outside.name), students=False).get("error"):
                raise NoConfinement(f"it could still {deed}")


def can_confine() -> bool:
    try:
        try_sandbox(Isolation(confined=True))
    except (NoConfinement, Fault):
        return False
    return True
