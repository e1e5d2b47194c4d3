"""Gives each request an id, and logs and counts it when it ends."""

import asyncio
import logging
import re
import time
from http import HTTPMethod
from uuid import uuid4

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from structlog.contextvars import bound_contextvars

from backend.api.errors import response_for
from backend.core.errors import UNEXPECTED, ClientLeft, ProsaError, Unavailable
from backend.core.metrics import observe_request

logger = logging.getLogger(__name__)

REQUEST_ID = "X-Request-ID"
POLLED_ROUTES = ("/health", "/metrics")
STOPPING = "The server stopped before it could finish. Try again."
_USABLE_ID = re.compile(r"[\w.:=-]{1,100}", re.ASCII)
_WEBSOCKET_STATUS = {"websocket.accept": 101, "websocket.close": 403}


class RequestLog:
    """Also the last resort for an exception, so that its log record and its 500 carry the id."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        exchange = _Exchange(scope, send)
        with bound_contextvars(request_id=exchange.id):
            try:
                await self._app(scope, receive, exchange.send)
            except Exception:
                logger.exception("The request failed")
                await exchange.fail(ProsaError(UNEXPECTED), receive)
            except asyncio.CancelledError:  # The server has waited long enough to stop.
                await exchange.fail(Unavailable(STOPPING, code="shutting_down"), receive)
                raise
            finally:
                exchange.report()
        return None


class _Exchange:
    def __init__(self, scope: Scope, send: Send) -> None:
        offered = Headers(scope=scope).get(REQUEST_ID, "")
        self.id = offered if _USABLE_ID.fullmatch(offered) else uuid4().hex
        self.status: int | None = None
        self._scope = scope
        self._send = send
        self._started = time.perf_counter()

    async def send(self, message: Message) -> None:
        if self.status is None:
            self.status = message.get("status") or _WEBSOCKET_STATUS.get(message["type"])
            message["headers"] = list(message.get("headers", ()))
            MutableHeaders(scope=message)[REQUEST_ID] = self.id
        await self._send(message)

    async def fail(self, error: ProsaError, receive: Receive) -> None:
        """Does nothing once the response has begun."""
        if self.status is None and self._scope["type"] == "http":
            await response_for(error)(self._scope, receive, self.send)

    def report(self) -> None:
        """Names the route and not the path, which may hold a user's text."""
        scope, spent_s = self._scope, time.perf_counter() - self._started
        method = scope.get("method", "GET")
        method = method if method in HTTPMethod.__members__ else "OTHER"
        route, status = getattr(scope.get("route"), "path", "other"), self.status or ClientLeft.http_status
        observe_request(method, route, status, spent_s)
        caller = scope.get("state", {}).get("caller")
        logger.log(
            logging.DEBUG if route in POLLED_ROUTES else logging.INFO,
            "request",
            extra={
                "method": method,
                "route": route,
                "status": status,
                "duration_ms": round(spent_s * 1000, 1),
                "caller": caller and caller.identity,
            },
        )
