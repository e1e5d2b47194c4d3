"""A bounded cache for things that are slow to make."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class _Slot(Generic[T]):
    value: T | None = None
    making: threading.Lock = field(default_factory=threading.Lock)


class Memo(Generic[T]):
    """Unlike with `lru_cache`, threads that miss together make the value once. Other keys do not wait."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._slots: OrderedDict[Hashable, _Slot[T]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            slot = self._slots.get(key) or self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > self._size:
                self._slots.popitem(last=False)
        with slot.making:
            if slot.value is None:
                slot.value = make()
            return slot.value

    def clear(self) -> None:
        with self._lock:
            self._slots.clear()
