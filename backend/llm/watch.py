"""Whether a loaded engine works, which only calling it reveals."""

import atexit
import http.client
import math
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pydantic import SecretStr

from backend.core.health import ComponentHealth
from backend.llm.faults import Api, Fault, fault_of_engine

LISTING_TIMEOUT_S = 2.0
LISTING_KEPT_S = 2.0
TRIAL_WAIT_S = 0.1  # A slower trial is seen at the next look.
EXIT_WAIT_S = 3.0
# The time between trial calls, which may be charged for.
WHEN_IN_DOUBT_S, WHEN_DOWN_S, WHEN_IDLE_S = 5.0, 30.0, 15 * 60.0


@dataclass(frozen=True)
class _Outcome:
    fault: Fault | None
    at: float = field(default_factory=time.monotonic)

    @property
    def age_s(self) -> float:
        return time.monotonic() - self.at


_NO_CALL_YET = _Outcome(None, -math.inf)


class Watch:
    """An engine is down from a failed call until the next good one, or for `shown_s`."""

    def __init__(self, shown_s: float = math.inf) -> None:
        self._shown_s = shown_s
        self._last = _NO_CALL_YET

    def record(self, fault: Fault | None) -> None:
        self._last = _Outcome(fault)

    def health(self, loaded: ComponentHealth) -> ComponentHealth:
        last = self._last
        return _with(last.fault, loaded) if loaded.status == "ok" and last.age_s < self._shown_s else loaded


class ApiWatch(Watch):
    """Each look asks for the server's list of models, which is free.

    That list proves little: a server may have none, or give it while it refuses every call. So when it
    changes, or there has been no call for long, `trial` makes the smallest real one, and raises Fault.
    """

    def __init__(self, api: Api, url: str, key: SecretStr | None, trial: Callable[[], object]) -> None:
        super().__init__()
        self._api = api
        self._url = url.rstrip("/")
        self._key = key or SecretStr("unused")
        self._trial = trial
        self._trial_thread: threading.Thread | None = None
        self._tried_at = -math.inf
        self._listing = _NO_CALL_YET
        self._is_in_doubt = False
        self._looking = threading.Lock()

    def record(self, fault: Fault | None) -> None:
        super().record(fault)
        self._is_in_doubt = False

    def health(self, loaded: ComponentHealth) -> ComponentHealth:
        """Blocks for up to LISTING_TIMEOUT_S and TRIAL_WAIT_S."""
        if loaded.status != "ok":
            return loaded
        with self._looking:
            listing_fault = self._listing_fault()
            if listing_fault and listing_fault.code == "unreachable":
                return _with(listing_fault, loaded)
            self._try_if_due()
        if listing_fault and self._is_in_doubt and not self._last.fault:
            detail = f"{self._api.name} is being tried."
            return replace(loaded, status="starting", detail=detail, code="trying")
        return super().health(loaded)

    def _listing_fault(self) -> Fault | None:
        before = self._listing
        if before.age_s > LISTING_KEPT_S or before.at < self._last.at:
            self._listing = _Outcome(self._ask_for_the_list())
            self._is_in_doubt |= str(self._listing.fault) != str(before.fault)
        return self._listing.fault

    def _ask_for_the_list(self) -> Fault | None:
        try:
            request = urllib.request.Request(f"{self._url}/models")
            request.add_unredirected_header("Authorization", f"Bearer {self._key.get_secret_value()}")
            urllib.request.urlopen(request, timeout=LISTING_TIMEOUT_S).close()
        except urllib.error.HTTPError as error:
            error.close()
            return self._api.fault_of_status(error.code)
        except TimeoutError:  # It took the connection, so it may only be busy with a call.
            return self._api.timed_out()
        except (OSError, ValueError, http.client.HTTPException):
            return self._api.unreachable()
        return None

    def _try_if_due(self) -> None:
        last = self._last
        is_stale = last.age_s > (WHEN_DOWN_S if last.fault else WHEN_IDLE_S)
        is_due = is_stale or (self._is_in_doubt and time.monotonic() - self._tried_at > WHEN_IN_DOUBT_S)
        if is_due and not (self._trial_thread and self._trial_thread.is_alive()):
            self._tried_at = time.monotonic()
            self._trial_thread = threading.Thread(target=self._try, args=[last], name="trial", daemon=True)
            self._trial_thread.start()
            self._trial_thread.join(TRIAL_WAIT_S)

    def _try(self, before: _Outcome) -> None:
        fault, join = None, threading.current_thread().join
        atexit.register(join, EXIT_WAIT_S)  # Exiting inside the SDK's native code aborts Python.
        try:
            self._trial()
        except Exception as error:  # Unrecorded, it would be tried and paid for again at every look.
            fault = fault_of_engine(self._api.name, error)
        atexit.unregister(join)
        if self._last is before:  # A user's call in the meantime is better evidence.
            self.record(fault)


def _with(fault: Fault | None, health: ComponentHealth) -> ComponentHealth:
    return replace(health, status="down", detail=fault.message, code=fault.code) if fault else health
