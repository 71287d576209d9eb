"""Where workers run: in this process, in others on this machine, or on a Dask cluster."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing.queues import SimpleQueue

from grader.grading.worker import Order, grade_notebook
from grader.model.errors import CourseError
from grader.model.result import Result
from grader.model.submission import Submission
from grader.sandbox import root

CONNECT_SECONDS = 10

# By the name of the master.
Orders = Mapping[str, Order]
# A result, and the text of the graded notebook.
Pending = Future[tuple[Result, str]]
# A local worker is given these once, as they are far larger than a submission.
_orders: dict[str, Order] = {}


@dataclass(frozen=True)
class Workers:
    # Takes a master's name, a submission, and any file in it that the instructor has picked.
    start: Callable[[str, Submission, str], Pending]
    count: int
    # Raises if the workers can no longer be reached, in which case no job would ever finish.
    check: Callable[[], None] = lambda: None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_workers(count: int, orders: Orders) -> Iterator[Workers]:
    def in_this_process(name: str, submission: Submission, picked: str) -> Pending:
        future = Pending()
        future.set_result(grade_notebook(orders[name], submission, picked))
        return future

    if count == 1:
        yield Workers(in_this_process, 1)
        return
    # A fork has every library loaded already, but is safe only on Linux and with no other thread.
    may_fork = sys.platform == "linux" and hasattr(os, "fork") and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if may_fork else "spawn")
    others = set(multiprocessing.active_children())
    free_cores = context.SimpleQueue()
    for core in _core_for_each(count):
        free_cores.put(core)
    given = orders, root.warm_up(), free_cores
    with ProcessPoolExecutor(count, context, _start_local_worker, given) as pool:
        try:
            yield Workers(lambda *job: pool.submit(_grade_by_name, *job), count)
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _core_for_each(count: int) -> list[int | None]:
    """A judge and its shell take turns, and do so sooner on one core. Fewer workers may roam."""
    is_full = sys.platform == "linux" and count == cores()
    return [*os.sched_getaffinity(0)] if is_full else [None] * count


def _start_local_worker(
    orders: Orders, line: socket.socket | None, free_cores: "SimpleQueue[int | None]"
) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(50_000)
    _orders.update(orders)
    root.join(line)
    if (core := free_cores.get()) is not None:
        os.sched_setaffinity(0, [core])


def _grade_by_name(name: str, submission: Submission, picked: str) -> tuple[Result, str]:
    return grade_notebook(_orders[name], submission, picked)


@contextmanager
def cluster_workers(address: str, orders: Orders) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise CourseError('--scheduler needs Dask: pip install -e ".[cluster]"') from None
    # Dask logs a traceback for each of its tries to reach a lost scheduler.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CourseError(f"No Dask scheduler answers at {address}: {error}") from None

    def check() -> None:
        if client.status != "running":
            raise CourseError(f"The scheduler at {address} was lost. Run again to carry on.")

    with client:
        if not (count := len(client.nthreads())):
            raise CourseError(f"The scheduler at {address} has no workers.")
        submit = partial(client.get_executor(pure=False).submit, grade_notebook)
        yield Workers(lambda name, *work: submit(orders[name], *work), count, check)
