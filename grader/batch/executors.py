"""Where workers run: in this process, in others on this machine, or on a Dask cluster."""

import gc
import importlib
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.queues import SimpleQueue
from typing import Any

from grader.model.errors import CourseError
from grader.sandbox import root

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
    free_cores = context.SimpleQueue()
    for core in _core_for_each(count):
        free_cores.put(core)
    given = root.warm_up(), free_cores
    with ProcessPoolExecutor(count, context, start_local_worker, given) as pool:
        try:
            # A worker is started only when there is a job for it.
            for _ in range(count):
                pool.submit(_import_the_grader)
            yield Workers(pool, count)
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _core_for_each(count: int) -> list[int | None]:
    """A judge and its shell take turns, and do so sooner on one core. Fewer workers may roam."""
    is_full = sys.platform == "linux" and count == cores()
    return [*os.sched_getaffinity(0)] if is_full else [None] * count


def start_local_worker(line: socket.socket | None, free_cores: "SimpleQueue[int | None]") -> None:
    """Leave Ctrl-C to the parent, and do not outlive it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    root.join(line)
    if (core := free_cores.get()) is not None:
        os.sched_setaffinity(0, [core])


def _import_the_grader() -> None:
    gc.set_threshold(50_000)
    for module in ("grader.grading.worker", "pandas"):
        importlib.import_module(module)
    gc.freeze()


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
