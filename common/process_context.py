"""Starting worker processes without running the caller's script again."""

import multiprocessing
import sys
from importlib.machinery import ModuleSpec
from multiprocessing.context import BaseContext, SpawnContext, SpawnProcess
from pathlib import Path
from threading import Lock

_MAIN_SPEC_LOCK = Lock()


class _WorkerProcess(SpawnProcess):
    """A new interpreter that does not import the parent's `__main__` module."""

    def start(self) -> None:
        # multiprocessing does not import a main module whose spec is named "__main__".
        main_module = sys.modules["__main__"]
        with _MAIN_SPEC_LOCK:
            original_spec, main_module.__spec__ = main_module.__spec__, ModuleSpec("__main__", None)
            try:
                super().start()
            finally:
                main_module.__spec__ = original_spec


class _WorkerContext(SpawnContext):
    Process = _WorkerProcess


def select_process_context() -> BaseContext:
    """Return the fork context in a single-threaded Linux process, and a spawn context otherwise.

    A forked worker imports nothing, but can deadlock on a lock that another thread held.
    The thread count is the kernel's, because `threading` does not see Typst's native threads.
    """
    if sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1:
        return multiprocessing.get_context("fork")
    return _WorkerContext()
