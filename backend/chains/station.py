"""Makes LangChain runnables of the stations."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from langchain_core.runnables import Runnable, RunnableLambda

from backend.chains.turn import Turn
from backend.errors import ProsaError, StoreUnavailable, Unavailable

logger = logging.getLogger(__name__)

In = TypeVar("In")
Out = TypeVar("Out")


def step(work: Callable[[In], Coroutine[Any, Any, Out]], name: str | None = None) -> Runnable[In, Out]:
    """Serves `invoke` as well as `ainvoke`."""
    return RunnableLambda(lambda value: asyncio.run(work(value)), afunc=work, name=name or work.__name__)


def station(work: Callable[[Turn], Coroutine[Any, Any, Turn]]) -> Runnable[Turn, Turn]:
    """Skipped once the turn has a reply. A failure becomes the reply, so that the turn is still saved."""

    async def guarded(turn: Turn) -> Turn:
        if turn.reply:
            return turn
        try:
            return await work(turn)
        except StoreUnavailable:
            raise
        except Unavailable as error:
            return turn.failed(error.code, error.message)
        except Exception:
            logger.exception("The station %s failed", work.__name__)
            return turn.failed(ProsaError.code, "Something went wrong; the server's log has the cause.")

    return step(guarded, work.__name__)
