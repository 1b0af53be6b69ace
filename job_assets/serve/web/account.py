"""A user's own page: their tokens, and logging out."""

from fastapi import APIRouter, Request, Response

from job_assets.serve.access.credentials import LONGEST_TOKEN_NAME, Credentials, TokenError
from job_assets.serve.web.forms import TheForm, go_to
from job_assets.serve.web.login import TheUser
from job_assets.serve.web.rendering import page

router = APIRouter(prefix="/account", include_in_schema=False)


def _page(request: Request, user: str, new_token: str = "", problem: str = "") -> Response:
    credentials: Credentials = request.app.state.credentials
    response = page(
        request.app.state.site,
        "account",
        400 if problem else 200,
        user=user,
        tokens=credentials.tokens(user),
        new_token=new_token,
        problem=problem,
        longest_name=LONGEST_TOKEN_NAME,
        can_log_out=credentials.access.has_passwords,
        base_url=credentials.access.url or str(request.base_url).removesuffix("/"),
    )
    response.headers["Cache-Control"] = "no-store"
    return response


@router.get("")
def account(request: Request, user: TheUser) -> Response:
    return _page(request, user)


@router.post("")
def add_token(request: Request, user: TheUser, form: TheForm) -> Response:
    try:
        return _page(request, user, new_token=request.app.state.credentials.add_token(user, form.get("name", "")))
    except TokenError as error:
        return _page(request, user, problem=str(error))


@router.post("/remove-token")
def remove_token(request: Request, user: TheUser, form: TheForm) -> Response:
    try:
        request.app.state.credentials.remove_token(user, form.get("name", ""))
    except TokenError as error:
        return _page(request, user, problem=str(error))
    return go_to("/account")
