"""The login. It stands before every route, so one that is added later is closed without an edit here."""

import re
from base64 import b64decode
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from starlette.authentication import AuthCredentials, AuthenticationBackend, AuthenticationError, SimpleUser
from starlette.concurrency import run_in_threadpool
from starlette.middleware.authentication import AuthenticationMiddleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import HTTPConnection

from job_assets.core.errors import JobAssetsError
from job_assets.serve.access.credentials import TOKEN_PREFIX, Credentials, TooManyAttempts
from job_assets.serve.access.settings import user_name
from job_assets.serve.web.forms import TheForm, go_to
from job_assets.serve.web.rendering import page

SESSION_SECONDS = 14 * 24 * 3600
# What the login form needs. None of it comes from the warehouse.
OPEN_PATHS = ("/login", "/static/base.css", "/static/icon.svg")
_IN_PERSON, _BY_TOKEN = "in person", "by token"
_WRONG = "The name or the password is wrong."

router = APIRouter(include_in_schema=False)


class _Refused(AuthenticationError):
    def __init__(self, message: str, status: int = 401, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, {"Retry-After": str(retry_after)} if retry_after else {}


def require_login(app: FastAPI, credentials: Credentials) -> None:
    app.state.credentials = credentials
    app.add_middleware(AuthenticationMiddleware, backend=_Backend(credentials), on_error=_refusal)
    app.add_middleware(
        SessionMiddleware,
        secret_key=credentials.secret,
        session_cookie="job_assets_session",
        max_age=SESSION_SECONDS,
        https_only=(credentials.access.url or "").startswith("https://"),
    )
    if credentials.access.has_passwords:
        app.include_router(router)


class _Backend(AuthenticationBackend):
    def __init__(self, credentials: Credentials) -> None:
        self._credentials, self._access = credentials, credentials.access

    async def authenticate(self, conn: HTTPConnection) -> tuple[AuthCredentials, SimpleUser] | None:
        if user := self._named_by_proxy(conn) or self._of_session(conn):
            return AuthCredentials([_IN_PERSON]), SimpleUser(user)
        if self._access.has_passwords and conn.scope["path"] in OPEN_PATHS:
            return None
        user, how = await run_in_threadpool(self._of_program, conn)
        return AuthCredentials([how]), SimpleUser(user)

    def _named_by_proxy(self, conn: HTTPConnection) -> str | None:
        """The guard has dropped the header unless the proxy sent it. Of two, one may be the client's own."""
        named = conn.headers.getlist(self._access.user_header) if self._access.user_header else []
        with suppress(JobAssetsError, UnicodeError):
            return user_name(named[0].encode("latin-1").decode()) if len(named) == 1 else None
        return None

    def _of_session(self, conn: HTTPConnection) -> str | None:
        user: str | None = conn.session.get("user")
        return user if user and conn.session.get("stamp") == self._credentials.stamp(user) else None

    def _of_program(self, conn: HTTPConnection) -> tuple[str, str]:
        name, secret = _presented(conn)
        if secret.startswith(TOKEN_PREFIX) and (user := self._credentials.user_of_token(secret)):
            if conn.scope["method"] != "GET":
                raise _Refused("A token only reads. Log in to change something.", 403)
            return user, _BY_TOKEN
        # A feed reader with a removed token must not use up its office's attempts. Tokens are too long to guess.
        if name and self._access.has_passwords and not secret.startswith(TOKEN_PREFIX):
            return _with_password(conn, self._credentials, name, secret), _IN_PERSON
        raise _Refused("That token is not valid. Make another at /account." if secret else "Log in, or give a token.")


def _presented(conn: HTTPConnection) -> tuple[str, str]:
    """A name, if there is one, and a token or a password."""
    scheme, _, value = conn.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return "", value.strip()
    if scheme.lower() == "basic":
        with suppress(ValueError):
            name, _, secret = b64decode(value).decode().partition(":")
            return name, secret
    # Addresses end up in logs, so only feeds take a token there: many readers can send nothing else.
    return "", conn.query_params.get("token", "") if conn.scope["path"].endswith(".atom") else ""


def _with_password(conn: HTTPConnection, credentials: Credentials, name: str, password: str) -> str:
    try:
        user = user_name(name)
        if credentials.check_password(user, password, conn.client.host if conn.client else ""):
            return user
    except TooManyAttempts as error:
        raise _Refused(str(error), 429, error.seconds) from error
    except JobAssetsError as error:
        raise _Refused(str(error)) from error
    raise _Refused(_WRONG)


def _refusal(conn: HTTPConnection, error: AuthenticationError) -> Response:
    assert isinstance(error, _Refused)
    has_passwords, is_browser = (
        conn.app.state.credentials.access.has_passwords,
        "html" in conn.headers.get("accept", ""),
    )
    path, query = conn.scope["raw_path"].decode("latin-1"), conn.scope["query_string"].decode("latin-1")
    if has_passwords and is_browser and error.status == 401 and not path.endswith(".atom"):
        wanted = f"{path}?{query}".removesuffix("?") if conn.scope["method"] == "GET" else "/"
        return _form(conn, wanted, status=401)
    # Feed readers send their login only once they are asked for it.
    challenge = {"WWW-Authenticate": 'Basic realm="job-assets", charset="UTF-8"'} if error.status == 401 else {}
    return JSONResponse({"error": str(error)}, error.status, error.headers | challenge)


def _form(conn: HTTPConnection, wanted: str, name: str = "", problem: str = "", status: int = 200) -> Response:
    response = page(conn.app.state.site, "login", status, wanted=wanted, name=name, problem=problem)
    if status == 401:  # which must name a scheme. Browsers open no dialog for this one.
        response.headers["WWW-Authenticate"] = 'Bearer realm="job-assets"'
    return response


@router.get("/login")
def login_form(request: Request) -> Response:
    return _form(request, "/")


@router.post("/login")
def log_in(request: Request, form: TheForm) -> Response:
    credentials, name = request.app.state.credentials, form.get("name", "")
    # Browsers read //host and /\host as another site, and drop tabs and line ends first.
    wanted = form["next"] if re.fullmatch(r"/(?![/\\])[!-~]*", form.get("next", "")) else "/"
    try:
        user = _with_password(request, credentials, name, form.get("password", ""))
    except _Refused as refused:
        response = _form(request, wanted, name, str(refused), refused.status)
        response.headers.update(refused.headers)
        return response
    request.session.update(user=user, stamp=credentials.stamp(user))
    return go_to(wanted)


@router.post("/logout")
def log_out(request: Request) -> Response:
    request.session.clear()
    return go_to("/login")


async def _user(request: Request) -> str:
    if "user" not in request.scope:
        return ""
    if _IN_PERSON not in request.auth.scopes:
        raise HTTPException(403, "A token does not open a user's own pages. Log in.")
    return str(request.user.display_name)


# Empty without a login, where the one user is whoever runs the commands.
TheUser = Annotated[str, Depends(_user)]
