"""Puts the web app together, and serves it."""

import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from job_assets.core.errors import JobAssetsError
from job_assets.serve.access.credentials import Credentials
from job_assets.serve.search.query import QueryError
from job_assets.serve.web import account, api, dashboards, employer_pages, match, pages, searching, watches
from job_assets.serve.web.guard import Guard
from job_assets.serve.web.login import require_login
from job_assets.serve.web.rendering import PLOTLY, STATIC, compile_templates, page
from job_assets.serve.web.site import Site
from job_assets.serve.web.turns import new_turns
from job_assets.storage.lake import Lake
from job_assets.warehouse.report_parameters import ParameterError

_SHUTDOWN_SECONDS = 3
_SILENT_WORKER_SECONDS = 60  # before it is replaced. Its imports alone take long on a busy machine.


def create_app(site: Site) -> FastAPI:
    compile_templates()
    # FastAPI's own docs page loads its scripts from another host.
    app = FastAPI(openapi_url=None, lifespan=_kept_current)
    app.state.site, app.state.turns = site, new_turns()
    if site.access.has_login:
        require_login(app, Credentials(site.lake.home, site.access))
        app.include_router(account.router)
    app.add_middleware(Guard, access=site.access)  # last, so that it comes first
    for module in (api, searching, match, pages, employer_pages, dashboards, watches):
        app.include_router(module.router)
    app.add_route("/static/plotly.js", _plotly)
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (HTTPException, RequestValidationError, JobAssetsError):
        app.add_exception_handler(kind, _failure)
    return app


@asynccontextmanager
async def _kept_current(app: FastAPI) -> AsyncIterator[None]:
    with app.state.site.kept_current():
        yield


def _plotly(_: Request) -> Response:
    return FileResponse(PLOTLY, headers={"Cache-Control": "max-age=31536000, immutable"})


def _failure(request: Request, error: Exception) -> Response:
    status, message = (400 if isinstance(error, QueryError | ParameterError) else 503), str(error)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail.replace("Not Found", "There is no page at this address.")
    elif isinstance(error, RequestValidationError):
        status, message = 400, " ".join(f"Correct {each['loc'][-1]}: {each['msg']}." for each in error.errors())
    if request.scope["path"].startswith("/api/"):
        response = api.as_json(api.Failure(message), status)
    else:
        response = page(request.app.state.site, "failure", status, code=HTTPStatus(status), message=message)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def server_config(make_app: Callable[[], FastAPI], workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        make_app,
        factory=True,
        workers=workers,
        lifespan="on",
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,  # the guard needs the proxy's own address first
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=_SILENT_WORKER_SECONDS,
    )


class Server(uvicorn.Server):
    """One process. Runs until Ctrl-C, SIGTERM or `stop`."""

    def __init__(self, lake: Lake, listener: socket.socket, dagster_url: str | None = None) -> None:
        self._listener, self.app = listener, create_app(Site(lake, dagster_url))
        super().__init__(server_config(lambda: self.app))

    def serve_until_stopped(self) -> None:
        self.run([self._listener])

    def stop(self) -> None:
        self.should_exit = True
