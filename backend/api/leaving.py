"""Stops the work of a request whose client has left."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from fastapi import Request

from backend.core.errors import ClientLeft

T = TypeVar("T")


async def while_connected(request: Request, work: Awaitable[T]) -> T:
    """For a request whose body has been read. Raises ClientLeft."""
    working, watching = asyncio.ensure_future(work), asyncio.create_task(_until_it_leaves(request))
    try:
        await asyncio.wait((working, watching), return_when=asyncio.FIRST_COMPLETED)
    finally:
        watching.cancel()
        was_unfinished = working.cancel()
    if was_unfinished:
        await asyncio.wait([working])
        raise ClientLeft("The client left before the reply.")
    return working.result()


async def _until_it_leaves(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
