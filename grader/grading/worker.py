"""Grade one notebook from start to finish. This is all that a worker does, local or remote."""

import json
import multiprocessing
import os
import pickle
import signal
import threading
from functools import lru_cache

from grader.grading.intake import Found, find_notebook
from grader.grading.judge import Judge
from grader.grading.rebuild import rebuild
from grader.grading.run import run_and_judge
from grader.model.errors import CourseError
from grader.model.master import Master
from grader.model.result import Result
from grader.model.submission import Submission
from grader.sandbox.launch import Isolation

# A process has one zygote and one stdout, however many threads a cluster gives it.
_one_at_a_time = threading.Lock()


def judge_for(master: Master) -> Judge | None:
    return Judge(master) if master.outside else None


@lru_cache(maxsize=8)
def _unpack(packed_master: bytes) -> tuple[Master, Judge | None]:
    master = pickle.loads(packed_master)
    return master, judge_for(master)


def grade_notebook(
    packed_master: bytes, submission: Submission, isolation: Isolation
) -> tuple[Result, str]:
    """The result, and the text of the autograded notebook."""
    with _one_at_a_time:
        master, judge = _unpack(packed_master)
        try:
            notebook = rebuild(master, find_notebook(master, submission))
            result = run_and_judge(master, judge, notebook, submission.work, isolation)
        except CourseError:
            raise
        except Exception as error:
            # No submission may stop the batch, not even by finding a fault in the grader.
            problem = f"The grader failed on it ({error!r:.200}). Retry it with --force."
            notebook = rebuild(master, Found(problem=problem))
            result = run_and_judge(master, judge, notebook, {}, isolation)
    return result, json.dumps(notebook)


def start_local_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
