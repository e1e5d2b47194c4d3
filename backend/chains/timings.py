"""How long each stage of a question took."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from backend.chains.events import Listener, Stage, StageStarted, ignore


class Timings:
    """The total counts from construction. A stage that runs again adds to its time."""

    def __init__(self, listener: Listener = ignore) -> None:
        self._listener = listener
        self._started = time.perf_counter()
        self._spent_ms: defaultdict[str, float] = defaultdict(float)

    @contextmanager
    def of(self, stage: Stage) -> Iterator[None]:
        self._listener(StageStarted(stage))
        started = time.perf_counter()
        try:
            yield
        finally:
            self._spent_ms[stage.value] += _ms_since(started)

    def include(self, stages_ms: Mapping[str, float]) -> None:
        self._spent_ms.update(stages_ms)

    def report(self) -> dict[str, float]:
        stages = self._spent_ms | {"total": _ms_since(self._started)}
        return {stage: round(spent, 1) for stage, spent in stages.items()}


def _ms_since(started: float) -> float:
    return (time.perf_counter() - started) * 1000
