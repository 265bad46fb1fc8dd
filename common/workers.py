"""Running independent jobs in a pool of worker processes."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from typing import Any
lazy from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
lazy from multiprocessing import parent_process
lazy from threading import Thread

from drillbook.common.errors import BuildError
lazy from drillbook.common.process_context import select_process_context

# Takes a label, the items and their count, and yields the items. It may display a progress bar.
type ProgressReporter = Callable[[str, Iterable[Any], int], Iterable[Any]]
# Set once in each worker: pickling the function with every job would recompile its specs each time.
_JOB_FUNCTION: ContextVar[Callable[[Any], Any]] = ContextVar("job_function")
# ProcessPoolExecutor refuses a larger max_workers on Windows.
MAX_WINDOWS_WORKERS = 61


def ignore_progress(label: str, items: Iterable[Any], item_count: int) -> Iterable[Any]:
    """Return `items` unchanged: the `ProgressReporter` that displays nothing."""
    return items


def get_worker_count(requested_count: int | None, job_count: int) -> int:
    """Return the pool size: `requested_count` or one per CPU, within the platform's limit."""
    worker_count = min(requested_count or os.process_cpu_count() or 1, job_count)
    return min(worker_count, MAX_WINDOWS_WORKERS) if sys.platform == "win32" else worker_count


def map_in_processes[Job, Result](
    function: Callable[[Job], Result], jobs: Sequence[Job], worker_count: int | None = None
) -> Iterator[Result]:
    """Yield each job's result in the order of `jobs`, buffering at most two per worker.

    `function` must be importable from a module other than `__main__`, which workers never import.
    """
    worker_count = get_worker_count(worker_count, len(jobs))
    if worker_count <= 1:
        yield from map(function, jobs)
        return
    pool = ProcessPoolExecutor(
        worker_count, select_process_context(), _initialize_worker, (function,)
    )
    try:
        yield from pool.map(_run_job, jobs, buffersize=2 * worker_count)
    except BrokenProcessPool:
        raise BuildError(
            f"One of {worker_count} worker processes was killed, perhaps for lack of memory.",
            remedy="Run the command again, with fewer --workers.",
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _run_job(job: Any) -> Any:
    return _JOB_FUNCTION.get()(job)


def _initialize_worker(function: Callable[[Any], Any]) -> None:
    """Store `function`, ignore SIGINT, and exit with the parent, whose lock a fork inherits."""

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    _JOB_FUNCTION.set(function)
    # Collecting the objects that a fork inherits would copy their memory pages.
    gc.freeze()
    # The pool already uses every CPU, so more threads in a Rust extension only add contention.
    os.environ.setdefault("RAYON_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()
