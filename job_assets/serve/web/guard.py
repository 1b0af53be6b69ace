"""What every request must be, and what every answer says about itself."""

import base64
import hashlib
import re
from typing import Any

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import Message, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from job_assets.serve.access.settings import HOW_TO_ADD_A_LOGIN, Access, is_loopback

MAX_ADDRESS_BYTES = 8_000
_HOST = re.compile(r"(?:(?P<name>[\w.-]+)|\[(?P<address>[0-9a-f:.]+)\])(?::\d+)?", re.ASCII)
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")

# Plotly adds an empty <style> element and fills it through the DOM. This allows that element, and no styles in markup.
_EMPTY_STYLE = f"'sha256-{base64.b64encode(hashlib.sha256().digest()).decode()}'"
HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' {_EMPTY_STYLE}; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # With no-referrer, a browser would not name the origin of our own forms.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: Any, access: Access) -> None:
        self._access = access
        # Gives a request the client's address and scheme, if a trusted proxy names them.
        self._app: Any = ProxyHeadersMiddleware(app, list(map(str, access.proxies)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if self._access.has_login:  # a proxy's cache must not hand the answer to someone else
                    headers["Cache-Control"] = f"private, {headers.get('cache-control', 'no-cache')}"
            await send(message)

        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if self._access.user_header and not self._access.is_proxy(scope["client"][0]):
            del MutableHeaders(scope=scope)[self._access.user_header]
        await (_refusal(scope, self._access) or self._app)(scope, receive, send_with_headers)


def _refusal(scope: Scope, access: Access) -> Response | None:
    headers = Headers(scope=scope)
    host = _HOST.fullmatch(headers.get("host", "").lower())
    # Another site can point a name of its own at this server, and so read it through its visitor's browser.
    # It gets no session that way, so a server with passwords may have any name.
    if not host or not (access.has_passwords or _is_own_name(host["name"] or host["address"], access)):
        remedy = " Set JOB_ASSETS_WEB_URL to its address." if access.has_login else ""
        return PlainTextResponse(f"This server answers only as {' or '.join(access.host_names)}.{remedy}", 400)
    if not access.has_login and _is_from_elsewhere(scope, headers):
        return PlainTextResponse(f"Without a login this server answers only its own machine. {HOW_TO_ADD_A_LOGIN}", 403)
    if scope["method"] not in ("GET", "POST"):
        return PlainTextResponse("Use GET, or POST for a form.", 405, {"Allow": "GET, POST"})
    if scope["method"] == "POST" and _is_from_another_site(headers, access):
        return PlainTextResponse("This form was sent by another site's page, so nothing was done.", 403)
    if len(scope["raw_path"]) + len(scope["query_string"]) > MAX_ADDRESS_BYTES:
        return PlainTextResponse(f"The address is longer than {MAX_ADDRESS_BYTES:,} bytes. Shorten the search.", 414)
    return None


def _is_own_name(name: str, access: Access) -> bool:
    return name in access.host_names or is_loopback(name)


def _is_from_elsewhere(scope: Scope, headers: Headers) -> bool:
    """A proxy on this machine connects from loopback. Most add a header, and a bare nginx speaks HTTP/1.0."""
    is_proxied = scope["http_version"] == "1.0" or any(name in headers for name in _PROXY_HEADERS)
    return is_proxied or not is_loopback(scope["client"][0])


def _is_from_another_site(headers: Headers, access: Access) -> bool:
    """Browsers set both headers, and no page can change them. The first is left out over plain HTTP to other hosts."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin != access.url and origin.partition("://")[2] != headers["host"].lower()
