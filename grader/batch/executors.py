"""Where workers run: in this process, in others on this machine, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from grader.model.errors import CourseError

CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    pool: Executor
    count: int
    # Raises if the workers can no longer be reached, in which case no job would ever finish.
    check: Callable[[], None] = lambda: None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _InThisProcess(Executor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future = Future[Any]()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    if count == 1:
        yield Workers(_InThisProcess(), 1)
        return
    # Spawned, as a fork would hand each worker the gradebook's connection and the course's lock.
    context = multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, context, initializer=start_local_worker) as pool:
        try:
            yield Workers(pool, count)
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def start_local_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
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
        yield Workers(client.get_executor(pure=False), count, check)
