"""A worker whose supervisor was killed would keep the port, and the server could not be started again."""

import multiprocessing
import signal
import threading
from multiprocessing.process import BaseProcess


def stop_with_the_parent() -> None:
    """Shuts this process down gracefully once its parent has ended, however that was."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_terminate_after, args=[parent], name="parent-watch", daemon=True).start()


def _terminate_after(parent: BaseProcess) -> None:
    parent.join()
    signal.raise_signal(signal.SIGTERM)
