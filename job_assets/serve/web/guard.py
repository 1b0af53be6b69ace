"""What every request must be, and what every answer says about itself."""

import base64
import hashlib

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
MAX_ADDRESS_BYTES = 8_000

# Plotly adds an empty <style> element and fills it through the DOM. This allows that element, and no styles in markup.
_EMPTY_STYLE = f"'sha256-{base64.b64encode(hashlib.sha256().digest()).decode()}'"
HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' {_EMPTY_STYLE}; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = _refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)


def _refusal(scope: Scope) -> Response | None:
    # Another site can point a name of its own at 127.0.0.1, and so read these pages through its visitor's browser.
    name, _, port = Headers(scope=scope).get("host", "").lower().partition(":")
    if name not in LOOPBACK_NAMES or (port and not port.isdecimal()):
        return PlainTextResponse(f"This server answers only as {' or '.join(LOOPBACK_NAMES)}.", 400)
    if scope["method"] != "GET":
        return PlainTextResponse("This server only reads. Use GET.", 405, {"Allow": "GET"})
    if len(scope["raw_path"]) + len(scope["query_string"]) > MAX_ADDRESS_BYTES:
        return PlainTextResponse(f"The address is longer than {MAX_ADDRESS_BYTES:,} bytes. Shorten the search.", 414)
    return None
