"""Calls a webhook. Its address is a secret, so no message or log names it."""

from typing import Any


def post(webhook: str, body: dict[str, Any]) -> str | None:
    """Returns what went wrong, in words that follow "The webhook"."""
    import httpx

    try:
        # httpx.Client logs each request's address, and its transport does not.
        with httpx.HTTPTransport() as transport:
            request = httpx.Request("POST", webhook, json=body, extensions={"timeout": httpx.Timeout(10).as_dict()})
            status = transport.handle_request(request).status_code
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return f"cannot be called ({type(error).__name__})"
    return None if httpx.codes.is_success(status) else f"answered {status}"
