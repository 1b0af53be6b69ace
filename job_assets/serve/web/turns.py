"""Lets the requests that only compute take turns, in the order in which they came.

With dozens at work at once, a large feed gets so small a share of the interpreter that its reader gives up.
"""

import asyncio
from collections.abc import AsyncIterator

from fastapi import Depends, Request

_AT_ONCE = 4


def new_turns() -> asyncio.Semaphore:
    return asyncio.Semaphore(_AT_ONCE)


async def _turn(request: Request) -> AsyncIterator[None]:
    async with request.app.state.turns:
        yield


# It ends before the answer is sent, so that a slow download holds up no one.
IN_TURN = [Depends(_turn, scope="function")]
