"""Reads the small forms that pages post."""

from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import Depends, HTTPException, Request
from fastapi.responses import RedirectResponse

MAX_FORM_BYTES = 32_000


async def _form(request: Request) -> dict[str, str]:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_FORM_BYTES:
            raise HTTPException(413, f"The form is longer than {MAX_FORM_BYTES:,} bytes.")
    return dict(parse_qsl(body.decode(errors="replace")))


TheForm = Annotated[dict[str, str], Depends(_form)]


def go_to(address: str) -> RedirectResponse:
    """After a form, so that a reload does not post it again."""
    return RedirectResponse(address, 303)
