"""Makes LangChain runnables of the stations."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar

from langchain_core.runnables import Runnable, RunnableConfig

from backend.chains.turn import Turn
from backend.core.errors import UNEXPECTED, Busy, ProsaError, StoreUnavailable, Unavailable

logger = logging.getLogger(__name__)

In = TypeVar("In")
Out = TypeVar("Out")


class Step(Runnable[In, Out], Generic[In, Out]):
    """A RunnableLambda without the traced run, which costs more than most stations' own work."""

    def __init__(self, work: Callable[[In], Coroutine[Any, Any, Out]], name: str | None = None) -> None:
        self.name = name or work.__name__
        self._work = work

    def invoke(self, input: In, config: RunnableConfig | None = None, **kwargs: Any) -> Out:
        return asyncio.run(self._work(input))

    async def ainvoke(self, input: In, config: RunnableConfig | None = None, **kwargs: Any) -> Out:
        return await self._work(input)


def station(work: Callable[[Turn], Coroutine[Any, Any, Turn]]) -> Runnable[Turn, Turn]:
    """Skipped once the turn has a reply. A failure becomes the reply, so that the turn is still saved."""

    async def guarded(turn: Turn) -> Turn:
        if turn.reply:
            return turn
        try:
            return await work(turn)
        except (StoreUnavailable, Busy):
            raise
        except Unavailable as error:
            return turn.failed(error.code, error.message)
        except Exception:
            logger.exception("The station %s failed", work.__name__)
            return turn.failed(ProsaError.code, UNEXPECTED)

    return Step(guarded, work.__name__)
